//! Drawing fields: sizes from an engine's choices, and all else in each field's style.

mod branches;
mod convex;
mod figures;
mod genes;
mod manners;
mod pools;
mod profile;
mod routes;
mod shapes;
mod style;
mod terrain;
mod tricks;

use std::collections::BTreeMap;

use self::genes::{Extent, Mix};
use self::manners::Manner;
use self::pools::Pools;
pub(super) use self::profile::{Profile, Sizes};
pub(super) use self::shapes::{Drawing, Layout};
use self::style::ANY_STYLE;
pub(super) use self::style::{Dice, Style, tricky_number};
use self::tricks::Place;
use super::field::share;
use super::{Field, Id, Roles, Site};
use crate::problem::Choices;

/// About how many rounds nested repeats have in all, where their sizes may reach the bounds.
const NESTED_ROUNDS: u64 = 500_000;

/// The same for a recipe, which is to be as costly as it can.
const NESTED_IN_A_RECIPE: u64 = 2_000_000;

/// The choice of a recipe that decides its pools.
const POOLS: Id = Id(u64::MAX - 1);

/// A field by its index among the sites, its declaration and its name.
type Named<'a> = (usize, Id, &'a str);

pub(super) struct Drawer<'a> {
    pub(super) profile: Profile,
    choices: &'a mut Choices,
    roles: &'a Roles,
    pub(super) dice: Dice,
    /// By site.
    manners: Vec<Option<Manner>>,
    mixes: BTreeMap<Id, (Mix, usize)>,
    pub(super) pools: Option<Pools>,
    /// The same throughout an input.
    salt: u64,
    earlier: i128,
    /// The largest size so far.
    largest: u64,
    /// The first and the last vertex of the last graph's shape.
    pub(super) landmarks: Option<[i128; 2]>,
    /// How many edges of a path the edge at hand skips, if its weight is to follow from that.
    pub(super) detour: Option<u32>,
    /// The round of the outermost repeat that the manners were drawn for.
    case: usize,
    /// How often the piece at hand was rejected. Then styles are given up, and the reach widens.
    pub(super) retries: u32,
}

impl<'a> Drawer<'a> {
    pub(super) const RETRIES_TO_DOUBLE: u32 = 4;

    pub(super) fn new(
        mut profile: Profile,
        choices: &'a mut Choices,
        roles: &'a Roles,
        retries: u32,
    ) -> Self {
        let bytes = choices.take_bytes();
        // A fuzzer's bytes must not all change their meaning with each one of them.
        let seed = if bytes.is_some() { 0 } else { choices.contents().between(0..=u64::MAX) };
        let mut dice = Dice::new(seed, bytes);
        let salt = dice.rng.u64(..);
        let gene = match &mut profile.recipe {
            _ if profile.style.is_some() || dice.is_fuzzed() => 0,
            Some(recipe) if recipe.trick.is_some() => 0,
            Some(recipe) => recipe.gene(POOLS.0) as usize,
            None => dice.rng.usize(..),
        };

        Self {
            profile,
            pools: Pools::habit(gene).filter(|_| retries == 0).map(Pools::of),
            choices,
            roles,
            dice,
            manners: Vec::new(),
            mixes: BTreeMap::new(),
            salt,
            earlier: 0,
            largest: 0,
            landmarks: None,
            detour: None,
            case: 0,
            retries,
        }
    }

    /// The layout of a graph whose edges start with this field.
    pub(super) fn layout(&mut self, first_end: Id, is_a_tree: bool, keeps_names: bool) -> Layout {
        let layout = match &mut self.profile.recipe {
            Some(recipe) => recipe.layout(first_end, is_a_tree),
            None => Layout::any(&mut self.dice.rng),
        };
        let layout = if keeps_names { layout.in_order() } else { layout };
        self.profile.recipe.iter_mut().for_each(|it| genes::tell(it, layout.words(is_a_tree)));
        layout
    }

    /// One of the `styles` of a form, each of which has its words. After a rejection, it is any.
    fn form_style<T: Copy>(&mut self, choice: Id, name: &str, styles: &[(T, &str)]) -> T {
        let any = self.dice.index(styles.len());
        let Some(recipe) = &mut self.profile.recipe else { return styles[any].0 };
        let own = recipe.gene(choice.0) as usize % styles.len();
        let (style, words) = styles[if self.retries == 0 { own } else { any }];
        if !words.is_empty() {
            genes::tell(recipe, format!("{name}: {words}"));
        }
        style
    }

    /// The part of what a field allows from which it is drawn.
    #[inline]
    pub(super) fn likely_part(&self, field: &Field<'_>) -> (i128, i128) {
        let (low, high) =
            (field.allowed.0, field.typical_high.clamp(field.allowed.0, field.allowed.1));
        if field.falls_before == 0 {
            return (low, high);
        }
        let high = high.min(0.clamp(low, high) + self.value_reach());
        (low.max(high - share((low, high), field.falls_before)), high)
    }

    fn value_reach(&self) -> i128 {
        self.widened(self.profile.value_reach).min(u64::MAX.into()) as i128
    }

    /// The part of a range that is within reach.
    #[inline]
    fn window(&self, (low, high): (i128, i128)) -> (i128, i128) {
        let (reach, simplest) = (self.value_reach(), 0.max(low).min(high));
        (low.max(simplest - reach), high.min(simplest + reach))
    }

    /// Keeps the field that counts a `repeat` so much lower in the next attempts.
    pub(super) fn lower_the_ceiling(&mut self, sites: &[Site], repeat: Id, excess: usize) {
        if let Some(counter) = sites.iter().rfind(|it| self.roles.is_counted_by(repeat, it.id)) {
            let ceiling = self.profile.ceilings.entry(counter.id).or_insert(i128::MAX);
            *ceiling = (counter.reach.highest - excess as i128).min(*ceiling);
        }
    }

