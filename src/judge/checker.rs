//! A program that judges outputs, and the proof that it can say no.

use std::fs;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use super::assistant::{Assistant, PATIENCE};
use super::protocol::{Dossier, Opinion};
use crate::harness::Halt;
use crate::problem::{Flaw, Protocol, tokens};

/// How many right outputs are spoiled before a checker counts as accepting anything.
const MOST_TRIALS: u32 = 16;

pub(crate) struct Checker<'a> {
    pub(super) program: Assistant<'a>,
    protocol: Protocol,
    trials: AtomicU32,
    has_refused: AtomicBool,
}

impl<'a> Checker<'a> {
    pub(crate) fn new(program: Assistant<'a>, protocol: Protocol) -> Self {
        Self { program, protocol, trials: 0.into(), has_refused: false.into() }
    }

    pub(super) fn ask(&self, input: &str, answer: &[u8], output: &[u8]) -> Result<Opinion, Halt> {
        let dossier =
            Dossier::new(self.protocol, self.program.runner.scratch(), input.as_bytes(), answer)?;
        let piped = match self.protocol {
            Protocol::Testlib => fs::write(dossier.path("output"), output).map(|()| &[][..])?,
            Protocol::Kattis => output,
        };
        Ok(dossier.opinion(&self.program.run(&dossier.arguments(), piped, PATIENCE)?))
    }

    /// Hands it spoiled copies of a `right` output that got these `points`, until it has refused one.
    pub(super) fn audit(
        &self,
        input: &str,
        answer: &[u8],
        right: &[u8],
        points: Option<f64>,
    ) -> Result<(), Halt> {
        if self.has_refused.load(Relaxed) {
            return Ok(());
        }
        for output in spoiled(right) {
            if !matches!(self.ask(input, answer, &output)?, Opinion::Accepts(it) if it >= points) {
                self.has_refused.store(true, Relaxed);
                return Ok(());
            }
        }
        if self.trials.fetch_add(1, Relaxed) + 1 < MOST_TRIALS {
            return Ok(());
        }
        Ok(self.review().map_err(|flaw| flaw.on(input.to_owned()))?)
    }

    /// # Errors
    /// If it has accepted every spoiled output.
    pub(super) fn review(&self) -> Result<(), Flaw> {
        if self.has_refused.load(Relaxed) || self.trials.load(Relaxed) == 0 {
            return Ok(());
        }
        let cause = "it accepts an empty output, one that is cut short and one with a token changed, \
            so it would accept anything";
        Err(Flaw::new(&self.program.title, cause))
    }
}

/// An output with its first token changed, with its last changed, cut short, and empty.
pub(super) fn spoiled(right: &[u8]) -> Vec<Vec<u8>> {
    const JUNK: &[u8] = b"-987654321";
    let right = right.trim_ascii();
    let lengths: Vec<usize> = tokens(right).map(<[u8]>::len).collect();
    let (first, last) = (*lengths.first().unwrap_or(&0), *lengths.last().unwrap_or(&0));
    let (after_first, before_last) = (&right[first..], &right[..right.len() - last]);
    let mut copies = vec![[JUNK, after_first, b"\n"].concat(), [before_last, JUNK, b"\n"].concat()];
    copies.extend([before_last.to_vec(), Vec::new()].into_iter().filter(|_| !right.is_empty()));
    copies.dedup();
    copies
}
