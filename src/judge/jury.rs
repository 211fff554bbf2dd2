//! The standard of a described problem: samples, a reference and a checker.

use std::fs;
use std::time::Duration;

use super::answers::Answers;
use super::assistant::{Assistant, PATIENCE, mishap};
use super::blame::has_thrown;
use super::standard::{Answer, Ruling};
use super::{Sample, Standard, Validated};
use crate::describe::same_tokens;
use crate::format::{Format, Text};
use crate::harness::{Halt, Review};
use crate::problem::{Flaw, Rules, Task, Verdict};
use crate::text::on_one_line;

pub(crate) struct Jury<'a> {
    answers: Answers<'a>,
    checker: Option<Assistant<'a>>,
    tolerance: Option<f64>,
}

impl<'a> Jury<'a> {
    pub(crate) fn new(
        format: &'a Format,
        reference: Option<Assistant<'a>>,
        checker: Option<Assistant<'a>>,
        tolerance: Option<f64>,
    ) -> Self {
        Self { answers: Answers::new(format, reference), checker, tolerance }
    }

    /// Takes a sample as known. It is legal and right by definition, so whoever refuses it is wrong.
    pub(crate) fn learn_sample(
        &self,
        task: &Validated<'_>,
        sample: Sample,
        time: Duration,
    ) -> Result<Text, Halt> {
        let Sample { name, input, output: right } = sample;
        let input = task.read(&input, Rules::Lenient).map_err(|error| {
            let cause = format!("it refuses the sample {name}: {error}\n{}", error.excerpt());
            Flaw::new(format!("the description {}", task.format.file()), cause)
        })?;
        let blame = |culprit: &str, cause: String| {
            Err(Flaw::new(culprit, cause).on(input.text().to_owned()).into())
        };
        if let Some(objection) = task.objection(input.text())? {
            return blame("the validator", format!("it rejects the sample {name}. {objection}"));
        }
        if let (Some(checker), Some(objection)) =
            (&self.checker, self.compare(&input, &right, &right)?.objection)
        {
            return blame(
                &checker.title,
                format!("it rejects the output of the sample {name}.\n{objection}"),
            );
        }
        if let Some(reference) =
            self.answers.reference.as_ref().filter(|_| task.format.is_within_caps(&input))
        {
            // A sample may well be too much for a brute force.
            let run = reference.run(&[], input.text(), time)?;
            if run.succeeded()
                && self.compare(&input, &right, &run.stdout)?.verdict != Verdict::Accepted
            {
                let [right, given] =
                    [&right, &run.stdout].map(|it| on_one_line(&String::from_utf8_lossy(it), 60));
                return blame(
                    &reference.title,
                    format!("it gets the sample {name} wrong: expected `{right}`, found `{given}`"),
                );
            } else if !run.succeeded() && run.killed.is_none() {
                return blame(
                    &reference.title,
                    format!("it fails on the sample {name}. {}", mishap(&run)),
                );
            }
        }
        self.answers.learn(&input, right.into());
        Ok(input)
    }

    /// Gives the reference ample time for an input that the user brings. Says why, if it has no answer.
    pub(crate) fn learn(&self, input: &Text) -> Result<Option<Flaw>, Halt> {
        let (None, Some(reference)) = (self.answers.known(input), &self.answers.reference) else {
            return Ok(None);
        };
        let run = reference.run(&[], input.text(), PATIENCE)?;
        if !run.succeeded() {
            let cause = format!(
                "it has no answer for this input, so only a crash or a limit could show. {}\n\
                 `check` looks for a small input that fails.",
                mishap(&run)
            );
            return Ok(Some(Flaw::new(&reference.title, cause)));
        }
        self.answers.learn(input, run.stdout.into());
        Ok(None)
    }

    fn compare(&self, input: &Text, expected: &[u8], actual: &[u8]) -> Result<Ruling, Halt> {
        let Some(checker) = &self.checker else {
            let is_right = same_tokens(expected, actual, self.tolerance);
            return Ok(if is_right { Verdict::Accepted } else { Verdict::WrongAnswer }.into());
        };
        let folder = tempfile::tempdir_in(checker.runner().scratch())?;
        let files = [("input", input.text().as_bytes()), ("output", actual), ("answer", expected)];
        let paths = files.map(|(name, _)| folder.path().join(name));
        paths.iter().zip(files).try_for_each(|(path, (_, contents))| fs::write(path, contents))?;
        let run = checker.run(&paths.each_ref().map(|path| path.as_os_str()), "", PATIENCE)?;
        match run.usage.status.code().filter(|_| run.killed.is_none()) {
            Some(0) => Ok(Verdict::Accepted.into()),
            Some(1 | 2) if !has_thrown(&run) => {
                let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
                let last = said.lines().rfind(|line| !line.trim().is_empty());
                let objection = last.map_or("The checker rejects it.".to_owned(), |line| {
                    format!("The checker says: {line}")
                });
                Ok(Ruling { objection: Some(objection), ..Verdict::WrongAnswer.into() })
            }
            _ => Err(checker.flaw(&run).on(input.text().to_owned()).into()),
        }
    }
}

impl Standard<Text> for Jury<'_> {
    fn answer(&self, input: &Text, time: Duration) -> Result<Option<Answer>, Halt> {
        self.answers.get(input, time)
    }

    fn rule(
        &self,
        input: &Text,
        expected: Option<&[u8]>,
        actual: &[u8],
    ) -> Result<Option<Ruling>, Halt> {
        let is_checked_alone = self.checker.is_some() && self.answers.reference.is_none();
        if expected.is_none() && !is_checked_alone {
            return Ok(None);
        }
        let ruling = self.compare(input, expected.unwrap_or_default(), actual)?;
        // A rejection says nothing of the subject if the reference's own output gets one too.
        if let (Some(checker), Some(expected), Some(_)) =
            (&self.checker, expected, &ruling.objection)
            && let Some(objection) = self.compare(input, expected, expected)?.objection
        {
            let cause = format!("the checker rejects the reference's own output.\n{objection}");
            return Err(Flaw::new(format!("{} or the reference", checker.title), cause)
                .on(input.text().to_owned())
                .into());
        }
        Ok(Some(ruling))
    }

    fn remember(&self, input: &Text, answer: &Answer) {
        self.answers.remember(input, answer);
    }

    fn review(&self, review: &mut Review) -> Result<(), Halt> {
        let judged = if self.checker.is_some() {
            "The checker alone judged the outputs"
        } else {
            "No outputs were compared, but for any samples: only crashes and limits were judged"
        };
        review.remarks.extend(
            self.answers
                .remarks()?
                .unwrap_or_else(|| vec![format!("{judged}. There is no --reference")]),
        );
        Ok(())
    }
}
