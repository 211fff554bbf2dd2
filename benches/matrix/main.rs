//! The kill matrix and the shrinking table, as Markdown.
//!
//! `cargo bench --bench matrix [-- kills | shrinking | libfuzzer] [SEEDS] [FAULT]`
//!
//! It fails if a fault survives an engine. The libFuzzer column needs cargo-fuzz.

mod engines;
#[path = "../../tests/properties/finding.rs"]
mod finding;
mod kills;
#[path = "../../tests/properties/numbered.rs"]
mod numbered;
mod shrinking;
mod spaces;

use std::process::ExitCode;
use std::{panic, thread};

use deckcheck::problem::Fault;
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;

use crate::spaces::Space;

fn main() -> ExitCode {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let seeds = words.iter().find_map(|word| word.parse().ok()).unwrap_or(100);
    let has = |table: &str| words.iter().any(|word| word == table);
    let all = !["kills", "shrinking", "libfuzzer"].into_iter().any(has);
    let named = Hdu4350::faults(&has).count() + P2348::faults(&has).count() > 0;
    let chosen = |name: &str| !named || has(name);

    // Some faults are meant to panic.
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !info.location().is_some_and(|at| at.file().ends_with("faults.rs")) {
            report(info);
        }
    }));

    let mut survivors = 0;
    if all || has("kills") {
        survivors +=
            kills::table::<Hdu4350>(seeds, &chosen) + kills::table::<P2348>(seeds, &chosen);
    }
    if has("libfuzzer") {
        survivors += kills::fuzzer_only::<Hdu4350>(seeds) + kills::fuzzer_only::<P2348>(seeds);
    }
    if all || has("shrinking") {
        shrinking::table::<Hdu4350>(seeds, &chosen);
        shrinking::table::<P2348>(seeds, &chosen);
    }
    if survivors > 0 {
        eprintln!("Faults survived {survivors} runs.");
    }
    ExitCode::from(u8::from(survivors > 0))
}

/// Picks faults by name.
type Filter<'a> = &'a dyn Fn(&str) -> bool;

trait Faulty: Space {
    fn faults(chosen: Filter) -> impl Iterator<Item = &'static Fault<Self>> {
        Self::FAULTS.iter().filter(|fault| chosen(fault.name))
    }
}

impl<P: Space> Faulty for P {}

/// The results of the seeds from 1 to `seeds`, worked out on all cores.
fn for_seeds<T: Send>(seeds: u64, work: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let share = |core: usize| {
            let own = (1..=seeds).skip(core).step_by(cores);
            scope.spawn(|| own.map(&work).collect::<Vec<T>>())
        };
        let shares: Vec<_> = (0..cores).map(share).collect();
        shares.into_iter().flat_map(|share| share.join().unwrap()).collect()
    })
}

fn median(numbers: impl IntoIterator<Item = u64>) -> String {
    let mut numbers: Vec<u64> = numbers.into_iter().collect();
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).map_or("-".to_owned(), u64::to_string)
}

fn print_head(cells: &[&str]) {
    println!("\n| {} |\n|{}", cells.join(" | "), "---|".repeat(cells.len()));
}
