//! The least and the most that each value can be, whatever the input. They name a line that nothing
//! can meet, where inputs are too large to learn that by drawing them.

use super::error::Mistake;
use super::lowered::Operator::{
    self, Add, And, Distance, Divide, Equal, Gcd, Max, Min, Multiply, Or, Power, Remainder,
    Subtract, Unequal, Xor,
};
use super::lowered::{
    Bounds, Count, Expression, Kind, List, Lowered, Name, Node, Slot, Statement, Sum, WordKind,
};

type Span = (i128, i128);

const ALL: Span = (i128::MIN, i128::MAX);
const NOT_NEGATIVE: Span = (0, i128::MAX);

/// Each pass leaves every span true, and narrows those that rest on a later line.
const PASSES: usize = 3;

/// By slot. As a number, a list, a word or a bag is its length.
pub(super) struct Spans {
    numbers: Vec<Span>,
    items: Vec<Span>,
}

impl Spans {
    pub(super) fn new(lowered: &Lowered) -> Self {
        let slots = lowered.names.len();
        let mut spans = Self { numbers: vec![ALL; slots], items: vec![ALL; slots] };
        (0..PASSES).for_each(|_| spans.narrow(lowered));
        spans
    }

    pub(super) fn is_never_negative(&self, expression: &Expression) -> bool {
        self.of(expression).0 >= 0
    }

    /// No input has fewer numbers and letters.
    pub(super) fn fewest_values(&self, lowered: &Lowered) -> usize {
        let each = |statement: &Statement| match *statement {
            Statement::Field(slot) if !matches!(lowered.names[slot].kind, Kind::Number(_)) => {
                self.numbers[slot].0
            }
            Statement::Field(_) | Statement::Fixed(..) => 1,
            _ => 0,
        };
        let visits = self.visits(&lowered.body, (1, 1)).into_iter();
        let values = visits.map(|(statement, times)| each(statement).saturating_mul(times.0));
        values.map(as_a_size).fold(0, usize::saturating_add)
    }

    /// A line that every input reaches, and none can meet.
    pub(super) fn dead_end(&self, lowered: &Lowered) -> Option<Mistake> {
        let never = |place, text| (place, format!("`{text}` holds of no input"));
        for (statement, visits) in self.visits(&lowered.body, (1, 1)) {
            let (place, cause) = match *statement {
                _ if visits.0 <= 0 => continue,
                Statement::Require(ref it) | Statement::Where(_, ref it)
                    if self.of(&it.holds) == (0, 0) =>
                {
                    never(it.holds.place, &it.text)
                }
                Statement::Sum(it) if self.is_out_of_reach(&lowered.sums[it], visits) => {
                    never(lowered.sums[it].term.place, &lowered.sums[it].text)
                }
                Statement::Field(slot) if self.is_empty(&lowered.names[slot]) => {
                    let Name { place, text, .. } = &lowered.names[slot];
                    (*place, format!("the range of {text} is empty in every input"))
                }
                _ => continue,
            };
            return Some(Mistake::new(place, cause, "check the bounds that lead here"));
        }
        None
    }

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
                    self.length(list)
                }
                Kind::Word(it) if let Some(sides) = &it.grid => self.product(sides),
                Kind::Word(it) if it.pool.is_none() && !matches!(it.kind, WordKind::Number(_)) => {
                    let counts = it.counts.iter().map(|[low, high]| self.between(low, high));
                    let counts =
                        Vec::from_iter(counts.map(|it| (as_a_size(it.0), as_a_size(it.1))));
                    let (shortest, longest) = it.pattern.lengths(&counts);
                    (shortest as i128, longest as i128)
                }
                Kind::Computed => self.computed(slot, &lets[slot]),
                Kind::Word(_) | Kind::Bag => NOT_NEGATIVE,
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
                    self.visits(&it.body, combined(Multiply, times, rounds))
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
                Node::Binary(sign @ (Add | Subtract), sides) if matches!(sides[0].node, Node::Slot(it) if it == slot) =>
                {
                    let steps = combined(Multiply, self.of(&sides[1]), (0, visits.1));
                    growth = combined(*sign, growth, steps);
                }
                _ => starts.push(self.of(value)),
            }
        }
        combined(Add, starts.into_iter().reduce(hull).unwrap_or(ALL), growth)
    }

    fn is_out_of_reach(&self, sum: &Sum, visits: Span) -> bool {
        let (total, cap) = (combined(Multiply, self.of(&sum.term), visits), self.of(&sum.cap));
        sum.limits[0] && total.1 < cap.0 || sum.limits[1] && total.0 > cap.1
    }

    fn is_empty(&self, name: &Name) -> bool {
        match &name.kind {
            Kind::Number(bounds) => self.of(&bounds.low).0 > self.of(&bounds.high).1,
            Kind::List(list) => {
                let Bounds { low, high, .. } = &list.bounds;
                self.length(list).0 > 0 && self.of(low).0 > self.of(high).1
            }
            _ => false,
        }
    }

    fn length(&self, list: &List) -> Span {
        self.product(list.extent.rows.iter().chain([&list.extent.length]))
    }

    fn between(&self, low: &Expression, high: &Expression) -> Span {
        let least = self.of(low).0;
        (least, self.of(high).1.max(least))
    }

    fn product<'a>(&self, factors: impl IntoIterator<Item = &'a Expression>) -> Span {
        factors.into_iter().fold((1, 1), |all, it| combined(Multiply, all, self.of(it)))
    }

    fn of(&self, expression: &Expression) -> Span {
        match expression.node {
            Node::Constant(number) => (number, number),
            Node::Slot(slot) => self.numbers[slot],
            Node::Count(slot, _) => (0, self.numbers[slot].1),
            Node::Fold(Add, slot) => combined(Multiply, self.numbers[slot], self.items[slot]),
            Node::Fold(Min | Max, slot) if self.numbers[slot].0 > 0 => self.items[slot],
            Node::Item(slot, _) | Node::Cell(slot, _) => hull(self.items[slot], (0, 0)),
            Node::Binary(operator, ref sides) => {
                combined(operator, self.of(&sides[0]), self.of(&sides[1]))
            }
            _ => ALL,
        }
    }
}

