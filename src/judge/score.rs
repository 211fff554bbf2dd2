//! What a checker or an interactor awards, and which of two awards is the better.

use std::cmp::Ordering;
use std::fmt::{self, Display, Formatter};

use crate::problem::Goal;

#[derive(Clone, Debug)]
pub(super) enum Score {
    /// It accepts outright, and nothing is better.
    Full,
    Points(f64),
    /// A text from which only the judge's own scorer gets points: testlib's `points_info`.
    Info(String),
}

impl Score {
    /// `Greater` if it is the better one. Two texts that differ have no order.
    pub(super) fn compare(&self, other: &Self, goal: Option<Goal>) -> Option<Ordering> {
        /// Two right outputs may differ in how their points were rounded.
        const SLACK: f64 = 1e-9;
        match (self, other) {
            (Self::Full, Self::Full) => Some(Ordering::Equal),
            (Self::Full, _) => Some(Ordering::Greater),
            (_, Self::Full) => Some(Ordering::Less),
            (Self::Points(a), Self::Points(b)) if (a - b).abs() <= SLACK * b.abs().min(1e3) => {
                Some(Ordering::Equal)
            }
            (Self::Points(a), Self::Points(b)) if goal == Some(Goal::Min) => b.partial_cmp(a),
            (Self::Points(a), Self::Points(b)) => a.partial_cmp(b),
            (Self::Info(a), Self::Info(b)) if a == b => Some(Ordering::Equal),
            _ => None,
        }
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("full points"),
            Self::Points(1.0) => f.write_str("1 point"),
            Self::Points(points) => write!(f, "{points} points"),
            Self::Info(text) => write!(f, "`points_info={text}`"),
        }
    }
}
