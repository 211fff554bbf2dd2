//! All that is known of a counterexample.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Conclusion;
use crate::harness::blame::Blame;
use crate::harness::{End, Failure, HIDDEN, Saving, Warning};
use crate::problem::{Input, Verdict};

/// A shrunk counterexample, ready to print. Foreign text in it is escaped.
#[derive(Debug)]
pub struct Finding {
    pub(crate) problem: String,
    pub(crate) blame: Blame,
    pub(crate) origin: Option<Origin>,
    pub(crate) input: Input,
    pub(crate) failure: Failure,
    /// The names and values of the input's fields.
    pub(crate) fields: Option<String>,
    /// For a limit that was passed: what the input was like, and the times of smaller ones like it.
    pub(crate) kind: Option<String>,
    pub(crate) growth: Vec<Timing>,
    pub(crate) is_legal: bool,
    /// Whether a map makes the problem's inputs, though perhaps not this one.
    pub(crate) has_a_map: bool,
    /// Whether the last of several cases passes alone.
    pub(crate) needs_earlier_cases: bool,
    /// How shrinking went.
    pub(crate) runs: u64,
    pub(crate) end: End,
    pub(crate) is_smaller: bool,
    pub(crate) is_timed: bool,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) saved: Saving,
    pub(crate) saved_talk: Saving,
    /// The large input on which the subject failed first, if this one is smaller.
    pub(crate) large: Option<Input>,
    /// Whether to print the input whole, as nobody can ask for a file of it.
    pub(crate) is_wanted_whole: bool,
    pub(crate) command: Option<String>,
    /// The command that shrinks further, where shrinking was cut short.
    pub(crate) resumption: Option<String>,
}

/// The search that met a failure, and the cases that it had run by then.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) seed: u64,
    pub(crate) cases: u64,
    pub(crate) is_enumerated: bool,
}

/// The time that an input took.
#[derive(Debug)]
pub(crate) struct Timing {
    pub(crate) sizes: String,
    pub(crate) bytes: u64,
    pub(crate) time: Duration,
    /// The part of it that any input would have taken.
    pub(crate) start_up: Duration,
}

impl Finding {
    /// As the conclusion of a search that ran this many cases.
    pub(crate) fn found_by(self, seed: u64, cases: u64) -> Conclusion {
        Conclusion::Failed(
            Self { origin: Some(Origin { seed, cases, is_enumerated: false }), ..self }.into(),
        )
    }

    /// The shrunk input, as the judge's text.
    pub fn input(&self) -> &str {
        self.input.text()
    }

    /// How the subject fails on it.
    pub fn verdict(&self) -> Verdict {
        self.failure.verdict
    }

    /// How many cases the search had run when it met the failure.
    pub fn cases(&self) -> u64 {
        self.origin.map_or(0, |origin| origin.cases)
    }

    /// How many candidates shrinking has run.
    pub fn runs(&self) -> u64 {
        self.runs
    }

    /// The file that holds the input, if it was saved.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.saved.as_ref()?.as_deref().ok()
    }

    /// The file that `shrink` takes: under a map, that of the hidden input.
    pub(crate) fn file_to_shrink(&self) -> Option<PathBuf> {
        let path = self.path()?;
        Some(self.input.hidden().map_or_else(|| path.to_owned(), |_| path.with_extension(HIDDEN)))
    }
}
