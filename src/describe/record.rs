//! What a source was asked and what it answered: the thing that is edited and replayed.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::Id;

/// One step of a record. Groups nest, so a change in one leaves the others aligned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Value(Value),
    Open(Group, Id),
    Close,
}

impl Item {
    pub(super) fn opens(&self, kind: Group) -> bool {
        matches!(self, Self::Open(group, _) if *group == kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    pub(super) number: i128,
    pub(super) site: Id,
    /// Its bounds at the time, as far as 64 bits hold them.
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Value {
    /// Whether its range is so wide that it may be added up, unlike a letter or a form.
    pub(super) fn is_an_amount(&self) -> bool {
        self.high > u8::MAX.into()
    }

    pub(super) fn range(&self) -> RangeInclusive<i128> {
        self.low.into()..=self.high.into()
    }

    /// The legal number nearest to zero.
    pub(super) fn simplest(&self) -> i128 {
        0.clamp(self.low, self.high).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Group {
    /// Its children are its rounds: each a value, or a group.
    Repeat,
    Round,
    /// A piece that may hold another like itself.
    Part,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    pub(super) items: Vec<Item>,

    /// The tokens of the text.
    pub(super) tokens: usize,
}

impl Record {
    /// Fewer tokens; then, from left to right, numbers nearer to zero and positive first. A word
    /// is its length and then its letters.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let sizes = |record| Self::values(record).map(|(_, value)| size(value.number));
        self.tokens.cmp(&other.tokens).then_with(|| sizes(self).cmp(sizes(other)))
    }

    /// Each value with its index.
    pub(super) fn values(&self) -> impl Iterator<Item = (usize, Value)> {
        self.values_in(0..self.items.len())
    }

    pub(super) fn values_in(&self, span: Range<usize>) -> impl Iterator<Item = (usize, Value)> {
        span.filter_map(|index| Some((index, self.value(index)?)))
    }

    pub(super) fn value(&self, index: usize) -> Option<Value> {
        match self.items.get(index) {
            Some(Item::Value(value)) => Some(*value),
            _ => None,
        }
    }

    /// The items of the value or the group that starts at `start`.
    pub(super) fn span(&self, start: usize) -> Range<usize> {
        span(&self.items, start)
    }

    /// What the value at `index` can govern: the rest of its group, until its field comes again.
    pub(super) fn scope(&self, index: usize) -> Range<usize> {
        let site = self.value(index).map(|value| value.site);
        let mut end = index + 1;
        while self.items.get(end).is_some_and(|item| *item != Item::Close)
            && self.value(end).map(|value| value.site) != site
        {
            end = self.span(end).end;
        }
        index + 1..end
    }

    /// The values of each field, with their indices.
    pub(super) fn by_site(&self) -> BTreeMap<Id, Vec<(usize, Value)>> {
        let mut sites: BTreeMap<Id, Vec<(usize, Value)>> = BTreeMap::new();
        self.values().for_each(|it| sites.entry(it.1.site).or_default().push(it));
        sites
    }

    /// The values of the fields that come only once.
    pub(super) fn lone(&self) -> impl Iterator<Item = (usize, Value)> {
        self.by_site().into_values().filter(|values| values.len() == 1).flatten()
    }

    pub(super) fn children(&self, start: usize) -> Vec<Range<usize>> {
        children(&self.items, start)
    }

    /// Where the groups of this kind start.
    pub(super) fn starts(&self, group: Group) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(move |&index| self.items[index].opens(group))
    }
}

/// A copy of a record's items, being changed. Indices stay as they are until it is finished.
#[derive(Clone)]
pub(super) struct Edit {
    pub(super) items: Vec<Item>,
    pub(super) dropped: Vec<Range<usize>>,
}

impl Edit {
    pub(super) fn of(record: &Record) -> Self {
        Self { items: record.items.clone(), dropped: Vec::new() }
    }

    pub(super) fn set(&mut self, index: usize, number: i128) {
        if let Some(Item::Value(value)) = self.items.get_mut(index) {
            value.number = number;
        }
    }

    pub(super) fn add(&mut self, index: usize, amount: i128) {
        if let Some(Item::Value(value)) = self.items.get_mut(index) {
            value.number += amount;
        }
    }

    pub(super) fn finish(mut self) -> Vec<Item> {
        let mut is_kept = vec![true; self.items.len()];
        self.dropped.into_iter().for_each(|span| is_kept[span].fill(false));
        let mut is_kept = is_kept.into_iter();
        self.items.retain(|_| is_kept.next() == Some(true));
        self.items
    }
}

fn span(items: &[Item], start: usize) -> Range<usize> {
    match items[start] {
        Item::Open(..) => start..end_of_group(items, start + 1),
        _ => start..start + 1,
    }
}

/// The spans of the children of the group that starts at `start`.
pub(super) fn children(items: &[Item], start: usize) -> Vec<Range<usize>> {
    let (mut children, mut next) = (Vec::new(), start + 1);
    while items.get(next).is_some_and(|item| *item != Item::Close) {
        children.push(span(items, next));
        next = children[children.len() - 1].end;
    }
    children
}

/// Orders numbers as 0, 1, -1, 2, -2 and so on.
pub(super) fn size(number: i128) -> u128 {
    2 * number.unsigned_abs() - u128::from(number > 0)
}

/// The index past the end of the group in which `index` lies.
pub(super) fn end_of_group(items: &[Item], index: usize) -> usize {
    let mut depth = 0;
    let closes = |item: &Item| {
        match item {
            Item::Open(..) => depth += 1,
            Item::Close => depth -= 1,
            Item::Value(_) => {}
        }
        depth < 0
    };
    items[index..].iter().position(closes).map_or(items.len(), |offset| index + offset + 1)
}

pub(super) fn saturated(number: i128) -> i64 {
    number.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
