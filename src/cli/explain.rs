//! `explain`: how the right answer arises, and where another leaves it.

use std::path::Path;
use std::{fs, io};

use super::args::Explain;
use super::files::{is_stdin, read_bytes, read_input};
use super::{Context, Error, Status, terminal};
use crate::harness::property::{Property, right_answer};
use crate::harness::{Failure, Tester};
use crate::problem::{Input, Problem, Verdict, output, reveal, task};
use crate::report::{html, outputs, text};
use crate::text::decode;
use crate::text::file::read_file;

pub(super) fn explain<P: Problem>(arguments: &Explain, context: &Context) -> Result<Status, Error> {
    let (task, path) = (task::<P>(), &arguments.input.file);
    if is_stdin(path) && arguments.output.as_deref().is_some_and(is_stdin) {
        return Err(Error::StdinTwice);
    }
    let input = read_input(task, path)?;
    let compared = compare::<P>(arguments, &input, context)?;
    let is_right = matches!(compared, Some(None));
    let mut difference = compared.flatten();
    difference.iter_mut().for_each(|difference| difference.diagnose(task, &input));
    let explanations = P::explain(&reveal::<P>(&input), difference.as_ref().map(|it| &*it.actual));

    if let Some(path) = &arguments.html {
        let page = html::page(P::NAME, input.text(), &explanations, difference.as_ref());
        write_page(path, &page).map_err(|error| Error::Write(path.display().to_string(), error))?;
    }
    let mut parts: Vec<String> = explanations.iter().map(text::explanation).collect();
    if parts.is_empty() {
        parts.push(format!(
            "The right answer is:\n{}",
            output(&right_answer::<P>(&reveal::<P>(&input))?)
        ));
    }
    parts.extend(difference.map(|it| format!("Verdict: {}\n{}", it.verdict, outputs(&it))));
    parts.extend(is_right.then(|| "Verdict: accepted. The output is right.\n".to_owned()));
    terminal::print(parts.join("\n")).map(|()| Status::Good)
}

/// How the fault, the output or the program that the arguments name fails, if they name one.
fn compare<P: Problem>(
    arguments: &Explain,
    input: &Input,
    context: &Context,
) -> Result<Option<Option<Failure>>, Error> {
    if let Some(fault) = arguments.fault.as_deref() {
        return Ok(Some(Property::<P>::of(Some(fault)).test(input)?));
    }
    if arguments.program.is_given() {
        #[cfg(unix)]
        return super::outside::once::<P>(&arguments.program, input, context).map(Some);
        #[cfg(not(unix))]
        return Err(Error::NeedsUnix);
    }
    let Some(file) = &arguments.output else { return Ok(None) };
    let input = &*reveal::<P>(input);
    let (bytes, expected) = (read_bytes(file)?, output(&right_answer::<P>(input)?));
    let actual = decode(&bytes);
    let verdict = P::judge(input, &expected, &actual);
    let failure = || Failure::new(verdict, expected, String::from_utf8_lossy(&actual).into_owned());
    Ok(Some((verdict != Verdict::Accepted).then(failure)))
}

/// The contents decide, so no other name of a file gets round this.
fn write_page(path: &Path, page: &str) -> io::Result<()> {
    if path.is_file() {
        let contents = read_file(path)?;
        if !contents.is_empty() && !html::is_our_page(&contents) {
            return Err(io::Error::other("it exists, and is no page that `explain` wrote"));
        }
    }
    fs::write(path, page)
}
