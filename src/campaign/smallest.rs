//! From a large failure of an outside program to a small one, or else to how its time grows.

use std::time::Duration;

use super::{Campaign, Finding, Timing};
use crate::harness::learn::Learner;
use crate::harness::{Budget, Cost, End, Found, Halt, Purpose, Reduced, Search};
use crate::problem::{Choices, Hints, Input, Measurements, Verdict};

/// A failing input of more bytes than this is large: a smaller one is worth a search of its own.
const LARGE: usize = 400;

/// What is spent on a large failure before that search, and on the search. Each is a time, or a
/// count where no clock steers.
const FIRST_SHRINKING: (Duration, u64) = (Duration::from_millis(1500), 400);
const SMALL_SEARCH: (Duration, u64) = (Duration::from_secs(3), 1500);

/// How often a slow input is halved, to see how the time grows.
const HALVINGS: usize = 5;

impl Campaign<'_> {
    /// Shrinks a failure. While it is large, a small one is looked for too.
    pub(super) fn pursue_the_smallest(&self, search: Search, found: Found) -> Finding {
        let bytes = |found: &Found| found.input.text().len();
        let is_described = self.task.measurements(&found.input).is_some();
        if !is_described || bytes(&found) <= LARGE || found.failure.is_flaky {
            return self.pursue(found);
        }
        self.announce(&found);
        let large = found.input.clone();
        let (mut reduced, mut growth) = (Reduced::from(found), Vec::new());
        // Each run that is too slow takes seconds, and an input that barely is tells less.
        let is_worth_shrinking = |it: &Found| {
            it.failure.verdict != Verdict::TimeLimit
                || self.budget.time.is_none()
                || bytes(it) <= LARGE
        };
        if reduced.best.failure.verdict == Verdict::TimeLimit {
            growth = self.growth(&mut reduced.best);
        } else {
            let time =
                self.budget.time.filter(|_| search.length().is_none()).map(|_| FIRST_SHRINKING.0);
            let runs = self.budget.runs.min(FIRST_SHRINKING.1);
            reduced = self.shrink(reduced, Budget { runs, time, ..self.budget });
        }
        if bytes(&reduced.best) > LARGE
            && self.budget.runs > 0
            && matches!(reduced.end, End::Finished | End::OutOfBudget)
        {
            match self.search_among_small_inputs(search, [&large, &reduced.best.input]) {
                Ok(Some(small)) if bytes(&small) < bytes(&reduced.best) => {
                    reduced =
                        Reduced { best: small, end: End::OutOfBudget, is_smaller: true, ..reduced };
                    growth.clear();
                }
                Ok(_) => {}
                Err(halt) => reduced.end = End::Halted(halt),
            }
        }
        if matches!(reduced.end, End::OutOfBudget) && is_worth_shrinking(&reduced.best) {
            reduced = self.shrink(reduced, self.budget);
        }
        let Reduced { best, is_smaller, .. } = &reduced;
        let is_a_limit = matches!(best.failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let kind = self.task.measurements(if *is_smaller { &large } else { &best.input });
        let kind = kind.filter(|_| is_a_limit && (!is_smaller || bytes(best) > LARGE));
        let large = is_smaller.then_some(large);
        Finding {
            kind: kind.and_then(Measurements::in_words),
            growth,
            large,
            ..self.conclude(reduced)
        }
    }

    /// Times smaller inputs of the same kind, the smallest first. One that fails takes the place of `found`.
    fn growth(&self, found: &mut Found) -> Vec<Timing> {
        /// No larger one is run after one that took this long.
        const ENOUGH: Duration = Duration::from_millis(300);
        let halves: Vec<Input> = self.halves(&found.input).take(HALVINGS).collect();
        let (mut growth, start_up) = (Vec::new(), self.start_up().unwrap_or_default());
        for input in halves.into_iter().rev() {
            let Ok(seen) = self.tester.observe(&input, Purpose::Measure) else { break };
            if let Some(failure) = seen.failure {
                *found = Found { input, failure };
                break;
            }
            let sizes = self.task.measurements(&input).map(|it| it.to_string()).unwrap_or_default();
            let Some(Cost { time, input_bytes: bytes, .. }) = seen.cost else { continue };
            growth.push(Timing { sizes, bytes, time, start_up });
            if growth.len() > 1 && time > start_up + ENOUGH {
                break;
            }
        }
        growth
    }

    fn halves(&self, input: &Input) -> impl Iterator<Item = Input> {
        std::iter::successors(self.task.halved(input), |it| self.task.halved(it))
    }

    /// What the subject takes on next to no input.
    fn start_up(&self) -> Option<Duration> {
        const RUNS: usize = 3;
        let tiny = self.task.draw(&mut Choices::seeded(0, 0).within(0)).ok()?;
        let time = |_| Some(self.tester.observe(&tiny, Purpose::Measure).ok()?.cost?.time);
        (0..RUNS).filter_map(time).min()
    }

    /// Searches with the values and the first parts of `large` failures: as found, and as shrunk.
    fn search_among_small_inputs(
        &self,
        first: Search,
        large: [&Input; 2],
    ) -> Result<Option<Found>, Halt> {
        let search = match first.length() {
            Some(_) => first.of(SMALL_SEARCH.1),
            None => first.of(u64::MAX).within(SMALL_SEARCH.0),
        };
        let material = Hints::of(&large.map(|it| it.hidden().unwrap_or(it.text())).concat());
        let halves = large.into_iter().flat_map(|input| self.halves(input));
        let inputs = halves.filter(|it| it.text().len() <= LARGE).collect();
        let learner = Learner::new(self.task, self.tester, search)?;
        let mut learner = learner.among_small_inputs(inputs, material);
        let follow = || search.follow(self.task, &[], &mut learner, self.tester, self.monitor);
        Ok(self.counting("shrinking, runs", None, follow).map_err(|(halt, _)| halt)?.found)
    }
}
