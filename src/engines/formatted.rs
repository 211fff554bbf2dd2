//! A `.format` file as a problem, for the engines.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use crate::describe::{Declared, Described, Source, Stop};
use crate::format::{Format, FormatError};

/// A `.format` file with two solvers, each from the judge's input to its output.
///
/// ```
/// use deckcheck::engines::FormatFile;
///
/// struct Triangle;
///
/// impl FormatFile for Triangle {
///     const NAME: &str = "triangle";
///     const TEXT: &str = "1 <= n <= 1000"; // or `include_str!("triangle.format")`
///
///     fn reference(input: &str) -> String {
///         (1..=input.trim().parse().unwrap()).sum::<u64>().to_string()
///     }
///     fn fast(input: &str) -> String {
///         let n: u64 = input.trim().parse().unwrap();
///         (n * (n + 1) / 2).to_string()
///     }
/// }
/// ```
pub trait FormatFile: 'static {
    /// The name on the command line and of the folder for counterexamples, in lower case.
    const NAME: &'static str;

    /// The contents of the file.
    const TEXT: &'static str;

    /// Answers in a way that is plainly right, and shares no logic with [`fast`](Self::fast).
    fn reference(input: &str) -> String;

    /// Answers quickly. The two outputs are compared token by token.
    fn fast(input: &str) -> String;
}

/// The [`Problem`](crate::Problem) of a [`FormatFile`]. It goes wherever a Rust description does.
pub struct Formatted<F>(PhantomData<fn() -> F>);

type Parsed = Result<Format, FormatError>;

fn parsed<F: FormatFile>() -> &'static Parsed {
    static PARSED: Mutex<BTreeMap<TypeId, &Parsed>> = Mutex::new(BTreeMap::new());
    let parse =
        || &*Box::leak(Format::parse(&format!("{}.format", F::NAME), F::TEXT.as_bytes()).into());
    PARSED
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .entry(TypeId::of::<F>())
        .or_insert_with(parse)
}

impl<F: FormatFile> Described for Formatted<F> {
    const NAME: &'static str = F::NAME;

    type Input = String;
    type Answer = String;

    fn describe(source: &mut Source<'_>) -> Result<String, Stop> {
        let format =
            parsed::<F>().as_ref().map_err(|error| Stop::broken(0, error.to_string(), None))?;
        format.describe(source).map(|()| source.text().to_owned())
    }

    fn reference(input: &String) -> String {
        F::reference(input)
    }

    fn fast(input: &String) -> String {
        F::fast(input)
    }

    fn declared() -> Option<Declared> {
        parsed::<F>().as_ref().ok().map(Format::declared)
    }
}
