//! Inputs for a problem setter: one at random, or a whole test pack.

use super::plan::contents;
use crate::problem::{Bias, Choices, Flaw, Task};

/// The fewest tests in a pack. Random ones fill what the problem's own plan leaves.
const FEWEST_TESTS: usize = 30;

/// The legal input with this number among those of `seed`.
pub(crate) fn random_input<T: Task>(task: &T, seed: u64, number: u64) -> Result<T::Input, Flaw> {
    let bias = Bias::ALL[number as usize % Bias::ALL.len()];
    let mut choices = Choices::seeded(seed, number).biased(bias).contents();
    let cases = choices.size(1..=task.batch());
    let first = task.draw(&mut choices)?;
    let others = (1..cases).map(|_| task.draw(&mut choices)).collect::<Result<_, _>>()?;
    Ok(task.join(first, others))
}

/// The tests of a pack: all that the problem plans, and then a random one for each bias at least.
pub(crate) fn pack<T: Task>(task: &T, seed: u64) -> Result<Vec<(String, T::Input)>, Flaw> {
    let mut tests = task.pack(&mut contents(seed))?;
    let random = FEWEST_TESTS.saturating_sub(tests.len()).max(Bias::ALL.len());
    for number in 1..=random as u64 {
        tests.push((format!("random-{number}"), random_input(task, seed, number)?));
    }
    Ok(tests)
}
