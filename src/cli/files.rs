//! Reading the files that arguments name, and `solve`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Error, Status, terminal};
use crate::format::{self, Format};
use crate::problem::{Input, Problem, Rules, Task, reveal, task};
use crate::text::file::read_open;

pub(super) fn solve<P: Problem>(path: &Path, naive: bool) -> Result<Status, Error> {
    let bytes = read_bytes(path)?;
    let answer = match (!naive).then(|| P::solve_tidy(&bytes)).flatten() {
        Some(answer) => answer,
        None if naive => P::naive(&reveal::<P>(&parse(task::<P>(), path, bytes)?))?,
        None => P::fast(&reveal::<P>(&parse(task::<P>(), path, bytes)?)),
    };
    terminal::print(format_args!("{answer}\n")).map(|()| Status::Good)
}

pub(super) fn unreadable((path, error): (PathBuf, io::Error)) -> Error {
    Error::Read(path.display().to_string(), error)
}

pub(super) fn read_input(task: &dyn Task, path: &Path) -> Result<Input, Error> {
    parse(task, path, read_bytes(path)?)
}

/// Reads a `.format` file, and narrows each field that has a cap.
pub(super) fn read_format(path: &str, caps: &[(String, i128)]) -> Result<Format, Error> {
    let contents = read_up_to(path.as_ref(), format::MOST_BYTES)?;
    let mut format = Format::parse(path, &contents).map_err(Box::new)?;
    for (name, most) in caps {
        if !format.narrow(name, *most) {
            return Err(Error::UnknownField(name.clone(), path.to_owned()));
        }
    }
    if !caps.is_empty() {
        format.try_out()?;
    }
    Ok(format)
}

pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Takes the bytes, so that a large file is freed before its answer is made.
pub(super) fn parse(task: &dyn Task, path: &Path, bytes: Vec<u8>) -> Result<Input, Error> {
    task.read(&bytes, Rules::Lenient).map_err(|error| Error::Parse(name(path), error))
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    open(path).and_then(read_open).map_err(|error| Error::Read(name(path), error))
}

/// The whole of a file, or enough to show that it has more than the `most` bytes.
pub(super) fn read_up_to(path: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let mut contents = Vec::new();
    let read = open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut contents));
    read.map(|_| contents).map_err(|error| Error::Read(name(path), error))
}

fn open(path: &Path) -> io::Result<File> {
    if is_stdin(path) { stdin() } else { File::open(path) }
}

/// Standard input as a file, whose size may be known before it is read.
fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
