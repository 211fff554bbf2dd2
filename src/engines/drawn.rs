//! An input as the engines want it.

use std::fmt;

use arbitrary::{Arbitrary, Unstructured};

use crate::problem::{Choices, Problem};
use crate::text::excerpt;

/// A legal input of `P`, made by its generator. It debug-prints as the judge's text.
///
/// It is `Arbitrary` for fuzzers and for quickcheck, and the value of the proptest strategy. The
/// last two shrink it with the problem's own candidates.
pub struct Drawn<P: Problem>(pub P::Input);

impl<P: Problem> Clone for Drawn<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<P: Problem> fmt::Debug for Drawn<P> {
    /// Only an excerpt: engines print this after a report, which must stay in view.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", excerpt(&P::print(&self.0)))
    }
}

impl<P: Problem> Arbitrary<'_> for Drawn<P> {
    fn arbitrary(bytes: &mut Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self(P::generate(&mut Choices::arbitrary(bytes)?)))
    }

    fn arbitrary_take_rest(bytes: Unstructured<'_>) -> arbitrary::Result<Self> {
        Ok(Self(P::generate(&mut Choices::arbitrary_take_rest(bytes)?)))
    }
}

/// The candidates of [`Problem::shrink`] as an iterator that borrows nothing.
#[cfg(any(feature = "proptest", feature = "quickcheck"))]
pub(super) fn candidates<P: Problem>(input: P::Input) -> impl Iterator<Item = Drawn<P>> {
    let stretch =
        move |skipped, length| P::shrink(&input).skip(skipped).take(length).map(Drawn).collect();
    crate::problem::moves::in_stretches(stretch)
}
