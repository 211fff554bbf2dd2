//! One number of an input: its bounds, its spelling, and what its field has reached.

use std::fmt::{self, Display};

use super::{Domain, Id, shown};
use crate::problem::{ParseError, Rules, Scanner};
use crate::text::is_plain_number;

/// A number to be read or made. A decimal is a whole number of its last place.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) id: Id,
    pub(crate) name: &'a str,
    /// The statement's bounds.
    pub(crate) range: (i128, i128),
    /// The part of them that leaves room for what follows.
    pub(crate) allowed: (i128, i128),
    /// The most that is drawn, where more would crowd what follows.
    pub(crate) typical_high: i128,
    /// How many follow in a falling series. It is drawn high enough to leave them their share.
    pub(crate) falls_before: usize,
    pub(crate) domain: &'a Domain,
    pub(crate) places: u32,
}

impl<'a> Field<'a> {
    pub(crate) fn new(id: Id, name: &'a str, low: i128, high: i128) -> Self {
        Self {
            id,
            name,
            range: (low, high),
            allowed: (low, high),
            typical_high: high,
            falls_before: 0,
            domain: &Domain::All,
            places: 0,
        }
    }

    /// The same field, which must be at least `low` and at most `high` in any input that is made.
    pub(crate) fn within(self, low: i128, high: i128) -> Self {
        Self { allowed: (self.allowed.0.max(low), self.allowed.1.min(high)), ..self }
    }

    pub(super) fn read(&self, scanner: &mut Scanner<'_>) -> Result<i128, ParseError> {
        let is_strict = scanner.rules() == Rules::Strict;
        let expected = fmt::from_fn(|f| {
            let (name, [low, high]) = (self.name, self.shown_range());
            match (self.domain, self.places) {
                (Domain::Set(..) | Domain::Bag(_), _) | (_, 0) => {
                    write!(f, "{name} ({} from {low} to {high})", self.domain)
                }
                (_, most) => {
                    write!(f, "{name} (a number from {low} to {high}, to at most {most} places)")
                }
            }
        });
        scanner.token(expected, |token| {
            let number = if self.places == 0 { whole(token) } else { scaled(token, self.places) }?;
            let is_spelled_well = !is_strict
                || token.starts_with(|it| matches!(it, '1'..='9')) && self.places == 0
                || is_plain_number(token.as_bytes());
            let is_within = (self.range.0..=self.range.1).contains(&number);
            (is_spelled_well && is_within && self.domain.contains(number)).then_some(number)
        })
    }

    #[inline]
    pub(super) fn print(&self, number: i128, text: &mut String) {
        match i64::try_from(number) {
            Ok(number) if self.places == 0 => text.push_str(itoa::Buffer::new().format(number)),
            _ => text.push_str(&shown(number, self.places).to_string()),
        }
    }

    fn shown_range(&self) -> [impl Display; 2] {
        [self.range.0, self.range.1].map(|bound| shown(bound, self.places))
    }

    /// What was expected of a field that has no value to take.
    pub(super) fn emptiness(&self) -> String {
        let (name, [from, to]) = (self.name, self.shown_range());
        if self.range.0 > self.range.1 {
            format!("a value for {name}, but its range from {from} to {to} is empty")
        } else {
            format!("a value for {name} from {from} to {to} that leaves room for the rest")
        }
    }
}

/// Twice the even share of a range, so that a series of `left` more ends near its end on average.
pub(super) fn share((low, high): (i128, i128), left: usize) -> i128 {
    (2 * (high - low) + left as i128) / (left as i128 + 1)
}

fn whole(token: &str) -> Option<i128> {
    // Parsing 64 bits is several times quicker.
    token.parse::<i64>().map(i128::from).or_else(|_| token.parse()).ok()
}

/// A decimal as a whole number of its last place, if it has no more than these places.
pub(crate) fn scaled(token: &str, places: u32) -> Option<i128> {
    let (whole, fraction) = token.split_once('.').unwrap_or((token, ""));
    let missing = places.checked_sub(u32::try_from(fraction.len()).ok()?)?;
    let digits: i128 = [whole, fraction].concat().parse().ok()?;
    let is_plain = fraction.bytes().all(|byte| byte.is_ascii_digit());
    digits.checked_mul(10_i128.checked_pow(missing)?).filter(|_| is_plain)
}

/// What an input holds of one field.
#[derive(Clone, Debug, Default)]
pub(crate) struct Site {
    pub(crate) id: Id,
    pub(crate) name: String,
    /// The names of its branches, if it is a choice of forms.
    pub(super) branches: Vec<String>,
    /// Its letters, if it is a word.
    pub(super) alphabet: Vec<u8>,
    pub(crate) reach: Reach,
    /// Whether it was kept lower, for lack of room for what it counts.
    pub(super) is_cramped: bool,
    pub(super) is_in_a_repeat: bool,
    /// The site that last came after this one.
    pub(super) successor: usize,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// How often the field came.
    pub(crate) times: usize,
    pub(crate) highest: i128,
    /// The furthest that it came from zero.
    pub(crate) magnitude: u128,
    /// The highest that its upper bound was.
    pub(super) bound: i128,
    pub(crate) places: u32,
    /// Whether it was at its lower bound, and at its upper one.
    pub(super) bounds: [bool; 2],
    /// A bit for each branch that was taken.
    pub(super) branches: u128,
}

impl Site {
    #[inline]
    pub(super) fn see(&mut self, number: i128, (low, high): (i128, i128), places: u32) {
        let reach = &mut self.reach;
        reach.highest = if reach.times == 0 { number } else { reach.highest.max(number) };
        reach.magnitude = reach.magnitude.max(number.unsigned_abs());
        reach.bound = reach.bound.max(high);
        reach.times += 1;
        reach.places = places;
        reach.bounds[0] |= number == low;
        reach.bounds[1] |= number == high;
    }

    /// What this field could reach, and whether it did.
    pub(super) fn marks(&self, name: &str) -> Vec<(String, bool)> {
        let reach = &self.reach;
        let taken = |(index, branch): (usize, &String)| {
            (
                format!("{name}: {branch}"),
                reach.branches.checked_shr(index as u32).is_some_and(|it| it & 1 == 1),
            )
        };
        let mut marks: Vec<_> =
            self.branches.iter().enumerate().take(u128::BITS as usize).map(taken).collect();
        if reach.times > 0 {
            marks.extend([
                (format!("{name} = min"), reach.bounds[0]),
                (format!("{name} = max"), reach.bounds[1]),
            ]);
        }
        marks
    }
}
