//! Numbers and lists: from one range for several fields to two bounds for each.

use super::super::error::Mistake;
use super::super::evaluate::MOST_PLACES;
use super::super::lowered::Operator::{self, AtLeast, AtMost, Greater, Less, Max, Min, Unequal};
use super::super::lowered::{Bounds, Expression, Extent, Kind, List, Node, Slot, Statement};
use super::super::tree::{Brackets, Field, Form, Numbers, Range, Term};
use super::Lowerer;
use super::bags::Members;
use super::terms::joined;
use crate::describe::{Domain, FIELD_RANGE, Trend, shown};

impl Lowerer {
    pub(super) fn numbers(&mut self, numbers: Numbers) -> Result<Vec<Statement>, Mistake> {
        if let Some(long) = self.long_numbers(&numbers)? {
            return Ok(long);
        }
        let Numbers { place, trend, are_primes, groups, range, .. } = numbers;
        let pool = if let Range::Within(name) = &range { Some(self.pool(name)?) } else { None };
        let places = match pool.map(|it| (it, self.members(it, Members::WHOLE))) {
            Some((bag, Members::Words)) => {
                return groups[0].iter().map(|it| self.word_from(bag, it)).collect();
            }
            Some((_, Members::Numbers(places))) => places,
            None => 0,
        };
        let (first_slot, mut slots) = (self.lowered.names.len(), Vec::new());
        for group in &groups {
            slots.push(group.iter().map(|it| self.field(it, trend)).collect::<Result<_, _>>()?);
        }
        let lone = (first_slot..self.lowered.names.len()).find(|&slot| !self.is_a_list(slot));
        if lone.is_some() && trend != Trend::Any {
            let fix = "give it a length, as in `A[N]`; or in a `repeat`, put `distinct x` on a line of its own";
            return Err(Mistake::new(place, "only a list can have an order", fix));
        }
        let (ends, signs, domain) = match range {
            Range::Chain([first, last], signs) => {
                self.is_in_a_list = lone.is_none();
                let ends = [self.term(&first)?, self.term(&last)?];
                self.is_in_a_list = false;
                let mut sides = [(&first, &ends[0]), (&last, &ends[1])];
                sides.rotate_left(usize::from(!matches!(signs[0].0, Less | AtMost)));
                check_thousands(sides, &groups[0][0].name.text)?;
                (ends, signs, if are_primes { Domain::Primes } else { Domain::All })
            }
            Range::Set(members) => {
                let (ends, domain) = self.set(place, &members)?;
                (ends, vec![(AtMost, place); 2], domain)
            }
            Range::Within(name) => {
                let pool = self.pool(&name)?;
                let ends =
                    [Min, Max].map(|end| Expression { place, places, node: Node::Fold(end, pool) });
                (ends, vec![(AtMost, place); 2], Domain::All)
            }
        };
        let is_new = |slot: Slot| slot >= first_slot && !self.is_a_list(slot);
        if let Some(end) = ends.iter().find(|end| end.reads(&is_new)) {
            let fix = "describe that field before this one, or chain them as in `1 <= l <= r <= 9`";
            return Err(Mistake::new(end.place, "this bound reads a field that it bounds", fix));
        }
        self.link(ends, &signs, slots, (domain, pool))
    }

    fn is_a_list(&self, slot: Slot) -> bool {
        matches!(self.lowered.names[slot].kind, Kind::List(_))
    }

