//! Facts about a wrong output. They rest on the reference, since `fast` may be what is wrong.

use super::format::NOT_ENOUGH;
use super::powering::shuffled;
use super::{Card, Case, Deal, HAND, naive, reference};
use crate::text::{judged_lines, plural};

const READING: &str = "This failure rests only on our reading of \"not enough\": that k < 4n \
    fails the whole table. The output is player p's full hand, which the judge may accept.";

/// The most likenesses that are named.
const LIKENESSES: usize = 2;

pub(super) fn diagnose(case: &Case, output: &str) -> Vec<String> {
    let lines: Vec<&str> = judged_lines(output).collect();
    let (cards, needed) = (case.cards(), case.deal.needed());
    let says_not_enough = lines == [NOT_ENOUGH];
    let mut facts = vec![format!("Here {}.", letters(case))];
    match case.solve(reference).0 {
        None if says_not_enough => {}
        None => {
            facts.push(format!(
                "The table needs 4n = {needed} cards, so k = {cards} is not enough."
            ));
            facts.extend(rests_on_our_reading(case, output).then(|| READING.to_owned()));
        }
        Some(_) if says_not_enough => {
            let has = if cards == needed { "exactly that".to_owned() } else { cards.to_string() };
            let table = format!("the table needs 4n = {needed} cards and has {has}");
            facts.push(format!("The output says \"not enough\", but {table}."));
        }
        Some(_) if lines.len() != HAND => {
            let count = plural(lines.len() as u64, "line");
            facts.push(format!("The output has {count}, not {HAND}."));
        }
        Some(hand) => facts.extend(of_a_wrong_hand(case, hand, &lines)),
    }
    if output.contains('\t') {
        facts
            .push("The output holds a tab, which this judge does not take for a space.".to_owned());
    }
    facts
}

/// Whether the table is short, and the output is the full hand that the player gets all the same.
pub(super) fn rests_on_our_reading(case: &Case, output: &str) -> bool {
    let lines: Vec<&str> = judged_lines(output).collect();
    case.cards() < case.deal.needed()
        && is_hand(&lines, &shuffled(&case.deck, case.deal.shuffles), case.deal)
}

fn of_a_wrong_hand(case: &Case, hand: [(u64, Card); HAND], lines: &[&str]) -> Vec<String> {
    let is_wrong = |&index: &usize| hand[index].1.to_string() != lines[index];
    let Some(index) = (0..HAND).find(is_wrong) else { return Vec::new() };
    let (number, (origin, card)) = (index + 1, hand[index]);
    let mut facts =
        vec![format!("Card {number} should be {card}, from position {origin} of the input.")];
    let likenesses = likenesses(case, lines).take(LIKENESSES);
    facts.extend(likenesses.map(|name| format!("The output equals {name}.")));
    facts
}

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
