//! Checking a problem's enumeration whole.

use std::num::NonZeroUsize;

use super::parallel::first_find;
use super::property::Property;
use super::{Failure, Found, Halt, Monitor};
use crate::problem::{Enumeration, Flaw, Problem, Verdict, erase, output, panics};

/// Gives the number of comparisons made, and the first disagreement.
pub(crate) fn enumerate<P: Problem>(
    enumeration: &Enumeration<P>,
    jobs: NonZeroUsize,
    monitor: &dyn Monitor,
) -> Result<(u64, Option<Found>), Halt> {
    let check_part = |part: u64, comparisons: &mut u64| {
        if monitor.should_stop() {
            return Err(Halt::Interrupted);
        }
        monitor.advance(1);
        let checked = panics::catch(|| (enumeration.check)(part));
        let checked = checked.map_err(|message| Flaw::of::<P>("ENUMERATION", message))?;
        Ok(checked.map(|made| *comparisons += made).err())
    };
    let (comparisons, input) = first_find(0..enumeration.parts, jobs, check_part);
    let found = input?.map(counterexample::<P>).transpose()?;
    Ok((comparisons.iter().sum(), found))
}

/// A wrong part fails the run, even where the whole solver happens to give the right answer.
fn counterexample<P: Problem>(input: P::Input) -> Result<Found, Halt> {
    let failure = Property::<P>::Agreement.check(&input)?.unwrap_or_else(|| {
        let answer = output(&P::reference(&input));
        let note = "One part of the solver is wrong here, though the whole answer is right.";
        Failure::new(Verdict::WrongAnswer, answer.clone(), answer).noting(note)
    });
    Ok(Found { input: erase::<P>(input), failure })
}
