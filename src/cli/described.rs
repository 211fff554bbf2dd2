//! The commands for a problem that is a `.format` file.

use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;
use std::{fs, io, thread};

use super::args::{self, Assistants, Command, Judging};
use super::check::{Trial, build_subject, contestant};
use super::shell::option;
use super::{Context, Error, Status, files, terminal};
use crate::format::{self, Format, Text};
use crate::harness::Tester;
use crate::judge::{Assistant, Jury, Referee, Sample, Standard, Validated};
use crate::problem::{Flaw, Judge, Limits, Toolchain};
use crate::program::{BuildOptions, Runner, Source, build};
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
    let format = load(path, assistants)?;
    let seed = |seed: Option<u64>| seed.unwrap_or(context.fresh_seed);
    let no_answer = |_: &Text| Ok(None);
    match command {
        Command::Validate { input, .. } if assistants.validator.is_none() => {
            files::validate(&format, input.path())
        }
        Command::Gen { seed: given, out, .. }
            if assistants.programs().iter().all(|(_, path)| path.is_none()) =>
        {
            files::generate(&format, seed(*given), out.as_deref(), no_answer)
        }
        _ => {
            context.terminal.catch_signals();
            let runner = Runner::new(&context.terminal.stop)?;
            let job = Job { format: &format, path, assistants, runner: &runner, context };
            let done = job.run(command);
            // An interrupted assistant has not failed.
            if done.is_err() && runner.is_stopped() {
                Err(crate::harness::Halt::Interrupted.into())
            } else {
                done
            }
        }
    }
}

fn load(path: &str, assistants: &Assistants) -> Result<Format, Error> {
    let mut contents = Vec::new();
    let file = fs::File::open(path).map(|file| io::Read::take(file, format::MOST_BYTES as u64 + 1));
    file.and_then(|mut file| io::Read::read_to_end(&mut file, &mut contents))
        .map_err(|error| Error::Read(path.to_owned(), error))?;
    let mut format = Format::parse(path, &contents).map_err(Box::new)?;
    for (name, most) in &assistants.max {
        if !format.narrow(name, *most) {
            return Err(Error::UnknownField(name.clone(), path.to_owned()));
        }
    }
    Ok(format)
}

struct Job<'a> {
    format: &'a Format,
    path: &'a str,
    assistants: &'a Assistants,
    runner: &'a Runner<'a>,
    context: &'a Context,
}

impl<'a> Job<'a> {
    fn run(&self, command: &Command) -> Result<Status, Error> {
        match command {
            Command::Check(check) => {
                self.with_subject(&check.program, &check.judging, |trial, _, samples| {
                    trial.check(check, samples)
                })
            }
            Command::Shrink(shrink) => {
                let input = files::read_input(self.format, &shrink.file)?;
                self.with_subject(&shrink.program, &shrink.judging, |trial, jury, _| {
                    if let Some(objection) = trial.referee.task.objection(input.text())? {
                        let cause = format!("the validator rejects it. {objection}");
                        return Err(Flaw::new("the input", cause).into());
                    }
                    match jury.learn(&input)? {
                        Some(unanswered) if trial.referee.test(&input)?.is_none() => {
                            Err(unanswered.into())
                        }
                        _ => trial.shrink(shrink, input),
                    }
                })
            }
            Command::Validate { input, .. } => {
                let (task, _) = self.assemble(&Judging::default())?;
                let (name, bytes) =
                    (escape(&files::name(input.path())), files::read_bytes(input.path())?);
                let objection = self
                    .format
                    .validate(&bytes)
                    .is_ok()
                    .then(|| task.objection(&String::from_utf8_lossy(&bytes)));
                let Some(objection) = objection.transpose()?.flatten() else {
                    return files::validate_bytes(self.format, input.path(), &bytes);
                };
                let lines: Vec<String> = objection.lines().map(escape).collect();
                terminal::tell(&format!(
                    "{name}: the validator rejects it\n{}",
                    terminal::indented(&lines.join("\n"))
                ));
                Ok(Status::Found)
            }
            Command::Gen { seed, out, .. } => {
                let (task, jury) = self.assemble(&Judging::default())?;
                let answer = |input: &Text| {
                    let answer = jury.answer(input, PACK_TIME)?;
                    if answer.is_none() && self.assistants.reference.is_some() {
                        terminal::warn(&format!(
                            "a test of {} bytes has no .out: the reference has no answer",
                            input.text().len()
                        ));
                    }
                    Ok(answer.map(|it| String::from_utf8_lossy(&it).into_owned()))
                };
                files::generate(
                    &task,
                    seed.unwrap_or(self.context.fresh_seed),
                    out.as_deref(),
                    answer,
                )
            }
            _ => Err(Error::CannotServe(command.instead())),
        }
    }

