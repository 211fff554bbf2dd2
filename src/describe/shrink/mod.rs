//! The one shrinker for all described problems. It edits the record and replays it, so every
//! candidate is legal. It knows no problem: what a field governs, it finds by changing it.

mod counts;
mod labels;
mod rearrange;
mod values;

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::ControlFlow::{self, Continue};
use std::ops::Range;

use super::description::{Description, Instance};
use super::draw::{Profile, Sizes};
use super::record::{Group, Item, Record};
use crate::problem::{Choices, Trial};

/// Breaks when the trial wants no more candidates.
type Flow<T = ()> = ControlFlow<(), T>;

type Pass<Shrinker> = fn(&mut Shrinker) -> Flow;

/// Up to this many things are worked on one by one, whether or not that pays.
const FEW: usize = 200;

/// Beyond that, a pass gives up after this many tries in a row that gain nothing.
const PATIENCE: usize = 32;

/// From this many items on, a replay is too dear to be made just to see what it does.
const HUGE: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
enum Tried {
    /// It fails, and is now the best.
    Better,
    Passes,
    /// It was not run: a condition rejects it, or it is no smaller.
    Unusable,
}

struct Shrinker<'a, 't, Value> {
    description: &'a Description<'a, Value>,
    trial: &'a mut Trial<'t, Instance<Value>>,
    best: Record,
    offered: HashSet<u64>,
    /// How many candidates have failed.
    gains: u64,
}

impl<Value> Description<'_, Value> {
    /// Shrinks the input that this description printed as `text`.
    pub(crate) fn reduce(&self, text: &str, trial: &mut Trial<'_, Instance<Value>>) -> Flow {
        let Ok((_, best)) = self.record(text, &[]) else { return Continue(()) };
        Shrinker { description: self, trial, best, offered: HashSet::new(), gains: 0 }.run()
    }
}

impl<Value> Shrinker<'_, '_, Value> {
    /// Goes through the stages, and back to the first whenever one gains anything.
    fn run(&mut self) -> Flow {
        let stages: [&[Pass<Self>]; 4] = [
            &[
                Self::flatten,
                Self::cut_short,
                Self::delete,
                Self::remove_labels,
                Self::simplify_fields,
                Self::hoist,
                Self::pool,
                Self::lower_values,
            ],
            &[Self::join_lists, Self::tidy, Self::move_amounts],
            &[Self::simplify_forms, Self::trade, Self::keep_multiples, Self::drop_digits],
            &[Self::draw_afresh],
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
        match self.description.replay(items, &self.best.names) {
            Some((instance, record)) => self.offer(instance, record),
            None => Continue(Tried::Unusable),
        }
    }

    fn offer(&mut self, instance: Instance<Value>, record: Record) -> Flow<Tried> {
        if record.compare(&self.best).is_ge() {
            return Continue(Tried::Unusable);
        }
        let is_new = self.offered.insert(self.offered.hasher().hash_one(&instance.text));
        if !is_new || !(self.trial)(instance)? {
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

    /// The last resort: a smaller input that fails may have nothing in common with this one.
    fn draw_afresh(&mut self) -> Flow {
        /// Smaller inputs than this have been searched well enough by the other passes.
        const FEWEST_TOKENS: usize = 9;
        const DRAWS: u64 = 2000;
        let Ok(sizes) = self.description.size_names() else { return Continue(()) };
        let tokens = self.best.tokens;
        let is_plain =
            self.best.values().filter(|(_, value)| value.number != value.simplest()).count() < 3;
        let is_recursive = self.best.starts(Group::Part).next().is_some();
        if is_plain || !(FEWEST_TOKENS..=FEW).contains(&tokens) {
            return Continue(());
        }
        let mut runs_left = if is_recursive { tokens / 2 } else { (8 * tokens).min(FEW) };
        for number in 0..DRAWS {
            let reach = 1 + number % (tokens as u64 / 2).min(12);
            let value_reach = if number % 5 == 4 { u128::MAX } else { reach.into() };
            let profile = Profile {
                size_reach: reach,
                value_reach,
                sizes: Sizes::Drawn,
                style: None,
                shape: None,
            };
            let Ok(drawn) =
                self.description.draw_as(profile, &mut Choices::seeded(1, number), sizes)
            else {
                break;
            };
            let is_near = |record: &Record| (tokens / 2..tokens).contains(&record.tokens);
            let recorded = (drawn.size < 4 * FEW)
                .then(|| self.description.record(&drawn.text, &self.best.names).ok());
            if let Some((instance, record)) =
                recorded.flatten().filter(|(_, record)| is_near(record))
            {
                runs_left -= 1;
                if self.offer(instance, record)? == Tried::Better || runs_left == 0 {
                    break;
                }
            }
        }
        Continue(())
    }
}

/// A copy of a record's items, being changed. Indices stay as they are until it is finished.
struct Edit {
    items: Vec<Item>,
    dropped: Vec<Range<usize>>,
}

impl Edit {
    fn of(record: &Record) -> Self {
        Self { items: record.items.clone(), dropped: Vec::new() }
    }

    fn set(&mut self, index: usize, number: i128) {
        if let Some(Item::Value(value)) = self.items.get_mut(index) {
            value.number = number;
        }
    }

    fn lower(&mut self, index: usize, by: usize) {
        if let Some(Item::Value(value)) = self.items.get_mut(index) {
            value.number -= by as i128;
        }
    }

    fn finish(mut self) -> Vec<Item> {
        let mut is_kept = vec![true; self.items.len()];
        self.dropped.into_iter().for_each(|span| is_kept[span].fill(false));
        let mut is_kept = is_kept.into_iter();
        self.items.retain(|_| is_kept.next() == Some(true));
        self.items
    }
}
