//! Holds drafts to the samples, which choose where a statement can be read in several ways.

use std::collections::BTreeSet;

use super::compose::Composer;
use super::guess;
use super::model::Model;
use super::read::layout::items_in;
use super::read::{Reading, read};
use super::text::statement::{Part, Section, Statement};
use super::text::{prose, tex};
use crate::format::parse::word;
use crate::format::tree::Piece;
use crate::format::{Format, print};
use crate::text::samples::Sample;

/// The most fields in a draft, and the most numbers that the samples are asked about.
const MOST_FIELDS: usize = 100;
const MOST_DOUBTS: usize = 8;

struct Outcome {
    pieces: Vec<Piece>,
    todos: Vec<String>,
    /// How the first sample is refused that is.
    misfit: Option<String>,
}

/// The tree of a description that loads, and what is open in it.
pub(super) fn best(
    statement: &mut Statement,
    samples: &[Sample],
    is_flat: bool,
) -> Option<(Vec<Piece>, Vec<String>)> {
    let doubts = if is_flat { raise_powers(statement, samples) } else { Vec::new() };
    let reading = read(statement);
    let Outcome { pieces, mut todos, misfit } =
        outcome(statement, &reading, samples).or_else(|| {
            let mut guessed = Reading::default();
            (guessed.lines.nodes, guessed.lines.cases) = guess::layout(samples)?;
            let mut outcome = outcome(&Statement::default(), &guessed, samples)?;
            outcome.todos.splice(..0, reading.sentences.iter().map(|it| quoted(it)));
            Some(outcome)
        })?;
    todos.extend(doubts.into_iter().chain(misfit));
    Some((pieces, todos))
}

/// A draft that knows nothing.
pub(super) fn blank(statement: &Statement) -> (Vec<Piece>, Vec<String>) {
    let line = word("S = [a-z]{1,100}").map(|it| Piece::Line(vec![Piece::Word(it)]));
    let todos = read(statement).sentences.iter().map(|it| quoted(it)).collect();
    (line.into_iter().collect(), todos)
}

fn quoted(text: &str) -> String {
    if !text.contains('\n') {
        return prose::quoted(text);
    }
    let rows = text
        .lines()
        .filter(|it| !it.trim().is_empty())
        .map(|it| format!("${}$", tex::converted(&it.replace('$', ""))));
    prose::quoted(&rows.collect::<Vec<_>>().join(" / "))
}

/// What cannot be drawn is set aside: first all that goes beyond bounds, and then every fact.
fn outcome(statement: &Statement, reading: &Reading, samples: &[Sample]) -> Option<Outcome> {
    (items_in(&reading.lines.nodes).len() <= MOST_FIELDS).then_some(())?;
    let attempt = |model: &Model| {
        let usual = held(model, samples, false)?;
        let flipped = || held(model, samples, true).filter(|it| it.misfit.is_none());
        Some(usual.misfit.as_ref().and_then(|_| flipped()).unwrap_or(usual))
    };
    let model = Model::new(statement, reading, &BTreeSet::new());
    let all = reading.facts.iter().map(|it| it.sentence).collect();
    attempt(&model).or_else(|| {
        [&model.demanding, &all]
            .into_iter()
            .find_map(|it| attempt(&Model::new(statement, reading, it)))
    })
}

/// A fact that chance seldom meets would starve a search, so it is better left to the user.
fn can_be_drawn(format: &Format) -> bool {
    let loads = || format.task().try_out().err().is_none_or(|it| it.is_rejection());
    if format.can_be_small() { format.task().is_easily_drawn() } else { loads() }
}

fn held(model: &Model, samples: &[Sample], is_flipped: bool) -> Option<Outcome> {
    let mut composer = Composer::new(model, samples, is_flipped);
    let mut pieces = composer.block(&model.shapes)?;
    let load = |pieces: &[Piece]| Format::untried("draft", print(pieces).as_bytes()).ok();
    let refusal = |format: Format| {
        samples.iter().find_map(|it| Some((it, format.validate(&it.input).err()?)))
    };
    let mut misfit = None;
    if let Some((sample, error)) = refusal(load(&pieces).filter(can_be_drawn)?) {
        // A page may have wrapped a long line. The sample is still open, as the layout may be wrong.
        pieces.insert(0, Piece::FreeLines);
        let verdict = if refusal(load(&pieces)?).is_some() {
            pieces.remove(0);
            "does not fit"
        } else {
            "fits only with `lines free`, so check the layout"
        };
        misfit = Some(format!("Sample {} {verdict}: {error}", sample.name));
    }

    let mut todos: Vec<String> =
        model.open.iter().filter_map(|&it| Some(quoted(model.sentences.get(it)?))).collect();
    for lack in ["bounds", "length", "letters"] {
        let mut fields: Vec<_> =
            composer.lacks.iter().filter(|it| it.1 == lack).map(|it| it.0).collect();
        fields.dedup_by_key(|it| (it.line, it.name.clone()));
        for fields in fields.chunk_by(|a, b| a.item.sentence == b.item.sentence) {
            let names: Vec<&str> = fields.iter().map(|it| &*it.name).collect();
            let source =
                model.sentences.get(fields[0].item.sentence).map(|it| format!(": {}", quoted(it)));
            todos.push(format!(
                "Give the {lack} of {}{}",
                names.join(", "),
                source.unwrap_or_default()
            ));
        }
    }
    Some(Outcome { pieces, todos, misfit })
}

/// Reads `105` as `10^5`. Unless the samples rule out the plain number, that is a doubt, and so is `230`.
fn raise_powers(statement: &mut Statement, samples: &[Sample]) -> Vec<String> {
    let number = regex!(r"[$≤<≥>(,-](10(?:[1-9]|1[0-8])|2[1-6]\d)[$≤<≥>),+-]");
    let mut found = Vec::new();
    for (at, (section, part)) in statement.parts.iter().enumerate() {
        if let (Section::Input | Section::Constraints, Part::Sentence(text)) = (section, part) {
            found.extend(
                number
                    .captures_iter(text)
                    .filter_map(|it| Some((at, it.get(1)?.range(), text.clone()))),
            );
        }
    }
    // `1e5` is as long as `105`.
    let spell = |statement: &mut Statement, at: usize, start: usize, letter: &str| {
        if let Part::Sentence(text) = &mut statement.parts[at].1
            && text[start..].starts_with('1')
        {
            text.replace_range(start + 1..start + 2, letter);
        }
    };
    let fits = |statement: &Statement| {
        outcome(statement, &read(statement), samples).is_some_and(|it| it.misfit.is_none())
    };
    found.iter().for_each(|(at, span, _)| spell(statement, *at, span.start, "e"));
    let can_decide = found.len() <= MOST_DOUBTS && !found.is_empty() && fits(statement);
    let mut doubts = Vec::new();
    for (at, span, text) in found {
        spell(statement, at, span.start, "0");
        let is_decided = can_decide && !fits(statement);
        spell(statement, at, span.start, "e");
        let (base, power) =
            text[span.clone()].split_at(if text[span.start..].starts_with('1') { 2 } else { 1 });
        doubts.extend(
            (!is_decided)
                .then(|| format!("Is {base}{power} really {base}^{power}? {}", quoted(&text))),
        );
    }
    doubts
}
