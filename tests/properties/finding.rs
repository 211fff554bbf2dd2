//! The search and the shrinker, as tests and benchmarks call them.

use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};

use deckcheck::Problem;
use deckcheck::engines::falsify;
use deckcheck::harness::Search;
use deckcheck::problem::{Disagreement, Fault, Rules, Verdict, read};
use deckcheck::report::{Conclusion, Finding};

/// What comes of the inputs `first` and a search, if an input is wrong where `fails` says so.
pub(crate) fn search<P: Problem>(
    search: Search,
    first: &[P::Input],
    fails: &(dyn Fn(&P::Input) -> bool + Sync),
) -> Option<Finding> {
    let search = search.jobs(NonZeroUsize::MIN);
    match falsify::<P>(search, first, |input| Disagreement::check(false, fails(input))).unwrap() {
        Conclusion::Failed(finding) => Some(*finding),
        Conclusion::Passed(_) => None,
    }
}

/// What a failing input shrinks to, and the runs that this takes.
pub(crate) fn shrink<P: Problem>(
    input: P::Input,
    fails: &(dyn Fn(&P::Input) -> bool + Sync),
) -> (P::Input, u64) {
    let finding = search::<P>(Search::new(0, 0), &[input], fails).expect("the input fails");
    (read::<P>(finding.input().as_bytes(), Rules::Lenient).unwrap(), finding.runs())
}

/// Whether a fault gets its verdict on this input.
pub(crate) fn shows<P: Problem>(fault: &Fault<P>, input: &P::Input) -> bool {
    match catch_unwind(AssertUnwindSafe(|| (fault.solve)(input))) {
        Ok(answer) => fault.verdict == Verdict::WrongAnswer && answer != P::reference(input),
        Err(_) => fault.verdict == Verdict::RuntimeError,
    }
}
