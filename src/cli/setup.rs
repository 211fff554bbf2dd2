//! The set-up: all that stands around a subject, made once from the settings, for any problem.

use std::path::Path;
use std::thread;

use super::args::{Program, Settings};
use super::{Context, Error, beside, files, shell, terminal};
use crate::format::Format;
use crate::harness::parallel::joined;
use crate::harness::{Event, Monitor};
use crate::judge::{
    Checker, Instruments, Interactor, Oracle, OutsideOracle, Referee, Role, Scorer, Subject,
    Suppliers, Tool,
};
use crate::problem::{Input, Judge, Task, Toolchain};
use crate::program::{BuildOptions, Built, Flavor, Runner, Source, build};
use crate::text::samples::Sample;

/// A problem, as the command line has named it.
#[derive(Clone, Copy)]
pub(super) struct Posed<'a> {
    pub(super) answers: Answers<'a>,
    pub(super) judge: Judge,
    pub(super) toolchain: Toolchain,
}

/// Where a problem's inputs and right answers come from.
#[derive(Clone, Copy)]
pub(super) enum Answers<'a> {
    Own(&'a dyn Task, &'a dyn Oracle),
    /// From the programs that the settings name.
    Outside(&'a Format),
}

pub(super) struct Setup<'a> {
    pub(super) context: &'a Context,
    pub(super) posed: Posed<'a>,
    pub(super) runner: &'a Runner<'a>,
    pub(super) task: &'a dyn Task,
    pub(super) oracle: &'a dyn Oracle,
    /// A `.format` file has this oracle, and may have an interactor and samples.
    pub(super) outside: Option<&'a OutsideOracle<'a>>,
    pub(super) interactor: Option<&'a Interactor<'a>>,
    pub(super) samples: Vec<Input>,
}

impl Posed<'_> {
    /// Builds all programs at once, and lends `work` the set-up and the build of any `subject`.
    pub(super) fn set_up<R>(
        self,
        subject: Option<&Program>,
        context: &Context,
        work: impl FnOnce(&Setup<'_>, Option<Built>) -> Result<R, Error>,
    ) -> Result<R, Error> {
        let Settings { rules, tools, judging } = &context.settings;
        context.terminal.catch_signals();
        let (runner, files) = (&Runner::new(&context.terminal.stop)?, &rules.files());
        let wanted = [
            (Role::Generator, &tools.generator[..]),
            (Role::Reference, tools.reference.as_slice()),
            (Role::Validator, tools.validator.as_slice()),
            (Role::Map, tools.map.as_slice()),
            (Role::Checker, judging.checker.as_slice()),
            (Role::Interactor, judging.interactor.as_slice()),
        ];
        context.terminal.notice(Event::Building);
        let (subject, built) = thread::scope(|scope| {
            let mut builds = Vec::new();
            for (role, paths) in wanted {
                let start = |path| scope.spawn(move || Tool::build(runner, role, path, files));
                builds.extend(paths.iter().map(|path| start(path.as_path())));
            }
            let subject = subject.map(|it| self.build_subject(runner, it));
            (subject.transpose(), builds.into_iter().map(joined).collect::<Result<Vec<_>, _>>())
        });
        context.terminal.notice(Event::Idle);
        for Built { name, warnings, .. } in subject.iter().flatten() {
            warnings.iter().for_each(|warning| terminal::warn(&format!("{name}: {warning}")));
        }
        let (subject, mut built) = (subject?, built?);
        let setup = |task, oracle| Setup {
            context,
            posed: self,
            runner,
            task,
            oracle,
            outside: None,
            interactor: None,
            samples: Vec::new(),
        };
        let format = match self.answers {
            Answers::Own(task, oracle) => return work(&setup(task, oracle), subject),
            Answers::Outside(format) => format,
        };

        runner.set_stack(self.judge.limits.memory_mib << 20);
        let mut take = |role: Role| built.extract_if(.., |it| it.role == role).next();
        let (protocol, goal) = (tools.protocol.unwrap_or_default(), judging.score);
        let mut reference = take(Role::Reference);
        let mut scorer = |role: Role| take(role).map(|it| Scorer::new(it, protocol, goal));
        let mut checker = scorer(Role::Checker).map(Checker);
        // An interactor takes over the reference and the checker, and leaves the other oracle with neither.
        let interactor = scorer(Role::Interactor)
            .map(|it| Interactor::new(it, reference.take(), checker.take()));
        let suppliers = &Suppliers::new(format, built, protocol);
        let outside = &OutsideOracle::new(suppliers, reference, checker, judging.comparison());
        let (task, interactor) = (&suppliers.task(), interactor.as_ref());
        let oracle = interactor.map_or(outside as &dyn Oracle, |it| it);

        let mut samples = Vec::new();
        let all = match (&judging.samples, &context.lone_source) {
            (Some(place), _) => Sample::all_in(place).map_err(files::unreadable)?,
            (None, Some(source)) if interactor.is_none() => beside::samples(source)?,
            _ => Vec::new(),
        };
        if !all.is_empty() {
            let time = rules.time_limit.unwrap_or(self.judge.limits.time);
            context
                .terminal
                .notice(Event::Counting { label: "samples", total: Some(all.len() as u64) });
            let learn = |sample| {
                outside.learn_sample(sample, time).inspect(|_| context.terminal.advance(1))
            };
            let learnt =
                runner.forks.without(|| all.into_iter().map(learn).collect::<Result<_, _>>());
            context.terminal.notice(Event::Idle);
            samples = learnt?;
        }
        work(&Setup { outside: Some(outside), interactor, samples, ..setup(task, oracle) }, subject)
    }

    fn build_subject(self, runner: &Runner<'_>, program: &Program) -> Result<Built, Error> {
        let (source, words) = match (&program.source, program.command.split_first()) {
            (Some(path), _) => (Source::File(path), vec![path.into()]),
            (None, Some((first, rest))) => (Source::Command(first, rest), program.command.clone()),
            (None, None) => unreachable!("the grammar asks for one of them"),
        };
        let flavor = if program.sanitize { Flavor::Sanitized } else { Flavor::Plain };
        let (standard, files) = (program.standard.as_deref(), &program.rules.files());
        let options = BuildOptions { toolchain: self.toolchain, standard, flavor, files };
        Ok(build(runner, &source, options)?.named(shell::line(&words)))
    }
}

