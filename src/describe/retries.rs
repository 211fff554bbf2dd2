//! Pieces that are made again by themselves, for as long as a condition rejects them.

use super::draw::Drawer;
use super::source::{Mode, WORK_PER_VALUE};
use super::{Field, MOST_VALUES, Source, Stop};

/// How often one piece of an input is drawn again before the whole input is.
const MOST_RETRIES: u32 = 300;

/// A scan may take so many steps, and two more for each value before it: all cells of a grid, say.
const FREE_STEPS: usize = 1000;

/// A scan that finds nothing counts as so much work a step, so that a hopeless one ends soon.
const WASTED_STEP: usize = 40;

/// A walk through all values that the fields of a piece may take, as the wheels of an odometer turn.
#[derive(Default)]
pub(super) struct Scan {
    /// Where each wheel started, and the one at hand.
    starts: Vec<i128>,
    wheel: usize,
    /// The part of the step's number that is left for this wheel and the later ones.
    turns: i128,
}

impl Scan {
    /// What a field takes at this step, where it would otherwise take the `wished` number.
    #[cold]
    pub(super) fn turn(&mut self, field: &Field<'_>, wished: i128) -> Option<i128> {
        if self.starts.len() == self.wheel {
            self.starts.push(wished);
        }
        let start = self.starts[self.wheel];
        self.wheel += 1;
        field.domain.choose(field.allowed, |(low, high)| {
            let (turns, span) = (self.turns, high - low + 1);
            self.turns /= span;
            low + (start - low + turns).rem_euclid(span)
        })
    }
}

impl Source<'_> {
    /// Describes a piece that is drawn again by itself for as long as a condition in it rejects it.
    /// Without this, the whole input is.
    ///
    /// `piece` must change nothing outside itself before its last condition.
    pub fn retry<T>(
        &mut self,
        mut piece: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Mode::Draw(Drawer { retries: outer, .. }) = self.mode else { return piece(self) };
        let mark = self.mark();
        let mut retries = 0;
        loop {
            let result = piece(self);
            let goes_on = retries < MOST_RETRIES && self.may_try_again(&result);
            retries = if goes_on { retries + 1 } else { 0 };
            if let Mode::Draw(drawer) = &mut self.mode {
                drawer.retries = outer.max(retries);
            }
            if !goes_on {
                return result;
            }
            self.go_back(&mark);
            self.work += 1;
        }
    }

    /// Describes a few `fields` of which a condition `holds`, which a message calls `name`. Where
    /// chance or an edit breaks it, they take the next values that meet it.
    pub fn such_that<T>(
        &mut self,
        name: &str,
        mut fields: impl FnMut(&mut Self) -> Result<T, Stop>,
        holds: impl Fn(&T) -> bool,
    ) -> Result<T, Stop> {
        self.until(|source| {
            let value = fields(source)?;
            source.require(name, holds(&value)).map(|()| value)
        })
    }

    /// As [`such_that`](Self::such_that), for a piece that ends in its own condition.
    pub(crate) fn until<T>(
        &mut self,
        mut piece: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if self.is_reading() || self.scan.is_some() {
            return piece(self);
        }
        let (mark, most_steps) = (self.mark(), FREE_STEPS + 2 * self.values);
        let (mut result, mut scan, mut steps) = (self.retry(&mut piece), Scan::default(), 0);
        // Turns are left over once every wheel has gone round.
        while scan.turns == 0 && steps < most_steps && self.may_try_again(&result) {
            self.go_back(&mark);
            self.scan = Some(Scan { wheel: 0, turns: steps as i128, ..scan });
            result = piece(self);
            (scan, steps) = (self.scan.take().unwrap_or_default(), steps + 1);
        }
        self.work += if result.is_ok() { steps } else { steps * WASTED_STEP };
        result
    }

    fn may_try_again<T>(&self, result: &Result<T, Stop>) -> bool {
        result.as_ref().is_err_and(Stop::is_rejection)
            && self.work < (MOST_VALUES / 50 + WORK_PER_VALUE * self.values).min(self.most_work)
    }
}
