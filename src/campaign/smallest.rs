//! From a large failure of an outside program to a small one, or else to how its time grows.

use std::collections::HashMap;
use std::time::Duration;

use super::{Campaign, Finding, Timing};
use crate::harness::learn::Learner;
use crate::harness::{Budget, End, Found, Halt, Purpose, Reduced, Search, Tester};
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
    pub(super) fn pursue_the_smallest(
        &self,
        search: Search,
        tester: &dyn Tester,
        found: Found,
    ) -> Finding {
        let bytes = |found: &Found| found.input.text().len();
        let (verdict, kind) = (
            found.failure.verdict,
            self.task.measurements(&found.input).and_then(Measurements::in_words),
        );
        if self.task.measurements(&found.input).is_none()
            || bytes(&found) <= LARGE
            || found.failure.is_flaky
        {
            return self.pursue(tester, found);
        }
        self.announce(&found);
        let large = found.input.clone();
        let (mut reduced, mut growth) = (
            Reduced { best: found, runs: 0, end: End::OutOfBudget, is_smaller: false },
            Vec::new(),
        );
        // Each run that is too slow takes seconds, and an input that barely is tells less.
        let is_worth_shrinking = |it: &Found| {
            it.failure.verdict != Verdict::TimeLimit
                || self.budget.time.is_none()
                || bytes(it) <= LARGE
        };
        if verdict == Verdict::TimeLimit {
            growth = self.growth(tester, &mut reduced.best);
        } else {
            let time =
                self.budget.time.filter(|_| search.length().is_none()).map(|_| FIRST_SHRINKING.0);
            self.shrink_on(
                tester,
                &mut reduced,
                Budget { runs: self.budget.runs.min(FIRST_SHRINKING.1), time, ..self.budget },
            );
        }
        if bytes(&reduced.best) > LARGE
            && self.budget.runs > 0
            && matches!(reduced.end, End::Finished | End::OutOfBudget)
        {
            match self.search_among_small_inputs(search, tester, [&large, &reduced.best.input]) {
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
            let runs = self.budget.runs.saturating_sub(reduced.runs);
            self.shrink_on(tester, &mut reduced, Budget { runs, ..self.budget });
        }
        let kind = match reduced.best.failure.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit if !reduced.is_smaller => {
                self.task.measurements(&reduced.best.input).and_then(Measurements::in_words)
            }
            Verdict::TimeLimit | Verdict::MemoryLimit if bytes(&reduced.best) > LARGE => kind,
            _ => None,
        };
        Finding {
            kind,
            growth,
            large: reduced.is_smaller.then(|| large.text().to_owned()),
            ..self.conclude(tester, reduced)
        }
    }

    fn shrink_on(&self, tester: &dyn Tester, reduced: &mut Reduced, budget: Budget) {
        let further = self.shrink(tester, reduced.best.clone(), budget);
        *reduced = Reduced {
            runs: reduced.runs + further.runs,
            is_smaller: reduced.is_smaller || further.is_smaller,
            ..further
        };
    }

    /// Times smaller inputs of the same kind, the smallest first. One that fails takes the place of `found`.
    fn growth(&self, tester: &dyn Tester, found: &mut Found) -> Vec<Timing> {
        /// No larger one is run after one that took this long.
        const ENOUGH: Duration = Duration::from_millis(300);
        let halves =
            std::iter::successors(self.task.halved(&found.input), |it| self.task.halved(it));
        let (mut growth, start_up) = (Vec::new(), self.start_up(tester).unwrap_or_default());
        for input in halves.take(HALVINGS).collect::<Vec<_>>().into_iter().rev() {
            let Ok(seen) = tester.observe(&input, Purpose::COST) else {
                break;
            };
            if let Some(failure) = seen.failure {
                *found = Found { input, failure };
                break;
            }
            let sizes = self.task.measurements(&input).map(|it| it.to_string()).unwrap_or_default();
            growth.extend(seen.cost.map(|cost| Timing {
                sizes,
                bytes: cost.input_bytes,
                time: cost.time,
                start_up,
            }));
            if growth.len() > 1 && seen.cost.is_some_and(|cost| cost.time > start_up + ENOUGH) {
                break;
            }
        }
        growth
    }

    /// What the subject takes on next to no input.
    fn start_up(&self, tester: &dyn Tester) -> Option<Duration> {
        const RUNS: usize = 3;
        let tiny = self.task.draw(&mut Choices::seeded(0, 0).within(0)).ok()?;
        let time = |_| Some(tester.observe(&tiny, Purpose::COST).ok()?.cost?.time);
        (0..RUNS).filter_map(time).min()
    }

    /// Searches with the values and the first parts of `large` failures: as found, and as shrunk.
    fn search_among_small_inputs(
        &self,
        first: Search,
        tester: &dyn Tester,
        large: [&Input; 2],
    ) -> Result<Option<Found>, Halt> {
        let search = match first.length() {
            Some(_) => first.of(SMALL_SEARCH.1),
            None => first.of(u64::MAX).within(SMALL_SEARCH.0),
        };
        let material = material(&large.map(|it| it.text()).concat());
        let halves =
            |input| std::iter::successors(self.task.halved(input), |it| self.task.halved(it));
        let inputs =
            large.into_iter().flat_map(halves).filter(|it| it.text().len() <= LARGE).collect();
        let mut learner =
            Learner::new(self.task, tester, search)?.among_small_inputs(inputs, material);
        let follow = || search.follow(self.task, &[], &mut learner, tester, self.monitor);
        self.counting("shrinking, runs", None, follow).found
    }
}

/// The commonest tokens of an input: what several items agree on is the likeliest to matter.
fn material(text: &str) -> Hints {
    const MOST: usize = 48;
    const LONGEST_WORD: usize = 32;
    let mut counts: HashMap<&str, usize> = HashMap::new();
    text.split_ascii_whitespace().for_each(|token| *counts.entry(token).or_default() += 1);
    let mut tokens: Vec<(&str, usize)> = counts.into_iter().collect();
    tokens.sort_unstable_by_key(|&(token, count)| (std::cmp::Reverse(count), token));
    let tokens = tokens.iter().take(MOST).map(|it| it.0);
    let words =
        tokens.clone().map(|token| token[..token.floor_char_boundary(LONGEST_WORD)].to_owned());
    Hints { numbers: tokens.flat_map(str::parse).collect(), words: words.collect() }
}
