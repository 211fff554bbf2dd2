//! Rules across the rounds of a repeat. A field obeys one by construction, and all are checked.

use fnv::FnvHashSet;

use super::state::{Interpreter, Key, RuleState};
use super::syntax::{Kind, Rule, RuleKind, Slot};
use crate::describe::{Edges, Ends, Field, Series, Source, Stop};

impl Interpreter<'_> {
    /// A graph can be planned only if the `count` of its edges is known.
    pub(super) fn start_rules(
        &mut self,
        source: &mut Source<'_>,
        rules: &[usize],
        count: Option<usize>,
    ) -> Result<(), Stop> {
        for &index in rules {
            let rule = &self.syntax.rules[index];
            source.place = rule.place;
            self.rules[index] = Some(match (rule.kind, count) {
                (RuleKind::Series(order), _) => RuleState::Series(Series::new(order)),
                (RuleKind::Distinct, _) => RuleState::Distinct(FnvHashSet::default()),
                (RuleKind::Graph(graph), count) => {
                    let (ranges, ends) = self.ends(rule)?;
                    RuleState::Graph(Edges::new(source, count, graph, ranges, ends)?.into())
                }
            });
        }
        Ok(())
    }

    /// The values that each end of an edge may take, and how the two relate.
    fn ends(&mut self, rule: &Rule) -> Result<([(i128, i128); 2], Ends), Stop> {
        let [first, second] = [0, 1].map(|end| rule.fields[end]);
        let names = &self.syntax.names;
        let (Kind::Number(first_bounds), Kind::Number(bounds)) =
            (&names[first].kind, &names[second].kind)
        else {
            unreachable!("the parser takes only numbers for ends");
        };
        let (low, high) = self.bounded(first, first_bounds)?.range;
        let mut range_after = |number: i128| {
            self.values.numbers[first] = number;
            self.bounded(second, bounds).map(|field| field.range)
        };
        let (after_low, after_high) = (range_after(low)?, range_after(high)?);
        let ends = if bounds.low.reads(&|slot| slot == first) {
            Ends::Rising(after_low.0 - low)
        } else if bounds.high.reads(&|slot| slot == first) {
            Ends::Falling(high - after_high.1)
        } else if bounds.unlike.contains(&first) {
            Ends::Unequal
        } else {
            Ends::Free
        };
        Ok(([(low, high), (after_low.0.min(after_high.0), after_low.1.max(after_high.1))], ends))
    }

    /// A number that is unlike these others, and obeys the rule that makes it.
    pub(super) fn number(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        field: &Field<'_>,
        unlike: &[Slot],
    ) -> Result<i128, Stop> {
        let (names, rule) = (&self.syntax.names, self.syntax.names[slot].rule);
        let is_unlike =
            |number: i128| unlike.iter().all(|&other| self.values.numbers[other] != number);
        let unlikeness =
            std::fmt::from_fn(|f| write!(f, "it differs from {}", names[unlike[0]].text));
        let state =
            rule.and_then(|rule| Some((&self.syntax.rules[rule], self.rules[rule].as_mut()?)));
        let number = match state {
            Some((rule, RuleState::Graph(edges))) if rule.fields[0] == slot => edges.first_end(
                source,
                field,
                (names[rule.fields[1]].id(), &names[rule.fields[1]].text),
            )?,
            Some((_, RuleState::Graph(edges))) => edges.second_end(source, field)?,
            Some((_, RuleState::Series(series))) => series.next(source, *field)?,
            Some((rule, RuleState::Distinct(seen))) => {
                let earlier = key(&self.values, &rule.fields[..rule.fields.len() - 1]);
                let is_new =
                    |number| !seen.contains(&[&earlier[..], &[(number, String::new())]].concat());
                source.avoiding(field, format_args!("`{}` holds", rule.text), |it| {
                    is_unlike(it) && is_new(it)
                })?
            }
            None if unlike.is_empty() => source.plain(field)?,
            None => source.avoiding(field, &unlikeness, is_unlike)?,
        };
        if is_unlike(number) {
            Ok(number)
        } else {
            Err(source.reject(format_args!("{} such that {unlikeness}", field.name)))
        }
    }

    /// Checks a rule where it stands.
    pub(super) fn meet(&mut self, source: &mut Source<'_>, index: usize) -> Result<(), Stop> {
        let rule = &self.syntax.rules[index];
        let holds = match &self.rules[index] {
            Some(RuleState::Series(series)) => series.admits(self.values.numbers[rule.fields[0]]),
            Some(RuleState::Distinct(seen)) => !seen.contains(&key(&self.values, &rule.fields)),
            Some(RuleState::Graph(_)) | None => true,
        };
        source.place = rule.place;
        self.met.push(index);
        source.require(&rule.text, holds)
    }

    /// Counts the round that met the rules from `first` on.
    pub(super) fn commit(&mut self, first: usize) {
        for index in self.met.drain(first..) {
            let fields = &self.syntax.rules[index].fields;
            match &mut self.rules[index] {
                Some(RuleState::Series(series)) => series.add(self.values.numbers[fields[0]]),
                Some(RuleState::Distinct(seen)) => _ = seen.insert(key(&self.values, fields)),
                Some(RuleState::Graph(edges)) => edges.add(),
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
            if let Some(RuleState::Graph(edges)) = self.rules[index].take() {
                source.place = self.syntax.rules[index].place;
                edges.finish(source)?;
            }
        }
        Ok(())
    }
}

fn key(values: &super::evaluate::Values, fields: &[Slot]) -> Key {
    fields.iter().map(|&slot| (values.numbers[slot], values.contents[slot].word.clone())).collect()
}
