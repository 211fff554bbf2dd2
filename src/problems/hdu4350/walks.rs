//! The small spaces that a search goes through whole. What a walk leaves open is drawn.

use super::case::{BLOCKS, BOTTOM, MOST_STEPS};
use super::generate::{self, Order, deck};
use super::{Batch, Case, Cut, SORTED};
use crate::problem::moves::nearly_round;
use crate::problem::{Choices, Walk};

pub(super) const WALKS: &[Walk<Batch>] = &[
    Walk {
        name: "every block with every N below 52",
        cases: BLOCKS * BOTTOM,
        cost: 1,
        case: every_turn,
    },
    Walk { name: "every block with a large N", cases: BLOCKS, cost: 1, case: every_block },
    Walk { name: "every N to 5,000", cases: 5001, cost: 1, case: every_count },
    Walk { name: "round N and their neighbours", cases: 4000, cost: 1, case: round_count },
    Walk { name: "sorted decks, rotated", cases: 8 * BOTTOM, cost: 1, case: rotated },
    Walk { name: "sorted decks, but for one swap", cases: BOTTOM * BOTTOM, cost: 1, case: swapped },
];

fn block(number: u64) -> Cut {
    Cut::blocks().nth((number % BLOCKS) as usize).expect("that many blocks exist")
}

fn every_turn(number: u64, choices: &mut Choices) -> Batch {
    let deck = deck(Order::Random, &mut choices.contents());
    Case { deck, cut: block(number).times(number / BLOCKS) }.into()
}

fn every_block(number: u64, choices: &mut Choices) -> Batch {
    let steps = choices.between(MOST_STEPS / 2..=MOST_STEPS);
    Case { cut: block(number).times(steps), ..generate::case(choices) }.into()
}

fn every_count(number: u64, choices: &mut Choices) -> Batch {
    let cut = block(choices.between(0..=BLOCKS - 1)).times(number);
    Case { cut, ..generate::case(choices) }.into()
}

fn round_count(number: u64, choices: &mut Choices) -> Batch {
    every_count(nearly_round(number, MOST_STEPS), choices)
}

fn rotated(number: u64, choices: &mut Choices) -> Batch {
    let deck = std::array::from_fn(|index| SORTED[(index + number as usize) % SORTED.len()]);
    Case { deck, ..generate::case(choices) }.into()
}

fn swapped(number: u64, choices: &mut Choices) -> Batch {
    let mut deck = SORTED;
    deck.swap((number / BOTTOM) as usize, (number % BOTTOM) as usize);
    Case { deck, ..generate::case(choices) }.into()
}
