//! Inputs that defeat a library or a textbook method, which no search would find by trying.
//! They are knowledge of the field, as boundary values are. A recipe gives one to all fields that it fits.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use fastrand::Rng;

use super::style::Fit;
use super::terrain::is_a_corridors;
use crate::describe::domain::is_prime;
use crate::problem::Recipe;

/// What a style may go by, beside its range.
pub(super) struct Place {
    /// The round of the innermost repeat, from 0, and the number of its rounds.
    pub(in crate::describe) round: (usize, usize),
    /// The round of the repeat around that, and how often the field has come.
    pub(super) row: usize,
    pub(super) times: usize,
    /// How many repeated fields came before this one.
    pub(super) ordinal: usize,
    /// The first and the last vertex of the last graph's shape.
    pub(super) landmarks: Option<[i128; 2]>,
    /// The number that was drawn last.
    pub(in crate::describe) earlier: i128,
    /// The same for all of one field's numbers, and another for each field and input.
    pub(in crate::describe) salt: u64,
}

pub(super) enum Make {
    /// Numbers of a kind, for a range and a count of rounds. The costliest come first.
    Family(fn(i128, i128, usize) -> Vec<i128>),
    /// The same, where only all of them in their order do harm.
    Sequence(fn(i128, i128, usize) -> Vec<i128>),
    /// The rank of the item at an index, in a list of some length.
    Order(fn(usize, usize) -> usize),
    /// Which of two letters or numbers stands at a place: in a list, and in rows of them.
    Letters(fn(&Place) -> bool),
    Rows(fn(&Place) -> bool),
    /// How far from the lowest number to the highest a value lies.
    Curve(fn(&Place) -> f64),
}

impl Make {
    pub(super) fn fit(&self) -> Fit {
        match self {
            Self::Family(_) => Fit::Any,
            Self::Rows(_) => Fit::Rows,
            _ => Fit::List,
        }
    }
}

/// Each with the words for it.
pub(super) const TRICKS: [(&str, Make); Recipe::TRICKS] = [
    // Two such blocks collide under any polynomial hash modulo 2^64.
    ("Thue-Morse blocks", Make::Letters(thue_morse)),
    // Each repeat goes through all the slots that the numbers before it have filled.
    (
        "numbers that collide in Python's `set`",
        Make::Sequence(|low, high, rounds| probed(low, high, rounds, 10)),
    ),
    (
        "numbers that collide in Python's `dict`",
        Make::Sequence(|low, high, rounds| probed(low, high, rounds, 1)),
    ),
    // libstdc++ hashes an integer to itself, modulo one of a few primes.
    ("multiples of a hash table's size", Make::Sequence(same_bucket)),
    // Most tables that are written by hand look only at the low bits.
    ("multiples of a power of two", Make::Sequence(same_low_bits)),
    // Trial division is slowest on these, and a test up to the root is often one short.
    ("large primes, or products of two", Make::Family(hard_to_factor)),
    // Fermat's test and Miller-Rabin with too few bases take these for primes.
    ("pseudoprimes", Make::Family(pseudoprimes)),
    // A loop over divisors is longest for these.
    ("numbers with many divisors", Make::Family(many_divisors)),
    // Euclid's algorithm is slowest on neighbours among these.
    ("Fibonacci numbers", Make::Family(fibonacci)),
    // A quicksort on the middle item, and one on the median of three (Musser, 1997).
    ("in an order that defeats a middle pivot", Make::Order(against_the_middle)),
    ("in an order that defeats a median pivot", Make::Order(against_the_median)),
    // Stacks and trees that are built from neighbours grow deepest on this.
    ("rising and then falling", Make::Order(|at, all| (2 * at).min(2 * (all - at) - 1))),
    // Each is a corner of the convex hull, and many pairs are nearly the farthest apart.
    ("as one coordinate of points on a circle", Make::Curve(on_a_circle)),
    // Naive matching compares everything before it fails.
    ("all alike but the last", Make::Letters(|place| place.round.0 + 1 == place.round.1)),
    // Runs of every length give the most distinct borders and palindromes.
    (
        "ever longer runs",
        Make::Letters(|place| (8 * place.round.0 + 1).isqrt().pow(2) == 8 * place.round.0 + 1),
    ),
    // For a grid that is described as a matrix, or as words.
    (
        "rows like the walls of a winding corridor",
        Make::Rows(|it| is_a_corridors([it.row, it.round.0], [0, it.round.1])),
    ),
];

/// The sizes through which a libstdc++ table grows.
const BUCKETS: [i128; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061,
    712_697, 1_447_153,
];

