//! Search, shrink, save and replay, for any problem and any subject.
//!
//! ```
//! use deckcheck::Problem;
//! use deckcheck::harness::{Search, shrink};
//! use deckcheck::problems::p2348::P2348;
//!
//! let fault = &P2348::FAULTS[0];
//! let found = Search::new(7, 1000).run(fault, &[], &())?.found.expect("the fault shows");
//! let shrunk = shrink(fault, found, &());
//! assert!(P2348::print(&shrunk.best.input).starts_with("1 4 1 1\n"));
//! # Ok::<(), deckcheck::harness::Halt>(())
//! ```

pub(crate) mod audit;
pub(crate) mod blame;
mod climb;
mod corpus;
pub(crate) mod evidence;
pub(crate) mod exhaustive;
pub(crate) mod learn;
#[cfg(feature = "cli")]
pub(crate) mod pack;
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod property;
pub(crate) mod queue;
mod screen;
mod search;
mod shrink;
pub(crate) mod solvers;
mod store;
pub(crate) mod strategy;
mod subject;
pub(crate) mod supervise;
mod tally;
mod tester;
mod transcript;

pub(crate) use self::transcript::{Speaker, Transcript};
pub use search::{Outcome, Search};
pub(crate) use search::{Searched, Unfinished};
pub(crate) use shrink::{Budget, Reduced, reduce};
pub use shrink::{End, Shrunk, shrink, shrink_within};
pub use solvers::Fast;
pub use store::{Saved, Store, StoreError};
pub(crate) use subject::Found;
pub use subject::{Counterexample, Failure, Halt, Subject};
pub(crate) use tally::{Sighting, Tally};
pub(crate) use tester::{
    Cost, Lapse, Observation, Probe, Purpose, Review, Scope, Tester, Warning, Worst,
};

pub use crate::problem::Coverage;

/// Watches a long job, and can stop it. `()` does neither.
pub trait Observer: Sync {
    /// This much more is done: cases of a search, or runs of the shrinker.
    fn advance(&self, _steps: u64) {}

    /// Whether to stop as soon as possible.
    fn should_stop(&self) -> bool {
        false
    }
}

impl Observer for () {}
