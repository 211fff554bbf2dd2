//! The small inputs at the bounds, with which a description is tried out and a search begins.

use super::draw::{Profile, Sizes, Style};
use super::{Description, Reason, Stop, Text};
use crate::problem::Choices;

/// Small inputs with every value at one of its bounds: their names, their reach and their style.
const BOUNDS: [(&str, u64, Style); 7] = [
    ("simplest", 0, Style::Simplest),
    ("smallest-lowest", 0, Style::Lowest),
    ("smallest-highest", 0, Style::Highest),
    ("tiny-simplest", 1, Style::Simplest),
    ("tiny-edges", 2, Style::Edges),
    ("small-lowest", 4, Style::Lowest),
    ("small-highest", 4, Style::Highest),
];

/// About as many values as can be drawn at once.
const BRIEF_WORK: usize = 2_000_000;

fn at_a_bound(size_reach: u64, style: Style) -> Profile {
    Profile { sizes: Sizes::Highest, style: Some(style), ..Profile::within(size_reach, u128::MAX) }
}

fn trial_contents() -> Choices {
    Choices::seeded(0, 0).contents()
}

impl Description<'_> {
    /// Draws a few small inputs, so that most mistakes show before any search.
    pub(crate) fn try_out(&self) -> Result<(), Stop> {
        let (cheap, contents) = (self.cheap(), &mut trial_contents());
        let mut draw =
            |&(_, reach, style)| cheap.draw_as(at_a_bound(reach, style), contents).map(drop);
        match BOUNDS.iter().try_for_each(&mut draw) {
            Err(stop) if matches!(stop.reason(), Reason::Costly) => {
                self.hopeless_line().map_or(Ok(()), Err)
            }
            tried => tried,
        }
    }

    /// Where even the smallest input is large, too few can be drawn at once to tell an impossible
    /// line from an unlikely one. It is impossible if it also stops thousands of miniatures.
    fn hopeless_line(&self) -> Option<Stop> {
        let brief = Self { most_work: BRIEF_WORK, ..*self };
        let large = brief.plainest().err().filter(Stop::is_rejection)?;
        let miniatures = Self { miniature: Some(large.place()), ..self.cheap() };
        let small = miniatures.plainest().err().filter(Stop::is_rejection)?;
        (large.place() == small.place()).then_some(large)
    }

    fn plainest(&self) -> Result<Text, Stop> {
        self.draw_as(at_a_bound(0, Style::Simplest), &mut trial_contents())
    }

    pub(super) fn at_the_bounds(
        &self,
        contents: &mut Choices,
    ) -> Result<Vec<(&'static str, Text)>, Stop> {
        let draw = |(name, reach, style)| {
            Ok((name, self.or_the_plainest(self.draw_as(at_a_bound(reach, style), contents))?))
        };
        BOUNDS.into_iter().map(draw).collect()
    }

    /// What was `drawn`, or else the first input of [`try_out`](Self::try_out), so that no search runs dry.
    pub(super) fn or_the_plainest(&self, drawn: Result<Text, Stop>) -> Result<Text, Stop> {
        match drawn {
            Err(stop) if stop.is_rejection() => {
                self.cheap().plainest().or_else(|_| self.plainest()).or(Err(stop))
            }
            drawn => drawn,
        }
    }
}
