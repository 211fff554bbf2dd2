//! The second oracle, for counts that the naive solver cannot reach.
//!
//! One naive step on a deck of positions shows where each card comes from. N steps are the N-th
//! power of that permutation, found by squaring. Nothing here knows that it is a rotation.

use std::array;

use super::{CARDS, Cut, naive};

/// The deck after the cut, in O(log N) passes over it.
pub fn solve<C: Copy>(mut deck: [C; CARDS], cut: Cut) -> [C; CARDS] {
    let mut sources = naive::solve(array::from_fn(|index| index as u8), cut.times(1));
    let mut steps = cut.steps;
    while steps > 0 {
        if steps % 2 == 1 {
            deck = permute(&deck, &sources);
        }
        sources = permute(&sources, &sources);
        steps /= 2;
    }
    deck
}

fn permute<C: Copy>(deck: &[C; CARDS], sources: &[u8; CARDS]) -> [C; CARDS] {
    array::from_fn(|index| deck[usize::from(sources[index])])
}
