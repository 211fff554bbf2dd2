//! What a search has seen, or one of its threads.

use std::collections::BTreeMap;
use std::time::Duration;

use super::evidence::Evidence;
use super::strategy::{Stage, Step};
use super::{Cost, Found, Lapse, Observation};
use crate::problem::{Coverage, Input, Task};

#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) coverage: Coverage,
    pub(super) stages: BTreeMap<Stage, u64>,
    /// The cases whose answers were compared.
    pub(crate) compared: u64,
    pub(crate) evidence: Evidence,
    /// The inputs with the most time, memory and bytes, each with that figure.
    heaviest: [Option<(u64, Input)>; 3],
    /// One for each kind and line, the faults of memory first.
    sightings: BTreeMap<(bool, Option<u32>), Sighting>,
    /// The first doubtful failure, with the number of cases up to it.
    pub(super) doubtful: Option<(u64, Found)>,
}

/// Undefined behaviour, with the shortest input that has shown it.
pub(crate) struct Sighting {
    pub(crate) lapse: Lapse,
    pub(crate) input: Input,
}

impl Tally {
    pub(super) fn count(
        &mut self,
        task: &dyn Task,
        step: &Step<'_>,
        input: &Input,
        seen: &Observation,
    ) {
        *self.stages.entry(step.stage).or_default() += step.cases;
        self.compared += if seen.is_compared { step.cases } else { 0 };
        self.evidence.count(task, input, step.cases, seen);
        self.sight(input, &seen.lapses);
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

    pub(crate) fn slowest(&self) -> Option<(Duration, Input)> {
        self.heaviest[0].clone().map(|(micros, input)| (Duration::from_micros(micros), input))
    }

    pub(crate) fn sight(&mut self, input: &Input, lapses: &[Lapse]) {
        for lapse in lapses {
            self.keep(Sighting { lapse: lapse.clone(), input: input.clone() });
        }
    }

    fn keep(&mut self, new: Sighting) {
        let key = (!new.lapse.is_of_memory, new.lapse.line);
        let order = |it: &Sighting| (it.input.text().len(), it.input.text().to_owned());
        if self.sightings.get(&key).is_none_or(|old| order(old) > order(&new)) {
            self.sightings.insert(key, new);
        }
    }

    pub(crate) fn sightings(&self) -> impl Iterator<Item = &Sighting> {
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
        self.coverage.add(other.coverage);
        self.doubtful =
            self.doubtful.take().into_iter().chain(other.doubtful).min_by_key(|it| it.0);
    }
}
