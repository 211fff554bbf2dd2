//! Moves for numbers that name things, such as vertices: merging two, removing some, renaming all.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow::Continue;
use std::ops::Range;

use super::super::components::Components;
use super::super::counts::{Count, Repeat};
use super::super::record::{Group, Item, Record};
use super::super::{Id, MOST_VALUES};
use super::{Edit, Flow, PATIENCE, Shrinker};

/// Up to this many things, every two of them are merged and exchanged.
const SMALL: usize = 8;

/// The things that a count counts, numbered from 0, and the fields that point at them.
pub(super) struct Labels {
    pub(super) count: usize,
    /// What the input calls the first.
    base: i128,
    sites: BTreeSet<Id>,
    scope: Range<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fate {
    Kept,
    /// It becomes this earlier one.
    Merged(usize),
    Gone,
}

impl Labels {
    /// The index and the label of each pointer in `span`.
    pub(super) fn in_span(
        &self,
        record: &Record,
        span: Range<usize>,
    ) -> impl Iterator<Item = (usize, usize)> {
        let pointers = record.values_in(span).filter(|(_, value)| self.sites.contains(&value.site));
        pointers.filter_map(|(index, value)| {
            Some((index, usize::try_from(value.number - self.base).ok()?))
        })
    }

    /// Points each pointer at its thing's new number, and gives those numbers. One whose thing is
    /// gone points at the next.
    pub(super) fn renumber(&self, record: &Record, fates: &[Fate], edit: &mut Edit) -> Vec<usize> {
        let (mut numbers, mut kept) = (Vec::with_capacity(fates.len()), 0);
        for fate in fates {
            numbers.push(if let Fate::Merged(into) = *fate { numbers[into] } else { kept });
            kept += usize::from(*fate == Fate::Kept);
        }
        for (index, label) in self.in_span(record, self.scope.clone()) {
            let number = numbers.get(label).copied().unwrap_or_else(|| label - fates.len() + kept);
            edit.set(index, self.base + number as i128);
        }
        numbers
    }
}

/// A count of things, with the lists of edges between them and the count of each list.
struct Graph {
    count: Count,
    labels: Labels,
    lists: Vec<(Repeat, Option<usize>)>,
}

impl Shrinker<'_, '_> {
    pub(super) fn labels(&self, count: &Count, sites: &BTreeSet<Id>) -> Option<Labels> {
        let pointers =
            self.best.values_in(count.scope.clone()).filter(|(_, it)| sites.contains(&it.site));
        let base = pointers.map(|(_, value)| value.low).min()?.clamp(0, 1).into();
        let number =
            usize::try_from(count.value.number).ok().filter(|&number| number <= MOST_VALUES)?;
        Some(Labels { count: number, base, sites: sites.clone(), scope: count.scope.clone() })
    }

    /// The repeats in a count's scope whose rounds each point at two of the things that it counts.
    pub(super) fn edge_lists(&self, count: &Count) -> Vec<Repeat> {
        let points = |span: &Range<usize>| {
            let is_flat = span.clone().all(|index| !self.best.items[index].opens(Group::Repeat));
            let values = self.best.values_in(span.clone());
            is_flat && values.filter(|(_, value)| count.pointers.contains(&value.site)).count() >= 2
        };
        let starts = self.best.starts(Group::Repeat).filter(|start| count.scope.contains(start));
        let repeats = starts.take(PATIENCE).map(|start| Repeat::at(&self.best, start));
        repeats.filter(|repeat| repeat.rounds.iter().any(points)).collect()
    }

    fn graph(&self, count: Count) -> Option<Graph> {
        let (labels, lists) = (self.labels(&count, &count.pointers)?, self.edge_lists(&count));
        let with_its_count = |list: Repeat| {
            let counts_it =
                |&index: &usize| match (self.best.value(index), self.best.items[list.start]) {
                    (Some(value), Item::Open(_, id)) => {
                        self.description.roles.is_counted_by(id, value.site)
                    }
                    _ => false,
                };
            let index = (0..list.start).rfind(counts_it);
            (list, index)
        };
        let lists = lists.into_iter().map(with_its_count).collect();
        Some(Graph { count, labels, lists })
    }

