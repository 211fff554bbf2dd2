//! Deleting rounds together with their count.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::super::record::{Group, Record, Value, end_of_group};
use super::super::survey::{effects_of, is_a_hidden_size};
use super::labels::Fate;
use super::{Edit, Flow, HUGE, PATIENCE, Shrinker, Tried};

/// A repeat follows a count if their numbers are this close, as n - 1 edges follow n.
const NEAR: i128 = 2;

/// A field, and what it governs.
pub(super) struct Count {
    pub(super) index: usize,
    pub(super) value: Value,
    /// The repeats that have a round for each that it counts.
    pub(super) repeats: Vec<Repeat>,
    /// The sites whose numbers point at what it counts, as a vertex or an index does.
    pub(super) pointers: BTreeSet<u32>,
    /// The items that it can govern.
    pub(super) scope: Range<usize>,
}

pub(super) struct Repeat {
    pub(super) start: usize,
    pub(super) rounds: Vec<Range<usize>>,
}

impl Repeat {
    pub(super) fn at(record: &Record, start: usize) -> Self {
        Self { start, rounds: record.children(start) }
    }
}

impl Count {
    /// How much lower it may be.
    pub(super) fn room(&self) -> usize {
        (self.value.number - i128::from(self.value.low)).try_into().unwrap_or(usize::MAX)
    }

    /// The rounds of its longest repeat.
    fn length(&self) -> usize {
        self.repeats.iter().map(|repeat| repeat.rounds.len()).max().unwrap_or(0)
    }

    /// The rounds of a repeat that stand for these of the longest. A shorter one lacks the first.
    fn rounds_for<'r>(&self, repeat: &'r Repeat, stretch: &Range<usize>) -> &'r [Range<usize>] {
        let start = stretch.start.saturating_sub(self.length() - repeat.rounds.len());
        let end = repeat.rounds.len().min(start + stretch.len());
        &repeat.rounds[end.saturating_sub(stretch.len())..end]
    }

    fn without(&self, record: &Record, stretch: &Range<usize>) -> Edit {
        let mut edit = Edit::of(record);
        edit.lower(self.index, stretch.len());
        for repeat in &self.repeats {
            edit.dropped.extend_from_slice(self.rounds_for(repeat, stretch));
        }
        edit
    }
}

impl<V> Shrinker<'_, '_, V> {
    /// Whether small inputs have shown this field to be a size.
    fn is_a_size(&self, site: u32) -> bool {
        let name = &self.best.names[site as usize];
        is_a_hidden_size(name)
            || self.description.size_names().is_ok_and(|sizes| sizes.contains(name))
    }

    /// Finds the shortest start of a huge input that fails, before any dearer pass is made.
    pub(super) fn cut_short(&mut self) -> Flow {
        let (mut seen, mut index) = (BTreeSet::new(), 0);
        while index < self.best.items.len() && self.best.items.len() > HUGE {
            if self
                .best
                .value(index)
                .is_some_and(|it| seen.insert(it.site) && self.is_a_size(it.site))
            {
                self.lower(&[index])?;
            }
            index += 1;
        }
        Continue(())
    }

    /// What the field at `index` governs, if anything.
    pub(super) fn count_at(&self, index: usize) -> Option<Count> {
        let (best, value) = (&self.best, self.best.value(index)?);
        if best.items.len() > HUGE && !self.is_a_size(value.site) {
            return None;
        }
        let effects = effects_of(self.description, best, index);
        let is_near = |number: i128| (number - value.number).abs() <= NEAR;
        let mut repeats: Vec<Repeat> =
            effects.resized.iter().map(|&start| Repeat::at(best, start)).collect();
        repeats.retain(|repeat| repeat.start > index && is_near(repeat.rounds.len() as i128));
        let scope = index + 1..end_of_group(&best.items, index);

        let mut pointers = BTreeSet::new();
        for (_, other) in best.values_in(scope.clone()) {
            if effects.rebounded.contains(&other.site) && is_near(other.high.into()) {
                pointers.insert(other.site);
            }
        }
        // A parent is bounded by its own place in the list, and so by the count all the same.
        for repeat in &repeats {
            let [first, .., last] = &repeat.rounds[..] else { continue };
            let pairs = best.values_in(first.clone()).zip(best.values_in(last.clone()));
            let rising = pairs.filter(|((_, early), (_, late))| {
                early.high < late.high && is_near(late.high.into())
            });
            pointers.extend(rising.map(|(_, (_, late))| late.site));
        }
        let governs = !effects.resized.is_empty() || !pointers.is_empty();
        governs.then_some(Count { index, value, repeats, pointers, scope })
    }

