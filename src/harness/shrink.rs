//! Shrinking: a problem offers the candidates, and this runs them within a budget.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::{Failure, Found, Halt, Monitor, Purpose, Tester};
use crate::problem::{Flaw, Input, Task, Verdict, panics};

/// The most time for a slow subject. Others have no clock, so that they always shrink alike.
const MOST_TIME: Duration = Duration::from_secs(30);

/// How long an impatient shrinker goes on without a gain. Each run since the last adds a little, as
/// a sweep of thousands is worth finishing if they are quick. Until there have been enough runs to
/// say anything, it waits for the most.
const PATIENCE: Duration = Duration::from_secs(2);
const PATIENCE_FOR_A_RUN: Duration = Duration::from_millis(3);
const TELLING_RUNS: u32 = 200;
const MOST_PATIENCE: Duration = Duration::from_secs(10);

/// A gain is a smaller input that has lost one byte in so many. So for a short one, any is.
const GAIN_ONE_IN: usize = 500;

/// How often a subject that may be flaky is run again: before shrinking, and on the result.
const REPEATS_BEFORE: u64 = 3;
const REPEATS_AFTER: u64 = 30;

/// If a tester's short cut has led astray, shrinking starts again without it.
const DESCENTS: usize = 2;

/// The most time that either round of repeats takes.
const REPEAT_TIME: Duration = Duration::from_secs(3);

/// Why shrinking ended.
#[derive(Debug)]
pub(crate) enum End {
    /// No candidate fails.
    Finished,
    /// The budget of runs or of time was spent.
    OutOfBudget,
    /// It had long gained nothing.
    Stalled,
    /// The failure did not always come back on the same input.
    Flaky,
    /// The job was interrupted, or the subject could no longer be run.
    Halted(Halt),
}

/// What shrinking may spend.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// The most candidates to run.
    pub(crate) runs: u64,
    pub(crate) time: Option<Duration>,
    /// Whether it ends sooner than that time, once it no longer gains.
    pub(crate) is_impatient: bool,
    /// Whether to run the same input again, to see if its failure is steady.
    pub(crate) repeats: bool,
}

impl Budget {
    /// For an outside program.
    pub(crate) const OUTSIDE: Self =
        Self { runs: 20_000, time: Some(MOST_TIME), is_impatient: true, repeats: true };

    pub(crate) const AMPLE: Self =
        Self { runs: 100_000, time: None, is_impatient: false, repeats: false };

    /// The same with the `runs` that a user asks for, however long they take.
    pub(crate) fn with_runs(self, runs: Option<u64>) -> Self {
        runs.map_or(self, |runs| Self { runs, time: None, is_impatient: false, ..self })
    }
}

/// A failure, as far as it has been shrunk.
pub(crate) struct Reduced {
    pub(crate) best: Found,
    /// The candidates that were run.
    pub(crate) runs: u64,
    pub(crate) end: End,
    pub(crate) is_smaller: bool,
}

impl From<Found> for Reduced {
    fn from(best: Found) -> Self {
        Self { best, runs: 0, end: End::OutOfBudget, is_smaller: false }
    }
}

/// The runs that it has had count towards the budget.
pub(crate) fn reduce(
    task: &dyn Task,
    tester: &dyn Tester,
    so_far: Reduced,
    budget: Budget,
    monitor: &dyn Monitor,
) -> Reduced {
    let (start, is_legal) = (Instant::now(), task.is_legal(&so_far.best.input));
    let (gain, tried) = (Gain { time: start, runs: 0, bytes: 0 }, HashSet::new());
    let mut shrinker =
        Shrinker { task, tester, monitor, budget, start, gain, tried, is_legal, so_far };
    let end = shrinker.run().err().unwrap_or(End::Finished);
    Reduced { end, ..shrinker.so_far }
}

/// When the last gain came, and what it left.
struct Gain {
    time: Instant,
    runs: u64,
    bytes: usize,
}

impl Gain {
    fn is_stale(&self, runs: u64) -> bool {
        let (runs, waited) = ((runs - self.runs) as u32, self.time.elapsed());
        waited > MOST_PATIENCE
            || runs >= TELLING_RUNS && waited > PATIENCE + PATIENCE_FOR_A_RUN * runs
    }
}

struct Shrinker<'a> {
    task: &'a dyn Task,
    tester: &'a dyn Tester,
    monitor: &'a dyn Monitor,
    budget: Budget,
    start: Instant,
    gain: Gain,
    tried: HashSet<u64>,
    /// Whether the first input was legal, as all that follow it must then be.
    is_legal: bool,
    so_far: Reduced,
}

