//! proptest and quickcheck on their own: each draws the tuple that the generators read, as the
//! exported adapters do, and then shrinks that tuple in its own way.

use std::cell::RefCell;
use std::rc::Rc;

use deckcheck::Choices;
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
use quickcheck::{Arbitrary, Gen, QuickCheck};

pub(crate) type Tuple = [u16; Choices::LEN];

/// The default budget of both engines, for the agreement of a solver with the reference.
pub(crate) const CASES: u32 = 512;

/// Runs a property, and gives the tuple to which the engine shrank its failure.
pub(crate) type Engine = fn(seed: u64, holds: Rc<dyn Fn(Tuple) -> bool>) -> Option<Tuple>;

/// Both engines, at their default budget, saving nothing.
pub(crate) const ENGINES: [(&str, Engine); 2] = [
    ("proptest", |seed, holds| with_proptest(proptest_config(seed, CASES), holds)),
    ("quickcheck", |seed, holds| with_quickcheck(seed, CASES, holds)),
];

pub(crate) fn proptest_config(seed: u64, cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(seed);
    Config { cases, rng_seed, failure_persistence: None, ..Config::default() }
}

pub(crate) fn with_proptest(config: Config, holds: Rc<dyn Fn(Tuple) -> bool>) -> Option<Tuple> {
    let property =
        |tuple| holds(tuple).then_some(()).ok_or_else(|| TestCaseError::fail("it fails"));
    // A runner that has passed once runs no more cases, so each property gets its own.
    match TestRunner::new(config).run(&any::<Tuple>(), property) {
        Ok(()) => None,
        Err(TestError::Fail(_, tuple)) => Some(tuple),
        Err(TestError::Abort(reason)) => panic!("proptest gave up: {reason}"),
    }
}

pub(crate) fn with_quickcheck(
    seed: u64,
    cases: u32,
    holds: Rc<dyn Fn(Tuple) -> bool>,
) -> Option<Tuple> {
    type Running = (Rc<dyn Fn(Tuple) -> bool>, Option<Tuple>);
    thread_local! {
        /// quickcheck takes a bare function and reports only text, so the property and its last
        /// failure wait here.
        static RUNNING: RefCell<Running> = RefCell::new((Rc::new(|_| true), None));
    }
    fn property(Drawn(tuple): Drawn) -> bool {
        RUNNING.with_borrow_mut(|(holds, last)| {
            let failed = last.replace(tuple);
            holds(tuple).then(|| *last = failed).is_some()
        })
    }

    RUNNING.set((holds, None));
    let rng = Gen::from_size_and_seed(Choices::LEN, seed);
    let mut engine = QuickCheck::new().rng(rng).tests(cases.into()).max_tests(cases.into());
    match engine.quicktest(property as fn(Drawn) -> bool) {
        Ok(passed) => {
            assert_eq!(passed, u64::from(cases), "quickcheck discarded cases");
            None
        }
        Err(_) => RUNNING.with_borrow(|(_, last)| *last),
    }
}

/// A tuple for quickcheck. Every tuple makes a legal case, so every shrunk one does.
#[derive(Clone, Debug)]
struct Drawn(Tuple);

impl Arbitrary for Drawn {
    fn arbitrary(source: &mut Gen) -> Self {
        Self(std::array::from_fn(|_| u16::arbitrary(source)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let tuple = self.0;
        Box::new((0..tuple.len()).flat_map(move |at| {
            tuple[at].shrink().map(move |lower| {
                let mut smaller = tuple;
                smaller[at] = lower;
                Self(smaller)
            })
        }))
    }
}
