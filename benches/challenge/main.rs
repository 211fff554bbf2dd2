//! The shrinking challenge, as Markdown: `cargo bench --bench challenge [-- SEEDS]`.
//!
//! Each library searches with its own generator and then shrinks. A cell gives the seeds that ended
//! on the minimum, of those that found a failure, and the mean number of runs after that failure.

#[allow(dead_code, reason = "it has no catalogue of faults")]
#[path = "../../tests/properties/finding.rs"]
mod finding;
mod ours;
mod planted;
mod properties;
mod theirs;

use std::fmt::Debug;

use deckcheck::describe::{Order, Source, Stop};
use proptest::collection::vec;
use proptest::prelude::{BoxedStrategy, Just, Strategy, any};

use crate::properties::{Heap, Term};

/// The most cases in which a library may find a failure.
const SEARCH: u32 = 20_000;

/// The value that shrinking ended on, and the runs that it took.
type Ending<Value> = (Value, u64);

trait Challenge: 'static {
    const NAME: &str;
    type Value: Clone + Debug + Send + Sync;
    /// What quickcheck draws, which has no ranges and no dependent values.
    type Raw: quickcheck::Arbitrary;

    fn is_falsified_by(value: &Self::Value) -> bool;
    fn is_minimum(value: &Self::Value) -> bool;
    fn describe(source: &mut Source<'_>) -> Result<Self::Value, Stop>;
    fn strategy() -> BoxedStrategy<Self::Value>;
    fn cooked(raw: Self::Raw) -> Self::Value;
}

