//! The one thing that every engine draws: a flat tuple of small numbers.

use std::ops::RangeInclusive;
use std::sync::Arc;

use arbitrary::{Arbitrary, Unstructured};
use fastrand::Rng;

use super::Hints;

/// The raw material of a generator.
///
/// An engine supplies [`LEN`](Self::LEN) numbers, and each method uses up the next few. Lower
/// numbers give lower results, so an engine that shrinks the tuple shrinks the case; and any
/// tuple gives a result, so nothing is ever filtered out. Past its end come numbers seeded by it.
///
/// ```
/// use deckcheck::Choices;
///
/// assert_eq!(Choices::from([u16::MIN; Choices::LEN]).size(1..=52), 1);
/// assert_eq!(Choices::from([u16::MAX; Choices::LEN]).size(1..=52), 52);
/// ```
#[derive(Clone, Debug)]
pub struct Choices {
    words: [u16; Self::LEN],
    used: usize,
    beyond: Rng,
    /// How far above its lower bound a size may lie.
    reach: u64,
    /// Whether a description should leave out its largest sizes, where it has any reach.
    pub(crate) is_modest: bool,
    bias: Bias,
    /// The sizes that were drawn last, the latest first.
    recent: [u64; 4],
    /// All that a fuzzer gave, for a generator that can use more than the tuple.
    bytes: Option<Arc<[u8]>>,
    /// What [`Bias::Hinted`] leans to.
    hints: Option<Arc<[i128]>>,
}

/// Where the sizes of one case lean, beyond the bounds and their neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bias {
    None,
    /// To powers of two and ten, their multiples and the neighbours of those.
    Round,
    /// To the sizes that were drawn before, and their neighbours.
    Echo,
    /// Each as likely as any other.
    Even,
    /// To the top quarter of the range.
    High,
    /// To given numbers, their multiples and the neighbours of those.
    Hinted,
}

impl Bias {
    /// The biases that a search takes in turn.
    pub(crate) const ALL: [Self; 6] =
        [Self::None, Self::Round, Self::Even, Self::None, Self::Echo, Self::High];
}

impl From<[u16; Choices::LEN]> for Choices {
    fn from(words: [u16; Self::LEN]) -> Self {
        let mix = |seed: u64, &word: &u16| seed.rotate_left(7) ^ u64::from(word);
        let beyond = Rng::with_seed(words.iter().fold(0, mix));
        Self {
            words,
            used: 0,
            beyond,
            reach: u64::MAX,
            is_modest: false,
            bias: Bias::None,
            recent: [0; 4],
            bytes: None,
            hints: None,
        }
    }
}

/// For fuzzers. Too few bytes are repeated: padded with zeros, a young corpus would hold every
/// late choice at its lowest.
impl Arbitrary<'_> for Choices {
    fn arbitrary(source: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        let mut bytes = source.bytes(source.len().min(2 * Self::LEN))?.iter().copied().cycle();
        let word = |_| u16::from_be_bytes([(); 2].map(|()| bytes.next().unwrap_or(0)));
        Ok(Self::from(std::array::from_fn(word)))
    }

    fn arbitrary_take_rest(source: Unstructured<'_>) -> arbitrary::Result<Self> {
        let bytes = source.take_rest();
        Ok(Self { bytes: Some(bytes.into()), ..Self::arbitrary(&mut Unstructured::new(bytes))? })
    }
}

impl Choices {
    /// The length of the tuple.
    pub const LEN: usize = 32;

    /// The tuple with the number `index` among those that `seed` stands for.
    pub(crate) fn seeded(seed: u64, index: u64) -> Self {
        // Mixed on both sides, so that neighbouring seeds share no tuples.
        let stream = Rng::with_seed(seed).u64(..) ^ index;
        let mut rng = Rng::with_seed(Rng::with_seed(stream).u64(..));
        Self::from(std::array::from_fn(|_| rng.u16(..)))
    }

    /// Keeps every size within `reach` of its lower bound.
    pub(crate) fn within(self, reach: u64) -> Self {
        Self { reach, ..self }
    }

    pub(crate) fn reach(&self) -> u64 {
        self.reach
    }

    /// Under a fuzzer, keeps sizes within `reach` for all tuples but `one_in` so many. Which those
    /// are depends on the whole tuple: if one choice decided, the corpus would fill with large cases.
    pub(crate) fn ration_for_fuzzers(&mut self, reach: u64, one_in: u64) {
        if self.bytes.is_some() && self.beyond.u64(..one_in) > 0 {
            self.reach = reach;
        }
    }

    /// A fuzzer's bytes, but for those that the choices so far have used. They are given once.
    pub(crate) fn take_bytes(&mut self) -> Option<Arc<[u8]>> {
        self.bytes.take().map(|bytes| bytes.get(2 * self.used..).unwrap_or_default().into())
    }

    pub(crate) fn biased(self, bias: Bias) -> Self {
        Self { bias, ..self }
    }

    pub(crate) fn hinted(self, hints: &Hints) -> Self {
        Self { bias: Bias::Hinted, hints: Some(hints.numbers.clone()), ..self }
    }

    /// The same tuple with a few neighbouring numbers changed, in a way that `variant` stands for.
    pub(crate) fn varied(mut self, variant: u64) -> Self {
        const CHANGED: usize = 3;
        let mut rng = Rng::with_seed(variant ^ u64::from(self.words[0]) << 32);
        let start = rng.usize(..=Self::LEN - CHANGED);
        self.words[start..start + CHANGED].fill_with(|| rng.u16(..));
        self
    }

    /// A number in `range`, each as likely as any other. An empty range gives its start.
    pub fn between(&mut self, range: RangeInclusive<u64>) -> u64 {
        let span = range.end().saturating_sub(*range.start());
        range.start() + scale(self.fraction(span), span)
    }

