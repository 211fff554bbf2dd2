//! All that is known of a search that found nothing.

use super::Lack;
use crate::harness::evidence::Evidence;
use crate::harness::{Review, Scope, Unfinished, Warning};
use crate::problem::Coverage;

/// A search that found nothing, ready to print.
pub struct Pass {
    pub(crate) problem: String,
    pub(crate) subject: String,
    pub(crate) seed: u64,
    /// The number of inputs that were run first, and of the samples among them.
    pub(crate) replayed: u64,
    pub(crate) samples: u64,
    /// The cases whose answers were compared.
    pub(crate) compared: u64,
    pub(crate) scope: Scope,
    pub(crate) evidence: Evidence,
    /// With any of these, it is inconclusive.
    pub(crate) lacks: Vec<Lack>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) review: Review,
    pub(crate) unfinished: Vec<Unfinished>,
    pub(crate) coverage: Coverage,
    pub(crate) held: Option<Held>,
    pub(crate) enumerated: Option<Enumerated>,
}

impl Pass {
    /// What its cases reached.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    pub(crate) fn verdict(&self) -> &'static str {
        if self.lacks.is_empty() { "accepted" } else { "inconclusive" }
    }
}

/// What a problem's own solvers were held to, beside agreement.
pub(crate) struct Held {
    pub(crate) known_answers: u64,
    pub(crate) laws: u64,
    /// The cases for each law.
    pub(crate) cases: u64,
}

/// What an exhaustive run compared.
pub(crate) struct Enumerated {
    pub(crate) comparisons: u64,
    pub(crate) covered: &'static [&'static str],
    pub(crate) not_covered: &'static [&'static str],
}
