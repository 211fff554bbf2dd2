//! Whatever decides which input comes next.

use std::time::Duration;

use super::{Observation, Purpose};
use crate::problem::{Flaw, Input};

/// Proposes inputs, and is told what came of each.
pub(crate) trait Strategy<'a>: Send {
    fn propose(&mut self) -> Option<Step<'a>>;

    /// Whether it makes any use of what it is told. If not, a search need not wait to tell it.
    fn learns(&self) -> bool {
        false
    }

    fn tell(&mut self, _result: Tried) {}

    /// Each stage that has an end, with its number of cases.
    fn stages(&self) -> Vec<(Stage, u64)> {
        Vec::new()
    }
}

/// One input of a search, not yet made: threads make their own.
pub(crate) struct Step<'a> {
    /// The part of the search that it belongs to.
    pub(crate) stage: Stage,
    pub(crate) purpose: Purpose,
    /// Comes back with its result, for a strategy that must know which that is.
    pub(crate) tag: u64,
    /// The number of cases in it.
    pub(crate) cases: u64,
    /// Makes the case with a given index.
    pub(crate) case: Box<dyn Fn(u64) -> Result<Input, Flaw> + Send + 'a>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// The inputs that run first, and use up no budget.
    Saved,
    Boundaries,
    Small,
    Pack,
    Walk(&'static str),
    /// What the arm of the learner with this index has proposed.
    Arm(usize),
    Open,
}

impl Stage {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Boundaries => "boundaries",
            Self::Small => "small cases",
            Self::Pack => "test pack",
            Self::Walk(name) => name,
            Self::Saved | Self::Arm(_) | Self::Open => "other cases",
        }
    }
}

/// A step that was run.
pub(crate) struct Tried {
    pub(crate) stage: Stage,
    pub(crate) purpose: Purpose,
    pub(crate) tag: u64,
    pub(crate) input: Input,
    pub(crate) observation: Observation,
    /// The time that making and running it took.
    pub(crate) elapsed: Duration,
}

impl<'a> Step<'a> {
    pub(crate) fn new(
        stage: Stage,
        cases: u64,
        case: impl Fn(u64) -> Result<Input, Flaw> + Send + 'a,
    ) -> Self {
        Self { stage, purpose: Purpose::Search, tag: 0, cases, case: Box::new(case) }
    }

    /// An input of these cases.
    pub(crate) fn of(stage: Stage, cases: Vec<Input>) -> Self {
        Self::new(stage, cases.len() as u64, move |index| Ok(cases[index as usize].clone()))
    }
}
