//! A mistake in a description, told as a compiler would tell it.

use std::fmt::{self, Display, Formatter};

use crate::describe::Stop;
use crate::text::{ParseError, escape};

/// A mistake before it is set beside its line.
#[derive(Clone, Debug)]
pub(super) struct Mistake {
    /// The offset in the file.
    pub(super) place: usize,
    pub(super) cause: String,
    pub(super) fix: String,
}

impl Mistake {
    pub(super) fn new(place: usize, cause: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { place, cause: cause.into(), fix: fix.into() }
    }
}

impl From<Mistake> for Stop {
    fn from(Mistake { place, cause, fix }: Mistake) -> Self {
        Self::broken(place, cause, Some(fix))
    }
}

/// What is wrong with a description, where, and how it is likely mended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FormatError {
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    file: String,
    cause: String,
    excerpt: String,
    fix: String,
}

impl FormatError {
    /// On one line, without its excerpt.
    pub(super) fn in_brief(&self) -> String {
        let Self { line, column, file, cause, fix, .. } = self;
        format!("{file}:{line}:{column}: {cause}; {fix}")
    }

    pub(super) fn new(file: &str, text: &str, Mistake { place, cause, fix }: Mistake) -> Self {
        let start = text.floor_char_boundary(place);
        let is_in_a_word = |character: char| character.is_alphanumeric() || character == '_';
        let word = text[start..].find(|it| !is_in_a_word(it)).unwrap_or(text.len() - start);
        let sign =
            text[start..].chars().next().filter(|it| !it.is_whitespace()).map_or(0, char::len_utf8);
        let at = ParseError::at(text.as_bytes(), start..start + word.max(sign), String::new());
        let (file, excerpt) = (file.to_owned(), at.excerpt().to_owned());
        Self { line: at.line, column: at.column, file, cause, excerpt, fix }
    }
}

impl std::error::Error for FormatError {}

impl Display for FormatError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { line, column, file, cause, excerpt, fix } = self;
        let (text, marker) = excerpt.split_once('\n').unwrap_or_default();
        let gutter = " ".repeat(line.to_string().len());
        writeln!(f, "{}:{line}:{column}: {}", escape(file), escape(cause))?;
        write!(f, " {line} | {text}\n {gutter} | {marker}\n {gutter} = help: {}", escape(fix))
    }
}

/// Suggests one of the `visible` names that differs in case, or by one slip.
pub(crate) fn likely_name<'a>(
    name: &str,
    mut visible: impl DoubleEndedIterator<Item = &'a str>,
) -> Option<String> {
    let is_near = |other: &&str| {
        let same_start = name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        let same_end =
            name.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count();
        let longer = name.len().max(other.len());
        *other != name
            && (other.eq_ignore_ascii_case(name)
                || longer > 2 && same_start + same_end + 1 >= longer)
    };
    visible.rfind(is_near).map(|other| format!("did you mean `{other}`?"))
}
