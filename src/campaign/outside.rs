//! Campaigns against an outside program: the search that learns, and the verdict that it has earned.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use super::lacks::{Lack, lack_of_room, monotony};
use super::lapses::{Upshot, warning};
use super::{Campaign, Conclusion, Examined};
use crate::harness::learn::Learner;
use crate::harness::parallel::joined;
use crate::harness::plan::Plan;
use crate::harness::press::Press;
use crate::harness::{Budget, Found, Halt, Observation, Purpose, Search, Searched, Tally};
use crate::problem::{Input, Technique};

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
        search: Search,
        terms: Terms,
        samples: &[Input],
    ) -> Result<Conclusion, Halt> {
        // A search that no clock steers must end on the same input each time.
        if search.length().is_some() && self.budget.is_impatient {
            let budget = Budget { is_impatient: false, ..self.budget };
            return Self { budget, ..*self }.check(search, terms, samples);
        }
        let first = [samples, &self.saved(true)?].concat();
        let start = Instant::now();
        let mut learner = Learner::new(self.task, self.tester, search)?;
        let mut searched = self.learn(search, terms, &first, &mut learner)?;
        let mut lacks = Vec::new();
        if searched.found.is_none() && terms != Terms::Pack {
            let start = (terms == Terms::Default).then_some(start);
            lacks = self.make_up(&mut searched, search, start, &mut learner)?;
        }
        let upshot = match searched.found.take() {
            Some(found) => Upshot::Fails(found),
            None => self.weigh(&searched.tally, terms != Terms::Pack)?,
        };
        let finding = match upshot {
            Upshot::Fails(found) => {
                let mut finding = self.pursue_the_smallest(search, found);
                finding.warnings.extend(searched.tally.sightings().map(warning));
                finding
            }
            Upshot::Undefined(finding) => *finding,
            Upshot::Warnings(warnings) => {
                let mut pass = self.pass(search, &first, searched)?;
                let is_said = lacks.iter().any(|it| matches!(it, Lack::SameAnswer(_)));
                pass.warnings.extend(monotony(&pass.evidence).filter(|_| !is_said));
                pass.warnings.extend(lack_of_room(&pass.evidence).chain(warnings));
                (pass.samples, pass.lacks) = (samples.len() as u64, lacks);
                return Ok(Conclusion::Passed(pass));
            }
        };
        Ok(finding.found_by(search.seed, searched.cases))
    }

    /// Runs one input, also under the sanitizers, and pursues its failure.
    pub(crate) fn check_one(&self, input: Input) -> Result<Examined, Halt> {
        let Observation { failure, is_compared, .. } =
            self.tester.observe(&input, Purpose::Search)?;
        if let Some(failure) = failure {
            return Ok(Examined::Fails(self.pursue(Found { input, failure }).into()));
        }
        let mut tally = Tally::default();
        tally.sight(&input, &self.tester.inspect(&input)?);
        Ok(match self.weigh(&tally, true)? {
            Upshot::Fails(found) => Examined::Fails(self.pursue(found).into()),
            Upshot::Undefined(finding) => Examined::Fails(finding),
            Upshot::Warnings(warnings) => Examined::Passes { is_compared, warnings },
        })
    }

    /// The search itself. Unless it fails, the sanitizers have also seen the bounds by its end.
    fn learn(
        &self,
        search: Search,
        terms: Terms,
        first: &[Input],
        learner: &mut Learner<'_>,
    ) -> Result<Searched, Halt> {
        let ((is_searching, ended), is_wanted) = (mpsc::channel::<()>(), &AtomicBool::new(true));
        let delay = search.time.map_or(Duration::MAX, |it| it.mul_f64(INSPECTION_FROM));
        let inspect = move || {
            _ = ended.recv_timeout(delay);
            let is_wanted = || is_wanted.load(Relaxed);
            is_wanted().then(|| self.inspect_the_bounds(search.seed, first, is_wanted))
        };
        let (searched, inspected) = thread::scope(|scope| {
            let inspection = (self.tester.has_sanitizers() && terms != Terms::Pack)
                .then(|| scope.spawn(inspect));
            let searched = match terms {
                // A file of many cases would be cut in two, and such a problem repeats none anyway.
                Terms::User if search.length().is_some() && self.task.batch() == 1 => {
                    self.spend(search, first, learner)
                }
                _ => self.search(search, first, learner),
            };
            is_wanted.store(searched.as_ref().is_ok_and(|it| it.found.is_none()), Relaxed);
            drop(is_searching);
            (searched, inspection.and_then(joined))
        });
        let mut searched = searched?;
        if let Some(inspected) = inspected.filter(|_| searched.found.is_none()) {
            searched.tally.add(inspected?);
        }
        let rest = |searched: &Searched| search.of(search.cases.saturating_sub(searched.cases));
        if let Some(time) = search.time.filter(|_| searched.found.is_none()) {
            let rest = rest(&searched).within(time / 2);
            searched.extend(learner.finishing(|it| self.search(rest, &[], it))?);
        }
        let finalists = learner.finalists();
        if searched.found.is_none() && !finalists.is_empty() {
            searched.extend(self.search(rest(&searched), &[], &mut Plan::of(finalists))?);
        }
        if searched.found.is_none()
            && terms == Terms::Default
            && Technique::Pressing.is_on()
            && let Some(time) = search.time
            && let Some(slowest) = searched.tally.slowest()
            && self.tester.time_limit().is_some_and(|limit| 2 * slowest.0 > limit)
        {
            let mut press = Press::new(self.task, slowest, search.seed);
            searched.extend(self.search(rest(&searched).within(time), &[], &mut press)?);
        }
        Ok(searched)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::harness::{Cost, End, Failure, Monitor, Tester};
    use crate::problem::{Choices, Flaw, ParseError, Problem, Scanner, Verdict, task};

    /// As a problem, a number. As a subject, it is always right and answers with its input.
    struct Echo;

    impl Problem for Echo {
        const NAME: &str = "echo";
        type Input = u64;
        type Answer = u64;

        fn parse(scanner: &mut Scanner<'_>) -> Result<u64, ParseError> {
            scanner.number("x", 0..=u64::MAX)
        }
        fn print(x: &u64) -> String {
            format!("{x}\n")
        }
        fn generate(choices: &mut Choices) -> u64 {
            choices.between(0..=u64::MAX)
        }
        fn shrink(_: &u64) -> impl Iterator<Item = u64> {
            std::iter::empty()
        }
        fn reference(x: &u64) -> u64 {
            *x
        }
        fn fast(x: &u64) -> u64 {
            *x
        }
    }

    impl Tester for Echo {
        fn observe(&self, input: &Input, _purpose: Purpose) -> Result<Observation, Halt> {
            let (cost, answer) = (Some(Cost::default()), Some(input.text().to_owned()));
            Ok(Observation { cost, answer, is_compared: true, ..Observation::default() })
        }
    }

    /// As a monitor it has been interrupted, and as a subject it fails for that reason.
    struct Stopped;

    impl Monitor for Stopped {
        fn should_stop(&self) -> bool {
            true
        }
    }

    impl Tester for Stopped {
        fn observe(&self, _input: &Input, _purpose: Purpose) -> Result<Observation, Halt> {
            Err(Flaw::new("the reference", "it was ended").into())
        }
    }

    #[test]
    fn no_part_is_blamed_for_an_interruption() {
        let (task, budget) = (task::<Echo>(), Budget::OUTSIDE);
        let input = task.draw(&mut Choices::seeded(0, 0)).unwrap();
        let failure = Failure::new(Verdict::WrongAnswer, String::new(), String::new());
        let campaign = Campaign { monitor: &Stopped, budget, ..Campaign::new(task, &Stopped) };
        let end = campaign.pursue(Found { input, failure }).end;
        assert!(matches!(end, End::Halted(Halt::Interrupted)), "{end:?}");
    }

    #[test]
    fn only_a_default_search_goes_on_for_what_it_lacks() {
        let search = Search::new(1, u64::MAX).within(Duration::ZERO);
        let outcome = |terms| match Campaign::new(task::<Echo>(), &Echo).check(search, terms, &[]) {
            Ok(Conclusion::Passed(pass)) => (pass.verdict(), pass.evidence.judged.different()),
            _ => panic!("nothing fails"),
        };
        assert_eq!(
            [Terms::User, Terms::Default].map(outcome),
            [("inconclusive", 1), ("accepted", 200)]
        );
    }
}
