//! The one road from a subject to a result: search, shrink, save. It prints nothing.

mod finding;
pub(crate) mod isolate;
mod lacks;
mod lapses;
mod outside;
pub(crate) mod own;
#[cfg(feature = "cli")]
pub(crate) mod pack;
mod pass;
mod rounds;
mod smallest;

pub use self::finding::Finding;
pub(crate) use self::finding::{Origin, Timing};
pub(crate) use self::lacks::Lack;
pub(crate) use self::outside::Terms;
pub use self::pass::Pass;
pub(crate) use self::pass::{Enumerated, Held};
use crate::harness::blame::{Blame, FAST};
use crate::harness::strategy::Strategy;
use crate::harness::{
    Budget, End, Event, Found, Halt, Monitor, Reduced, Saving, Search, Searched, Store, Tally,
    Tester, Warning, reduce,
};
use crate::problem::{Flaw, Input, Task};

/// The work against one subject.
#[derive(Clone, Copy)]
pub(crate) struct Campaign<'a> {
    pub(crate) task: &'a dyn Task,
    pub(crate) tester: &'a dyn Tester,
    pub(crate) store: Option<&'a Store>,
    pub(crate) monitor: &'a dyn Monitor,
    /// What shrinking may spend.
    pub(crate) budget: Budget,
    /// Whether a failure is saved and shown before it is shrunk, as that may be slow or may crash.
    pub(crate) saves_first: bool,
}

/// What came of a search.
pub enum Conclusion {
    /// Nothing failed.
    Passed(Box<Pass>),
    /// An input failed, and was shrunk.
    Failed(Box<Finding>),
}

/// What came of a single input.
pub(crate) enum Examined {
    Fails(Box<Finding>),
    Passes { is_compared: bool, warnings: Vec<Warning> },
}

impl<'a> Campaign<'a> {
    /// For a subject that runs in this process.
    pub(crate) fn new(task: &'a dyn Task, tester: &'a dyn Tester) -> Self {
        Self { task, tester, store: None, monitor: &(), budget: Budget::AMPLE, saves_first: false }
    }

    /// The same against another subject.
    fn against(self, tester: &'a dyn Tester) -> Self {
        Self { tester, ..self }
    }

    /// Does some work whose steps are counted, up to a `total` if that is known.
    fn counting<T>(&self, steps: &str, total: Option<u64>, work: impl FnOnce() -> T) -> T {
        self.monitor
            .notice(Event::Counting { label: &format!("{}, {steps}", self.task.name()), total });
        let result = work();
        self.monitor.notice(Event::Idle);
        result
    }

    /// The saved inputs. If they `must_be_legal`, only those that the judge could give.
    pub(crate) fn saved(&self, must_be_legal: bool) -> Result<Vec<Input>, Flaw> {
        let unreadable = |error| self.monitor.notice(Event::Unreadable(&error));
        let mut inputs = Vec::new();
        for (path, input) in self.store.iter().flat_map(|it| it.inputs(self.task, unreadable)) {
            let input = self.task.realise(input)?;
            if !must_be_legal || self.task.is_legal(&input) && self.task.admits(&input)? {
                inputs.push(input);
            } else {
                self.monitor.notice(Event::OutOfRange(&path));
            }
        }
        Ok(inputs)
    }

