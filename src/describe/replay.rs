//! Taking fields from an edited record. What it lacks is as simple as can be, and what it has to
//! spare is dropped.

use std::collections::BTreeSet;

use super::record::{Group, Item, Value, end_of_group, saturated};

pub(super) struct Replayer<'a> {
    items: &'a [Item],
    next: usize,
    /// For each open group, where it starts in the record, if it is there at all.
    open: Vec<Option<usize>>,
    pub(super) effects: Effects,
}

/// How a replay departed from its record. After one field was changed, this is what that governs.
#[derive(Default)]
pub(super) struct Effects {
    /// Where the repeats start that now have another number of rounds.
    pub(super) resized: Vec<usize>,
    /// The sites that now have another upper bound.
    pub(super) rebounded: BTreeSet<u32>,
}

impl<'a> Replayer<'a> {
    pub(super) fn new(items: &'a [Item]) -> Self {
        Self { items, next: 0, open: Vec::new(), effects: Effects::default() }
    }

    fn peek(&self) -> Option<&'a Item> {
        self.items.get(self.next).filter(|_| self.open.last() != Some(&None))
    }

    /// The next number, for a field whose upper bound is now `high`.
    pub(super) fn take(&mut self, site: u32, high: i128) -> Option<i128> {
        let Some(Item::Value(value)) = self.peek() else { return None };
        self.next += 1;
        if value.site == site && value.high != saturated(high) {
            self.effects.rebounded.insert(site);
        }
        Some(value.number)
    }

    /// The number that a field of this round will get, without taking it.
    pub(super) fn foresee(&self, site: u32) -> Option<i128> {
        self.peek()?;
        let round = &self.items[self.next..end_of_group(self.items, self.next)];
        round.iter().find_map(|item| match item {
            Item::Value(Value { site: its, number, .. }) if *its == site => Some(*number),
            _ => None,
        })
    }

    pub(super) fn open(&mut self, group: Group) {
        let is_there = self.peek() == Some(&Item::Open(group));
        self.open.push(is_there.then_some(self.next));
        self.next += usize::from(is_there);
    }

    /// Opens a repeat that is to have this many rounds.
    pub(super) fn open_repeat(&mut self, rounds: usize) {
        self.open(Group::Repeat);
        let Some(&Some(start)) = self.open.last() else { return };
        let (mut recorded, mut index) = (0, self.next);
        while let Some(item) = self.items.get(index).filter(|item| **item != Item::Close) {
            index = if let Item::Open(_) = item {
                end_of_group(self.items, index + 1)
            } else {
                index + 1
            };
            recorded += 1;
        }
        if recorded != rounds {
            self.effects.resized.push(start);
        }
    }

    pub(super) fn close(&mut self) {
        if let Some(Some(_)) = self.open.pop() {
            self.next = end_of_group(self.items, self.next);
        }
    }
}
