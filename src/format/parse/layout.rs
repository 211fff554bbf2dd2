//! Lines, and the blocks that their indentation makes.

use std::cmp::Ordering;

use super::super::error::Mistake;
use super::super::tree::Piece;
use super::Parser;
use super::cursor::{Cursor, is_blank};
use super::first_tries::advised;

/// How deeply blocks and repeats may nest.
const MOST_NESTING: usize = 16;

/// A line that is neither blank nor a comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    /// Its indentation, if a tab stops at every fourth column and at every eighth.
    widths: [usize; 2],
    pub(super) cursor: Cursor<'a>,
}

pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for (number, piece) in (1..).zip(text.split('\n')) {
        let (end, indentation) =
            (start + piece.len(), piece.chars().take_while(|&it| is_blank(it)));
        let widths = [4, 8].map(|stop| {
            indentation
                .clone()
                .fold(0, |width, it| if it == '\t' { (width / stop + 1) * stop } else { width + 1 })
        });
        let mut cursor = Cursor::new(&text[..end], start);
        if !cursor.is_at_the_end() {
            lines.push(Line { number, widths, cursor });
        }
        start = end + 1;
    }
    lines
}

pub(super) fn uneven(line: &Line<'_>) -> Mistake {
    let fix = "indent the lines of a block alike, and only below `repeat …:`, `either:` or `or:`";
    Mistake::new(line.cursor.at, "this line's indentation fits no block", fix)
}

impl Parser<'_> {
    /// How the next line's indentation compares with that of `other`.
    pub(super) fn next_indentation(&self, other: &Line<'_>) -> Result<Option<Ordering>, Mistake> {
        let Some(next) = self.lines.last() else { return Ok(None) };
        let [narrow, wide] = [0, 1].map(|stop| next.widths[stop].cmp(&other.widths[stop]));
        if narrow != wide {
            let cause =
                "tabs and blanks are mixed, so this line's block depends on the width of a tab";
            return Err(Mistake::new(next.cursor.at, cause, "indent with one of them alone"));
        }
        Ok(Some(narrow))
    }

    /// The lines that are indented below `head`.
    pub(super) fn block(&mut self, head: Option<&Line<'_>>) -> Result<Vec<Piece>, Mistake> {
        if let Some(head) = head
            && self.next_indentation(head)? != Some(Ordering::Greater)
        {
            return Err(Mistake::new(
                head.cursor.at,
                "no lines are indented below this one",
                "indent the lines that belong to it",
            ));
        }
        let Some(&first) = self.lines.last() else { return Ok(Vec::new()) };
        self.scoped(first.cursor.at, |this| {
            let mut statements = Vec::new();
            while let Some(order) = this.next_indentation(&first)?.filter(|order| order.is_ge()) {
                let Some(line) = this.lines.pop() else { break };
                if order.is_gt() {
                    return Err(uneven(&line));
                }
                this.line_number = line.number;
                statements.push(this.statement(line).map_err(|mistake| {
                    let text = line.cursor.raw();
                    if mistake.place > line.cursor.at + text.len() {
                        return mistake;
                    }
                    advised(mistake, (line.cursor.at, text), |word| this.is_known(word))
                })?);
            }
            Ok(statements)
        })
    }

    pub(super) fn scoped<T>(
        &mut self,
        place: usize,
        parse: impl FnOnce(&mut Self) -> Result<T, Mistake>,
    ) -> Result<T, Mistake> {
        if self.depth > MOST_NESTING {
            return Err(Mistake::new(
                place,
                format!("blocks may nest at most {MOST_NESTING} deep"),
                "leave the rest to --validator",
            ));
        }
        let visible = self.visible.len();
        self.depth += 1;
        let parsed = parse(self)?;
        self.visible.truncate(visible);
        self.depth -= 1;
        Ok(parsed)
    }
}
