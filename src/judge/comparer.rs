//! Judging an output by the right one, token by token, and saying which option would pass it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::oracle::{Answer, Ruling};
use crate::harness::Halt;
use crate::problem::{Comparison, Mark, Places, Verdict, decimals};

/// The tolerances that statements give, from the tightest.
const USUAL_TOLERANCES: [f64; 6] = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];
const WHOLE_NUMBERS: &str =
    "Whole numbers must be equal, as the reference prints no decimals there.";
const ANY_CASE: &str =
    "Only the case of letters differs. If the judge takes any, add --ignore-case.";

pub(super) struct Comparer {
    comparison: Comparison,
    /// Where the right outputs so far have held decimals.
    decimals: AtomicU64,
    has_looked_further: Mutex<bool>,
}

impl Comparer {
    pub(super) fn new(comparison: Comparison) -> Self {
        Self { comparison, decimals: 0.into(), has_looked_further: false.into() }
    }

    fn tolerance(&self) -> Option<f64> {
        self.comparison.absolute.or(self.comparison.relative)
    }

    /// Takes note of a right output.
    pub(super) fn see(&self, right: &[u8]) {
        if self.tolerance().is_some() {
            self.decimals.fetch_or(decimals(right), Relaxed);
        }
    }

    /// Before it fails whole numbers that are near, it looks for decimals in `further` right outputs.
    pub(super) fn rule(
        &self,
        expected: &[u8],
        actual: &[u8],
        mut further: impl Iterator<Item = Result<Answer, Halt>>,
    ) -> Result<Ruling, Halt> {
        self.see(expected);
        let known = || Comparison { decimals: self.decimals.load(Relaxed), ..self.comparison };
        let passes =
            |comparison: Comparison| comparison.first_difference(expected, actual).is_none();
        if passes(known()) {
            return Ok(Verdict::Accepted.into());
        }
        let is_near = passes(Comparison { decimals: Places::MAX, ..self.comparison });
        if is_near
            && let mut has_looked = self.has_looked_further.lock()
            && !std::mem::replace(&mut *has_looked, true)
        {
            further.try_for_each(|right| right.map(|it| self.see(&it)))?;
        }
        let Some(index) = known().first_difference(expected, actual) else {
            return Ok(Verdict::Accepted.into());
        };
        let objection = if is_near {
            Some(WHOLE_NUMBERS.to_owned())
        } else if passes(Comparison { ignores_case: true, ..known() }) {
            Some(ANY_CASE.to_owned())
        } else {
            let least = USUAL_TOLERANCES.into_iter().find(|&it| passes(known().within(Some(it))));
            least.map(|it| {
                format!("Only decimals differ. If the statement allows that, give its error, as in --tolerance {it:e}.")
            })
        };
        Ok(Ruling { objection, mark: Some(Mark::Token(index)), ..Verdict::WrongAnswer.into() })
    }

    /// What it lets pass, for the end of a sentence.
    pub(super) fn manner(&self) -> String {
        let within = self.tolerance().map(|it| format!(" within {it:e}")).unwrap_or_default();
        within + if self.comparison.ignores_case { " in any case" } else { "" }
    }
}
