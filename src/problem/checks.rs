//! The optional checks that a problem can bring: known answers, classes, laws, faults and more.

use std::fmt::Display;

use super::{Choices, Problem, Verdict, output};

/// A kind of case: its name, and the test for it on an input of one case.
pub type Class<P> = (&'static str, fn(&<P as Problem>::Input) -> bool);

/// A judge input, and its output as worked out from the statement or given with it.
#[derive(Clone, Copy, Debug)]
pub struct KnownAnswer {
    /// The judge's input.
    pub input: &'static str,
    /// The judge's output.
    pub output: &'static str,
}

/// One method of a reference.
pub struct Reference<P: Problem> {
    /// Its name, as [`Problem::oracle`] gives it.
    pub name: &'static str,
    /// Gives its answer, or `None` where that would take long.
    pub solve: fn(&P::Input) -> Option<P::Answer>,
}

/// A small space of cases that a search goes through whole, such as every value of one field.
#[derive(Clone, Copy)]
pub struct Walk<Input> {
    /// What is walked. A search that is cut short says how far it came.
    pub name: &'static str,
    /// The number of cases.
    pub cases: u64,
    /// About how many ordinary cases one of these takes the time of. A search runs as many
    /// between two of them.
    pub cost: u64,
    /// Makes the case with a number, counted from 0. What the number leaves open is drawn.
    pub case: fn(u64, &mut Choices) -> Input,
}

/// A property that holds for every input.
///
/// It depends on the input alone, so a saved input is enough to see it fail again.
pub struct Law<P: Problem> {
    /// What the law says.
    pub name: &'static str,
    /// Makes an input to try it on.
    pub draw: fn(&mut Choices) -> P::Input,
    /// Tries it.
    pub check: fn(&P::Input) -> Result<(), Disagreement>,
}

impl<P: Problem> Law<P> {
    /// A law that is tried on the inputs of the problem's own generator.
    pub const fn new(name: &'static str, check: fn(&P::Input) -> Result<(), Disagreement>) -> Self {
        Self { name, draw: P::generate, check }
    }
}

/// The two sides of a law, where they should be equal and are not.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected:\n{expected}actual:\n{actual}")]
pub struct Disagreement {
    pub(crate) expected: String,
    pub(crate) actual: String,
}

impl Disagreement {
    /// Compares two values.
    ///
    /// # Errors
    /// If they differ.
    pub fn check<T: PartialEq + Display>(expected: T, actual: T) -> Result<(), Self> {
        if expected == actual {
            Ok(())
        } else {
            Err(Self { expected: output(&expected), actual: output(&actual) })
        }
    }

    /// Fails with the claim `expected` beside the `actual` finding, unless the claim `holds`.
    pub(crate) fn unless(holds: bool, expected: &str, actual: impl Display) -> Result<(), Self> {
        if holds {
            Ok(())
        } else {
            Err(Self { expected: output(&expected), actual: output(&actual) })
        }
    }
}

/// A solver with a plausible mistake in it.
pub struct Fault<P: Problem> {
    /// The name that `--fault` takes.
    pub name: &'static str,
    /// The mistake, in one line.
    pub description: &'static str,
    /// The verdict that it should get.
    pub verdict: Verdict,
    /// The solver.
    pub solve: fn(&P::Input) -> P::Answer,
}

/// A space of inputs that is checked whole, in independent parts.
pub struct Enumeration<P: Problem> {
    /// The number of parts.
    pub parts: u64,
    /// Checks a part, counted from 0. Gives the number of comparisons made, or an input that
    /// [`Problem::fast`] gets wrong.
    pub check: fn(u64) -> Result<u64, P::Input>,
    /// Exactly what is enumerated.
    pub covered: &'static [&'static str],
    /// What is not.
    pub not_covered: &'static [&'static str],
}
