//! What the general shrinker is told of an input. It gets three views in turn, each as a few numbers.
//! Smaller means a lower (k, n, m, p), and then fewer cards that differ from a sorted deck's.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::card::{EVERY_CARD, RANKS, SUITS, TYPES, pad};
use super::case::{DOMAIN, LEGAL, MOST_CARDS, MOST_PLAYERS, MOST_SHUFFLES};
use super::trace::{deals_showing, dealt_indices};
use super::{Card, Case, Deal, HAND};
use crate::describe::Source;
use crate::problem::Trial;
use crate::problems::reduce_by;

type Gained = ControlFlow<(), bool>;
type Refill = fn(&Case, usize, Deal) -> Vec<Card>;

/// The ways to get so many cards for a deal from a case that has more, the plainest first. A failure
/// may rest on a repeat, on one of the last cards, or on the first ones and the hand.
const DECKS: [Refill; 4] = [
    |_, cards, _| Card::sorted(cards),
    |_, cards, _| vec![EVERY_CARD[0]; cards],
    |case, cards, _| case.deck[case.deck.len() - cards..].to_vec(),
    top_and_hand,
];

pub(super) fn reduce(mut best: Case, trial: &mut Trial<'_, Case>) -> ControlFlow<()> {
    if !LEGAL.hold(best.cards(), best.deal) {
        let (players, shuffles) =
            (best.deal.players.min(MOST_PLAYERS), best.deal.shuffles.clamp(1, MOST_SHUFFLES));
        let deal = Deal { players, shuffles, player: best.deal.player.min(players) };
        let legal =
            Case { deck: best.deck[..best.cards().min(MOST_CARDS) as usize].to_vec(), deal };
        best = if trial(legal.clone())? { legal } else { best };
    }
    by_a_card(&mut best, trial)?;
    loop {
        by_its_numbers(&mut best, trial)?;
        if !(by_a_card(&mut best, trial)? | by_its_faces(&mut best, trial)?) {
            return ControlFlow::Continue(());
        }
    }
}

/// Whether the deck is too short is a field of its own, so that n follows k as that falls.
fn by_its_numbers(best: &mut Case, trial: &mut Trial<'_, Case>) -> Gained {
    let (start, Deal { players, shuffles, player }) = (best.clone(), best.deal);
    let bounds = if LEGAL.hold(start.cards(), start.deal) { LEGAL } else { DOMAIN };
    let describe = |source: &mut Source<'_>| {
        let (cards, most) = (source.number("k", 1..=start.cards())?, *bounds.players.end());
        let served = (cards / HAND as u64).min(most);
        let is_short =
            source.number("short", u8::from(served == 0)..=u8::from(served < most))? == 1;
        let players = source.number("n", if is_short { served + 1..=most } else { 1..=served })?;
        let shuffles = source.number("m", bounds.shuffles.clone())?;
        let deal = Deal { players, shuffles, player: source.number("p", 1..=players)? };
        let deck = DECKS[source.number("deck", 1..=DECKS.len())? - 1](&start, cards as usize, deal);
        Ok(Case { deck, deal })
    };
    let is_short = u64::from(start.cards() < start.deal.needed());
    let numbers = vec![start.cards(), is_short, players, shuffles, player, DECKS.len() as u64];
    reduce_by(numbers, &describe, order, best, trial)
}

/// A failure may rest on where a dealt card lay, and almost any change of a number deals other cards.
/// So here k has the least deal that shows the card nearest to the top, the middle or the bottom.
fn by_a_card(best: &mut Case, trial: &mut Trial<'_, Case>) -> Gained {
    let start = best.clone();
    let landmark = |cards: u64, which: u64| (cards / 2 * which) as i64;
    let places = dealt_indices(start.cards(), start.deal).into_iter().flatten().flat_map(|index| {
        [0, 1, 2].map(|which| (which, index as i64 + 1 - landmark(start.cards(), which)))
    });
    let Some((which, offset)) = places.min_by_key(|(_, offset)| offset.abs()) else {
        return ControlFlow::Continue(false);
    };
    let describe = |source: &mut Source<'_>| {
        let cards = source.number("k", 1..=start.cards())?;
        if source.number("as it was", 0..=u8::from(cards == start.cards()))? == 1 {
            return Ok(start.clone());
        }
        let origin = (landmark(cards, which) + offset).max(1) as u64;
        let deal = deals_showing(cards, origin, MOST_PLAYERS).min();
        let deal =
            deal.filter(|&deal| (cards, deal) < (start.cards(), start.deal)).unwrap_or(start.deal);
        Ok(Case { deck: top_and_hand(&start, cards as usize, deal), deal })
    };
    reduce_by(vec![start.cards(), 1], &describe, order, best, trial)
}

/// Each card that differs from a sorted deck's has three marks and a position. A mark is its place in
/// the statement's list, or 0 for the sorted deck's. A type that is not in the list stays as it was.
fn by_its_faces(best: &mut Case, trial: &mut Trial<'_, Case>) -> Gained {
    let start = best.clone();
    let describe = |source: &mut Source<'_>| {
        let mut deck = Card::sorted(start.deck.len());
        let odd = source.number("odd cards", 0..=deck.len())?;
        source.repeat(odd, |it| {
            let mut mark =
                |name: &str, kinds: usize| it.number(name, 0..=kinds).map(|it| it.checked_sub(1));
            let (suit, rank) = (mark("suit", SUITS.len())?, mark("rank", RANKS.len())?);
            let kind = mark("type", TYPES.len() + 1)?;
            let index = it.number("position", 0..=deck.len() - 1)?;
            let (plain, given) = (deck[index], start.deck[index].kind);
            deck[index] = Card {
                suit: suit.map_or(plain.suit, |it| SUITS[it]),
                rank: rank.map_or(plain.rank, |it| RANKS[it]),
                kind: kind
                    .map_or(plain.kind, |it| TYPES.get(it).map_or(given, |it| pad(it.as_bytes()))),
            };
            Ok(())
        })?;
        Ok(Case { deck, deal: start.deal })
    };
    reduce_by(faces(&start), &describe, order, best, trial)
}

fn faces(case: &Case) -> Vec<u64> {
    let mut numbers = vec![0];
    let place = |marks: &[u8], mark: u8| marks.iter().take_while(|&&it| it != mark).count();
    let marks = |card: &Card| [place(SUITS, card.suit), place(RANKS, card.rank), card.kind_index()];
    let pairs = (0..).zip(case.deck.iter().zip(EVERY_CARD.iter().cycle()));
    for (index, (card, plain)) in pairs.filter(|(_, (card, plain))| card != plain) {
        let odd = marks(card).into_iter().zip(marks(plain));
        numbers[0] += 1;
        numbers.extend(odd.map(|(own, plain)| if own == plain { 0 } else { own as u64 + 1 }));
        numbers.push(index);
    }
    numbers
}

fn order(a: &Case, b: &Case) -> Ordering {
    (a.cards(), a.deal).cmp(&(b.cards(), b.deal)).then_with(|| faces(a).cmp(&faces(b)))
}

fn top_and_hand(case: &Case, cards: usize, deal: Deal) -> Vec<Card> {
    let mut deck = case.deck[..cards].to_vec();
    let hands = dealt_indices(cards as u64, deal).zip(dealt_indices(case.cards(), case.deal));
    for (new, old) in hands.into_iter().flat_map(|(new, old)| new.into_iter().zip(old)) {
        deck[new] = case.deck[old];
    }
    deck
}
