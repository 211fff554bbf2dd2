//! The outside program that is under test, held to its limits.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::time::Duration;

use parking_lot::Mutex;

use super::oracle::Attempt;
use super::outputs::MOST_OUTPUT;
use super::{Interactor, symptoms};
use crate::harness::{Halt, Probe, Purpose};
use crate::problem::{Judge, Toolchain, Verdict};
use crate::program::{Allowance, Built, Call, Limit, Manner, Run, Runner};

/// How much longer a program built with sanitizers may run.
const SANITIZER_SLOWDOWN: u32 = 5;

/// How far past a limit a run is followed. A shrunk input must go as far, if the first one did, so
/// that it fails on another day too.
const MARGIN: f64 = 1.5;

/// Past this part of a limit, the start that a fork is spared may decide the verdict.
const NEAR_FOR_A_FORK: f64 = 0.7;

/// A run that is stopped has hung, if its input otherwise takes this many times less than the limit.
const HANG_FACTOR: u32 = 10;

pub(crate) struct Subject<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(crate) built: Built,
    pub(crate) time: Duration,
    pub(crate) interactor: Option<&'a Interactor<'a>>,
    /// None under sanitizers.
    pub(super) memory_mib: Option<u64>,
    /// A line that states the limits.
    pub(crate) limits: String,
    /// Whether each of the two is our guess.
    pub(super) is_assumed: [bool; 2],
    /// Whether our own size has once been taken for the program's.
    outgrown: AtomicBool,
    /// The factor by which a limit was last passed.
    excess: Mutex<f64>,
    hangs: AtomicU32,
}

impl<'a> Subject<'a> {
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
        let is_assumed = [time.is_none(), memory_mib.is_none()].map(|it| it && judge.assumed);
        let [time_note, memory_note] = is_assumed.map(|it| if it { " (assumed)" } else { "" });
        let time = time.unwrap_or(usual.time * slowdown);
        let memory_mib = memory_mib.unwrap_or(usual.memory_mib);

