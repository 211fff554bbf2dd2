//! The tight path of `solve`, for input with one blank after each card.

use super::case::{BOTTOM, DOMAIN};
use super::format::DECK_TEXT;
use super::{CARDS, Cut, Deck, Decks, fast};
use crate::problems::tidy_number;

pub(super) fn solve(mut text: &[u8]) -> Option<Decks> {
    let mut decks = Vec::new();
    for _ in 0..tidy_number(&mut text, DOMAIN.cases)? {
        let deck = take_deck(&mut text)?;
        let steps = tidy_number(&mut text, DOMAIN.steps)?;
        let left = tidy_number(&mut text, 1..=BOTTOM)?;
        let right = tidy_number(&mut text, left..=BOTTOM)?;
        decks.push(fast::solve(deck, Cut { right, left, steps }));
    }
    text.trim_ascii_start().is_empty().then_some(Decks(decks))
}

/// Reads 52 cards with no branch that depends on them, and judges them together at the end.
fn take_deck(text: &mut &[u8]) -> Option<Deck> {
    const EVERY_CARD: u64 = ((1 << CARDS) - 1) << 1;
    let (line, rest) = text.trim_ascii_start().split_first_chunk::<DECK_TEXT>()?;
    *text = rest;

    // For every offset at once, the card that would start there: the compiler vectorises this.
    let mut padded = [0; SPAN + 2];
    padded[..DECK_TEXT].copy_from_slice(line);
    let (mut cards, mut widths) = ([0; SPAN], [0; SPAN]);
    for at in 0..SPAN {
        (cards[at], widths[at]) = card_at(padded[at], padded[at + 1], padded[at + 2]);
    }

    let (mut deck, mut seen, mut at) = ([0; CARDS], 0_u64, 0);
    for card in &mut deck {
        *card = cards[at];
        seen |= 1 << *card;
        at += usize::from(widths[at]);
    }
    (seen == EVERY_CARD).then_some(deck)
}

/// Room for 52 cards of the greatest width, rounded up to whole vectors.
const SPAN: usize = (3 * CARDS).next_multiple_of(16);

/// The card that these bytes start with, or 0 for none, and its width with the blank after it.
fn card_at(first: u8, second: u8, third: u8) -> (u8, u8) {
    let is_blank = |byte: u8| (byte == b' ') | (byte == b'\n') | (byte == b'\r');
    let (high, low) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
    let short = is_blank(second);
    let card = if short { high } else { high.wrapping_mul(10).wrapping_add(low) };
    let sound = (1..=9).contains(&high) & (short | (low <= 9) & is_blank(third));
    (if sound & (card <= CARDS as u8) { card } else { 0 }, 3 - u8::from(short))
}
