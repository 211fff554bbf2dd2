//! The outside program that is under test, held to its limits.

use std::marker::PhantomData;
use std::os::unix::process::ExitStatusExt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustix::process::Signal;

use super::process::{Allowance, Limit, Run};
use super::runner::Manner;
use super::{Built, Runner, notes};
use crate::harness::solvers::right_answer;
use crate::harness::{Failure, Halt, Tester};
use crate::problem::{Judge, Problem, Toolchain, Verdict, output};
use crate::text::{Count, clip};

/// How much longer a program built with sanitizers may run.
const SANITIZER_SLOWDOWN: u32 = 5;

/// The bytes that a program may print beyond twice the right output, and where that is not known.
const SPARE_OUTPUT: usize = 8 << 20;
const ANY_OUTPUT: usize = 256 << 20;

/// The bytes of an unfinished output that are kept beyond the length of the right one.
const SPARE_KEPT: usize = 4096;

/// How far past a limit a run is followed. A shrunk input must go as far, if the first one did, so
/// that it fails on another day too.
const MARGIN: f64 = 1.5;

/// Judges what a program printed.
pub(crate) type Comparison<'a> = &'a dyn Fn(&[u8]) -> Result<Verdict, Halt>;

pub(crate) struct Contestant<'a> {
    runner: &'a Runner<'a>,
    pub(crate) built: Built,
    pub(crate) time: Duration,
    /// None under sanitizers.
    memory_mib: Option<u64>,
    /// A line that states the limits.
    pub(crate) limits: String,
    /// Whether our own size has once been taken for the program's.
    outgrown: AtomicBool,
    seen: Mutex<Seen>,
}

/// What the runs so far have shown.
#[derive(Default)]
struct Seen {
    /// The passed inputs with the most time, the most memory and the most bytes, with those figures.
    heaviest: [(u64, String); 3],
    /// The factor by which a limit was last passed.
    excess: f64,
}

impl<'a> Contestant<'a> {
    /// Holds a program to the judge's limits, but for the `time` and the `memory_mib` given.
    pub(crate) fn new(
        runner: &'a Runner<'a>,
        mut built: Built,
        (judge, toolchain): (Judge, Toolchain),
        (time, memory_mib): (Option<Duration>, Option<u64>),
        is_sanitized: bool,
    ) -> Self {
        let usual = if built.is_java() { judge.java_limits } else { judge.limits };
        let slowdown = if is_sanitized { SANITIZER_SLOWDOWN } else { 1 };
        let assumed = |is_given: bool| if judge.assumed && !is_given { " (assumed)" } else { "" };
        let (time_note, memory_note) = (assumed(time.is_some()), assumed(memory_mib.is_some()));
        let time = time.unwrap_or(usual.time * slowdown);
        let memory_mib = memory_mib.unwrap_or(usual.memory_mib);

        built.limit_java(memory_mib, toolchain.has_plain_java);
        let stack_mib = runner.set_stack(memory_mib << 20) >> 20;
        let mut limits = format!("Limits: {} s of CPU time{time_note}, ", time.as_secs_f64());
        if is_sanitized {
            limits += "any amount of memory";
        } else {
            limits += &format!("{memory_mib} MiB of memory{memory_note}");
        }
        if stack_mib < memory_mib {
            limits += &format!("; the stack can have only {stack_mib} MiB here");
        }
        let memory_mib = (!is_sanitized).then_some(memory_mib);
        let (outgrown, seen) = Default::default();
        Self { runner, built, time, memory_mib, limits, outgrown, seen }
    }

