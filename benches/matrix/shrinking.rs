//! How often shrinking ends on the true minimum, and after how many runs of the subject.
//!
//! `verify` meets most faults at the same boundary on every seed, which would flatter the shrinker.
//! So here it starts from each engine's first random failure, as the engines' own shrinking does.

use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::rc::Rc;

use deckcheck::problem::Fault;

use crate::engines::{ENGINES, Engine, Tuple};
use crate::finding::{shows, shrink};
use crate::{Faulty, Filter, for_seeds, median, print_head};

/// The numbers that shrinking ended on, and the runs that it took.
type Ending = (String, u64);

pub(crate) fn table<P: Faulty>(seeds: u64, chosen: Filter) {
    print_head(&[P::NAME, "minimum", "deckcheck", "proptest", "quickcheck"]);
    for fault in P::faults(chosen) {
        let minimum = P::numbers(&P::minimum(fault));
        let [proptest, quickcheck] =
            ENGINES.map(|(_, engine)| for_seeds(seeds, |seed| by_engine(engine, fault, seed)));
        let ours = for_seeds(seeds, |seed| by_deckcheck(fault, seed));

        let cell = |column: &[Ending]| {
            let minimal = column.iter().filter(|(numbers, _)| *numbers == minimum).count();
            format!("{minimal} ({})", median(column.iter().map(|(_, runs)| *runs)))
        };
        let cells = [&ours, &proptest, &quickcheck].map(|column| cell(column)).join(" | ");
        println!("| {} | `{minimum}` | {cells} |", fault.name);
        let others = ours.iter().map(|(numbers, _)| numbers).filter(|it| **it != minimum);
        let others: BTreeSet<_> = others.collect();
        if !others.is_empty() {
            eprintln!("{} also ended on {others:?}", fault.name);
        }
    }
}

/// Gives the engine's first failure, and if it `shrinks`, its last one and the runs between.
fn run<P: Faulty>(
    engine: Engine,
    fault: &'static Fault<P>,
    seed: u64,
    shrinks: bool,
) -> (Tuple, Tuple, u64) {
    let state = Rc::new((OnceCell::new(), Cell::new(0)));
    let shared = Rc::clone(&state);
    let holds = move |tuple: Tuple| {
        let (first, runs) = &*shared;
        if first.get().is_some() {
            if !shrinks {
                return true;
            }
            runs.update(|runs| runs + 1);
        }
        shows(fault, &P::generate(&mut tuple.into())).then(|| first.set(tuple)).is_none()
    };
    let last = engine(seed, Rc::new(holds)).expect("the fault is caught");
    (*state.0.get().unwrap(), last, state.1.get())
}

fn by_engine<P: Faulty>(engine: Engine, fault: &'static Fault<P>, seed: u64) -> Ending {
    let (_, last, runs) = run(engine, fault, seed, true);
    (P::numbers(&P::generate(&mut last.into())), runs)
}

fn by_deckcheck<P: Faulty>(fault: &'static Fault<P>, seed: u64) -> Ending {
    let (_, engine) = ENGINES[seed as usize % ENGINES.len()];
    let input = P::generate(&mut run(engine, fault, seed, false).0.into());
    let (best, runs) = shrink::<P>(input, &|it| shows(fault, it));
    (P::numbers(&best), runs)
}
