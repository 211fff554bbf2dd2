//! Inputs for a validator that rejects most draws. Recipes are screened for those that it takes,
//! and what it has taken is grown.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use fastrand::Rng;

use crate::problem::{Dial, Flaw, Input, Recipe, Task};

/// So many recipes are screened at once to see whether the validator is choosy, and so many in all
/// if it does not seem so.
const FIRST_SCREENINGS: u32 = 6;
const SURE_SCREENINGS: u32 = 16;

/// For a bound of 200,000, sizes then run from 6 to 1,500.
const SMALL_SCALES: Range<u8> = 15..Recipe::LARGE;

/// The most recipes that are kept, and the most inputs of about the same variety.
const MOST_RECIPES: usize = 64;
const MOST_ALIKE: usize = 4;

const SMALL_BYTES: usize = 4000;

/// What may come to a legal input.
#[derive(Clone)]
pub(super) enum Sprout {
    Recipe(Recipe),
    Growth(Input, u64),
    Turn(Input, Dial),
}

impl Sprout {
    pub(super) fn raise(&self, task: &dyn Task) -> Result<Option<Input>, Flaw> {
        match self {
            Self::Recipe(recipe) => task.follow_recipe(recipe),
            Self::Growth(parent, seed) => task.grow(parent, *seed),
            Self::Turn(parent, dial) => task.turn(parent, *dial),
        }
    }
}

pub(super) struct Nursery {
    /// The recipes that were offered for screening, that have had it and that were taken; and the latest of those.
    offered: u32,
    screened: u32,
    taken: u32,
    recipes: Vec<Recipe>,
    /// Inputs that were taken, by the logarithm of their number of different tokens. Each list has
    /// the largest first, and then the latest. None has all its sizes at their bounds.
    stock: BTreeMap<u32, Vec<Input>>,
    pub(super) is_kept_small: bool,
    rng: Rng,
}

impl Nursery {
    pub(super) fn new(seed: u64) -> Self {
        let (offered, screened, taken, recipes, stock) = Default::default();
        Self {
            offered,
            screened,
            taken,
            recipes,
            stock,
            is_kept_small: false,
            rng: Rng::with_seed(!seed),
        }
    }

    /// Whether the validator has rejected most recipes.
    pub(super) fn is_needed(&self) -> bool {
        self.screened >= FIRST_SCREENINGS && 2 * self.taken < self.screened
    }

    pub(super) fn may_be_needed(&self) -> bool {
        self.screened < SURE_SCREENINGS || self.is_needed()
    }

    pub(super) fn is_new(&self) -> bool {
        self.offered < FIRST_SCREENINGS
    }

    /// Whether large recipes stand a chance.
    pub(super) fn allows_a_climb(&self) -> bool {
        !self.recipes.is_empty()
    }

    /// A recipe to be screened. It owes nothing to those that were taken, so that they stay a fair sample.
    pub(super) fn candidate(&mut self) -> Sprout {
        self.offered += 1;
        let scale = self.rng.u8(SMALL_SCALES);
        Sprout::Recipe(Recipe::new(self.rng.u64(Recipe::EXTREME + 1..), scale))
    }

    /// Counts a screening, which has given this recipe if it was taken.
    pub(super) fn count(&mut self, taken: Option<Recipe>) {
        (self.screened, self.taken) = (self.screened + 1, self.taken + u32::from(taken.is_some()));
        self.recipes.extend(taken);
        self.recipes.drain(..self.recipes.len().saturating_sub(MOST_RECIPES));
    }

    /// Keeps an input to grow from, and says whether it can still grow.
    pub(super) fn keep(&mut self, task: &dyn Task, input: &Input) -> bool {
        if task.measurements(input).is_some_and(|it| it.sizes().all(|it| it.most >= it.bound)) {
            return false;
        }
        let tokens: HashSet<&str> = input.text().split_ascii_whitespace().collect();
        let alike = self.stock.entry(tokens.len().max(1).ilog2()).or_default();
        if alike.iter().all(|it| it.text() != input.text()) {
            let is_the_largest =
                alike.first().is_none_or(|it| it.text().len() <= input.text().len());
            alike.insert(usize::from(!is_the_largest), input.clone());
            alike.truncate(MOST_ALIKE);
        }
        true
    }

    /// A recipe that was taken, with other contents and now and then another choice, at some `scale`.
    pub(super) fn known(&mut self, scale: u8) -> Option<Recipe> {
        let known = self.rng.choice(&self.recipes)?;
        let recipe =
            if self.rng.u8(..4) == 0 { known.mutated(&mut self.rng) } else { known.clone() };
        Some(Recipe { seed: self.rng.u64(Recipe::EXTREME + 1..), ..recipe.at(scale) })
    }

    /// Mostly small ones, which a slow reference can judge, and the most varied, to grow on.
    pub(super) fn sprout(&mut self) -> Option<Sprout> {
        let is_large = !self.is_kept_small && self.rng.u8(..3) == 0;
        let scale = if is_large && self.rng.u8(..4) == 0 {
            Recipe::FULL
        } else {
            self.rng.u8(SMALL_SCALES)
        };
        if let Some(recipe) = self.known(scale).filter(|_| self.rng.bool()) {
            return Some(Sprout::Recipe(recipe));
        }
        let parent = if is_large {
            self.stock.values().next_back()?.iter().take(self.rng.usize(1..=MOST_ALIKE)).next_back()
        } else {
            let small = self.stock.values().flatten().filter(|it| it.text().len() <= SMALL_BYTES);
            self.rng.choice(Vec::from_iter(small))
        };
        Some(Sprout::Growth(parent?.clone(), self.rng.u64(..)))
    }

    /// The plainest input that is known to be taken. It has no recipe, so it passes for none's.
    pub(super) fn stand_in(&self, task: &dyn Task) -> Option<Input> {
        let is_plain = |it: &&Input| task.measurements(it).is_none_or(|it| it.recipe.is_none());
        self.stock.values().flatten().filter(is_plain).min_by_key(|it| it.text().len()).cloned()
    }
}

/// For a pack, if the validator is choosy: inputs at full size, and the most varied of the others.
pub(super) fn raised(task: &dyn Task, seed: u64, taken: &[Input]) -> Result<Vec<Input>, Flaw> {
    const STEPS: u32 = 240;
    const OF_EACH_KIND: usize = 5;
    let (mut nursery, mut raised) = (Nursery::new(seed), Vec::new());
    taken.iter().for_each(|input| _ = nursery.keep(task, input));
    for step in 0..STEPS {
        if !nursery.may_be_needed() {
            return Ok(Vec::new());
        }
        let sprout = (nursery.is_needed() && step % 4 > 0).then(|| nursery.sprout()).flatten();
        let is_a_screening = sprout.is_none();
        let input = sprout.unwrap_or_else(|| nursery.candidate()).raise(task)?;
        if is_a_screening {
            nursery.count(input.as_ref().and_then(|it| task.measurements(it)?.recipe));
        }
        raised.extend(input.filter(|it| !nursery.keep(task, it) && raised.len() < OF_EACH_KIND));
    }
    let largest = nursery.stock.into_values().rev().filter_map(|it| it.into_iter().next());
    raised.extend(largest.take(OF_EACH_KIND));
    Ok(raised)
}
