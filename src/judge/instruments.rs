//! Second builds of the subject, made while the search runs. They only ever tell what a run did:
//! the plain build gives the verdict.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

use super::Contestant;
use crate::harness::{Halt, Observation, Probe, Review, Warning};
use crate::problem::Technique;
use crate::program::{BuildError, Built, Flavor, Runner, Tracer};
use crate::text::file::read_file;
use crate::text::on_one_line;

/// Fewer traced inputs than this say too little of what cannot be reached.
const FEWEST_TRACED: u64 = 20;

#[derive(Default)]
pub(crate) struct Instruments<'a> {
    source: Option<&'a Path>,
    /// Most searches end before they ask for a probe, and then nothing is built.
    is_wanted: OnceLock<bool>,
    /// Each is set when its build has ended, to `None` if there is none to make.
    tracer: OnceLock<Option<Result<Tracer, BuildError>>>,
    checked: OnceLock<Option<Built>>,
    /// The number of traced inputs, and the lines that they reached.
    reached: Mutex<(u64, BTreeSet<u32>)>,
}

impl<'a> Instruments<'a> {
    /// Lends `work` the instruments of a `plain` build, which may have the sanitizers in it already.
    pub(crate) fn lend<T>(
        runner: &Runner<'_>,
        plain: &'a Built,
        is_sanitized: bool,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let instruments =
            Self { source: plain.native.as_ref().map(|it| &*it.path), ..Self::default() };
        runner.want_optional_builds(true);
        thread::scope(|scope| {
            scope.spawn(|| instruments.build(runner, plain, is_sanitized));
            let _dismissal = Dismissal(&instruments.is_wanted, runner);
            work(&instruments)
        })
    }

    fn build(&self, runner: &Runner<'_>, plain: &Built, is_sanitized: bool) {
        let source = self.source.filter(|_| *self.is_wanted.wait());
        let make = |flavor| plain.again(runner, flavor);
        let traced = source.filter(|_| Technique::Coverage.is_on());
        _ = self.tracer.set(traced.and_then(|path| {
            Some(make(Flavor::Traced)?.and_then(|it| Tracer::new(runner, it, path)))
        }));
        let checked = source
            .filter(|_| Technique::Sanitizers.is_on() && !is_sanitized && plain.is_c_family());
        _ = self.checked.set(checked.and_then(|_| make(Flavor::Checked)?.ok()));
    }

    fn tracer(&self) -> Option<&Tracer> {
        self.tracer.get()?.as_ref()?.as_ref().ok()
    }

    pub(super) fn offers(&self, probe: Probe, waits: bool) -> bool {
        _ = self.is_wanted.set(true);
        if waits {
            self.checked.wait();
        }
        match probe {
            Probe::Trace => self.tracer().is_some(),
            _ => self
                .checked
                .get()
                .is_some_and(|checked| checked.is_some() || self.tracer().is_some()),
        }
    }

    /// Adds to what was seen of an input on which the plain build has passed.
    pub(super) fn probe(
        &self,
        contestant: &Contestant<'_>,
        input: &str,
        probe: Probe,
        seen: &mut Observation,
    ) -> Result<(), Halt> {
        if let Some(tracer) =
            self.tracer().filter(|_| matches!(probe, Probe::Trace | Probe::Sanitizers))
            && let Some(trace) = tracer.read(&contestant.run_another(&tracer.built, input)?.stderr)
        {
            let (traced, lines) = &mut *self.reached.lock().unwrap_or_else(PoisonError::into_inner);
            *traced += 1;
            lines.extend(trace.lines);
            seen.signals.extend(trace.signals);
            seen.comparisons = trace.comparisons;
        }
        if let (Probe::Sanitizers, Some(Some(checked)), Some(source)) =
            (probe, self.checked.get(), self.source)
        {
            let said = contestant.run_another(checked, input)?.stderr;
            let findings = undefined_behaviour(&String::from_utf8_lossy(&said), source);
            seen.warnings.extend(
                findings.into_iter().map(|it| Warning { input: Some(input.to_owned()), ..it }),
            );
        }
        Ok(())
    }

    pub(super) fn review(&self, review: &mut Review) {
        let (traced, reached) = &*self.reached.lock().unwrap_or_else(PoisonError::into_inner);
        let (Some(source), Some(true)) = (self.source, self.is_wanted.get()) else { return };
        let why = match self.tracer.get() {
            Some(Some(Ok(tracer))) if *traced >= FEWEST_TRACED => {
                let unreached: BTreeSet<u32> =
                    tracer.lines().filter(|line| !reached.contains(line)).collect();
                let mut lines = lines_of(source);
                // A lone brace is where a compiler puts code of its own.
                lines.retain(|(number, text)| {
                    unreached.contains(number) && text.contains(char::is_alphanumeric)
                });
                review.unreached = Some(lines);
                return;
            }
            Some(None) => return,
            Some(Some(Err(error))) => {
                format!("the traced build failed: {}", error.to_string().trim_end_matches(':'))
            }
            _ => "too few inputs were traced".to_owned(),
        };
        review.remarks.push(format!("The lines that were reached are not known, as {why}"));
    }
}

/// Ends the builds when the work does, even by a panic.
struct Dismissal<'a>(&'a OnceLock<bool>, &'a Runner<'a>);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        _ = self.0.set(false);
        self.1.want_optional_builds(false);
    }
}

fn lines_of(source: &Path) -> Vec<(u32, String)> {
    let text = read_file(source).unwrap_or_default();
    (1..).zip(String::from_utf8_lossy(&text).lines().map(|line| line.trim().to_owned())).collect()
}

/// What the sanitizers and the library's assertions have reported, each with its line in the source.
fn undefined_behaviour(said: &str, source: &Path) -> Vec<Warning> {
    const STARTS: [&str; 3] = ["runtime error: ", "ERROR: AddressSanitizer: ", ": Assertion '"];
    // The checked build needs far more room than the plain one, and an abort has been reported before.
    const NO_FAULTS: [&str; 5] =
        ["stack-overflow", "ABRT", "allocation-size", "out-of-memory", "failed to allocate"];
    let own = format!("/{}:", source.file_name().unwrap_or_default().display());
    let lines: Vec<&str> = said.lines().collect();
    let finding = |(index, line): (usize, &&str)| {
        let (start, (_, what)) =
            STARTS.iter().find_map(|start| Some((*start, line.split_once(start)?)))?;
        let what = what
            .split(" on address")
            .next()
            .filter(|it| !NO_FAULTS.iter().any(|no| it.contains(no)))?;
        // The first kind names its own place, and the others have a stack below them.
        let places = &lines[index..if start == STARTS[0] { index + 1 } else { lines.len() }];
        let number = places
            .iter()
            .find_map(|it| it.split_once(&own)?.1.split([':', ' ']).next()?.parse().ok());
        let code = lines_of(source).into_iter().find(|it| Some(it.0) == number);
        let place = code.map_or("in a library that it calls".to_owned(), |(number, code)| {
            format!("in line {number}, `{}`", on_one_line(&code, 60))
        });
        let what = on_one_line(
            &if start == STARTS[2] {
                format!("the library's assertion '{what}")
            } else {
                what.to_owned()
            },
            120,
        );
        let message = format!(
            "undefined behaviour {place}: {what}. The plain build survived it, on this input:"
        );
        Some(Warning { line: number.unwrap_or(0), ..Warning::new("undefined-behaviour", message) })
    };
    lines.iter().enumerate().filter_map(finding).collect()
}
