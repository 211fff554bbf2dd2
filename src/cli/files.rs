//! The commands that turn one file into another: `solve`, `validate` and `gen`.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Error, Status, terminal};
use crate::harness::Halt;
use crate::harness::pack::{pack, random_input};
use crate::problem::{Problem, Rules, Task, Typed};
use crate::text::escape;
use crate::text::file::read_open;

pub(super) fn solve<P: Problem>(path: &Path, naive: bool) -> Result<Status, Error> {
    let bytes = read_bytes(path)?;
    let answer = match (!naive).then(|| P::solve_tidy(&bytes)).flatten() {
        Some(answer) => answer,
        None if naive => P::naive(&parse(&Typed::<P>::new(), path, bytes)?)?,
        None => P::fast(&parse(&Typed::<P>::new(), path, bytes)?),
    };
    terminal::print(format_args!("{answer}\n")).map(|()| Status::Good)
}

/// `objection` says what else speaks against an input that reads as legal, given its bytes too.
pub(super) fn validate<T: Task>(
    task: &T,
    path: &Path,
    objection: impl Fn(&T::Input, &[u8]) -> Result<Option<String>, Error>,
) -> Result<Status, Error> {
    let (name, bytes) = (escape(&name(path)), read_bytes(path)?);
    let objection = match task.read(&bytes, Rules::Strict) {
        Ok(input) => objection(&input, &bytes)?,
        Err(error) => Some(format!("{error}\n{}", terminal::indented(error.excerpt()))),
    };
    let Some(objection) = objection else {
        return terminal::print(format!("{name}: legal\n")).map(|()| Status::Good);
    };
    terminal::tell(&format!("{name}: {objection}"));
    Ok(Status::Found)
}

pub(super) fn unreadable((path, error): (PathBuf, io::Error)) -> Error {
    Error::Read(path.display().to_string(), error)
}

/// Prints one input, or writes a pack with the right output that `answer` gives, where it has one.
pub(super) fn generate<T: Task>(
    task: &T,
    seed: u64,
    out: Option<&Path>,
    answer: impl Fn(&T::Input) -> Result<Option<Vec<u8>>, Error>,
    audit: impl FnOnce() -> Result<(), Halt>,
) -> Result<Status, Error> {
    let Some(folder) = out else {
        terminal::tell(&format!("seed {seed}\n"));
        return terminal::print(task.print(&random_input(task, seed, 0)?)).map(|()| Status::Good);
    };
    let unwritable = |error| Error::Write(format!("a pack to {}", folder.display()), error);
    let tests = pack(task, seed)?;
    make_empty_folder(folder).map_err(unwritable)?;
    let (digits, mut files) = (tests.len().to_string().len(), Vec::new());
    for (number, (name, input)) in (1..).zip(&tests) {
        files.push((format!("{number:0digits$}-{name}.in"), task.print(input).into_bytes()));
        files.extend(answer(input)?.map(|it| (format!("{number:0digits$}-{name}.out"), it)));
    }
    audit()?;
    write_all(folder, &files).map_err(unwritable)?;
    let summary =
        format!("{}: {} tests in {} (seed {seed})", task.name(), tests.len(), folder.display());
    terminal::print(escape(&summary) + "\n").map(|()| Status::Good)
}

/// No file appears before all are written.
fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> io::Result<()> {
    let draft = tempfile::tempdir_in(folder)?;
    files.iter().try_for_each(|(name, bytes)| fs::write(draft.path().join(name), bytes))?;
    files.iter().try_for_each(|(name, _)| fs::rename(draft.path().join(name), folder.join(name)))
}

fn make_empty_folder(folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    match fs::read_dir(folder)?.next() {
        Some(_) => Err(io::Error::new(ErrorKind::DirectoryNotEmpty, "the folder is not empty")),
        None => Ok(()),
    }
}

pub(super) fn read_input<T: Task>(task: &T, path: &Path) -> Result<T::Input, Error> {
    parse(task, path, read_bytes(path)?)
}

pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Takes the bytes, so that a large file is freed before its answer is made.
fn parse<T: Task>(task: &T, path: &Path, bytes: Vec<u8>) -> Result<T::Input, Error> {
    task.read(&bytes, Rules::Lenient).map_err(|error| Error::Parse(name(path), error))
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let file = if is_stdin(path) { stdin() } else { File::open(path) };
    file.and_then(read_open).map_err(|error| Error::Read(name(path), error))
}

/// Standard input as a file, whose size may be known before it is read.
fn stdin() -> io::Result<File> {
    #[cfg(unix)]
    let handle = std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let handle = std::os::windows::io::AsHandle::as_handle(&io::stdin()).try_clone_to_owned();
    handle.map(File::from)
}
