//! What the genes of a recipe stand for. In each list the plainest comes first and the most extreme
//! second, and each option stands as often as it should come up.

use super::shapes::{Layout, Order, Rest, TREES};
use super::style::{RECIPE_STYLES, Style};
use crate::describe::Id;
use crate::problem::{Recipe, Sizing};

/// How far a size goes, of what the recipe's scale allows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Extent {
    Full,
    Half,
    Root,
    Least,
    /// Anew for each round, and growing from round to round.
    Varied,
    Growing,
}

/// How the forms of an `either` follow each other. Two of them are picked by the gene.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mix {
    Even,
    MostlyOne,
    /// One form for the first half of the rounds, and then any other.
    Phases,
    /// The same, where the second half names nothing but what the first has.
    Recall,
    InTurn,
}

const EXTENTS: [Extent; 14] = {
    use Extent::{Full, Growing, Half, Least, Root, Varied};
    [Full, Full, Full, Full, Full, Full, Full, Full, Half, Root, Least, Least, Varied, Growing]
};

const MIXES: [Mix; 6] =
    [Mix::Even, Mix::Even, Mix::MostlyOne, Mix::Phases, Mix::Recall, Mix::InTurn];

/// Picks an option by a gene, and leaves the rest of the gene for further choices.
fn pick<T: Copy>(gene: &mut u32, options: &[T]) -> T {
    let option = options[*gene as usize % options.len()];
    *gene /= options.len() as u32;
    option
}

pub(super) fn tell(recipe: &mut Recipe, words: String) {
    if !recipe.traits.contains(&words) {
        recipe.traits.push(words);
    }
}

impl Recipe {
    /// That of the next size, unless chance is to decide it.
    fn next_extent(&mut self) -> Option<Extent> {
        if self.least > 0 {
            self.least -= 1;
            return Some(Extent::Least);
        }
        match self.sizing {
            Sizing::Free => None,
            Sizing::Full => Some(Extent::Full),
            Sizing::Half => Some(Extent::Half),
            Sizing::FirstFull => {
                self.sizing = Sizing::Half;
                Some(Extent::Full)
            }
        }
    }

    pub(super) fn extent(&mut self, size: Id) -> Extent {
        if !self.genes.contains_key(&size.0)
            && let Some(extent) = self.next_extent()
        {
            let gene = EXTENTS.iter().position(|&it| it == extent).unwrap_or_default();
            self.genes.insert(size.0, gene as u32);
        }
        pick(&mut self.gene(size.0), &EXTENTS)
    }

    /// One of the styles that a field `fits`, with its salt. A trick has the same for all fields.
    pub(super) fn style(&mut self, field: Id, fits: impl Fn(Style) -> bool) -> (Style, u64) {
        let trick = self
            .trick
            .map(|it| (Style::Trick((it % Self::TRICKS) as u8), (it / Self::TRICKS) as u64));
        if let Some(trick) = trick.filter(|it| fits(it.0)) {
            return trick;
        }
        let styles = Vec::from_iter(RECIPE_STYLES.iter().copied().filter(|&it| fits(it)));
        let mut gene = self.gene(field.0);
        (pick(&mut gene, &styles), gene.into())
    }

    /// The mix of an `either`, and the form that it favours.
    pub(super) fn mix(
        &mut self,
        either: Id,
        name: &str,
        labels: &[impl AsRef<str>],
    ) -> (Mix, usize) {
        let mut gene = self.gene(either.aspect(1).0);
        let (mix, form) = (pick(&mut gene, &MIXES), gene as usize % labels.len());
        let label = labels[form].as_ref();
        match mix {
            Mix::Even => {}
            Mix::MostlyOne => tell(self, format!("{name}: mostly `{label}`")),
            Mix::Phases | Mix::Recall => {
                tell(self, format!("{name}: first `{label}`, and then the others"))
            }
            Mix::InTurn => tell(self, format!("{name}: the forms in turn")),
        }
        (mix, form)
    }

    /// The layout of the graph whose edges start with this field.
    pub(super) fn layout(&mut self, first_end: Id, is_a_tree: bool) -> Layout {
        let [labels, edges, ends] =
            [1, 2, 3].map(|aspect| pick(&mut self.gene(first_end.aspect(aspect).0), &Order::ALL));
        let rests: &[Rest] = if is_a_tree { &[Rest::Anywhere] } else { &Rest::ALL };
        let rest = pick(&mut self.gene(first_end.aspect(4).0), rests);
        let trees = TREES.len() + if is_a_tree { 0 } else { TREES.len() / 2 };
        let tree = self.gene(first_end.aspect(5).0) as usize % trees;
        let tree = Some(tree).filter(|&it| it < TREES.len());
        Layout { tree, rest, labels, edges, ends }
    }
}
