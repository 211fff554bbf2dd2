//! The shape of a word: a regular expression whose counts are given anew for each word.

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

/// What is chosen, among some options, while a word is drawn.
pub(super) enum Choice {
    /// A letter or an alternative, at this place in the word.
    Letter(usize),
    Rounds,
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

    /// Adds a word that has about `spare` letters beyond its shortest.
    pub(super) fn draw(
        &self,
        counts: Counts<'_>,
        spare: &mut usize,
        choose: &mut impl FnMut(Choice, usize) -> usize,
        word: &mut Vec<u8>,
    ) {
        match self {
            Self::Letter(letters) => {
                word.push(letters[choose(Choice::Letter(word.len()), letters.len())])
            }
            Self::Sequence(parts) => {
                parts.iter().for_each(|part| part.draw(counts, spare, choose, word))
            }
            Self::Either(parts) => {
                let is_sane = |part: &&Self| part.lengths(counts).0 <= super::MOST_VALUES;
                let parts: Vec<&Self> = parts.iter().filter(is_sane).collect();
                parts[choose(Choice::Letter(word.len()), parts.len())]
                    .draw(counts, spare, choose, word);
            }
            Self::Repeat { inner, slot } => {
                let ((fewest, most), (shortest, longest)) = (counts[*slot], inner.lengths(counts));
                let room = (most - fewest).min(*spare / shortest.max(1));
                let more = choose(Choice::Rounds, room + 1);
                *spare -= more * shortest.max(1);
                let rounds = if shortest == 0 {
                    (fewest + more).min(longest.min(1) * (more + 8))
                } else {
                    fewest + more
                };
                for _ in 0..rounds {
                    if word.len() <= super::MOST_VALUES {
                        inner.draw(counts, spare, choose, word);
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
