//! The second oracle, for counts that the naive solver cannot reach.
//!
//! One naive shuffle of a deck of positions shows where each card comes from. m shuffles are the
//! m-th power of that permutation. Nothing here does arithmetic on a position.

use super::{Deal, HAND, naive};
use crate::problem::permutation::power;

/// The player's hand, or `None` if the cards are not enough. It takes O(k + n) time.
///
/// # Panics
/// If the deck holds 2³² cards or more.
pub fn solve<C: Copy>(deck: &[C], deal: Deal) -> Option<[C; HAND]> {
    naive::deal_out(&shuffled(deck, deal.shuffles), deal)
}

pub(super) fn shuffled<C: Copy>(deck: &[C], shuffles: u64) -> Vec<C> {
    let cards = u32::try_from(deck.len()).expect("a deck holds fewer than 2^32 cards");
    if shuffles == 0 {
        // Only a shuffle drops an odd last card.
        return deck.to_vec();
    }
    let mut sources: Vec<u32> = (0..cards).collect();
    naive::shuffle(&mut sources, &mut vec![0; deck.len()]);
    power(&sources, shuffles).into_iter().map(|source| deck[source as usize]).collect()
}
