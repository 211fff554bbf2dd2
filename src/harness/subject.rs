//! Whatever is under test, and what it means for it to fail.

use std::io;

use super::panics;
use crate::problem::{Disagreement, Fault, Law, Problem, Verdict, output};

/// Whatever is under test: the [`Fast`] solver, a [`Fault`], a [`Law`] or an outside program.
pub trait Subject<P: Problem>: Sync {
    /// Runs the subject on one input, and says how it fails there, if it does.
    ///
    /// # Errors
    /// If the subject could not be run to its end.
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt>;

    /// Whether a run is another process. It then gets cases in batches, may be slow, and may not
    /// do the same thing twice.
    fn is_outside(&self) -> bool {
        false
    }
}

impl<P: Problem, S: Subject<P> + ?Sized> Subject<P> for &S {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        S::test(self, input)
    }

    fn is_outside(&self) -> bool {
        S::is_outside(self)
    }
}

/// How a subject failed on an input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Failure {
    /// The kind of failure.
    pub verdict: Verdict,
    /// The right output.
    pub expected: String,
    /// What the subject gave, as far as it got.
    pub actual: String,
    /// What else is known, a line each: a panic's message, a signal, a hint.
    pub notes: Vec<String>,
}

impl Failure {
    /// A failure with no notes.
    pub fn new(verdict: Verdict, expected: String, actual: String) -> Self {
        Self { verdict, expected, actual, notes: Vec::new() }
    }

    fn panicked(expected: String, message: &str) -> Self {
        let notes = vec![format!("It panicked: {message}")];
        Self { notes, ..Self::new(Verdict::RuntimeError, expected, String::new()) }
    }

    fn wrong(Disagreement { expected, actual }: Disagreement) -> Self {
        let alike = "The answers print alike, but differ: equal text hides the mistake here.";
        let notes = if expected == actual { vec![alike.to_owned()] } else { Vec::new() };
        Self { notes, ..Self::new(Verdict::WrongAnswer, expected, actual) }
    }
}

/// An input, and how a subject fails on it.
pub struct Counterexample<P: Problem> {
    /// The input.
    pub input: P::Input,
    /// What went wrong on it.
    pub failure: Failure,
}

/// Why a job ended with no verdict.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// It was asked to stop.
    #[error("interrupted")]
    Interrupted,
    /// The subject could not be run.
    #[error(transparent)]
    Broken(#[from] io::Error),
}

/// The problem's own fast solver, as a subject.
#[derive(Clone, Copy, Debug)]
pub struct Fast;

impl<P: Problem> Subject<P> for Fast {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        Ok(against_reference::<P>(P::fast, input))
    }
}

impl<P: Problem> Subject<P> for Fault<P> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        Ok(against_reference::<P>(self.solve, input))
    }
}

impl<P: Problem> Subject<P> for Law<P> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        Ok(match panics::catch(|| (self.check)(input)) {
            Ok(checked) => checked.err().map(Failure::wrong),
            Err(message) => Some(Failure::panicked(output(&P::reference(input)), &message)),
        })
    }
}

fn against_reference<P: Problem>(
    solve: fn(&P::Input) -> P::Answer,
    input: &P::Input,
) -> Option<Failure> {
    let expected = P::reference(input);
    match panics::catch(|| solve(input)) {
        Ok(actual) => Disagreement::check(expected, actual).err().map(Failure::wrong),
        Err(message) => Some(Failure::panicked(output(&expected), &message)),
    }
}
