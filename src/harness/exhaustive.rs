//! Checking a problem's enumeration whole.

use std::num::NonZeroUsize;

use super::parallel::first_find;
use super::{Counterexample, Failure, Fast, Halt, Observer, Subject};
use crate::problem::{Enumeration, Problem, Verdict, output};

/// Gives the number of comparisons made, and the first disagreement.
pub(crate) fn enumerate<P: Problem>(
    enumeration: &Enumeration<P>,
    jobs: NonZeroUsize,
    observer: &dyn Observer,
) -> Result<(u64, Option<Counterexample<P>>), Halt> {
    let check_part = |part: u64, comparisons: &mut u64| {
        if observer.should_stop() {
            return Err(Halt::Interrupted);
        }
        observer.advance(1);
        Ok((enumeration.check)(part).map(|made| *comparisons += made).err())
    };
    let (comparisons, input) = first_find(enumeration.parts, jobs, check_part)?;
    let found = input.map(|input| counterexample(input)).transpose()?;
    Ok((comparisons.iter().sum(), found))
}

/// A wrong part fails the run, even where the whole solver happens to give the right answer.
fn counterexample<P: Problem>(input: P::Input) -> Result<Counterexample<P>, Halt> {
    let failure = Subject::<P>::test(&Fast, &input)?.unwrap_or_else(|| {
        let answer = output(&P::reference(&input));
        let note = "One part of the solver is wrong here, though the whole answer is right.";
        let failure = Failure::new(Verdict::WrongAnswer, answer.clone(), answer);
        Failure { notes: vec![note.to_owned()], ..failure }
    });
    Ok(Counterexample { input, failure })
}
