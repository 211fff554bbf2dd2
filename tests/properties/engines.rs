//! The exported strategy and `Arbitrary`, as a user's own property meets them.

use deckcheck::Problem;
use deckcheck::engines::proptest::inputs;
use deckcheck::engines::{Drawn, FormatFile, Formatted};
use deckcheck::problems::p2348::P2348;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck};

use crate::numbered::Numbered;

/// The cases that a suite gives each engine.
pub(crate) const CASES: usize = 512;

type Inputs<P> = Box<dyn Iterator<Item = <P as Problem>::Input>>;

/// What each engine draws from a seed.
pub(crate) fn drawn<P: Problem>(seed: u64) -> [(&'static str, Inputs<P>); 2] {
    let (mut runner, mut source) = (runner(seed), Gen::from_size_and_seed(32, seed));
    let by_proptest = move |_| inputs::<P>().new_tree(&mut runner).unwrap().current().0;
    let by_quickcheck = move |_| Drawn::<P>::arbitrary(&mut source).0;
    [
        ("proptest", Box::new((0..CASES).map(by_proptest))),
        ("quickcheck", Box::new((0..CASES).map(by_quickcheck))),
    ]
}

fn runner(seed: u64) -> TestRunner {
    let rng_seed = RngSeed::Fixed(seed);
    TestRunner::new(Config { rng_seed, failure_persistence: None, ..Config::default() })
}

fn is_small(Drawn(case): Drawn<P2348>) -> bool {
    case.deck().len() < 37 || case.deal().shuffles() < 5
}

#[test]
fn proptest_shrinks_with_the_problems_candidates() {
    let property = |case| if is_small(case) { Ok(()) } else { Err(TestCaseError::fail("large")) };
    let Err(TestError::Fail(_, Drawn(case))) = runner(1).run(&inputs::<P2348>(), property) else {
        panic!("the property holds");
    };
    assert_eq!(P2348::numbers(&case), "1 37 5 1");
}

#[test]
fn proptest_shrinks_through_a_filter_and_beside_another_value() {
    let long = inputs::<P2348>().prop_filter("long", |Drawn(case)| case.deck().len() >= 40);
    let property = |(case, other): (Drawn<P2348>, u32)| {
        if is_small(case) || other < 70 { Ok(()) } else { Err(TestCaseError::fail("large")) }
    };
    let Err(TestError::Fail(_, (Drawn(case), other))) =
        runner(1).run(&(long, 0..9999_u32), property)
    else {
        panic!("the property holds");
    };
    assert_eq!((&*P2348::numbers(&case), other), ("1 40 5 1", 70));
}

#[test]
fn quickcheck_shrinks_with_the_problems_candidates() {
    let mut engine = QuickCheck::new().rng(Gen::from_size_and_seed(32, 1));
    let failure = engine.quicktest(is_small as fn(Drawn<P2348>) -> bool).unwrap_err();
    assert!(format!("{failure:?}").contains("  1 37 5 1"), "{failure:?}");
}

struct Picks;

impl FormatFile for Picks {
    const NAME: &str = "picks";
    const TEXT: &str = include_str!("../../examples/formats/picks.format");

    fn reference(input: &str) -> String {
        input.split_whitespace().count().to_string()
    }
    fn fast(input: &str) -> String {
        format!("{}  ", input.split_whitespace().take(3).count())
    }
}

#[test]
fn a_format_file_serves_under_each_engine() {
    type P = Formatted<Picks>;
    fn agrees(Drawn(input): Drawn<P>) -> bool {
        P::agree(&input, &P::reference(&input), &P::fast(&input))
    }
    let property = |input| if agrees(input) { Ok(()) } else { Err(TestCaseError::fail("differs")) };
    let by_proptest = format!("{:?}", runner(1).run(&inputs::<P>(), property).unwrap_err());
    let mut engine = QuickCheck::new().rng(Gen::from_size_and_seed(32, 1));
    let by_quickcheck =
        format!("{:?}", engine.quicktest(agrees as fn(Drawn<P>) -> bool).unwrap_err());
    assert!(
        by_proptest.contains("  0 0 0") && by_quickcheck.contains("  0 0 0"),
        "{by_proptest}{by_quickcheck}"
    );

    let fuzzed = |byte: u8| {
        arbitrary::Arbitrary::arbitrary_take_rest(arbitrary::Unstructured::new(&[byte; 99]))
    };
    assert!((0..=255).any(|byte| !agrees(fuzzed(byte).unwrap())));
}

#[test]
fn a_fuzzers_mutants_are_legal_and_many() {
    let format = deckcheck::format::Format::parse("picks.format", Picks::TEXT.as_bytes()).unwrap();
    let (mut text, mut length, mut seen) = ([0; 4096], 0, std::collections::BTreeSet::new());
    for seed in 0..200 {
        length =
            deckcheck::engines::fuzz::mutate::<Formatted<Picks>>(&mut text, length, 4096, seed);
        assert_eq!(format.validate(&text[..length]), Ok(()));
        seen.insert(text[..length].to_vec());
    }
    assert!(seen.len() > 150);
}