    /// Runs the program on an input, whose right output may be known. While shrinking, only a
    /// failure `like` the first is of interest.
    pub(crate) fn test(
        &self,
        input: &str,
        expected: Option<&str>,
        like: Option<Verdict>,
        compare: Comparison<'_>,
    ) -> Result<Option<Failure>, Halt> {
        let allowed = self.allowance(expected, 1.0);
        let is_limit =
            |verdict: Verdict| matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let measure = || {
            self.runner.run(
                &self.built,
                &[],
                input,
                &self.allowance(expected, MARGIN),
                Manner::Alone,
            )
        };
        let run = if like.is_some_and(is_limit) {
            let run = measure()?;
            let margin = MARGIN.min(1.0 + 0.8 * (self.seen().excess - 1.0));
            if self.mishap(&run, &self.allowance(expected, margin.max(1.0))) != like {
                return Ok(None);
            }
            run
        } else {
            let manner = if self.outgrown.load(Relaxed) { Manner::Metered } else { Manner::Quick };
            let first = self.runner.run(&self.built, &[], input, &allowed, manner)?;
            match self.mishap(&first, &allowed) {
                Some(Verdict::TimeLimit) if like.is_some() => return Ok(None),
                // Other runs slow a program down, and its peak size starts at its parent's.
                Some(suspected) if is_limit(suspected) => {
                    self.confirmed(suspected, measure()?, &allowed)
                }
                _ => first,
            }
        };
        notes::check_start(&run, &self.built.name)?;
        match self.mishap(&run, &allowed).map_or_else(|| compare(&run.stdout), Ok)? {
            Verdict::Accepted => {
                self.weigh(input, &run);
                Ok(None)
            }
            verdict => Ok(Some(self.failure(verdict, run, &allowed, expected.unwrap_or_default()))),
        }
    }

    /// Measures the heaviest inputs again, alone, and gives a line each on the worst time and memory.
    pub(crate) fn worst(&self) -> Result<Vec<String>, Halt> {
        let mut inputs: Vec<String> = self.seen().heaviest.iter().map(|it| it.1.clone()).collect();
        inputs.retain(|input| !input.is_empty());
        inputs.sort();
        inputs.dedup();
        let mut measured = Vec::new();
        for input in inputs {
            let allowance = self.allowance(None, MARGIN);
            let usage = self.runner.run(&self.built, &[], &input, &allowance, Manner::Alone)?.usage;
            let start = clip(input.lines().next().unwrap_or_default(), 24);
            measured
                .push((usage, format!("{} bytes that start `{start}`", Count(input.len() as u64))));
        }
        let slowest = measured.iter().max_by_key(|(usage, _)| usage.cpu);
        let largest = measured.iter().max_by_key(|(usage, _)| usage.peak_bytes);
        let time =
            slowest.map(|(it, on)| format!("Worst time: {}, on {on}", notes::seconds(it.cpu)));
        let memory =
            largest.map(|(it, on)| format!("Worst memory: {}, on {on}", notes::mib(it.peak_bytes)));
        Ok(time.into_iter().chain(memory).collect())
    }

    fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn allowance(&self, expected: Option<&str>, factor: f64) -> Allowance {
        // The size of a Java process says little about its heap.
        let memory_mib = self.memory_mib.filter(|_| !self.built.is_java());
        Allowance {
            time: self.time.mul_f64(factor),
            memory: memory_mib.map(|mib| ((mib << 20) as f64 * factor) as u64),
            output: expected.map_or(ANY_OUTPUT, |text| 2 * text.len() + SPARE_OUTPUT),
        }
    }

    /// The verdict on a run that did not end in good order.
    fn mishap(&self, run: &Run, allowed: &Allowance) -> Option<Verdict> {
        let is_out_of_heap =
            || String::from_utf8_lossy(&run.stderr).contains("java.lang.OutOfMemoryError");
        match run.limit_passed(allowed) {
            Some(Limit::Memory) if has_segfaulted(run) => Some(Verdict::RuntimeError),
            Some(Limit::Time | Limit::Sleep) => Some(Verdict::TimeLimit),
            Some(Limit::Memory) => Some(Verdict::MemoryLimit),
            Some(Limit::Output) => Some(Verdict::OutputLimit),
            None if run.usage.status.success() => None,
            None if is_out_of_heap() => Some(Verdict::MemoryLimit),
            None => Some(Verdict::RuntimeError),
        }
    }

