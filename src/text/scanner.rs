//! Tokens, one at a time.

use std::fmt::{self, Display};
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use super::decode::{decode, is_marked};
use super::{ParseError, line_ends};

/// How closely an input is held to the statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// The statement's own ranges, spellings and lines, in plain ASCII.
    Strict,
    /// A file as people save it, with any values for which the question still makes sense.
    Lenient,
}

/// Splits an input into tokens, and knows where each stands when one is wrong.
///
/// [`Problem::parse`](crate::Problem::parse) is handed one.
#[derive(Debug)]
pub struct Scanner<'a> {
    text: &'a [u8],
    rules: Rules,
    /// The token that was read last.
    token: Range<usize>,
    /// The line breaks due before the next token, once the layout is being checked.
    breaks_due: Option<usize>,
    /// The empty lines that may come before the next token, or may not.
    spare_breaks: usize,
    /// Whether it only tries the text, so that no error needs a place or a wording.
    is_a_probe: bool,
}

impl<'a> Scanner<'a> {
    /// Runs `parse` on a whole file, which must hold nothing more.
    pub(crate) fn read<T>(
        bytes: &[u8],
        rules: Rules,
        parse: impl FnOnce(&mut Scanner<'_>) -> Result<T, ParseError>,
    ) -> Result<T, ParseError> {
        if rules == Rules::Strict && is_marked(bytes) {
            let error = ParseError::at(&decode(bytes), 0..0, "plain ASCII".to_owned());
            return Err(error.found("a byte-order mark"));
        }
        let text = if rules == Rules::Lenient { decode(bytes) } else { bytes.into() };
        let mut scanner = Scanner { rules, ..Scanner::over(&text) };
        let parsed = parse(&mut scanner)?;
        scanner.advance();
        if scanner.token.is_empty() {
            Ok(parsed)
        } else {
            Err(scanner.reject("the end of the input"))
        }
    }

    /// A lenient scanner of text that needs no decoding.
    pub(crate) fn over(text: &'a [u8]) -> Self {
        Self {
            text,
            rules: Rules::Lenient,
            token: 0..0,
            breaks_due: None,
            spare_breaks: 0,
            is_a_probe: false,
        }
    }

    /// Another scanner at the same place.
    pub(crate) fn fork(&self) -> Self {
        Self { token: self.token.clone(), ..*self }
    }

    /// Another at the same place, whose errors are cheap and say nothing. It takes any line breaks.
    pub(crate) fn probe(&self) -> Self {
        Self { is_a_probe: true, ..self.fork() }
    }

    /// The next token, which is empty at the end.
    pub(crate) fn peek(&self) -> &'a [u8] {
        let mut ahead = self.fork();
        ahead.advance();
        &self.text[ahead.token]
    }

    pub(crate) fn is_at_a_lines_end(&self) -> bool {
        line_ends(self.fork().advance()).next().is_some()
    }

    /// Says that an empty line may stand here.
    pub(crate) fn allow_empty_line(&mut self) {
        self.spare_breaks += 1;
    }

