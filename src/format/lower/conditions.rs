//! Conditions, and the lists and words that are drawn to fit them.

use super::super::error::Mistake;
use super::super::lowered::Operator::{Add, And, AtLeast, AtMost, Equal, Greater, Less};
use super::super::lowered::{Condition, Expression, Kind, Node, Slot, Statement};
use super::super::tree::Term;
use super::Lowerer;

/// The fields of the line that some statements end on, but for conditions.
pub(super) fn last_fields(earlier: &[Statement]) -> impl Iterator<Item = Slot> {
    let line = match earlier.iter().rfind(|it| !matches!(it, Statement::Require(_))) {
        Some(Statement::Line(fields)) => &fields[..],
        other => other.map_or(&[][..], std::slice::from_ref),
    };
    line.iter().filter_map(|it| if let Statement::Field(slot) = it { Some(*slot) } else { None })
}

impl Lowerer {
    pub(super) fn requirement(
        &mut self,
        text: String,
        term: &Term,
        earlier: &[Statement],
    ) -> Result<Statement, Mistake> {
        let condition = self.condition(text, term)?;
        self.steer_by(&condition.holds, &Vec::from_iter(last_fields(earlier)))?;
        Ok(Statement::Require(condition))
    }

    fn condition(&mut self, text: String, term: &Term) -> Result<Condition, Mistake> {
        let (place, holds) = (term.place, self.term(term)?);
        if holds.as_constant() == Some(0) {
            return Err(Mistake::new(
                place,
                "this condition is never true",
                "check its sign, or leave it out",
            ));
        }
        self.lowered.has_conditions = true;
        self.allow_retries();
        Ok(Condition { text, holds: Expression { place, ..holds } })
    }

    /// Has one of the `fields` drawn to fit what a condition says of its sum, or of a letter's count.
    fn steer_by(&mut self, condition: &Expression, fields: &[Slot]) -> Result<(), Mistake> {
        let Node::Binary(operator, sides) = &condition.node else { return Ok(()) };
        // Which end of the range the limit is, if it stands on the right.
        let ends: &[usize] = match operator {
            And => return sides.iter().try_for_each(|side| self.steer_by(side, fields)),
            Equal => &[0, 1],
            AtLeast | Greater => &[0],
            AtMost | Less => &[1],
            _ => return Ok(()),
        };
        for (side, limit) in [(0, &sides[1]), (1, &sides[0])] {
            let (node, names) = (&sides[side].node, &mut self.lowered.names);
            let (&Node::Fold(Add, slot) | &Node::Count(slot, _)) = node else { continue };
            if !fields.contains(&slot)
                || limit.reads(&|read| names[read].place >= names[slot].place)
            {
                continue;
            }
            let limits = match (&mut names[slot].kind, node) {
                (Kind::List(list), _) => &mut list.total,
                (Kind::Word(shape), Node::Count(_, text)) if let &[letter] = text.as_bytes() => {
                    &mut shape.quotas.push_mut((letter, [None, None])).1
                }
                _ => continue,
            };
            for end in ends.iter().map(|end| end ^ side) {
                let step = i128::from(matches!(operator, Less | Greater));
                limits[end] = Some(limit.clone().plus(if end == 0 { step } else { -step })?);
            }
        }
        Ok(())
    }
}
