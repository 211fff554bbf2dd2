//! Finding out which fields are sizes. No description says so: it shows when one is changed.

use std::collections::BTreeSet;

use super::description::Description;
use super::draw::{Profile, Sizes};
use super::record::{Group, Item, Record};
use super::replay::Effects;
use super::{MOST_VALUES, Reason, Stop};
use crate::problem::Choices;

/// How many small inputs are looked at, so that most branches are seen.
const INPUTS: u64 = 12;

/// The fields that count rounds or letters, or that bound the numbers in rounds as a count of
/// vertices does.
pub(super) fn size_names<Value>(
    description: &Description<'_, Value>,
) -> Result<BTreeSet<String>, Stop> {
    let (mut names, mut work) = (BTreeSet::new(), 0);
    for number in 0..INPUTS {
        let reach = number % 4 + 1;
        let profile = Profile {
            size_reach: reach,
            value_reach: reach.into(),
            sizes: Sizes::Drawn,
            style: None,
            shape: None,
        };
        let drawn = match description.draw_as(profile, &mut Choices::seeded(0, number), &names) {
            // Where no input is small, sizes may as well be drawn as any other number is.
            Err(stop) if matches!(stop.reason(), Reason::Costly) => break,
            drawn => drawn?,
        };
        let (_, record) = description.record(&drawn.text, &[])?;
        let mut unseen: BTreeSet<u32> = (0..record.names.len() as u32).collect();
        for (index, value) in record.values() {
            let name = &record.names[value.site as usize];
            if value.low < value.high && unseen.remove(&value.site) && !names.contains(name) {
                let effects = effects_of(description, &record, index);
                let is_modest = value.high <= MOST_VALUES as i64;
                if !effects.resized.is_empty()
                    || is_modest && bounds_rounds(&record, index, &effects)
                {
                    names.insert(name.clone());
                }
                work += drawn.size;
            }
        }
        if work > MOST_VALUES / 10 {
            break;
        }
    }
    Ok(names)
}

/// Whether this is the name of a word's length, which is a size whatever a survey has seen.
pub(super) fn is_a_hidden_size(name: &str) -> bool {
    name.starts_with("len(")
}

/// What departs from the record when the number at `index` is a little lower, or else higher.
pub(super) fn effects_of<V>(
    description: &Description<'_, V>,
    record: &Record,
    index: usize,
) -> Effects {
    let Some(value) = record.value(index) else { return Effects::default() };
    let mut items = record.items.clone();
    let numbers = [-1, -2, 1, 2].map(|change| value.number + change);
    for number in
        numbers.into_iter().filter(|&it| (value.low.into()..=value.high.into()).contains(&it))
    {
        items[index] = Item::Value(super::record::Value { number, ..value });
        let (is_legal, effects) = description.effects(&items, &record.names);
        if is_legal || !effects.resized.is_empty() {
            return effects;
        }
    }
    Effects::default()
}

/// Whether a field with a new bound lies in a repeat that starts after `index`.
pub(super) fn bounds_rounds(record: &Record, index: usize, effects: &Effects) -> bool {
    let later = || record.starts(Group::Repeat).filter(|&start| start > index).take(16);
    let scope = super::record::end_of_group(&record.items, index);
    !effects.rebounded.is_empty()
        && later().filter(|&start| start < scope).any(|start| {
            record
                .values_in(record.span(start))
                .any(|(_, value)| effects.rebounded.contains(&value.site))
        })
}
