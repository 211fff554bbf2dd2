//! Rules across the rounds of a repeat. A field obeys one by construction, and all are checked.

use super::evaluate::Values;
use super::lowered::{Repeat, Rule, RuleKind, Slot};
use super::state::{Interpreter, Key, RuleState};
use crate::describe::{Corners, Edges, Ends, Field, Id, Series, Source, Stop, Taken};

impl Interpreter<'_> {
    /// A graph can be planned only if the `count` of its edges is known.
    pub(super) fn start_rules(
        &mut self,
        source: &mut Source<'_>,
        repeat: &Repeat,
        count: Option<usize>,
    ) -> Result<(), Stop> {
        // A miniature has too few edges for its vertices.
        if self.is_a_miniature {
            return Ok(());
        }
        for &index in &repeat.rules {
            let rule = &self.lowered.rules[index];
            source.place = rule.place;
            self.rules[index] = Some(match (rule.kind, count) {
                (RuleKind::Series(trend), _) => RuleState::Series(Series::new(trend)),
                (RuleKind::Distinct, _) => RuleState::Distinct(Default::default()),
                (RuleKind::Polygon(polygon), count) => {
                    let [x, y] =
                        rule.axes().map(|it| self.bounded(it, self.lowered.names[it].bounds()));
                    let counted = (Id::at(repeat.place), count.unwrap_or_default());
                    RuleState::Polygon(Corners::new(source, polygon, counted, [x?, y?])?.into())
                }
                (RuleKind::Graph(graph), count) => {
                    let ends = self.ends(source, rule)?;
                    RuleState::Graph(Edges::new(source, count, graph, ends)?.into())
                }
            });
        }
        Ok(())
    }

    /// The values that each end of an edge may take, and how the two relate.
    fn ends(&mut self, source: &Source<'_>, rule: &Rule) -> Result<Ends, Stop> {
        /// Up to this many first ends are each tried. Beyond, bounds are taken to rise or to fall.
        const TRIED: i128 = 256;
        let [first, second] = [0, 1].map(|end| rule.fields[end]);
        let bounds = [first, second].map(|end| self.lowered.names[end].bounds());
        let is_tied =
            [&bounds[1].low, &bounds[1].high].iter().any(|it| it.reads(&|slot| slot == first));
        let (low, high) = self.bounded(first, bounds[0])?.range;
        let between = (low..high).take_while(|_| is_tied && high - low < TRIED);
        let mut second_range = (i128::MAX, i128::MIN);
        for number in between.chain([low, high]) {
            self.values.numbers[first] = number;
            let (low, high) = self.bounded(second, bounds[1])?.range;
            second_range = (second_range.0.min(low), second_range.1.max(high));
        }
        let caps = [first, second].map(|end| self.caps[end].filter(|_| !source.is_reading()));
        let are_unequal = bounds[1].unlike.contains(&first);
        let path = rule
            .path
            .as_ref()
            .map(|[from, to]| Ok::<_, Stop>([self.value(from)?, self.value(to)?]));
        Ok(Ends {
            path: path.transpose()?,
            first: self.lowered.names[first].id(),
            ranges: [(low, high), second_range],
            caps,
            is_tied,
            are_unequal,
        })
    }

    /// A number that is unlike these others, and obeys the rule that makes it.
    pub(super) fn number(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        field: &Field<'_>,
        unlike: &[Slot],
    ) -> Result<i128, Stop> {
        let (lowered, rule) = (self.lowered, self.lowered.names[slot].rule);
        let names = &lowered.names;
        let unlikeness =
            std::fmt::from_fn(|f| write!(f, "it differs from {}", names[unlike[0]].text));
        let Self { values, rules, .. } = self;
        let state = rule.and_then(|rule| Some((&lowered.rules[rule], rules[rule].as_mut()?)));
        let is_unlike =
            |values: &Values, number: i128| unlike.iter().all(|&it| values.numbers[it] != number);
        let first_free = |values: &Values, taken: &mut Taken, from: i128| {
            let mut number = taken.first_free(field.domain, from);
            while !is_unlike(values, number) {
                number = taken.first_free(field.domain, number + 1);
            }
            number
        };
        let number = match state {
            Some((rule, RuleState::Graph(edges))) if rule.fields[0] == slot => {
                let (second, bounds) = (&names[rule.fields[1]], names[rule.fields[1]].bounds());
                edges.first_end(source, field, (second.id(), &second.text), &mut |number| {
                    values.numbers[slot] = number;
                    Ok((bounds.low.value(values)?, bounds.high.value(values)?))
                })?
            }
            Some((_, RuleState::Graph(edges))) => edges.second_end(source, field)?,
            Some((rule, RuleState::Polygon(corners))) => {
                corners.coordinate(source, field, usize::from(slot == rule.axes()[1]))?
            }
            Some((_, RuleState::Series(series))) => {
                series.next(source, *field, source.rounds_left())?
            }
            Some((rule, RuleState::Distinct(seen))) => {
                let mut none = Taken::default();
                let taken = seen.get_mut(&key(values, &rule.fields).0).unwrap_or(&mut none);
                source.avoiding(field, format_args!("`{}` holds", rule.text), |from| {
                    first_free(values, taken, from)
                })?
            }
            None if unlike.is_empty() => source.plain(field)?,
            None => source.avoiding(field, &unlikeness, |from| {
                first_free(values, &mut Taken::default(), from)
            })?,
        };
        if is_unlike(values, number) {
            Ok(number)
        } else {
            Err(source.reject(format_args!("{} such that {unlikeness}", field.name)))
        }
    }

    /// Checks a rule where it stands.
    pub(super) fn meet(&mut self, source: &mut Source<'_>, index: usize) -> Result<(), Stop> {
        let rule = &self.lowered.rules[index];
        let holds = match &self.rules[index] {
            Some(RuleState::Series(series)) => series.admits(self.values.numbers[rule.fields[0]]),
            Some(RuleState::Distinct(seen)) => {
                let (key, last) = key(&self.values, &rule.fields);
                !seen.get(&key).is_some_and(|taken| taken.contains(last))
            }
            Some(RuleState::Graph(_) | RuleState::Polygon(_)) | None => true,
        };
        source.place = rule.place;
        self.met.push(index);
        source.demand(&rule.text, holds)
    }

    /// Counts the round that met the rules from `first` on.
    pub(super) fn commit(&mut self, first: usize) {
        for index in self.met.drain(first..) {
            let rule @ Rule { fields, .. } = &self.lowered.rules[index];
            match &mut self.rules[index] {
                Some(RuleState::Series(series)) => series.add(self.values.numbers[fields[0]]),
                Some(RuleState::Distinct(seen)) => {
                    let (key, last) = key(&self.values, fields);
                    seen.entry(key).or_default().insert(last);
                }
                Some(RuleState::Graph(edges)) => edges.add(),
                Some(RuleState::Polygon(corners)) => {
                    corners.add(rule.axes().map(|it| self.values.numbers[it]))
                }
                None => {}
            }
        }
    }

    pub(super) fn finish_rules(
        &mut self,
        source: &mut Source<'_>,
        rules: &[usize],
    ) -> Result<(), Stop> {
        for &index in rules {
            source.place = self.lowered.rules[index].place;
            match self.rules[index].take() {
                Some(RuleState::Graph(edges)) => edges.finish(source)?,
                Some(RuleState::Polygon(corners)) => corners.finish(source)?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Rule {
    /// A polygon's `x` and `y`.
    fn axes(&self) -> [Slot; 2] {
        [0, 1].map(|axis| self.fields[axis ^ usize::from(self.is_reversed)])
    }
}

/// What a round has in these fields, with the number of the last set apart.
fn key(values: &Values, fields: &[Slot]) -> (Key, i128) {
    let each = |&slot: &Slot| (values.numbers[slot], values.contents[slot].word.clone());
    let mut key: Key = fields.iter().map(each).collect();
    let last = key.last_mut().map_or(0, |(number, _)| std::mem::take(number));
    (key, last)
}
