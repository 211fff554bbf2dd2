//! All that is claimed of a problem's inputs, as one list for `verify` and for every engine.

use super::audit::Audit;
use super::blame::{Blame, blame};
use super::plan::Plan;
use super::strategy::Step;
use super::supervise::journaled;
use super::{Fast, Found, Halt, Observation, Purpose, Subject, Tester};
use crate::problem::{Choices, Fault, Flaw, Problem};

/// A claim, with the generator of the inputs on which it is tried.
pub(crate) struct Property<P: Problem> {
    pub(crate) name: &'static str,
    /// The name again, if it is one of the problem's laws.
    pub(crate) law: Option<&'static str>,
    /// The catalogued fault that stands in for the fast solver, if one does.
    pub(crate) fault: Option<&'static str>,
    draw: fn(&mut Choices) -> P::Input,
    subject: &'static dyn Subject<P>,
}

impl<P: Problem> Clone for Property<P> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Problem> Copy for Property<P> {}

impl<P: Problem> Property<P> {
    pub(crate) const AGREEMENT: Self = Self {
        name: "fast equals the reference",
        law: None,
        fault: None,
        draw: P::generate,
        subject: &Fast,
    };

    pub(crate) const AUDIT: Self = Self {
        name: "generated and shrunk inputs are legal",
        law: None,
        fault: None,
        draw: P::generate,
        subject: &Audit,
    };

    /// Agreement with the reference, claimed of a fault or else of the fast solver.
    pub(crate) fn agreement_of(fault: Option<&'static Fault<P>>) -> Self {
        fault.map_or(Self::AGREEMENT, |it| Self {
            subject: it,
            fault: Some(it.name),
            ..Self::AGREEMENT
        })
    }

    /// Agreement and the laws: all that a saved input is held to.
    pub(crate) fn of_solvers() -> impl Iterator<Item = Self> {
        [Self::AGREEMENT].into_iter().chain(Self::laws())
    }

    pub(crate) fn draw(&self, choices: &mut Choices) -> Result<P::Input, Flaw> {
        let name = if self.law.is_some() { "draw" } else { "generate" };
        Flaw::guard::<P, _>(name, || (self.draw)(choices))
    }

    /// Its own cases, one to an input.
    pub(crate) fn plan<'a>(self, seed: u64) -> Plan<'a, P::Input> {
        let step = move |number| {
            Step::new(self.name, 1, move |_| self.draw(&mut Choices::seeded(seed, number)))
        };
        Plan { steps: Box::new((0..).map(step)), stages: Vec::new() }
    }

    pub(crate) fn laws() -> impl Iterator<Item = Self> {
        P::LAWS.iter().map(|law| Self {
            name: law.name,
            law: Some(law.name),
            fault: None,
            draw: law.draw,
            subject: law,
        })
    }
}

impl<P: Problem> Tester<P::Input> for Property<P> {
    /// A supervisor can see the input meanwhile.
    fn observe(&self, input: &P::Input, _purpose: Purpose) -> Result<Observation, Halt> {
        journaled(|| P::print(input), || self.subject.test(input)).map(Observation::compared)
    }

    fn name(&self) -> Option<String> {
        Some(self.fault.map_or("the fast solver".to_owned(), |name| format!("the fault {name}")))
    }

    fn blame(&self, found: &mut Found<P::Input>) -> Blame {
        if self.fault.is_some() { Blame::Subject(self.name()) } else { blame::<P>(found, self.law) }
    }
}
