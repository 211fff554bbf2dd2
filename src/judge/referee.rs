//! The one tester of outside programs, on any problem.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;
use std::time::Instant;

use super::instruments::MOST_TIME;
use super::oracle::{Answer, Attempt, Ruling, Urgency};
use super::outputs::{MOST_OUTPUT, SPARE_OUTPUT, gist, observed};
use super::{Instruments, Oracle, OutsideOracle, Subject, Suppliers};
use crate::harness::blame::Blame;
use crate::harness::{
    Cost, Failure, Found, Halt, Lapse, Observation, Probe, Purpose, Review, Scope, Tester, Topic,
    Warning, fingerprint,
};
use crate::problem::{Hints, Input, Measurements, Task, Verdict};
use crate::program::Limit;
use crate::text::{Count, clip};

/// A larger input is traced only when it gets a second look.
const TRACED_BYTES: usize = 256 << 10;

pub(crate) struct Referee<'a> {
    pub(crate) task: &'a dyn Task,
    pub(crate) suppliers: Option<&'a Suppliers<'a>>,
    pub(crate) subject: &'a Subject<'a>,
    pub(crate) oracle: &'a dyn Oracle,
    /// The same oracle, if it is made of samples, a reference and a checker.
    pub(crate) outside: Option<&'a OutsideOracle<'a>>,
    pub(crate) instruments: &'a Instruments<'a>,
    /// Whether the user wants no output looked at.
    pub(crate) is_for_limits_only: bool,
    /// The fingerprint of the last input whose failure fresh processes have confirmed.
    pub(crate) confirmed: AtomicU64,
}

impl Referee<'_> {
    fn run(&self, input: &Input, text: &str, purpose: Purpose) -> Result<Option<Attempt>, Halt> {
        let attempt = self.subject.run(text, purpose, SPARE_OUTPUT)?;
        if attempt.as_ref().is_none_or(|it| it.run.killed != Some(Limit::Output)) {
            return Ok(attempt);
        }
        // The right output may be that long too.
        let answer = self.oracle.answer(input, Urgency::within(self.subject.time))?;
        self.subject.run(
            text,
            purpose,
            answer.map_or(MOST_OUTPUT, |it| 2 * it.len() + SPARE_OUTPUT),
        )
    }

    /// Judges an attempt that ended in good order, and gives the right output if that was had.
    fn judge(
        &self,
        input: &Input,
        attempt: &Attempt,
        purpose: Purpose,
    ) -> Result<(Option<Ruling>, Option<Answer>), Halt> {
        let (oracle, urgency) = (self.oracle, Urgency::within(self.subject.time));
        let urgency = match purpose {
            _ if self.is_for_limits_only => return Ok((None, None)),
            // Shrinking a crash needs no answers, and may go where there are none.
            Purpose::Shrink(verdict) if !is_about_output(verdict) => return Ok((None, None)),
            Purpose::Shrink(_) | Purpose::Pack => Some(urgency),
            Purpose::Explore { compares: false, .. } | Purpose::Measure => None,
            _ => Some(Urgency { subject: Some(attempt.run.usage.cpu), ..urgency }),
        };
        let answer = urgency.map(|urgency| oracle.answer(input, urgency)).transpose()?.flatten();
        let ruling = oracle.rule(input, answer.as_deref(), attempt);
        let is_disputed = !matches!(&ruling, Ok(Some(it)) if it.verdict == Verdict::Accepted);
        if let Some(outside) = self.outside.filter(|_| is_disputed && answer.is_some())
            && !outside.answers.is_sound(input)?
        {
            return Ok((oracle.rule(input, None, attempt)?, None));
        }
        Ok((ruling?, answer))
    }

    /// The same failure with its talk. A search joins the two programs directly, so this takes a rerun.
    fn with_its_talk(&self, input: &Input, verdict: Verdict) -> Result<Option<Failure>, Halt> {
        /// A subject that rolls dice does not fail every time.
        const TRIES: usize = 8;
        for _ in 0..TRIES {
            let Some(attempt) = self.subject.record(input.text())? else { break };
            let ruling = match self.subject.mishap(&attempt.run) {
                Some(mishap) => Some(mishap.into()),
                None => self.oracle.rule(input, None, &attempt)?,
            };
            if let Some(ruling) = ruling.filter(|it| it.verdict == verdict) {
                return Ok(Some(self.subject.failure(ruling, attempt, b"")));
            }
        }
        Ok(None)
    }
}

