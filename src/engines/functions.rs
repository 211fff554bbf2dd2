//! One Rust function against another, on the inputs of a `.format` file.

use std::fmt::Display;

use crate::campaign::{Campaign, Conclusion};
use crate::format::{Format, Text};
use crate::harness::plan::Plan;
use crate::harness::solvers::panicked;
use crate::harness::{Failure, Halt, Search};
use crate::problem::{Flaw, Verdict, output, panics, tokens};
use crate::report::{Finding, flaw};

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
    let tester = |input: &Text| -> Result<Option<Failure>, Halt> {
        let expected = panics::catch(|| output(&reference(input.text()))).map_err(|message| {
            Flaw::new("the reference", format!("it panicked: {message}"))
                .on(input.text().to_owned())
        })?;
        Ok(match panics::catch(|| output(&subject(input.text()))) {
            Ok(actual) if tokens(expected.as_bytes()).eq(tokens(actual.as_bytes())) => None,
            Ok(actual) => Some(Failure::new(Verdict::WrongAnswer, expected, actual)),
            Err(message) => Some(panicked(expected, &message)),
        })
    };
    let plan = Plan::new(format, search.seed(), 1).map_err(Halt::from);
    match plan
        .and_then(|mut plan| Campaign::new(format, None, &()).run(search, &[], &mut plan, &tester))
    {
        Ok(Conclusion::Passed(_)) => {}
        Ok(Conclusion::Failed(finding)) => {
            panic!("{}", Finding { is_wanted_whole: true, ..*finding })
        }
        Err(halt) => panic!("{}", flaw::halted(&halt, None)),
    }
}
