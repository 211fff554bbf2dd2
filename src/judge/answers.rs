//! The right outputs of a described problem: those that are known, and those that a reference gives.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::assistant::Assistant;
use super::frontier::Frontier;
use super::history::History;
use super::standard::{Answer, Urgency};
use crate::format::{Format, Text};
use crate::harness::{Halt, Review};
use crate::problem::{Choices, Flaw, Task};
use crate::program::Run;

/// How many answers to failing inputs are kept. Shrinking goes back to none but the last.
const REMEMBERED: usize = 8;

/// On how many small inputs a reference must print nothing, to count as never printing.
const SILENT_TRIALS: u64 = 32;

pub(super) struct Answers<'a> {
    pub(super) format: &'a Format,
    pub(super) reference: Option<Assistant<'a>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The answers that need no asking, by their inputs; and which of those will be forgotten.
    known: HashMap<String, Answer>,
    remembered: VecDeque<String>,
    frontier: Frontier,
    history: History,
}

impl<'a> Answers<'a> {
    pub(super) fn new(format: &'a Format, reference: Option<Assistant<'a>>) -> Self {
        Self { format, reference, state: Mutex::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn known(&self, input: &Text) -> Option<Answer> {
        self.state().known.get(input.text()).cloned()
    }

    /// Takes an answer as known for good.
    pub(super) fn learn(&self, input: &Text, answer: Answer) {
        self.state().known.insert(input.text().to_owned(), answer);
    }

    /// Keeps the answer to a failing input for a while, and has inputs like it put to the reference.
    pub(super) fn remember(&self, failing: &Text, answer: &Answer) {
        let state = &mut *self.state();
        state.frontier.admit(failing);
        if state.known.insert(failing.text().to_owned(), answer.clone()).is_none() {
            state.remembered.push_back(failing.text().to_owned());
        }
        if state.remembered.len() > REMEMBERED
            && let Some(oldest) = state.remembered.pop_front()
        {
            state.known.remove(&oldest);
        }
    }

    /// The right output, if it is known or the reference is likely to give it in time.
    pub(super) fn get(&self, input: &Text, urgency: Urgency) -> Result<Option<Answer>, Halt> {
        if let Some(known) = self.known(input) {
            return Ok(Some(known));
        }
        let run = self.ask_if_worthwhile(input, urgency)?;
        let answer: Option<Answer> = run.filter(Run::succeeded).map(|run| run.stdout.into());
        answer
            .iter()
            .filter(|_| urgency.is_for_a_pack)
            .for_each(|it| self.learn(input, it.clone()));
        Ok(answer)
    }

    pub(super) fn ask_if_worthwhile(
        &self,
        input: &Text,
        urgency: Urgency,
    ) -> Result<Option<Run>, Halt> {
        let mut state = self.state();
        if !urgency.insists && !state.frontier.is_worth_asking(input) {
            state.history.skip(urgency.is_optional);
            return Ok(None);
        }
        let patience = urgency.subject.map_or(urgency.most, |it| state.frontier.patience(it));
        drop(state);
        self.ask(input, patience.min(urgency.most))
    }

    /// Runs the reference, if there is one and the input is within what `--max` trusts it with.
    pub(super) fn ask(&self, input: &Text, time: Duration) -> Result<Option<Run>, Halt> {
        let Some(reference) =
            self.reference.as_ref().filter(|_| self.format.excess(input).is_none())
        else {
            return Ok(None);
        };
        let run = reference.run(&[], input.text().as_bytes(), time)?;
        let state = &mut *self.state();
        let taken = if run.killed.is_some() { time } else { run.usage.cpu };
        state.frontier.record(input, taken, run.succeeded());
        state.history.record(input, &run, reference);
        Ok(Some(run))
    }

    /// An empty answer may be right, so a reference that has given no other gets more inputs.
    ///
    /// # Errors
    /// If it prints nothing for those either.
    pub(super) fn check_that_it_prints(
        &self,
        task: &impl Task<Input = Text>,
        time: Duration,
    ) -> Result<(), Halt> {
        for number in 0..SILENT_TRIALS {
            if self.state().history.silence().is_none() {
                return Ok(());
            }
            let input = task.draw(&mut Choices::seeded(0, number).within(2 + number / 2))?;
            self.ask_if_worthwhile(&input, Urgency::within(time))?;
        }
        self.state().history.silence().map_or(Ok(()), |flaw| Err(flaw.into()))
    }

    /// # Errors
    /// If the reference has answered hardly anything.
    pub(super) fn check_that_it_answers(&self) -> Result<(), Flaw> {
        self.reference.iter().try_for_each(|it| self.state().history.check_share(&it.title))
    }

    pub(super) fn review(&self, review: &mut Review) {
        if self.reference.is_some() {
            self.state().history.review(review);
        }
    }
}
