//! Outside programs: build them, run them, judge them. This is no sandbox.

mod build;
mod cache;
mod compile;
mod contestant;
pub(crate) mod helpers;
mod java;
mod language;
#[cfg(target_os = "linux")]
mod linux;
mod notes;
mod pipes;
mod process;
mod runner;
mod sample;
mod warnings;

pub(crate) use self::build::{BuildError, BuildOptions, Built, Source, build};
pub(crate) use self::contestant::{Contestant, Judged};
pub(crate) use self::runner::Runner;
