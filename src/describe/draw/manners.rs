//! The style that one field has throughout an input, and what may truly be said of it afterwards.

use super::pools::WIDE;
use super::style::{ANY_STYLE, Fit, Style};
use super::{Drawer, Named, genes};
use crate::problem::Recipe;

/// A style is not told if more than one value in so many has left it.
const STRAY_ONE_IN: usize = 10;

/// With fewer values than this, a field is in no order.
const FEWEST_IN_A_LIST: usize = 3;

#[derive(Clone)]
pub(super) struct Manner {
    pub(super) style: Style,
    pub(super) salt: u64,
    pub(super) is_size: bool,
    is_repeated: bool,
    /// How many fields with rounds around them came before it.
    pub(super) ordinal: usize,
    /// The numbers of a trick.
    pub(super) table: Vec<i128>,
    /// How many values it has had, and how many of those a bound, a rule or a pool has decided.
    pub(super) times: usize,
    pub(super) strays: usize,
    /// Whether any of its ranges has left a choice.
    pub(super) has_room: bool,
    /// The range of its last value, and the row.
    pub(super) last: ((i128, i128), usize),
    /// What a recipe calls the field.
    name: Option<String>,
}

impl Drawer<'_> {
    /// That of a field which lies within so many repeats.
    #[inline]
    pub(super) fn manner(&mut self, (site, id, name): Named<'_>, depth: usize) -> &mut Manner {
        if self.manners.get(site).is_none_or(Option::is_none) {
            self.new_manner((site, id, name), depth);
        }
        self.manners[site].as_mut().expect("it has just been made")
    }

    #[cold]
    fn new_manner(&mut self, (site, id, name): Named<'_>, depth: usize) {
        let (rng, is_size) = (&mut self.dice.rng, self.roles.is_a_size(id));
        let fits = |style: Style| match style.told().1 {
            Fit::Any => true,
            Fit::List => depth > 0,
            Fit::Rows => depth > 1,
            Fit::Graph => self.landmarks.is_some(),
        };
        let recipe = self.profile.recipe.as_mut().filter(|_| !is_size && self.detour.is_none());
        let name = recipe.is_some().then(|| name.to_owned());
        let (style, salt) = match (recipe, self.profile.style) {
            (Some(recipe), _) => recipe.style(id, fits),
            (_, Some(style)) => (style, rng.u64(..)),
            // A field that comes once has no list to be in order with.
            _ => (
                Some(ANY_STYLE[rng.usize(..ANY_STYLE.len())])
                    .filter(|&it| fits(it))
                    .unwrap_or(Style::NearEarlier),
                rng.u64(..),
            ),
        };
        let ordinal =
            self.manners.iter().flatten().filter(|it| it.is_repeated && !it.is_size).count();
        let (table, times, strays, has_room, last) = Default::default();
        self.manners.resize(self.manners.len().max(site + 1), None);
        self.manners[site] = Some(Manner {
            style,
            salt,
            is_size,
            is_repeated: depth > 0,
            ordinal,
            table,
            times,
            strays,
            has_room,
            last,
            name,
        });
    }

    /// Takes note of the number that a field has got in the end.
    #[inline]
    pub(in crate::describe) fn settle(&mut self, site: usize, number: i128) {
        if let Some(Some(manner)) = self.manners.get_mut(site) {
            manner.strays += usize::from(number != self.earlier);
        }
    }

    /// The recipe, if there is one, with the words for all that has come of it.
    pub(in crate::describe) fn told_recipe(&mut self) -> Option<Recipe> {
        let mut recipe = self.profile.recipe.take()?;
        for Manner { style, name, times, strays, last: ((low, high), row), .. } in
            self.manners.iter().flatten().filter(|it| it.has_room)
        {
            let (words, fit) = style.told();
            let shows = match fit {
                _ if style.speaks_of_numbers() && high - low < WIDE => false,
                Fit::Any | Fit::Graph => true,
                Fit::List => *times >= FEWEST_IN_A_LIST,
                Fit::Rows => row + 1 >= FEWEST_IN_A_LIST,
            };
            if let Some(name) = name.as_ref().filter(|_| shows && STRAY_ONE_IN * strays <= *times) {
                genes::tell(&mut recipe, format!("{name}: {words}"));
            }
        }
        if let Some(pools) = self.pools.as_ref().filter(|it| it.uses >= FEWEST_IN_A_LIST) {
            genes::tell(&mut recipe, pools.habit.words.to_owned());
        }
        Some(recipe)
    }
}
