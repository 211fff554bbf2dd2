//! The judge's input and output, as text.

use std::fmt;

use super::case::{BOTTOM, Bounds};
use super::{Batch, CARDS, Case, Cut, Deck, Decks};
use crate::problem::{ParseError, Scanner};

/// The length of a deck's text: a blank and two digits a card, but one digit for nine of them.
pub(super) const DECK_TEXT: usize = 3 * CARDS - 9;

pub(super) fn parse(scanner: &mut Scanner<'_>) -> Result<Batch, ParseError> {
    let bounds = Bounds::under(scanner.rules());
    let count = scanner.number("T", bounds.cases)?;
    let cases = (1..=count).map(|case| {
        let deck = parse_deck(scanner, case)?;
        let steps = scanner.number(format_args!("N of case {case}"), bounds.steps.clone())?;
        let left = scanner.number(format_args!("L of case {case}"), 1..=BOTTOM)?;
        let right = scanner.number(format_args!("R of case {case}, not below L"), left..=BOTTOM)?;
        Ok(Case { deck, cut: Cut { right, left, steps } })
    });
    cases.collect::<Result<_, _>>().map(Batch)
}

fn parse_deck(scanner: &mut Scanner<'_>, case: u64) -> Result<Deck, ParseError> {
    let mut deck = [0; CARDS];
    for index in 0..CARDS {
        let name = format_args!("card {} of case {case}", index + 1);
        let card = scanner.number(name, 1..=CARDS as u8)?;
        if let Some(earlier) = deck.iter().position(|&other| other == card) {
            let expected = format_args!("{name} to be new (it repeats card {})", earlier + 1);
            return Err(scanner.reject(expected));
        }
        deck[index] = card;
    }
    Ok(deck)
}

pub(super) fn print(batch: &Batch) -> String {
    let mut text = Vec::new();
    push_number(&mut text, batch.0.len() as u64, b'\n');
    for Case { deck, cut } in &batch.0 {
        text.extend_from_slice(&deck_text(deck)[1..]);
        text.push(b'\n');
        push_number(&mut text, cut.steps, b' ');
        push_number(&mut text, cut.left, b' ');
        push_number(&mut text, cut.right, b'\n');
    }
    String::from_utf8(text).expect("digits and blanks are UTF-8")
}

impl fmt::Display for Decks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The bytes that are gathered for each write.
        const PIECE: usize = 64 << 10;
        let mut text = Vec::new();
        let mut flush = |text: &[u8]| f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?);
        for (number, deck) in (1..).zip(&self.0) {
            if text.len() >= PIECE {
                flush(&text)?;
                text.clear();
            }
            text.extend_from_slice(b"Case #");
            push_number(&mut text, number, b':');
            text.extend_from_slice(&deck_text(deck));
            text.push(b'\n');
        }
        flush(text.trim_ascii_end())
    }
}

fn push_number(text: &mut Vec<u8>, number: u64, then: u8) {
    text.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    text.push(then);
}

/// A blank before each card. The deck must hold each card once.
fn deck_text(deck: &Deck) -> [u8; DECK_TEXT] {
    /// Each card's text in three bytes, and in a fourth how many of them count.
    const TEXTS: [[u8; 4]; 256] = {
        let mut texts = [[0; 4]; 256];
        let mut card = 1;
        while card <= CARDS {
            let (tens, ones) = (b'0' + card as u8 / 10, b'0' + card as u8 % 10);
            texts[card] = if card < 10 { [b' ', ones, 0, 2] } else { [b' ', tens, ones, 3] };
            card += 1;
        }
        texts
    };
    // Room for any `u8` offset spares the bounds checks; each card overwrites the last one's excess.
    let (mut text, mut end) = ([0; 256 + 4], 0_u8);
    for &card in deck {
        let entry = &TEXTS[usize::from(card)];
        text[usize::from(end)..][..4].copy_from_slice(entry);
        end += entry[3];
    }
    std::array::from_fn(|index| text[index])
}
