//! What an input of a described problem is like.

use std::fmt::{self, Display, Formatter};

use super::Recipe;
use crate::text::Count;

/// How far each field of an input goes, or of several inputs together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Measurements {
    pub(crate) extents: Vec<Extent>,
    pub(crate) recipe: Option<Recipe>,
}

#[derive(Clone, Debug)]
pub(crate) struct Extent {
    /// No other field has it.
    pub(crate) name: String,
    /// The furthest that it came from zero, without any decimal places.
    pub(crate) most: u64,
    /// The highest that its upper bound was.
    pub(crate) bound: u64,
    /// Whether it decides how much follows.
    pub(crate) is_a_size: bool,
    pub(crate) is_repeated: bool,
    /// Whether it would be, if the repeats around it had more rounds.
    pub(crate) is_in_a_repeat: bool,
    /// Whether it was kept lower, for lack of room for what it counts.
    pub(crate) is_cramped: bool,
}

impl Measurements {
    pub(crate) fn sizes(&self) -> impl Iterator<Item = &Extent> + Clone {
        self.extents.iter().filter(|it| it.is_a_size)
    }

    /// Whether a size goes at least halfway to its bound, or any field where there are no sizes.
    pub(crate) fn nears_a_bound(&self) -> bool {
        let has_sizes = self.sizes().next().is_some();
        self.extents.iter().any(|it| it.is_a_size == has_sizes && it.most >= it.bound / 2)
    }

    /// How far the field of this name goes.
    pub(crate) fn most(&self, name: &str) -> u64 {
        self.extents.iter().find(|it| it.name == name).map_or(0, |it| it.most)
    }

    /// Its sizes and its kind, in words.
    pub(crate) fn in_words(self) -> Option<String> {
        let mut parts = vec![self.to_string()];
        parts.extend(self.recipe.into_iter().flat_map(|recipe| recipe.traits));
        parts.retain(|part| !part.is_empty());
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    /// Makes it go as far as `other` too.
    pub(crate) fn widen(&mut self, other: &Self) {
        for new in &other.extents {
            match self.extents.iter_mut().find(|it| it.name == new.name) {
                Some(it) => {
                    (it.most, it.bound) = (it.most.max(new.most), it.bound.max(new.bound));
                    it.is_cramped |= new.is_cramped;
                }
                None => self.extents.push(new.clone()),
            }
        }
    }
}

/// Its sizes.
impl Display for Measurements {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let words = self.sizes().map(|Extent { name, most, is_repeated, .. }| {
            format!("{name} {} {}", if *is_repeated { "up to" } else { "=" }, Count(*most))
        });
        f.write_str(&words.collect::<Vec<_>>().join(", "))
    }
}
