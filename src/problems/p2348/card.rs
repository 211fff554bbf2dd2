//! A card's face: suit, rank and type.

use std::fmt;
use std::sync::LazyLock;

pub(super) const SUITS: &[u8] = b"CHSD";
pub(super) const RANKS: &[u8] = b"A23456789TJQK";

/// The statement's types. It gives `K` to two cards; a type is only ever text here.
pub(super) const TYPES: [&str; 35] = [
    "K", "M", "P", "W", "B", "A", "S", "C", "G", "D", "U", "T", "N", "F", "E", "I", "L", "+", "-",
    "LN", "QG", "GD", "HB", "CX", "WL", "QL", "ZB", "GS", "FT", "YS", "LG", "RW", "BZ", "TJ", "SZ",
];

/// A type from an older statement: legal in supplied input, and never generated.
pub(super) const OLD_TYPE: &str = "H";

/// The most characters in a type that the solvers take.
pub(super) const LONGEST_TYPE: usize = 8;

/// Every card of the statement, with the rank changing fastest and the type slowest.
pub(super) static EVERY_CARD: LazyLock<Vec<Card>> = LazyLock::new(|| {
    let (suits, ranks) = (SUITS.len(), RANKS.len());
    let card = |index: usize| Card::at(index / ranks, index, index / ranks / suits);
    (0..suits * ranks * TYPES.len()).map(card).collect()
});

/// A card, as the ASCII that spells it. It displays as in the judge's input: `C2 K`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card {
    pub(super) suit: u8,
    pub(super) rank: u8,
    /// The type, padded with zeros.
    pub(super) kind: [u8; LONGEST_TYPE],
}

impl Card {
    /// A deck of `count` cards in order: `CA K`, `C2 K` and so on. It repeats after 1,820 cards.
    pub fn sorted(count: usize) -> Vec<Self> {
        let mut deck = Vec::with_capacity(count);
        while deck.len() < count {
            deck.extend_from_slice(&EVERY_CARD[..EVERY_CARD.len().min(count - deck.len())]);
        }
        deck
    }

    /// The card at these places in the statement's lists, each counted round and round.
    pub(super) fn at(suit: usize, rank: usize, kind: usize) -> Self {
        let kind = pad(TYPES[kind % TYPES.len()].as_bytes());
        Self { suit: SUITS[suit % SUITS.len()], rank: RANKS[rank % RANKS.len()], kind }
    }

    pub(super) fn kind(&self) -> &[u8] {
        &self.kind[..self.kind.iter().position(|&byte| byte == 0).unwrap_or(LONGEST_TYPE)]
    }

    /// The type's place in the statement's list; one past its end for any other type.
    pub(super) fn kind_index(&self) -> usize {
        static PADDED: LazyLock<[[u8; LONGEST_TYPE]; TYPES.len()]> =
            LazyLock::new(|| TYPES.map(|kind| pad(kind.as_bytes())));
        PADDED.iter().position(|known| *known == self.kind).unwrap_or(TYPES.len())
    }

    pub(super) fn is_legal(&self) -> bool {
        self.kind_index() < TYPES.len() || self.kind() == OLD_TYPE.as_bytes()
    }

    pub(super) fn push_to(&self, text: &mut Vec<u8>) {
        text.extend_from_slice(&[self.suit, self.rank, b' ']);
        text.extend_from_slice(self.kind());
    }
}

/// A type of at most [`LONGEST_TYPE`] bytes, as a card holds it.
pub(super) fn pad(kind: &[u8]) -> [u8; LONGEST_TYPE] {
    std::array::from_fn(|index| kind.get(index).copied().unwrap_or(0))
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (suit, rank) = (char::from(self.suit), char::from(self.rank));
        write!(f, "{suit}{rank} {}", String::from_utf8_lossy(self.kind()))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_sorted_deck_holds_every_card_and_starts_again() {
        let deck = Card::sorted(1822);
        assert_eq!(deck[..1820].iter().collect::<HashSet<_>>().len(), 1820);
        let picked = [0, 1, 13, 52, 1819, 1820, 1821].map(|index| deck[index]);
        assert_eq!(format!("{picked:?}"), "[CA K, C2 K, HA K, CA M, DK SZ, CA K, C2 K]");
        assert_eq!(deck.len(), 1822);
    }
}
