//! The one tester of outside programs, on any problem.

use super::contestant::{MOST_OUTPUT, SPARE_OUTPUT};
use super::{Contestant, Standard};
use crate::harness::blame::Blame;
use crate::harness::{Cost, Found, Halt, Observation, Purpose, Review, Tester, Warning};
use crate::problem::{Task, Verdict};
use crate::program::Limit;

pub(crate) struct Referee<'a, T: Task> {
    pub(crate) task: &'a T,
    pub(crate) contestant: &'a Contestant<'a>,
    pub(crate) standard: &'a dyn Standard<T::Input>,
}

fn is_about_output(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError)
}

impl<T: Task> Tester<T::Input> for Referee<'_, T> {
    fn observe(&self, input: &T::Input, purpose: Purpose) -> Result<Observation, Halt> {
        let Self { task, contestant, standard } = *self;
        let like = if let Purpose::Shrink(verdict) = purpose { Some(verdict) } else { None };
        let text = task.print(input);
        let mut run = contestant.run(&text, like, SPARE_OUTPUT)?;
        if run.as_ref().is_some_and(|run| run.killed == Some(Limit::Output)) {
            // The right output may be that long too.
            let answer = standard.answer(input, contestant.time)?;
            run = contestant.run(
                &text,
                like,
                answer.map_or(MOST_OUTPUT, |it| 2 * it.len() + SPARE_OUTPUT),
            )?;
        }
        let Some(run) = run else { return Ok(Observation::default()) };
        let (time, memory) = (run.usage.cpu, run.usage.peak_bytes);
        let cost = Some(Cost { time, memory, input_bytes: text.len() as u64 });

        // Shrinking a crash needs no answers, and may go where there are none.
        let mishap = contestant.mishap(&run);
        let needs_an_answer = mishap.is_none() && like.is_none_or(is_about_output);
        let answer = if needs_an_answer { standard.answer(input, contestant.time)? } else { None };
        let ruling = match mishap {
            None if needs_an_answer => {
                standard.rule(input, answer.as_deref(), &run.stdout).map_err(|it| it.on(&text))?
            }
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

    fn blame(&self, Found { input, failure }: &mut Found<T::Input>) -> Blame {
        if !is_about_output(failure.verdict) {
            // The verdict stands, whatever keeps the answer from coming.
            _ = self.standard.complete(input, failure, self.contestant.time);
        }
        Blame::Subject(self.name())
    }

    fn warnings(&self) -> Vec<Warning> {
        let built = self.contestant.built.warnings.iter();
        built.map(|it| Warning::new("build", it.clone())).chain(self.standard.warnings()).collect()
    }

    fn review(&self, heaviest: &[T::Input]) -> Result<Review, Halt> {
        let mut review = Review::default();
        self.standard.review(&mut review)?;
        let heaviest = heaviest.iter().map(|input| self.task.print(input)).collect();
        review.remarks.splice(..0, self.contestant.remarks(heaviest)?);
        Ok(review)
    }
}
