//! Growth: an input about twice as large, whose lists go on as they have begun. Whatever unknown
//! rule the first one obeys, one of the ways may keep it.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::describe::counts::{Count, Repeat};
use crate::describe::description::{Description, KEPT_ITEMS};
use crate::describe::draw::Dice;
use crate::describe::record::{Item, Value};
use crate::describe::replay::Fill;
use crate::describe::{Id, MOST_VALUES, Text};

/// Each list that grows moves all that follows it. No more items than this are moved for one count.
const MOST_MOVED: usize = 50_000_000;

type Round = Vec<Item>;

#[derive(Clone, Copy)]
pub(in crate::describe) struct Growth {
    way: Way,
    /// How many rounds count as one, for those that take turns.
    stride: usize,
}

#[derive(Clone, Copy)]
enum Way {
    /// Each round twice.
    Stutter,
    /// A new round between each two: halfway, or anywhere.
    Halfway,
    Between,
    /// All rounds once more: as they are, backwards, or going on from the last.
    Again,
    Mirror,
    Onward,
}

const WAYS: [Way; 8] = {
    use Way::{Again, Between, Halfway, Mirror, Onward, Stutter};
    [Stutter, Halfway, Between, Between, Again, Mirror, Onward, Onward]
};

impl Description<'_> {
    /// Doubles what one count counts, or what each of the first few does.
    pub(in crate::describe) fn grown(&self, parent: &Text, seed: u64) -> Option<Text> {
        let record = (parent.size <= MOST_VALUES / 10).then(|| self.record(parent))??;
        let (mut record, mut dice) = (Arc::unwrap_or_clone(record), Dice::new(seed, None));
        let may_rise =
            |&(_, it): &(usize, Value)| self.roles.is_a_size(it.site) && it.number < it.high.into();
        let mut sizes: Vec<usize> = record.values().filter(may_rise).map(|it| it.0).collect();
        dice.rng.shuffle(&mut sizes);
        sizes.truncate(dice.pick(&[1, 3]));
        // What is added lies after its count, so the earlier counts keep their places.
        sizes.sort_unstable();
        let inherited = parent.growth.filter(|_| !dice.one_in(4));
        let growth @ Growth { way, stride } = inherited
            .unwrap_or_else(|| Growth { way: dice.pick(&WAYS), stride: dice.pick(&[1, 1, 1, 2]) });
        for index in sizes.into_iter().rev() {
            let is_cheap = |it: &Count| it.repeats.len() * it.scope.len() <= MOST_MOVED;
            let Some(count) = Count::at(&record, self.roles, index).filter(is_cheap) else {
                continue;
            };
            let number = count.value.number;
            let mut added = number.max(1);
            for start in count.repeats.iter().rev().map(|it| it.start) {
                // It may hold others that have just grown.
                let repeat = &Repeat::at(&record, start);
                let spans =
                    repeat.rounds.chunks_exact(stride).map(|it| it[0].start..it[stride - 1].end);
                let mut rounds: Vec<Round> =
                    spans.clone().map(|it| record.items[it].to_vec()).collect();
                let Some(span) = spans.reduce(|all, next| all.start..next.end) else { continue };
                let before = rounds.len();
                way.lengthen(&mut rounds, &count.pointers, &mut dice);
                if count.is_matched_by(repeat) {
                    added = added.min((stride * (rounds.len() - before)) as i128);
                }
                record.items.splice(span, rounds.concat());
            }
            // A replay drops the rounds that are left over.
            let added = if dice.one_in(2) { added } else { dice.between(added - added / 2, added) };
            record.items[index] = Item::Value(Value { number: number + added, ..count.value });
        }
        let mut grown = self.replay(&record.items, Fill::Drawn(seed))?;
        grown.record.take_if(|it| it.items.len() > KEPT_ITEMS);
        (grown.size > parent.size).then_some(Text { growth: Some(growth), ..grown })
    }
}

impl Way {
    /// The bounds of the `pointers` rise with the number of rounds.
    fn lengthen(self, rounds: &mut Vec<Round>, pointers: &BTreeSet<Id>, dice: &mut Dice) {
        if matches!(self, Self::Halfway | Self::Between) {
            spread(amounts(rounds, pointers), dice);
        }
        let (old, last) = (std::mem::take(rounds), |all: &[Round]| all.len() - 1);
        match self {
            Self::Stutter => rounds.extend(old.into_iter().flat_map(|it| [it.clone(), it])),
            Self::Halfway | Self::Between => {
                let mut between = |a: i128, b: i128| match self {
                    Self::Between if a.abs_diff(b) > 3 => {
                        let margin = (a - b).abs() / 4;
                        dice.between(a.min(b) + margin, a.max(b) - margin)
                    }
                    _ => a.midpoint(b),
                };
                for pair in old.windows(2) {
                    rounds.extend([pair[0].clone(), blend(&pair[0], &pair[1], &mut between)]);
                }
                rounds.push(old[last(&old)].clone());
            }
            Self::Again => rounds.extend(old.iter().chain(&old).cloned()),
            Self::Mirror => rounds.extend(old.iter().chain(old.iter().rev()).cloned()),
            Self::Onward => {
                let (steps, nudge) = (last(&old) as i128, dice.pick(&[-1, 1]));
                let onward = |first: i128, last: i128| {
                    (last - first) + (last - first).checked_div(steps).unwrap_or(nudge)
                };
                let shift = blend(&old[0], &old[last(&old)], onward);
                let shifted: Vec<Round> =
                    old.iter().map(|it| blend(it, &shift, |a, b| a + b)).collect();
                rounds.extend(old.into_iter().chain(shifted));
                bring_within_bounds(amounts(rounds, pointers));
            }
        }
    }
}

/// A round with each value joined to the one that `other` has of the same field in the same place.
fn blend(round: &Round, other: &Round, mut join: impl FnMut(i128, i128) -> i128) -> Round {
    let blended = |(at, item): (usize, &Item)| match (item, other.get(at)) {
        (Item::Value(own), Some(Item::Value(other))) if own.site == other.site => {
            Item::Value(Value { number: join(own.number, other.number), ..*own })
        }
        _ => *item,
    };
    round.iter().enumerate().map(blended).collect()
}

/// The values of the wide fields that are no `pointers`.
fn amounts<'r>(rounds: &'r mut [Round], pointers: &BTreeSet<Id>) -> Vec<&'r mut Value> {
    let amount = |item: &'r mut Item| match item {
        Item::Value(it) if it.is_an_amount() && !pointers.contains(&it.site) => Some(it),
        _ => None,
    };
    rounds.iter_mut().flatten().filter_map(amount).collect()
}

/// If any has left its bounds, keeps only their order: each becomes its rank.
fn bring_within_bounds(amounts: Vec<&mut Value>) {
    if amounts.iter().any(|it| !it.range().contains(&it.number)) {
        let numbers = Vec::from_iter(BTreeSet::from_iter(amounts.iter().map(|it| it.number)));
        for value in amounts {
            value.number =
                value.simplest() + numbers.partition_point(|&it| it < value.number) as i128;
        }
    }
}

/// Multiplies all by one factor, which makes room between them.
fn spread(amounts: Vec<&mut Value>, dice: &mut Dice) {
    let room =
        amounts.iter().filter_map(|it| i128::from(it.high).checked_div(it.number.abs())).min();
    let most = room.unwrap_or(1).max(1);
    let factor = dice.pick(&[1, most.min(2), most, most]);
    amounts.into_iter().for_each(|value| value.number *= factor);
}
