//! Expressions, from the loosest operator to the tightest.

use super::super::error::Mistake;
use super::super::syntax::Operator::{self, *};
use super::super::syntax::{Expression, INDEX, Kind, Node, Slot, WordKind};
use super::Parser;
use super::cursor::{Cursor, MOST_PLACES};

/// The most operands in one expression, which also bounds how deeply it nests.
const MOST_OPERANDS: usize = 100;

type Parsed = Result<Expression, Mistake>;

impl Parser<'_> {
    /// A whole expression that may compare and combine.
    pub(super) fn condition(&mut self, line: &mut Cursor<'_>) -> Parsed {
        self.operands = 0;
        self.either_of(line)
    }

    /// A whole expression that only calculates, as a bound does.
    pub(super) fn amount(&mut self, line: &mut Cursor<'_>) -> Parsed {
        self.operands = 0;
        self.sum(line)
    }

    /// As [`amount`](Self::amount), for something that is counted.
    pub(super) fn whole_amount(&mut self, line: &mut Cursor<'_>) -> Parsed {
        whole(self.amount(line)?)
    }

    fn either_of(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.both_of(line)?;
        while line.eat_word("or") {
            left = joined(Or, left.place, left, self.both_of(line)?)?;
        }
        Ok(left)
    }

    fn both_of(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.compared(line)?;
        while line.eat_word("and") {
            left = joined(And, left.place, left, self.compared(line)?)?;
        }
        Ok(left)
    }

    /// `a < b <= c` holds if each of its comparisons does.
    fn compared(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let place = line.place();
        if self.lookup("not").is_none() && line.eat_word("not") {
            self.count_operand(place)?;
            return joined(Equal, place, self.compared(line)?, Expression::constant(place, 0));
        }
        let (mut left, mut all) = (self.sum(line)?, None);
        while let Some(operator) = line.comparison() {
            // The middle of a chain is worked out twice, and counts twice.
            self.operands *=
                1 + usize::from(all.is_some() && matches!(left.node, Node::Binary(..)));
            let right = self.sum(line)?;
            let holds =
                joined(operator, place, std::mem::replace(&mut left, right.clone()), right)?;
            all = Some(if let Some(earlier) = all {
                joined(And, place, earlier, holds)?
            } else {
                holds
            });
        }
        Ok(all.unwrap_or(left))
    }

    fn sum(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.product(line)?;
        while let Some(operator) = line.operator(&[("+", Add), ("-", Subtract)]) {
            left = joined(operator, left.place, left, self.product(line)?)?;
        }
        Ok(left)
    }

    fn product(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.signed(line)?;
        loop {
            let place = line.place();
            let Some(operator) = line.operator(&[("*", Multiply), ("/", Divide), ("%", Remainder)])
            else {
                return Ok(left);
            };
            let (start, right) = (line.place(), self.signed(line)?);
            let is_a_power =
                line.since(start).contains(|it: char| !it.is_ascii_digit() && it != '_');
            let zeros =
                right.as_constant().filter(|_| is_a_power && right.places == 0).and_then(zeros_of);
            let (is_scientific, written) =
                (operator == Multiply && left.as_constant().is_some(), left.places);
            left = joined(operator, place, left, right)?;
            // `2.5 * 10^5` has the places that `2.5e5` has.
            if let (true, Some(zeros), Node::Constant(number)) =
                (is_scientific, zeros, &mut left.node)
            {
                *number /= 10_i128.pow(zeros.min(written));
                left.places -= zeros.min(written);
            }
        }
    }

    fn signed(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let place = line.place();
        self.count_operand(place)?;
        if line.eat("-") {
            return joined(Subtract, place, Expression::constant(place, 0), self.signed(line)?);
        }
        let base = self.operand(line)?;
        if let Some(power) = line.superscript() {
            joined(Power, place, base, Expression::constant(place, power))
        } else if line.eat("^") {
            joined(Power, place, base, self.signed(line)?)
        } else {
            Ok(base)
        }
    }

    fn count_operand(&mut self, place: usize) -> Result<(), Mistake> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            let cause = format!("an expression may have at most {MOST_OPERANDS} parts");
            return Err(Mistake::new(place, cause, "split it with `let`"));
        }
        Ok(())
    }

    fn operand(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let place = line.place();
        if let Some(number) = line.number()? {
            if line.raw().starts_with(|it: char| it.is_ascii_alphabetic() || it == '(') {
                return Err(Mistake::new(
                    line.at,
                    "a product needs its sign",
                    "write `2 * N`, not `2N`",
                ));
            }
            return Ok(number);
        }
        // Braces too, as in `10^{18}`.
        for (open, close) in [("(", ")"), ("{", "}")] {
            if line.eat(open) {
                let inner = self.either_of(line)?;
                return line.expect(close, "close the bracket").map(|()| inner);
            }
        }
        let name = line.name().ok_or_else(|| {
            line.unexpected("a number or a name", "a field looks like `1 <= N <= 100`")
        })?;
        if line.eat("(") {
            let call = self.call(name, place, line)?;
            return line.expect(")", "close the bracket").map(|()| call);
        }
        let is_indexed = line.eat("[");
        let slot = match self.lookup(name) {
            _ if name == "i" => self.index_at(place),
            Some(slot) => slot,
            None if is_indexed && self.is_in_a_chain => self.promise(name, place),
            None => return Err(self.unknown(name, place)),
        };
        let node = match (&self.syntax.names[slot].kind, is_indexed) {
            (Kind::List(list), true) if list.extent.rows.is_some() => {
                let row = self.index(line)?;
                line.expect("[", "an item of a matrix has a row and a column, as in `A[1][1]`")?;
                Node::Cell(slot, [row, self.index(line)?].into())
            }
            (Kind::List(_), true) => Node::Item(slot, self.index(line)?.into()),
            (Kind::Word(shape), _) if matches!(shape.kind, WordKind::Number(_)) => {
                let cause =
                    format!("`{name}` is too long for 64 bits, so no expression may use it");
                return Err(Mistake::new(place, cause, "leave that condition to --validator"));
            }
            (Kind::List(_), false) => {
                return Err(Mistake::new(
                    place,
                    format!("`{name}` is a list"),
                    format!(
                        "name one item, as `{name}[1]`, or write a line such as `require sum({name}) <= 9`"
                    ),
                ));
            }
            (Kind::Word(_), _) => {
                return Err(Mistake::new(
                    place,
                    format!("`{name}` is a word"),
                    format!("use `len({name})` or `count({name}, \"a\")`"),
                ));
            }
            (_, true) => {
                return Err(Mistake::new(
                    place,
                    format!("`{name}` is no list"),
                    "leave out the index",
                ));
            }
            (_, false) => Node::Slot(slot),
        };
        Ok(Expression { place, places: self.syntax.names[slot].places, node })
    }

    /// What follows the `[` after a list's name.
    fn index(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let index = whole(self.sum(line)?)?;
        line.expect("]", "close the bracket").map(|()| index)
    }

    /// The list that is a function's only argument, if one is.
    fn list_argument(&self, line: &mut Cursor<'_>) -> Option<Slot> {
        let mut ahead = *line;
        let slot = self.lookup(ahead.name()?)?;
        let is_it =
            matches!(self.syntax.names[slot].kind, Kind::List(_)) && ahead.peek() == Some(")");
        is_it.then(|| *line = ahead).map(|()| slot)
    }

    fn index_at(&mut self, place: usize) -> Slot {
        self.stray_index = self.stray_index.or((self.repeats.is_empty()).then_some(place));
        INDEX
    }

    fn call(&mut self, function: &str, place: usize, line: &mut Cursor<'_>) -> Parsed {
        let fold =
            [("sum", Add), ("min", Min), ("max", Max)].into_iter().find(|it| it.0 == function);
        if let Some((_, operator)) = fold
            && let Some(slot) = self.list_argument(line)
        {
            return Ok(Expression {
                place,
                places: self.syntax.names[slot].places,
                node: Node::Fold(operator, slot),
            });
        }
        match function {
            "sum" => Err(line.unexpected(
                "the name of a list",
                "write `sum(A)`; over rounds, a line `sum N <= 2e5`",
            )),
            "min" | "max" => {
                let mut best = self.either_of(line)?;
                while line.eat(",") {
                    best = joined(
                        if function == "min" { Min } else { Max },
                        place,
                        best,
                        self.either_of(line)?,
                    )?;
                }
                Ok(best)
            }
            "abs" => joined(Distance, place, self.either_of(line)?, Expression::constant(place, 0)),
            "len" | "count" => {
                let at = line.place();
                let name = line
                    .name()
                    .ok_or_else(|| line.unexpected("the name of a word", "write `len(S)`"))?;
                let slot = self.lookup(name).ok_or_else(|| self.unknown(name, at))?;
                let node = match (&self.syntax.names[slot].kind, function) {
                    (Kind::Word(_) | Kind::List(_), "len") => Node::Slot(slot),
                    (Kind::Word(_), _) => {
                        const FIX: &str = "write `count(S, \"a\")`";
                        line.expect(",", FIX)?;
                        let letters = line
                            .quoted()?
                            .ok_or_else(|| line.unexpected("letters in quotes", FIX))?;
                        Node::Count(slot, letters.to_owned())
                    }
                    _ => {
                        return Err(Mistake::new(
                            at,
                            format!("`{name}` is no word"),
                            "a word looks like `S = [a-z]{N}`",
                        ));
                    }
                };
                Ok(Expression { place, places: 0, node })
            }
            _ => Err(Mistake::new(
                place,
                format!("there is no function `{function}`"),
                "there are min, max, sum, abs, len and count; a product needs `*`",
            )),
        }
    }
}

/// The exponent of a power of ten.
fn zeros_of(number: i128) -> Option<u32> {
    number.checked_ilog10().filter(|&zeros| 10_i128.pow(zeros) == number)
}

fn whole(expression: Expression) -> Parsed {
    if expression.places == 0 {
        return Ok(expression);
    }
    Err(Mistake::new(expression.place, "a decimal cannot stand here", "use a whole number"))
}

/// Applies an operator, with the decimal places of both sides brought into line.
pub(super) fn joined(
    operator: Operator,
    place: usize,
    left: Expression,
    right: Expression,
) -> Parsed {
    let both = left.places.max(right.places);
    let (places, sides) = match operator {
        Multiply => (left.places + right.places, [left, right]),
        Divide | Remainder | Power => (0, [whole(left)?, whole(right)?]),
        Add | Subtract | Min | Max | Distance => {
            (both, [left.with_places(both)?, right.with_places(both)?])
        }
        _ => (0, [left.with_places(both)?, right.with_places(both)?]),
    };
    if places > 2 * MOST_PLACES {
        return Err(Mistake::new(
            place,
            "this product has too many decimal places",
            "multiply fewer decimals",
        ));
    }
    Expression::binary(operator, place, places, sides)
}
