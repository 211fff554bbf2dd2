//! Deleting rounds together with their count.

use std::collections::BTreeSet;
use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::super::Id;
use super::super::counts::Count;
use super::labels::Fate;
use super::{Edit, Flow, HUGE, Shrinker, Tried};

impl Shrinker<'_, '_> {
    /// Finds the shortest start of a huge input that fails, before any dearer pass is made.
    pub(super) fn cut_short(&mut self) -> Flow {
        let (mut seen, mut index) = (BTreeSet::new(), 0);
        while index < self.best.items.len() && self.best.items.len() > HUGE {
            if self
                .best
                .value(index)
                .is_some_and(|it| seen.insert(it.site) && self.description.roles.is_a_size(it.site))
            {
                self.lower(&[index])?;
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
        pointers: &BTreeSet<Id>,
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
                edit.add(from.index, -(moved as i128));
                edit.set(to.index, to.value.number + moved as i128);
                edit.items[span.start..=target.start].rotate_left(span.len());
                if this.gains_by(&edit.items)? {
                    break;
                }
            }
            Continue(())
        })
    }
}
