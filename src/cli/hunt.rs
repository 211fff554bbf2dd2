//! The commands that end on a counterexample or a pass: `verify`, `check` and `shrink`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::args::{self, Check, SearchOptions, Shrink, Verify};
use super::shell::{self, option, switch};
use super::{Context, Error, Status, files, outside, terminal};
use crate::harness::exhaustive::enumerate;
use crate::harness::{self, Counterexample, End, Fast, Halt, Search, Store, Subject, all_cores};
use crate::problem::{Problem, Verdict, is_legal};
use crate::report::pass::{Enumerated, Pass};
use crate::report::{Finding, excerpt, json};
use crate::text::{escape, plural};

const DEFAULT_OUT: &str = ".deckcheck";

/// The default budgets: cases for `verify`; and for `check`, cases or full files, whichever is more.
const VERIFY_CASES: u64 = 20_000;
const CHECK_CASES: u64 = 1000;
const CHECK_FILES: u64 = 50;

pub(super) fn verify<P: Problem>(verify: &Verify, context: &Context) -> Result<Status, Error> {
    if verify.exhaustive && P::ENUMERATION.is_none() {
        terminal::warn(&format_args!("{} has nothing to enumerate; it is only sampled", P::NAME));
    }
    context.terminal.catch_signals();
    let hunt = Hunt::<P>::inside(verify.fault.as_deref(), verify.search.out.as_ref(), context);
    hunt.search(&verify.search, verify.exhaustive)
}

pub(super) fn check<P: Problem>(check: &Check, context: &Context) -> Result<Status, Error> {
    context.terminal.catch_signals();
    Hunt::<P>::outside(&check.program, check.search.out.as_ref(), context)?
        .search(&check.search, false)
}

pub(super) fn shrink<P: Problem>(shrink: &Shrink, context: &Context) -> Result<Status, Error> {
    let input = files::read_input::<P>(&shrink.file)?;
    context.terminal.catch_signals();
    let hunt = match shrink.program.source.is_some() || !shrink.program.command.is_empty() {
        true => Hunt::<P>::outside(&shrink.program, shrink.out.as_ref(), context)?,
        false => Hunt::inside(shrink.fault.as_deref(), shrink.out.as_ref(), context),
    };
    let Some(failure) = hunt.subject.test(&input)? else {
        let (file, subject) = (files::name(&shrink.file), &hunt.name);
        let message = format!("{subject} does not fail on {file}: there is nothing to shrink");
        terminal::print_verdict(&format!("{}: {}\n", P::NAME, escape(&message)), true)?;
        return Ok(Status::Good);
    };
    let mut finding = hunt.pursue(Counterexample { input, failure }, String::new());
    let file = finding.path().unwrap_or(&shrink.file);
    // A name that starts with a dash would be read as a flag.
    let is_flag = file.as_os_str().as_encoded_bytes().starts_with(b"-") && file != Path::new("-");
    let file = if is_flag { Path::new(".").join(file) } else { file.to_owned() };
    finding.set_command(hunt.command("shrink", vec![file.into()], Vec::new()));
    terminal::print_verdict(&finding.to_string(), false)?;
    Ok(status(&finding))
}

/// A subject, and all that goes with it into a report.
struct Hunt<'a, P: Problem> {
    subject: Box<dyn Subject<P> + 'a>,
    name: String,
    /// The arguments that choose this subject and `out` again.
    arguments: Vec<OsString>,
    store: Option<Store>,
    replays: bool,
    /// A line that states an outside program's limits.
    limits: Option<String>,
    context: &'a Context,
}

impl<'a, P: Problem> Hunt<'a, P> {
    fn inside(fault: Option<&str>, out: Option<&PathBuf>, context: &'a Context) -> Self {
        let fast = Self {
            subject: Box::new(Fast),
            name: "the fast solver".to_owned(),
            arguments: option("--out", out),
            store: Some(Store::new(out.map_or(Path::new(DEFAULT_OUT), |out| out))),
            replays: true,
            limits: None,
            context,
        };
        let Some(fault) = files::fault::<P>(fault) else { return fast };
        Self {
            subject: Box::new(fault),
            name: format!("the fault {}", fault.name),
            arguments: [option("--fault", Some(fault.name)), fast.arguments].concat(),
            store: out.map(Store::new),
            replays: false,
            ..fast
        }
    }

    fn outside(
        program: &args::Program,
        out: Option<&PathBuf>,
        context: &'a Context,
    ) -> Result<Self, Error> {
        let (subject, limits) = outside::build::<P>(program, context)?;
        let words = match &program.source {
            Some(source) => vec![source.into()],
            None => program.command.clone(),
        };
        let fast = Self::inside(None, out, context);
        let arguments = [
            fast.arguments,
            option("--time-limit", program.time_limit.map(|time| time.as_secs_f64().to_string())),
            option("--memory-limit", program.memory_limit.map(|mib| mib.to_string())),
            switch("--sanitize", program.sanitize),
            switch("--", program.source.is_none()),
            words.clone(),
        ];
        let name = shell::line(&words);
        Ok(Self { subject, name, arguments: arguments.concat(), limits: Some(limits), ..fast })
    }

