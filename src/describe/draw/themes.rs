//! What ties the fields of one input together. Fields that are drawn apart almost never meet: no
//! query names a key that was put, and no two lists fit each other.

use std::collections::BTreeMap;

use super::{Dice, Drawer};
use crate::problem::Technique;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Theme {
    None,
    /// All fields have the style of the first, with the same favourite values.
    Alike,
    /// Of the values of one kind, so many in a hundred repeat one of the first few.
    Pool {
        size: usize,
        percent: usize,
    },
}

/// Each as often as it should come up, and with its words. The first two are for the plainest recipes.
pub(super) const THEMES: [(Theme, &str); 16] = {
    const NONE: (Theme, &str) = (Theme::None, "");
    const ALIKE: (Theme, &str) = (Theme::Alike, "");
    const FEW: &str = "a few values again and again";
    [
        NONE,
        NONE,
        NONE,
        NONE,
        NONE,
        NONE,
        NONE,
        NONE,
        NONE,
        ALIKE,
        ALIKE,
        (Theme::Pool { size: 1, percent: 50 }, "one value again and again"),
        (Theme::Pool { size: 1, percent: 90 }, "one value again and again"),
        (Theme::Pool { size: 3, percent: 90 }, FEW),
        (Theme::Pool { size: 8, percent: 70 }, FEW),
        (Theme::Pool { size: 1 << 14, percent: 50 }, "many values that came before"),
    ]
};

/// A field whose bound is another in each round would have a pool for each.
const MOST_KINDS: usize = 8;

/// What an input has said so far. Numbers are of one kind if they have one upper bound.
#[derive(Default)]
pub(super) struct Pools {
    numbers: BTreeMap<i128, Vec<i128>>,
    words: Vec<Vec<u8>>,
    /// How many values were taken from here.
    pub(super) uses: usize,
}

impl Theme {
    pub(super) fn if_it_is_on(self) -> Self {
        let technique = if self == Self::Alike { Technique::Likeness } else { Technique::Pools };
        if technique.is_on() { self } else { Self::None }
    }

    /// One of the values in a `pool`, as often as the theme says.
    fn recall<'p, T>(self, pool: &'p [T], dice: &mut Dice) -> Option<&'p T> {
        let Self::Pool { percent, .. } = self else { return None };
        (dice.index(100) < percent).then(|| dice.rng.choice(pool))?
    }

    fn has_room(self, held: usize) -> bool {
        matches!(self, Self::Pool { size, .. } if held < size)
    }
}

impl Drawer<'_> {
    /// A number in this range that has come before. The first of a graph's is its centre or its start.
    #[inline]
    pub(super) fn recall_a_number(&mut self, (low, high): (i128, i128)) -> Option<i128> {
        let landmark = self.landmarks.map(|it| it[0]).filter(|_| !self.theme.has_room(1));
        let pool = self.pools.numbers.get(&high).filter(|_| self.retries == 0)?;
        let recalled = *self.theme.recall(pool, &mut self.dice)?;
        let number = landmark.into_iter().chain([recalled]).find(|it| (low..=high).contains(it))?;
        self.pools.uses += 1;
        Some(number)
    }

    #[inline]
    pub(super) fn remember_a_number(&mut self, high: i128, number: i128) {
        let numbers = &mut self.pools.numbers;
        if self.theme.has_room(0) && (numbers.len() < MOST_KINDS || numbers.contains_key(&high)) {
            let pool = numbers.entry(high).or_default();
            pool.extend(self.theme.has_room(pool.len()).then_some(number));
        }
    }

    /// A word that has come before and `fits`: as it was, or now and then without one letter.
    pub(in crate::describe) fn recall_a_word(
        &mut self,
        fits: impl Fn(&[u8]) -> bool,
    ) -> Option<Vec<u8>> {
        let mut word = self.theme.recall(&self.pools.words, &mut self.dice)?.clone();
        if self.dice.one_in(8) {
            word.remove(self.dice.index(word.len()));
        }
        let word = Some(word).filter(|it| self.retries == 0 && fits(it))?;
        self.pools.uses += 1;
        Some(word)
    }

    pub(in crate::describe) fn remember_a_word(&mut self, word: &[u8]) {
        if self.theme.has_room(self.pools.words.len()) {
            self.pools.words.push(word.to_vec());
        }
    }
}
