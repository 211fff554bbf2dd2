//! The bodies of libFuzzer targets. A whole target is one line after `#![no_main]` and its imports:
//!
//! ```text
//! libfuzzer_sys::fuzz_target!(|case: Drawn<P2348>| fuzz::agree(case));
//! ```
//!
//! Three variables steer them:
//!
//! - `DECKCHECK_OUT`: where a counterexample is saved, in place of `.deckcheck`.
//! - `DECKCHECK_FAULT`: a catalogued fault to hunt. Only `DECKCHECK_OUT` then has it saved.
//! - `DECKCHECK_NO_SHRINK`: if set, a failure is shown as it was found.

use std::sync::LazyLock;
use std::{env, process};

use parking_lot::Mutex;

use super::Drawn;
use crate::campaign::Campaign;
use crate::format::Format;
use crate::harness::property::Property;
use crate::harness::{Budget, Event, Found, Monitor, Store, Tester};
use crate::problem::{
    Choices, Coverage, Input, Problem, Rules, Task, Variation, check_reading, erase, task,
};
use crate::report::{first_failure, flaw};
use crate::text::excerpt;

/// The number of cases from which the shares of the classes are printed.
const FIRST_TALLY: u64 = 1 << 12;

static FAULT: LazyLock<Option<String>> = LazyLock::new(|| env::var("DECKCHECK_FAULT").ok());

/// Checks the fast solver against the reference on a drawn case. On a failure it prints and saves
/// the input at once, shrinks it, prints the report and aborts.
pub fn agree<P: Problem>(Drawn(case): Drawn<P>) {
    let case = erase::<P>(case);
    tally(task::<P>(), &case);
    examine::<P>(case);
}

/// A whole fuzz target for a described problem, whose corpus is judge text. libFuzzer then changes
/// the fields of an input, and not its bytes: `deckcheck::fuzz_described!(Formatted<Sum>);`
#[macro_export]
macro_rules! fuzz_described {
    ($problem:ty) => {
        ::libfuzzer_sys::fuzz_target!(|text: &[u8]| {
            if let Ok(input) =
                $crate::problem::read::<$problem>(text, $crate::problem::Rules::Lenient)
            {
                $crate::engines::fuzz::agree::<$problem>($crate::engines::Drawn(input));
            }
        });
        ::libfuzzer_sys::fuzz_mutator!(|text: &mut [u8], length: usize, most: usize, seed: u32| {
            $crate::engines::fuzz::mutate::<$problem>(text, length, most, seed)
        });
    };
}

/// Replaces the first `length` bytes of `text` by a legal input like them, if one fits into `most`
/// bytes. Gives the new length.
#[doc(hidden)]
pub fn mutate<P: Problem>(text: &mut [u8], length: usize, most: usize, seed: u32) -> usize {
    /// One parent in so many is drawn afresh, within this reach.
    const FRESH_ONE_IN: u32 = 16;
    const REACH: u64 = 12;
    const MOST_VALUES: usize = 300;
    let (task, (hints, comparisons)) = (task::<P>(), Default::default());
    let variation = Variation {
        seed: seed.into(),
        hints,
        comparisons,
        misspelling: None,
        most_values: MOST_VALUES,
    };
    let fresh = || erase::<P>(P::generate(&mut Choices::seeded(seed.into(), 0).within(REACH)));
    let parent = task.read(&text[..length], Rules::Lenient).ok();
    let parent = parent.filter(|_| !seed.is_multiple_of(FRESH_ONE_IN)).unwrap_or_else(fresh);
    let mutant = task.mutate(&parent, &parent, &variation).unwrap_or_else(|flaw| panic!("{flaw}"));
    let mutant = mutant.unwrap_or_else(fresh);
    let mutant = mutant.text();
    if mutant.len() > most {
        return length.min(most);
    }
    text[..mutant.len()].copy_from_slice(mutant.as_bytes());
    mutant.len()
}

/// Checks the reading of any bytes, and then as [`agree`] does, if they are an input.
///
/// # Panics
/// If two ways of reading them differ.
pub fn parse<P: Problem>(bytes: &[u8]) {
    match check_reading::<P>(bytes) {
        Ok(input) => input.into_iter().map(erase::<P>).for_each(examine::<P>),
        Err(disagreement) => {
            panic!("two readings of \"{}\" differ\n{disagreement}", bytes.escape_ascii())
        }
    }
}

