//! Steps in the answer. A rounding, a root or a threshold is wrong just where the answer changes, and
//! in a wide range chance never lands there. So one number is moved until the answer does change,
//! and the gap is then halved until both sides of the step have been run.

use std::collections::{BTreeMap, VecDeque};

use fastrand::Rng;

use super::nursery::Sprout;
use crate::problem::{Dial, Input, Task};

/// How many inputs are kept to start from, and the most bytes of one.
const MOST_STARTS: usize = 64;
const START_BYTES: usize = 400;

/// Each move is this many times as long as the one before.
const GALLOP: i128 = 64;

struct Hunt {
    input: Input,
    /// With the number that is tried next.
    dial: Dial,
    /// The number nearest to the step that has the first output, with that output's fingerprint.
    near: Option<(i128, u64)>,
    /// The nearest that has another.
    far: Option<i128>,
    stride: i128,
}

#[derive(Default)]
pub(super) struct Steps {
    starts: Vec<Input>,
    ready: VecDeque<Hunt>,
    /// By the tags of their steps.
    under_way: BTreeMap<u64, Hunt>,
    last_tag: u64,
}

impl Steps {
    pub(super) fn has_work(&self) -> bool {
        !self.starts.is_empty()
    }

    /// Keeps an input to start from, if it is small and has a number to move.
    pub(super) fn offer(&mut self, task: &dyn Task, input: &Input, rng: &mut Rng) {
        if input.text().len() <= START_BYTES && task.dial(input, 0).is_some() {
            if self.starts.len() == MOST_STARTS {
                self.starts.swap_remove(rng.usize(..MOST_STARTS));
            }
            self.starts.push(input.clone());
        }
    }

    /// The next input of some hunt, with its tag.
    pub(super) fn propose(&mut self, task: &dyn Task, rng: &mut Rng) -> Option<(u64, Sprout)> {
        let hunt =
            self.ready.pop_front().or_else(|| Hunt::new(task, rng.choice(&self.starts)?, rng))?;
        let sprout = Sprout::Turn(hunt.input.clone(), hunt.dial);
        self.last_tag += 1;
        self.under_way.insert(self.last_tag, hunt);
        Some((self.last_tag, sprout))
    }

    pub(super) fn tell(&mut self, tag: u64, output: u64) {
        self.ready.extend(self.under_way.remove(&tag).and_then(|it| it.after(output)));
    }
}

impl Hunt {
    /// It starts from the input's own number, from any, or from one of any length.
    fn new(task: &dyn Task, input: &Input, rng: &mut Rng) -> Option<Self> {
        let dial @ Dial { range: (low, high), .. } = task.dial(input, rng.u64(..))?;
        let any = rng.i128(low..=high);
        let starts = [dial.number, any, any, any >> rng.u32(..=any.abs().max(1).ilog2())];
        let dial = Dial { number: rng.choice(starts)?.clamp(low, high), ..dial };
        Some(Self {
            input: input.clone(),
            dial,
            near: None,
            far: None,
            stride: rng.choice([-1, 1])?,
        })
    }

    /// Takes the output for its number, and goes on unless it has met a step or a bound.
    fn after(mut self, output: u64) -> Option<Self> {
        let Dial { number, range: (low, high), .. } = self.dial;
        let near = match self.near {
            Some((near, first)) if first != output => {
                self.far = Some(number);
                near
            }
            _ => self.near.insert((number, output)).0,
        };
        self.dial.number = match self.far {
            Some(far) => near + (far - near) / 2,
            None => (near + self.stride).clamp(low, high),
        };
        self.stride *= if self.far.is_none() { GALLOP } else { 1 };
        (self.dial.number != near).then_some(self)
    }
}
