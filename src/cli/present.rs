//! Putting a pass or a finding before the user, with the commands that follow from it.

use std::ffi::OsString;
use std::path::Path;

use super::args::SearchOptions;
use super::shell::{self, option};
use super::{Error, Status, files, terminal};
use crate::campaign::{Conclusion, Examined, Finding};
use crate::harness::{End, Halt};
use crate::report::{json, warnings};

/// The words of the commands that a report suggests.
pub(super) struct Invocation {
    pub(super) program: OsString,
    pub(super) problem: OsString,
    /// The arguments that choose the same subject and the same store.
    pub(super) subject: Vec<OsString>,
}

impl Invocation {
    /// Reports on a run of `verify` or `check`. With these `flags`, it searches as far again.
    pub(super) fn searched(
        &self,
        (verb, options, flags): (&str, &SearchOptions, Vec<OsString>),
        conclusion: Conclusion,
        is_verbose: bool,
    ) -> Result<Status, Error> {
        match conclusion {
            Conclusion::Passed(pass) => {
                let status =
                    if pass.lacks.is_empty() { Status::Good } else { Status::Inconclusive };
                if options.json {
                    terminal::print(json::pass(&pass))?;
                } else {
                    terminal::print_verdict(
                        &if is_verbose { pass.to_string() } else { pass.brief() },
                        status,
                    )?;
                }
                Ok(status)
            }
            Conclusion::Failed(mut finding) => {
                let seed = option("--seed", finding.origin.map(|it| it.seed.to_string()));
                let cases = option("--cases", options.cases.map(|cases| cases.to_string()));
                finding.command = Some(self.command(verb, [seed, cases, flags].concat()));
                self.conclude(*finding, options.json)
            }
        }
    }

    /// Reports what `shrink` made of `file`, on which the `subject` may not fail at all.
    pub(super) fn shrunk(
        &self,
        examined: Examined,
        (problem, subject): (&str, &str),
        file: &Path,
    ) -> Result<Status, Error> {
        let mut finding = match examined {
            Examined::Fails(finding) => *finding,
            Examined::Passes { warnings, .. } => {
                let file = files::name(file);
                let headline = format!(
                    "{problem}: {subject} does not fail on {file}: there is nothing to shrink"
                );
                let report = warnings::below(&headline, &warnings);
                return terminal::print_verdict(&report, Status::Good).map(|()| Status::Good);
            }
        };
        finding.command = Some(self.shrink(finding.path().unwrap_or(file)));
        self.conclude(finding, false)
    }

    fn conclude(&self, mut finding: Finding, is_json: bool) -> Result<Status, Error> {
        let is_interrupted = matches!(finding.end, End::Halted(Halt::Interrupted));
        if is_interrupted || matches!(finding.end, End::OutOfBudget) {
            finding.resumption = finding.path().map(|file| self.shrink(file));
        }
        if let Some(Err(error)) = &finding.saved {
            terminal::warn(error);
        }
        if is_json {
            terminal::print(json::failure(&finding))?;
        } else {
            terminal::print_verdict(&finding.to_string(), Status::Found)?;
        }
        Ok(if is_interrupted { Status::Interrupted } else { Status::Found })
    }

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
}