impl Referee<'_> {
    /// One trial of an input, with the right output if that was had.
    fn see(&self, input: &Input, purpose: Purpose) -> Result<(Observation, Option<Answer>), Halt> {
        let Self { subject, outside, instruments, .. } = *self;
        let text = input.text();
        let Some(attempt) = self.run(input, text, purpose)? else {
            return Ok(Default::default());
        };
        let run = &attempt.run;
        let memory = if run.is_metered || run.is_a_fork { run.usage.peak_bytes } else { 0 };
        let mut seen = observed(
            &run.stdout,
            Cost { time: run.usage.cpu, memory, input_bytes: text.len() as u64 },
        );

        let (mishap, start) = (subject.mishap(run), Instant::now());
        let (ruling, answer) = match mishap {
            Some(verdict) => (Some(verdict.into()), None),
            None => self.judge(input, &attempt, purpose).map_err(|it| it.on(text))?,
        };
        (seen.is_compared, seen.waited) = (mishap.is_none() && ruling.is_some(), start.elapsed());
        if seen.is_compared
            && subject.interactor.is_none()
            && !outside.is_some_and(|it| it.is_a_sample(input))
        {
            seen.answer = Some(gist(answer.as_deref().unwrap_or(&run.stdout)));
        }

        match (ruling.filter(|it| it.verdict != Verdict::Accepted), purpose) {
            (Some(ruling), _) => {
                seen.failure =
                    Some(subject.failure(ruling, attempt, answer.as_deref().unwrap_or_default()));
            }
            (None, Purpose::Explore { probe, .. })
                if probe == Probe::Sanitizers || text.len() <= TRACED_BYTES =>
            {
                instruments.probe(subject, text, probe, &mut seen)?;
            }
            _ => {}
        }
        Ok((seen, answer))
    }

    /// What was `seen`, or else what fresh processes make of it.
    fn settle(
        &self,
        input: &Input,
        purpose: Purpose,
        mut seen: Result<(Observation, Option<Answer>), Halt>,
    ) -> Result<Observation, Halt> {
        let forks = &self.subject.runner.forks;
        if self.needs_confirming(input, seen.as_ref().map(|it| &it.0)) {
            seen = forks.without(|| self.see(input, purpose));
            match &seen {
                Ok((Observation { failure: None, .. }, _)) => forks.ban(),
                Ok(_) => self.confirmed.store(fingerprint(input.text()), Relaxed),
                Err(_) => {}
            }
        }
        let (seen, answer) = seen?;
        if let (Some(outside), Some(answer), Some(_)) = (self.outside, &answer, &seen.failure) {
            outside.answers.remember(input, answer);
        }
        Ok(seen)
    }

    /// Whether a fork may have had a part in a failure, or in an error that blames a program.
    fn needs_confirming(&self, input: &Input, seen: Result<&Observation, &Halt>) -> bool {
        // A limit has been met again alone.
        let is_bad = match seen.map(|it| it.failure.as_ref().map(|it| it.verdict)) {
            Ok(None | Some(Verdict::TimeLimit | Verdict::MemoryLimit)) => false,
            Ok(Some(_)) => true,
            Err(halt) => matches!(halt, Halt::Flawed(_)),
        };
        is_bad
            && self.subject.runner.forks.are_in_use()
            && self.confirmed.load(Relaxed) != fingerprint(input.text())
    }
}

