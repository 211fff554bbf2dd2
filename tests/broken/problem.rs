//! A small problem, broken in whatever way the variable `BREAK` names.

use std::hint::black_box;
use std::sync::LazyLock;

use deckcheck::problem::{
    Disagreement, Enumeration, Explanation, KnownAnswer, Law, Reference, moves,
};
use deckcheck::{Choices, ParseError, Problem, Scanner};

static BREAK: LazyLock<String> = LazyLock::new(|| std::env::var("BREAK").unwrap_or_default());

/// Add up the numbers from 1 to n.
pub(crate) struct Sum;

impl Problem for Sum {
    const NAME: &str = "sum";
    const KNOWN_ANSWERS: &[KnownAnswer] = &[KnownAnswer { input: "10\n", output: "55\n" }];
    const REFERENCES: &[Reference<Self>] = &[
        Reference { name: "upwards", solve: |n| Some(Self::reference(n)) },
        Reference {
            name: "downwards",
            solve: |&n| Some(spoil("downwards", n, (1..=n).rev().sum())),
        },
    ];
    const LAWS: &[Law<Self>] = &[
        Law {
            name: "the sum >= n",
            draw: Self::generate,
            check: |&n| Disagreement::check(true, Self::fast(&n) >= n && !is_broken("law", n)),
        },
        Law {
            name: "the references agree",
            draw: Self::generate,
            check: |n| {
                Disagreement::check(Self::reference(n), (Self::REFERENCES[1].solve)(n).unwrap())
            },
        },
    ];
    const ENUMERATION: Option<Enumeration<Self>> = Some(Enumeration {
        parts: 1000,
        check: |part| {
            if Self::fast(&(part + 1)) == Self::reference(&(part + 1)) {
                Ok(1)
            } else {
                Err(part + 1)
            }
        },
        covered: &["every n"],
        not_covered: &[],
    });
    /// With no `join` to go with it.
    const BATCH: u64 = 50;

    type Input = u64;
    type Answer = u64;

    fn parse(scanner: &mut Scanner<'_>) -> Result<u64, ParseError> {
        scanner.number("n", 1..=1000).map(|n| n - u64::from(is_broken("parse", n)))
    }

    fn print(n: &u64) -> String {
        format!("{n}\n")
    }

    fn generate(choices: &mut Choices) -> u64 {
        choices.size(1..=1000) + u64::from(*BREAK == "generate")
    }

    fn shrink(&n: &u64) -> impl Iterator<Item = u64> {
        let stray = match BREAK.as_str() {
            "shrink" => Some(0),
            "circle" if n < 1000 => Some(n ^ 1 | 2),
            _ => None,
        };
        stray.into_iter().chain(moves::lower(n, 1))
    }

    fn reference(&n: &u64) -> u64 {
        spoil("upwards", n, (1..=n).sum())
    }

    fn fast(&n: &u64) -> u64 {
        spoil("fast", n, n * (n + 1) / 2)
    }

    fn oracle(_n: &u64) -> &'static str {
        "upwards"
    }

    fn pack(_contents: &mut Choices) -> Vec<(&'static str, u64)> {
        (1..=40).map(|n| ("planned", n)).collect()
    }

    fn explain(n: &u64, _output: Option<&str>) -> Vec<Explanation> {
        vec![Explanation::new(format!("n = {n}"), vec!["Pair the ends.".to_owned()])]
    }
}

fn is_broken(part: &str, n: u64) -> bool {
    *BREAK == part && n >= 7
}

/// What `solver` gives in place of the `right` answer.
fn spoil(solver: &str, n: u64, right: u64) -> u64 {
    match BREAK.strip_prefix(solver) {
        Some("") if n >= 7 => right + 1,
        // Beyond the known answer.
        Some("-late") if n >= 20 => right + 1,
        Some("-once") if n == 777 => right + 1,
        Some("-panics") if n >= 7 => panic!("too many"),
        Some("-hangs") if n >= 7 => {
            std::fs::write("hanging", "").unwrap();
            loop {
                std::thread::park();
            }
        }
        Some("-recurses") if n >= 7 => black_box(spoil(solver, black_box(n), right)) + 1,
        _ => right,
    }
}
