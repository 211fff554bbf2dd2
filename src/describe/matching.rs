//! Whether a word fits its pattern, in about linear time.

use std::collections::{BTreeMap, BTreeSet};

use super::pattern::{Counts, Pattern};

/// Up to this many needed rounds, each may go over the whole word.
const FEW_ROUNDS: usize = 32;

impl Pattern {
    pub(crate) fn matches(&self, word: &[u8], counts: Counts<'_>) -> bool {
        self.ends(word, counts, vec![0]).last() == Some(&word.len())
    }

    /// Where in `word` it can end, if it starts at one of `starts`. Both lists rise.
    fn ends(&self, word: &[u8], counts: Counts<'_>, mut starts: Vec<usize>) -> Vec<usize> {
        match self {
            Self::Letter(letters) => {
                starts.retain(|&at| word.get(at).is_some_and(|letter| letters.contains(letter)));
                starts.iter_mut().for_each(|at| *at += 1);
                starts
            }
            Self::Sequence(parts) => {
                parts.iter().fold(starts, |starts, part| part.ends(word, counts, starts))
            }
            Self::Either(parts) => sorted(
                parts.iter().flat_map(|part| part.ends(word, counts, starts.clone())).collect(),
            ),
            Self::Repeat { inner, slot } => match &**inner {
                Self::Letter(letters) => ends_of_a_run(letters, counts[*slot], word, &starts),
                inner => inner.ends_of_rounds(counts[*slot], word, counts, starts),
            },
        }
    }

    fn ends_of_rounds(
        &self,
        (fewest, most): (usize, usize),
        word: &[u8],
        counts: Counts<'_>,
        mut places: Vec<usize>,
    ) -> Vec<usize> {
        // Rounds that may be empty make up any number that is lacking.
        let needed = if self.lengths(counts).0 == 0 { 0 } else { fewest };
        if needed > FEW_ROUNDS {
            return self.ends_by_place((fewest, most), word, counts, places);
        }
        let mut ends = BTreeSet::new();
        for round in 0..=most {
            if round >= needed {
                // A place that was reached in fewer rounds leads at least as far.
                places.retain(|&place| ends.insert(place));
            }
            if places.is_empty() {
                break;
            }
            places = self.ends(word, counts, places);
        }
        ends.into_iter().collect()
    }

    /// As `ends_of_rounds`, but it visits each place once, with all the counts of rounds that lead there.
    fn ends_by_place(
        &self,
        (fewest, most): (usize, usize),
        word: &[u8],
        counts: Counts<'_>,
        starts: Vec<usize>,
    ) -> Vec<usize> {
        let mut ahead: BTreeMap<usize, Rounds> =
            starts.into_iter().map(|at| (at, Rounds::none())).collect();
        let mut ends = Vec::new();
        while let Some((place, rounds)) = ahead.pop_first() {
            ends.extend(
                rounds.first_from(fewest).is_some_and(|count| count <= most).then_some(place),
            );
            if rounds.least < most {
                let next = Rounds { least: rounds.least + 1, ..rounds };
                for end in self.ends(word, counts, vec![place]) {
                    ahead
                        .entry(end)
                        .and_modify(|known| known.add(&next))
                        .or_insert_with(|| next.clone());
                }
            }
        }
        ends
    }
}

/// Counts of rounds: `least + stride * k` for each k in some runs. That is short for most patterns,
/// as their counts come without gaps or with even ones.
#[derive(Clone)]
struct Rounds {
    least: usize,
    /// 0 for a single count.
    stride: usize,
    runs: Vec<(usize, usize)>,
}

impl Rounds {
    fn none() -> Self {
        Self { least: 0, stride: 0, runs: vec![(0, 0)] }
    }

    fn first_from(&self, count: usize) -> Option<usize> {
        let wanted = count.saturating_sub(self.least).div_ceil(self.stride.max(1));
        let &(first, _) = self.runs.iter().find(|&&(_, last)| last >= wanted)?;
        Some(self.least + self.stride * first.max(wanted))
    }

    fn add(&mut self, other: &Self) {
        let least = self.least.min(other.least);
        let stride = gcd(gcd(self.stride, other.stride), self.least.abs_diff(other.least));
        let mut runs = Vec::new();
        for side in [&*self, other] {
            let index = |k: usize| (side.least + side.stride * k - least) / stride.max(1);
            for &(first, last) in &side.runs {
                if side.stride == stride {
                    runs.push((index(first), index(last)));
                } else {
                    runs.extend((first..=last).map(|k| (index(k), index(k))));
                }
            }
        }
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1 + 1;
            run.1 = if touches { run.1.max(next.1) } else { run.1 };
            touches
        });
        *self = Self { least, stride, runs };
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The ends of a run of `letters`, in one pass over the word.
fn ends_of_a_run(
    letters: &[u8],
    (fewest, most): (usize, usize),
    word: &[u8],
    starts: &[usize],
) -> Vec<usize> {
    let mut is_letter = [false; 256];
    letters.iter().for_each(|&letter| is_letter[usize::from(letter)] = true);
    let (mut ends, mut scanned): (Vec<usize>, usize) = (Vec::new(), 0);
    for &start in starts {
        scanned = scanned.max(start);
        let furthest = start.saturating_add(most);
        while scanned < furthest && word.get(scanned).is_some_and(|&it| is_letter[usize::from(it)])
        {
            scanned += 1;
        }
        let unlisted = ends.last().map_or(0, |last| last + 1);
        ends.extend(start.saturating_add(fewest).max(unlisted)..=scanned);
    }
    ends
}

fn sorted(mut places: Vec<usize>) -> Vec<usize> {
    places.sort_unstable();
    places.dedup();
    places
}
