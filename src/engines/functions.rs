//! The search and the shrinker, called from a Rust test.

use std::fmt::Display;

use crate::campaign::{Campaign, Conclusion};
use crate::format::Format;
use crate::harness::plan::Plan;
use crate::harness::property::breach;
use crate::harness::{Budget, Failure, Halt, Search, Tester};
use crate::problem::{
    Disagreement, Flaw, Input, Problem, Task, Verdict, erase, output, panics, reveal, task, tokens,
};
use crate::report::flaw;

/// Looks for an input on which a `claim` fails or panics, and shrinks it. The inputs `first` run
/// before the search, and use up none of its cases. [The front page](crate) has an example.
///
/// # Errors
/// If the problem cannot make its inputs.
pub fn falsify<P: Problem>(
    search: Search,
    first: &[P::Input],
    claim: impl Fn(&P::Input) -> Result<(), Disagreement> + Sync,
) -> Result<Conclusion, Halt> {
    let first: Vec<Input> = first.iter().cloned().map(erase::<P>).collect();
    let tester = |input: &Input| Ok(breach::<P>(&claim, &reveal::<P>(input)));
    conclude(task::<P>(), search, &first, &tester)
}

/// Checks that two functions from judge input to judge output give the same tokens.
///
/// ```
/// use deckcheck::engines::assert_agree;
/// use deckcheck::format::Format;
/// use deckcheck::harness::Search;
///
/// let format = Format::parse("sum.format", b"1 <= n <= 1000")?;
/// let n = |input: &str| input.trim().parse::<u64>().unwrap();
/// let reference = |input: &str| (1..=n(input)).sum::<u64>();
/// assert_agree(&format, Search::new(1, 500), reference, |input| n(input) * (n(input) + 1) / 2);
/// # Ok::<(), deckcheck::format::FormatError>(())
/// ```
///
/// # Panics
/// With the report on a shrunk input, if they differ or one of them panics.
#[track_caller]
pub fn assert_agree<Expected: Display, Actual: Display>(
    format: &Format,
    search: Search,
    reference: impl Fn(&str) -> Expected + Sync,
    subject: impl Fn(&str) -> Actual + Sync,
) {
    let tester = |input: &Input| -> Result<Option<Failure>, Halt> {
        let expected = panics::catch(|| output(&reference(input.text()))).map_err(|message| {
            Flaw::new("the reference", format!("it panicked: {message}")).on(input.text())
        })?;
        Ok(match panics::catch(|| output(&subject(input.text()))) {
            Ok(actual) if tokens(expected.as_bytes()).eq(tokens(actual.as_bytes())) => None,
            Ok(actual) => Some(Failure::new(Verdict::WrongAnswer, expected, actual)),
            Err(message) => Some(Failure::panicked(expected, &message)),
        })
    };
    match conclude(&format.task(), search, &[], &tester) {
        Ok(Conclusion::Passed(_)) => {}
        Ok(Conclusion::Failed(finding)) => panic!("{finding}"),
        Err(halt) => panic!("{}", flaw::halted(&halt, None)),
    }
}

fn conclude(
    task: &dyn Task,
    search: Search,
    first: &[Input],
    tester: &dyn Tester,
) -> Result<Conclusion, Halt> {
    let mut plan = Plan::new(task, search.seed, 1)?;
    let budget = Budget::AMPLE.with_runs(search.shrink_runs);
    let mut conclusion =
        Campaign { budget, ..Campaign::new(task, tester) }.run(search, first, &mut plan)?;
    if let Conclusion::Failed(finding) = &mut conclusion {
        finding.is_wanted_whole = true;
    }
    Ok(conclusion)
}
