//! A checker or an interactor, and whose fault it is when that does not accept.

use std::cmp::Ordering::{Equal, Greater, Less};

use super::audit::Audit;
use super::protocol::{CaseFiles, Opinion};
use super::score::Score;
use super::tool::{Role, Tool};
use crate::harness::Halt;
use crate::problem::{Flaw, Goal, Protocol};
use crate::text::on_one_line;

pub(crate) struct Scorer<'a> {
    pub(super) program: Tool<'a>,
    pub(super) protocol: Protocol,
    goal: Option<Goal>,
    pub(super) audit: Audit,
}

impl<'a> Scorer<'a> {
    pub(crate) fn new(program: Tool<'a>, protocol: Protocol, goal: Option<Goal>) -> Self {
        let spoiled = match program.role {
            Role::Checker => "an empty output, one that is cut short and one with a token changed",
            _ => "a talk whose first or last token is changed",
        };
        let cause = format!("it accepts {spoiled}, so it would accept anything");
        Self { audit: Audit::new(Flaw::new(&program.title, cause)), program, protocol, goal }
    }

    pub(super) fn files(&self, input: &str, answer: &[u8]) -> Result<CaseFiles, Halt> {
        Ok(CaseFiles::new(self.protocol, self.program.runner.scratch(), input.as_bytes(), answer)?)
    }

    /// Why it does not accept an output, given its opinions of that and of the `right` one.
    ///
    /// # Errors
    /// If the fault is the set-up's.
    pub(super) fn objection(
        &self,
        opinion: Opinion,
        right: impl FnOnce() -> Result<Option<Opinion>, Halt>,
    ) -> Result<Option<String>, Halt> {
        let Tool { role, title, .. } = &self.program;
        let right = match &opinion {
            Opinion::Accepts(Score::Full) => return Ok(None),
            Opinion::Fails(how) => return Err(Flaw::new(title, how).into()),
            _ => right()?,
        };
        match (opinion, right) {
            (_, Some(Opinion::Rejects(message))) => {
                let said = self.says(&message);
                let cause = format!("the {role} rejects the reference's own output.\n{said}");
                Err(Flaw::new(format!("{title} or the reference"), cause).into())
            }
            (_, Some(Opinion::Crashes(how) | Opinion::Fails(how)))
            | (Opinion::Crashes(how) | Opinion::Fails(how), None) => {
                Err(Flaw::new(title, how).into())
            }
            (Opinion::Rejects(message), _) => Ok(Some(self.says(&message))),
            (Opinion::Crashes(how) | Opinion::Fails(how), _) => Ok(Some(format!(
                "The {role} takes the reference's output, but crashes on this one. {}",
                on_one_line(&how, 160)
            ))),
            (Opinion::Accepts(own), Some(Opinion::Accepts(it))) => self.shortfall(&own, Some(&it)),
            (Opinion::Accepts(own), None) => self.shortfall(&own, None),
        }
    }

    /// How a score falls short: of the reference's, if there is one.
    fn shortfall(&self, score: &Score, right: Option<&Score>) -> Result<Option<String>, Halt> {
        let Self { program: Tool { role, title, .. }, goal, .. } = self;
        let beside = right.map(|it| format!(", and the reference {it}")).unwrap_or_default();
        let given = format!("The {role} gives it {score}{beside}.");
        let order = match (score, right) {
            (_, Some(right)) => score.compare(right, *goal),
            (Score::Info(_), None) => None,
            (Score::Points(0.0), None) if *goal != Some(Goal::Min) => Some(Less),
            (_, None) => Some(Equal),
        };
        let flaw = match order {
            Some(Less) => return Ok(Some(given)),
            // In a talk, luck may do better than the reference.
            Some(Greater) if goal.is_none() && *role == Role::Checker => {
                let cause = format!(
                    "the solution gets more points than the reference. {given}\n\
                     Say which way is better, with `--score max` or `--score min`."
                );
                Flaw::new("the reference or a missing --score", cause)
            }
            Some(_) => return Ok(None),
            None => Flaw::new(title, format!("it names no points that can be compared. {given}")),
        };
        Err(flaw.into())
    }

    pub(super) fn says(&self, message: &str) -> String {
        match (self.program.role, message) {
            (role, "") => format!("The {role} rejects it."),
            (role, _) => format!("The {role} says: {message}"),
        }
    }
}
