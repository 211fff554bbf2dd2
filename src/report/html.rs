//! An explanation as one page that needs no script and no other file.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::outputs;
use crate::harness::Failure;
use crate::problem::{Explanation, Figure, Place};
use crate::text::{clip, escape, excerpt};

/// The height of a card, the gap beside it, and the margin that holds the rows' names.
const CARD: usize = 36;
const GAP: usize = 3;
const MARGIN: usize = 70;

/// The top of each row of cards.
const START_ROW: usize = 18;
const END_ROW: usize = 160;
const ACTUAL_ROW: usize = 220;

/// The most characters on a card, and the most cards drawn past the end of the right answer.
const FACE: usize = 11;
const EXTRA_CARDS: usize = 4;

/// Whether a file's contents are a page that [`page`] wrote, in this release or an earlier one.
pub(crate) fn is_our_page(contents: &[u8]) -> bool {
    const HEAD: &str = "<!DOCTYPE html><html lang=\"en\"><head><meta charset=\"utf-8\">";
    let text = String::from_utf8_lossy(contents);
    text.starts_with(HEAD)
        && text.contains("</style></head><body><h1>")
        && text.contains("<h2>Input</h2><pre>")
}

pub(crate) fn page(
    problem: &str,
    input: &str,
    explanations: &[Explanation],
    difference: Option<&Failure>,
) -> String {
    let title = match difference {
        Some(difference) => format!("{problem}: {}", difference.verdict),
        None => format!("{problem}: the right answer"),
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                @for explanation in explanations {
                    h2 { (explanation.title) }
                    @if explanation.figure != Figure::default() {
                        figure { (drawing(&explanation.figure)) }
                    }
                    @for step in &explanation.steps { p { (step) } }
                }
                @if let Some(difference) = difference {
                    h2 { "Where the output goes wrong" }
                    pre { (outputs(difference)) }
                }
                h2 { "Input" }
                pre { (excerpt(input)) }
            }
        }
    };
    page.into_string() + "\n"
}

/// Three rows: the deck at the start, the right answer with a path to each card, and the output.
fn drawing(Figure { start, end, actual }: &Figure) -> Markup {
    let labels = start.iter().map(|place| place.face.len().max(place.position.to_string().len()));
    let width = 8 * labels.max().unwrap_or_default() + 4;
    let x = |slot: usize| MARGIN + slot * (width + GAP);
    let slots = start_slots(start);
    let slot_of = |origin: u64| Some(slots[start.iter().position(|it| it.position == origin)?]);

    let printed = actual.as_deref().unwrap_or_default();
    let judged = printed.len().min(end.len() + EXTRA_CARDS).max(end.len());
    let judged = if actual.is_some() { judged } else { 0 };
    let is_wrong = |slot: usize| {
        slot < judged && printed.get(slot) != end.get(slot).map(|(place, _)| &place.face)
    };
    let columns = slots.last().map_or(0, |last| last + 1).max(judged).max(end.len());
    let (right, bottom) = (x(columns).max(260), ACTUAL_ROW + if actual.is_some() { 58 } else { 0 });

    let card = |slot: usize, y: usize, face: &str| {
        html! {
            rect x=(x(slot)) y=(y) width=(width) height=(CARD) rx="4" {}
            text x=(x(slot) + width / 2) y=(y + 23) textLength=[(8 * face.len() > width).then(|| width - 4)]
                lengthAdjust="spacingAndGlyphs" { (face) }
        }
    };
    let label = |slot: usize, y: usize, text: &str| {
        html! { text.label x=(x(slot) + width / 2) y=(y) { (text) } }
    };
    let stretch = if columns <= 20 { 14 } else { 10 };
    html! {
        svg viewBox={ "0 0 " (right) " " (bottom) } width=(right * stretch / 10) role="img"
            aria-label="Each card's path from the input to the answer" {
            text.row y=(START_ROW + 23) { "start" }
            @for (index, (place, &slot)) in start.iter().zip(&slots).enumerate() {
                @if index > 0 && slots[index - 1] + 1 < slot { (label(slot - 1, START_ROW + 22, "…")) }
                (label(slot, START_ROW - 6, &place.position.to_string()))
                g { (card(slot, START_ROW, &place.face)) }
            }
            text.row y=(END_ROW + 23) { "answer" }
            @if end.is_empty() { text.row x=(MARGIN) y=(END_ROW + 23) { "no cards" } }
            @for (slot, (place, origin)) in end.iter().enumerate() {
                @if let Some(from) = slot_of(*origin) {
                    path.missed[is_wrong(slot)] d=(curve(x(from) + width / 2, x(slot) + width / 2)) {}
                }
                g { (card(slot, END_ROW, &place.face)) }
                (label(slot, END_ROW + CARD + 13, &place.position.to_string()))
            }
            @if actual.is_some() { text.row y=(ACTUAL_ROW + 23) { "output" } }
            @for slot in 0..judged {
                g.wrong[is_wrong(slot)] {
                    (card(slot, ACTUAL_ROW, &face(printed.get(slot))))
                    @if is_wrong(slot) { (label(slot, ACTUAL_ROW + CARD + 16, "×")) }
                }
            }
        }
        figcaption {
            "Small numbers are positions in the deck."
            @if actual.is_some() { " A wrong or missing card is dashed, with a × under it." }
        }
    }
}

/// The column of each card, with one left free wherever positions are skipped.
fn start_slots(start: &[Place]) -> Vec<usize> {
    let mut slots = vec![0];
    for pair in start.windows(2) {
        let skips = pair[0].position + 1 < pair[1].position;
        slots.push(slots[slots.len() - 1] + 1 + usize::from(skips));
    }
    slots
}

fn curve(from: usize, to: usize) -> String {
    let (top, middle) = (START_ROW + CARD, (START_ROW + CARD + END_ROW) / 2);
    format!("M{from} {top}C{from} {middle} {to} {middle} {to} {END_ROW}")
}

fn face(printed: Option<&String>) -> String {
    clip(&escape(&clip(printed.map_or("", String::as_str), FACE)), FACE)
}
