//! All that the harness knows of a problem.

mod adapter;
mod checks;
mod choices;
mod coverage;
mod explanation;
mod flaw;
mod judge;
mod measurements;
pub mod moves;
pub(crate) mod panics;
pub mod permutation;
mod reading;
mod steering;
mod task;
pub mod text_laws;
mod tokens;
mod toolchain;

use std::fmt::Display;
use std::ops::ControlFlow;

pub(crate) use adapter::{Adapter, erase, reveal, task};
pub use checks::{Class, Disagreement, Enumeration, Fault, KnownAnswer, Law, Reference, Walk};
pub use choices::Choices;
pub(crate) use choices::{Bias, round_number};
pub use coverage::Coverage;
pub use explanation::{Explanation, Figure, Place};
pub use flaw::Flaw;
pub(crate) use judge::{Goal, Protocol};
pub use judge::{Judge, Limits, Verdict};
pub(crate) use measurements::{Extent, Measurements};
pub use reading::{check_reading, read};
pub(crate) use steering::{Dial, Hints, Recipe, Sizing, Technique, Variation};
pub use task::Trial;
pub(crate) use task::{Content, FEW_TRIES, Input, MOST_TRIES, Named, Route, Task};
pub(crate) use tokens::{Comparison, Mark, Places, decimals, tokens};
pub use toolchain::Toolchain;

use crate::text::Count;
pub use crate::text::{ParseError, Rules, Scanner};

