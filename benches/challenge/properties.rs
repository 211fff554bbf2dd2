//! The 13 properties of the shrinking challenge (github.com/jlink/shrinking-challenge), each as a
//! test for the values that falsify it. All three libraries are given the same ones.

use std::collections::BTreeSet;

pub(crate) fn reverse(list: &[i64]) -> bool {
    !list.iter().eq(list.iter().rev())
}

pub(crate) fn bound5(lists: &[Vec<i16>]) -> bool {
    let sum = |list: &[i16]| list.iter().fold(0_i16, |sum, &item| sum.wrapping_add(item));
    lists.iter().all(|list| sum(list) < 256) && sum(&lists.concat()) >= 5 * 256
}

pub(crate) fn large_union_list(lists: &[Vec<i64>]) -> bool {
    lists.iter().flatten().collect::<BTreeSet<_>>().len() > 4
}

pub(crate) fn length_list(list: &[i64]) -> bool {
    list.iter().any(|&item| item >= 900)
}

pub(crate) fn difference(
    (first, second): (i64, i64),
    forbidden: std::ops::RangeInclusive<u64>,
) -> bool {
    first >= 10 && forbidden.contains(&first.abs_diff(second))
}

/// Every item is an index into the list, and two point at each other.
pub(crate) fn coupling(list: &[usize]) -> bool {
    list.iter().all(|&item| item < list.len())
        && (0..list.len()).any(|at| list[at] != at && list[list[at]] == at)
}

/// Removing the first copy of the item at an index leaves another.
pub(crate) fn deletion(list: &[i64], index: usize) -> bool {
    list.get(index).is_some_and(|chosen| list.iter().filter(|item| *item == chosen).count() > 1)
}

pub(crate) fn distinct(list: &[i64]) -> bool {
    list.iter().collect::<BTreeSet<_>>().len() >= 3
}

pub(crate) fn nested_lists(lists: &[Vec<i64>]) -> bool {
    lists.iter().map(Vec::len).sum::<usize>() > 10
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Number(i64),
    Sum(Box<Term>, Box<Term>),
    Quotient(Box<Term>, Box<Term>),
}

/// It divides by zero, though by no literal one.
pub(crate) fn calculator(term: &Term) -> bool {
    fn is_sound(term: &Term) -> bool {
        match term {
            Term::Number(_) => true,
            Term::Quotient(_, right) if **right == Term::Number(0) => false,
            Term::Sum(left, right) | Term::Quotient(left, right) => {
                is_sound(left) && is_sound(right)
            }
        }
    }
    fn value(term: &Term) -> Option<i128> {
        match term {
            Term::Number(number) => Some((*number).into()),
            Term::Sum(left, right) => Some(value(left)? + value(right)?),
            Term::Quotient(left, right) => value(left)?.checked_div_euclid(value(right)?),
        }
    }
    is_sound(term) && value(term).is_none()
}

/// No key is below its parent's.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heap(pub(crate) Option<Box<(i64, Heap, Heap)>>);

impl Heap {
    pub(crate) fn node(key: i64, left: Self, right: Self) -> Self {
        Self(Some(Box::new((key, left, right))))
    }

    /// The keys from the top down, with the right side before the left.
    pub(crate) fn keys(&self) -> Vec<i64> {
        let Some((key, left, right)) = self.0.as_deref() else { return Vec::new() };
        [vec![*key], right.keys(), left.keys()].concat()
    }

    fn merged(self, other: Self) -> Self {
        match (self.0, other.0) {
            (None, heap) | (heap, None) => Self(heap),
            (Some(first), Some(second)) => {
                let (top, rest) =
                    if first.0 <= second.0 { (first, second) } else { (second, first) };
                Self::node(top.0, top.2.merged(Self(Some(rest))), top.1)
            }
        }
    }
}

/// The wrong way to sort a heap takes its top, merges the rest once, and lists that as it lies.
pub(crate) fn binheap(heap: &Heap) -> bool {
    heap.0.clone().is_some_and(|node| !node.1.merged(node.2).keys().is_sorted())
}
