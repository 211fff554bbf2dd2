//! What the genes of a recipe stand for. In each list the plainest comes first and the most extreme
//! second, and each option stands as often as it should come up.

use super::shapes::{Layout, Order, Rest, TREES};
use super::style::Style;
use super::tricks::TRICKS;
use crate::describe::Id;
use crate::problem::{Recipe, Technique};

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
#[derive(Clone, Copy)]
pub(super) enum Mix {
    Even,
    MostlyOne,
    /// One form for the first half of the rounds, and then any other.
    Phases,
    InTurn,
}

const EXTENTS: [Extent; 14] = {
    use Extent::{Full, Growing, Half, Least, Root, Varied};
    [Full, Full, Full, Full, Full, Full, Full, Full, Half, Root, Least, Least, Varied, Growing]
};

const MIXES: [Mix; 6] =
    [Mix::Even, Mix::Even, Mix::MostlyOne, Mix::Phases, Mix::Phases, Mix::InTurn];

const STYLES: [Style; 36] = {
    use Style::*;
    [
        Even,
        Highest,
        Even,
        Even,
        Even,
        Even,
        Even,
        Highest,
        Highest,
        Lowest,
        Lowest,
        Lowest,
        Counting,
        Counting,
        CountingDown,
        CountingDown,
        Rising,
        Falling,
        Beside(1),
        Beside(1),
        Beside(-1),
        Beside(-1),
        Edges,
        NearTop,
        BelowTop(1),
        BelowTop(2),
        LogScale,
        Few(1),
        Few(2),
        Few(30),
        Sparse,
        Periodic(3),
        Landmark(0),
        Landmark(1),
        Landmark(1),
        Landmarks,
    ]
};

/// Picks an option by a gene, and leaves the rest of the gene for further choices.
fn pick<T: Copy>(gene: &mut u32, options: &[T]) -> T {
    let option = options[*gene as usize % options.len()];
    *gene /= options.len() as u32;
    option
}

fn tell(recipe: &mut Recipe, words: String) {
    if !recipe.traits.contains(&words) {
        recipe.traits.push(words);
    }
}

impl Recipe {
    pub(super) fn extent(&mut self, size: Id) -> Extent {
        if self.least > 0 && !self.genes.contains_key(&size.0) {
            let least = EXTENTS.iter().position(|&it| it == Extent::Least).unwrap_or_default();
            self.genes.insert(size.0, least as u32);
            self.least -= 1;
        }
        pick(&mut self.gene(size.0), &EXTENTS)
    }

    /// A field's style, with its salt.
    pub(super) fn style(&mut self, field: Id, name: &str) -> (Style, u64) {
        let gene = self.gene(field.0) as usize;
        let options = STYLES.len() + if Technique::Tricks.is_on() { TRICKS.len() } else { 0 };
        let style = STYLES.get(gene % options).copied();
        let style = style.unwrap_or_else(|| Style::Trick((gene % options - STYLES.len()) as u8));
        tell(self, format!("{name}: {}", style.words()));
        (style, (gene / options) as u64)
    }

    /// The mix of an `either`, and the form that it favours.
    pub(super) fn mix(
        &mut self,
        either: Id,
        name: &str,
        labels: &[impl AsRef<str>],
    ) -> (Mix, usize) {
        let mut gene = self.gene(either.0);
        let (mix, form) = (pick(&mut gene, &MIXES), gene as usize % labels.len());
        let label = labels[form].as_ref();
        match mix {
            Mix::Even => {}
            Mix::MostlyOne => tell(self, format!("{name}: mostly `{label}`")),
            Mix::Phases => tell(self, format!("{name}: first `{label}`, and then the others")),
            Mix::InTurn => tell(self, format!("{name}: the forms in turn")),
        }
        (mix, form)
    }

    /// The layout of the graph whose edges start with this field.
    pub(super) fn layout(&mut self, first_end: Id, is_a_tree: bool) -> Layout {
        let mut gene = |aspect: u64| self.gene(first_end.0 ^ aspect << 56);
        let rest = pick(&mut gene(1), if is_a_tree { &[Rest::Anywhere] } else { &Rest::ALL });
        let tree = gene(2) as usize % (TREES.len() + if is_a_tree { 0 } else { TREES.len() / 2 });
        let [labels, edges] = [3, 4].map(|aspect| pick(&mut gene(aspect), &Order::ALL));
        let layout = Layout {
            tree: Some(tree).filter(|&it| it < TREES.len()),
            rest,
            labels,
            edges,
            ends: pick(&mut gene(5), &Order::ALL),
        };
        tell(self, layout.words(is_a_tree));
        layout
    }
}
