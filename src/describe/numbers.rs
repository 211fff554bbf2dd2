//! Numbers and lists of them, and the rules that hold across several.

use std::ops::RangeInclusive;

use super::source::Mode;
use super::{FIELD_RANGE, Field, Id, Order, Series, Source, Stop};

/// A type of whole numbers that a field can have. Its bounds must lie from −2⁶³ to 2⁶⁴ − 1.
pub trait Whole: Copy + TryInto<i128> + TryFrom<i128> {}

impl<T: Copy + TryInto<i128> + TryFrom<i128>> Whole for T {}

/// What is left of a cap on the sum of a field over all rounds. See [`Source::share`].
#[derive(Clone, Copy, Debug)]
pub struct Total(i128);

impl Total {
    /// A cap of `most`.
    pub fn at_most(most: u64) -> Self {
        Self(most.into())
    }
}

impl Source<'_> {
    /// A whole number called `name`. Its bounds may depend on anything before it.
    #[track_caller]
    pub fn number<T: Whole>(&mut self, name: &str, range: RangeInclusive<T>) -> Result<T, Stop> {
        let number = self.plain(&self.field(name, range)?)?;
        Ok(narrowed(number))
    }

    /// A decimal that prints with this many `places`, and reads with no more.
    #[track_caller]
    pub fn decimal(
        &mut self,
        name: &str,
        range: RangeInclusive<f64>,
        places: u8,
    ) -> Result<f64, Stop> {
        const MOST_PLACES: u8 = 18;
        let places = u32::from(places.min(MOST_PLACES));
        let unit = 10_f64.powi(places as i32);
        let [low, high] = [range.start(), range.end()].map(|bound| (bound * unit).round() as i128);
        // A bound with more places than the field has is rounded inward.
        let scaled = low + i128::from((low as f64 / unit) < *range.start())
            ..=high - i128::from(high as f64 / unit > *range.end());
        Ok(self.plain(&Field { places, ..self.field(name, scaled)? })? as f64 / unit)
    }

    /// A list of `length` numbers.
    #[track_caller]
    pub fn list<T: Whole>(
        &mut self,
        name: &str,
        length: usize,
        range: RangeInclusive<T>,
        order: Order,
    ) -> Result<Vec<T>, Stop> {
        let field = self.field(name, range)?;
        let (mut series, mut items) = (Series::new(order.into()), Vec::new());
        self.each(field.id, length, |source| {
            let number = series.next(source, field, source.rounds_left())?;
            series.add(number);
            items.push(narrowed(number));
            Ok(())
        })?;
        Ok(items)
    }

    /// The numbers from 1 to `length`, in any order.
    #[track_caller]
    pub fn permutation(&mut self, name: &str, length: usize) -> Result<Vec<usize>, Stop> {
        self.list(name, length, 1..=length, Order::Distinct)
    }

    /// A number that is taken out of `total`. It leaves the least of `range` for each later round.
    #[track_caller]
    pub fn share<T: Whole>(
        &mut self,
        name: &str,
        range: RangeInclusive<T>,
        total: &mut Total,
    ) -> Result<T, Stop> {
        let field = self.field(name, range)?;
        let (low, left) = (field.range.0, self.visits_left() as i128);
        let field = field.within(low, total.0.saturating_sub(low.saturating_mul(left)));
        let number = self.plain(&field)?;
        total.0 -= number;
        if total.0 < 0 {
            return Err(self.reject(format_args!("the sum of {name} to stay within its cap")));
        }
        Ok(narrowed(number))
    }

    pub(crate) fn plain(&mut self, field: &Field<'_>) -> Result<i128, Stop> {
        let site = self.site(field.id, field.name);
        let number = self.wish(site, field)?;
        self.put(site, field, number)
    }

    /// A number that is free, as `rule` demands. `first_free` gives the first from a number on.
    pub(crate) fn avoiding(
        &mut self,
        field: &Field<'_>,
        rule: impl std::fmt::Display,
        first_free: impl FnMut(i128) -> i128,
    ) -> Result<i128, Stop> {
        self.free_number(field, first_free)?
            .ok_or_else(|| self.reject(format_args!("{} such that {rule}", field.name)))
    }

    pub(super) fn free_number(
        &mut self,
        field: &Field<'_>,
        mut first_free: impl FnMut(i128) -> i128,
    ) -> Result<Option<i128>, Stop> {
        /// Drawing again keeps taken numbers from pushing all others the same way.
        const TRIES: usize = 4;
        let site = self.site(field.id, field.name);
        let mut wished = self.wish(site, field)?;
        for _ in 0..TRIES {
            if !matches!(self.mode, Mode::Draw(_))
                || self.scan.is_some()
                || first_free(wished) == wished
            {
                break;
            }
            if std::mem::replace(&mut wished, self.wish(site, field)?) == wished {
                break;
            }
        }
        let (low, high) = if self.is_reading() { (wished, wished) } else { field.allowed };
        let free = [wished, low].into_iter().map(first_free).find(|&it| it <= high);
        free.map(|number| self.put(site, field, number)).transpose()
    }

    #[track_caller]
    pub(super) fn field<'n, T: Whole>(
        &self,
        name: &'n str,
        range: RangeInclusive<T>,
    ) -> Result<Field<'n>, Stop> {
        let widened = |bound: T| bound.try_into().ok().filter(|bound| FIELD_RANGE.contains(bound));
        match (widened(*range.start()), widened(*range.end())) {
            (Some(low), Some(high)) => Ok(Field::new(Id::here(name), name, low, high)),
            _ => Err(Stop::broken(
                self.place,
                format!("a bound of {name} needs more than 64 bits"),
                None,
            )),
        }
    }
}

pub(super) fn narrowed<T: Whole>(number: i128) -> T {
    T::try_from(number).ok().expect("a number between two of a type has that type")
}
