//! What the general shrinker is told of an input: its cases, each as R, L, N and the cards that are
//! out of place. That order says which of two inputs is the smaller.

use std::ops::ControlFlow;

use super::case::{BOTTOM, Bounds, DOMAIN, LEGAL, MOST_STEPS};
use super::{Batch, CARDS, Case, Cut, SORTED};
use crate::describe::{Source, Stop};
use crate::problem::Trial;
use crate::problems::reduce_by;

pub(super) fn reduce(mut batch: Batch, trial: &mut Trial<'_, Batch>) -> ControlFlow<()> {
    if !batch.is_legal() {
        let capped =
            |case: &Case| Case { cut: case.cut.times(case.cut.steps.min(MOST_STEPS)), ..*case };
        let legal = Batch(batch.0.iter().take(*LEGAL.cases.end() as usize).map(capped).collect());
        batch = if trial(legal.clone())? { legal } else { batch };
    }
    let bounds = if batch.is_legal() { LEGAL } else { DOMAIN };
    let order = |a: &Batch, b: &Batch| numbers(a).cmp(&numbers(b));
    reduce_by(numbers(&batch), &|it| describe(it, &bounds), order, &mut batch, trial)
        .map_continue(drop)
}

fn numbers(batch: &Batch) -> Vec<u64> {
    let mut numbers = vec![batch.0.len() as u64];
    for Case { deck, cut } in &batch.0 {
        let misplaced = SORTED.iter().zip(deck).filter(|(home, card)| home != card);
        numbers.extend([cut.right, cut.left, cut.steps, misplaced.clone().count() as u64]);
        numbers.extend(misplaced.flat_map(|(&position, &card)| [position, card].map(u64::from)));
    }
    numbers
}

fn describe(source: &mut Source<'_>, bounds: &Bounds) -> Result<Batch, Stop> {
    let count = source.number("T", bounds.cases.clone())?;
    let cases = source.repeat(count as usize, |case| {
        let right = case.number("R", 1..=BOTTOM)?;
        let (left, steps) = (case.number("L", 1..=right)?, case.number("N", bounds.steps.clone())?);
        let (mut deck, misplaced) = (SORTED, case.number("misplaced", 0..=CARDS)?);
        case.repeat(misplaced, |it| {
            let (position, card) =
                (it.number("position", 1..=CARDS)?, it.number("card", 1..=CARDS as u8)?);
            let now = deck.iter().position(|&other| other == card);
            deck.swap(position - 1, now.expect("a deck holds every card"));
            Ok(())
        })?;
        Ok(Case { deck, cut: Cut { right, left, steps } })
    });
    cases.map(Batch)
}
