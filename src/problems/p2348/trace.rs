//! Following one card through the shuffles, to explain an answer or to aim a generated deal.
//! No solver uses it, and it uses none.

use std::array;

use super::case::MOST_SHUFFLES;
use super::{Deal, HAND};

/// Where the card at `position` lay one shuffle earlier.
pub(super) fn earlier(cards: u64, position: u64) -> u64 {
    if position.is_multiple_of(2) { position / 2 } else { cards / 2 + position.div_ceil(2) }
}

/// Where the card at `position` lies one shuffle later.
pub(super) fn later(cards: u64, position: u64) -> u64 {
    let half = cards / 2;
    if position <= half { 2 * position } else { 2 * (position - half) - 1 }
}

/// The indices in the input of the player's cards, if there is a hand and m is within the judge's range.
pub(super) fn dealt_indices(cards: u64, deal: Deal) -> Option<[usize; HAND]> {
    let index = |round: usize| {
        let dealt = deal.player + round as u64 * deal.players;
        (0..deal.shuffles).fold(dealt, |position, _| earlier(cards, position)) as usize - 1
    };
    (cards >= deal.needed() && deal.shuffles <= MOST_SHUFFLES).then(|| array::from_fn(index))
}

/// The deals that show the card which begins at `origin`, each with as few players as can do that.
pub(super) fn deals_showing(
    cards: u64,
    origin: u64,
    most_players: u64,
) -> impl Iterator<Item = Deal> {
    let start = (origin <= cards / 2 * 2).then_some(origin);
    let positions = std::iter::successors(start, move |&at| Some(later(cards, at)));
    let deals = (0..=MOST_SHUFFLES).zip(positions).skip(1).map(|(shuffles, position)| {
        let players = position.div_ceil(HAND as u64);
        Deal { players, shuffles, player: (position - 1) % players + 1 }
    });
    deals.filter(move |deal| deal.players <= most_players && deal.needed() <= cards)
}
