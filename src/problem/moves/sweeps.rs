//! The last resort for a few numbers that are ordered from left to right: one of them is lowered
//! while those after it may rise. A failure need not shrink number by number.

use std::ops::RangeInclusive;

use super::{lower, rounder};
use crate::problem::{Bias, Choices};

/// The range of the number that follows these earlier ones.
pub type Ranges = fn(&[u64]) -> RangeInclusive<u64>;

/// How many of its lowest values a later number is tried at. For many that is all.
const NARROW: usize = 128;

/// How many values just below a number are tried one by one, and just above a power of two.
const WINDOW: u64 = 256;
const PAST_POWER: u64 = 4;

/// The most random tries for one number, and the most for each of its lower values.
const SCATTER: u64 = 1024;
const SCATTER_EACH: u64 = 16;

/// Lists of numbers that come before `numbers` in dictionary order, the likeliest first.
///
/// ```
/// use deckcheck::problem::moves::sweeps;
///
/// // No single number can be lowered here, but the first can if the second rises.
/// let fails = |numbers: &Vec<u64>| numbers[0] * numbers[1] >= 600;
/// assert_eq!(sweeps([30, 20], |_| 1..=100).map(Vec::from).find(fails), Some(vec![8, 100]));
/// ```
#[doc(hidden)]
pub fn sweeps<const N: usize>(numbers: [u64; N], ranges: Ranges) -> impl Iterator<Item = [u64; N]> {
    let field = move |index: usize| Field { numbers, ranges, index };
    let each = move || (0..N).map(field);
    (each().flat_map(Field::with_corners))
        .chain(each().flat_map(Field::with_every_value))
        .chain(each().flat_map(Field::scattered))
        .chain(each().flat_map(Field::window))
}

/// The number that is lowered.
#[derive(Clone, Copy)]
struct Field<const N: usize> {
    numbers: [u64; N],
    ranges: Ranges,
    index: usize,
}

impl<const N: usize> Field<N> {
    fn value(self) -> u64 {
        self.numbers[self.index]
    }

    fn floor(self) -> u64 {
        *(self.ranges)(&self.numbers[..self.index]).start()
    }

    fn later(self) -> std::ops::Range<usize> {
        self.index + 1..N
    }

    /// The numbers with this one at `value`, and each later one as near as may be to what `choose`
    /// makes of its index and its range.
    fn at(self, value: u64, mut choose: impl FnMut(usize, RangeInclusive<u64>) -> u64) -> [u64; N] {
        let mut numbers = self.numbers;
        numbers[self.index] = value;
        for later in self.later() {
            let range = (self.ranges)(&numbers[..later]);
            numbers[later] = choose(later, range.clone()).clamp(*range.start(), *range.end());
        }
        numbers
    }

    /// As [`at`](Self::at), with the later numbers kept but for one.
    fn with(self, value: u64, (changed, to): (usize, u64)) -> [u64; N] {
        self.at(value, |later, _| if later == changed { to } else { self.numbers[later] })
    }

    /// Lower values, with the later numbers at their highest: all of them, and each alone. With
    /// all or each falling along with this one. And with each rising so that their product stays.
    fn with_corners(self) -> impl Iterator<Item = [u64; N]> {
        let values = lower(self.value(), self.floor()).chain(rounder(self.value(), self.floor()));
        values.flat_map(move |value| {
            let fallen =
                move |later: usize| self.numbers[later].saturating_sub(self.value() - value);
            let risen = move |later: usize| {
                self.numbers[later].saturating_mul(self.value()).div_ceil(value.max(1))
            };
            let all =
                [self.at(value, |_, range| *range.end()), self.at(value, |later, _| fallen(later))];
            let each = self.later().flat_map(move |later| {
                [u64::MAX, fallen(later), risen(later)].map(|to| (later, to))
            });
            all.into_iter().chain(each.map(move |change| self.with(value, change)))
        })
    }

    /// Each low value of a later number, where this one is lowest, just lower or just past a power
    /// of two: a type that is too narrow overflows there, but only for some of them.
    fn with_every_value(self) -> impl Iterator<Item = [u64; N]> {
        let power = 1 << self.value().max(1).ilog2();
        let others = [self.floor(), self.floor() + 1, self.value().saturating_sub(1)];
        let values = (power..power + PAST_POWER).chain(others);
        let values = values.filter(move |value| (self.floor()..self.value()).contains(value));
        values.flat_map(move |value| {
            let kept = self.at(value, |later, _| self.numbers[later]);
            self.later().flat_map(move |later| {
                let lowest = (self.ranges)(&kept[..later]).take(NARROW);
                lowest.map(move |to| self.with(value, (later, to)))
            })
        })
    }

    /// Lower values at every distance, with later numbers at random.
    fn scattered(self) -> impl Iterator<Item = [u64; N]> {
        let room = self.value().saturating_sub(self.floor());
        let each = if self.later().is_empty() { 1 } else { SCATTER_EACH };
        (0..room.saturating_mul(each).min(SCATTER)).map(move |number| {
            let bias = Bias::ALL[number as usize % Bias::ALL.len()];
            let mut choices = Choices::seeded(self.value(), number).biased(bias).contents();
            let values = [
                self.value() - choices.size(1..=room),
                choices.size(self.floor()..=self.value() - 1),
            ];
            self.at(choices.pick(&values), |later, range| {
                let options =
                    [self.numbers[later], choices.size(range.clone()), choices.between(range)];
                choices.pick(&options)
            })
        })
    }

    /// The values just below this one, the lowest first, with later numbers kept and at their highest.
    fn window(self) -> impl Iterator<Item = [u64; N]> {
        (self.value().saturating_sub(WINDOW).max(self.floor())..self.value()).flat_map(
            move |value| {
                [
                    self.at(value, |later, _| self.numbers[later]),
                    self.at(value, |_, range| *range.end()),
                ]
            },
        )
    }
}
