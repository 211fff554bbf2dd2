//! Moves for an input of several cases.

use super::{chunks, lower, shorter};

/// Lists with fewer of these cases, or with stretches of them made the `simplest` case.
///
/// The two ends come first: most faults need the first case, the last, or only a number of cases.
///
/// ```
/// use deckcheck::problem::moves::fewer_cases;
///
/// assert!(fewer_cases(&[7, 8, 9], 0).take(4).eq([&[7][..], &[9], &[7, 8], &[8, 9]]));
/// ```
#[doc(hidden)]
pub fn fewer_cases<Case: Clone>(cases: &[Case], simplest: Case) -> impl Iterator<Item = Vec<Case>> {
    let ends = lower(cases.len() as u64, 1).flat_map(|count| {
        let (first, last) = (&cases[..count as usize], &cases[cases.len() - count as usize..]);
        [first.to_vec(), last.to_vec()]
    });
    let blanked = chunks(cases.len()).map(move |chunk| {
        let mut cases = cases.to_vec();
        cases[chunk].fill(simplest.clone());
        cases
    });
    ends.chain(blanked).chain(shorter(cases))
}

/// Lists in which `moves` has changed one case. Equal cases change together first, since a fault
/// that lies between cases may need them to stay equal.
///
/// ```
/// use deckcheck::problem::moves::one_case_changed;
///
/// assert!(one_case_changed(&[5, 5], |case| [case - 1]).eq([[4, 4], [4, 5], [5, 4]]));
/// ```
#[doc(hidden)]
pub fn one_case_changed<Case: Clone + PartialEq, Moves: IntoIterator<Item = Case>>(
    cases: &[Case],
    moves: fn(Case) -> Moves,
) -> impl Iterator<Item = Vec<Case>> {
    let is_first_of_several =
        |&at: &usize| !cases[..at].contains(&cases[at]) && cases[at + 1..].contains(&cases[at]);
    let together = (0..cases.len()).filter(is_first_of_several).flat_map(move |at| {
        moves(cases[at].clone()).into_iter().map(move |new| {
            cases
                .iter()
                .map(|case| if *case == cases[at] { new.clone() } else { case.clone() })
                .collect()
        })
    });
    let singly = (0..cases.len()).flat_map(move |at| {
        let changed = moves(cases[at].clone()).into_iter();
        changed.map(move |new| [&cases[..at], &[new], &cases[at + 1..]].concat())
    });
    together.chain(singly)
}
