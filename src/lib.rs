//! Property-based verification for judge problems: HDU 4350, Luogu P2348, and any that you describe.
//!
//! - [`describe`] makes a whole problem from one description of its input. Start there.
//! - [`format`](mod@format) reads such a description from a `.format` file.
//! - [`problem`] is all that the harness knows of a problem. [`Problem`] can be written by hand too.
//! - [`problems`] holds the two card problems, each with a fast solver and two references.
//! - [`engines`] gives a problem its tests and fuzz targets.
//! - [`harness`] has the settings of a search, and [`report`] what comes of one.
//! - `cli`, behind the default feature of that name, is the command line for any problems.
//!
//! ```
//! use deckcheck::problem::Disagreement;
//! use deckcheck::problems::p2348::P2348;
//! use deckcheck::{Problem, engines::falsify, harness::Search, report::Conclusion};
//!
//! let wrong = P2348::FAULTS[0].solve;
//! let claim = |case: &_| Disagreement::check(P2348::reference(case), wrong(case));
//! let Conclusion::Failed(finding) = falsify::<P2348>(Search::new(7, 2000), &[], claim)? else {
//!     panic!("the fault shows");
//! };
//! assert!(finding.input().starts_with("1 4 1 1\n"));
//! # Ok::<(), deckcheck::harness::Halt>(())
//! ```

// Much of the inside serves the command line or the test runner alone. Dead code is looked for with
// both built.
#![cfg_attr(not(all(feature = "cli", feature = "suite", unix)), allow(dead_code, unused_imports))]

mod campaign;
#[cfg(feature = "cli")]
pub mod cli;
pub mod describe;
#[cfg(feature = "draft")]
mod draft;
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
