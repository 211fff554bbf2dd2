//! Pressing on near the time limit. An input that takes most of it has neighbours that take more.

use std::time::Duration;

use fastrand::Rng;

use super::learn::MUTANT_VALUES;
use super::strategy::{Stage, Step, Strategy, Tried};
use super::{Probe, Purpose};
use crate::problem::{Input, Recipe, Task, Variation};

/// Varies the slowest input so far, and nothing else.
pub(crate) struct Press<'a> {
    task: &'a dyn Task,
    slowest: (Duration, Input),
    rng: Rng,
}

impl<'a> Press<'a> {
    pub(crate) fn new(task: &'a dyn Task, slowest: (Duration, Input), seed: u64) -> Self {
        Self { task, slowest, rng: Rng::with_seed(seed) }
    }
}

impl<'a> Strategy<'a> for Press<'a> {
    /// A mutant; or its recipe with other contents, or with another choice.
    fn propose(&mut self) -> Option<Step<'a>> {
        let (task, parent, seed) = (self.task, self.slowest.1.clone(), self.rng.u64(..));
        let recipe = task.measurements(&parent)?.recipe.map(|it| match self.rng.bool() {
            true => Recipe { seed, ..it.at(it.scale) },
            false => it.mutated(&mut self.rng),
        });
        let is_edited = recipe.is_none() || self.rng.bool();
        let variation = Variation { seed, most_values: MUTANT_VALUES, ..Variation::default() };
        let step = Step::new(Stage::Open, 1, move |_| {
            let mutant = if is_edited { task.mutate(&parent, &parent, &variation)? } else { None };
            let followed = || recipe.as_ref().and_then(|it| task.follow_recipe(it).transpose());
            mutant.map(Ok).or_else(followed).unwrap_or_else(|| Ok(parent.clone()))
        });
        Some(Step { purpose: Purpose::Explore { probe: Probe::Cost, compares: false }, ..step })
    }

    fn learns(&self) -> bool {
        true
    }

    fn tell(&mut self, Tried { input, observation, .. }: Tried) {
        if let Some(cost) = observation.cost.filter(|it| it.time > self.slowest.0) {
            self.slowest = (cost.time, input);
        }
    }
}
