//! Expected beside actual, with the first difference marked.

use std::fmt::{self, Formatter};

use crate::text::{clip, escape, judged_lines};

/// The most characters of a line that a column shows, and how many of them precede a difference.
const COLUMN: usize = 35;
const LEAD: usize = 20;

/// The most lines that are shown.
const ROWS: usize = 4;

pub(super) fn side_by_side(
    f: &mut Formatter<'_>,
    headings: [&str; 2],
    expected: &str,
    actual: &str,
) -> fmt::Result {
    let sides = [expected, actual];
    let lines = sides.map(|side| judged_lines(side).count());
    let rows = lines[0].max(lines[1]);
    let difference = first_difference(expected, actual);
    let (marked, column) = difference.unwrap_or_default();
    let top = if marked < ROWS { 0 } else { marked + 2 - ROWS };
    let skipped = if column < COLUMN - 4 { 0 } else { column - LEAD };

    let cell = |side: usize, row: usize| match judged_lines(sides[side]).nth(row) {
        Some(line) => window(line, skipped),
        None if row == lines[side] && row == marked => "(nothing)".to_owned(),
        None => String::new(),
    };
    let shown = top..rows.min(top + ROWS);
    let width =
        shown.clone().map(|row| cell(0, row).chars().count()).fold(headings[0].len(), usize::max);
    let gutter = shown.end.to_string().len();
    let mut put = |mark: &str, number: &str, left: &str, right: &str| {
        writeln!(f, "{}", format!("{mark:1} {number:>gutter$}  {left:width$} | {right}").trim_end())
    };

    put("", "", headings[0], headings[1])?;
    for row in shown.clone() {
        let is_marked = difference.is_some() && row == marked;
        put(
            if is_marked { ">" } else { "" },
            &(row + 1).to_string(),
            &cell(0, row),
            &cell(1, row),
        )?;
        if is_marked {
            let line = judged_lines(expected).nth(row).unwrap_or_default();
            let same = window(&line.chars().take(column).collect::<String>(), skipped);
            let caret = " ".repeat(same.chars().count()) + "^";
            put("", "", &caret, &caret)?;
        }
    }
    if shown.end < rows {
        let [left, right] = lines.map(|count| if count > shown.end { "…" } else { "" });
        put("", "", left, right)?;
    }
    Ok(())
}

/// The line and the character, both from 0, at which a judge would first see a difference.
fn first_difference(expected: &str, actual: &str) -> Option<(usize, usize)> {
    let (mut left, mut right) = (judged_lines(expected), judged_lines(actual));
    let pairs = std::iter::repeat_with(|| (left.next(), right.next()));
    let (row, (left, right)) =
        pairs.take_while(|pair| *pair != (None, None)).enumerate().find(|(_, (a, b))| a != b)?;
    let characters = left.unwrap_or_default().chars().zip(right.unwrap_or_default().chars());
    Some((row, characters.take_while(|(a, b)| a == b).count()))
}

/// The part of a line that fits a column, escaped.
fn window(line: &str, skipped: usize) -> String {
    let lead = if skipped > 0 { "…" } else { "" };
    let rest: String = line.chars().skip(skipped).take(COLUMN + 1).collect();
    clip(&(lead.to_owned() + &escape(&rest)), COLUMN)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(expected: &str, actual: &str) -> Vec<String> {
        let text =
            fmt::from_fn(|f| side_by_side(f, ["expected", "actual"], expected, actual)).to_string();
        text.lines().skip(1).map(str::to_owned).collect()
    }

    #[test]
    fn the_first_difference_is_marked_and_escaped() {
        let lines = ["  1  a        | a", r"> 2  bcd      | b\u{1b}d", "      ^       |  ^"];
        assert_eq!(shown("a\nbcd\n", "a \r\nb\x1bd\n"), lines);
    }

    #[test]
    fn a_missing_line_and_an_extra_one_are_named() {
        assert_eq!(shown("a\n", "")[0], "> 1  a        | (nothing)");
        assert_eq!(shown("a\n", "a\nb\n")[1], "> 2  (nothing) | b");
    }

    #[test]
    fn a_late_difference_is_brought_into_view() {
        let text = |mark: &str| "-\n".repeat(500) + &"x".repeat(99) + mark + &"y\n".repeat(99);
        let lines = shown(&text("A"), &text("B"));
        let (x, blanks) = ("x".repeat(LEAD), " ".repeat(LEAD + 1));
        assert_eq!(lines[2], format!("> 501  …{x}Ay | …{x}By"));
        assert_eq!(lines[3], format!("       {blanks}^  | {blanks}^"));
        assert_eq!(lines.len(), ROWS + 2);
    }
}
