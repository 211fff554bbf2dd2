//! Whatever is under test, and what it means for it to fail.

use std::io;

use crate::problem::{Flaw, Mark, Problem, Task, Verdict};

/// Whatever is under test: the [`Fast`](super::Fast) solver, a [`Fault`](crate::problem::Fault), a
/// [`Law`](crate::problem::Law) or an outside program.
pub trait Subject<P: Problem>: Sync {
    /// Runs the subject on one input, and says how it fails there, if it does.
    ///
    /// # Errors
    /// If the subject could not be run to its end.
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt>;

    /// Whether a run is another process. This is only the default of the three methods below.
    fn is_outside(&self) -> bool {
        false
    }

    /// Whether a search puts several cases into one input, where the problem allows that.
    fn takes_batches(&self) -> bool {
        self.is_outside()
    }

    /// Whether shrinking needs a clock.
    fn is_slow(&self) -> bool {
        self.is_outside()
    }

    /// Whether two runs on one input may differ, so that a failure must be seen again.
    fn may_be_flaky(&self) -> bool {
        self.is_outside()
    }
}

impl<P: Problem, S: Subject<P> + ?Sized> Subject<P> for &S {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        S::test(self, input)
    }

    fn is_outside(&self) -> bool {
        S::is_outside(self)
    }

    fn takes_batches(&self) -> bool {
        S::takes_batches(self)
    }

    fn is_slow(&self) -> bool {
        S::is_slow(self)
    }

    fn may_be_flaky(&self) -> bool {
        S::may_be_flaky(self)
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
    /// Whether another reading of the statement would accept the output.
    pub is_doubtful: bool,
    /// Whether it is known not to come on every run.
    pub(crate) is_flaky: bool,
    /// The line of the subject's source that is at fault, if that is known.
    pub(crate) line: Option<u32>,
    /// Where the outputs first differ, if whoever compared them has said.
    pub(crate) mark: Option<Mark>,
    pub(crate) transcript: Option<Box<super::Transcript>>,
}

impl Failure {
    /// A failure with no notes.
    pub fn new(verdict: Verdict, expected: String, actual: String) -> Self {
        Self {
            verdict,
            expected,
            actual,
            notes: Vec::new(),
            is_doubtful: false,
            is_flaky: false,
            line: None,
            mark: None,
            transcript: None,
        }
    }

    /// Adds what the problem can say of the output, if that is finished and wrong.
    pub(crate) fn diagnose<T: Task>(&mut self, task: &T, input: &T::Input) {
        let Self { verdict, expected, actual, notes, mark, .. } = self;
        let is_wrong = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if is_wrong && expected != actual && !actual.is_empty() {
            mark.get_or_insert_with(|| task.mark(expected, actual));
            notes.extend(task.diagnose(input, expected, actual));
        }
    }

    pub(crate) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

/// An input, and how a subject fails on it.
pub struct Counterexample<P: Problem> {
    /// The input.
    pub input: P::Input,
    /// What went wrong on it.
    pub failure: Failure,
}

/// A [`Counterexample`] by the type of its input alone.
#[derive(Clone)]
pub(crate) struct Found<Input> {
    pub(crate) input: Input,
    pub(crate) failure: Failure,
}

impl<P: Problem> From<Counterexample<P>> for Found<P::Input> {
    fn from(Counterexample { input, failure }: Counterexample<P>) -> Self {
        Self { input, failure }
    }
}

impl<P: Problem> From<Found<P::Input>> for Counterexample<P> {
    fn from(Found { input, failure }: Found<P::Input>) -> Self {
        Self { input, failure }
    }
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
    /// Something other than the subject is at fault.
    #[error(transparent)]
    Flawed(#[from] Flaw),
}

impl Halt {
    /// Gives a flaw its input, if it has none.
    pub(crate) fn on(self, input: &str) -> Self {
        match self {
            Self::Flawed(flaw) if flaw.input.is_none() => flaw.on(input.to_owned()).into(),
            halt => halt,
        }
    }
}
