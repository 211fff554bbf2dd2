//! Moves that change two places at once, or put one piece in the place of another.

use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::super::record::{Group, Item, Value, size};
use super::{Flow, PATIENCE, Shrinker};

impl Shrinker<'_, '_> {
    fn gains_by_replacing(&mut self, span: Range<usize>, new: &[Item]) -> Flow<bool> {
        self.gains_by(&[&self.best.items[..span.start], new, &self.best.items[span.end..]].concat())
    }

    /// Puts nothing in the place of a part, or one of the parts right inside it.
    pub(super) fn hoist(&mut self) -> Flow {
        self.for_each_group(Group::Part, |this, start| {
            'again: loop {
                let empty = vec![this.best.items[start], Item::Close];
                let inner =
                    this.inner_parts(start).into_iter().map(|span| this.best.items[span].to_vec());
                for new in [empty].into_iter().chain(inner).collect::<Vec<_>>() {
                    if this.gains_by_replacing(this.best.span(start), &new)? {
                        continue 'again;
                    }
                }
                return Continue(());
            }
        })
    }

    fn inner_parts(&self, start: usize) -> Vec<Range<usize>> {
        let (mut parts, mut index, end) = (Vec::new(), start + 1, self.best.span(start).end);
        while index < end && parts.len() < PATIENCE {
            if self.best.items[index].opens(Group::Part) {
                parts.push(self.best.span(index));
                index = parts[parts.len() - 1].end;
            } else {
                index += 1;
            }
        }
        parts
    }

    /// Gives a part or a round an earlier form and plain numbers at once.
    pub(super) fn simplify_forms(&mut self) -> Flow {
        self.for_each_group(Group::Part, |this, start| {
            let values: Vec<(usize, Value)> = this.best.values_in(this.best.span(start)).collect();
            let Some(&(first, form)) = values.first().filter(|(_, it)| it.number > it.simplest())
            else {
                return Continue(());
            };
            let plain = values
                .iter()
                .filter(|(_, value)| value.site != form.site)
                .map(|&(index, _)| (index, 0));
            this.set(plain.chain([(first, form.number - 1)])).map_continue(drop)
        })
    }

    /// Sorts the rounds of each repeat, or else exchanges neighbours. Parts likewise.
    pub(super) fn reorder(&mut self) -> Flow {
        self.for_each_group(Group::Repeat, |this, start| {
            this.sort(|this| this.best.children(start))
        })?;
        self.for_each_group(Group::Part, |this, start| this.sort(|this| this.inner_parts(start)))
    }

    fn sort(&mut self, pieces: impl Fn(&Self) -> Vec<Range<usize>>) -> Flow {
        let key = |this: &Self, span: &Range<usize>| {
            this.best
                .values_in(span.clone())
                .map(|(_, value)| size(value.number))
                .collect::<Vec<_>>()
        };
        let mut sorted = pieces(self);
        sorted.sort_by_cached_key(|span| key(self, span));
        if sorted == pieces(self) || self.gains_by_ordering(&pieces(self), &sorted)? {
            return Continue(());
        }
        self.for_each((1..sorted.len()).collect(), |this, later| {
            let spans = pieces(this);
            let Some(pair @ [left, right]) = spans.get(later - 1..=later) else {
                return Continue(());
            };
            if key(this, right) < key(this, left) {
                this.gains_by_ordering(pair, &[right.clone(), left.clone()])?;
            }
            Continue(())
        })
    }

    /// Tries the pieces `new` in the places of `old`.
    fn gains_by_ordering(&mut self, old: &[Range<usize>], new: &[Range<usize>]) -> Flow<bool> {
        let (mut items, mut done) = (Vec::with_capacity(self.best.items.len()), 0);
        for (place, piece) in old.iter().zip(new) {
            items.extend_from_slice(&self.best.items[done..place.start]);
            items.extend_from_slice(&self.best.items[piece.clone()]);
            done = place.end;
        }
        items.extend_from_slice(&self.best.items[done..]);
        self.gains_by(&items)
    }

    /// Pairs each value that could be simpler with the next two of its field, and with the very next
    /// value. Counts of rounds are left alone.
    pub(super) fn move_amounts(&mut self) -> Flow {
        let is_odd = |value: &Value| value.number != value.simplest();
        self.for_each(self.odd_values(), |this, (index, _)| {
            let is_free = |index| this.counts_no_rounds(index);
            let Some(left) = this.best.value(index).filter(|value| is_odd(value) && is_free(index))
            else {
                return Continue(());
            };
            let later = || this.best.values_in(index + 1..this.best.items.len());
            let neighbour =
                later().next().filter(|&(at, value)| value.site != left.site && is_free(at));
            let partners: Vec<_> =
                later().filter(|(_, it)| it.site == left.site).take(2).chain(neighbour).collect();
            for right in partners {
                if this.move_amount([(index, left), right])? {
                    break;
                }
            }
            Continue(())
        })
    }

    /// Keeps the sum of two numbers, or their difference, or the two themselves.
    fn move_amount(&mut self, [(first, left), (second, right)]: [(usize, Value); 2]) -> Flow<bool> {
        let (gains, offset) = (self.gains, left.number - left.simplest());
        let (low, high) = (i128::from(right.low), i128::from(right.high));
        if size(right.number) < size(left.number)
            && self.gains_by_setting([(first, right.number), (second, left.number)])?
        {
            return Continue(true);
        }
        let fitting = (right.number + offset).clamp(low, high.max(right.number)) - right.number;
        if fitting != 0
            && self.gains_by_setting([
                (first, left.number - fitting),
                (second, right.number + fitting),
            ])?
        {
            return Continue(true);
        }
        // A sum that overflows wraps round, as one modulo a number does.
        let wrapped = low + (right.number + offset - low).rem_euclid(high - low + 1);
        if fitting != offset
            && left.site == right.site
            && self.gains_by_setting([(first, 0), (second, wrapped)])?
        {
            return Continue(true);
        }
        let step = |value: &Value| value.number - (value.number - value.simplest()).signum();
        if step(&right) != right.number
            && self.gains_by_setting([(first, step(&left)), (second, step(&right))])?
        {
            self.lower(&[first, second])?;
        }
        Continue(self.gains > gains)
    }

    /// Puts the whole sum of a long list into its last items, as a sum that overflows allows.
    pub(super) fn gather(&mut self) -> Flow {
        const LONG: usize = 8;
        self.for_each_group(Group::Repeat, |this, start| {
            let values: Vec<(usize, Value)> = this.best.values_in(this.best.span(start)).collect();
            let is_an_amount = |it: &Value| it.site == values[0].1.site && it.is_an_amount();
            if values.len() < LONG || !values.iter().all(|it| is_an_amount(&it.1)) {
                return Continue(());
            }
            let mut left: i128 = values.iter().map(|(_, it)| it.number - it.simplest()).sum();
            let filled = values.iter().rev().map(|&(index, value)| {
                let number = (value.simplest() + left).clamp(value.low.into(), value.high.into());
                left -= number - value.simplest();
                (index, number)
            });
            this.set(filled).map_continue(drop)
        })
    }

    /// Lowers two fields that stand alone, such as counts, while one stays the same multiple of the
    /// other, with the same remainder.
    pub(super) fn keep_multiples(&mut self) -> Flow {
        let lone: Vec<(usize, i128)> = self.best.lone().map(|it| (it.0, it.1.number)).collect();
        let pairs = lone.iter().flat_map(|&small| lone.iter().map(move |&large| (small, large)));
        let pairs = pairs.filter(|&((_, small), (_, large))| small > 1 && large >= 2 * small - 1);
        let gains = self.gains;
        for ((first, small), (second, large)) in pairs.take(PATIENCE) {
            let times = (large + small / 2) / small;
            let at = |number: i128| [(first, number), (second, large - times * (small - number))];
            self.search(small, |this, number| this.set(at(number)))?;
            if self.gains > gains {
                break;
            }
        }
        Continue(())
    }
}