    /// Builds the assistants, all at once.
    fn assemble(&self, judging: &Judging) -> Result<(Validated<'a>, Jury<'a>), Error> {
        let runner = self.runner;
        let make = move |role: &str, path: &Path| {
            let options =
                BuildOptions { toolchain: Toolchain::USUAL, standard: None, sanitize: false };
            build(runner, &Source::File(path), options)
                .map(|built| Assistant::new(runner, role, built))
        };
        let [reference, validator, generator] = self.assistants.programs();
        let [reference, validator, generator, checker] = thread::scope(|scope| {
            let roles = [reference, validator, generator, ("checker", judging.checker.as_ref())];
            let builds =
                roles.map(|(role, path)| path.map(|path| scope.spawn(move || make(role, path))));
            builds.map(|build| {
                build
                    .map(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .transpose()
            })
        });
        runner.set_stack(JUDGE.limits.memory_mib << 20);
        let task = Validated { format: self.format, validator: validator?, generator: generator? };
        Ok((task, Jury::new(self.format, reference?, checker?, judging.tolerance)))
    }

    fn with_subject(
        &self,
        program: &args::Program,
        judging: &Judging,
        work: impl FnOnce(&Trial<'_, Validated<'_>>, &Jury<'_>, Vec<Text>) -> Result<Status, Error>,
    ) -> Result<Status, Error> {
        if !program.is_given() {
            return Err(Error::CannotServe(
                "name the program that fails: `shrink FORMAT FILE SOURCE`",
            ));
        }
        let (built, assembled) = thread::scope(|scope| {
            let assembled = scope.spawn(|| self.assemble(judging));
            (build_subject(self.runner, program, Toolchain::USUAL), assembled.join())
        });
        let contestant = contestant(self.runner, built?, program, (JUDGE, Toolchain::USUAL));
        let (task, jury) = assembled.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let samples = judging.samples.as_deref().map(Sample::all_in).transpose();
        let samples =
            samples.map_err(|(path, error)| Error::Read(path.display().to_string(), error))?;
        let learn = |sample| jury.learn_sample(&task, sample, contestant.time);
        let samples = samples.into_iter().flatten().map(learn).collect::<Result<_, _>>()?;
        let referee = &Referee { task: &task, contestant: &contestant, standard: &jury };
        let (problem, arguments) = (self.path.into(), self.own_arguments(judging));
        work(&Trial { referee, context: self.context, problem, arguments }, &jury, samples)
    }

    fn own_arguments(&self, judging: &Judging) -> Vec<OsString> {
        let programs =
            self.assistants.programs().map(|(role, path)| option(&format!("--{role}"), path));
        let caps = self
            .assistants
            .max
            .iter()
            .map(|(name, most)| option("--max", Some(format!("{name}={most}"))));
        let others = [
            option("--checker", judging.checker.as_ref()),
            option("--tolerance", judging.tolerance.map(|it| it.to_string())),
            option("--samples", judging.samples.as_ref()),
        ];
        programs.into_iter().chain(others).chain(caps).flatten().collect()
    }
}
