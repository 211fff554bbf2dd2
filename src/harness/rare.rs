//! Rare kinds of answer. Where nearly every input is `impossible`, most of a solution runs only on the
//! others, so those are kept, mutated and grown.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;

use super::arms::Arm;
use super::corpus::Parent;
use super::nursery::{Nursery, Sprout};
use crate::problem::{Input, Task};

/// Answers that are free words have a kind each, and only the first few are followed.
const MOST_KINDS: usize = 12;

/// How many small inputs of one kind are kept.
const MOST_PARENTS: usize = 32;

/// A kind is rare if the commonest comes up more than this many times as often.
const RARE_FACTOR: u64 = 3;

/// How many sprouts in a row come of an input that has just grown and kept its answer.
const FOLLOW_UPS: u32 = 32;

struct Kind {
    /// How often an input had it that owed nothing to an earlier one.
    by_chance: u64,
    parents: Vec<Arc<Parent>>,
    nursery: Nursery,
    /// The last input that has grown, with the sprouts that it is still due. Full size is many
    /// doublings away, and chance would seldom pick the right parent for each.
    leader: Option<(Input, u32)>,
}

#[derive(Default)]
pub(super) struct Kinds(BTreeMap<u64, Kind>);

impl Kinds {
    /// Takes note of an input with this `kind` of answer. If it is small, it is a `parent`.
    pub(super) fn tell(
        &mut self,
        task: &dyn Task,
        (kind, arm): (u64, Arm),
        input: &Input,
        parent: Option<&Arc<Parent>>,
        rng: &mut Rng,
    ) {
        if self.0.len() == MOST_KINDS && !self.0.contains_key(&kind) {
            return;
        }
        let (commonest, new) = (self.commonest(), || Kind {
            by_chance: 0,
            parents: Vec::new(),
            nursery: Nursery::new(kind),
            leader: None,
        });
        let own = self.0.entry(kind).or_insert_with(new);
        own.by_chance += u64::from(arm == Arm::Plan);
        if own.by_chance > commonest.max(MOST_PARENTS as u64) / 2 {
            return;
        }
        let is_ahead =
            |(leader, left): &(Input, u32)| *left == 0 || leader.text().len() < input.text().len();
        if own.nursery.keep(task, input)
            && arm == Arm::RareGrowth
            && own.leader.iter().all(is_ahead)
        {
            own.leader = Some((input.clone(), FOLLOW_UPS));
        }
        own.nursery.count(task.measurements(input).and_then(|it| it.recipe));
        if let Some(parent) =
            parent.filter(|_| own.parents.iter().all(|it| it.input.text() != input.text()))
        {
            // Of two, the longer stays: tiny inputs have every answer, and have been tried.
            if own.parents.len() == MOST_PARENTS {
                let two = [rng.usize(..MOST_PARENTS), rng.usize(..MOST_PARENTS)];
                let shorter = two.into_iter().min_by_key(|&it| own.parents[it].input.text().len());
                own.parents.swap_remove(shorter.unwrap_or_default());
            }
            own.parents.push(parent.clone());
        }
    }

    fn commonest(&self) -> u64 {
        self.0.values().map(|it| it.by_chance).max().unwrap_or_default()
    }

    pub(super) fn has_a_rare_one(&self) -> bool {
        let commonest = self.commonest();
        self.0.values().any(|it| RARE_FACTOR * it.by_chance < commonest)
    }

    fn any_rare_one(&mut self, rng: &mut Rng) -> Option<&mut Kind> {
        let commonest = self.commonest();
        rng.choice(Vec::from_iter(
            self.0.values_mut().filter(|it| RARE_FACTOR * it.by_chance < commonest),
        ))
    }

    pub(super) fn parent(&mut self, rng: &mut Rng) -> Option<Arc<Parent>> {
        let parents = &self.any_rare_one(rng)?.parents;
        rng.choice(parents).cloned()
    }

    /// What may come to a larger input with a rare answer.
    pub(super) fn sprout(&mut self, rng: &mut Rng) -> Option<Sprout> {
        let Kind { leader, nursery, .. } = self.any_rare_one(rng)?;
        let Some((input, left @ 1..)) = leader else { return nursery.sprout() };
        *left -= 1;
        Some(Sprout::Growth(input.clone(), rng.u64(..)))
    }
}
