//! The largest sum of one or more neighbours, among n numbers from -10⁹ to 10⁹.
//!
//! ```text
//! cargo test --example max_sum
//! cargo run --example max_sum -- check maxsum examples/max_sum.py
//! ```

use std::process::ExitCode;

use deckcheck::cli::Cli;
use deckcheck::describe::{Described, Order, Source, Stop};
use deckcheck::engines::Suite;

const BILLION: i64 = 1_000_000_000;

struct MaxSum;

impl Described for MaxSum {
    const NAME: &str = "maxsum";
    type Input = Vec<i64>;
    type Answer = i64;

    fn describe(source: &mut Source<'_>) -> Result<Vec<i64>, Stop> {
        let n = source.line(|line| line.number("n", 1..=2000))?;
        source.line(|line| line.list("a", n, -BILLION..=BILLION, Order::Any))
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
        Cli::new("max_sum").problem::<MaxSum>().run()
    }
}
