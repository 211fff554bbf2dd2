//! The commands that turn one file into another: `solve`, `validate`, `explain` and `gen`.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::args::Explain;
use super::{Error, Status, terminal};
use crate::harness::pack::{random_input, write_pack};
use crate::harness::{Failure, Subject};
use crate::problem::{Fault, Problem, Rules, Verdict, output, read};
use crate::report::{Difference, html, text};
use crate::text::file::read_open;
use crate::text::{decode, escape};

pub(super) fn solve<P: Problem>(path: &Path, naive: bool) -> Result<Status, Error> {
    let bytes = read_bytes(path)?;
    let answer = match (!naive).then(|| P::solve_tidy(&bytes)).flatten() {
        Some(answer) => answer,
        None if naive => P::naive(&parse::<P>(path, bytes)?)?,
        None => P::fast(&parse::<P>(path, bytes)?),
    };
    terminal::print(format_args!("{answer}\n")).map(|()| Status::Good)
}

pub(super) fn validate<P: Problem>(path: &Path) -> Result<Status, Error> {
    let name = escape(&name(path));
    match read::<P>(&read_bytes(path)?, Rules::Strict) {
        Ok(_) => terminal::print(format!("{name}: legal\n")).map(|()| Status::Good),
        Err(error) => {
            terminal::tell(&format!("{name}: {error}\n{}", terminal::indented(error.excerpt())));
            Ok(Status::Found)
        }
    }
}

pub(super) fn explain<P: Problem>(arguments: &Explain) -> Result<Status, Error> {
    let path = arguments.input.path();
    if is_stdin(path) && arguments.output.as_deref().is_some_and(is_stdin) {
        return Err(Error::StdinTwice);
    }
    let input = read_input::<P>(path)?;
    let compared = match (fault::<P>(arguments.fault.as_deref()), &arguments.output) {
        (Some(fault), _) => Some(fault.test(&input)?),
        (None, Some(file)) => Some(judge::<P>(&input, &decode(&read_bytes(file)?))),
        (None, None) => None,
    };
    let is_right = matches!(compared, Some(None));
    let difference = compared.flatten().map(|failure| Difference::new::<P>(&input, failure));
    let explanations = P::explain(&input, difference.as_ref().map(|it| &*it.0.actual));

    if let Some(page) = &arguments.html {
        refuse_to_overwrite(page, [Some(path), arguments.output.as_deref()])
            .and_then(|()| {
                let input = P::print(&input);
                fs::write(page, html::page(P::NAME, &input, &explanations, difference.as_ref()))
            })
            .map_err(|error| Error::Write(page.display().to_string(), error))?;
    }
    let mut parts: Vec<String> = explanations.iter().map(text::explanation).collect();
    if parts.is_empty() {
        parts.push(format!("The right answer is:\n{}", output(&P::reference(&input))));
    }
    parts.extend(difference.map(|it| format!("Verdict: {}\n{it}", it.0.verdict)));
    parts.extend(is_right.then(|| "Verdict: accepted. The output is right.\n".to_owned()));
    terminal::print(parts.join("\n")).map(|()| Status::Good)
}

pub(super) fn generate<P: Problem>(seed: u64, out: Option<&Path>) -> Result<Status, Error> {
    let Some(folder) = out else {
        terminal::tell(&format!("seed {seed}\n"));
        return terminal::print(P::print(&random_input::<P>(seed, 0))).map(|()| Status::Good);
    };
    let name = folder.display().to_string();
    let tests = write_pack::<P>(seed, folder);
    let tests = tests.map_err(|error| Error::Write(format!("a pack to {name}"), error))?;
    terminal::print(format!("{}: {tests} tests in {} (seed {seed})\n", P::NAME, escape(&name)))?;
    Ok(Status::Good)
}

pub(super) fn fault<P: Problem>(name: Option<&str>) -> Option<&'static Fault<P>> {
    P::FAULTS.iter().find(|fault| Some(fault.name) == name)
}

pub(super) fn read_input<P: Problem>(path: &Path) -> Result<P::Input, Error> {
    parse::<P>(path, read_bytes(path)?)
}

pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Takes the bytes, so that a large file is freed before its answer is made.
fn parse<P: Problem>(path: &Path, bytes: Vec<u8>) -> Result<P::Input, Error> {
    read::<P>(&bytes, Rules::Lenient).map_err(|error| Error::Parse(name(path), error))
}

fn judge<P: Problem>(input: &P::Input, actual: &[u8]) -> Option<Failure> {
    let expected = output(&P::reference(input));
    let verdict = P::JUDGE.compare(&expected, actual);
    let failure = || Failure::new(verdict, expected, String::from_utf8_lossy(actual).into_owned());
    (verdict != Verdict::Accepted).then(failure)
}

fn refuse_to_overwrite(page: &Path, sources: [Option<&Path>; 2]) -> io::Result<()> {
    let Ok(page) = page.canonicalize() else { return Ok(()) };
    match sources.iter().flatten().any(|source| source.canonicalize().is_ok_and(|it| it == page)) {
        true => Err(io::Error::other("it is a file that is being explained")),
        false => Ok(()),
    }
}

fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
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
