//! The judge's input and output, as text.

use std::fmt;

use super::card::{LONGEST_TYPE, RANKS, SUITS, pad};
use super::case::Bounds;
use super::{Card, Case, Deal, Hand};
use crate::problem::{ParseError, Rules, Scanner};

pub(super) const NOT_ENOUGH: &str = "Error:cards not enough";

pub(super) fn parse(scanner: &mut Scanner<'_>) -> Result<Case, ParseError> {
    let bounds = Bounds::under(scanner.rules());
    scanner.start_line();
    let players = scanner.number("n", bounds.players)?;
    let cards = scanner.number("k", bounds.cards)?;
    let shuffles = scanner.number("m", bounds.shuffles)?;
    let player = scanner.number("p, not above n", 1..=players)?;
    let deck = (1..=cards).map(|number| parse_card(scanner, number, cards));
    Ok(Case { deck: deck.collect::<Result<_, _>>()?, deal: Deal { players, shuffles, player } })
}

fn parse_card(scanner: &mut Scanner<'_>, number: u64, cards: u64) -> Result<Card, ParseError> {
    let strict = scanner.rules() == Rules::Strict;
    let spelled = |byte: u8| if strict { byte } else { byte.to_ascii_uppercase() };
    scanner.start_line();

    let expected =
        format_args!("the suit and rank of card {number} of {cards} (such as `C2` or `HT`)");
    let (suit, rank) = scanner.token(expected, |token| {
        let (suit, rank) = match *token.as_bytes() {
            [suit, rank] => (spelled(suit), spelled(rank)),
            [suit, b'1', b'0'] if !strict => (spelled(suit), b'T'),
            _ => return None,
        };
        (SUITS.contains(&suit) && RANKS.contains(&rank)).then_some((suit, rank))
    })?;

    let allowed = if strict {
        format_args!("one of the statement's, such as `K` or `LN`")
    } else {
        format_args!("up to {LONGEST_TYPE} visible ASCII characters")
    };
    scanner.token(format_args!("the type of card {number} ({allowed})"), |token| {
        let card = Card { suit, rank, kind: pad(token.as_bytes()).map(spelled) };
        let fits = token.len() <= LONGEST_TYPE && token.bytes().all(|byte| byte.is_ascii_graphic());
        (fits && (!strict || card.is_legal())).then_some(card)
    })
}

pub(super) fn print(case: &Case) -> String {
    let Deal { players, shuffles, player } = case.deal;
    let mut text = format!("{players} {} {shuffles} {player}\n", case.cards()).into_bytes();
    for card in &case.deck {
        card.push_to(&mut text);
        text.push(b'\n');
    }
    String::from_utf8(text).expect("a card is ASCII")
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(hand) => f.write_str(&hand.map(|(_, card)| card.to_string()).join("\n")),
            None => f.write_str(NOT_ENOUGH),
        }
    }
}