fn as_a_size(number: i128) -> usize {
    number.clamp(0, usize::MAX as i128) as usize
}

fn hull(one: Span, other: Span) -> Span {
    (one.0.min(other.0), one.1.max(other.1))
}

fn combined(operator: Operator, left: Span, right: Span) -> Span {
    let keeps_its_sign = operator != Subtract && left.0.min(right.0) >= 0;
    let unknown = if keeps_its_sign { NOT_NEGATIVE } else { ALL };
    match operator {
        Equal => (0, (left.0 <= right.1 && right.0 <= left.1).into()),
        Remainder if right.0 > 0 => (0, right.1 - 1),
        Unequal => (0, 1),
        And | Or if left.0.min(right.0) < 0 => (0, 1),
        Distance | Gcd => NOT_NEGATIVE,
        Divide if right.0 <= 0 => unknown,
        Remainder | Power | Xor => unknown,
        // The others are at their least and their most where both sides are.
        _ => {
            let mut ends =
                [left.0, left.1].into_iter().flat_map(|it| [(it, right.0), (it, right.1)]);
            let widen = |all, (left, right)| {
                operator.apply(left, right, 0).map(|number| hull(all, (number, number)))
            };
            ends.try_fold((ALL.1, ALL.0), widen).unwrap_or(unknown)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Operator::*;
    use super::*;
    use crate::format::Format;

    /// The line of the dead end, in a description whose lines are parted by slashes.
    fn dead_end(text: &str) -> Option<usize> {
        let format = Format::parse("a.format", text.replace(" / ", "\n").as_bytes()).unwrap();
        format.dead_end.map(|it| format.text[..=it.place].lines().count())
    }

    #[test]
    fn a_line_that_is_one_past_what_the_bounds_allow_is_a_dead_end() {
        for (start, last, limit) in [
            ("1 <= A[30000] <= 9 / let s = sum(A)", "require s >= @", 270_000),
            ("1 <= A[30000] <= 9 / let s = sum(A)", "@ <= x <= s/2", 135_000),
            ("1 <= A[30000] <= 9 / let s = sum(A)", "@ <= B[2] <= s", 270_000),
            ("repeat 30000: /  1 <= a <= 9", " sum a >= @", 270_000),
            ("repeat 30000: /  -9 <= a <= 9", " sum a <= -@", 270_000),
            ("1 <= A[30000] <= 9", "require A[30000] + max(A) == @", 18),
            ("1 <= A[30000] <= 9", "1 <= x <= 9 where -min(A) >= @", -1),
            ("1 <= A[200][300] <= 2", "require sum(A) % 7 >= @ or len(A) < 9", 6),
            ("30000 <= N <= 40000 / S = [ab]{N}", "require 2 * count(S, \"a\") >= @", 80_000),
            (
                "let t = 5 / repeat 30000: /  -2 <= a <= 1 /  let t = t - a",
                "require t >= @",
                60_005,
            ),
        ] {
            let text = |at: i32| format!("{start} / {}", last.replace('@', &at.to_string()));
            assert_eq!(dead_end(&text(limit)), None, "{last}");
            assert_eq!(dead_end(&text(limit + 1)), Some(text(0).split(" / ").count()), "{last}");
        }
    }

    #[test]
    fn an_impossible_line_that_an_input_can_avoid_is_no_dead_end() {
        for end in [
            "0 <= N <= 1 / repeat N: /  5 <= x <= 4 * N",
            "either: /  1 / or: /  require A[1] > 9 /  2",
        ] {
            assert_eq!(dead_end(&format!("1 <= A[30000] <= 9 / {end}")), None, "{end}");
        }
    }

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
