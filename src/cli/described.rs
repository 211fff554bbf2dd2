//! The commands for a problem that is a `.format` file.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use super::args::{Assistants, Command, JudgeRules, Judging, Validate};
use super::check::Trial;
use super::venue::{Venue, build_subject};
use super::{Context, Error, Status, files, pack, terminal};
use crate::describe::Description;
use crate::format::{self, Format};
use crate::judge::{Assistant, Checker, Interactor, Jury, Sample, Standard, Suppliers};
use crate::problem::{Flaw, Judge, Limits, Toolchain};
use crate::program::{BuildError, BuildOptions, Files, Runner, Source, build};
use crate::text::escape;

const JUDGE: Judge = {
    let limits = Limits { time: Duration::from_secs(2), memory_mib: 256 };
    Judge { limits, java_limits: limits, ..Judge::ASSUMED }
};

pub(super) fn run(command: &Command, path: &str, context: &Context) -> Result<Status, Error> {
    let Some(assistants) = command.assistants() else {
        return Err(Error::CannotServe(command.instead()));
    };
    let (format, no_judging) = (&load(path, assistants)?, Judging::default());
    let judging = command.judging().unwrap_or(&no_judging);

    if command.program().is_none() {
        format.doubts().iter().for_each(terminal::warn);
    }
    // Without outside programs there is nothing to tidy up, and a signal may just end us.
    let is_alone = assistants.reference.is_none()
        && assistants.validator.is_none()
        && assistants.generator.is_empty();
    match command {
        Command::Validate(arguments) if is_alone => {
            return validate(&format.task(), arguments);
        }
        Command::Gen(arguments) if is_alone && arguments.out.is_none() => {
            return pack::print_one(&format.task(), arguments.seed(context));
        }
        Command::Shrink(_) if command.program().is_none() => {
            return Err(Error::CannotServe(
                "name the program that fails: `shrink FORMAT FILE SOURCE`",
            ));
        }
        _ => {}
    }
    let brought = match command {
        Command::Shrink(shrink) => Some(files::read_input(&format.task(), &shrink.file)?),
        _ => None,
    };

    context.terminal.catch_signals();
    let runner = &Runner::new(&context.terminal.stop)?;
    let rules = command.rules().cloned().unwrap_or_default();
    let (subject, helpers) = thread::scope(|scope| {
        let helpers = scope.spawn(|| Helpers::build(runner, assistants, judging, &rules));
        let subject = command.program().map(|it| build_subject(runner, it, Toolchain::USUAL));
        (subject.transpose(), joined(helpers))
    });
    let (subject, Helpers { mut reference, validator, checker, interactor, generators }) =
        (subject?, helpers?);
    runner.set_stack(JUDGE.limits.memory_mib << 20);
    let protocol = assistants.protocol.unwrap_or_default();
    let suppliers = &Suppliers::new(format, validator, protocol, generators);
    let task = &suppliers.task();
    let mut checker = checker.map(|it| Checker::new(it, protocol, judging.score));
    // An interactor takes over the reference and the checker, and leaves the jury with neither.
    let interactor = interactor
        .map(|it| Interactor::new(it, (protocol, judging.score), reference.take(), checker.take()));
    let (interactor, jury) =
        (interactor.as_ref(), &Jury::new(suppliers, reference, checker, judging.comparison()));
    let standard = interactor.map_or(jury as &dyn Standard, |it| it);
    let venue = Venue {
        runner,
        task,
        suppliers: Some(suppliers),
        standard,
        interactor,
        judge: (JUDGE, Toolchain::USUAL),
    };

    let samples =
        judging.samples.as_deref().map(Sample::all_in).transpose().map_err(files::unreadable)?;
    let learn = |sample| jury.learn_sample(sample, rules.time_limit.unwrap_or(JUDGE.limits.time));
    let samples = samples.into_iter().flatten().map(learn).collect::<Result<_, _>>()?;
    let (Some(built), Some(program)) = (subject, command.program()) else {
        return match command {
            Command::Gen(arguments) => match &arguments.out {
                Some(out) => venue.pack((arguments, out), samples, context),
                None => pack::print_one(task, arguments.seed(context)),
            },
            Command::Validate(arguments) => validate(task, arguments),
            _ => Err(Error::CannotServe(command.instead())),
        };
    };
    venue.with_referee(&venue.contestant(built, program), program, |referee| {
        let trial = Trial { referee, context };
        match (command, brought) {
            (Command::Check(check), _) => trial.check(check, samples),
            (Command::Shrink(shrink), Some(input)) => {
                if let Some(objection) = task.objection(input.text())? {
                    return Err(Flaw::new(
                        "the input",
                        format!("the validator rejects it. {objection}"),
                    )
                    .into());
                }
                let unanswered = jury.learn(&input)?;
                trial.shrink(shrink, input, unanswered)
            }
            _ => unreachable!("no other command tries a program"),
        }
    })
}