    /// As [`token`](Self::token), for all of the next line that is not empty.
    pub(crate) fn whole_line<T>(
        &mut self,
        expected: impl Display,
        convert: impl Fn(&'a str) -> Option<T>,
    ) -> Result<T, ParseError> {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let line_end = |from: usize| {
            self.text[from..].iter().position(is_break).map_or(self.text.len(), |it| from + it)
        };
        let mut start = self.token.end;
        if !self.token.is_empty() && self.text[start..line_end(start)].trim_ascii().is_empty() {
            start = line_end(start);
        }
        start += self.text[start..].iter().take_while(|byte| is_break(byte)).count();
        self.token = start..line_end(start);
        (self.breaks_due, self.spare_breaks) = (self.breaks_due.map(|_| 0), 0);
        let line =
            str::from_utf8(&self.text[self.token.clone()]).ok().filter(|line| !line.is_empty());
        let trimmed = line.map(str::trim_end).filter(|_| self.rules == Rules::Lenient);
        line.and_then(&convert)
            .or_else(|| trimmed.and_then(&convert))
            .ok_or_else(|| self.reject(expected))
    }

    /// The rules that this input is held to.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Says that the statement starts a line here.
    ///
    /// Line breaks carry no meaning until a parser calls this. From then on, strict rules allow
    /// them at these places alone.
    pub fn start_line(&mut self) {
        if self.rules == Rules::Strict {
            self.breaks_due = Some(usize::from(!self.token.is_empty()));
        }
    }

    /// Reads a token and converts it with `convert`.
    ///
    /// # Errors
    /// If the input has ended or `convert` gives `None`: the message says that `expected` was.
    pub fn token<T>(
        &mut self,
        expected: impl Display,
        convert: impl FnOnce(&'a str) -> Option<T>,
    ) -> Result<T, ParseError> {
        let gap = self.advance();
        let token = str::from_utf8(&self.text[self.token.clone()]).ok();
        let Some(value) = token.filter(|token| !token.is_empty()).and_then(convert) else {
            return Err(self.reject(expected));
        };
        let spare = std::mem::take(&mut self.spare_breaks);
        if let Some(due) = self.breaks_due.filter(|_| !self.is_a_probe) {
            self.breaks_due = Some(0);
            let breaks = match gap {
                b" " => 0,
                b"\n" => 1,
                _ => line_ends(gap).count(),
            };
            if !(due..=due + spare).contains(&breaks) {
                let (place, found) = match (due, breaks) {
                    (0, _) => ("with no line break before it", "one"),
                    (_, 0) => ("on a new line", "it on the same line"),
                    _ => ("on the next line", "a blank line before it"),
                };
                return Err(self.reject(format_args!("{expected} {place}")).found(found));
            }
        }
        Ok(value)
    }

    /// Reads the number called `name`, whole or with a fraction as `T` is. Strict rules allow no
    /// plus sign, no leading zero and no exponent.
    ///
    /// # Errors
    /// If the next token is missing, is no number, or lies outside `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        name: impl Display,
        range: RangeInclusive<T>,
    ) -> Result<T, ParseError> {
        let lenient = self.rules == Rules::Lenient;
        let has_fractions = || "0.5".parse::<T>().is_ok();
        let expected = fmt::from_fn(|f| {
            let kind = if has_fractions() { "a number" } else { "a whole number" };
            write!(f, "{name} ({kind} from {} to {})", range.start(), range.end())
        });
        self.token(expected, |token| {
            let value: T = token.parse().ok()?;
            let is_spelled_well = if lenient {
                // A float would also take `inf`.
                token.bytes().any(|byte| byte.is_ascii_digit()) || !has_fractions()
            } else {
                is_plain_number(token.as_bytes()) || !has_fractions() && value.to_string() == token
            };
            (is_spelled_well && range.contains(&value)).then_some(value)
        })
    }

    /// An error about the token that was read last: `expected` should have stood there.
    pub fn reject(&self, expected: impl Display) -> ParseError {
        if self.is_a_probe {
            return ParseError::at(&[], 0..0, String::new());
        }
        ParseError::at(self.text, self.token.clone(), expected.to_string())
    }

    /// Moves to the next token, which is empty at the end, and returns the blanks before it.
    fn advance(&mut self) -> &'a [u8] {
        let previous = self.token.end;
        let mut start = previous;
        while let Some(width) = self.blank_at(start) {
            start += width;
        }
        let visible = self.text[start..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
        let end = (start + visible..self.text.len()).find(|&at| self.blank_at(at).is_some());
        let has_ended = start == self.text.len();
        self.token =
            if has_ended { previous..previous } else { start..end.unwrap_or(self.text.len()) };
        &self.text[previous..start]
    }

    /// The length in bytes of the blank that starts at `at`, if one does.
    #[inline]
    fn blank_at(&self, at: usize) -> Option<usize> {
        match (self.text.get(at)?, self.rules) {
            (b' ' | b'\t' | b'\n' | b'\r', _) => Some(1),
            (b'!'..=b'~', _) | (_, Rules::Strict) => None,
            (_, Rules::Lenient) => wide_blank(&self.text[at..]),
        }
    }
}

/// The length in bytes of the blank with which `text` starts, if it does.
#[cold]
fn wide_blank(text: &[u8]) -> Option<usize> {
    let chunk = text[..text.len().min(char::MAX_LEN_UTF8)].utf8_chunks().next()?;
    let character = chunk.valid().chars().next()?;
    character.is_whitespace().then_some(character.len_utf8())
}

/// Whether a number is written as statements write them: `0`, `-12` or `3.50`.
pub(crate) fn is_plain_number(token: &[u8]) -> bool {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let (whole, rest) =
        unsigned.split_at(unsigned.iter().take_while(|it| it.is_ascii_digit()).count());
    let has_plain_fraction = match rest {
        [] => true,
        [b'.', places @ ..] => !places.is_empty() && places.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    let is_minus_zero = token.starts_with(b"-") && unsigned.iter().all(|it| b"0.".contains(it));
    matches!(whole, [b'0'] | [b'1'..=b'9', ..]) && has_plain_fraction && !is_minus_zero
}

#[cfg(test)]
mod tests {
    use super::Rules::{Lenient, Strict};
    use super::*;

    /// Reads a line of two digits and then a line of one.
    fn read(text: impl AsRef<[u8]>, rules: Rules) -> Result<[u8; 3], String> {
        let parsed = Scanner::read(text.as_ref(), rules, |scanner| {
            scanner.start_line();
            let (a, b) = (scanner.number("a", 1..=9)?, scanner.number("b", 1..=9)?);
            scanner.start_line();
            Ok([a, b, scanner.number("c", 1..=9)?])
        });
        parsed.map_err(|error| error.to_string().replace(" (a whole number from 1 to 9)", ""))
    }

    #[test]
    fn strict_rules_allow_what_any_judge_program_reads() {
        for text in ["1 2\n3\n", "1\t2 \r\n3", "1 2\n3\n\n"] {
            assert_eq!(read(text, Strict), Ok([1, 2, 3]), "{text:?}");
        }
    }

    #[test]
    fn lenient_rules_allow_what_strict_ones_name() {
        for (text, message) in [
            ("\u{feff}1 2\n3", "1, column 1: expected plain ASCII, found a byte-order mark"),
            ("1\u{a0}2\n3", r"1, column 1: expected a, found `1\u{a0}2`"),
            ("1 2\n3\n\x1a", r"3, column 1: expected the end of the input, found `\u{1a}`"),
            ("1 02\n3", "1, column 3: expected b, found `02`"),
            ("1\n2\n3", "2, column 1: expected b with no line break before it, found one"),
            ("1 2 3", "1, column 5: expected c on a new line, found it on the same line"),
            ("1 2\n\n3", "3, column 1: expected c on the next line, found a blank line before it"),
        ] {
            assert_eq!(read(text, Lenient), Ok([1, 2, 3]), "{text:?}");
            assert_eq!(read(text, Strict), Err(format!("line {message}")));
        }
    }

    #[test]
    fn a_number_with_a_fraction_is_read_as_statements_write_it() {
        let read = |text: &str, rules| {
            let parse = |it: &mut Scanner<'_>| it.number("x", -9.5..=f64::INFINITY);
            Scanner::read(text.as_bytes(), rules, parse).map_err(|error| error.to_string())
        };
        for (text, value) in [("1.50", 1.5), ("2.0", 2.0), ("2", 2.0), ("-0.10", -0.1)] {
            assert_eq!((read(text, Strict), read(text, Lenient)), (Ok(value), Ok(value)));
        }
        for text in ["+1.5", "01.5", ".5", "5.", "1e2", "-0.0"] {
            assert!(read(text, Strict).is_err() && read(text, Lenient).is_ok(), "{text}");
        }
        for (text, rules) in ["inf", "NaN", "-9.6"].into_iter().zip([Lenient, Strict, Lenient]) {
            assert!(read(text, rules).unwrap_err().contains("x (a number from -9.5 to inf)"));
        }
        assert!(read("inf", Strict).is_err());
    }

    #[test]
    fn mistakes_are_named_under_any_rules() {
        for (text, message) in [
            (&b""[..], "1, column 1: expected a, found the end of the input"),
            (b"1 2\n\n", "1, column 4: expected c, found the end of the input"),
            (b"1 0\n3", "1, column 3: expected b, found `0`"),
            (b"1 two\n3", "1, column 3: expected b, found `two`"),
            (b"1 \xff\n3", "1, column 3: expected b, found `\u{fffd}`"),
            (b"1 2\n3 4", "2, column 3: expected the end of the input, found `4`"),
        ] {
            for rules in [Strict, Lenient] {
                assert_eq!(read(text, rules), Err(format!("line {message}")));
            }
        }
    }
}