    fn search(&self, options: &SearchOptions, exhaustive: bool) -> Result<Status, Error> {
        let (verb, default_cases) = match self.subject.is_outside() {
            true => ("check", CHECK_CASES.max(CHECK_FILES * P::BATCH)),
            false => ("verify", VERIFY_CASES),
        };
        let seed = options.seed.unwrap_or(self.context.fresh_seed);
        let (cases, jobs) =
            (options.cases.unwrap_or(default_cases), options.jobs.unwrap_or(all_cores()));
        let progress = |doing: &str, total: u64| {
            self.context.terminal.progress(format!("{}, {doing}", P::NAME), Some(total))
        };
        let halted = |halt: Halt| {
            terminal::tell(&format!("{}: no verdict (seed {seed})\n", P::NAME));
            halt
        };

        let saved = self.load();
        let search = Search::new(seed, cases).jobs(jobs);
        let outcome = search.run(&*self.subject, &saved, &progress(&format!("seed {seed}"), cases));
        let mut outcome = outcome.map_err(halted)?;
        let mut when = format!(" after {} (seed {seed})", plural(outcome.cases, "case"));

        let mut enumerated = None;
        if let Some(whole) = P::ENUMERATION.filter(|_| exhaustive && outcome.found.is_none()) {
            let done = enumerate(&whole, jobs, &progress("enumerating", whole.parts));
            let (comparisons, found) = done.map_err(halted)?;
            if found.is_some() {
                (outcome.found, when) = (found, format!(" in the enumeration (seed {seed})"));
            }
            let (covered, not_covered) = (whole.covered, whole.not_covered);
            enumerated = Some(Enumerated { comparisons, covered, not_covered });
        }

        let Some(found) = outcome.found else {
            let pass = Pass {
                problem: P::NAME,
                subject: &self.name,
                seed,
                replayed: saved.len() as u64,
                limits: self.limits.as_deref(),
                coverage: outcome.coverage,
                enumerated,
            };
            match options.json {
                true => terminal::print(json::pass(&pass))?,
                false => terminal::print_verdict(&pass.to_string(), true)?,
            }
            return Ok(Status::Good);
        };

        let mut finding = self.pursue(found, when);
        let flags = [
            option("--seed", Some(seed.to_string())),
            option("--cases", options.cases.map(|cases| cases.to_string())),
            switch("--exhaustive", enumerated.is_some()),
        ];
        finding.set_command(self.command(verb, Vec::new(), flags.concat()));
        match options.json {
            true => terminal::print(json::failure(seed, outcome.cases, &finding))?,
            false => terminal::print_verdict(&finding.to_string(), false)?,
        }
        Ok(status(&finding))
    }

    /// The saved inputs. An outside program gets only those that its judge could give it.
    fn load(&self) -> Vec<P::Input> {
        let Some(store) = self.store.as_ref().filter(|_| self.replays) else { return Vec::new() };
        let saved = store.load::<P>();
        saved.warnings.iter().for_each(|it| terminal::warn(&format_args!("{it}; it is skipped")));
        let usable = saved.inputs.into_iter().filter(|(path, input)| {
            let is_fair = !self.subject.is_outside() || is_legal::<P>(input);
            if !is_fair {
                terminal::warn(&format_args!(
                    "{} is outside the judge's range; it is skipped",
                    path.display()
                ));
            }
            is_fair
        });
        usable.map(|(_, input)| input).collect()
    }

    /// Shrinks and saves. An outside program may take long, so its first failure goes out at once.
    fn pursue(&self, found: Counterexample<P>, when: String) -> Finding {
        let context = format!(" from {}{when}", self.name);
        if let Some(store) = self.store.as_ref().filter(|_| self.subject.is_outside()) {
            let kept = match store.save::<P>(&found.input) {
                Ok(path) => format!("saved as {}", path.display()),
                Err(error) => format!("not saved ({error})"),
            };
            let (verdict, input) = (found.failure.verdict, excerpt(&P::print(&found.input)));
            let head = escape(&format!("First failure: {verdict}, {kept}"));
            terminal::tell(&format!("{head}\n{input}Shrinking it.\n\n"));
        }
        let progress = self.context.terminal.progress(format!("{}, shrinking", P::NAME), None);
        let shrunk = harness::shrink(&*self.subject, found, &progress);
        let mut finding = Finding { context, ..Finding::new(shrunk, self.store.as_ref()) };
        let failure = &mut finding.difference.0;
        if matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            failure.notes.extend(self.limits.clone());
        }
        if let Some(Err(error)) = &finding.saved {
            terminal::warn(error);
        }
        finding
    }

    fn command(&self, verb: &str, operands: Vec<OsString>, flags: Vec<OsString>) -> String {
        let start = vec![self.context.program.clone(), verb.into(), P::NAME.into()];
        shell::line(&[start, operands, flags, self.arguments.clone()].concat())
    }
}

fn status(finding: &Finding) -> Status {
    match finding.end {
        End::Halted(Halt::Interrupted) => Status::Interrupted,
        _ => Status::Found,
    }
}
