//! A mistake in an input, and where it stands.

use std::ops::Range;

use super::escape;

/// The most bytes of a line that a message shows before a mistake, of it, and after it.
const WINDOW: usize = 32;

/// What was expected in an input, what was found, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: expected {expected}, found {found}")]
pub struct ParseError {
    /// The line, counted from 1. LF, CRLF and CR each end one.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
    expected: String,
    found: String,
    excerpt: String,
}

impl ParseError {
    /// An error about the token at `span`; an empty span stands for the end of the input.
    pub(crate) fn at(text: &[u8], span: Range<usize>, expected: String) -> Self {
        let is_break = |byte: &u8| matches!(byte, b'\n' | b'\r');
        let before = &text[..span.start];
        let lead = before.rsplit(is_break).next().unwrap_or_default();
        let column = 1 + lead.iter().filter(|byte| starts_character(**byte)).count();

        let token = head(&text[span.clone()]);
        let found =
            if span.is_empty() { "the end of the input".to_owned() } else { format!("`{token}`") };
        let (lead, rest) = (tail(lead), text[span.end..].split(is_break).next());
        let excerpt = format!(
            "{lead}{token}{}\n{}{}",
            head(rest.unwrap_or_default()),
            " ".repeat(lead.chars().count()),
            "^".repeat(token.chars().count().max(1)),
        );
        Self { line: 1 + line_ends(before).count(), column, expected, found, excerpt }
    }

    /// Names what was found, where the token alone would not tell.
    pub(crate) fn found(self, found: &str) -> Self {
        Self { found: found.to_owned(), ..self }
    }

    /// Two lines that are safe to print: the text around the mistake, and carets under it.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }
}

/// Where each line ends: at an LF, or at a CR that stands alone.
pub(crate) fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let is_an_end = |&at: &usize| match text[at] {
        b'\r' => text.get(at + 1) != Some(&b'\n'),
        byte => byte == b'\n',
    };
    (0..text.len()).filter(is_an_end)
}

fn starts_character(byte: u8) -> bool {
    !(0x80..0xc0).contains(&byte)
}

fn head(text: &[u8]) -> String {
    match text.get(WINDOW) {
        None => shown(text),
        Some(_) => shown(&text[..boundary(text, WINDOW)]) + "…",
    }
}

fn tail(text: &[u8]) -> String {
    match text.len().saturating_sub(WINDOW) {
        0 => shown(text),
        cut => "…".to_owned() + &shown(&text[boundary(text, cut)..]),
    }
}

/// The start of the character that holds byte `at`, which is at most three bytes back.
fn boundary(text: &[u8], at: usize) -> usize {
    (at.saturating_sub(3)..=at).rfind(|&index| starts_character(text[index])).unwrap_or(at)
}

fn shown(text: &[u8]) -> String {
    escape(&String::from_utf8_lossy(text).replace('\t', " "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error_at_x(text: &str) -> ParseError {
        let start = text.find('x').unwrap();
        ParseError::at(text.as_bytes(), start..start + 1, "y".to_owned())
    }

    #[test]
    fn every_line_ending_counts_once_and_columns_count_characters() {
        let error = error_at_x("1\r\n2\r3\n\u{3000}4\tx 5\n6");
        assert_eq!(error.to_string(), "line 4, column 4: expected y, found `x`");
        assert_eq!(error.excerpt(), "\\u{3000}4 x 5\n          ^");
    }

    #[test]
    fn a_long_line_is_cut_between_characters() {
        let error = error_at_x(&format!("{0}x{0}", "牌".repeat(50)));
        let (line, _) = error.excerpt().split_once('\n').unwrap();
        assert_eq!(line, format!("…{}x{}…", "牌".repeat(11), "牌".repeat(10)));
        assert_eq!(error.column, 51);
    }
}
