//! Mutations of lists, words and repeats. Whatever counts one follows its new length.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Mutator;
use crate::describe::Id;
use crate::describe::record::{Group, Item, Record, Value};

/// The rounds of one repeat, each as its items.
pub(super) struct List {
    start: usize,
    pub(super) id: Id,
    pub(super) rounds: Vec<Vec<Item>>,
}

impl List {
    pub(super) fn at(record: &Record, start: usize) -> Option<Self> {
        let Item::Open(_, id) = record.items[start] else { return None };
        let rounds = record.children(start).into_iter().map(|span| record.items[span].to_vec());
        Some(Self { start, id, rounds: rounds.collect() })
    }
}

impl Mutator<'_> {
    /// The one list of rows is as likely as all the rows together.
    fn any_list(&mut self) -> Option<List> {
        let mut starts: BTreeMap<Id, Vec<usize>> = BTreeMap::new();
        for (start, item) in self.record.items.iter().enumerate() {
            if let Item::Open(Group::Repeat, id) = *item {
                starts.entry(id).or_default().push(start);
            }
        }
        let alike = self.dice.rng.choice(starts.into_values())?;
        List::at(&self.record, self.dice.rng.choice(alike)?)
    }

    /// Mostly a short one.
    fn stretch(&mut self, length: usize) -> Option<Range<usize>> {
        let start = self.dice.rng.choice(0..length)?;
        Some(start..start + 1 + self.dice.on_log_scale((length - start - 1) as u128) as usize)
    }

    /// Puts a changed list back, and changes the last value before it that counts it by as much.
    pub(super) fn put(&mut self, List { start, id, rounds }: List) -> Option<()> {
        let (before, span) = (self.record.children(start).len() as i128, self.record.span(start));
        let items = rounds.concat();
        if items.len() > 4 * self.variation.most_values {
            return None;
        }
        self.record.items.splice(span.start + 1..span.end - 1, items);
        let counters =
            self.record.values_in(0..start).filter(|(_, it)| self.roles.is_counted_by(id, it.site));
        // A word has its own length, and perhaps a field that fixes that.
        let mut counters: Vec<(usize, Value)> = counters.collect();
        counters.drain(..counters.len().saturating_sub(2));
        counters.dedup_by(|later, earlier| {
            let is_same = later.1.site == earlier.1.site;
            *earlier = if is_same { *later } else { *earlier };
            is_same
        });
        for (index, counter) in counters {
            self.set(index, counter.number + rounds.len() as i128 - before);
        }
        Some(())
    }

    pub(super) fn repeat_rounds(&mut self) -> Option<()> {
        let mut list = self.any_list()?;
        let stretch = self.stretch(list.rounds.len())?;
        let items: usize = list.rounds[stretch.clone()].iter().map(Vec::len).sum();
        let most = self.dice.pick(&[1, 4, self.variation.most_values / items]);
        let (times, anywhere) = (
            1 + self.dice.on_log_scale(most as u128) as usize,
            self.dice.index(list.rounds.len() + 1),
        );
        let at = self.dice.pick(&[stretch.end, anywhere]);
        let copies = list.rounds[stretch.clone()].iter().cycle().take(times * stretch.len());
        list.rounds.splice(at..at, copies.cloned().collect::<Vec<_>>());
        self.put(list)
    }

    pub(super) fn drop_rounds(&mut self) -> Option<()> {
        let mut list = self.any_list()?;
        list.rounds.drain(self.stretch(list.rounds.len())?);
        self.put(list)
    }

    pub(super) fn reorder_rounds(&mut self) -> Option<()> {
        let mut list = self.any_list()?;
        let (stretch, all) = (self.stretch(list.rounds.len())?, 0..list.rounds.len());
        let part = if self.dice.one_in(2) { stretch } else { all };
        self.rearrange(&mut list.rounds[part]);
        self.put(list)
    }

    fn rearrange(&mut self, rounds: &mut [Vec<Item>]) {
        let numbers = |round: &Vec<Item>| -> Vec<i128> {
            round
                .iter()
                .filter_map(
                    |it| if let Item::Value(value) = it { Some(value.number) } else { None },
                )
                .collect()
        };
        match self.dice.index(5) {
            0 => rounds.reverse(),
            1 => rounds.rotate_left(self.dice.index(rounds.len() + 1)),
            2 => self.dice.rng.shuffle(rounds),
            3 => rounds.sort_by_cached_key(numbers),
            _ => (0..rounds.len() / 2)
                .for_each(|at| rounds[rounds.len() - 1 - at] = rounds[at].clone()),
        }
    }

    /// Makes one list or word a copy of another or of a part of it, as it is or rearranged.
    pub(super) fn copy_a_list(&mut self) -> Option<()> {
        let (mut rounds, target) = (self.any_list()?.rounds, self.any_list()?);
        if self.dice.one_in(4) {
            rounds = rounds[self.stretch(rounds.len())?].to_vec();
        }
        if self.dice.one_in(2) {
            self.rearrange(&mut rounds);
        }
        self.put(List { rounds, ..target })
    }

    /// Puts rounds of the same repeat of another input in place of some of these.
    pub(super) fn splice(&mut self) -> Option<()> {
        let (mut list, donor) = (self.any_list()?, self.donor?);
        let is_the_same = |&start: &usize| donor.items[start] == Item::Open(Group::Repeat, list.id);
        let starts: Vec<usize> = donor.starts(Group::Repeat).filter(is_the_same).collect();
        let mut given = List::at(donor, self.dice.rng.choice(starts)?)?.rounds;
        let (old, new) =
            (self.stretch(list.rounds.len()).unwrap_or_default(), self.stretch(given.len())?);
        list.rounds.splice(old, given.drain(new));
        self.put(list)
    }
}
