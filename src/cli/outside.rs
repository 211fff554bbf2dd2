//! The commands that run outside programs, on any problem.

use std::marker::PhantomData;
use std::path::Path;
use std::time::Duration;

use super::args::{Check, Command, Gen, Program, Shrink};
use super::pack::{Folder, print_one};
use super::setup::{Answers, Posed, Setup};
use super::validate::validate;
use super::{Context, Error, Status, files, terminal};
use crate::campaign::{Campaign, Examined, Terms};
use crate::harness::pack::Pack;
use crate::harness::{Budget, Failure, Found, Search, Tester, Topic};
use crate::judge::{Answering, OwnOracle, Referee, Urgency};
use crate::problem::{Input, Judge, Limits, Problem, Toolchain, task};
use crate::program::Built;

/// With building and the last measurements, a default run then takes about 10 s.
const DEFAULT_DURATION: Duration = Duration::from_secs(8);

pub(super) fn own<P: Problem>() -> Posed<'static> {
    if task::<P>().batch() < P::BATCH {
        let name = P::NAME;
        terminal::warn(&format!("`join` and `split` of {name} lose cases; each input holds one"));
    }
    let answers = Answers::Own(task::<P>(), &OwnOracle::<P>(PhantomData));
    Posed { answers, judge: P::JUDGE, toolchain: P::TOOLCHAIN }
}

/// Any command, on a `.format` file.
pub(super) fn described(command: &Command, path: &str, context: &Context) -> Result<Status, Error> {
    let tools = &context.settings.tools;
    command.check_for_a_format().map_err(Error::CannotServe)?;
    let format = &files::read_format(path, &tools.max)?;
    if !matches!(command, Command::Validate(_) | Command::Gen(Gen { out: None, .. })) {
        format.check_finished().map_err(Box::new)?;
    }
    match (command.program(), context.need) {
        (None, _) => format.doubts().iter().for_each(terminal::warn),
        (Some(program), Some(need)) if !need.is_met(&context.settings.judging, program) => {
            return Err(Error::Needs(path.to_owned(), need));
        }
        _ => {}
    }
    // Without outside programs there is nothing to tidy up, and a signal may just end us.
    let is_alone = tools.validator.is_none() && tools.generator.is_empty() && tools.map.is_none();
    match command {
        Command::Validate(arguments) if is_alone => validate(&format.task(), arguments),
        Command::Gen(arguments) if is_alone && arguments.out.is_none() => {
            print_one(&format.task(), arguments.seed(context))
        }
        _ => {
            let limits = Limits { time: Duration::from_secs(2), memory_mib: 256 };
            let judge = Judge { limits, java_limits: limits, ..Judge::ASSUMED };
            let posed =
                Posed { answers: Answers::Outside(format), judge, toolchain: Toolchain::USUAL };
            run(command, posed, context)
        }
    }
}

pub(super) fn run(command: &Command, posed: Posed<'_>, context: &Context) -> Result<Status, Error> {
    // It may come from the terminal, which a signal must still be able to leave.
    let brought = match command {
        Command::Shrink(shrink) => files::read_bytes(&shrink.file)?,
        _ => Vec::new(),
    };
    posed.set_up(command.program(), context, |setup, built| match (command, built) {
        (Command::Check(arguments @ Check { program, .. }), Some(built)) => {
            setup.try_out(program, built, |referee| setup.check(arguments, referee))
        }
        (Command::Shrink(arguments @ Shrink { program, file, .. }), Some(built)) => {
            let input = setup.task.realise(files::parse(setup.task, file, brought)?)?;
            setup.try_out(program, built, |referee| setup.shrink(arguments, input, referee))
        }
        (Command::Gen(arguments), _) => match &arguments.out {
            Some(out) => setup.pack(arguments, out),
            None => print_one(setup.task, arguments.seed(context)),
        },
        (Command::Validate(arguments), _) => validate(setup.task, arguments),
        _ => unreachable!("no other command runs a program"),
    })
}

/// Runs a program on one input.
pub(super) fn once<P: Problem>(
    program: &Program,
    input: &Input,
    context: &Context,
) -> Result<Option<Failure>, Error> {
    own::<P>().set_up(Some(program), context, |setup, built| {
        setup.try_out(program, built.expect("a program was given"), |referee| {
            let Some(failure) = referee.test(input)? else { return Ok(None) };
            let mut found = Found { input: input.clone(), failure };
            referee.blame(&mut found);
            Ok(Some(found.failure))
        })
    })
}

/// Gives a search the time that the user has asked for, or else the usual unless it has its `cases`.
fn timed(search: Search, duration: Option<Duration>, cases: Option<u64>) -> Search {
    let duration = duration.or(cases.is_none().then_some(DEFAULT_DURATION));
    duration.map_or(search, |time| search.within(time))
}

