//! The one tester of outside programs, on any problem.

use std::hash::Hasher;
use std::time::Instant;

use fnv::FnvHasher;

use super::contestant::{MOST_OUTPUT, SPARE_OUTPUT};
use super::standard::{Attempt, Urgency};
use super::{Contestant, Instruments, Standard};
use crate::harness::blame::Blame;
use crate::harness::{
    Cost, Failure, Found, Halt, Observation, Probe, Purpose, Review, Tester, Warning,
};
use crate::problem::{Hints, Task, Verdict, tokens};
use crate::program::Limit;
use crate::text::{Count, clip};

/// A larger input is traced only when it gets a second look.
const TRACED_BYTES: usize = 256 << 10;

pub(crate) struct Referee<'a, T: Task> {
    pub(crate) task: &'a T,
    pub(crate) contestant: &'a Contestant<'a>,
    pub(crate) standard: &'a dyn Standard<T::Input>,
    pub(crate) instruments: &'a Instruments<'a>,
}

impl<T: Task> Referee<'_, T> {
    fn run(&self, input: &T::Input, text: &str, purpose: Purpose) -> Result<Option<Attempt>, Halt> {
        let attempt = self.contestant.run(text, purpose, SPARE_OUTPUT)?;
        if attempt.as_ref().is_none_or(|it| it.run.killed != Some(Limit::Output)) {
            return Ok(attempt);
        }
        // The right output may be that long too.
        let answer = self.standard.answer(input, Urgency::within(self.contestant.time))?;
        self.contestant.run(
            text,
            purpose,
            answer.map_or(MOST_OUTPUT, |it| 2 * it.len() + SPARE_OUTPUT),
        )
    }

    /// The same failure with its talk. A search joins the two programs directly, so this takes a rerun.
    fn with_its_talk(&self, input: &T::Input, verdict: Verdict) -> Result<Option<Failure>, Halt> {
        /// A subject that rolls dice does not fail every time.
        const TRIES: usize = 8;
        for _ in 0..TRIES {
            let Some(attempt) = self.contestant.record(&self.task.print(input))? else { break };
            let ruling = match self.contestant.mishap(&attempt.run) {
                Some(mishap) => Some(mishap.into()),
                None => self.standard.rule(input, None, &attempt)?,
            };
            if let Some(ruling) = ruling.filter(|it| it.verdict == verdict) {
                return Ok(Some(self.contestant.failure(ruling, attempt, b"")));
            }
        }
        Ok(None)
    }
}

