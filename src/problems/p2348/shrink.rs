//! Smaller inputs: by (k, n, m, p), and then with cards that are easier to tell apart.

mod aimed;
mod decks;

use std::iter::once;

use super::case::{DOMAIN, LEGAL, MOST_SHUFFLES};
use super::{Case, Deal, HAND};
use crate::problem::moves::{self, coarse_chunks, leaps, steps};
use crate::problems::clamp;

/// The numbers of an input, in the order that says which is smaller.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shape {
    cards: u64,
    deal: Deal,
}

impl Shape {
    fn new(cards: u64, players: u64, shuffles: u64, player: u64) -> Self {
        let players = players.max(1);
        Self { cards, deal: Deal { players, shuffles, player: player.clamp(1, players) } }
    }

    fn of(case: &Case) -> Self {
        Self { cards: case.cards(), deal: case.deal }
    }

    /// The same deal with other cards; and with fewer players, if those would be short.
    fn with_cards(self, cards: u64) -> [Self; 2] {
        let Deal { players, shuffles, player } = self.deal;
        [players.min(cards / HAND as u64), players].map(|n| Self::new(cards, n, shuffles, player))
    }

    fn is_legal(self) -> bool {
        LEGAL.hold(self.cards, self.deal)
    }

    /// Whether this may take the place of `other`. A legal shape only gives way to a legal one.
    fn improves_on(self, other: Self) -> bool {
        self < other && if other.is_legal() { LEGAL } else { DOMAIN }.hold(self.cards, self.deal)
    }
}

/// The candidates for a case. Those of a legal case are legal.
pub(super) fn cases(case: &Case) -> impl Iterator<Item = Case> {
    let shape = Shape::of(case);
    let allowed = move |smaller: &Shape| smaller.improves_on(shape);
    let decks = decks::Decks::of(case);

    let likely = boldest(shape).chain(lowered(shape, leaps)).filter(allowed);
    let cut_out = coarse_chunks(case.deck.len())
        .skip(1)
        .map(|chunk| [&case.deck[..chunk.start], &case.deck[chunk.end..]].concat())
        .map(move |deck| Case { deal: shape.with_cards(deck.len() as u64)[0].deal, deck });
    let aimed = aimed::shapes(shape).filter(allowed);
    let careful = lowered(shape, steps).chain(small_tables(shape)).filter(allowed);
    // Below the smallest full deal lie only decks too short to shuffle, which `careful` has tried.
    let is_worth_it = shape != Shape::new(HAND as u64, 1, 1, 1);
    let last_resort = sweeps(shape).take_while(move |_| is_worth_it).filter(allowed);

    likely
        .flat_map(move |smaller| decks.every_way(smaller))
        .chain(cut_out)
        .chain(decks.plainer())
        .chain(aimed.map(move |smaller| decks.likeliest(smaller)))
        .chain(careful.flat_map(move |smaller| decks.every_way(smaller)))
        .chain(last_resort.map(move |smaller| decks.likeliest(smaller)))
}

/// The smallest shapes of all, and then this one with its deal at the lowest.
fn boldest(Shape { cards, deal }: Shape) -> impl Iterator<Item = Shape> {
    let legal = Shape::new(
        clamp(cards, &LEGAL.cards),
        clamp(deal.players, &LEGAL.players),
        clamp(deal.shuffles, &LEGAL.shuffles),
        deal.player,
    );
    [1, HAND as u64, cards].map(|cards| Shape::new(cards, 1, 1, 1)).into_iter().chain(once(legal))
}

/// Each field lowered by `moves`; n both alone and with four cards less for each player less.
fn lowered<I: Iterator<Item = u64>>(
    shape: Shape,
    moves: fn(u64, u64) -> I,
) -> impl Iterator<Item = Shape> {
    let Shape { cards, deal: Deal { players, shuffles, player } } = shape;
    let fewer_players = moves(players, 1).flat_map(move |n| {
        let paired = cards.saturating_sub(HAND as u64 * (players - n));
        [paired, cards].map(|k| Shape::new(k, n, shuffles, player))
    });
    (moves(cards, 1).flat_map(move |k| shape.with_cards(k)))
        .chain(fewer_players)
        .chain(moves(shuffles, 1).map(move |m| Shape::new(cards, players, m, player)))
        .chain(moves(player, 1).map(move |p| Shape::new(cards, players, shuffles, p)))
}

/// Every table of a few cards, up to one player too many, with a few counts of shuffles.
fn small_tables(shape: Shape) -> impl Iterator<Item = Shape> {
    const FEW_CARDS: u64 = 16;
    let tables = (1..=FEW_CARDS).flat_map(|k| (1..=k / HAND as u64 + 1).map(move |n| (k, n)));
    tables.flat_map(move |(k, n)| {
        let counts = [1, 2, shape.deal.shuffles, MOST_SHUFFLES - 1, MOST_SHUFFLES];
        counts.into_iter().flat_map(move |m| (1..=n).map(move |p| Shape::new(k, n, m, p)))
    })
}

/// The general last resort. Each shape also comes with as many players as its cards can serve.
fn sweeps(Shape { cards, deal }: Shape) -> impl Iterator<Item = Shape> {
    let ranges = |earlier: &[u64]| match *earlier {
        [] => LEGAL.cards,
        [_] => LEGAL.players,
        [_, _] => LEGAL.shuffles,
        [_, players, ..] => 1..=players,
    };
    let numbers = moves::sweeps([cards, deal.players, deal.shuffles, deal.player], ranges);
    numbers.flat_map(|[k, n, m, p]| Shape::new(k, n, m, p).with_cards(k))
}

/// Moves overlap, so a broken one may only slow the shrinker down. Hence each is tested alone.
#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(Shape { cards, deal }: Shape) -> [u64; 4] {
        [cards, deal.players, deal.shuffles, deal.player]
    }

    #[test]
    fn a_legal_shape_gives_way_only_to_a_smaller_legal_one() {
        let [legal, illegal] = [80, 81].map(|m| move |k| Shape::new(k, 1, m, 1));
        assert!(legal(5).improves_on(legal(6)) && illegal(5).improves_on(illegal(6)));
        assert!(!legal(6).improves_on(legal(6)) && !illegal(5).improves_on(legal(6)));
    }

    #[test]
    fn each_field_is_lowered_and_so_is_the_whole_table() {
        let shapes = lowered(Shape::new(41, 10, 9, 8), |value, _| once(value - 3));
        let fewer_cards = [[38, 9, 9, 8], [38, 10, 9, 8]];
        let fewer_players = [[29, 7, 9, 7], [41, 7, 9, 7]];
        let others = [[41, 10, 6, 8], [41, 10, 9, 5]];
        assert!(shapes.map(numbers).eq([fewer_cards, fewer_players, others].concat()));
    }

    #[test]
    fn small_tables_go_up_to_one_player_too_many() {
        let tables = small_tables(Shape::new(99, 9, 40, 9)).map(numbers);
        let fullest = tables.filter(|&[k, _, _, p]| k == 11 && p >= 3);
        assert!(fullest.eq([1, 2, 40, 79, 80].map(|m| [11, 3, m, 3])));
    }
}
