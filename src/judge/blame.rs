//! Whose fault it is when a checker or an interactor does not accept.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::protocol::Opinion;
use super::score::Score;
use super::tool::{Role, Tool};
use crate::harness::Halt;
use crate::problem::{Flaw, Goal};
use crate::text::on_one_line;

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
