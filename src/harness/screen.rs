//! Trying many candidates of shrinking in one run, where an input may hold many cases.
//!
//! Shrinking ends on long lists of candidates that nearly all pass. One file of a thousand of them
//! costs an outside program little more than a file of one.

use std::ops::ControlFlow;

use super::Halt;
use crate::problem::{Input, Task};

/// The next candidates that `task` will offer for `input`, if all pass: those that are `wanted`
/// and hold one case, and at most `count`.
pub(super) fn upcoming(
    task: &dyn Task,
    input: &Input,
    count: usize,
    mut wanted: impl FnMut(&Input) -> bool,
) -> Vec<Input> {
    let mut candidates = Vec::new();
    _ = task.reduce(input, &mut |candidate| {
        if task.split(&candidate).len() == 1 && wanted(&candidate) {
            candidates.push(candidate);
        }
        if candidates.len() < count { ControlFlow::Continue(false) } else { ControlFlow::Break(()) }
    });
    candidates
}

/// How many of `cases`, from the first on, pass. `passes` runs several as one input.
pub(super) fn passing<Case>(
    cases: &[Case],
    mut passes: impl FnMut(&[Case]) -> Result<bool, Halt>,
) -> Result<usize, Halt> {
    if cases.is_empty() || passes(cases)? {
        return Ok(cases.len());
    }
    let (mut start, mut end) = (0, cases.len());
    while end - start > 1 {
        let middle = start.midpoint(end);
        if passes(&cases[start..middle])? {
            start = middle;
        } else {
            end = middle;
        }
    }
    Ok(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_case_that_fails_is_found() {
        let cases: Vec<u32> = (0..100).collect();
        for wrong in [0, 1, 57, 99, 100] {
            let passes = |group: &[u32]| Ok(group.iter().all(|&it| it != wrong && it != wrong + 9));
            assert_eq!(passing(&cases, passes).unwrap(), wrong as usize);
        }
    }
}
