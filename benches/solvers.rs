//! The three solvers of each problem, as N and m grow, as Markdown: `cargo bench --bench solvers`.

use std::hint::black_box;
use std::time::{Duration, Instant};

use deckcheck::problems::hdu4350::{self, Cut, SORTED};
use deckcheck::problems::p2348::{self, Deal};

/// The naive solvers are left out above this count.
const NAIVE_UP_TO: u64 = 1000;

/// The time of one call: the median of some batches, each long enough for the clock.
fn time(call: impl Fn()) -> Duration {
    const BATCHES: usize = 15;
    let batch = |calls: u32| {
        let start = Instant::now();
        (0..calls).for_each(|_| call());
        start.elapsed()
    };
    let mut calls = 1;
    while batch(calls) < Duration::from_millis(20) {
        calls *= 2;
    }
    let mut times = [calls; BATCHES].map(batch);
    times.sort();
    times[BATCHES / 2] / calls
}

/// Measures `[fast, powering, naive]` on the case that `case` makes of each count.
fn compare<Case: Copy, Answer>(
    problem: &str,
    case: fn(u64) -> Case,
    solvers: [&dyn Fn(Case) -> Answer; 3],
) {
    for (name, solve) in ["fast", "powering", "naive"].into_iter().zip(solvers) {
        let cell = |count: u64| match case(count) {
            _ if name == "naive" && count > NAIVE_UP_TO => String::new(),
            case => format!("{:.1?}", time(|| _ = black_box(solve(black_box(case))))),
        };
        let cells = [1, 80, NAIVE_UP_TO, 1_000_000_000, u64::MAX].map(cell);
        println!("| {problem} {name} | {} |", cells.join(" | "));
    }
}

fn main() {
    println!("| N or m | 1 | 80 | 1,000 | 10⁹ | 2⁶⁴−1 |\n|---|---|---|---|---|---|");
    compare(
        "hdu4350",
        |steps| Cut::new(steps, 20, 47).unwrap(),
        [
            &|cut| hdu4350::fast::solve(SORTED, cut),
            &|cut| hdu4350::powering::solve(SORTED, cut),
            &|cut| hdu4350::naive::solve(SORTED, cut),
        ],
    );
    let deck: Vec<u32> = (0..100_000).collect();
    compare(
        "p2348",
        |shuffles| Deal::new(1000, shuffles, 7).unwrap(),
        [
            &|deal| p2348::fast::solve(&deck, deal),
            &|deal| p2348::powering::solve(&deck, deal),
            &|deal| p2348::naive::solve(&deck, deal),
        ],
    );
}
