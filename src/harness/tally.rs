//! What one thread of a search has seen.

use std::collections::BTreeMap;

use super::strategy::Step;
use super::{Cost, Found, Observation, Warning};
use crate::problem::Coverage;

pub(super) struct Tally<Input> {
    pub(super) coverage: Coverage,
    pub(super) stages: BTreeMap<&'static str, u64>,
    pub(super) compared: u64,
    /// The inputs with the most time, memory and bytes, each with that figure.
    pub(super) heaviest: [Option<(u64, Input)>; 3],
    pub(super) warnings: BTreeMap<(&'static str, u32), Warning>,
    /// The first doubtful failure, with the number of cases up to it.
    pub(super) doubtful: Option<(u64, Found<Input>)>,
}

impl<Input> Default for Tally<Input> {
    fn default() -> Self {
        let (coverage, stages, heaviest, warnings) = Default::default();
        Self { coverage, stages, compared: 0, heaviest, warnings, doubtful: None }
    }
}

impl<Input: Clone> Tally<Input> {
    pub(super) fn count(&mut self, step: &Step<'_, Input>, input: &Input, seen: &Observation) {
        *self.stages.entry(step.label.stage).or_default() += step.cases;
        self.compared += if seen.is_compared { step.cases } else { 0 };
        seen.warnings.iter().for_each(|warning| self.warn(warning));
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

    fn warn(&mut self, warning: &Warning) {
        let key = |it: &Warning| it.input.as_ref().map(|text| (text.len(), text.clone()));
        if self
            .warnings
            .get(&(warning.kind, warning.line))
            .is_none_or(|known| key(warning) < key(known))
        {
            self.warnings.insert((warning.kind, warning.line), warning.clone());
        }
    }

    pub(super) fn merge(mut self, other: Self) -> Self {
        for (stage, cases) in other.stages {
            *self.stages.entry(stage).or_default() += cases;
        }
        for (kind, heaviest) in other.heaviest.iter().enumerate() {
            heaviest.iter().for_each(|(figure, input)| self.weigh(kind, *figure, input));
        }
        other.warnings.values().for_each(|warning| self.warn(warning));
        self.compared += other.compared;
        self.coverage = self.coverage.merge(other.coverage);
        self.doubtful = self.doubtful.into_iter().chain(other.doubtful).min_by_key(|it| it.0);
        self
    }
}
