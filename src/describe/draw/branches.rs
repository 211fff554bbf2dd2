//! Which of several forms is drawn.

use fastrand::Rng;

use super::Drawer;
use super::genes::Mix;
use super::pools::Pools;
use crate::describe::Id;

impl Drawer<'_> {
    /// One of the branches that are `open`, within the open `rounds`.
    pub(in crate::describe) fn branch(
        &mut self,
        (id, name): (Id, &str),
        (labels, open): (&[impl AsRef<str>], &[usize]),
        rounds: &[(usize, usize)],
    ) -> usize {
        const MOSTLY: usize = 16;
        let Some(recipe) = self.profile.recipe.as_mut().filter(|_| self.retries == 0) else {
            return self.weighted_branch(id, open);
        };
        let (mix, favourite) =
            *self.mixes.entry(id).or_insert_with(|| recipe.mix(id, name, labels));
        let (round, rounds) = rounds.last().copied().unwrap_or((0, 1));
        if mix == Mix::Recall {
            Pools::recall_all(&mut self.pools, round >= rounds / 2);
        }
        let wanted = match mix {
            Mix::MostlyOne if !self.dice.one_in(MOSTLY) => favourite,
            Mix::Phases | Mix::Recall if round < rounds / 2 => favourite,
            Mix::Phases | Mix::Recall => {
                (favourite + 1 + self.dice.index(labels.len().max(2) - 1)) % labels.len()
            }
            Mix::InTurn => (favourite + round) % labels.len(),
            Mix::Even | Mix::MostlyOne => self.dice.pick(open),
        };
        if open.contains(&wanted) { wanted } else { self.dice.pick(open) }
    }

    /// Each input has its own weights for the branches, some of them 0.
    fn weighted_branch(&mut self, id: Id, open: &[usize]) -> usize {
        const WEIGHTS: [usize; 8] = [0, 1, 4, 4, 4, 4, 4, 16];
        let salt = Rng::with_seed(id.0 ^ self.salt ^ self.case as u64).u64(..);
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
}