    /// Has `work` look at each field that governs something, the outermost first.
    pub(super) fn for_each_count(
        &mut self,
        mut work: impl FnMut(&mut Self, Count) -> Flow,
    ) -> Flow {
        let (mut plain, mut counting) = (BTreeSet::new(), BTreeSet::new());
        let (mut index, mut misses) = (0, 0);
        while index < self.best.items.len() && misses < 2 * PATIENCE {
            let candidate =
                self.best.value(index).filter(|it| it.low < it.high && !plain.contains(&it.site));
            if let Some(Value { site, .. }) = candidate {
                let gains = self.gains;
                match self.count_at(index) {
                    Some(count) => {
                        counting.insert(site);
                        work(self, count)?;
                    }
                    None if self.is_a_size(site) || counting.contains(&site) => {}
                    None => _ = plain.insert(site),
                }
                misses = if self.gains > gains { 0 } else { misses + 1 };
            }
            index += 1;
        }
        Continue(())
    }

    pub(super) fn delete(&mut self) -> Flow {
        /// From this many rounds on, the shortest start that fails is looked for first.
        const LONG: usize = 12;
        self.for_each_count(|this, count| {
            let index = count.index;
            if count.room() == 0
                || this
                    .edge_lists(&count)
                    .iter()
                    .any(|it| count.repeats.iter().any(|own| own.start == it.start))
            {
                return Continue(());
            }
            let mut count = Some(count);
            if count.as_ref().is_some_and(|count| count.length() >= LONG) {
                this.lower(&[index])?;
                count = this.count_at(index);
            }
            let length = count.as_ref().map_or(0, Count::length);
            this.by_stretches(length, |this, stretch| {
                let Some(current) = &count else { return Continue(Some(0)) };
                if stretch.len() > current.room() || !this.delete_stretch(current, &stretch)? {
                    return Continue(None);
                }
                count = this.count_at(index);
                Continue(Some(count.as_ref().map_or(0, Count::length)))
            })
        })
    }

    /// Deletes some rounds, and renumbers whatever points past them.
    fn delete_stretch(&mut self, count: &Count, stretch: &Range<usize>) -> Flow<bool> {
        if !count.pointers.is_empty()
            && self.delete_with_pointers(count, &count.pointers, stretch)?
        {
            return Continue(true);
        }
        if let Some(edit) = self.without_their_values(count, stretch)
            && self.gains_by(&edit.finish())?
        {
            return Continue(true);
        }
        let plain = self.attempt(&count.without(&self.best, stretch).finish())?;
        if plain != Tried::Unusable || !count.pointers.is_empty() {
            return Continue(plain == Tried::Better);
        }
        // A condition may hold the numbers below the count, where no bound does.
        let spans = count.repeats.iter().map(|repeat| self.best.span(repeat.start));
        let sites =
            spans.flat_map(|span| self.best.values_in(span)).map(|(_, value)| value.site).collect();
        self.delete_with_pointers(count, &sites, stretch)
    }

    fn delete_with_pointers(
        &mut self,
        count: &Count,
        pointers: &BTreeSet<u32>,
        stretch: &Range<usize>,
    ) -> Flow<bool> {
        let Some(labels) = self.labels(count, pointers) else { return Continue(false) };
        let mut fates = vec![Fate::Kept; labels.count];
        let lacking = labels.count.saturating_sub(count.length());
        for label in
            (stretch.start + lacking..stretch.end + lacking).filter(|&it| it < labels.count)
        {
            // What pointed at a deleted round goes on to where that pointed, if that is earlier.
            let own = count.repeats.iter().find_map(|repeat| {
                let round =
                    repeat.rounds.get((label + repeat.rounds.len()).checked_sub(labels.count)?)?;
                labels.in_span(&self.best, round.clone()).next()
            });
            fates[label] =
                own.filter(|&(_, to)| to < label).map_or(Fate::Gone, |(_, to)| Fate::Merged(to));
        }
        let mut edit = count.without(&self.best, stretch);
        labels.renumber(&self.best, &fates, &mut edit);
        self.gains_by(&edit.finish())
    }