impl<'a> Setup<'a> {
    /// A program that a pack must fail.
    pub(super) fn target(&self, path: &Path) -> Result<Subject<'a>, Error> {
        let (toolchain, files) = (self.posed.toolchain, &self.context.settings.rules.files());
        let options = BuildOptions { toolchain, files, ..BuildOptions::PLAIN };
        Ok(self.subject(build(self.runner, &Source::Words(path), options)?, false))
    }

    pub(super) fn subject(&self, built: Built, is_sanitized: bool) -> Subject<'a> {
        let (Posed { judge, toolchain, .. }, rules) = (self.posed, &self.context.settings.rules);
        let limits = (rules.time_limit, rules.memory_limit);
        let mut subject =
            Subject::new(self.runner, built, (judge, toolchain), limits, is_sanitized);
        subject.interactor = self.interactor;
        subject
    }

    /// Lends `work` a referee, whose second builds are made meanwhile.
    pub(super) fn with_referee<R>(
        &self,
        subject: &Subject<'_>,
        is_for_limits_only: bool,
        work: impl FnOnce(&Referee<'_>) -> R,
    ) -> R {
        let (task, oracle, suppliers) =
            (self.task, self.oracle, self.outside.map(|it| it.suppliers));
        let outside = self.outside.filter(|_| self.interactor.is_none());
        let reference =
            outside.filter(|_| !is_for_limits_only).and_then(|it| it.answers.reference.as_ref());
        Instruments::lend(
            self.runner,
            &subject.built,
            subject.is_sanitized(),
            reference,
            |instruments| {
                work(&Referee {
                    task,
                    outside,
                    suppliers,
                    subject,
                    oracle,
                    instruments,
                    is_for_limits_only,
                    confirmed: Default::default(),
                })
            },
        )
    }
}