/// The least strong pseudoprimes to the first few prime bases, and to 2, 7 and 61.
const LEAST_PSEUDOPRIMES: [i128; 9] = [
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

/// Those of a family that lie in a range, the largest first.
fn within(low: i128, high: i128, family: impl IntoIterator<Item = i128>) -> Vec<i128> {
    let fitting: BTreeSet<i128> =
        family.into_iter().filter(|it| (low..=high).contains(it)).collect();
    fitting.into_iter().rev().collect()
}

/// The longest block that fits into half of a list, and its opposite in the other half. For half
/// of the salts that stands mirrored at the end. Each list is the opposite of the one before.
fn thue_morse(&Place { round: (at, all), salt, ordinal, .. }: &Place) -> bool {
    let (half, is_second) = (all / 2, at >= all / 2);
    let offset = match (is_second, salt / 4 % 2) {
        (false, _) => at,
        (true, 0) => at - half,
        (true, _) => all - 1 - at,
    };
    let flips = offset.count_ones() as usize + usize::from(is_second) + ordinal;
    offset < 1 << half.max(1).ilog2() && flips % 2 == 1
}

/// Of two fields in turn, one has the sine and the other the cosine of the same angle.
fn on_a_circle(place: &Place) -> f64 {
    let turns =
        Rng::with_seed(place.salt << 32 | place.times as u64).f64() + place.ordinal as f64 / 4.0;
    (TAU * turns).sin().midpoint(1.0)
}

/// Keys that fill the slots through which CPython looks for one more key, and then that one again and
/// again. It looks at a `run` of slots before it jumps. A table of an odd power of two is that of
/// both a `set` and a `dict` when it is two fifths full.
fn probed(low: i128, high: i128, rounds: usize, run: i128) -> Vec<i128> {
    let (least, keys) = (low.max(0), |size: i128| 2 * size as usize / 5);
    let mut sizes = (1..=8).rev().map(|half| 2_i128 << (2 * half));
    let Some(size) = sizes.find(|&it| least + it <= high && 3 * keys(it) <= 2 * rounds) else {
        return Vec::new();
    };
    let (victim, mut is_filled, mut sequence) =
        (least + size, vec![false; size as usize], Vec::new());
    let (mut slot, mut perturbation) = (victim % size, victim);
    while sequence.len() < keys(size) {
        let end = if slot + run <= size { slot + run } else { slot + 1 };
        let empty = (slot..end).filter(|&it| !std::mem::replace(&mut is_filled[it as usize], true));
        sequence.extend(empty.map(|it| least + (it - least).rem_euclid(size)));
        perturbation >>= 5;
        slot = (5 * slot + 1 + perturbation) % size;
    }
    sequence.resize(rounds.max(sequence.len()), victim);
    sequence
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

fn hard_to_factor(low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    const FEW: usize = 4;
    let primes_below = |top: i128| (2..=top).rev().filter(|&it| is_prime(it)).take(FEW);
    let roots: Vec<i128> = primes_below(high.max(0).isqrt()).collect();
    let products = roots.iter().flat_map(|a| roots.iter().map(move |b| a * b));
    within(low, high, primes_below(high).chain(products))
}

/// Chernick's Carmichael numbers, and the products p(2p - 1), of which many deceive a base.
fn pseudoprimes(low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    let families: [fn(i128) -> Vec<i128>; 2] =
        [|k| vec![6 * k + 1, 12 * k + 1, 18 * k + 1], |k| vec![4 * k + 3, 8 * k + 5]];
    let member = |family: fn(i128) -> Vec<i128>, from: i128| {
        (from..)
            .map(family)
            .find(|it| it.iter().all(|&it| is_prime(it)))
            .map(|it| it.iter().product())
    };
    // One of each at every scale.
    let scales = |family| {
        (0..32)
            .filter_map(move |power| member(family, 1 << power))
            .take_while(|&it: &i128| it <= high)
    };
    within(low, high, families.into_iter().flat_map(scales).chain(LEAST_PSEUDOPRIMES).chain([561]))
}

fn many_divisors(low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    const FACTORS: [i128; 24] =
        [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 3, 5, 17, 19, 2, 23, 29, 7, 31, 2, 37, 3, 41, 43];
    let products = FACTORS.into_iter().scan(1, |product, factor| {
        *product *= factor;
        Some(*product)
    });
    within(low, high, products).into_iter().take(1).collect()
}

fn fibonacci(low: i128, high: i128, _rounds: usize) -> Vec<i128> {
    const FEW: usize = 4;
    let all = std::iter::successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|it| it.0);
    within(low, high, all.take_while(|&it| it <= high)).into_iter().take(FEW).collect()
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

    /// For a table of 2,048 slots, the slots that CPython looks at before it finds room for `key`.
    fn insert(table: &mut [bool], key: usize, run: usize) -> usize {
        let (mut slot, mut rest, mut looks) = (key % 2048, key, 0);
        loop {
            for is_taken in &mut table[slot..slot + if slot + run > 2048 { 1 } else { run }] {
                looks += 1;
                if !std::mem::replace(is_taken, true) {
                    return looks;
                }
            }
            rest /= 32;
            slot = (5 * slot + rest + 1) % 2048;
        }
    }

    #[test]
    fn the_last_key_against_python_passes_all_the_others() {
        for (low, run) in [(0, 1), (1, 10), (777, 1)] {
            let (mut keys, table) = (probed(low, 1 << 30, 2000, run), &mut [false; 2048]);
            assert!(keys.len() == 2000 && keys.iter().all(|&it| it >= low));
            keys.dedup();
            let looks =
                Vec::from_iter(keys.iter().map(|&it| insert(table, it as usize, run as usize)));
            assert!(keys.len() > 2048 / 3 && looks.last() >= Some(&keys.len()), "{low} {run}");
        }
    }

    #[test]
    fn pseudoprimes_come_at_every_scale_and_are_composite() {
        let family = pseudoprimes(1, 10_i128.pow(18), 1);
        assert!(family.contains(&1729) && family.iter().all(|&it| !is_prime(it)));
        assert!((3..18).all(|digits| family.iter().any(|it| it.ilog10() == digits)));
    }

    #[test]
    fn the_order_against_a_middle_pivot_is_that_of_the_exchanges() {
        for all in 1..40 {
            let mut ranks: Vec<usize> = (0..all).collect();
            (2..all).for_each(|at| ranks.swap(at, at / 2));
            assert!((0..all).map(|at| against_the_middle(at, all)).eq(ranks), "{all}");
        }
    }
}
