//! The commands for a problem that is a `.format` file.

use std::ffi::OsString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, thread};

use super::args::{Assistants, Command, Judging};
use super::check::{Trial, build_subject, contestant, with_instruments};
use super::shell::{option, switch};
use super::{Context, Error, Status, files, terminal};
use crate::format::{self, Format, Text};
use crate::harness::Tester;
use crate::judge::{Assistant, Checker, Jury, Referee, Sample, Standard, Urgency, Validated};
use crate::problem::{Comparison, Flaw, Judge, Limits, Protocol, Toolchain};
use crate::program::{BuildError, BuildOptions, Runner, Source, build};
use crate::text::escape;

const JUDGE: Judge = {
    let limits = Limits { time: Duration::from_secs(2), memory_mib: 256 };
    Judge { limits, java_limits: limits, ..Judge::ASSUMED }
};

/// The reference's time for each test of a pack.
const PACK_TIME: Duration = Duration::from_secs(10);

pub(super) fn run(command: &Command, path: &str, context: &Context) -> Result<Status, Error> {
    let Some(assistants) = command.assistants() else {
        return Err(Error::CannotServe(command.instead()));
    };
    let (format, no_judging) = (&load(path, assistants)?, Judging::default());
    let judging = command.judging().unwrap_or(&no_judging);
    let seed = |seed: &Option<u64>| seed.unwrap_or(context.fresh_seed);
    if command.program().is_none() {
        format.doubts().iter().for_each(terminal::warn);
    }
    // Without outside programs there is nothing to tidy up, and a signal may just end us.
    let is_alone = assistants.reference.is_none()
        && assistants.validator.is_none()
        && assistants.generator.is_empty();
    match command {
        Command::Validate { input, .. } if is_alone => {
            return validate(&Validated::bare(format), input.path());
        }
        Command::Gen { seed: given, out: None, .. } if is_alone => {
            return files::generate(format, seed(given), None, |_| Ok(None), || Ok(()));
        }
        Command::Shrink(_) if command.program().is_none() => {
            return Err(Error::CannotServe(
                "name the program that fails: `shrink FORMAT FILE SOURCE`",
            ));
        }
        _ => {}
    }
    let brought = match command {
        Command::Shrink(shrink) => Some(files::read_input(format, &shrink.file)?),
        _ => None,
    };

    context.terminal.catch_signals();
    let runner = &Runner::new(&context.terminal.stop)?;
    let (subject, helpers) = thread::scope(|scope| {
        let helpers = scope.spawn(|| Helpers::build(runner, assistants, judging));
        let subject = command.program().map(|it| build_subject(runner, it, Toolchain::USUAL));
        (subject.transpose(), joined(helpers))
    });
    let (subject, Helpers { reference, validator, checker, generators }) = (subject?, helpers?);
    runner.set_stack(JUDGE.limits.memory_mib << 20);
    let protocol = assistants.protocol.unwrap_or_default();
    let task = &Validated::new(format, validator, protocol, generators);
    let comparison = Comparison { tolerance: judging.tolerance, ignores_case: judging.ignore_case };
    let jury =
        &Jury::new(task, reference, checker.map(|it| Checker::new(it, protocol)), comparison);

    let (Some(built), Some(program)) = (subject, command.program()) else {
        return match command {
            Command::Gen { seed: given, out, .. } => files::generate(
                task,
                seed(given),
                out.as_deref(),
                |input| pack_answer(jury, input, assistants),
                || jury.check_the_answers(),
            ),
            Command::Validate { input, .. } => validate(task, input.path()),
            _ => Err(Error::CannotServe(command.instead())),
        };
    };
    let contestant = &contestant(runner, built, program, (JUDGE, Toolchain::USUAL));
    let samples =
        judging.samples.as_deref().map(Sample::all_in).transpose().map_err(files::unreadable)?;
    let learn = |sample| jury.learn_sample(sample, contestant.time);
    let samples = samples.into_iter().flatten().map(learn).collect::<Result<_, _>>()?;
    with_instruments(runner, contestant, (program, Toolchain::USUAL), |instruments| {
        let referee = &Referee { task, contestant, standard: jury, instruments };
        let trial = Trial {
            referee,
            context,
            problem: path.into(),
            arguments: arguments(assistants, judging),
        };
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
                match jury.learn(&input)? {
                    Some(unanswered) if referee.test(&input)?.is_none() => Err(unanswered.into()),
                    _ => trial.shrink(shrink, input),
                }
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
    generators: Vec<Assistant<'a>>,
}

impl<'a> Helpers<'a> {
    /// Builds them all at once.
    fn build(
        runner: &'a Runner<'a>,
        assistants: &Assistants,
        judging: &Judging,
    ) -> Result<Self, BuildError> {
        let make = move |role: &str, path: &Path| {
            let built = build(runner, &Source::Words(path), BuildOptions::PLAIN)?;
            Ok(Assistant::new(runner, role, built))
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
            ];
            let builds = roles.map(|(role, path)| path.as_ref().map(|path| start(role, path)));
            let [reference, validator, checker] = builds.map(|build| build.map(joined).transpose());
            let generators =
                generators.into_iter().map(joined).collect::<Result<_, BuildError>>()?;
            Ok(Self { reference: reference?, validator: validator?, checker: checker?, generators })
        })
    }
}

fn joined<T>(thread: thread::ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

fn validate(task: &Validated<'_>, path: &Path) -> Result<Status, Error> {
    files::validate(task, path, |input, bytes| {
        let objection = task.objection(&String::from_utf8_lossy(bytes))?;
        let lines = objection.map(|it| it.lines().map(escape).collect::<Vec<_>>().join("\n"));
        let rejection =
            lines.map(|it| format!("the validator rejects it\n{}", terminal::indented(&it)));
        Ok(rejection.or(task.format.excess(input).map(|it| escape(&it) + "\n")))
    })
}

fn pack_answer(
    jury: &Jury<'_>,
    input: &Text,
    assistants: &Assistants,
) -> Result<Option<Vec<u8>>, Error> {
    let answer = jury.answer(input, Urgency::within(PACK_TIME))?;
    if answer.is_none() && assistants.reference.is_some() {
        let bytes = input.text().len();
        terminal::warn(&format!(
            "a test of {bytes} bytes has no .out: the reference has no answer"
        ));
    }
    Ok(answer.map(|answer| answer.to_vec()))
}

/// The arguments that choose the same set-up again.
fn arguments(assistants: &Assistants, judging: &Judging) -> Vec<OsString> {
    let Assistants { reference, validator, generator, protocol, max } = assistants;
    let Judging { checker, tolerance, ignore_case, samples } = judging;
    let mut arguments =
        vec![option("--reference", reference.as_ref()), option("--validator", validator.as_ref())];
    arguments.extend(generator.iter().map(|it| option("--generator", Some(it))));
    arguments.extend([
        option("--checker", checker.as_ref()),
        option("--protocol", (*protocol == Some(Protocol::Kattis)).then_some("kattis")),
        option("--tolerance", tolerance.map(|it| it.to_string())),
        switch("--ignore-case", *ignore_case),
        option("--samples", samples.as_ref()),
    ]);
    arguments
        .extend(max.iter().map(|(name, most)| option("--max", Some(format!("{name}={most}")))));
    arguments.concat()
}
