//! From the text of a description to its [`Syntax`]: its statements here, the rest in the parts.

mod chains;
mod cursor;
mod expressions;
mod fields;
mod first_tries;
mod layout;
mod long;
mod misreadings;
mod names;
mod rules;
mod words;

use std::cmp::Ordering;
use std::collections::BTreeSet;

use self::cursor::Cursor;
use self::layout::{Line, lines, uneven};
use super::error::Mistake;
use super::syntax::{Count, Either, Kind, Repeat, RuleKind, Slot, Statement, Syntax};
use crate::describe::{Graph, Trend};

const ORDERS: [(&str, Trend); 5] = [
    ("distinct", Trend::Distinct),
    ("increasing", Trend::Rising(1)),
    ("nondecreasing", Trend::Rising(0)),
    ("decreasing", Trend::Falling(1)),
    ("nonincreasing", Trend::Falling(0)),
];

const GRAPHS: [(&str, Graph); 4] = [
    ("tree", Graph::TREE),
    ("simple", Graph::SIMPLE),
    ("connected", Graph::CONNECTED),
    ("acyclic", Graph::ACYCLIC),
];

/// A `repeat` whose body is being parsed.
struct OpenRepeat {
    first_slot: Slot,
    rules: Vec<usize>,
    is_worth_retrying: bool,
}

struct Parser<'a> {
    text: &'a str,
    /// The lines to come, the next one last.
    lines: Vec<Line<'a>>,
    line_number: usize,
    syntax: Syntax,
    visible: Vec<Slot>,
    /// The first slot of the innermost block.
    block_start: Slot,
    repeats: Vec<OpenRepeat>,
    depth: usize,
    /// The operands of the expression at hand.
    operands: usize,
    /// Whether the first bound of a chain is at hand, and the lists that it has read ahead of their names.
    is_in_a_chain: bool,
    promised: Vec<Slot>,
    /// Where `i` was used outside any repeat. A list's bounds may do that.
    stray_index: Option<usize>,
    /// The bits of the long numbers that have been worked out.
    long_bits: u64,
}

pub(super) fn parse(text: &str) -> Result<Syntax, Mistake> {
    let mut parser = Parser {
        text,
        lines: lines(text).into_iter().rev().collect(),
        line_number: 0,
        syntax: Syntax::default(),
        visible: Vec::new(),
        block_start: 0,
        repeats: Vec::new(),
        depth: 0,
        operands: 0,
        is_in_a_chain: false,
        promised: Vec::new(),
        stray_index: None,
        long_bits: 0,
    };
    parser.new_slot("i", 0, Kind::Computed);
    parser.syntax.body = parser.block(None)?;
    if let Some(line) = parser.lines.last() {
        return Err(uneven(line));
    }
    if !parser.syntax.body.iter().any(|it| {
        matches!(
            it,
            Statement::Line(_) | Statement::Field(_) | Statement::Repeat(_) | Statement::Either(_)
        )
    }) {
        return Err(Mistake::new(
            0,
            "this describes no input",
            "start with a line such as `1 <= N <= 100`",
        ));
    }
    Ok(parser.syntax)
}

impl<'a> Parser<'a> {
    /// Takes a keyword, unless what follows shows that the word is a name.
    fn keyword(&self, line: &mut Cursor<'_>, word: &str) -> bool {
        let mut ahead = *line;
        let is_keyword = ahead.eat_word(word)
            && match ahead.peek() {
                None | Some("(" | ":" | "\"" | "|") => true,
                Some("-") => self.lookup(word).is_none(),
                Some(_) => false,
            };
        *line = if is_keyword { ahead } else { *line };
        is_keyword
    }

