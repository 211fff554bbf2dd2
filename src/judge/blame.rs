//! The rules of blame: when it is not the subject that is at fault.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::notes::telling_lines;
use super::protocol::{NOT_RUN, Opinion};
use super::score::Score;
use super::tool::{Role, Tool};
use crate::harness::Halt;
use crate::problem::{Flaw, Goal};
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
    let said = String::from_utf8_lossy(&run.stderr);
    let has_sign = || SIGNS.iter().any(|sign| said.contains(sign)) && !is_out_of_room(run);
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
    let said = String::from_utf8_lossy(&run.stderr);
    SIGNS.iter().any(|sign| said.contains(sign))
        || run.has_segfaulted() && run.usage.peak_bytes > FULL_STACK
}

/// Whether a script died of an exception. That ends it with status 1, which also says no. A failed
/// assertion is meant as a no.
pub(super) fn has_thrown(run: &Run) -> bool {
    const TRACES: [&str; 3] =
        ["Traceback (most recent call last)", "Exception in thread", "\nNode.js v"];
    let said = String::from_utf8_lossy(&run.stderr);
    TRACES.iter().any(|trace| said.contains(trace)) && !said.contains("AssertionError")
}

/// A checker or an interactor.
#[derive(Clone, Copy)]
pub(super) struct Scorer<'a> {
    pub(super) program: &'a Tool<'a>,
    pub(super) goal: Option<Goal>,
}

/// Why a checker does not accept an output, given its opinions of that and of the `right` one.
///
/// # Errors
/// If the fault is the set-up's.
pub(super) fn objection(
    scorer: Scorer<'_>,
    opinion: Opinion,
    right: impl FnOnce() -> Result<Option<Opinion>, Halt>,
) -> Result<Option<String>, Halt> {
    let (role, title) = (scorer.program.role, &scorer.program.title);
    let right = match &opinion {
        Opinion::Accepts(Score::Full) => return Ok(None),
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
        (Opinion::Accepts(score), Some(Opinion::Accepts(right))) => {
            Ok(shortfall(scorer, &score, Some(&right))?)
        }
        (Opinion::Accepts(score), None) => Ok(shortfall(scorer, &score, None)?),
    }
}

/// How a score falls short: of the reference's, if there is one.
fn shortfall(
    Scorer { program: Tool { role, title, .. }, goal }: Scorer<'_>,
    score: &Score,
    right: Option<&Score>,
) -> Result<Option<String>, Flaw> {
    let beside = right.map(|it| format!(", and the reference {it}")).unwrap_or_default();
    let given = format!("The {role} gives it {score}{beside}.");
    let order = match (score, right) {
        (_, Some(right)) => score.compare(right, goal),
        (Score::Info(_), None) => None,
        (Score::Points(0.0), None) if goal != Some(Goal::Min) => Some(Less),
        (_, None) => Some(Equal),
    };
    match order {
        Some(Less) => Ok(Some(given)),
        // In a talk, luck may do better than the reference.
        Some(Greater) if goal.is_none() && *role == Role::Checker => {
            let cause = format!(
                "the solution gets more points than the reference. {given}\n\
                 Say which way is better, with `--score max` or `--score min`."
            );
            Err(Flaw::new("the reference or a missing --score", cause))
        }
        Some(_) => Ok(None),
        None => Err(Flaw::new(title, format!("it names no points that can be compared. {given}"))),
    }
}

pub(super) fn says(role: Role, message: &str) -> String {
    if message.is_empty() {
        format!("The {role} rejects it.")
    } else {
        format!("The {role} says: {message}")
    }
}
