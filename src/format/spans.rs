//! The least and the most that each value can be, whatever the input. They name a line that nothing
//! can meet, where inputs are too large to learn that by drawing them.

use super::error::Mistake;
use super::lowered::{Count, Expression, Kind, Lowered, Node, Operator, Slot, Statement, WordKind};

type Span = (i128, i128);

const ALL: Span = (i128::MIN, i128::MAX);

/// Each pass leaves every span true, and narrows those that rest on a later line.
const PASSES: usize = 3;

/// Refuses a line that every input reaches, and none can meet.
pub(super) fn check(lowered: &Lowered) -> Result<(), Mistake> {
    let slots = lowered.names.len();
    let mut spans = Spans { numbers: vec![ALL; slots], items: vec![ALL; slots] };
    (0..PASSES).for_each(|_| spans.narrow(lowered));
    let is_reached = |(it, visits): (_, Span)| (visits.0 > 0).then_some(it);
    for statement in spans.visits(&lowered.body, (1, 1)).into_iter().filter_map(is_reached) {
        let (place, cause) = match statement {
            Statement::Require(it) | Statement::Where(_, it) if spans.of(&it.holds) == (0, 0) => {
                (it.holds.place, format!("`{}` holds of no input", it.text))
            }
            Statement::Field(slot) if spans.is_empty(lowered, *slot) => {
                let name = &lowered.names[*slot];
                (name.place, format!("the range of {} is empty in every input", name.text))
            }
            _ => continue,
        };
        return Err(Mistake::new(place, cause, "check the bounds that lead here"));
    }
    Ok(())
}

/// By slot. As a number, a list or a word is its length.
struct Spans {
    numbers: Vec<Span>,
    items: Vec<Span>,
}

impl Spans {
    fn narrow(&mut self, lowered: &Lowered) {
        let mut lets = vec![Vec::new(); lowered.names.len()];
        for (statement, visits) in self.visits(&lowered.body, (1, 1)) {
            if let Statement::Let(slot, value) = statement {
                lets[*slot].push((value, visits));
            }
        }
        for (slot, name) in lowered.names.iter().enumerate() {
            self.numbers[slot] = match &name.kind {
                Kind::Number(it) => self.between(&it.low, &it.high),
                Kind::List(list) => {
                    // Its bounds may read it while it is incomplete.
                    (self.numbers[slot], self.items[slot]) = (ALL, ALL);
                    self.items[slot] = self.between(&list.bounds.low, &list.bounds.high);
                    self.product(list.extent.rows.iter().chain([&list.extent.length]))
                }
                Kind::Word(it) if let Some(sides) = &it.grid => self.product(sides),
                Kind::Word(it) if it.pool.is_none() && !matches!(it.kind, WordKind::Number(_)) => {
                    let most = |it| self.of(it).1.clamp(0, usize::MAX as i128) as usize;
                    let counts: Vec<_> = it.counts.iter().map(|[_, it]| (0, most(it))).collect();
                    (0, it.pattern.lengths(&counts).1 as i128)
                }
                Kind::Computed => self.computed(slot, &lets[slot]),
                Kind::Word(_) | Kind::Bag => ALL,
            };
        }
    }

