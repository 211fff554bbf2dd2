//! The one shrinker, which finishes the job for every engine.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

use super::{Counterexample, Halt, Observer, Subject};
use crate::problem::{Problem, Verdict};

/// The most runs of any subject.
const MOST_RUNS: u64 = 100_000;

/// The most time for an outside subject. Others have no clock, so that they always shrink alike.
const MOST_TIME: Duration = Duration::from_secs(30);

/// How often an outside subject must fail again for its failure to count as steady.
const REPEATS: u64 = 3;

/// A counterexample after shrinking.
#[non_exhaustive]
pub struct Shrunk<P: Problem> {
    /// The smallest input that was seen to fail, with the verdict of the first.
    pub best: Counterexample<P>,
    /// How often the subject was run.
    pub runs: u64,
    /// Why shrinking ended.
    pub end: End,
}

/// Why shrinking ended.
#[derive(Debug)]
#[non_exhaustive]
pub enum End {
    /// No candidate fails.
    Finished,
    /// The budget was spent: 100,000 runs, or 30 s of an outside subject.
    OutOfBudget,
    /// The failure did not come back on the same input.
    Flaky,
    /// The job was interrupted, or the subject could no longer be run.
    Halted(Halt),
}

/// Takes the first of [`Problem::shrink`]'s candidates that keeps the verdict, until none does.
///
/// No candidate is run twice. However it ends, the best input so far is kept.
pub fn shrink<P: Problem>(
    subject: &(impl Subject<P> + ?Sized),
    found: Counterexample<P>,
    observer: &dyn Observer,
) -> Shrunk<P> {
    shrink_within(subject.is_outside().then_some(MOST_TIME), subject, found, observer)
}

/// As [`shrink`], with a time of your own choice in place of its 30 s or none.
pub fn shrink_within<P: Problem>(
    time: Option<Duration>,
    subject: &(impl Subject<P> + ?Sized),
    found: Counterexample<P>,
    observer: &dyn Observer,
) -> Shrunk<P> {
    let deadline = time.and_then(|time| Instant::now().checked_add(time));
    let tried = HashSet::from([fingerprint::<P>(&found.input)]);
    let mut shrinker = Shrinker { subject, observer, best: found, runs: 0, tried, deadline };
    let end = shrinker.run().err().unwrap_or(End::Finished);
    Shrunk { best: shrinker.best, runs: shrinker.runs, end }
}

struct Shrinker<'a, P: Problem, S: ?Sized> {
    subject: &'a S,
    observer: &'a dyn Observer,
    best: Counterexample<P>,
    runs: u64,
    tried: HashSet<u64>,
    deadline: Option<Instant>,
}

impl<P: Problem, S: Subject<P> + ?Sized> Shrinker<'_, P, S> {
    fn run(&mut self) -> Result<(), End> {
        self.confirm()?;
        while let Some(smaller) = self.improve()? {
            self.best = smaller;
        }
        Ok(())
    }

    /// Shrinking a failure that comes and goes would end on an input that means nothing.
    fn confirm(&mut self) -> Result<(), End> {
        // A program that runs out of time has been run twice already, and each run is dear.
        if self.subject.is_outside() && self.best.failure.verdict != Verdict::TimeLimit {
            for _ in 0..REPEATS {
                self.attempt(self.best.input.clone())?.ok_or(End::Flaky)?;
            }
        }
        Ok(())
    }

    fn improve(&mut self) -> Result<Option<Counterexample<P>>, End> {
        let input = self.best.input.clone();
        for candidate in P::shrink(&input) {
            if self.observer.should_stop() {
                return Err(End::Halted(Halt::Interrupted));
            }
            if self.runs == MOST_RUNS || self.deadline.is_some_and(|end| Instant::now() >= end) {
                return Err(End::OutOfBudget);
            }
            if self.tried.insert(fingerprint::<P>(&candidate))
                && let Some(smaller) = self.attempt(candidate)?
            {
                return Ok(Some(smaller));
            }
        }
        Ok(None)
    }

    fn attempt(&mut self, input: P::Input) -> Result<Option<Counterexample<P>>, End> {
        let failure = self.subject.test(&input).map_err(End::Halted)?;
        self.runs += 1;
        self.observer.advance(1);
        let same = failure.filter(|failure| failure.verdict == self.best.failure.verdict);
        Ok(same.map(|failure| Counterexample { input, failure }))
    }
}

fn fingerprint<P: Problem>(input: &P::Input) -> u64 {
    let mut hasher = DefaultHasher::new();
    P::print(input).hash(&mut hasher);
    hasher.finish()
}
