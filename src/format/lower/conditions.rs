//! Conditions, and the lists and words that are drawn to fit them.

use super::super::error::Mistake;
use super::super::lowered::Operator::{Add, And, AtLeast, AtMost, Equal, Greater, Less};
use super::super::lowered::{Condition, Expression, INDEX, Kind, Node, Slot, Statement};
use super::super::tree::Term;
use super::Lowerer;

/// The fields of the line that some statements end on, but for conditions.
pub(super) fn last_fields(earlier: &[Statement]) -> impl Iterator<Item = Slot> {
    earlier
        .iter()
        .rfind(|it| !matches!(it, Statement::Require(_)))
        .into_iter()
        .flat_map(Statement::fields)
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

    /// `where`, after the `earlier` fields of its line.
    pub(super) fn such_that(
        &mut self,
        text: String,
        term: &Term,
        earlier: &mut Vec<Statement>,
    ) -> Result<(), Mistake> {
        let list = last_fields(earlier).last().filter(|&slot| {
            let kind = &self.lowered.names[slot].kind;
            matches!(kind, Kind::List(it) if it.extent.rows.is_none())
        });
        self.is_in_a_list = list.is_some();
        let condition = self.condition(text, term)?;
        self.is_in_a_list = false;
        if let Some(list) = list.filter(|_| condition.holds.reads(&|slot| slot == INDEX))
            && let Kind::List(list) = &mut self.lowered.names[list].kind
        {
            list.condition = Some(condition);
            return Ok(());
        }
        // Drawn again are the fields from the first that it reads, or that bounds one of those.
        let (mut readers, mut first) = (vec![&condition.holds], earlier.len());
        for (index, statement) in earlier.iter().enumerate().rev() {
            for field in statement.fields().into_iter().rev() {
                if readers.iter().any(|it| it.reads(&|slot| slot == field)) {
                    first = index;
                    if let Kind::Number(bounds) = &self.lowered.names[field].kind {
                        readers.extend([&bounds.low, &bounds.high]);
                    }
                }
            }
        }
        let fields = earlier.split_off(first);
        self.steer_by(
            &condition.holds,
            &Vec::from_iter(fields.iter().flat_map(Statement::fields)),
        )?;
        earlier.push(Statement::Where(fields, condition));
        Ok(())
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
