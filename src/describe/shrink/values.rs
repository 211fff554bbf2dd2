//! Moves that bring numbers nearer to zero: many together, and then each alone.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow::Continue;

use super::super::Id;
use super::super::record::{Value, size};
use super::{FEW, Flow, Shrinker, Tried};

/// Up to this far from its simplest, a number is searched without first asking whether it can move.
const CLOSE: i128 = 8;

/// Small steps may take so many turns of lowering to repeat themselves.
const LONGEST_PERIOD: usize = 16;

impl Shrinker<'_, '_> {
    /// The values that could be simpler, by site. Those that govern something are left out.
    fn plain_fields(&self) -> BTreeMap<Id, Vec<(usize, Value)>> {
        let mut sites = self.best.by_site();
        sites.retain(|_, values| {
            let movable = values.iter().find(|(_, value)| value.number != value.simplest());
            movable.is_some_and(|&(index, _)| self.counts_no_rounds(index))
        });
        sites
    }

    /// Makes every value of a large input plain at once. Often only its size matters.
    pub(super) fn flatten(&mut self) -> Flow {
        if self.best.items.len() <= FEW {
            return Continue(());
        }
        let repeated = |fields: BTreeMap<Id, Vec<(usize, Value)>>| {
            fields.into_values().filter(|values| values.len() > 1).flatten().map(|it| (it.0, 0))
        };
        // The counts within its rounds fall too, if they can.
        if !self.gains_by_setting(repeated(self.best.by_site()))? {
            self.set(repeated(self.plain_fields()))?;
        }
        Continue(())
    }

    /// For each field: makes stretches of its values plain, and replaces the rest by their ranks.
    pub(super) fn simplify_fields(&mut self) -> Flow {
        for (site, values) in self.plain_fields().into_iter().filter(|(_, values)| values.len() > 1)
        {
            let own = |this: &Self| {
                this.best.values().filter(|(_, value)| value.site == site).collect::<Vec<_>>()
            };
            if values.len() > CLOSE as usize {
                let mut odd = own(self);
                odd.retain(|(_, value)| value.number != value.simplest());
                self.by_stretches(odd.len(), |this, stretch| {
                    let is_better = this.gains_by_setting(
                        odd[stretch.clone()].iter().map(|&(index, _)| (index, 0)),
                    )?;
                    Continue(is_better.then(|| {
                        odd.drain(stretch);
                        odd.len()
                    }))
                })?;
            } else if self.gains_by_setting(own(self).iter().map(|&(index, _)| (index, 0)))? {
                continue;
            }
            let values = own(self);
            self.rank(&values)?;
        }
        Continue(())
    }

    /// Keeps which values are equal: as the simplest numbers in the order of their coming, or else
    /// in the order of their size.
    fn rank(&mut self, values: &[(usize, Value)]) -> Flow {
        let Some(&(_, first)) = values.first() else { return Continue(()) };
        let (mut by_coming, mut next) = (BTreeMap::new(), simplest_numbers(first));
        for (_, value) in values {
            by_coming.entry(value.number).or_insert_with(|| next.next().unwrap_or(value.number));
        }
        let by_size: BTreeMap<i128, i128> =
            by_coming.keys().copied().zip(first.simplest()..).collect();
        for ranks in [by_coming, by_size] {
            if self.gains_by_setting(
                values.iter().map(|&(index, value)| (index, ranks[&value.number])),
            )? {
                break;
            }
        }
        Continue(())
    }

    /// Lowers close values together, then equal ones, then each alone. Two values are close if the
    /// gap between them is small beside their size: a failure then often rests on that gap.
    pub(super) fn lower_values(&mut self) -> Flow {
        let kinships: [fn(i128, i128) -> bool; 2] =
            [|low, high| (high - low) * CLOSE < low.abs(), |low, high| low == high];
        for is_kin in kinships {
            let mut values = self.odd_values();
            values.sort_by_key(|(_, value)| value.number);
            let groups = values.chunk_by(|(_, low), (_, high)| is_kin(low.number, high.number));
            let groups = groups.filter(|group| group.len() > 1);
            let groups = groups.map(|group| group.iter().map(|&(index, _)| index).collect());
            self.for_each(groups.collect(), |this, group: Vec<usize>| this.lower(&group))?;
        }
        self.for_each(self.odd_values(), |this, (index, _)| this.lower(&[index]))
    }

    /// Values that must keep a ratio take small steps by themselves. Once the same steps have come
    /// three times in a row, this takes them many times over. A leap on a lesser sign lands by
    /// chance, and may strand a value that could still have fallen.
    pub(super) fn leap(&mut self) -> Flow {
        let now = self.odd_values();
        if now.len() > FEW || self.trail.first() == Some(&now) {
            return Continue(());
        }
        self.trail.truncate(3 * LONGEST_PERIOD);
        self.trail.insert(0, now);
        let repeated = |turns: usize| {
            let back = |ago: usize| Some(steps(self.trail.get(ago + turns)?, &self.trail[ago]));
            let latest = back(0).filter(|it| it.len() > 1)?;
            [turns, 2 * turns]
                .into_iter()
                .all(|ago| back(ago).as_ref() == Some(&latest))
                .then_some(latest)
        };
        let moves = (1..=LONGEST_PERIOD).find_map(repeated).into_iter().flatten();
        let moves = Vec::from_iter(moves.flat_map(|(at, by)| Some((at, self.best.value(at)?, by))));
        let room = moves.iter().map(|(_, value, step)| (value.number - value.simplest()) / step);
        let Some(room) = room.min().filter(|&it| it > CLOSE) else { return Continue(()) };
        self.search(room, |this, left| {
            this.set(moves.iter().map(|(at, it, step)| (*at, it.number - (room - left) * step)))
        })
    }

