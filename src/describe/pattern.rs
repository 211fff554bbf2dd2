//! The shape of a word: a regular expression whose counts are given anew for each word.

use super::style::Dice;

/// The fewest and the most rounds of each [`Pattern::Repeat`], by its slot.
pub(crate) type Counts<'a> = &'a [Span];

/// The fewest of something, and the most.
type Span = (usize, usize);

#[derive(Clone, Debug)]
pub(crate) enum Pattern {
    /// One of these letters, of which there is at least one.
    Letter(Vec<u8>),
    Sequence(Vec<Pattern>),
    Either(Vec<Pattern>),
    Repeat {
        inner: Box<Pattern>,
        slot: usize,
    },
}

impl Pattern {
    /// Every letter that may occur, the earliest first. A blank comes last, as it is hard to see.
    pub(crate) fn alphabet(&self) -> Vec<u8> {
        let mut letters = match self {
            Self::Letter(letters) => letters.clone(),
            Self::Sequence(parts) | Self::Either(parts) => {
                parts.iter().flat_map(Self::alphabet).collect()
            }
            Self::Repeat { inner, .. } => inner.alphabet(),
        };
        letters.sort_by_key(|&letter| (letter == b' ', letter));
        letters.dedup();
        letters
    }

    /// The lengths of its shortest word and of its longest.
    pub(crate) fn lengths(&self, counts: Counts<'_>) -> (usize, usize) {
        let each = |parts: &[Self], join: fn(Span, Span) -> Span| {
            parts.iter().map(|part| part.lengths(counts)).reduce(join).unwrap_or_default()
        };
        match self {
            Self::Letter(_) => (1, 1),
            Self::Sequence(parts) => {
                each(parts, |a, b| (a.0.saturating_add(b.0), a.1.saturating_add(b.1)))
            }
            Self::Either(parts) => each(parts, |a, b| (a.0.min(b.0), a.1.max(b.1))),
            Self::Repeat { inner, slot } => {
                let ((shortest, longest), (fewest, most)) = (inner.lengths(counts), counts[*slot]);
                (shortest.saturating_mul(fewest), longest.saturating_mul(most))
            }
        }
    }

    /// Whether it is any letters of its alphabet, at any length between its bounds.
    pub(super) fn is_plain(&self) -> bool {
        match self {
            Self::Repeat { inner, .. } => matches!(**inner, Self::Letter(_)),
            other => matches!(other, Self::Letter(_)),
        }
    }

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
        let mut ends = std::collections::BTreeSet::new();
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

    /// Adds a word that has about `spare` letters beyond its shortest.
    pub(super) fn draw(
        &self,
        counts: Counts<'_>,
        spare: &mut usize,
        dice: &mut Dice,
        word: &mut Vec<u8>,
    ) {
        match self {
            Self::Letter(letters) => word.push(dice.pick(letters)),
            Self::Sequence(parts) => {
                parts.iter().for_each(|part| part.draw(counts, spare, dice, word))
            }
            Self::Either(parts) => {
                let is_sane = |part: &&Self| part.lengths(counts).0 <= super::MOST_VALUES;
                let parts: Vec<&Self> = parts.iter().filter(is_sane).collect();
                dice.pick(&parts).draw(counts, spare, dice, word);
            }
            Self::Repeat { inner, slot } => {
                let ((fewest, most), (shortest, longest)) = (counts[*slot], inner.lengths(counts));
                let room = (most - fewest).min(*spare / shortest.max(1));
                let more = if dice.one_in(2) { room } else { dice.index(room + 1) };
                *spare -= more * shortest.max(1);
                let rounds = if shortest == 0 {
                    (fewest + more).min(longest.min(1) * (more + 8))
                } else {
                    fewest + more
                };
                for _ in 0..rounds {
                    if word.len() <= super::MOST_VALUES {
                        inner.draw(counts, spare, dice, word);
                    }
                }
            }
        }
    }

    /// Adds a word that follows the `wished` letters where it can, and uses up those that it passes.
    pub(super) fn mend(&self, counts: Counts<'_>, wished: &mut &[u8], word: &mut Vec<u8>) {
        match self {
            Self::Letter(letters) => {
                let letter = wished.split_off_first().filter(|letter| letters.contains(letter));
                word.push(*letter.unwrap_or(&letters[0]));
            }
            Self::Sequence(parts) => parts.iter().for_each(|part| part.mend(counts, wished, word)),
            Self::Either(parts) => {
                let cost = |part: &&Self| {
                    let length = part.lengths(counts).0;
                    (length > super::MOST_VALUES, !part.may_start(wished), length)
                };
                parts
                    .iter()
                    .min_by_key(cost)
                    .into_iter()
                    .for_each(|part| part.mend(counts, wished, word));
            }
            Self::Repeat { inner, slot } => {
                let (fewest, most) = counts[*slot];
                for round in 0..most {
                    let length = word.len();
                    if round < fewest || inner.may_start(wished) {
                        inner.mend(counts, wished, word);
                    }
                    if word.len() == length {
                        break;
                    }
                }
            }
        }
    }

    fn may_start(&self, word: &[u8]) -> bool {
        match self {
            Self::Letter(letters) => word.first().is_some_and(|letter| letters.contains(letter)),
            Self::Sequence(parts) => parts.first().is_some_and(|part| part.may_start(word)),
            Self::Either(parts) => parts.iter().any(|part| part.may_start(word)),
            Self::Repeat { inner, .. } => inner.may_start(word),
        }
    }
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
