//! HDU 4350: cut a deck of 52 cards N times, each time moving positions L to R to the top.
//!
//! ```
//! use deckcheck::problems::hdu4350::{Cut, SORTED, fast, naive};
//!
//! let cut = Cut::new(1, 3, 4).unwrap();
//! assert_eq!(fast::solve(SORTED, cut)[..5], [3, 4, 1, 2, 5]);
//! assert_eq!(fast::solve(SORTED, cut), naive::solve(SORTED, cut));
//! ```

mod boundaries;
mod case;
mod diagnose;
mod exhaustive;
mod explain;
pub mod fast;
mod faults;
mod format;
mod generate;
mod known;
mod laws;
pub mod naive;
pub mod powering;
mod shrink;
mod tidy;
mod walks;

use std::ops::ControlFlow;
use std::time::Duration;

pub use case::{Batch, CARDS, Case, Cut, Deck, Decks, SORTED};

use crate::problem::{
    Choices, Class, Enumeration, Explanation, Fault, Judge, KnownAnswer, Law, Limits, ParseError,
    Problem, Reference, Scanner, TooManySteps, Toolchain, Trial, Verdict, Walk, moves,
};

/// The most steps for which the reference is the naive solver: past four of the longest periods.
const NAIVE_REFERENCE_STEPS: u64 = 255;

/// The most steps that a law or a quarrel asks of the naive solver.
const NAIVE_REACH: u64 = 5000;

/// The most steps that `--naive` performs for one input.
const NAIVE_LIMIT: u64 = 10_000_000_000;

/// The problem, as the harness sees it.
#[derive(Clone, Copy, Debug)]
pub struct Hdu4350;

impl Problem for Hdu4350 {
    const NAME: &str = "hdu4350";
    const JUDGE: Judge = Judge {
        limits: Limits { time: Duration::from_secs(1), memory_mib: 32 },
        java_limits: Limits { time: Duration::from_secs(2), memory_mib: 64 },
        assumed: false,
        wrong_spacing: Verdict::PresentationError,
    };
    const TOOLCHAIN: Toolchain = Toolchain { is_windows: true, ..Toolchain::USUAL };
    const KNOWN_ANSWERS: &[KnownAnswer] = known::KNOWN_ANSWERS;
    const REFERENCES: &[Reference<Self>] = &[
        Reference {
            name: "naive",
            solve: |batch| {
                let is_in_reach = batch.0.iter().all(|case| case.cut.steps <= NAIVE_REACH);
                is_in_reach.then(|| batch.solve(naive::solve))
            },
        },
        Reference { name: "powering", solve: |batch| Some(batch.solve(powering::solve)) },
    ];
    const WALKS: &[Walk<Batch>] = walks::WALKS;
    const CLASSES: &[Class<Self>] = generate::CLASSES;
    const LAWS: &[Law<Self>] = laws::LAWS;
    const FAULTS: &[Fault<Self>] = faults::FAULTS;
    const ENUMERATION: Option<Enumeration<Self>> = Some(exhaustive::ENUMERATION);
    const BATCH: u64 = *case::LEGAL.cases.end();

    type Input = Batch;
    type Answer = Decks;

    fn parse(scanner: &mut Scanner<'_>) -> Result<Batch, ParseError> {
        format::parse(scanner)
    }

    fn print(batch: &Batch) -> String {
        format::print(batch)
    }

    fn generate(choices: &mut Choices) -> Batch {
        generate::case(choices).into()
    }

    fn shrink(batch: &Batch) -> impl Iterator<Item = Batch> {
        moves::offered::<Self>(batch.clone())
    }

    fn reduce(batch: Batch, trial: &mut Trial<'_, Batch>) -> ControlFlow<()> {
        shrink::reduce(batch, trial)
    }

    fn reference(batch: &Batch) -> Decks {
        batch.solve(reference)
    }

    fn fast(batch: &Batch) -> Decks {
        batch.solve(fast::solve)
    }

    fn join(mut first: Batch, others: Vec<Batch>) -> Batch {
        first.0.extend(others.into_iter().flat_map(|batch| batch.0));
        first
    }

    fn split(batch: Batch) -> Vec<Batch> {
        batch.0.into_iter().map(Batch::from).collect()
    }

    fn boundaries(contents: &mut Choices) -> Vec<(&'static str, Batch)> {
        boundaries::boundaries(contents)
    }

    fn pack(contents: &mut Choices) -> Vec<(&'static str, Batch)> {
        boundaries::pack(contents)
    }

    fn oracle(batch: &Batch) -> &'static str {
        if is_naive_work(batch.first().cut) { "naive" } else { "powering" }
    }

    fn naive(batch: &Batch) -> Result<Decks, TooManySteps> {
        let steps = batch.0.iter().map(|case| u128::from(case.cut.steps)).sum();
        TooManySteps::check(steps, NAIVE_LIMIT)?;
        Ok(batch.solve(naive::solve))
    }

    fn solve_tidy(text: &[u8]) -> Option<Decks> {
        tidy::solve(text)
    }

    fn diagnose(batch: &Batch, output: &str) -> Vec<String> {
        diagnose::diagnose(batch, output)
    }

    fn explain(batch: &Batch, output: Option<&str>) -> Vec<Explanation> {
        explain::explain(batch, output)
    }
}

fn reference(deck: Deck, cut: Cut) -> Deck {
    if is_naive_work(cut) { naive::solve(deck, cut) } else { powering::solve(deck, cut) }
}

fn is_naive_work(cut: Cut) -> bool {
    cut.steps <= NAIVE_REFERENCE_STEPS
}
