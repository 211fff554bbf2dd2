//! One outside program: built, started, watched and measured. It knows no right answer, and it is
//! no sandbox.

mod build;
mod built;
mod cache;
mod compile;
mod disk;
mod files;
mod forks;
pub(crate) mod helpers;
mod java;
mod language;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod literals;
mod options;
mod pipes;
mod process;
mod run;
mod runner;
mod snapshot;
mod standards;
mod trace;
mod warnings;
mod watch;
mod wire;
mod workspace;

pub(crate) use self::build::{Source, build};
pub(crate) use self::built::Built;
pub(crate) use self::files::Files;
pub(crate) use self::options::{BuildError, BuildOptions, Flavor};
pub(crate) use self::run::{Allowance, Limit, Run};
pub(crate) use self::runner::{Call, Manner, Runner, Talk};
pub(crate) use self::trace::Tracer;
