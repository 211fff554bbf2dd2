//! The closed form.
//!
//! Call the top L − 1 cards A, the block B and the rest C. One step turns A B C into B A C: it
//! rotates the top R cards left by L − 1 and leaves C alone. Rotations of R cards add up modulo R,
//! so N steps rotate them left by N · (L − 1) mod R. With N reduced modulo R first, the product
//! stays below 52², whatever N is.

use super::{CARDS, Cut};

/// The deck after the cut, in a time that does not depend on N.
pub fn solve<C>(mut deck: [C; CARDS], cut: Cut) -> [C; CARDS] {
    let turn = cut.steps % cut.right * (cut.left - 1) % cut.right;
    deck[..cut.right as usize].rotate_left(turn as usize);
    deck
}
