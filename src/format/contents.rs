//! What a list, a word or a bag holds, as expressions see it.

use std::cell::{OnceCell, RefCell};

use super::error::Mistake;
use super::lowered::Operator;
use crate::describe::Bag;

#[derive(Clone, Default)]
pub(super) struct Contents {
    pub(super) items: Vec<i128>,
    /// The number of the first item, less 1.
    pub(super) offset: i128,
    /// The items or the letters in a row.
    pub(super) width: i128,
    folds: Folds,
    /// The members of a bag; or the items of a list, once they are asked for so.
    members: OnceCell<Bag<i128>>,
    pub(super) word: String,
    /// What has been counted in the word, as a repeat may ask in every round.
    counted: RefCell<Vec<(String, usize)>>,
}

/// All are 0 for no items.
#[derive(Clone, Copy, Default)]
struct Folds {
    sum: i128,
    least: i128,
    greatest: i128,
    gcd: u64,
    xor: i128,
}

impl Contents {
    pub(super) fn push(&mut self, item: i128) {
        let Folds { sum, least, greatest, gcd, xor } = &mut self.folds;
        let is_first = self.items.is_empty();
        *least = if is_first { item } else { item.min(*least) };
        *greatest = if is_first { item } else { item.max(*greatest) };
        (*sum, *xor) = (*sum + item, *xor ^ item);
        if *gcd != 1 {
            let size = item.unsigned_abs() as u64;
            *gcd = num_integer::gcd(*gcd, size.checked_rem(*gcd).unwrap_or(size));
        }
        self.items.push(item);
        self.members.get_mut().into_iter().for_each(|bag| bag.add(item));
    }

    /// Adds an item, and gives what takes it away again.
    pub(super) fn push_on_trial(&mut self, item: i128) -> impl FnOnce(&mut Self) + use<> {
        let folds = self.folds;
        self.push(item);
        move |list| {
            list.items.pop();
            list.members.get_mut().into_iter().for_each(|bag| _ = bag.remove(item));
            list.folds = folds;
        }
    }

    pub(super) fn bag(&self) -> &Bag<i128> {
        self.members.get_or_init(|| {
            let mut bag = Bag::default();
            self.items.iter().for_each(|&item| bag.add(item));
            bag
        })
    }

    pub(super) fn bag_mut(&mut self) -> &mut Bag<i128> {
        self.bag();
        self.members.get_mut().expect("it has just been made")
    }

    pub(super) fn fold(&self, operator: Operator) -> i128 {
        match operator {
            Operator::Min if self.items.is_empty() => self.bag().ends().unwrap_or_default().0,
            Operator::Max if self.items.is_empty() => self.bag().ends().unwrap_or_default().1,
            Operator::Min => self.folds.least,
            Operator::Max => self.folds.greatest,
            Operator::Gcd => self.folds.gcd.into(),
            Operator::Xor => self.folds.xor,
            _ => self.folds.sum,
        }
    }

    /// The item before the first is 0, so that a bound can speak of it.
    pub(super) fn item(&self, index: i128, place: usize) -> Result<i128, Mistake> {
        let held = |at: usize| {
            self.items.get(at).copied().or(self.word.as_bytes().get(at).map(|&it| it.into()))
        };
        let item = usize::try_from(index.saturating_sub(self.offset)).ok();
        item.and_then(|it| it.checked_sub(1).map_or(Some(0), held)).ok_or_else(|| {
            let cause = match self.word.len() {
                0 => format!("there is no item {index}: the list has {} here", self.items.len()),
                letters => format!("there is no letter {index}: there are {letters} here"),
            };
            Mistake::new(place, cause, format!("items count from {}", self.offset + 1))
        })
    }

    pub(super) fn cell(&self, [row, column]: [i128; 2], place: usize) -> Result<i128, Mistake> {
        let index = row.saturating_sub(1).saturating_mul(self.width).saturating_add(column);
        if (1..=self.width).contains(&column) || [row, column] == [1, 0] {
            return self.item(index, place);
        }
        let (before, width) = (index.saturating_sub(1), self.width.max(1));
        let (next_row, next_column) = (before.div_euclid(width) + 1, before.rem_euclid(width) + 1);
        Err(Mistake::new(
            place,
            format!("there is no column {column}: a row has {} here", self.width),
            format!(
                "columns count from 1; for that item of another row, write `[{next_row}][{next_column}]`"
            ),
        ))
    }

    pub(super) fn count(&self, letters: &str) -> usize {
        let mut counted = self.counted.borrow_mut();
        counted.iter().find(|(known, _)| known == letters).map(|it| it.1).unwrap_or_else(|| {
            let width = if self.width > 0 { self.width as usize } else { self.word.len().max(1) };
            let rows =
                (0..self.word.len()).step_by(width).map(|start| &self.word[start..][..width]);
            counted.push((letters.to_owned(), rows.map(|row| row.matches(letters).count()).sum()));
            counted[counted.len() - 1].1
        })
    }
}
