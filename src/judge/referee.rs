//! The one tester of outside programs, on any problem.

use super::{Contestant, Standard};
use crate::harness::{Cost, Halt, Observation, Purpose, Review, Tester};
use crate::problem::{Task, Verdict};

/// Up to this many bytes, an input on which the subject crashes is worth its answer for the report.
const SHOWN_WITH_ITS_ANSWER: usize = 400;

pub(crate) struct Referee<'a, T: Task> {
    pub(crate) task: &'a T,
    pub(crate) contestant: &'a Contestant<'a>,
    pub(crate) standard: &'a dyn Standard<T::Input>,
}

impl<T: Task> Tester<T::Input> for Referee<'_, T> {
    fn observe(&self, input: &T::Input, purpose: Purpose) -> Result<Observation, Halt> {
        let Self { task, contestant, standard } = *self;
        let like = if let Purpose::Shrink(verdict) = purpose { Some(verdict) } else { None };
        let text = task.print(input);
        let Some(run) = contestant.run(&text, like)? else { return Ok(Observation::default()) };
        let (time, memory) = (run.usage.cpu, run.usage.peak_bytes);
        let cost = Some(Cost { time, memory, input_bytes: text.len() as u64 });

        // Shrinking a crash needs no answers, and may go where there are none.
        let mishap = contestant.mishap(&run);
        let is_about_output = |it| matches!(it, Verdict::WrongAnswer | Verdict::PresentationError);
        let needs_an_answer = match mishap {
            None => like.is_none_or(is_about_output),
            Some(verdict) => {
                like.is_none_or(|it| it == verdict) && text.len() <= SHOWN_WITH_ITS_ANSWER
            }
        };
        let answer = if needs_an_answer { standard.answer(input, contestant.time)? } else { None };
        let ruling = match mishap {
            None if needs_an_answer => standard.rule(input, answer.as_deref(), &run.stdout)?,
            _ => mishap.map(Into::into),
        };
        let is_compared = mishap.is_none() && ruling.is_some();
        let failure = ruling.filter(|it| it.verdict != Verdict::Accepted).map(|ruling| {
            answer.iter().for_each(|answer| standard.remember(input, answer));
            contestant.failure(ruling, run, answer.as_deref().unwrap_or_default())
        });
        Ok(Observation { failure, cost, is_compared, warnings: Vec::new() })
    }

    fn name(&self) -> Option<String> {
        Some(self.contestant.built.name.clone())
    }

    fn review(&self, heaviest: &[T::Input]) -> Result<Review, Halt> {
        let mut review = Review::default();
        self.standard.review(&mut review)?;
        let heaviest = heaviest.iter().map(|input| self.task.print(input)).collect();
        review.remarks.splice(..0, self.contestant.remarks(heaviest)?);
        Ok(review)
    }
}
