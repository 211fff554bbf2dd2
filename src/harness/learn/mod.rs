//! The strategy that learns. Its *arms* (`arms.rs`) share the time, and each proposes inputs of its own.

mod proposals;

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use fastrand::Rng;

use super::arms::{Arm, Ledger};
use super::climb::{Climb, TOP};
use super::corpus::{Corpus, Parent};
use super::nursery::{Nursery, Sprout};
use super::plan::Plan;
use super::rare::Kinds;
use super::steps::Steps;
use super::strategy::{Stage, Step, Strategy, Tried};
use super::{Probe, Purpose, Search, Tester};
use crate::problem::{Choices, Flaw, Hints, Input, Task, Technique};

/// Most faults show in the plan's first steps, so those run alone: so many, or for so long.
const OPENING_STEPS: u64 = 160;
const OPENING_TIME: Duration = Duration::from_millis(1200);

/// The most bytes of an input that is mutated, and the most values of a mutant.
const PARENT_BYTES: u64 = 16 << 10;
pub(super) const MUTANT_VALUES: usize = 3000;

/// One of so many planned inputs is kept as a parent whatever it did: it may be a generator's, with a
/// structure that no signal shows.
const KEPT_ONE_IN: u32 = 24;

/// Enough for each single edit of a few words.
const MOST_MISSPELLINGS: usize = 100;

/// The most inputs that wait for a closer look.
const MOST_WAITING: usize = 256;

pub(crate) struct Learner<'a> {
    task: &'a dyn Task,
    tester: &'a dyn Tester,
    plan: Plan<'a>,
    corpus: Corpus,
    kinds: Kinds,
    hunts: Steps,
    /// How many inputs the tricks have had.
    tricks: usize,
    /// Only a clock can steer it.
    climb: Option<Climb>,
    /// Only a validator calls for it.
    nursery: Option<Nursery>,
    /// The small inputs that wait for a second look, and the latest large one.
    waiting: VecDeque<Input>,
    large: Option<Input>,
    /// How many at the front of those have not had their answers compared.
    owed: usize,
    hints: Hints,
    /// The edits of hinted words that are still to be tried.
    misspellings: Range<usize>,
    most_values: usize,
    is_described: bool,
    is_finishing: bool,
    /// When the search began, if it has a clock.
    start: Option<Instant>,
    steps: u64,
    ledger: Ledger,
    rng: Rng,
}

impl<'a> Learner<'a> {
    pub(crate) fn new(
        task: &'a dyn Task,
        tester: &'a dyn Tester,
        search: Search,
    ) -> Result<Self, Flaw> {
        let (seed, is_timed) = (search.seed, search.length().is_none());
        let small = task.measurements(&task.draw(&mut Choices::seeded(seed, 0).within(2))?);
        let is_described = small.is_some();
        let climbs = is_described && is_timed && Technique::Climbing.is_on();
        let are_nested = small.is_some_and(|it| it.sizes().any(|it| it.is_in_a_repeat));
        Ok(Self {
            task,
            tester,
            plan: if climbs {
                Plan::modest(task, seed)?
            } else {
                Plan::new(task, seed, task.batch())?
            },
            corpus: Corpus::default(),
            kinds: Kinds::default(),
            hunts: Steps::default(),
            tricks: 0,
            climb: climbs.then(|| Climb::new(seed, are_nested)),
            nursery: task.has_a_validator().then(|| Nursery::new(seed)),
            owed: 0,
            waiting: VecDeque::new(),
            large: None,
            hints: if Technique::Literals.is_on() { tester.hints() } else { Hints::default() },
            misspellings: 0..MOST_MISSPELLINGS,
            most_values: MUTANT_VALUES,
            is_described,
            is_finishing: false,
            start: is_timed.then(Instant::now),
            steps: 0,
            ledger: Ledger::default(),
            rng: Rng::with_seed(seed),
        })
    }

    /// The same among small inputs only, with some `parts` and the `material` of a large failure.
    pub(crate) fn among_small_inputs(mut self, parts: Vec<Input>, material: Hints) -> Self {
        const MOST_REACH: u64 = 14;
        const MOST_VALUES: usize = 150;
        let (task, seed) = (self.task, !self.rng.get_seed());
        let small = move |number: u64| {
            task.draw(&mut Choices::seeded(seed, number).within(2 + number % MOST_REACH))
        };
        for input in parts.iter().rev() {
            self.corpus
                .add(Parent { input: input.clone(), comparisons: [].into() }.into(), &mut self.rng);
        }
        Self {
            plan: Plan::numbered(u64::MAX, small),
            owed: parts.len(),
            waiting: parts.into(),
            climb: None,
            nursery: None,
            hints: material,
            most_values: MOST_VALUES,
            steps: OPENING_STEPS / 2,
            ..self
        }
    }

