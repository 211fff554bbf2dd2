//! Why a job could not be done.

use std::io;

use super::{Status, terminal};
use crate::harness::Halt;
use crate::problem::{ParseError, TooManySteps};
use crate::text::escape;

#[derive(Debug, thiserror::Error)]
pub(super) enum Error {
    #[error(transparent)]
    Usage(#[from] clap::Error),
    #[error("no fault is called `{name}`. There are: {}", known.join(", "))]
    UnknownFault { name: String, known: Vec<&'static str> },
    #[error("the input and the output cannot both come from standard input")]
    StdinTwice,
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
    #[cfg(target_os = "linux")]
    #[error(transparent)]
    Build(crate::program::BuildError),
    #[cfg(not(target_os = "linux"))]
    #[error("running an outside program needs Linux")]
    NeedsLinux,
}

impl Error {
    /// Tells the user, and gives the exit status.
    pub(super) fn report(&self) -> Status {
        let details = match self {
            Self::Usage(usage) => {
                _ = usage.print();
                return if usage.use_stderr() { Status::NotDone } else { Status::Good };
            }
            Self::Halted(Halt::Interrupted) => {
                terminal::tell("Interrupted.\n");
                return Status::Interrupted;
            }
            Self::Parse(_, error) => terminal::indented(error.excerpt()),
            #[cfg(target_os = "linux")]
            Self::Build(crate::program::BuildError::Compile { message, .. }) => message.clone(),
            _ => String::new(),
        };
        terminal::tell(&format!("error: {}\n{details}", escape(&self.to_string())));
        Status::NotDone
    }
}
