//! The rules of blame: when it is not the subject that is at fault.

use super::notes::telling_lines;
use crate::problem::Flaw;
use crate::program::Run;

/// What interpreters and loaders say when a program never gets to its first statement.
const CANNOT_START: [&str; 12] = [
    "Error occurred during initialization of VM",
    "Could not create the Java Virtual Machine",
    "Could not find or load main class",
    "Main method not found",
    "Unable to access jarfile",
    "UnsupportedClassVersionError",
    "SyntaxError",
    "IndentationError",
    "ModuleNotFoundError",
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

/// Whether a script died of an exception. That ends it with status 1, which a checker
/// also uses to say no.
pub(super) fn has_thrown(run: &Run) -> bool {
    let said = String::from_utf8_lossy(&run.stderr);
    let is_thrown =
        said.contains("Traceback (most recent call last)") || said.contains("Exception in thread");
    is_thrown && !said.contains("AssertionError")
}
