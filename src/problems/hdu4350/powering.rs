//! The second oracle, for counts that the naive solver cannot reach.
//!
//! One naive step on a deck of positions shows where each card comes from. N steps are the N-th
//! power of that permutation. Nothing here knows that it is a rotation.

use std::array;

use super::{CARDS, Cut, naive};
use crate::problem::permutation::power;

/// The deck after the cut, in a time that does not depend on N.
pub fn solve<C: Copy>(deck: [C; CARDS], cut: Cut) -> [C; CARDS] {
    let one_step = naive::solve(array::from_fn(|index| index as u32), cut.times(1));
    let sources = power(&one_step, cut.steps);
    array::from_fn(|index| deck[sources[index] as usize])
}