    /// Each statement, and how often one input meets it.
    fn visits<'a>(&self, block: &'a [Statement], times: Span) -> Vec<(&'a Statement, Span)> {
        let mut all = Vec::new();
        for statement in block {
            all.extend(match statement {
                Statement::Line(inner) | Statement::Where(inner, _) => self.visits(inner, times),
                Statement::Either(it) => {
                    it.branches.iter().flat_map(|it| self.visits(it, (0, times.1))).collect()
                }
                Statement::Repeat(it) => {
                    let rounds = match &it.count {
                        Count::Given(count) => self.of(count),
                        Count::Open { range: [fewest, most], .. } => self.between(fewest, most),
                    };
                    let rounds = (rounds.0.max(0), rounds.1.max(0));
                    self.visits(&it.body, combined(Operator::Multiply, times, rounds))
                }
                _ => Vec::new(),
            });
            all.push((statement, times));
        }
        all
    }

    /// A `let` that adds to its own name may do so on every visit.
    fn computed(&self, slot: Slot, lets: &[(&Expression, Span)]) -> Span {
        let (mut starts, mut growth) = (Vec::new(), (0, 0));
        for &(value, visits) in lets {
            match &value.node {
                Node::Binary(sign @ (Operator::Add | Operator::Subtract), sides) if matches!(sides[0].node, Node::Slot(it) if it == slot) =>
                {
                    let steps = combined(Operator::Multiply, self.of(&sides[1]), (0, visits.1));
                    growth = combined(*sign, growth, steps);
                }
                _ => starts.push(self.of(value)),
            }
        }
        combined(Operator::Add, starts.into_iter().reduce(hull).unwrap_or(ALL), growth)
    }

    fn is_empty(&self, lowered: &Lowered, slot: Slot) -> bool {
        let Kind::Number(bounds) = &lowered.names[slot].kind else { return false };
        self.of(&bounds.low).0 > self.of(&bounds.high).1
    }

    fn between(&self, low: &Expression, high: &Expression) -> Span {
        let least = self.of(low).0;
        (least, self.of(high).1.max(least))
    }

    fn product<'a>(&self, factors: impl IntoIterator<Item = &'a Expression>) -> Span {
        factors.into_iter().fold((1, 1), |all, it| combined(Operator::Multiply, all, self.of(it)))
    }

    fn of(&self, expression: &Expression) -> Span {
        match expression.node {
            Node::Constant(number) => (number, number),
            Node::Slot(slot) => self.numbers[slot],
            Node::Count(slot, _) => (0, self.numbers[slot].1),
            Node::Fold(Operator::Add, slot) => {
                combined(Operator::Multiply, self.numbers[slot], self.items[slot])
            }
            Node::Fold(Operator::Min | Operator::Max, slot) if self.numbers[slot].0 > 0 => {
                self.items[slot]
            }
            Node::Item(slot, _) | Node::Cell(slot, _) => hull(self.items[slot], (0, 0)),
            Node::Binary(operator, ref sides) => {
                combined(operator, self.of(&sides[0]), self.of(&sides[1]))
            }
            _ => ALL,
        }
    }
}

fn hull(one: Span, other: Span) -> Span {
    (one.0.min(other.0), one.1.max(other.1))
}

fn combined(operator: Operator, left: Span, right: Span) -> Span {
    use Operator::{And, Distance, Divide, Equal, Gcd, Or, Power, Remainder, Unequal, Xor};
    match operator {
        Equal => (0, (left.0 <= right.1 && right.0 <= left.1).into()),
        Remainder if right.0 > 0 => (0, right.1 - 1),
        Unequal => (0, 1),
        And | Or if left.0.min(right.0) < 0 => (0, 1),
        Divide if right.0 <= 0 => ALL,
        Remainder | Power | Distance | Gcd | Xor => ALL,
        // The others are at their least and their most where both sides are.
        _ => {
            let mut ends =
                [left.0, left.1].into_iter().flat_map(|it| [(it, right.0), (it, right.1)]);
            let widen = |all, (left, right)| {
                operator.apply(left, right, 0).map(|number| hull(all, (number, number)))
            };
            ends.try_fold((ALL.1, ALL.0), widen).unwrap_or(ALL)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;

    #[test]
    fn a_span_holds_all_that_an_operator_can_give() {
        let spans = || (-3..=3).flat_map(|low| (low..=3).map(move |high| (low, high)));
        let sums =
            [Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, Gcd, Xor, Distance];
        let truths = [Less, AtMost, Equal, Unequal, AtLeast, Greater, And, Or];
        for operator in sums.into_iter().chain(truths) {
            for (left, right) in spans().flat_map(|left| spans().map(move |right| (left, right))) {
                let (least, most) = combined(operator, left, right);
                let pairs =
                    (left.0..=left.1).flat_map(|a| (right.0..=right.1).map(move |b| (a, b)));
                let mut results = pairs.flat_map(|(a, b)| operator.apply(a, b, 0));
                assert!(
                    results.all(|it| least <= it && it <= most),
                    "{left:?} {operator:?} {right:?}"
                );
            }
        }
    }
}
