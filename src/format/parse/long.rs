//! Numbers that are too long for 64 bits, as in `1 <= X <= 10^100`. Each becomes a word of digits.

use num_bigint::{BigInt, Sign};

use super::super::error::Mistake;
use super::super::syntax::Operator::{AtLeast, AtMost, Greater, Less};
use super::super::syntax::{Count, Expression, Kind, Repeat, Statement, WordKind, WordShape};
use super::Parser;
use super::cursor::Cursor;
use crate::describe::{FIELD_RANGE, Pattern};

/// The bits of a number of a million digits and a few, and how many bits a description may work out.
const MOST_BITS: u64 = 3_400_000;
const BUDGET_BITS: u64 = 8 * MOST_BITS;

/// How deeply a bound may nest.
const MOST_DEPTH: usize = 16;

/// A name with its place, and its length if it is a list.
type Declared<'t> = (&'t str, usize, Option<Expression>);

impl Parser<'_> {
    /// The fields ahead, if their bounds are constants and one is too long for a plain number.
    pub(super) fn long_numbers(
        &mut self,
        line: &mut Cursor<'_>,
    ) -> Result<Option<Vec<Statement>>, Mistake> {
        let (start, mut ahead) = (line.place(), *line);
        let chain = self.long_chain(&mut ahead);
        if self.long_bits > BUDGET_BITS {
            return Err(Mistake::new(
                start,
                "these bounds are too long",
                "a number has at most a million digits, and a description a few such",
            ));
        }
        let is_plain =
            |bound: &BigInt| i128::try_from(bound).is_ok_and(|it| FIELD_RANGE.contains(&it));
        let Some((low, names, high)) =
            chain.filter(|(low, _, high)| !is_plain(low) || !is_plain(high))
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
        *line = ahead;
        let sizes =
            |low: BigInt, high: BigInt| (low <= high).then(|| [low, high].map(|it| it.to_string()));
        let sides =
            [sizes(low.clone().max(0.into()), high.clone()), sizes((-high).max(1.into()), -low)];
        let lengths = || sides.iter().flatten().flatten().map(|digits| digits.len() as i128);
        let [fewest, most] = [lengths().min(), lengths().max()].map(Option::unwrap_or_default);
        let declare = |(name, place, length): Declared<'_>| {
            // Nothing is declared at the byte after a name's first, so its sign may be known by that.
            let counts = vec![[fewest, most].map(|count| Expression::constant(place + 1, count))];
            let pattern =
                Pattern::Repeat { inner: Pattern::Letter((b'0'..=b'9').collect()).into(), slot: 0 };
            let shape = WordShape::new(
                name,
                line.since(start),
                (pattern, counts),
                WordKind::Number(sides.clone()),
            );
            let field = Statement::Field(self.declare(name, place, Kind::Word(shape.into()))?);
            let Some(length) = length else { return Ok(field) };
            let (place, count) = (length.place, Count::Given(length));
            Ok(Statement::Repeat(Repeat {
                place,
                count,
                body: vec![field],
                rules: Vec::new(),
                is_worth_retrying: false,
            }))
        };
        names.into_iter().map(declare).collect::<Result<_, _>>().map(Some)
    }

    /// Names between two inclusive bounds, which are all that the field ahead holds.
    fn long_chain<'t>(
        &mut self,
        line: &mut Cursor<'t>,
    ) -> Option<(BigInt, Vec<Declared<'t>>, BigInt)> {
        let is_absolute = line.eat("|");
        let first =
            if is_absolute { None } else { Some((self.long_sum(line, 0)?, line.comparison()?)) };
        let mut names = Vec::new();
        while names.is_empty() || line.eat(",") && (!is_absolute || line.eat("|")) {
            let (place, name) = (line.place(), line.name()?);
            let length = if line.eat("[") {
                Some(self.whole_amount(line).ok().filter(|_| line.eat("]"))?)
            } else {
                None
            };
            names.push((!is_absolute || line.eat("|")).then_some((name, place, length))?);
        }
        let (sign, last) = (line.comparison()?, self.long_sum(line, 0)?);
        let (first, first_sign) = first.unwrap_or_else(|| (-&last, sign));
        let [first_step, step] =
            [first_sign, sign].map(|it| u8::from(matches!(it, Less | Greater)));
        let (low, high) = match (first_sign, sign) {
            (Less | AtMost, Less | AtMost) => (first + first_step, last - step),
            (Greater | AtLeast, Greater | AtLeast) if !is_absolute => {
                (last + step, first - first_step)
            }
            _ => return None,
        };
        (line.is_at_the_end() || line.peek() == Some(",")).then_some((low, names, high))
    }

    fn long_sum(&mut self, line: &mut Cursor<'_>, depth: usize) -> Option<BigInt> {
        let mut sum = self.long_product(line, depth)?;
        loop {
            let Some(sign) = ["+", "-"].into_iter().find(|sign| line.eat(sign)) else {
                return Some(sum);
            };
            let term = self.long_product(line, depth)?;
            sum += if sign == "+" { term } else { -term };
        }
    }

    fn long_product(&mut self, line: &mut Cursor<'_>, depth: usize) -> Option<BigInt> {
        let mut product = self.long_power(line, depth)?;
        while line.eat("*") {
            let factor = self.long_power(line, depth)?;
            self.spend_bits(product.bits() + factor.bits())?;
            product *= factor;
        }
        Some(product)
    }

    fn long_power(&mut self, line: &mut Cursor<'_>, depth: usize) -> Option<BigInt> {
        let depth = Some(depth + 1).filter(|&depth| depth <= MOST_DEPTH)?;
        if line.eat("-") {
            return Some(-self.long_power(line, depth)?);
        }
        let base = match [("(", ")"), ("{", "}")].into_iter().find(|(open, _)| line.eat(open)) {
            Some((_, close)) => self.long_sum(line, depth).filter(|_| line.eat(close))?,
            None => line.digits().parse().ok()?,
        };
        if line.raw().starts_with(['e', 'E']) {
            line.at += 1;
            return Some(base * self.raised(10.into(), line.digits().parse().ok()?)?);
        }
        match line.superscript() {
            Some(power) => self.raised(base, power.into()),
            None if line.eat("^") => {
                self.long_power(line, depth).and_then(|power| self.raised(base, power))
            }
            None => Some(base),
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
