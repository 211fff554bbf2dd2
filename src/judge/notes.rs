//! What can be said of a failed run, beyond its verdict.

use crate::program::{Allowance, Built, Files, Limit, Run};
use crate::text::judged_lines;

/// The lines of standard error that a report shows.
const STDERR_LINES: usize = 6;

pub(super) const DEADLOCK: &str = "It and the interactor wait for each other. Was its output flushed? \
    Use `endl`, `fflush(stdout)` or `print(…, flush=True)`.";

pub(super) const CLOG: &str = "It and the interactor both wait to write, as each has left more \
    unread than a pipe holds. Read the replies before asking more.";

pub(super) const RARE_HANG: &str = "Two runs were stopped at the time limit, on inputs that otherwise \
    take under a tenth of it. Does a loop depend on chance, or on a variable that was never set?";

/// The figure that was measured, beside the limit.
pub(super) fn over_limit(limit: Limit, run: &Run, allowed: &Allowance) -> String {
    let ended = if run.killed.is_some() { "It was stopped at" } else { "It used" };
    match limit {
        Limit::Time => {
            let (used, most) = (run.usage.cpu.as_secs_f64(), allowed.time.as_secs_f64());
            format!("{ended} {used:.2} s of CPU time, also when run alone. The limit is {most} s.")
        }
        Limit::Deadlock => DEADLOCK.to_owned(),
        Limit::Clog => CLOG.to_owned(),
        Limit::Sleep | Limit::Moot => {
            let most = allowed.sleep().as_secs_f64();
            format!("It slept or waited for more than {most} s, also when run alone.")
        }
        Limit::Memory => format!(
            "{ended} {:.1} MiB of memory, its runtime's share included. The limit is {} MiB; \
             --memory-limit sets another.",
            run.usage.peak_bytes as f64 / f64::from(1 << 20),
            allowed.memory.unwrap_or_default() >> 20
        ),
        Limit::Output => format!("It printed more than {} MiB.", allowed.output >> 20),
    }
}

pub(super) fn ending(run: &Run) -> String {
    format!("It ended with {}.", run.usage.status.to_string().replacen(':', "", 1))
}

/// A hint for a program that seems to use files in place of standard input and output.
pub(super) fn uses_files(run: &Run, program: &Built) -> Option<String> {
    const RULE: &str = "It must read standard input and write standard output, unless you give \
        --input-file or --output-file.";
    let Built { files: Files { input, output, are_optional }, calls_freopen, .. } = program;
    if let Some(name) = output.as_ref().filter(|_| run.lacks_its_file) {
        let other = run.left_file.as_ref().map(|file| format!(" It wrote {}.", file.display()));
        return Some(format!(
            "Its output must be in {}, and it made no such file.{}",
            name.display(),
            other.unwrap_or_default()
        ));
    } else if let Some(name) = input.as_ref().filter(|_| !are_optional) {
        return Some(format!("Its input is in {}, and standard input is empty.", name.display()));
    }
    let is_silent = run.stdout.trim_ascii().is_empty();
    // A crash or a message explains silence well enough, unless the source gives cause for doubt.
    let is_unexplained = is_silent && run.succeeded() && run.stderr.is_empty();
    let symptom = match &run.left_file {
        Some(file) if is_unexplained => format!("wrote {} and printed nothing", file.display()),
        _ if !run.has_read && (*calls_freopen == Some(true) || is_unexplained) => {
            "read nothing".to_owned()
        }
        _ => return None,
    };
    let question = if *calls_freopen == Some(false) { "" } else { "Is a `freopen` left in it? " };
    Some(format!("The program {symptom}. {question}{RULE}"))
}

/// Says so, if the output is right but for lines that do not belong in it.
pub(super) fn debug_line(expected: &str, actual: &str) -> Option<String> {
    let mut right = judged_lines(expected).peekable();
    right.peek()?;
    let mut extra =
        (1..).zip(judged_lines(actual)).filter(|(_, line)| right.next_if_eq(line).is_none());
    let (number, _) = extra.find(|(_, line)| !line.is_empty())?;
    extra.for_each(drop);
    right.peek().is_none().then(|| {
        format!(
            "All of the right lines are there, but line {number} is extra. Is it debug output? \
             Print that to standard error."
        )
    })
}

pub(super) fn standard_error(run: &Run) -> Vec<String> {
    let text = String::from_utf8_lossy(&run.stderr);
    let lines = telling_lines(&text);
    let heading = (!lines.is_empty()).then(|| "From standard error:".to_owned());
    heading.into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect()
}

/// The last lines, unless the cause is known to stand elsewhere.
pub(super) fn telling_lines(text: &str) -> Vec<String> {
    let mut lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    let last_that =
        |lines: &[&str], is_it: fn(&str) -> bool| lines.iter().rposition(|it| is_it(it));
    let is_frame = |line: &&&str| line.trim_start().starts_with('#');
    if let Some(summary) = last_that(&lines, |line| line.starts_with("SUMMARY: ")) {
        // Of a sanitizer's report, the top of the stack and the summary tell most.
        let stack = lines.iter().skip_while(|line| !is_frame(line)).take_while(is_frame);
        lines = stack.take(STDERR_LINES - 2).chain([&lines[summary]]).copied().collect();
    } else if let Some(head) = last_that(&lines, names_an_exception) {
        // Java and node name the exception first, and then list the stack from its top.
        if lines.get(head + 1).is_some_and(|line| line.trim_start().starts_with("at ")) {
            lines = lines[head..].iter().take(STDERR_LINES).copied().collect();
        }
    }
    let last = &lines[lines.len().saturating_sub(STDERR_LINES)..];
    last.iter().map(|line| line.replace('\t', "  ")).collect()
}

fn names_an_exception(line: &str) -> bool {
    !line.starts_with(char::is_whitespace) && (line.contains("Exception") || line.contains("Error"))
}
