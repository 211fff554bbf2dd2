//! Describing a list or a matrix, and steering its items so that its sum comes out right.

use super::contents::Contents;
use super::lowered::{Extent, INDEX, List, Operator, Slot};
use super::state::{Interpreter, Probe};
use crate::describe::{Field, Id, Series, Source, Stop, Trend};

impl Interpreter<'_> {
    /// Gives the number of its items.
    pub(super) fn list(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        list: &List,
    ) -> Result<i128, Stop> {
        let (
            List { bounds, extent: Extent { rows, length, first }, trend, total, condition },
            name,
        ) = (list, &self.lowered.names[slot]);
        let (length, outer_index) = (self.count(source, length)?, self.values.numbers[INDEX]);
        let height = rows.as_ref().map_or(Ok(1), |rows| self.count(source, rows))?;
        let first = first.as_ref().map_or(Ok(1), |first| self.value(first))?;
        source.place = name.place;
        self.clear(slot);
        self.values.contents[slot].offset = first.saturating_sub(1);
        self.values.contents[slot].width = length as i128;

        let varies = [&bounds.low, &bounds.high]
            .iter()
            .any(|it| it.reads(&|read| read == INDEX || read == slot));
        let (mut series, mut left) = (Series::new(*trend), length.saturating_mul(height));
        let steady =
            if varies || left == 0 { None } else { Some(self.bounded(slot, name.bounds())?) };
        let pool = if left == 0 { None } else { self.pool(source, slot, bounds)? };
        let mut target = None;
        if (total.iter().any(Option::is_some) || !name.sums.is_empty()) && source.is_steered() {
            let mut sums = self.limits(total)?;
            let (least, most) =
                steady.map_or(sums, |field| extremes(field.allowed, left, trend.is_strict()));
            source
                .demand("the sum of a list within its reach", least <= sums.1 && sums.0 <= most)?;
            // Later rounds may add less than is kept for them, so a share rules nothing out.
            let share = self.share(source, slot).unwrap_or(i128::MAX);
            sums.1 = sums.1.min(share.max(least).max(sums.0));
            target = Some((sums, source.spreads_evenly()));
        }

        let mut row = |this: &mut Self, source: &mut Source<'_>| {
            source.each(name.id(), length, |source| {
                this.values.numbers[INDEX] = first.saturating_add(source.round() as i128);
                left -= 1;
                let mut field = steady.map_or_else(|| this.bounded(slot, name.bounds()), Ok)?;
                if let Some((sums, is_even)) = target {
                    field =
                        steered(field, (sums, is_even), &this.values.contents[slot], left, *trend);
                }
                field.domain = pool.as_ref().unwrap_or(field.domain);
                let number = match condition {
                    None => series.next(source, field, left)?,
                    Some(condition) => source.until(|source| {
                        let number = series.next(source, field, left)?;
                        let take_away = this.values.contents[slot].push_on_trial(number);
                        let verdict = this.require(source, condition);
                        take_away(&mut this.values.contents[slot]);
                        verdict.map(|()| number)
                    })?,
                };
                series.add(number);
                this.values.contents[slot].push(number);
                Ok(())
            })
        };
        match rows {
            None => row(self, source)?,
            Some(rows) => source.each(Id::at(rows.place), height, |source| {
                source.enclosed(|source| source.line(|line| row(self, line)))?;
                self.reach(Probe::Line)
            })?,
        }
        self.values.numbers[INDEX] = outer_index;
        Ok(self.values.contents[slot].items.len() as i128)
    }
}

/// The least and the most that so many numbers of a range add up to, if they `differ` or not.
fn extremes((low, high): (i128, i128), count: usize, differ: bool) -> (i128, i128) {
    let count = count.min(u32::MAX as usize) as i128;
    let spread = if differ { count * (count - 1) / 2 } else { 0 };
    (low * count + spread, high * count - spread)
}

/// The part of an item's range that leaves the `left` others a way to the sums that are wanted.
/// Their bounds are taken to be this one's. Where they are not, the `require` still holds.
fn steered<'a>(
    field: Field<'a>,
    ((least, most), is_even): ((i128, i128), bool),
    earlier: &Contents,
    left: usize,
    trend: Trend,
) -> Field<'a> {
    let ((low, high), count) = (field.allowed, left as i128 + 1);
    let [least, most] = [least, most].map(|it| it.saturating_sub(earlier.fold(Operator::Add)));
    // It is safe to suppose that the earlier items have taken the best values of all, but that rules
    // out some legal lists.
    let taken = if trend == Trend::Distinct && is_even { earlier.items.len() as i128 } else { 0 };
    let others = extremes((low + taken, high - taken), left, trend.is_strict());
    let (mut from, mut to) = (least.saturating_sub(others.1), most.saturating_sub(others.0));
    match trend {
        Trend::Rising(step) => {
            to = most.saturating_sub(step * count * (count - 1) / 2).div_euclid(count)
        }
        Trend::Falling(step) => {
            from =
                least.saturating_add(step * count * (count - 1) / 2 + count - 1).div_euclid(count);
        }
        Trend::Any | Trend::Distinct => {}
    }
    let to = to.min(high).max(low);
    let share = if is_even { (to - low).saturating_mul(2) / count + 1 } else { to - low };
    Field { typical_high: low + share, ..field.within(from.min(to), to) }
}
