//! `check` and `shrink` for outside programs.

use std::marker::PhantomData;
use std::time::Duration;

use super::args::{self, Check, Command, Shrink, Shrinking};
use super::venue::{Venue, build_subject};
use super::{Context, Error, Status, files, terminal};
use crate::campaign::{Campaign, Examined, Terms};
use crate::harness::{Budget, Failure, Found, Tester};
use crate::judge::{OwnReference, Referee};
use crate::problem::{Flaw, Input, Problem, task};
use crate::program::Runner;

/// With building and the last measurements, a default run then takes about 10 s.
pub(super) const DEFAULT_DURATION: Duration = Duration::from_secs(8);

/// `check` or `shrink`, on a problem that has its own reference.
pub(super) fn own<P: Problem>(
    command: &Command,
    program: &args::Program,
    context: &Context,
) -> Result<Status, Error> {
    let brought = match command {
        Command::Shrink(shrink) => Some(files::read_input(task::<P>(), &shrink.file)?),
        _ => None,
    };
    with_referee::<P, _>(program, context, |referee| {
        let trial = Trial { referee, context };
        match (command, brought) {
            (Command::Shrink(shrink), Some(input)) => trial.shrink(shrink, input, None),
            (Command::Check(check), _) => {
                if referee.task.batch() < P::BATCH {
                    let name = P::NAME;
                    terminal::warn(&format!(
                        "`join` and `split` of {name} lose cases; each input holds one"
                    ));
                }
                trial.check(check, Vec::new())
            }
            _ => unreachable!("no other command tries a program"),
        }
    })
}

/// Runs a program on one input.
pub(super) fn once<P: Problem>(
    program: &args::Program,
    input: &Input,
    context: &Context,
) -> Result<Option<Failure>, Error> {
    with_referee::<P, _>(program, context, |referee| {
        let mut found = referee.test(input)?.map(|failure| Found { input: input.clone(), failure });
        found.iter_mut().for_each(|found| _ = referee.blame(found));
        Ok(found.map(|found| found.failure))
    })
}

fn with_referee<P: Problem, R>(
    program: &args::Program,
    context: &Context,
    work: impl FnOnce(&Referee<'_>) -> Result<R, Error>,
) -> Result<R, Error> {
    with_venue::<P, _>(context, |venue| {
        let built = build_subject(venue.runner, program, P::TOOLCHAIN)?;
        venue.with_referee(&venue.contestant(built, program), program, work)
    })
}

pub(super) fn with_venue<P: Problem, R>(
    context: &Context,
    work: impl FnOnce(&Venue<'_>) -> Result<R, Error>,
) -> Result<R, Error> {
    context.terminal.catch_signals();
    let (runner, standard) =
        (&Runner::new(&context.terminal.stop)?, &OwnReference::<P>(PhantomData));
    work(&Venue {
        runner,
        task: task::<P>(),
        standard,
        suppliers: None,
        interactor: None,
        judge: (P::JUDGE, P::TOOLCHAIN),
    })
}

/// An outside program before a referee, on any problem.
pub(super) struct Trial<'a> {
    pub(super) referee: &'a Referee<'a>,
    pub(super) context: &'a Context,
}

impl Trial<'_> {
    /// Searches, from the `samples` on, and reports.
    pub(super) fn check(&self, check: &Check, samples: Vec<Input>) -> Result<Status, Error> {
        let options = &check.search;
        let mut search = options.search(options.seed.unwrap_or(self.context.fresh_seed), u64::MAX);
        if check.duration.is_some() || options.cases.is_none() {
            search = search.within(check.duration.unwrap_or(DEFAULT_DURATION));
        }
        let terms = match (check.duration, options.cases) {
            (Some(_), _) => Terms::Duration,
            (None, Some(_)) => Terms::Cases,
            (None, None) => Terms::Default,
        };
        let campaign = self.campaign(&options.shrinking);
        let conclusion = campaign.check((search, terms), samples, self.referee)?;
        self.context.searched(options, conclusion, check.verbose)
    }

    /// If the input does not fail, any reason why it could not have is the error.
    pub(super) fn shrink(
        &self,
        shrink: &Shrink,
        input: Input,
        unjudged: Option<Flaw>,
    ) -> Result<Status, Error> {
        let examined = self.campaign(&shrink.shrinking).check_one(self.referee, input)?;
        if let (Examined::Passes { is_compared: false, .. }, Some(flaw)) = (&examined, unjudged)
            && !shrink.program.limits_only
        {
            return Err(flaw.into());
        }
        let names = (self.referee.task.name(), &*self.referee.contestant.built.name);
        self.context.shrunk(examined, names, &shrink.file)
    }

    fn campaign(&self, shrinking: &Shrinking) -> Campaign<'_> {
        let budget = Budget::OUTSIDE.with_runs(shrinking.shrink_runs);
        Campaign {
            saves_first: budget.runs > 0,
            ..self.context.campaign(self.referee.task, budget)
        }
    }
}
