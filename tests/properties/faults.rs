//! A few seeds of the kill matrix. `cargo bench --bench matrix` prints all of it.

use deckcheck::Problem;
use deckcheck::harness::Search;

use crate::engines::drawn;
use crate::finding::{search, shows};

for_both_problems!(caught_by_the_search, caught_by_proptest_and_quickcheck);

const SEEDS: std::ops::Range<u64> = 0..3;

fn caught_by_the_search<P: Problem>() {
    assert!(P::FAULTS.len() >= 10);
    for (fault, seed) in P::FAULTS.iter().flat_map(|fault| SEEDS.map(move |seed| (fault, seed))) {
        let unshrunk = Search::new(seed, 20_000).shrink_runs(0);
        let found = search::<P>(unshrunk, &[], &|input| shows(fault, input));
        assert!(found.is_some(), "{}, seed {seed}", fault.name);
    }
}

fn caught_by_proptest_and_quickcheck<P: Problem>() {
    for (fault, seed) in P::FAULTS.iter().flat_map(|fault| SEEDS.map(move |seed| (fault, seed))) {
        for (name, mut inputs) in drawn::<P>(seed) {
            let is_caught = inputs.any(|input| shows(fault, &input));
            assert!(is_caught, "{} under {name}, seed {seed}", fault.name);
        }
    }
}
