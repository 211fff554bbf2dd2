//! The search for an input on which a subject fails.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::thread;

use super::parallel::first_find;
use super::plan::{Plan, joined};
use super::{Counterexample, Halt, Observer, Subject};
use crate::problem::Problem;

/// A search: saved inputs, boundaries, small cases, then biased random ones up to the maximum.
///
/// The same seed and saved inputs give the same outcome on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    seed: u64,
    cases: u64,
    jobs: NonZeroUsize,
}

/// What a search did.
#[non_exhaustive]
pub struct Outcome<P: Problem> {
    /// The cases run, up to and including the input that failed. A file of T cases counts T.
    pub cases: u64,
    /// What kinds of case they were. After a failure it may count a few more.
    pub coverage: Coverage,
    /// The first failure, not yet shrunk.
    pub found: Option<Counterexample<P>>,
}

impl Search {
    /// A search on all cores, with a budget of `cases`.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self { seed, cases, jobs: all_cores() }
    }

    /// The same search on `jobs` threads.
    #[must_use]
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// Runs until the subject fails or the budget is spent. `saved` inputs count against the
    /// budget, but all of them are run.
    ///
    /// # Errors
    /// If the subject cannot be run, or the observer stops the search before a failure.
    pub fn run<P: Problem>(
        self,
        subject: &(impl Subject<P> + ?Sized),
        saved: &[P::Input],
        observer: &dyn Observer,
    ) -> Result<Outcome<P>, Halt> {
        let saved: Vec<Vec<P::Input>> = saved.iter().cloned().map(P::split).collect();
        let cases_in = |files: &[Vec<P::Input>]| files.iter().map(|file| file.len() as u64).sum();
        let replayed: u64 = cases_in(&saved);
        let batch = if subject.is_outside() { P::BATCH } else { 1 };
        let plan = Plan::<P>::new(self.seed, self.cases.saturating_sub(replayed), batch);

        let run_file = |number: u64, coverage: &mut Coverage| {
            if observer.should_stop() {
                return Err(Halt::Interrupted);
            }
            let (cases, so_far) = match number.checked_sub(saved.len() as u64) {
                None => (saved[number as usize].clone(), cases_in(&saved[..=number as usize])),
                Some(file) => {
                    let numbers = plan.cases_of(file);
                    (numbers.clone().map(|case| plan.case(case)).collect(), replayed + numbers.end)
                }
            };
            cases.iter().for_each(|case| coverage.record::<P>(case));
            let count = cases.len() as u64;
            let input = joined::<P>(cases.into_iter());
            let failure = subject.test(&input)?;
            observer.advance(count);
            Ok(failure.map(|failure| (so_far, Counterexample { input, failure })))
        };
        let (tallies, found) = first_find(saved.len() as u64 + plan.files(), self.jobs, run_file)?;

        let coverage = tallies.into_iter().fold(Coverage::default(), Coverage::merge);
        let (cases, found) = found.unzip();
        Ok(Outcome { cases: cases.unwrap_or(coverage.cases()), coverage, found })
    }
}

pub(crate) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// How many cases fell into each class of a problem, and went to each of its oracles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Coverage {
    classes: Vec<(&'static str, u64)>,
    oracles: BTreeMap<&'static str, u64>,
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
    }

    /// The number of cases.
    pub fn cases(&self) -> u64 {
        self.oracles.values().sum()
    }

    /// The cases in each of [`Problem::CLASSES`].
    pub fn classes(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.classes.iter().copied()
    }

    /// The cases that each oracle answered.
    pub fn oracles(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.oracles.iter().map(|(&name, &count)| (name, count))
    }

    fn merge(mut self, mut other: Self) -> Self {
        if self.classes.is_empty() {
            std::mem::swap(&mut self.classes, &mut other.classes);
        }
        for ((_, count), (_, more)) in self.classes.iter_mut().zip(other.classes) {
            *count += more;
        }
        for (name, more) in other.oracles {
            *self.oracles.entry(name).or_default() += more;
        }
        self
    }
}
