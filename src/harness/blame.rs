//! Which of a problem's own solvers is wrong, when they disagree.
//!
//! Known answers decide first. References may share a step, so they are one vote against the fast
//! solver, and a majority settles only a quarrel between themselves.

use super::supervise::journaled;
use super::{Failure, Found};
use crate::problem::{
    Flaw, KnownAnswer, Problem, Reference, Rules, Verdict, erase, output, panics, read, reveal,
};

pub(crate) const FAST: &str = "fast";

/// The references, the plainest first, and then the fast solver.
pub(crate) fn solvers<P: Problem>() -> impl Iterator<Item = &'static Reference<P>> {
    let sole = &const { [Reference { name: "reference", solve: |it| Some(P::reference(it)) }] };
    let fast = &const { Reference { name: FAST, solve: |it| Some(P::fast(it)) } };
    if P::REFERENCES.is_empty() { sole } else { P::REFERENCES }.iter().chain([fast])
}

/// A solver's answer, if the input is within its reach, or the message of its panic.
pub(crate) fn ask<P: Problem>(
    solver: &Reference<P>,
    input: &P::Input,
) -> Option<Result<P::Answer, String>> {
    journaled(|| P::print(input), || panics::catch(|| (solver.solve)(input))).transpose()
}

/// As [`ask`], for the solver called `name`, and as the judge's output.
fn answer_of<P: Problem>(name: &str, input: &P::Input) -> Option<Result<String, String>> {
    let solver = solvers::<P>().find(|solver| solver.name == name)?;
    Some(ask(solver, input)?.map(|answer| output(&answer)))
}

/// The name of a solver that gets a known answer wrong, and how.
pub(crate) type Miss = (&'static str, Found);

/// Holds every solver to every known answer within its reach, and gives the first miss.
pub(crate) fn first_miss<P: Problem>() -> Result<Option<Miss>, Flaw> {
    for solver in solvers::<P>() {
        for KnownAnswer { input: text, output: right } in P::KNOWN_ANSWERS {
            let input = read::<P>(text.as_bytes(), Rules::Lenient).map_err(|error| {
                let cause = format!("it refuses the input of a known answer: {error}");
                Flaw::of::<P>("parse", cause).on((*text).to_owned())
            })?;
            let failure = match answer_of::<P>(solver.name, &input) {
                None => continue,
                Some(Err(message)) => Failure::panicked((*right).to_owned(), &message),
                Some(Ok(actual)) => match P::judge(&input, right, actual.as_bytes()) {
                    Verdict::Accepted => continue,
                    _ => Failure::new(Verdict::WrongAnswer, (*right).to_owned(), actual),
                },
            };
            return Ok(Some((solver.name, Found { input: erase::<P>(input), failure })));
        }
    }
    Ok(None)
}

/// Who is wrong in a failure.
#[derive(Debug)]
pub(crate) enum Blame {
    /// The subject, which may have a name.
    Subject(Option<String>),
    /// One of the problem's own solvers, which may have broken a law too.
    Solver {
        name: &'static str,
        evidence: Evidence,
        law: Option<&'static str>,
    },
    Law(&'static str),
    /// Nothing says which of this reference and the fast solver is wrong.
    Undecided {
        reference: &'static str,
    },
    /// A worker died or stalled, but no solver does so alone.
    Unknown,
}

/// How it is known that a solver is wrong.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Evidence {
    Panic,
    KnownAnswer,
    /// It misses the known answer at hand, and so do the others.
    SharedMiss,
    /// Another reference and the fast solver agree against it.
    Outvoted,
    /// It dies or stalls when it runs alone.
    Alone,
}

/// Blames a failure of agreement, or of a `law`. It then shows the culprit's output as the actual one.
pub(super) fn blame<P: Problem>(found: &mut Found, law: Option<&'static str>) -> Blame {
    let (input, failure) = (&*reveal::<P>(&found.input), &mut found.failure);
    let Some((name, evidence)) = culprit::<P>(input) else {
        return law.map_or(Blame::Undecided { reference: P::oracle(input) }, Blame::Law);
    };
    let other = if name == FAST { P::oracle(input) } else { FAST };
    match (answer_of::<P>(other, input), answer_of::<P>(name, input)) {
        (Some(Ok(expected)), Some(Ok(actual))) if expected != actual => {
            *failure = Failure::new(Verdict::WrongAnswer, expected, actual);
        }
        (Some(Ok(expected)), Some(Err(message))) => {
            *failure = Failure::panicked(expected, &message)
        }
        _ => {}
    }
    Blame::Solver { name, evidence, law }
}

fn culprit<P: Problem>(input: &P::Input) -> Option<(&'static str, Evidence)> {
    let mut answers = Vec::new();
    for solver in solvers::<P>() {
        match ask(solver, input) {
            Some(Ok(answer)) => answers.push((solver.name, answer)),
            Some(Err(_)) => return Some((solver.name, Evidence::Panic)),
            None => {}
        }
    }
    if let Ok(Some((solver, _))) = first_miss::<P>() {
        return Some((solver, Evidence::KnownAnswer));
    }
    let ((_, fast), references) = answers.split_last()?;
    let (with, against): (Vec<_>, Vec<_>) =
        references.iter().partition(|(_, answer)| P::agree(input, answer, fast));
    against.first().filter(|_| !with.is_empty()).map(|(name, _)| (*name, Evidence::Outvoted))
}
