//! The one shrinker for all described problems. It edits the record and replays it, so every
//! candidate is legal. It knows no problem, but only the roles of its fields.

mod delete;
mod labels;
mod rearrange;
mod sweep;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;
use std::sync::Arc;

use super::counts::Count;
use super::description::Description;
use super::draw::Profile;
use super::record::{Edit, Group, Item, Record, Value};
use super::replay::Fill;
use super::{Text, survey};
use crate::problem::{Choices, Trial};

/// Breaks when the trial wants no more candidates.
type Flow<T = ()> = ControlFlow<(), T>;

type Pass<Shrinker> = fn(&mut Shrinker) -> Flow;

/// Up to this many things are worked on one by one, whether or not that pays.
const FEW: usize = 200;

/// Beyond that, a pass gives up after this many tries in a row that gain nothing.
const PATIENCE: usize = 32;

/// From this many items on, a replay is so dear that sizes are lowered before all else.
const HUGE: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
enum Tried {
    /// It fails, and is now the best.
    Better,
    Passes,
    /// It was not run: a condition rejects it, or it is no smaller.
    Unusable,
}

struct Shrinker<'a, 't> {
    description: &'a Description<'a>,
    trial: &'a mut Trial<'t, Text>,
    best: Arc<Record>,
    offered: HashSet<u64>,
    /// How many candidates have failed.
    gains: u64,
    /// The values that were left by the last few turns of lowering, the latest first.
    trail: Vec<Vec<(usize, Value)>>,
}

impl Description<'_> {
    pub(super) fn shrink(&self, input: &Text, trial: &mut Trial<'_, Text>) -> Flow {
        let Some(best) = self.record(input) else { return Continue(()) };
        // It may hold forms that a survey of small inputs did not meet.
        let mut roles = self.roles.clone();
        if roles.is_surveyed {
            survey::extend(&mut roles, self, input);
        }
        let description = &Description { roles: &roles, ..*self };
        let (offered, gains, trail) = Default::default();
        Shrinker { description, trial, best, offered, gains, trail }.run()
    }
}

impl Shrinker<'_, '_> {
    /// Goes through the stages, and back to the first whenever one gains anything.
    fn run(&mut self) -> Flow {
        let stages: [&[Pass<Self>]; 4] = [
            &[
                Self::flatten,
                Self::cut_short,
                Self::gather,
                Self::delete,
                Self::remove_labels,
                Self::simplify_fields,
                Self::hoist,
                Self::lower_values,
                Self::leap,
            ],
            &[Self::join_lists, Self::tidy, Self::move_amounts],
            &[Self::simplify_forms, Self::keep_multiples, Self::drop_digits],
            &[Self::sweep, Self::draw_afresh],
        ];
        let mut stage = 0;
        while let Some(passes) = stages.get(stage) {
            let gains = self.gains;
            for pass in *passes {
                pass(self)?;
                if stage > 0 && self.gains > gains {
                    break;
                }
            }
            stage = if self.gains > gains { 0 } else { stage + 1 };
        }
        Continue(())
    }

    /// Reorders and renames for as long as that gains. Each gain would otherwise have all the
    /// earlier passes try again, on what is nearly the same input.
    fn tidy(&mut self) -> Flow {
        loop {
            let gains = self.gains;
            self.reorder()?;
            self.relabel()?;
            if self.gains == gains {
                return Continue(());
            }
        }
    }

    fn attempt(&mut self, items: &[Item]) -> Flow<Tried> {
        match self.description.replay(items, Fill::Smallest) {
            Some(input) => self.offer(input),
            None => Continue(Tried::Unusable),
        }
    }

    fn offer(&mut self, input: Text) -> Flow<Tried> {
        let Some(record) = input.record.clone().filter(|it| it.compare(&self.best).is_lt()) else {
            return Continue(Tried::Unusable);
        };
        let is_new = self.offered.insert(self.offered.hasher().hash_one(&input.text));
        if !is_new || !(self.trial)(input)? {
            return Continue(Tried::Passes);
        }
        self.best = record;
        self.gains += 1;
        Continue(Tried::Better)
    }

    fn gains_by(&mut self, items: &[Item]) -> Flow<bool> {
        Continue(self.attempt(items)? == Tried::Better)
    }

    /// Tries the best record with these numbers at these indices.
    fn set(&mut self, changes: impl IntoIterator<Item = (usize, i128)>) -> Flow<Tried> {
        let mut edit = Edit::of(&self.best);
        changes.into_iter().for_each(|(index, number)| edit.set(index, number));
        if edit.items == self.best.items {
            Continue(Tried::Unusable)
        } else {
            self.attempt(&edit.items)
        }
    }

