//! The generator that every engine shares, and the classes of case that it must reach.

use super::case::{BOTTOM, LEGAL, MOST_STEPS};
use super::{Batch, Case, Cut, Deck, Hdu4350, SORTED};
use crate::problem::{Choices, Class};

#[derive(Clone, Copy)]
pub(super) enum Order {
    Sorted,
    Reversed,
    Random,
}

/// The orders of a deck, each as often as it should come up.
pub(super) const ORDERS: [Order; 5] =
    [Order::Sorted, Order::Reversed, Order::Random, Order::Random, Order::Random];

pub(super) fn case(choices: &mut Choices) -> Case {
    let right = choices.size(1..=BOTTOM);
    let block = Cut { right, left: choices.size(1..=right), steps: 0 };

    let free = choices.size(LEGAL.steps);
    let multiple = free - free % block.period();
    let near_multiple = (multiple + choices.between(0..=2)).saturating_sub(1).min(MOST_STEPS);
    let steps = choices.pick(&[free, free, near_multiple]);

    let order = choices.pick(&ORDERS);
    Case { deck: deck(order, &mut choices.contents()), cut: block.times(steps) }
}

pub(super) fn deck(order: Order, contents: &mut Choices) -> Deck {
    let mut deck = SORTED;
    match order {
        Order::Sorted => {}
        Order::Reversed => deck.reverse(),
        Order::Random => contents.shuffle(&mut deck),
    }
    deck
}

pub(super) const CLASSES: &[Class<Hdu4350>] = &[
    ("N = 0", |case| cut(case).steps == 0),
    ("N = 1", |case| cut(case).steps == 1),
    ("N = max - 1", |case| cut(case).steps == MOST_STEPS - 1),
    ("N = max", |case| cut(case).steps == MOST_STEPS),
    ("N = j periods - 1", |case| is_near_periods(cut(case), -1)),
    ("N = j periods", |case| is_near_periods(cut(case), 0)),
    ("N = j periods + 1", |case| is_near_periods(cut(case), 1)),
    ("L = 1", |case| cut(case).left == 1),
    ("L = 2", |case| cut(case).left == 2),
    ("L = R - 1", |case| cut(case).left + 1 == cut(case).right),
    ("L = R", |case| cut(case).left == cut(case).right),
    ("R = 1", |case| cut(case).right == 1),
    ("R = 2", |case| cut(case).right == 2),
    ("R = max - 1", |case| cut(case).right == BOTTOM - 1),
    ("R = max", |case| cut(case).right == BOTTOM),
    ("sorted deck", is_sorted),
    ("reversed deck", is_reversed),
    ("random deck", |case| !is_sorted(case) && !is_reversed(case)),
];

fn cut(case: &Batch) -> Cut {
    case.first().cut
}

/// Whether N lies `offset` from a positive multiple of a period long enough to tell these apart.
fn is_near_periods(cut: Cut, offset: i64) -> bool {
    let (multiple, period) = (cut.steps.saturating_add_signed(-offset), cut.period());
    period > 2 && multiple > 0 && multiple.is_multiple_of(period)
}

fn is_sorted(case: &Batch) -> bool {
    case.first().deck == SORTED
}

fn is_reversed(case: &Batch) -> bool {
    case.first().deck.iter().eq(SORTED.iter().rev())
}
