//! Judging a contestant on a described input, by samples, a reference and a checker.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Contestant;
use super::assistant::{Assistant, PATIENCE, has_thrown, mishap};
use super::log::Log;
use crate::describe::same_tokens;
use crate::format::{Format, Text};
use crate::harness::{Failure, Halt, Tester};
use crate::problem::{Flaw, Verdict};
use crate::text::clip;

/// Who knows the right outputs, and how outputs are compared.
pub(crate) struct Referee<'a> {
    format: &'a Format,
    reference: Option<Assistant<'a>>,
    checker: Option<Assistant<'a>>,
    tolerance: Option<f64>,
    /// Outputs that need no asking, by their inputs.
    known: HashMap<String, String>,
    log: Mutex<Log>,
}

impl<'a> Referee<'a> {
    pub(crate) fn new(
        format: &'a Format,
        reference: Option<Assistant<'a>>,
        checker: Option<Assistant<'a>>,
        tolerance: Option<f64>,
    ) -> Self {
        Self { format, reference, checker, tolerance, known: HashMap::new(), log: Mutex::default() }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a sample as known, and holds the reference and the checker to it.
    pub(crate) fn learn_sample(
        &mut self,
        name: &str,
        input: &Text,
        right: String,
        time: Duration,
    ) -> Result<(), Halt> {
        let blame = |assistant: &Assistant<'_>, cause: String| {
            Flaw::new(&assistant.title, cause).on(input.text().to_owned())
        };
        if let (Some(checker), Some(objection)) =
            (&self.checker, self.objection(input, &right, right.as_bytes())?)
        {
            return Err(blame(
                checker,
                format!("it rejects the output of the sample {name}.\n{objection}"),
            )
            .into());
        }
        if let Some(reference) =
            self.reference.as_ref().filter(|_| self.format.is_within_caps(input))
        {
            // A sample may well be too much for a brute force.
            let run = reference.run(&[], input.text(), time)?;
            let cause = if run.succeeded() {
                let actual = String::from_utf8_lossy(&run.stdout);
                let [right_one, given] =
                    [&right, &*actual].map(|text| clip(&text.trim().replace('\n', " / "), 60));
                let objection = self.objection(input, &right, &run.stdout)?;
                objection.map(|_| {
                    format!(
                        "it gets the sample {name} wrong: expected `{right_one}`, found `{given}`"
                    )
                })
            } else {
                run.killed
                    .is_none()
                    .then(|| format!("it fails on the sample {name}. {}", mishap(&run)))
            };
            cause.map_or(Ok(()), |cause| Err(blame(reference, cause)))?;
        }
        self.known.insert(input.text().to_owned(), right);
        Ok(())
    }

    /// Gives the reference ample time for an input that the user brings.
    pub(crate) fn learn(&mut self, input: &Text) -> Result<Option<Flaw>, Halt> {
        let Some(reference) =
            self.reference.as_ref().filter(|_| !self.known.contains_key(input.text()))
        else {
            return Ok(None);
        };
        let run = reference.run(&[], input.text(), PATIENCE)?;
        if !run.succeeded() {
            let cause = format!(
                "it has no answer for this input, so only a crash or a limit could show. {}",
                mishap(&run)
            );
            return Ok(Some(Flaw::new(
                &reference.title,
                cause + "\n`check` looks for a small input that fails.",
            )));
        }
        self.known
            .insert(input.text().to_owned(), String::from_utf8_lossy(&run.stdout).into_owned());
        Ok(None)
    }

    /// The right output, if it is known or the reference is likely to give it in `time`.
    pub(crate) fn answer(&self, input: &Text, time: Duration) -> Result<Option<String>, Halt> {
        if let Some(known) = self.known.get(input.text()).or(self.log().kept(input)) {
            return Ok(Some(known.clone()));
        }
        let Some(reference) = &self.reference else { return Ok(None) };
        if !(self.format.is_within_caps(input) && self.log().is_worth_asking(input)) {
            self.log().skip();
            return Ok(None);
        }
        let run = reference.run(&[], input.text(), time)?;
        self.log().record(input, &run, time);
        Ok(run.succeeded().then(|| String::from_utf8_lossy(&run.stdout).into_owned()))
    }

