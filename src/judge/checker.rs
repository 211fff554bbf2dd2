//! A program that judges outputs.

use std::fs;

use super::Scorer;
use super::audit::spoiled;
use super::protocol::Opinion;
use super::score::Score;
use super::tool::patience;
use crate::harness::Halt;
use crate::problem::Protocol;

pub(crate) struct Checker<'a>(pub(crate) Scorer<'a>);

impl Checker<'_> {
    pub(super) fn title(&self) -> &str {
        &self.0.program.title
    }

    pub(super) fn ask(&self, input: &str, answer: &[u8], output: &[u8]) -> Result<Opinion, Halt> {
        let files = self.0.files(input, answer)?;
        let piped = match self.0.protocol {
            Protocol::Testlib => fs::write(files.path("output"), output).map(|()| &[][..])?,
            Protocol::Kattis => output,
        };
        Ok(files.opinion(&self.0.program.run(&files.arguments(), piped, patience())?))
    }

    /// What it has against an output. Until it has refused any, it gets spoiled ones too.
    pub(super) fn objection(
        &self,
        input: &str,
        expected: Option<&[u8]>,
        actual: &[u8],
    ) -> Result<Option<String>, Halt> {
        let answer = expected.unwrap_or_default();
        let opinion = self.ask(input, answer, actual)?;
        let of_the_answer = || expected.map(|_| self.ask(input, answer, answer)).transpose();
        let (objection, audit) = (self.0.objection(opinion.clone(), of_the_answer)?, &self.0.audit);
        if let (None, Opinion::Accepts(score), true) = (&objection, &opinion, audit.is_open()) {
            let spoiled = spoiled(expected.unwrap_or(actual));
            audit.trial(input, spoiled, |it| Ok(self.ask(input, answer, it)?.grants(score)))?;
        }
        Ok(objection)
    }

    /// Whether it tells a right output from spoiled ones with an empty `ANSWER`.
    pub(super) fn does_without_the_answer(&self, input: &str, right: &[u8]) -> Result<bool, Halt> {
        if !self.ask(input, b"", right)?.grants(&Score::Full) {
            return Ok(false);
        }
        for output in spoiled(right) {
            if matches!(self.ask(input, b"", &output)?, Opinion::Rejects(_)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// What it has against an output where the reference has no answer, if it can tell.
    pub(super) fn objection_without_the_answer(
        &self,
        input: &str,
        actual: &[u8],
    ) -> Result<Option<Option<String>>, Halt> {
        Ok(match self.ask(input, b"", actual)? {
            Opinion::Accepts(Score::Full) => Some(None),
            // It may need the answer for just this kind of output, such as `-1`. Then it takes the
            // output once that is the answer too.
            Opinion::Rejects(message) => {
                matches!(self.ask(input, actual, actual)?, Opinion::Rejects(_))
                    .then(|| Some(self.0.says(&message)))
            }
            _ => None,
        })
    }
}
