//! How the right answer arises: the block, the period, and the steps that remain.

use super::case::BOTTOM;
use super::diagnose::{first_mistake, letters};
use super::{Batch, CARDS, Case, SORTED, reference};
use crate::problem::{Explanation, Figure, Place};
use crate::text::{Count, plural};

/// The most cases of a batch that are explained, where no wrong output picks one.
const MOST_CASES: usize = 10;

pub(super) fn explain(batch: &Batch, output: Option<&str>) -> Vec<Explanation> {
    match output.and_then(|output| first_mistake(batch, output)) {
        Some(mistake) => vec![explain_case(batch, mistake.index, Some(&mistake.cards))],
        None => {
            (0..batch.0.len().min(MOST_CASES)).map(|at| explain_case(batch, at, None)).collect()
        }
    }
}

fn explain_case(batch: &Batch, index: usize, actual: Option<&[&str]>) -> Explanation {
    let Case { deck, cut } = batch.0[index];
    let (left, right, period) = (cut.left, cut.right, cut.period());
    let origins = reference(SORTED, cut);
    let end = reference(deck, cut);
    let listed = |cards: &[u8]| cards.iter().map(|card| format!(" {card}")).collect::<String>();

    let steps = vec![
        format!(
            "The block is positions {left} to {right}, with {} above it.",
            plural(left - 1, "card")
        ),
        format!("A step rotates the top {} left by L - 1 = {}.", plural(right, "card"), left - 1),
        format!("That leaves {} below position R in place.", plural(BOTTOM - right, "card")),
        format!(
            "The deck is back after its period: R / gcd(R, L - 1) = {}.",
            plural(period, "step")
        ),
        format!(
            "N = {} * {period} + {remaining}, which leaves {}.",
            Count(cut.steps / period),
            plural(cut.steps % period, "step"),
            remaining = cut.steps % period,
        ),
        format!("So the top card is the one that began at position {}.", origins[0]),
        format!("Start:{}", listed(&deck)),
        format!("End:  {}", listed(&end)),
    ];
    let place = |(position, card): (u64, u8)| Place { position, face: card.to_string() };
    Explanation {
        title: format!("Case #{} of {}: {}", index + 1, batch.0.len(), letters(cut)),
        steps,
        figure: Figure {
            start: (1..).zip(deck).map(place).collect(),
            end: (1..).zip(end).map(place).zip(origins.map(u64::from)).collect(),
            actual: actual.map(|cards| cards.iter().take(2 * CARDS).map(|&it| it.into()).collect()),
        },
    }
}
