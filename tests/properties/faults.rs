//! A few seeds of the kill matrix. `cargo bench --bench matrix` prints all of it.

use deckcheck::Problem;
use deckcheck::harness::{Search, Subject};

use crate::engines::drawn;

for_both_problems!(caught_by_the_search, caught_by_proptest_and_quickcheck);

const SEEDS: std::ops::Range<u64> = 0..3;

fn caught_by_the_search<P: Problem>() {
    assert!(P::FAULTS.len() >= 10);
    for (fault, seed) in P::FAULTS.iter().flat_map(|fault| SEEDS.map(move |seed| (fault, seed))) {
        let found = Search::new(seed, 20_000).run(fault, &[], &()).unwrap().found;
        let verdict = found.map(|found| found.failure.verdict);
        assert_eq!(verdict, Some(fault.verdict), "{}, seed {seed}", fault.name);
    }
}

fn caught_by_proptest_and_quickcheck<P: Problem>() {
    for (fault, seed) in P::FAULTS.iter().flat_map(|fault| SEEDS.map(move |seed| (fault, seed))) {
        for (name, mut inputs) in drawn::<P>(seed) {
            let found = inputs.find_map(|input| fault.test(&input).unwrap()).map(|it| it.verdict);
            assert_eq!(found, Some(fault.verdict), "{} under {name}, seed {seed}", fault.name);
        }
    }
}
