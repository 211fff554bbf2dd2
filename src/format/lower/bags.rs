//! Bags, and the fields and conditions that speak of the members of a bag or a list.

use super::super::error::Mistake;
use super::super::lowered::{
    Change, Condition, Expression, Kind, Node, Slot, Statement, WordKind, WordShape,
};
use super::super::tree::{Brackets, Field, Form, Name, Term};
use super::Lowerer;
use crate::describe::Pattern;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Members {
    /// With so many decimal places.
    Numbers(u32),
    Words,
}

impl Members {
    pub(super) const WHOLE: Self = Self::Numbers(0);
}

impl Lowerer {
    /// `let bag = {}`
    pub(super) fn empty_bag(&mut self, name: &Name) -> Result<Statement, Mistake> {
        let known =
            self.lookup(&name.text).filter(|&it| matches!(self.lowered.names[it].kind, Kind::Bag));
        let slot = known.map_or_else(|| self.declare(name, Kind::Bag), Ok)?;
        Ok(Statement::Bag(slot, Change::Empty))
    }

    /// `add x to bag`, or `remove x from bag`
    pub(super) fn change(
        &mut self,
        is_added: bool,
        term: &Term,
        bag: &Name,
    ) -> Result<Statement, Mistake> {
        let slot = self.known(&bag.text, bag.place)?;
        if !matches!(self.lowered.names[slot].kind, Kind::Bag) {
            let fix = "declare one with `let bag = {}`";
            return Err(Mistake::new(bag.place, format!("`{}` is no bag", bag.text), fix));
        }
        let member = self.member(term, slot, true)?;
        self.allow_retries();
        Ok(Statement::Bag(
            slot,
            if is_added { Change::Add(member) } else { Change::Remove(member) },
        ))
    }

    /// `x in bag`, as a condition.
    pub(super) fn within(&self, term: &Term, pool: &Name) -> Result<Expression, Mistake> {
        let slot = self.pool(pool)?;
        let member = self.member(term, slot, false)?;
        Ok(Expression { place: term.place, places: 0, node: Node::Within(slot, member.into()) })
    }

    /// The bag or the list of this name.
    pub(super) fn pool(&self, Name { place, text }: &Name) -> Result<Slot, Mistake> {
        let slot = self.known(text, *place)?;
        if matches!(self.lowered.names[slot].kind, Kind::Bag | Kind::List(_)) {
            return Ok(slot);
        }
        let fix = "after `in` stands an earlier list, or a name from `let bag = {}`";
        Err(Mistake::new(*place, format!("`{text}` is no bag and no list"), fix))
    }

    /// What a list or a bag holds. A bag that is used for the first time holds the `usual`.
    pub(super) fn members(&self, pool: Slot, usual: Members) -> Members {
        match &self.lowered.names[pool] {
            list if list.is_a_field() => Members::Numbers(list.places),
            _ => *self.bags.borrow_mut().entry(pool).or_insert(usual),
        }
    }

    pub(super) fn word_from(
        &mut self,
        bag: Slot,
        Field { name, brackets }: &Field,
    ) -> Result<Statement, Mistake> {
        if !matches!(brackets, Brackets::None) {
            let fix = format!("write `repeat N: {} in …`", name.text);
            return Err(Mistake::new(name.place, "a list holds numbers, not words", fix));
        }
        let shape = WordShape::new(&name.text, Pattern::Sequence(Vec::new()), WordKind::Token);
        self.declare(name, Kind::Word(WordShape { pool: Some(bag), ..shape }.into()))
            .map(Statement::Field)
    }

    /// The conditions that close a branch while it needs a member of something empty.
    pub(super) fn guards(&self, branch: &[Statement], first_slot: Slot) -> Vec<Statement> {
        let unchanged =
            branch.iter().take_while(|it| !matches!(it, Statement::Bag(_, Change::Add(_))));
        let guard = |field: Slot| {
            let name = &self.lowered.names[field];
            let pool = match &name.kind {
                Kind::Number(bounds) => bounds.pool,
                Kind::Word(shape) => shape.pool,
                _ => None,
            };
            let pool = pool.filter(|&it| it < first_slot)?;
            let holds = Expression { place: name.place, places: 0, node: Node::Slot(pool) };
            let text = format!("len({}) > 0", self.lowered.names[pool].text);
            Some(Statement::Require(Condition { text, holds }))
        };
        unchanged.flat_map(Statement::fields).filter_map(guard).collect()
    }

    /// A number or a word as the `pool` holds it; or if there may be `several`, a whole list.
    fn member(&self, term: &Term, pool: Slot, several: bool) -> Result<Expression, Mistake> {
        let named = match &term.form {
            Form::Name(name, indices) if indices.is_empty() => self.lookup(name),
            _ => None,
        };
        let whole = |slot: Slot, node| Expression {
            place: term.place,
            places: self.lowered.names[slot].places,
            node,
        };
        let (member, is_a_number) = match named.map(|slot| (slot, &self.lowered.names[slot].kind)) {
            Some((slot, Kind::Word(shape))) if shape.grid.is_none() => {
                (whole(slot, Node::Word(slot)), false)
            }
            Some((slot, Kind::List(_))) if several => (whole(slot, Node::Slot(slot)), false),
            _ => (self.term(term)?, true),
        };
        let own = if let Node::Word(_) = member.node {
            Members::Words
        } else {
            Members::Numbers(member.places)
        };
        match self.members(pool, own) {
            held if held == own => Ok(member),
            Members::Numbers(places) if is_a_number && member.places < places => {
                member.with_places(places)
            }
            _ => Err(Mistake::new(
                term.place,
                format!(
                    "`{}` holds another kind of value, or fewer decimal places",
                    self.lowered.names[pool].text
                ),
                "a bag holds whole numbers unless its first use says otherwise, so put the form with `add` first",
            )),
        }
    }
}
