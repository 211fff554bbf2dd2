//! The tight path of `solve`, for one card a line with a type of one or two characters.
//!
//! It checks every card, and keeps only the four that are dealt.

use super::card::{RANKS, SUITS, pad};
use super::case::DOMAIN;
use super::{Card, Deal, HAND, Hand, fast};
use crate::problems::tidy_number;

pub(super) fn solve(mut text: &[u8]) -> Option<Hand> {
    let players = tidy_number(&mut text, DOMAIN.players)?;
    let cards = tidy_number(&mut text, DOMAIN.cards)?;
    let shuffles = tidy_number(&mut text, DOMAIN.shuffles)?;
    let player = tidy_number(&mut text, 1..=players)?;
    text = text.trim_ascii_start();

    let Some(origins) = fast::origins(cards, Deal { players, shuffles, player }) else {
        take_cards(&mut text, cards)?;
        return text.trim_ascii().is_empty().then_some(Hand(None));
    };
    let mut in_deck_order = [0, 1, 2, 3];
    in_deck_order.sort_by_key(|&index| origins[index]);
    let (mut hand, mut taken) = ([(0, Card::at(0, 0, 0)); HAND], 0);
    for index in in_deck_order {
        take_cards(&mut text, origins[index] - 1 - taken)?;
        let &[suit, rank, _, ref kind @ .., _] = take_cards(&mut text, 1)? else { return None };
        taken = origins[index];
        hand[index] = (taken, Card { suit, rank, kind: pad(kind) });
    }
    take_cards(&mut text, cards - taken)?;
    text.trim_ascii().is_empty().then_some(Hand(Some(hand)))
}

const SUIT: u8 = 1;
const RANK: u8 = 2;
const TYPE: u8 = 4;

/// For each byte, the parts of a card that it can stand in as it is.
const ROLES: [u8; 256] = {
    let mut roles = [0; 256];
    let mut byte = b'!';
    while byte <= b'~' {
        roles[byte as usize] = if byte.is_ascii_lowercase() { 0 } else { TYPE };
        byte += 1;
    }
    let mut index = 0;
    while index < RANKS.len() {
        roles[RANKS[index] as usize] |= RANK;
        roles[SUITS[index % SUITS.len()] as usize] |= SUIT;
        index += 1;
    }
    roles
};

/// Takes `count` lines off the front of `text`, with no branch that depends on a sound card.
fn take_cards<'a>(text: &mut &'a [u8], count: u64) -> Option<&'a [u8]> {
    let is = |byte: u8, role: u8| ROLES[usize::from(byte)] & role != 0;
    let (mut at, mut sound) = (0, true);
    for _ in 0..count {
        let [suit, rank, blank, first, second, end] = match text[at..] {
            [a, b, c, d, e, f, ..] => [a, b, c, d, e, f],
            [a, b, c, d, b'\n'] => [a, b, c, d, b'\n', 0],
            _ => return None,
        };
        let short = second == b'\n';
        sound &= is(suit, SUIT) & is(rank, RANK) & (blank == b' ') & is(first, TYPE);
        sound &= short | is(second, TYPE) & (end == b'\n');
        at += 6 - usize::from(short);
    }
    text.split_off(..at).filter(|_| sound)
}
