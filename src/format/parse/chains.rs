//! Chains such as `1 <= l < r <= N`: new fields between two bounds.

use super::super::error::Mistake;
use super::super::syntax::Operator::{self, AtLeast, AtMost, Greater, Less, Max, Min, Unequal};
use super::super::syntax::{Bounds, Expression, Extent, Kind, List, Node, Slot, Statement};
use super::Parser;
use super::cursor::{Cursor, MOST_PLACES};
use super::expressions::joined;
use crate::describe::{Domain, FIELD_RANGE, Trend, shown};

/// The most fields in one chain.
const MOST_FIELDS: usize = 32;

/// A new field, with its extent if it is a list.
pub(super) struct New {
    pub(super) slot: Slot,
    pub(super) extent: Option<Extent>,
}

/// What holds for the fields of a chain, beside their bounds.
pub(super) struct Manner {
    pub(super) trend: Trend,
    pub(super) domain: Domain,
}

impl Parser<'_> {
    pub(super) fn chain(
        &mut self,
        line: &mut Cursor<'_>,
        manner: Manner,
    ) -> Result<Vec<Statement>, Mistake> {
        let (place, mut ahead) = (line.place(), *line);
        if let Some(name) =
            self.new_name_ahead(&mut ahead).filter(|name| self.lookup(name).is_none())
            && line.raw().matches(&format!("{name}[")).nth(1).is_none()
            && name != "i"
        {
            let cause =
                format!("`{name}` is not known. If it is a new field, it lacks a bound before it");
            return Err(Mistake::new(
                place,
                cause,
                format!("write both bounds, as in `1 <= {name} <= 100`"),
            ));
        }
        self.is_in_a_chain = true;
        let first = self.amount(line);
        self.is_in_a_chain = false;
        let (first, mut signs, mut groups) = (first?, Vec::new(), Vec::<Vec<New>>::new());
        let index_in_first = self.stray_index.take();
        loop {
            let at = line.place();
            let Some(sign) = line.comparison() else {
                return Err(self.lacking_bound(line, groups.last().and_then(|group| group.last())));
            };
            signs.push((sign, at));
            if !groups.is_empty() && !self.is_a_middle(*line) {
                break;
            }
            groups.push(self.group(line)?);
            if groups.iter().flatten().count() > MOST_FIELDS {
                return Err(Mistake::new(
                    place,
                    format!("a chain may have at most {MOST_FIELDS} fields"),
                    "split it",
                ));
            }
        }
        self.check_index()?;
        let last = self.amount(line)?;
        self.check_promises()?;
        self.stray_index = self.stray_index.or(index_in_first);
        self.link([first, last], &signs, groups, manner)
    }

    /// The name ahead, if what follows it makes it look like a field.
    fn new_name_ahead<'t>(&self, line: &mut Cursor<'t>) -> Option<&'t str> {
        let name = skip_a_field(line)?;
        let ends = line.is_at_the_end() || line.peek() == Some(",");
        (line.comparison().is_some() || ends && self.lookup(name).is_none()).then_some(name)
    }

    /// Whether more fields stand here, and not the last bound.
    fn is_a_middle(&self, mut line: Cursor<'_>) -> bool {
        self.new_name_ahead(&mut line)
            .is_some_and(|name| name != "i" || !line.is_at_the_end() && line.peek() != Some(","))
    }

    fn lacking_bound(&self, line: &mut Cursor<'_>, last: Option<&New>) -> Mistake {
        let Some(name) = last.map(|new| &self.syntax.names[new.slot]) else {
            return line.unexpected("`<=` or `<`", "a field looks like `1 <= N <= 100`");
        };
        if !line.is_at_the_end() && line.peek() != Some(",") {
            return line.unexpected(
                "`<=` or `<`",
                "only new names stand between the bounds; put other conditions in a `require`",
            );
        }
        let cause = format!(
            "`{}` is not known. If it is a new field, it lacks a bound after it",
            name.text
        );
        Mistake::new(
            name.place,
            cause,
            self.likely_name(&name.text)
                .unwrap_or_else(|| format!("write both bounds, as in `1 <= {} <= 100`", name.text)),
        )
    }

    /// New names with commas between them.
    pub(super) fn group(&mut self, line: &mut Cursor<'_>) -> Result<Vec<New>, Mistake> {
        let mut group = Vec::new();
        loop {
            group.push(self.new_field(line)?);
            let mut ahead = *line;
            if !ahead.eat(",") || ahead.name().is_none() || group.len() > MOST_FIELDS {
                return Ok(group);
            }
            line.eat(",");
        }
    }

    /// Gives each field its own two bounds, which leave room for the fields after it.
    pub(super) fn link(
        &mut self,
        ends: [Expression; 2],
        signs: &[(Operator, usize)],
        groups: Vec<Vec<New>>,
        Manner { trend, domain }: Manner,
    ) -> Result<Vec<Statement>, Mistake> {
        match groups.iter().flatten().find(|new| new.extent.is_none()) {
            None => self.stray_index = None,
            Some(new) if trend != Trend::Any => {
                let fix = "give it a length, as in `A[N]`; or in a `repeat`, put `distinct x` on a line of its own";
                return Err(Mistake::new(
                    ends[0].place.min(self.syntax.names[new.slot].place),
                    "only a list can have an order",
                    fix,
                ));
            }
            Some(_) => {}
        }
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
                && groups[index - 1..=index].iter().flatten().any(|new| new.extent.is_some())
            {
                return Err(Mistake::new(
                    place,
                    "a list cannot be compared with another field",
                    "give it a chain of its own; its bounds may read `A[i]`",
                ));
            }
        }
        let name = &self.syntax.names[groups[0][0].slot].text;
        self.check_thousands(
            if rises { [&ends[0], &ends[1]] } else { [&ends[1], &ends[0]] },
            name,
        )?;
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
            previous = group.iter().map(|new| new.slot).collect();
            for New { slot, extent } in group {
                let mut bounds = Bounds {
                    low: low.clone(),
                    high: high.clone(),
                    unlike: unlike.clone(),
                    domain: domain.clone(),
                };
                self.syntax.names[slot].places = places;
                let length = extent.as_ref().filter(|_| trend.is_strict()).map(|it| &it.length);
                self.check_constants(slot, &mut bounds, length)?;
                self.syntax.names[slot].kind = match extent {
                    Some(extent) => {
                        Kind::List(List { bounds, extent, trend, total: [None, None] }.into())
                    }
                    None => Kind::Number(bounds),
                };
                fields.push(Statement::Field(slot));
            }
        }
        let mentions_its_round =
            |end: &Expression| end.reads(&|slot| self.may_change_in_a_round(slot));
        if mentions_its_round(&first) || mentions_its_round(&last) {
            self.allow_retries();
        }
        Ok(fields)
    }

    /// Finds the mistakes that show without an input, so that none hides in a branch. Moves
    /// constant bounds onto numbers that the field may take.
    fn check_constants(
        &self,
        slot: Slot,
        bounds: &mut Bounds,
        distinct: Option<&Expression>,
    ) -> Result<(), Mistake> {
        let name = &self.syntax.names[slot];
        for bound in [&bounds.low, &bounds.high] {
            if bound.as_constant().is_some_and(|number| !FIELD_RANGE.contains(&number)) {
                return Err(super::super::beyond_64_bits(bound.place));
            }
        }
        let (Some(low), Some(high)) = (bounds.low.as_constant(), bounds.high.as_constant()) else {
            return Ok(());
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
        match distinct.and_then(Expression::as_constant).filter(|&length| length > high - low + 1) {
            Some(length) => {
                let cause = format!(
                    "`{text}` needs {length} distinct values, but only {} lie from {from} to {to}",
                    high - low + 1
                );
                Err(Mistake::new(name.place, cause, "widen the range, or shorten the list"))
            }
            None => Ok(()),
        }
    }
}

/// Passes over a name and its brackets, and gives the name.
pub(super) fn skip_a_field<'t>(line: &mut Cursor<'t>) -> Option<&'t str> {
    let name = line.name()?;
    while line.eat("[") {
        let mut depth = 0;
        let closes = |character: char| {
            depth += i32::from(character == '[') - i32::from(character == ']');
            depth < 0
        };
        line.at += line.raw().find(closes)? + 1;
    }
    Some(name)
}