impl Setup<'_> {
    fn try_out<R>(
        &self,
        program: &Program,
        built: Built,
        work: impl FnOnce(&Referee<'_>) -> R,
    ) -> R {
        self.with_referee(&self.subject(built, program.sanitize), program.limits_only, work)
    }

    fn campaign<'a>(&'a self, referee: &'a dyn Tester, shrink_runs: Option<u64>) -> Campaign<'a> {
        let budget = Budget::OUTSIDE.with_runs(shrink_runs);
        Campaign {
            budget,
            saves_first: budget.runs > 0,
            ..self.context.campaign(self.task, referee)
        }
    }

    fn check(&self, check: &Check, referee: &Referee<'_>) -> Result<Status, Error> {
        let Check { search: options, duration, .. } = check;
        let search = options.search(options.seed.unwrap_or(self.context.fresh_seed), u64::MAX);
        let terms = match (duration, options.cases) {
            (None, None) => Terms::Default,
            _ => Terms::User,
        };
        let search = timed(search, *duration, options.cases);
        let campaign = self.campaign(referee, options.shrinking.shrink_runs);
        let conclusion = campaign.check(search, terms, &self.samples)?;
        self.context.searched(options, conclusion, check.verbose)
    }

    /// If the input does not fail, any reason why it could not have is the error.
    fn shrink(
        &self,
        shrink: &Shrink,
        input: Input,
        referee: &Referee<'_>,
    ) -> Result<Status, Error> {
        let unjudged = self.outside.map(|outside| outside.learn(&input)).transpose()?.flatten();
        let examined = self.campaign(referee, shrink.shrinking.shrink_runs).check_one(input)?;
        if let (Examined::Passes { is_compared: false, .. }, Some(flaw)) = (&examined, unjudged)
            && !shrink.program.limits_only
        {
            return Err(flaw.into());
        }
        let names = (self.task.name(), &*referee.subject.built.name);
        self.context.shrunk(examined, names, &shrink.file)
    }

    /// Writes a pack, with tests that fail the programs of `--against`.
    fn pack(&self, arguments: &Gen, out: &Path) -> Result<Status, Error> {
        let (folder, seed) = (Folder::claim(out)?, arguments.seed(self.context));
        let targets: Vec<_> =
            arguments.against.iter().map(|path| self.target(path)).collect::<Result<_, _>>()?;
        let (mut pack, mut answers) =
            (Pack::new(self.task, seed, self.samples.clone())?, Vec::new());
        if let Some(outside) = self.outside.filter(|it| it.answers.reference.is_some()) {
            self.campaign(&Answering(outside, self.runner), None).vary(&mut pack)?;
        }
        let mut answer = |pack: &Pack<'_>, insists: bool| {
            for test in &pack.tests[answers.len()..] {
                let ask = || self.oracle.answer(&test.input, Urgency::for_a_pack(insists));
                let answer = self.runner.forks.without(ask)?;
                answers.push(answer.map(|it| it.to_vec()));
            }
            self.outside.map_or(Ok(()), |it| it.answers.check())
        };
        answer(&pack, false)?;

        let search = Search::new(seed, arguments.cases.unwrap_or(u64::MAX));
        let search = timed(search, arguments.duration, arguments.cases);
        for target in &targets {
            let mut warnings = self.with_referee(target, false, |it| {
                Campaign { saves_first: false, ..self.campaign(it, None) }.aim(&mut pack, search)
            })?;
            // Those of the set-up are given once.
            warnings.retain(|it| !matches!(it.topic, Topic::Description | Topic::Reference));
            warnings
                .iter()
                .for_each(|it| terminal::warn_of(&format!("{}: ", target.built.name), it));
        }
        answer(&pack, true)?;
        self.outside
            .iter()
            .flat_map(|it| it.answers.warnings())
            .for_each(|it| terminal::warn_of("", &it));
        let column =
            |target| self.with_referee(target, false, |it| self.campaign(it, None).tabulate(&pack));
        let columns = targets.iter().map(column).collect::<Result<Vec<_>, _>>()?;

        let tools = &self.context.settings.tools;
        for (test, answer) in pack.tests.iter().zip(&mut answers) {
            if answer.is_none() && tools.reference.is_some() {
                let bytes = test.input.text().len();
                terminal::warn(&format!(
                    "a test of {bytes} bytes has no .out: the reference has no answer"
                ));
            }
            // Most interactors write no file, and then there is nothing that a test could be held to.
            answer.take_if(|it| it.is_empty() && self.interactor.is_some());
        }
        folder.fill(&pack, (answers, tools.protocol.unwrap_or_default()), &columns)
    }
}
