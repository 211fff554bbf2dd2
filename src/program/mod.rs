//! One outside program: built, started, watched and measured. It knows no right answer, and it is
//! no sandbox.

mod build;
mod cache;
mod compile;
pub(crate) mod helpers;
mod java;
mod language;
#[cfg(target_os = "linux")]
mod linux;
mod pipes;
mod process;
mod runner;
mod snapshot;
mod warnings;

pub(crate) use self::build::{BuildError, BuildOptions, Built, Source, build};
pub(crate) use self::process::{Allowance, Limit, Run};
pub(crate) use self::runner::{Manner, Runner};
