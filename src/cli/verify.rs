//! `verify` and `shrink` for the subjects that run in our own process.

use std::path::PathBuf;

use super::args::{Shrink, Shrinking, Verify};
use super::hunt::{self, Catch, Hunt};
use super::present::{self, Invocation, Searching};
use super::shell::{option, switch};
use super::{Context, Error, Status, files, terminal};
use crate::harness::audit::audited;
use crate::harness::blame::first_miss;
use crate::harness::exhaustive::enumerate;
use crate::harness::isolate::{isolate, serve_probe};
use crate::harness::parallel::all_cores;
use crate::harness::plan::Plan;
use crate::harness::property::Property;
use crate::harness::supervise::{Ending, Worker, patience};
use crate::harness::{Budget, Found, Halt, Search, Subject, reduce};
use crate::problem::{Fault, Problem, Typed};
use crate::report::pass::{Enumerated, Pass};
use crate::report::{Finding, own};
use crate::text::plural;

const DEFAULT_CASES: u64 = 20_000;

/// A law, and the audit, get one case for this many of the search.
const LAW_SHARE: u64 = 100;

pub(super) fn fault<P: Problem>(name: Option<&str>) -> Option<&'static Fault<P>> {
    P::FAULTS.iter().find(|fault| Some(fault.name) == name)
}

pub(super) fn verify<P: Problem>(verify: &Verify, context: &Context) -> Result<Status, Error> {
    context.terminal.catch_signals();
    let task = Typed::<P>::new();
    let inside = Inside::new(&task, verify.fault.as_deref(), verify.search.out.as_ref(), context);
    let searching = |seed: u64| Searching {
        verb: "verify",
        seed,
        options: &verify.search,
        flags: switch("--exhaustive", verify.exhaustive),
        invocation: inside.invocation(),
    };
    let Some(job) = &context.job else {
        return inside.supervise(&searching(verify.search.seed.unwrap_or(context.fresh_seed)));
    };
    // A worker has the supervisor's arguments, and so comes here for every problem that they name.
    let seed = job.strip_prefix(P::NAME).and_then(|rest| rest.strip_prefix(' ')?.parse().ok());
    match seed {
        Some(seed) => inside.search(&searching(seed), verify.exhaustive),
        None => {
            serve_probe::<P>(job);
            Ok(Status::Good)
        }
    }
}

pub(super) fn shrink<P: Problem>(shrink: &Shrink, context: &Context) -> Result<Status, Error> {
    let task = Typed::<P>::new();
    let input = files::read_input(&task, &shrink.file)?;
    context.terminal.catch_signals();
    let inside = Inside::new(&task, shrink.fault.as_deref(), shrink.out.as_ref(), context);
    let mut properties = vec![inside.agreement()];
    if inside.fault.is_none() {
        properties.extend(Property::laws());
    }
    for property in properties {
        if let Some(failure) = property.test(&input)? {
            let finding = inside.pursue(&property, Found { input, failure }, &shrink.shrinking);
            return present::shrunk(finding, &shrink.file, &inside.invocation());
        }
    }
    present::nothing_to_shrink(P::NAME, &inside.name(), &shrink.file)
}

/// The fast solver, or a fault in its place.
struct Inside<'a, P: Problem> {
    hunt: Hunt<'a, Typed<P>>,
    fault: Option<&'static Fault<P>>,
    out: Option<&'a PathBuf>,
}

impl<'a, P: Problem> Inside<'a, P> {
    fn new(
        task: &'a Typed<P>,
        fault_name: Option<&str>,
        out: Option<&'a PathBuf>,
        context: &'a Context,
    ) -> Self {
        let fault = fault::<P>(fault_name);
        let store = (fault.is_none() || out.is_some()).then(|| hunt::store(out));
        Self { hunt: Hunt { task, store, context }, fault, out }
    }

    fn name(&self) -> String {
        self.fault.map_or("the fast solver".to_owned(), |fault| format!("the fault {}", fault.name))
    }

    fn agreement(&self) -> Property<P> {
        let subject = |fault: &'static Fault<P>| Property::agreement_of(fault as &dyn Subject<P>);
        self.fault.map_or(Property::AGREEMENT, subject)
    }

    fn invocation(&self) -> Invocation {
        let subject = [option("--fault", self.fault.map(|it| it.name)), option("--out", self.out)];
        let program = self.hunt.context.program.clone();
        Invocation { program, problem: P::NAME.into(), subject: subject.concat() }
    }

