//! Expected beside actual, with the first difference marked.

use std::fmt::{self, Formatter};

use crate::problem::Mark;
use crate::text::{clip, escape, judged_lines};

/// The most characters of a line that a column shows, and how many of them precede a difference.
const COLUMN: usize = 35;
const LEAD: usize = 20;

/// The most lines that are shown.
const ROWS: usize = 4;

pub(super) fn side_by_side(
    f: &mut Formatter<'_>,
    headings: [&str; 2],
    sides: [&str; 2],
    mark: Mark,
) -> fmt::Result {
    let lines = sides.map(|side| judged_lines(side).count());
    let difference = match mark {
        Mark::Character => first_difference(sides[0], sides[1]).map(|place| [place; 2]),
        Mark::Token(index) => Some(sides.map(|side| place_of_token(side, index))),
        Mark::Nowhere => None,
    };
    let places = difference.unwrap_or_default();
    // The two marked lines stand side by side, under the number of the expected one.
    let (marked, actual_marked) = (places[0].0, places[1].0);
    let own_row = |side: usize, row: usize| (row + places[side].0).checked_sub(marked);
    let rows = lines[0].max((lines[1] + marked).saturating_sub(actual_marked));
    let top = if marked < ROWS { 0 } else { marked + 2 - ROWS };
    let skipped = places.map(|(_, column)| if column < COLUMN - 4 { 0 } else { column - LEAD });

    let line = |side: usize, row: usize| judged_lines(sides[side]).nth(own_row(side, row)?);
    let cell = |side: usize, row: usize| match line(side, row) {
        Some(line) => window(line, skipped[side]),
        None if row == marked => "(nothing)".to_owned(),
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
            let [left, right] = [0, 1].map(|side| {
                let before = line(side, row).unwrap_or_default().chars().take(places[side].1);
                " ".repeat(window(&before.collect::<String>(), skipped[side]).chars().count()) + "^"
            });
            put("", "", &left, &right)?;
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

/// The line and the character at which a token starts. One that is missing starts a new line.
fn place_of_token(text: &str, mut index: usize) -> (usize, usize) {
    for (row, line) in judged_lines(text).enumerate() {
        let (mut column, mut is_in_a_token) = (0, false);
        for character in line.chars() {
            let starts = !is_in_a_token && !character.is_ascii_whitespace();
            if starts && index == 0 {
                return (row, column);
            }
            (column, index) = (column + 1, index - usize::from(starts));
            is_in_a_token = !character.is_ascii_whitespace();
        }
    }
    (judged_lines(text).count(), 0)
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
        let text = fmt::from_fn(|f| {
            side_by_side(f, ["expected", "actual"], [expected, actual], Mark::Character)
        })
        .to_string();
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
