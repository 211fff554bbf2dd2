//! After a worker has died or stalled: finds the solver that did it, by running each alone in a
//! worker of its own, and shrinks the input in the same way.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::{Campaign, Finding};
use crate::harness::blame::{Blame, Evidence, ask, solvers};
use crate::harness::supervise::{Ending, Worker, patience};
use crate::harness::{Budget, End, Failure, Found, Halt, Store};
use crate::problem::{Input, Problem, Rules, Verdict, read, task};

/// How a probe's job starts. The problem, the solver and the input follow, a line each.
const PROBE: &str = "probe\n";

/// A probe has this share of the patience that a search has.
const PROBE_SHARE: u32 = 20;

/// Shrinking has this share of it.
const SHRINKING_SHARE: u32 = 3;

const PATIENCE_HINT: &str = "If it is only slow, raise DECKCHECK_HANG_SECONDS.";

/// Does the job, if it is a probe of `P`.
pub(crate) fn serve_probe<P: Problem>(job: &str) -> Option<()> {
    let rest = job.strip_prefix(PROBE)?.strip_prefix(P::NAME)?.strip_prefix('\n')?;
    let (name, text) = rest.split_once('\n')?;
    let solver = solvers::<P>().into_iter().find(|solver| solver.name == name)?;
    let input = read::<P>(text.as_bytes(), Rules::Lenient).ok()?;
    _ = ask(&solver, &input);
    Some(())
}

/// Gives `None` if the worker ended of itself, or had no input in hand.
pub(crate) fn isolate<P: Problem>(
    worker: &Worker,
    ending: &Ending,
    stop: &AtomicBool,
    store: Option<&Store>,
) -> Option<Finding> {
    let task = task::<P>();
    let budget = Budget { time: Some(patience() / SHRINKING_SHARE), ..Budget::AMPLE };
    let campaign = Campaign { budget, ..Campaign::new(task, store, &()) };
    let as_seen = failure(ending, worker, patience())?;
    let texts = worker.last_inputs().into_iter();
    let inputs: Vec<_> =
        texts.flat_map(|text| task.read(text.as_bytes(), Rules::Lenient)).collect();
    let unshrunk = |input: &Input, end: End| {
        let best = Found { input: input.clone(), failure: as_seen.clone() };
        Finding { end, ..campaign.keep(best, Blame::Unknown) }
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
                let finding = campaign.pursue(&tester, Found { input: input.clone(), failure });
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
    let job = format!("{PROBE}{}\n{solver}\n{}", P::NAME, input.text());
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
