//! Why a job could not be done.

use std::io;

use super::{Status, terminal};
use crate::format::FormatError;
use crate::harness::{Halt, Store};
use crate::problem::{Flaw, ParseError, TooManySteps};
use crate::report::flaw;
use crate::text::escape;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error("no fault is called `{name}`. There are: {}", known.join(", "))]
    UnknownFault { name: String, known: Vec<&'static str> },
    #[error("the input and the output cannot both come from standard input")]
    StdinTwice,
    #[error("this command cannot serve a .format file: {0}")]
    CannotServe(&'static str),
    #[error("--reference, --checker and the like are for a .format file; this problem has its own")]
    NeedsFormat,
    #[error("--max names `{0}`, which is no field of {1}")]
    UnknownField(String, String),
    #[error("cannot read {0}: {1}")]
    Read(String, io::Error),
    #[error("cannot write {0}: {1}")]
    Write(String, io::Error),
    #[error("{0}: {1}")]
    Parse(String, ParseError),
    #[error(transparent)]
    TooManySteps(#[from] TooManySteps),
    #[error(transparent)]
    Halted(#[from] Halt),
    #[error(transparent)]
    Format(#[from] Box<FormatError>),
    #[cfg(unix)]
    #[error(transparent)]
    Build(crate::program::BuildError),
    #[cfg(not(unix))]
    #[error("running an outside program needs Linux or macOS. On Windows, use WSL")]
    NeedsUnix,
}

impl From<Flaw> for Error {
    fn from(flaw: Flaw) -> Self {
        Self::Halted(flaw.into())
    }
}

#[cfg(unix)]
impl From<crate::program::BuildError> for Error {
    fn from(error: crate::program::BuildError) -> Self {
        match error {
            crate::program::BuildError::Halted(halt) => Self::Halted(halt),
            error => Self::Build(error),
        }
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
