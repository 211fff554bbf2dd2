//! The properties, each written once for every engine.

use super::generate::case;
use super::{Batch, Case, Cut, Deck, Hdu4350, NAIVE_REACH, SORTED, fast, naive, powering};
use crate::problem::{Choices, Disagreement, Law, Problem, text_laws};

pub(super) const LAWS: &[Law<Hdu4350>] = &[
    Law {
        name: "fast equals naive",
        draw: small_count,
        check: |batch| agree(&capped(batch), naive::solve, fast::solve),
    },
    Law {
        name: "powering equals naive",
        draw: small_count,
        check: |batch| agree(&capped(batch), naive::solve, powering::solve),
    },
    Law {
        name: "fast equals powering",
        draw: any_count,
        check: |batch| agree(batch, powering::solve, fast::solve),
    },
    Law {
        name: "the result is a permutation",
        draw: any_count,
        check: |batch| each(batch, is_a_permutation),
    },
    Law {
        name: "cards below R stay put",
        draw: any_count,
        check: |batch| each(batch, keeps_the_bottom),
    },
    Law {
        name: "N = 0 or L = 1 changes nothing",
        draw: any_count,
        check: |batch| each(batch, idles),
    },
    Law {
        name: "a steps and then b steps equal a + b steps",
        draw: any_count,
        check: |batch| each(batch, adds_up),
    },
    Law {
        name: "the deck returns after its period and no sooner",
        draw: Hdu4350::generate,
        check: |batch| each(batch, returns_on_time),
    },
    Law {
        name: "printing and parsing round-trip",
        draw: several,
        check: text_laws::round_trip::<Hdu4350>,
    },
    Law {
        name: "an untidy spelling parses to the same input",
        draw: several,
        check: |batch| text_laws::untidy::<Hdu4350>(batch, |number| format!("0{number}")),
    },
    Law {
        name: "relabelling the input relabels the output",
        draw: several,
        check: |batch| text_laws::relabelling::<Hdu4350>(batch, |line| relabel(line, batch)),
    },
    Law {
        name: "the tidy path and the scanner give one result",
        draw: several,
        check: text_laws::one_result::<Hdu4350>,
    },
];

fn small_count(choices: &mut Choices) -> Batch {
    let Case { deck, cut } = case(choices);
    Case { deck, cut: cut.times(choices.size(0..=NAIVE_REACH)) }.into()
}

/// Half of the counts come from the judge's range, and half from all of `u64`.
fn any_count(choices: &mut Choices) -> Batch {
    let Case { deck, cut } = case(choices);
    let counts = [cut.steps, choices.size(0..=u64::MAX)];
    Case { deck, cut: cut.times(choices.pick(&counts)) }.into()
}

/// Enough cases for a number of two digits in `Case #X`.
fn several(choices: &mut Choices) -> Batch {
    let mut batch = any_count(choices);
    let others = choices.size(0..=11);
    let mut contents = choices.contents();
    batch.0.extend((0..others).map(|_| case(&mut contents)));
    batch
}

/// Brings a saved input within the naive solver's reach. A drawn one is there already.
fn capped(batch: &Batch) -> Batch {
    let cap = |case: &Case| Case { cut: case.cut.times(case.cut.steps.min(NAIVE_REACH)), ..*case };
    Batch(batch.0.iter().map(cap).collect())
}

fn agree(
    batch: &Batch,
    oracle: fn(Deck, Cut) -> Deck,
    solver: fn(Deck, Cut) -> Deck,
) -> Result<(), Disagreement> {
    Disagreement::check(batch.solve(oracle), batch.solve(solver))
}

fn each(batch: &Batch, law: fn(Deck, Cut) -> Result<(), Disagreement>) -> Result<(), Disagreement> {
    batch.0.iter().try_for_each(|case| law(case.deck, case.cut))
}

fn same(expected: &[u8], actual: &[u8]) -> Result<(), Disagreement> {
    Disagreement::check(format!("{expected:?}"), format!("{actual:?}"))
}

fn is_a_permutation(deck: Deck, cut: Cut) -> Result<(), Disagreement> {
    let mut cards = fast::solve(deck, cut);
    cards.sort_unstable();
    same(&SORTED, &cards)
}

fn keeps_the_bottom(deck: Deck, cut: Cut) -> Result<(), Disagreement> {
    let below = cut.right as usize;
    same(&deck[below..], &fast::solve(deck, cut)[below..])
}

fn idles(deck: Deck, cut: Cut) -> Result<(), Disagreement> {
    same(&deck, &fast::solve(deck, cut.times(0)))?;
    same(&deck, &fast::solve(deck, Cut { left: 1, ..cut }))
}

fn adds_up(deck: Deck, cut: Cut) -> Result<(), Disagreement> {
    // The deck's top card serves as one more random divisor.
    for first in [cut.steps.min(1), cut.steps / 2, cut.steps / u64::from(deck[0])] {
        let halfway = fast::solve(deck, cut.times(first));
        same(&fast::solve(deck, cut), &fast::solve(halfway, cut.times(cut.steps - first)))?;
    }
    Ok(())
}

fn returns_on_time(deck: Deck, cut: Cut) -> Result<(), Disagreement> {
    let first_return = (1..=cut.right).find(|&steps| fast::solve(deck, cut.times(steps)) == deck);
    let told =
        |steps: Option<u64>| steps.map_or("never back".into(), |n| format!("back after {n}"));
    Disagreement::check(told(Some(cut.period())), told(first_return))
}

/// Multiplies the cards in a line by a factor modulo the prime 53, which permutes 1 to 52.
fn relabel(line: &str, batch: &Batch) -> String {
    let factor = u32::from(batch.first().deck[0]).max(2);
    let holds_a_deck = line.split(' ').count() >= SORTED.len();
    let tokens = line.split(' ').map(|token| match token.parse::<u32>() {
        Ok(card) if holds_a_deck => (card * factor % 53).to_string(),
        _ => token.to_owned(),
    });
    tokens.collect::<Vec<_>>().join(" ")
}
