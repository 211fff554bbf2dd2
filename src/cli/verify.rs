//! `verify` and `shrink` for the subjects that run in our own process. A worker does the job, and
//! this process reports in its place if it hangs or dies.

use super::args::{Shrink, Verify};
use super::{Context, Error, Status, files, terminal};
use crate::campaign::isolate::{self, Delegated, delegate};
use crate::campaign::{Campaign, Examined, Finding};
use crate::harness::property::Property;
use crate::harness::{Budget, Tester};
use crate::problem::{Problem, Rules, task};

const DEFAULT_CASES: u64 = 20_000;

pub(super) fn verify<P: Problem>(verify: &Verify, context: &Context) -> Result<Status, Error> {
    let Verify { fault: name, exhaustive, search: options, .. } = verify;
    let report = |conclusion| context.searched(options, conclusion, true);
    let seed = options.seed.unwrap_or(context.fresh_seed);
    let work = |seed: &str| {
        if *exhaustive && P::ENUMERATION.is_none() {
            terminal::warn(&format!("{} has nothing to enumerate; it is only sampled", P::NAME));
        }
        let search = options.search(seed.parse().unwrap_or_default(), DEFAULT_CASES);
        let agreement = Property::<P>::of(name.as_deref());
        let budget = Budget::AMPLE.with_runs(options.shrinking.shrink_runs);
        let campaign = Campaign { budget, ..context.campaign(task::<P>(), &agreement) };
        report(campaign.verify::<P>(search, name.is_none(), *exhaustive)?)
    };
    supervised::<P>(
        context,
        || Ok(seed.to_string()),
        work,
        |finding| report(finding.found_by(seed, 0)),
    )
}

pub(super) fn shrink<P: Problem>(shrink: &Shrink, context: &Context) -> Result<Status, Error> {
    let (task, agreement) = (task::<P>(), Property::<P>::of(shrink.fault.as_deref()));
    let subject = agreement.name().unwrap_or_default();
    let report = |finding: Option<Finding>| {
        let passes = Examined::Passes { is_compared: true, warnings: Vec::new() };
        let examined = finding.map_or(passes, |it| Examined::Fails(it.into()));
        context.shrunk(examined, (P::NAME, &subject), &shrink.file)
    };
    let work = |text: &str| {
        let input = task.read(text.as_bytes(), Rules::Lenient);
        let input = input.map_err(|error| Error::Parse(files::name(&shrink.file), error))?;
        let budget = Budget::AMPLE.with_runs(shrink.shrinking.shrink_runs);
        let campaign = Campaign { budget, ..context.campaign(task, &agreement) };
        report(campaign.examine_own::<P>(input, shrink.fault.is_none())?)
    };
    let brief = || Ok(files::read_input(task, &shrink.file)?.text().to_owned());
    supervised::<P>(context, brief, work, |finding| report(Some(finding)))
}

/// Has a worker do `work` on what `brief` gives, or does it if this is that worker.
fn supervised<P: Problem>(
    context: &Context,
    brief: impl FnOnce() -> Result<String, Error>,
    work: impl FnOnce(&str) -> Result<Status, Error>,
    report_stuck: impl FnOnce(Finding) -> Result<Status, Error>,
) -> Result<Status, Error> {
    let brief = context.job.is_none().then(brief).transpose()?.unwrap_or_default();
    context.terminal.catch_signals();
    if let Some(job) = &context.job {
        // A worker has the supervisor's arguments, and so comes here for every problem that they name.
        return isolate::brief::<P>(job).map_or(Ok(Status::Good), work);
    }
    match delegate::<P>((&brief, false), &context.terminal.stop, context.store.as_ref(), &|| true)?
    {
        Delegated::Stuck(finding) => report_stuck(*finding),
        Delegated::Exited(0, _) => Ok(Status::Good),
        Delegated::Exited(1, _) => Ok(Status::Found),
        Delegated::Exited(130, _) => Ok(Status::Interrupted),
        Delegated::Exited(..) => Ok(Status::NotDone),
    }
}
