//! The small inputs that did something new, from which mutants are made.

use std::sync::Arc;

use fastrand::Rng;
use fnv::FnvHashSet;

use super::Observation;
use crate::problem::Input;

/// The most inputs that are kept, and the most signals that are remembered.
const MOST_PARENTS: usize = 1024;
const MOST_SIGNALS: usize = 1 << 20;

pub(super) struct Parent {
    pub(super) input: Input,
    pub(super) comparisons: Arc<[[i64; 2]]>,
}

#[derive(Default)]
pub(super) struct Corpus {
    /// The oldest first.
    parents: Vec<Arc<Parent>>,
    seen: FnvHashSet<u64>,
}

impl Corpus {
    /// Takes note of a run's signals, and says whether any is new.
    pub(super) fn is_news(&mut self, observation: &Observation) -> bool {
        let known = self.seen.len();
        self.seen.extend(observation.signals.iter().take(MOST_SIGNALS.saturating_sub(known)));
        self.seen.len() > known
    }

    pub(super) fn add(&mut self, parent: Arc<Parent>, rng: &mut Rng) {
        if self.parents.len() == MOST_PARENTS {
            self.parents.remove(rng.usize(..MOST_PARENTS / 2));
        }
        self.parents.push(parent);
    }

    /// Half the time one of the latest, as one step forward tends to open the next.
    pub(super) fn pick(&self, rng: &mut Rng) -> Option<Arc<Parent>> {
        let among = if rng.bool() { self.parents.len() } else { 1 << rng.u32(..5) };
        rng.choice(&self.parents[self.parents.len().saturating_sub(among)..]).cloned()
    }
}
