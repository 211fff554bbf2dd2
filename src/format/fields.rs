//! Describing one field: a number, a list or a word.

use super::state::Interpreter;
use super::syntax::{Bounds, Expression, INDEX, Kind, Slot, WordShape};
use crate::describe::{FIELD_RANGE, Field, Order, Series, Source, Stop, Word};

impl<'a> Interpreter<'a> {
    pub(super) fn field(&mut self, source: &mut Source<'_>, slot: Slot) -> Result<(), Stop> {
        let name = &self.syntax.names[slot];
        source.place = name.place;
        self.values.numbers[slot] = match &name.kind {
            Kind::Number(bounds) => {
                let mut field = self.bounded(slot, bounds)?;
                if !name.sums.is_empty() && !source.is_reading() {
                    let (low, high) = self.steered(source, slot, field.allowed);
                    field = field.within(low, high);
                }
                self.number(source, slot, &field, &bounds.unlike)?
            }
            Kind::List { bounds, length, order } => {
                self.list(source, slot, bounds, length, *order)?
            }
            Kind::Word(shape) => self.word(source, slot, shape)?,
            Kind::Computed => 0,
        };
        Ok(())
    }

    /// The field with its bounds as they are now.
    #[inline(always)]
    pub(super) fn bounded(&self, slot: Slot, bounds: &Bounds) -> Result<Field<'a>, Stop> {
        let (name, low, high) =
            (&self.syntax.names[slot], self.value(&bounds.low)?, self.value(&bounds.high)?);
        for (number, bound) in [(low, &bounds.low), (high, &bounds.high)] {
            if !FIELD_RANGE.contains(&number) {
                return Err(super::beyond_64_bits(bound.place).into());
            }
        }
        let field = Field { places: name.places, ..Field::new(name.id(), &name.text, low, high) };
        Ok(self.caps[slot].map_or(field, |cap| field.within(low, cap)))
    }

    /// Gives its length.
    fn list(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        bounds: &Bounds,
        length: &Expression,
        order: Order,
    ) -> Result<i128, Stop> {
        let (length, outer_index) = (self.count(source, length)?, self.values.numbers[INDEX]);
        source.place = self.syntax.names[slot].place;
        self.clear(slot);
        let varies = [&bounds.low, &bounds.high]
            .iter()
            .any(|bound| bound.reads(&|read| read == INDEX || read == slot));
        let steady = if varies || length == 0 { None } else { Some(self.bounded(slot, bounds)?) };
        let mut series = Series::new(order);
        source.each(self.syntax.names[slot].id(), length, |source| {
            self.values.numbers[INDEX] = source.round() as i128 + 1;
            let number =
                series.next(source, steady.map_or_else(|| self.bounded(slot, bounds), Ok)?)?;
            series.add(number);
            self.values.contents[slot].items.push(number);
            Ok(())
        })?;
        self.values.numbers[INDEX] = outer_index;
        Ok(length as i128)
    }

    /// The fewest and the most rounds of each repeat in a word.
    pub(super) fn counts(&self, shape: &WordShape) -> Result<Vec<(usize, usize)>, Stop> {
        let count = |it: &Expression| {
            self.value(it).map(|count| count.clamp(0, usize::MAX as i128) as usize)
        };
        shape.counts.iter().map(|[fewest, most]| Ok((count(fewest)?, count(most)?))).collect()
    }

    /// Gives its length.
    fn word(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        shape: &WordShape,
    ) -> Result<i128, Stop> {
        let (name, counts) = (&self.syntax.names[slot], self.counts(shape)?);
        let (shortest, longest) = shape.pattern.lengths(&counts);
        if shortest == 0 {
            return Err(super::empty_word(name.place).into());
        }
        let mut allowed =
            (shortest as i128, self.caps[slot].unwrap_or(i128::MAX).min(longest as i128));
        let mut quotas = Vec::new();
        if !name.sums.is_empty() && !source.is_reading() {
            allowed = self.steered(source, slot, allowed);
            quotas = self.quotas(source, slot, longest);
        }
        let word = source.spelled(&Word {
            id: name.id(),
            name: &name.text,
            length_name: &shape.length_name,
            shape: &format_args!(
                "a word like `{}`, of {}",
                shape.source,
                lengths(shortest, longest)
            ),
            pattern: &shape.pattern,
            alphabet: &shape.alphabet,
            counts: &counts,
            is_a_line: shape.is_a_line,
            allowed: (allowed.0.max(0) as usize, allowed.1.max(0) as usize),
            quotas: &quotas,
        })?;
        let length = word.len() as i128;
        self.clear(slot);
        self.values.contents[slot].word = word;
        Ok(length)
    }
}

fn lengths(shortest: usize, longest: usize) -> impl std::fmt::Display {
    std::fmt::from_fn(move |f| {
        if shortest == longest {
            write!(f, "length {shortest}")
        } else {
            write!(f, "length {shortest} to {longest}")
        }
    })
}
