//! From a model to the syntax tree of its description.

use super::guess;
use super::model::Model;
use super::model::bounds::{Bound, HIGH, LOW};
use super::model::fields::{Field, Shape, call};
use crate::describe::Trend;
use crate::format::parse::{term, word};
use crate::format::tree::Operator::{self, And, AtMost, Less, Unequal};
use crate::format::tree::{self, Brackets, Name, Numbers, Piece, Range, Term};
use crate::format::verbatim;
use crate::text::samples::Sample;

pub(super) struct Composer<'a> {
    model: &'a Model,
    /// The text of all samples.
    samples: String,
    /// Whether to choose the less usual way: a list of letters has blanks, one of digits has none,
    /// and a single word may be a number.
    is_flipped: bool,
    /// The fields that lack something, and what that is.
    pub(super) lacks: Vec<(&'a Field, &'static str)>,
}

impl<'a> Composer<'a> {
    pub(super) fn new(model: &'a Model, samples: &[Sample], is_flipped: bool) -> Self {
        let samples = samples.iter().map(|it| verbatim(&it.input) + "\n").collect();
        Self { model, samples, is_flipped, lacks: Vec::new() }
    }

    fn field(&self, shape: &Shape) -> Option<&'a Field> {
        if let Shape::Field(at) = shape { self.model.fields.all.get(*at) } else { None }
    }

    pub(super) fn block(&mut self, shapes: &[Shape]) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        for shape in shapes {
            match shape {
                Shape::Line(parts) => {
                    pieces.push(Piece::Line(self.line(parts)?));
                    pieces.extend(parts.iter().filter_map(|it| self.field(it)).flat_map(after));
                }
                Shape::Repeat(span, body) => {
                    let rows = self.block(body)?;
                    match self.table(span.count(), body, &rows).filter(|_| !span.is_of_cases) {
                        Some(table) => {
                            pieces.extend([table].into_iter().chain(rows.into_iter().skip(1)))
                        }
                        None => pieces.push(repeat(span.count(), false, rows)),
                    }
                }
                Shape::Forms(forms) if forms.len() == 1 => pieces.extend(self.block(forms)?),
                Shape::Forms(forms) => {
                    let branches =
                        forms.chunks(1).map(|it| self.block(it)).collect::<Option<Vec<_>>>()?;
                    pieces.push(Piece::Either { place: 0, line: 0, branches });
                }
                _ => return None,
            }
        }
        Some(pieces)
    }

    /// Rows that are all alike, as a matrix or a grid.
    fn table(&self, rows: Term, body: &[Shape], pieces: &[Piece]) -> Option<Piece> {
        let ([Shape::Line(parts)], Some(Piece::Line(row))) = (body, pieces.first()) else {
            return None;
        };
        let ([part], [piece]) = (&parts[..], &row[..]) else { return None };
        let field = self.field(part).filter(|it| it.rules.is_empty() && it.trend.is_none())?;
        match piece.clone() {
            _ if regex!(r"\bi\b").is_match(&piece.to_string()) => None,
            Piece::Word(own) => {
                let (class, _) = own.text.rsplit_once('{')?;
                let [[fewest, most]] = &own.counts[..] else { return None };
                let cell = word(&format!("{} = {class}", field.name))?;
                (fewest == most).then(|| Piece::Grid(cell, [rows, most.clone()]))
            }
            Piece::Numbers(mut numbers) if field.requirements.is_empty() => {
                numbers.groups[0][0].brackets =
                    Brackets::RowsAndColumns(rows, field.list.as_ref()?.count());
                Some(Piece::Line(vec![Piece::Numbers(numbers)]))
            }
            _ => None,
        }
    }

    fn line(&mut self, parts: &[Shape]) -> Option<Vec<Piece>> {
        let (mut pieces, mut last) = (Vec::new(), None);
        for part in parts {
            let Some(field) = self.field(part) else {
                pieces.push(match part {
                    Shape::Fixed(token) => Piece::Fixed(0, token.clone()),
                    Shape::Repeat(span, body) => repeat(span.count(), true, self.line(body)?),
                    _ => return None,
                });
                continue;
            };
            let mut conditions = field.conditions.clone();
            conditions.dedup_by_key(|it| it.to_string());
            if field.item.is_word || self.is_joined(field) {
                pieces.push(self.word(field)?);
            } else {
                let numbers = self.numbers(field)?;
                let has_joined = match (pieces.last_mut(), last) {
                    (Some(Piece::Numbers(earlier)), Some(last)) => {
                        join(earlier, &numbers, [last, field], &mut conditions)
                    }
                    _ => false,
                };
                pieces.extend((!has_joined).then_some(Piece::Numbers(numbers)));
            }
            let holds = conditions.into_iter().reduce(|all, it| Term::binary(And, 0, all, it));
            pieces.extend(holds.map(|holds| Piece::Where { text: String::new(), holds }));
            last = Some(field);
        }
        Some(pieces)
    }

    /// Whether the items of this list are the letters of one word.
    fn is_joined(&self, field: &Field) -> bool {
        let is_spelled = field.item.is_word || !field.letters().is_empty();
        field.is_a_list_of_letters() && is_spelled && field.item.is_word != self.is_flipped
    }

    fn word(&mut self, field: &'a Field) -> Option<Piece> {
        let letters = Some(field.letters()).filter(|it| !it.is_empty());
        let class = class(&letters.unwrap_or_else(|| self.some_letters(field)));
        let spelling = if let Some(list) = field.list.as_ref().filter(|_| self.is_joined(field)) {
            format!("{class}{{{}}}", list.count())
        } else if field.choices.iter().any(|it| it.len() > 1) {
            let choices: Vec<String> =
                field.choices.iter().map(|it| regex_syntax::escape(it)).collect();
            format!("({})", choices.join("|"))
        } else if !field.choices.is_empty()
            || field.is_a_list_of_letters() && !field.letters().is_empty()
        {
            class
        } else {
            match [LOW, HIGH].map(|side| self.end(field, side, false).0.to_string()) {
                [_, high] if high == "1" => class,
                [low, high] if low == high => format!("{class}{{{low}}}"),
                [low, high] => format!("{class}{{{low},{high}}}"),
            }
        };
        let piece = Piece::Word(word(&format!("{} = {spelling}", field.name))?);
        Some(match &field.list {
            Some(list) if !self.is_joined(field) => repeat(list.count(), true, vec![piece]),
            _ => piece,
        })
    }

    fn numbers(&mut self, field: &'a Field) -> Option<Numbers> {
        let brackets = match &field.list {
            None => Brackets::None,
            Some(list) if list.starts_at_one() => Brackets::Length(list.count()),
            Some(list) => Brackets::FirstAndLast(list.first.clone(), list.last.clone()),
        };
        let range = if field.choices.is_empty() {
            let [low, high] = [LOW, HIGH].map(|side| self.end(field, side, true));
            Range::Chain([low.0, high.0], vec![(low.1, 0), (high.1, 0)])
        } else {
            Range::Set(field.choices.iter().map(|it| term(it)).collect::<Option<_>>()?)
        };
        let groups =
            vec![vec![tree::Field { name: Name { place: 0, text: field.name.clone() }, brackets }]];
        let (trend, are_primes) = (field.trend.unwrap_or(Trend::Any), field.is_prime);
        Some(Numbers { place: 0, text: String::new(), trend, are_primes, groups, range })
    }

    /// One bound, and its sign.
    fn end(&mut self, field: &'a Field, side: usize, may_be_strict: bool) -> (Term, Operator) {
        match &field.bounds[side][..] {
            [Bound { term, gap: 1, .. }] if may_be_strict => (term.clone(), Less),
            [only] => (only.closed(side), AtMost),
            [] if field.item.is_word && side == LOW => (Term::number(0, 1), AtMost),
            [] => {
                self.lacks.push((field, if field.item.is_word { "length" } else { "bounds" }));
                (self.some_bounds(field)[side].clone(), AtMost)
            }
            all => {
                (call(["max", "min"][side], all.iter().map(|it| it.closed(side)).collect()), AtMost)
            }
        }
    }

    fn tokens(&self) -> impl Iterator<Item = &str> {
        self.samples.split_whitespace()
    }

    /// Bounds that stand in for unknown ones, and are likely to take the samples.
    fn some_bounds(&self, field: &Field) -> [Term; 2] {
        let mut spans =
            self.model.fields.all.iter().flat_map(|it| it.repeats.iter().chain(&it.list));
        let is_a_size = spans.any(|it| {
            it.last
                .to_string()
                .split(|it: char| !it.is_alphanumeric() && it != '_')
                .any(|it| it == field.name)
        });
        let widest = if self.tokens().any(|it| it.len() > 9) { "1e18" } else { "1e9" };
        let high = Term::number(0, if is_a_size || field.item.is_word { "1e5" } else { widest });
        if !is_a_size && self.tokens().any(|it| guess::number(it).is_some_and(i64::is_negative)) {
            return [high.clone().negated(0), high];
        }
        [Term::number(0, u8::from(self.tokens().all(|it| it != "0"))), high]
    }

    /// Likewise, the letters of the samples' words.
    fn some_letters(&mut self, field: &'a Field) -> String {
        self.lacks.push((field, "letters"));
        let may_be_a_number = self.is_flipped && field.list.is_none();
        let mut seen: String =
            self.tokens().filter(|it| may_be_a_number || guess::number(it).is_none()).collect();
        if seen.is_empty() && !self.samples.is_empty()
            || seen.contains(|it: char| it.is_ascii_digit())
        {
            seen.extend('0'..='9');
        }
        if seen.chars().all(|it| it.is_ascii_lowercase()) { ('a'..='z').collect() } else { seen }
    }
}

