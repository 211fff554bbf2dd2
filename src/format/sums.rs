//! Sums over the whole file: keeping their totals, and steering fields so that they come out right.

use super::lowered::{Kind, Lowered, Node, Slot, Statement, Sum};
use super::state::Interpreter;
use crate::describe::{Quota, Source, Stop};

/// How many of a field's lowest values are held to its conditions.
const FLOOR_STEPS: usize = 8;

impl Interpreter<'_> {
    pub(super) fn add_to_total(&mut self, source: &mut Source<'_>, sum: &Sum) -> Result<(), Stop> {
        let (total, cap) = (
            self.values.numbers[sum.total].saturating_add(self.value(&sum.term)?),
            self.value(&sum.cap)?,
        );
        self.values.numbers[sum.total] = total;
        self.values.numbers[sum.last_cap] = cap;
        source.place = sum.term.place;
        source.demand(&sum.text, total <= cap || !sum.only_grows || !sum.limits[1])
    }

    pub(super) fn check_totals(&self, source: &mut Source<'_>) -> Result<(), Stop> {
        self.lowered.sums.iter().try_for_each(|sum| {
            let [total, last_cap] = [sum.total, sum.last_cap].map(|it| self.values.numbers[it]);
            // A sum that was never reached is 0, and is held only to a floor or to a constant.
            let cap = if sum.limits[0] { self.known_cap(sum) } else { sum.cap.as_constant() };
            let cap = cap.unwrap_or(last_cap);
            source.place = sum.term.place;
            source.demand(
                &sum.text,
                (total >= cap || !sum.limits[0]) && (total <= cap || !sum.limits[1]),
            )
        })
    }

    /// The cap, if it has a value whether or not the sum's own line is reached.
    fn known_cap(&self, sum: &Sum) -> Option<i128> {
        sum.is_cap_known.then(|| self.value(&sum.cap))?.ok()
    }

    /// How often a branch must still be taken, for the sums in it to reach what they must.
    pub(super) fn debt(&self, branch: &[Statement]) -> usize {
        let debt = |statement: &Statement| {
            let Statement::Sum(index) = *statement else { return None };
            let sum = Some(&self.lowered.sums[index]).filter(|it| it.limits[0])?;
            let lack = self.known_cap(sum)?.saturating_sub(self.values.numbers[sum.total]);
            let each = sum.term.as_constant().map_or(Ok(usize::MAX), usize::try_from).ok()?;
            Some(usize::try_from(lack).ok()?.div_ceil(each.max(1)))
        };
        branch.iter().filter_map(debt).max().unwrap_or(0)
    }

    /// The part of a field's range that leaves each of its sums a way to come out right.
    pub(super) fn steered(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        mut range: (i128, i128),
    ) -> (i128, i128) {
        let left = source.visits_left() as i128;
        for sum in heeded(self.lowered, source, slot) {
            if range.0 <= range.1 && !matches!(sum.term.node, Node::Count(..)) {
                range = self.steered_by(sum, slot, range, left).unwrap_or(range);
            }
        }
        range
    }

    /// Takes the term to rise with each field. Where it does not, the check of the total still holds.
    fn steered_by(
        &mut self,
        sum: &Sum,
        slot: Slot,
        (low, high): (i128, i128),
        left: i128,
    ) -> Option<(i128, i128)> {
        let (most, least) = (
            if sum.limits[1] { self.room(sum, left, false)? } else { i128::MAX },
            if sum.limits[0] { self.room(sum, left, true)? } else { i128::MIN },
        );
        let mut term = |number: i128, is_high: bool| {
            self.values.numbers[slot] = number;
            self.extreme_term(sum, slot + 1, is_high)
        };
        let high = (first_where(low, high, |it| term(it, false).is_none_or(|term| term > most))
            - 1)
        .max(low);
        if !sum.limits[0] {
            return Some((low, high));
        }
        Some((
            first_where(low, high, |it| term(it, true).is_none_or(|term| term >= least)).min(high),
            high,
        ))
    }

    /// The most that a list may add to its sums.
    pub(super) fn share(&mut self, source: &mut Source<'_>, slot: Slot) -> Option<i128> {
        let left = source.visits_left() as i128;
        heeded(self.lowered, source, slot).filter_map(|sum| self.room(sum, left, false)).min()
    }

    /// What is free below the cap, if each of the `left` other terms is at its lowest or its highest.
    fn room(&mut self, sum: &Sum, left: i128, is_high: bool) -> Option<i128> {
        let room = self.value(&sum.cap).ok()?.saturating_sub(self.values.numbers[sum.total]);
        let drawn: Vec<i128> = sum.fields.iter().map(|&field| self.values.numbers[field]).collect();
        let is_free = is_high || sum.conditions.is_empty();
        let term = if is_free { self.extreme_term(sum, 0, is_high) } else { self.floor(sum, 0) };
        sum.fields.iter().zip(drawn).for_each(|(&field, it)| self.values.numbers[field] = it);
        Some(room.saturating_sub(term?.saturating_mul(left)))
    }

    /// The term is never below this where the sum's fields, from the one `at` on, meet their conditions.
    fn floor(&mut self, sum: &Sum, at: usize) -> Option<i128> {
        let Some(&field) = sum.fields.get(at) else {
            let fails = sum.conditions.iter().any(|it| self.value(it).is_ok_and(|it| it == 0));
            return if fails { Some(i128::MAX) } else { self.extreme_term(sum, Slot::MAX, false) };
        };
        let (mut least, mut unchecked) = (i128::MAX, self.extreme_term(sum, field, false)?);
        for _ in 0..FLOOR_STEPS {
            if unchecked < least {
                least = least.min(self.floor(sum, at + 1)?);
                self.values.numbers[field] += 1;
                unchecked = self.extreme_term(sum, field + 1, false)?;
            }
        }
        Some(least.min(unchecked))
    }

    /// The term, with the sum's fields from the slot `first` on at their lowest or their highest.
    fn extreme_term(&mut self, sum: &Sum, first: Slot, is_high: bool) -> Option<i128> {
        for &field in sum.fields.iter().filter(|&&field| field >= first) {
            let (low, high) = match &self.lowered.names[field].kind {
                Kind::Word(shape) => {
                    let (shortest, longest) = shape.pattern.lengths(&self.counts(shape).ok()?);
                    (shortest as i128, longest as i128)
                }
                Kind::Number(bounds) => self.bounded(field, bounds).ok()?.range,
                _ => return None,
            };
            self.values.numbers[field] = if is_high { high } else { low };
        }
        self.value(sum.stand_in.as_ref().unwrap_or(&sum.term)).ok()
    }

    /// For each sum that counts a letter of this word: how few and how many it may have.
    pub(super) fn shared_quotas(
        &self,
        source: &mut Source<'_>,
        slot: Slot,
        longest: usize,
    ) -> Vec<Quota> {
        let left = source.visits_left();
        let quota = |sum: &Sum| {
            let Node::Count(_, letters) = &sum.term.node else { return None };
            let &[letter] = letters.as_bytes() else { return None };
            let room = self.value(&sum.cap).ok()?.saturating_sub(self.values.numbers[sum.total]);
            let most = room.clamp(0, usize::MAX as i128) as usize;
            let fewest = most.saturating_sub(longest.saturating_mul(left));
            let [has_floor, has_cap] = sum.limits;
            let (fewest, most) =
                (if has_floor { fewest } else { 0 }, if has_cap { most } else { usize::MAX });
            Some(Quota { letter, fewest, most, is_shared: true })
        };
        heeded(self.lowered, source, slot).filter_map(quota).collect()
    }
}

/// The sums that steer a field this time.
fn heeded<'a>(
    lowered: &'a Lowered,
    source: &mut Source<'_>,
    slot: Slot,
) -> impl Iterator<Item = &'a Sum> {
    let sums = lowered.names[slot].sums.iter().map(|&sum| &lowered.sums[sum]);
    sums.filter(|sum| sum.is_steady || !source.takes_a_chance())
}

/// The first number from `low` to `high` from which on `holds` does, or the one after them.
fn first_where(mut low: i128, mut high: i128, mut holds: impl FnMut(i128) -> bool) -> i128 {
    if !holds(high) {
        return high + 1;
    }
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}
