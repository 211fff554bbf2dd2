//! Campaigns against an outside program: the search that learns, and what follows from its finds.

use std::time::Duration;

use super::{Campaign, Conclusion};
use crate::harness::learn::{Learner, Lessons};
use crate::harness::{Budget, Failure, Found, Halt, Probe, Purpose, Search, Tester, Warning};
use crate::problem::{Recipe, Rules, Task, Verdict};

/// How many warnings have their inputs shrunk, and how far.
const SHRUNK_WARNINGS: usize = 3;
const WARNING_BUDGET: Budget =
    Budget { runs: 200, time: Some(Duration::from_secs(2)), ..Budget::AMPLE };

impl<T: Task> Campaign<'_, T> {
    /// Searches from the `samples` and the saved inputs on. If it `memorises`, a pass leaves what it
    /// has learned for the next search.
    pub(crate) fn check(
        &self,
        search: Search,
        samples: Vec<T::Input>,
        tester: &dyn Tester<T::Input>,
        memorises: bool,
    ) -> Result<Conclusion, Halt> {
        let (sampled, first) = (samples.len() as u64, [samples, self.saved(true)?].concat());
        let lessons = if search.length().is_none() { self.recall()? } else { Lessons::default() };
        let resumed = (lessons.inputs.len() + lessons.recipes.len()) as u64;
        let mut learner = Learner::new(self.task, tester, search, lessons)?;
        let searched = self.search(search, &first, &mut learner, tester);
        let has_found_nothing = matches!(searched, Err(Halt::Interrupted))
            || searched.as_ref().is_ok_and(|it| matches!(it.found, Ok(None)));
        if memorises && has_found_nothing {
            self.memorise(learner.lessons());
        }
        let mut searched = searched?;
        let mut found = std::mem::replace(&mut searched.found, Ok(None))?;
        for warning in searched.warnings.iter_mut().take(SHRUNK_WARNINGS) {
            found = if found.is_none() { self.shrink_warning(warning, tester)? } else { found };
        }
        if found.is_none() {
            found = self.at_full_size(&mut searched.heaviest, tester)?;
        }
        let Some(found) = found else {
            let mut pass = self.pass(search, &first, searched, tester)?;
            (pass.samples, pass.resumed) = (sampled, resumed);
            return Ok(Conclusion::Passed(pass));
        };
        let mut finding = self.pursue_the_smallest(search, tester, found);
        finding.warnings.extend(searched.warnings);
        Ok(finding.found_by(search.seed(), searched.cases))
    }

    /// Runs those of the `heaviest` inputs again at full size that were only being screened.
    fn at_full_size(
        &self,
        heaviest: &mut Vec<T::Input>,
        tester: &dyn Tester<T::Input>,
    ) -> Result<Option<Found<T::Input>>, Halt> {
        let mut recipes: Vec<Recipe> =
            heaviest.iter().filter_map(|it| self.task.portrait(it)?.recipe).collect();
        recipes.dedup();
        for recipe in recipes.iter().filter(|it| it.scale < Recipe::FULL) {
            let Some(input) = self.task.cook(&recipe.at(Recipe::FULL))? else { continue };
            let purpose = Purpose::COST;
            match tester.observe(&input, purpose)?.failure {
                Some(failure) => return Ok(Some(Found { input, failure })),
                None => heaviest.push(input),
            }
        }
        Ok(None)
    }

    /// Shrinks the input of a warning. On the result, the subject may turn out to fail outright.
    fn shrink_warning(
        &self,
        warning: &mut Warning,
        tester: &dyn Tester<T::Input>,
    ) -> Result<Option<Found<T::Input>>, Halt> {
        let Some(Ok(input)) =
            warning.input.as_ref().map(|it| self.task.read(it.as_bytes(), Rules::Lenient))
        else {
            return Ok(None);
        };
        let look = |input: &T::Input, compares: bool| {
            let seen =
                tester.observe(input, Purpose::Explore { probe: Probe::Sanitizers, compares })?;
            Ok::<_, Halt>((
                seen.warnings.into_iter().find(|it| it.line == warning.line),
                seen.failure,
            ))
        };
        let failure = || Failure::new(Verdict::RuntimeError, String::new(), String::new());
        let warns = |input: &T::Input| Ok(look(input, false)?.0.map(|_| failure()));
        let budget = Budget { runs: WARNING_BUDGET.runs.min(self.budget.runs), ..WARNING_BUDGET };
        let input = self.shrink(&warns, Found { input, failure: failure() }, budget).best.input;
        let (shrunk, failure) = look(&input, true)?;
        *warning = shrunk.unwrap_or_else(|| warning.clone());
        Ok(failure.map(|failure| Found { input, failure }))
    }
}
