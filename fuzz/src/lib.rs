//! The adapter between libFuzzer and the harness. Three variables steer it:
//!
//! - `DECKCHECK_OUT`: where a counterexample is saved, in place of `.deckcheck`.
//! - `DECKCHECK_FAULT`: a catalogued fault to hunt. Only `DECKCHECK_OUT` then has it saved.
//! - `DECKCHECK_NO_SHRINK`: if set, a failure is only counted, as the kill matrix needs.

use std::sync::{LazyLock, Mutex};
use std::{env, fmt, process};

use deckcheck::harness::{Coverage, Fast, Store, Subject};
use deckcheck::problem::check_reading;
use deckcheck::{Choices, Problem, report};
use libfuzzer_sys::arbitrary::{self, Arbitrary, Unstructured};

static FAULT: LazyLock<Option<String>> = LazyLock::new(|| env::var("DECKCHECK_FAULT").ok());

/// The case that the generator makes of a fuzzer's bytes. `cargo fuzz fmt` shows it as judge input.
pub struct Drawn<P: Problem>(P::Input);

impl<P: Problem> Arbitrary<'_> for Drawn<P> {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self(P::generate(&mut Choices::arbitrary(bytes)?)))
    }
}

impl<P: Problem> fmt::Debug for Drawn<P> {
    /// Only the first lines: cargo-fuzz prints this after the report, which must stay in view.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = P::print(&self.0);
        let more = text.lines().nth(5).map(|_| "…");
        text.lines().take(5).chain(more).try_for_each(|line| writeln!(f, "{line}"))
    }
}

/// Checks a drawn case.
pub fn agree<P: Problem>(Drawn(case): Drawn<P>) {
    tally::<P>(&case);
    examine::<P>(case);
}

/// Checks the reading of these bytes, and the answer to them if they are an input.
pub fn parse<P: Problem>(bytes: &[u8]) {
    match check_reading::<P>(bytes) {
        Ok(input) => input.into_iter().for_each(examine::<P>),
        Err(disagreement) => {
            panic!("two readings of \"{}\" differ\n{disagreement}", bytes.escape_ascii())
        }
    }
}

fn examine<P: Problem>(input: P::Input) {
    let subject = subject::<P>();
    if matches!(subject.test(&input), Ok(None)) {
        return;
    }
    assert!(env::var_os("DECKCHECK_NO_SHRINK").is_none(), "the subject fails");

    let out = env::var_os("DECKCHECK_OUT").or(FAULT.is_none().then(|| ".deckcheck".into()));
    let Err(mut finding) = report::examine(subject, input, out.map(Store::new).as_ref()) else {
        panic!("the subject failed once, and then passed");
    };
    if let Some(path) = finding.path() {
        let fault = FAULT.as_ref().map(|name| format!(" --fault {name}")).unwrap_or_default();
        let file = path.to_string_lossy().replace('\'', r"'\''");
        finding.set_command(format!("cargo run --release -- shrink {} '{file}'{fault}", P::NAME));
    }
    eprintln!("\n{finding}");
    process::abort();
}

fn subject<P: Problem>() -> &'static dyn Subject<P> {
    let Some(name) = FAULT.as_deref() else { return &Fast };
    P::FAULTS.iter().find(|fault| fault.name == name).unwrap_or_else(|| {
        eprintln!("DECKCHECK_FAULT: {} has no fault called {name:?}", P::NAME);
        process::exit(2)
    })
}

/// Prints the share of each class, whenever the number of cases has doubled.
fn tally<P: Problem>(case: &P::Input) {
    static COVERAGE: LazyLock<Mutex<Coverage>> = LazyLock::new(Mutex::default);
    let mut coverage = COVERAGE.lock().expect("libFuzzer has one thread");
    coverage.record::<P>(case);
    let cases = coverage.cases();
    if cases >= 1 << 12 && cases.is_power_of_two() {
        let share = |(name, count)| format!("{name}: {:.1}%", 100.0 * count as f64 / cases as f64);
        let missed = coverage.classes().filter(|&(_, count)| count == 0).count();
        let shares: Vec<String> = coverage.classes().map(share).collect();
        eprintln!("deckcheck: {cases} cases, {missed} classes missed; {}", shares.join("; "));
    }
}
