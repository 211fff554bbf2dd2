//! The small spaces that a search goes through whole. What a walk leaves open is drawn.

use super::card::EVERY_CARD;
use super::case::{LEGAL, MOST_CARDS, MOST_PLAYERS, MOST_SHUFFLES};
use super::generate::{Order, deck};
use super::trace::{deals_showing, dealt_indices};
use super::{Case, Deal, HAND};
use crate::problem::moves::{nearly_round, round_numbers};
use crate::problem::{Choices, Walk};

/// The largest deck in the walk over k.
const SMALL_DECK: u64 = 300;

/// The most spare cards in the walks that are about something else. Small inputs run soonest.
const SPARE: u64 = 64;

const CARDS_OF_THE_STATEMENT: u64 = 1820;

/// The sizes of the buffers through which programs read, in bytes.
const BUFFERS: [usize; 8] =
    [1 << 12, 1 << 13, 1 << 15, 1 << 16, 100_000, 1 << 17, 1 << 18, 1 << 19];

pub(super) const WALKS: &[Walk<Case>] = &[
    Walk { name: "every m", cases: MOST_SHUFFLES, cost: 1, case: every_count },
    Walk { name: "every k to 300", cases: SMALL_DECK, cost: 1, case: every_small_deck },
    Walk { name: "round k and their neighbours", cases: 250, cost: 1, case: round_deck },
    Walk { name: "every n", cases: MOST_PLAYERS, cost: 1, case: every_table },
    Walk {
        name: "every face dealt",
        cases: CARDS_OF_THE_STATEMENT / HAND as u64,
        cost: 1,
        case: every_face,
    },
    Walk { name: "first, middle and last card dealt", cases: 400, cost: 1, case: landmark_dealt },
    Walk { name: "cards at a buffer's edge dealt", cases: 64, cost: 1, case: edge_dealt },
    Walk { name: "the end of the longest text dealt", cases: 8, cost: 1, case: longest_text },
];

fn every_count(number: u64, choices: &mut Choices) -> Case {
    let deal = Deal { shuffles: number + 1, ..table(choices.size(1..=SPARE), choices) };
    with_deck(deal.needed() + choices.between(0..=SPARE), deal, choices)
}

fn every_small_deck(number: u64, choices: &mut Choices) -> Case {
    of_cards(number + 1, choices)
}

fn round_deck(number: u64, choices: &mut Choices) -> Case {
    of_cards(nearly_round(number, MOST_CARDS), choices)
}

fn every_table(number: u64, choices: &mut Choices) -> Case {
    let deal = table(number + 1, choices);
    with_deck(deal.needed() + choices.size(0..=SPARE), deal, choices)
}

fn every_face(number: u64, choices: &mut Choices) -> Case {
    let deal = table(choices.size(1..=3), choices);
    let mut case = with_deck(deal.needed() + choices.size(0..=SPARE), deal, choices);
    let faces = &EVERY_CARD[number as usize * HAND..];
    for (index, &face) in dealt_indices(case.cards(), deal).into_iter().flatten().zip(faces) {
        case.deck[index] = face;
    }
    case
}

/// A round number of cards, or any, with a deal that shows one of the cards at the deck's ends or
/// at its middle.
fn landmark_dealt(number: u64, choices: &mut Choices) -> Case {
    let round: Vec<u64> = round_numbers(MOST_CARDS).filter(|&cards| cards >= HAND as u64).collect();
    let sizes = [choices.pick(&round), choices.size(HAND as u64..=MOST_CARDS)];
    let cards = sizes[number as usize % 2];
    let half = cards / 2;
    let origin = choices.pick(&[1, half, half + 1, 2 * half, 2 * half]);
    let deal = table(1, choices);
    showing(with_deck(cards, deal, choices), origin, choices)
}

fn edge_dealt(number: u64, choices: &mut Choices) -> Case {
    /// A card's line holds its type and this many bytes more; and the first line about this many.
    const LINE: usize = 4;
    const HEAD: usize = 14;
    let edge = BUFFERS[number as usize % BUFFERS.len()];
    let cards = MOST_CARDS.min((edge / LINE) as u64 + choices.between(0..=SPARE));
    let case = with_deck(cards, table(1, choices), choices);
    let mut bytes = HEAD;
    let at_edge = case.deck.iter().position(|card| {
        bytes += LINE + card.kind().len();
        bytes > edge
    });
    showing(case, at_edge.unwrap_or_default() as u64 + 1, choices)
}

fn longest_text(number: u64, choices: &mut Choices) -> Case {
    let deck = deck(MOST_CARDS as usize, Order::LongTypes, &mut choices.contents());
    showing(Case { deck, deal: table(1, choices) }, MOST_CARDS - number, choices)
}

/// The same deck with a deal that shows the card at `origin`, if there is such a deal.
fn showing(case: Case, origin: u64, choices: &mut Choices) -> Case {
    let deals: Vec<Deal> = deals_showing(case.cards(), origin, MOST_PLAYERS).collect();
    if deals.is_empty() { case } else { Case { deal: choices.pick(&deals), ..case } }
}

fn of_cards(cards: u64, choices: &mut Choices) -> Case {
    let players = choices.size(1..=MOST_PLAYERS.min(cards / HAND as u64));
    with_deck(cards, table(players, choices), choices)
}

fn table(players: u64, choices: &mut Choices) -> Deal {
    Deal { players, shuffles: choices.between(LEGAL.shuffles), player: choices.size(1..=players) }
}

fn with_deck(cards: u64, deal: Deal, choices: &mut Choices) -> Case {
    Case { deck: deck(cards as usize, Order::Distinct, &mut choices.contents()), deal }
}