    fn gains_by_setting(&mut self, changes: impl IntoIterator<Item = (usize, i128)>) -> Flow<bool> {
        Continue(self.set(changes)? == Tried::Better)
    }

    /// Works on ever shorter stretches of a list, each time from its end to its start. `work` gives
    /// the length that the list then has, or `None` if it gained nothing.
    fn by_stretches(
        &mut self,
        mut length: usize,
        mut work: impl FnMut(&mut Self, Range<usize>) -> Flow<Option<usize>>,
    ) -> Flow {
        let mut stretch = length;
        while stretch > 0 {
            let (gains, mut end, mut misses) = (self.gains, length, 0);
            while end > 0 && (length <= FEW || misses < PATIENCE || self.gains > gains) {
                let start = end.saturating_sub(stretch);
                match work(self, start..end)? {
                    Some(left) => length = left,
                    None => misses += 1,
                }
                end = start.min(length);
            }
            if stretch == 1 || length > FEW && misses >= PATIENCE && self.gains == gains {
                break;
            }
            stretch = stretch.min(length).div_ceil(2);
        }
        Continue(())
    }

    /// What the value at `index` governs, if anything.
    fn count_at(&self, index: usize) -> Option<Count> {
        Count::at(&self.best, self.description.roles, index)
    }

    fn counts_no_rounds(&self, index: usize) -> bool {
        self.count_at(index).is_none_or(|count| count.repeats.is_empty())
    }

    /// Has `work` look at one thing after another, until so many in a row have gained nothing.
    fn while_it_pays<T>(
        &mut self,
        patience: usize,
        mut next: impl FnMut(&Self) -> Option<T>,
        mut work: impl FnMut(&mut Self, T) -> Flow,
    ) -> Flow {
        let mut misses = 0;
        while misses < patience
            && let Some(thing) = next(self)
        {
            let gains = self.gains;
            work(self, thing)?;
            misses = if self.gains > gains { 0 } else { misses + 1 };
        }
        Continue(())
    }

    /// Has `work` look at each field that governs something, the outermost first.
    fn for_each_count(&mut self, work: impl FnMut(&mut Self, Count) -> Flow) -> Flow {
        let mut indices = 0..;
        let next = |this: &Self| {
            let rest = indices.by_ref().take_while(|&index| index < this.best.items.len());
            rest.filter_map(|index| this.count_at(index)).find(|it| it.value.low < it.value.high)
        };
        self.while_it_pays(2 * PATIENCE, next, work)
    }

    /// The same for the start of each group of this kind.
    fn for_each_group(&mut self, group: Group, work: impl FnMut(&mut Self, usize) -> Flow) -> Flow {
        let mut indices = 0..;
        let next = |this: &Self| {
            let mut rest = indices.by_ref().take_while(|&index| index < this.best.items.len());
            rest.find(|&index| this.best.items[index].opens(group))
        };
        self.while_it_pays(FEW, next, work)
    }

    fn for_each<T>(&mut self, things: Vec<T>, work: impl FnMut(&mut Self, T) -> Flow) -> Flow {
        let patience = if things.len() <= FEW { usize::MAX } else { PATIENCE / 4 };
        let mut things = things.into_iter();
        self.while_it_pays(patience, |_| things.next(), work)
    }

    /// The last resort: a smaller input that fails may have nothing in common with this one. It gets
    /// a few runs for each value that is not yet the simplest, as those are what may be in the way.
    fn draw_afresh(&mut self) -> Flow {
        const RUNS_PER_VALUE: usize = 8;
        const DRAWS: u64 = 2000;
        let tokens = self.best.tokens;
        let odd = self.odd_values().len();
        let description = self.description.cheap();
        let draw = |number: u64| {
            let reach = 1 + number % (tokens as u64 / 2).clamp(1, 12);
            let value_reach = if number % 5 == 4 { u128::MAX } else { reach.into() };
            let profile = Profile::within(reach, value_reach);
            description.draw_as(profile, &mut Choices::seeded(1, number)).ok()
        };
        // The search has been through much smaller ones, and reaches no large one by chance.
        let is_near = |record: &Arc<Record>| (tokens / 2..tokens).contains(&record.tokens);
        let drawn = (0..DRAWS).take_while(|_| tokens <= FEW).map_while(draw);
        let near = drawn.filter(|drawn| drawn.record.as_ref().is_some_and(is_near));
        for input in near.take(FEW.min(RUNS_PER_VALUE * odd)) {
            if self.offer(input)? == Tried::Better {
                break;
            }
        }
        Continue(())
    }
}