fn repeat(count: Term, is_inline: bool, body: Vec<Piece>) -> Piece {
    Piece::Repeat { place: 0, line: 0, counts: (count, None), is_inline, body }
}

/// What follows the line of a field.
fn after(field: &Field) -> Vec<Piece> {
    let required = field
        .requirements
        .iter()
        .map(|it| Piece::Require { text: String::new(), holds: it.clone() });
    let mut all: Vec<Piece> = required.chain(field.rules.clone()).collect();
    all.dedup_by_key(|it| it.to_string());
    all
}

/// Makes one chain of two, as `1 <= a, b <= 9`, `1 <= a != b <= 9` and `1 <= a < b <= 9` are. Says
/// whether it could.
fn join(
    earlier: &mut Numbers,
    next: &Numbers,
    [last, field]: [&Field; 2],
    conditions: &mut Vec<Term>,
) -> bool {
    let (Range::Chain(ends, signs), Range::Chain(own_ends, own_signs)) =
        (&mut earlier.range, &next.range)
    else {
        return false;
    };
    if last.list.is_some() || field.list.is_some() || earlier.are_primes || next.are_primes {
        return false;
    }
    let is_alone = earlier.groups.last().is_some_and(|it| it.len() == 1);
    if ends == own_ends && signs == own_signs {
        let is_it = |it: &Term| {
            [[last, field], [field, last]]
                .iter()
                .any(|[a, b]| *it == Term::binary(Unequal, 0, a.own(), b.own()))
        };
        if is_alone && conditions.extract_if(.., |it| is_it(it)).count() > 0 {
            signs.insert(1, (Unequal, 0));
            earlier.groups.extend(next.groups.clone());
        } else {
            earlier.groups[0].extend(next.groups.concat());
        }
        return true;
    }
    let ([room], [low], [high]) =
        (&last.bounds[HIGH][..], &field.bounds[LOW][..], &field.bounds[HIGH][..])
    else {
        return false;
    };
    let is_a_link = is_alone
        && low.term == last.own()
        && low.gap <= 1
        && room.term == high.term
        && room.gap == low.gap + high.gap;
    if is_a_link && signs.iter().all(|it| it.0 != Unequal) {
        signs.splice(signs.len() - 1.., own_signs.clone());
        ends[1] = own_ends[1].clone();
        earlier.groups.extend(next.groups.clone());
        return true;
    }
    false
}

/// A class of a regular expression, with ranges for runs of letters or digits.
fn class(letters: &str) -> String {
    let mut letters: Vec<u8> = letters.bytes().filter(u8::is_ascii_graphic).collect();
    letters.sort_unstable();
    letters.dedup();
    let spelled = |run: &[u8]| match run {
        [first, _, .., last] => format!("{}-{}", char::from(*first), char::from(*last)),
        [sign @ (b'\\' | b'[' | b']' | b'^' | b'-' | b'&' | b'~')] => {
            format!("\\{}", char::from(*sign))
        }
        _ => String::from_utf8_lossy(run).into_owned(),
    };
    let runs = letters
        .chunk_by(|a, b| a + 1 == *b && a.is_ascii_alphanumeric() && b.is_ascii_alphanumeric());
    format!("[{}]", runs.map(spelled).collect::<String>())
}
