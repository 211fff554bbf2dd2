//! An outside program that helps to test: a reference, a checker, a validator, a generator or a map.

use std::ffi::OsString;
use std::fmt::{self, Display, Formatter};
use std::path::Path;
use std::sync::OnceLock;
use std::time::Duration;

use super::outputs::MOST_OUTPUT as OUTPUT;
use super::{notes, sanitizers, symptoms};
use crate::harness::{Halt, Lapse, Warning, supervise};
use crate::program::{
    Allowance, BuildError, BuildOptions, Built, Call, Files, Flavor, Limit, Manner, Run, Runner,
    Source, build,
};

const MEMORY_MIB: u64 = 2048;

/// The time that any of them may use, but for a reference during a search. By default it is 30 s.
pub(super) fn patience() -> Duration {
    3 * supervise::patience()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Reference,
    Validator,
    Generator,
    Map,
    Checker,
    Interactor,
}

impl Display for Role {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

pub(crate) struct Tool<'a> {
    pub(crate) role: Role,
    pub(super) runner: &'a Runner<'a>,
    pub(super) built: Built,
    /// Its role and its name, as in `the reference brute.py`.
    pub(super) title: String,
    /// Its build with the sanitizers, made when it is first wanted, if it is in C or C++.
    sanitized: OnceLock<Option<Result<Built, BuildError>>>,
}

impl<'a> Tool<'a> {
    /// A reference may use the judge's `files`.
    pub(crate) fn build(
        runner: &'a Runner<'a>,
        role: Role,
        path: &Path,
        files: &Files,
    ) -> Result<Self, BuildError> {
        let files = if role == Role::Reference { files.clone() } else { Files::NONE };
        let options =
            BuildOptions { files: &Files { are_optional: true, ..files }, ..BuildOptions::PLAIN };
        let mut built = build(runner, &Source::Words(path), options)?;
        built.fit_to_memory(MEMORY_MIB / 2, false);
        if matches!(role, Role::Checker | Role::Interactor) {
            built.put_options_last();
        }
        let title = format!("the {role} {}", built.name);
        Ok(Self { role, runner, built, title, sanitized: OnceLock::new() })
    }

    pub(super) fn call<'c>(&'c self, arguments: &'c [OsString], time: Duration) -> Call<'c> {
        let allowance = Allowance { time, memory: Some(MEMORY_MIB << 20), output: OUTPUT };
        Call { program: &self.built, arguments, allowance }
    }

    pub(super) fn run(
        &self,
        arguments: &[OsString],
        input: &[u8],
        time: Duration,
    ) -> Result<Run, Halt> {
        let call = self.call(arguments, time);
        let mut run = self.runner.run(call, input, Manner::Quick)?;
        let is_an_opinion =
            matches!(self.role, Role::Validator | Role::Checker) && !symptoms::has_thrown(&run);
        if !run.succeeded() && !is_an_opinion {
            run = self.runner.confirm(call, input, run)?;
        }
        symptoms::check_start(&run, &self.title)?;
        Ok(run)
    }

    /// A fault of memory that shows when `run` calls its build with the sanitizers.
    pub(super) fn fault_of_memory(
        &self,
        run: impl FnOnce(Call<'_>) -> Result<Run, Halt>,
    ) -> Result<Option<Lapse>, Halt> {
        let make = || self.built.again(self.runner, Flavor::Unasserted);
        let built = self.sanitized.get_or_init(|| self.built.is_c_family().then(make).flatten());
        let (Some(Ok(program)), Some(source)) = (built, &self.built.native) else {
            return Ok(None);
        };
        let run = run(Call { program, ..self.call(&[], supervise::patience()) })?;
        Ok(sanitizers::lapses(&run, &source.path).into_iter().find(|it| it.is_of_memory))
    }

    /// Says so, if it could not be looked into.
    pub(super) fn warning(&self) -> Option<Warning> {
        let error = self.sanitized.get()?.as_ref()?.as_ref().err()?;
        Some(sanitizers::unavailable(&self.title, error))
    }
}

/// How a run failed, and what it said.
pub(super) fn mishap(run: &Run) -> String {
    let ending = match run.killed {
        Some(Limit::Time | Limit::Sleep | Limit::Moot) => "It ran out of time.".to_owned(),
        Some(Limit::Deadlock) => notes::DEADLOCK.to_owned(),
        Some(Limit::Clog) => notes::CLOG.to_owned(),
        Some(Limit::Memory) => format!("It used more than {MEMORY_MIB} MiB of memory."),
        Some(Limit::Output) => format!("It printed more than {} MiB.", OUTPUT >> 20),
        None => notes::ending(run),
    };
    [vec![ending], notes::standard_error(run)].concat().join("\n")
}
