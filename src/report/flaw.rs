//! The report of a fault in the means of testing.

use crate::harness::{Halt, Saving, Store};
use crate::problem::Flaw;
use crate::text::{escape, excerpt, is_abridged};

/// Why a job ended with no verdict. A long input at fault is saved where no search replays it.
pub(crate) fn halted(halt: &Halt, store: Option<&Store>) -> String {
    let Halt::Flawed(flaw) = halt else { return escape(&halt.to_string()) + "\n" };
    let long = flaw.input.as_ref().filter(|input| is_abridged(input));
    describe(flaw, &store.zip(long).map(|(store, input)| store.save_text("flaws", input)))
}

/// The cause and the input.
pub(super) fn describe(flaw: &Flaw, saved: &Saving) -> String {
    let message = flaw.to_string();
    let mut text = message.lines().map(escape).collect::<Vec<_>>().join("\n  ") + "\n";
    if let Some(input) = &flaw.input {
        text += &format!("The input:\n{}", excerpt(input));
    }
    match saved {
        Some(Ok(path)) => text + &format!("Saved: {}\n", escape(&path.to_string_lossy())),
        Some(Err(error)) => text + &format!("Not saved: {}\n", escape(&error.to_string())),
        None => text,
    }
}
