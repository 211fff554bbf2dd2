//! A problem's inputs under quickcheck.
//!
//! ```
//! use deckcheck::engines::Drawn;
//! use deckcheck::problems::p2348::P2348;
//!
//! fn sits_at_the_table(Drawn(case): Drawn<P2348>) -> bool {
//!     case.deal().player() <= case.deal().players()
//! }
//! quickcheck::quickcheck(sits_at_the_table as fn(Drawn<P2348>) -> bool);
//! ```

use std::cell::RefCell;

use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

use super::drawn::{Drawn, candidates};
use crate::problem::{Choices, Problem};

impl<P: Problem> Arbitrary for Drawn<P> {
    fn arbitrary(source: &mut Gen) -> Self {
        Self(P::generate(&mut choices(source)))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(candidates::<P>(self.0.clone()))
    }
}

fn choices(source: &mut Gen) -> Choices {
    Choices::from(std::array::from_fn(|_| u16::arbitrary(source)))
}

/// Has quickcheck draw choices until `holds` refuses some, and does no shrinking.
pub(super) fn search(seed: u64, cases: u32, holds: impl FnMut(Choices) -> bool + 'static) {
    struct Property<F>(RefCell<F>);

    impl<F: FnMut(Choices) -> bool + 'static> Testable for Property<F> {
        fn result(&self, source: &mut Gen) -> TestResult {
            TestResult::from_bool(self.0.borrow_mut()(choices(source)))
        }
    }

    let source = Gen::from_size_and_seed(Choices::LEN, seed);
    let mut engine = QuickCheck::new().rng(source).tests(cases.into()).max_tests(cases.into());
    _ = engine.quicktest(Property(RefCell::new(holds)));
}