/// A judge problem: six functions, and optional ones that sharpen the search and the reports.
///
/// ```
/// use deckcheck::problem::moves;
/// use deckcheck::{Choices, ParseError, Problem, Scanner};
///
/// /// Add up the numbers from 1 to n.
/// struct Sum;
///
/// impl Problem for Sum {
///     const NAME: &str = "sum";
///     type Input = u64;
///     type Answer = u64;
///
///     fn parse(scanner: &mut Scanner<'_>) -> Result<u64, ParseError> {
///         scanner.number("n", 1..=1000)
///     }
///     fn print(n: &u64) -> String {
///         format!("{n}\n")
///     }
///     fn generate(choices: &mut Choices) -> u64 {
///         choices.size(1..=1000)
///     }
///     fn shrink(n: &u64) -> impl Iterator<Item = u64> {
///         moves::lower(*n, 1)
///     }
///     fn reference(n: &u64) -> u64 {
///         (1..=*n).sum()
///     }
///     fn fast(n: &u64) -> u64 {
///         n * (n + 1) / 2
///     }
/// }
/// ```
pub trait Problem: Sized + 'static {
    /// The name on the command line and of the folder for counterexamples, in lower case.
    const NAME: &'static str;

    /// The contents of one judge input file.
    type Input: Clone + Send + Sync + 'static;

    /// The answer to an input. It displays as the judge's output, without the final newline.
    type Answer: PartialEq + Display;

    /// Reads an input. The caller checks that nothing follows it.
    ///
    /// # Errors
    /// If the text is no input under the [scanner's rules](Scanner::rules).
    fn parse(scanner: &mut Scanner<'_>) -> Result<Self::Input, ParseError>;

    /// Writes an input as the judge would, final newline included.
    fn print(input: &Self::Input) -> String;

    /// Makes a legal input of one case from any choices. Lower choices should give a smaller one.
    fn generate(choices: &mut Choices) -> Self::Input;

    /// Lists legal inputs smaller than this one, the boldest first.
    ///
    /// The shrinker takes the first that still fails and asks again, so make them lazily.
    fn shrink(input: &Self::Input) -> impl Iterator<Item = Self::Input>;

    /// Answers in a way that is plainly right, and shares no logic with [`fast`](Self::fast).
    fn reference(input: &Self::Input) -> Self::Answer;

    /// Answers quickly.
    fn fast(input: &Self::Input) -> Self::Answer;

    /// The limits and the comparison that outside programs are held to.
    const JUDGE: Judge = Judge::ASSUMED;

    /// How the judge builds and runs a source file.
    const TOOLCHAIN: Toolchain = Toolchain::USUAL;

    /// Inputs whose answers were worked out from the statement. When two solvers disagree, these
    /// decide which one is wrong.
    const KNOWN_ANSWERS: &'static [KnownAnswer] = &[];

    /// The methods among which [`reference`](Self::reference) chooses, if it has several. List the
    /// plainest first: the others may build on it.
    const REFERENCES: &'static [Reference<Self>] = &[];

    /// The kinds of case that the generator should reach. A pass reports how often it did.
    const CLASSES: &'static [Class<Self>] = &[];

    /// Small spaces of cases that every long search goes through whole.
    const WALKS: &'static [Walk<Self::Input>] = &[];

    /// Properties that hold for every input.
    const LAWS: &'static [Law<Self>] = &[];

    /// Known mistakes, which the harness must catch.
    const FAULTS: &'static [Fault<Self>] = &[];

    /// A space of inputs that can be checked whole.
    const ENUMERATION: Option<Enumeration<Self>> = None;

    /// Hands the problem over to the harness. Only a described problem has another.
    #[doc(hidden)]
    const ADAPTER: Adapter<Self> = Adapter::BY_HAND;

    /// The most cases in one input. Above 1, also give [`join`](Self::join) and
    /// [`split`](Self::split): without them every input holds one case.
    const BATCH: u64 = 1;

    /// Makes one input of the case `first` and the `others`, at most [`BATCH`](Self::BATCH) in all.
    fn join(first: Self::Input, _others: Vec<Self::Input>) -> Self::Input {
        first
    }

    /// Makes an input of each case.
    fn split(input: Self::Input) -> Vec<Self::Input> {
        vec![input]
    }

    /// Shrinks a failing input, by offering candidates to `trial`.
    ///
    /// As provided, it takes the first of [`shrink`](Self::shrink)'s candidates that still fails,
    /// until none does. Replace it for moves that learn from what passes.
    fn reduce(mut input: Self::Input, trial: &mut Trial<'_, Self::Input>) -> ControlFlow<()> {
        'again: loop {
            for candidate in Self::shrink(&input.clone()) {
                if trial(candidate.clone())? {
                    input = candidate;
                    continue 'again;
                }
            }
            return ControlFlow::Continue(());
        }
    }

    /// Inputs at the bounds, named for what they test. Every search runs them first.
    fn boundaries(_contents: &mut Choices) -> Vec<(&'static str, Self::Input)> {
        let corner = |word: u16| Self::generate(&mut Choices::from([word; Choices::LEN]));
        vec![("lowest", corner(u16::MIN)), ("highest", corner(u16::MAX))]
    }

    /// The planned part of a test pack.
    fn pack(contents: &mut Choices) -> Vec<(&'static str, Self::Input)> {
        Self::boundaries(contents)
    }

    /// Whether an `actual` answer is as right as the `expected` one. As provided, it must be equal.
    fn agree(_input: &Self::Input, expected: &Self::Answer, actual: &Self::Answer) -> bool {
        expected == actual
    }

    /// Judges an outside program's output. As provided, [`JUDGE`](Self::JUDGE) compares the texts.
    fn judge(_input: &Self::Input, expected: &str, actual: &[u8]) -> Verdict {
        Self::JUDGE.compare(expected, actual)
    }

    /// Whether a wrong `output` is right by another fair reading of the statement. A search
    /// prefers a failure that is certain, and shrinking never turns one into such a doubt.
    fn is_doubtful(_input: &Self::Input, _output: &str) -> bool {
        false
    }

    /// Names the method that [`reference`](Self::reference) uses for this case.
    fn oracle(_case: &Self::Input) -> &'static str {
        "reference"
    }

    /// Answers by performing every step, where the reference may take another way.
    ///
    /// # Errors
    /// If that would take more than a few minutes.
    fn naive(input: &Self::Input) -> Result<Self::Answer, TooManySteps> {
        Ok(Self::reference(input))
    }

    /// Goes straight from tidy input to the answer of [`fast`](Self::fast). For any other input,
    /// good or bad, gives `None` and leaves it to [`parse`](Self::parse).
    fn solve_tidy(_text: &[u8]) -> Option<Self::Answer> {
        None
    }

    /// States facts about a wrong output: where it leaves the right one, and what it equals.
    fn diagnose(_input: &Self::Input, _output: &str) -> Vec<String> {
        Vec::new()
    }

    /// Shows how the right answer arises: for the case that `output` gets wrong, if there is one.
    fn explain(_input: &Self::Input, _output: Option<&str>) -> Vec<Explanation> {
        Vec::new()
    }
}

/// An answer as the judge's output.
pub(crate) fn output(answer: &impl Display) -> String {
    format!("{answer}\n")
}

/// An input that is too much work for [`Problem::naive`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the naive solver would need {steps} steps, and it refuses more than {}", Count(*limit))]
pub struct TooManySteps {
    /// The steps that the input asks for.
    pub steps: u128,
    /// The most steps that the solver performs.
    pub limit: u64,
}

impl TooManySteps {
    pub(crate) fn check(steps: u128, limit: u64) -> Result<(), Self> {
        if steps <= limit.into() { Ok(()) } else { Err(Self { steps, limit }) }
    }
}