    pub(super) fn remove_labels(&mut self) -> Flow {
        self.for_each_count(|this, count| {
            let index = count.index;
            let mut graph = this.graph(count).filter(|graph| graph.count.room() > 0);
            let Some(first) = &graph else { return Continue(()) };
            let lists = first.lists.len();
            let mut work = |this: &mut Self,
                            plan: &dyn Fn(&Graph, &Record) -> Vec<Fate>|
             -> Flow<Option<[usize; 2]>> {
                if let Some(current) = &graph {
                    let fates = plan(current, &this.best);
                    if this.remove(current, &fates)? {
                        graph = this.count_at(index).and_then(|count| this.graph(count));
                    }
                }
                Continue(graph.as_ref().map(|it| {
                    [it.labels.count, it.lists.first().map_or(0, |list| list.0.rounds.len())]
                }))
            };
            let Some(mut sizes) = work(this, &unused)? else { return Continue(()) };
            if lists == 0 {
                return Continue(());
            }
            // First edges are contracted, and then vertices are deleted with their edges.
            for side in [1, 0] {
                this.by_stretches(sizes[side], |this, stretch| {
                    let gains = this.gains;
                    let plan = |graph: &Graph, record: &Record| {
                        if side == 1 {
                            contracted(graph, record, &stretch)
                        } else {
                            deleted(graph, &stretch)
                        }
                    };
                    sizes = work(this, &plan)?.unwrap_or_default();
                    Continue((this.gains > gains).then_some(sizes[side]))
                })?;
            }
            let pairs =
                (0..sizes[0]).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            for (earlier, later) in pairs.take_while(|_| sizes[0] <= SMALL) {
                let fate = |label| if label == later { Fate::Merged(earlier) } else { Fate::Kept };
                work(this, &|graph, _| (0..graph.labels.count).map(fate).collect())?;
            }
            Continue(())
        })
    }

    /// Removes things, and the edges that lose an end or become loops or repeats by that.
    fn remove(&mut self, Graph { count, labels, lists }: &Graph, fates: &[Fate]) -> Flow<bool> {
        let removed = fates.iter().filter(|fate| **fate != Fate::Kept).count();
        if removed == 0 || removed > count.room() {
            return Continue(false);
        }
        let mut edit = Edit::of(&self.best);
        edit.add(count.index, -(removed as i128));
        let numbers = labels.renumber(&self.best, fates, &mut edit);
        let fate = |label: usize| fates.get(label).copied().unwrap_or(Fate::Kept);
        let is_no_list =
            |repeat: &&Repeat| lists.iter().all(|(list, _)| list.start != repeat.start);
        for repeat in count.repeats.iter().filter(is_no_list).filter(|it| count.is_matched_by(it)) {
            let own_labels = labels.count.saturating_sub(repeat.rounds.len())..;
            let rounds =
                own_labels.zip(&repeat.rounds).filter(|&(label, _)| fate(label) != Fate::Kept);
            edit.dropped.extend(rounds.map(|(_, round)| round.clone()));
        }
        for (position, (list, its_count)) in lists.iter().enumerate() {
            let Some(its_count) = *its_count else { continue };
            let (mut seen, before) = (HashSet::new(), edit.dropped.len());
            for round in &list.rounds {
                let mut ends = labels.in_span(&self.best, round.clone()).map(|(_, label)| label);
                let (Some(u), Some(v)) = (ends.next(), ends.next()) else { continue };
                let [new_u, new_v] = [u, v].map(|end| numbers.get(end).copied().unwrap_or(end));
                let is_repeat =
                    !seen.insert((new_u, new_v)) && (fate(u), fate(v)) != (Fate::Kept, Fate::Kept);
                // Later lists tend to be queries, which may well ask about one vertex twice.
                let is_needless = position == 0 && (u != v && new_u == new_v || is_repeat);
                if fate(u) == Fate::Gone || fate(v) == Fate::Gone || is_needless {
                    edit.dropped.push(round.clone());
                }
            }
            let dropped = edit.dropped.len() - before;
            if its_count != count.index {
                edit.add(its_count, -(dropped as i128));
            } else if dropped != removed {
                return Continue(false);
            }
        }
        // The failure may rest on a sum of weights, which the others can make up.
        let edges = lists.first().filter(|_| removed == 1).into_iter().flat_map(|it| &it.0.rounds);
        let weights: Vec<_> = edges
            .flat_map(|round| self.best.values_in(round.clone()))
            .filter(|(_, it)| it.is_an_amount() && !labels.sites.contains(&it.site))
            .collect();
        if weights.is_empty() {
            return self.gains_by(&edit.finish());
        }
        let mut heavier = edit.clone();
        weights.into_iter().for_each(|(index, weight)| heavier.set(index, weight.high.into()));
        Continue(self.gains_by(&edit.finish())? || self.gains_by(&heavier.finish())?)
    }