impl Shrinker<'_> {
    fn run(&mut self) -> Result<(), End> {
        // Shrinking a failure that comes and goes would end on an input that means nothing.
        if self.so_far.best.failure.is_flaky {
            return Err(End::Flaky);
        }
        self.repeat(REPEATS_BEFORE)?;
        let Reduced { ref best, runs, is_smaller, .. } = self.so_far;
        let (first, mut end) = (best.clone(), Ok(()));
        for _ in 0..DESCENTS {
            end = self.descend();
            if self.is_confirmed() {
                break;
            }
            self.so_far = Reduced { runs, is_smaller, ..first.clone().into() };
        }
        end?;
        if self.monitor.should_stop() {
            return Err(End::Halted(Halt::Interrupted));
        }
        self.repeat(REPEATS_AFTER)
    }

    /// After an interruption nothing can be run, and the best so far is kept.
    fn is_confirmed(&mut self) -> bool {
        let again = match self.tester.confirm(&self.so_far.best) {
            Err(Halt::Interrupted) => return true,
            again => again.ok().flatten(),
        };
        let alike = again.filter(|it| self.is_alike(it));
        alike.map(|failure| self.so_far.best.failure = failure).is_some()
    }

    fn descend(&mut self) -> Result<(), End> {
        let first = &self.so_far.best.input;
        self.tried = HashSet::from([fingerprint(first.hidden().unwrap_or(first.text()))]);
        self.start = Instant::now();
        self.gain = Gain { time: self.start, runs: self.so_far.runs, bytes: first.text().len() };
        let (task, input, mut end) = (self.task, self.so_far.best.input.clone(), Ok(()));
        let mut trial = |candidate| match self.attempt(candidate) {
            Ok(fails) => ControlFlow::Continue(fails),
            Err(reason) => {
                end = Err(reason);
                ControlFlow::Break(())
            }
        };
        if let Err(message) = panics::catch(|| task.reduce(&input, &mut trial)) {
            return Err(self.flawed(format!("it panicked: {message}"), &self.so_far.best.input));
        }
        end
    }

    fn attempt(&mut self, input: Input) -> Result<bool, End> {
        if self.monitor.should_stop() {
            return Err(End::Halted(Halt::Interrupted));
        }
        let is_late = self.budget.time.is_some_and(|time| self.start.elapsed() >= time);
        if self.so_far.runs >= self.budget.runs || is_late {
            return Err(End::OutOfBudget);
        }
        if self.budget.is_impatient && self.gain.is_stale(self.so_far.runs) {
            return Err(End::Stalled);
        }
        if !self.tried.insert(fingerprint(input.text())) {
            return Ok(false);
        }
        let flawed = |flaw: Flaw| End::Halted(flaw.into());
        let input = self.task.realise(input).map_err(flawed)?;
        if !self.task.admits(&input).map_err(flawed)? {
            return Ok(false);
        }
        let seen = self.tester.observe(&input, Purpose::Shrink(self.so_far.best.failure.verdict));
        self.so_far.runs += 1;
        self.monitor.advance(1);
        let Some(failure) = seen.map_err(End::Halted)?.failure.filter(|it| self.is_alike(it))
        else {
            return Ok(false);
        };
        if self.is_legal && !self.task.is_legal(&input) {
            return Err(self.flawed("it made an illegal input of a legal one".to_owned(), &input));
        }
        let bytes = input.text().len();
        if bytes + self.gain.bytes / GAIN_ONE_IN <= self.gain.bytes || self.gain.bytes < GAIN_ONE_IN
        {
            self.gain = Gain { time: Instant::now(), runs: self.so_far.runs, bytes };
        }
        self.so_far.best = Found { input, failure };
        self.so_far.is_smaller = true;
        Ok(true)
    }

    /// A certain failure never gives way to a doubtful one.
    fn is_alike(&self, failure: &Failure) -> bool {
        let best = &self.so_far.best.failure;
        failure.verdict == best.verdict && (best.is_doubtful || !failure.is_doubtful)
    }

    fn repeat(&mut self, times: u64) -> Result<(), End> {
        let times = match self.so_far.best.failure.verdict {
            _ if !self.budget.repeats => 0,
            // A run to either limit is dear, and one that ran out of time has been repeated already.
            Verdict::TimeLimit => 0,
            Verdict::OutputLimit => times.min(1),
            _ => times,
        };
        let start = Instant::now();
        for _ in (0..times).take_while(|&done| done == 0 || start.elapsed() < REPEAT_TIME) {
            let again = self.tester.test(&self.so_far.best.input).map_err(End::Halted)?;
            if !again.is_some_and(|failure| self.is_alike(&failure)) {
                return Err(End::Flaky);
            }
        }
        Ok(())
    }

    fn flawed(&self, cause: String, input: &Input) -> End {
        let flaw = Flaw::new(format!("the shrinker of {}", self.task.name()), cause);
        End::Halted(flaw.on(input.text()).into())
    }
}

pub(crate) fn fingerprint(text: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_gives_up_after_many_slow_runs_or_a_long_time() {
        let is_stale = |(seconds, runs): (u64, u64)| {
            Gain { time: Instant::now() - Duration::from_secs(seconds), runs: 7, bytes: 0 }
                .is_stale(7 + runs)
        };
        assert_eq!(
            [(3, 20), (3, 300), (3, 5000), (11, 20_000)].map(is_stale),
            [false, true, false, true]
        );
        assert!(!is_stale((5, 1700)), "a sweep at 3 ms a run is finished");
    }
}
