//! The generator that every engine shares, and the classes of case that it must reach.

use fnv::FnvHashSet;

use super::card::{EVERY_CARD, RANKS, SUITS, TYPES};
use super::case::{LEGAL, MOST_CARDS, MOST_PLAYERS, MOST_SHUFFLES};
use super::{Card, Case, Deal, P2348};
use crate::problem::{Choices, Class};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Sorted,
    Reversed,
    /// Random, and no card twice until all have come once.
    Distinct,
    /// Each card drawn on its own.
    Random,
    /// Drawn from three faces, so that even a small deck has repeats.
    FewFaces,
    /// Drawn from the cards whose type has two characters, which make the longest text.
    LongTypes,
}

/// A fuzzer lives on its rate, and a case costs k · m. So only one of its cases in this many has
/// sizes beyond this reach.
const LARGE_ONE_IN: u64 = 16;
const FUZZED_REACH: u64 = 255;

pub(super) fn case(choices: &mut Choices) -> Case {
    use Order::{Distinct, FewFaces, Random, Reversed, Sorted};

    choices.ration_for_fuzzers(FUZZED_REACH, LARGE_ONE_IN);
    let players = choices.size(LEGAL.players);
    let shuffles = choices.size(LEGAL.shuffles);
    let deal = Deal { players, shuffles, player: choices.size(1..=players) };

    let needed = deal.needed();
    let free = choices.size(LEGAL.cards);
    let last_round = choices.between(needed - players..=needed);
    let near = choices.between(needed - 1..=needed + 1);
    let ample = choices.size(needed..=MOST_CARDS);
    let cards = choices.pick(&[free, free, last_round, near, near, ample, ample, ample]);

    let order = choices.pick(&[Sorted, Reversed, Distinct, Distinct, Random, FewFaces]);
    Case { deck: deck(cards as usize, order, &mut choices.contents()), deal }
}

pub(super) fn deck(cards: usize, order: Order, contents: &mut Choices) -> Vec<Card> {
    let every: &[Card] = &EVERY_CARD;
    match order {
        Order::Sorted => Card::sorted(cards),
        Order::Reversed => Card::sorted(cards).into_iter().rev().collect(),
        Order::Distinct => {
            let mut unused = Vec::new();
            let draw = |_| {
                if unused.is_empty() {
                    unused.extend_from_slice(every);
                }
                unused.swap_remove(contents.between(0..=unused.len() as u64 - 1) as usize)
            };
            (0..cards).map(draw).collect()
        }
        Order::Random => (0..cards).map(|_| contents.pick(every)).collect(),
        Order::LongTypes => {
            let long: Vec<Card> =
                every.iter().copied().filter(|card| card.kind().len() > 1).collect();
            (0..cards).map(|_| contents.pick(&long)).collect()
        }
        Order::FewFaces => {
            let faces = [(); 3].map(|()| contents.pick(every));
            (0..cards).map(|_| contents.pick(&faces)).collect()
        }
    }
}

pub(super) const CLASSES: &[Class<P2348>] = &[
    ("k < 4n - 1", |case| case.cards() < case.deal.needed() - 1),
    ("k = 4n - 1", |case| case.cards() == case.deal.needed() - 1),
    ("k = 4n", |case| case.cards() == case.deal.needed()),
    ("k = 4n + 1", |case| case.cards() == case.deal.needed() + 1),
    ("k odd", |case| case.cards() % 2 == 1),
    ("k even", |case| case.cards() % 2 == 0),
    ("k = 1", |case| case.cards() == 1),
    ("k = 2", |case| case.cards() == 2),
    ("k > 10,000", |case| case.cards() > 10_000),
    ("k = max - 1", |case| case.cards() == MOST_CARDS - 1),
    ("k = max", |case| case.cards() == MOST_CARDS),
    ("n = 1", |case| case.deal.players == 1),
    ("n = 2", |case| case.deal.players == 2),
    ("n = max - 1", |case| case.deal.players == MOST_PLAYERS - 1),
    ("n = max", |case| case.deal.players == MOST_PLAYERS),
    ("m = 1", |case| case.deal.shuffles == 1),
    ("m = 2", |case| case.deal.shuffles == 2),
    ("m = max - 1", |case| case.deal.shuffles == MOST_SHUFFLES - 1),
    ("m = max", |case| case.deal.shuffles == MOST_SHUFFLES),
    ("1 = p < n", |case| case.deal.player == 1 && case.deal.players > 1),
    ("1 < p < n", |case| (2..case.deal.players).contains(&case.deal.player)),
    ("1 < p = n", |case| case.deal.player == case.deal.players && case.deal.players > 1),
    ("sorted deck", |case| is_sorted(case.deck.iter())),
    ("reversed deck", |case| case.cards() > 1 && is_sorted(case.deck.iter().rev())),
    ("random deck", |case| !is_sorted(case.deck.iter()) && !is_sorted(case.deck.iter().rev())),
    ("repeated cards", |case| has_repeats(&case.deck)),
    ("distinct cards", |case| !has_repeats(&case.deck)),
    ("every suit, rank, type", |case| has_every_mark(&case.deck)),
];

fn is_sorted<'a>(deck: impl Iterator<Item = &'a Card>) -> bool {
    deck.zip(EVERY_CARD.iter().cycle()).all(|(card, sorted)| card == sorted)
}

fn has_repeats(deck: &[Card]) -> bool {
    let mut seen = FnvHashSet::default();
    deck.len() > EVERY_CARD.len() || !deck.iter().all(|card| seen.insert(card))
}

/// Whether each suit, rank and type is among the first 1,820 cards.
fn has_every_mark(deck: &[Card]) -> bool {
    let deck = &deck[..deck.len().min(EVERY_CARD.len())];
    SUITS.iter().all(|&suit| deck.iter().any(|card| card.suit == suit))
        && RANKS.iter().all(|&rank| deck.iter().any(|card| card.rank == rank))
        && (0..TYPES.len())
            .map(|index| Card::at(0, 0, index).kind)
            .all(|kind| deck.iter().any(|card| card.kind == kind))
}
