//! Which names are visible where.

use super::super::error::Mistake;
use super::super::syntax::{Bounds, Expression, Extent, INDEX, Kind, List, Name, Slot};
use super::Parser;
use crate::describe::{Domain, Trend};

impl Parser<'_> {
    pub(super) fn lookup(&self, name: &str) -> Option<Slot> {
        self.visible.iter().copied().rfind(|&slot| self.syntax.names[slot].text == name)
    }

    /// A slot that no name leads to.
    pub(super) fn new_slot(&mut self, text: &str, place: usize, kind: Kind) -> Slot {
        let name =
            Name { text: text.to_owned(), place, places: 0, kind, rule: None, sums: Vec::new() };
        self.syntax.names.push(name);
        self.syntax.names.len() - 1
    }

    pub(super) fn declare(
        &mut self,
        name: &str,
        place: usize,
        kind: Kind,
    ) -> Result<Slot, Mistake> {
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
        let is_promised =
            |&slot: &Slot| self.syntax.names[slot].text == name && matches!(kind, Kind::List(_));
        let slot = match self.promised.iter().position(is_promised) {
            Some(position) => self.promised.remove(position),
            None => self.new_slot(name, place, kind),
        };
        self.syntax.names[slot].place = place;
        self.visible.push(slot);
        Ok(slot)
    }

    /// A list whose bounds are not known yet.
    pub(super) fn list_to_come(place: usize, extent: Option<Extent>) -> Kind {
        let zero = || Expression::constant(place, 0);
        let bounds = Bounds { low: zero(), high: zero(), unlike: Vec::new(), domain: Domain::All };
        let extent = extent.unwrap_or_else(|| Extent { rows: None, length: zero(), first: None });
        Kind::List(List { bounds, extent, trend: Trend::Any, total: [None, None] }.into())
    }

    /// The first bound of a list may read the list, whose name has yet to come.
    pub(super) fn promise(&mut self, name: &str, place: usize) -> Slot {
        let earlier =
            self.promised.iter().copied().find(|&slot| self.syntax.names[slot].text == name);
        earlier.unwrap_or_else(|| {
            let slot = self.new_slot(name, place, Self::list_to_come(place, None));
            self.promised.push(slot);
            slot
        })
    }

    pub(super) fn check_promises(&self) -> Result<(), Mistake> {
        let broken = self.promised.first().map(|&slot| &self.syntax.names[slot]);
        broken.map_or(Ok(()), |name| Err(self.unknown(&name.text, name.place)))
    }

    pub(super) fn check_index(&self) -> Result<(), Mistake> {
        let mistake = |place| {
            Mistake::new(
                place,
                "`i` stands outside any list or `repeat`",
                "it is the index of the innermost one",
            )
        };
        self.stray_index.map(mistake).map_or(Ok(()), Err)
    }

    pub(super) fn unknown(&self, name: &str, place: usize) -> Mistake {
        let has_been = self.syntax.names.iter().any(|it| it.text == name && it.place < place);
        let fix = self.likely_name(name).unwrap_or_else(|| {
            let fix = if has_been {
                "a name belongs to its block; carry it out with a `let` from before"
            } else {
                "describe it on an earlier line"
            };
            fix.to_owned()
        });
        Mistake::new(place, format!("unknown name `{name}`"), fix)
    }

    /// Suggests a visible name that differs in case, or by one slip.
    pub(super) fn likely_name(&self, name: &str) -> Option<String> {
        let is_near = |other: &&str| {
            let same_start = name.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
            let same_end =
                name.chars().rev().zip(other.chars().rev()).take_while(|(a, b)| a == b).count();
            let longer = name.len().max(other.len());
            *other != name
                && (other.eq_ignore_ascii_case(name)
                    || longer > 2 && same_start + same_end + 1 >= longer)
        };
        let mut names = self.visible.iter().map(|&slot| self.syntax.names[slot].text.as_str());
        names.rfind(is_near).map(|other| format!("did you mean `{other}`?"))
    }

    /// Whether drawing the round at hand again may give this slot another value.
    pub(super) fn may_change_in_a_round(&self, slot: Slot) -> bool {
        slot != INDEX && self.repeats.last().is_some_and(|repeat| slot >= repeat.first_slot)
    }

    pub(super) fn allow_retries(&mut self) {
        self.repeats.iter_mut().for_each(|repeat| repeat.is_worth_retrying = true);
    }
}