/// Checks that any bytes are refused as a `.format` file, or describe inputs that read back as legal.
///
/// # Panics
/// If a drawn input does not.
pub fn description(bytes: &[u8]) {
    const SEEDS: u64 = 3;
    let Ok(format) = Format::parse("fuzzed.format", bytes) else { return };
    for input in (0..SEEDS).flat_map(|seed| format.generate(seed)) {
        if let Err(error) = format.validate(input.as_bytes()) {
            panic!(
                "{}\ndraws an input that it refuses: {error}\n{}",
                String::from_utf8_lossy(bytes),
                excerpt(&input)
            );
        }
    }
}

/// Checks that any bytes are refused as a statement, or give a draft that loads. One that is called
/// complete must take its samples.
///
/// # Panics
/// If it does not.
#[cfg(feature = "draft")]
pub fn statement(bytes: &[u8]) {
    let Ok(draft) = crate::draft::Draft::new(Some(bytes), &[]) else { return };
    let text = draft.text();
    let format = Format::parse("a.format", text.as_bytes()).unwrap_or_else(|it| panic!("{it}"));
    assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "{text:?}");
    assert_eq!(format.check_finished().is_ok(), draft.todos.is_empty(), "{text}");
    let fits = draft.samples.iter().all(|it| format.validate(&it.input).is_ok());
    assert!(fits || !draft.todos.is_empty(), "a sample does not fit:\n{text}");
}

/// Tests an input. A failure is reported, and aborts.
fn examine<P: Problem>(input: Input) {
    let (task, tester) = (task::<P>(), &property::<P>());
    let Some(failure) = tester.test(&input).transpose() else { return };
    let out = env::var_os("DECKCHECK_OUT").or(FAULT.is_none().then(|| ".deckcheck".into()));
    let store = out.map(Store::new);
    let runs = if env::var_os("DECKCHECK_NO_SHRINK").is_some() { 0 } else { Budget::AMPLE.runs };
    let budget = Budget { runs, ..Budget::AMPLE };
    let campaign =
        Campaign { task, tester, store: store.as_ref(), monitor: &Log, budget, saves_first: true };
    match failure.map(|failure| campaign.pursue(Found { input, failure })) {
        Ok(mut finding) => {
            let file = finding.path().map(|path| path.to_string_lossy().replace('\'', r"'\''"));
            let fault = FAULT.as_ref().map(|name| format!(" --fault {name}")).unwrap_or_default();
            finding.command = file
                .map(|file| format!("cargo run --release -- shrink {} '{file}'{fault}", P::NAME));
            eprintln!("\n{finding}");
        }
        Err(halt) => eprintln!("\n{}", flaw::halted(&halt, store.as_ref())),
    }
    process::abort();
}

/// The fuzzer's log, which gets a failure before shrinking can crash on it.
struct Log;

impl Monitor for Log {
    fn notice(&self, event: Event<'_>) {
        if let Event::FirstFailure { verdict, input, saved } = event {
            eprint!("\n{}", first_failure(verdict, input, saved));
        }
    }
}

fn property<P: Problem>() -> Property<P> {
    let property = Property::of(FAULT.as_deref());
    if let (Some(name), Property::Agreement) = (&*FAULT, property) {
        eprintln!("DECKCHECK_FAULT: {} has no fault called {name:?}", P::NAME);
        process::exit(2)
    }
    property
}

/// Prints the share of each class, whenever the number of cases has doubled.
fn tally(task: &dyn Task, case: &Input) {
    static COVERAGE: LazyLock<Mutex<Coverage>> = LazyLock::new(Mutex::default);
    let mut coverage = COVERAGE.lock();
    task.tally(case, &mut coverage);
    let cases = coverage.cases();
    if cases >= FIRST_TALLY && cases.is_power_of_two() {
        let missed = coverage.kinds().filter(|&(_, count)| count == 0).count();
        let percent = |count: u64| 100.0 * count as f64 / cases as f64;
        let shares =
            coverage.kinds().map(|(name, count)| format!("{name}: {:.1}%", percent(count)));
        let shares = shares.collect::<Vec<_>>().join("; ");
        eprintln!("deckcheck: {cases} cases, {missed} classes missed; {shares}");
    }
}