    /// For a permutation: deletes the rounds, and closes the gaps that their numbers leave.
    fn without_their_values(&self, count: &Count, stretch: &Range<usize>) -> Option<Edit> {
        let labels = self.labels(count, &count.pointers)?;
        let rounds = count.repeats.iter().flat_map(|repeat| count.rounds_for(repeat, stretch));
        let gone: BTreeSet<usize> =
            rounds.flat_map(|it| labels.in_span(&self.best, it.clone())).map(|it| it.1).collect();
        let fate = |label| if gone.contains(&label) { Fate::Gone } else { Fate::Kept };
        let mut edit = count.without(&self.best, stretch);
        labels.renumber(&self.best, &(0..labels.count).map(fate).collect::<Vec<_>>(), &mut edit);
        (gone.len() == stretch.len()).then_some(edit)
    }

    /// Puts one number in the place of a stretch of a list: their sum, wrapped round if need be.
    pub(super) fn pool(&mut self) -> Flow {
        /// Small numbers are sooner lowered than pooled.
        const LARGE: i128 = 16;
        self.for_each_count(|this, count| {
            let (index, length) = (count.index, count.length());
            let mut count =
                Some(count).filter(|count| count.repeats.len() == 1 && count.pointers.is_empty());
            this.by_stretches(length, |this, stretch| {
                let Some(current) = &count else { return Continue(Some(0)) };
                let rounds = current.rounds_for(&current.repeats[0], &stretch);
                let values: Option<Vec<Value>> =
                    rounds.iter().map(|round| this.best.value(round.start)).collect();
                let values =
                    values.filter(|it| (2..=current.room().saturating_add(1)).contains(&it.len()));
                let Some(values) =
                    values.filter(|it| it.iter().any(|value| value.number.abs() > LARGE))
                else {
                    return Continue(None);
                };
                let (low, high) = (i128::from(values[0].low), i128::from(values[0].high));
                let sum: i128 = values.iter().map(|value| value.number).sum();
                let mut edit = current.without(&this.best, &(stretch.start + 1..stretch.end));
                edit.set(rounds[0].start, low + (sum - low).rem_euclid(high - low + 1));
                if !this.gains_by(&edit.finish())? {
                    return Continue(None);
                }
                count = this.count_at(index).filter(|count| count.repeats.len() == 1);
                Continue(Some(count.as_ref().map_or(0, Count::length)))
            })
        })
    }

    /// Moves the rounds of one list to the next of its kind, which may leave it empty.
    pub(super) fn join_lists(&mut self) -> Flow {
        self.for_each_count(|this, from| {
            let later = this.best.values_in(from.index + 1..this.best.items.len());
            let next = later.into_iter().find(|(_, value)| value.site == from.value.site);
            let Some(to) = next.and_then(|(index, _)| this.count_at(index)) else {
                return Continue(());
            };
            let ([source], [target]) = (&from.repeats[..], &to.repeats[..]) else {
                return Continue(());
            };
            let most = from.room().min(source.rounds.len());
            for moved in [most, 1].into_iter().filter(|&moved| (1..=most).contains(&moved)) {
                let span = source.rounds[source.rounds.len() - moved].start
                    ..source.rounds[source.rounds.len() - 1].end;
                if span.end > target.start {
                    break;
                }
                let mut edit = Edit::of(&this.best);
                edit.lower(from.index, moved);
                edit.set(to.index, to.value.number + moved as i128);
                edit.items[span.start..=target.start].rotate_left(span.len());
                if this.gains_by(&edit.items)? {
                    break;
                }
            }
            Continue(())
        })
    }

    /// The repeats in a count's scope whose rounds each point at two of the things that it counts.
    pub(super) fn edge_lists(&self, count: &Count) -> Vec<Repeat> {
        let points = |span: &Range<usize>| {
            let is_flat = span
                .clone()
                .all(|index| self.best.items[index] != super::Item::Open(Group::Repeat));
            let values = self.best.values_in(span.clone());
            is_flat && values.filter(|(_, value)| count.pointers.contains(&value.site)).count() >= 2
        };
        let starts = self.best.starts(Group::Repeat).filter(|start| count.scope.contains(start));
        let repeats = starts.take(PATIENCE).map(|start| Repeat::at(&self.best, start));
        repeats.filter(|repeat| repeat.rounds.iter().any(points)).collect()
    }
}
