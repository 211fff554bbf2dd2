//! Through every engine, the generators make only legal cases and reach every class.

use arbitrary::{Arbitrary, Unstructured};
use deckcheck::engines::falsify;
use deckcheck::harness::Search;
use deckcheck::problem::{Coverage, Rules, read};
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;
use deckcheck::report::Conclusion;
use deckcheck::{Choices, Problem};

use crate::engines::{CASES, drawn};

for_both_problems!(
    through_proptest_and_quickcheck,
    through_arbitrary,
    through_the_search,
    at_the_corners
);

pub(crate) fn assert_legal<P: Problem>(input: &P::Input) {
    if let Err(error) = read::<P>(P::print(input).as_bytes(), Rules::Strict) {
        panic!("illegal: {error}\n{}", error.excerpt());
    }
}

fn assert_reached(engine: &str, coverage: &Coverage) {
    let missed: Vec<_> = coverage.classes().filter(|&(_, cases)| cases == 0).collect();
    assert!(coverage.cases() > 0 && missed.is_empty(), "{engine} missed {missed:?}");
}

fn through_proptest_and_quickcheck<P: Problem>() {
    for (name, inputs) in drawn::<P>(1) {
        let mut coverage = Coverage::default();
        for case in inputs {
            assert_legal::<P>(&case);
            coverage.record::<P>(&case);
        }
        assert_reached(name, &coverage);
    }
}

/// A fuzzer starts with inputs of a few bytes, and later gives more than the tuple needs.
fn through_arbitrary<P: Problem>() {
    let mut rng = fastrand::Rng::with_seed(1);
    for lengths in [0..8, 60..80] {
        let mut coverage = Coverage::default();
        for _ in 0..CASES {
            let bytes: Vec<u8> = (0..rng.usize(lengths.clone())).map(|_| rng.u8(..)).collect();
            let case =
                P::generate(&mut Choices::arbitrary(&mut Unstructured::new(&bytes)).unwrap());
            coverage.record::<P>(&case);
            assert_legal::<P>(&case);
        }
        assert_reached(&format!("arbitrary, on {lengths:?} bytes,"), &coverage);
    }
}

/// What a search of so many cases reaches.
pub(crate) fn reached<P: Problem>(cases: u64) -> Coverage {
    match falsify::<P>(Search::new(1, cases), &[], |_| Ok(())).unwrap() {
        Conclusion::Passed(pass) => pass.coverage().clone(),
        Conclusion::Failed(finding) => panic!("{finding}"),
    }
}

fn through_the_search<P: Problem>() {
    assert_reached("the search", &reached::<P>(CASES as u64));
}

/// Shrinking drives choices to their ends, in any mixture.
fn at_the_corners<P: Problem>() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..80 {
        let tuple: [u16; Choices::LEN] =
            std::array::from_fn(|_| [0, u16::MAX, rng.u16(..)][rng.usize(..3)]);
        assert_legal::<P>(&P::generate(&mut tuple.into()));
    }
}

#[test]
fn the_agreement_with_powering_is_tried_on_counts_of_64_bits() {
    fn highest<P: Problem>(count: fn(&P::Input) -> u64) -> Option<u64> {
        let law = P::LAWS.iter().find(|law| law.name == "fast equals powering")?;
        Some(count(&(law.draw)(&mut [u16::MAX; Choices::LEN].into())))
    }
    assert_eq!(highest::<Hdu4350>(|batch| batch.cases()[0].cut().steps()), Some(u64::MAX));
    assert_eq!(highest::<P2348>(|case| case.deal().shuffles()), Some(u64::MAX));
}

/// The inputs of the walk that has this word in its name.
fn walked<P: Problem>(name: &str) -> impl Iterator<Item = String> {
    let walk = P::WALKS.iter().find(|walk| walk.name.contains(name)).expect(name);
    (0..walk.cases).map(|number| {
        let case = (walk.case)(number, &mut Choices::from([number as u16; Choices::LEN]));
        assert_legal::<P>(&case);
        P::print(&case)
    })
}

#[test]
fn walks_reach_round_numbers_and_the_longest_text() {
    let word = |text: String, index| text.split_whitespace().nth(index).unwrap().parse().unwrap();
    let steps: Vec<u64> = walked::<Hdu4350>("round").map(|text| word(text, 53)).collect();
    let cards: Vec<u64> = walked::<P2348>("round").map(|text| word(text, 1)).collect();
    for number in [699, 50_000, 49_152, 65_537, 90_001, 100_000] {
        assert!(steps.contains(&number) && cards.contains(&number), "{number}");
    }
    assert!(steps.contains(&700_000_000));
    assert!(walked::<P2348>("longest").all(|text| text.len() > 6 * 100_000));
}