    /// Renames things in the order in which they are first named, and exchanges two names.
    pub(super) fn relabel(&mut self) -> Flow {
        self.for_each_count(|this, count| {
            let Some(labels) = this.labels(&count, &count.pointers) else { return Continue(()) };
            let (mut names, mut next) = (vec![usize::MAX; labels.count], 0..);
            let named = labels.in_span(&this.best, labels.scope.clone()).map(|(_, label)| label);
            for label in named.chain(0..labels.count) {
                if let Some(name @ &mut usize::MAX) = names.get_mut(label) {
                    *name = next.next().unwrap_or_default();
                }
            }
            let pairs = (0..labels.count.min(SMALL))
                .flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            let exchanges = pairs.take(PATIENCE).map(|(earlier, later)| {
                let mut names: Vec<usize> = (0..labels.count).collect();
                names.swap(earlier, later);
                names
            });
            for names in [names].into_iter().chain(exchanges.take_while(|_| labels.count <= SMALL))
            {
                if this.rename(&count, &labels, &names)? {
                    break;
                }
            }
            Continue(())
        })
    }

    /// What a list says of each thing moves along with its name.
    fn rename(&mut self, count: &Count, labels: &Labels, names: &[usize]) -> Flow<bool> {
        let pointers = labels.in_span(&self.best, labels.scope.clone());
        let renamed = pointers
            .filter_map(|(index, label)| Some((index, labels.base + *names.get(label)? as i128)));
        let mut changes: Vec<(usize, i128)> = renamed.collect();
        for repeat in count.repeats.iter().filter(|repeat| repeat.rounds.len() == names.len()) {
            for (round, &name) in repeat.rounds.iter().zip(names) {
                let pairs = self
                    .best
                    .values_in(round.clone())
                    .zip(self.best.values_in(repeat.rounds[name].clone()));
                let plain = pairs.filter(|((_, value), _)| !labels.sites.contains(&value.site));
                changes.extend(plain.map(|((_, value), (index, _))| (index, value.number)));
            }
        }
        self.gains_by_setting(changes)
    }
}

/// Removes all that nothing points at.
fn unused(Graph { labels, .. }: &Graph, record: &Record) -> Vec<Fate> {
    let mut fates = vec![Fate::Gone; labels.count];
    for (_, label) in labels.in_span(record, labels.scope.clone()) {
        if let Some(fate) = fates.get_mut(label) {
            *fate = Fate::Kept;
        }
    }
    fates
}

fn deleted(graph: &Graph, stretch: &Range<usize>) -> Vec<Fate> {
    (0..graph.labels.count)
        .map(|label| if stretch.contains(&label) { Fate::Gone } else { Fate::Kept })
        .collect()
}

/// Merges the ends of these edges of the first list.
fn contracted(
    Graph { labels, lists, .. }: &Graph,
    record: &Record,
    stretch: &Range<usize>,
) -> Vec<Fate> {
    let mut components = Components::new(labels.count);
    let rounds =
        lists.first().and_then(|(list, _)| list.rounds.get(stretch.clone())).unwrap_or_default();
    for round in rounds {
        let mut ends =
            labels.in_span(record, round.clone()).map(|it| it.1).filter(|&it| it < labels.count);
        if let (Some(u), Some(v)) = (ends.next(), ends.next()) {
            components.join(u, v);
        }
    }
    let fate = |label| match components.head(label) {
        own if own == label => Fate::Kept,
        other => Fate::Merged(other),
    };
    (0..labels.count).map(fate).collect()
}
