//! From a run to its verdict, and to the notes that go with it.

use super::process::{Allowance, Limit, Run};
use crate::harness::Failure;
use crate::problem::{Judge, Verdict};

/// The lines of standard error that a report shows.
const STDERR_LINES: usize = 6;

/// The bytes of an unfinished output that are kept beyond the length of the right one.
const SPARE_KEPT: usize = 4096;

const FREOPEN: &str = "The program printed nothing. Is a `freopen` left in it? \
    It must read standard input and write standard output.";

pub(super) fn verdict(run: &Run, allowance: &Allowance, judge: &Judge, expected: &str) -> Verdict {
    match limit_passed(run, allowance) {
        Some(Limit::Time | Limit::Sleep) => Verdict::TimeLimit,
        Some(Limit::Memory) => Verdict::MemoryLimit,
        Some(Limit::Output) => Verdict::OutputLimit,
        None if run.usage.status.success() => judge.compare(expected, &run.stdout),
        None if String::from_utf8_lossy(&run.stderr).contains("java.lang.OutOfMemoryError") => {
            Verdict::MemoryLimit
        }
        None => Verdict::RuntimeError,
    }
}

pub(super) fn failure(
    verdict: Verdict,
    mut run: Run,
    allowance: &Allowance,
    expected: String,
) -> Failure {
    let mut notes = Vec::new();
    let (limit, status) = (limit_passed(&run, allowance), run.usage.status);
    match limit {
        Some(limit) => notes.push(describe(limit, allowance)),
        None if !status.success() => {
            notes.push(format!("It ended with {}.", status.to_string().replacen(':', "", 1)));
            notes.extend(end_of_stderr(&run.stderr));
        }
        None if str::from_utf8(&run.stdout).is_err() => {
            notes.push("The output is not UTF-8.".to_owned());
        }
        None if verdict == Verdict::PresentationError => {
            notes.push("Only the spacing differs.".to_owned());
        }
        None => {}
    }
    if limit.is_none() && status.success() && run.stdout.trim_ascii().is_empty() {
        notes.push(FREOPEN.to_owned());
    }
    if limit.is_some() {
        run.stdout.truncate(expected.len() + SPARE_KEPT);
    }
    let actual = String::from_utf8_lossy(&run.stdout).into_owned();
    Failure { notes, ..Failure::new(verdict, expected, actual) }
}

fn limit_passed(run: &Run, allowance: &Allowance) -> Option<Limit> {
    run.killed.or_else(|| allowance.passed_by(run.usage.cpu, run.usage.peak_bytes))
}

fn describe(limit: Limit, allowance: &Allowance) -> String {
    let (time, sleep) = (allowance.time.as_secs_f64(), allowance.sleep().as_secs_f64());
    let memory = allowance.memory_mib.unwrap_or_default();
    match limit {
        Limit::Time => format!("It used more than {time} s of CPU time, also when run alone."),
        Limit::Sleep => format!("It slept or waited for more than {sleep} s, also when run alone."),
        Limit::Memory => format!("It used more than {memory} MiB of memory, also when run alone."),
        Limit::Output => format!("It printed more than {} MiB.", allowance.output >> 20),
    }
}

fn end_of_stderr(stderr: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(stderr);
    let mut lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    // A sanitizer follows its summary with a page of hex.
    if let Some(summary) = lines.iter().rposition(|line| line.starts_with("SUMMARY: ")) {
        lines = vec![lines[summary]];
    }
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    let heading = (!last.is_empty()).then(|| "Standard error ends with:".to_owned());
    heading
        .into_iter()
        .chain(last.iter().map(|it| format!("  {}", it.replace('\t', "  "))))
        .collect()
}
