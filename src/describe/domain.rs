//! Which of the numbers between its bounds a field may take.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;
use std::sync::Arc;

/// The lowest and the highest value of any field.
pub(crate) const FIELD_RANGE: RangeInclusive<i128> = i64::MIN as i128..=u64::MAX as i128;

/// Stands for the member that there is not: it lies beyond every bound, and so does its negative.
const NONE: i128 = i128::MAX / 4;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Domain {
    All,
    Primes,
    /// In rising order, with their decimal places.
    Set(Vec<i128>, u32),
    /// What a bag holds, and how often.
    Bag(Arc<BTreeMap<i128, usize>>),
}

pub(super) fn is_prime(number: i128) -> bool {
    u64::try_from(number).is_ok_and(|it| machine_prime::is_prime(it))
}

impl Domain {
    #[inline]
    pub(super) fn contains(&self, number: i128) -> bool {
        match self {
            Self::All => true,
            Self::Primes => is_prime(number),
            Self::Bag(counts) => counts.contains_key(&number),
            Self::Set(members, _) => members.binary_search(&number).is_ok(),
        }
    }

    /// The first member from `number` up.
    pub(crate) fn at_least(&self, number: i128) -> i128 {
        let member = match self {
            Self::All => Some(number),
            Self::Primes => (number.max(2)..=*FIELD_RANGE.end()).find(|&it| is_prime(it)),
            Self::Bag(counts) => counts.range(number..).next().map(|it| *it.0),
            Self::Set(members, _) => {
                members.get(members.partition_point(|&it| it < number)).copied()
            }
        };
        member.unwrap_or(NONE)
    }

    /// The first member from `number` down.
    pub(crate) fn at_most(&self, number: i128) -> i128 {
        let member = match self {
            Self::All => Some(number),
            Self::Primes => (2..=number.min(*FIELD_RANGE.end())).rfind(|&it| is_prime(it)),
            Self::Bag(counts) => counts.range(..=number).next_back().map(|it| *it.0),
            Self::Set(members, _) => {
                members[..members.partition_point(|&it| it <= number)].last().copied()
            }
        };
        member.unwrap_or(-NONE)
    }

    /// The member from `low` to `high` that stands in for one that is wished, if there is any.
    /// `choose` picks a number in a range. A set's members are chosen by their rank, however far apart.
    pub(super) fn choose(
        &self,
        (low, high): (i128, i128),
        choose: impl FnOnce((i128, i128)) -> i128,
    ) -> Option<i128> {
        if let Self::Set(members, _) = self {
            let [first, end] =
                [low, high + 1].map(|bound| members.partition_point(|&it| it < bound) as i128);
            return (first < end).then(|| members[choose((first, end - 1)) as usize]);
        }
        let wished = choose((low, high));
        let above = Some(self.at_least(wished)).filter(|&it| it <= high);
        above.or_else(|| Some(self.at_most(wished)).filter(|&it| it >= low))
    }

    /// The member from `low` to `high` that is nearest to a number between them.
    pub(super) fn nearest(&self, (low, high): (i128, i128), number: i128) -> Option<i128> {
        if self.contains(number) {
            return Some(number);
        }
        let neighbours = [self.at_least(number), self.at_most(number)].into_iter();
        neighbours.filter(|it| (low..=high).contains(it)).min_by_key(|it| it.abs_diff(number))
    }
}

impl Display for Domain {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 8;
        match self {
            Self::All => f.write_str("a whole number"),
            Self::Primes => f.write_str("a prime"),
            Self::Bag(_) => f.write_str("one of the values that it may come from, which run"),
            Self::Set(members, places) => {
                let mut listed: Vec<String> =
                    members.iter().take(SHOWN).map(|&it| shown(it, *places).to_string()).collect();
                listed.extend((members.len() > SHOWN).then(|| "…".to_owned()));
                write!(f, "one of {{{}}}", listed.join(", "))
            }
        }
    }
}

pub(crate) fn shown(number: i128, places: u32) -> impl Display {
    fmt::from_fn(move |f| {
        let (size, unit) = (number.unsigned_abs(), 10_u128.pow(places));
        write!(f, "{}{}", if number < 0 { "-" } else { "" }, size / unit)?;
        if places == 0 { Ok(()) } else { write!(f, ".{:01$}", size % unit, places as usize) }
    })
}
