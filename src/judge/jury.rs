//! The standard of a described problem: samples, a reference and a checker.

use std::sync::OnceLock;
use std::time::Duration;

use super::answers::Answers;
use super::assistant::{Assistant, mishap, patience};
use super::protocol::Opinion;
use super::standard::{Answer, Attempt, Ruling, Urgency};
use super::{Checker, Sample, Standard, Validated};
use crate::format::Text;
use crate::harness::{Failure, Halt, Review, Warning};
use crate::problem::{Comparison, Flaw, Mark, Task, Verdict, unequal_integers};
use crate::program::Run;
use crate::text::{clip, on_one_line};

/// The reference's time for each input of an audit.
const AUDIT_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Jury<'a> {
    task: &'a Validated<'a>,
    answers: Answers<'a>,
    checker: Option<Checker<'a>>,
    comparison: Comparison,
    /// The first time that the tolerance let two different whole numbers pass.
    laxity: OnceLock<Warning>,
}

impl<'a> Jury<'a> {
    pub(crate) fn new(
        task: &'a Validated<'a>,
        reference: Option<Assistant<'a>>,
        checker: Option<Checker<'a>>,
        comparison: Comparison,
    ) -> Self {
        let answers = Answers::new(task.format, reference);
        Self { task, answers, checker, comparison, laxity: OnceLock::new() }
    }

    /// Takes a sample as known. It is legal and right by definition, so whoever refuses it is wrong.
    pub(crate) fn learn_sample(&self, sample: Sample, time: Duration) -> Result<Text, Halt> {
        let (input, name) = (self.task.read_sample(&sample)?, sample.name);
        let blame = |culprit: &str, cause: String| {
            Err(Flaw::new(culprit, cause).on(input.text().to_owned()).into())
        };
        let Some(right) = sample.output else { return Ok(input) };
        if let Some(checker) = &self.checker
            && let Opinion::Rejects(why) | Opinion::Crashes(why) | Opinion::Fails(why) =
                checker.ask(input.text(), &right, &right)?
        {
            return blame(
                &checker.program.title,
                format!("it rejects the output of the sample {name}.\n{why}"),
            );
        }
        // A sample may well be too much for a brute force.
        let run = self.answers.ask(&input, time)?.filter(|run| run.killed.is_none());
        if let (Some(run), Some(Assistant { title, .. })) = (run, &self.answers.reference) {
            if !run.succeeded() {
                return blame(title, format!("it fails on the sample {name}. {}", mishap(&run)));
            } else if self.compare(&input, Some(&right), &run.stdout)?.verdict != Verdict::Accepted
            {
                let [right, given] =
                    [&right, &run.stdout].map(|it| on_one_line(&String::from_utf8_lossy(it), 60));
                return blame(
                    title,
                    format!("it gets the sample {name} wrong: expected `{right}`, found `{given}`"),
                );
            }
        }
        self.answers.learn(&input, right.into());
        Ok(input)
    }

    /// Gives the reference ample time for an input that the user brings. Says why, if it has no answer.
    pub(crate) fn learn(&self, input: &Text) -> Result<Option<Flaw>, Halt> {
        const LIMITED: &str = "so only a crash or a limit could show";
        let (None, Some(reference)) = (self.answers.known(input), &self.answers.reference) else {
            return Ok(None);
        };
        if let Some(excess) = self.task.format.excess(input) {
            return Ok(Some(Flaw::new(
                "the input",
                format!("{excess}. The reference is not asked there, {LIMITED}"),
            )));
        }
        match self.answers.ask(input, patience())? {
            Some(run) if !run.succeeded() => {
                let advice = "`check` looks for a small input that fails.";
                let cause = format!(
                    "it has no answer for this input, {LIMITED}. {}\n{advice}",
                    mishap(&run)
                );
                return Ok(Some(Flaw::new(&reference.title, cause)));
            }
            run => run.into_iter().for_each(|run| self.answers.learn(input, run.stdout.into())),
        }
        self.check_the_reference().map(|()| None)
    }

    /// # Errors
    /// If the reference never prints.
    fn check_the_reference(&self) -> Result<(), Halt> {
        self.answers.check_that_it_prints(self.task, AUDIT_TIME)
    }

    fn compare(
        &self,
        input: &Text,
        expected: Option<&[u8]>,
        actual: &[u8],
    ) -> Result<Ruling, Halt> {
        let (text, answer) = (input.text(), expected.unwrap_or_default());
        let Some(checker) = &self.checker else {
            return Ok(self.compare_tokens(text, answer, actual));
        };
        Ok(match checker.objection(text, expected, actual)? {
            None => Verdict::Accepted.into(),
            objection => {
                Ruling { objection, mark: Some(Mark::Nowhere), ..Verdict::WrongAnswer.into() }
            }
        })
    }

