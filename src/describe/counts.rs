//! A value of a record together with what it governs there.

use std::collections::BTreeSet;
use std::ops::Range;

use super::record::{Edit, Group, Item, Record, Value};
use super::{Id, Roles};

/// A repeat has a round for each thing that is counted if the two numbers are this close, as
/// n - 1 edges are to n.
const NEAR: i128 = 2;

pub(super) struct Count {
    pub(super) index: usize,
    pub(super) value: Value,
    /// The repeats whose length follows from it.
    pub(super) repeats: Vec<Repeat>,
    /// The fields whose numbers point at what it counts, as a vertex or an index does.
    pub(super) pointers: BTreeSet<Id>,
    /// The items that it can govern.
    pub(super) scope: Range<usize>,
}

pub(super) struct Repeat {
    pub(super) start: usize,
    pub(super) rounds: Vec<Range<usize>>,
}

impl Repeat {
    pub(super) fn at(record: &Record, start: usize) -> Self {
        Self { start, rounds: record.children(start) }
    }
}

impl Count {
    /// What the value at `index` governs, if anything.
    pub(super) fn at(record: &Record, roles: &Roles, index: usize) -> Option<Self> {
        let value = record.value(index).filter(|value| roles.governs_anything(value.site))?;
        let scope = record.scope(index);
        let is_near = |number: i64| (i128::from(number) - value.number).abs() <= NEAR;
        let (mut repeats, mut pointers) = (Vec::new(), BTreeSet::new());
        for at in scope.clone() {
            match record.items[at] {
                Item::Open(Group::Repeat, id) if roles.is_counted_by(id, value.site) => {
                    repeats.push(Repeat::at(record, at));
                }
                Item::Value(it)
                    if is_near(it.high) && roles.bounds.contains(&(value.site, it.site)) =>
                {
                    pointers.insert(it.site);
                }
                _ => {}
            }
        }
        // A parent is bounded by its own place in the list, and so by the count all the same.
        for repeat in &repeats {
            let [first, .., last] = &repeat.rounds[..] else { continue };
            let pairs = record.values_in(first.clone()).zip(record.values_in(last.clone()));
            let rising = pairs
                .filter(|((_, early), (_, late))| early.high < late.high && is_near(late.high));
            pointers.extend(rising.map(|(_, (_, late))| late.site));
        }
        let governs = !repeats.is_empty() || !pointers.is_empty();
        governs.then_some(Self { index, value, repeats, pointers, scope })
    }

    /// How much lower it may be.
    pub(super) fn room(&self) -> usize {
        (self.value.number - i128::from(self.value.low)).try_into().unwrap_or(usize::MAX)
    }

    /// Whether a repeat has about one round for each thing that is counted. Four for two are
    /// more likely two for each.
    pub(super) fn is_matched_by(&self, repeat: &Repeat) -> bool {
        let (rounds, number) = (repeat.rounds.len() as i128, self.value.number);
        (rounds - number).abs() <= NEAR && (rounds, number) != (4, 2)
    }

    /// The number of things that it counts in its repeats.
    pub(super) fn length(&self) -> usize {
        let length = |repeat: &Repeat| {
            if self.is_matched_by(repeat) {
                repeat.rounds.len()
            } else {
                self.value.number.clamp(0, super::MOST_VALUES as i128) as usize
            }
        };
        self.repeats.iter().map(length).max().unwrap_or(0)
    }

    /// The rounds of a repeat that stand for a stretch of the things counted. One that is a little
    /// shorter lacks the first; one of `2 * N` rounds has two for each.
    pub(super) fn rounds_for<'r>(
        &self,
        repeat: &'r Repeat,
        stretch: &Range<usize>,
    ) -> &'r [Range<usize>] {
        let (rounds, length) = (repeat.rounds.len(), self.length().max(1));
        if !self.is_matched_by(repeat) {
            let scaled = |thing: usize| thing.min(length) * rounds / length;
            return &repeat.rounds[scaled(stretch.start)..scaled(stretch.end)];
        }
        let start = stretch.start.saturating_sub(length - rounds);
        let end = rounds.min(start + stretch.len());
        &repeat.rounds[end.saturating_sub(stretch.len())..end]
    }

    /// The record with a stretch of the things counted left out.
    pub(super) fn without(&self, record: &Record, stretch: &Range<usize>) -> Edit {
        let mut edit = Edit::of(record);
        edit.add(self.index, -(stretch.len() as i128));
        for repeat in &self.repeats {
            edit.dropped.extend_from_slice(self.rounds_for(repeat, stretch));
        }
        edit
    }
}
