//! Facts about a wrong output. They rest on the reference, since `fast` may be what is wrong.

use super::format::NOT_ENOUGH;
use super::powering::shuffled;
use super::{Card, Case, Deal, HAND, naive, reference};
use crate::text::{judged_lines, plural};

pub(super) fn diagnose(case: &Case, output: &str) -> Vec<String> {
    let lines: Vec<&str> = judged_lines(output).collect();
    let (cards, needed) = (case.cards(), case.deal.needed());
    let mut facts = vec![format!("Here {}.", letters(case))];
    match case.solve(reference).0 {
        None if lines == [NOT_ENOUGH] => {}
        None => {
            facts.push(format!(
                "The table needs 4n = {needed} cards, so k = {cards} is not enough."
            ));
            if is_hand(&lines, &shuffled(&case.deck, case.deal.shuffles), case.deal) {
                facts.push(READING.to_owned());
            }
        }
        Some(_) if lines == [NOT_ENOUGH] => facts.push(format!(
            "The output says \"not enough\", but the table needs 4n = {needed} cards and has {}.",
            if cards == needed { "exactly that".to_owned() } else { cards.to_string() },
        )),
        Some(_) if lines.len() != HAND => {
            facts.push(format!(
                "The output has {}, not {HAND}.",
                plural(lines.len() as u64, "line")
            ));
        }
        Some(hand) => {
            let mut pairs = (1..).zip(hand).zip(&lines);
            if let Some(((number, (origin, card)), _)) =
                pairs.find(|((_, (_, card)), line)| card.to_string() != **line)
            {
                facts.push(format!(
                    "Card {number} should be {card}, from position {origin} of the input."
                ));
                facts.extend(
                    likenesses(case, &lines)
                        .take(2)
                        .map(|name| format!("The output equals {name}.")),
                );
            }
        }
    }
    facts
}

const READING: &str = "This failure rests only on our reading of \"not enough\": that k < 4n \
    fails the whole table. The output is player p's full hand, which the judge may accept.";

pub(super) fn letters(case: &Case) -> String {
    let Deal { players, shuffles, player } = case.deal;
    format!("n = {players}, k = {}, m = {shuffles}, p = {player}", case.cards())
}

/// The hands that the output equals, of those that a mistake might deal instead.
fn likenesses(case: &Case, lines: &[&str]) -> impl Iterator<Item = String> {
    let Deal { players, shuffles, player } = case.deal;
    let deck = shuffled(&case.deck, shuffles);
    let after = |count: u64| is_hand(lines, &shuffled(&case.deck, count), case.deal);
    let in_a_row = deck.iter().skip(HAND * (player as usize - 1));
    let right = naive::deal_out(&deck, case.deal).into_iter().flatten();
    let mut right: Vec<String> = right.map(|card| card.to_string()).collect();
    let mut printed = lines.to_vec();
    right.sort();
    printed.sort_unstable();

    let named = [
        (after(0), "the hand from the unshuffled deck"),
        (shuffles.checked_add(1).is_some_and(after), "the hand after m+1 shuffles"),
        (shuffles > 1 && after(shuffles - 1), "the hand after m-1 shuffles"),
        (spells(lines, in_a_row), "the p-th four cards in a row"),
        (right == printed, "the right cards in another order"),
    ];
    let other = (1..=players).find(|&player| is_hand(lines, &deck, Deal { player, ..case.deal }));
    let named = named.into_iter().filter(|(equal, _)| *equal).map(|(_, name)| name.to_owned());
    other.map(|other| format!("player {other}'s hand")).into_iter().chain(named)
}

/// Whether the lines are what the player gets from this deck, however the others fare.
fn is_hand(lines: &[&str], deck: &[Card], deal: Deal) -> bool {
    spells(lines, deck.iter().skip(deal.player as usize - 1).step_by(deal.players as usize))
}

/// Whether the lines are the first four of these cards.
fn spells<'a>(lines: &[&str], cards: impl Iterator<Item = &'a Card>) -> bool {
    lines.len() == HAND && lines.iter().copied().eq(cards.take(HAND).map(Card::to_string))
}
