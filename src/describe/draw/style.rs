//! How one field's numbers are spread over a whole input.
//!
//! A field keeps one style throughout: mixing them within a list would hide ties and overflows.

use std::iter::repeat_n;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;

use super::tricks::{Make, Place, TRICKS};
use crate::problem::round_number;

/// Where random numbers come from: a fuzzer's bytes for as long as they last, and then a seed.
pub(in crate::describe) struct Dice {
    bytes: Option<Arc<[u8]>>,
    used: usize,
    pub(in crate::describe) rng: Rng,
}

impl Dice {
    pub(in crate::describe) fn new(seed: u64, bytes: Option<Arc<[u8]>>) -> Self {
        Self { bytes, used: 0, rng: Rng::with_seed(seed) }
    }

    /// Whether a fuzzer decides the next roll.
    pub(in crate::describe) fn is_fuzzed(&self) -> bool {
        self.bytes.as_ref().is_some_and(|bytes| self.used < bytes.len())
    }

    /// A number from 0 to `most`.
    #[inline]
    pub(in crate::describe) fn up_to(&mut self, most: u128) -> u128 {
        match (&self.bytes, u64::try_from(most)) {
            (Some(bytes), _) if self.used < bytes.len() => {
                let width = (u128::BITS - most.leading_zeros()).div_ceil(8) as usize;
                let taken = bytes[self.used..].iter().take(width);
                self.used += width;
                taken.fold(0, |number, &byte| number << 8 | u128::from(byte)) % (most + 1)
            }
            (_, Ok(most)) => self.rng.u64(..=most).into(),
            (_, Err(_)) => self.rng.u128(..=most),
        }
    }

    pub(in crate::describe) fn between(&mut self, low: i128, high: i128) -> i128 {
        low + self.up_to((high - low) as u128) as i128
    }

    /// An index into a list of this length, which is not 0.
    pub(in crate::describe) fn index(&mut self, length: usize) -> usize {
        self.up_to(length as u128 - 1) as usize
    }

