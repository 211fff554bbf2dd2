//! Answers worked out from the statement with no solver.
//!
//! One shuffle turns the ranks A2345678 into 5A627384. Further ones give 753A8642, 8765432A,
//! 483726A5 and 2468A357, and the sixth restores the deck.

use crate::problem::KnownAnswer;

/// Eight clubs in order and any `more` cards, under a first line `n k m p`.
macro_rules! eight_clubs {
    ($head:literal $(and $more:literal)? gives $($rank:literal)+) => {
        KnownAnswer {
            input: concat!($head, "\nCA K\nC2 K\nC3 K\nC4 K\nC5 K\nC6 K\nC7 K\nC8 K\n", $($more)?),
            output: concat!($("C", $rank, " K\n"),+),
        }
    };
}

const NOT_ENOUGH: &str = "Error:cards not enough\n";

pub(super) const KNOWN_ANSWERS: &[KnownAnswer] = &[
    eight_clubs!("1 8 1 1" gives 5 'A' 6 2),
    eight_clubs!("2 8 1 1" gives 5 6 7 8),
    eight_clubs!("2 8 2 1" gives 7 3 8 4),
    eight_clubs!("2 8 2 2" gives 5 'A' 6 2),
    // An odd last card is never dealt.
    eight_clubs!("2 9 3 2" and "DK W\n" gives 7 5 3 'A'),
    eight_clubs!("1 8 0 1" gives 'A' 2 3 4),
    // 80 = 6 · 13 + 2, and 10¹⁸ leaves 4 when divided by 6.
    eight_clubs!("1 8 80 1" gives 7 5 3 'A'),
    eight_clubs!("1 8 1000000000000000000 1" gives 4 8 3 7),
    KnownAnswer { input: "1 3 1 1\nCA K\nC2 K\nC3 K\n", output: NOT_ENOUGH },
    // One short player leaves the whole table short.
    KnownAnswer {
        input: "2 7 1 2\nCA K\nC2 K\nC3 K\nC4 K\nC5 K\nC6 K\nC7 K\n",
        output: NOT_ENOUGH,
    },
];
