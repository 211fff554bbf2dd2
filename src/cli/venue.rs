//! Where outside programs are tried, on any problem: from their arguments to a referee, and to a pack.

use std::ffi::OsString;
use std::path::Path;

use super::args::{Gen, Program};
use super::check::DEFAULT_DURATION;
use super::pack::Folder;
use super::{Context, Error, Status, shell, terminal};
use crate::harness::pack::Pack;
use crate::harness::{Budget, Search};
use crate::judge::{Contestant, Instruments, Interactor, Referee, Standard, Suppliers, Urgency};
use crate::problem::{Input, Judge, Task, Toolchain};
use crate::program::{BuildOptions, Built, Flavor, Runner, Source, build};

pub(super) struct Venue<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) task: &'a dyn Task,
    pub(super) suppliers: Option<&'a Suppliers<'a>>,
    pub(super) standard: &'a dyn Standard,
    pub(super) interactor: Option<&'a Interactor<'a>>,
    pub(super) judge: (Judge, Toolchain),
}

impl<'a> Venue<'a> {
    pub(super) fn contestant(&self, built: Built, program: &Program) -> Contestant<'a> {
        let limits = (program.rules.time_limit, program.rules.memory_limit);
        let mut contestant =
            Contestant::new(self.runner, built, self.judge, limits, program.sanitize);
        contestant.interactor = self.interactor;
        contestant
    }

    /// Lends `work` a referee, whose second builds are made meanwhile.
    pub(super) fn with_referee<R>(
        &self,
        contestant: &Contestant<'_>,
        program: &Program,
        work: impl FnOnce(&Referee<'_>) -> R,
    ) -> R {
        Instruments::lend(self.runner, &contestant.built, program.sanitize, |instruments| {
            let (task, standard, is_for_limits_only) =
                (self.task, self.standard, program.limits_only);
            work(&Referee {
                task,
                suppliers: self.suppliers,
                contestant,
                standard,
                instruments,
                is_for_limits_only,
            })
        })
    }

    /// Writes a pack, with tests that fail the programs of `--against`.
    pub(super) fn pack(
        &self,
        (arguments, out): (&Gen, &Path),
        samples: Vec<Input>,
        context: &Context,
    ) -> Result<Status, Error> {
        let (folder, seed, mut victims) =
            (Folder::claim(out)?, arguments.seed(context), Vec::new());
        for path in &arguments.against {
            let program = Program {
                source: Some(path.clone()),
                rules: arguments.rules.clone(),
                ..Program::default()
            };
            let built = build_as(self.runner, &Source::Words(path), &program, self.judge.1)?;
            victims.push((self.contestant(built, &program), program));
        }
        let mut pack = Pack::new(self.task, seed, samples)?;
        let answers_from = |pack: &Pack<'_>, first: usize| {
            let answers = pack.tests[first..]
                .iter()
                .map(|it| self.standard.answer(&it.input, Urgency::for_a_pack(first > 0)));
            answers
                .map(|answer| Ok(answer?.map(|it| it.to_vec())))
                .collect::<Result<Vec<_>, Error>>()
        };
        let mut answers = answers_from(&pack, 0)?;
        self.standard.check_the_answers()?;

        let campaign = context.campaign(self.task, Budget::OUTSIDE);
        let search = Search::new(seed, arguments.cases.unwrap_or(u64::MAX));
        let duration = arguments.duration.or(arguments.cases.is_none().then_some(DEFAULT_DURATION));
        let search = duration.map_or(search, |time| search.within(time));
        for (contestant, program) in &victims {
            let warnings =
                self.with_referee(contestant, program, |it| campaign.aim(&mut pack, search, it))?;
            // Those of the set-up are given once.
            for warning in
                warnings.iter().filter(|it| !["description", "reference"].contains(&it.kind))
            {
                terminal::warn_of(&format!("{}: ", contestant.built.name), warning);
            }
        }
        answers.extend(answers_from(&pack, answers.len())?);
        self.standard.check_the_answers()?;
        self.standard.warnings().iter().for_each(|warning| terminal::warn_of("", warning));
        let columns = victims.iter().map(|(contestant, program)| {
            self.with_referee(contestant, program, |referee| campaign.tabulate(&pack, referee))
        });
        let columns = columns.collect::<Result<Vec<_>, _>>()?;

        for (test, _) in pack
            .tests
            .iter()
            .zip(&answers)
            .filter(|it| it.1.is_none() && arguments.assistants.reference.is_some())
        {
            let bytes = test.input.text().len();
            terminal::warn(&format!(
                "a test of {bytes} bytes has no .out: the reference has no answer"
            ));
        }
        // Most interactors write no file, and then there is nothing that a test could be held to.
        if self.interactor.is_some() {
            answers.iter_mut().for_each(|answer| _ = answer.take_if(|it| it.is_empty()));
        }
        folder.fill(&pack, (answers, arguments.assistants.protocol.unwrap_or_default()), &columns)
    }
}

fn build_as(
    runner: &Runner<'_>,
    source: &Source<'_>,
    program: &Program,
    toolchain: Toolchain,
) -> Result<Built, Error> {
    let flavor = if program.sanitize { Flavor::Sanitized } else { Flavor::Plain };
    let (standard, files) = (program.standard.as_deref(), &program.rules.files());
    Ok(build(runner, source, BuildOptions { toolchain, standard, flavor, files })?)
}

pub(super) fn build_subject(
    runner: &Runner<'_>,
    program: &Program,
    toolchain: Toolchain,
) -> Result<Built, Error> {
    let source = match (&program.source, program.command.split_first()) {
        (Some(path), _) => Source::File(path),
        (None, Some((program, rest))) => Source::Command(program, rest),
        (None, None) => unreachable!("the grammar asks for one of them"),
    };
    let built = build_as(runner, &source, program, toolchain)?;
    let name = shell::line(&words(program));
    built.warnings.iter().for_each(|warning| terminal::warn(&format!("{name}: {warning}")));
    Ok(built.named(name))
}

/// The source, or the command.
pub(super) fn words(program: &Program) -> Vec<OsString> {
    program.source.as_ref().map_or_else(|| program.command.clone(), |source| vec![source.into()])
}