fn load(path: &str, assistants: &Assistants) -> Result<Format, Error> {
    let mut contents = Vec::new();
    let file = fs::File::open(path).map(|file| file.take(format::MOST_BYTES as u64 + 1));
    file.and_then(|mut file| file.read_to_end(&mut contents))
        .map_err(|error| Error::Read(path.to_owned(), error))?;
    let mut format = Format::parse(path, &contents).map_err(Box::new)?;
    for (name, most) in &assistants.max {
        if !format.narrow(name, *most) {
            return Err(Error::UnknownField(name.clone(), path.to_owned()));
        }
    }
    if !assistants.max.is_empty() {
        format.try_out()?;
    }
    Ok(format)
}

/// The programs beside the subject.
struct Helpers<'a> {
    reference: Option<Assistant<'a>>,
    validator: Option<Assistant<'a>>,
    checker: Option<Assistant<'a>>,
    interactor: Option<Assistant<'a>>,
    generators: Vec<Assistant<'a>>,
}

impl<'a> Helpers<'a> {
    /// Builds them all at once.
    fn build(
        runner: &'a Runner<'a>,
        assistants: &Assistants,
        judging: &Judging,
        rules: &JudgeRules,
    ) -> Result<Self, BuildError> {
        let make = move |role: &str, path: &Path| {
            let files = if role == "reference" { rules.files() } else { Files::NONE };
            let files = &Files { are_optional: true, ..files };
            let options = BuildOptions { files, ..BuildOptions::PLAIN };
            Ok(Assistant::new(runner, role, build(runner, &Source::Words(path), options)?))
        };
        thread::scope(|scope| {
            let start = |role: &'static str, path: &PathBuf| {
                let path = path.clone();
                scope.spawn(move || make(role, &path))
            };
            let generators: Vec<_> =
                assistants.generator.iter().map(|it| start("generator", it)).collect();
            let roles = [
                ("reference", &assistants.reference),
                ("validator", &assistants.validator),
                ("checker", &judging.checker),
                ("interactor", &judging.interactor),
            ];
            let builds = roles.map(|(role, path)| path.as_ref().map(|path| start(role, path)));
            let [reference, validator, checker, interactor] =
                builds.map(|build| build.map(joined).transpose());
            let generators =
                generators.into_iter().map(joined).collect::<Result<_, BuildError>>()?;
            Ok(Self {
                reference: reference?,
                validator: validator?,
                checker: checker?,
                interactor: interactor?,
                generators,
            })
        })
    }
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn validate(task: &Description<'_>, arguments: &Validate) -> Result<Status, Error> {
    super::validate::validate(task, arguments, |input, bytes| {
        let objection = task.objection(&String::from_utf8_lossy(bytes))?;
        let lines = objection.map(|it| it.lines().map(escape).collect::<Vec<_>>().join("\n"));
        let rejection =
            lines.map(|it| format!("the validator rejects it\n{}", terminal::indented(&it)));
        Ok(rejection.or(task.excess(input).map(|it| escape(&it) + "\n")))
    })
}
