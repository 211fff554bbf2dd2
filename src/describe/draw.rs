//! Drawing fields: sizes from an engine's choices, and all else in each field's style.

use super::field::Site;
use super::style::{Dice, Place, Style};
use super::{Id, MOST_VALUES, Roles};
use crate::problem::Choices;

/// How far sizes reach in a drawn input, each as often in 200 as it should come up. Small inputs
/// find most faults, and one of the largest costs as much as hundreds of them.
const SIZE_REACHES: [(u64, u64); 8] =
    [(3, 32), (6, 50), (12, 52), (40, 40), (200, 18), (2000, 6), (30_000, 1), (u64::MAX, 1)];

/// One input in this many is [crowded](Sizes::Crowded), if its other sizes are within this reach.
const CROWDED_ONE_IN: u64 = 8;
const REACH_IN_A_CROWD: u64 = 40;
const CROWDS: [u64; 4] = [300, 300, 3000, 30_000];

/// About how many rounds nested repeats have in all, where their sizes may reach the bounds.
const NESTED_ROUNDS: u64 = 500_000;

/// What kind of input to draw.
#[derive(Clone, Debug)]
pub(super) struct Profile {
    /// How far above its lower bound a size may lie.
    pub(super) size_reach: u64,
    /// How far from its simplest any other number may lie.
    pub(super) value_reach: u128,
    pub(super) sizes: Sizes,
    /// The style of every field, in place of one drawn for each.
    pub(super) style: Option<Style>,
    /// The shape of every graph, likewise.
    pub(super) shape: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Sizes {
    Drawn,
    /// As large as the reach allows, but for this one, which is small.
    Highest {
        but: Option<Id>,
    },
    /// This one goes this far, and the others stay small. That gives many cases in a
    /// file, or many queries on a short list, and a round costs far less than a run.
    Crowded {
        field: Id,
        reach: u64,
    },
}

impl Profile {
    pub(super) fn within(size_reach: u64, value_reach: u128) -> Self {
        Self { size_reach, value_reach, sizes: Sizes::Drawn, style: None, shape: None }
    }

    /// An input within the reach that the choices have, or any input if they have none.
    pub(super) fn drawn(choices: &mut Choices, sizes: &[Id]) -> Self {
        let weighted =
            SIZE_REACHES.iter().flat_map(|&(reach, weight)| (0..weight).map(move |_| reach));
        let size_reach = match choices.reach() {
            u64::MAX => choices.pick(&weighted.collect::<Vec<_>>()),
            reach => reach,
        };
        let small = u128::from(size_reach);
        let value_reach =
            choices.pick(&[small, small, 2 * small, small.max(100), u128::MAX, u128::MAX]);
        let may_be_crowded =
            choices.reach() == u64::MAX && size_reach <= REACH_IN_A_CROWD && sizes.len() > 1;
        let sizes = if may_be_crowded && choices.between(1..=CROWDED_ONE_IN) == CROWDED_ONE_IN {
            Sizes::Crowded { field: choices.pick(sizes), reach: choices.pick(&CROWDS) }
        } else {
            Sizes::Drawn
        };
        Self { sizes, ..Self::within(size_reach, value_reach) }
    }

    /// Aims at inputs far smaller than the one that had these sizes.
    pub(super) fn shrink<'s>(&mut self, sizes: impl Iterator<Item = &'s Site>) {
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

/// How one field is drawn, throughout an input.
#[derive(Clone, Copy)]
struct Manner {
    is_size: bool,
    style: Style,
    salt: u64,
}

pub(super) struct Drawer<'a> {
    pub(super) profile: Profile,
    choices: &'a mut Choices,
    roles: &'a Roles,
    pub(super) dice: Dice,
    /// By site.
    manners: Vec<Option<Manner>>,
    earlier: i128,
    /// The round of the outermost repeat that the manners were drawn for.
    case: usize,
    /// How often the piece at hand was rejected. Then styles are given up, and the reach widens.
    pub(super) retries: u32,
}

impl<'a> Drawer<'a> {
    pub(super) const RETRIES_TO_DOUBLE: u32 = 4;

    pub(super) fn new(
        profile: Profile,
        choices: &'a mut Choices,
        roles: &'a Roles,
        retries: u32,
    ) -> Self {
        let bytes = choices.take_bytes();
        // A fuzzer's bytes must not all change their meaning with each one of them.
        let seed = if bytes.is_some() { 0 } else { choices.contents().between(0..=u64::MAX) };
        let dice = Dice::new(seed, bytes);
        Self { profile, choices, roles, dice, manners: Vec::new(), earlier: 0, case: 0, retries }
    }

    #[inline]
    fn manner(&mut self, site: u32, id: Id) -> Manner {
        let known = self.manners.get(site as usize).copied().flatten();
        known.unwrap_or_else(|| self.new_manner(site as usize, id))
    }

