//! The rules of blame: when it is not the subject that is at fault.

use super::notes::telling_lines;
use super::protocol::Opinion;
use crate::harness::Halt;
use crate::problem::Flaw;
use crate::program::Run;
use crate::text::on_one_line;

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

/// Whether a script died of an exception. That ends it with status 1, which also says no. A failed
/// assertion is meant as a no.
pub(super) fn has_thrown(run: &Run) -> bool {
    const TRACES: [&str; 3] =
        ["Traceback (most recent call last)", "Exception in thread", "\nNode.js v"];
    let said = String::from_utf8_lossy(&run.stderr);
    TRACES.iter().any(|trace| said.contains(trace)) && !said.contains("AssertionError")
}

/// Why a checker does not accept an output, given its opinions of that and of the `right` one.
///
/// # Errors
/// If the fault is the set-up's. `role` and `title` name the checker.
pub(super) fn objection(
    (role, title): (&str, &str),
    opinion: Opinion,
    right: impl FnOnce() -> Result<Option<Opinion>, Halt>,
) -> Result<Option<String>, Halt> {
    let right = match &opinion {
        Opinion::Accepts(None | Some(f64::INFINITY)) => return Ok(None),
        Opinion::Fails(how) => return Err(Flaw::new(title, how).into()),
        _ => right()?,
    };
    match (opinion, right) {
        (_, Some(Opinion::Rejects(message))) => {
            let cause =
                format!("the {role} rejects the reference's own output.\n{}", says(role, &message));
            Err(Flaw::new(format!("{title} or the reference"), cause).into())
        }
        (_, Some(Opinion::Crashes(how) | Opinion::Fails(how)))
        | (Opinion::Crashes(how) | Opinion::Fails(how), None) => Err(Flaw::new(title, how).into()),
        (Opinion::Rejects(message), _) => Ok(Some(says(role, &message))),
        (Opinion::Crashes(how) | Opinion::Fails(how), _) => {
            let how = on_one_line(&how, 160);
            Ok(Some(format!(
                "The {role} takes the reference's output, but crashes on this one. {how}"
            )))
        }
        (Opinion::Accepts(Some(points)), Some(Opinion::Accepts(Some(full)))) if points < full => {
            let full = if full.is_finite() { full.to_string() } else { "all".to_owned() };
            Ok(Some(format!("The {role} gives it {points} points, and the reference {full}.")))
        }
        (Opinion::Accepts(_), _) => Ok(None),
    }
}

pub(super) fn says(role: &str, message: &str) -> String {
    if message.is_empty() {
        format!("The {role} rejects it.")
    } else {
        format!("The {role} says: {message}")
    }
}
