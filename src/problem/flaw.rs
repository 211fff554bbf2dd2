//! A fault in the means of testing.

use super::{Problem, panics};

/// A fault in the means of testing, such as a generator or a reference, and not in the subject.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{culprit} is at fault: {cause}")]
#[non_exhaustive]
pub struct Flaw {
    /// The part that is at fault.
    pub culprit: String,
    /// What it did.
    pub cause: String,
    /// The judge input on which it did that, if there is one.
    pub input: Option<String>,
}

impl Flaw {
    pub(crate) fn new(culprit: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { culprit: culprit.into(), cause: cause.into(), input: None }
    }

    pub(crate) fn on(self, input: impl Into<String>) -> Self {
        Self { input: Some(input.into()), ..self }
    }

    /// Calls the function of `P` that is called `name`, and blames it for any panic.
    pub(crate) fn guard<P: Problem, T>(name: &str, call: impl FnOnce() -> T) -> Result<T, Self> {
        panics::catch(call)
            .map_err(|message| Self::of::<P>(name, format!("it panicked: {message}")))
    }

    pub(crate) fn of<P: Problem>(function: &str, cause: String) -> Self {
        Self::new(format!("`{function}` of {}", P::NAME), cause)
    }
}
