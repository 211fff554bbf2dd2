//! How often each letter may occur in a word or a grid, and changing letters to meet that.

use super::Source;
use super::source::Mode;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Quota {
    pub(crate) letter: u8,
    pub(crate) fewest: usize,
    pub(crate) most: usize,
    /// Whether the words of later rounds draw on it too.
    pub(crate) is_shared: bool,
}

impl Quota {
    /// All that the `quotas` say of one letter.
    pub(super) fn of(letter: u8, quotas: &[Self]) -> Self {
        let free = Self { letter, fewest: 0, most: usize::MAX, is_shared: false };
        quotas.iter().filter(|it| it.letter == letter).fold(free, |all, it| Self {
            letter,
            fewest: all.fewest.max(it.fewest),
            most: all.most.min(it.most),
            is_shared: all.is_shared || it.is_shared,
        })
    }

    /// The fewest and the most that these `letters` may occur, all together.
    pub(super) fn room(letters: &[u8], quotas: &[Self]) -> (usize, usize) {
        letters.iter().map(|&it| Self::of(it, quotas)).fold((0, 0), |(fewest, most), it| {
            (it.fewest.saturating_add(fewest), it.most.saturating_add(most))
        })
    }

    fn is_free(&self) -> bool {
        (self.fewest, self.most) == (0, usize::MAX)
    }
}

impl Source<'_> {
    /// Changes the letters at some `places`, the earliest first, until all are of the `alphabet` and
    /// within their quotas. Free letters make up the difference, the earliest first.
    pub(super) fn meet_quotas(
        &mut self,
        letters: &mut [u8],
        places: &[usize],
        alphabet: &[u8],
        quotas: &[Quota],
    ) {
        let mut has = [0; 1 << u8::BITS];
        places.iter().for_each(|&at| has[usize::from(letters[at])] += 1);
        let share = |&letter: &u8| {
            let quota = Quota::of(letter, quotas);
            (quota, self.wanted(quota, has[usize::from(letter)], places.len()))
        };
        let mut shares: Vec<(Quota, usize)> = alphabet.iter().map(share).collect();
        shares.sort_by_key(|(quota, _)| (!quota.is_free(), quota.most < places.len()));

        let (mut total, mut lacking) = (shares.iter().map(|it| it.1).sum::<usize>(), Vec::new());
        for (quota, wanted) in shares {
            let others = total - wanted;
            let count = places.len().saturating_sub(others).max(quota.fewest).min(quota.most);
            let (count, has) = (count.min(places.len()), &mut has[usize::from(quota.letter)]);
            lacking.resize(lacking.len() + count.saturating_sub(*has), quota.letter);
            (total, *has) = (others + count, has.saturating_sub(count));
        }
        // What is left in `has` is to spare.
        for &at in places {
            let spare = &mut has[usize::from(letters[at])];
            if let Some(letter) = lacking.pop_if(|_| *spare > 0) {
                (letters[at], *spare) = (letter, *spare - 1);
            }
        }
    }

    /// How often a letter should occur among so many, if it `has` come so often by chance.
    fn wanted(&mut self, quota: Quota, has: usize, length: usize) -> usize {
        let (Quota { fewest, most, .. }, words) = (quota, self.visits_left().saturating_add(1));
        let wanted = match &mut self.mode {
            Mode::Draw(drawer) if quota.is_shared => {
                let room = most.min(length.saturating_mul(words));
                let share = room.saturating_add(drawer.dice.index(words)) / words;
                if most < words { share } else { has.min(share.saturating_mul(2)) }
            }
            Mode::Draw(drawer) if !quota.is_free() => {
                let some = drawer.dice.on_log_scale((length / 8 + 1) as u128) as usize;
                let all = if most < length { most } else { has };
                drawer.dice.pick(&[has, has, all, fewest, fewest.saturating_add(some)])
            }
            _ => has,
        };
        wanted.max(fewest).min(most).min(length)
    }
}
