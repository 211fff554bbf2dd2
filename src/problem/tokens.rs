//! Comparing two outputs token by token.

use std::iter::repeat_n;

/// Where a report marks the first difference of two outputs.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// At the first character that differs, line by line.
    Character,
    /// At the token with this index.
    Token(usize),
    /// Nowhere, as a right output may differ too.
    Nowhere,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Comparison {
    /// How far numbers may be off, absolutely or relatively.
    pub(crate) tolerance: Option<f64>,
    pub(crate) ignores_case: bool,
}

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

impl Comparison {
    /// The index of the first token that differs, or that one side lacks.
    pub(crate) fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<usize> {
        if expected == actual {
            return None;
        }
        let (mut right, mut given) = (tokens(expected), tokens(actual));
        let pairs = std::iter::repeat_with(|| (right.next(), given.next()));
        pairs.take_while(|pair| *pair != (None, None)).position(|pair| match pair {
            (Some(right), Some(given)) => !self.matches(right, given),
            _ => true,
        })
    }

    pub(crate) fn mark(self, expected: &str, actual: &str) -> Mark {
        self.first_difference(expected.as_bytes(), actual.as_bytes())
            .map_or(Mark::Nowhere, Mark::Token)
    }

    fn matches(self, right: &[u8], given: &[u8]) -> bool {
        let is_near = |tolerance: f64| {
            let error = error(str::from_utf8(right).ok()?, str::from_utf8(given).ok()?)?;
            // A difference of exactly the tolerance must not fail by its rounding.
            Some(error <= tolerance * (1.0 + 1e-9))
        };
        right == given
            || self.ignores_case && right.eq_ignore_ascii_case(given)
            || self.tolerance.and_then(is_near) == Some(true)
    }
}

/// The first two tokens in the same place that are whole numbers, and differ.
pub(crate) fn unequal_integers(expected: &[u8], actual: &[u8]) -> Option<[String; 2]> {
    let is_whole = |token: &&str| !token.contains('.') && Plain::of(token).is_some();
    tokens(expected).zip(tokens(actual)).filter(|(right, given)| right != given).find_map(|pair| {
        let [right, given] = [pair.0, pair.1].map(|it| str::from_utf8(it).ok().filter(is_whole));
        (error(right?, given?)? > 0.0).then_some([right?.to_owned(), given?.to_owned()])
    })
}

/// How far a number is off: relatively, or absolutely if that is less.
fn error(right: &str, given: &str) -> Option<f64> {
    if let Some((right, given)) =
        Plain::of(right).zip(Plain::of(given)).filter(|(a, b)| a.is_negative == b.is_negative)
    {
        return right.error(&given);
    }
    let [right, given] = [right, given].map(|it| it.parse().ok().filter(|it: &f64| it.is_finite()));
    Some((right? - given?).abs() / right?.abs().max(1.0))
}

/// A number without an exponent. A float would lose all but its first 16 digits.
struct Plain<'a> {
    is_negative: bool,
    whole: &'a str,
    fraction: &'a str,
}

impl<'a> Plain<'a> {
    fn of(token: &'a str) -> Option<Self> {
        let unsigned = token.strip_prefix(['-', '+']).unwrap_or(token);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_plain = !whole.is_empty()
            && whole.bytes().chain(fraction.bytes()).all(|it| it.is_ascii_digit());
        is_plain.then(|| Self {
            is_negative: token.starts_with('-'),
            whole: whole.trim_start_matches('0'),
            fraction,
        })
    }

    /// Subtracts digit by digit, and rounds only the result.
    fn error(&self, given: &Self) -> Option<f64> {
        let (width, places) = (
            self.whole.len().max(given.whole.len()),
            self.fraction.len().max(given.fraction.len()),
        );
        let digits = |it: &Self| -> Vec<u8> {
            let written = it.whole.bytes().chain(it.fraction.bytes());
            repeat_n(b'0', 1 + width - it.whole.len())
                .chain(written)
                .chain(repeat_n(b'0', places - it.fraction.len()))
                .collect()
        };
        let (right, mut sides) = (digits(self), [digits(self), digits(given)]);
        sides.sort();
        let ([low, mut gap], mut borrow) = (sides, 0);
        for (digit, taken) in gap.iter_mut().zip(low).rev() {
            let rest = *digit + 10 - taken - borrow;
            (*digit, borrow) = (b'0' + rest % 10, u8::from(rest < 10));
        }
        // Both are scaled alike, so that neither overflows.
        let exponent = places + self.whole.len();
        let value = |digits: &[u8]| {
            format!("{}e-{exponent}", str::from_utf8(digits).ok()?).parse::<f64>().ok()
        };
        Some(value(&gap)? / if self.whole.is_empty() { 1.0 } else { value(&right)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_is_exact_on_numbers_of_any_length() {
        let (long, longer) = ("9".repeat(400), format!("1{}", "0".repeat(400)));
        for (right, given, tolerance, is_near) in [
            ("1000000000000000001", "1000000000000000002", 1e-20, false),
            ("1000000000000000001", "1000000000000000002", 1e-18, true),
            (&long, &longer, 1e-9, true),
            (&long, &long.replacen('9', "8", 1), 1e-9, false),
            ("0.1", "0.100001", 1e-6, true),
            ("0.1", "0.1000011", 1e-6, false),
            ("-200", "-200.02", 1e-4, true),
            ("200", "-200", 1e-4, false),
            ("-0.0", "0", 0.0, true),
            ("1e3", "1000.0001", 1e-6, true),
            ("1", "nan", 9.0, false),
        ] {
            let comparison = Comparison { tolerance: Some(tolerance), ignores_case: false };
            assert_eq!(comparison.matches(right.as_bytes(), given.as_bytes()), is_near, "{given}");
        }
    }
}
