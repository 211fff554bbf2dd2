//! The search for an input on which a subject fails.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::parallel::{all_cores, first_find};
use super::plan::{Plan, Step};
use super::{Counterexample, Found, Halt, Observer, Subject, Tester};
use crate::problem::{Coverage, Problem, Task, Typed};

const SAVED: &str = "saved inputs";

/// A search: saved inputs, boundaries, small cases, then walks and random cases up to the maximum.
///
/// The same seed and saved inputs give the same outcome on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    seed: u64,
    cases: u64,
    jobs: NonZeroUsize,
    time: Option<Duration>,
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

/// What a search did, however it ended.
pub(crate) struct Searched<Input> {
    pub(crate) cases: u64,
    pub(crate) coverage: Coverage,
    /// The stages that were cut short: each with the cases that were run, and the cases it has.
    pub(crate) unfinished: Vec<(&'static str, u64, u64)>,
    pub(crate) found: Result<Option<Found<Input>>, Halt>,
}

impl Search {
    /// A search on all cores, with a budget of `cases`.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self { seed, cases, jobs: all_cores(), time: None }
    }

    /// The same search on `jobs` threads.
    #[must_use]
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// The same search, which starts no more inputs once `time` has gone on those after the saved.
    #[must_use]
    pub fn within(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    pub(crate) fn seed(self) -> u64 {
        self.seed
    }

    /// The number of cases that it will run, unless a clock decides that.
    pub(crate) fn length(self) -> Option<u64> {
        self.time.is_none().then_some(self.cases)
    }

    /// Runs the `saved` inputs, and then others until the subject fails or the budget is spent.
    /// Saved inputs use none of the budget.
    ///
    /// # Errors
    /// If the subject cannot be run, or the observer stops the search before a failure.
    pub fn run<P: Problem>(
        self,
        subject: &(impl Subject<P> + ?Sized),
        saved: &[P::Input],
        observer: &dyn Observer,
    ) -> Result<Outcome<P>, Halt> {
        let task = Typed::<P>::new();
        let batch = if subject.takes_batches() { task.batch() } else { 1 };
        let plan = Plan::new(&task, self.seed, batch)?;
        let tester = |input: &P::Input| subject.test(input);
        let Searched { cases, coverage, found, .. } =
            self.follow(&task, saved, plan, &tester, observer);
        Ok(Outcome { cases, coverage, found: found?.map(Counterexample::from) })
    }

    /// Runs the saved inputs and then the plan. A doubtful failure is given only if the rest of
    /// the search finds no certain one.
    pub(crate) fn follow<T: Task>(
        self,
        task: &T,
        saved: &[T::Input],
        plan: Plan<'_, T::Input>,
        tester: &dyn Tester<T::Input>,
        observer: &dyn Observer,
    ) -> Searched<T::Input> {
        let saved = saved.iter().map(|input| Step::of(SAVED, task.split(input.clone())));
        let mut cases = 0;
        let numbered = saved.chain(self.budgeted(plan.steps)).map(|step| {
            cases += step.cases;
            (step, cases)
        });
        let run = |(step, so_far): (Step<'_, T::Input>, u64), tally: &mut Tally<T::Input>| {
            if observer.should_stop() {
                return Err(Halt::Interrupted);
            }
            let input = make(task, &step, &mut tally.coverage)?;
            let failure = tester.test(&input)?;
            *tally.stages.entry(step.stage).or_default() += step.cases;
            observer.advance(if step.stage == SAVED { 0 } else { step.cases });
            let Some(failure) = failure else { return Ok(None) };
            if failure.is_doubtful {
                tally.doubtful.get_or_insert((so_far, Found { input, failure }));
                return Ok(None);
            }
            Ok(Some((so_far, Found { input, failure })))
        };
        let (tallies, found) = first_find(numbered, self.jobs, run);

        let total = tallies.into_iter().fold(Tally::default(), Tally::merge);
        let found = match (found, total.doubtful) {
            (Ok(None) | Err(Halt::Interrupted), Some(doubtful)) => Ok(Some(doubtful)),
            (found, _) => found,
        };
        let cases = match &found {
            Ok(Some((so_far, _))) => *so_far,
            _ => total.stages.values().sum(),
        };
        let progress = |(name, all)| (name, total.stages.get(name).copied().unwrap_or(0), all);
        let stages = plan.stages.into_iter().map(progress);
        Searched {
            cases,
            coverage: total.coverage,
            unfinished: stages.filter(|(_, done, all)| done < all).collect(),
            found: found.map(|found| found.map(|(_, found)| found)),
        }
    }

    /// Ends the steps where the cases or the time run out.
    fn budgeted<'a, Input>(
        self,
        steps: impl Iterator<Item = Step<'a, Input>>,
    ) -> impl Iterator<Item = Step<'a, Input>> {
        let (mut left, mut start) = (self.cases, None);
        steps.map_while(move |step| {
            let spent = start.get_or_insert_with(Instant::now).elapsed();
            let is_in_time = left == self.cases || self.time.is_none_or(|time| spent < time);
            let cases = step.cases.min(left);
            left -= cases;
            (cases > 0 && is_in_time).then_some(Step { cases, ..step })
        })
    }
}

/// Makes the input of a step, and counts its cases.
fn make<T: Task>(
    task: &T,
    step: &Step<'_, T::Input>,
    coverage: &mut Coverage,
) -> Result<T::Input, Halt> {
    let first = (step.case)(0)?;
    let others = (1..step.cases).map(&step.case).collect::<Result<Vec<_>, _>>()?;
    for case in std::iter::once(&first).chain(&others) {
        task.tally(case, coverage);
    }
    Ok(task.join(first, others))
}

/// What one thread has seen.
struct Tally<Input> {
    coverage: Coverage,
    stages: BTreeMap<&'static str, u64>,
    /// The first doubtful failure, with the number of cases up to it.
    doubtful: Option<(u64, Found<Input>)>,
}

impl<Input> Default for Tally<Input> {
    fn default() -> Self {
        Self { coverage: Coverage::default(), stages: BTreeMap::new(), doubtful: None }
    }
}

impl<Input> Tally<Input> {
    fn merge(mut self, other: Self) -> Self {
        for (stage, cases) in other.stages {
            *self.stages.entry(stage).or_default() += cases;
        }
        let doubtful = self.doubtful.into_iter().chain(other.doubtful).min_by_key(|it| it.0);
        Self { coverage: self.coverage.merge(other.coverage), stages: self.stages, doubtful }
    }
}
