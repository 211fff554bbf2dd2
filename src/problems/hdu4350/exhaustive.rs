//! Every block, over the first and the last full period of N.

use super::case::{BLOCKS, MOST_STEPS};
use super::{Batch, Case, Cut, Deck, Hdu4350, SORTED, fast, naive, powering};
use crate::problem::Enumeration;

pub(super) const ENUMERATION: Enumeration<Hdu4350> = Enumeration {
    parts: BLOCKS,
    check: |part| check(part, [naive::solve, powering::solve, fast::solve]),
    covered: &[
        "all 1,378 pairs (L, R), on the sorted deck",
        "for each, N from 0 to its period, against naive",
        "for each, the last full period of N up to 10^9, against powering",
    ],
    not_covered: &[
        "every N between those two periods: this is no proof for every N",
        "other decks (the solver cannot look at a card), batches, reading and printing",
    ],
};

fn check(part: u64, [naive, powering, fast]: [fn(Deck, Cut) -> Deck; 3]) -> Result<u64, Batch> {
    let Some(block) = Cut::blocks().nth(part as usize) else { return Ok(0) };
    let period = block.period();
    let first = (0..=period).map(|n| (n, naive(SORTED, block.times(n))));
    let last = (MOST_STEPS - period..=MOST_STEPS).map(|n| (n, powering(SORTED, block.times(n))));
    first.chain(last).try_fold(0, |compared, (steps, right)| {
        let cut = block.times(steps);
        if fast(SORTED, cut) == right {
            Ok(compared + 1)
        } else {
            Err(Case { deck: SORTED, cut }.into())
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_are_the_blocks() {
        assert_eq!((ENUMERATION.parts, Cut::blocks().count()), (1378, 1378));
    }

    #[test]
    fn a_mistake_at_the_very_last_count_is_found() {
        // Stand-ins, so that a broken solver fails the specification and not this test.
        let idle = |deck, _| deck;
        let wrong_at_last = |deck, cut: Cut| if cut.steps == MOST_STEPS { [0; 52] } else { deck };
        let found = check(ENUMERATION.parts - 1, [idle, idle, wrong_at_last]).unwrap_err();
        assert_eq!(found.first().cut, Cut::new(MOST_STEPS, 52, 52).unwrap());
    }
}