    /// Declares a field before its bounds are known, as those of a list may read the list.
    fn field(&mut self, Field { name, brackets }: &Field, trend: Trend) -> Result<Slot, Mistake> {
        let zero = Expression::constant(name.place, 0);
        let bounds = Bounds {
            low: zero.clone(),
            high: zero,
            unlike: Vec::new(),
            domain: Domain::All,
            pool: None,
        };
        let (rows, length, first) = match brackets {
            Brackets::None => return self.declare(name, Kind::Number(bounds)),
            Brackets::Length(length) => (None, self.whole(length)?, None),
            Brackets::FirstAndLast(first, last) => {
                (None, self.whole(&first.length_to(last))?, Some(self.whole(first)?))
            }
            Brackets::RowsAndColumns(rows, length) => {
                (Some(self.whole(rows)?), self.whole(length)?, None)
            }
        };
        let list = List {
            bounds,
            extent: Extent { rows, length, first },
            trend,
            total: [None, None],
            condition: None,
        };
        self.declare(name, Kind::List(list.into()))
    }

    /// The least and the greatest of a set's members, and all of them.
    fn set(&self, place: usize, terms: &[Term]) -> Result<([Expression; 2], Domain), Mistake> {
        let constant = |term: &Term| {
            let member = self.term(term).ok().filter(|it| it.as_constant().is_some());
            member.ok_or_else(|| super::super::no_constant(term.place))
        };
        let listed: Vec<Expression> = terms.iter().map(constant).collect::<Result<_, _>>()?;
        let (places, mut members) =
            (listed.iter().map(|it| it.places).max().unwrap_or_default(), Vec::new());
        for member in listed {
            members.extend(member.with_places(places)?.as_constant());
        }
        members.sort_unstable();
        members.dedup();
        let ends = [0, members.len() - 1].map(|end| Expression {
            place,
            places,
            node: Node::Constant(members[end]),
        });
        Ok((ends, Domain::Set(members, places)))
    }

    /// Gives each field its own two bounds, which leave room for the fields after it.
    fn link(
        &mut self,
        ends: [Expression; 2],
        signs: &[(Operator, usize)],
        groups: Vec<Vec<Slot>>,
        (domain, pool): (Domain, Option<Slot>),
    ) -> Result<Vec<Statement>, Mistake> {
        let rises = matches!(signs[0].0, Less | AtMost);
        for (index, &(sign, place)) in signs.iter().enumerate() {
            let is_inner = index > 0 && index + 1 < signs.len();
            let is_onward = if rises {
                matches!(sign, Less | AtMost)
            } else {
                matches!(sign, Greater | AtLeast)
            };
            if !(is_onward || is_inner && sign == Unequal) {
                let fix = "let all signs point one way; `!=` may stand between two fields";
                return Err(Mistake::new(place, "this sign does not fit the chain", fix));
            }
            if is_inner
                && groups[index - 1..=index].iter().flatten().any(|&slot| self.is_a_list(slot))
            {
                return Err(Mistake::new(
                    place,
                    "a list cannot be compared with another field",
                    "give it a chain of its own; its bounds may read `A[i]`",
                ));
            }
        }
        let places = ends[0].places.max(ends[1].places);
        if places > MOST_PLACES {
            return Err(Mistake::new(
                ends[0].place,
                format!("a field has at most {MOST_PLACES} decimal places"),
                "use fewer",
            ));
        }
        if places > 0 && domain == Domain::Primes {
            return Err(Mistake::new(
                ends[0].place,
                "a prime has no decimal places",
                "give it whole bounds",
            ));
        }
        let direction = if rises { 1 } else { -1 };
        let step = |index: usize| direction * i128::from(matches!(signs[index].0, Less | Greater));
        let [first, last] = ends.map(|end| end.with_places(places));
        let (first, last) = (first?.plus(step(0))?, last?.plus(-step(groups.len()))?);
        let (mut fields, mut previous) = (Vec::new(), Vec::<Slot>::new());
        let count = groups.len();
        for (index, group) in groups.into_iter().enumerate() {
            let is_ordered = index > 0 && signs[index].0 != Unequal;
            let mut near = first.clone();
            for (position, &slot) in previous.iter().enumerate().filter(|_| is_ordered) {
                let past = Expression { place: first.place, places, node: Node::Slot(slot) }
                    .plus(step(index))?;
                near = if position == 0 {
                    past
                } else {
                    joined(if rises { Max } else { Min }, first.place, near, past)?
                };
            }
            let reserved: i128 =
                (index + 1..count).take_while(|&later| signs[later].0 != Unequal).map(step).sum();
            let far = last.clone().plus(-reserved)?;
            let (low, high) = if rises { (near, far) } else { (far, near) };
            let unlike = if is_ordered { Vec::new() } else { previous.clone() };
            for &slot in &group {
                let (low, high, unlike, domain) =
                    (low.clone(), high.clone(), unlike.clone(), domain.clone());
                self.lowered.names[slot].places = places;
                let bounds = self.checked(slot, Bounds { low, high, unlike, domain, pool })?;
                match &mut self.lowered.names[slot].kind {
                    Kind::List(list) => list.bounds = bounds,
                    kind => *kind = Kind::Number(bounds),
                }
                fields.push(Statement::Field(slot));
            }
            previous = group;
        }
        [first, last].iter().for_each(|end| self.allow_retries_if_it_varies(end));
        Ok(fields)
    }

