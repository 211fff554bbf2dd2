//! Which arm of the learner comes next, and the step that it proposes.

use std::sync::Arc;

use super::{Learner, MUTANT_VALUES, OPENING_STEPS, OPENING_TIME};
use crate::harness::arms::Arm;
use crate::harness::climb::Climb;
use crate::harness::corpus::Parent;
use crate::harness::nursery::{Nursery, Sprout};
use crate::harness::strategy::{Stage, Step, Strategy};
use crate::harness::{Probe, Purpose};
use crate::problem::{Choices, Flaw, Input, Recipe, Technique, Variation};

/// One of so many planned inputs is traced.
const TRACED_ONE_IN: u32 = 4;

/// Most sprouts come to nothing, and a run on the input that stands in for them tells nothing.
const SPROUTS_IN_A_STEP: usize = 4;

/// A problem with a plan of its own making has little use for mutants.
const OWN_PLAN_FACTOR: f64 = 6.0;

/// Where a validator is choosy, it rejects most of the plan and most mutants too.
const BLIND_FACTOR: f64 = 0.4;

impl<'a> Learner<'a> {
    pub(super) fn next_step(&mut self) -> Option<Step<'a>> {
        let arms =
            if self.is_finishing { vec![Arm::Level(self.climb()?.owed()?)] } else { self.arms() };
        self.steps += 1;
        // An arm may have nothing to propose, such as growth where there is no size. It is then the
        // neediest for good, and must not take the turns of the others.
        let mut before_the_plan = arms.into_iter().take_while(|&arm| arm != Arm::Plan);
        if let Some((arm, (step, probe))) =
            before_the_plan.find_map(|arm| Some((arm, self.step_of(arm)?)))
        {
            self.ledger.begin(arm);
            let is_promising = !matches!(arm, Arm::Mutants | Arm::Level(0 | 1) | Arm::Growth);
            let purpose =
                Purpose::Explore { probe, compares: is_promising || !self.ledger.is_sparing(arm) };
            return Some(Step { stage: Stage::Arm(arm.index()), purpose, ..step });
        }
        self.ledger.begin(Arm::Plan);
        let mut step = self.plan.propose()?;
        if self.steps > OPENING_STEPS && self.rng.u32(..TRACED_ONE_IN) == 0 {
            step.purpose = Purpose::Explore { probe: self.probe(Probe::Trace), compares: true };
        }
        Some(step)
    }

    /// What takes the place of an input that could not be made: a small one of any kind, unless the
    /// validator would reject that too.
    fn fallback(&self) -> impl Fn(Option<Input>, u64) -> Result<Input, Flaw> + Send + use<'a> {
        const REACH: u64 = 8;
        let (task, nursery) = (self.task, self.nursery.as_ref().filter(|it| it.may_be_needed()));
        let stand_in = nursery.and_then(|it| it.stand_in(task));
        move |input, seed| match input.or(stand_in.clone()) {
            Some(input) => Ok(input),
            None => task.draw(&mut Choices::seeded(seed, 0).within(REACH)),
        }
    }

    /// The first of some sprouts that comes to an input.
    pub(super) fn step_for(&self, sprouts: Vec<Sprout>) -> Step<'a> {
        let (task, fallback, seed) = (self.task, self.fallback(), self.rng.get_seed() ^ self.steps);
        let first = move || sprouts.iter().find_map(|it| it.raise(task).transpose()).transpose();
        Step::new(Stage::Open, 1, move |_| fallback(first()?, seed))
    }

    /// The climb, if its recipes stand a chance.
    fn climb(&self) -> Option<&Climb> {
        self.climb.as_ref().filter(|_| self.nursery.iter().all(Nursery::allows_a_climb))
    }

    /// This probe, if the tester can make it.
    fn probe(&self, wanted: Probe) -> Probe {
        if self.tester.offers(wanted, self.start.is_none()) { wanted } else { Probe::Answer }
    }

    /// Those that may have work, from the one that has had the least of its share.
    fn arms(&self) -> Vec<Arm> {
        let is_opening =
            self.steps < OPENING_STEPS && self.start.is_none_or(|it| it.elapsed() < OPENING_TIME);
        let can_look = || self.probe(Probe::Sanitizers) == Probe::Sanitizers;
        // What the other arms should do depends on the first screenings.
        let is_urgent = !is_opening && self.nursery.iter().any(Nursery::is_new);
        let is_small = self.most_values < MUTANT_VALUES;
        let has_work = |arm: Arm| match arm {
            _ if is_urgent => arm == Arm::Screening,
            Arm::Plan => true,
            _ if is_opening => false,
            Arm::Mutants => {
                Technique::Mutation.is_on() && (self.is_described || !self.hints.numbers.is_empty())
            }
            Arm::Rare => self.kinds.has_a_rare_one(),
            Arm::RareGrowth => !is_small && self.kinds.has_a_rare_one(),
            Arm::Steps => self.hunts.has_work(),
            Arm::Tricks => {
                Technique::Tricks.is_on() && self.is_described && !is_small && !self.is_growing()
            }
            Arm::SecondLook => !self.waiting.is_empty() && (can_look() || self.owed > 0),
            Arm::LargeSecondLook => self.large.is_some() && can_look(),
            Arm::Level(_) => self.climb().is_some(),
            Arm::Screening => self.nursery.iter().any(Nursery::may_be_needed),
            Arm::Growth => self.is_growing(),
        };
        let factor = |arm: Arm| match arm {
            Arm::Plan if !self.is_described => OWN_PLAN_FACTOR,
            Arm::Plan | Arm::Mutants if self.is_growing() => BLIND_FACTOR,
            _ => 1.0,
        };
        self.ledger.by_need(|arm| has_work(arm).then(|| factor(arm)))
    }

    fn mutants(&mut self, parent: Arc<Parent>) -> Option<Step<'a>> {
        let donor = self.corpus.pick(&mut self.rng)?;
        let (task, hints, most_values, seed) =
            (self.task, self.hints.clone(), self.most_values, self.rng.u64(..));
        let fallback = self.fallback();
        let misspelling = self.rng.bool().then(|| self.misspellings.next()).flatten();
        Some(Step::new(Stage::Open, task.batch(), move |index| {
            let (seed, comparisons) = (seed.wrapping_add(index), parent.comparisons.clone());
            let variation =
                Variation { seed, hints: hints.clone(), comparisons, misspelling, most_values };
            fallback(task.mutate(&parent.input, &donor.input, &variation)?, seed)
        }))
    }

    fn step_of(&mut self, arm: Arm) -> Option<(Step<'a>, Probe)> {
        let task = self.task;
        let again = |input: Input| Step::of(Stage::Open, task.split(&input));
        Some(match arm {
            Arm::Plan => return None,
            Arm::Mutants => {
                let parent = self.corpus.pick(&mut self.rng)?;
                (self.mutants(parent)?, self.probe(Probe::Trace))
            }
            Arm::Rare => {
                let parent = self.kinds.parent(&mut self.rng)?;
                (self.mutants(parent)?, Probe::Answer)
            }
            Arm::RareGrowth => {
                let sprouts = (0..SPROUTS_IN_A_STEP)
                    .map(|_| self.kinds.sprout(&mut self.rng))
                    .collect::<Option<_>>()?;
                (self.step_for(sprouts), Probe::Answer)
            }
            Arm::Steps => {
                let (tag, sprout) = self.hunts.propose(task, &mut self.rng)?;
                (Step { tag, ..self.step_for(vec![sprout]) }, Probe::Answer)
            }
            Arm::Tricks => {
                let recipe = Recipe::of_a_trick(self.tricks, &mut self.rng);
                self.tricks += 1;
                (self.step_for(vec![Sprout::Recipe(recipe)]), Probe::Answer)
            }
            Arm::SecondLook => {
                self.owed = self.owed.saturating_sub(1);
                (again(self.waiting.pop_front()?), self.probe(Probe::Sanitizers))
            }
            Arm::LargeSecondLook => (again(self.large.take()?), Probe::Sanitizers),
            Arm::Level(level) => {
                let nursery = self.nursery.as_mut().filter(|it| it.is_needed());
                let recipe = self.climb.as_mut()?.propose(level, |scale| nursery?.known(scale));
                (self.step_for(vec![Sprout::Recipe(recipe)]), Probe::Cost)
            }
            Arm::Screening => {
                let candidate = self.nursery.as_mut()?.candidate();
                (self.step_for(vec![candidate]), Probe::Answer)
            }
            Arm::Growth => {
                let nursery = self.nursery.as_mut()?;
                let sprouts =
                    (0..SPROUTS_IN_A_STEP).map(|_| nursery.sprout()).collect::<Option<_>>()?;
                (self.step_for(sprouts), Probe::Cost)
            }
        })
    }
}
