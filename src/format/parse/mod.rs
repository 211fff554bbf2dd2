//! From the text of a description to its tree: its statements here, the rest in the parts.

mod cursor;
mod fields;
mod first_tries;
mod layout;
mod subscripts;
mod terms;
mod words;

use std::cmp::Ordering;

use self::cursor::Cursor;
use self::fields::is_a_set_ahead;
use self::layout::{Line, lines, uneven};
use super::error::Mistake;
use super::tree::Operator::{Equal, Unequal};
use super::tree::{Piece, RuleKind, Term, Word};
use crate::describe::{Graph, Polygon, Trend};

pub(super) const ORDERS: [(&str, Trend); 5] = [
    ("distinct", Trend::Distinct),
    ("increasing", Trend::Rising(1)),
    ("nondecreasing", Trend::Rising(0)),
    ("decreasing", Trend::Falling(1)),
    ("nonincreasing", Trend::Falling(0)),
];

/// The rules about two fields together.
pub(super) const PAIRS: [(&str, RuleKind); 6] = [
    ("tree", RuleKind::Graph(Graph::TREE)),
    ("simple", RuleKind::Graph(Graph::SIMPLE)),
    ("connected", RuleKind::Graph(Graph::CONNECTED)),
    ("acyclic", RuleKind::Graph(Graph::ACYCLIC)),
    ("convex", RuleKind::Polygon(Polygon::Convex)),
    ("polygon", RuleKind::Polygon(Polygon::Simple)),
];

struct Parser<'a> {
    text: &'a str,
    /// The lines to come, the next one last.
    lines: Vec<Line<'a>>,
    line_number: usize,
    /// The names at hand, and whether each is one number. They tell a bound from a new field, as in
    /// `1 <= a <= b, c <= d <= 9`, and a name from a keyword.
    visible: Vec<(String, bool)>,
    /// The open blocks, and the repeats among them.
    depth: usize,
    repeats: usize,
    /// The operands of the term at hand.
    operands: usize,
}

pub(super) fn parse(text: &str) -> Result<Vec<Piece>, Mistake> {
    let mut parser = Parser::new(text);
    let pieces = parser.block(None)?;
    parser.lines.last().map_or(Ok(pieces), |line| Err(uneven(line)))
}

/// A text that is one term, and nothing else.
pub(crate) fn term(text: &str) -> Option<Term> {
    let mut line = Cursor::new(text, 0);
    Parser::new(text).condition(&mut line).ok().filter(|_| line.raw().is_empty())
}

