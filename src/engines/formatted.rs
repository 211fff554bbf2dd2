//! A `.format` file as a problem, for the engines.

use std::marker::PhantomData;

use crate::describe::{Checker, Described, File, Script, Source, Stop};
use crate::format::{Format, FormatError};
use crate::problem::tokens;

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

fn parse<F: FormatFile>() -> Result<Format, FormatError> {
    Format::parse(&format!("{}.format", F::NAME), F::TEXT.as_bytes())
}

impl<F: FormatFile> Described for Formatted<F> {
    const NAME: &'static str = F::NAME;
    const CHECKER: Option<Checker<String>> =
        Some(|_, expected, actual| tokens(expected.as_bytes()).eq(tokens(actual.as_bytes())));
    const FILE: Option<File> = Some(File(|| Some(Box::leak(Box::new(parse::<F>().ok()?)).task())));

    type Input = String;
    type Answer = String;

    fn describe(source: &mut Source<'_>) -> Result<String, Stop> {
        let format = parse::<F>().map_err(|error| Stop::broken(0, error.to_string(), None))?;
        format.run(source).map(|_| source.text.clone())
    }

    fn reference(input: &String) -> String {
        F::reference(input)
    }

    fn fast(input: &String) -> String {
        F::fast(input)
    }
}
