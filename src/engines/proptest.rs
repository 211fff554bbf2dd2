//! A problem's inputs under proptest.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use proptest::prelude::any;
use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{
    Config, FailurePersistence, FileFailurePersistence, MapFailurePersistence, RngSeed,
    TestCaseError, TestRunner, contextualize_config,
};

use super::drawn::{Drawn, candidates};
use crate::problem::{Choices, Problem};

type Tuple = [u16; Choices::LEN];

/// The legal inputs of `P`, for a property of your own.
///
/// ```
/// use deckcheck::engines::{Drawn, proptest::inputs};
/// use deckcheck::problems::p2348::P2348;
///
/// proptest::proptest!(|(Drawn(case) in inputs::<P2348>())| {
///     assert!(case.deal().player() <= case.deal().players());
/// });
/// ```
pub fn inputs<P: Problem>() -> impl Strategy<Value = Drawn<P>> {
    Inputs(PhantomData)
}

struct Inputs<P>(PhantomData<fn() -> P>);

impl<P: Problem> fmt::Debug for Inputs<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "inputs of {}", P::NAME)
    }
}

impl<P: Problem> Strategy for Inputs<P> {
    type Tree = Tree<P>;
    type Value = Drawn<P>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let tuple = any::<Tuple>().new_tree(runner)?.current();
        let input = P::generate(&mut tuple.into());
        let rest = Box::new(candidates::<P>(input.clone()));
        Ok(Tree { failing: Drawn(input), on_trial: None, rest })
    }
}

struct Tree<P: Problem> {
    /// The smallest input that is known to fail.
    failing: Drawn<P>,
    on_trial: Option<Drawn<P>>,
    rest: Box<dyn Iterator<Item = Drawn<P>>>,
}

impl<P: Problem> ValueTree for Tree<P> {
    type Value = Drawn<P>;

    fn current(&self) -> Drawn<P> {
        self.on_trial.as_ref().unwrap_or(&self.failing).clone()
    }

    fn simplify(&mut self) -> bool {
        if let Some(smaller) = self.on_trial.take() {
            self.rest = Box::new(candidates::<P>(smaller.0.clone()));
            self.failing = smaller;
        }
        self.on_trial = self.rest.next();
        self.on_trial.is_some()
    }

    /// Going back to the failing input is a step too, which filters and tuples count on.
    fn complicate(&mut self) -> bool {
        let has_moved = self.on_trial.is_some();
        if has_moved {
            self.on_trial = self.rest.next();
        }
        has_moved
    }
}

/// Has proptest draw choices until `holds` refuses some, and does no shrinking.
///
/// The seeds in the file `regressions` come first. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` have
/// the last word.
pub(super) fn search(
    seed: u64,
    cases: u32,
    regressions: Option<&Path>,
    holds: impl FnMut(Choices) -> bool,
) {
    // The file is only read: a failure is kept as a judge input, which cannot go stale.
    const KEY: &str = "regressions";
    let file = regressions.and_then(Path::to_str).map(|path| path.to_owned().leak() as &str);
    let seeds =
        file.map(|file| FileFailurePersistence::Direct(file).load_persisted_failures2(None));
    let map = BTreeMap::from([(KEY, seeds.into_iter().flatten().collect())]);
    let config =
        contextualize_config(Config { cases, rng_seed: RngSeed::Fixed(seed), ..Config::default() });
    let config = Config {
        source_file: Some(KEY),
        failure_persistence: Some(Box::new(MapFailurePersistence { map })),
        max_shrink_iters: 0,
        ..config
    };
    let holds = RefCell::new(holds);
    _ = TestRunner::new(config).run(&any::<Tuple>(), |tuple| {
        if holds.borrow_mut()(tuple.into()) { Ok(()) } else { Err(TestCaseError::fail("")) }
    });
}
