//! How much a search has shown of an outside program: what a pass rests on.

use std::collections::{BTreeMap, HashSet};

use super::Observation;
use super::shrink::fingerprint;
use crate::problem::{Input, Measurements, Task};

/// How many different cases are told apart, and how many different answers. Both are far more than
/// any rule asks for.
const MOST_CASES: usize = 1 << 16;
const MOST_ANSWERS: usize = 256;

#[derive(Default)]
pub(crate) struct Evidence {
    /// All that was run, and the part of it whose answers were judged.
    pub(crate) run: Cases,
    pub(crate) judged: Cases,
    /// The judged cases, samples aside; and how many of them had each of the first answers.
    pub(crate) answered: u64,
    pub(crate) answers: BTreeMap<String, u64>,
}

#[derive(Default)]
pub(crate) struct Cases {
    fingerprints: HashSet<u64>,
    /// How far their fields go, if the problem is described, and the length of the longest input.
    pub(crate) measurements: Measurements,
    pub(crate) bytes: u64,
}

impl Cases {
    pub(crate) fn different(&self) -> u64 {
        self.fingerprints.len() as u64
    }

    pub(crate) fn holds(&self, case: &str) -> bool {
        self.fingerprints.contains(&fingerprint(case))
    }

    fn add(&mut self, other: &Self) {
        let room = MOST_CASES.saturating_sub(self.fingerprints.len());
        self.fingerprints.extend(other.fingerprints.iter().take(room));
        self.measurements.widen(&other.measurements);
        self.bytes = self.bytes.max(other.bytes);
    }
}

impl Evidence {
    /// Counts an input of so many `cases`, if it was an outside program that ran it.
    pub(crate) fn count(&mut self, task: &dyn Task, input: &Input, cases: u64, seen: &Observation) {
        let Some(cost) = seen.cost else { return };
        let counted = if seen.is_compared { &self.judged } else { &self.run };
        let parts = (counted.fingerprints.len() < MOST_CASES).then(|| task.split(input));
        let new = Cases {
            fingerprints: parts.iter().flatten().map(|it| fingerprint(it.text())).collect(),
            measurements: task.measurements(input).unwrap_or_default(),
            bytes: cost.input_bytes,
        };
        self.run.add(&new);
        if seen.is_compared {
            self.judged.add(&new);
        }
        if let Some(answer) = &seen.answer {
            self.answered += cases;
            self.count_answer(answer, cases);
        }
    }

    fn count_answer(&mut self, answer: &str, cases: u64) {
        if self.answers.len() < MOST_ANSWERS || self.answers.contains_key(answer) {
            *self.answers.entry(answer.to_owned()).or_default() += cases;
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.run.add(&other.run);
        self.judged.add(&other.judged);
        self.answered += other.answered;
        other.answers.iter().for_each(|(answer, &cases)| self.count_answer(answer, cases));
    }
}