impl<T: Task> Tester<T::Input> for Referee<'_, T> {
    fn observe(&self, input: &T::Input, purpose: Purpose) -> Result<Observation, Halt> {
        let Self { task, contestant, standard, instruments } = *self;
        let text = task.print(input);
        let Some(attempt) = self.run(input, &text, purpose)? else {
            return Ok(Observation::default());
        };
        let run = &attempt.run;
        let (time, memory) = (run.usage.cpu, if run.is_metered { run.usage.peak_bytes } else { 0 });
        let cost = Some(Cost { time, memory, input_bytes: text.len() as u64 });
        let mut seen =
            Observation { cost, signals: vec![shape(&run.stdout)], ..Observation::default() };

        let (mishap, start) = (contestant.mishap(run), Instant::now());
        let urgency = Urgency::within(contestant.time);
        let urgency = match purpose {
            _ if mishap.is_some() => None,
            // Shrinking a crash needs no answers, and may go where there are none.
            Purpose::Shrink(verdict) => is_about_output(verdict).then_some(urgency),
            Purpose::Pack => Some(urgency),
            Purpose::Search => Some(Urgency { subject: Some(time), ..urgency }),
            Purpose::Explore { compares, .. } => {
                // An interactor has given its opinion anyway.
                (compares || attempt.opinion.is_some())
                    .then_some(Urgency { subject: Some(time), ..urgency })
            }
        };
        let mut answer =
            urgency.map(|urgency| standard.answer(input, urgency)).transpose()?.flatten();
        let rule = |answer: Option<&[u8]>| {
            standard.rule(input, answer, &attempt).map_err(|it| it.on(&text))
        };
        let mut ruling =
            if urgency.is_some() { rule(answer.as_deref()) } else { Ok(mishap.map(Into::into)) };
        let is_disputed = !matches!(&ruling, Ok(Some(it)) if it.verdict == Verdict::Accepted);
        if is_disputed && answer.is_some() && !standard.vouches_for(input)? {
            (answer, ruling) = (None, rule(None));
        }
        let ruling = ruling?;
        (seen.is_compared, seen.waited) = (mishap.is_none() && ruling.is_some(), start.elapsed());

        match (ruling.filter(|it| it.verdict != Verdict::Accepted), purpose) {
            (Some(ruling), _) => {
                answer.iter().for_each(|answer| standard.remember(input, answer));
                seen.failure = Some(contestant.failure(
                    ruling,
                    attempt,
                    answer.as_deref().unwrap_or_default(),
                ));
            }
            (None, Purpose::Explore { probe, .. })
                if probe == Probe::Sanitizers || text.len() <= TRACED_BYTES =>
            {
                instruments.probe(contestant, &text, probe, &mut seen)?;
            }
            _ => {}
        }
        Ok(seen)
    }

    fn name(&self) -> Option<String> {
        Some(self.contestant.built.name.clone())
    }

    fn blame(&self, Found { input, failure }: &mut Found<T::Input>) -> Blame {
        if failure.transcript.is_none()
            && let Ok(Some(recorded)) = self.with_its_talk(input, failure.verdict)
        {
            *failure = recorded;
        } else if !is_about_output(failure.verdict) {
            // The verdict stands, whatever keeps the answer from coming.
            _ = self.standard.complete(input, failure, self.contestant.time);
        }
        Blame::Subject(self.name())
    }

    fn offers(&self, probe: Probe, waits: bool) -> bool {
        self.instruments.offers(probe, waits)
    }

    fn hints(&self) -> Hints {
        self.contestant.built.hints.clone()
    }

    fn warnings(&self) -> Vec<Warning> {
        let built = self.contestant.built.warnings.iter();
        let doubts = self.task.doubts().into_iter().map(|it| Warning::new("description", it));
        built
            .map(|it| Warning::new("build", it.clone()))
            .chain(doubts)
            .chain(self.standard.warnings())
            .collect()
    }

    fn review(&self, heaviest: &[T::Input]) -> Result<Review, Halt> {
        let mut review = Review::default();
        self.standard.check_the_answers()?;
        self.standard.review(&mut review)?;
        let described = |input: &T::Input| {
            let text = self.task.print(input);
            let start = clip(text.lines().next().unwrap_or_default(), 24);
            let bytes = format!("{} bytes that start `{start}`", Count(text.len() as u64));
            (text, self.task.describe(input).unwrap_or(bytes))
        };
        let heaviest: Vec<(String, String)> = heaviest.iter().map(described).collect();
        // Some lines are for large inputs alone.
        if let Some((longest, _)) = heaviest.last() {
            self.instruments.probe(
                self.contestant,
                longest,
                Probe::Trace,
                &mut Observation::default(),
            )?;
        }
        self.instruments.review(&mut review);
        self.contestant.review(heaviest, &mut review)?;
        Ok(review)
    }
}

fn is_about_output(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError)
}

/// The look of an output, which is a signal in any language: its first word, or the sign and the
/// digits of its first number, and roughly its length.
fn shape(output: &[u8]) -> u64 {
    const SHORT_WORD: usize = 12;
    let (first, mut hasher) = (tokens(output).next().unwrap_or_default(), FnvHasher::default());
    let is_a_number = first.last().is_some_and(u8::is_ascii_digit);
    if first.len() <= 1
        || !is_a_number && first.len() <= SHORT_WORD && output.len() <= 2 * SHORT_WORD
    {
        hasher.write(&first[..first.len().min(2)]);
    }
    hasher.write(&[
        u8::from(first.starts_with(b"-")),
        first.len().min(20) as u8,
        output.len().max(1).ilog2() as u8,
    ]);
    hasher.finish()
}
