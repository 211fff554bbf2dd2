//! A problem's properties under proptest, quickcheck and libFuzzer, each behind its feature.
//!
//! - `Suite` gives a problem its named tests, under each of `proptest` and `quickcheck` that is on.
//! - `fuzz`, behind `libfuzzer`, holds the bodies of fuzz targets.
//! - [`Drawn`] is an input for your own properties, under any of the three.
//! - [`Formatted`] makes a `.format` file a problem, and so serves it to all of those.
//! - [`falsify`] looks for the smallest input on which a claim of yours fails.
//! - [`assert_agree`] checks one function against another, on the inputs of a `.format` file.

mod drawn;
mod formatted;
mod functions;
#[cfg(feature = "libfuzzer")]
pub mod fuzz;
#[cfg(feature = "proptest")]
pub mod proptest;
#[cfg(feature = "quickcheck")]
pub mod quickcheck;
#[cfg(feature = "suite")]
mod specification;
#[cfg(feature = "suite")]
mod suite;

pub use drawn::Drawn;
pub use formatted::{FormatFile, Formatted};
pub use functions::{assert_agree, falsify};
#[cfg(feature = "suite")]
pub use suite::Suite;