    fn statement(&mut self, head: Line<'a>) -> Result<Option<Statement>, Mistake> {
        let mut cursor = head.cursor;
        let (start, line) = (cursor.place(), &mut cursor);
        let statement = if self.keyword(line, "lines") {
            if !line.eat_word("free") {
                return Err(line.unexpected("`free`", "write `lines free`"));
            }
            self.syntax.has_free_lines = true;
            None
        } else if self.keyword(line, "either") {
            Some(self.either(line, &head)?)
        } else if self.keyword(line, "or") {
            return Err(Mistake::new(
                start,
                "this `or` follows no `either`",
                "indent it as its `either:` is",
            ));
        } else if self.keyword(line, "let") {
            Some(self.assignment(line)?)
        } else if self.keyword(line, "require") {
            self.syntax.has_conditions = true;
            Some(self.requirement(line)?)
        } else if self.keyword(line, "sum") {
            Some(self.sum_rule(line, start)?)
        } else if let Some(kind) = self.rule_keyword(line) {
            self.rule(line, start, kind)?
        } else if self.keyword(line, "line") {
            const FIX: &str = "write `line S = [a-z ]{1,80}`";
            let place = line.place();
            let name = line.name().ok_or_else(|| line.unexpected("a name", FIX))?;
            line.expect("=", FIX)?;
            Some(Statement::Line(vec![self.word(line, (name, place), true)?]))
        } else if self.is_a_block_repeat(*line) {
            line.name();
            Some(self.repeat(line, start, false, |this, _| this.block(Some(&head)))?)
        } else {
            Some(self.line(line)?)
        };
        if !line.is_at_the_end() {
            return Err(line.unexpected(
                "the end of the line",
                "put a comma between fields, and `#` after a blank for a comment",
            ));
        }
        Ok(statement)
    }

    /// An order is a rule if only names follow it. Otherwise it stands before a list.
    fn rule_keyword(&self, line: &mut Cursor<'_>) -> Option<RuleKind> {
        if let Some(&(_, graph)) = GRAPHS.iter().find(|(word, _)| self.keyword(line, word)) {
            return Some(RuleKind::Graph(graph));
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

    fn either(&mut self, line: &mut Cursor<'_>, head: &Line<'_>) -> Result<Statement, Mistake> {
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
        let tokens: Vec<String> =
            branches.iter().filter_map(|branch| first_token(branch)).collect();
        let is_labelled = tokens.iter().collect::<BTreeSet<_>>().len() == branches.len();
        let numbers = (1..=branches.len()).map(|number| format!("form {number}"));
        let labels = if is_labelled { tokens } else { numbers.collect() };
        if !is_labelled {
            self.syntax.ambiguity = Some(head.cursor.at);
        }
        self.allow_retries();
        let name = format!("line {}", head.number);
        Ok(Statement::Either(Either { place: head.cursor.at, name, labels, branches, is_labelled }))
    }

    /// What follows the keyword `repeat`.
    fn repeat(
        &mut self,
        line: &mut Cursor<'_>,
        place: usize,
        is_inline: bool,
        body: impl FnOnce(&mut Self, &mut Cursor<'_>) -> Result<Vec<Statement>, Mistake>,
    ) -> Result<Statement, Mistake> {
        let first = self.whole_amount(line)?;
        let count = if line.eat_word("to") {
            self.syntax.ambiguity.get_or_insert(place);
            let name = format!("rounds of line {}", self.line_number);
            Count::Open { name, range: [first, self.whole_amount(line)?], is_inline }
        } else {
            Count::Given(first)
        };
        line.expect(":", "write `repeat N:`, and indent the lines that it repeats")?;
        self.check_index()?;
        self.allow_retries();
        let is_open = matches!(count, Count::Open { .. });
        self.repeats.push(OpenRepeat {
            first_slot: self.syntax.names.len(),
            rules: Vec::new(),
            is_worth_retrying: is_open,
        });
        let body = body(self, line)?;
        let (rules, is_worth_retrying) =
            self.repeats.pop().map(|it| (it.rules, it.is_worth_retrying)).unwrap_or_default();
        Ok(Statement::Repeat(Repeat { place, count, body, rules, is_worth_retrying }))
    }
}

/// The fixed token with which a branch starts, after its conditions.
fn first_token(branch: &[Statement]) -> Option<String> {
    let first = branch.iter().find(|statement| !matches!(statement, Statement::Require(_)));
    let Some(Statement::Line(fields)) = first else { return None };
    let Some(Statement::Fixed(_, token)) = fields.first() else { return None };
    Some(token.clone())
}
