//! Which of a problem's own solvers is wrong, when they disagree.
//!
//! Known answers decide first. References may share a step, so they are one vote against the fast
//! solver, and a majority settles only a quarrel between themselves.

use super::solvers::panicked;
use super::supervise::journaled;
use super::{Failure, Found};
use crate::problem::{Flaw, KnownAnswer, Problem, Reference, Rules, Verdict, output, panics, read};

pub(crate) const FAST: &str = "fast";

/// The references, the plainest first, and then the fast solver.
pub(crate) fn solvers<P: Problem>() -> Vec<Reference<P>> {
    let mut solvers: Vec<Reference<P>> = P::REFERENCES.to_vec();
    if solvers.is_empty() {
        solvers.push(Reference { name: "reference", solve: |input| Some(P::reference(input)) });
    }
    solvers.push(Reference { name: FAST, solve: |input| Some(P::fast(input)) });
    solvers
}

/// A solver's answer, if the input is within its reach, or the message of its panic.
pub(super) fn ask<P: Problem>(
    solver: &Reference<P>,
    input: &P::Input,
) -> Option<Result<P::Answer, String>> {
    journaled(|| P::print(input), || panics::catch(|| (solver.solve)(input))).transpose()
}

/// As [`ask`], for the solver called `name`, and as the judge's output.
pub(crate) fn answer_of<P: Problem>(
    name: &str,
    input: &P::Input,
) -> Option<Result<String, String>> {
    let solver = solvers::<P>().into_iter().find(|solver| solver.name == name)?;
    Some(ask(&solver, input)?.map(|answer| output(&answer)))
}

/// A solver that gets a known answer wrong.
pub(crate) struct Miss<P: Problem> {
    pub(crate) solver: &'static str,
    pub(crate) found: Found<P::Input>,
}

/// Holds every solver to every known answer within its reach, and gives the first miss.
pub(crate) fn first_miss<P: Problem>() -> Result<Option<Miss<P>>, Flaw> {
    for solver in solvers::<P>() {
        for KnownAnswer { input: text, output: right } in P::KNOWN_ANSWERS {
            let input = read::<P>(text.as_bytes(), Rules::Lenient).map_err(|error| {
                let cause = format!("it refuses the input of a known answer: {error}");
                Flaw::of::<P>("parse", cause).on((*text).to_owned())
            })?;
            let failure = match answer_of::<P>(solver.name, &input) {
                None => continue,
                Some(Err(message)) => panicked((*right).to_owned(), &message),
                Some(Ok(actual)) => match P::judge(&input, right, actual.as_bytes()) {
                    Verdict::Accepted => continue,
                    _ => Failure::new(Verdict::WrongAnswer, (*right).to_owned(), actual),
                },
            };
            return Ok(Some(Miss { solver: solver.name, found: Found { input, failure } }));
        }
    }
    Ok(None)
}

/// Who is wrong on an input, and how that is known.
pub(crate) enum Blame {
    Solver {
        name: &'static str,
        because: &'static str,
    },
    /// Nothing says which of this reference and the fast solver is wrong.
    Undecided {
        reference: &'static str,
    },
}

pub(crate) fn blame<P: Problem>(input: &P::Input) -> Blame {
    let mut answers = Vec::new();
    for solver in solvers::<P>() {
        match ask(&solver, input) {
            Some(Ok(answer)) => answers.push((solver.name, answer)),
            Some(Err(_)) => return Blame::Solver { name: solver.name, because: "it panics" },
            None => {}
        }
    }
    if let Ok(Some(miss)) = first_miss::<P>() {
        return Blame::Solver { name: miss.solver, because: "it gets a known answer wrong" };
    }
    if let Some(((_, fast), references)) = answers.split_last() {
        let (with, against): (Vec<_>, Vec<_>) =
            references.iter().partition(|(_, answer)| P::agree(input, answer, fast));
        if let ([_, ..], [(name, _), ..]) = (&with[..], &against[..]) {
            return Blame::Solver {
                name,
                because: "another reference and `fast` agree against it",
            };
        }
    }
    Blame::Undecided { reference: P::oracle(input) }
}