impl Tester for Referee<'_> {
    fn observe(&self, input: &Input, purpose: Purpose) -> Result<Observation, Halt> {
        let seen = self.see(input, purpose);
        match (purpose, seen) {
            // Two fresh interpreters for each step would take most of the time of shrinking.
            (Purpose::Shrink(_), Ok((seen, _))) if self.needs_confirming(input, Ok(&seen)) => {
                Ok(seen)
            }
            (_, seen) => self.settle(input, purpose, seen),
        }
    }

    fn confirm(&self, Found { input, failure }: &Found) -> Result<Option<Failure>, Halt> {
        let seen = Observation { failure: Some(failure.clone()), ..Observation::default() };
        Ok(self.settle(input, Purpose::Shrink(failure.verdict), Ok((seen, None)))?.failure)
    }

    fn name(&self) -> Option<String> {
        Some(self.subject.built.name.clone())
    }

    fn blame(&self, Found { input, failure }: &mut Found) -> Blame {
        if failure.transcript.is_none()
            && let Ok(Some(recorded)) = self.with_its_talk(input, failure.verdict)
        {
            *failure = recorded;
        } else if !is_about_output(failure.verdict) && !self.is_for_limits_only {
            // The verdict stands, whatever keeps the answer from coming.
            let time = self.subject.time;
            if let Some(outside) = self.outside {
                _ = outside.complete(input, failure, time);
            } else if let Ok(Some(answer)) = self.oracle.answer(input, Urgency::within(time)) {
                failure.expected = String::from_utf8_lossy(&answer).into();
            }
        }
        Blame::Subject(self.name())
    }

    fn offers(&self, probe: Probe, waits: bool) -> bool {
        self.instruments.offers(probe, waits)
    }

    fn inspect(&self, input: &Input) -> Result<Vec<Lapse>, Halt> {
        self.instruments.inspect(self.subject, input.text(), MOST_TIME)
    }

    fn has_sanitizers(&self) -> bool {
        self.instruments.has_sanitizers()
    }

    fn time_limit(&self) -> Option<Duration> {
        Some(self.subject.time)
    }

    fn scope(&self) -> Scope {
        match self.outside.is_none_or(OutsideOracle::judges) {
            _ if self.is_for_limits_only => Scope::Limits,
            true => Scope::Answers,
            false => Scope::Unjudged,
        }
    }

    fn reaches(&self, input: &Input) -> bool {
        self.is_for_limits_only || self.outside.is_none_or(|it| it.reaches(input))
    }

    fn hints(&self) -> Hints {
        let own = &self.subject.built.hints;
        self.outside.map_or(own.clone(), |it| own.and(&it.hints()))
    }

    fn warnings(&self) -> Vec<Warning> {
        let built = self.subject.built.warnings.iter();
        let doubts = self.suppliers.iter().flat_map(|it| it.format.doubts());
        built
            .map(|it| Warning::new(Topic::Build, it.clone()))
            .chain(self.instruments.warning())
            .chain(doubts.map(|it| Warning::new(Topic::Description, it)))
            .chain(self.outside.iter().flat_map(|it| it.answers.warnings()))
            .collect()
    }

    fn review(&self, heaviest: &[Input]) -> Result<Review, Halt> {
        let rejected = self.suppliers.and_then(Suppliers::rejected);
        let mut review = Review { rejected, ..Review::default() };
        if !self.is_for_limits_only {
            self.oracle.review(&mut review)?;
        }
        let described = |input: &Input| {
            let text = input.text();
            let start = clip(text.lines().next().unwrap_or_default(), 24);
            let bytes = format!("{} bytes that start `{start}`", Count(text.len() as u64));
            (
                text.to_owned(),
                self.task.measurements(input).and_then(Measurements::in_words).unwrap_or(bytes),
            )
        };
        let heaviest: Vec<(String, String)> = heaviest.iter().map(described).collect();
        // Some lines are for large inputs alone.
        if let Some((longest, _)) = heaviest.last() {
            self.instruments.probe(
                self.subject,
                longest,
                Probe::Trace,
                &mut Observation::default(),
            )?;
        }
        self.instruments.review(&mut review);
        self.subject.review(heaviest, &mut review)?;
        Ok(review)
    }
}

fn is_about_output(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError)
}