    /// Has a worker do the search, and reports in its place if it hangs or dies.
    fn supervise(&self, searching: &Searching<'_>) -> Result<Status, Error> {
        let stop = &self.hunt.context.terminal.stop;
        let job = format!("{} {}", P::NAME, searching.seed);
        let mut worker = Worker::start(&job, false).map_err(Halt::from)?;
        let ending = worker.wait(patience(), stop).map_err(Halt::from)?;
        if let Some(stuck) = isolate::<P>(&worker, &ending, stop) {
            return searching.failure(own::stuck(stuck, self.hunt.store.as_ref()), 0);
        }
        match ending {
            Ending::Exited(0) => Ok(Status::Good),
            Ending::Exited(1) => Ok(Status::Found),
            Ending::Exited(130) => Ok(Status::Interrupted),
            Ending::Exited(_) => Ok(Status::NotDone),
            Ending::Interrupted | Ending::Hung => Err(Halt::Interrupted.into()),
            Ending::Crashed(status) => {
                let message = format!("the search of {} ended with {status}", P::NAME);
                Err(Halt::from(std::io::Error::other(message)).into())
            }
        }
    }

    fn search(&self, searching: &Searching<'_>, is_exhaustive: bool) -> Result<Status, Error> {
        let (hunt, &Searching { seed, options, .. }) = (&self.hunt, searching);
        let flawed = |flaw| hunt.halted(Halt::Flawed(flaw));
        let is_fast = self.fault.is_none();
        let saved = if is_fast { hunt.saved(false) } else { Vec::new() };
        let cases = options.cases.unwrap_or(DEFAULT_CASES);
        let run = |property: &Property<P>, cases: u64, saved, plan| {
            let tester = |input: &P::Input| property.test(input);
            hunt.search((Search::new(seed, cases), options), saved, plan, &tester)
        };
        let report = |property: &Property<P>, found, cases| {
            searching.failure(self.pursue(property, found, &options.shrinking), cases)
        };

        let plan = audited::<P>(Plan::new(hunt.task, seed, 1).map_err(flawed)?);
        let (coverage, unfinished) = match run(&self.agreement(), cases, &saved, plan)? {
            Catch::Failure { found, cases } => return report(&self.agreement(), found, cases),
            Catch::Nothing { coverage, unfinished } => (coverage, unfinished),
        };
        let mut remarks = Vec::new();
        if is_fast {
            if let Some(miss) = first_miss::<P>().map_err(flawed)? {
                let finding =
                    own::missed(miss, (budget(&options.shrinking), &()), hunt.store.as_ref());
                return searching.failure(finding, coverage.cases());
            }
            let each = cases.div_ceil(LAW_SHARE);
            for property in Property::laws().chain([Property::AUDIT]) {
                let saved = if property.law.is_some() { &saved[..] } else { &[] };
                if let Catch::Failure { found, .. } =
                    run(&property, each, saved, property.plan(seed))?
                {
                    return report(&property, found, coverage.cases());
                }
            }
            remarks.push(format!(
                "Also held: {}; {} and the audit of shrinking, on {} each",
                plural(P::KNOWN_ANSWERS.len() as u64, "known answer"),
                plural(P::LAWS.len() as u64, "law"),
                plural(each, "case"),
            ));
        }

        let mut enumerated = None;
        match P::ENUMERATION.filter(|_| is_exhaustive) {
            Some(whole) => {
                let progress = hunt.progress("enumerating", Some(whole.parts));
                let done = enumerate(&whole, options.jobs.unwrap_or(all_cores()), &progress);
                drop(progress);
                let (comparisons, found) = done.map_err(|halt| hunt.halted(halt))?;
                if let Some(found) = found {
                    let mut finding = self.pursue(&self.agreement(), found, &options.shrinking);
                    finding.context += " in the enumeration,";
                    return searching.failure(finding, coverage.cases());
                }
                let (covered, not_covered) = (whole.covered, whole.not_covered);
                enumerated = Some(Enumerated { comparisons, covered, not_covered });
            }
            None if is_exhaustive => {
                terminal::warn(&format!(
                    "{} has nothing to enumerate; it is only sampled",
                    P::NAME
                ));
            }
            None => {}
        }
        let (subject, replayed) = (&self.name(), saved.len() as u64);
        let problem = P::NAME;
        searching.pass(&Pass {
            problem,
            subject,
            seed,
            replayed,
            remarks,
            unfinished,
            coverage,
            enumerated,
        })
    }

    fn pursue(
        &self,
        property: &Property<P>,
        found: Found<P::Input>,
        shrinking: &Shrinking,
    ) -> Finding {
        let (Hunt { task, store, .. }, budget) = (&self.hunt, budget(shrinking));
        let progress = self.hunt.progress("shrinking, runs", None);
        if self.fault.is_none() {
            return own::pursue(property, found, (budget, &progress), store.as_ref());
        }
        let reduced =
            reduce(*task, &|input: &P::Input| property.test(input), found, budget, &progress);
        let context = format!(" from {}", self.name());
        Finding { context, ..Finding::new(*task, reduced, store.as_ref(), true) }
    }
}

fn budget(shrinking: &Shrinking) -> Budget {
    Budget { runs: shrinking.shrink_runs.unwrap_or(Budget::AMPLE.runs), ..Budget::AMPLE }
}
