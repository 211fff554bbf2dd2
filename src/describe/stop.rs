//! Why a description did not get to its end.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

use crate::problem::ParseError;
use crate::text::Count;

/// The most numbers, letters and rounds in one input.
pub(crate) const MOST_VALUES: usize = 10_000_000;

/// Set by a program that catches signals. Every description then stops shortly.
pub(crate) static INTERRUPTION: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The end of reading, drawing or replaying one input. A description passes it on with `?`.
#[derive(Debug)]
pub struct Stop(Box<(usize, Reason)>);

#[derive(Debug)]
pub(crate) enum Reason {
    /// The text is no input.
    Unreadable(ParseError),
    /// This was expected, and the numbers so far rule it out.
    Rejected(String),
    TooLarge,
    Interrupted,
    /// It is within the limit, but too large for a mere trial.
    Costly,
    /// The description is wrong in this way, and may be mended so.
    Broken {
        cause: String,
        fix: Option<String>,
    },
}

impl Stop {
    pub(crate) fn new(place: usize, reason: Reason) -> Self {
        Self(Box::new((place, reason)))
    }

    pub(crate) fn broken(place: usize, cause: String, fix: Option<String>) -> Self {
        Self::new(place, Reason::Broken { cause, fix })
    }

    /// Why no input could be drawn.
    pub(crate) fn cause(&self) -> String {
        match self.reason() {
            Reason::Rejected(expected) => {
                format!("no input can be drawn, or almost none: each attempt needed {expected}")
            }
            Reason::TooLarge | Reason::Costly => {
                format!(
                    "even its smallest input has more than {} values",
                    Count(MOST_VALUES as u64)
                )
            }
            Reason::Interrupted => "interrupted".to_owned(),
            Reason::Broken { cause, .. } => cause.clone(),
            Reason::Unreadable(error) => error.to_string(),
        }
    }

    /// Where in its own text the description was.
    pub(crate) fn place(&self) -> usize {
        self.0.0
    }

    pub(crate) fn reason(&self) -> &Reason {
        &self.0.1
    }

    pub(crate) fn is_rejection(&self) -> bool {
        matches!(self.reason(), Reason::Rejected(_))
    }
}

impl From<ParseError> for Stop {
    fn from(error: ParseError) -> Self {
        Self::new(0, Reason::Unreadable(error))
    }
}
