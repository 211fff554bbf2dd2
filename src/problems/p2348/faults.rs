//! Plausible mistakes, for the harness to prove itself on.

use super::fast::{self, Shuffled};
use super::{Case, Deal, Hand, P2348};
use crate::problem::Fault;
use crate::problem::Verdict::{RuntimeError, WrongAnswer};

pub(super) const FAULTS: &[Fault<P2348>] = &[
    Fault {
        name: "shortage-off-by-one",
        description: "says \"not enough\" when k <= 4n, not when k < 4n",
        verdict: WrongAnswer,
        solve: |case| hand_if(case, case.cards() > case.deal.needed()),
    },
    Fault {
        name: "shortage-by-hand",
        description: "judges the shortage by player p's hand, not by the whole table",
        verdict: WrongAnswer,
        solve: |case| hand_if(case, fast::dealt(case.deal)[3] < modulus(case)),
    },
    Fault {
        name: "shortage-unchecked",
        description: "deals 4n cards without looking whether there are that many",
        verdict: RuntimeError,
        solve: |case| {
            let table = &case.deck[..case.deal.needed() as usize];
            hand_if(case, !table.is_empty())
        },
    },
    Fault {
        name: "odd-card-shuffled-in",
        description: "splits an odd deck at (k + 1) / 2, so that its last card is shuffled in",
        verdict: WrongAnswer,
        solve: |case| {
            let shuffled = Shuffled::new(case.cards() + 1, case.deal.shuffles);
            traced(case, |position| shuffled.origin(position))
        },
    },
    Fault {
        name: "halves-swapped",
        description: "starts each pair with the top half's card: 1, h+1, 2, h+2, ...",
        verdict: WrongAnswer,
        solve: |case| {
            let last = modulus(case) - 1;
            let inner = Shuffled::new(last.saturating_sub(1), case.deal.shuffles);
            traced(
                case,
                |position| if position == last { last } else { inner.origin(position - 1) + 1 },
            )
        },
    },
    Fault {
        name: "shuffled-backwards",
        description: "finds where a card goes, not where it came from",
        verdict: WrongAnswer,
        solve: |case| scaled(case, power(2, case.deal.shuffles, |a, b| a * b % modulus(case))),
    },
    Fault {
        name: "one-shuffle-short",
        description: "shuffles m - 1 times",
        verdict: WrongAnswer,
        solve: |case| after(case, case.deal.shuffles.saturating_sub(1)),
    },
    Fault {
        name: "four-in-a-row",
        description: "deals each player four cards in a row",
        verdict: WrongAnswer,
        solve: |case| {
            let Deal { players, shuffles, player } = case.deal;
            let shuffled = Shuffled::new(case.cards(), shuffles);
            traced(case, |position| shuffled.origin(4 * player - 3 + (position - 1) / players))
        },
    },
    Fault {
        name: "next-player",
        description: "gives card i to player i mod n + 1",
        verdict: WrongAnswer,
        solve: |case| {
            let Deal { players, player, .. } = case.deal;
            let player = if player == 1 { players } else { player - 1 };
            case.hand(fast::origins(case.cards(), Deal { player, ..case.deal }))
        },
    },
    Fault {
        name: "prime-modulus",
        description: "reduces m modulo 2h, as if 2h + 1 were always prime",
        verdict: WrongAnswer,
        solve: |case| after(case, case.deal.shuffles % (modulus(case) - 1).max(1)),
    },
    Fault {
        name: "shift-overflow",
        description: "computes 2^m as a 64-bit shift, which wraps at m = 64",
        verdict: WrongAnswer,
        solve: |case| after(case, 1_u64.wrapping_shl(case.deal.shuffles as u32).ilog2().into()),
    },
    Fault {
        name: "power-overflow",
        description: "multiplies in signed 32 bits while raising h + 1 to the power m",
        verdict: WrongAnswer,
        solve: |case| {
            let modulus = modulus(case) as i32;
            let times =
                |a: u64, b: u64| (a as i32).wrapping_mul(b as i32).rem_euclid(modulus) as u64;
            scaled(case, power(case.cards() / 2 + 1, case.deal.shuffles, times))
        },
    },
    Fault {
        name: "position-in-a-short",
        description: "keeps a card's index in 16 bits",
        verdict: WrongAnswer,
        solve: |case| {
            let shuffled = Shuffled::new(case.cards(), case.deal.shuffles);
            traced(case, |position| u64::from((shuffled.origin(position) - 1) as u16) + 1)
        },
    },
];

/// 2h + 1.
fn modulus(case: &Case) -> u64 {
    case.cards() / 2 * 2 + 1
}

fn power(base: u64, exponent: u64, times: impl Fn(u64, u64) -> u64) -> u64 {
    let bits = (0..u64::BITS - exponent.leading_zeros()).map(|bit| exponent >> bit & 1 == 1);
    let step = |(result, square), set| {
        (if set { times(result, square) } else { result }, times(square, square))
    };
    bits.fold((1, base), step).0
}

/// The right cards if the solver takes them to be `enough`.
fn hand_if(case: &Case, enough: bool) -> Hand {
    let shuffled = Shuffled::new(case.cards(), case.deal.shuffles);
    case.hand(enough.then(|| fast::dealt(case.deal).map(|position| shuffled.origin(position))))
}

/// The right deal, with each position traced back by `origin` and kept within the deck.
fn traced(case: &Case, origin: impl Fn(u64) -> u64) -> Hand {
    let origins = || fast::dealt(case.deal).map(|position| origin(position).clamp(1, case.cards()));
    case.hand(fast::is_enough(case.cards(), case.deal).then(origins))
}

fn scaled(case: &Case, factor: u64) -> Hand {
    traced(case, |position| position * factor % modulus(case))
}

fn after(case: &Case, shuffles: u64) -> Hand {
    case.hand(fast::origins(case.cards(), Deal { shuffles, ..case.deal }))
}
