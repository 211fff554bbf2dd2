//! The three solvers of each problem, as N and m grow: `cargo bench --bench solvers`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion};
use deckcheck::problems::hdu4350::{self, Cut, SORTED};
use deckcheck::problems::p2348::{self, Deal};

/// The naive solvers are left out above this count.
const NAIVE_UP_TO: u64 = 1000;

/// Measures `[fast, powering, naive]` on the case that `case` makes of each count.
fn compare<Case: Copy, Answer>(
    criterion: &mut Criterion,
    problem: &str,
    case: fn(u64) -> Case,
    solvers: [&dyn Fn(Case) -> Answer; 3],
) {
    let mut group = criterion.benchmark_group(problem);
    for (name, solve) in ["fast", "powering", "naive"].into_iter().zip(solvers) {
        let counts = [1, 80, NAIVE_UP_TO, 1_000_000_000, u64::MAX].into_iter();
        for count in counts.filter(|&count| name != "naive" || count <= NAIVE_UP_TO) {
            let case = case(count);
            group.bench_function(BenchmarkId::new(name, count), |it| {
                it.iter(|| solve(black_box(case)))
            });
        }
    }
}

fn main() {
    let second = Duration::from_secs(1);
    let criterion = Criterion::default().warm_up_time(second / 4).measurement_time(second);
    let mut criterion = criterion.sample_size(20).configure_from_args();

    compare(
        &mut criterion,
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
        &mut criterion,
        "p2348",
        |shuffles| Deal::new(1000, shuffles, 7).unwrap(),
        [
            &|deal| p2348::fast::solve(&deck, deal),
            &|deal| p2348::powering::solve(&deck, deal),
            &|deal| p2348::naive::solve(&deck, deal),
        ],
    );
    criterion.final_summary();
}
