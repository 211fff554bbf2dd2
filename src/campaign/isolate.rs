//! Work on a problem's own solvers, done by a worker. If that dies or stalls, each solver runs alone
//! in a worker of its own, to find the one at fault and to shrink the input.

use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{io, process};

use super::{Campaign, Finding};
use crate::harness::blame::{Blame, Evidence, ask, solvers};
use crate::harness::property::Property;
use crate::harness::supervise::{Ending, Worker, patience};
use crate::harness::{Budget, End, Failure, Found, Halt, Reduced, Store};
use crate::problem::{Input, Problem, Rules, Verdict, read, task};

/// A job is the problem's name on a line, and then a brief. That of a probe has this line, the
/// solver's and the input.
const PROBE: &str = "probe\n";

/// A probe has this share of the patience that a search has.
const PROBE_SHARE: u32 = 20;

/// Shrinking has this share of it.
const SHRINKING_SHARE: u32 = 3;

const PATIENCE_HINT: &str = "If it is only slow, raise DECKCHECK_HANG_SECONDS.";

/// The status of a worker whose failure is for another to report.
pub(crate) const FAILED_TOO: u8 = 3;

pub(crate) enum Delegated {
    /// The worker ended of itself, with this status and, if it was quiet, this output.
    Exited(u8, String),
    Stuck(Box<Finding>),
}

/// Has a worker act on a brief. If that gets stuck, the cause is looked for if we `may_report` it.
pub(crate) fn delegate<P: Problem>(
    (brief, is_quiet): (&str, bool),
    stop: &AtomicBool,
    store: Option<&Store>,
    may_report: &dyn Fn() -> bool,
) -> Result<Delegated, Halt> {
    let mut worker = Worker::start(&format!("{}\n{brief}", P::NAME), is_quiet)?;
    match worker.wait(patience(), stop)? {
        Ending::Exited(status) => Ok(Delegated::Exited(status as u8, worker.output())),
        _ if !may_report() => Ok(Delegated::Exited(FAILED_TOO, String::new())),
        ending => match (isolate::<P>(&worker, &ending, stop, store), ending) {
            (Some(finding), _) => Ok(Delegated::Stuck(finding.into())),
            (None, Ending::Crashed(status)) => {
                let cause =
                    format!("the work on {} ended with {status}, outside any solver", P::NAME);
                Err(io::Error::other([cause, worker.output()].join("\n").trim_end()).into())
            }
            (None, _) => Err(Halt::Interrupted),
        },
    }
}

/// The brief of a worker's job, if that is on `P`. A probe is made here, and leaves nothing to do.
pub(crate) fn brief<P: Problem>(job: &str) -> Option<&str> {
    let brief = job.strip_prefix(P::NAME)?.strip_prefix('\n')?;
    let Some(probe) = brief.strip_prefix(PROBE) else { return Some(brief) };
    let (name, text) = probe.split_once('\n')?;
    let solver = solvers::<P>().find(|solver| solver.name == name)?;
    _ = ask(solver, &read::<P>(text.as_bytes(), Rules::Lenient).ok()?);
    process::exit(0)
}

/// Gives `None` if the worker had no input in hand.
fn isolate<P: Problem>(
    worker: &Worker,
    ending: &Ending,
    stop: &AtomicBool,
    store: Option<&Store>,
) -> Option<Finding> {
    let task = task::<P>();
    let budget = Budget { time: Some(patience() / SHRINKING_SHARE), ..Budget::AMPLE };
    let campaign = Campaign { budget, store, ..Campaign::new(task, &Property::<P>::Agreement) };
    let as_seen = failure(ending, worker, patience())?;
    let texts = worker.last_inputs().into_iter();
    let inputs: Vec<_> =
        texts.flat_map(|text| task.read(text.as_bytes(), Rules::Lenient)).collect();
    let unshrunk = |input: &Input, end: End| {
        let best = Found { input: input.clone(), failure: as_seen.clone() };
        campaign.keep(Reduced { end, ..best.into() }, Blame::Unknown)
    };
    if matches!(ending, Ending::Interrupted) {
        return Some(unshrunk(inputs.first()?, End::Halted(Halt::Interrupted)));
    }
    for input in &inputs {
        for solver in solvers::<P>() {
            let tester = |input: &Input| probe::<P>(solver.name, input, stop);
            if let Ok(Some(failure)) = tester(input)
                && failure.verdict == as_seen.verdict
            {
                let finding =
                    campaign.against(&tester).pursue(Found { input: input.clone(), failure });
                let blame =
                    Blame::Solver { name: solver.name, evidence: Evidence::Alone, law: None };
                return Some(Finding { blame, ..finding });
            }
        }
    }
    Some(unshrunk(inputs.first()?, End::OutOfBudget))
}

fn probe<P: Problem>(
    solver: &str,
    input: &Input,
    stop: &AtomicBool,
) -> Result<Option<Failure>, Halt> {
    let job = format!("{}\n{PROBE}{solver}\n{}", P::NAME, input.text());
    let (mut worker, patience) = (Worker::start(&job, true)?, patience() / PROBE_SHARE);
    match worker.wait(patience, stop)? {
        Ending::Interrupted => Err(Halt::Interrupted),
        ending => Ok(failure(&ending, &worker, patience)),
    }
}

fn failure(ending: &Ending, worker: &Worker, patience: Duration) -> Option<Failure> {
    let (verdict, note) = match ending {
        Ending::Exited(_) => return None,
        Ending::Crashed(_) if worker.output().contains("overflowed its stack") => {
            (Verdict::RuntimeError, "It overflowed its stack.".to_owned())
        }
        Ending::Crashed(status) => (Verdict::RuntimeError, format!("It ended with {status}.")),
        Ending::Hung => {
            let seconds = patience.as_secs_f64();
            (
                Verdict::TimeLimit,
                format!("It seems to hang: there was no answer after {seconds} s. {PATIENCE_HINT}"),
            )
        }
        Ending::Interrupted => (
            Verdict::TimeLimit,
            "It was still at work on this input when it was stopped.".to_owned(),
        ),
    };
    Some(Failure::new(verdict, String::new(), String::new()).noting(note))
}
