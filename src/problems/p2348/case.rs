//! Inputs and answers, which make sense by construction.

use std::ops::RangeInclusive;

use super::Card;
use crate::problem::Rules;

/// The number of cards that each player needs.
pub const HAND: usize = 4;

/// The ranges of n, k and m.
pub(super) struct Bounds {
    pub(super) players: RangeInclusive<u64>,
    pub(super) cards: RangeInclusive<u64>,
    pub(super) shuffles: RangeInclusive<u64>,
}

/// What the statement allows.
pub(super) const LEGAL: Bounds = Bounds { players: 1..=1000, cards: 1..=100_000, shuffles: 1..=80 };

/// What the solvers take.
pub(super) const DOMAIN: Bounds =
    Bounds { players: 1..=10_000_000, cards: 1..=10_000_000, shuffles: 0..=u64::MAX };

pub(super) const MOST_PLAYERS: u64 = *LEGAL.players.end();
pub(super) const MOST_CARDS: u64 = *LEGAL.cards.end();
pub(super) const MOST_SHUFFLES: u64 = *LEGAL.shuffles.end();

impl Bounds {
    pub(super) fn under(rules: Rules) -> Self {
        if rules == Rules::Strict { LEGAL } else { DOMAIN }
    }

    pub(super) fn hold(&self, cards: u64, deal: Deal) -> bool {
        self.cards.contains(&cards)
            && self.players.contains(&deal.players)
            && self.shuffles.contains(&deal.shuffles)
    }
}

/// What is done with a deck: `shuffles` (m) shuffles, a deal to `players` (n), and a look at the
/// hand of `player` (p).
///
/// Deals are ordered by (n, m, p).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deal {
    pub(super) players: u64,
    pub(super) shuffles: u64,
    pub(super) player: u64,
}

impl Deal {
    /// Takes n, m and p in the statement's order, if 1 ≤ p ≤ n ≤ 10⁷. m may be any number.
    pub fn new(players: u64, shuffles: u64, player: u64) -> Option<Self> {
        let is_seated = DOMAIN.players.contains(&players) && (1..=players).contains(&player);
        is_seated.then_some(Self { players, shuffles, player })
    }

    /// n, the number of players.
    pub fn players(self) -> u64 {
        self.players
    }

    /// m, the number of shuffles.
    pub fn shuffles(self) -> u64 {
        self.shuffles
    }

    /// p, the player whose hand is asked for, counted from 1.
    pub fn player(self) -> u64 {
        self.player
    }

    /// 4n, the cards that the whole table needs.
    pub(super) fn needed(self) -> u64 {
        HAND as u64 * self.players
    }
}

/// A deck, and what is done with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) deck: Vec<Card>,
    pub(super) deal: Deal,
}

impl Case {
    /// Pairs a deck with a deal, if it holds from 1 to 10⁷ cards. They may repeat.
    pub fn new(deck: Vec<Card>, deal: Deal) -> Option<Self> {
        DOMAIN.cards.contains(&(deck.len() as u64)).then_some(Self { deck, deal })
    }

    /// The k cards at the start, from the top.
    pub fn deck(&self) -> &[Card] {
        &self.deck
    }

    /// What is done with them.
    pub fn deal(&self) -> Deal {
        self.deal
    }

    /// Has something else done with the same cards.
    pub fn set_deal(&mut self, deal: Deal) {
        self.deal = deal;
    }

    pub(super) fn cards(&self) -> u64 {
        self.deck.len() as u64
    }

    /// Runs a solver on positions for cards, so that no repeated face can hide a mistake.
    pub(super) fn solve(&self, solver: Solver) -> Hand {
        self.hand(on_positions(solver, self.cards(), self.deal))
    }

    /// The hand of the cards that began at these positions.
    pub(super) fn hand(&self, origins: Option<[u64; HAND]>) -> Hand {
        Hand(origins.map(|origins| origins.map(|origin| (origin, self.deck[origin as usize - 1]))))
    }
}

pub(super) type Solver = fn(&[u32], Deal) -> Option<[u32; HAND]>;

/// Where the cards that `solver` deals from a deck of `cards` began.
pub(super) fn on_positions(solver: Solver, cards: u64, deal: Deal) -> Option<[u64; HAND]> {
    let labels: Vec<u32> = (1..cards as u32 + 1).collect();
    solver(&labels, deal).map(|hand| hand.map(u64::from))
}

/// Four cards, or "not enough". It displays as the judge's output.
///
/// Hands are equal only if their cards began at the same positions, whatever their faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand(pub(super) Option<[(u64, Card); HAND]>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_player_sits_at_the_table_and_there_is_a_deck() {
        assert_eq!(
            [Deal::new(2, 1, 3), Deal::new(0, 1, 0), Deal::new(10_000_001, 1, 1)],
            [None; 3]
        );
        let deal = Deal::new(3, u64::MAX, 2).unwrap();
        assert_eq!((deal.players(), deal.shuffles(), deal.player()), (3, u64::MAX, 2));
        assert!(Case::new(Vec::new(), deal).is_none());
    }

    #[test]
    fn equal_faces_do_not_make_equal_hands() {
        let case = Case::new(Card::sorted(1).repeat(4), Deal::new(1, 1, 1).unwrap()).unwrap();
        let (one, other) = (case.hand(Some([1, 2, 3, 4])), case.hand(Some([2, 1, 3, 4])));
        assert_eq!(one.to_string(), other.to_string());
        assert_ne!(one, other);
    }
}
