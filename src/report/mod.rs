//! A result as terminal text, JSON or HTML.

mod compare;
mod finding;
pub(crate) mod flaw;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod json;
pub(crate) mod own;
#[cfg(feature = "cli")]
pub(crate) mod pass;
#[cfg(feature = "cli")]
pub(crate) mod text;

#[cfg(feature = "cli")]
pub(crate) use finding::Difference;
pub use finding::Finding;
pub(crate) use finding::{excerpt, first_failure};

use crate::harness::{Counterexample, Reduced, Shrunk, Store, Subject, shrink};
use crate::problem::{Problem, Typed};

/// Tests one input. If the subject fails, shrinks the input, saves it and gives the report.
///
/// Call it once, after an engine has finished: inside a property it would run again for each of
/// the engine's own steps of shrinking. `engines` has ready-made tests and fuzz targets.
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
/// If the subject cannot be run.
pub fn examine<P: Problem>(
    subject: &(impl Subject<P> + ?Sized),
    input: P::Input,
    store: Option<&Store>,
) -> Result<(), Box<Finding>> {
    let Some(failure) = subject.test(&input).expect("the subject runs") else { return Ok(()) };
    let Shrunk { best, runs, end } = shrink(subject, Counterexample { input, failure }, &());
    let reduced = Reduced::new(best.into(), runs, end);
    let mut finding = Finding::new(&Typed::<P>::new(), reduced, store, true);
    finding.in_full |= store.is_none();
    Err(finding.into())
}
