//! A result as terminal text, JSON or HTML.

mod compare;
mod finding;
pub(crate) mod flaw;
#[cfg(feature = "cli")]
pub(crate) mod html;
#[cfg(feature = "cli")]
pub(crate) mod json;
#[cfg(feature = "cli")]
pub(crate) mod pack;
mod pass;
pub(crate) mod text;
pub(crate) mod warnings;

pub(crate) use finding::{first_failure, outputs};

pub use crate::campaign::{Conclusion, Finding, Pass};