    /// Finds the mistakes that show without an input, so that none hides in a branch. Moves
    /// constant bounds onto numbers that the field may take.
    fn checked(&self, slot: Slot, mut bounds: Bounds) -> Result<Bounds, Mistake> {
        let name = &self.lowered.names[slot];
        for bound in [&bounds.low, &bounds.high] {
            if bound.as_constant().is_some_and(|number| !FIELD_RANGE.contains(&number)) {
                return Err(super::super::beyond_64_bits(bound.place));
            }
        }
        let (Some(low), Some(high)) = (bounds.low.as_constant(), bounds.high.as_constant()) else {
            return Ok(bounds);
        };
        let (from, to, text) = (shown(low, name.places), shown(high, name.places), &name.text);
        let (low, high) = (bounds.domain.at_least(low), bounds.domain.at_most(high));
        (bounds.low.node, bounds.high.node) = (Node::Constant(low), Node::Constant(high));
        if low > high {
            let cause = format!("the range of `{text}`, from {from} to {to}, is empty");
            return Err(Mistake::new(
                name.place,
                cause,
                "check both bounds, and which way the signs point",
            ));
        }
        if let Kind::List(list) = &name.kind
            && let Some(length) =
                list.extent.length.as_constant().filter(|_| list.trend.is_strict())
            && length > high - low + 1
        {
            let cause = format!(
                "`{text}` needs {length} distinct values, but only {} lie from {from} to {to}",
                high - low + 1
            );
            return Err(Mistake::new(name.place, cause, "widen the range, or shorten the list"));
        }
        Ok(bounds)
    }
}

/// Refuses `1 <= N <= 200.000`: many languages part thousands by a point.
fn check_thousands([low, high]: [(&Term, &Expression); 2], name: &str) -> Result<(), Mistake> {
    let whole = |bound: &Expression| bound.as_constant().filter(|&it| it > 0 && bound.places == 0);
    let thousands = |bound: &Term| {
        let Form::Number(written) = &bound.form else { return None };
        let digits = written.strip_suffix(".000").filter(|digits| digits.len() <= 3)?;
        digits.parse().ok().filter(|&it: &i128| it > 0).map(|it| 1000 * it)
    };
    let (place, [from, to], meant) = match (thousands(low.0), thousands(high.0)) {
        (None, Some(meant)) if let Some(from) = whole(low.1) => {
            (high.0.place, [from, meant / 1000], meant)
        }
        (Some(meant), None) if let Some(to) = whole(high.1).filter(|&to| to >= meant) => {
            (low.0.place, [meant / 1000, to], meant)
        }
        _ => return Ok(()),
    };
    Err(Mistake::new(
        place,
        "this point could part thousands, or start decimal places",
        format!(
            "for a whole number, write `{meant}`; for a decimal, `{from}.000 <= {name} <= {to}.000`"
        ),
    ))
}
