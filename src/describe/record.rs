//! What a source was asked and what it answered: the thing that the shrinker edits.

use std::cmp::Ordering;
use std::ops::Range;

/// One step of a record. Groups nest, so a change in one leaves the others aligned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Value(Value),
    Open(Group),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Value {
    pub(super) number: i128,
    /// The index of its field's name.
    pub(super) site: u32,
    /// Its bounds at the time, as far as 64 bits hold them.
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Value {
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
pub(super) struct Record {
    pub(super) items: Vec<Item>,
    /// The names of the fields, by site.
    pub(super) names: Vec<String>,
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
        match self.items[start] {
            Item::Open(_) => start..end_of_group(&self.items, start + 1),
            _ => start..start + 1,
        }
    }

    /// The spans of the children of the group that starts at `start`.
    pub(super) fn children(&self, start: usize) -> Vec<Range<usize>> {
        let (mut children, mut next) = (Vec::new(), start + 1);
        while self.items.get(next).is_some_and(|item| *item != Item::Close) {
            children.push(self.span(next));
            next = children[children.len() - 1].end;
        }
        children
    }

    /// Where the groups of this kind start.
    pub(super) fn starts(&self, group: Group) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(move |&index| self.items[index] == Item::Open(group))
    }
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
            Item::Open(_) => depth += 1,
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
