//! Inputs for a problem setter: one at random, or the planned part of a test pack.

use std::collections::BTreeSet;

use super::nursery;
use super::plan::contents;
use crate::problem::{Bias, Choices, Coverage, Flaw, Input, MOST_TRIES, Recipe, Task};

/// The fewest tests in a pack, if there are so many inputs. Random ones fill what the plan leaves.
const FEWEST_TESTS: usize = 30;

/// How many random inputs are tried for what a pack lacks, and how many of the largest.
const RANDOM_TRIES: u64 = 300;
const LARGE_TRIES: u64 = 12;

/// The legal input with this number among those of `seed`.
pub(crate) fn random_input(task: &dyn Task, seed: u64, number: u64) -> Result<Input, Flaw> {
    try_at_random(task, seed, number)?
}

/// The same, or else the complaint that the validator rejects all.
fn try_at_random(task: &dyn Task, seed: u64, number: u64) -> Result<Result<Input, Flaw>, Flaw> {
    let bias = Bias::ALL[number as usize % Bias::ALL.len()];
    let mut choices = Choices::seeded(seed, number).biased(bias).contents();
    let cases = choices.size(1..=task.batch());
    let first = task.try_to_draw(&mut choices, MOST_TRIES)?;
    let others = (1..cases).map(|_| task.draw(&mut choices)).collect::<Result<_, _>>()?;
    Ok(first.map(|first| task.join(first, others)))
}

pub(crate) struct Test {
    pub(crate) name: String,
    /// Why it is in the pack.
    pub(crate) reasons: Vec<String>,
    pub(crate) input: Input,
}

/// Tests of which no two are the same.
pub(crate) struct Pack<'a> {
    pub(crate) task: &'a dyn Task,
    pub(crate) seed: u64,
    pub(crate) tests: Vec<Test>,
    coverage: Coverage,
}

impl<'a> Pack<'a> {
    /// The samples, all that the problem plans, a test for each bound that those miss, and a
    /// random one for each bias at least.
    pub(crate) fn new(task: &'a dyn Task, seed: u64, samples: Vec<Input>) -> Result<Self, Flaw> {
        let mut pack = Self { task, seed, tests: Vec::new(), coverage: Coverage::default() };
        samples.into_iter().for_each(|input| pack.add("sample", "a sample".to_owned(), input));
        for (name, input) in task.pack(&mut contents(seed))? {
            let reason = format!("planned, as {}", name.replace('-', ", "));
            pack.add(name, reason, input);
        }
        if task.has_a_validator() {
            let taken: Vec<Input> = pack.tests.iter().map(|test| test.input.clone()).collect();
            for input in nursery::raised(task, seed, &taken)? {
                pack.add("grown", "grown from what the validator takes".to_owned(), input);
            }
        }
        pack.reach_the_bounds()?;
        let wanted = FEWEST_TESTS.max(pack.tests.len() + Bias::ALL.len());
        for number in 1..=RANDOM_TRIES {
            let Some(input) = pack.at_random(seed, number)? else { break };
            if pack.position(&input).is_none() {
                pack.add(&format!("random-{number}"), "drawn at random".to_owned(), input);
            }
            if pack.tests.len() >= wanted {
                break;
            }
        }
        Ok(pack)
    }

    /// A pack that has other tests can do without, if the validator rejects all.
    fn at_random(&self, seed: u64, number: u64) -> Result<Option<Input>, Flaw> {
        match try_at_random(self.task, seed, number)? {
            Err(flaw) if self.tests.is_empty() => Err(flaw),
            drawn => Ok(drawn.ok()),
        }
    }

    fn reach_the_bounds(&mut self) -> Result<(), Flaw> {
        for number in 0..RANDOM_TRIES + LARGE_TRIES {
            let (missed, mut choices) = (self.missed(), Choices::seeded(!self.seed, number));
            let input = match number {
                _ if missed.is_empty() => break,
                ..RANDOM_TRIES => match self.at_random(!self.seed, number)? {
                    None => break,
                    input => input,
                },
                _ => self.task.follow_recipe(&Recipe::largest(number, &mut choices))?,
            };
            let Some(input) = input else { continue };
            let own = self.reach_of(&input);
            let new = own.marks().filter(|&(name, count)| count > 0 && missed.contains(name));
            let new: Vec<&str> = new.map(|it| it.0).collect();
            if !new.is_empty() {
                self.add("bounds", format!("reaches {}", new.join(", ")), input);
            }
        }
        Ok(())
    }

    fn reach_of(&self, input: &Input) -> Coverage {
        let mut coverage = Coverage::default();
        self.task.split(input).iter().for_each(|case| self.task.tally(case, &mut coverage));
        coverage
    }

    fn position(&self, input: &Input) -> Option<usize> {
        let text = input.text();
        self.tests.iter().position(|test| test.input.text() == text)
    }

    /// Adds a test, or another reason to one that is there.
    pub(crate) fn add(&mut self, name: &str, reason: String, input: Input) {
        if let Some(index) = self.position(&input) {
            let reasons = &mut self.tests[index].reasons;
            reasons.extend((!reasons.contains(&reason)).then_some(reason));
        } else {
            self.coverage.add(self.reach_of(&input));
            self.tests.push(Test { name: name.to_owned(), reasons: vec![reason], input });
        }
    }

    /// Drops those of the random tests that are `unwanted`, by their indices, while it has enough others.
    pub(crate) fn thin(&mut self, unwanted: impl DoubleEndedIterator<Item = usize>) {
        for index in unwanted.rev() {
            if self.tests.len() > FEWEST_TESTS && self.tests[index].name.starts_with("random") {
                self.tests.remove(index);
            }
        }
        self.coverage = Coverage::default();
        for index in 0..self.tests.len() {
            self.coverage.add(self.reach_of(&self.tests[index].input));
        }
    }

    /// The bounds and the forms that no test reaches.
    pub(crate) fn missed(&self) -> BTreeSet<String> {
        self.coverage.marks().filter(|it| it.1 == 0).map(|(name, _)| name.to_owned()).collect()
    }

    /// The name of each test's files, without their extensions.
    pub(crate) fn stems(&self) -> Vec<String> {
        let digits = self.tests.len().to_string().len();
        (1..)
            .zip(&self.tests)
            .map(|(number, test)| format!("{number:0digits$}-{}", test.name))
            .collect()
    }
}