    /// A number for a field, within the open `rounds`.
    #[inline]
    pub(super) fn number(
        &mut self,
        field @ (site, id, _): Named<'_>,
        (low, high): (i128, i128),
        rounds: &[(usize, usize)],
    ) -> i128 {
        // Each case of a crowd has styles of its own.
        if let (&[(case, _), _, ..], Sizes::Crowded { .. }) = (rounds, &self.profile.sizes)
            && std::mem::replace(&mut self.case, case) != case
        {
            self.manners.fill(None);
            self.pools.iter_mut().for_each(Pools::clear);
        }
        let &mut Manner { is_size, mut style, salt, times, ordinal, .. } =
            self.manner(field, rounds.len());
        if is_size {
            return self.size(id, (low, high), rounds);
        }
        if let Some(skipped) = self.detour.filter(|_| self.retries == 0) {
            return (low.max(1) * (2 * i128::from(skipped) - 1)).clamp(low, high);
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
            style = self.dice.pick(&ANY_STYLE);
        }
        let window = self.window((low, high));
        let (round, row) = (
            rounds.last().copied().unwrap_or((0, 1)),
            rounds.iter().nth_back(1).map_or(0, |it| it.0),
        );
        let place = Place {
            round,
            row,
            times,
            ordinal,
            landmarks: self.landmarks,
            earlier: self.earlier,
            salt,
        };
        let mut pools = self.pools.as_mut().filter(|_| self.retries == 0);
        let centre = self.landmarks.map(|it| it[0]);
        let recalled = pools.as_mut().and_then(|it| it.number((low, high), centre, &mut self.dice));
        if let Some(manner) = &mut self.manners[site] {
            let wished = style.draw(window, &place, &mut manner.table, &mut self.dice);
            self.earlier = recalled.unwrap_or(wished.clamp(window.0, window.1));
            let has_moved = times > 0 && manner.last.0 != window && style.is_an_order();
            manner.strays +=
                usize::from(self.earlier != wished || style != manner.style || has_moved);
            manner.has_room |= low < high;
            (manner.times, manner.last) = (times + 1, (window, row));
        }
        if let (Some(pools), None) = (pools, recalled) {
            pools.remember_a_number((low, high), self.earlier);
        }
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
        let high = self.profile.ceilings.get(&id).map_or(high, |&it| it.clamp(low, high));
        let whole = self.widened(self.profile.size_reach.into()).min(u64::MAX.into()) as u64;
        let around =
            rounds.iter().fold(1, |product: u64, &(_, count)| product.saturating_mul(count as u64));
        if self.profile.recipe.is_some() {
            let span = (high - low).min(whole.into()) as u64;
            return low
                + i128::from(
                    self.extent(id, [low.max(0) as u64, span], around, rounds.last())
                        .max(span.min(u64::from(low == 0))),
                );
        }
        let (whole, nested) = match &self.profile.sizes {
            Sizes::Crowded { field, reach } if *field == id => (*reach, *reach),
            Sizes::Crowded { .. } => (whole, NESTED_ROUNDS),
            _ => (whole, whole.saturating_mul(LEAST_REACH).min(NESTED_ROUNDS)),
        };
        let share = nested / around.max(1);
        let reach = if around > 1 { whole.min(share.max(LEAST_REACH)) } else { whole };
        let span = (high - low).min(reach.into()) as u64;
        let offset = match &self.profile.sizes {
            Sizes::Highest if self.retries == 0 => (high - low).min(whole.into()) as u64,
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

    /// How far above its lower bound a recipe puts a size, with so many rounds `around` it.
    fn extent(
        &mut self,
        id: Id,
        [low, span]: [u64; 2],
        around: u64,
        round: Option<&(usize, usize)>,
    ) -> u64 {
        let Some(recipe) = &mut self.profile.recipe else { return span };
        // A lone size has no other to make room for.
        let is_alone = round.is_none() && self.roles.sizes() == [id];
        let (extent, power) = (
            if is_alone { Extent::Full } else { recipe.extent(id) },
            f64::from(recipe.scale) / 100.0,
        );
        let scaled = |number: u64| ((number as f64).powf(power).round() as u64).min(number);
        // A size that another bounds is scaled already.
        let most = scaled(span).max(span.min(self.largest));
        let most = if around > 1 { most.min(scaled(NESTED_IN_A_RECIPE) / around) } else { most };
        let most = recipe
            .most_rounds
            .map_or(most, |all| most.min((all / around.max(1)).saturating_sub(low)));
        let offset = match (extent, round) {
            (Extent::Full, _) | (Extent::Growing, None) => most,
            (Extent::Half, _) => most / 2,
            (Extent::Root, _) => most.isqrt(),
            (Extent::Least, _) => 0,
            (Extent::Varied, _) => self.dice.up_to(most.into()) as u64,
            (Extent::Growing, Some(&(round, _))) => most.min(round as u64),
        };
        self.largest = self.largest.max(offset);
        // After a rejection it strays, further and further.
        let stray = self.dice.up_to((1 << (self.retries % 24)) - 1) as u64;
        if stray <= offset { offset - stray } else { (offset + stray).min(span) }
    }

    /// A reach that doubles with every few retries.
    fn widened(&self, reach: u128) -> u128 {
        match self.retries / Self::RETRIES_TO_DOUBLE {
            0 => reach,
            doublings => reach.max(1).saturating_mul(1 << (doublings % 66)),
        }
    }
}
