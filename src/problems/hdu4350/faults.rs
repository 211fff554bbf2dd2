//! Plausible mistakes, for the harness to prove itself on.

use super::case::BOTTOM;
use super::{Batch, Cut, Decks, Hdu4350};
use crate::problem::Fault;
use crate::problem::Verdict::{RuntimeError, WrongAnswer};

pub(super) const FAULTS: &[Fault<Hdu4350>] = &[
    Fault {
        name: "product-overflow",
        description: "computes N * (L - 1) in 32 bits",
        verdict: WrongAnswer,
        solve: |batch| {
            turn_by(batch, |cut| (cut.steps as u32).wrapping_mul(cut.left as u32 - 1).into())
        },
    },
    Fault {
        name: "steps-in-a-float",
        description: "keeps N in a 32-bit float, which rounds it",
        verdict: WrongAnswer,
        solve: |batch| turn_by(batch, |cut| turn(cut.times(cut.steps as f32 as u64))),
    },
    Fault {
        name: "steps-in-a-short",
        description: "keeps N in 16 bits",
        verdict: WrongAnswer,
        solve: |batch| turn_by(batch, |cut| turn(cut.times((cut.steps as u16).into()))),
    },
    Fault {
        name: "zero-steps",
        description: "cuts once before it looks at N, so N = 0 acts as N = 1",
        verdict: WrongAnswer,
        solve: |batch| turn_by(batch, |cut| turn(cut.times(cut.steps.max(1)))),
    },
    Fault {
        name: "wrong-direction",
        description: "rotates the top R cards right instead of left",
        verdict: WrongAnswer,
        solve: |batch| turn_by(batch, |cut| cut.right - turn(cut)),
    },
    Fault {
        name: "note-recurrence",
        description: "moves the top card on by L mod (R - 1) a step, as a published note says",
        verdict: WrongAnswer,
        solve: |batch| {
            turn_by(batch, |cut| cut.steps % cut.right * (cut.left % (cut.right - 1).max(1)))
        },
    },
    Fault {
        name: "left-off-by-one",
        description: "starts the block at position L + 1",
        verdict: WrongAnswer,
        solve: |batch| turn_by(batch, |cut| turn(Cut { left: cut.left + 1, ..cut })),
    },
    Fault {
        name: "right-off-by-one",
        description: "ends the block at position R - 1",
        verdict: WrongAnswer,
        solve: |batch| with_right(batch, |right| (right - 1).max(1)),
    },
    Fault {
        name: "bottom-card-stuck",
        description: "never moves the 52nd card",
        verdict: WrongAnswer,
        solve: |batch| with_right(batch, |right| right.min(BOTTOM - 1)),
    },
    Fault {
        name: "whole-deck",
        description: "rotates all 52 cards, not the top R",
        verdict: WrongAnswer,
        solve: |batch| with_right(batch, |_| BOTTOM),
    },
    Fault {
        name: "period-52",
        description: "takes the period to be 52",
        verdict: WrongAnswer,
        solve: |batch| turn_by(batch, |cut| turn(cut.times(cut.steps % BOTTOM))),
    },
    Fault {
        name: "divide-by-zero",
        description: "finds the period as lcm(R, L - 1) / (L - 1), even when L = 1",
        verdict: RuntimeError,
        solve: |batch| {
            turn_by(batch, |cut| {
                let multiple = cut.period() * (cut.left - 1);
                turn(cut.times(cut.steps % (multiple / (cut.left - 1))))
            })
        },
    },
];

/// How far the top R cards should rotate left.
fn turn(cut: Cut) -> u64 {
    cut.steps % cut.right * (cut.left - 1) % cut.right
}

fn turn_by(batch: &Batch, places: fn(Cut) -> u64) -> Decks {
    batch.solve(|mut deck, cut| {
        deck[..cut.right as usize].rotate_left((places(cut) % cut.right) as usize);
        deck
    })
}

fn with_right(batch: &Batch, right: fn(u64) -> u64) -> Decks {
    batch.solve(|deck, cut| super::fast::solve(deck, Cut { right: right(cut.right), ..cut }))
}
