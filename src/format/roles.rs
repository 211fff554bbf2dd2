//! What each field counts and bounds, read off the lowered description.

use std::collections::{BTreeMap, BTreeSet};

use super::lowered::{Count, Expression, Extent, Kind, Lowered, Node, Slot, Statement};
use crate::describe::{Id, MOST_VALUES, Roles};
use crate::text::line_ends;

struct Reader<'a> {
    lowered: &'a Lowered,
    roles: Roles,
    /// The fields from which each `let` and each list's length follows.
    sources: BTreeMap<Slot, BTreeSet<Slot>>,
    /// The number of repeats around each field.
    depths: Vec<usize>,
    /// The numbers that are small enough to count something.
    modest: BTreeSet<Slot>,
    sizes: BTreeSet<Slot>,
}

pub(super) fn of(lowered: &Lowered, text: &str) -> Roles {
    let (roles, sources, modest, sizes) = Default::default();
    let depths = vec![0; lowered.names.len()];
    let mut reader = Reader { lowered, roles, sources, depths, modest, sizes };
    reader.block(&lowered.body, 0);
    // A field that pushes a size up is as dear as the size.
    for (slot, name) in lowered.names.iter().enumerate().rev() {
        if let (Kind::Number(bounds), true) = (&name.kind, reader.sizes.contains(&slot)) {
            reader.sizes.extend(reader.fields(&bounds.low));
        }
    }
    for name in reader.sizes.iter().map(|&slot| &lowered.names[slot]) {
        let (text, id) = name.as_a_number();
        reader.roles.add_size(text, id);
    }
    let line_ends: Vec<usize> = line_ends(text.as_bytes()).collect();
    for name in lowered.names.iter().filter(|it| it.is_a_field()) {
        let (label, id) = name.as_a_number();
        reader.roles.declare(label, id, 1 + line_ends.partition_point(|&end| end < name.place));
    }
    reader.roles
}

impl Reader<'_> {
    fn block(&mut self, statements: &[Statement], depth: usize) {
        for statement in statements {
            match statement {
                Statement::Line(fields) | Statement::Where(fields, _) => self.block(fields, depth),
                Statement::Field(slot) => self.field(*slot, depth),
                Statement::Either(either) => {
                    either.branches.iter().for_each(|it| self.block(it, depth))
                }
                Statement::Repeat(repeat) => {
                    let id = Id::at(repeat.place);
                    match &repeat.count {
                        Count::Given(count) => self.count(count, id),
                        Count::Open { name, range, .. } => {
                            self.roles.add_size(name, id.length());
                            self.span(range);
                        }
                    }
                    self.block(&repeat.body, depth + 1);
                }
                Statement::Let(slot, value) => {
                    let fields = self.fields(value);
                    self.sources.entry(*slot).or_default().extend(fields);
                }
                _ => {}
            }
        }
    }

    fn field(&mut self, slot: Slot, depth: usize) {
        let name = &self.lowered.names[slot];
        self.depths[slot] = depth;
        match &name.kind {
            Kind::Number(bounds) => self.bound(&bounds.high, slot),
            Kind::List(list) => {
                let Extent { rows, length, .. } = &list.extent;
                self.depths[slot] += 1;
                self.count(length, name.id());
                rows.iter().for_each(|rows| self.count(rows, Id::at(rows.place)));
                self.sources.insert(slot, self.fields(length));
                self.bound(&list.bounds.high, slot);
            }
            Kind::Word(shape) if let Some([rows, columns]) = &shape.grid => {
                self.count(rows, Id::at(rows.place));
                self.count(columns, name.id());
            }
            Kind::Word(shape) => {
                let is_open = |[fewest, most]: &[Expression; 2]| {
                    fewest.place != most.place || fewest.as_constant() != most.as_constant()
                };
                let counts = shape.counts.iter().map(|it| (1, 1 + usize::from(is_open(it))));
                let (shortest, longest) = shape.pattern.lengths(&counts.collect::<Vec<_>>());
                self.sizes.extend((shortest < longest).then_some(slot));
                for count in &shape.counts {
                    if is_open(count) {
                        self.span(count);
                    } else {
                        self.count(&count[0], name.id());
                    }
                }
            }
            Kind::Computed | Kind::Bag => {}
        }
    }

    fn count(&mut self, count: &Expression, repeat: Id) {
        for field in self.fields(count) {
            self.roles.counts.insert((self.lowered.names[field].as_a_number().1, repeat));
            self.sizes.insert(field);
        }
    }

    /// The bounds of a length that is not in the input.
    fn span(&mut self, range: &[Expression; 2]) {
        range.iter().for_each(|bound| self.sizes.extend(self.fields(bound)));
    }

    fn bound(&mut self, high: &Expression, slot: Slot) {
        let (names, fields) = (&self.lowered.names, self.fields(high));
        let is_modest = match high.as_constant() {
            Some(high) => high <= MOST_VALUES as i128,
            None => fields.is_subset(&self.modest),
        };
        self.modest.extend(is_modest.then_some(slot));
        for field in fields {
            self.roles.bounds.insert((names[field].as_a_number().1, names[slot].id()));
            // A count of vertices counts no rounds, but it bounds the numbers in them.
            if self.modest.contains(&field) && self.depths[slot] > self.depths[field] {
                self.sizes.insert(field);
            }
        }
    }

    /// The fields from which an expression follows.
    fn fields(&self, expression: &Expression) -> BTreeSet<Slot> {
        match &expression.node {
            Node::Slot(slot) => match self.lowered.names[*slot].kind {
                Kind::Number(_) | Kind::Word(_) => BTreeSet::from([*slot]),
                _ => self.sources.get(slot).cloned().unwrap_or_default(),
            },
            Node::Item(slot, _) | Node::Cell(slot, _) => BTreeSet::from([*slot]),
            Node::Binary(_, sides) => &self.fields(&sides[0]) | &self.fields(&sides[1]),
            _ => BTreeSet::new(),
        }
    }
}
