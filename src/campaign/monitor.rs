//! What a campaign tells of itself while it is under way.

use std::path::Path;

use super::Saving;
use crate::harness::{Observer, StoreError};
use crate::problem::Verdict;

/// `()` takes no notice.
pub(crate) trait Monitor: Observer {
    fn notice(&self, _event: Event<'_>) {}
}

impl Monitor for () {}

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// These three start a count of steps, and `Idle` ends it.
    Searching {
        problem: &'a str,
        seed: u64,
        total: Option<u64>,
    },
    Enumerating {
        problem: &'a str,
        parts: u64,
    },
    Shrinking {
        problem: &'a str,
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
