//! The steps of a search in their order, within its budget, with their results carried back.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::strategy::{Step, Strategy, Tried};

/// Without a clock, a strategy proposes each step knowing exactly the results that are this many
/// steps old. So it proposes the same on any number of threads.
const LAG: usize = 48;

pub(super) struct Job<'a> {
    pub(super) step: Step<'a>,
    /// The cases of the search up to and including its own.
    pub(super) so_far: u64,
    /// Takes its result to a strategy that learns.
    pub(super) reply: Option<Sender<Tried>>,
}

pub(super) struct Queue<'s, 'a> {
    saved: VecDeque<Step<'a>>,
    strategy: &'s mut dyn Strategy<'a>,
    /// The results that the strategy has not been told, the oldest first.
    pending: VecDeque<Receiver<Tried>>,
    so_far: u64,
    cases_left: u64,
    time: Option<Duration>,
    start: Option<Instant>,
}

impl<'s, 'a> Queue<'s, 'a> {
    pub(super) fn new(
        saved: VecDeque<Step<'a>>,
        strategy: &'s mut dyn Strategy<'a>,
        cases: u64,
        time: Option<Duration>,
    ) -> Self {
        let pending = VecDeque::new();
        Self { saved, strategy, pending, so_far: 0, cases_left: cases, time, start: None }
    }

    fn tell(&mut self) {
        if self.time.is_some() {
            self.pending.retain(|pending| {
                let told = pending.try_recv().map(|result| self.strategy.tell(result));
                told == Err(TryRecvError::Empty)
            });
        } else {
            for pending in self.pending.drain(..self.pending.len().saturating_sub(LAG)) {
                _ = pending.recv().map(|result| self.strategy.tell(result));
            }
        }
    }

    /// Tells the strategy the last results, once no step is under way.
    pub(super) fn finish(self) {
        self.pending.iter().flat_map(Receiver::try_recv).for_each(|it| self.strategy.tell(it));
    }

    fn propose(&mut self) -> Option<Step<'a>> {
        let is_late =
            self.start.zip(self.time).is_some_and(|(start, time)| start.elapsed() >= time);
        if is_late || self.cases_left == 0 {
            return None;
        }
        self.start.get_or_insert_with(Instant::now);
        self.tell();
        let step = self.strategy.propose()?;
        let cases = step.cases.min(self.cases_left);
        self.cases_left -= cases;
        Some(Step { cases, ..step })
    }
}

impl<'a> Iterator for Queue<'_, 'a> {
    type Item = Job<'a>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.saved.pop_front().or_else(|| self.propose())?;
        self.so_far += step.cases;
        let reply = self.strategy.learns().then(|| {
            let (reply, pending) = mpsc::channel();
            self.pending.push_back(pending);
            reply
        });
        Some(Job { step, so_far: self.so_far, reply })
    }
}
