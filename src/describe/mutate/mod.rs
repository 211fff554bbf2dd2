//! Mutation: a few edits of the record, and then a replay, so that every mutant is legal.

mod grow;
mod numbers;
mod rounds;
mod words;

pub(super) use self::grow::Growth;
use super::description::Description;
use super::draw::Dice;
use super::record::{Edit, Record, Value};
use super::replay::Fill;
use super::{Roles, Site, Text};
use crate::problem::{Dial, Variation};

/// How often a mutation is tried, if a condition rejects it or it changes nothing.
const ATTEMPTS: usize = 12;

/// Changes the record, unless it holds nothing to change in that way.
type Mutation = fn(&mut Mutator<'_>) -> Option<()>;

/// Each as often as it should come up.
const MUTATIONS: [Mutation; 21] = [
    |it| it.change_a_value(),
    |it| it.change_a_value(),
    |it| it.change_a_value(),
    |it| it.change_a_value(),
    |it| it.meet_a_comparison(),
    |it| it.meet_a_comparison(),
    |it| it.meet_a_comparison(),
    |it| it.meet_a_total(),
    |it| it.make_values_agree(),
    |it| it.repeat_rounds(),
    |it| it.repeat_rounds(),
    |it| it.drop_rounds(),
    // The edit that is likeliest to keep a rare answer, as it changes no value.
    |it| it.reorder_rounds(),
    |it| it.reorder_rounds(),
    |it| it.reorder_rounds(),
    |it| it.copy_a_list(),
    |it| it.splice(),
    |it| it.plant_a_word(),
    |it| it.plant_a_word(),
    |it| it.plant_a_word(),
    |it| it.plant_a_word(),
];

struct Mutator<'a> {
    record: Record,
    donor: Option<&'a Record>,
    sites: &'a [Site],
    roles: &'a Roles,
    variation: &'a Variation,
    dice: Dice,
}

impl Description<'_> {
    pub(super) fn mutant(
        &self,
        parent: &Text,
        donor: &Text,
        variation: &Variation,
    ) -> Option<Text> {
        let description = Self { most_values: variation.most_values, ..*self };
        let mut mutator = Mutator {
            record: Record::default(),
            donor: donor.record.as_deref(),
            sites: &parent.sites,
            roles: self.roles,
            variation,
            dice: Dice::new(variation.seed, None),
        };
        (0..ATTEMPTS).find_map(|attempt| {
            mutator.record.clone_from(parent.record.as_ref()?);
            if attempt == 0
                && let Some(number) = variation.misspelling
            {
                mutator.misspell(number)?;
                return description.replay(&mutator.record.items, Fill::Smallest);
            }
            let inherited = parent.mutation.filter(|_| mutator.dice.one_in(2));
            let mut mutation = None;
            for _ in 0..if inherited.is_some() { 1 } else { mutator.dice.pick(&[1, 1, 1, 2, 2, 4]) }
            {
                let index = inherited.unwrap_or_else(|| mutator.dice.index(MUTATIONS.len()));
                mutation = MUTATIONS[index](&mut mutator).map(|()| index).or(mutation);
            }
            let mutant =
                description.replay(&mutator.record.items, Fill::Drawn(mutator.dice.rng.u64(..)))?;
            (mutant.text != parent.text).then_some(Text { mutation, ..mutant })
        })
    }

    /// A number of any wide field that is no size. A lone field is as likely as a long list.
    pub(super) fn any_dial(&self, input: &Text, seed: u64) -> Option<Dial> {
        /// In a narrower range, chance finds every step.
        const WIDE: i128 = 2000;
        let (mut fields, mut dice) = (input.record.as_ref()?.by_site(), Dice::new(seed, None));
        let is_wide = |it: &Value| i128::from(it.high) - i128::from(it.low) >= WIDE;
        fields.retain(|&site, values| !self.roles.is_a_size(site) && is_wide(&values[0].1));
        let values = dice.rng.choice(fields.into_values())?;
        let (index, value) = dice.rng.choice(values)?;
        Some(Dial { index, number: value.number, range: value.range().into_inner() })
    }

    pub(super) fn turned(&self, input: &Text, Dial { index, number, .. }: Dial) -> Option<Text> {
        let mut edit = Edit::of(input.record.as_ref()?);
        edit.set(index, number);
        self.replay(&edit.finish(), Fill::Smallest)
    }

    /// The same kind of input at about half the size: by its recipe, or else as the start of this one.
    pub(super) fn half(&self, input: &Text) -> Option<Text> {
        /// The step of scale that halves a size of about 100,000.
        const STEP: u8 = 6;
        let halved = if let Some(recipe) = &input.recipe {
            self.follow(&recipe.at(recipe.scale.checked_sub(STEP)?)).ok()?
        } else {
            let record = self.record(input)?;
            let mut edit = Edit::of(&record);
            for (index, size) in record.lone().filter(|(_, it)| self.roles.is_a_size(it.site)) {
                edit.set(index, size.number / 2);
            }
            self.replay(&edit.finish(), Fill::Smallest)?
        };
        (halved.size < input.size).then_some(halved)
    }
}
