//! A result as terminal text, JSON or HTML.

mod compare;
mod finding;
pub(crate) mod flaw;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod pack;
mod pass;
pub(crate) mod text;
pub(crate) mod warnings;

pub(crate) use finding::{first_failure, outputs};

use crate::campaign::Campaign;
pub use crate::campaign::Finding;
use crate::harness::{Budget, Store, Subject};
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
    let task = Typed::<P>::new();
    let campaign = Campaign { budget: Budget::of(subject), ..Campaign::new(&task, store, &()) };
    let finding = campaign.examine(&|input: &P::Input| subject.test(input), input);
    let finding = finding.expect("the subject runs");
    finding.map_or(Ok(()), |it| Err(Finding { is_wanted_whole: store.is_none(), ..it }.into()))
}
