//! Changing bags, and taking the changes back when a round is drawn again or was only tried.

use super::lowered::{Bounds, Change, Expression, Kind, Node, Operator, Slot};
use super::state::Interpreter;
use crate::describe::{Domain, Source, Stop};

/// Each change is remembered, so a list that is added again and again must count for more.
const WORK_PER_MEMBER: usize = 10;

/// How many changes had been made at some moment, and how many words learnt.
#[derive(Clone, Copy)]
pub(super) struct Moment(usize, usize);

impl Interpreter<'_> {
    pub(super) fn change(
        &mut self,
        source: &mut Source<'_>,
        bag: Slot,
        change: &Change,
    ) -> Result<(), Stop> {
        match change {
            Change::Empty => {
                while self.values.numbers[bag] > 0 {
                    self.shift(bag, self.values.contents[bag].fold(Operator::Min), false);
                }
            }
            Change::Add(member) => {
                if let Node::Word(word) = member.node {
                    self.values.lexicon.learn(&self.values.contents[word].word);
                }
                for member in self.members(source, member)? {
                    self.shift(bag, member, true);
                }
            }
            Change::Remove(member) => {
                source.place = member.place;
                for member in self.members(source, member)? {
                    if !self.shift(bag, member, false) {
                        let bag = &self.lowered.names[bag].text;
                        return Err(source.reject(format_args!("a value that `{bag}` holds")));
                    }
                }
            }
        }
        if source.is_reading() && self.probe.is_none() {
            self.changes.clear();
        }
        Ok(())
    }

    /// One value, or all items of a list.
    fn members(&self, source: &mut Source<'_>, member: &Expression) -> Result<Vec<i128>, Stop> {
        match member.node {
            Node::Slot(slot) if matches!(self.lowered.names[slot].kind, Kind::List(_)) => {
                let items = &self.values.contents[slot].items;
                source.toil(WORK_PER_MEMBER * items.len()).map(|()| items.clone())
            }
            _ => Ok(vec![self.value(member)?]),
        }
    }

    /// Puts a member in or takes it out, and says whether that could be done.
    fn shift(&mut self, slot: Slot, member: i128, is_added: bool) -> bool {
        let bag = self.values.contents[slot].bag_mut();
        if is_added {
            bag.add(member);
        } else if !bag.remove(member) {
            return false;
        }
        self.values.numbers[slot] += if is_added { 1 } else { -1 };
        self.changes.push((slot, member, is_added));
        true
    }

    pub(super) fn moment(&self) -> Moment {
        Moment(self.changes.len(), self.values.lexicon.len())
    }

    /// Restores what the bags held. Their lengths are numbers, and are restored with the others.
    pub(super) fn take_back(&mut self, Moment(changes, words): Moment) {
        for (slot, member, was_added) in self.changes.drain(changes..).rev() {
            let bag = self.values.contents[slot].bag_mut();
            if was_added { _ = bag.remove(member) } else { bag.add(member) }
        }
        self.values.lexicon.truncate(words);
    }

    /// What a field may take now, if it is one of the members of a bag or a list.
    #[inline]
    pub(super) fn pool(
        &self,
        source: &mut Source<'_>,
        slot: Slot,
        bounds: &Bounds,
    ) -> Result<Option<Domain>, Stop> {
        match bounds.pool {
            Some(pool) if self.values.numbers[pool] == 0 => {
                Err(source.empty_handed(&self.lowered.names[slot].text))
            }
            pool => Ok(pool.map(|it| self.values.contents[it].bag().domain())),
        }
    }
}
