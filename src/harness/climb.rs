//! The hunt for the costliest kind of input. A slow solution is slow on a kind of input, and the
//! kind shows at a small size: so many recipes are screened small, and the costliest move up.

use std::cmp::Reverse;

use fastrand::Rng;

use super::Cost;
use crate::problem::{Recipe, Sizing, Technique};

/// The scale of each level. For a bound of 200,000, sizes are about 2,800, 22,000 and the bound.
const SCALES: [u8; 3] = [65, 82, Recipe::FULL];
pub(super) const TOP: usize = SCALES.len() - 1;

/// How many recipes a level keeps, for time and again for memory.
const KEPT: usize = 24;

/// Of this many choices of a recipe, one goes by memory and the others by time.
const BY_MEMORY: u32 = 5;

/// The fewest steps at the middle level after the last opening, which may have to move up.
const LAST_STEPS: u32 = 12;

struct Entry {
    recipe: Recipe,
    cost: Cost,
    is_promoted: bool,
}

pub(super) struct Climb {
    levels: [Vec<Entry>; SCALES.len()],
    /// The recipes that each level runs first, the next one last.
    openings: [Vec<Recipe>; SCALES.len()],
    last_steps: u32,
    rng: Rng,
}

impl Climb {
    /// If sizes `are_nested`, the first may count cases, and the tricks need a single long one.
    pub(super) fn new(seed: u64, are_nested: bool) -> Self {
        let plainest = [Recipe::EXTREME, 0].map(|seed| Recipe::new(seed, Recipe::FULL)).into();
        // Some tricks cost too little to show at the lowest level.
        let trick = |number: usize| {
            let least = u8::from(are_nested && number < Recipe::TRICKS);
            Recipe {
                trick: Some(number),
                least,
                sizing: Sizing::FirstFull,
                ..Recipe::new(0, SCALES[1])
            }
        };
        let turns = if are_nested { 2 } else { 1 };
        let tricks = (0..turns * Recipe::TRICKS)
            .rev()
            .filter(|_| Technique::Tricks.is_on())
            .map(trick)
            .collect();
        Self {
            levels: Default::default(),
            openings: [Vec::new(), tricks, plainest],
            last_steps: LAST_STEPS,
            rng: Rng::with_seed(seed),
        }
    }

    /// A recipe that needs no screening, or one from the level below that has earned it; or else a
    /// mutant of a costly one, one that is `known` at some scale, or any.
    pub(super) fn propose(
        &mut self,
        level: usize,
        known: impl FnOnce(u8) -> Option<Recipe>,
    ) -> Recipe {
        let figure = if self.rng.u32(..BY_MEMORY) == 0 { memory } else { time };
        let opening = self.openings[level].pop_if(|_| level == TOP || self.rng.u8(..3) > 0);
        if level == TOP - 1 && opening.is_none() && self.openings[level].is_empty() {
            self.last_steps = self.last_steps.saturating_sub(1);
        }
        if let Some(recipe) = opening.or_else(|| self.promote(level, figure)) {
            return recipe;
        }
        let entries = &mut self.levels[level];
        entries.sort_by_key(|entry| Reverse(figure(entry)));
        let rank = self.rng.usize(..KEPT / 2).min(self.rng.usize(..KEPT / 2));
        match entries.get(rank).filter(|_| self.rng.u8(..3) == 0) {
            Some(parent) => parent.recipe.mutated(&mut self.rng),
            None => known(SCALES[level]).unwrap_or_else(|| self.any(SCALES[level])),
        }
    }

    /// The level that has a screening still to make, however short the search.
    pub(super) fn owed(&self) -> Option<usize> {
        (self.last_steps > 0).then_some(TOP - 1)
    }

    /// Most worst cases have all sizes full, or all but the first, which may count the cases.
    fn any(&mut self, scale: u8) -> Recipe {
        use Sizing::{FirstFull, Free, Full};
        const SIZES: [(u8, Sizing); 7] =
            [(0, Full), (0, Full), (0, Full), (1, Full), (0, FirstFull), (0, Free), (0, Free)];
        let (least, sizing) = SIZES[self.rng.usize(..SIZES.len())];
        Recipe { least, sizing, ..Recipe::new(self.rng.u64(Recipe::EXTREME + 1..), scale) }
    }

    fn promote(&mut self, level: usize, figure: fn(&Entry) -> u64) -> Option<Recipe> {
        let below = &mut self.levels[level.checked_sub(1)?];
        below.sort_by_key(|entry| Reverse(figure(entry)));
        // Near copies of one recipe would crowd out the kind that grows faster.
        let covers = |other: &Entry, entry: &Entry| {
            other.is_promoted
                && (other.recipe.seed, other.recipe.trick)
                    == (entry.recipe.seed, entry.recipe.trick)
                && 4 * figure(entry) <= 5 * figure(other)
        };
        let is_due = |entry: &Entry| !below.iter().any(|other| covers(other, entry));
        let index = below.iter().take(KEPT / 2).position(is_due)?;
        below[index].is_promoted = true;
        Some(below[index].recipe.at(SCALES[level]))
    }

    /// The costliest recipes that were only screened when the time ran out, at full size.
    pub(super) fn finalists(mut self) -> Vec<Recipe> {
        let unpromoted =
            std::mem::take(&mut self.levels[0]).into_iter().filter(|it| !it.is_promoted);
        self.levels[TOP - 1].extend(unpromoted);
        [time, time, time, memory]
            .into_iter()
            .flat_map(|figure| self.promote(TOP, figure))
            .collect()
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
}

fn time(entry: &Entry) -> u64 {
    entry.cost.time.as_micros() as u64
}

fn memory(entry: &Entry) -> u64 {
    entry.cost.memory
}
