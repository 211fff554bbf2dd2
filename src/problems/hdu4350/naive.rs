//! The statement, typed in.

use super::{CARDS, Cut};

/// The deck after the cut. It performs all N steps.
pub fn solve<C: Copy>(mut deck: [C; CARDS], cut: Cut) -> [C; CARDS] {
    let (left, right) = (cut.left as usize, cut.right as usize);
    for _ in 0..cut.steps {
        let before = deck;
        let (above, block) = (&before[..left - 1], &before[left - 1..right]);
        deck[..block.len()].copy_from_slice(block);
        deck[block.len()..right].copy_from_slice(above);
    }
    deck
}
