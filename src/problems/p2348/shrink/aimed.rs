//! Smaller shapes that deal the same card again. A failure may rest on where a dealt card lay, and
//! almost any change of a number deals other cards.

use std::iter::once;

use super::super::case::MOST_PLAYERS;
use super::super::trace::{deals_showing, dealt_indices};
use super::Shape;
use crate::problem::moves::{lower, rounder};

/// For each card of the hand, and this deck or a smaller one, the least deal that shows that card.
/// The cards nearest to a landmark come first.
pub(super) fn shapes(Shape { cards, deal }: Shape) -> impl Iterator<Item = Shape> {
    let indices = dealt_indices(cards, deal).into_iter().flatten();
    let mut places: Vec<Place> = indices.flat_map(|it| Place::of(cards, it as u64 + 1)).collect();
    places.sort_by_key(|place| place.offset.abs());
    places.dedup();
    places.into_iter().flat_map(move |place| {
        let sizes = lower(cards, 1).chain(rounder(cards, 1)).chain(once(cards));
        sizes.filter_map(move |cards| {
            let deal = deals_showing(cards, place.origin(cards)?, MOST_PLAYERS).min()?;
            Some(Shape { cards, deal })
        })
    })
}

/// Where a card lies, counted from one of the [`landmarks`].
#[derive(Clone, Copy, PartialEq)]
struct Place {
    landmark: usize,
    offset: i64,
}

/// The top, the middle and the bottom of the cards that are shuffled.
fn landmarks(cards: u64) -> [u64; 3] {
    [0, cards / 2, cards / 2 * 2]
}

impl Place {
    /// Counted from the nearest landmark, and from the top.
    fn of(cards: u64, origin: u64) -> [Self; 2] {
        let from = |landmark: usize| Self {
            landmark,
            offset: origin as i64 - landmarks(cards)[landmark] as i64,
        };
        let nearest = [0, 1, 2].map(from).into_iter().min_by_key(|place| place.offset.abs());
        [nearest.unwrap_or(from(0)), from(0)]
    }

    fn origin(self, cards: u64) -> Option<u64> {
        landmarks(cards)[self.landmark].checked_add_signed(self.offset).filter(|&it| it > 0)
    }
}
