//! Values and foreign text, made fit for a message.

use std::fmt;

/// Spells out every character that would be invisible on a terminal, or would act on it.
pub(crate) fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' | '\'' | '"' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}

/// At most `width` characters, the last an ellipsis if any are left out.
pub(crate) fn clip(text: &str, width: usize) -> String {
    match text.chars().nth(width) {
        None => text.to_owned(),
        Some(_) => text.chars().take(width - 1).chain(['…']).collect(),
    }
}

/// A number that prints with commas between its thousands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Count(pub(crate) u64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            0..1000 => f.pad(&self.0.to_string()),
            _ => f.pad(&format!("{},{:03}", Count(self.0 / 1000), self.0 % 1000)),
        }
    }
}

/// "1 card", "2 cards".
pub(crate) fn plural(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", Count(count), if count == 1 { "" } else { "s" })
}

/// The most lines of an input that are shown, and the most characters of each.
const INPUT_LINES: usize = 9;
const INPUT_WIDTH: usize = 76;

/// Whether an [`excerpt`] leaves anything out.
pub(crate) fn is_abridged(input: &str) -> bool {
    input.lines().enumerate().any(|(index, line)| index >= INPUT_LINES || line.len() > INPUT_WIDTH)
}

/// Several lines on one, cut to a width.
pub(crate) fn on_one_line(text: &str, width: usize) -> String {
    let start = &text[..text.floor_char_boundary(8 * width)];
    clip(&start.trim().replace('\n', " / "), width)
}

/// The first and the last lines of an input, indented, each with its middle left out if long.
pub(crate) fn excerpt(input: &str) -> String {
    let lines: Vec<&str> = input.lines().collect();
    let shown = |lines: &[&str]| lines.iter().map(|line| shortened(line)).collect::<String>();
    if lines.len() <= INPUT_LINES {
        return shown(&lines);
    }
    let (head, tail) = (&lines[..INPUT_LINES - 4], &lines[lines.len() - 2..]);
    let hidden = Count((lines.len() - head.len() - tail.len()) as u64);
    format!("{}  … {hidden} more lines\n{}", shown(head), shown(tail))
}

fn shortened(line: &str) -> String {
    const TAIL: usize = 18;
    if line.len() <= INPUT_WIDTH {
        return format!("  {}\n", escape(line));
    }
    let head = &line[..line.floor_char_boundary(INPUT_WIDTH - TAIL - 2)];
    let tail = &line[line.ceil_char_boundary(line.len() - TAIL)..];
    let head = head.rsplit_once(' ').map_or(head, |(whole_tokens, _)| whole_tokens);
    let tail = tail.split_once(' ').map_or(tail, |(_, whole_tokens)| whole_tokens);
    format!("  {} … {}\n", escape(head), escape(tail))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_a_terminal_would_hide_or_obey_is_escaped() {
        assert_eq!(escape("a\x1b[2J\0\r\u{202e}\u{a0}"), r"a\u{1b}[2J\0\r\u{202e}\u{a0}");
        assert_eq!(escape(r#"牌 é 'a' "b" \"#), r#"牌 é 'a' "b" \"#);
    }

    #[test]
    fn counts_read_as_prose() {
        assert_eq!(plural(1, "card"), "1 card");
        assert_eq!(plural(999, "card"), "999 cards");
        assert_eq!(plural(1_002_000, "card"), "1,002,000 cards");
    }
}
