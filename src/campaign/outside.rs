//! Campaigns against an outside program: the search that learns, and the verdict that it has earned.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::lacks::{Lack, monotony};
use super::lapses::{Upshot, warning};
use super::{Campaign, Conclusion, Examined};
use crate::harness::learn::Learner;
use crate::harness::plan::Plan;
use crate::harness::{Found, Halt, Observation, Purpose, Search, Searched, Tally, Tester};
use crate::problem::Input;

/// The part of a timed search after which the sanitizers get the inputs at the bounds, beside it.
const INSPECTION_FROM: f64 = 0.5;

/// Who has set a search's budget, or what for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Terms {
    /// Nobody, so it goes on while it lacks evidence.
    Default,
    User,
    /// Only what a judge would see is a failure, and no pass is claimed.
    Pack,
}

impl Campaign<'_> {
    /// Searches from the `samples` and the saved inputs on.
    pub(crate) fn check(
        &self,
        (search, terms): (Search, Terms),
        samples: Vec<Input>,
        tester: &dyn Tester,
    ) -> Result<Conclusion, Halt> {
        let (sampled, first) = (samples.len() as u64, [samples, self.saved(true)?].concat());
        let start = Instant::now();
        let mut searched = self.learn((search, terms), &first, tester)?;
        let mut lacks = Vec::new();
        if searched.has_passed() && terms != Terms::Pack {
            let start = (terms == Terms::Default).then_some(start);
            lacks = self.make_up(&mut searched, (search, start), tester)?;
        }
        let upshot = match std::mem::replace(&mut searched.found, Ok(None))? {
            Some(found) => Upshot::Fails(found),
            None => self.weigh(&searched.tally, tester, terms != Terms::Pack)?,
        };
        let finding = match upshot {
            Upshot::Fails(found) => {
                let mut finding = self.pursue_the_smallest(search, tester, found);
                finding.warnings.extend(searched.tally.sightings().map(warning));
                finding
            }
            Upshot::Undefined(finding) => *finding,
            Upshot::Warnings(warnings) => {
                let mut pass = self.pass(search, &first, searched, tester)?;
                let is_said = lacks.iter().any(|it| matches!(it, Lack::SameAnswer(_)));
                pass.warnings.extend(monotony(&pass.evidence).filter(|_| !is_said));
                pass.warnings.extend(warnings);
                (pass.samples, pass.lacks) = (sampled, lacks);
                return Ok(Conclusion::Passed(pass));
            }
        };
        Ok(finding.found_by(search.seed(), searched.cases))
    }

    /// Runs one input, also under the sanitizers, and pursues its failure.
    pub(crate) fn check_one(&self, tester: &dyn Tester, input: Input) -> Result<Examined, Halt> {
        let Observation { failure, is_compared, .. } = tester.observe(&input, Purpose::Search)?;
        if let Some(failure) = failure {
            return Ok(Examined::Fails(self.pursue(tester, Found { input, failure }).into()));
        }
        let mut tally = Tally::default();
        tally.sight(&input, &tester.inspect(&input)?);
        Ok(match self.weigh(&tally, tester, true)? {
            Upshot::Fails(found) => Examined::Fails(self.pursue(tester, found).into()),
            Upshot::Undefined(finding) => Examined::Fails(finding),
            Upshot::Warnings(warnings) => Examined::Passes { is_compared, warnings },
        })
    }

    /// The search itself. Unless it fails, the sanitizers have also seen the bounds by its end.
    fn learn(
        &self,
        (search, terms): (Search, Terms),
        first: &[Input],
        tester: &dyn Tester,
    ) -> Result<Searched, Halt> {
        let mut learner = Learner::new(self.task, tester, search)?;
        let ((is_searching, ended), is_wanted) = (mpsc::channel::<()>(), &AtomicBool::new(true));
        let delay = search.duration().map_or(Duration::MAX, |it| it.mul_f64(INSPECTION_FROM));
        let inspect = move || {
            _ = ended.recv_timeout(delay);
            let is_wanted = || is_wanted.load(Relaxed);
            is_wanted().then(|| self.inspect_the_bounds((search.seed(), first), tester, is_wanted))
        };
        let (searched, inspected) = thread::scope(|scope| {
            let inspection =
                (tester.has_sanitizers() && terms != Terms::Pack).then(|| scope.spawn(inspect));
            let searched = match terms {
                // A file of many cases would be cut in two, and such a problem repeats none anyway.
                Terms::User if search.length().is_some() && self.task.batch() == 1 => {
                    self.spend(search, first, &mut learner, tester)
                }
                _ => self.search(search, first, &mut learner, tester),
            };
            is_wanted.store(searched.as_ref().is_ok_and(Searched::has_passed), Relaxed);
            drop(is_searching);
            let join = |it: thread::ScopedJoinHandle<'_, _>| {
                it.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
            };
            (searched, inspection.and_then(join))
        });
        let mut searched = searched?;
        if let Some(inspected) = inspected.filter(|_| searched.has_passed()) {
            searched.tally.add(inspected?);
        }
        let finalists = learner.finalists();
        if searched.has_passed() && !finalists.is_empty() {
            let finale = search.of(search.budget().saturating_sub(searched.cases));
            searched.extend(self.search(finale, &[], &mut Plan::of(finalists), tester)?);
        }
        Ok(searched)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Format;
    use crate::harness::Cost;

    /// Is always right, and answers with its input.
    struct Echo;

    impl Tester for Echo {
        fn observe(&self, input: &Input, _purpose: Purpose) -> Result<Observation, Halt> {
            let (cost, answer) = (Some(Cost::default()), Some(input.text().to_owned()));
            Ok(Observation { cost, answer, is_compared: true, ..Observation::default() })
        }
    }

    #[test]
    fn only_a_default_search_goes_on_for_what_it_lacks() {
        let format = Format::parse("a.format", b"1 <= x, y <= 1e9").unwrap();
        let search = Search::new(1, u64::MAX).within(Duration::ZERO);
        let outcome = |terms| match Campaign::new(&format.task(), None, &()).check(
            (search, terms),
            Vec::new(),
            &Echo,
        ) {
            Ok(Conclusion::Passed(pass)) => (pass.verdict(), pass.evidence.judged.different()),
            _ => panic!("nothing fails"),
        };
        assert_eq!(
            [Terms::User, Terms::Default].map(outcome),
            [("inconclusive", 1), ("accepted", 200)]
        );
    }
}
