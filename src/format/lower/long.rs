//! Numbers that are too long for 64 bits, as in `1 <= X <= 10^100`. Each becomes a word of digits.

use num_bigint::{BigInt, Sign};

use super::super::error::Mistake;
use super::super::evaluate::digits_and_exponent;
use super::super::lowered::Operator::*;
use super::super::lowered::{Count, Repeat, Statement};
use super::super::tree::{Brackets, Field, Form, Numbers, Range, Term, Word, WordKind};
use super::Lowerer;
use crate::describe::{FIELD_RANGE, Pattern, Trend};

/// The bits of a number of a million digits and a few, and how many bits a description may work out.
const MOST_BITS: u64 = 3_400_000;
const BUDGET_BITS: u64 = 8 * MOST_BITS;

impl Lowerer {
    /// These fields, if their bounds are constants and one is too long for a plain number.
    pub(super) fn long_numbers(
        &mut self,
        numbers: &Numbers,
    ) -> Result<Option<Vec<Statement>>, Mistake> {
        let (start, bounds) = (numbers.place, self.constant_bounds(numbers));
        if self.long_bits > BUDGET_BITS {
            return Err(Mistake::new(
                start,
                "these bounds are too long",
                "a number has at most a million digits, and a description a few such",
            ));
        }
        let is_plain =
            |bound: &BigInt| i128::try_from(bound).is_ok_and(|it| FIELD_RANGE.contains(&it));
        let Some((low, high)) = bounds.filter(|(low, high)| !is_plain(low) || !is_plain(high))
        else {
            return Ok(None);
        };
        if low > high {
            return Err(Mistake::new(
                start,
                "this range is empty",
                "check both bounds, and which way the signs point",
            ));
        }
        let sizes =
            |low: BigInt, high: BigInt| (low <= high).then(|| [low, high].map(|it| it.to_string()));
        let sides =
            [sizes(low.clone().max(0.into()), high.clone()), sizes((-high).max(1.into()), -low)];
        let lengths = || sides.iter().flatten().flatten().map(|digits| digits.len() as i128);
        let [fewest, most] = [lengths().min(), lengths().max()].map(Option::unwrap_or_default);
        let declare = |Field { name, brackets }: &Field| {
            // Nothing is declared at the byte after a name's first, so its sign may be known by that.
            let counts = vec![[fewest, most].map(|count| Term::number(name.place + 1, count))];
            let pattern =
                Pattern::Repeat { inner: Pattern::Letter((b'0'..=b'9').collect()).into(), slot: 0 };
            let (name, text, kind) =
                (name.clone(), numbers.text.clone(), WordKind::Number(sides.clone()));
            let field =
                self.word(Word { name, place: start, text, pattern, counts, kind }, None)?;
            let Brackets::Length(length) = brackets else { return Ok(field) };
            let (place, count) = (length.place, Count::Given(self.whole(length)?));
            let (body, rules) = (vec![field], Vec::new());
            Ok(Statement::Repeat(Repeat { place, count, body, rules, is_worth_retrying: false }))
        };
        numbers.groups[0].iter().map(declare).collect::<Result<_, _>>().map(Some)
    }

    /// The inclusive bounds of fields that have nothing but two constant ones.
    fn constant_bounds(&mut self, numbers: &Numbers) -> Option<(BigInt, BigInt)> {
        let Numbers {
            trend: Trend::Any,
            are_primes: false,
            range: Range::Chain(ends, signs),
            groups,
            ..
        } = numbers
        else {
            return None;
        };
        let is_flat = |it: &Field| matches!(it.brackets, Brackets::None | Brackets::Length(_));
        let ([(first_sign, _), (sign, _)], true) = (&signs[..], groups[0].iter().all(is_flat))
        else {
            return None;
        };
        let (first, last) = (self.long(&ends[0])?, self.long(&ends[1])?);
        let [first_step, step] =
            [first_sign, sign].map(|it| u8::from(matches!(it, Less | Greater)));
        match (first_sign, sign) {
            (Less | AtMost, Less | AtMost) => Some((first + first_step, last - step)),
            (Greater | AtLeast, Greater | AtLeast) => Some((last + step, first - first_step)),
            _ => None,
        }
    }

    /// The value of a term of whole numbers, sums, products and powers.
    fn long(&mut self, term: &Term) -> Option<BigInt> {
        match &term.form {
            Form::Number(written) => {
                let (digits, exponent) = digits_and_exponent(written);
                Some(digits.parse::<BigInt>().ok()? * self.raised(10.into(), exponent.into())?)
            }
            Form::Bracketed(inner) => self.long(inner),
            Form::Binary(operator, sides) => {
                let (left, right) = (self.long(&sides[0])?, self.long(&sides[1])?);
                match operator {
                    Add => Some(left + right),
                    Subtract => Some(left - right),
                    Multiply => self.spend_bits(left.bits() + right.bits()).map(|()| left * right),
                    Power => self.raised(left, right),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    fn raised(&mut self, base: BigInt, power: BigInt) -> Option<BigInt> {
        let power =
            (power.sign() != Sign::Minus).then(|| u32::try_from(power).unwrap_or(u32::MAX))?;
        let each =
            u32::try_from(base.magnitude()).map_or(base.bits() as f64, |it| f64::from(it).log2());
        self.spend_bits((each * f64::from(power)) as u64)?;
        Some(base.pow(power))
    }

    /// Counts a result of this size, before it is worked out.
    fn spend_bits(&mut self, bits: u64) -> Option<()> {
        self.long_bits += if bits > MOST_BITS { BUDGET_BITS + 1 } else { bits };
        (self.long_bits <= BUDGET_BITS).then_some(())
    }
}
