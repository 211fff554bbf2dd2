//! One field over the rounds of a repeat, held to an order.

use fnv::FnvHashMap;

use super::field::share;
use super::{Domain, Field, Source, Stop};

/// How the items of a list relate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// In no way.
    Any,
    /// No two are equal.
    Distinct,
    /// Each is above the one before.
    Increasing,
    /// None is below the one before.
    Nondecreasing,
}

/// An [`Order`], or the reverse of one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trend {
    Any,
    Distinct,
    /// Each is at least so much above the one before, or below it.
    Rising(i128),
    Falling(i128),
}

impl From<Order> for Trend {
    fn from(order: Order) -> Self {
        match order {
            Order::Any => Self::Any,
            Order::Distinct => Self::Distinct,
            Order::Increasing => Self::Rising(1),
            Order::Nondecreasing => Self::Rising(0),
        }
    }
}

impl Trend {
    pub(crate) fn is_strict(self) -> bool {
        matches!(self, Self::Distinct | Self::Rising(1) | Self::Falling(1))
    }
}

pub(crate) struct Series {
    trend: Trend,
    last: Option<i128>,
    taken: Taken,
    /// A bound, and the members of the domain from there inward, as far as they were needed.
    reserve: (i128, Vec<i128>),
}

impl Series {
    pub(crate) fn new(trend: Trend) -> Self {
        Self { trend, last: None, taken: Taken::default(), reserve: (0, Vec::new()) }
    }

    /// The next number, before `left` more. It does not count until it is [added](Self::add).
    pub(crate) fn next(
        &mut self,
        source: &mut Source<'_>,
        mut field: Field<'_>,
        left: usize,
    ) -> Result<i128, Stop> {
        let ((low, high), trend, domain) = (field.range, self.trend, field.domain);
        let is_reading = source.is_reading();
        if left > source.most_values && !is_reading {
            return Err(source.beyond_its_share());
        }
        let mut room =
            |bound, step| if is_reading { bound } else { self.inward(domain, bound, step, left) };
        match trend {
            Trend::Any => {}
            Trend::Rising(step) => {
                let high = room(high, -step);
                field.range.0 = self.last.map_or(low, |last| low.max(last + step));
                field = field.within(field.range.0, high);
                field.typical_high =
                    field.typical_high.min(field.allowed.0 + share(field.allowed, left));
            }
            Trend::Falling(step) => {
                let low = room(low, step);
                field.range.1 = self.last.map_or(high, |last| high.min(last - step));
                field = Field { falls_before: left, ..field.within(low, field.range.1) };
            }
            Trend::Distinct => {
                let free =
                    source.free_number(&field, |from| self.taken.first_free(field.domain, from))?;
                return free.ok_or_else(|| {
                    let name = field.name;
                    source.reject(format_args!(
                        "a value of {name} from {low} to {high} that has not come before"
                    ))
                });
            }
        }
        source.plain(&field)
    }

    /// The furthest toward a `bound` that leaves `left` more members, each a `step` from the last.
    fn inward(&mut self, domain: &Domain, bound: i128, step: i128, left: usize) -> i128 {
        let (known_bound, members) = &mut self.reserve;
        // A bound that moves from item to item gets only the rough answer.
        if *domain == Domain::All || step == 0 || !members.is_empty() && *known_bound != bound {
            return bound + step * left as i128;
        }
        *known_bound = bound;
        while members.len() <= left {
            let from = members.last().map_or(bound, |last| last + step);
            members.push(if step > 0 { domain.at_least(from) } else { domain.at_most(from) });
        }
        members[left]
    }

    pub(crate) fn admits(&self, number: i128) -> bool {
        match self.trend {
            Trend::Any => true,
            Trend::Distinct => !self.taken.contains(number),
            Trend::Rising(step) => self.last.is_none_or(|last| number >= last + step),
            Trend::Falling(step) => self.last.is_none_or(|last| number <= last - step),
        }
    }

    pub(crate) fn add(&mut self, number: i128) {
        self.last = Some(number);
        if self.trend == Trend::Distinct {
            self.taken.insert(number);
        }
    }
}

/// Numbers that may not come again. Each leads to one above it, with none free between them.
#[derive(Default)]
pub(crate) struct Taken(FnvHashMap<i128, i128>);

impl Taken {
    pub(crate) fn contains(&self, number: i128) -> bool {
        self.0.contains_key(&number)
    }

    pub(crate) fn insert(&mut self, number: i128) {
        self.0.insert(number, number + 1);
    }

    /// Shortens the way that it walks, so that a permutation takes about linear time.
    pub(crate) fn first_free(&mut self, domain: &Domain, mut number: i128) -> i128 {
        loop {
            while let Some(&next) = self.0.get(&number) {
                let further = self.0.get(&next).copied().unwrap_or(next);
                self.0.insert(number, further);
                number = further;
            }
            // What the domain lacks is as good as taken.
            match domain.at_least(number) {
                member if member == number => return number,
                member => _ = self.0.insert(number, member),
            }
        }
    }
}
