//! Values that an input has said already, for later fields to say again. Fields that are drawn apart
//! almost never meet: no query names a key that was put, and no vertex is asked about twice.

use std::collections::BTreeMap;

use super::Dice;
use crate::problem::Technique;

/// Of the values of one kind, so many in a hundred repeat one of the first few.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    few: usize,
    percent: usize,
    pub(super) words: &'static str,
}

const HABITS: [Habit; 5] = [
    Habit { few: 1, percent: 50, words: "one value again and again" },
    Habit { few: 1, percent: 90, words: "one value again and again" },
    Habit { few: 3, percent: 90, words: "a few values again and again" },
    Habit { few: 8, percent: 70, words: "a few values again and again" },
    Habit { few: 1 << 14, percent: 50, words: "many values that came before" },
];

/// For each input with a habit, there are so many with none.
const PLAIN: usize = 2;

/// A field whose bound is another in each round would have a pool for each.
const MOST_KINDS: usize = 8;

/// A narrower range, such as an alphabet, repeats itself anyway.
pub(super) const WIDE: i128 = 100;

/// Numbers are of one kind if they have one upper bound, and words if they have one alphabet.
pub(in crate::describe) struct Pools {
    pub(super) habit: Habit,
    numbers: BTreeMap<i128, Vec<i128>>,
    words: BTreeMap<Vec<u8>, Vec<Vec<u8>>>,
    /// How many values were taken from here.
    pub(super) uses: usize,
}

impl Habit {
    fn recall<'p, T>(self, pool: &'p [T], dice: &mut Dice) -> Option<&'p T> {
        (dice.index(100) < self.percent).then(|| dice.rng.choice(pool))?
    }
}

impl Pools {
    /// The lowest genes are for the plainest inputs, which have none.
    pub(super) fn habit(gene: usize) -> Option<Habit> {
        let index = (gene % ((PLAIN + 1) * HABITS.len())).checked_sub(PLAIN * HABITS.len())?;
        Technique::Pools.is_on().then_some(HABITS[index])
    }

    pub(super) fn of(habit: Habit) -> Self {
        let (numbers, words, uses) = Default::default();
        Self { habit, numbers, words, uses }
    }

    /// From now on every value repeats an earlier one, or none does. A program that stops at the
    /// first unknown name is slow on nothing else.
    pub(super) fn recall_all(pools: &mut Option<Self>, does: bool) {
        let habit = Habit { percent: if does { 100 } else { 0 }, ..HABITS[HABITS.len() - 1] };
        if Technique::Pools.is_on() {
            pools.get_or_insert_with(|| Self::of(habit)).habit = habit;
        }
    }

    pub(super) fn clear(&mut self) {
        (self.numbers, self.words) = Default::default();
    }

    /// A number in this range that has come before. If that is always one, it is a graph's `centre`.
    pub(super) fn number(
        &mut self,
        (low, high): (i128, i128),
        centre: Option<i128>,
        dice: &mut Dice,
    ) -> Option<i128> {
        let recalled = *self.habit.recall(self.numbers.get(&high)?, dice)?;
        let mut numbers = centre.filter(|_| self.habit.few == 1).into_iter().chain([recalled]);
        numbers.find(|it| (low..=high).contains(it)).inspect(|_| self.uses += 1)
    }

    pub(super) fn remember_a_number(&mut self, (low, high): (i128, i128), number: i128) {
        if high - low >= WIDE && self.numbers.len() < MOST_KINDS {
            self.numbers.entry(high).or_default();
        }
        let pool = self.numbers.get_mut(&high).filter(|it| it.len() < self.habit.few);
        pool.into_iter().for_each(|it| it.push(number));
    }

    /// A word that has come before and `fits`: as it was, or now and then without one letter.
    pub(in crate::describe) fn word(
        &mut self,
        alphabet: &[u8],
        dice: &mut Dice,
        fits: impl Fn(&[u8]) -> bool,
    ) -> Option<Vec<u8>> {
        let mut word = self.habit.recall(self.words.get(alphabet)?, dice)?.clone();
        if self.habit.percent < 100 && dice.one_in(8) {
            word.remove(dice.index(word.len()));
        }
        Some(word).filter(|it| fits(it)).inspect(|_| self.uses += 1)
    }

    pub(in crate::describe) fn remember_a_word(&mut self, alphabet: &[u8], word: &[u8]) {
        let pool = self.words.entry(alphabet.to_vec()).or_default();
        if pool.len() < self.habit.few {
            pool.push(word.to_vec());
        }
    }
}
