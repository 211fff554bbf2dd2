//! The order, the budget and the determinism of a search.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use deckcheck::engines::falsify;
use deckcheck::harness::Search;
use deckcheck::problem::{Disagreement, Verdict};
use deckcheck::problems::hdu4350::{Batch, Case, Cut, Hdu4350, SORTED};
use deckcheck::problems::p2348::P2348;
use deckcheck::report::Conclusion;
use deckcheck::{Choices, Problem};

use crate::finding::search;

/// The inputs of a search that finds nothing.
fn tried<P: Problem>(seed: u64, cases: u64, first: &[P::Input]) -> Vec<P::Input> {
    let seen = Mutex::new(Vec::new());
    search::<P>(Search::new(seed, cases), first, &|input| {
        seen.lock().unwrap().push(input.clone());
        false
    });
    seen.into_inner().unwrap()
}

#[test]
fn saved_inputs_come_first_and_use_none_of_the_budget() {
    let one = || Batch::from(Case::new(SORTED, Cut::new(77, 7, 17).unwrap()).unwrap());
    let saved = [Hdu4350::join(one(), vec![one(), one()]), one()];
    assert_eq!(tried::<Hdu4350>(1, 0, &saved), saved);
    assert!(tried::<Hdu4350>(1, 2, &saved).iter().map(|it| it.cases().len()).eq([3, 1, 1, 1]));
}

#[test]
fn seeds_differ_and_repeat() {
    assert_eq!(tried::<Hdu4350>(1, 500, &[]), tried::<Hdu4350>(1, 500, &[]));
    assert_ne!(tried::<Hdu4350>(1, 500, &[]), tried::<Hdu4350>(2, 500, &[]));
}

#[test]
fn small_cases_follow_the_boundaries_and_large_ones_follow_those() {
    let cards: Vec<usize> = tried::<P2348>(1, 200, &[]).iter().map(|it| it.deck().len()).collect();
    let boundaries = P2348::boundaries(&mut Choices::from([0; Choices::LEN])).len();
    let (small, random) = cards[boundaries..].split_at(64);
    assert!(cards[..boundaries].contains(&100_000));
    assert!(small.iter().all(|&k| k < 100) && random.iter().any(|&k| k > 10_000));
}

#[test]
fn the_outcome_does_not_depend_on_the_threads() {
    let run = |jobs: usize, least: u64| {
        let is_rare = |cut: Cut| cut.steps() > least && cut.steps() % 97 == 5 && cut.left() > 9;
        let claim = |batch: &Batch| Disagreement::check(false, is_rare(batch.cases()[0].cut()));
        let search = Search::new(5, 5000).jobs(NonZeroUsize::new(jobs).unwrap());
        match falsify::<Hdu4350>(search, &[], claim).unwrap() {
            Conclusion::Failed(finding) => Ok(finding.to_string()),
            Conclusion::Passed(pass) => Err(pass.to_string()),
        }
    };
    assert!(run(1, 0).is_ok());
    assert_eq!(run(7, 0), run(1, 0));
    assert_eq!(run(7, u64::MAX), run(1, u64::MAX));
}

#[test]
fn a_claim_that_panics_is_a_runtime_error() {
    let finding = search::<P2348>(Search::new(1, 1), &[], &|_| panic!("no {}", "cards")).unwrap();
    assert_eq!(finding.verdict(), Verdict::RuntimeError);
    let note = format!("It panicked: no cards ({}:{})", file!(), line!() - 2);
    assert!(finding.to_string().contains(&note), "{finding}");
}