    pub(in crate::describe) fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.index(options.len())]
    }

    pub(in crate::describe) fn one_in(&mut self, times: usize) -> bool {
        self.index(times) == times - 1
    }

    /// A number from 0 to `most`, with every count of digits as likely as any other.
    pub(in crate::describe) fn on_log_scale(&mut self, most: u128) -> u128 {
        let bits = self.up_to((u128::BITS - most.leading_zeros()).into());
        self.up_to(most.min((1 << bits) - 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::describe) enum Style {
    /// Every number as likely as any other.
    Even,
    Lowest,
    Highest,
    /// The legal number nearest to zero.
    Simplest,
    /// The bounds, zero and their neighbours.
    Edges,
    LogScale,
    /// Powers of two and ten, and their neighbours.
    Round,
    /// Just below the highest.
    NearTop,
    /// Always so far below the highest. Where that is the index, it gives a few long branches.
    BelowTop(u8),
    /// One, two or a few numbers, again and again.
    Few(u8),
    /// A narrow band somewhere.
    Band,
    /// Mostly one number, and now and then any.
    Sparse,
    /// The first few numbers, repeated in their order.
    Periodic(u8),
    Rising,
    Falling,
    /// Equal to the number before it, whatever its field, or nearly so.
    NearEarlier,
    /// The number before it, whatever its field, and so much more.
    Beside(i8),
    /// One more each time, and one less.
    Counting,
    CountingDown,
    /// One end of the graph's shape or the other, or else of the range; and either of the two.
    Landmark(u8),
    Landmarks,
    Trick(u8),
}

/// A number that defeats some method, if the range has one.
pub(in crate::describe) fn tricky_number(
    (low, high): (i128, i128),
    dice: &mut Dice,
) -> Option<i128> {
    let (Make::Family(numbers) | Make::Sequence(numbers)) = TRICKS[dice.index(TRICKS.len())].1
    else {
        return None;
    };
    dice.rng.choice(numbers(low, high, 8))
}

/// What a field must be for a style to mean anything.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    Any,
    /// It comes several times, in one range.
    List,
    /// The same, in several rows.
    Rows,
    /// It comes after a graph.
    Graph,
}

/// Each style with its words, and its weights: in any input, and in that of a recipe.
const STYLES: [(Style, &str, [usize; 2]); 26] = [
    (Style::Even, "random", [8, 6]),
    (Style::Lowest, "the lowest", [1, 3]),
    (Style::Highest, "the highest", [2, 3]),
    (Style::Edges, "at the bounds, or near zero", [2, 1]),
    (Style::LogScale, "of every length", [2, 1]),
    (Style::Round, "round numbers", [1, 0]),
    (Style::NearTop, "near the highest", [1, 1]),
    (Style::BelowTop(1), "near the highest", [0, 1]),
    (Style::BelowTop(2), "near the highest", [0, 1]),
    (Style::Few(1), "all equal", [1, 1]),
    (Style::Few(2), "few distinct values", [1, 1]),
    (Style::Few(5), "few distinct values", [1, 0]),
    (Style::Few(30), "few distinct values", [0, 1]),
    (Style::Band, "few distinct values", [1, 0]),
    (Style::Sparse, "mostly equal", [1, 1]),
    (Style::Periodic(3), "periodic", [1, 1]),
    (Style::Rising, "rising", [1, 1]),
    (Style::Counting, "rising", [0, 2]),
    (Style::Falling, "falling", [1, 1]),
    (Style::CountingDown, "falling", [0, 2]),
    (Style::NearEarlier, "next to the number before", [1, 0]),
    (Style::Beside(1), "next to the number before", [0, 2]),
    (Style::Beside(-1), "next to the number before", [0, 2]),
    (Style::Landmark(0), "at the near end", [0, 1]),
    (Style::Landmark(1), "at the far end", [0, 2]),
    (Style::Landmarks, "at the two ends", [0, 1]),
];

/// Each style as often as it should come up in any input.
pub(super) static ANY_STYLE: LazyLock<Vec<Style>> =
    LazyLock::new(|| STYLES.iter().flat_map(|it| repeat_n(it.0, it.2[0])).collect());

/// The same for a recipe. The plainest comes first, and the most extreme second.
pub(super) static RECIPE_STYLES: LazyLock<Vec<Style>> = LazyLock::new(|| {
    let mut styles: Vec<_> = STYLES.iter().flat_map(|it| repeat_n(it.0, it.2[1])).collect();
    let extreme = styles.iter().position(|&it| it == Style::Highest);
    styles.swap(1, extreme.unwrap_or(1));
    styles
});

impl Style {
    pub(super) fn told(self) -> (&'static str, Fit) {
        if let Self::Trick(trick) = self {
            let (words, make) = &TRICKS[usize::from(trick)];
            return (words, make.fit());
        }
        let words = STYLES.iter().find(|it| it.0 == self).map_or("", |it| it.1);
        let fit = match self {
            Self::Landmark(_) | Self::Landmarks => Fit::Graph,
            _ if self.is_an_order() => Fit::List,
            _ => Fit::Any,
        };
        (words, fit)
    }

    /// Whether its words would be untrue of letters.
    pub(super) fn speaks_of_numbers(self) -> bool {
        let Self::Trick(trick) = self else { return false };
        matches!(TRICKS[usize::from(trick)].1, Make::Family(_) | Make::Sequence(_) | Make::Curve(_))
    }

    /// Whether it speaks of how a field's values relate to each other.
    pub(super) fn is_an_order(self) -> bool {
        use Style::{Band, Counting, CountingDown, Falling, Few, Periodic, Rising, Sparse, Trick};
        matches!(
            self,
            Few(_)
                | Band
                | Sparse
                | Periodic(_)
                | Rising
                | Falling
                | Counting
                | CountingDown
                | Trick(_)
        )
    }

    /// A number that may lie outside the range. A trick keeps its numbers in `table`.
    #[inline]
    pub(super) fn draw(
        self,
        (low, high): (i128, i128),
        place: &Place,
        table: &mut Vec<i128>,
        dice: &mut Dice,
    ) -> i128 {
        const BAND: i128 = 4;
        let (span, simplest) = ((high - low) as u128, 0.clamp(low, high));
        let (round, rounds) = (place.round.0 as u128, place.round.1.max(1) as u128);
        // The field's own favourite numbers, at the same places in any range.
        let favourite = |index: u64| {
            let fraction = Rng::with_seed(place.salt.wrapping_add(index)).u32(..);
            low + (((span + 1) * u128::from(fraction)) >> u32::BITS) as i128
        };
        let along = |round: u128| low + ((span + 1) * round / rounds) as i128;
        let signed = |size: u128, dice: &mut Dice| {
            let is_negative = low < simplest && (high == simplest || dice.one_in(2));
            if is_negative { simplest - size as i128 } else { simplest + size as i128 }
        };
        let furthest = (high - simplest).max(simplest - low) as u128;
        match self {
            Self::Even => dice.between(low, high),
            Self::Lowest => low,
            Self::Highest => high,
            Self::Simplest => simplest,
            Self::Edges => {
                let (above, below) = (simplest + 1, simplest - 1);
                dice.pick(&[low, high, simplest, low, high, low + 1, high - 1, above, below])
                    .clamp(low, high)
            }
            Self::LogScale => signed(dice.on_log_scale(furthest), dice),
            Self::Round => {
                let round = round_number(furthest.min(u64::MAX.into()) as u64, &mut dice.rng);
                signed(round.into(), dice) - simplest + dice.pick(&[0, 0, -1, 1])
            }
            Self::NearTop => high - dice.on_log_scale(span / 16 + 1) as i128,
            Self::BelowTop(gap) => high - i128::from(gap),
            Self::Few(count) => favourite(dice.index(count.into()) as u64),
            Self::Band => favourite(0) + dice.between(-BAND, BAND),
            Self::Sparse if dice.one_in(place.round.1.clamp(2, 8 << (place.salt % 8))) => {
                dice.between(low, high)
            }
            Self::Sparse if place.salt & 8 == 0 => simplest,
            Self::Sparse => favourite(0),
            Self::Periodic(most) => favourite(round as u64 % (2 + place.salt % u64::from(most))),
            Self::Rising => dice.between(along(round), along(round).max(along(round + 1) - 1)),
            Self::Falling => high + low - along(round),
            Self::NearEarlier if (low - 1..=high + 1).contains(&place.earlier) => {
                place.earlier + dice.pick(&[0, 0, 0, 1, -1, 1, -1, 2, -2])
            }
            Self::NearEarlier => dice.between(low, high),
            Self::Beside(step) => place.earlier + i128::from(step),
            Self::Counting => low + (place.times as u128 % (span + 1)) as i128,
            Self::CountingDown => high - (place.times as u128 % (span + 1)) as i128,
            Self::Landmark(end) => place.landmarks.unwrap_or([low, high])[usize::from(end)],
            Self::Landmarks => dice.pick(&place.landmarks.unwrap_or([low, high])),
            Self::Trick(trick) => match TRICKS[usize::from(trick)].1 {
                Make::Family(numbers) | Make::Sequence(numbers) => {
                    if place.times == 0 {
                        *table = numbers(low, high, rounds as usize);
                    }
                    let is_a_family = matches!(TRICKS[usize::from(trick)].1, Make::Family(_));
                    let skipped = if is_a_family { place.salt as usize } else { 0 };
                    place
                        .times
                        .wrapping_add(skipped)
                        .checked_rem(table.len())
                        .map_or(high + 1, |at| table[at])
                }
                Make::Curve(part) => low + (part(place) * span as f64).round() as i128,
                Make::Order(rank) => along(rank(round as usize, rounds as usize) as u128),
                Make::Letters(is_odd) | Make::Rows(is_odd) => {
                    low + i128::from(is_odd(place) != (place.salt % 2 == 1))
                }
            },
        }
    }
}