    /// The same for more kinds of answer, which the largest inputs are too dear to look for.
    pub(crate) fn without_the_climb(self) -> Self {
        Self { climb: None, steps: OPENING_STEPS, ..self }
    }

    /// Lends it to `work` for the screenings that the climb has had no time for, and nothing else.
    pub(crate) fn finishing<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.is_finishing = true;
        let result = work(self);
        self.is_finishing = false;
        result
    }

    /// The last steps of the climb. One run at full size may have used up that arm's share of the
    /// time, so these are made whatever they cost.
    pub(crate) fn finalists(&mut self) -> Vec<Step<'a>> {
        let purpose = Purpose::Explore { probe: Probe::Cost, compares: false };
        let finalists = self.climb.take().into_iter().flat_map(Climb::finalists);
        finalists.map(|it| Step { purpose, ..self.step_for(vec![Sprout::Recipe(it)]) }).collect()
    }

    /// Whether the validator rejects most draws, so that inputs are grown.
    pub(crate) fn is_growing(&self) -> bool {
        self.nursery.as_ref().is_some_and(Nursery::is_needed)
    }

    /// Has it grow only small inputs, for many of them, or any again.
    pub(crate) fn keep_small(&mut self, is_kept_small: bool) {
        self.nursery.iter_mut().for_each(|it| it.is_kept_small = is_kept_small);
    }
}

impl<'a> Strategy<'a> for Learner<'a> {
    fn propose(&mut self) -> Option<Step<'a>> {
        self.next_step()
    }

    fn learns(&self) -> bool {
        true
    }

    fn tell(&mut self, Tried { stage, purpose, tag, input, observation, elapsed }: Tried) {
        let arm = if let Stage::Arm(index) = stage { Arm::at(index) } else { Arm::Plan };
        match self.start {
            _ if stage == Stage::Saved => {}
            Some(_) => {
                self.ledger.end(arm, elapsed.as_secs_f64(), observation.waited.as_secs_f64())
            }
            None => self.ledger.end(arm, 1.0, 0.0),
        }
        let recipe = || self.task.measurements(&input)?.recipe;
        if let Some(nursery) = self.nursery.as_mut().filter(|it| it.may_be_needed()) {
            (arm == Arm::Screening).then(|| nursery.count(recipe()));
            nursery.keep(self.task, &input);
        }
        let Some(cost) = observation.cost else { return };
        let is_small = cost.input_bytes <= PARENT_BYTES;
        let mut is_news = self.corpus.is_news(&observation);
        let parent =
            Arc::new(Parent { input: input.clone(), comparisons: observation.comparisons.into() });
        if self.is_described && Technique::RareAnswers.is_on() {
            let small = Some(&parent).filter(|_| is_small);
            self.kinds.tell(self.task, (observation.kind, arm), &input, small, &mut self.rng);
        }
        match arm {
            Arm::Steps => self.hunts.tell(tag, observation.output),
            Arm::Plan if Technique::Steps.is_on() => {
                self.hunts.offer(self.task, &input, &mut self.rng)
            }
            _ => {}
        }
        if let (Arm::Level(level), Some(climb), Some(recipe)) = (arm, &mut self.climb, recipe()) {
            is_news = climb.tell(level, recipe, cost) && level == TOP || is_news && is_small;
        }
        let is_sampled = stage == Stage::Saved
            || matches!(arm, Arm::Plan | Arm::Growth) && self.rng.u32(..KEPT_ONE_IN) == 0;
        if !is_news && !is_sampled {
            return;
        }
        match arm {
            Arm::SecondLook | Arm::LargeSecondLook => {}
            _ if !is_small => self.large = Some(input.clone()),
            _ if self.waiting.len() >= MOST_WAITING => {}
            _ if matches!(purpose, Purpose::Explore { compares: false, .. }) => {
                self.waiting.push_front(input.clone());
                self.owed += 1;
            }
            _ => self.waiting.push_back(input.clone()),
        }
        if is_small {
            self.corpus.add(parent, &mut self.rng);
        }
    }

    fn stages(&self) -> Vec<(Stage, u64)> {
        self.plan.stages()
    }
}
