//! The properties, each written once for every engine.

use super::card::{RANKS, SUITS};
use super::case::{MOST_SHUFFLES, Solver};
use super::fast::Shuffled;
use super::generate::case;
use super::{Case, Deal, P2348, fast, naive, powering};
use crate::problem::{Choices, Disagreement, Law, text_laws};

pub(super) const LAWS: &[Law<P2348>] = &[
    Law {
        name: "fast equals naive",
        draw: small_count,
        check: |case| agree(&capped(case), naive::solve, fast::solve),
    },
    Law {
        name: "powering equals naive",
        draw: small_count,
        check: |case| agree(&capped(case), naive::solve, powering::solve),
    },
    Law {
        name: "fast equals powering",
        draw: any_count,
        check: |case| agree(case, powering::solve, fast::solve),
    },
    Law { name: "the map of positions is a bijection", draw: any_count, check: is_a_bijection },
    Law { name: "a shuffles and then b equal a + b", draw: any_count, check: adds_up },
    Law { name: "no two players share a position", draw: any_count, check: shares_nothing },
    Law { name: "not enough exactly when k < 4n", draw: any_count, check: is_short_in_time },
    Law {
        name: "printing and parsing round-trip",
        draw: any_count,
        check: text_laws::round_trip::<P2348>,
    },
    Law {
        name: "an untidy spelling parses to the same input",
        draw: any_count,
        check: |case| text_laws::untidy::<P2348>(case, respell),
    },
    Law {
        name: "relabelling the input relabels the output",
        draw: any_count,
        check: |case| text_laws::relabelling::<P2348>(case, relabel),
    },
    Law {
        name: "the tidy path and the scanner give one result",
        draw: any_count,
        check: text_laws::one_result::<P2348>,
    },
];

/// The judge's counts, and 0 as well.
fn small_count(choices: &mut Choices) -> Case {
    let Case { deck, deal } = case(choices);
    Case { deck, deal: Deal { shuffles: choices.size(0..=MOST_SHUFFLES), ..deal } }
}

/// Half of the counts come from the judge's range, and half from all of `u64`.
fn any_count(choices: &mut Choices) -> Case {
    let Case { deck, deal } = case(choices);
    let counts = [deal.shuffles, choices.size(0..=u64::MAX)];
    Case { deck, deal: Deal { shuffles: choices.pick(&counts), ..deal } }
}

/// Brings a saved input within the naive solver's reach. A drawn one is there already.
fn capped(case: &Case) -> Case {
    let shuffles = case.deal.shuffles.min(MOST_SHUFFLES);
    Case { deck: case.deck.clone(), deal: Deal { shuffles, ..case.deal } }
}

fn agree(case: &Case, oracle: Solver, solver: Solver) -> Result<(), Disagreement> {
    Disagreement::check(case.solve(oracle), case.solve(solver))
}

/// 2h, the number of cards that a shuffle keeps.
fn kept(case: &Case) -> u64 {
    case.cards() / 2 * 2
}

fn each_once(mut origins: impl Iterator<Item = u64>, last: u64) -> Result<(), Disagreement> {
    let mut free = vec![true; last as usize];
    origins.try_for_each(|origin| {
        let slot = (origin as usize).checked_sub(1).and_then(|index| free.get_mut(index));
        let finding = format_args!("position {origin} comes twice, or is not in the deck");
        Disagreement::unless(
            slot.is_some_and(std::mem::take),
            "each position at most once",
            finding,
        )
    })
}

fn is_a_bijection(case: &Case) -> Result<(), Disagreement> {
    let shuffled = Shuffled::new(case.cards(), case.deal.shuffles);
    each_once((1..=kept(case)).map(|position| shuffled.origin(position)), kept(case))
}

fn adds_up(case: &Case) -> Result<(), Disagreement> {
    let all = case.deal.shuffles;
    // The player's number serves as one more random divisor.
    for first in [all.min(1), all / (case.deal.player + 1)] {
        let [a, b, both] =
            [first, all - first, all].map(|count| Shuffled::new(case.cards(), count));
        for position in 1..=kept(case) {
            Disagreement::check(both.origin(position), a.origin(b.origin(position)))?;
        }
    }
    Ok(())
}

fn shares_nothing(case: &Case) -> Result<(), Disagreement> {
    let deals = (1..=case.deal.players).map(|player| Deal { player, ..case.deal });
    each_once(deals.filter_map(|deal| fast::origins(case.cards(), deal)).flatten(), case.cards())
}

fn is_short_in_time(case: &Case) -> Result<(), Disagreement> {
    let told = |short: bool| if short { "not enough" } else { "a hand" };
    let short = case.cards() < 4 * case.deal.players;
    Disagreement::check(told(short), told(fast::solve(&case.deck, case.deal).is_none()))
}

/// Lower case, and `10` for the rank `T`. No type of two characters looks like a suit and a `T`.
fn respell(token: &str) -> String {
    match token.as_bytes() {
        [suit, b'T'] if SUITS.contains(suit) => format!("{}10", char::from(*suit)),
        _ => token.to_ascii_lowercase(),
    }
}

/// Gives a card's line the next suit, the next rank and its type backwards.
fn relabel(line: &str) -> String {
    let next = |list: &[u8], mark: &u8| {
        list.iter().position(|known| known == mark).map(|index| list[(index + 1) % list.len()])
    };
    let mut bytes = line.as_bytes().to_vec();
    if let [suit, rank, b' ', kind @ ..] = &mut bytes[..]
        && let (Some(next_suit), Some(next_rank)) = (next(SUITS, suit), next(RANKS, rank))
    {
        (*suit, *rank) = (next_suit, next_rank);
        kind.reverse();
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
