//! The values of expressions.

use super::contents::Contents;
use super::error::Mistake;
use super::lowered::Operator::{
    self, Add, AtLeast, AtMost, Greater, Less, Min, Multiply, Power, Subtract,
};
use super::lowered::{Expression, Node, Slot};
use crate::describe::{Lexicon, Stop, scaled};

/// The most decimal places of a number.
pub(super) const MOST_PLACES: u32 = 18;

/// It stands for a number that is too large to work out, where only its order matters.
const VAST: i128 = 1 << 100;

/// The two parts of a number as it is written, without the marks that group digits.
pub(super) fn digits_and_exponent(written: &str) -> (String, i32) {
    let (digits, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    (digits.replace(['_', '\\', ','], ""), exponent.parse().unwrap_or(i32::MAX))
}

/// The value of every name, by slot. Each has a number; a list and a word also have their contents.
#[derive(Default)]
pub(super) struct Values {
    pub(super) numbers: Vec<i128>,
    pub(super) contents: Vec<Contents>,
    pub(super) lexicon: Lexicon,
}

impl Expression {
    pub(super) fn constant(place: usize, number: i128) -> Self {
        Self { place, places: 0, node: Node::Constant(number) }
    }

    /// A number as it is `written`, as a whole number of its last place; and its decimal places.
    pub(super) fn read_number(place: usize, written: &str) -> Result<(i128, u32), Mistake> {
        let (digits, exponent) = digits_and_exponent(written);
        let fraction = digits.split_once('.').map_or(0, |(_, fraction)| fraction.len() as i64);
        let places = fraction - i64::from(exponent);
        let unit = (-places).max(0).try_into().ok().and_then(|zeros| 10_i128.checked_pow(zeros));
        match scaled(&digits, fraction as u32).zip(unit).and_then(|(it, unit)| it.checked_mul(unit))
        {
            Some(number) if places <= MOST_PLACES.into() => Ok((number, places.max(0) as u32)),
            _ => Err(Mistake::new(
                place,
                "this number cannot be read, or is too large",
                format!(
                    "a number has at most 38 digits, one point and {MOST_PLACES} decimal places"
                ),
            )),
        }
    }

    /// The operator on two expressions, whose decimal places are the caller's business. It is
    /// worked out at once if both are constants.
    pub(super) fn binary(
        operator: Operator,
        place: usize,
        places: u32,
        sides: [Self; 2],
    ) -> Result<Self, Mistake> {
        let node = match (sides[0].as_constant(), sides[1].as_constant()) {
            (Some(left), Some(right)) => Node::Constant(operator.apply(left, right, place)?),
            (None, Some(0)) if matches!(operator, Operator::Divide | Operator::Remainder) => {
                Node::Constant(operator.apply(1, 0, place)?)
            }
            _ => Node::Binary(operator, Box::new(sides)),
        };
        Ok(Self { place, places, node })
    }

    /// The same number with more decimal places.
    pub(super) fn with_places(self, places: u32) -> Result<Self, Mistake> {
        let (place, more) = (self.place, places.saturating_sub(self.places));
        if more == 0 {
            return Ok(self);
        }
        let unit = Self::constant(place, Power.apply(10, more.into(), place)?);
        Self::binary(Multiply, place, places, [self, unit])
    }

    /// So many of its last place more.
    pub(super) fn plus(self, amount: i128) -> Result<Self, Mistake> {
        let (place, places) = (self.place, self.places);
        if amount == 0 {
            Ok(self)
        } else {
            Self::binary(Add, place, places, [self, Self::constant(place, amount)])
        }
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        if let Node::Constant(number) = self.node { Some(number) } else { None }
    }

    /// Whether it reads a slot for which `is_it` holds.
    pub(super) fn reads(&self, is_it: &dyn Fn(Slot) -> bool) -> bool {
        match &self.node {
            Node::Constant(_) => false,
            Node::Slot(slot) | Node::Count(slot, _) | Node::Fold(_, slot) | Node::Word(slot) => {
                is_it(*slot)
            }
            Node::Item(slot, index) | Node::Within(slot, index) => {
                is_it(*slot) || index.reads(is_it)
            }
            Node::Cell(slot, at) => is_it(*slot) || at.iter().any(|index| index.reads(is_it)),
            Node::Binary(_, sides) => sides.iter().any(|side| side.reads(is_it)),
        }
    }

    /// Most bounds are a constant or a name, which are worth no call.
    #[inline(always)]
    pub(super) fn value(&self, values: &Values) -> Result<i128, Stop> {
        match self.node {
            Node::Constant(number) => Ok(number),
            Node::Slot(slot) => Ok(values.numbers[slot]),
            _ => Ok(self.worked_out(values)?),
        }
    }

    fn worked_out(&self, values: &Values) -> Result<i128, Mistake> {
        match &self.node {
            Node::Constant(number) => Ok(*number),
            Node::Slot(slot) => Ok(values.numbers[*slot]),
            Node::Count(slot, letters) => Ok(values.contents[*slot].count(letters) as i128),
            Node::Fold(operator, slot) => Ok(values.contents[*slot].fold(*operator)),
            Node::Item(slot, index) => {
                values.contents[*slot].item(index.worked_out(values)?, self.place)
            }
            Node::Word(slot) => Ok(values.lexicon.place(&values.contents[*slot].word)),
            Node::Within(slot, member) => {
                Ok(values.contents[*slot].bag().contains(member.worked_out(values)?).into())
            }
            Node::Cell(slot, at) => {
                let at = [at[0].worked_out(values)?, at[1].worked_out(values)?];
                values.contents[*slot].cell(at, self.place)
            }
            Node::Binary(operator @ (Min | Less | AtMost | AtLeast | Greater), sides) => {
                let (left, right) =
                    match (sides[0].unless_vast(values)?, sides[1].unless_vast(values)?) {
                        (Some(left), Some(right)) => (left, right),
                        (Some(left @ ..VAST), None) => (left, VAST),
                        (None, Some(right @ ..VAST)) => (VAST, right),
                        _ => return Err(too_large(self.place)),
                    };
                operator.apply(left, right, self.place)
            }
            Node::Binary(operator, sides) => match (operator, sides[0].worked_out(values)?) {
                (Operator::And, 0) => Ok(0),
                (Operator::Or, left) if left != 0 => Ok(1),
                (_, left) => operator.apply(left, sides[1].worked_out(values)?, self.place),
            },
        }
    }

    /// `None` if it grows beyond 128 bits and then stays above [`VAST`], as `2^N - 1` may.
    /// As in [`value`](Self::value), a constant or a name is worth no call.
    #[inline(always)]
    fn unless_vast(&self, values: &Values) -> Result<Option<i128>, Mistake> {
        match self.node {
            Node::Constant(number) => Ok(Some(number)),
            Node::Slot(slot) => Ok(Some(values.numbers[slot])),
            _ => self.grown(values),
        }
    }

    fn grown(&self, values: &Values) -> Result<Option<i128>, Mistake> {
        let Node::Binary(operator @ (Add | Subtract | Multiply | Power), sides) = &self.node else {
            return self.worked_out(values).map(Some);
        };
        match (operator, sides[0].unless_vast(values)?, sides[1].unless_vast(values)?) {
            (Add | Multiply | Power, Some(left @ 1..), Some(right @ 1..)) => {
                Ok(operator.apply(left, right, self.place).ok())
            }
            (_, Some(left), Some(right)) => operator.apply(left, right, self.place).map(Some),
            (Add | Multiply, None, Some(1..))
            | (Add | Multiply, Some(1..), None)
            | (Add | Subtract, None, Some(0..VAST)) => Ok(None),
            _ => Err(too_large(self.place)),
        }
    }
}

fn too_large(place: usize) -> Mistake {
    let help = "keep it smaller, with min(…) if need be";
    Mistake::new(place, "this step needs more than 128 bits", help)
}

impl Operator {
    pub(super) fn apply(self, left: i128, right: i128, place: usize) -> Result<i128, Mistake> {
        let rounded_down = || {
            let is_inexact_and_negative =
                left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
            Some(left.checked_div(right)? - i128::from(is_inexact_and_negative))
        };
        let result = match self {
            Self::Divide | Self::Remainder if right == 0 => {
                return Err(Mistake::new(
                    place,
                    "division by zero",
                    "give the divisor a range without 0, or use max(1, …)",
                ));
            }
            Self::Power if right < 0 => {
                return Err(Mistake::new(
                    place,
                    "a negative power",
                    "write a decimal, such as 0.001 or 1e-3",
                ));
            }
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => rounded_down(),
            Self::Remainder => {
                rounded_down().and_then(|times| left.checked_sub(times.checked_mul(right)?))
            }
            // Past the first few, only whether the power is odd can matter.
            Self::Power => left.checked_pow(right.min(1000 + right % 2) as u32),
            Self::Distance => left.checked_sub(right).and_then(i128::checked_abs),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Gcd => {
                num_integer::gcd(left.unsigned_abs(), right.unsigned_abs()).try_into().ok()
            }
            Self::Xor => Some(left ^ right),
            Self::Less => Some((left < right).into()),
            Self::AtMost => Some((left <= right).into()),
            Self::Equal => Some((left == right).into()),
            Self::Unequal => Some((left != right).into()),
            Self::AtLeast => Some((left >= right).into()),
            Self::Greater => Some((left > right).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Or => Some((left != 0 || right != 0).into()),
        };
        result.ok_or_else(|| too_large(place))
    }
}
