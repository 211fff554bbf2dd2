//! The fields of a layout, and what is known of each.

use std::ops::{Index, IndexMut, Range};

use super::bounds::{Bound, HIGH, LOW};
use crate::describe::Trend;
use crate::draft::read::claims::{Fact, Trait};
use crate::draft::read::layout::{INDEX, Item, Node, Run, items_in};
use crate::format::parse::term;
use crate::format::tree::{Form, Name, Piece, RuleKind, Term};

/// The layout, with numbers for its fields and terms for its counts.
pub(crate) enum Shape {
    Field(usize),
    Fixed(String),
    Line(Vec<Shape>),
    Repeat(Span, Vec<Shape>),
    Forms(Vec<Shape>),
}

/// The numbers of a list's items, or of some rounds.
#[derive(Clone)]
pub(crate) struct Span {
    pub(crate) first: Term,
    pub(crate) last: Term,
    pub(crate) is_of_cases: bool,
}

impl Span {
    pub(crate) fn starts_at_one(&self) -> bool {
        self.first.to_string() == "1"
    }

    pub(crate) fn count(&self) -> Term {
        shifted(&self.last, 1 - self.first.to_string().parse().unwrap_or(1))
    }
}

/// A term plus a constant, as a person would write that.
pub(crate) fn shifted(term: &Term, by: i64) -> Term {
    let text = term.to_string();
    let (base, own) = match regex!(r"^(.*) ([-+]) (\d{1,9})$").captures(&text) {
        Some(found) => (found[1].to_owned(), [&found[2], &found[3]].concat().parse().unwrap_or(0)),
        None => (text, 0),
    };
    let moved = match (base.parse::<i32>(), own + by) {
        (Ok(number), by) => (i64::from(number) + by).to_string(),
        (_, 0) => base,
        (_, by) => format!("{base}{by:+}"),
    };
    self::term(&moved).unwrap_or(term.clone())
}

#[derive(Default)]
pub(crate) struct Field {
    pub(crate) item: Item,
    /// In the draft.
    pub(crate) name: String,
    /// The repeats and the forms around it, each by a number of its own.
    pub(crate) blocks: Vec<usize>,
    pub(crate) line: usize,
    pub(crate) repeats: Vec<Span>,
    pub(crate) list: Option<Span>,

    /// The lower and the upper bounds of a number, or of a word's length.
    pub(crate) bounds: [Vec<Bound>; 2],
    pub(crate) choices: Vec<String>,
    pub(crate) alphabet: String,
    /// The letters that it has, unless an alphabet is given.
    pub(crate) explained: String,
    pub(crate) trend: Option<Trend>,
    pub(crate) is_prime: bool,
    /// What it meets alone or item by item, and what a whole list or grid meets.
    pub(crate) conditions: Vec<Term>,
    pub(crate) requirements: Vec<Term>,
    /// What holds of the edges whose second end it is.
    pub(crate) graph: Vec<Trait>,
    /// The rules and sums that follow its line.
    pub(crate) rules: Vec<Piece>,
}

impl Field {
    /// What its bounds are about.
    pub(crate) fn own(&self) -> Term {
        let index = self.list.iter().map(|_| index()).collect();
        if self.item.is_word { call("len", vec![self.whole()]) } else { name(&self.name, index) }
    }

    pub(crate) fn whole(&self) -> Term {
        name(&self.name, Vec::new())
    }

    fn digit(&self, side: usize) -> Option<u8> {
        let [only] = &self.bounds[side][..] else { return None };
        only.closed(side).to_string().parse().ok().filter(|it| *it <= 9)
    }

    /// Those that spell it, as far as they are known. A number has them if it is one digit.
    pub(crate) fn letters(&self) -> String {
        match [LOW, HIGH].map(|side| self.digit(side)) {
            _ if !self.choices.is_empty() => self.choices.concat(),
            [Some(low), Some(high)] if !self.item.is_word => {
                (low..=high).map(|it| it.to_string()).collect()
            }
            _ if self.alphabet.is_empty() => self.explained.clone(),
            _ => self.alphabet.clone(),
        }
    }

    /// Whether it is a list, and nothing says that an item has more than one letter.
    pub(crate) fn is_a_list_of_letters(&self) -> bool {
        let is_short =
            !self.item.is_word || self.bounds[HIGH].is_empty() || self.digit(HIGH) == Some(1);
        self.list.is_some()
            && self.choices.iter().all(|it| it.len() == 1)
            && (is_short || !self.choices.is_empty())
    }

    /// What its items or rounds are counted by.
    pub(crate) fn span(&self) -> Option<&Span> {
        self.list.as_ref().or(self.repeats.last())
    }

    /// How many subscripts tell its values apart, within one test case.
    pub(crate) fn depth(&self) -> usize {
        self.repeats.iter().chain(&self.list).filter(|it| !it.is_of_cases).count()
    }
}

pub(crate) fn name(text: &str, indices: Vec<Term>) -> Term {
    Term { place: 0, form: Form::Name(text.to_owned(), indices) }
}

pub(crate) fn index() -> Term {
    name("i", Vec::new())
}

pub(crate) fn call(function: &str, terms: Vec<Term>) -> Term {
    Term { place: 0, form: Form::Call(function.to_owned(), terms) }
}

#[derive(Default)]
pub(crate) struct Fields {
    pub(crate) all: Vec<Field>,
    /// The sentences with a count that is not understood.
    pub(crate) open: Vec<usize>,
    pub(crate) has_cases: bool,
    /// The number of lines and blocks so far.
    places: usize,
}

