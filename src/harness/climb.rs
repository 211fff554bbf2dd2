//! The hunt for the costliest kind of input. A slow solution is slow on a kind of input, and the
//! kind shows at a small size: so many recipes are screened small, and the costliest move up.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Cost;
use crate::problem::Recipe;

/// The scale of each level. For a bound of 200,000, sizes are about 2,800, 22,000 and the bound.
pub(super) const SCALES: [u8; 3] = [65, 82, Recipe::FULL];

/// How many recipes a level keeps, for time and again for memory.
const KEPT: usize = 24;

/// Of this many choices of a recipe, one goes by memory and the others by time.
const BY_MEMORY: u32 = 5;

struct Entry {
    recipe: Recipe,
    cost: Cost,
    is_promoted: bool,
}

pub(super) struct Climb {
    levels: [Vec<Entry>; SCALES.len()],
    /// The recipes that the top level runs first, the next one last.
    opening: Vec<Recipe>,
    rng: Rng,
}

impl Climb {
    pub(super) fn new(seed: u64, kept: Vec<Recipe>) -> Self {
        let plain = [Recipe::EXTREME, 0].map(|seed| Recipe::new(seed, Recipe::FULL));
        let opening = plain.into_iter().chain(kept.into_iter().rev()).collect();
        Self { levels: Default::default(), opening, rng: Rng::with_seed(seed) }
    }

    /// The next of the recipes that need no screening, if it is for this level.
    pub(super) fn opening(&mut self, level: usize) -> Option<Recipe> {
        self.opening.pop_if(|_| SCALES[level] == Recipe::FULL).map(|recipe| recipe.at(Recipe::FULL))
    }

    /// A recipe from the level below that has earned it; or else a mutant of a costly one, or any.
    pub(super) fn propose(&mut self, level: usize) -> Recipe {
        let scale = SCALES[level];
        let figure = if self.rng.u32(..BY_MEMORY) == 0 { memory } else { time };
        if let Some(below) = level.checked_sub(1).map(|below| &mut self.levels[below]) {
            below.sort_by_key(|entry| Reverse(figure(entry)));
            // Near copies of one recipe would crowd out the kind that grows faster.
            let has_gone = |entry: &Entry, other: &Entry| {
                other.is_promoted && other.recipe.seed == entry.recipe.seed
            };
            let is_due = |entry: &Entry| {
                !below
                    .iter()
                    .any(|other| has_gone(entry, other) && 4 * figure(entry) <= 5 * figure(other))
            };
            if let Some(index) = below.iter().take(KEPT / 2).position(is_due) {
                below[index].is_promoted = true;
                return below[index].recipe.at(scale);
            }
        }
        let entries = &mut self.levels[level];
        entries.sort_by_key(|entry| Reverse(figure(entry)));
        let rank = self.rng.usize(..KEPT / 2).min(self.rng.usize(..KEPT / 2));
        match entries.get(rank).filter(|_| self.rng.u8(..3) == 0) {
            Some(parent) => parent.recipe.mutated(&mut self.rng),
            None => Recipe::new(self.rng.u64(Recipe::EXTREME + 1..), scale),
        }
    }

    /// Says whether no recipe of this level has taken as long.
    pub(super) fn tell(&mut self, level: usize, recipe: Recipe, cost: Cost) -> bool {
        let entries = &mut self.levels[level];
        let is_the_slowest = entries.iter().all(|entry| entry.cost.time < cost.time);
        entries.push(Entry { recipe, cost, is_promoted: false });
        if entries.len() > 4 * KEPT {
            entries.sort_by_key(|entry| Reverse(time(entry)));
            entries[KEPT..].sort_by_key(|entry| Reverse(memory(entry)));
            entries.truncate(2 * KEPT);
        }
        is_the_slowest
    }

    /// The slowest recipes at full size, the slowest first.
    pub(super) fn slowest(mut self, count: usize) -> Vec<Recipe> {
        let mut top = std::mem::take(&mut self.levels[SCALES.len() - 1]);
        top.sort_by_key(|entry| Reverse(time(entry)));
        top.into_iter().take(count).map(|entry| entry.recipe).collect()
    }
}

fn time(entry: &Entry) -> u64 {
    entry.cost.time.as_micros() as u64
}

fn memory(entry: &Entry) -> u64 {
    entry.cost.memory
}
