//! `max_sum` again, with its parser, printer, generator and shrinker written by hand. That is the
//! way for an input that no description can state.
//!
//! ```text
//! cargo test --example max_sum_by_hand
//! cargo run --example max_sum_by_hand -- check maxsum examples/max_sum.py
//! ```

use std::ops::RangeInclusive;
use std::process::ExitCode;

use deckcheck::cli::Cli;
use deckcheck::engines::Suite;
use deckcheck::problem::moves::{lower, shorter};
use deckcheck::{Choices, ParseError, Problem, Scanner};

const LENGTHS: RangeInclusive<u64> = 1..=2000;
const LARGEST: i64 = 1_000_000_000;

struct MaxSum;

impl Problem for MaxSum {
    const NAME: &str = "maxsum";
    type Input = Vec<i64>;
    type Answer = i64;

    fn parse(scanner: &mut Scanner<'_>) -> Result<Vec<i64>, ParseError> {
        let length = scanner.number("n", LENGTHS)?;
        (0..length).map(|_| scanner.number("an item", -LARGEST..=LARGEST)).collect()
    }

    fn print(items: &Vec<i64>) -> String {
        let words: Vec<String> = items.iter().map(i64::to_string).collect();
        format!("{}\n{}\n", items.len(), words.join(" "))
    }

    fn generate(choices: &mut Choices) -> Vec<i64> {
        let length = choices.size(LENGTHS);
        let largest = choices.size(0..=LARGEST as u64);
        let signs = choices.pick(&[[1, 1], [-1, -1], [1, -1], [1, -1]]);
        let mut contents = choices.contents();
        (0..length).map(|_| contents.pick(&signs) * contents.size(0..=largest) as i64).collect()
    }

    /// Fewer items first, and then each item nearer to zero.
    fn shrink(items: &Vec<i64>) -> impl Iterator<Item = Vec<i64>> {
        let nearer = items.iter().enumerate().flat_map(move |(at, item)| {
            lower(item.unsigned_abs(), 0).map(move |size| {
                let mut smaller = items.clone();
                smaller[at] = item.signum() * size as i64;
                smaller
            })
        });
        shorter(items).chain(nearer)
    }

    /// Adds up every stretch.
    fn reference(items: &Vec<i64>) -> i64 {
        let mut best = i64::MIN;
        for start in 0..items.len() {
            let mut sum = 0;
            for item in &items[start..] {
                sum += item;
                best = best.max(sum);
            }
        }
        best
    }

    /// Kadane's method: the best stretch that ends here extends the last one, or starts afresh.
    fn fast(items: &Vec<i64>) -> i64 {
        let (mut best, mut ending_here) = (i64::MIN, 0);
        for item in items {
            ending_here = ending_here.max(0) + item;
            best = best.max(ending_here);
        }
        best
    }
}

fn main() -> ExitCode {
    if cfg!(test) {
        Suite::new().problem::<MaxSum>().run()
    } else {
        Cli::new("max_sum_by_hand").problem::<MaxSum>().run()
    }
}
