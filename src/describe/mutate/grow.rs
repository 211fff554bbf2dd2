//! Growth: an input about twice as large, whose lists go on as they have begun. Whatever unknown
//! rule the first one obeys, one of the ways may keep it.

use crate::describe::Text;
use crate::describe::counts::Count;
use crate::describe::description::{Description, KEPT_ITEMS};
use crate::describe::draw::Dice;
use crate::describe::record::{Item, Record, Value};
use crate::describe::replay::Fill;

type Round = Vec<Item>;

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
        let (mut record, mut dice) = (Record::clone(&*self.record(parent)?), Dice::new(seed, None));
        let may_rise =
            |&(_, it): &(usize, Value)| self.roles.is_a_size(it.site) && it.number < it.high.into();
        let mut sizes: Vec<usize> = record.values().filter(may_rise).map(|it| it.0).collect();
        dice.rng.shuffle(&mut sizes);
        sizes.truncate(dice.pick(&[1, 3]));
        // What is added lies after its count, so the earlier counts keep their places.
        sizes.sort_unstable();
        let way = dice.pick(&WAYS);
        for index in sizes.into_iter().rev() {
            let Some(count) = Count::at(&record, self.roles, index) else { continue };
            let number = count.value.number;
            let mut added = number.max(1);
            for repeat in count.repeats.iter().rev() {
                let mut rounds: Vec<Round> =
                    repeat.rounds.iter().map(|it| record.items[it.clone()].to_vec()).collect();
                let (Some(first), Some(last)) = (repeat.rounds.first(), repeat.rounds.last())
                else {
                    continue;
                };
                way.lengthen(&mut rounds, &mut dice);
                if count.is_matched_by(repeat) {
                    added = added.min((rounds.len() - repeat.rounds.len()) as i128);
                }
                record.items.splice(first.start..last.end, rounds.concat());
            }
            record.items[index] = Item::Value(Value { number: number + added, ..count.value });
        }
        let mut grown = self.replay(&record.items, Fill::Drawn(seed))?;
        grown.record.take_if(|it| it.items.len() > KEPT_ITEMS);
        (grown.size > parent.size).then_some(grown)
    }
}

impl Way {
    fn lengthen(self, rounds: &mut Vec<Round>, dice: &mut Dice) {
        if matches!(self, Self::Halfway | Self::Between) {
            spread(rounds, dice);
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

/// Multiplies the numbers of wide fields by one factor, which makes room between them.
fn spread(rounds: &mut [Round], dice: &mut Dice) {
    let wide = rounds.iter_mut().flatten().filter_map(|item| match item {
        Item::Value(value) if value.high > u8::MAX.into() => Some(value),
        _ => None,
    });
    let wide: Vec<&mut Value> = wide.collect();
    let room = wide.iter().filter_map(|it| i128::from(it.high).checked_div(it.number.abs())).min();
    let most = room.unwrap_or(1).max(1);
    let factor = dice.pick(&[1, most.min(2), most, most]);
    wide.into_iter().for_each(|value| value.number *= factor);
}
