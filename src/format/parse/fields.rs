//! The fields of one line, in each of their forms.

use super::super::error::{Mistake, likely_name};
use super::super::lowered::Expression;
use super::super::tree::Operator::{AtMost, Less};
use super::super::tree::{Brackets, Field, Numbers, Piece, Range, Term};
use super::cursor::Cursor;
use super::{ORDERS, Parser};
use crate::describe::{Trend, shown};

/// The most fields in one chain.
const MOST_FIELDS: usize = 32;

const FIELD: &str = "a field looks like `1 <= N <= 100`";

type Ranged = Result<(Vec<Vec<Field>>, Range), Mistake>;

impl Parser<'_> {
    pub(super) fn fields(&mut self, line: &mut Cursor<'_>) -> Result<Vec<Piece>, Mistake> {
        let mut fields = Vec::new();
        while fields.is_empty() || line.comma()? {
            let (place, mut ahead) = (line.place(), *line);
            fields.push(if self.keyword(line, "repeat") {
                self.repeat(line, place, true, |this, line| {
                    this.scoped(place, |it| it.fields(line))
                })?
            } else if let Some(token) = fixed_token(line)? {
                Piece::Fixed(place, token)
            } else if ahead.name().is_some() && ahead.eat("=") {
                self.word(line, false)?
            } else if self.keyword(line, "balanced") {
                self.brackets(line)?
            } else {
                Piece::Numbers(self.numbers(line)?)
            });
            if line.eat_word("where") {
                let (text, holds) = self.stated(line)?;
                fields.push(Piece::Where { text, holds });
            }
        }
        Ok(fields)
    }

    fn numbers(&mut self, line: &mut Cursor<'_>) -> Result<Numbers, Mistake> {
        let (place, mut trend, mut are_primes) = (line.place(), Trend::Any, false);
        let (groups, range) = if is_a_set_ahead(*line) {
            self.members(line)
        } else if self.keyword(line, "permutation") {
            trend = Trend::Distinct;
            self.permutation(line)
        } else {
            are_primes = self.keyword(line, "prime");
            trend =
                ORDERS.iter().find(|(word, _)| self.keyword(line, word)).map_or(trend, |it| it.1);
            are_primes = are_primes || self.keyword(line, "prime");
            if line.peek() == Some("|") {
                self.absolute(line)
            } else if !are_primes && is_a_set_ahead(*line) {
                self.members(line)
            } else {
                self.chain(line)
            }
        }?;
        Ok(Numbers { place, text: line.since(place), trend, are_primes, groups, range })
    }

    /// `1 <= l < r <= N`
    fn chain(&mut self, line: &mut Cursor<'_>) -> Ranged {
        let (place, mut ahead) = (line.place(), *line);
        if let Some(name) =
            self.field_ahead(&mut ahead).filter(|it| !self.is_known(it) && *it != "i")
            && line.raw().matches(&format!("{name}[")).nth(1).is_none()
        {
            return Err(self.lacking_bound(place, name, "before"));
        }
        let (first, mut signs, mut groups) =
            (self.amount(line)?, Vec::new(), Vec::<Vec<Field>>::new());
        loop {
            let (at, Some(sign)) = (line.place(), line.comparison()) else {
                const FIX: &str =
                    "only new names stand between the bounds; put other conditions in a `require`";
                return Err(match groups.iter().flatten().last() {
                    Some(Field { name, .. }) if ends_a_field(*line) => {
                        self.lacking_bound(name.place, &name.text, "after")
                    }
                    last => {
                        line.unexpected("`<=` or `<`", if last.is_some() { FIX } else { FIELD })
                    }
                });
            };
            signs.push((sign, at));
            let mut ahead = *line;
            let is_a_middle =
                self.field_ahead(&mut ahead).is_some_and(|it| it != "i" || !ends_a_field(ahead));
            if !groups.is_empty() && !is_a_middle {
                return Ok((groups, Range::Chain([first, self.amount(line)?], signs)));
            }
            groups.push(self.group(line)?);
            if groups.iter().flatten().count() > MOST_FIELDS {
                let cause = format!("a chain may have at most {MOST_FIELDS} fields");
                return Err(Mistake::new(place, cause, "split it"));
            }
        }
    }

    /// The name ahead, if what follows it makes it look like a field.
    fn field_ahead<'t>(&self, line: &mut Cursor<'t>) -> Option<&'t str> {
        let name = skip_a_field(line)?;
        (line.comparison().is_some() || ends_a_field(*line) && !self.is_known(name)).then_some(name)
    }

    fn lacking_bound(&self, place: usize, name: &str, side: &str) -> Mistake {
        let cause =
            format!("`{name}` is not known. If it is a new field, it lacks a bound {side} it");
        let fix = likely_name(name, self.visible.iter().map(|it| &*it.0));
        Mistake::new(
            place,
            cause,
            fix.unwrap_or(format!("write both bounds, as in `1 <= {name} <= 100`")),
        )
    }

    /// New names with commas between them.
    fn group(&mut self, line: &mut Cursor<'_>) -> Result<Vec<Field>, Mistake> {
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

    /// `x`, `A[N]`, `p[2..N]` or `A[H][W]`
    fn new_field(&mut self, line: &mut Cursor<'_>) -> Result<Field, Mistake> {
        let name = line.expect_name(FIELD)?;
        let last = |this: &mut Self, line: &mut Cursor<'_>| {
            let term = this.amount(line)?;
            line.expect("]", "close the bracket").map(|()| term)
        };
        let brackets = if line.eat("[") {
            let first = self.amount(line)?;
            if line.eat(".") {
                line.expect(".", "write `p[2..N]`")?;
                Brackets::FirstAndLast(first, last(self, line)?)
            } else {
                line.expect("]", "close the bracket")?;
                if line.eat("[") {
                    Brackets::RowsAndColumns(first, last(self, line)?)
                } else {
                    Brackets::Length(first)
                }
            }
        } else {
            self.check_subscript(&name.text, name.place)?;
            Brackets::None
        };
        self.visible.push((name.text.clone(), matches!(brackets, Brackets::None)));
        Ok(Field { name, brackets })
    }

    fn permutation(&mut self, line: &mut Cursor<'_>) -> Ranged {
        let (place, field) = (line.place(), self.new_field(line)?);
        let length = match &field.brackets {
            Brackets::Length(length) => length.clone(),
            Brackets::FirstAndLast(first, last) => first.length_to(last),
            _ => {
                return Err(Mistake::new(
                    place,
                    "a permutation is a list",
                    "write `permutation P[N]`",
                ));
            }
        };
        Ok((
            vec![vec![field]],
            Range::Chain([Term::number(place, 1), length], vec![(AtMost, place); 2]),
        ))
    }

    /// `|x|, |y| <= 9`
    fn absolute(&mut self, line: &mut Cursor<'_>) -> Ranged {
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
        Ok((vec![group], Range::Chain([high.clone().negated(place), high], vec![(sign, place); 2])))
    }

    /// `x, y in {1, 2, 5}`, or `x in bag`
    fn members(&mut self, line: &mut Cursor<'_>) -> Ranged {
        let (group, mut members) = (self.group(line)?, Vec::new());
        line.eat_in();
        if !line.eat("{") {
            return Ok((vec![group], Range::Within(line.expect_name(FIELD)?)));
        }
        while members.is_empty() || line.eat(",") {
            let at = line.place();
            members.push(self.amount(line).map_err(|_| super::super::no_constant(at))?);
        }
        line.expect("}", "close the brace")?;
        Ok((vec![group], Range::Set(members)))
    }
}

fn ends_a_field(mut line: Cursor<'_>) -> bool {
    line.is_at_the_end() || line.peek() == Some(",") || line.eat_word("where")
}

pub(super) fn is_a_set_ahead(mut line: Cursor<'_>) -> bool {
    while skip_a_field(&mut line).is_some() {
        if !line.eat(",") {
            return line.eat_in() && (line.peek() == Some("{") || line.name().is_some());
        }
    }
    false
}

/// Passes over a name and its brackets, and gives the name.
fn skip_a_field<'t>(line: &mut Cursor<'t>) -> Option<&'t str> {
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
    let Some(number) = ahead.number().filter(|_| ends_a_field(ahead)) else { return Ok(None) };
    *line = ahead;
    let (number, places) = Expression::read_number(place, &number)?;
    Ok(Some(shown(sign * number, places).to_string()))
}
