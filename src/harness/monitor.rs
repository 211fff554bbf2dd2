//! What a job tells of itself while it is under way.

use std::path::Path;

use super::{Saving, StoreError};
use crate::problem::Verdict;

/// Watches a long job, and can stop it. `()` does neither.
pub(crate) trait Monitor: Sync {
    fn notice(&self, _event: Event<'_>) {}

    /// This much more is done: cases of a search, or runs of the shrinker.
    fn advance(&self, _steps: u64) {}

    fn should_stop(&self) -> bool {
        false
    }
}

impl Monitor for () {}

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// Programs are built, until `Idle`.
    Building,
    /// A count of steps starts, and lasts until `Idle`.
    Counting {
        label: &'a str,
        total: Option<u64>,
    },
    Idle,
    /// A saved input is skipped.
    Unreadable(&'a StoreError),
    OutOfRange(&'a Path),
    /// A search was halted after this many cases had passed.
    NoVerdict {
        problem: &'a str,
        seed: u64,
        cases: u64,
    },
    FirstFailure {
        verdict: Verdict,
        input: &'a str,
        saved: &'a Saving,
    },
}
