//! What each field of a description governs: the repeats that it counts and the fields that it bounds.

use std::collections::{BTreeMap, BTreeSet};

use super::{Id, Site};

/// A `.format` file declares these. For a Rust description, a survey finds them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roles {
    pub(super) is_surveyed: bool,
    /// The fields that decide how much follows, in the order of their names.
    sizes: Vec<(String, Id)>,
    /// Each field with a repeat, list or word whose length follows from it.
    pub(crate) counts: BTreeSet<(Id, Id)>,
    /// Each field with another whose upper bound follows from it.
    pub(crate) bounds: BTreeSet<(Id, Id)>,
    /// The fields of each name, with the lines that declare them.
    names: BTreeMap<String, BTreeMap<Id, usize>>,
}

impl Roles {
    pub(crate) fn add_size(&mut self, name: &str, field: Id) {
        let size = (name.to_owned(), field);
        if let Err(at) = self.sizes.binary_search(&size) {
            self.sizes.insert(at, size);
        }
    }

    pub(crate) fn declare(&mut self, name: &str, field: Id, line: usize) {
        self.names.entry(name.to_owned()).or_default().insert(field, line);
    }

    /// What a report calls a field: its name, and its line if another has that name too.
    pub(super) fn label(&self, Site { name, id, .. }: &Site) -> String {
        match self.names.get(name).filter(|twins| twins.len() > 1).and_then(|twins| twins.get(id)) {
            Some(line) => format!("{name} of line {line}"),
            None => name.clone(),
        }
    }

    pub(super) fn sizes(&self) -> Vec<Id> {
        self.sizes.iter().map(|&(_, field)| field).collect()
    }

    pub(super) fn is_a_size(&self, field: Id) -> bool {
        field.is_a_length() || self.sizes.iter().any(|&(_, size)| size == field)
    }

    pub(super) fn is_counted_by(&self, repeat: Id, field: Id) -> bool {
        field == repeat.length() || self.counts.contains(&(field, repeat))
    }

    pub(super) fn governs_anything(&self, field: Id) -> bool {
        let own = (field, Id(0))..=(field, Id(u64::MAX));
        let mut governed = self.counts.range(own.clone()).chain(self.bounds.range(own));
        field.is_a_length() || governed.next().is_some()
    }
}
