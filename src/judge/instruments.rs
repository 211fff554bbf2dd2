//! Second builds of the subject and the reference, made while the search runs. They tell what a run did, and their
//! outputs and times never count.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Subject, Tool, sanitizers};
use crate::harness::{Halt, Lapse, Observation, Probe, Review, Warning};
use crate::problem::Technique;
use crate::program::{BuildError, Built, Call, Flavor, Manner, Runner, Tracer};

/// Fewer traced inputs than this say too little of what cannot be reached.
const FEWEST_TRACED: u64 = 20;

/// A brute force is traced on no larger input.
const REFERENCE_BYTES: usize = 1 << 10;

/// The time of a second build, and that of one under the sanitizers on an input that is costly.
const USUAL_TIME: Duration = Duration::from_secs(1);
pub(super) const MOST_TIME: Duration = Duration::from_secs(3);

pub(crate) struct Instruments<'a> {
    runner: &'a Runner<'a>,
    plain: &'a Built,
    /// Each is there if such a build can be made at all.
    tracer: Option<Later<Tracer>>,
    reference: Option<(&'a Tool<'a>, Later<Tracer>)>,
    checked: Option<Later<Built>>,
    unasserted: OnceLock<Option<Built>>,
    /// The number of traced inputs, and the lines that they reached.
    reached: Mutex<(u64, BTreeSet<u32>)>,
}

/// A build that starts when it is first wanted. Most searches fail before that.
struct Later<T> {
    is_wanted: OnceLock<bool>,
    made: OnceLock<Result<T, BuildError>>,
}

impl<T> Later<T> {
    fn new() -> Self {
        Self { is_wanted: OnceLock::new(), made: OnceLock::new() }
    }

    fn make(&self, make: impl FnOnce() -> Option<Result<T, BuildError>>) {
        let made = self.is_wanted.wait().then(make).flatten();
        self.made.get_or_init(|| made.unwrap_or(Err(Halt::Interrupted.into())));
    }

    /// Starts the build, and gives it if it is done.
    fn want(&self, waits: bool) -> Option<&T> {
        self.is_wanted.get_or_init(|| true);
        if waits { Some(self.made.wait()) } else { self.made.get() }?.as_ref().ok()
    }

    fn get(&self) -> Option<&T> {
        self.made.get()?.as_ref().ok()
    }

    fn error(&self) -> Option<&BuildError> {
        self.made.get()?.as_ref().err()
    }
}

impl<'a> Instruments<'a> {
    /// Lends `work` the instruments of a `plain` build, which may have the sanitizers in it already.
    pub(crate) fn lend<T>(
        runner: &'a Runner<'a>,
        plain: &'a Built,
        is_sanitized: bool,
        reference: Option<&'a Tool<'a>>,
        work: impl FnOnce(&Self) -> T,
    ) -> T {
        let is_traced = |it: &Built| it.source().is_some() && Technique::Coverage.is_on();
        let reference = reference
            .filter(|it| is_traced(&it.built) && Technique::ReferenceCoverage.is_on())
            .map(|it| (it, Later::new()));
        let is_checked = plain.is_c_family() && !is_sanitized && Technique::Sanitizers.is_on();
        let (tracer, checked) = (is_traced(plain).then(Later::new), is_checked.then(Later::new));
        let (unasserted, reached) = Default::default();
        let instruments = Self { runner, plain, tracer, reference, checked, unasserted, reached };
        runner.want_optional_builds(true);
        thread::scope(|scope| {
            if let Some(tracer) = &instruments.tracer {
                scope.spawn(|| tracer.make(|| Tracer::of(runner, plain)));
            }
            if let Some((reference, tracer)) = &instruments.reference {
                scope.spawn(|| tracer.make(|| Tracer::of(runner, &reference.built)));
            }
            if let Some(checked) = &instruments.checked {
                scope.spawn(|| checked.make(|| plain.again(runner, Flavor::Checked)));
            }
            let _dismissal = Dismissal(&instruments);
            work(&instruments)
        })
    }

    pub(super) fn offers(&self, probe: Probe, waits: bool) -> bool {
        let is_checked = self.checked.as_ref().map(|it| it.want(waits).is_some());
        let tracers = self.tracer.iter().chain(self.reference.iter().map(|it| &it.1));
        let is_traced = tracers.filter_map(|it| it.want(waits)).count() > 0;
        is_checked.filter(|_| probe == Probe::Sanitizers).unwrap_or(is_traced)
    }

    pub(super) fn has_sanitizers(&self) -> bool {
        self.checked.is_some()
    }

