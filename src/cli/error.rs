//! Why a job could not be done.

use std::io;

use super::settings::Need;
use crate::format::FormatError;
use crate::harness::Halt;
use crate::problem::{Flaw, ParseError, TooManySteps};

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
    #[error("{0} has no description beside it. `init STATEMENT --out {1}` drafts one")]
    NoDescription(String, String),
    #[error("{0} says that {1}")]
    Needs(String, Need),
    #[error("cannot draft from {0}: {1}")]
    NoDraft(String, crate::draft::Refusal),
    #[error("{0} exists, and nothing is overwritten. Delete it, or give another name with --out")]
    Exists(String),
    #[error("{0} would not be taken for a description: its name must end in .format")]
    NoFormatName(String),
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
