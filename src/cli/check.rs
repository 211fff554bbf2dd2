//! `check` and `shrink` for outside programs.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use super::args::{self, Check, Shrink, Shrinking};
use super::hunt::{self, Catch, Hunt};
use super::present::{self, Invocation, Searching};
use super::shell::{self, option, switch};
use super::{Context, Error, Status, files, terminal};
use crate::harness::plan::Plan;
use crate::harness::{Budget, End, Failure, Found, Search, Tester, reduce};
use crate::problem::{Judge, Problem, Task, Toolchain, Typed};
use crate::program::{BuildOptions, Built, Contestant, Judged, Runner, Source, build};
use crate::report::pass::Pass;
use crate::report::{Finding, first_failure};

/// With building and the last measurements, a default run then takes about 10 s.
const DEFAULT_DURATION: Duration = Duration::from_secs(8);

const DEFAULT_SHRINKING: Budget =
    Budget { runs: 20_000, time: Some(Duration::from_secs(30)), repeats: true, batches: true };

pub(super) fn check<P: Problem>(check: &Check, context: &Context) -> Result<Status, Error> {
    with_program::<P, _>(&check.program, check.search.out.as_ref(), context, |outside| {
        let (task, seed) = (outside.hunt.task, check.search.seed.unwrap_or(context.fresh_seed));
        if task.batch() < P::BATCH {
            let name = P::NAME;
            terminal::warn(&format!(
                "`join` and `split` of {name} lose cases; each input holds one"
            ));
        }
        outside
            .check(check, seed, Vec::new(), Plan::new(task, seed, task.batch())?, || Ok(Vec::new()))
    })
}

pub(super) fn shrink<P: Problem>(shrink: &Shrink, context: &Context) -> Result<Status, Error> {
    let input = files::read_input(&Typed::<P>::new(), &shrink.file)?;
    with_program::<P, _>(&shrink.program, shrink.out.as_ref(), context, |it| {
        it.shrink(shrink, input)
    })
}

/// Runs a program on one input.
pub(super) fn once<P: Problem>(
    program: &args::Program,
    input: &P::Input,
    context: &Context,
) -> Result<Option<Failure>, Error> {
    with_program::<P, _>(program, None, context, |outside| Ok(outside.tester.test(input)?))
}

fn with_program<P: Problem, R>(
    program: &args::Program,
    out: Option<&PathBuf>,
    context: &Context,
    work: impl FnOnce(&Outside<'_, Typed<P>>) -> Result<R, Error>,
) -> Result<R, Error> {
    context.terminal.catch_signals();
    let runner = Runner::new(&context.terminal.stop)?;
    let built = build_subject(&runner, program, P::TOOLCHAIN)?;
    let contestant = contestant(&runner, built, program, (P::JUDGE, P::TOOLCHAIN));
    work(&Outside {
        hunt: Hunt { task: &Typed::<P>::new(), store: Some(hunt::store(out)), context },
        tester: &Judged::<P>::new(&contestant),
        contestant: &contestant,
        problem: P::NAME.into(),
        arguments: arguments(program, out),
    })
}

pub(super) fn build_subject(
    runner: &Runner<'_>,
    program: &args::Program,
    toolchain: Toolchain,
) -> Result<Built, Error> {
    let source = match (&program.source, program.command.split_first()) {
        (Some(path), _) => Source::File(path),
        (None, Some((program, rest))) => Source::Command(program, rest),
        (None, None) => unreachable!("the grammar asks for one of them"),
    };
    let (standard, sanitize) = (program.standard.as_deref(), program.sanitize);
    let built = build(runner, &source, BuildOptions { toolchain, standard, sanitize })?;
    let name = shell::line(&words(program));
    built.warnings.iter().for_each(|warning| terminal::warn(&format!("{name}: {warning}")));
    Ok(built.named(name))
}

pub(super) fn contestant<'a>(
    runner: &'a Runner<'a>,
    built: Built,
    program: &args::Program,
    judge: (Judge, Toolchain),
) -> Contestant<'a> {
    Contestant::new(
        runner,
        built,
        judge,
        (program.time_limit, program.memory_limit),
        program.sanitize,
    )
}

/// The source, or the command.
fn words(program: &args::Program) -> Vec<OsString> {
    program.source.as_ref().map_or_else(|| program.command.clone(), |source| vec![source.into()])
}

/// The arguments that choose this program and `out` again.
pub(super) fn arguments(program: &args::Program, out: Option<&PathBuf>) -> Vec<OsString> {
    let arguments = [
        option("--out", out),
        option("--time-limit", program.time_limit.map(|time| time.as_secs_f64().to_string())),
        option("--memory-limit", program.memory_limit.map(|mib| mib.to_string())),
        option("--std", program.standard.as_ref()),
        switch("--sanitize", program.sanitize),
        switch("--", program.source.is_none()),
        words(program),
    ];
    arguments.concat()
}

