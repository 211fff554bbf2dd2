//! Property-based verification for two judge problems: HDU 4350 and Luogu P2348.

pub mod problem;
pub mod problems;
mod text;

pub use problem::{Choices, ParseError, Problem, Scanner};
