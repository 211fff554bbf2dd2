//! Outside programs: build them, run them, judge them. This is no sandbox.

mod assistant;
mod build;
mod cache;
mod compile;
mod contestant;
mod frontier;
pub(crate) mod helpers;
mod java;
mod language;
#[cfg(target_os = "linux")]
mod linux;
mod log;
mod notes;
mod pipes;
mod process;
mod referee;
mod runner;
mod sample;
mod vetted;
mod warnings;

pub(crate) use self::assistant::Assistant;
pub(crate) use self::build::{BuildError, BuildOptions, Built, Source, build};
pub(crate) use self::contestant::{Contestant, Judged};
pub(crate) use self::referee::{Referee, Refereed};
pub(crate) use self::runner::Runner;
pub(crate) use self::vetted::Vetted;
