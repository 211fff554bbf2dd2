//! What a search has seen, or one of its threads.

use std::collections::BTreeMap;

use super::evidence::Evidence;
use super::strategy::Step;
use super::{Cost, Found, Lapse, Observation};
use crate::problem::{Coverage, Task};

pub(crate) struct Tally<Input> {
    pub(crate) coverage: Coverage,
    pub(super) stages: BTreeMap<&'static str, u64>,
    /// The cases whose answers were compared.
    pub(crate) compared: u64,
    pub(crate) evidence: Evidence,
    /// The inputs with the most time, memory and bytes, each with that figure.
    heaviest: [Option<(u64, Input)>; 3],
    /// One for each kind and line, the faults of memory first.
    sightings: BTreeMap<(bool, Option<u32>), Sighting<Input>>,
    /// The first doubtful failure, with the number of cases up to it.
    pub(super) doubtful: Option<(u64, Found<Input>)>,
}

/// Undefined behaviour, with the shortest input that has shown it.
#[derive(Clone)]
pub(crate) struct Sighting<Input> {
    pub(crate) lapse: Lapse,
    pub(crate) input: Input,
    pub(crate) text: String,
}

impl<Input> Default for Tally<Input> {
    fn default() -> Self {
        let (coverage, stages, evidence, heaviest, sightings) = Default::default();
        Self { coverage, stages, compared: 0, evidence, heaviest, sightings, doubtful: None }
    }
}

impl<Input: Clone> Tally<Input> {
    pub(super) fn count(
        &mut self,
        task: &impl Task<Input = Input>,
        step: &Step<'_, Input>,
        input: &Input,
        seen: &Observation,
    ) {
        *self.stages.entry(step.label.stage).or_default() += step.cases;
        self.compared += if seen.is_compared { step.cases } else { 0 };
        self.evidence.count(task, input, step.cases, seen);
        self.sight(task, input, &seen.lapses);
        if let Some(Cost { time, memory, input_bytes }) = seen.cost {
            for (kind, figure) in
                [time.as_micros() as u64, memory, input_bytes].into_iter().enumerate()
            {
                self.weigh(kind, figure, input);
            }
        }
    }

    fn weigh(&mut self, kind: usize, figure: u64, input: &Input) {
        if figure > 0 && self.heaviest[kind].as_ref().is_none_or(|(most, _)| figure > *most) {
            self.heaviest[kind] = Some((figure, input.clone()));
        }
    }

    /// The inputs that took the most time and the most memory, and the longest.
    pub(crate) fn heaviest(&self) -> Vec<Input> {
        self.heaviest.iter().flatten().map(|(_, input)| input.clone()).collect()
    }

    pub(crate) fn sight(
        &mut self,
        task: &impl Task<Input = Input>,
        input: &Input,
        lapses: &[Lapse],
    ) {
        for lapse in lapses {
            self.keep(Sighting {
                lapse: lapse.clone(),
                input: input.clone(),
                text: task.print(input),
            });
        }
    }

    fn keep(&mut self, new: Sighting<Input>) {
        let key = (!new.lapse.is_of_memory, new.lapse.line);
        let is_longer =
            |old: &Sighting<Input>| (old.text.len(), &old.text) > (new.text.len(), &new.text);
        if self.sightings.get(&key).is_none_or(is_longer) {
            self.sightings.insert(key, new);
        }
    }

    pub(crate) fn sightings(&self) -> impl Iterator<Item = &Sighting<Input>> {
        self.sightings.values()
    }

    pub(crate) fn add(&mut self, other: Self) {
        for (stage, cases) in other.stages {
            *self.stages.entry(stage).or_default() += cases;
        }
        for (kind, heaviest) in other.heaviest.iter().enumerate() {
            heaviest.iter().for_each(|(figure, input)| self.weigh(kind, *figure, input));
        }
        other.sightings.into_values().for_each(|sighting| self.keep(sighting));
        self.compared += other.compared;
        self.evidence.add(&other.evidence);
        self.coverage = std::mem::take(&mut self.coverage).merge(other.coverage);
        self.doubtful =
            self.doubtful.take().into_iter().chain(other.doubtful).min_by_key(|it| it.0);
    }
}