    /// The values that could be simpler.
    pub(super) fn odd_values(&self) -> Vec<(usize, Value)> {
        self.best.values().filter(|(_, value)| value.number != value.simplest()).collect()
    }

    /// Moves these values towards their simplest, all by the same amount.
    pub(super) fn lower(&mut self, indices: &[usize]) -> Flow {
        let values: Vec<(usize, Value)> =
            indices.iter().filter_map(|&it| Some((it, self.best.value(it)?))).collect();
        let offset = |value: &Value| value.number - value.simplest();
        let Some(whole) =
            values.iter().map(|(_, value)| offset(value).abs()).min().filter(|&it| it > 0)
        else {
            return Continue(());
        };
        let at = |distance: i128, sign: i128| {
            let moved = move |value: &Value| {
                sign * (value.number - offset(value).signum() * (whole - distance))
            };
            values.iter().map(move |(index, value)| (*index, moved(value)))
        };
        if self.gains_by_setting(at(0, 1))? {
            return Continue(());
        }
        let may_flip = values
            .iter()
            .all(|(_, value)| value.number < 0 && i128::from(value.high) >= -value.number);
        let sign = if may_flip && self.gains_by_setting(at(whole, -1))? { -1 } else { 1 };
        self.search(whole, |this, distance| this.set(at(distance, sign)))
    }

    /// Looks for the least distance from 1 to `best` at which `attempt` still fails.
    pub(super) fn search(
        &mut self,
        mut best: i128,
        mut attempt: impl FnMut(&mut Self, i128) -> Flow<Tried>,
    ) -> Flow {
        // A condition may want every other number.
        let mut fails_at = |this: &mut Self, distance: i128, best: &mut i128| -> Flow<bool> {
            for distance in
                [distance, distance + 1].into_iter().filter(|it| (1..*best).contains(it))
            {
                match attempt(this, distance)? {
                    Tried::Better => *best = distance,
                    Tried::Passes => break,
                    Tried::Unusable => continue,
                }
                return Continue(true);
            }
            Continue(false)
        };
        if fails_at(self, 1, &mut best)? {
            return Continue(());
        }
        // Only even numbers may fail, or only odd ones, so the search is in steps of two.
        let like = |best: i128, distance: i128| distance + (best - distance) % 2;
        let can_move = best <= CLOSE
            || fails_at(self, like(best, best / 2), &mut best)?
            || fails_at(self, best - 2, &mut best)?;
        let mut passing = if can_move { 1 } else { best - 2 };
        while best - passing > 2 {
            // Squaring finds the scale, and halving the digits.
            let square = passing.max(2).saturating_mul(passing);
            let middle = if square < best / 2 {
                square
            } else if best > 4 * passing {
                passing.saturating_mul(best).isqrt()
            } else {
                passing.midpoint(best)
            };
            let middle = like(best, middle).min(best - 2);
            if !fails_at(self, middle, &mut best)? {
                passing = middle;
            }
        }
        fails_at(self, best - 1, &mut best).map_continue(drop)
    }

    /// For a failure that rests on a number's digits or bits, and not on its size.
    pub(super) fn drop_digits(&mut self) -> Flow {
        let large =
            self.best.values().filter(|(_, it)| (it.number - it.simplest()).abs() > CLOSE * CLOSE);
        self.for_each(large.collect(), |this, (index, Value { number, .. })| {
            let size = number.abs();
            let (ten, two) = (10_i128.pow(size.ilog10()), 1 << size.ilog2());
            let tails = [size % ten, size - two, size % 1000, size & 0xffff, size & 0xffff_ffff];
            let heads = [size / 10, size / 3, ten, two, two - 1, size - ten, size & (size - 1)];
            for smaller in tails.into_iter().chain(heads).collect::<BTreeSet<_>>() {
                if smaller < size && this.gains_by_setting([(index, number.signum() * smaller)])? {
                    break;
                }
            }
            Continue(())
        })
    }
}

/// How far each value has fallen, if it has moved, by its index.
fn steps(before: &[(usize, Value)], after: &[(usize, Value)]) -> Vec<(usize, i128)> {
    let moved = before.iter().zip(after).filter(|(old, new)| old.0 == new.0);
    moved.map(|(old, new)| (old.0, old.1.number - new.1.number)).filter(|it| it.1 != 0).collect()
}

/// The legal numbers of a value, the simplest first.
fn simplest_numbers(value: Value) -> impl Iterator<Item = i128> {
    let (simplest, range) = (value.simplest(), value.range());
    let pairs = (1..).map(move |distance| {
        let mut pair = [simplest + distance, simplest - distance];
        pair.sort_by_key(|&number| size(number));
        pair.map(|number| range.contains(&number).then_some(number))
    });
    [simplest].into_iter().chain(pairs.take_while(|pair| *pair != [None, None]).flatten().flatten())
}
