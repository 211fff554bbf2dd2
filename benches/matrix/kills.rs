//! On how many seeds each engine catches each fault, and after how many cases.

use std::cell::Cell;
use std::path::PathBuf;
use std::process::Command;
use std::rc::Rc;

use deckcheck::Problem;
use deckcheck::harness::Search;
use deckcheck::problem::Fault;

use crate::engines::{CASES, ENGINES, Engine, Tuple};
use crate::finding::{search, shows};
use crate::{Faulty, Filter, for_seeds, median, print_head};

/// The budget of `verify`, which libFuzzer gets too.
const BUDGET: u64 = 20_000;

/// Prints the matrix, and gives the number of runs that a fault survived, the baseline aside.
pub(crate) fn table<P: Faulty>(seeds: u64, chosen: Filter) -> usize {
    let fuzzer = build_fuzzer::<P>();
    print_head(&[P::NAME, "verify", "proptest", "quickcheck", "libFuzzer", "uniform"]);
    let row = |fault: &'static Fault<P>| {
        let [proptest, quickcheck] =
            ENGINES.map(|(_, engine)| for_seeds(seeds, |seed| by_engine(engine, fault, seed)));
        let searched = for_seeds(seeds, |seed| by_search(fault, seed));
        let fuzzed = for_seeds(seeds.div_ceil(10), |seed| by_fuzzer(&fuzzer, fault.name, seed));
        let columns = [searched, proptest, quickcheck, fuzzed];
        let baseline = cell(&for_seeds(seeds, |seed| by_uniform(fault, seed)));
        let cells = columns.each_ref().map(|column| cell(column)).join(" | ");
        println!("| {} | {cells} | {baseline} |", fault.name);
        columns.iter().flatten().filter(|cases| cases.is_none()).count()
    };
    P::faults(chosen).map(row).sum()
}

/// The libFuzzer column alone.
pub(crate) fn fuzzer_only<P: Problem>(seeds: u64) -> usize {
    let fuzzer = build_fuzzer::<P>();
    print_head(&[P::NAME, "libFuzzer"]);
    let row = |fault: &Fault<P>| {
        let column = for_seeds(seeds, |seed| by_fuzzer(&fuzzer, fault.name, seed));
        println!("| {} | {} |", fault.name, cell(&column));
        column.iter().filter(|cases| cases.is_none()).count()
    };
    P::FAULTS.iter().map(row).sum()
}

/// The seeds that caught the fault, and the median of their cases to the first failure.
fn cell(column: &[Option<u64>]) -> String {
    let caught = column.iter().flatten().copied();
    format!("{} ({})", caught.clone().count(), median(caught))
}

fn by_search<P: Problem>(fault: &Fault<P>, seed: u64) -> Option<u64> {
    let unshrunk = Search::new(seed, BUDGET).shrink_runs(0);
    search::<P>(unshrunk, &[], &|input| shows(fault, input)).map(|finding| finding.cases())
}

fn by_engine<P: Problem>(engine: Engine, fault: &'static Fault<P>, seed: u64) -> Option<u64> {
    let (cases, caught) = (Rc::new(Cell::new(0)), Cell::new(false));
    let counter = Rc::clone(&cases);
    let holds = move |tuple: Tuple| {
        // Once it is caught, the engine's shrinking is let pass unseen.
        caught.get() || {
            counter.update(|cases| cases + 1);
            caught.set(shows(fault, &P::generate(&mut tuple.into())));
            !caught.get()
        }
    };
    engine(seed, Rc::new(holds)).map(|_| cases.get())
}

fn by_uniform<P: Faulty>(fault: &Fault<P>, seed: u64) -> Option<u64> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (1..=CASES.into()).find(|_| shows(fault, &P::uniform(&mut rng)))
}

fn build_fuzzer<P: Problem>() -> PathBuf {
    let target = format!("{}_agree", P::NAME);
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("fuzz/target");
    let mut build = Command::new("cargo");
    build.args(["fuzz", "build", "-s", "none", &target, "--target-dir"]).arg(&folder);
    let built = build.output().expect("cargo runs");
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    let platforms = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    platforms.map(|it| it.join("release").join(&target)).find(|it| it.exists()).unwrap()
}

/// With no corpus, and no artifact kept.
fn by_fuzzer(fuzzer: &PathBuf, fault: &str, seed: u64) -> Option<u64> {
    let mut command = Command::new(fuzzer);
    command
        .env("DECKCHECK_FAULT", fault)
        .env("DECKCHECK_NO_SHRINK", "1")
        .env("RUST_BACKTRACE", "0");
    command.args([format!("-seed={seed}"), format!("-runs={BUDGET}")]);
    let run = command.args(["-print_final_stats=1", "-exact_artifact_path=/dev/null"]).output();
    let log = String::from_utf8_lossy(&run.unwrap().stderr).into_owned();
    let cases = log.lines().find_map(|line| line.strip_prefix("stat::number_of_executed_units: "));
    cases.filter(|_| log.contains("First failure: ")).map(|cases| cases.parse().unwrap())
}
