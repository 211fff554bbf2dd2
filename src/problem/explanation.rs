//! How an answer arises, as data for a report to set as text or to draw.

/// The way to the right answer for one case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Which case this is.
    pub title: String,
    /// The reasoning, a line at a time.
    pub steps: Vec<String>,
    /// The same as a picture. One without cards is not drawn.
    pub figure: Figure,
}

impl Explanation {
    /// An explanation in words alone.
    pub fn new(title: impl Into<String>, steps: Vec<String>) -> Self {
        Self { title: title.into(), steps, figure: Figure::default() }
    }
}

/// Cards on their way from the input to the answer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    /// The deck at the start, by rising position. Positions may be left out.
    pub start: Vec<Place>,
    /// The right answer, each card with the position where it began.
    pub end: Vec<(Place, u64)>,
    /// What a wrong output holds instead, card by card.
    pub actual: Option<Vec<String>>,
}

/// A card at a position in a deck.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from the top, from 1.
    pub position: u64,
    /// The card as the judge writes it.
    pub face: String,
}
