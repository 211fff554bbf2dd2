//! What a comparison becomes: a bound, a condition, a sum, or nothing.

use super::bounds::{Bound, HIGH, LOW, is_same, parts};
use super::fields::{Fields, call, index, shifted};
use super::names::Resolved;
use super::traits::unwrapped;
use crate::describe::Trend;
use crate::draft::read::claims::{Claim, Fact, Relation, Trait};
use crate::draft::read::layout::split;
use crate::format::parse::term;
use crate::format::tree::Operator::{self, *};
use crate::format::tree::{Piece, Term};

fn operator(sign: char) -> Operator {
    let signs = [('<', Less), ('≤', AtMost), ('=', Equal), ('≥', AtLeast)];
    signs.iter().find(|it| it.0 == sign).map_or(Unequal, |it| it.1)
}

pub(super) fn compared(sign: char, sides: &[Term]) -> Term {
    Term::binary(operator(sign), 0, sides[0].clone(), sides[1].clone())
}

impl Fields {
    /// At least one of these relations holds. Their fact is one of `all` those of its sentence.
    pub(super) fn compare(
        &mut self,
        relations: &[Relation],
        fact: &Fact,
        all: &[&Fact],
    ) -> Option<()> {
        match relations {
            [only] if self.is_about_an_index(only) => self.covers_all(only, all).then_some(()),
            [Relation(left, '=', one)] if one == "1" && self.is_of_a_letter(left) => Some(()),
            [only] if only.0.starts_with("sum(") || only.2.starts_with("sum(") => {
                self.sum(only, fact)
            }
            _ => self.relate(relations, fact),
        }
    }

    /// As `1≤i≤N` and `j≤K_i` are, and `p_i<i` is not.
    fn is_about_an_index(&self, Relation(left, _, right): &Relation) -> bool {
        let is_a_count = |side: &str| {
            let mut spans = self.all.iter().filter_map(|it| it.span());
            !side.contains("[i]") && !side.contains("[j]")
                || spans.any(|it| side.starts_with(&it.last.to_string()))
        };
        let is_an_index = |side: &str| self.is_free(side) && !self.has(side);
        is_an_index(left) && is_a_count(right) || is_an_index(right) && is_a_count(left)
    }

    /// `1≤i≤N` adds nothing if it leaves no item out, and `i≠j` adds nothing to "distinct".
    fn covers_all(&self, Relation(left, sign, right): &Relation, all: &[&Fact]) -> bool {
        let has_an_order = |is_distinct: bool| {
            all.iter().any(|it| matches!(it.claim, Claim::Has(_, Trait::Order(it)) if (it == Trend::Distinct) == is_distinct))
        };
        let (side, end, outward) =
            if self.is_free(left) { (HIGH, right, 1) } else { (LOW, left, -1) };
        if self.is_free(end) || !"≤<".contains(*sign) {
            return self.is_free(end) && has_an_order(true);
        }
        // An order has one link fewer than it has items.
        let (gap, slack) = (i64::from(*sign == '<'), i64::from(has_an_order(false)));
        let reaches = |at: usize| {
            let Some(Resolved { terms, .. }) = self.resolve(&[end], at) else { return false };
            let mut given = (0..=slack).map(|slack| shifted(&terms[0], (slack - gap) * outward));
            given.any(|given| self.ends(at, side).iter().any(|it| is_same(it, &given)))
        };
        let is_said =
            |&at: &usize| all.iter().any(|it| it.claim.says(&format!("{}[", self[at].item.stem)));
        let said: Vec<usize> = self.numbers().filter(is_said).collect();
        if said.is_empty() { self.numbers().any(reaches) } else { said.into_iter().any(reaches) }
    }

    /// The first or the last values that a field's subscripts take.
    fn ends(&self, at: usize, side: usize) -> Vec<Term> {
        let field = &self[at];
        let spans = field.repeats.iter().chain(&field.list);
        let mut ends: Vec<Term> = spans.map(|it| [&it.first, &it.last][side].clone()).collect();
        if field.item.is_word {
            ends.extend(field.bounds[HIGH].iter().map(|it| it.term.clone()));
            ends.extend([Term::number(0, 1), field.own()]);
        }
        let mut kin = self.all.iter().filter(|it| it.item.stem == field.item.stem);
        let outermost = if side == LOW { kin.next() } else { kin.next_back() };
        ends.extend(outermost.iter().flat_map(|it| &it.item.subscripts).filter_map(|it| term(it)));
        ends
    }

    /// Whether this is the length of one letter.
    fn is_of_a_letter(&self, length: &str) -> bool {
        let subject = length.strip_prefix("len(").and_then(|it| unwrapped(it.strip_suffix(')')?));
        subject.is_some_and(|(item, is_one)| {
            is_one || self.numbers().any(|at| self.is_a_letter(at, &item))
        })
    }

    /// Gives the relations to the last field that they read.
    pub(super) fn relate(&mut self, relations: &[Relation], fact: &Fact) -> Option<()> {
        // Division rounds down here, which changes nothing only in an upper bound that may be reached.
        let divides = |side: &str| side.contains('/') && !side.contains("floor(");
        if relations.iter().any(|it| divides(&it.0) || divides(&it.2) && it.1 != '≤') {
            return None;
        }
        let texts: Vec<&str> = relations.iter().flat_map(|it| [&*it.0, &*it.2]).collect();
        for (at, resolved) in
            self.meant(fact, |at| self.resolve(&texts, at).filter(|it| it.reads(at)))?
        {
            if let ([only], None) = (relations, &resolved.item)
                && self.bound(at, only.1, &resolved)
            {
                continue;
            }
            let others = resolved.item.map(|it| compared('≠', &[index(), it]));
            let each = relations
                .iter()
                .zip(resolved.terms.chunks(2))
                .map(|(it, sides)| compared(it.1, sides));
            let any = others.into_iter().chain(each).reduce(|all, it| Term::binary(Or, 0, all, it));
            self[at].conditions.extend(any);
        }
        Some(())
    }

