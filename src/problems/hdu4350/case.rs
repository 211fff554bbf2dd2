//! Inputs and answers, which make sense by construction.

use std::ops::RangeInclusive;

use crate::problem::Rules;

/// The number of cards in a deck.
pub const CARDS: usize = 52;

/// The cards 1 to 52, from the top.
pub type Deck = [u8; CARDS];

/// The deck in rising order.
pub const SORTED: Deck = {
    let mut deck = [1; CARDS];
    let mut index = 1;
    while index < CARDS {
        deck[index] = deck[index - 1] + 1;
        index += 1;
    }
    deck
};

/// The last position, and the highest card.
pub(super) const BOTTOM: u64 = CARDS as u64;

/// The number of pairs (L, R).
pub(super) const BLOCKS: u64 = BOTTOM * (BOTTOM + 1) / 2;

/// The ranges of T and N.
pub(super) struct Bounds {
    pub(super) cases: RangeInclusive<u64>,
    pub(super) steps: RangeInclusive<u64>,
}

/// What the statement allows.
pub(super) const LEGAL: Bounds = Bounds { cases: 1..=1000, steps: 0..=1_000_000_000 };

/// What the solvers take.
pub(super) const DOMAIN: Bounds = Bounds { cases: 1..=1_000_000, steps: 0..=u64::MAX };

/// The highest N that the statement allows.
pub(super) const MOST_STEPS: u64 = *LEGAL.steps.end();

impl Bounds {
    pub(super) fn under(rules: Rules) -> Self {
        if rules == Rules::Strict { LEGAL } else { DOMAIN }
    }
}

/// What is done to a deck: `steps` (N) times, the block from `left` (L) to `right` (R) goes on top.
///
/// Cuts are ordered by (R, L, N).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cut {
    pub(super) right: u64,
    pub(super) left: u64,
    pub(super) steps: u64,
}

impl Cut {
    /// Takes N, L and R in the statement's order, if 1 ≤ L ≤ R ≤ 52. N may be any number.
    pub fn new(steps: u64, left: u64, right: u64) -> Option<Self> {
        (1 <= left && left <= right && right <= BOTTOM).then_some(Self { right, left, steps })
    }

    /// N, the number of steps.
    pub fn steps(self) -> u64 {
        self.steps
    }

    /// L, the block's first position, counted from 1.
    pub fn left(self) -> u64 {
        self.left
    }

    /// R, the block's last position.
    pub fn right(self) -> u64 {
        self.right
    }

    /// Every block, in rising order, with no steps.
    pub(super) fn blocks() -> impl Iterator<Item = Self> + Clone {
        (1..=BOTTOM).flat_map(|right| (1..=right).map(move |left| Self { right, left, steps: 0 }))
    }

    pub(super) fn times(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// The fewest steps that bring the deck back: R / gcd(R, L − 1). No solver uses it.
    pub(super) fn period(self) -> u64 {
        let (mut divisor, mut rest) = (self.right, self.left - 1);
        while rest > 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        self.right / divisor
    }
}

/// A deck, and what is done to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Case {
    pub(super) deck: Deck,
    pub(super) cut: Cut,
}

impl Case {
    /// Pairs a deck with a cut, if it holds each card from 1 to 52 once.
    pub fn new(deck: Deck, cut: Cut) -> Option<Self> {
        SORTED.iter().all(|card| deck.contains(card)).then_some(Self { deck, cut })
    }

    /// The cards at the start.
    pub fn deck(&self) -> Deck {
        self.deck
    }

    /// What is done to them.
    pub fn cut(&self) -> Cut {
        self.cut
    }
}

/// One input file: T cases, at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Batch(pub(super) Vec<Case>);

impl From<Case> for Batch {
    fn from(case: Case) -> Self {
        Self(vec![case])
    }
}

impl Batch {
    /// The cases, in order.
    pub fn cases(&self) -> &[Case] {
        &self.0
    }

    pub(super) fn first(&self) -> &Case {
        &self.0[0]
    }

    pub(super) fn is_legal(&self) -> bool {
        LEGAL.cases.contains(&(self.0.len() as u64))
            && self.0.iter().all(|case| LEGAL.steps.contains(&case.cut.steps))
    }

    pub(super) fn solve(&self, solver: impl Fn(Deck, Cut) -> Deck) -> Decks {
        Decks(self.0.iter().map(|case| solver(case.deck, case.cut)).collect())
    }
}

/// The answer to a batch: each case's deck at the end. It displays as the judge's output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decks(pub(super) Vec<Deck>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_lies_within_the_deck() {
        assert_eq!([Cut::new(0, 5, 4), Cut::new(0, 0, 4), Cut::new(0, 1, 53)], [None; 3]);
        let cut = Cut::new(u64::MAX, 2, 52).unwrap();
        assert_eq!((cut.steps(), cut.left(), cut.right()), (u64::MAX, 2, 52));
    }

    #[test]
    fn a_deck_holds_each_card_once() {
        let with_top = |card: u8| {
            let mut deck = SORTED;
            deck[0] = card;
            Case::new(deck, Cut::new(0, 1, 1)?)
        };
        assert_eq!(with_top(1).unwrap().deck(), SORTED);
        assert_eq!([52, 0, 53].map(with_top), [None; 3]);
    }
}
