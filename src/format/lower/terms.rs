//! From a term to an expression, whose names are known and whose decimal places agree.

use super::super::error::Mistake;
use super::super::evaluate::MOST_PLACES;
use super::super::lowered::Operator::{self, *};
use super::super::lowered::{Expression, INDEX, Kind, Node, WordKind};
use super::super::tree::{Form, Term};
use super::Lowerer;
use super::bags::Members;

type Lowered = Result<Expression, Mistake>;

impl Lowerer {
    /// As [`term`](Self::term), for something that is counted.
    pub(super) fn whole(&self, term: &Term) -> Lowered {
        whole(self.term(term)?)
    }

    pub(super) fn term(&self, &Term { place, ref form }: &Term) -> Lowered {
        match form {
            Form::Number(written) => {
                let (number, places) = Expression::read_number(place, written)?;
                Ok(Expression { place, places, node: Node::Constant(number) })
            }
            Form::Quoted(_) => Err(misplaced_letter(place)),
            Form::Binary(
                operator @ (Less | AtMost | Equal | Unequal | AtLeast | Greater),
                sides,
            ) if let [Some(left), Some(right)] =
                [self.letter(&sides[0])?, self.letter(&sides[1])?] =>
            {
                joined(*operator, place, left, right)
            }
            Form::Name(name, indices) => self.named(place, name, indices),
            Form::Call(function, arguments) => self.call(place, function, arguments),
            Form::Bracketed(inner) => self.term(inner),
            Form::Within(member, pool) => self.within(member, pool),
            Form::Binary(operator, sides) => {
                let (left, right) = (self.term(&sides[0])?, self.term(&sides[1])?);
                let is_digits = |it: &str| it.bytes().all(|it| it.is_ascii_digit() || it == b'_');
                let is_a_power = !matches!(&sides[1].form, Form::Number(it) if is_digits(it));
                let zeros = right.as_constant().filter(|_| is_a_power && right.places == 0);
                let zeros = zeros.and_then(zeros_of).unwrap_or(0).min(left.places);
                let mut both = joined(*operator, place, left, right)?;
                // `2.5 * 10^5` has the places that `2.5e5` has.
                if let (Multiply, Node::Constant(number)) = (operator, &mut both.node) {
                    *number /= 10_i128.pow(zeros);
                    both.places -= zeros;
                }
                Ok(both)
            }
        }
    }

    fn named(&self, place: usize, name: &str, indices: &[Term]) -> Lowered {
        let mistake =
            |cause: &str, fix: &str| Err(Mistake::new(place, format!("`{name}` {cause}"), fix));
        if name == "i" && self.repeats.is_empty() && !self.is_in_a_list {
            return mistake(
                "stands outside any list or `repeat`",
                "it is the index of the innermost one",
            );
        }
        let slot = if name == "i" { INDEX } else { self.known(name, place)? };
        let node = match (&self.lowered.names[slot].kind, indices) {
            (Kind::Word(shape), _) if matches!(shape.kind, WordKind::Number(_)) => {
                let cause = "is too long for 64 bits, so no expression may use it";
                return mistake(cause, "leave that condition to --validator");
            }
            (Kind::Word(_), [_, ..]) => return Err(misplaced_letter(place)),
            (Kind::Word(_), _) => {
                return mistake(
                    "is a word",
                    &format!("use `len({name})` or `count({name}, \"a\")`"),
                );
            }
            (Kind::Bag, _) => {
                return mistake("is a bag", &format!("use `len({name})` or `x in {name}`"));
            }
            (Kind::List(_), []) => {
                let fix = format!(
                    "name one item, as `{name}[1]`, or write a line such as `require sum({name}) <= 9`"
                );
                return mistake("is a list", &fix);
            }
            // The bounds of a matrix may count its items as a list's.
            (Kind::List(list), [index]) if list.extent.rows.is_none() || self.is_in_a_list => {
                Node::Item(slot, self.whole(index)?.into())
            }
            (Kind::List(list), [row, column]) if list.extent.rows.is_some() => {
                Node::Cell(slot, [self.whole(row)?, self.whole(column)?].into())
            }
            (Kind::List(_), _) => {
                let fix = "an item of a list is `A[1]`, and one of a matrix `A[1][1]`";
                return mistake("has another number of indices", fix);
            }
            (_, []) => Node::Slot(slot),
            _ => return mistake("is no list", "leave out the index"),
        };
        Ok(Expression { place, places: self.lowered.names[slot].places, node })
    }

