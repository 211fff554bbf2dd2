//! The right outputs of a described problem: those that are known, and those that a reference gives.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use parking_lot::Mutex;

use super::history::History;
use super::oracle::{Answer, Urgency};
use super::slow_inputs::{SlowInputs, features};
use super::tool::{Tool, mishap};
use super::{Suppliers, symptoms};
use crate::harness::{Halt, Review, Warning};
use crate::problem::{Choices, Flaw, Input, Task};
use crate::program::{Manner, Run};

/// How many answers to failing inputs are kept. Shrinking goes back to none but the last.
const REMEMBERED: usize = 8;

/// How many small inputs show what a reference's answers are like, and its time for each.
const SMALL_INPUTS: u64 = 32;
const SMALL_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Answers<'a> {
    suppliers: &'a Suppliers<'a>,
    pub(crate) reference: Option<Tool<'a>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The answers that need no asking, by their inputs; and which of those will be forgotten.
    known: HashMap<String, Answer>,
    remembered: VecDeque<String>,
    slow_inputs: SlowInputs,
    history: History,
}

impl<'a> Answers<'a> {
    pub(super) fn new(suppliers: &'a Suppliers<'a>, reference: Option<Tool<'a>>) -> Self {
        Self { suppliers, reference, state: Mutex::default() }
    }

    pub(super) fn known(&self, input: &Input) -> Option<Answer> {
        self.state.lock().known.get(input.text()).cloned()
    }

    /// Takes an answer as known for good.
    pub(super) fn learn(&self, input: &Input, answer: Answer) {
        self.state.lock().known.insert(input.text().to_owned(), answer);
    }

    /// Keeps the answer to a failing input for a while, and has inputs like it put to the reference.
    pub(super) fn remember(&self, failing: &Input, answer: &Answer) {
        let state = &mut *self.state.lock();
        state.slow_inputs.admit(&features(failing));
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
    pub(super) fn get(&self, input: &Input, urgency: Urgency) -> Result<Option<Answer>, Halt> {
        if let Some(known) = self.known(input) {
            return Ok(Some(known));
        }
        let Some(run) = self.ask(input, urgency)?.filter(Run::succeeded) else {
            return Ok(None);
        };
        // One that has been unsound is no longer taken at its word, even where the subject agrees.
        let is_doubted = urgency.is_for_a_pack || self.state.lock().history.is_unsound();
        if is_doubted && !self.is_sound(input)? {
            return Ok(None);
        }
        let answer: Answer = run.stdout.into();
        if urgency.is_for_a_pack {
            self.learn(input, answer.clone());
        }
        Ok(Some(answer))
    }

    /// Whether the reference has come by its answer with no fault of memory.
    pub(super) fn is_sound(&self, input: &Input) -> Result<bool, Halt> {
        let Some(reference) = self.reference.as_ref().filter(|_| self.known(input).is_none())
        else {
            return Ok(true);
        };
        let bytes = input.text().as_bytes();
        let fault =
            reference.fault_of_memory(|it| reference.runner.run(it, bytes, Manner::Quick))?;
        Ok(fault.map(|lapse| self.state.lock().history.disown(input, lapse)).is_none())
    }

    /// Whether an input is of a kind that the reference may answer.
    pub(super) fn reaches(&self, input: &Input) -> bool {
        let state = self.state.lock();
        state.history.reaches(input) && state.slow_inputs.reaches(&features(input))
    }

    /// Small inputs with their answers, each asked for when it is wanted.
    pub(super) fn of_small_inputs(&self) -> impl Iterator<Item = Result<(Input, Answer), Halt>> {
        let answered = |number: u64| {
            let mut choices = Choices::seeded(0, number).within(2 + number / 2);
            let input = self.suppliers.task().draw(&mut choices)?;
            Ok(self.get(&input, Urgency::within(SMALL_TIME))?.map(|answer| (input, answer)))
        };
        (0..SMALL_INPUTS)
            .filter(|_| self.reference.is_some())
            .map(answered)
            .filter_map(Result::transpose)
    }

    /// Runs the reference, if there is one, that is worthwhile and `--max` trusts it with the input.
    pub(super) fn ask(&self, input: &Input, urgency: Urgency) -> Result<Option<Run>, Halt> {
        let mut state = self.state.lock();
        if !urgency.insists && !state.slow_inputs.is_worth_asking(&features(input)) {
            state.history.unanswered += 1;
            return Ok(None);
        }
        let patience = urgency.subject.map_or(urgency.most, |it| state.slow_inputs.patience(it));
        drop(state);
        let (time, is_trusted) =
            (patience.min(urgency.most), self.suppliers.task().excess(input).is_none());
        let Some(reference) = self.reference.as_ref().filter(|_| is_trusted) else {
            return Ok(None);
        };
        let run = reference.run(&[], input.text().as_bytes(), time)?;
        if symptoms::is_miswritten(&run) {
            let flaw = Flaw::new(&reference.title, format!("it crashes. {}", mishap(&run)));
            return Err(flaw.on(input.text()).into());
        }
        let state = &mut *self.state.lock();
        let taken = if run.killed.is_some() { time } else { run.usage.cpu };
        state.slow_inputs.record(&features(input), taken, run.succeeded());
        state.history.record(input, &run, reference);
        Ok(Some(run))
    }

    /// An empty answer may be right, so a reference that has given no other gets more inputs.
    ///
    /// # Errors
    /// If it prints nothing for those either.
    pub(super) fn check_that_it_prints(&self) -> Result<(), Halt> {
        let mut more = self.of_small_inputs();
        loop {
            let Some(flaw) = self.state.lock().history.silence() else { return Ok(()) };
            more.next().ok_or(flaw)??;
        }
    }

    /// # Errors
    /// If the reference has answered or printed nothing, or has crashed where it had no cause to.
    pub(crate) fn check(&self) -> Result<(), Halt> {
        let Some(Tool { title, .. }) = &self.reference else { return Ok(()) };
        self.state.lock().history.muteness(title).map_or(Ok(()), Err)?;
        let (crash, holders, doubted) = self.state.lock().history.suspects();
        if let Some(input) = doubted
            && !self.is_sound(&input)?
        {
            let warning = self.state.lock().history.warning(title).map(|it| it.message);
            let cause = format!(
                "not even its answer to the shortest input counts:\n{}",
                warning.unwrap_or_default()
            );
            return Err(Flaw::new(title, cause).on(input.text()).into());
        }
        let Some(crash) = crash else { return self.check_that_it_prints() };
        // An array that is too small fails on some large inputs, and by luck not on larger ones.
        for holder in &holders {
            if !self.is_sound(holder)? {
                return self.check();
            }
        }
        let cause =
            format!("it crashes on an input no larger than others that it answers. {}", crash.why);
        Err(Flaw::new(title, cause).on(crash.input.text()).into())
    }

    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let both = |it: &Tool<'_>| [self.state.lock().history.warning(&it.title), it.warning()];
        self.reference.iter().flat_map(both).flatten().collect()
    }

    pub(super) fn review(&self, review: &mut Review) {
        if self.reference.is_some() {
            self.state.lock().history.review(review);
        }
    }
}
