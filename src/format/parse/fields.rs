//! The fields of one line, in each of their forms. All forms of numbers end as a chain.

use super::super::error::Mistake;
use super::super::syntax::Operator::{AtMost, Less, Subtract};
use super::super::syntax::{Expression, Extent, Kind, Node, Statement};
use super::chains::{Manner, New, skip_a_field};
use super::cursor::Cursor;
use super::expressions::joined;
use super::{ORDERS, Parser};
use crate::describe::{Domain, Trend, shown};

type Fields = Result<Vec<Statement>, Mistake>;

impl Parser<'_> {
    /// One line of input, or the lines of a matrix.
    pub(super) fn line(&mut self, line: &mut Cursor<'_>) -> Result<Statement, Mistake> {
        let (first_slot, mut fields) = (self.syntax.names.len(), self.fields(line)?);
        self.check_round_lists(first_slot, &fields)?;
        let mut names = self.syntax.names[first_slot..].iter();
        match (
            names.find(|it| matches!(&it.kind, Kind::List(list) if list.extent.rows.is_some())),
            &fields[..],
        ) {
            (None, _) => Ok(Statement::Line(fields)),
            (Some(_), [Statement::Field(_)]) => Ok(fields.remove(0)),
            (Some(matrix), _) => Err(Mistake::new(
                matrix.place,
                "a matrix has lines of its own",
                "describe it alone on a line",
            )),
        }
    }

    fn fields(&mut self, line: &mut Cursor<'_>) -> Fields {
        let mut fields = Vec::new();
        while fields.is_empty() || line.comma()? {
            let (place, mut ahead) = (line.place(), *line);
            if self.keyword(line, "repeat") {
                fields.push(self.repeat(line, place, true, |this, line| {
                    this.scoped(place, |this| this.fields(line))
                })?);
            } else if let Some(token) = fixed_token(line)? {
                fields.push(Statement::Fixed(place, token));
            } else if let Some(name) = ahead.name().filter(|_| ahead.eat("=")) {
                *line = ahead;
                fields.push(self.word(line, (name, place), false)?);
            } else if self.keyword(line, "balanced") {
                fields.push(self.brackets(line)?);
            } else if let Some(long) = self.long_numbers(line)? {
                fields.extend(long);
            } else {
                fields.extend(self.numbers(line)?);
            }
        }
        Ok(fields)
    }

    fn numbers(&mut self, line: &mut Cursor<'_>) -> Fields {
        if self.is_a_set_ahead(*line) {
            return self.members(line, Trend::Any);
        } else if self.keyword(line, "permutation") {
            return self.permutation(line);
        }
        let is_prime = self.keyword(line, "prime");
        let trend =
            ORDERS.iter().find(|(word, _)| self.keyword(line, word)).map_or(Trend::Any, |it| it.1);
        let domain =
            if is_prime || self.keyword(line, "prime") { Domain::Primes } else { Domain::All };
        if line.peek() == Some("|") {
            self.absolute(line, Manner { trend, domain })
        } else if domain == Domain::All && self.is_a_set_ahead(*line) {
            self.members(line, trend)
        } else {
            self.chain(line, Manner { trend, domain })
        }
    }

    /// A new name, with the brackets of a list.
    pub(super) fn new_field(&mut self, line: &mut Cursor<'_>) -> Result<New, Mistake> {
        let place = line.place();
        let name = line
            .name()
            .ok_or_else(|| line.unexpected("a new name", "a field looks like `1 <= N <= 100`"))?;
        let extent = if line.eat("[") { Some(self.extent(line)?) } else { None };
        let kind = if extent.is_some() {
            Self::list_to_come(place, extent.clone())
        } else {
            self.check_subscript(name, place)?;
            Kind::Computed
        };
        Ok(New { slot: self.declare(name, place, kind)?, extent })
    }

    /// What follows the `[` of `A[N]`, `p[2..N]` or `A[H][W]`.
    fn extent(&mut self, line: &mut Cursor<'_>) -> Result<Extent, Mistake> {
        let mut extent = Extent { rows: None, length: self.whole_amount(line)?, first: None };
        if line.eat(".") {
            line.expect(".", "write `p[2..N]`")?;
            let (first, last) = (extent.length, self.whole_amount(line)?);
            let length = joined(Subtract, last.place, last, first.clone())?.plus(1)?;
            extent = Extent { rows: None, length, first: Some(first) };
        }
        line.expect("]", "close the bracket")?;
        if extent.first.is_none() && line.eat("[") {
            extent.rows = Some(std::mem::replace(&mut extent.length, self.whole_amount(line)?));
            line.expect("]", "close the bracket")?;
        }
        self.check_index().map(|()| extent)
    }

    fn permutation(&mut self, line: &mut Cursor<'_>) -> Fields {
        let (place, new) = (line.place(), self.new_field(line)?);
        let Some(Extent { rows: None, length, .. }) = new.extent.clone() else {
            return Err(Mistake::new(place, "a permutation is a list", "write `permutation P[N]`"));
        };
        let manner = Manner { trend: Trend::Distinct, domain: Domain::All };
        self.link(
            [Expression::constant(place, 1), length],
            &[(AtMost, place); 2],
            vec![vec![new]],
            manner,
        )
    }

    /// `|x|, |y| <= 9`
    fn absolute(&mut self, line: &mut Cursor<'_>, manner: Manner) -> Fields {
        const FIX: &str = "write `|x| <= 100`";
        let mut group = Vec::new();
        while group.is_empty() || line.eat(",") {
            line.expect("|", FIX)?;
            group.push(self.new_field(line)?);
            line.expect("|", FIX)?;
        }
        let sign = line
            .operator(&[("<=", AtMost), ("<", Less)])
            .ok_or_else(|| line.unexpected("`<=` or `<`", FIX))?;
        let (place, high) = (line.place(), self.amount(line)?);
        let low = joined(Subtract, place, Expression::constant(place, 0), high.clone())?;
        self.link([low, high], &[(sign, place); 2], vec![group], manner)
    }

    fn is_a_set_ahead(&self, mut line: Cursor<'_>) -> bool {
        while skip_a_field(&mut line).is_some() {
            if !line.eat(",") {
                return (line.eat_word("in") || line.eat("∈")) && line.peek() == Some("{");
            }
        }
        false
    }

    /// `x, y in {1, 2, 5}`
    fn members(&mut self, line: &mut Cursor<'_>, trend: Trend) -> Fields {
        const FIX: &str = "write `x in {1, 2, 5}`; for words, `op = (add|del)`";
        let (place, group, mut listed) = (line.place(), self.group(line)?, Vec::new());
        _ = line.eat_word("in") || line.eat("∈");
        line.expect("{", FIX)?;
        while listed.is_empty() || line.eat(",") {
            let at = line.place();
            let member = self.amount(line).ok().filter(|it| it.as_constant().is_some());
            listed
                .push(member.ok_or_else(|| Mistake::new(at, "a set holds constant numbers", FIX))?);
        }
        line.expect("}", FIX)?;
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
        self.link(
            ends,
            &[(AtMost, place); 2],
            vec![group],
            Manner { trend, domain: Domain::Set(members, places) },
        )
    }
}

/// A text in quotes, or a number that no sign follows.
fn fixed_token(line: &mut Cursor<'_>) -> Result<Option<String>, Mistake> {
    let (place, mut ahead) = (line.place(), *line);
    if let Some(text) = line.quoted()? {
        if !text.bytes().all(|byte| byte.is_ascii_graphic()) {
            return Err(Mistake::new(
                place,
                "a token is visible ASCII, with no blank",
                "write two tokens as \"A\", \"B\"",
            ));
        }
        return Ok(Some(text.to_owned()));
    }
    let sign = if ahead.eat("-") { -1 } else { 1 };
    let number = ahead.number()?.filter(|_| ahead.is_at_the_end() || ahead.peek() == Some(","));
    Ok(number.and_then(|number| {
        *line = ahead;
        Some(shown(sign * number.as_constant()?, number.places).to_string())
    }))
}
