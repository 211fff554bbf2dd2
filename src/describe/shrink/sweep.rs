//! The last resort for a few numbers that stand alone: one is lowered while those after it may rise.
//! A failure that rests on three or more need not shrink by ones or by twos.

use std::ops::ControlFlow::Continue;

use super::super::record::Value;
use super::{Flow, Shrinker};
use crate::problem::moves::{lower, round_numbers};
use crate::problem::{Bias, Choices};

/// A sweep gets so many runs for each step that the numbers could still fall, up to the most.
const RUNS_PER_STEP: i128 = 32;
const MOST_RUNS: i128 = 4000;

/// A number is tried at so many of its lowest values. For many that is all.
const NARROW: usize = 80;

/// How many values just below a number are tried one by one, and how many at random.
const WINDOW: i128 = 256;
const SCATTER: i128 = 1024;

/// Replaying brings it down to whatever the upper bound then is.
const HIGHEST: i128 = i64::MAX as i128;

type Lone = (usize, Value);
type Changes = Vec<(usize, i128)>;

impl Shrinker<'_, '_> {
    pub(super) fn sweep(&mut self) -> Flow {
        const FEWEST: usize = 3;
        let mut lone: Vec<Lone> = self.best.lone().collect();
        lone.retain(|&(index, value)| value.low >= 0 && self.counts_no_rounds(index));
        lone.sort_by_key(|&(index, _)| index);
        if lone.len() < FEWEST {
            return Continue(());
        }
        let steps: i128 = lone.iter().map(|(_, value)| value.number - value.simplest()).sum();
        let end = self.offered.len() + (RUNS_PER_STEP * steps).min(MOST_RUNS) as usize;
        let each = || (0..lone.len()).map(|at| (lone[at], &lone[at + 1..]));
        let all = each()
            .flat_map(at_the_corners)
            .chain(each().flat_map(with_every_value))
            .chain(each().flat_map(just_below))
            .chain(each().flat_map(scattered));
        for changes in all {
            if self.offered.len() >= end || self.gains_by_setting(changes)? {
                break;
            }
        }
        Continue(())
    }
}

/// The number at `index`, with each of the `later` ones as `change` makes it.
fn with(
    index: usize,
    number: i128,
    later: &[Lone],
    mut change: impl FnMut(Lone) -> i128,
) -> Changes {
    later.iter().map(|&it| (it.0, change(it))).chain([(index, number)]).collect()
}

/// Lower values, with the later numbers all at their lowest or their highest; and with each alone
/// at its highest, falling along, or rising so that their product stays.
fn at_the_corners(((index, own), later): (Lone, &[Lone])) -> impl Iterator<Item = Changes> {
    let (now, least) = (own.number as u64, own.low as u64);
    let divisors = (2..=13).filter(move |&it| now.is_multiple_of(it)).map(move |it| now / it);
    let all = (least..now).take_while(move |_| now - least <= NARROW as u64);
    let numbers = all.chain(lower(now, least)).chain(divisors).chain(round_numbers(now));
    numbers.filter(move |it| (least..now).contains(it)).map(i128::from).flat_map(move |number| {
        let all = [0, HIGHEST].map(|end| with(index, number, later, |_| end));
        let each = later.iter().flat_map(move |&(other, value)| {
            let risen = value.number.saturating_mul(own.number) / number.max(1) + 1;
            [value.number, HIGHEST, value.number - (own.number - number), risen]
                .map(|to| vec![(index, number), (other, to)])
        });
        all.into_iter().chain(each)
    })
}

/// Each low value of a later number, where this one is lowest, just lower or just past a power of
/// two: a type that is too narrow overflows there, but only for some of them.
fn with_every_value(((index, own), later): (Lone, &[Lone])) -> impl Iterator<Item = Changes> {
    let (power, least) = (1 << own.number.max(1).ilog2(), own.simplest());
    let numbers = (power..power + 4).chain([least, least + 1, own.number - 1]);
    numbers.filter(move |it| (least..own.number).contains(it)).flat_map(move |number| {
        later.iter().flat_map(move |&(other, value)| {
            value.range().take(NARROW).map(move |to| vec![(index, number), (other, to)])
        })
    })
}

/// The values just below this one, the lowest first, with the later numbers kept or at their highest.
fn just_below(((index, own), later): (Lone, &[Lone])) -> impl Iterator<Item = Changes> {
    let numbers = (own.number - WINDOW).max(own.simplest())..own.number;
    numbers.flat_map(move |it| [vec![(index, it)], with(index, it, later, |_| HIGHEST)])
}

/// Lower values at every distance, with the later numbers at random.
fn scattered(((index, own), later): (Lone, &[Lone])) -> impl Iterator<Item = Changes> {
    let (now, least) = (own.number as u64, own.low as u64);
    (0..(RUNS_PER_STEP * i128::from(now - least)).min(SCATTER) as u64).map(move |number| {
        let bias = Bias::ALL[number as usize % Bias::ALL.len()];
        let mut choices = Choices::seeded(now, number).biased(bias).contents();
        let numbers = [now - choices.size(1..=now - least), choices.size(least..=now - 1)];
        with(index, choices.pick(&numbers).into(), later, |(_, value)| {
            let range = value.low as u64..=value.high as u64;
            let options =
                [value.number as u64, choices.size(range.clone()), choices.between(range)];
            choices.pick(&options).into()
        })
    })
}
