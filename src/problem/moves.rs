//! Moves from which to build [`Problem::shrink`].

use std::iter::successors;
use std::ops::ControlFlow;

use super::{Problem, erase, reveal, task};

/// What [`Problem::reduce`] offers for an input for as long as nothing fails. This is all the
/// [`Problem::shrink`] that a problem needs if it has a `reduce` of its own.
pub fn offered<P: Problem>(input: P::Input) -> impl Iterator<Item = P::Input> {
    let input = erase::<P>(input);
    in_stretches(move |skipped, length| {
        let (mut stretch, mut seen) = (Vec::new(), 0);
        _ = task::<P>().reduce(&input, &mut |candidate| {
            seen += 1;
            stretch.extend((seen > skipped).then(|| reveal::<P>(&candidate).into_owned()));
            if stretch.len() < length {
                ControlFlow::Continue(false)
            } else {
                ControlFlow::Break(())
            }
        });
        stretch
    })
}

/// A list that can only be made from its start, as a lazy iterator. `stretch` gives the items after
/// some that it skips, up to a length. The lengths double, so the work is at most twice the need.
pub(crate) fn in_stretches<T>(stretch: impl Fn(usize, usize) -> Vec<T>) -> impl Iterator<Item = T> {
    const FIRST: usize = 16;
    let mut is_over = false;
    let stretches = (0..usize::BITS / 2).map_while(move |doublings| {
        let length = FIRST << doublings;
        let items = (!is_over).then(|| stretch(length - FIRST, length))?;
        is_over = items.len() < length;
        Some(items)
    });
    stretches.flatten()
}

/// Numbers to try in place of `value`: all lower, none below `floor`, the boldest first.
///
/// Where everything from some threshold up fails, they lead to it as a binary search would.
///
/// ```
/// use deckcheck::problem::moves::lower;
///
/// let mut value = 1_000_000;
/// while let Some(next) = lower(value, 1).find(|&tried| tried >= 4711) {
///     value = next;
/// }
/// assert_eq!(value, 4711);
/// ```
pub fn lower(value: u64, floor: u64) -> impl Iterator<Item = u64> + Clone {
    leaps(value, floor).chain(steps(value, floor))
}

/// The lowest values, the powers of two and their successors, and then a bisection.
///
/// The bisection clears one bit of `value` and sets all below it. So the points that it has
/// tried recur as `value` falls, and a shrinker that remembers them runs each only once.
fn leaps(value: u64, floor: u64) -> impl Iterator<Item = u64> + Clone {
    let lowest = (0..3).map(move |offset| floor.saturating_add(offset));
    let powers = (2..u64::BITS).flat_map(|bit| [1 << bit, (1 << bit) + 1]);
    let set_bits = (0..u64::BITS).rev().filter(move |bit| value >> bit & 1 == 1);
    let bisection = set_bits.map(move |bit| (value >> bit << bit) - 1);
    lowest.chain(powers).chain(bisection).filter(move |tried| (floor..value).contains(tried))
}

/// Halving steps down from `value`, then small ones: for failures that come and go with size.
fn steps(value: u64, floor: u64) -> impl Iterator<Item = u64> + Clone {
    const SMALL: u64 = 8;
    let room = value.saturating_sub(floor);
    let halvings = successors(Some(room / 2), |step| Some(step / 2));
    let sizes = halvings.take_while(|&step| step > SMALL).chain((1..=room.min(SMALL)).rev());
    sizes.map(move |step| value - step)
}

/// Up to `most` and in no order: the powers of two times 1, 3 and 5, and those of ten times any digit.
pub(crate) fn round_numbers(most: u64) -> impl Iterator<Item = u64> + Clone {
    let multiples = |base: u64, factors: &'static [u64]| {
        let powers = successors(Some(base), move |power| power.checked_mul(base));
        powers.flat_map(move |power| factors.iter().filter_map(move |it| power.checked_mul(*it)))
    };
    let numbers = multiples(2, &[1, 3, 5]).chain(multiples(10, &[1, 2, 3, 4, 5, 6, 7, 8, 9]));
    numbers.filter(move |&number| number <= most)
}

/// The [`round_numbers`] and their neighbours up to `most`, counted round and round.
pub(crate) fn nearly_round(index: u64, most: u64) -> u64 {
    let near = round_numbers(most).flat_map(|round| round - 1..=most.min(round + 1));
    near.clone().nth(index as usize % near.count()).expect("that many numbers exist")
}

/// Copies of `items` with a half left out, or a quarter, and so on down to single items.
/// None is empty.
///
/// ```
/// use deckcheck::problem::moves::shorter;
///
/// assert!(shorter(&['a', 'b']).eq([['b'], ['a']]));
/// ```
pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let len = items.len();
    let sizes = successors(Some(len), |&size| (size > 1).then(|| size.div_ceil(2))).skip(1);
    let gaps =
        sizes.flat_map(move |size| (0..len).step_by(size).map(move |at| (at, len.min(at + size))));
    gaps.map(|(start, end)| [&items[..start], &items[end..]].concat())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_moves_on_a_number_are_the_documented_ones() {
        assert!(leaps(22, 1).eq([1, 2, 3, 4, 5, 8, 9, 16, 17, 15, 19, 21]));
        assert!(steps(74, 10).eq([42, 58, 66, 67, 68, 69, 70, 71, 72, 73]));
        assert!(steps(5, 3).eq([3, 4]) && lower(2, 1).eq([1, 1, 1]));
        assert_eq!(lower(3, 3).chain(lower(2, 3)).chain(lower(0, 0)).count(), 0);
    }

    #[test]
    fn leaps_find_a_threshold_in_a_few_tries_per_bit() {
        for threshold in [1, 1000, 65_536, 858_993_460, u64::MAX - 1] {
            let (mut value, mut tried) = (u64::MAX, HashSet::new());
            while let Some(next) = leaps(value, 0).find(|&n| tried.insert(n) && n >= threshold) {
                value = next;
            }
            assert_eq!(value, threshold);
            assert!(tried.len() <= 3 * (threshold.ilog2() as usize + 2), "{}", tried.len());
        }
    }

    #[test]
    fn any_one_item_is_dropped_from_a_list_of_any_length() {
        for len in [2, 32, 33, 100] {
            let items: Vec<usize> = (0..len).collect();
            let without_one = shorter(&items).filter(|rest| rest.len() == len - 1);
            assert_eq!(without_one.collect::<HashSet<_>>().len(), len);
        }
    }
}
