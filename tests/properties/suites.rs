//! Every property under proptest and under quickcheck, and on every input that ever failed.

use std::rc::Rc;

use deckcheck::harness::{Fast, Store, Subject};
use deckcheck::{Choices, Problem, report};
use proptest::test_runner::{Config, FileFailurePersistence, contextualize_config};

use crate::engines::{CASES, Tuple, proptest_config, with_proptest, with_quickcheck};

for_both_problems!(under_proptest, under_quickcheck, on_saved_inputs);

const SEED: u64 = 4350;

/// A law costs several times what plain agreement does, and there are many.
const LAW_CASES: u32 = 128;

const REGRESSIONS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/proptest-regressions");

fn under_proptest<P: Problem>() {
    let seeds: &str = format!("{REGRESSIONS}/{}.txt", P::NAME).leak();
    under::<P>(|cases, holds| {
        let failure_persistence = Some(Box::new(FileFailurePersistence::Direct(seeds)) as _);
        let config = Config { failure_persistence, ..proptest_config(SEED, cases) };
        // `PROPTEST_CASES` and `PROPTEST_RNG_SEED` have the last word.
        with_proptest(contextualize_config(config), holds)
    });
}

fn under_quickcheck<P: Problem>() {
    under::<P>(|cases, holds| with_quickcheck(SEED, cases, holds));
}

/// A seed goes stale when a generator changes. A judge input does not.
fn on_saved_inputs<P: Problem>() {
    let saved = Store::new(REGRESSIONS).load::<P>();
    assert!(saved.warnings.is_empty(), "{:#?}", saved.warnings);
    assert!(!saved.inputs.is_empty(), "no input is saved in {REGRESSIONS}");
    for (_, input) in saved.inputs {
        properties::<P>().for_each(|property| property.assert_on(input.clone()));
    }
}

fn under<P: Problem>(engine: impl Fn(u32, Rc<dyn Fn(Tuple) -> bool>) -> Option<Tuple>) {
    for property in properties::<P>() {
        let Property { draw, subject, .. } = property;
        let holds = move |tuple: Tuple| matches!(subject.test(&draw(&mut tuple.into())), Ok(None));
        if let Some(tuple) = engine(property.cases, Rc::new(holds)) {
            property.assert_on(draw(&mut tuple.into()));
            panic!("\"{}\" failed, and then passed on the same input", property.name);
        }
    }
}

struct Property<P: Problem> {
    name: &'static str,
    cases: u32,
    draw: fn(&mut Choices) -> P::Input,
    subject: &'static dyn Subject<P>,
}

fn properties<P: Problem>() -> impl Iterator<Item = Property<P>> {
    let agreement = Property {
        name: "fast equals the reference",
        cases: CASES,
        draw: P::generate,
        subject: &Fast,
    };
    let laws = P::LAWS.iter().map(|law| Property {
        name: law.name,
        cases: LAW_CASES,
        draw: law.draw,
        subject: law,
    });
    std::iter::once(agreement).chain(laws)
}

impl<P: Problem> Property<P> {
    fn assert_on(&self, input: P::Input) {
        if let Err(mut finding) =
            report::examine(self.subject, input, Some(&Store::new(REGRESSIONS)))
        {
            finding
                .set_command(format!("cargo test --test properties on_saved_inputs::{}", P::NAME));
            panic!("\"{}\" does not hold\n\n{finding}", self.name);
        }
    }
}
