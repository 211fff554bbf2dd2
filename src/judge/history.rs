//! The record of a reference: which inputs it answered, and which it did not.
//!
//! A brute force may crash on an input that is larger than all that it has answered, as its arrays
//! may be small. If it crashes on any other, it is wrong, and the check ends with no verdict.

use std::collections::BTreeMap;

use super::slow_inputs::{Features, features};
use super::tool::{Tool, mishap};
use super::{notes, symptoms};
use crate::describe::{Id, Text, shown};
use crate::harness::{Lapse, Review, Topic, Warning};
use crate::problem::{Flaw, Input};
use crate::program::Run;
use crate::text::{on_one_line, plural};

/// How many inputs without an answer are kept: those that are the hardest to excuse.
const MISSES: usize = 64;

#[derive(Default)]
pub(super) struct History {
    /// The inputs that it failed on, or was spared.
    pub(super) unanswered: u64,
    has_printed: bool,
    /// Its first answer, if that was empty, as the flaw that this may be.
    first_silence: Option<Flaw>,
    shortest: Option<Input>,
    /// The highest of each feature among the answered inputs, with the input that has it.
    records: BTreeMap<Option<Id>, (u128, Input)>,
    misses: Vec<Miss>,
    /// The shortest input on which it has shown a fault of memory.
    fault: Option<(Input, Lapse)>,
}

/// An input without an answer.
#[derive(Clone)]
pub(super) struct Miss {
    pub(super) input: Input,
    features: Features,
    pub(super) why: String,
    /// Whether it crashed, with memory and stack to spare.
    has_crashed: bool,
}

impl History {
    pub(super) fn record(&mut self, input: &Input, run: &Run, reference: &Tool<'_>) {
        if !run.succeeded() {
            let has_crashed = run.killed.is_none() && !symptoms::is_out_of_room(run);
            return self.miss(input, mishap(run), has_crashed);
        }
        for (name, feature) in features(input) {
            if self.records.get(&name).is_none_or(|record| feature > record.0) {
                self.records.insert(name, (feature, input.clone()));
            }
        }
        if self.shortest.as_ref().is_none_or(|it| input.text().len() < it.text().len()) {
            self.shortest = Some(input.clone());
        }
        self.has_printed |= !run.stdout.trim_ascii().is_empty();
        if !self.has_printed && self.first_silence.is_none() {
            let hint = notes::uses_files(run, &reference.built).unwrap_or_default();
            let cause = format!("it prints nothing, whatever the input.\n{hint}");
            self.first_silence =
                Some(Flaw::new(&reference.title, cause.trim_end()).on(input.text()));
        }
    }

    /// Takes back an answer, which came with this fault of memory.
    pub(super) fn disown(&mut self, input: &Input, lapse: Lapse) {
        self.records.retain(|_, (_, holder)| holder.text() != input.text());
        self.miss(input, format!("It has undefined behaviour {}.", lapse.account), false);
        if self.fault.as_ref().is_none_or(|(other, _)| input.text().len() < other.text().len()) {
            self.fault = Some((input.clone(), lapse));
        }
    }

    fn miss(&mut self, input: &Input, why: String, has_crashed: bool) {
        self.unanswered += 1;
        let mut misses = std::mem::take(&mut self.misses);
        if misses.iter().all(|it| it.input.text() != input.text()) {
            misses.push(Miss { input: input.clone(), features: features(input), why, has_crashed });
        }
        misses.sort_by_cached_key(|it| {
            (!self.is_inexcusable(it), it.input.text().len(), it.features.clone())
        });
        misses.truncate(MISSES);
        self.misses = misses;
    }

    /// The features in which it is larger than every answered input.
    fn excesses(&self, miss: &Miss) -> Features {
        let mut excesses = miss.features.clone();
        excesses.retain(|name, it| self.records.get(name).is_none_or(|record| *it > record.0));
        excesses
    }

    fn is_inexcusable(&self, miss: &Miss) -> bool {
        miss.has_crashed && self.excesses(miss).is_empty()
    }

    /// The shortest input on which it crashed, though that cannot have been too much for it; the
    /// answered inputs that went furthest; and the shortest of all, if it has been unsound.
    pub(super) fn suspects(&self) -> (Option<Miss>, Vec<Input>, Option<Input>) {
        let crashes = self.misses.iter().filter(|it| self.is_inexcusable(it));
        let crash = crashes.min_by_key(|it| it.input.text().len()).cloned();
        let holders = self.records.values().map(|record| record.1.clone()).collect();
        (crash, holders, self.shortest.clone().filter(|_| self.is_unsound()))
    }

    /// Whether an input stays below each that was too much for it.
    pub(super) fn reaches(&self, input: &Input) -> bool {
        let own = features(input);
        !self.misses.iter().any(|miss| {
            let excesses = self.excesses(miss);
            let is_as_far = excesses.iter().all(|(name, excess)| own.get(name) >= Some(excess));
            !excesses.is_empty() && is_as_far || miss.input.text() == input.text()
        })
    }

    pub(super) fn is_unsound(&self) -> bool {
        self.fault.is_some()
    }

    /// The flaw of a reference whose answers have all been empty.
    pub(super) fn silence(&self) -> Option<Flaw> {
        self.first_silence.clone().filter(|_| !self.has_printed)
    }

    /// The flaw of a reference that has answered nothing.
    pub(super) fn muteness(&self, title: &str) -> Option<Flaw> {
        let miss = self.misses.first().filter(|_| self.shortest.is_none())?;
        let cause =
            format!("it answered only 0 of {}. {}", plural(self.unanswered, "input"), miss.why);
        Some(Flaw::new(title, cause).on(miss.input.text()))
    }

    pub(super) fn warning(&self, title: &str) -> Option<Warning> {
        let (input, Lapse { account, .. }) = self.fault.as_ref()?;
        let message = format!(
            "{title} has undefined behaviour {account}. Its answer does not count where it has, as on this input:"
        );
        Some(Warning { topic: Topic::Reference, message, input: Some(input.text().to_owned()) })
    }

    /// Says how far answers were compared.
    pub(super) fn review(&self, review: &mut Review) {
        let far = |(id, (magnitude, holder)): (&Option<Id>, &(u128, Input))| {
            let site = holder.get::<Text>().sites.iter().find(|site| Some(site.id) == *id)?;
            Some(format!("{} {}", site.name, shown(*magnitude as i128, site.reach.places)))
        };
        let furthest = self.records.iter().filter_map(far).collect::<Vec<_>>().join("; ");
        let skipped = plural(self.unanswered, "input");
        review.remarks.push(format!("Answers compared as far as: {furthest}"));
        review.remarks.extend(
            (self.unanswered > 0)
                .then(|| format!("Skipped: {skipped}, too much for the reference")),
        );
        let crash = self.misses.iter().find(|it| it.has_crashed);
        review.remarks.extend(crash.map(|Miss { input, why, .. }| {
            let (start, why) =
                (on_one_line(input.text(), 80), why.lines().next().unwrap_or_default());
            format!("The smallest input on which the reference crashed: `{start}`. {why}")
        }));
    }
}