impl Index<usize> for Fields {
    type Output = Field;

    fn index(&self, at: usize) -> &Field {
        &self.all[at]
    }
}

impl IndexMut<usize> for Fields {
    fn index_mut(&mut self, at: usize) -> &mut Field {
        &mut self.all[at]
    }
}

impl Fields {
    pub(crate) fn numbers(&self) -> Range<usize> {
        0..self.all.len()
    }

    pub(crate) fn has(&self, stem: &str) -> bool {
        self.all.iter().any(|it| it.item.stem == stem)
    }

    /// The fields on the line of one.
    pub(crate) fn beside(&self, at: usize) -> Vec<usize> {
        self.numbers().filter(|&it| self[it].line == self[at].line).collect()
    }

    pub(crate) fn rule(&self, kind: RuleKind, fields: &[usize], path: Option<[Term; 2]>) -> Piece {
        let fields =
            fields.iter().map(|&it| Name { place: 0, text: self[it].name.clone() }).collect();
        Piece::Rule { place: 0, text: String::new(), kind, fields, path }
    }

    /// Takes in the fields of some nodes, which stand where `outer` would.
    pub(crate) fn survey(
        &mut self,
        nodes: &[Node],
        outer: &Field,
        cases: Option<&str>,
    ) -> Vec<Shape> {
        let mut shapes = Vec::new();
        for node in nodes {
            self.places += 1;
            let (blocks, repeats) = (outer.blocks.clone(), outer.repeats.clone());
            let mut inner = Field { blocks, repeats, line: outer.line, ..Field::default() };
            shapes.push(match node {
                Node::Item(item) => self.add(item, inner),
                Node::Fixed(token) => Shape::Fixed(token.clone()),
                Node::Dots => continue,
                Node::Line(body) => {
                    Shape::Line(self.survey(body, &Field { line: self.places, ..inner }, None))
                }
                Node::Forms(forms) => {
                    let form = |form: &Node| {
                        inner.blocks = [&outer.blocks[..], &[self.places]].concat();
                        self.survey(std::slice::from_ref(form), &inner, None)
                    };
                    Shape::Forms(forms.iter().flat_map(form).collect())
                }
                Node::Run(run) => {
                    let span = self.span(run, &inner, cases == Some(&run.last));
                    if let [Node::Item(item)] = &run.body[..] {
                        self.add(item, Field { list: Some(span), ..inner })
                    } else {
                        inner.blocks.push(self.places);
                        inner.repeats.push(span.clone());
                        Shape::Repeat(span, self.survey(&run.body, &inner, None))
                    }
                }
            });
        }
        shapes
    }

    fn add(&mut self, item: &Item, field: Field) -> Shape {
        let tags = item.subscripts.iter().filter(|it| !self.is_free(it)).flat_map(|it| it.chars());
        let own: String =
            item.stem.chars().chain(tags.filter(char::is_ascii_alphanumeric)).collect();
        let is_seen = |it: &&Field| field.blocks.starts_with(&it.blocks);
        let (mut name, mut number) = (own.clone(), 1);
        while name == "i" || self.all.iter().filter(is_seen).any(|it| it.name == name) {
            number += 1;
            name = format!("{own}_{number}");
        }
        self.all.push(Field { item: item.clone(), name, ..field });
        Shape::Field(self.all.len() - 1)
    }

    fn span(&mut self, run: &Run, outer: &Field, is_of_cases: bool) -> Span {
        self.has_cases |= is_of_cases;
        // The ends are read where the run starts, so a field stands there for a moment.
        self.all.push(Field { blocks: outer.blocks.clone(), ..Field::default() });
        let ends = self.resolve(&[&run.first, &run.last], self.all.len() - 1);
        self.all.pop();
        let ends = ends
            .filter(|_| run.first.parse::<u8>().is_ok())
            .and_then(|it| it.terms.try_into().ok());
        if ends.is_none() {
            self.open.extend(items_in(&run.body).iter().map(|it| it.sentence));
        }
        let [first, last] = ends.unwrap_or([1, 1].map(|it| Term::number(0, it)));
        Span { first, last, is_of_cases }
    }

    /// Whether a subscript stands for any item.
    pub(crate) fn is_free(&self, subscript: &str) -> bool {
        ["i", "j", INDEX].contains(&subscript) || subscript == "k" && !self.has("k")
    }

    /// The fields that can be read at one, the nearest first.
    pub(crate) fn visible(&self, at: usize) -> impl Iterator<Item = usize> {
        (0..=at).rev().filter(move |&it| self.all[at].blocks.starts_with(&self.all[it].blocks))
    }

    /// The fields that a fact is about, among those for which it has a `meaning`.
    pub(crate) fn meant<T>(
        &self,
        fact: &Fact,
        meaning: impl Fn(usize) -> Option<T>,
    ) -> Option<Vec<(usize, T)>> {
        let mut all: Vec<(usize, T)> =
            (0..self.all.len()).filter_map(|at| Some((at, meaning(at)?))).collect();
        let moment = |at: usize| Some(self.all[at].item.moment);
        let latest = all.iter().map(|it| moment(it.0)).filter(|it| *it <= fact.moment).max();
        all.retain(|it| latest.is_none_or(|latest| moment(it.0) == latest));
        (!all.is_empty()).then_some(all)
    }
}