macro_rules! challenges {
    ($($kind:ident $name:literal: $value:ty, $raw:ty {
        falsified: $falsified:expr, minimum: $minimum:expr, ours: $ours:expr, proptest: $strategy:expr, quickcheck: $cooked:expr,
    })+) => {
        $(
            struct $kind;

            impl Challenge for $kind {
                const NAME: &str = $name;
                type Value = $value;
                type Raw = $raw;

                fn is_falsified_by(value: &$value) -> bool {
                    ($falsified as fn(&$value) -> bool)(value)
                }
                fn is_minimum(value: &$value) -> bool {
                    ($minimum as fn(&$value) -> bool)(value)
                }
                fn describe(source: &mut Source<'_>) -> Result<$value, Stop> {
                    ($ours as fn(&mut Source<'_>) -> Result<$value, Stop>)(source)
                }
                fn strategy() -> BoxedStrategy<$value> {
                    $strategy.boxed()
                }
                fn cooked(raw: $raw) -> $value {
                    ($cooked as fn($raw) -> $value)(raw)
                }
            }
        )+
        const ROWS: &[fn(u64)] = &[$(row::<$kind>),+];
    };
}

type Lists<T> = Vec<Vec<T>>;
type Five = (Vec<i16>, Vec<i16>, Vec<i16>, Vec<i16>, Vec<i16>);

fn two_numbers(source: &mut Source<'_>) -> Result<(i64, i64), Stop> {
    Ok((source.number("first", POSITIVE)?, source.number("second", POSITIVE)?))
}

const POSITIVE: std::ops::RangeInclusive<i64> = 1..=i32::MAX as i64;

challenges! {
    Reverse "reverse": Vec<i64>, Vec<i64> {
        falsified: |list| properties::reverse(list),
        minimum: |list| *list == [0, 1],
        ours: |source| ours::list(source, i64::MIN..=i64::MAX),
        proptest: any::<Vec<i64>>(),
        quickcheck: |list| list,
    }
    Bound5 "bound5": Lists<i16>, Five {
        falsified: |lists| properties::bound5(lists),
        minimum: |lists| [[-1, -32768], [-32768, -1]].iter().any(|two| lists.concat() == two),
        ours: |source| source.repeat(5, |source| ours::list(source, i16::MIN..=i16::MAX)),
        proptest: vec(vec(any::<i16>(), 0..10), 5),
        quickcheck: |(a, b, c, d, e)| vec![a, b, c, d, e],
    }
    LargeUnionList "large union list": Lists<i64>, Lists<i64> {
        falsified: |lists| properties::large_union_list(lists),
        minimum: |lists| *lists == [[0, 1, -1, 2, -2]],
        ours: ours::lists,
        proptest: any::<Lists<i64>>(),
        quickcheck: |lists| lists,
    }
    Calculator "calculator": Term, Term {
        falsified: properties::calculator,
        minimum: |term| format!("{term:?}") == "Quotient(Number(0), Sum(Number(0), Number(0)))",
        ours: ours::term,
        proptest: theirs::terms(),
        quickcheck: |term| term,
    }
    LengthList "length list": Vec<i64>, (u16, Vec<u16>) {
        falsified: |list| properties::length_list(list),
        minimum: |list| *list == [900],
        ours: |source| source.number("length", 1..=100).and_then(|n| source.list("item", n, 0..=1000, Order::Any)),
        proptest: (1..=100_usize).prop_flat_map(|length| vec(0..=1000_i64, length)),
        quickcheck: |(first, rest)| [first].iter().chain(&rest).map(|&it| i64::from(it % 1001)).collect(),
    }
    DifferenceZero "difference: zero": (i64, i64), (u16, u16) {
        falsified: |&pair| properties::difference(pair, 0..=0),
        minimum: |&pair| pair == (10, 10),
        ours: two_numbers,
        proptest: (POSITIVE, POSITIVE),
        quickcheck: |(a, b)| (i64::from(a) + 1, i64::from(b) + 1),
    }
    DifferenceSmall "difference: small": (i64, i64), (u16, u16) {
        falsified: |&pair| properties::difference(pair, 1..=4),
        minimum: |&pair| pair == (10, 6),
        ours: two_numbers,
        proptest: (POSITIVE, POSITIVE),
        quickcheck: |(a, b)| (i64::from(a) + 1, i64::from(b) + 1),
    }
    DifferenceOne "difference: one": (i64, i64), (u16, u16) {
        falsified: |&pair| properties::difference(pair, 1..=1),
        minimum: |&pair| pair == (10, 9),
        ours: two_numbers,
        proptest: (POSITIVE, POSITIVE),
        quickcheck: |(a, b)| (i64::from(a) + 1, i64::from(b) + 1),
    }
    Binheap "binheap": Heap, Heap {
        falsified: properties::binheap,
        minimum: |heap| heap.keys().len() == 4 && heap.keys().iter().map(|key| key.unsigned_abs()).sum::<u64>() == 1,
        ours: |source| ours::heap(source, 0),
        proptest: theirs::heaps(),
        quickcheck: |rises| theirs::risen(rises, 0),
    }
    Coupling "coupling": Vec<usize>, Vec<u8> {
        falsified: |list| properties::coupling(list),
        minimum: |list| *list == [1, 0],
        ours: |source| {
            let list = ours::list(source, 0..=10)?;
            source.require("every item is an index", list.iter().all(|&item| item < list.len()))?;
            Ok(list)
        },
        proptest: vec(0..=10_usize, 0..100),
        quickcheck: |list| list.iter().map(|&item| usize::from(item % 11)).collect(),
    }
    Deletion "deletion": (Vec<i64>, usize), (Vec<i64>, u8) {
        falsified: |(list, index)| properties::deletion(list, *index),
        minimum: |(list, index)| *list == [0, 0] && *index == 0,
        ours: |source| Ok((ours::list(source, i64::MIN..=i64::MAX)?, source.number("index", 0..=10)?)),
        proptest: (any::<Vec<i64>>(), 0..=10_usize),
        quickcheck: |(list, index)| (list, usize::from(index % 11)),
    }
    Distinct "distinct": Vec<i64>, Vec<i64> {
        falsified: |list| properties::distinct(list),
        minimum: |list| *list == [0, 1, -1] || *list == [0, 1, 2],
        ours: |source| ours::list(source, i64::MIN..=i64::MAX),
        proptest: any::<Vec<i64>>(),
        quickcheck: |list| list,
    }
    NestedLists "nested lists": Lists<i64>, Lists<()> {
        falsified: |lists| properties::nested_lists(lists),
        minimum: |lists| *lists == [[0; 11]],
        ours: ours::lists,
        proptest: vec(vec(Just(0), 0..100), 0..100),
        quickcheck: |lists| lists.iter().map(|list| vec![0; list.len()]).collect(),
    }
}

fn main() {
    let seeds = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(100);
    println!("| challenge | deckcheck | proptest | quickcheck |\n|---|---|---|---|");
    ROWS.iter().for_each(|row| row(seeds));
    println!("\n| planted fault | fewest tokens | deckcheck |\n|---|---|---|");
    planted::ROWS.iter().for_each(|row| row(seeds));
}

fn row<C: Challenge>(seeds: u64) {
    let endings =
        |run: fn(u64) -> Option<Ending<C::Value>>| (1..=seeds).filter_map(run).collect::<Vec<_>>();
    let cell = |endings: &[Ending<C::Value>]| {
        let minimal = endings.iter().filter(|(value, _)| C::is_minimum(value)).count();
        let mean = endings.iter().map(|(_, runs)| *runs as f64).sum::<f64>() / endings.len() as f64;
        if endings.is_empty() {
            "none found".to_owned()
        } else {
            format!("{minimal} of {} ({mean:.1})", endings.len())
        }
    };
    let columns =
        [ours::run::<C>, theirs::with_proptest::<C>, theirs::with_quickcheck::<C>].map(endings);
    println!("| {} | {} |", C::NAME, columns.each_ref().map(|column| cell(column)).join(" | "));
    for (value, _) in columns[0].iter().filter(|(value, _)| !C::is_minimum(value)).take(3) {
        eprintln!("{} also ended on {value:?}", C::NAME);
    }
}
