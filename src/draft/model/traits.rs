//! Gives fields their letters, their choices and their orders.

use super::bounds::Bound;
use super::fields::{Fields, call, name};
use super::relations::compared;
use crate::describe::Trend::{self, Distinct, Rising};
use crate::draft::read::claims::{Fact, Relation, Trait, tuple};
use crate::draft::read::layout::{INDEX, Item};
use crate::format::tree::{Form, Piece, RuleKind, Term};

/// The most single fields that are said to differ in pairs.
const MOST_UNEQUAL: usize = 4;

/// A subject, and whether it is about the letters of that.
pub(super) fn unwrapped(subject: &str) -> Option<(Item, bool)> {
    let inner = regex!(r"^(len|letter)\((.*)\)$").captures(subject);
    let item = Item::named(inner.as_ref().map_or(subject, |it| &it[2]))?;
    Some((item, inner.is_some_and(|it| &it[1] == "letter")))
}

fn quoted(letter: &str) -> Term {
    Term { place: 0, form: Form::Quoted(letter.to_owned()) }
}

impl Fields {
    pub(super) fn attribute(
        &mut self,
        subjects: &[String],
        own: &Trait,
        fact: &Fact,
    ) -> Option<()> {
        match (subjects, own) {
            ([], Trait::Order(trend)) => self.order(&self.last_line(fact)?, *trend, fact),
            ([_, _, ..], Trait::Order(Distinct)) => self.differ(subjects, fact),
            (_, Trait::Order(trend)) => {
                subjects.iter().try_for_each(|it| self.order(it, *trend, fact))
            }
            // To explain a letter promises nothing.
            ([], Trait::Explained(_)) => self.of_the_words(own, fact).or(Some(())),
            ([], _) => self.of_the_words(own, fact),
            (_, Trait::Explained(_)) => {
                subjects.iter().try_for_each(|it| self.describe(it, own, fact).or(Some(())))
            }
            _ => subjects.iter().try_for_each(|it| self.describe(it, own, fact)),
        }
    }

    /// What has no subject is about the latest words. Letters are those of all that have none yet.
    fn of_the_words(&mut self, own: &Trait, fact: &Fact) -> Option<()> {
        let is_of_all = matches!(own, Trait::Alphabet(_));
        let is_one = |at: usize| {
            let (item, is_past) = (&self[at].item, |it| fact.moment.is_none_or(|now| it <= now));
            (item.is_word && is_past(item.moment) && (!is_of_all || self[at].alphabet.is_empty()))
                .then_some(())
        };
        let words = self
            .meant(&Fact { moment: fact.moment.filter(|_| !is_of_all), ..fact.clone() }, is_one)?;
        (words.len() == 1 || fact.moment.is_some()).then_some(())?;
        words.iter().try_for_each(|it| self.give(it.0, own, true))
    }

    /// What "all points are distinct" is about: the latest line, if it has one point or one list.
    fn last_line(&self, fact: &Fact) -> Option<String> {
        let many = self.meant(fact, |at| (self[at].depth() > 0).then_some(()))?;
        let line = self.beside(many.last()?.0);
        let names: Vec<String> = line.iter().map(|&it| self[it].item.spelled()).collect();
        match &names[..] {
            _ if !many.iter().all(|it| line.contains(&it.0)) => None,
            [only] => Some(only.clone()),
            [x, y] => Some(format!("({x},{y})")),
            [x, y, z] if z.starts_with(['z', 'Z']) => Some(format!("({x},{y},{z})")),
            _ => None,
        }
    }

    /// "A and B are different", which of two lists could mean several things.
    fn differ(&mut self, subjects: &[String], fact: &Fact) -> Option<()> {
        let mut lists = self.all.iter().filter(|it| it.list.is_some());
        let has_a_list =
            lists.any(|list| subjects.iter().any(|it| it.starts_with(&list.item.stem)));
        if has_a_list || subjects.len() > MOST_UNEQUAL || subjects.concat().contains(INDEX) {
            return None;
        }
        for (at, later) in subjects.iter().enumerate() {
            for earlier in &subjects[..at] {
                self.relate(&[Relation(earlier.clone(), '≠', later.clone())], fact)?;
            }
        }
        Some(())
    }

