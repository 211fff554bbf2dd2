//! Luogu P2348: shuffle k cards m times, deal them to n players, and show player p's hand.
//!
//! ```
//! use deckcheck::problems::p2348::{Deal, fast, naive};
//!
//! let (deal, deck) = (Deal::new(1, 1, 1).unwrap(), ['a', 'b', 'c', 'd']);
//! assert_eq!(fast::solve(&deck, deal), Some(['c', 'a', 'd', 'b']));
//! assert_eq!(naive::solve(&deck[..3], deal), None);
//! ```

mod boundaries;
mod card;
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
mod trace;
mod walks;

use std::ops::ControlFlow;

pub use card::Card;
pub use case::{Case, Deal, HAND, Hand};

use crate::problem::{
    Choices, Class, Enumeration, Explanation, Fault, KnownAnswer, Law, ParseError, Problem,
    Reference, Scanner, TooManySteps, Toolchain, Trial, Verdict, Walk, moves,
};

/// The most card moves that `--naive` performs for one input.
const NAIVE_LIMIT: u64 = 100_000_000_000;

/// The moves that a shuffle counts as, however few cards it has.
const LEAST_MOVES: u64 = 32;

/// The problem, as the harness sees it.
#[derive(Clone, Copy, Debug)]
pub struct P2348;

impl Problem for P2348 {
    const NAME: &str = "p2348";
    const TOOLCHAIN: Toolchain = Toolchain {
        cpp_standards: &["gnu++14", "gnu++17", "gnu++20", "gnu++23", "gnu++11", "gnu++98"],
        rust_editions: &["2024"],
        online_judge: Some("luogu"),
        is_windows: false,
        refuses_pragmas: true,
        has_plain_java: true,
    };
    const KNOWN_ANSWERS: &[KnownAnswer] = known::KNOWN_ANSWERS;
    const REFERENCES: &[Reference<Self>] = &[
        Reference {
            name: "naive",
            solve: |case| is_naive_work(case.deal).then(|| case.solve(naive::solve)),
        },
        Reference { name: "powering", solve: |case| Some(case.solve(powering::solve)) },
    ];
    const WALKS: &[Walk<Case>] = walks::WALKS;
    const CLASSES: &[Class<Self>] = generate::CLASSES;
    const LAWS: &[Law<Self>] = laws::LAWS;
    const FAULTS: &[Fault<Self>] = faults::FAULTS;
    const ENUMERATION: Option<Enumeration<Self>> = Some(exhaustive::ENUMERATION);

    type Input = Case;
    type Answer = Hand;

    fn parse(scanner: &mut Scanner<'_>) -> Result<Case, ParseError> {
        format::parse(scanner)
    }

    fn print(case: &Case) -> String {
        format::print(case)
    }

    fn generate(choices: &mut Choices) -> Case {
        generate::case(choices)
    }

    fn shrink(case: &Case) -> impl Iterator<Item = Case> {
        moves::offered::<Self>(case.clone())
    }

    fn reduce(case: Case, trial: &mut Trial<'_, Case>) -> ControlFlow<()> {
        shrink::reduce(case, trial)
    }

    fn reference(case: &Case) -> Hand {
        case.solve(reference)
    }

    fn fast(case: &Case) -> Hand {
        case.hand(fast::origins(case.cards(), case.deal))
    }

    fn boundaries(contents: &mut Choices) -> Vec<(&'static str, Case)> {
        boundaries::boundaries(contents)
    }

    /// This judge ignores spaces at the end of a line, but no tab.
    fn judge(_case: &Case, expected: &str, actual: &[u8]) -> Verdict {
        if actual.contains(&b'\t') {
            Verdict::WrongAnswer
        } else {
            Self::JUDGE.compare(expected, actual)
        }
    }

    fn is_doubtful(case: &Case, output: &str) -> bool {
        diagnose::rests_on_our_reading(case, output)
    }

    fn oracle(case: &Case) -> &'static str {
        if is_naive_work(case.deal) { "naive" } else { "powering" }
    }

    fn naive(case: &Case) -> Result<Hand, TooManySteps> {
        let moves = u128::from(case.deal.shuffles) * u128::from(case.cards().max(LEAST_MOVES));
        TooManySteps::check(moves, NAIVE_LIMIT)?;
        Ok(case.solve(naive::solve))
    }

    fn solve_tidy(text: &[u8]) -> Option<Hand> {
        tidy::solve(text)
    }

    fn diagnose(case: &Case, output: &str) -> Vec<String> {
        diagnose::diagnose(case, output)
    }

    fn explain(case: &Case, output: Option<&str>) -> Vec<Explanation> {
        vec![explain::explain(case, output)]
    }
}

fn reference(labels: &[u32], deal: Deal) -> Option<[u32; HAND]> {
    if is_naive_work(deal) { naive::solve(labels, deal) } else { powering::solve(labels, deal) }
}

fn is_naive_work(deal: Deal) -> bool {
    deal.shuffles <= case::MOST_SHUFFLES
}
