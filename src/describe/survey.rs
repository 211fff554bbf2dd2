//! Finding the roles of a Rust description's fields. It gives a repeat a bare number, and so cannot
//! say which field that came from: it shows when the field is changed.

use std::collections::BTreeSet;

use super::description::{Description, Script};
use super::draw::Profile;
use super::record::{Edit, Group, Record, Value};
use super::replay::Effects;
use super::{MOST_VALUES, Roles, Text};
use crate::problem::Choices;

/// How many small inputs are looked at, so that most branches are seen.
const INPUTS: u64 = 12;

/// The roles that small inputs show. A description that cannot be drawn says so later.
pub(super) fn of_small_inputs(script: &dyn Script) -> Roles {
    let (mut roles, none) = (Roles::default(), Roles::default());
    roles.is_surveyed = true;
    for number in 0..INPUTS {
        let known = Description::new(script, &roles).cheap();
        let profile = Profile::within(number % 4 + 1, (number % 4 + 1).into());
        let Ok(drawn) = known.draw_as(profile, &mut Choices::seeded(0, number)) else { break };
        extend(&mut roles, &Description::new(script, &none), &drawn);
    }
    roles
}

/// Adds the roles that the first value of each field has in this input, unless it is large.
pub(super) fn extend(roles: &mut Roles, description: &Description<'_>, input: &Text) {
    input.sites.iter().for_each(|site| roles.declare(&site.name, site.id, site.id.line()));
    let Some(record) = &input.record else { return };
    let mut seen = BTreeSet::new();
    for (index, value) in record.values().filter(|(_, it)| it.low < it.high && seen.insert(it.site))
    {
        let field = value.site;
        let Effects { resized, rebounded } = effects(description, record, index, value);
        let scope = record.scope(index);
        let mut later_repeats = record.starts(Group::Repeat).filter(|start| scope.contains(start));
        let is_bounded = |(_, value): (usize, Value)| rebounded.contains(&value.site);
        // A count of vertices counts no rounds, but it bounds the numbers in them.
        let bounds_rounds = value.high <= MOST_VALUES as i64
            && later_repeats.any(|start| record.values_in(record.span(start)).any(is_bounded));
        let site = input.sites.iter().find(|site| site.id == field);
        if let Some(site) = site.filter(|_| !resized.is_empty() || bounds_rounds) {
            roles.add_size(&site.name, field);
        }
        roles.counts.extend(resized.into_iter().map(|repeat| (field, repeat)));
        roles.bounds.extend(rebounded.into_iter().map(|other| (field, other)));
    }
}

/// The repeats that change their length, and the fields that change their upper bound, when the
/// value at `index` is a little lower or else higher.
fn effects(description: &Description<'_>, record: &Record, index: usize, value: Value) -> Effects {
    let numbers = [-1, -2, 1, 2].map(|change| value.number + change);
    for number in numbers.into_iter().filter(|it| value.range().contains(it)) {
        let mut edit = Edit::of(record);
        edit.set(index, number);
        let (is_legal, effects) = description.effects(&edit.items);
        if is_legal || !effects.resized.is_empty() {
            return effects;
        }
    }
    Effects::default()
}
