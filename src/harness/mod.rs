//! Search, shrink, save and replay, for any problem and any subject.

mod arms;
pub(crate) mod audit;
pub(crate) mod blame;
mod climb;
mod corpus;
pub(crate) mod evidence;
pub(crate) mod exhaustive;
mod failure;
pub(crate) mod learn;
mod monitor;
mod nursery;
#[cfg(feature = "cli")]
pub(crate) mod pack;
pub(crate) mod parallel;
pub(crate) mod plan;
pub(crate) mod press;
pub(crate) mod property;
pub(crate) mod queue;
mod rare;
mod search;
mod shrink;
mod steps;
mod store;
pub(crate) mod strategy;
pub(crate) mod supervise;
mod tally;
mod tester;
#[cfg(test)]
mod tests;
mod transcript;

pub use failure::Halt;
pub(crate) use failure::{Failure, Found};
pub(crate) use monitor::{Event, Monitor};
pub use search::Search;
pub(crate) use search::{Searched, Unfinished};
pub(crate) use shrink::{Budget, End, Reduced, fingerprint, reduce};
pub(crate) use store::{HIDDEN, Saving, Store, StoreError};
pub(crate) use tally::{Sighting, Tally};
pub(crate) use tester::{
    Cost, Lapse, Observation, Probe, Purpose, Review, Scope, Tester, Topic, Warning, Worst,
};
pub(crate) use transcript::{Speaker, Transcript};
