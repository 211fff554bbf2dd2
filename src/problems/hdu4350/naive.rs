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

#[cfg(test)]
mod tests {
    use super::super::SORTED;
    use super::*;

    /// Asserts the top cards, and that all others are where they were.
    fn assert_top(steps: u64, left: u64, right: u64, top: &[u8]) {
        let deck = solve(SORTED, Cut::new(steps, left, right).unwrap());
        assert_eq!(deck.split_at(top.len()), (top, &SORTED[top.len()..]));
    }

    #[test]
    fn known_answers() {
        assert_top(0, 3, 5, &[]);
        assert_top(1, 3, 5, &[3, 4, 5, 1, 2]);
        assert_top(2, 3, 5, &[5, 1, 2, 3, 4]);
        assert_top(5, 3, 5, &[]);
        assert_top(1, 4, 4, &[4, 1, 2, 3]);
        assert_top(7, 1, 9, &[]);
        assert_top(1, 52, 52, &[&[52], &SORTED[..51]].concat());
    }
}
