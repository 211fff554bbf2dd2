//! Putting a pass, a finding or an error before the user, with the commands that follow from it.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::args::SearchOptions;
use super::{Context, Error, Status, files, shell, terminal};
use crate::campaign::{Conclusion, Examined, Finding};
use crate::harness::{Budget, End, Halt, Store};
use crate::report::{flaw, json, warnings};
use crate::text::escape;

impl Context {
    /// Reports on a run of `verify` or `check`.
    pub(super) fn searched(
        &self,
        options: &SearchOptions,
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
                    let report = if is_verbose { pass.to_string() } else { pass.brief() };
                    terminal::print_verdict(&report, status)?;
                }
                Ok(status)
            }
            Conclusion::Failed(mut finding) => {
                let mut words = self.arguments.clone();
                if let (None, Some(origin)) = (options.seed, finding.origin) {
                    let end = words.iter().position(|word| word == "--").unwrap_or(words.len());
                    words.splice(end..end, ["--seed".into(), origin.seed.to_string().into()]);
                }
                finding.command = Some(shell::line(&words));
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
        match examined {
            Examined::Fails(mut finding) => {
                let saved = finding.file_to_shrink();
                finding.command =
                    Some(self.shrinking(problem, saved.as_deref().unwrap_or(file), None));
                self.conclude(*finding, false)
            }
            Examined::Passes { warnings, .. } => {
                let file = files::name(file);
                let headline = format!(
                    "{problem}: {subject} does not fail on {file}: there is nothing to shrink"
                );
                let report = warnings::below(&headline, &warnings);
                terminal::print_verdict(&report, Status::Good).map(|()| Status::Good)
            }
        }
    }

    fn conclude(&self, mut finding: Finding, is_json: bool) -> Result<Status, Error> {
        let is_interrupted = matches!(finding.end, End::Halted(Halt::Interrupted));
        if is_interrupted || matches!(finding.end, End::OutOfBudget | End::Stalled) {
            // Otherwise it would give up at the same place.
            let runs = format!("--shrink-runs={}", Budget::OUTSIDE.runs);
            let option = matches!(finding.end, End::Stalled).then(|| runs.into());
            finding.resumption = finding
                .file_to_shrink()
                .map(|file| self.shrinking(&finding.problem, &file, option));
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

    /// The command that shrinks a file, with the same subject and the same set-up.
    fn shrinking(&self, problem: &str, file: &Path, option: Option<OsString>) -> String {
        // A name that starts with a dash would be read as a flag.
        let is_flag =
            file.as_os_str().as_encoded_bytes().starts_with(b"-") && !files::is_stdin(file);
        let file = if is_flag { Path::new(".").join(file) } else { file.to_owned() };
        let problem = self.format_file.as_deref().unwrap_or(problem);
        let start: [OsString; 4] =
            [self.arguments[0].clone(), "shrink".into(), problem.into(), file.into()];
        shell::line(&[&start[..], option.as_slice(), &self.for_shrinking].concat())
    }
}

impl Error {
    /// Tells the user, and gives the exit status. A long input at fault goes to the `store`.
    pub(super) fn report(&self, store: Option<&Store>) -> Status {
        let line = escape(&self.to_string()) + "\n";
        let text = match self {
            Self::Usage(usage) => {
                _ = usage.print();
                return if usage.use_stderr() { Status::NotDone } else { Status::Good };
            }
            Self::Halted(Halt::Interrupted) => {
                terminal::tell("Interrupted.\n");
                return Status::Interrupted;
            }
            Self::Halted(Halt::Broken(error)) if is_out_of_room(error) => full_disk(),
            #[cfg(unix)]
            Self::Build(crate::program::BuildError::Scratch(error)) if is_out_of_room(error) => {
                full_disk()
            }
            Self::Halted(halt) => flaw::halted(halt, store),
            Self::Format(error) => format!("{error}\n"),
            Self::Parse(_, error) => line + &terminal::indented(error.excerpt()),
            #[cfg(unix)]
            Self::Build(crate::program::BuildError::Compile { message, .. }) => line + message,
            _ => line,
        };
        terminal::tell(&format!("error: {text}"));
        Status::NotDone
    }
}

fn is_out_of_room(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}

fn full_disk() -> String {
    let folder = escape(&std::env::temp_dir().to_string_lossy());
    format!(
        "no space is left on the disk of {folder}. Free some, or set TMPDIR to another folder\n"
    )
}
