//! All that is claimed of a problem's inputs, as one list for `verify` and for every engine.

use super::audit::audit;
use super::blame::{Blame, blame};
use super::plan::Plan;
use super::supervise::journaled;
use super::{Failure, Found, Halt, Observation, Purpose, Tester};
use crate::problem::{
    Choices, Disagreement, Fault, Flaw, Input, Law, Problem, Verdict, erase, output, panics,
    reveal, task,
};

pub(crate) enum Property<P: Problem> {
    /// The fast solver equals the reference.
    Agreement,
    /// The same, of a catalogued fault.
    Fault(&'static Fault<P>),
    Law(&'static Law<P>),
    /// What the problem generates and shrinks is fit to test with.
    Audit,
}

impl<P: Problem> Clone for Property<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Property<P> {}

impl<P: Problem> Property<P> {
    /// Agreement, the laws and then the audit.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        [Self::Agreement].into_iter().chain(P::LAWS.iter().map(Self::Law)).chain([Self::Audit])
    }

    /// Agreement, of the fault that has this name or else of the fast solver.
    pub(crate) fn of(fault: Option<&str>) -> Self {
        P::FAULTS.iter().find(|it| Some(it.name) == fault).map_or(Self::Agreement, Self::Fault)
    }

    pub(crate) fn claim(self) -> &'static str {
        match self {
            Self::Agreement | Self::Fault(_) => "fast equals the reference",
            Self::Law(law) => law.name,
            Self::Audit => "generated and shrunk inputs are legal",
        }
    }

    pub(crate) fn draw(self, choices: &mut Choices) -> Result<Input, Flaw> {
        match self {
            Self::Law(law) => Flaw::guard::<P, _>("draw", || erase::<P>((law.draw)(choices))),
            _ => task::<P>().draw(choices),
        }
    }

    /// Its own cases, one to an input.
    pub(crate) fn plan<'a>(self, seed: u64) -> Plan<'a> {
        Plan::numbered(u64::MAX, move |number| self.draw(&mut Choices::seeded(seed, number)))
    }

    /// How an input breaks it, if it does. A supervisor can see the input meanwhile.
    pub(crate) fn check(self, input: &P::Input) -> Result<Option<Failure>, Flaw> {
        let check = || match self {
            Self::Agreement => Ok(match panics::catch(|| P::reference(input)) {
                Ok(expected) => against::<P>(expected, P::fast, input),
                Err(message) => {
                    let failure = Failure::new(Verdict::RuntimeError, String::new(), String::new());
                    Some(failure.noting(format!("The reference panicked: {message}")))
                }
            }),
            Self::Fault(fault) => Ok(against::<P>(right_answer::<P>(input)?, fault.solve, input)),
            Self::Law(law) => Ok(breach::<P>(law.check, input)),
            Self::Audit => audit::<P>(input).map(|()| None),
        };
        journaled(|| P::print(input), check)
    }
}

impl<P: Problem> Tester for Property<P> {
    fn observe(&self, input: &Input, _purpose: Purpose) -> Result<Observation, Halt> {
        Ok(Observation::compared(self.check(&reveal::<P>(input))?))
    }

    fn name(&self) -> Option<String> {
        Some(match self {
            Self::Fault(fault) => format!("the fault {}", fault.name),
            _ => "the fast solver".to_owned(),
        })
    }

    fn blame(&self, found: &mut Found) -> Blame {
        match self {
            Self::Fault(_) => Blame::Subject(self.name()),
            Self::Law(law) => blame::<P>(found, Some(law.name)),
            Self::Agreement | Self::Audit => blame::<P>(found, None),
        }
    }
}

/// The reference's answer, where another subject is under test.
pub(crate) fn right_answer<P: Problem>(input: &P::Input) -> Result<P::Answer, Flaw> {
    Flaw::guard::<P, _>("reference", || P::reference(input)).map_err(|it| it.on(P::print(input)))
}

/// How an input breaks a claim, if it does.
pub(crate) fn breach<P: Problem>(
    claim: impl FnOnce(&P::Input) -> Result<(), Disagreement>,
    input: &P::Input,
) -> Option<Failure> {
    match panics::catch(|| claim(input)) {
        Ok(checked) => checked.err().map(Failure::from),
        Err(message) => {
            let expected = right_answer::<P>(input).map(|answer| output(&answer));
            Some(Failure::panicked(expected.unwrap_or_default(), &message))
        }
    }
}

fn against<P: Problem>(
    expected: P::Answer,
    solve: fn(&P::Input) -> P::Answer,
    input: &P::Input,
) -> Option<Failure> {
    match panics::catch(|| solve(input)) {
        Ok(actual) if P::agree(input, &expected, &actual) => None,
        Ok(actual) => {
            Some(Disagreement { expected: output(&expected), actual: output(&actual) }.into())
        }
        Err(message) => Some(Failure::panicked(output(&expected), &message)),
    }
}
