//! What a long search leaves for the next, in one file of the store. It only saves time, so
//! whatever in it cannot be used is passed over.

use super::Campaign;
use crate::harness::learn::Lessons;
use crate::problem::{Flaw, Recipe, Rules};

/// No input holds a form feed. The first part has a recipe to a line, and each other is an input.
const BETWEEN_PARTS: char = '\x0c';

impl Campaign<'_> {
    pub(super) fn recall(&self) -> Result<Lessons, Flaw> {
        let text = self.store.map(|store| store.lessons(self.task.name())).unwrap_or_default();
        let mut parts = text.split(BETWEEN_PARTS);
        let recipes = parts.next().unwrap_or_default().lines().filter_map(recipe).collect();
        let mut inputs = Vec::new();
        for input in parts.flat_map(|part| self.task.read(part.as_bytes(), Rules::Strict)) {
            inputs.extend(self.task.admits(&input)?.then_some(input));
        }
        Ok(Lessons { inputs, recipes })
    }

    pub(super) fn memorise(&self, Lessons { inputs, recipes }: Lessons) {
        let line = |recipe: &Recipe| {
            let genes = recipe.genes.iter().map(|(choice, gene)| format!(" {choice}={gene}"));
            format!("{}{}\n", recipe.seed, genes.collect::<String>())
        };
        let mut text: String = recipes.iter().map(line).collect();
        text.extend(inputs.iter().map(|input| format!("{BETWEEN_PARTS}{}", input.text())));
        if let Some(store) = self.store.filter(|_| !text.is_empty()) {
            _ = store.save_lessons(self.task.name(), &text);
        }
    }
}

fn recipe(line: &str) -> Option<Recipe> {
    let mut words = line.split(' ');
    let recipe = Recipe::new(words.next()?.parse().ok()?, Recipe::FULL);
    let gene = |word: &str| {
        word.split_once('=').and_then(|(choice, gene)| choice.parse().ok().zip(gene.parse().ok()))
    };
    Some(Recipe { genes: words.map(gene).collect::<Option<_>>()?, ..recipe })
}
