//! Terms, from the loosest operator to the tightest.

use super::super::error::Mistake;
use super::super::tree::Operator::{self, *};
use super::super::tree::{Form, Term};
use super::Parser;
use super::cursor::Cursor;

/// The most operands in one term, which also bounds how deeply it nests.
const MOST_OPERANDS: usize = 100;

type Parsed = Result<Term, Mistake>;

impl Parser<'_> {
    /// A whole term that may compare and combine.
    pub(super) fn condition(&mut self, line: &mut Cursor<'_>) -> Parsed {
        self.operands = 0;
        self.either_of(line)
    }

    /// A whole term that only calculates, as a bound does.
    pub(super) fn amount(&mut self, line: &mut Cursor<'_>) -> Parsed {
        self.operands = 0;
        self.sum(line)
    }

    fn either_of(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.both_of(line)?;
        while line.eat_word("or") {
            left = Term::binary(Or, left.place, left, self.both_of(line)?);
        }
        Ok(left)
    }

    fn both_of(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.compared(line)?;
        while line.eat_word("and") {
            left = Term::binary(And, left.place, left, self.compared(line)?);
        }
        Ok(left)
    }

    /// `a < b <= c` holds if each of its comparisons does.
    fn compared(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let place = line.place();
        if !self.is_known("not") && line.eat_word("not") {
            self.count_operand(place)?;
            return Ok(self.compared(line)?.denied(place));
        }
        let (mut left, mut links) = (self.sum(line)?, Vec::new());
        let mut ahead = *line;
        if let (is_negated, true) = (ahead.eat_word("not"), ahead.eat_in()) {
            *line = ahead;
            let pool = line.expect_name("write `x in bag`, or `x == 1 or x == 2`")?;
            let within = Term { place, form: Form::Within(left.into(), pool) };
            return Ok(if is_negated { within.denied(place) } else { within });
        }
        while let Some(operator) = line.comparison() {
            // The middle of a chain is worked out twice, and counts twice.
            if !links.is_empty() && !matches!(left.form, Form::Number(_) | Form::Name(..)) {
                self.operands *= 2;
            }
            let right = self.sum(line)?;
            links.push(Term::binary(
                operator,
                place,
                std::mem::replace(&mut left, right.clone()),
                right,
            ));
        }
        Ok(links
            .into_iter()
            .reduce(|all, next| Term::binary(And, place, all, next))
            .unwrap_or(left))
    }

    fn sum(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let mut left = self.product(line)?;
        while let Some(operator) = line.operator(&[("+", Add), ("-", Subtract)]) {
            left = Term::binary(operator, left.place, left, self.product(line)?);
        }
        Ok(left)
    }

    fn product(&mut self, line: &mut Cursor<'_>) -> Parsed {
        const SIGNS: [(&str, Operator); 3] = [("*", Multiply), ("/", Divide), ("%", Remainder)];
        let mut left = self.signed(line)?;
        while let (place, Some(operator)) = (line.place(), line.operator(&SIGNS)) {
            left = Term::binary(operator, place, left, self.signed(line)?);
        }
        Ok(left)
    }

    fn signed(&mut self, line: &mut Cursor<'_>) -> Parsed {
        let place = line.place();
        self.count_operand(place)?;
        if line.eat("-") {
            return Ok(self.signed(line)?.negated(place));
        }
        let base = Term { place, form: self.operand(line)? };
        Ok(match line.superscript() {
            Some(power) => Term::binary(Power, place, base, Term::number(place, power)),
            None if line.eat("^") => Term::binary(Power, place, base, self.signed(line)?),
            None => base,
        })
    }

    fn count_operand(&mut self, place: usize) -> Result<(), Mistake> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            let cause = format!("an expression may have at most {MOST_OPERANDS} parts");
            return Err(Mistake::new(place, cause, "split it with `let`"));
        }
        Ok(())
    }

    fn operand(&mut self, line: &mut Cursor<'_>) -> Result<Form, Mistake> {
        const CLOSE: &str = "close the bracket";
        if let Some(number) = line.number() {
            if line.raw().starts_with(|it: char| it.is_ascii_alphabetic() || it == '(') {
                let fix = "write `2 * N`, not `2N`";
                return Err(Mistake::new(line.at, "a product needs its sign", fix));
            }
            return Ok(Form::Number(number));
        } else if let Some(letters) = line.quoted()? {
            return Ok(Form::Quoted(letters.to_owned()));
        }
        // Braces too, as in `10^{18}`.
        for (open, close) in [("(", ")"), ("{", "}")] {
            if line.eat(open) {
                let inner = self.either_of(line)?;
                return line.expect(close, CLOSE).map(|()| Form::Bracketed(inner.into()));
            }
        }
        let name = line.name().ok_or_else(|| {
            line.unexpected("a number or a name", "a field looks like `1 <= N <= 100`")
        })?;
        let mut terms = Vec::new();
        if line.eat("(") {
            while terms.is_empty() || line.eat(",") {
                terms.push(self.either_of(line)?);
            }
            return line.expect(")", CLOSE).map(|()| Form::Call(name.to_owned(), terms));
        }
        while line.eat("[") {
            terms.push(self.sum(line)?);
            line.expect("]", CLOSE)?;
        }
        Ok(Form::Name(name.to_owned(), terms))
    }
}
