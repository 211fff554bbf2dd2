//! Named inputs: the boundaries that every search starts with, and the test pack.

use super::case::{BOTTOM, LEGAL, MOST_STEPS};
use super::generate::{ORDERS, deck};
use super::{Batch, Case, Cut};
use crate::problem::Choices;

type Plan = Vec<(&'static str, Vec<Cut>)>;

pub(super) fn boundaries(contents: &mut Choices) -> Vec<(&'static str, Batch)> {
    with_decks(edges(), contents)
}

pub(super) fn pack(contents: &mut Choices) -> Vec<(&'static str, Batch)> {
    let most_cases = *LEGAL.cases.end() as usize;
    let mut plan = edges();
    for ([first, second], steps) in [
        (["low-blocks-one-step", "high-blocks-one-step"], 1..=1),
        (["low-blocks-few-steps", "high-blocks-few-steps"], 0..=2 * BOTTOM),
        (["low-blocks-many-steps", "high-blocks-many-steps"], MOST_STEPS / 2..=MOST_STEPS),
    ] {
        let mut cuts = Cut::blocks().map(|block| block.times(contents.between(steps.clone())));
        plan.push((first, cuts.by_ref().take(most_cases).collect()));
        plan.push((second, cuts.collect()));
    }
    let powers = (1..=MOST_STEPS.ilog2()).flat_map(|bit| (1 << bit) - 1..=(1 << bit) + 1);
    let longest = Cut { right: BOTTOM, left: BOTTOM, steps: MOST_STEPS };
    let prime = Cut { right: 47, left: 30, steps: 0 };
    plan.extend([
        ("steps-at-powers-of-two", powers.map(|steps| prime.times(steps)).collect()),
        ("nearly-most-cases", vec![longest.times(MOST_STEPS - 1); most_cases - 1]),
        ("most-cases-most-steps", vec![longest; most_cases]),
    ]);
    with_decks(plan, contents)
}

/// Each special count of steps with each special block.
fn edges() -> Plan {
    let is_edge = |position: u64| position <= 3 || position >= BOTTOM - 1;
    let blocks = Cut::blocks().filter(|block| is_edge(block.left) && is_edge(block.right));
    let each = |steps: fn(u64) -> u64| -> Vec<Cut> {
        blocks.clone().map(|block| block.times(steps(block.period()))).collect()
    };
    let small = Cut { right: 5, left: 3, steps: 1 };
    vec![
        ("smallest", vec![Cut { right: 1, left: 1, steps: 0 }]),
        ("two-cases", vec![small, small.times(0)]),
        ("no-steps", each(|_| 0)),
        ("one-step", each(|_| 1)),
        ("two-steps", each(|_| 2)),
        ("period-minus-one", each(|period| period - 1)),
        ("whole-period", each(|period| period)),
        ("period-plus-one", each(|period| period + 1)),
        ("last-whole-period", each(|period| MOST_STEPS - MOST_STEPS % period)),
        ("nearly-most-steps", each(|_| MOST_STEPS - 1)),
        ("most-steps", each(|_| MOST_STEPS)),
    ]
}

fn with_decks(plan: Plan, contents: &mut Choices) -> Vec<(&'static str, Batch)> {
    let mut case = |cut: Cut| Case { deck: deck(contents.pick(&ORDERS), contents), cut };
    let batch =
        |(name, cuts): (_, Vec<Cut>)| (name, Batch(cuts.into_iter().map(&mut case).collect()));
    plan.into_iter().map(batch).collect()
}