    /// Runs the `first` inputs and then those of the strategy, and pursues any failure.
    pub(crate) fn run<'s>(
        &self,
        search: Search,
        first: &[Input],
        strategy: &mut dyn Strategy<'s>,
    ) -> Result<Conclusion, Halt> {
        let mut searched = self.search(search, first, strategy)?;
        match searched.found.take() {
            Some(found) => Ok(self.pursue(found).found_by(search.seed, searched.cases)),
            None => self.pass(search, first, searched).map(Conclusion::Passed),
        }
    }

    /// A search that has come to a verdict.
    fn search<'s>(
        &self,
        search: Search,
        first: &[Input],
        strategy: &mut dyn Strategy<'s>,
    ) -> Result<Searched, Halt> {
        let (problem, seed) = (self.task.name(), search.seed);
        let follow = || search.follow(self.task, first, strategy, self.tester, self.monitor);
        let searched = self.counting(&format!("seed {seed}, cases"), search.length(), follow);
        searched.map_err(|(halt, cases)| {
            self.monitor.notice(Event::NoVerdict { problem, seed, cases });
            halt
        })
    }

    fn pass(&self, search: Search, first: &[Input], searched: Searched) -> Result<Box<Pass>, Halt> {
        let mut review = self.tester.review(&searched.tally.heaviest())?;
        let (unfinished, Tally { coverage, compared, evidence, .. }) =
            (searched.unfinished(), searched.tally);
        Ok(Box::new(Pass {
            problem: self.task.name().to_owned(),
            subject: self.tester.name().unwrap_or_default(),
            seed: search.seed,
            replayed: first.len() as u64,
            samples: 0,
            compared,
            warnings: [self.tester.warnings(), std::mem::take(&mut review.warnings)].concat(),
            scope: self.tester.scope(),
            evidence,
            lacks: Vec::new(),
            review,
            unfinished,
            coverage,
            held: None,
            enumerated: None,
        }))
    }

    /// Shrinks a failure, has it blamed and saves it.
    pub(crate) fn pursue(&self, found: Found) -> Finding {
        self.announce(&found);
        self.conclude(self.shrink(found.into(), self.budget))
    }

    fn announce(&self, found: &Found) {
        if self.saves_first {
            let (verdict, input) = (found.failure.verdict, found.input.text());
            self.monitor.notice(Event::FirstFailure {
                verdict,
                input,
                saved: &self.save(&found.input),
            });
        }
    }

    /// Shrinks on, from where an earlier call has left off.
    fn shrink(&self, reduced: Reduced, budget: Budget) -> Reduced {
        let work = || reduce(self.task, self.tester, reduced, budget, self.monitor);
        self.counting("shrinking, runs", None, work)
    }

    fn conclude(&self, mut reduced: Reduced) -> Finding {
        // Whatever is interrupted fails, and is not to blame for that.
        if matches!(reduced.end, End::Halted(_)) && self.monitor.should_stop() {
            reduced.end = End::Halted(Halt::Interrupted);
        }
        let passes_alone = |case: &Input| matches!(self.tester.test(case), Ok(None));
        let needs_earlier_cases = matches!(
            reduced.end,
            End::Finished | End::OutOfBudget | End::Stalled
        ) && matches!(&self.task.split(&reduced.best.input)[..], [_, .., last] if passes_alone(last));
        let blame = self.tester.blame(&mut reduced.best);
        let is_timed = self.budget.time.is_some() && reduced.runs < self.budget.runs;
        Finding { is_timed, needs_earlier_cases, ..self.keep(reduced, blame) }
    }

    /// Saves a failure as it is, with what is known of it.
    fn keep(&self, reduced: Reduced, blame: Blame) -> Finding {
        let Reduced { best: Found { input, mut failure }, runs, end, is_smaller } = reduced;
        // A diagnosis takes the reference's word, and so never speaks against one.
        if matches!(blame, Blame::Subject(_) | Blame::Solver { name: FAST, .. }) {
            failure.diagnose(self.task, &input);
        }
        let saved = self.save(&input);
        let talk = saved.iter().flatten().zip(&failure.transcript).next();
        let saved_talk =
            talk.map(|(file, talk)| Store::save_beside(file, "talk", &talk.to_string()));
        Finding {
            problem: self.task.name().to_owned(),
            blame,
            origin: None,
            failure,
            fields: self.task.name_fields(&input),
            is_legal: self.task.is_legal(&input),
            has_a_map: self.task.has_a_map(),
            needs_earlier_cases: false,
            runs,
            end,
            is_smaller,
            is_timed: false,
            warnings: self.tester.warnings(),
            saved,
            saved_talk,
            large: None,
            input,
            kind: None,
            growth: Vec::new(),
            is_wanted_whole: false,
            command: None,
            resumption: None,
        }
    }

    fn save(&self, input: &Input) -> Saving {
        self.store.map(|store| store.save(self.task.name(), input))
    }
}
