//! What an output is held to.

use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use super::protocol::Opinion;
use crate::harness::property::right_answer;
use crate::harness::{Halt, Review, Transcript};
use crate::problem::{Input, Mark, Problem, Verdict, output, reveal};
use crate::program::Run;

/// A right output, byte for byte.
pub(crate) type Answer = Arc<[u8]>;

/// How long an answer is worth waiting for.
#[derive(Clone, Copy)]
pub(crate) struct Urgency {
    pub(super) most: Duration,
    /// The subject's own time, if a search is waiting that has other inputs to try.
    pub(super) subject: Option<Duration>,
    /// Whether it is kept for good, and whether it is asked for however slow its like have been.
    pub(super) is_for_a_pack: bool,
    pub(super) insists: bool,
}

impl Urgency {
    pub(crate) fn within(most: Duration) -> Self {
        Self { most, subject: None, is_for_a_pack: false, insists: false }
    }

    pub(super) fn insistent(most: Duration) -> Self {
        Self { insists: true, ..Self::within(most) }
    }

    pub(crate) fn for_a_pack(insists: bool) -> Self {
        Self { is_for_a_pack: true, insists, ..Self::within(Duration::from_secs(10)) }
    }
}

/// One run of a program on an input.
pub(crate) struct Attempt {
    pub(super) run: Run,
    /// For an interactive problem: what the interactor made of it, and the talk if that was recorded.
    pub(super) opinion: Option<Opinion>,
    pub(super) transcript: Option<Transcript>,
    /// Whether it hung, and the next run on the same input did not.
    pub(super) is_a_rare_hang: bool,
}

pub(crate) trait Oracle: Sync {
    /// The right output, if it can be had in time.
    fn answer(&self, input: &Input, urgency: Urgency) -> Result<Option<Answer>, Halt>;

    /// Judges an output, if there is anything to judge it by.
    fn rule(
        &self,
        input: &Input,
        expected: Option<&[u8]>,
        attempt: &Attempt,
    ) -> Result<Option<Ruling>, Halt>;

    /// Adds to the account of a pass, or refuses it.
    fn review(&self, _review: &mut Review) -> Result<(), Halt> {
        Ok(())
    }
}

pub(crate) struct Ruling {
    pub(super) verdict: Verdict,
    /// What speaks against the output, beyond its difference from the right one.
    pub(super) objection: Option<String>,
    pub(super) is_doubtful: bool,
    pub(super) mark: Option<Mark>,
}

impl From<Verdict> for Ruling {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, objection: None, is_doubtful: false, mark: None }
    }
}

/// The reference and the comparison of a [`Problem`].
pub(crate) struct OwnOracle<P>(pub(crate) PhantomData<fn() -> P>);

impl<P: Problem> Oracle for OwnOracle<P> {
    fn answer(&self, input: &Input, _urgency: Urgency) -> Result<Option<Answer>, Halt> {
        Ok(Some(output(&right_answer::<P>(&reveal::<P>(input))?).as_bytes().into()))
    }

    fn rule(
        &self,
        input: &Input,
        expected: Option<&[u8]>,
        attempt: &Attempt,
    ) -> Result<Option<Ruling>, Halt> {
        let (input, actual) = (&*reveal::<P>(input), &attempt.run.stdout);
        Ok(expected.map(|expected| {
            let verdict = P::judge(input, &String::from_utf8_lossy(expected), actual);
            let is_doubtful = verdict == Verdict::WrongAnswer
                && P::is_doubtful(input, &String::from_utf8_lossy(actual));
            Ruling { is_doubtful, ..verdict.into() }
        }))
    }
}
