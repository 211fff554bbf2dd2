//! The challenges under proptest and quickcheck, with each library's own generators and shrinking.

use std::cell::RefCell;

use proptest::prelude::{BoxedStrategy, Just, Strategy, any};
use proptest::prop_oneof;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestRunner};
use quickcheck::{Arbitrary, Gen};

use crate::properties::{Heap, Term};
use crate::{Challenge, Ending, SEARCH};

pub(crate) fn with_proptest<C: Challenge>(seed: u64) -> Option<Ending<C::Value>> {
    let (rng_seed, ending) = (RngSeed::Fixed(seed), RefCell::new(None));
    let config = Config {
        cases: SEARCH,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 100_000,
        ..Config::default()
    };
    _ = TestRunner::new(config).run(&C::strategy(), |value| {
        let mut ending = ending.borrow_mut();
        let runs = ending.as_mut().map_or(0, |(_, runs): &mut Ending<_>| {
            *runs += 1;
            *runs
        });
        if !C::is_falsified_by(&value) {
            return Ok(());
        }
        *ending = Some((value, runs));
        Err(TestCaseError::fail(""))
    });
    ending.into_inner()
}

/// quickcheck's own loop, which gives no value back: the first candidate that fails, until none does.
pub(crate) fn with_quickcheck<C: Challenge>(seed: u64) -> Option<Ending<C::Value>> {
    const MOST_RUNS: u64 = 100_000;
    let (mut source, mut runs) = (Gen::from_size_and_seed(100, seed), 0);
    let fails = |raw: &C::Raw| C::is_falsified_by(&C::cooked(raw.clone()));
    let mut best = (0..SEARCH).map(|_| C::Raw::arbitrary(&mut source)).find(fails)?;
    while let Some(smaller) =
        best.shrink().inspect(|_| runs += 1).find(fails).filter(|_| runs < MOST_RUNS)
    {
        best = smaller;
    }
    Some((C::cooked(best), runs))
}

pub(crate) fn terms() -> BoxedStrategy<Term> {
    let strategy = any::<i64>().prop_map(Term::Number).prop_recursive(8, 64, 2, |inner| {
        let pair = || (inner.clone().prop_map(Box::new), inner.clone().prop_map(Box::new));
        prop_oneof![
            pair().prop_map(|(a, b)| Term::Sum(a, b)),
            pair().prop_map(|(a, b)| Term::Quotient(a, b))
        ]
    });
    strategy.boxed()
}

pub(crate) fn heaps() -> BoxedStrategy<Heap> {
    let node = |inner: BoxedStrategy<Heap>| {
        (any::<u32>(), inner.clone(), inner)
            .prop_map(|(rise, left, right)| Heap::node(rise.into(), left, right))
    };
    Just(Heap(None)).prop_recursive(6, 32, 2, node).prop_map(|rises| risen(rises, 0)).boxed()
}

/// The heap whose keys lie these amounts above their parents'.
pub(crate) fn risen(rises: Heap, least: i64) -> Heap {
    let Some((rise, left, right)) = rises.0.map(|node| *node) else { return Heap(None) };
    Heap::node(least + rise, risen(left, least + rise), risen(right, least + rise))
}

impl Arbitrary for Term {
    fn arbitrary(source: &mut Gen) -> Self {
        fn within(depth: u8, source: &mut Gen) -> Term {
            match u8::arbitrary(source) % if depth == 0 { 1 } else { 3 } {
                0 => Term::Number(i64::arbitrary(source)),
                1 => Term::Sum(within(depth - 1, source).into(), within(depth - 1, source).into()),
                _ => Term::Quotient(
                    within(depth - 1, source).into(),
                    within(depth - 1, source).into(),
                ),
            }
        }
        within(6, source)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (join, left, right): (fn(_, _) -> _, _, _) = match self.clone() {
            Self::Number(number) => return Box::new(number.shrink().map(Self::Number)),
            Self::Sum(left, right) => (Self::Sum, left, right),
            Self::Quotient(left, right) => (Self::Quotient, left, right),
        };
        let inner =
            (left.clone(), right.clone()).shrink().map(move |(left, right)| join(left, right));
        Box::new([*left, *right].into_iter().chain(inner))
    }
}

/// Its keys are rises: see [`risen`].
impl Arbitrary for Heap {
    fn arbitrary(source: &mut Gen) -> Self {
        fn within(depth: u8, source: &mut Gen) -> Heap {
            if depth == 0 || u8::arbitrary(source) % 4 == 0 {
                return Heap(None);
            }
            Heap::node(
                u32::arbitrary(source).into(),
                within(depth - 1, source),
                within(depth - 1, source),
            )
        }
        within(5, source)
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let Some((rise, left, right)) = self.0.clone().map(|node| *node) else {
            return quickcheck::empty_shrinker();
        };
        let inner = (rise as u32, left.clone(), right.clone()).shrink();
        let inner = inner.map(|(rise, left, right)| Self::node(rise.into(), left, right));
        Box::new([Self(None), left, right].into_iter().chain(inner))
    }
}