        built.fit_to_memory(memory_mib, toolchain.has_plain_java);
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
        let (outgrown, excess, hangs) = Default::default();
        Self {
            runner,
            built,
            time,
            interactor: None,
            memory_mib,
            limits,
            is_assumed,
            outgrown,
            excess,
            hangs,
        }
    }

    pub(crate) fn is_sanitized(&self) -> bool {
        self.memory_mib.is_none()
    }

    fn attempt(
        &self,
        program: &Built,
        input: &str,
        allowance: Allowance,
        manner: Manner,
    ) -> Result<Attempt, Halt> {
        let call = Call { program, arguments: &[], allowance };
        if let Some(interactor) = self.interactor {
            return interactor.hear(call, input, manner, false);
        }
        let mut run = self.runner.run(call, input.as_bytes(), manner)?;
        if run.limit_passed(&self.allowance(NEAR_FOR_A_FORK)).is_some() {
            run = self.runner.confirm(call, input.as_bytes(), run)?;
        }
        Ok(Attempt { run, opinion: None, transcript: None, is_a_rare_hang: false })
    }

    /// Has it talk with the interactor, if there is one, and records that.
    pub(super) fn record(&self, input: &str) -> Result<Option<Attempt>, Halt> {
        let call = Call { program: &self.built, arguments: &[], allowance: self.allowance(MARGIN) };
        self.interactor.map(|it| it.hear(call, input, Manner::Alone, true)).transpose()
    }

    /// Runs the program on an input. While shrinking, only a failure `like` the first is of
    /// interest, and a run that is known to be none is not given.
    pub(super) fn run(
        &self,
        input: &str,
        purpose: Purpose,
        output: usize,
    ) -> Result<Option<Attempt>, Halt> {
        let like = if let Purpose::Shrink(verdict) = purpose { Some(verdict) } else { None };
        let is_limit =
            |verdict: Verdict| matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        let excess = *self.excess.lock();
        let attempt = if like.is_some_and(is_limit) {
            let attempt = self.measure(input, output)?;
            let margin = (1.0 + 0.8 * (excess - 1.0)).clamp(1.0, MARGIN);
            if verdict(&attempt.run, &self.allowance(margin)) != like {
                return Ok(None);
            }
            attempt
        } else {
            let manner = match purpose {
                Purpose::Measure | Purpose::Pack => Manner::Alone,
                Purpose::Explore { probe: Probe::Cost, .. } => Manner::Metered,
                _ if self.outgrown.load(Relaxed) => Manner::Metered,
                _ => Manner::Quick,
            };
            let first = self.attempt(
                &self.built,
                input,
                Allowance { output, ..self.allowance(1.0) },
                manner,
            )?;
            match self.mishap(&first.run) {
                // A table need not prove again that a program is too slow.
                Some(Verdict::TimeLimit) if purpose == Purpose::Pack && excess > 0.0 => first,
                Some(Verdict::TimeLimit) if like.is_some() => return Ok(None),
                // Other runs slow a program down, and its peak size starts at its parent's.
                Some(suspected) if is_limit(suspected) => {
                    let second = self.confirmed(suspected, self.measure(input, output)?);
                    let has_hung = first.run.killed == Some(Limit::Time)
                        && second.run.succeeded()
                        && second.run.usage.cpu * HANG_FACTOR < self.time;
                    // Once may be the machine's doing.
                    if has_hung && self.hangs.fetch_add(1, Relaxed) > 0 {
                        Attempt { is_a_rare_hang: true, ..first }
                    } else {
                        second
                    }
                }
                _ => first,
            }
        };
        symptoms::check_start(&attempt.run, &self.built.name)?;
        Ok(Some(attempt))
    }

    /// Runs a second build of it, for what that says on standard error.
    pub(super) fn run_another(
        &self,
        built: &Built,
        input: &str,
        time: Duration,
    ) -> Result<Run, Halt> {
        let allowance = Allowance { time, memory: None, output: MOST_OUTPUT };
        Ok(self.attempt(built, input, allowance, Manner::Quick)?.run)
    }

    pub(super) fn measure(&self, input: &str, output: usize) -> Result<Attempt, Halt> {
        self.attempt(
            &self.built,
            input,
            Allowance { output, ..self.allowance(MARGIN) },
            Manner::Alone,
        )
    }

    pub(super) fn allowance(&self, factor: f64) -> Allowance {
        // The size of a Java process says little about its heap.
        let memory_mib = self.memory_mib.filter(|_| !self.built.is_java());
        Allowance {
            time: self.time.mul_f64(factor),
            memory: memory_mib.map(|mib| ((mib << 20) as f64 * factor) as u64),
            output: MOST_OUTPUT,
        }
    }

    /// The verdict on a run that did not end in good order.
    pub(super) fn mishap(&self, run: &Run) -> Option<Verdict> {
        verdict(run, &self.allowance(1.0))
    }

    /// Takes note of what a second run, made alone, says of a `suspected` verdict.
    fn confirmed(&self, suspected: Verdict, attempt: Attempt) -> Attempt {
        let (allowed, run) = (self.allowance(1.0), &attempt.run);
        if self.mishap(run) == Some(suspected) {
            *self.excess.lock() = match (run.killed, suspected, allowed.memory) {
                (None, Verdict::TimeLimit, _) => run.usage.cpu.div_duration_f64(allowed.time),
                (None, _, Some(bytes)) => run.usage.peak_bytes as f64 / bytes as f64,
                _ => f64::INFINITY,
            };
        } else if suspected == Verdict::MemoryLimit {
            self.outgrown.store(true, Relaxed);
        }
        attempt
    }
}

fn verdict(run: &Run, allowed: &Allowance) -> Option<Verdict> {
    match run.limit_passed(allowed) {
        Some(Limit::Memory) if run.has_segfaulted() => Some(Verdict::RuntimeError),
        Some(Limit::Time | Limit::Sleep | Limit::Deadlock | Limit::Clog | Limit::Moot) => {
            Some(Verdict::TimeLimit)
        }
        Some(Limit::Memory) => Some(Verdict::MemoryLimit),
        Some(Limit::Output) => Some(Verdict::OutputLimit),
        None if run.usage.status.success() => None,
        None if run.says(&["java.lang.OutOfMemoryError"]) => Some(Verdict::MemoryLimit),
        None => Some(Verdict::RuntimeError),
    }
}
