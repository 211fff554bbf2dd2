//! Facts about a wrong output. They rest on the reference, since `fast` may be what is wrong.

use super::{Batch, CARDS, Case, Cut, Deck, reference};
use crate::text::plural;

/// The first case whose line does not hold the right cards.
pub(super) struct Mistake<'a> {
    pub(super) index: usize,
    /// The tokens after the line's `Case #X:`.
    pub(super) cards: Vec<&'a str>,
}

pub(super) fn first_mistake<'a>(batch: &Batch, output: &'a str) -> Option<Mistake<'a>> {
    let mut lines = output.lines().filter(|line| !line.trim_ascii().is_empty());
    batch.0.iter().enumerate().find_map(|(index, case)| {
        let line = lines.next().unwrap_or_default();
        let cards = line.split_once(':').map_or(line, |(_, cards)| cards);
        let cards: Vec<&str> = cards.split_ascii_whitespace().collect();
        (!spells(&cards, reference(case.deck, case.cut))).then_some(Mistake { index, cards })
    })
}

pub(super) fn diagnose(batch: &Batch, output: &str) -> Vec<String> {
    let Some(Mistake { index, cards }) = first_mistake(batch, output) else {
        return vec![
            "Every case has the right cards: the difference is in the text around them.".into(),
        ];
    };
    let Case { deck, cut } = batch.0[index];
    let right = reference(deck, cut);
    let wrong: Vec<usize> =
        (0..CARDS.min(cards.len())).filter(|&at| cards[at] != right[at].to_string()).collect();
    let case = format!("Case #{} ({})", index + 1, letters(cut));

    let mut facts = vec![match wrong.first() {
        Some(at) if cards.len() == CARDS => {
            format!("{case} goes wrong at position {}; {} of {CARDS} differ.", at + 1, wrong.len())
        }
        _ => format!(
            "The line for {case} holds {}, not {CARDS}.",
            plural(cards.len() as u64, "card")
        ),
    }];
    let alike = neighbours(cut).find(|(_, other)| spells(&cards, reference(deck, *other)));
    facts.extend(alike.map(|(name, _)| format!("It equals the deck {name}.")));
    facts
}

pub(super) fn letters(cut: Cut) -> String {
    format!("N = {}, L = {}, R = {}", cut.steps, cut.left, cut.right)
}

fn spells(cards: &[&str], deck: Deck) -> bool {
    cards.iter().copied().eq(deck.map(|card| card.to_string()))
}

/// Cuts that a mistake might perform instead, the most telling first.
fn neighbours(cut: Cut) -> impl Iterator<Item = (String, Cut)> {
    let Cut { right, left, steps } = cut;
    let period = cut.period();
    let named = [
        ("as it began", Some(cut.times(0))),
        ("after N+1 steps", steps.checked_add(1).map(|steps| cut.times(steps))),
        ("after N-1 steps", steps.checked_sub(1).map(|steps| cut.times(steps))),
        ("after N steps backwards", Some(cut.times(period - steps % period))),
        ("with L+1 for L", Cut::new(steps, left + 1, right)),
        ("with L-1 for L", Cut::new(steps, left - 1, right)),
        ("with R+1 for R", Cut::new(steps, left, right + 1)),
        ("with R-1 for R", Cut::new(steps, left, right - 1)),
        ("with 52 for R", Cut::new(steps, left, CARDS as u64)),
    ];
    let counted = (1..period).map(move |other| {
        let remaining = steps % period;
        let name =
            format!("after {}; N mod the period {period} is {remaining}", plural(other, "step"));
        (name, cut.times(other))
    });
    named.into_iter().filter_map(|(name, cut)| Some((name.to_owned(), cut?))).chain(counted)
}
