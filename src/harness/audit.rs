//! A check of the problem itself: what it generates and shrinks must be fit to test with.

use std::collections::HashSet;

use super::plan::Plan;
use super::shrink::fingerprint;
use super::strategy::{Stage, Step};
use crate::problem::{Choices, Flaw, Problem, Rules, read, reveal};

/// The longest input from which shrinking is followed, in bytes.
const FOLLOWED_BYTES: usize = 400;

/// How many steps of shrinking are followed, and how many candidates are checked at each.
const STEPS: usize = 24;
const CANDIDATES: usize = 12;

/// Checks an input, and those along one way of shrinking it.
pub(super) fn audit<P: Problem>(input: &P::Input) -> Result<(), Flaw> {
    if check_input::<P>(input, "generate")?.len() <= FOLLOWED_BYTES {
        follow_shrinking::<P>(input.clone())?;
    }
    Ok(())
}

/// The same plan, with each case checked as it is made.
pub(crate) fn audited<'a, P: Problem>(plan: Plan<'a>) -> Plan<'a> {
    let checked = |Step { stage, cases, case, .. }: Step<'a>| {
        let maker = match stage {
            Stage::Boundaries => "boundaries",
            Stage::Walk(_) => "WALKS",
            _ => "generate",
        };
        Step::new(stage, cases, move |index| {
            let input = case(index)?;
            check_input::<P>(&reveal::<P>(&input), maker).map(|_| input)
        })
    };
    Plan { steps: Box::new(plan.steps.map(checked)), stages: plan.stages }
}

/// Gives the text of an input that the function `maker` made, if it is legal and reads back.
fn check_input<P: Problem>(input: &P::Input, maker: &str) -> Result<String, Flaw> {
    let text = Flaw::guard::<P, _>("print", || P::print(input))?;
    let parsed = Flaw::guard::<P, _>("parse", || read::<P>(text.as_bytes(), Rules::Strict));
    let flaw = match parsed {
        Ok(Ok(parsed)) if P::print(&parsed) == text => return Ok(text),
        Ok(Ok(_)) => Flaw::of::<P>("parse", "this input reads back as another one".to_owned()),
        Ok(Err(error)) => Flaw::of::<P>(maker, format!("it made an illegal input: {error}")),
        Err(flaw) => flaw,
    };
    Err(flaw.on(text))
}

/// Takes a late candidate at each step: the timid ones are those that lead back.
fn follow_shrinking<P: Problem>(mut input: P::Input) -> Result<(), Flaw> {
    let start = fingerprint(&P::print(&input));
    let (mut path, mut choices) = (HashSet::from([start]), Choices::seeded(start, 0).contents());
    for _ in 0..STEPS {
        let listed = || P::shrink(&input).take(CANDIDATES).collect::<Vec<_>>();
        let mut candidates =
            Flaw::guard::<P, _>("shrink", listed).map_err(|flaw| flaw.on(P::print(&input)))?;
        for candidate in &candidates {
            let text = check_input::<P>(candidate, "shrink")?;
            if path.contains(&fingerprint(&text)) {
                let cause = "it goes in a circle: shrinking this input leads back to it";
                return Err(Flaw::of::<P>("shrink", cause.to_owned()).on(text));
            }
        }
        let Some(last) = candidates.len().checked_sub(1) else { break };
        input = candidates.swap_remove(last - choices.size(0..=last as u64) as usize);
        path.insert(fingerprint(&P::print(&input)));
    }
    Ok(())
}
