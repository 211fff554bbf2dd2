//! An oracle with no subject beside it, so that a search can look for inputs by their answers.

use std::time::Duration;

use super::outputs::{gist, observed};
use super::{Oracle, OutsideOracle, Urgency};
use crate::harness::{Cost, Halt, Observation, Purpose, Tester};
use crate::problem::{Hints, Input};
use crate::program::Runner;

/// How long such a search waits for an answer.
const PATIENCE: Duration = Duration::from_secs(1);

pub(crate) struct Answering<'a>(pub(crate) &'a OutsideOracle<'a>, pub(crate) &'a Runner<'a>);

impl Tester for Answering<'_> {
    fn observe(&self, input: &Input, purpose: Purpose) -> Result<Observation, Halt> {
        let Self(oracle, runner) = self;
        let answer = match purpose {
            Purpose::Pack => {
                runner.forks.without(|| oracle.answer(input, Urgency::for_a_pack(false)))?
            }
            _ => oracle.answer(input, Urgency::within(PATIENCE))?,
        };
        let cost = Cost { input_bytes: input.text().len() as u64, ..Cost::default() };
        Ok(answer
            .map(|it| Observation { answer: Some(gist(&it)), ..observed(&it, cost) })
            .unwrap_or_default())
    }

    fn hints(&self) -> Hints {
        self.0.hints()
    }
}
