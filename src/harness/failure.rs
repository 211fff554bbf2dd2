//! What it means for a subject to fail, and why a job may end with no verdict.

use std::io;

use crate::problem::{Disagreement, Flaw, Input, Mark, Task, Verdict};

/// How a subject failed on an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub(crate) verdict: Verdict,
    /// The right output.
    pub(crate) expected: String,
    /// What the subject gave, as far as it got.
    pub(crate) actual: String,
    /// What else is known, a line each: a panic's message, a signal, a hint.
    pub(crate) notes: Vec<String>,
    /// Whether another reading of the statement would accept the output.
    pub(crate) is_doubtful: bool,
    /// Whether it is known not to come on every run.
    pub(crate) is_flaky: bool,
    /// The line of the subject's source that is at fault, if that is known.
    pub(crate) line: Option<u32>,
    /// Where the outputs first differ, if whoever compared them has said.
    pub(crate) mark: Option<Mark>,
    pub(crate) transcript: Option<Box<super::Transcript>>,
}

impl Failure {
    pub(crate) fn new(verdict: Verdict, expected: String, actual: String) -> Self {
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

    pub(crate) fn panicked(expected: String, message: &str) -> Self {
        Self::new(Verdict::RuntimeError, expected, String::new())
            .noting(format!("It panicked: {message}"))
    }

    /// Adds what the problem can say of the output, if that is finished and wrong.
    pub(crate) fn diagnose(&mut self, task: &dyn Task, input: &Input) {
        let Self { verdict, expected, actual, notes, mark, .. } = self;
        let is_wrong = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if is_wrong && expected != actual && !actual.is_empty() {
            let (place, facts) = task.diagnose(input, expected, actual);
            mark.get_or_insert(place);
            notes.extend(facts);
        }
    }

    pub(crate) fn noting(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }
}

impl From<Disagreement> for Failure {
    fn from(Disagreement { expected, actual }: Disagreement) -> Self {
        const ALIKE: &str =
            "The answers print alike, but differ: equal text hides the mistake here.";
        let notes = Vec::from_iter((expected == actual).then(|| ALIKE.to_owned()));
        Self { notes, ..Self::new(Verdict::WrongAnswer, expected, actual) }
    }
}

/// An input, and how a subject fails on it.
#[derive(Clone)]
pub(crate) struct Found {
    pub(crate) input: Input,
    pub(crate) failure: Failure,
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
