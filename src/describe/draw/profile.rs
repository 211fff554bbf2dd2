//! What kind of input to draw: how large, and in which styles.

use std::collections::BTreeMap;

use super::Style;
use crate::describe::{Id, MOST_VALUES, Site};
use crate::problem::{Choices, Recipe};

/// How far sizes reach in a drawn input, each as often in 200 as it should come up. Small inputs
/// find most faults, and one of the largest costs as much as hundreds of them.
const SIZE_REACHES: [(u64, u64); 8] =
    [(3, 32), (6, 50), (12, 52), (40, 40), (200, 18), (2000, 6), (30_000, 1), (u64::MAX, 1)];

const MODEST: u64 = 2000;

/// One input in this many is [crowded](Sizes::Crowded), if its other sizes are within this reach.
const CROWDED_ONE_IN: u64 = 8;
const REACH_IN_A_CROWD: u64 = 40;
const CROWDS: [u64; 4] = [300, 300, 3000, 30_000];

#[derive(Clone, Debug)]
pub(in crate::describe) struct Profile {
    /// How far above its lower bound a size may lie.
    pub(in crate::describe) size_reach: u64,
    /// How far from its simplest any other number may lie.
    pub(in crate::describe) value_reach: u128,
    pub(in crate::describe) sizes: Sizes,
    /// The style of every field, in place of one drawn for each.
    pub(in crate::describe) style: Option<Style>,
    /// Decides all of this, if there is one.
    pub(in crate::describe) recipe: Option<Recipe>,
    /// The most that some sizes can be, as what they count has no room for more.
    pub(in crate::describe) ceilings: BTreeMap<Id, i128>,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::describe) enum Sizes {
    Drawn,
    /// As large as the reach allows.
    Highest,
    /// This one goes this far, and the others stay small. That gives many cases in a
    /// file, or many queries on a short list, and a round costs far less than a run.
    Crowded {
        field: Id,
        reach: u64,
    },
}

impl Profile {
    pub(in crate::describe) fn within(size_reach: u64, value_reach: u128) -> Self {
        let (style, recipe, ceilings) = Default::default();
        Self { size_reach, value_reach, sizes: Sizes::Drawn, style, recipe, ceilings }
    }

    /// An input within the reach that the choices have, or any input if they have none.
    pub(in crate::describe) fn drawn(choices: &mut Choices, sizes: &[Id]) -> Self {
        let weighted =
            SIZE_REACHES.iter().flat_map(|&(reach, weight)| (0..weight).map(move |_| reach));
        let most = if choices.is_modest { MODEST } else { u64::MAX };
        let size_reach = match choices.reach() {
            u64::MAX => choices.pick(&weighted.collect::<Vec<_>>()).min(most),
            reach => reach,
        };
        let small = u128::from(size_reach);
        let value_reach =
            choices.pick(&[small, small, 2 * small, small.max(100), 1 << 16, u128::MAX, u128::MAX]);
        let may_be_crowded =
            choices.reach() == u64::MAX && size_reach <= REACH_IN_A_CROWD && sizes.len() > 1;
        let sizes = if may_be_crowded && choices.between(1..=CROWDED_ONE_IN) == CROWDED_ONE_IN {
            Sizes::Crowded { field: choices.pick(sizes), reach: choices.pick(&CROWDS).min(most) }
        } else {
            Sizes::Drawn
        };
        Self { sizes, ..Self::within(size_reach, value_reach) }
    }

    pub(in crate::describe) fn is_unconditional(&self) -> bool {
        self.recipe.as_ref().is_some_and(|it| it.is_unconditional)
    }

    /// Aims at inputs far smaller than the one that had these sizes.
    pub(in crate::describe) fn shrink<'s>(&mut self, sizes: impl Iterator<Item = &'s Site>) {
        if let Sizes::Crowded { .. } = self.sizes {
            self.sizes = Sizes::Drawn;
            return;
        }
        // With no size left to blame, a count hides among the other numbers.
        if self.size_reach == 0 {
            self.value_reach = self.value_reach.isqrt() / 2;
        }
        let largest = sizes.map(|site| site.reach.magnitude).max().unwrap_or(u128::MAX);
        self.size_reach = (largest.min(self.size_reach.into()).min(MOST_VALUES as u128) / 4) as u64;
    }
}
