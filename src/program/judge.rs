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
    calls_freopen: bool,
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
    // A crash explains silence well enough, unless the source gives cause for doubt.
    if run.stdout.trim_ascii().is_empty() && (status.success() || calls_freopen) {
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
    // Of a sanitizer's report, the top of the stack and the summary tell most. Its end is all hex.
    if let Some(summary) = lines.iter().rposition(|line| line.starts_with("SUMMARY: ")) {
        let is_frame = |line: &&&str| line.trim_start().starts_with('#');
        let stack = lines.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
        lines = stack.take(STDERR_LINES - 2).chain([&lines[summary]]).copied().collect();
    }
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    let heading = (!last.is_empty()).then(|| "From standard error:".to_owned());
    heading
        .into_iter()
        .chain(last.iter().map(|it| format!("  {}", it.replace('\t', "  "))))
        .collect()
}
