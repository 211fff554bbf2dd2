//! Searching and shrinking at the command line: with saved inputs, progress and Ctrl-C.

use std::path::{Path, PathBuf};

use super::args::SearchOptions;
use super::terminal::Progress;
use super::{Context, Error, terminal};
use crate::harness::parallel::all_cores;
use crate::harness::plan::Plan;
use crate::harness::{Found, Halt, Search, Searched, Store, Tester};
use crate::problem::{Coverage, Task};
use crate::report::flaw;
use crate::text::{escape, plural};

const DEFAULT_OUT: &str = ".deckcheck";

pub(super) fn store(out: Option<&PathBuf>) -> Store {
    Store::new(out.map_or(Path::new(DEFAULT_OUT), |out| out))
}

pub(super) struct Hunt<'a, T> {
    pub(super) task: &'a T,
    pub(super) store: Option<Store>,
    pub(super) context: &'a Context,
}

/// How a search ended, if it came to a verdict.
pub(super) enum Catch<Input> {
    Nothing { coverage: Coverage, unfinished: Vec<(&'static str, u64, u64)> },
    Failure { found: Found<Input>, cases: u64 },
}

impl<T: Task> Hunt<'_, T> {
    /// The saved inputs. If they `must_be_legal`, only those that the judge could give.
    pub(super) fn saved(&self, must_be_legal: bool) -> Vec<T::Input> {
        let Some(store) = &self.store else { return Vec::new() };
        let skip =
            |reason: &dyn std::fmt::Display| terminal::warn(&format!("{reason}; it is skipped"));
        let mut inputs = Vec::new();
        for (path, input) in store.inputs(self.task, |error| skip(&error)) {
            if must_be_legal && !self.task.is_legal(&input) {
                skip(&format_args!("{} is outside the judge's range", path.display()));
            } else {
                inputs.push(input);
            }
        }
        inputs
    }

    pub(super) fn search(
        &self,
        (search, options): (Search, &SearchOptions),
        saved: &[T::Input],
        plan: Plan<'_, T::Input>,
        tester: &dyn Tester<T::Input>,
    ) -> Result<Catch<T::Input>, Error> {
        let (seed, total) = (search.seed(), search.length());
        let progress = self.progress(&format!("seed {seed}, cases"), total);
        let search = search.jobs(options.jobs.unwrap_or(all_cores()));
        let Searched { cases, coverage, unfinished, found } =
            search.follow(self.task, saved, plan, tester, &progress);
        drop(progress);
        match found {
            Ok(None) => Ok(Catch::Nothing { coverage, unfinished }),
            Ok(Some(found)) => Ok(Catch::Failure { found, cases }),
            Err(halt) => {
                let (name, passed) = (escape(self.task.name()), plural(cases, "case"));
                terminal::tell(&format!(
                    "{name}: no verdict, after {passed} passed (seed {seed})\n"
                ));
                Err(self.halted(halt))
            }
        }
    }

    /// The error for a halt. The input of a flaw is kept.
    pub(super) fn halted(&self, halt: Halt) -> Error {
        match halt {
            Halt::Flawed(flaw) => Error::Reported(flaw::describe(&flaw, self.store.as_ref())),
            halt => halt.into(),
        }
    }

    pub(super) fn progress(&self, doing: &str, total: Option<u64>) -> Progress<'_> {
        self.context.terminal.progress(escape(&format!("{}, {doing}", self.task.name())), total)
    }
}