    #[cold]
    fn new_manner(&mut self, site: usize, id: Id) -> Manner {
        let rng = &mut self.dice.rng;
        let style = self.profile.style.unwrap_or_else(|| Style::ALL[rng.usize(..Style::ALL.len())]);
        let manner = Manner { is_size: self.roles.is_a_size(id), style, salt: rng.u64(..) };
        self.manners.resize(self.manners.len().max(site + 1), None);
        *self.manners[site].insert(manner)
    }

    /// A number for a field, within the open `rounds`.
    #[inline]
    pub(super) fn number(
        &mut self,
        (site, id): (u32, Id),
        (low, high): (i128, i128),
        rounds: &[(usize, usize)],
    ) -> i128 {
        // Each case of a crowd has styles of its own.
        if let (&[(case, _), _, ..], Sizes::Crowded { .. }) = (rounds, &self.profile.sizes)
            && std::mem::replace(&mut self.case, case) != case
        {
            self.manners.fill(None);
        }
        let Manner { is_size, mut style, salt } = self.manner(site, id);
        if is_size {
            return self.size(id, (low, high), rounds);
        }
        if self.dice.is_fuzzed() {
            style = self.dice.pick(&[
                Style::Even,
                Style::Even,
                Style::LogScale,
                Style::Edges,
                Style::NearEarlier,
            ]);
        } else if self.retries > 0 {
            style = self.dice.pick(&Style::ALL);
        }
        let reach = self.widened(self.profile.value_reach).min(u64::MAX.into()) as i128;
        let simplest = 0.clamp(low, high);
        let window = (low.max(simplest - reach), high.min(simplest + reach));
        let place =
            Place { round: rounds.last().copied().unwrap_or((0, 1)), earlier: self.earlier, salt };
        // A field that comes once has no list to be in order with.
        if rounds.is_empty() && matches!(style, Style::Rising | Style::Falling | Style::Few(_)) {
            style = Style::NearEarlier;
        }
        self.earlier = style.draw(window, &place, &mut self.dice);
        self.earlier
    }

    pub(super) fn size(
        &mut self,
        id: Id,
        (low, high): (i128, i128),
        rounds: &[(usize, usize)],
    ) -> i128 {
        /// The reach that a size keeps however many rounds lie around it.
        const LEAST_REACH: u64 = 10;
        let whole = self.widened(self.profile.size_reach.into()).min(u64::MAX.into()) as u64;
        let around =
            rounds.iter().fold(1, |product: u64, &(_, count)| product.saturating_mul(count as u64));
        let (whole, nested) = match &self.profile.sizes {
            Sizes::Crowded { field, reach } if *field == id => (*reach, *reach),
            Sizes::Crowded { .. } => (whole, NESTED_ROUNDS),
            _ => (whole, whole.saturating_mul(LEAST_REACH).min(NESTED_ROUNDS)),
        };
        let share = nested / around.max(1);
        let reach = if around > 1 { whole.min(share.max(LEAST_REACH)) } else { whole };
        let span = (high - low).min(reach.into()) as u64;
        let offset = match &self.profile.sizes {
            Sizes::Highest { but: Some(small) } if *small == id => span.min(u64::from(low == 0)),
            Sizes::Highest { .. } if self.retries == 0 => (high - low).min(whole.into()) as u64,
            _ if self.dice.is_fuzzed() => self.dice.up_to(span.into()) as u64,
            Sizes::Crowded { field, .. } if *field == id && self.retries == 0 => span,
            // The reach has set the scale already, so the upper part of it is the more useful.
            _ => self
                .choices
                .size(0..=span)
                .max(self.choices.between(0..=span) * self.choices.between(0..=1)),
        };
        low + i128::from(offset)
    }

    /// One of the branches that are `open`. Each input has its own weights, some of them 0.
    pub(super) fn branch(&mut self, (site, id): (u32, Id), open: &[usize]) -> usize {
        const WEIGHTS: [usize; 8] = [0, 1, 4, 4, 4, 4, 4, 16];
        let salt = self.manner(site, id).salt;
        let weight = |branch: usize| WEIGHTS[(salt.rotate_right(3 * branch as u32) % 8) as usize];
        let total: usize = open.iter().map(|&branch| weight(branch)).sum();
        if total == 0 || self.retries > 0 || self.dice.is_fuzzed() {
            return self.dice.pick(open);
        }
        let mut roll = self.dice.index(total);
        let is_hit = |&branch: &usize| {
            let is_hit = roll < weight(branch);
            roll = roll.saturating_sub(weight(branch));
            is_hit
        };
        open.iter().copied().find(is_hit).unwrap_or(open[0])
    }

    /// A reach that doubles with every few retries.
    fn widened(&self, reach: u128) -> u128 {
        match self.retries / Self::RETRIES_TO_DOUBLE {
            0 => reach,
            doublings => reach.max(1).saturating_mul(1 << (doublings % 66)),
        }
    }
}
