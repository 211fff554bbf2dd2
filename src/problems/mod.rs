//! The two problems. Their folders hold the same files under the same names.

pub mod hdu4350;
pub mod p2348;

use std::cmp::Ordering;
use std::ops::{ControlFlow, RangeInclusive};

use crate::describe::{Source, Stop, reduce_text};
use crate::problem::Trial;

/// Has the general shrinker lower some `numbers`, of which `describe` makes the input `best`.
/// Only inputs that are smaller by `order` are tried. Says whether `best` has changed.
fn reduce_by<Input: Clone + PartialEq + Send + Sync + 'static>(
    numbers: Vec<u64>,
    describe: &(dyn Fn(&mut Source<'_>) -> Result<Input, Stop> + Sync),
    order: fn(&Input, &Input) -> Ordering,
    best: &mut Input,
    trial: &mut Trial<'_, Input>,
) -> ControlFlow<(), bool> {
    let (text, start) =
        (numbers.iter().map(|number| format!("{number} ")).collect::<String>(), best.clone());
    reduce_text(describe, &text, &mut |candidate| {
        // Lower numbers may stand for the same input, or even for a larger one.
        let fails =
            candidate == *best || order(&candidate, best).is_lt() && trial(candidate.clone())?;
        if fails {
            *best = candidate;
        }
        ControlFlow::Continue(fails)
    })?;
    ControlFlow::Continue(*best != start)
}

/// For the tidy paths: takes blanks and then a number in `range` off the front of `text`.
fn tidy_number(text: &mut &[u8], range: RangeInclusive<u64>) -> Option<u64> {
    let mut rest = text.trim_ascii_start();
    let mut value = None;
    while let [digit @ b'0'..=b'9', tail @ ..] = rest {
        value = Some(value.unwrap_or(0_u64).checked_mul(10)?.checked_add((digit - b'0').into())?);
        rest = tail;
    }
    *text = rest;
    value.filter(|value| range.contains(value) && rest.first().is_none_or(u8::is_ascii_whitespace))
}
