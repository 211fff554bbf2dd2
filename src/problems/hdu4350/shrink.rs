//! Smaller inputs: fewer cases, then each case by (R, L, N), then a deck nearer to sorted.

use std::cmp::Reverse;
use std::iter::once;

use super::case::{BOTTOM, LEGAL, MOST_STEPS};
use super::{Batch, CARDS, Case, Cut, Deck, SORTED};
use crate::problem::moves::{self, chunks, fewer_cases, leaps, one_case_changed, steps};
use crate::problems::clamp;

const SMALLEST: Case = Case { deck: SORTED, cut: Cut { right: 1, left: 1, steps: 0 } };

/// The candidates for a batch. Those of a legal batch are legal.
pub(super) fn batches(batch: &Batch) -> impl Iterator<Item = Batch> {
    let cases = batch.cases();
    // A fault that lies between cases may need them all to change at once.
    let alike = likely(cases[0]).map(|case| vec![case; cases.len()]);
    let pairs = tiny().flat_map(|first| tiny().map(move |second| vec![first, second]));

    (fewer_cases(cases, SMALLEST).chain(alike))
        .chain(capped(cases))
        .chain(one_case_changed(cases, likely))
        .chain(pairs)
        .chain(one_case_changed(cases, sweeps))
        .map(Batch)
        .filter(move |smaller| is_smaller(smaller, batch))
}

fn is_smaller(smaller: &Batch, batch: &Batch) -> bool {
    let size = |case: &Case| (case.cut, disorder(&case.deck), Reverse(case.deck));
    let by_cases = || smaller.0.iter().map(size).cmp(batch.0.iter().map(size));
    smaller.0.len().cmp(&batch.0.len()).then_with(by_cases).is_lt()
        && (smaller.is_legal() || !batch.is_legal())
}

/// Several cases with a cap on one field, so that those which share a value go on sharing one.
fn capped(cases: &[Case]) -> impl Iterator<Item = Vec<Case>> {
    let most = |field: fn(&Case) -> u64| cases.iter().map(field).max().unwrap_or_default();
    let (right, left) = (most(|case| case.cut.right), most(|case| case.cut.left));
    let highest = Cut { right, left, steps: most(|case| case.cut.steps) };
    lowered(highest, leaps).take_while(|_| cases.len() > 1).map(|cap| {
        let under = |cut: Cut| Cut {
            right: cut.right.min(cap.right),
            left: cut.left.min(cap.left),
            steps: cut.steps.min(cap.steps),
        };
        cases.iter().map(|case| Case { cut: under(case.cut), ..*case }).collect()
    })
}

/// How many cards are out of place, and how far in all.
fn disorder(deck: &Deck) -> (usize, usize) {
    let distances = deck.iter().zip(SORTED).map(|(card, home)| usize::from(card.abs_diff(home)));
    (distances.clone().filter(|&distance| distance > 0).count(), distances.sum())
}

/// The sorted cases with R up to 3 and N up to 2, where most faults already show.
fn tiny() -> impl Iterator<Item = Case> {
    let blocks = Cut::blocks().take_while(|block| block.right <= 3);
    blocks.flat_map(|block| (0..=2).map(move |n| Case { deck: SORTED, cut: block.times(n) }))
}

/// The moves that usually work: few, and bold.
fn likely(Case { deck, cut }: Case) -> impl Iterator<Item = Case> {
    let legal = cut.times(clamp(cut.steps, &LEGAL.steps));
    let cuts = once(legal).chain(lowered(cut, leaps)).chain(lowered(cut, steps));
    let decks = tidier(deck).take_while(move |_| deck != SORTED);
    once(Case { deck: SORTED, cut })
        .chain(tiny().take_while(move |tiny| tiny.cut < cut))
        .chain(cuts.map(move |cut| Case { deck, cut }))
        .chain(decks.map(move |deck| Case { deck, cut }))
}

/// Each field lowered by `moves`; R both alone and with the block's length kept.
fn lowered<I: Iterator<Item = u64>>(
    cut: Cut,
    moves: fn(u64, u64) -> I,
) -> impl Iterator<Item = Cut> {
    let rights = moves(cut.right, 1).flat_map(move |right| {
        let paired = cut.left.saturating_sub(cut.right - right).max(1);
        [cut.left.min(right), paired].map(|left| Cut { right, left, ..cut })
    });
    let lefts = moves(cut.left, 1).map(move |left| Cut { left, ..cut });
    rights.chain(lefts).chain(moves(cut.steps, 0).map(move |steps| cut.times(steps)))
}

/// Decks with a chunk of cards sent home, and those a single swap away from sorted.
fn tidier(deck: Deck) -> impl Iterator<Item = Deck> {
    let singles = (0..CARDS).map(|index| index..index + 1);
    let homed = chunks(CARDS).chain(singles).map(move |chunk| {
        let mut deck = deck;
        for home in chunk {
            let now = deck.iter().position(|&card| card == SORTED[home]);
            deck.swap(home, now.unwrap_or(home));
        }
        deck
    });
    homed.chain((1..CARDS).map(|index| {
        let mut deck = SORTED;
        deck.swap(index - 1, index);
        deck
    }))
}

/// The last resort: every smaller block, since it may need another N to fail; then any numbers.
fn sweeps(Case { deck, cut }: Case) -> impl Iterator<Item = Case> {
    let blocks = Cut::blocks().take_while(move |block| *block < cut.times(0));
    let others = blocks.flat_map(move |block| {
        let around =
            [block.period(), block.left, block.right + 1, cut.steps, MOST_STEPS - 1, MOST_STEPS];
        (0..=2).chain(around).map(move |steps| block.times(steps))
    });
    let ranges = |earlier: &[u64]| match *earlier {
        [] => 1..=BOTTOM,
        [right] => 1..=right,
        _ => LEGAL.steps,
    };
    let any = moves::sweeps([cut.right, cut.left, cut.steps], ranges);
    let any = any.map(|[right, left, steps]| Cut { right, left, steps });
    others.chain(any).map(move |cut| Case { deck, cut })
}

/// Moves overlap, so a broken one may only slow the shrinker down. Hence each is tested alone.
#[cfg(test)]
mod tests {
    use super::*;

    fn case(steps: u64, left: u64, right: u64) -> Case {
        Case { deck: SORTED, cut: Cut { right, left, steps } }
    }

    fn numbers(cut: Cut) -> [u64; 3] {
        [cut.steps, cut.left, cut.right]
    }

    #[test]
    fn each_field_is_lowered_and_so_is_the_whole_block() {
        let cuts = lowered(case(9, 7, 8).cut, |value, _| once(value - 2));
        assert!(cuts.map(numbers).eq([[9, 6, 6], [9, 5, 6], [9, 5, 8], [7, 7, 8]]));
    }

    #[test]
    fn tiny_cases_are_six_blocks_with_three_counts() {
        assert_eq!((tiny().count(), tiny().last()), (18, Some(case(2, 3, 3))));
    }

    #[test]
    fn disorder_counts_cards_and_then_distance() {
        let mut deck = SORTED;
        deck.swap(0, 5);
        assert_eq!([SORTED, deck].each_ref().map(disorder), [(0, 0), (2, 10)]);
    }
}
