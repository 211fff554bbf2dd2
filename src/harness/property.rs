//! All that is claimed of a problem's inputs, as one list for `verify` and for every engine.

use super::audit::Audit;
use super::plan::{Plan, Step};
use super::supervise::journaled;
use super::{Failure, Fast, Halt, Subject};
use crate::problem::{Choices, Flaw, Problem};

/// A claim, with the generator of the inputs on which it is tried.
pub(crate) struct Property<P: Problem> {
    pub(crate) name: &'static str,
    /// The name again, if it is one of the problem's laws.
    pub(crate) law: Option<&'static str>,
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
    pub(crate) const AGREEMENT: Self =
        Self { name: "fast equals the reference", law: None, draw: P::generate, subject: &Fast };

    pub(crate) const AUDIT: Self = Self {
        name: "generated and shrunk inputs are legal",
        law: None,
        draw: P::generate,
        subject: &Audit,
    };

    /// Agreement with the reference, claimed of another subject than the fast solver.
    pub(crate) fn agreement_of(subject: &'static dyn Subject<P>) -> Self {
        Self { subject, ..Self::AGREEMENT }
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
            draw: law.draw,
            subject: law,
        })
    }

    /// Tries it on one input, which a supervisor can see meanwhile.
    pub(crate) fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        journaled(|| P::print(input), || self.subject.test(input))
    }
}
