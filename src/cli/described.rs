//! The commands for a problem that is a `.format` file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io, thread};

use super::args::{self, Assistants, Command, Judging};
use super::check::{Outside, arguments, build_subject, contestant};
use super::hunt::{self, Hunt};
use super::shell::option;
use super::{Context, Error, Status, files, terminal};
use crate::format::{self, Format, Text};
use crate::harness::Tester;
use crate::harness::plan::Plan;
use crate::problem::{Flaw, Judge, Limits, Rules, Task, Toolchain};
use crate::program::{Assistant, BuildOptions, Referee, Refereed, Runner, Source, Vetted, build};
use crate::text::file::read_file;
use crate::text::{decode, escape};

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
    let mut format =
        Format::parse(path, &contents).map_err(|error| Error::Reported(format!("{error}\n")))?;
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
            Command::Check(check) => self.with_subject(
                &check.program,
                &check.judging,
                check.search.out.as_ref(),
                None,
                |outside, referee, samples| {
                    let seed = check.search.seed.unwrap_or(self.context.fresh_seed);
                    let plan = Plan::new(outside.hunt.task, seed, 1)
                        .map_err(|flaw| outside.hunt.halted(flaw.into()))?;
                    outside.check(check, seed, samples, plan, || {
                        referee.remarks().map_err(|flaw| outside.hunt.halted(flaw.into()))
                    })
                },
            ),
            Command::Shrink(shrink) => {
                let input = files::read_input(self.format, &shrink.file)?;
                self.with_subject(
                    &shrink.program,
                    &shrink.judging,
                    shrink.out.as_ref(),
                    Some(&input),
                    |outside, _, _| outside.shrink(shrink, input.clone()),
                )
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
                let (task, referee) = self.assemble(&Judging::default())?;
                let answer = |input: &Text| {
                    let answer = referee.answer(input, PACK_TIME)?;
                    if answer.is_none() && self.assistants.reference.is_some() {
                        terminal::warn(&format!(
                            "a test of {} bytes has no .out: the reference has no answer",
                            input.text().len()
                        ));
                    }
                    Ok(answer)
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
    fn assemble(&self, judging: &Judging) -> Result<(Vetted<'a>, Referee<'a>), Error> {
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
        let task = Vetted { format: self.format, validator: validator?, generator: generator? };
        Ok((task, Referee::new(self.format, reference?, checker?, judging.tolerance)))
    }

    /// `brought` is an input that the user wants shrunk.
    fn with_subject(
        &self,
        program: &args::Program,
        judging: &Judging,
        out: Option<&PathBuf>,
        brought: Option<&Text>,
        work: impl FnOnce(&Outside<'_, Vetted<'_>>, &Referee<'_>, Vec<Text>) -> Result<Status, Error>,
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
        let (task, mut referee) =
            assembled.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let hunt = Hunt { task: &task, store: Some(hunt::store(out)), context: self.context };

        let mut samples = Vec::new();
        for (name, input, output) in
            judging.samples.as_deref().map(read_samples).transpose()?.unwrap_or_default()
        {
            let input =
                self.sample(&task, &name, &input).map_err(|flaw| hunt.halted(flaw.into()))?;
            referee
                .learn_sample(&name, &input, output, contestant.time)
                .map_err(|halt| hunt.halted(halt))?;
            samples.push(input);
        }
        if let Some(objection) =
            brought.map(|input| task.objection(input.text())).transpose()?.flatten()
        {
            return Err(
                Flaw::new("the input", format!("the validator rejects it. {objection}")).into()
            );
        }
        let unanswered = brought.map(|input| referee.learn(input)).transpose()?.flatten();
        let tester = &Refereed { contestant: &contestant, referee: &referee };
        if let (Some(flaw), Some(input)) = (unanswered, brought)
            && tester.test(input)?.is_none()
        {
            return Err(flaw.into());
        }
        let arguments = [self.own_arguments(judging), arguments(program, out)].concat();
        work(
            &Outside {
                hunt,
                tester,
                contestant: &contestant,
                problem: self.path.into(),
                arguments,
            },
            &referee,
            samples,
        )
    }

    /// A sample is legal by definition, so whoever refuses it is wrong.
    fn sample(&self, task: &Vetted<'_>, name: &str, bytes: &[u8]) -> Result<Text, Flaw> {
        let input = self.format.read(bytes, Rules::Lenient).map_err(|error| {
            let cause = format!("it refuses the sample {name}: {error}\n{}", error.excerpt());
            Flaw::new(format!("the description {}", self.path), cause)
        })?;
        match task.objection(input.text())? {
            Some(objection) => Err(Flaw::new(
                "the validator",
                format!("it rejects the sample {name}. {objection}"),
            )
            .on(task.print(&input))),
            None => Ok(input),
        }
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

/// The name, the input and the output of each sample, in the order of their names.
fn read_samples(folder: &Path) -> Result<Vec<(String, Vec<u8>, String)>, Error> {
    let unreadable = |path: &Path, error| Error::Read(path.display().to_string(), error);
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut inputs: Vec<PathBuf> = entries.map_err(|error| unreadable(folder, error))?;
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.sort();
    if inputs.is_empty() {
        return Err(unreadable(folder, io::Error::other("it holds no NAME.in")));
    }
    let sample = |input: &PathBuf| {
        let output = ["out", "ans"]
            .map(|extension| input.with_extension(extension))
            .into_iter()
            .find(|it| it.exists());
        let output = output
            .ok_or_else(|| unreadable(input, io::Error::other("no .out or .ans lies beside it")))?;
        let [text, right] =
            [input, &output].map(|path| read_file(path).map_err(|error| unreadable(path, error)));
        Ok((
            input.display().to_string(),
            text?,
            String::from_utf8_lossy(&decode(&right?)).into_owned(),
        ))
    };
    inputs.iter().map(sample).collect()
}
