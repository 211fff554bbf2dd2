//! Undefined behaviour: inputs at the bounds for the sanitizers, and what follows from their finds.

use std::time::Duration;

use super::{Campaign, Finding};
use crate::harness::blame::Blame;
use crate::harness::plan::contents;
use crate::harness::{
    Budget, End, Failure, Found, Halt, Lapse, Scope, Sighting, Tally, Topic, Warning,
};
use crate::problem::{Flaw, Input, Measurements, Recipe, Verdict};

/// How many of the saved inputs, of the boundaries and of a pack's longest are inspected.
const SAVED: usize = 16;
const BOUNDARIES: usize = 8;
const LONGEST: usize = 2;

/// How many finds are shrunk; and how far, if they are mere warnings.
const SHRUNK: usize = 3;
const WARNING_RUNS: u64 = 200;
const WARNING_TIME: Duration = Duration::from_secs(2);
const HARMLESS: &str = "It did no harm in this run, but on the judge it may.";

/// What comes of the sanitizers' finds.
pub(super) enum Upshot {
    /// On an input that shows one, the subject fails outright.
    Fails(Found),
    Undefined(Box<Finding>),
    Warnings(Vec<Warning>),
}

fn failure(lapse: &Lapse) -> Failure {
    let failure = Failure::new(Verdict::UndefinedBehaviour, String::new(), String::new());
    Failure { line: lapse.line, ..failure }
        .noting(format!("Undefined behaviour {}.", lapse.account))
}

pub(super) fn warning(Sighting { lapse, input }: &Sighting) -> Warning {
    let message = format!("undefined behaviour {}. It shows on this input:", lapse.account);
    Warning { topic: Topic::UndefinedBehaviour, message, input: Some(input.text().to_owned()) }
}

impl Campaign<'_> {
    /// The plainest recipe at full size, and then with more and more of its first sizes at their
    /// least, until each size has been at its bound: a sum lets N be largest only where T is 1.
    /// Also gives how far they go together.
    pub(super) fn largest(
        &self,
        is_unconditional: bool,
    ) -> Result<(Vec<Input>, Measurements), Flaw> {
        const MOST_SIZES: u8 = 4;
        let (mut inputs, mut all) = (Vec::new(), Measurements::default());
        for least in 0..MOST_SIZES {
            let recipe = Recipe { least, is_unconditional, ..Recipe::new(0, Recipe::FULL) };
            let Some(input) = self.task.follow_recipe(&recipe)? else { continue };
            all.widen(&self.task.measurements(&input).unwrap_or_default());
            inputs.push(input);
            if all.sizes().skip(usize::from(least) + 1).all(|it| it.most >= it.bound) {
                break;
            }
        }
        Ok((inputs, all))
    }

    /// Has the sanitizers look at the `saved` inputs, and at some that are at the bounds.
    pub(super) fn inspect_the_bounds(
        &self,
        seed: u64,
        saved: &[Input],
        is_wanted: impl Fn() -> bool,
    ) -> Result<Tally, Halt> {
        let boundaries = self.task.boundaries(&mut contents(seed))?.into_iter().map(|it| it.1);
        let (mut largest, _) = self.largest(false)?;
        largest.extend(self.task.follow_recipe(&Recipe::new(Recipe::EXTREME, Recipe::FULL))?);
        if largest.is_empty() {
            largest.extend(self.task.pack(&mut contents(seed))?.into_iter().map(|it| it.1));
            largest.sort_by_cached_key(|input| input.text().len());
            largest.drain(..largest.len().saturating_sub(LONGEST));
        }
        let inputs =
            saved.iter().take(SAVED).cloned().chain(boundaries.take(BOUNDARIES)).chain(largest);
        let mut tally = Tally::default();
        for input in inputs.take_while(|_| is_wanted()) {
            tally.sight(&input, &self.tester.inspect(&input)?);
        }
        Ok(tally)
    }

    /// Shrinks the sanitizers' finds, and has their answers judged. Unless one `may_fail`, as in a
    /// pack, it is at most a warning.
    pub(super) fn weigh(&self, tally: &Tally, may_fail: bool) -> Result<Upshot, Halt> {
        let (tester, mut warnings) = (self.tester, Vec::new());
        for sighting @ Sighting { lapse, input } in tally.sightings().take(SHRUNK) {
            let is_a_failure =
                may_fail && (lapse.is_of_memory || tester.scope() == Scope::Unjudged);
            let mut budget = Budget { repeats: false, ..self.budget };
            if !is_a_failure {
                (budget.runs, budget.time) =
                    (budget.runs.min(WARNING_RUNS), budget.time.and(Some(WARNING_TIME)));
            }
            let kind = |lapse: &Lapse| (lapse.is_of_memory, lapse.line);
            let shows_it_again = |input: &Input| {
                Ok(tester.inspect(input)?.iter().find(|it| kind(it) == kind(lapse)).map(failure))
            };
            let found = Found { input: input.clone(), failure: failure(lapse) };
            let reduced = self.against(&shows_it_again).shrink(found.into(), budget);
            if !matches!(reduced.end, End::Halted(_)) {
                for input in [&reduced.best.input, input] {
                    if let Some(failure) = tester.test(input)? {
                        return Ok(Upshot::Fails(Found { input: input.clone(), failure }));
                    }
                }
            }
            if is_a_failure {
                let mut finding = self.against(&shows_it_again).conclude(reduced);
                finding.blame = Blame::Subject(tester.name());
                finding.failure.notes.push(HARMLESS.to_owned());
                let others = tally.sightings().filter(|it| it.lapse.line != lapse.line);
                finding.warnings =
                    tester.warnings().into_iter().chain(others.map(warning)).collect();
                return Ok(Upshot::Undefined(finding.into()));
            } else if let End::Halted(halt) = reduced.end {
                return Err(halt);
            }
            // The account names values, so it must be that of the shrunk input.
            let mut shrunk = Tally::default();
            shrunk.sight(&reduced.best.input, &tester.inspect(&reduced.best.input)?);
            let again = shrunk.sightings().find(|it| it.lapse.line == lapse.line);
            warnings.push(warning(again.unwrap_or(sighting)));
        }
        warnings.extend(tally.sightings().skip(SHRUNK).map(warning));
        Ok(Upshot::Warnings(warnings))
    }
}
