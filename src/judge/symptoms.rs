//! What a failed run says of its cause.

use super::notes::telling_lines;
use crate::problem::Flaw;
use crate::program::Run;

/// What a shell gives for a command that it cannot run or cannot find.
pub(super) const NOT_RUN: [i32; 2] = [126, 127];

/// What interpreters and loaders say when a program never gets to its first statement.
const CANNOT_START: [&str; 13] = [
    "Error occurred during initialization of VM",
    "Could not create the Java Virtual Machine",
    "Could not find or load main class",
    "Main method not found",
    "Unable to access jarfile",
    "UnsupportedClassVersionError",
    "SyntaxError",
    "IndentationError",
    "ModuleNotFoundError",
    "ImportError",
    "can't open file",
    "Cannot find module",
    "error while loading shared libraries",
];

/// Blames `culprit` with the tool's own message, if the run failed before the program began.
pub(super) fn check_start(run: &Run, culprit: &str) -> Result<(), Flaw> {
    if run.has_read || run.killed.is_some() || run.usage.status.success() {
        return Ok(());
    }
    let said = String::from_utf8_lossy(&[&run.stderr[..], &run.stdout].concat()).into_owned();
    if CANNOT_START.iter().any(|words| said.contains(words)) {
        let message = telling_lines(&said).join("\n");
        return Err(Flaw::new(culprit, format!("it cannot start:\n{message}")));
    }
    Ok(())
}

/// Whether a reference died of what no input can excuse, such as a misspelt name.
pub(super) fn is_miswritten(run: &Run) -> bool {
    const SIGNS: [&str; 9] = [
        "NameError",
        "UnboundLocalError",
        "AttributeError",
        "TypeError",
        "ImportError",
        "ModuleNotFoundError",
        "ReferenceError",
        "NoSuchMethodError",
        "NoClassDefFoundError",
    ];
    let has_sign = || run.says(&SIGNS) && !is_out_of_room(run);
    run.killed.is_none()
        && run.usage.status.code().is_some_and(|it| NOT_RUN.contains(&it) || it != 0 && has_sign())
}

/// Whether a program died for lack of memory or of stack.
pub(super) fn is_out_of_room(run: &Run) -> bool {
    const SIGNS: [&str; 8] = [
        "MemoryError",
        "bad_alloc",
        "memory allocation of",
        "out of memory",
        "RecursionError",
        "StackOverflowError",
        "overflowed its stack",
        "Maximum call stack size",
    ];
    /// A native program says nothing, but has then filled its stack of at least 256 MiB.
    const FULL_STACK: u64 = 200 << 20;
    run.says(&SIGNS) || run.has_segfaulted() && run.usage.peak_bytes > FULL_STACK
}

/// Whether a script died of an exception. That ends it with status 1, which also says no. A failed
/// assertion is meant as a no.
pub(super) fn has_thrown(run: &Run) -> bool {
    const TRACES: [&str; 3] =
        ["Traceback (most recent call last)", "Exception in thread", "\nNode.js v"];
    run.says(&TRACES) && !run.says(&["AssertionError"])
}
