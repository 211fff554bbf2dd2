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

#[cfg(feature = "cli")]
pub(crate) mod exhaustive;
#[cfg(feature = "cli")]
pub(crate) mod pack;
mod panics;
mod parallel;
mod plan;
mod search;
mod shrink;
mod store;
mod subject;

#[cfg(feature = "cli")]
pub(crate) use search::all_cores;
pub use search::{Coverage, Outcome, Search};
pub use shrink::{End, Shrunk, shrink, shrink_within};
pub use store::{Saved, Store, StoreError};
pub use subject::{Counterexample, Failure, Fast, Halt, Subject};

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
