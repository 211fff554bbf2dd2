//! The oracle of a described problem: samples, a reference and a checker.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::time::Duration;

use parking_lot::Mutex;

use super::answers::Answers;
use super::comparer::Comparer;
use super::oracle::{Answer, Attempt, Ruling, Urgency};
use super::protocol::Opinion;
use super::tool::{Tool, mishap, patience};
use super::{Checker, Oracle, Suppliers, symptoms};
use crate::describe::Helpers;
use crate::harness::{Failure, Halt, Review};
use crate::problem::{Comparison, Flaw, Hints, Input, Mark, Verdict};
use crate::program::Run;
use crate::text::on_one_line;
use crate::text::samples::Sample;

pub(crate) struct OutsideOracle<'a> {
    pub(crate) suppliers: &'a Suppliers<'a>,
    pub(crate) answers: Answers<'a>,
    checker: Option<Checker<'a>>,
    comparer: Comparer,
    /// Whether the checker can judge where the reference has no answer.
    is_checker_enough: OnceLock<bool>,
    /// The samples by their inputs, each with its flaw if its answer is empty and unconfirmed.
    samples: Mutex<HashMap<String, Option<Flaw>>>,
}

impl<'a> OutsideOracle<'a> {
    pub(crate) fn new(
        suppliers: &'a Suppliers<'a>,
        reference: Option<Tool<'a>>,
        checker: Option<Checker<'a>>,
        comparison: Comparison,
    ) -> Self {
        let (answers, comparer) = (Answers::new(suppliers, reference), Comparer::new(comparison));
        let (is_checker_enough, samples) = Default::default();
        Self { suppliers, answers, checker, comparer, is_checker_enough, samples }
    }

    /// Takes a sample as known. It is legal and right by definition, so whoever refuses it is wrong.
    pub(crate) fn learn_sample(&self, sample: Sample, time: Duration) -> Result<Input, Halt> {
        let input = self.suppliers.read_sample(&sample)?;
        let (text, name) = (input.text().to_owned(), sample.name);
        self.samples.lock().insert(text.clone(), None);
        let Some(right) = sample.output else { return Ok(input) };
        if let Some(flaw) = self.dispute(&input, &right, (&name, time))? {
            let flaw = if right.trim_ascii().is_empty() { empty_answer(&name) } else { flaw };
            return Err(flaw.on(text).into());
        }
        if right.trim_ascii().is_empty()
            && self.answers.get(&input, Urgency::within(time))?.is_none()
        {
            self.samples.lock().insert(text, Some(empty_answer(&name)));
        }
        self.comparer.see(&right);
        self.answers.learn(&input, right.into());
        Ok(input)
    }

    /// The flaw of a checker or a reference that disagrees with the `right` output of a sample.
    fn dispute(
        &self,
        input: &Input,
        right: &[u8],
        (name, time): (&str, Duration),
    ) -> Result<Option<Flaw>, Halt> {
        const SEVERAL: &str = "If several outputs are right, add --checker.";
        if let Some(checker) = &self.checker
            && let Opinion::Rejects(why) | Opinion::Crashes(why) | Opinion::Fails(why) =
                checker.ask(input.text(), right, right)?
        {
            let cause = format!("it rejects the output of the sample {name}.\n{why}");
            return Ok(Some(Flaw::new(checker.title(), cause)));
        }
        // A sample may well be too much for a brute force.
        let run = self.answers.ask(input, Urgency::insistent(time))?;
        let run = run.filter(|run| run.killed.is_none() && !symptoms::is_out_of_room(run));
        let (Some(run), Some(Tool { title, .. })) = (run, &self.answers.reference) else {
            return Ok(None);
        };
        let cause = if run.succeeded() {
            let ruling = self.compare(input, Some(right), &run.stdout)?;
            if ruling.verdict == Verdict::Accepted {
                return Ok(None);
            }
            let [right, given] =
                [right, &run.stdout].map(|it| on_one_line(&String::from_utf8_lossy(it), 60));
            let hint = ruling.objection.as_deref().unwrap_or(SEVERAL);
            format!("it gets the sample {name} wrong: expected `{right}`, found `{given}`\n{hint}")
        } else {
            format!("it fails on the sample {name}. {}", mishap(&run))
        };
        Ok(self.answers.is_sound(input)?.then(|| Flaw::new(title, cause)))
    }

    /// Gives the reference ample time for an input that the user brings. Says why, if it has no answer.
    pub(crate) fn learn(&self, input: &Input) -> Result<Option<Flaw>, Halt> {
        const LIMITED: &str = "so only a crash or a limit could show";
        if let Some(objection) = self.suppliers.objection(input.text())? {
            let cause = format!("the validator rejects it. {objection}");
            return Err(Flaw::new("the input", cause).into());
        }
        let (None, Some(reference)) = (self.answers.known(input), &self.answers.reference) else {
            return Ok(None);
        };
        if let Some(excess) = self.suppliers.task().excess(input) {
            return Ok(Some(Flaw::new(
                "the input",
                format!("{excess}. The reference is not asked there, {LIMITED}"),
            )));
        }
        let Some(run) = self.answers.ask(input, Urgency::insistent(patience()))? else {
            return Ok(None);
        };
        if run.succeeded() && self.answers.is_sound(input)? {
            self.answers.learn(input, run.stdout.into());
            return self.answers.check_that_it_prints().map(|()| None);
        }
        let why =
            if run.succeeded() { "It has a fault of memory there.".into() } else { mishap(&run) };
        let cause = format!(
            "it has no answer for this input, {LIMITED}. {why}\n`check` looks for a small input that fails."
        );
        Ok(Some(Flaw::new(&reference.title, cause)))
    }