    fn call(&self, place: usize, function: &str, arguments: &[Term]) -> Lowered {
        const USAGE: &str = "there are abs(x), len(S), count(S, \"a\") and sum(A); and min, max, gcd and \
            xor, of a list or of several numbers; a product needs `*`";
        const FOLDS: [(&str, Operator); 5] =
            [("sum", Add), ("min", Min), ("max", Max), ("gcd", Gcd), ("xor", Xor)];
        let first = match &arguments[0].form {
            Form::Name(name, indices) if indices.is_empty() && name != "i" => {
                Some(self.known(name, arguments[0].place)?)
            }
            _ => None,
        };
        let first = first.map(|slot| (slot, &self.lowered.names[slot].kind));
        let operator = FOLDS.iter().find(|it| it.0 == function).map(|it| it.1);
        let (places, node) = match (function, first, &arguments[1..]) {
            (_, Some((slot, Kind::List(_))), []) if let Some(operator) = operator => {
                let (places, node) = (self.lowered.names[slot].places, Node::Fold(operator, slot));
                let fold = Expression { place, places, node };
                return if matches!(operator, Gcd | Xor) { whole(fold) } else { Ok(fold) };
            }
            (_, Some((slot, Kind::Bag)), [])
                if let (Some(end @ (Min | Max)), Members::Numbers(places)) =
                    (operator, self.members(slot, Members::WHOLE)) =>
            {
                (places, Node::Fold(end, slot))
            }
            (_, _, others) if let Some(operator) = operator.filter(|&it| it != Add) => {
                let join = |best, other| joined(operator, place, best, self.term(other)?);
                return others.iter().try_fold(self.term(&arguments[0])?, join);
            }
            ("abs", _, []) => {
                return joined(
                    Distance,
                    place,
                    self.term(&arguments[0])?,
                    Expression::constant(place, 0),
                );
            }
            ("len", Some((slot, Kind::Word(_) | Kind::List(_) | Kind::Bag)), []) => {
                (0, Node::Slot(slot))
            }
            ("count", Some((slot, Kind::Word(_))), [Term { form: Form::Quoted(letters), .. }]) => {
                (0, Node::Count(slot, letters.clone()))
            }
            ("sum", ..) => {
                let fix = "write `sum(A)`; over rounds, a line `sum N <= 2e5`";
                return Err(Mistake::new(place, "`sum` takes the name of a list", fix));
            }
            _ => {
                let cause = format!("there is no function `{function}` of such arguments");
                return Err(Mistake::new(place, cause, USAGE));
            }
        };
        Ok(Expression { place, places, node })
    }
}

fn misplaced_letter(place: usize) -> Mistake {
    let fix =
        "a letter compares with another, as in `S[1] == \"a\"`; or count it with `count(S, \"a\")`";
    Mistake::new(place, "a text cannot stand here", fix)
}

/// The exponent of a power of ten.
fn zeros_of(number: i128) -> Option<u32> {
    number.checked_ilog10().filter(|&zeros| 10_i128.pow(zeros) == number)
}

fn whole(expression: Expression) -> Lowered {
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
) -> Lowered {
    let both = left.places.max(right.places);
    let (places, sides) = match operator {
        Multiply => (left.places + right.places, [left, right]),
        Divide | Remainder | Power | Gcd | Xor => (0, [whole(left)?, whole(right)?]),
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
