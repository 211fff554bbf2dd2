//! From the tree of a description to what the interpreter runs. This finds each mistake that shows
//! without an input.

mod bags;
mod conditions;
mod letters;
mod long;
mod names;
mod numbers;
mod rules;
mod terms;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use super::error::Mistake;
use super::lowered::{Count, Either, INDEX, Kind, Lowered, Node, Repeat, Slot, Statement};
use super::tree::{Piece, Term};

/// A `repeat` whose body is at hand.
struct OpenRepeat {
    first_slot: Slot,
    rules: Vec<usize>,
    is_worth_retrying: bool,
    is_counted: bool,
}

#[derive(Default)]
struct Lowerer {
    lowered: Lowered,
    visible: Vec<Slot>,
    /// The first slot of the innermost block.
    block_start: Slot,
    /// The first slot of the outermost indented block, and the number of open blocks.
    nesting_start: Slot,
    depth: usize,
    repeats: Vec<OpenRepeat>,
    /// Whether the bounds of a list are at hand.
    is_in_a_list: bool,
    /// What each bag holds, as its first use has said.
    bags: RefCell<BTreeMap<Slot, bags::Members>>,
    /// The bits of the long numbers that have been worked out.
    long_bits: u64,
}

pub(super) fn lower(pieces: Vec<Piece>) -> Result<Lowered, Mistake> {
    if !pieces.iter().any(|it| {
        matches!(it, Piece::Line(_) | Piece::Grid(..) | Piece::Repeat { .. } | Piece::Either { .. })
    }) {
        let fix = "start with a line such as `1 <= N <= 100`";
        return Err(Mistake::new(0, "this describes no input", fix));
    }
    let mut lowerer = Lowerer::default();
    lowerer.new_slot("i", 0, Kind::Computed);
    lowerer.lowered.body = lowerer.block(pieces)?;
    Ok(lowerer.lowered)
}

impl Lowerer {
    fn block(&mut self, pieces: Vec<Piece>) -> Result<Vec<Statement>, Mistake> {
        let (visible, outer) = (self.visible.len(), self.block_start);
        self.block_start = self.lowered.names.len();
        self.depth += 1;
        if self.depth == 2 {
            self.nesting_start = self.block_start;
        }
        let statements = self.all(pieces)?;
        self.depth -= 1;
        self.visible.truncate(visible);
        self.block_start = outer;
        Ok(statements)
    }

    fn all(&mut self, pieces: Vec<Piece>) -> Result<Vec<Statement>, Mistake> {
        let mut all = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Line(fields) => all.push(self.line(fields)?),
                Piece::Fixed(place, token) => all.push(Statement::Fixed(place, token)),
                Piece::Numbers(numbers) => all.extend(self.numbers(numbers)?),
                Piece::Word(word) => all.push(self.word(word, None)?),
                Piece::Grid(word, [rows, columns]) => {
                    let size = [self.whole(&rows)?, self.whole(&columns)?];
                    all.push(self.word(word, Some(size))?);
                }
                Piece::Area { place, letters, grid } => self.area(place, letters, &grid, &all)?,
                Piece::Repeat { place, line, counts, is_inline, body } => {
                    all.push(self.repeat((place, line), counts, is_inline, body)?);
                }
                Piece::Either { place, line, branches } => {
                    all.push(self.either(place, line, branches)?)
                }
                Piece::Let(name, value) => all.push(self.assignment(&name, &value)?),
                Piece::Require { text, holds } => all.push(self.requirement(text, &holds, &all)?),
                Piece::Where { text, holds } => self.such_that(text, &holds, &mut all)?,
                Piece::Bag(name) => all.push(self.empty_bag(&name)?),
                Piece::Change { is_added, member, bag } => {
                    all.push(self.change(is_added, &member, &bag)?)
                }
                Piece::Rule { place, text, kind, fields, path } => {
                    all.extend(self.rule(place, text, kind, &fields)?);
                    path.map_or(Ok(()), |ends| self.path(place, &fields, &ends))?;
                }
                Piece::Sum { place, text, term, sign, cap } => {
                    all.push(self.sum(place, text, [&term, &cap], sign, &all)?)
                }
                Piece::FreeLines => self.lowered.has_free_lines = true,
                Piece::Todo(place, _) => self.lowered.todos.push(place),
            }
        }
        Ok(all)
    }

    fn line(&mut self, fields: Vec<Piece>) -> Result<Statement, Mistake> {
        let (first_slot, mut fields) = (self.lowered.names.len(), self.all(fields)?);
        let is_alone = matches!(fields[..], [Statement::Field(_)]);
        for name in &self.lowered.names[first_slot..] {
            let (Kind::List(list), text) = (&name.kind, &name.text) else { continue };
            // That is likely meant only alone on a line, as in a triangle.
            if matches!(list.extent.length.node, Node::Slot(INDEX)) {
                let mistake = Mistake::new(
                    name.place,
                    format!("`{text}[i]` is a list of i numbers, so it grows with each round"),
                    format!("for one number a round, write `{text}`; for the list, `{text}[1..i]`"),
                );
                if !is_alone {
                    return Err(mistake);
                }
                self.lowered.doubts.push(mistake);
            }
            if list.extent.rows.is_some() {
                let fix = "describe it alone on a line";
                let mistake = Mistake::new(name.place, "a matrix has lines of its own", fix);
                return if is_alone { Ok(fields.remove(0)) } else { Err(mistake) };
            }
        }
        Ok(Statement::Line(fields))
    }

    fn either(
        &mut self,
        place: usize,
        line: usize,
        branches: Vec<Vec<Piece>>,
    ) -> Result<Statement, Mistake> {
        let first_slot = self.lowered.names.len();
        let guarded = |pieces| {
            let mut branch = self.block(pieces)?;
            branch.splice(..0, self.guards(&branch, first_slot));
            Ok(branch)
        };
        let branches: Vec<_> = branches.into_iter().map(guarded).collect::<Result<_, _>>()?;
        let tokens: Vec<String> =
            branches.iter().filter_map(|branch| first_token(branch)).collect();
        let is_labelled = tokens.iter().collect::<BTreeSet<_>>().len() == branches.len();
        let numbers = (1..=branches.len()).map(|number| format!("form {number}"));
        let labels = if is_labelled { tokens } else { numbers.collect() };
        if !is_labelled {
            self.lowered.ambiguity = Some(place);
        }
        self.allow_retries();
        let name = format!("line {line}");
        Ok(Statement::Either(Either { place, name, labels, branches, is_labelled }))
    }

    fn repeat(
        &mut self,
        (place, line): (usize, usize),
        (first, most): (Term, Option<Term>),
        is_inline: bool,
        body: Vec<Piece>,
    ) -> Result<Statement, Mistake> {
        let (first, is_worth_retrying) = (self.whole(&first)?, most.is_some());
        let count = match most {
            Some(most) => {
                self.lowered.ambiguity.get_or_insert(place);
                let name = format!("rounds of line {line}");
                Count::Open { name, range: [first, self.whole(&most)?], is_inline }
            }
            None => Count::Given(first),
        };
        self.allow_retries();
        let first_slot = self.lowered.names.len();
        let is_counted = matches!(count, Count::Given(_));
        self.repeats.push(OpenRepeat {
            first_slot,
            rules: Vec::new(),
            is_worth_retrying,
            is_counted,
        });
        let body = self.block(body)?;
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