    /// Whether it has anything to judge outputs by, samples aside.
    pub(super) fn judges(&self) -> bool {
        self.answers.reference.is_some() || self.checker.is_some()
    }

    /// Whether it may be able to judge an output for this input.
    pub(super) fn reaches(&self, input: &Input) -> bool {
        self.is_checker_enough.get() == Some(&true) || self.answers.reaches(input)
    }

    /// What the reference spells out, and the words of the samples.
    pub(super) fn hints(&self) -> Hints {
        let samples = self.samples.lock().keys().map(String::as_str).collect::<Vec<_>>().join(" ");
        let words = Hints::of(&samples)
            .words
            .iter()
            .filter(|it| it.parse::<f64>().is_err())
            .cloned()
            .collect();
        let samples = Hints { words, ..Hints::default() };
        self.answers.reference.iter().fold(samples, |all, it| all.and(&it.built.hints))
    }

    pub(super) fn is_a_sample(&self, input: &Input) -> bool {
        self.samples.lock().contains_key(input.text())
    }

    /// Adds the right output to a failure that needed none to be seen.
    pub(super) fn complete(
        &self,
        input: &Input,
        failure: &mut Failure,
        time: Duration,
    ) -> Result<(), Halt> {
        let mut answer = self.answers.known(input);
        let insists = failure.verdict == Verdict::RuntimeError;
        let ask = || self.answers.ask(input, Urgency { insists, ..Urgency::within(time) });
        match answer.is_none().then(ask).transpose()?.flatten() {
            Some(run) if run.succeeded() => answer = self.answers.is_sound(input)?.then(|| run.stdout.into()),
            Some(Run { killed: None, .. }) => failure.notes.push(
                "The reference crashes on this input too. The description may allow what the statement does not.".to_owned(),
            ),
            _ => {}
        }
        failure.expected = String::from_utf8_lossy(answer.as_deref().unwrap_or_default()).into();
        Ok(())
    }

    fn compare(
        &self,
        input: &Input,
        expected: Option<&[u8]>,
        actual: &[u8],
    ) -> Result<Ruling, Halt> {
        match &self.checker {
            Some(checker) => Ok(checked(checker.objection(input.text(), expected, actual)?)),
            None => {
                let further = self.answers.of_small_inputs().map(|it| Ok(it?.1));
                self.comparer.rule(expected.unwrap_or_default(), actual, further)
            }
        }
    }

    /// The checker, if it has shown on some answered input that it needs no answer.
    fn sufficient_checker(&self) -> Result<Option<&Checker<'a>>, Halt> {
        let Some(checker) = &self.checker else { return Ok(None) };
        if self.is_checker_enough.get().is_none() {
            let mut proofs = self.answers.of_small_inputs().map(|answered| {
                let (input, right) = answered?;
                checker.does_without_the_answer(input.text(), &right)
            });
            let proof = proofs.find(|it| !matches!(it, Ok(false))).transpose()?;
            self.is_checker_enough.get_or_init(|| proof.is_some());
        }
        Ok((self.is_checker_enough.get() == Some(&true)).then_some(checker))
    }
}

fn checked(objection: Option<String>) -> Ruling {
    match objection {
        None => Verdict::Accepted.into(),
        objection => Ruling { objection, mark: Some(Mark::Nowhere), ..Verdict::WrongAnswer.into() },
    }
}

fn empty_answer(sample: &str) -> Flaw {
    let cause =
        "the file of its answer is empty. Paste the statement's output into it, or delete it";
    Flaw::new(format!("the sample {sample}"), cause)
}

impl Oracle for OutsideOracle<'_> {
    fn answer(&self, input: &Input, urgency: Urgency) -> Result<Option<Answer>, Halt> {
        self.answers.get(input, urgency)
    }

    fn rule(
        &self,
        input: &Input,
        expected: Option<&[u8]>,
        attempt: &Attempt,
    ) -> Result<Option<Ruling>, Halt> {
        let actual = &attempt.run.stdout;
        if expected.is_none() && (self.checker.is_none() || self.answers.reference.is_some()) {
            let Some(checker) = self.sufficient_checker()? else { return Ok(None) };
            return Ok(checker.objection_without_the_answer(input.text(), actual)?.map(checked));
        }
        let ruling = self.compare(input, expected, actual);
        if !ruling.as_ref().is_ok_and(|it| it.verdict == Verdict::Accepted) {
            self.answers.check_that_it_prints()?;
            if let Some(Some(flaw)) = self.samples.lock().get(input.text()) {
                return Err(flaw.clone().into());
            }
        }
        ruling.map(Some)
    }

    fn review(&self, review: &mut Review) -> Result<(), Halt> {
        self.answers.check()?;
        self.answers.review(review);
        self.checker.iter().try_for_each(|checker| checker.0.audit.review())?;
        let reference = self.answers.reference.as_ref().map(|it| &it.title);
        review.basis = match (reference, self.checker.as_ref().map(Checker::title)) {
            (Some(it), None) => Some(format!("compared with {it}{}", self.comparer.manner())),
            (Some(it), Some(checker)) => Some(format!("judged by {checker}, beside {it}")),
            (None, checker) => checker.map(|checker| format!("judged by {checker} alone")),
        };
        Ok(())
    }
}