/// A text that is one word with its expression, as `S = [a-z]{1,N}` is.
pub(crate) fn word(text: &str) -> Option<Word> {
    let mut line = Cursor::new(text, 0);
    let Ok(Piece::Word(word)) = Parser::new(text).word(&mut line, false) else { return None };
    line.raw().is_empty().then_some(word)
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        let (lines, visible) = (lines(text).into_iter().rev().collect(), Vec::new());
        Self { text, lines, line_number: 0, visible, depth: 0, repeats: 0, operands: 0 }
    }

    fn is_known(&self, name: &str) -> bool {
        self.visible.iter().any(|(known, _)| known == name)
    }

    /// Takes a keyword, unless what follows shows that the word is a name.
    fn keyword(&self, line: &mut Cursor<'_>, word: &str) -> bool {
        let mut ahead = *line;
        let is_keyword = ahead.eat_word(word)
            && !is_a_set_ahead(*line)
            && match ahead.peek() {
                None | Some("(" | ":" | "\"" | "|") => true,
                Some("-") => !self.is_known(word),
                Some(_) => false,
            };
        *line = if is_keyword { ahead } else { *line };
        is_keyword
    }

    fn statement(&mut self, head: Line<'a>) -> Result<Piece, Mistake> {
        let mut cursor = head.cursor;
        let (place, line) = (cursor.place(), &mut cursor);
        let piece = if self.keyword(line, "lines") {
            line.expect_word("free", "write `lines free`")?;
            Piece::FreeLines
        } else if self.keyword(line, "todo") {
            Piece::Todo(place, line.quoted_to_the_end()?.to_owned())
        } else if self.keyword(line, "either") {
            self.either(line, &head)?
        } else if self.keyword(line, "or") {
            let fix = "indent it as its `either:` is";
            return Err(Mistake::new(place, "this `or` follows no `either`", fix));
        } else if self.keyword(line, "let") {
            const FIX: &str = "write `let size = size + 1`";
            let name = line.expect_name(FIX)?;
            line.expect("=", FIX)?;
            let mut ahead = *line;
            let value =
                if ahead.eat("{") && ahead.eat("}") { None } else { Some(self.condition(line)?) };
            self.visible.push((name.text.clone(), value.is_some()));
            match value {
                Some(value) => Piece::Let(name, value),
                None => {
                    *line = ahead;
                    Piece::Bag(name)
                }
            }
        } else if self.keyword(line, "add") {
            self.change(line, true)?
        } else if self.keyword(line, "remove") {
            self.change(line, false)?
        } else if self.keyword(line, "require") {
            let (text, holds) = self.stated(line)?;
            Piece::Require { text, holds }
        } else if self.keyword(line, "sum") {
            let term = self.amount(line)?;
            let (mut at_the_sign, sign) =
                (*line, line.comparison().or_else(|| line.operator(&[("=", Equal)])));
            let sign = sign.filter(|&it| it != Unequal).ok_or_else(|| {
                at_the_sign.unexpected("`<=`, `>=` or `==`", "write `sum N <= 2e5`")
            })?;
            Piece::Sum { place, term, sign, cap: self.amount(line)?, text: line.since(place) }
        } else if self.keyword(line, "grid") {
            self.grid(line)?
        } else if let Some(letters) = self.area_ahead(line)? {
            const FIX: &str = "write `connected \".\" in G`";
            line.expect_word("in", FIX)?;
            Piece::Area { place, letters: letters.to_owned(), grid: line.expect_name(FIX)? }
        } else if let Some(kind) = self.rule_keyword(line) {
            let mut fields = Vec::new();
            while fields.is_empty() || line.eat(",") {
                fields.push(line.expect_name("write `tree u, v`")?);
            }
            Piece::Rule { place, text: line.since(place), kind, fields, path: None }
        } else if self.keyword(line, "path") {
            self.path(line, place)?
        } else if self.keyword(line, "line") {
            Piece::Line(vec![self.word(line, true)?])
        } else if self.is_a_block_repeat(*line) {
            line.name();
            self.repeat(line, place, false, |this, _| this.block(Some(&head)))?
        } else {
            Piece::Line(self.fields(line)?)
        };
        if !line.is_at_the_end() {
            return Err(line.unexpected(
                "the end of the line",
                "put a comma between fields, and `#` after a blank for a comment",
            ));
        }
        Ok(piece)
    }

    /// A condition, with its text.
    fn stated(&mut self, line: &mut Cursor<'_>) -> Result<(String, Term), Mistake> {
        let (place, Term { form, .. }) = (line.place(), self.condition(line)?);
        if line.peek() == Some("=") {
            return Err(Mistake::new(line.place(), "`=` compares nothing", "write `==`"));
        }
        Ok((line.since(place), Term { place, form }))
    }

    /// What follows the keyword `add` or `remove`.
    fn change(&mut self, line: &mut Cursor<'_>, is_added: bool) -> Result<Piece, Mistake> {
        const FIX: &str = "write `add x to bag` or `remove x from bag`";
        let member = self.amount(line)?;
        line.expect_word(if is_added { "to" } else { "from" }, FIX)?;
        Ok(Piece::Change { is_added, member, bag: line.expect_name(FIX)? })
    }

    /// What follows the keyword `path`.
    fn path(&mut self, line: &mut Cursor<'_>, place: usize) -> Result<Piece, Mistake> {
        const FIX: &str = "write `path u -> v from 1 to N`, or `u, v` for edges with no direction";
        let first = line.expect_name(FIX)?;
        let graph = if line.eat(",") {
            Graph::ANY
        } else {
            line.expect("->", FIX).map(|()| Graph::DIRECTED)?
        };
        let (kind, fields) = (RuleKind::Graph(graph), vec![first, line.expect_name(FIX)?]);
        let mut end = |word: &str| line.expect_word(word, FIX).and_then(|()| self.amount(line));
        let path = Some([end("from")?, end("to")?]);
        Ok(Piece::Rule { place, text: line.since(place), kind, fields, path })
    }

    /// Takes `connected` and a text in quotes, and gives that.
    fn area_ahead<'t>(&self, line: &mut Cursor<'t>) -> Result<Option<&'t str>, Mistake> {
        let mut ahead = *line;
        let letters = if self.keyword(&mut ahead, "connected") { ahead.quoted()? } else { None };
        Ok(letters.inspect(|_| *line = ahead))
    }

    /// An order is a rule if only names follow it. Otherwise it stands before a list.
    fn rule_keyword(&self, line: &mut Cursor<'_>) -> Option<RuleKind> {
        if let Some(&(_, kind)) = PAIRS.iter().find(|(word, _)| self.keyword(line, word)) {
            return Some(kind);
        }
        let mut ahead = *line;
        let &(_, order) = ORDERS.iter().find(|(word, _)| self.keyword(&mut ahead, word))?;
        let names = ahead;
        while ahead.name().is_some() && ahead.eat(",") {}
        ahead.is_at_the_end().then(|| {
            *line = names;
            RuleKind::Series(order)
        })
    }

    /// Whether this is a `repeat` with nothing after its colon.
    fn is_a_block_repeat(&self, mut line: Cursor<'_>) -> bool {
        let colon = line.raw().find([':', '：']).map(|offset| line.at + offset);
        self.keyword(&mut line, "repeat")
            && colon.is_none_or(|colon| {
                line.at = colon;
                line.eat(":") && line.is_at_the_end()
            })
    }

    fn either(&mut self, line: &mut Cursor<'_>, head: &Line<'_>) -> Result<Piece, Mistake> {
        line.expect(":", "write `either:`, and the first form below it")?;
        if !line.is_at_the_end() {
            return Err(line
                .unexpected("the end of the line", "put each form on lines of its own, indented"));
        }
        let (mut branches, mut opener) = (Vec::new(), *head);
        loop {
            branches.push(self.block(Some(&opener))?);
            let Some(mut next) = self.lines.last().copied() else { break };
            opener = next;
            if self.next_indentation(head)? != Some(Ordering::Equal)
                || !self.keyword(&mut next.cursor, "or")
            {
                break;
            }
            if !(next.cursor.eat(":") && next.cursor.is_at_the_end()) {
                return Err(next
                    .cursor
                    .unexpected("`or:` alone", "put each form on lines of its own, indented"));
            }
            self.lines.pop();
        }
        if branches.len() < 2 {
            return Err(Mistake::new(
                head.cursor.at,
                "this `either` has no `or`",
                "add `or:` and another form",
            ));
        }
        Ok(Piece::Either { place: head.cursor.at, line: head.number, branches })
    }

    /// What follows the keyword `repeat`.
    fn repeat(
        &mut self,
        line: &mut Cursor<'_>,
        place: usize,
        is_inline: bool,
        body: impl FnOnce(&mut Self, &mut Cursor<'_>) -> Result<Vec<Piece>, Mistake>,
    ) -> Result<Piece, Mistake> {
        let first = self.amount(line)?;
        let counts = (first, line.eat_word("to").then(|| self.amount(line)).transpose()?);
        line.expect(":", "write `repeat N:`, and indent the lines that it repeats")?;
        let number = self.line_number;
        self.repeats += 1;
        let body = body(self, line)?;
        self.repeats -= 1;
        Ok(Piece::Repeat { place, line: number, counts, is_inline, body })
    }
}
