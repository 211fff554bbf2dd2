//! Why a description did not get to its end.

use crate::problem::ParseError;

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
    /// It is within the limit, but too large for a mere trial.
    Costly,
    /// The description is wrong, in this way.
    Broken(String),
}

impl Stop {
    pub(crate) fn new(place: usize, reason: Reason) -> Self {
        Self(Box::new((place, reason)))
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
