//! A problem's own solvers and laws as subjects, each run in this process.

use super::{Failure, Halt, Subject};
use crate::problem::{Disagreement, Fault, Flaw, Law, Problem, Verdict, output, panics};

/// The problem's own fast solver, as a subject. A panic of the reference is a failure too.
#[derive(Clone, Copy, Debug)]
pub struct Fast;

impl<P: Problem> Subject<P> for Fast {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        Ok(match panics::catch(|| P::reference(input)) {
            Ok(expected) => against::<P>(expected, P::fast, input),
            Err(message) => {
                let note = format!("The reference panicked: {message}");
                Some(Failure::new(Verdict::RuntimeError, String::new(), String::new()).noting(note))
            }
        })
    }
}

impl<P: Problem> Subject<P> for Fault<P> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        Ok(against::<P>(right_answer::<P>(input)?, self.solve, input))
    }
}

impl<P: Problem> Subject<P> for Law<P> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        Ok(match panics::catch(|| (self.check)(input)) {
            Ok(checked) => checked.err().map(wrong),
            Err(message) => {
                let expected = right_answer::<P>(input).map(|answer| output(&answer));
                Some(panicked(expected.unwrap_or_default(), &message))
            }
        })
    }
}

/// The reference's answer, where another subject is under test.
pub(crate) fn right_answer<P: Problem>(input: &P::Input) -> Result<P::Answer, Flaw> {
    Flaw::guard::<P, _>("reference", || P::reference(input)).map_err(|it| it.on(P::print(input)))
}

fn against<P: Problem>(
    expected: P::Answer,
    solve: fn(&P::Input) -> P::Answer,
    input: &P::Input,
) -> Option<Failure> {
    match panics::catch(|| solve(input)) {
        Ok(actual) if P::agree(input, &expected, &actual) => None,
        Ok(actual) => {
            Some(wrong(Disagreement { expected: output(&expected), actual: output(&actual) }))
        }
        Err(message) => Some(panicked(output(&expected), &message)),
    }
}

pub(crate) fn panicked(expected: String, message: &str) -> Failure {
    let failure = Failure::new(Verdict::RuntimeError, expected, String::new());
    failure.noting(format!("It panicked: {message}"))
}

fn wrong(Disagreement { expected, actual }: Disagreement) -> Failure {
    let print_alike = expected == actual;
    let failure = Failure::new(Verdict::WrongAnswer, expected, actual);
    if print_alike {
        failure.noting("The answers print alike, but differ: equal text hides the mistake here.")
    } else {
        failure
    }
}
