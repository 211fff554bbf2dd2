//! Putting a pass or a finding before the user, with the commands that follow from it.

use std::ffi::OsString;
use std::path::Path;

use super::args::SearchOptions;
use super::shell::{self, option};
use super::{Error, Status, files, terminal};
use crate::harness::{End, Halt};
use crate::report::pass::Pass;
use crate::report::{Finding, json};
use crate::text::{escape, plural};

/// The words of the commands that a report suggests.
pub(super) struct Invocation {
    pub(super) program: OsString,
    pub(super) problem: OsString,
    /// The arguments that choose the same subject and the same store.
    pub(super) subject: Vec<OsString>,
}

impl Invocation {
    fn command(&self, verb: &str, middle: Vec<OsString>) -> String {
        let start = vec![self.program.clone(), verb.into(), self.problem.clone()];
        shell::line(&[start, middle, self.subject.clone()].concat())
    }

    fn shrink(&self, file: &Path) -> String {
        // A name that starts with a dash would be read as a flag.
        let is_flag =
            file.as_os_str().as_encoded_bytes().starts_with(b"-") && !files::is_stdin(file);
        let file = if is_flag { Path::new(".").join(file) } else { file.to_owned() };
        self.command("shrink", vec![file.into()])
    }

    fn offer_to_go_on(&self, finding: &mut Finding) {
        if matches!(finding.end, End::OutOfBudget | End::Halted(Halt::Interrupted)) {
            finding.resumption = finding.path().map(|file| self.shrink(file));
        }
    }
}

/// One run of `verify` or `check`.
pub(super) struct Searching<'a> {
    pub(super) verb: &'a str,
    pub(super) seed: u64,
    pub(super) options: &'a SearchOptions,
    /// The flags that it takes beyond those options to search as far again.
    pub(super) flags: Vec<OsString>,
    pub(super) invocation: Invocation,
}

impl Searching<'_> {
    pub(super) fn pass(&self, pass: &Pass<'_>) -> Result<Status, Error> {
        if self.options.json {
            terminal::print(json::pass(pass))?;
        } else {
            terminal::print_verdict(&pass.to_string(), true)?;
        }
        Ok(Status::Good)
    }

    /// Reports what was found after this many cases.
    pub(super) fn failure(&self, mut finding: Finding, cases: u64) -> Result<Status, Error> {
        if cases > 0 {
            finding.context += &format!(" after {}", plural(cases, "case"));
        }
        finding.context += &format!(" (seed {})", self.seed);
        let flags = [
            option("--seed", Some(self.seed.to_string())),
            option("--cases", self.options.cases.map(|cases| cases.to_string())),
            self.flags.clone(),
        ];
        finding.set_command(self.invocation.command(self.verb, flags.concat()));
        self.invocation.offer_to_go_on(&mut finding);
        conclude(&finding, self.options.json.then(|| json::failure(self.seed, cases, &finding)))
    }
}

/// Reports what `shrink` made of `file`.
pub(super) fn shrunk(
    mut finding: Finding,
    file: &Path,
    invocation: &Invocation,
) -> Result<Status, Error> {
    finding.set_command(invocation.shrink(finding.path().unwrap_or(file)));
    invocation.offer_to_go_on(&mut finding);
    conclude(&finding, None)
}

pub(super) fn nothing_to_shrink(
    problem: &str,
    subject: &str,
    file: &Path,
) -> Result<Status, Error> {
    let file = files::name(file);
    let message =
        format!("{problem}: {subject} does not fail on {file}: there is nothing to shrink");
    terminal::print_verdict(&(escape(&message) + "\n"), true).map(|()| Status::Good)
}

fn conclude(finding: &Finding, json: Option<String>) -> Result<Status, Error> {
    if let Some(Err(error)) = &finding.saved {
        terminal::warn(error);
    }
    match json {
        Some(json) => terminal::print(json)?,
        None => terminal::print_verdict(&finding.to_string(), false)?,
    }
    Ok(match finding.end {
        End::Halted(Halt::Interrupted) => Status::Interrupted,
        _ => Status::Found,
    })
}
