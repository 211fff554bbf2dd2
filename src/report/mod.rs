//! A result as terminal text, JSON or HTML.

mod compare;
mod finding;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod pass;
#[cfg(feature = "cli")]
pub(crate) mod text;

pub use finding::Finding;
#[cfg(feature = "cli")]
pub(crate) use finding::{Difference, excerpt};

use crate::harness::{Counterexample, Store, Subject, shrink};
use crate::problem::Problem;

/// Tests one input. If the subject fails, shrinks the input, saves it and gives the report.
///
/// This is all that a proptest, quickcheck or libFuzzer adapter needs.
///
/// ```
/// use deckcheck::harness::Fast;
/// use deckcheck::problems::p2348::{Card, Case, Deal, P2348};
/// use deckcheck::{Problem, report};
///
/// let case = Case::new(Card::sorted(40), Deal::new(10, 7, 3)?)?;
/// report::examine::<P2348>(&Fast, case.clone(), None)?;
///
/// let finding = report::examine(&P2348::FAULTS[0], case, None).unwrap_err();
/// assert!(finding.to_string().contains("1 4 1 1"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the subject fails. With no `store`, the report holds the whole input, however long.
///
/// # Panics
/// If the subject cannot be run. Solvers, faults and laws always can.
pub fn examine<P: Problem>(
    subject: &(impl Subject<P> + ?Sized),
    input: P::Input,
    store: Option<&Store>,
) -> Result<(), Box<Finding>> {
    let Some(failure) = subject.test(&input).expect("the subject runs") else { return Ok(()) };
    let shrunk = shrink(subject, Counterexample { input, failure }, &());
    let mut finding = Finding::new(shrunk, store);
    finding.in_full |= store.is_none();
    Err(finding.into())
}