    /// Adds to what was seen of an input on which the plain build has passed.
    pub(super) fn probe(
        &self,
        subject: &Subject<'_>,
        input: &str,
        probe: Probe,
        seen: &mut Observation,
    ) -> Result<(), Halt> {
        /// How many times longer than the plain build the sanitizers may take.
        const SLOWDOWN: u32 = 20;
        if let Some(tracer) = self.tracer.as_ref().and_then(Later::get)
            && matches!(probe, Probe::Trace | Probe::Sanitizers)
            && let run = subject.run_another(&tracer.built, input, USUAL_TIME)?
            && let Some(trace) = tracer.read(&run.stderr)
        {
            let (traced, lines) = &mut *self.reached.lock();
            *traced += u64::from(trace.is_whole && run.succeeded());
            lines.extend(trace.lines);
            seen.signals.extend(trace.signals);
            seen.comparisons = trace.comparisons;
        }
        if let Some((reference, Some(tracer))) =
            self.reference.as_ref().map(|it| (it.0, it.1.get()))
            && probe == Probe::Trace
            && seen.is_compared
            && input.len() <= REFERENCE_BYTES
        {
            let call = Call { program: &tracer.built, ..reference.call(&[], USUAL_TIME) };
            let run = self.runner.run(call, input.as_bytes(), Manner::Quick)?;
            let trace = tracer.read(&run.stderr).unwrap_or_default();
            // The two builds number their places alike.
            seen.signals.extend(trace.signals.iter().map(|it| !it));
            seen.comparisons.extend(trace.comparisons);
        }
        if probe == Probe::Sanitizers {
            let time = (SLOWDOWN * seen.cost.unwrap_or_default().time).clamp(USUAL_TIME, MOST_TIME);
            seen.lapses = self.inspect(subject, input, time)?;
        }
        Ok(())
    }

    /// What the sanitizers find on an input, once they are built.
    pub(super) fn inspect(
        &self,
        subject: &Subject<'_>,
        input: &str,
        time: Duration,
    ) -> Result<Vec<Lapse>, Halt> {
        let checked = self.checked.as_ref().and_then(|it| it.want(true));
        let (Some(checked), Some(source)) = (checked, &self.plain.native) else {
            return Ok(Vec::new());
        };
        let run = subject.run_another(checked, input, time)?;
        let mut lapses = sanitizers::lapses(&run, &source.path);
        // `&v[n]` trips an assertion as `v[n] = 0` does. Only a run that goes on tells them apart.
        let make = || self.plain.again(self.runner, Flavor::Unasserted)?.ok();
        if run.says(&[sanitizers::ASSERTION])
            && let Some(unasserted) = self.unasserted.get_or_init(make)
        {
            let run = subject.run_another(unasserted, input, time)?;
            lapses.extend(sanitizers::lapses(&run, &source.path));
        }
        Ok(lapses)
    }

    /// Says so, if the sanitizers could not be had.
    pub(super) fn warning(&self) -> Option<Warning> {
        Some(sanitizers::unavailable(&self.plain.name, self.checked.as_ref()?.error()?))
    }

    pub(super) fn review(&self, review: &mut Review) {
        let (traced, reached) = &*self.reached.lock();
        let (Some(source), Some(tracer)) = (self.plain.source(), &self.tracer) else { return };
        let why = match (tracer.get(), tracer.error()) {
            (Some(tracer), _) if *traced >= FEWEST_TRACED => {
                let unreached: BTreeSet<u32> =
                    tracer.lines().filter(|line| !reached.contains(line)).collect();
                let mut lines = sanitizers::lines_of(source);
                // A lone brace is where a compiler puts code of its own.
                lines.retain(|(number, text)| {
                    unreached.contains(number) && text.contains(char::is_alphanumeric)
                });
                review.unreached = Some(lines);
                return;
            }
            (_, Some(error)) => {
                format!("the traced build failed: {}", error.to_string().trim_end_matches(':'))
            }
            _ => "too few inputs were traced".to_owned(),
        };
        review.remarks.push(format!("The lines that were reached are not known, as {why}"));
    }
}

/// Ends the builds when the work does, even by a panic.
struct Dismissal<'i, 'a>(&'i Instruments<'a>);

impl Drop for Dismissal<'_, '_> {
    fn drop(&mut self) {
        let Instruments { runner, tracer, reference, checked, .. } = self.0;
        let tracers = tracer.iter().chain(reference.iter().map(|it| &it.1));
        let wishes = tracers.map(|it| &it.is_wanted).chain(checked.iter().map(|it| &it.is_wanted));
        wishes.for_each(|is_wanted| _ = is_wanted.set(false));
        runner.want_optional_builds(false);
    }
}
