//! The proof that a checker or an interactor can say no.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use crate::harness::Halt;
use crate::problem::{Flaw, tokens};

/// How many right outputs are spoiled before a program counts as accepting anything.
const MOST_TRIALS: u32 = 16;

pub(super) struct Audit {
    /// What is wrong if it never refuses.
    pub(super) flaw: Flaw,
    trials: AtomicU32,
    has_refused: AtomicBool,
}

impl Audit {
    pub(super) fn new(flaw: Flaw) -> Self {
        Self { flaw, trials: 0.into(), has_refused: false.into() }
    }

    pub(super) fn is_open(&self) -> bool {
        !self.has_refused.load(Relaxed)
    }

    /// Offers `spoiled` outputs for an input, until one has been refused.
    pub(super) fn trial(
        &self,
        input: &str,
        spoiled: impl IntoIterator<Item = Vec<u8>>,
        accepts: impl Fn(&[u8]) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        for output in spoiled {
            if !accepts(&output)? {
                self.has_refused.store(true, Relaxed);
                return Ok(());
            }
        }
        if self.trials.fetch_add(1, Relaxed) + 1 < MOST_TRIALS {
            return Ok(());
        }
        Ok(self.review().map_err(|flaw| flaw.on(input.to_owned()))?)
    }

    /// # Errors
    /// If every spoiled output has been accepted.
    pub(super) fn review(&self) -> Result<(), Flaw> {
        if self.is_open() && self.trials.load(Relaxed) > 0 {
            Err(self.flaw.clone())
        } else {
            Ok(())
        }
    }
}

/// An output with its first token changed, and with its last.
pub(super) fn altered(right: &[u8]) -> [Vec<u8>; 2] {
    const JUNK: &[u8] = b"-987654321";
    let (right, first) = (right.trim_ascii(), tokens(right).next().map_or(0, <[u8]>::len));
    [[JUNK, &right[first..], b"\n"].concat(), [without_its_last_token(right), JUNK, b"\n"].concat()]
}

/// Those, an output that is cut short, and an empty one unless that is the right one.
pub(super) fn spoiled(right: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let shortened = match right.trim_ascii() {
        [] => Vec::new(),
        right => vec![without_its_last_token(right).to_vec(), Vec::new()],
    };
    altered(right).into_iter().chain(shortened)
}

fn without_its_last_token(output: &[u8]) -> &[u8] {
    &output[..output.iter().rposition(u8::is_ascii_whitespace).map_or(0, |blank| blank + 1)]
}