    /// Takes note of what a second run, made alone, says of a `suspected` verdict.
    fn confirmed(&self, suspected: Verdict, run: Run, allowed: &Allowance) -> Run {
        if self.mishap(&run, allowed) == Some(suspected) {
            self.seen().excess = match (run.killed, suspected, allowed.memory) {
                (None, Verdict::TimeLimit, _) => run.usage.cpu.div_duration_f64(allowed.time),
                (None, _, Some(bytes)) => run.usage.peak_bytes as f64 / bytes as f64,
                _ => f64::INFINITY,
            };
        } else if suspected == Verdict::MemoryLimit {
            self.outgrown.store(true, Relaxed);
        }
        run
    }

    fn weigh(&self, input: &str, run: &Run) {
        let figures = [run.usage.cpu.as_micros() as u64, run.usage.peak_bytes, input.len() as u64];
        for (heaviest, figure) in self.seen().heaviest.iter_mut().zip(figures) {
            if figure > heaviest.0 {
                *heaviest = (figure, input.to_owned());
            }
        }
    }

    fn failure(
        &self,
        verdict: Verdict,
        mut run: Run,
        allowed: &Allowance,
        expected: &str,
    ) -> Failure {
        let limit = run.limit_passed(allowed);
        if limit.is_some() {
            run.stdout.truncate(expected.len() + SPARE_KEPT);
        }
        let actual = String::from_utf8_lossy(&run.stdout).into_owned();
        let mut notes = Vec::new();
        match limit {
            Some(Limit::Memory) if has_segfaulted(&run) => {
                notes.push(notes::ending(&run) + " Its memory was full: is a recursion endless?");
            }
            Some(limit) => notes.push(notes::over_limit(limit, &run, allowed)),
            None if !run.usage.status.success() => notes.push(notes::ending(&run)),
            None if str::from_utf8(&run.stdout).is_err() => {
                notes.push("The output is not UTF-8.".to_owned());
            }
            None if verdict == Verdict::PresentationError => {
                notes.push("Only the spacing differs.".to_owned());
            }
            None => notes.extend(notes::debug_line(expected, &actual)),
        }
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            notes.push(self.limits.clone());
        }
        notes.extend(notes::freopen(&run, self.built.calls_freopen));
        notes.extend(notes::standard_error(&run));
        Failure { notes, ..Failure::new(verdict, expected.to_owned(), actual) }
    }
}

fn has_segfaulted(run: &Run) -> bool {
    run.usage.status.signal() == Some(Signal::SEGV.as_raw())
}

/// A contestant, against the reference of `P`.
pub(crate) struct Judged<'a, P>(&'a Contestant<'a>, PhantomData<fn() -> P>);

impl<'a, P: Problem> Judged<'a, P> {
    pub(crate) fn new(contestant: &'a Contestant<'a>) -> Self {
        Self(contestant, PhantomData)
    }

    fn run(&self, input: &P::Input, like: Option<Verdict>) -> Result<Option<Failure>, Halt> {
        let expected = output(&right_answer::<P>(input)?);
        let compare = |actual: &[u8]| Ok(P::judge(input, &expected, actual));
        let failure = self.0.test(&P::print(input), Some(&expected), like, &compare)?;
        Ok(failure.map(|failure| {
            let is_doubtful =
                failure.verdict == Verdict::WrongAnswer && P::is_doubtful(input, &failure.actual);
            Failure { is_doubtful, ..failure }
        }))
    }
}

impl<P: Problem> Tester<P::Input> for Judged<'_, P> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        self.run(input, None)
    }

    fn test_candidate(&self, input: &P::Input, like: &Failure) -> Result<Option<Failure>, Halt> {
        self.run(input, Some(like.verdict))
    }
}
