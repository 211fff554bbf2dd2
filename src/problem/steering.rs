//! How a search steers the making of inputs, without knowing what they hold.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::env;
use std::sync::{Arc, LazyLock};

use fastrand::Rng;

use super::Choices;

/// A kind of input, at any size. Its maker asks for a *gene* wherever it has a choice of style.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Recipe {
    /// Decides the contents, and the genes that are not set. With 0, those are the plainest.
    pub(crate) seed: u64,
    pub(crate) genes: BTreeMap<u64, u32>,
    /// Each size goes as far as its range to the power of this percentage. So sizes keep roughly
    /// their ratios, and a cubic cost stays as bearable as a quadratic one.
    pub(crate) scale: u8,
    /// So many of the sizes that come first are at their least, which leaves room for the others.
    pub(crate) least: u8,
    /// How far the other sizes go, unless their genes are set.
    pub(crate) sizing: Sizing,
    /// The most rounds of any repeat, counted over all that lie around it, if there is a most.
    pub(crate) most_rounds: Option<u64>,
    /// The number of a trick, which each field has if it can. Each time round, it is another variant.
    pub(crate) trick: Option<usize>,
    /// Whether conditions and a validator are left out. Such an input is only measured, never run.
    pub(crate) is_unconditional: bool,
    /// What its maker has chosen, in words.
    pub(crate) traits: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Sizing {
    /// Each as its gene says.
    #[default]
    Free,
    Full,
    /// The first is full, and the others are half: a pattern or a window is costliest so.
    FirstFull,
    Half,
}

impl Recipe {
    pub(crate) const FULL: u8 = 100;

    /// From this scale on, an input is made for its size. Smaller ones are of any size.
    pub(crate) const LARGE: u8 = 60;

    /// How many tricks there are. Further numbers go round.
    pub(crate) const TRICKS: usize = 16;

    /// The seed whose fields are all at their highest.
    pub(crate) const EXTREME: u64 = 1;

    pub(crate) fn new(seed: u64, scale: u8) -> Self {
        Self { seed, scale, ..Self::default() }
    }

    /// One of many at full size: the plainest, the most extreme, and from then on any.
    pub(crate) fn largest(number: u64, choices: &mut Choices) -> Self {
        let any = choices.contents().between(0..=u64::MAX);
        Self::new(if number <= Self::EXTREME { number } else { any }, Self::FULL)
    }

    /// One of many that a reference can judge. The tricks go round: on long lists, with and without the
    /// first size at its least, and then on short ones.
    pub(crate) fn of_a_trick(number: usize, rng: &mut Rng) -> Self {
        /// Two blocks that defeat a hash need so many items.
        const LONG: u64 = 2048;
        const SHORT: u64 = 8;
        const TURNS: [(u8, u64); 4] = [(0, LONG), (1, LONG), (0, SHORT), (0, SHORT)];
        let (least, rounds) = TURNS[number / Self::TRICKS % TURNS.len()];
        let any = Self::new(rng.u64(..), Self::FULL);
        let sizing = if rounds == LONG { Sizing::Full } else { Sizing::Free };
        Self { trick: Some(number), least, sizing, most_rounds: Some(rounds), ..any }
    }

    pub(crate) fn at(&self, scale: u8) -> Self {
        Self { scale, traits: Vec::new(), ..self.clone() }
    }

    /// The gene for one choice. The two lowest seeds give their own number.
    pub(crate) fn gene(&mut self, choice: u64) -> u32 {
        let seed = self.seed;
        let drawn = || Rng::with_seed(seed ^ Rng::with_seed(choice).u64(..)).u32(..);
        *self
            .genes
            .entry(choice)
            .or_insert_with(|| if seed <= Self::EXTREME { seed as u32 } else { drawn() })
    }

    /// The same with one choice made otherwise, or now and then two.
    pub(crate) fn mutated(&self, rng: &mut Rng) -> Self {
        let mut mutant = self.at(self.scale);
        for _ in 0..rng.usize(2..=4) / 2 {
            let index = rng.usize(..self.genes.len().max(1));
            mutant.genes.values_mut().nth(index).into_iter().for_each(|gene| *gene = rng.u32(..));
        }
        mutant
    }
}

/// Numbers and words that are likely to matter, such as those in a program's source.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hints {
    pub(crate) numbers: Arc<[i128]>,
    pub(crate) words: Arc<[String]>,
}

impl Hints {
    /// The commonest tokens of an input: what several items agree on is the likeliest to matter.
    pub(crate) fn of(input: &str) -> Self {
        const MOST: usize = 48;
        const LONGEST_WORD: usize = 32;
        let mut counts: HashMap<&str, usize> = HashMap::new();
        input.split_ascii_whitespace().for_each(|token| *counts.entry(token).or_default() += 1);
        let mut tokens: Vec<(&str, usize)> = counts.into_iter().collect();
        tokens.sort_unstable_by_key(|&(token, count)| (std::cmp::Reverse(count), token));
        let tokens = tokens.iter().take(MOST).map(|it| it.0);
        let words =
            tokens.clone().map(|token| token[..token.floor_char_boundary(LONGEST_WORD)].to_owned());
        Self { numbers: tokens.flat_map(str::parse).collect(), words: words.collect() }
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        fn union<T: Clone + Ord>(own: &[T], other: &[T]) -> Arc<[T]> {
            BTreeSet::from_iter(own.iter().chain(other)).into_iter().cloned().collect()
        }
        Self {
            numbers: union(&self.numbers, &other.numbers),
            words: union(&self.words, &other.words),
        }
    }
}

/// One number of an input, which can be set to any other in a wide range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dial {
    /// Its place among all that the input holds.
    pub(crate) index: usize,
    pub(crate) number: i128,
    pub(crate) range: (i128, i128),
}

/// What goes into one mutation of an input.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variation {
    pub(crate) seed: u64,
    pub(crate) hints: Hints,
    /// The operands of comparisons that came out unequal, when a program ran on that input.
    pub(crate) comparisons: Arc<[[i64; 2]]>,
    /// Which of the hinted words' single edits it is to be, if they are gone through in order.
    pub(crate) misspelling: Option<usize>,
    /// The most values that the mutant may have.
    pub(crate) most_values: usize,
}

/// A part of the search that `DECKCHECK_WITHOUT` can switch off, to measure what it adds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Technique {
    Forks,
    Climbing,
    Pressing,
    Tricks,
    Pools,
    Planting,
    RareAnswers,
    Steps,
    Detours,
    Mutation,
    Literals,
    Coverage,
    ReferenceCoverage,
    Sanitizers,
}

impl Technique {
    pub(crate) fn is_on(self) -> bool {
        static OFF: LazyLock<String> =
            LazyLock::new(|| env::var("DECKCHECK_WITHOUT").unwrap_or_default());
        OFF.is_empty()
            || !OFF.split(',').any(|name| name.eq_ignore_ascii_case(&format!("{self:?}")))
    }
}
