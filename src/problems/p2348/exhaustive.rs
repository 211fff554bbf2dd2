//! The three functions that `fast` composes, each against literal play over its whole range.

use super::case::{MOST_CARDS, MOST_PLAYERS, MOST_SHUFFLES};
use super::fast::{self, Shuffled};
use super::{Card, Case, Deal, HAND, P2348, naive};
use crate::problem::Enumeration;

pub(super) const ENUMERATION: Enumeration<P2348> = Enumeration {
    parts: MOST_PLAYERS + MOST_CARDS,
    check: |part| match part.checked_sub(MOST_PLAYERS) {
        None => check_table(part + 1, fast::is_enough, fast::dealt),
        // A stride coprime to the count visits every k, and mixes sizes so that progress is even.
        Some(deck) => {
            check_deck(deck * 61_803 % MOST_CARDS + 1, naive::shuffle, |cards, shuffles| {
                let shuffled = Shuffled::new(cards, shuffles);
                move |position| shuffled.origin(position)
            })
        }
    },
    covered: &[
        "where every dealable position began, for every k to 100,000 and m to 80, against literal shuffles",
        "the four positions of a hand, for every n to 1,000 and every p, against a literal deal",
        "the shortage rule, for every n, p and k to 4n + 1, and at p = n for every k, against a literal deal",
    ],
    not_covered: &[
        "whole inputs: the three parts are checked one by one, and only sampled together",
        "faces (the solver cannot look at a card), m above 80, reading and printing",
    ],
};

fn sorted_case(cards: u64, deal: Deal) -> Case {
    Case { deck: Card::sorted(cards as usize), deal }
}

/// Deals card after card to `players`, and compares the hands and the shortage as it goes.
fn check_table(
    players: u64,
    is_enough: impl Fn(u64, Deal) -> bool,
    dealt: impl Fn(Deal) -> [u64; HAND],
) -> Result<u64, Case> {
    let deal_to = |player: u64| Deal { players, shuffles: 1, player };
    let mut hands = vec![Vec::new(); players as usize];
    let (mut short, mut last_needed, mut compared) = (players, MOST_CARDS, 0);
    for (cards, player) in (1..=MOST_CARDS).zip((1..=players).cycle()) {
        let hand = &mut hands[player as usize - 1];
        hand.push(cards);
        if hand.len() == HAND {
            short -= 1;
            compared += 1;
            if *hand != dealt(deal_to(player)) {
                return Err(sorted_case(deal_to(player).needed(), deal_to(player)));
            }
            if short == 0 {
                last_needed = cards;
            }
        }
        let first_asked = if cards <= last_needed + 1 { 1 } else { players };
        let mut asked = (first_asked..=players).map(deal_to);
        if let Some(deal) = asked.find(|&deal| is_enough(cards, deal) != (short == 0)) {
            return Err(sorted_case(cards, deal));
        }
        compared += players + 1 - first_asked;
    }
    Ok(compared)
}

/// Shuffles `cards` cards again and again, and compares every position that some table is dealt.
fn check_deck<Origin: Fn(u64) -> u64>(
    cards: u64,
    shuffle: impl Fn(&mut Vec<u32>, &mut Vec<u32>),
    map: impl Fn(u64, u64) -> Origin,
) -> Result<u64, Case> {
    let dealable = HAND * (cards as usize / HAND).min(MOST_PLAYERS as usize);
    let mut deck: Vec<u32> = (1..cards as u32 + 1).collect();
    let mut spare = deck.clone();
    for shuffles in 1..=MOST_SHUFFLES {
        shuffle(&mut deck, &mut spare);
        let origin = map(cards, shuffles);
        let mut places = (1_u64..).zip(&deck[..dealable]);
        if let Some((position, _)) = places.find(|&(at, &card)| origin(at) != u64::from(card)) {
            let players = position.div_ceil(HAND as u64);
            let player = (position - 1) % players + 1;
            return Err(sorted_case(cards, Deal { players, shuffles, player }));
        }
    }
    Ok(dealable as u64 * MOST_SHUFFLES)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(found: Result<u64, Case>) -> [u64; 4] {
        let case = found.unwrap_err();
        [case.deal.players, case.cards(), case.deal.shuffles, case.deal.player]
    }

    // Stand-ins, so that a broken solver fails the specification and not these tests.
    fn is_enough(cards: u64, deal: Deal) -> bool {
        cards >= 4 * deal.players
    }

    fn dealt(deal: Deal) -> [u64; HAND] {
        [0, 1, 2, 3].map(|round| deal.player + round * deal.players)
    }

    #[test]
    fn every_comparison_is_counted() {
        assert_eq!(check_table(3, is_enough, dealt), Ok(3 + 13 * 3 + (MOST_CARDS - 13)));
        assert_eq!(check_deck(11, |_, _| {}, |_, _| |at| at), Ok(8 * 80));
    }

    #[test]
    fn a_mistake_in_any_of_the_three_is_found() {
        let too_strict = |cards, deal: Deal| cards > deal.needed();
        assert_eq!(numbers(check_table(3, too_strict, dealt)), [3, 12, 1, 1]);
        let all_alike = |deal| dealt(Deal { player: 1, ..deal });
        assert_eq!(numbers(check_table(3, is_enough, all_alike)), [3, 12, 1, 2]);
        let tires = |_, shuffles: u64| move |at| at + shuffles / 80;
        assert_eq!(numbers(check_deck(10, |_, _| {}, tires)), [1, 10, 80, 1]);
    }
}