    /// Says whether bounds of this field say all that a relation does, and adds them then.
    fn bound(&mut self, at: usize, sign: char, Resolved { terms, latest, .. }: &Resolved) -> bool {
        let (own, gap) = (self[at].own(), i64::from(sign == '<'));
        let [low, high] = [LOW, HIGH].map(|it| Bound {
            term: terms[it].clone(),
            gap,
            latest: latest[it],
            is_a_guess: false,
        });
        let (is_low_known, is_high_known) = (low.latest != Some(at), high.latest != Some(at));
        let bounds = match sign {
            '≠' => return false,
            '=' if is_same(&low.term, &high.term) => [None, None],
            '=' if low.term == own && is_high_known => [Some(high.clone()), Some(high)],
            '=' if high.term == own && is_low_known => [Some(low.clone()), Some(low)],
            _ if low.term == own && is_high_known => [None, Some(high)],
            _ if high.term == own && is_low_known => [Some(low), None],
            '≤' | '<' if low.term == call("abs", vec![own.clone()]) && is_high_known => {
                [Some(Bound { term: high.term.clone().negated(0), ..high.clone() }), Some(high)]
            }
            _ => {
                self.floor_factors(at, &high.term, &low);
                self.cap_parts(at, &low.term, high);
                return false;
            }
        };
        self[at].bounds.iter_mut().zip(bounds).for_each(|(all, it)| all.extend(it));
        true
    }

    /// For want of another bound, no part of a sum or a product is above the cap on all of it.
    fn cap_parts(&mut self, at: usize, whole: &Term, cap: Bound) {
        let all: Vec<&Term> =
            parts(whole, Add).into_iter().flat_map(|it| parts(it, Multiply)).collect();
        let is_a_part = |&it: &usize| Some(it) > cap.latest && all.contains(&&self[it].own());
        for part in self.visible(at).filter(is_a_part).collect::<Vec<_>>() {
            self[part].bounds[HIGH].push(Bound { is_a_guess: true, ..cap.clone() });
        }
    }

    /// Likewise, where a product is positive, so is each factor.
    fn floor_factors(&mut self, at: usize, whole: &Term, floor: &Bound) {
        let is_positive = floor.closed(LOW).to_string().parse().is_ok_and(|it: u32| it > 0);
        let is_one = |&it: &usize| is_positive && parts(whole, Multiply).contains(&&self[it].own());
        for factor in self.visible(at).filter(is_one).collect::<Vec<_>>() {
            self[factor].bounds[LOW].push(Bound::guessed(Term::number(0, 1)));
        }
    }

    /// A sum of a list, or over the rounds of the whole file.
    fn sum(&mut self, Relation(left, sign, right): &Relation, fact: &Fact) -> Option<()> {
        let (whole, sign, cap) = match (left.starts_with("sum("), sign) {
            (true, '≤' | '<' | '=') => (left, *sign, right),
            (false, '≤') => (right, '≥', left),
            _ => return None,
        };
        let part = whole.strip_prefix("sum(")?.strip_suffix(')')?;
        // "The sum of n and m" may be one sum or two. It is two if each alone may reach the cap.
        if let all @ [_, _, ..] = &split(part, &[','])[..] {
            let (most, fields) =
                (term(cap)?, self.all.iter().filter(|it| all.contains(&&*it.item.stem)));
            let reaching =
                fields.filter(|it| it.bounds[HIGH].iter().any(|it| is_same(&it.term, &most)));
            (reaching.count() == all.len()).then_some(())?;
            let mut each = all.iter().map(|it| Relation(format!("sum({it})"), sign, cap.clone()));
            return each.try_for_each(|it| self.sum(&it, fact));
        }
        let meant = self.meant(fact, |at| {
            let summed = if self[at].list.is_some() { whole } else { part };
            self.resolve(&[summed, cap], at).filter(|it| it.latest[0] == Some(at))
        })?;
        let [(at, Resolved { terms, latest, .. })] = &meant[..] else { return None };
        let has_its_own_cap = latest[1].is_some_and(|it| self[it].blocks == self[*at].blocks);
        let (has_cases, field) = (self.has_cases, &mut self[*at]);
        let is_of_one_case = fact.is_over_all.map_or(has_its_own_cap, |it| !it);
        let is_of_one_list = field.list.is_some()
            && (field.repeats.is_empty() || field.depth() == 1 && is_of_one_case);
        let is_of_the_file = !has_cases || field.depth() == 0 || fact.is_over_all == Some(true);
        let [term, cap] = [0, 1].map(|side| terms[side].clone());
        if is_of_one_list {
            field.requirements.push(compared(sign, terms));
        } else if is_of_the_file && !field.repeats.is_empty() {
            field.rules.push(Piece::Sum {
                place: 0,
                text: String::new(),
                term,
                sign: operator(sign),
                cap,
            });
        } else {
            return None;
        }
        if sign != '≥' {
            let summed = if field.list.is_some() { field.own() } else { terms[0].clone() };
            self.cap_parts(
                *at,
                &summed,
                Bound { latest: latest[1], ..Bound::guessed(terms[1].clone()) },
            );
        }
        Some(())
    }
}