    /// What speaks against an output, if it is wrong.
    fn objection(
        &self,
        input: &Text,
        expected: &str,
        actual: &[u8],
    ) -> Result<Option<String>, Halt> {
        let Some(checker) = &self.checker else {
            return Ok(
                (!same_tokens(expected.as_bytes(), actual, self.tolerance)).then(String::new)
            );
        };
        let folder = tempfile::tempdir_in(checker.runner().scratch())?;
        let files = [
            ("input", input.text().as_bytes()),
            ("output", actual),
            ("answer", expected.as_bytes()),
        ];
        let paths = files.map(|(name, _)| folder.path().join(name));
        paths.iter().zip(files).try_for_each(|(path, (_, contents))| fs::write(path, contents))?;
        let run = checker.run(&paths.each_ref().map(|path| path.as_os_str()), "", PATIENCE)?;
        match run.usage.status.code().filter(|_| run.killed.is_none()) {
            Some(0) => Ok(None),
            Some(1 | 2) if !has_thrown(&run) => {
                let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
                let last = said.lines().rfind(|line| !line.trim().is_empty());
                Ok(Some(last.map_or("The checker rejects it.".to_owned(), |line| {
                    format!("The checker says: {line}")
                })))
            }
            _ => Err(checker.flaw(&run).on(input.text().to_owned()).into()),
        }
    }

    /// The lines of a pass that say how far answers were compared.
    ///
    /// # Errors
    /// If that was hardly at all.
    pub(crate) fn remarks(&self) -> Result<Vec<String>, Flaw> {
        let Some(reference) = &self.reference else {
            let judged = if self.checker.is_some() {
                "The checker alone judged the outputs"
            } else {
                "No outputs were compared, but for any samples: only crashes and limits were judged"
            };
            return Ok(vec![format!("{judged}. There is no --reference")]);
        };
        self.log().remarks(&reference.title)
    }
}

/// A contestant before a referee.
pub(crate) struct Refereed<'a> {
    pub(crate) contestant: &'a Contestant<'a>,
    pub(crate) referee: &'a Referee<'a>,
}

impl Refereed<'_> {
    fn run(&self, input: &Text, like: Option<Verdict>) -> Result<Option<Failure>, Halt> {
        let Self { contestant, referee } = self;
        // Shrinking a crash needs no answers, and may go where there are none.
        let needs_an_answer = like.is_none_or(|verdict| verdict == Verdict::WrongAnswer);
        let expected = if needs_an_answer { referee.answer(input, contestant.time)? } else { None };
        let is_judged = expected.is_some()
            || needs_an_answer && referee.checker.is_some() && referee.reference.is_none();
        let objection = RefCell::new(None);
        let compare = |actual: &[u8]| {
            let found = if is_judged {
                referee.objection(input, expected.as_deref().unwrap_or_default(), actual)?
            } else {
                None
            };
            let verdict = if found.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
            objection.replace(found);
            Ok(verdict)
        };
        let Some(mut failure) =
            contestant.test(input.text(), expected.as_deref(), like, &compare)?
        else {
            return Ok(None);
        };
        if let Some(answer) =
            expected.as_ref().filter(|_| like.is_none_or(|it| it == failure.verdict))
        {
            referee.log().keep(input, answer, like.is_some());
        }
        if let Some(objection) = objection.take().filter(|objection| !objection.is_empty()) {
            self.check_the_checker(input, expected.as_deref())?;
            failure.notes.insert(0, objection);
        }
        if !needs_an_answer && like == Some(failure.verdict) && input.size < 100 {
            failure.expected = referee.answer(input, contestant.time)?.unwrap_or_default();
        }
        Ok(Some(failure))
    }

    /// A rejection says nothing of the subject if the reference's own output gets one too.
    fn check_the_checker(&self, input: &Text, expected: Option<&str>) -> Result<(), Halt> {
        let (Some(expected), Some(checker)) = (expected, &self.referee.checker) else {
            return Ok(());
        };
        let Some(objection) = self.referee.objection(input, expected, expected.as_bytes())? else {
            return Ok(());
        };
        let cause = format!("the checker rejects the reference's own output.\n{objection}");
        Err(Flaw::new(format!("{} or the reference", checker.title), cause)
            .on(input.text().to_owned())
            .into())
    }
}

impl Tester<Text> for Refereed<'_> {
    fn test(&self, input: &Text) -> Result<Option<Failure>, Halt> {
        self.run(input, None)
    }

    fn test_candidate(&self, input: &Text, like: &Failure) -> Result<Option<Failure>, Halt> {
        self.run(input, Some(like.verdict))
    }
}
