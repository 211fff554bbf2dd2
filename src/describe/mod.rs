//! A whole [`Problem`] from one description of its input.
//!
//! A *description* is a function that asks a [`Source`] for one field after another, each with its
//! bounds. From it come the parser, the validator, the printer, the generator and the shrinker.
//!
//! ```
//! use deckcheck::describe::{Described, Order, Source, Stop};
//!
//! /// Find the largest of n numbers.
//! struct Largest;
//!
//! impl Described for Largest {
//!     const NAME: &str = "largest";
//!     type Input = Vec<i64>;
//!     type Answer = i64;
//!
//!     fn describe(source: &mut Source<'_>) -> Result<Vec<i64>, Stop> {
//!         let n = source.line(|line| line.number("n", 1..=100))?;
//!         source.line(|line| line.list("a", n, -1000..=1000, Order::Any))
//!     }
//!     fn reference(items: &Vec<i64>) -> i64 {
//!         *items.iter().max().unwrap()
//!     }
//!     fn fast(items: &Vec<i64>) -> i64 {
//!         items.iter().fold(i64::MIN, |best, &item| best.max(item))
//!     }
//! }
//! ```

mod answer;
mod arcs;
mod bags;
mod bounds;
mod components;
mod counts;
mod described;
mod description;
mod domain;
mod draw;
mod edges;
mod field;
mod forms;
mod geometry;
mod grammar;
mod graphs;
mod grids;
mod id;
mod matching;
mod mutate;
mod numbers;
mod pattern;
mod plan;
mod polygons;
mod quotas;
mod record;
mod replay;
mod retries;
mod roles;
mod series;
mod shrink;
mod source;
mod stop;
mod survey;
mod task;
mod text;
mod words;

pub use answer::{Output, Printed};
pub use bags::Bag;
pub(crate) use bags::Lexicon;
pub use described::{Checker, Described, Instance, reduce};
pub(crate) use described::{File, reduce_text};
pub(crate) use description::{COSTLY, Description, Helpers, Script};
pub(crate) use domain::{Domain, FIELD_RANGE, shown};
pub use edges::Graph;
pub(crate) use edges::{Edges, Ends};
pub(crate) use field::{Field, Site, scaled};
pub(crate) use forms::Asks;
pub(crate) use grammar::{BRACKETS, Grammar};
pub use grids::Cells;
pub(crate) use grids::Grid;
pub(crate) use id::Id;
pub use numbers::{Total, Whole};
pub(crate) use pattern::Pattern;
pub(crate) use polygons::Corners;
pub use polygons::Polygon;
pub(crate) use quotas::Quota;
pub(crate) use roles::Roles;
pub use series::Order;
pub(crate) use series::{Series, Taken, Trend};
pub use source::Source;
pub use stop::Stop;
pub(crate) use stop::{INTERRUPTION, MOST_VALUES, Reason};
pub(crate) use text::{Text, Value};
pub(crate) use words::Word;

#[cfg(doc)]
use crate::Problem;
