//! The tests of one problem, as a worker runs them.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::campaign::own::broken_by;
use crate::campaign::{Campaign, Finding};
use crate::harness::audit::audited;
use crate::harness::blame::{Miss, first_miss};
use crate::harness::plan::Plan;
use crate::harness::property::Property;
use crate::harness::{Found, Halt, Monitor, Search, Store, Tester};
use crate::problem::{Choices, Flaw, Problem, task};

/// A law costs several times what plain agreement does, and there are many.
const LAW_SHARE: u32 = 4;

/// What a test may need.
pub(super) struct Setting<'a> {
    pub(super) seed: u64,
    pub(super) cases: u32,
    pub(super) regressions: &'a Path,
    pub(super) store: &'a Store,
    pub(super) stop: Arc<AtomicBool>,
}

impl Setting<'_> {
    fn campaign<'a, P: Problem>(&'a self, property: &'a Property<P>) -> Campaign<'a> {
        Campaign { store: Some(self.store), monitor: self, ..Campaign::new(task::<P>(), property) }
    }
}

impl Monitor for Setting<'_> {
    fn should_stop(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

/// Shrinks a failure, saves it and makes its report.
pub(super) type Pursuit = Box<dyn FnOnce(&Setting<'_>) -> Finding>;

type Outcome = Result<Option<Pursuit>, Halt>;

pub(super) struct Test {
    pub(super) name: String,
    pub(super) run: Box<dyn Fn(&Setting<'_>) -> Outcome + Send + Sync>,
}

/// Draws choices until the function that it is given refuses some.
type Engine = fn(&Setting<'_>, &str, u32, Box<dyn FnMut(Choices) -> bool>);

const ENGINES: &[(&str, Engine)] = &[
    #[cfg(feature = "proptest")]
    ("proptest", |setting, problem, cases, holds| {
        let seeds = setting.regressions.join(format!("{problem}.txt"));
        super::proptest::search(setting.seed, cases, Some(&seeds), holds);
    }),
    #[cfg(feature = "quickcheck")]
    ("quickcheck", |setting, _, cases, holds| {
        super::quickcheck::search(setting.seed, cases, holds)
    }),
];

/// The most telling tests come first, as only the first to fail reports.
pub(super) fn tests<P: Problem>() -> Vec<Test> {
    let test = |name: &str, run| Test { name: format!("{}::{name}", P::NAME), run };
    let mut tests = Vec::new();
    if !P::KNOWN_ANSWERS.is_empty() {
        tests.push(test("known_answers", Box::new(|_| known_answers::<P>())));
    }
    tests.push(test("saved_inputs", Box::new(saved_inputs::<P>)));
    tests.push(test("boundaries_and_small_cases", Box::new(planned_cases::<P>)));
    for &(engine_name, engine) in ENGINES {
        for property in Property::<P>::all() {
            let name = format!("{engine_name}::{}", identifier(property.claim()));
            tests.push(test(&name, Box::new(move |setting| drawn(property, engine, setting))));
        }
    }
    tests
}

fn known_answers<P: Problem>() -> Outcome {
    let pursuit = |miss: Miss| -> Pursuit {
        Box::new(|setting| setting.campaign::<P>(&Property::Agreement).missed::<P>(miss))
    };
    Ok(first_miss::<P>()?.map(pursuit))
}

/// A seed goes stale when a generator changes. A judge input does not.
fn saved_inputs<P: Problem>(setting: &Setting<'_>) -> Outcome {
    let mut warnings = Vec::new();
    let saved = setting.store.inputs(task::<P>(), |it| warnings.push(it));
    if let Some(warning) = warnings.first() {
        return Err(Flaw::new("a saved input", warning.to_string()).into());
    }
    for (_, input) in saved {
        if let Some((property, found)) = broken_by::<P>(&input)? {
            return Ok(Some(pursuit(property, found)));
        }
    }
    Ok(None)
}

fn planned_cases<P: Problem>(setting: &Setting<'_>) -> Outcome {
    let (task, property) = (task::<P>(), Property::<P>::Agreement);
    let mut plan = audited::<P>(Plan::new(task, setting.seed, 1)?);
    let search = Search::new(setting.seed, setting.cases.into());
    let searched = search.follow(task, &[], &mut plan, &property, setting);
    Ok(searched.map_err(|(halt, _)| halt)?.found.map(|found| pursuit(property, found)))
}

fn drawn<P: Problem>(property: Property<P>, engine: Engine, setting: &Setting<'_>) -> Outcome {
    let is_agreement = matches!(property, Property::Agreement);
    let cases = if is_agreement { setting.cases } else { setting.cases.div_ceil(LAW_SHARE) };
    let outcome: Rc<RefCell<Outcome>> = Rc::new(RefCell::new(Ok(None)));
    let (latest, stop) = (Rc::clone(&outcome), Arc::clone(&setting.stop));
    let attempt = move |mut choices: Choices| -> Outcome {
        if stop.load(Relaxed) {
            return Err(Halt::Interrupted);
        }
        let input = property.draw(&mut choices)?;
        Ok(property.test(&input)?.map(|failure| pursuit(property, Found { input, failure })))
    };
    let holds = move |choices: Choices| {
        let mut latest = latest.borrow_mut();
        if matches!(*latest, Ok(None)) {
            *latest = attempt(choices);
        }
        matches!(*latest, Ok(None))
    };
    engine(setting, P::NAME, cases, Box::new(holds));
    outcome.replace(Ok(None))
}

fn pursuit<P: Problem>(property: Property<P>, found: Found) -> Pursuit {
    Box::new(move |setting| setting.campaign(&property).pursue(found))
}

/// A claim in words as the name of a test: `k < 4n` becomes `k_below_4n`.
fn identifier(claim: &str) -> String {
    const SIGNS: [(&str, &str); 7] = [
        ("<=", " at most "),
        (">=", " at least "),
        ("!=", " is not "),
        ("<", " below "),
        (">", " above "),
        ("=", " is "),
        ("+", " plus "),
    ];
    let spelled =
        SIGNS.iter().fold(claim.to_lowercase(), |text, (sign, word)| text.replace(sign, word));
    let words = spelled.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
