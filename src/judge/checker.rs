//! A program that judges outputs.

use std::fs;

use super::assistant::{Assistant, patience};
use super::audit::{Audit, altered, shortened};
use super::blame;
use super::protocol::{Dossier, Opinion};
use crate::harness::Halt;
use crate::problem::{Flaw, Protocol};

pub(crate) struct Checker<'a> {
    pub(super) program: Assistant<'a>,
    protocol: Protocol,
    pub(super) audit: Audit,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(program: Assistant<'a>, protocol: Protocol) -> Self {
        let cause = "it accepts an empty output, one that is cut short and one with a token changed, \
            so it would accept anything";
        Self {
            audit: Audit::new(Flaw::new(&program.title, cause)),
            program: program.with_files_first(),
            protocol,
        }
    }

    pub(super) fn ask(&self, input: &str, answer: &[u8], output: &[u8]) -> Result<Opinion, Halt> {
        let dossier =
            Dossier::new(self.protocol, self.program.runner.scratch(), input.as_bytes(), answer)?;
        let piped = match self.protocol {
            Protocol::Testlib => fs::write(dossier.path("output"), output).map(|()| &[][..])?,
            Protocol::Kattis => output,
        };
        Ok(dossier.opinion(&self.program.run(&dossier.arguments(), piped, patience())?))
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
        let points = opinion.points();
        let of_the_answer = || expected.map(|_| self.ask(input, answer, answer)).transpose();
        let objection = blame::objection(("checker", &self.program.title), opinion, of_the_answer)?;
        if objection.is_none() && self.audit.is_open() {
            let right = expected.unwrap_or(actual);
            let spoiled = altered(right).into_iter().chain(shortened(right));
            self.audit
                .trial(input, spoiled, |it| Ok(self.ask(input, answer, it)?.grants(points)))?;
        }
        Ok(objection)
    }
}
