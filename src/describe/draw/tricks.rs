//! Inputs that defeat a library or a textbook method, which no search would find by trying.
//! They are knowledge of the field, as boundary values are. The screening of recipes chooses.

use super::terrain::is_a_corridors;
use crate::describe::domain::is_prime;

/// What a style may go by, beside its range.
pub(super) struct Place {
    /// The round of the innermost repeat, from 0, and the number of its rounds.
    pub(in crate::describe) round: (usize, usize),
    /// The round of the repeat around that, and how often the field has come.
    pub(super) row: usize,
    pub(super) times: usize,
    /// The first and the last vertex of the last graph's shape.
    pub(super) landmarks: Option<[i128; 2]>,
    /// The number that was drawn last.
    pub(in crate::describe) earlier: i128,
    /// The same for all of one field's numbers, and another for each field and input.
    pub(in crate::describe) salt: u64,
}

pub(super) enum Make {
    /// Numbers to go round and round, for a range and a count of rounds.
    Numbers(fn(i128, i128, usize) -> Vec<i128>),
    /// The rank of the item at an index, in a list of some length.
    Order(fn(usize, usize) -> usize),
    /// Which of two letters stands at a place.
    Letters(fn(&Place) -> bool),
}

/// Each with the words for it.
pub(super) const TRICKS: [(&str, Make); 13] = [
    // libstdc++ hashes an integer to itself, modulo one of a few primes.
    ("multiples of a hash table's size", Make::Numbers(same_bucket)),
    // CPython's tables, and most that are written by hand, look at the low bits first.
    ("multiples of a power of two", Make::Numbers(same_low_bits)),
    // Trial division is slowest on these, and a test up to the root is often one short.
    ("large primes, and products of two", Make::Numbers(hard_to_factor)),
    // Fermat's test and Miller-Rabin with too few bases take these for primes.
    ("pseudoprimes", Make::Numbers(|_, high, _| largest(PSEUDOPRIMES, high))),
    // A loop over divisors is longest for these.
    ("numbers with many divisors", Make::Numbers(many_divisors)),
    // Euclid's algorithm is slowest on neighbours among these.
    ("Fibonacci numbers", Make::Numbers(fibonacci)),
    // A quicksort on the middle item, and one on the median of three (Musser, 1997).
    ("in an order that defeats a middle pivot", Make::Order(against_the_middle)),
    ("in an order that defeats a median pivot", Make::Order(against_the_median)),
    // Stacks and trees that are built from neighbours grow deepest on this.
    ("rising and then falling", Make::Order(|at, all| (2 * at).min(2 * (all - at) - 1))),
    // Its halves collide under any polynomial hash modulo 2^64.
    ("a Thue-Morse sequence", Make::Letters(|place| place.round.0.count_ones() % 2 == 1)),
    // Naive matching compares everything before it fails.
    ("all alike but the last", Make::Letters(|place| place.round.0 + 1 == place.round.1)),
    // Runs of every length give the most distinct borders and palindromes.
    (
        "ever longer runs",
        Make::Letters(|place| (8 * place.round.0 + 1).isqrt().pow(2) == 8 * place.round.0 + 1),
    ),
    // For a grid that is described as a matrix, or as words.
    (
        "a winding corridor",
        Make::Letters(|it| is_a_corridors([it.row, it.round.0], [0, it.round.1])),
    ),
];

/// The sizes through which a libstdc++ table grows.
const BUCKETS: [i128; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061,
    712_697, 1_447_153,
];

/// Carmichael numbers, and the least strong pseudoprimes to the first few prime bases.
const PSEUDOPRIMES: [i128; 11] = [
    561,
    1729,
    2047,
    1_373_653,
    25_326_001,
    3_215_031_751,
    4_759_123_141,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];

/// How many of the largest numbers of a kind are used.
const FEW: usize = 4;

fn largest(rising: impl IntoIterator<Item = i128>, high: i128) -> Vec<i128> {
    let fitting: Vec<i128> = rising.into_iter().take_while(|&it| it <= high).collect();
    fitting.into_iter().rev().take(FEW).collect()
}

/// Enough multiples to make the table grow to their factor, and too few to make it grow on.
fn same_bucket(low: i128, high: i128, rounds: usize) -> Vec<i128> {
    let fits = |sizes: &&[i128]| sizes[0] < ((high - low) / sizes[1]).min(rounds as i128 * 2 / 3);
    let size = BUCKETS.windows(2).rfind(fits).map_or(BUCKETS[0], |sizes| sizes[1]);
    multiples(size, low, high, rounds.min(size as usize))
}

fn same_low_bits(low: i128, high: i128, rounds: usize) -> Vec<i128> {
    multiples(1 << ((high - low) / rounds as i128).max(2).ilog2(), low, high, rounds)
}

fn multiples(factor: i128, low: i128, high: i128, count: usize) -> Vec<i128> {
    let falling = (0..count as i128).map(|less| (high.div_euclid(factor) - less) * factor);
    falling.take_while(|&it| it >= low).collect()
}

fn hard_to_factor(_low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    let primes_below =
        |top: i128| (2..=top).rev().filter(|&it| is_prime(it)).take(2).collect::<Vec<_>>();
    let roots = primes_below(high.max(0).isqrt());
    let products = roots.iter().map(|root| root * roots[0]);
    primes_below(high).into_iter().chain(products).collect()
}

fn many_divisors(_low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    const FACTORS: [i128; 24] =
        [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 3, 5, 17, 19, 2, 23, 29, 7, 31, 2, 37, 3, 41, 43];
    let products = FACTORS.into_iter().scan(1, |product, factor| {
        *product *= factor;
        Some(*product)
    });
    largest(products, high).into_iter().take(1).collect()
}

fn fibonacci(_low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    largest(std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|it| it.0), high)
}

/// Where a sorted list ends up when each item from the third on is exchanged with that at half its index.
fn against_the_middle(mut at: usize, all: usize) -> usize {
    if at > 0 && 2 * at < all {
        return (2 * at + 1).min(all - 1);
    }
    while at >= 2 && at.is_multiple_of(2) {
        at /= 2;
    }
    if at < 2 { at } else { at - 1 }
}

fn against_the_median(at: usize, all: usize) -> usize {
    match at.checked_sub(all / 2) {
        Some(past) => (2 * past + 1).min(all - 1),
        None if at.is_multiple_of(2) => at,
        None => all / 2 + at - 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_against_a_middle_pivot_is_that_of_the_exchanges() {
        for all in 1..40 {
            let mut ranks: Vec<usize> = (0..all).collect();
            (2..all).for_each(|at| ranks.swap(at, at / 2));
            assert!((0..all).map(|at| against_the_middle(at, all)).eq(ranks), "{all}");
        }
    }
}
