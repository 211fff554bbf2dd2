//! A program that judges outputs.

use std::fs;

use super::assistant::{Assistant, patience};
use super::audit::{Audit, spoiled};
use super::blame::{self, Scorer};
use super::protocol::{Dossier, Opinion};
use crate::harness::Halt;
use crate::problem::{Flaw, Goal, Protocol};

pub(crate) struct Checker<'a> {
    pub(super) program: Assistant<'a>,
    protocol: Protocol,
    goal: Option<Goal>,
    pub(super) audit: Audit,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(program: Assistant<'a>, protocol: Protocol, goal: Option<Goal>) -> Self {
        let cause = "it accepts an empty output, one that is cut short and one with a token changed, \
            so it would accept anything";
        Self {
            audit: Audit::new(Flaw::new(&program.title, cause)),
            program: program.with_files_first(),
            protocol,
            goal,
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
        let of_the_answer = || expected.map(|_| self.ask(input, answer, answer)).transpose();
        let scorer = Scorer { role: "checker", title: &self.program.title, goal: self.goal };
        let objection = blame::objection(scorer, opinion.clone(), of_the_answer)?;
        if let (None, Opinion::Accepts(score), true) = (&objection, &opinion, self.audit.is_open())
        {
            let spoiled = spoiled(expected.unwrap_or(actual));
            self.audit
                .trial(input, spoiled, |it| Ok(self.ask(input, answer, it)?.grants(score)))?;
        }
        Ok(objection)
    }
}
