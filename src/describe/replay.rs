//! Taking fields from an edited record. What it lacks is filled in, and what it has to spare is
//! dropped.

use super::Id;
use super::draw::Dice;
use super::record::{Group, Item, children, end_of_group, saturated};

/// What stands in for the values that an edited record lacks.
#[derive(Clone, Copy)]
pub(super) enum Fill {
    Smallest,
    /// Values drawn from this seed. Sizes stay near their lowest.
    Drawn(u64),
}

pub(super) struct Replayer<'a> {
    items: &'a [Item],
    next: usize,
    /// For each open group, whether the record has it.
    open: Vec<bool>,
    dice: Option<Dice>,
    /// How the replay departs from the record, if a survey wants to know.
    pub(super) effects: Option<Effects>,
}

#[derive(Default)]
pub(super) struct Effects {
    /// The repeats that now have another number of rounds.
    pub(super) resized: Vec<Id>,
    /// The fields that now have another upper bound.
    pub(super) rebounded: Vec<Id>,
}

impl<'a> Replayer<'a> {
    pub(super) fn new(items: &'a [Item], fill: Fill) -> Self {
        let dice = match fill {
            Fill::Smallest => None,
            Fill::Drawn(seed) => Some(Dice::new(seed, None)),
        };
        Self { items, next: 0, open: Vec::new(), dice, effects: None }
    }

    pub(super) fn position(&self) -> (usize, usize) {
        (self.next, self.open.len())
    }

    pub(super) fn go_back(&mut self, (next, depth): (usize, usize)) {
        self.next = next;
        self.open.truncate(depth);
    }

    fn peek(&self) -> Option<&'a Item> {
        self.items.get(self.next).filter(|_| self.open.last() != Some(&false))
    }

    /// The next number, for a field that now has this range. It may lie outside that.
    pub(super) fn take(&mut self, field: Id, (low, high): (i128, i128)) -> i128 {
        let Some(Item::Value(value)) = self.peek() else {
            let Some(dice) = &mut self.dice else { return 0 };
            let simplest = 0.clamp(low, high);
            let reach = dice.on_log_scale((high - low) as u128) as i128;
            return dice.between(low.max(simplest - reach), high.min(simplest + reach));
        };
        self.next += 1;
        if let Some(effects) = &mut self.effects
            && value.site == field
            && value.high != saturated(high)
        {
            effects.rebounded.push(field);
        }
        value.number
    }

    /// The number that a field of this round will get, without taking it.
    pub(super) fn foresee(&self, field: Id) -> Option<i128> {
        self.peek()?;
        let round = &self.items[self.next..end_of_group(self.items, self.next)];
        round.iter().find_map(|item| match item {
            Item::Value(value) if value.site == field => Some(value.number),
            _ => None,
        })
    }

    /// Opens a group. If it is a repeat, it is to have this many `rounds`.
    pub(super) fn open(&mut self, group: Group, id: Id, rounds: usize) {
        let is_there = self.peek().is_some_and(|item| item.opens(group));
        if let Some(effects) = self.effects.as_mut().filter(|_| is_there && group == Group::Repeat)
            && children(self.items, self.next).len() != rounds
        {
            effects.resized.push(id);
        }
        self.open.push(is_there);
        self.next += usize::from(is_there);
    }

    pub(super) fn close(&mut self) {
        if self.open.pop() == Some(true) {
            self.next = end_of_group(self.items, self.next);
        }
    }
}
