//! Searches in rounds, each of which is spent on what a pass still lacks.

use std::time::{Duration, Instant};

use super::Campaign;
use super::lacks::{Assessor, Lack, large_recipe};
use crate::harness::learn::Learner;
use crate::harness::plan::Plan;
use crate::harness::{Halt, Search, Searched};
use crate::problem::{Choices, Input};

/// How long a default search may go on for what it lacks. With the last measurements, that is 30 s.
const LONGEST: Duration = Duration::from_secs(27);

/// The longest round that a clock ends.
const ROUND: Duration = Duration::from_secs(3);

/// The most new inputs in such a round. Each has its share of the round's draws to find one in.
const FRESH_IN_A_ROUND: u64 = 25;

impl Campaign<'_> {
    /// A search of so many cases. The learner repeats itself and goes past the reference, so the
    /// last cases are new ones that can be judged, if a pass would lack those.
    pub(super) fn spend(
        &self,
        whole: Search,
        first: &[Input],
        learner: &mut Learner<'_>,
    ) -> Result<Searched, Halt> {
        let (assessor, mut left) = (Assessor::new(*self, whole), whole.cases);
        // Not every new input can be judged after all.
        let spare = |left: u64, wanted: u64| left.saturating_sub(wanted + wanted / 4);
        let opening = spare(left, assessor.needed()).max(1);
        let mut searched = self.search(whole.of(opening), first, learner)?;
        left -= opening;
        for round in 0.. {
            if left == 0 || searched.found.is_some() {
                break;
            }
            let wanted = assessor.wanted(&searched.tally.evidence);
            let next = match spare(left, wanted) {
                0 => {
                    let evidence = &searched.tally.evidence;
                    let fresh = assessor.fresh(evidence, round, wanted.min(left))?.inputs;
                    let each = |number: u64| Ok(fresh[number as usize].clone());
                    match fresh.len() as u64 {
                        0 => self.search(whole.of(left), &[], learner)?,
                        all => self.search(whole.of(left), &[], &mut Plan::numbered(all, each))?,
                    }
                }
                spare => self.search(whole.of(spare), &[], learner)?,
            };
            left = left.saturating_sub(next.cases);
            searched.extend(next);
        }
        Ok(searched)
    }

    /// Searches on for what a pass lacks, if a clock that began at `start` allows. Gives what still does.
    pub(super) fn make_up(
        &self,
        searched: &mut Searched,
        first: Search,
        start: Option<Instant>,
        learner: &mut Learner<'_>,
    ) -> Result<Vec<Lack>, Halt> {
        let (assessor, task, cases) = (Assessor::new(*self, first), self.task, searched.cases);
        // A few costly runs may have used up all the time, and one round of cheap ones is often enough.
        let deadline = start.map(|start| (start + LONGEST).max(Instant::now() + ROUND));
        let mut round = 0;
        while searched.found.is_none() {
            let evidence = &searched.tally.evidence;
            let lacks = assessor.lacks(evidence, round)?;
            let Some(deadline) = deadline.filter(|_| !lacks.is_empty()) else {
                return Ok(assessor.unexcused(lacks)?);
            };
            let Some(left) = deadline.checked_duration_since(Instant::now()) else {
                return Ok(lacks);
            };
            let seed = first.seed.wrapping_add(round + 1);
            let search = Search { seed, cases: u64::MAX, ..first }.within(left.min(ROUND));
            let next = match lacks[0] {
                Lack::NoAnswers => return Ok(assessor.unexcused(lacks)?),
                _ if learner.is_growing() => {
                    learner
                        .keep_small(!lacks.iter().any(|it| matches!(it, Lack::KeptSmall { .. })));
                    self.search(search, &[], learner)?
                }
                Lack::FewCases { .. } => {
                    let count = assessor.wanted(evidence).min(FRESH_IN_A_ROUND);
                    let fresh = |step| assessor.first_fresh(evidence, round, (step, count));
                    self.search(search, &[], &mut Plan::numbered(count, fresh))?
                }
                Lack::SameAnswer(_) => {
                    let mut learner = Learner::new(task, self.tester, search)?.without_the_climb();
                    let fresh = assessor.fresh(evidence, round, FRESH_IN_A_ROUND)?.inputs;
                    self.search(search, &fresh, &mut learner)?
                }
                Lack::KeptSmall { .. } => {
                    let done = searched.cases - cases;
                    let large = |step: u64| match task.follow_recipe(&large_recipe(done + step))? {
                        Some(input) => Ok(input),
                        None => task.draw(&mut Choices::seeded(seed, done + step)),
                    };
                    self.search(search, &[], &mut Plan::numbered(u64::MAX, large))?
                }
            };
            searched.extend(next);
            round += 1;
        }
        Ok(Vec::new())
    }
}
