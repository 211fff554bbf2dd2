//! The closed form.
//!
//! Let h = ⌊k/2⌋. A shuffle moves the card at position i ≤ h to 2i, and the card at h + i to
//! 2i − 1 = 2(h + i) − (2h + 1). Either way it doubles the position modulo 2h + 1. Since
//! 2(h + 1) ≡ 1, multiplying by h + 1 undoes that, whether or not the modulus is prime. So after m
//! shuffles, position j holds the card that began at j · (h + 1)^m mod (2h + 1).
//!
//! Player p is dealt the positions p, p + n, p + 2n and p + 3n. The last of all is 4n, which is
//! even, so k ≥ 4n puts it within 2h: an odd last card never matters.

use std::array;

use super::{Deal, HAND};

/// The player's hand, or `None` if the cards are not enough. It takes O(log m) time.
///
/// # Panics
/// May overflow if the deck holds 2³² cards or more.
pub fn solve<C: Copy>(deck: &[C], deal: Deal) -> Option<[C; HAND]> {
    Some(origins(deck.len() as u64, deal)?.map(|origin| deck[origin as usize - 1]))
}

/// The positions at which the player's cards began.
pub(super) fn origins(cards: u64, deal: Deal) -> Option<[u64; HAND]> {
    is_enough(cards, deal).then(|| {
        let shuffled = Shuffled::new(cards, deal.shuffles);
        dealt(deal).map(|position| shuffled.origin(position))
    })
}

pub(super) fn is_enough(cards: u64, deal: Deal) -> bool {
    cards >= deal.needed()
}

/// The positions in the shuffled deck that go to the player.
pub(super) fn dealt(deal: Deal) -> [u64; HAND] {
    array::from_fn(|round| deal.player + round as u64 * deal.players)
}

/// The map from a position in 1..=2h after some shuffles to where its card began.
#[derive(Clone, Copy)]
pub(super) struct Shuffled {
    factor: u64,
    modulus: u64,
}

impl Shuffled {
    pub(super) fn new(cards: u64, mut shuffles: u64) -> Self {
        let half = cards / 2;
        let modulus = 2 * half + 1;
        let (mut factor, mut square) = (1, half + 1);
        while shuffles > 0 {
            if shuffles % 2 == 1 {
                factor = factor * square % modulus;
            }
            square = square * square % modulus;
            shuffles /= 2;
        }
        Self { factor, modulus }
    }

    pub(super) fn origin(self, position: u64) -> u64 {
        position * self.factor % self.modulus
    }
}