    /// A size or a count in `range`: often a bound or its neighbour, mostly on a log scale.
    pub fn size(&mut self, range: RangeInclusive<u64>) -> u64 {
        let span = range.end().saturating_sub(*range.start()).min(self.reach);
        // Each sixteenth uses up the same choices, so that changing one moves no other.
        let sixteenth = self.between(1..=16);
        let digits = self.between(1..=bit_length(span).into());
        let fraction = self.fraction(span);
        let offset = match sixteenth {
            1 | 2 => 0,
            3 => 1,
            // On a log scale.
            4..=11 => {
                let lowest = 1 << (digits - 1);
                let spread = (lowest - 1).min(span.saturating_sub(lowest));
                lowest + scale(fraction, spread)
            }
            12 | 13 => scale(fraction, span),
            14 => span.saturating_sub(1),
            _ => span,
        };
        let (start, end) = (*range.start(), range.start() + span);
        let biased = self.apply_bias(start, end, fraction).filter(|it| (start..=end).contains(it));
        self.recent.rotate_right(1);
        self.recent[0] = biased.unwrap_or(start + offset.min(span));
        self.recent[0]
    }

    /// The size that the bias asks for, on three calls in four.
    fn apply_bias(&mut self, start: u64, end: u64, fraction: u64) -> Option<u64> {
        if self.bias == Bias::None || self.beyond.u8(..4) == 0 {
            return None;
        }
        let centre = match self.bias {
            Bias::Round => round_number(end, &mut self.beyond),
            Bias::Echo => self.recent[self.beyond.usize(..self.recent.len())],
            Bias::Hinted => {
                let hint = u64::try_from(*self.beyond.choice(self.hints.as_deref()?)?).ok()?;
                hint * if self.beyond.bool() {
                    1
                } else {
                    1 + scale(fraction, (end / hint.max(1)).max(1) - 1)
                }
            }
            Bias::High => return Some(end - scale(fraction, (end - start) / 4)),
            Bias::Even | Bias::None => return Some(start + scale(fraction, end - start)),
        };
        centre.checked_add_signed([0, 0, -1, 1][self.beyond.usize(..4)])
    }

    /// One of `options`, each as likely as any other. List the simplest first.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.between(0..=options.len().saturating_sub(1) as u64) as usize]
    }

    /// An endless source for bulk contents, such as a deck's order, at the price of two choices.
    ///
    /// Never take a size or a count from it: engines could neither shrink nor steer that.
    pub fn contents(&mut self) -> Self {
        let seed = u64::from(self.word()) << 16 | u64::from(self.word());
        Self {
            used: Self::LEN,
            beyond: Rng::with_seed(seed),
            bytes: None,
            hints: self.hints.clone(),
            ..*self
        }
    }

    /// Puts `items` in any order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.between(0..=last as u64) as usize);
        }
    }

    /// A fraction of 2⁶⁴, fine enough to choose evenly among `span + 1` numbers.
    fn fraction(&mut self, span: u64) -> u64 {
        if self.used == Self::LEN {
            return self.beyond.u64(..);
        }
        let words = (bit_length(span) + 4).div_ceil(16).min(4);
        (0..words).map(|index| u64::from(self.word()) << (48 - 16 * index)).sum()
    }

    fn word(&mut self) -> u16 {
        let Some(&word) = self.words.get(self.used) else { return self.beyond.u16(..) };
        self.used += 1;
        word
    }
}

/// A power of two or of ten up to `most`, or a multiple of one.
pub(crate) fn round_number(most: u64, rng: &mut Rng) -> u64 {
    let base: u64 = if rng.u8(..3) == 0 { 10 } else { 2 };
    let highest = most.max(1).ilog(base);
    // The larger of two, as small numbers come up in many other ways.
    let power = base.pow(rng.u32(..=highest).max(rng.u32(..=highest)));
    if rng.bool() { power } else { power * rng.u64(1..=(most / power).max(1)) }
}

fn bit_length(number: u64) -> u32 {
    u64::BITS - number.leading_zeros()
}

/// Maps a fraction of 2⁶⁴ onto `0..=span`, keeping its order.
fn scale(fraction: u64, span: u64) -> u64 {
    ((u128::from(fraction) * (u128::from(span) + 1)) >> 64) as u64
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn drawn(draw: impl Fn(Choices) -> u64) -> BTreeSet<u64> {
        (0..5000).map(|index| draw(Choices::seeded(1, index))).collect()
    }

    #[test]
    fn every_number_of_a_range_comes_up_and_no_other() {
        for range in [0..=0, 7..=8, 1..=52, u64::MAX - 2..=u64::MAX] {
            let all: BTreeSet<u64> = range.clone().collect();
            assert_eq!(drawn(|mut choices| choices.size(range.clone())), all);
            assert_eq!(drawn(|mut choices| choices.between(range.clone())), all);
            assert_eq!(drawn(|mut choices| choices.contents().between(range.clone())), all);
        }
    }

    #[test]
    fn sizes_have_every_length_in_bits() {
        let lengths = drawn(|mut choices| bit_length(choices.size(0..=u64::MAX)).into());
        assert_eq!(lengths, (0..=64).collect());
    }

    #[test]
    fn a_reach_keeps_sizes_small() {
        assert_eq!(drawn(|choices| choices.within(3).size(5..=500)), (5..=8).collect());
    }

    #[test]
    fn shuffling_reaches_every_order() {
        let orders = drawn(|mut choices| {
            let mut digits = [1, 2, 3, 4];
            choices.contents().shuffle(&mut digits);
            digits.iter().fold(0, |number, digit| number * 10 + digit)
        });
        assert_eq!(orders.len(), 24);
    }
}