    fn compare_tokens(&self, input: &str, expected: &[u8], actual: &[u8]) -> Ruling {
        let Some(index) = self.comparison.first_difference(expected, actual) else {
            let is_watched = self.comparison.tolerance.is_some() && self.laxity.get().is_none();
            if let Some(pair) = is_watched.then(|| unequal_integers(expected, actual)).flatten() {
                let [right, given] = pair.map(|number| clip(&number, 40));
                let message = format!(
                    "--tolerance let the whole number {given} pass for {right}, on this input:"
                );
                _ = self.laxity.set(Warning {
                    input: Some(input.to_owned()),
                    ..Warning::new("tolerance", message)
                });
            }
            return Verdict::Accepted.into();
        };
        let in_any_case = Comparison { ignores_case: true, ..self.comparison };
        let objection = in_any_case.first_difference(expected, actual).is_none().then(|| {
            "Only the case of letters differs. If the judge takes any, add --ignore-case."
                .to_owned()
        });
        Ruling { objection, mark: Some(Mark::Token(index)), ..Verdict::WrongAnswer.into() }
    }
}

impl Standard<Text> for Jury<'_> {
    fn answer(&self, input: &Text, urgency: Urgency) -> Result<Option<Answer>, Halt> {
        self.answers.get(input, urgency)
    }

    fn rule(
        &self,
        input: &Text,
        expected: Option<&[u8]>,
        attempt: &Attempt,
    ) -> Result<Option<Ruling>, Halt> {
        if expected.is_none() && (self.checker.is_none() || self.answers.reference.is_some()) {
            return Ok(None);
        }
        let ruling = self.compare(input, expected, &attempt.run.stdout);
        if !ruling.as_ref().is_ok_and(|it| it.verdict == Verdict::Accepted) {
            self.check_the_reference()?;
        }
        ruling.map(Some)
    }

    fn remember(&self, input: &Text, answer: &Answer) {
        self.answers.remember(input, answer);
    }

    fn complete(&self, input: &Text, failure: &mut Failure, time: Duration) -> Result<(), Halt> {
        let (mut answer, mut run) = (self.answers.known(input), None);
        if answer.is_none() && failure.verdict == Verdict::RuntimeError {
            run = self.answers.ask(input, time)?;
        } else if answer.is_none() {
            run = self.answers.ask_if_worthwhile(input, Urgency::within(time))?;
        }
        match run {
            Some(run) if run.succeeded() => answer = Some(run.stdout.into()),
            Some(Run { killed: None, .. }) => failure.notes.push(
                "The reference crashes on this input too. The description may allow what the statement does not.".to_owned(),
            ),
            _ => {}
        }
        failure.expected = String::from_utf8_lossy(answer.as_deref().unwrap_or_default()).into();
        Ok(())
    }

    /// Did the reference answer a fair share of a job, and print?
    fn check_the_answers(&self) -> Result<(), Halt> {
        self.answers.check_that_it_answers()?;
        self.check_the_reference()
    }

    fn warnings(&self) -> Vec<Warning> {
        let described =
            self.task.format.doubts().into_iter().map(|it| Warning::new("description", it));
        let wide = self.comparison.tolerance.filter(|&it| it >= 1.0).map(|it| {
            Warning::new(
                "tolerance",
                format!("--tolerance {it} lets nearly any number pass. Is {:e} meant?", 1.0 / it),
            )
        });
        described.chain(wide).chain(self.laxity.get().cloned()).collect()
    }

    fn review(&self, review: &mut Review) -> Result<(), Halt> {
        self.check_the_answers()?;
        self.answers.review(review);
        self.checker.iter().try_for_each(|checker| checker.audit.review())?;
        let Comparison { tolerance, ignores_case } = self.comparison;
        let within = tolerance.map(|it| format!(", within {it:e}")).unwrap_or_default();
        let manner =
            format!("token by token{within}{}", if ignores_case { ", in any case" } else { "" });
        let checker = self.checker.as_ref().map(|checker| &checker.program.title);
        review.basis = Some(match (self.answers.reference.as_ref().map(|it| &it.title), checker) {
            (Some(reference), None) => format!("compared with {reference}, {manner}"),
            (Some(reference), Some(checker)) => format!("compared with {reference} by {checker}"),
            (None, Some(checker)) => format!("judged by {checker} alone"),
            (None, None) => {
                let remark = "No outputs were compared, but for any samples: only crashes and limits were judged";
                review.remarks.push(format!("{remark}. There is no --reference"));
                "compared with a known answer".to_owned()
            }
        });
        Ok(())
    }
}
