//! The search for an input on which a subject fails.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::parallel::{all_cores, first_find};
use super::queue::{Job, Queue};
use super::strategy::{Stage, Step, Strategy, Tried};
use super::tally::Tally;
use super::{Found, Halt, Monitor, Tester};
use crate::problem::{Coverage, Input, Task};

/// A search: saved inputs, boundaries, small cases, then walks and random cases up to the maximum.
///
/// The same seed and saved inputs give the same outcome on any number of threads.
#[derive(Clone, Copy, Debug)]
pub struct Search {
    pub(crate) seed: u64,
    /// The most cases that it may run.
    pub(crate) cases: u64,
    pub(crate) jobs: NonZeroUsize,
    pub(crate) time: Option<Duration>,
    pub(crate) shrink_runs: Option<u64>,
}

/// What a search did, if it came to a verdict.
pub(crate) struct Searched {
    pub(crate) cases: u64,
    pub(crate) tally: Tally,
    /// Each stage that has an end, with its number of cases.
    stages: Vec<(Stage, u64)>,
    pub(crate) found: Option<Found>,
}

impl Searched {
    /// Makes one search of this one, which has passed, and the `next`.
    pub(crate) fn extend(&mut self, next: Self) {
        (self.cases, self.found) = (self.cases + next.cases, next.found);
        self.tally.add(next.tally);
    }

    pub(crate) fn unfinished(&self) -> Vec<Unfinished> {
        let progress = |&(stage, cases): &(Stage, u64)| Unfinished {
            stage: stage.name(),
            run: self.tally.stages.get(&stage).copied().unwrap_or(0),
            cases,
        };
        self.stages.iter().map(progress).filter(|it| it.run < it.cases).collect()
    }
}

/// A stage that was cut short.
pub(crate) struct Unfinished {
    pub(crate) stage: &'static str,
    pub(crate) run: u64,
    pub(crate) cases: u64,
}

impl Search {
    /// A search on all cores, with a budget of `cases`.
    pub fn new(seed: u64, cases: u64) -> Self {
        Self { seed, cases, jobs: all_cores(), time: None, shrink_runs: None }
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

    /// The same search, whose failure gets at most so many runs of shrinking.
    #[must_use]
    pub fn shrink_runs(self, runs: u64) -> Self {
        Self { shrink_runs: Some(runs), ..self }
    }

    /// The same search for so many cases, with no clock.
    pub(crate) fn of(self, cases: u64) -> Self {
        Self { cases, time: None, ..self }
    }

    /// The number of cases that it will run, unless a clock decides that.
    pub(crate) fn length(self) -> Option<u64> {
        self.time.is_none().then_some(self.cases)
    }

    /// Runs the saved inputs and then what the strategy proposes. A doubtful failure is given only
    /// if the rest of the search finds no certain one. A halt comes with the cases that had passed.
    pub(crate) fn follow<'a>(
        self,
        task: &dyn Task,
        saved: &[Input],
        strategy: &mut dyn Strategy<'a>,
        tester: &dyn Tester,
        monitor: &dyn Monitor,
    ) -> Result<Searched, (Halt, u64)> {
        let stages = strategy.stages();
        let saved = saved.iter().map(|input| Step::of(Stage::Saved, task.split(input))).collect();
        let mut queue = Queue::new(saved, strategy, self.cases, self.time);
        let run = |Job { step, so_far, reply }: Job<'a>, tally: &mut Tally| {
            if monitor.should_stop() {
                return Err(Halt::Interrupted);
            }
            let start = Instant::now();
            let input = make(task, &step, &mut tally.coverage)?;
            let Step { stage, purpose, tag, .. } = step;
            let observation = tester.observe(&input, purpose)?;
            tally.count(task, &step, &input, &observation);
            monitor.advance(if stage == Stage::Saved { 0 } else { step.cases });
            match observation.failure {
                Some(failure) if failure.is_doubtful => {
                    tally.doubtful.get_or_insert((so_far, Found { input, failure }));
                }
                Some(failure) => return Ok(Some((so_far, Found { input, failure }))),
                None => {
                    let elapsed = start.elapsed();
                    let tried = Tried { stage, purpose, tag, input, observation, elapsed };
                    reply.inspect(|it| _ = it.send(tried));
                }
            }
            Ok(None)
        };
        let (tallies, found) = first_find(&mut queue, self.jobs, run);
        queue.finish();

        let mut tally = Tally::default();
        tallies.into_iter().for_each(|other| tally.add(other));
        let passed = tally.stages.values().sum();
        let (cases, found) = match (found, tally.doubtful.take()) {
            (Ok(Some((cases, found))), _)
            | (Ok(None) | Err(Halt::Interrupted), Some((cases, found))) => (cases, Some(found)),
            (Ok(None), None) => (passed, None),
            (Err(halt), _) => return Err((halt, passed)),
        };
        Ok(Searched { cases, stages, tally, found })
    }
}

/// Makes the input of a step, and counts its cases.
fn make(task: &dyn Task, step: &Step<'_>, coverage: &mut Coverage) -> Result<Input, Halt> {
    let first = (step.case)(0)?;
    let others = (1..step.cases).map(&step.case).collect::<Result<Vec<_>, _>>()?;
    for case in std::iter::once(&first).chain(&others) {
        task.tally(case, coverage);
    }
    Ok(task.join(first, others))
}
