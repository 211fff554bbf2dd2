//! Which names are visible where.

use super::super::error::{Mistake, likely_name};
use super::super::lowered::{Expression, Kind, Name, Slot};
use super::super::tree;
use super::Lowerer;

impl Lowerer {
    pub(super) fn lookup(&self, name: &str) -> Option<Slot> {
        self.visible.iter().copied().rfind(|&slot| self.lowered.names[slot].text == name)
    }

    /// A slot that no name leads to.
    pub(super) fn new_slot(&mut self, text: &str, place: usize, kind: Kind) -> Slot {
        let name =
            Name { text: text.to_owned(), place, places: 0, kind, rule: None, sums: Vec::new() };
        self.lowered.names.push(name);
        self.lowered.names.len() - 1
    }

    pub(super) fn declare(&mut self, name: &tree::Name, kind: Kind) -> Result<Slot, Mistake> {
        let (name, place) = (&*name.text, name.place);
        if name == "i" {
            return Err(Mistake::new(
                place,
                "`i` is the index of a list or a `repeat`",
                "choose another name",
            ));
        }
        if self.lookup(name).is_some() {
            let fix = "choose another name; or to narrow the earlier field, write a `require`";
            return Err(Mistake::new(place, format!("`{name}` is already a name here"), fix));
        }
        let slot = self.new_slot(name, place, kind);
        self.visible.push(slot);
        Ok(slot)
    }

    pub(super) fn known(&self, name: &str, place: usize) -> Result<Slot, Mistake> {
        self.lookup(name).ok_or_else(|| self.unknown(name, place))
    }

    pub(super) fn unknown(&self, name: &str, place: usize) -> Mistake {
        let has_been = self.lowered.names.iter().any(|it| it.text == name && it.place < place);
        let visible = self.visible.iter().map(|&slot| &*self.lowered.names[slot].text);
        let fix = likely_name(name, visible).unwrap_or_else(|| {
            let fix = if has_been {
                "a name belongs to its block; carry it out with a `let` from before"
            } else {
                "describe it on an earlier line"
            };
            fix.to_owned()
        });
        Mistake::new(place, format!("unknown name `{name}`"), fix)
    }

    /// Drawing the round at hand again is worth it if that may give a bound another value.
    pub(super) fn allow_retries_if_it_varies(&mut self, bound: &Expression) {
        let first = self.repeats.last().map_or(Slot::MAX, |repeat| repeat.first_slot);
        if bound.reads(&|slot| slot >= first) {
            self.allow_retries();
        }
    }

    pub(super) fn allow_retries(&mut self) {
        self.repeats.iter_mut().for_each(|repeat| repeat.is_worth_retrying = true);
    }
}
