//! Property-based verification for judge problems: HDU 4350, Luogu P2348, and any that you describe.
//!
//! - [`describe`] makes a whole problem from one description of its input. Start there.
//! - [`format`](mod@format) reads such a description from a `.format` file.
//! - [`problem`] is all that the harness knows of a problem. [`Problem`] can be written by hand too.
//! - [`problems`] holds the two card problems, each with a fast solver and two references.
//! - [`engines`] gives a problem its tests and fuzz targets.
//! - [`harness`] searches for a failing input, shrinks it, saves it and replays it.
//! - [`report`] turns a failure into text.
//! - `cli`, behind the default feature of that name, is the command line for any problems.
//!
//! ```
//! use deckcheck::harness::{Fast, Search};
//! use deckcheck::problems::hdu4350::Hdu4350;
//!
//! let outcome = Search::new(7, 2000).run::<Hdu4350>(&Fast, &[], &())?;
//! assert!(outcome.found.is_none());
//! assert!(outcome.coverage.classes().all(|(_, cases)| cases > 0));
//! # Ok::<(), deckcheck::harness::Halt>(())
//! ```

// Much of the inside serves the command line alone. Dead code is looked for with that built.
#![cfg_attr(not(all(feature = "cli", unix)), allow(dead_code, unused_imports))]

mod campaign;
#[cfg(feature = "cli")]
pub mod cli;
pub mod describe;
pub mod engines;
pub mod format;
pub mod harness;
#[cfg(all(feature = "cli", unix))]
mod judge;
pub mod problem;
pub mod problems;
#[cfg(all(feature = "cli", unix))]
mod program;
pub mod report;
mod text;

pub use problem::{Choices, ParseError, Problem, Scanner};

/// Has the manual's Rust compiled and run.
#[cfg(doctest)]
#[doc = include_str!("../docs/any-problem.md")]
struct Manual;
