//! Mutations of single numbers: by chance, by other numbers of the input, and by the program's own.

use super::Mutator;
use crate::describe::draw::tricky_number;
use crate::describe::record::{Item, Value};

impl Mutator<'_> {
    /// Any value, with its index. A lone field is as likely as a long list.
    fn any_value(&mut self) -> Option<(usize, Value)> {
        let free: Vec<(usize, Value)> =
            self.record.values().filter(|(_, it)| it.low < it.high).collect();
        let site = self.dice.rng.choice(self.sites)?.id;
        let own: Vec<_> = free.iter().copied().filter(|(_, it)| it.site == site).collect();
        self.dice.rng.choice(if own.is_empty() { free } else { own })
    }

    fn values_like(&self, value: Value) -> Vec<(usize, Value)> {
        self.record.values().filter(|(_, it)| it.site == value.site).collect()
    }

    pub(super) fn set(&mut self, index: usize, number: i128) {
        if let Some(Item::Value(value)) = self.record.items.get_mut(index) {
            value.number = number.clamp(i64::MIN.into(), u64::MAX.into());
        }
    }

    fn hint(&mut self) -> Option<i128> {
        self.dice.rng.choice(&*self.variation.hints.numbers).copied()
    }

    pub(super) fn change_a_value(&mut self) -> Option<()> {
        let ((index, value), (_, other), (_, third)) =
            (self.any_value()?, self.any_value()?, self.any_value()?);
        let (number, (low, high)) = (value.number, value.range().into_inner());
        let centre = match self.dice.index(13) {
            0 => self.dice.between(low, high),
            1 => self.dice.pick(&[low, high, 0]),
            2 => {
                number
                    + self.dice.pick(&[-1, 1])
                        * (1 + self.dice.on_log_scale((high - low) as u128) as i128)
            }
            3 => self.dice.pick(&[2 * number, number / 2, -number, number + 1, number - 1]),
            4 | 5 => other.number,
            6 => self.dice.pick(&[
                other.number + third.number,
                other.number - third.number,
                other.number.saturating_mul(third.number),
            ]),
            7 => self.dice.pick(&[number, high]).max(0).isqrt().pow(2),
            8 => self
                .values_like(other)
                .iter()
                .filter(|it| it.0 != index && self.dice.one_in(2))
                .map(|it| it.1.number)
                .sum(),
            9 => tricky_number((low, high), &mut self.dice)?,
            10 => self.hint().map(|hint| {
                hint.saturating_mul(
                    1 + self.dice.on_log_scale((high / hint.max(1)).unsigned_abs()) as i128,
                )
            })?,
            _ => self.hint()?,
        };
        let offset = self.dice.pick(&[0, 0, 0, 0, 1, -1]);
        self.set(index, centre.saturating_add(offset));
        Some(())
    }

    /// Makes two numbers equal that the program compared: one of them may be a value of the input,
    /// a letter, or a sum that any value is part of.
    pub(super) fn meet_a_comparison(&mut self) -> Option<()> {
        let mut sides = self.dice.rng.choice(&*self.variation.comparisons)?.map(i128::from);
        self.dice.rng.shuffle(&mut sides);
        let ([seen, wanted], sites) = (sides, self.sites);
        let as_written = |value: Value, number: i128| match sites
            .iter()
            .find(|it| it.id == value.site)
        {
            Some(word) if !word.alphabet.is_empty() => {
                word.alphabet.iter().position(|&it| i128::from(it) == number).map(|it| it as i128)
            }
            _ => Some(number),
        };
        let seen_at: Vec<_> = self
            .record
            .values()
            .filter(|&(_, it)| as_written(it, seen) == Some(it.number))
            .collect();
        match self.dice.rng.choice(seen_at) {
            Some((index, value)) if !self.dice.one_in(4) => {
                self.set(index, as_written(value, wanted)?)
            }
            _ => {
                let (index, value) = self.any_value()?;
                self.set(index, value.number + wanted - seen);
            }
        }
        Some(())
    }

    /// Makes a list's sum, or the sum or the product of two values, a hint or another value.
    pub(super) fn meet_a_total(&mut self) -> Option<()> {
        let ((index, value), (other_index, other)) = (self.any_value()?, self.any_value()?);
        let total = match self.hint() {
            Some(hint) if !self.dice.one_in(4) => hint,
            _ => self.any_value()?.1.number,
        };
        match self.dice.index(3) {
            0 => self.set(index, total - other.number),
            1 => {
                let start = self.dice.between(1, total.max(1).isqrt());
                let factor =
                    (1..=start).rev().take(1 << 12).find(|it| total % it == 0).unwrap_or(1);
                self.set(index, factor);
                self.set(other_index, total / factor);
            }
            _ => {
                let values = self.values_like(value);
                let mut lacking = total - values.iter().map(|it| it.1.number).sum::<i128>();
                for (index, value) in values {
                    let number =
                        (value.number + lacking).clamp(value.low.into(), value.high.into());
                    lacking -= number - value.number;
                    self.set(index, number);
                }
            }
        }
        Some(())
    }

    /// Gives some or all values of a field the number of one, or a hint. For a choice, that leaves forms out.
    pub(super) fn make_values_agree(&mut self) -> Option<()> {
        let ((_, value), rarity) = (self.any_value()?, self.dice.pick(&[1, 2, 2, 4]));
        let hint = self.hint().filter(|hint| value.range().contains(hint) && self.dice.one_in(3));
        for (index, _) in self.values_like(value) {
            if self.dice.one_in(rarity) {
                self.set(index, hint.unwrap_or(value.number));
            }
        }
        Some(())
    }
}
