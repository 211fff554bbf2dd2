//! What the cases of a search reached.

use std::collections::BTreeMap;

use super::Problem;

/// How many cases fell into each class of a problem, and went to each of its oracles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    classes: Vec<(&'static str, u64)>,
    oracles: BTreeMap<&'static str, u64>,
    /// What a description's fields could reach.
    marks: BTreeMap<String, u64>,
    pub(crate) cases: u64,
}

impl Coverage {
    /// Counts an input of one case. All cases must be of the same problem.
    pub fn record<P: Problem>(&mut self, case: &P::Input) {
        if self.classes.is_empty() {
            self.classes = P::CLASSES.iter().map(|&(name, _)| (name, 0)).collect();
        }
        for ((_, count), (_, holds)) in self.classes.iter_mut().zip(P::CLASSES) {
            *count += u64::from(holds(case));
        }
        *self.oracles.entry(P::oracle(case)).or_default() += 1;
        self.cases += 1;
    }

    /// Notes what a case could reach, and whether it does.
    pub(crate) fn record_marks(&mut self, marks: Vec<(String, bool)>) {
        for (name, is_reached) in marks {
            *self.marks.entry(name).or_default() += u64::from(is_reached);
        }
    }

    /// The cases that reached each bound and each branch of a described input.
    pub fn marks(&self) -> impl Iterator<Item = (&str, u64)> {
        self.marks.iter().map(|(name, &count)| (name.as_str(), count))
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.cases
    }

    /// The cases in each of [`Problem::CLASSES`].
    pub fn classes(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.classes.iter().copied()
    }

    /// Its classes and then its marks.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (&str, u64)> {
        self.classes.iter().copied().chain(self.marks())
    }

    /// The cases that each oracle answered.
    pub fn oracles(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.oracles.iter().map(|(&name, &count)| (name, count))
    }

    pub(crate) fn add(&mut self, mut other: Self) {
        if self.classes.is_empty() {
            std::mem::swap(&mut self.classes, &mut other.classes);
        }
        for ((_, count), (_, more)) in self.classes.iter_mut().zip(other.classes) {
            *count += more;
        }
        for (name, more) in other.oracles {
            *self.oracles.entry(name).or_default() += more;
        }
        for (mark, more) in other.marks {
            *self.marks.entry(mark).or_default() += more;
        }
        self.cases += other.cases;
    }
}