/// An outside program under test, on any problem.
pub(super) struct Outside<'a, T: Task> {
    pub(super) hunt: Hunt<'a, T>,
    pub(super) tester: &'a dyn Tester<T::Input>,
    pub(super) contestant: &'a Contestant<'a>,
    /// How the command line names the problem, and how it names the rest.
    pub(super) problem: OsString,
    pub(super) arguments: Vec<OsString>,
}

impl<T: Task> Outside<'_, T> {
    /// Searches, from the `samples` on, and reports. Before a pass, `remarks` may add to it or refuse it.
    pub(super) fn check(
        &self,
        check: &Check,
        seed: u64,
        samples: Vec<T::Input>,
        plan: Plan<'_, T::Input>,
        remarks: impl FnOnce() -> Result<Vec<String>, Error>,
    ) -> Result<Status, Error> {
        let options = &check.search;
        let mut search = Search::new(seed, options.cases.unwrap_or(u64::MAX));
        if check.duration.is_some() || options.cases.is_none() {
            search = search.within(check.duration.unwrap_or(DEFAULT_DURATION));
        }
        let flags = option("--duration", check.duration.map(|time| time.as_secs_f64().to_string()));
        let searching =
            Searching { verb: "check", seed, options, flags, invocation: self.invocation() };
        let saved = self.hunt.saved(true);
        let (replayed, sampled) = (saved.len() as u64, samples.len());
        match self.hunt.search((search, options), &[samples, saved].concat(), plan, self.tester)? {
            Catch::Failure { found, cases } => {
                searching.failure(self.pursue(found, &options.shrinking), cases)
            }
            Catch::Nothing { coverage, unfinished } => {
                let (remarks, built) = (remarks()?, &self.contestant.built);
                let mut lines = vec![self.contestant.limits.clone()];
                lines.extend((sampled > 0).then(|| format!("Samples passed: {sampled}")));
                lines.extend(self.contestant.worst()?);
                lines.extend(
                    built
                        .standard
                        .iter()
                        .map(|it| format!("Built as {it}: choose that on the judge")),
                );
                lines.extend(built.warnings.iter().map(|warning| format!("Warning: {warning}")));
                searching.pass(&Pass {
                    problem: self.hunt.task.name(),
                    subject: &built.name,
                    seed,
                    replayed,
                    remarks: [lines, remarks].concat(),
                    unfinished,
                    coverage,
                    enumerated: None,
                })
            }
        }
    }

    pub(super) fn shrink(&self, shrink: &Shrink, input: T::Input) -> Result<Status, Error> {
        match self.tester.test(&input).map_err(|halt| self.hunt.halted(halt))? {
            Some(failure) => {
                let finding = self.pursue(Found { input, failure }, &shrink.shrinking);
                present::shrunk(finding, &shrink.file, &self.invocation())
            }
            None => {
                let subject = &self.contestant.built.name;
                present::nothing_to_shrink(self.hunt.task.name(), subject, &shrink.file)
            }
        }
    }

    fn invocation(&self) -> Invocation {
        let program = self.hunt.context.program.clone();
        Invocation { program, problem: self.problem.clone(), subject: self.arguments.clone() }
    }

    fn pursue(&self, found: Found<T::Input>, shrinking: &Shrinking) -> Finding {
        let Hunt { task, store, .. } = &self.hunt;
        let budget = match shrinking.shrink_runs {
            Some(runs) => Budget { runs, time: None, ..DEFAULT_SHRINKING },
            None => DEFAULT_SHRINKING,
        };
        if budget.runs > 0 {
            self.announce(&found);
        }
        let progress = self.hunt.progress("shrinking, runs", None);
        let mut reduced = reduce(*task, self.tester, found, budget, &progress);
        if let [_, .., last] = &task.split(reduced.best.input.clone())[..]
            && matches!(reduced.end, End::Finished | End::OutOfBudget)
            && matches!(self.tester.test(last), Ok(None))
        {
            let note = "The last case passes alone: it fails only together with those before it.";
            reduced.best.failure.notes.push(note.to_owned());
        }
        let context = format!(" from {}", self.contestant.built.name);
        Finding { context, ..Finding::new(*task, reduced, store.as_ref(), true) }
    }

    /// Shrinking may take long, so the first failure is saved and shown at once.
    fn announce(&self, found: &Found<T::Input>) {
        let Hunt { task, store: Some(store), .. } = &self.hunt else { return };
        let input = task.print(&found.input);
        let saved = store.save_text(task.name(), &input);
        terminal::tell(
            &(first_failure(found.failure.verdict, &input, Some(saved)) + "Shrinking it.\n\n"),
        );
    }
}
