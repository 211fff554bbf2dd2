//! Named inputs: the boundaries that every search starts with, which are also the test pack.

use super::case::{MOST_CARDS as K, MOST_PLAYERS as N, MOST_SHUFFLES as M};
use super::generate::Order::{self, Distinct, FewFaces, LongTypes, Random, Reversed, Sorted};
use super::generate::deck;
use super::trace::dealt_indices;
use super::{Card, Case, Deal};
use crate::problem::Choices;

/// A name, `[n, k, m, p]` and the deck's order.
const PLAN: [(&str, [u64; 4], Order); 29] = [
    ("one-card", [1, 1, 1, 1], Sorted),
    ("two-cards", [2, 2, 2, 2], Reversed),
    ("one-card-short", [1, 3, 1, 1], Distinct),
    ("exact-deck", [1, 4, 1, 1], Sorted),
    ("one-card-spare", [1, 5, 2, 1], Reversed),
    ("last-player-short", [2, 7, 3, 2], Distinct),
    ("last-player-exact", [2, 8, M - 1, 2], Distinct),
    ("first-player", [2, 14, 43, 1], Distinct),
    ("middle-player", [5, 23, 3, 3], Distinct),
    ("repeated-cards", [3, 16, 5, 2], FewFaces),
    ("most-shuffles-few-cards", [4, 37, M, 4], Distinct),
    ("eleven-players", [11, 99, 10, 10], Distinct),
    ("most-players-few-cards", [N, 12, 1, N], Random),
    ("nearly-most-players-few-cards", [N - 1, 9, 2, 1], Random),
    ("every-card", [13, 1820, 64, 12], Distinct),
    ("most-players-one-short", [N, 4 * N - 1, 2, N], Random),
    ("most-players-exact", [N, 4 * N, M, N], Random),
    ("most-players-one-spare", [N, 4 * N + 1, M - 1, N - 1], Random),
    ("nearly-most-players", [N - 1, 50_000, 33, 500], Random),
    ("past-16-bits", [257, 65_537, 32, 257], Random),
    ("largest", [N, K, M, N], Random),
    ("largest-odd", [N, K - 1, M - 1, 1], Distinct),
    ("largest-one-player", [1, K, 63, 1], Random),
    ("largest-one-shuffle", [2, K, 1, 2], Random),
    ("largest-sorted", [7, K, 2, 2], Sorted),
    ("longest-text", [N, K, M, N], LongTypes),
    ("largest-reversed", [600, K - 1, 47, 599], Reversed),
    // These two rest on our reading of "not enough", so they come after all that do not.
    ("table-short-hand-full", [5, 18, 1, 2], Distinct),
    ("large-table-short-hand-full", [N, 4 * N - 2, M, 1], Random),
];

pub(super) fn boundaries(contents: &mut Choices) -> Vec<(&'static str, Case)> {
    // Every suit, rank and type in turn goes where it will be dealt, so that each gets printed.
    let mut marks = (0..).map(|index| Card::at(index, index, index));
    let build = |(name, [players, cards, shuffles, player], order): (_, [u64; 4], Order)| {
        let deal = Deal { players, shuffles, player };
        let mut deck = deck(cards as usize, order, contents);
        let dealt = dealt_indices(cards, deal).filter(|_| matches!(order, Distinct | Random));
        for (at, card) in dealt.into_iter().flatten().zip(&mut marks) {
            match deck.iter().position(|&other| other == card) {
                Some(elsewhere) if order == Distinct => deck.swap(at, elsewhere),
                _ => deck[at] = card,
            }
        }
        (name, Case { deck, deal })
    };
    PLAN.map(build).into()
}
