//! The commands that turn one file into another: `solve`, `validate` and `gen`.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::{Error, Status, terminal};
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

pub(super) fn validate(task: &impl Task, path: &Path) -> Result<Status, Error> {
    validate_bytes(task, path, &read_bytes(path)?)
}

pub(super) fn validate_bytes(task: &impl Task, path: &Path, bytes: &[u8]) -> Result<Status, Error> {
    let name = escape(&name(path));
    match task.read(bytes, Rules::Strict) {
        Ok(_) => terminal::print(format!("{name}: legal\n")).map(|()| Status::Good),
        Err(error) => {
            terminal::tell(&format!("{name}: {error}\n{}", terminal::indented(error.excerpt())));
            Ok(Status::Found)
        }
    }
}

/// Prints one input, or writes a pack with the right output that `answer` gives, where it has one.
pub(super) fn generate<T: Task>(
    task: &T,
    seed: u64,
    out: Option<&Path>,
    answer: impl Fn(&T::Input) -> Result<Option<String>, Error>,
) -> Result<Status, Error> {
    let Some(folder) = out else {
        terminal::tell(&format!("seed {seed}\n"));
        return terminal::print(task.print(&random_input(task, seed, 0)?)).map(|()| Status::Good);
    };
    let unwritable = |error| Error::Write(format!("a pack to {}", folder.display()), error);
    let tests = pack(task, seed)?;
    make_empty_folder(folder).map_err(unwritable)?;
    let digits = tests.len().to_string().len();
    for (number, (name, input)) in (1..).zip(&tests) {
        let write = |extension: &str, text: String| {
            let path = folder.join(format!("{number:0digits$}-{name}.{extension}"));
            File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()))
        };
        write("in", task.print(input)).map_err(unwritable)?;
        if let Some(output) = answer(input)? {
            write("out", output).map_err(unwritable)?;
        }
    }
    let summary =
        format!("{}: {} tests in {} (seed {seed})", task.name(), tests.len(), folder.display());
    terminal::print(escape(&summary) + "\n").map(|()| Status::Good)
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