    /// The subject is one list, or the fields of a round.
    fn order(&mut self, subject: &str, trend: Trend, fact: &Fact) -> Option<()> {
        let mentions: Vec<Item> =
            tuple(subject).into_iter().map(Item::named).collect::<Option<_>>()?;
        let is_of = |at: usize, mention: &Item| {
            self.running(at, mention).is_some_and(|it| self.are_free(&it))
                && !self.is_a_letter(at, mention)
        };
        let meant = self.meant(fact, |at| {
            let find = |mention| {
                self.visible(at)
                    .find(|&it| is_of(it, mention) && self[it].blocks == self[at].blocks)
            };
            mentions.iter().map(find).collect::<Option<Vec<usize>>>().filter(|it| it.contains(&at))
        })?;
        for (at, all) in meant {
            if all.iter().all(|&it| self[it].list.is_none()) {
                let rule = (self[at].depth() > 0)
                    .then(|| self.rule(RuleKind::Series(trend), &all, None))?;
                self[at].rules.push(rule);
                continue;
            }
            let field = &mut self[at];
            // Of a matrix, it could be said of each row or of all.
            let is_of_a_row = subject.contains(INDEX)
                || mentions[0].subscripts.len() < 2 && fact.moment.is_some();
            (all.len() == 1 && !field.item.is_word && (field.depth() == 1 || is_of_a_row))
                .then_some(())?;
            field.trend = Some(match (field.trend.unwrap_or(trend), trend) {
                (Rising(one), Rising(other)) => Rising(one.max(other)),
                (Rising(_), Distinct) | (Distinct, Rising(_)) => Rising(1),
                (earlier, _) => (earlier == trend).then_some(trend)?,
            });
        }
        Some(())
    }

    fn describe(&mut self, subject: &str, own: &Trait, fact: &Fact) -> Option<()> {
        if *own == Trait::Permutation {
            self.order(subject, Distinct, fact)?;
        }
        let meant = self.meant(fact, |at| {
            let (mention, is_said) = unwrapped(&self.particular(subject, subject, at))?;
            Some((self.running(at, &mention)?, is_said || self.is_a_letter(at, &mention)))
        })?;
        for (at, (running, is_a_letter)) in meant {
            let is_of_a_row = self[at].list.is_none() && running.len() == 1 && !is_a_letter;
            match own {
                Trait::Count(..) if is_of_a_row => {
                    self.give(at, own, false)?;
                    let holds = self[at].requirements.pop()?;
                    self[at].rules.push(Piece::Require { text: String::new(), holds });
                }
                _ if self.are_free(&running) => self.give(at, own, is_a_letter)?,
                // One cell of a grid, or one letter of a word.
                Trait::OneOf(values)
                    if values.len() == 1 && (is_a_letter || running.len() == 2) =>
                {
                    let indices =
                        self.resolve(&Vec::from_iter(running.iter().map(String::as_str)), at)?;
                    let sides = [name(&self[at].name, indices.terms), quoted(&values[0])];
                    self[at].requirements.push(compared('=', &sides));
                }
                _ => return None,
            }
        }
        Some(())
    }

    fn give(&mut self, at: usize, own: &Trait, is_of_its_letters: bool) -> Option<()> {
        let field = &mut self[at];
        match own {
            Trait::Word => {}
            Trait::Permutation => {
                let ends = [Term::number(0, 1), field.span()?.count()];
                field
                    .bounds
                    .iter_mut()
                    .zip(ends)
                    .for_each(|(all, end)| all.push(Bound::guessed(end)));
            }
            Trait::Prime if !field.item.is_word => field.is_prime = true,
            Trait::Spelled(letters) if field.item.is_word => field.explained += letters,
            Trait::Spelled(letters) => field.choices = letters.chars().map(String::from).collect(),
            Trait::Explained(letters) => field.explained += letters,
            Trait::OneOf(values) if !is_of_its_letters => {
                (field.choices.is_empty() || field.choices == *values).then_some(())?;
                field.choices.clone_from(values);
            }
            Trait::OneOf(values) if values.iter().all(|it| it.len() == 1) => {
                return self.give(at, &Trait::Alphabet(values.concat()), true);
            }
            Trait::Alphabet(letters) if field.alphabet.is_empty() => {
                field.alphabet.clone_from(letters)
            }
            Trait::Alphabet(letters) => field.alphabet.retain(|it| letters.contains(it)),
            Trait::Count(letter, sign, times) => {
                let count = call("count", vec![field.whole(), quoted(letter)]);
                let times = self.resolve(&[times], at)?.terms.pop()?;
                self[at].requirements.push(compared(*sign, &[count, times]));
            }
            _ => return None,
        }
        Some(())
    }
}
