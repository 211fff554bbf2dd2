//! Describing one field: a number or a word.

use super::lowered::{Bounds, Expression, Kind, Slot, WordKind, WordShape};
use super::state::{Interpreter, Probe};
use crate::describe::{Cells, FIELD_RANGE, Field, Grammar, Grid, Id, Quota, Source, Stop, Word};

impl<'a> Interpreter<'a> {
    pub(super) fn field(&mut self, source: &mut Source<'_>, slot: Slot) -> Result<(), Stop> {
        let name = &self.lowered.names[slot];
        source.place = name.place;
        self.values.numbers[slot] = match &name.kind {
            Kind::Number(bounds) => {
                let (pool, mut field) =
                    (self.pool(source, slot, bounds)?, self.bounded(slot, bounds)?);
                field.domain = pool.as_ref().unwrap_or(field.domain);
                if !name.sums.is_empty() && source.is_steered() {
                    let (low, high) = self.steered(source, slot, field.allowed);
                    field = field.within(low, high);
                }
                self.number(source, slot, &field, &bounds.unlike)?
            }
            Kind::List(list) => self.list(source, slot, list)?,
            Kind::Word(shape) if let Some(size) = &shape.grid => {
                self.grid(source, slot, shape, size)?
            }
            Kind::Word(shape) => {
                let word = match shape.pool.map(|it| self.values.contents[it].bag()) {
                    Some(bag) => {
                        source.word_among((name.id(), &name.text), bag, &self.values.lexicon)?
                    }
                    None => self.word(source, slot, shape)?,
                };
                self.hold(slot, word, 0)
            }
            Kind::Computed | Kind::Bag => 0,
        };
        Ok(())
    }

    /// The field with its bounds as they are now.
    #[inline(always)]
    pub(super) fn bounded(&self, slot: Slot, bounds: &'a Bounds) -> Result<Field<'a>, Stop> {
        let (name, low, high) =
            (&self.lowered.names[slot], self.value(&bounds.low)?, self.value(&bounds.high)?);
        for (number, bound) in [(low, &bounds.low), (high, &bounds.high)] {
            if !FIELD_RANGE.contains(&number) {
                return Err(super::beyond_64_bits(bound.place).into());
            }
        }
        let field = Field {
            places: name.places,
            domain: &bounds.domain,
            ..Field::new(name.id(), &name.text, low, high)
        };
        Ok(self.caps[slot].map_or(field, |cap| field.within(low, cap)))
    }

    /// The fewest and the most rounds of each repeat in a word.
    pub(super) fn counts(&self, shape: &WordShape) -> Result<Vec<(usize, usize)>, Stop> {
        let count = |it: &Expression| self.value(it).map(|count| self.cut(count));
        shape.counts.iter().map(|[fewest, most]| Ok((count(fewest)?, count(most)?))).collect()
    }

    /// What the conditions and the sums leave to the letters of a word that is made.
    fn quotas(
        &self,
        source: &mut Source<'_>,
        slot: Slot,
        shape: &WordShape,
        longest: usize,
    ) -> Result<Vec<Quota>, Stop> {
        if !source.is_steered() {
            return Ok(Vec::new());
        }
        let mut quotas = self.shared_quotas(source, slot, longest);
        for (letter, limits) in &shape.quotas {
            let limits: [i128; 2] = self.limits(limits)?.into();
            let [fewest, most] = limits.map(|it| it.clamp(0, usize::MAX as i128) as usize);
            quotas.push(Quota { letter: *letter, fewest, most, is_shared: false });
        }
        Ok(quotas)
    }

    /// Gives the number of its cells.
    fn grid(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        shape: &WordShape,
        [rows, columns]: &[Expression; 2],
    ) -> Result<i128, Stop> {
        let (height, width) = (self.count(source, rows)?, self.count(source, columns)?);
        let quotas = self.quotas(source, slot, shape, height.saturating_mul(width))?;
        let cells = &Cells { alphabet: shape.alphabet.clone(), quotas, areas: shape.areas.clone() };
        let (name, rows) = (&self.lowered.names[slot], Id::at(rows.place));
        source.place = name.place;
        let word = source.laid_out(&Grid {
            id: name.id(),
            name: &name.text,
            rows,
            height,
            width,
            cells,
        })?;
        self.reach(Probe::Line)?;
        Ok(self.hold(slot, word, width))
    }

    /// Keeps a word, or a grid of some `width`, and gives its length.
    fn hold(&mut self, slot: Slot, word: String, width: usize) -> i128 {
        self.clear(slot);
        let contents = &mut self.values.contents[slot];
        (contents.word, contents.width) = (word, width as i128);
        contents.word.len() as i128
    }

    fn word(
        &mut self,
        source: &mut Source<'_>,
        slot: Slot,
        shape: &WordShape,
    ) -> Result<String, Stop> {
        let (name, mut counts) = (&self.lowered.names[slot], self.counts(shape)?);
        let grammar = match &shape.kind {
            WordKind::Token | WordKind::Line => Grammar::Free,
            WordKind::Balanced => Grammar::Balanced,
            WordKind::Number(sides) => {
                let (sign, [least, most]) =
                    signed(source, (Id::at(shape.counts[0][0].place), &name.text), sides)?;
                counts = vec![(least.len(), most.len())];
                Grammar::Digits { sign, sizes: [least, most] }
            }
        };
        let (shortest, longest) = shape.pattern.lengths(&counts);
        if shortest == 0 {
            return Err(super::empty_word(name.place).into());
        }
        let mut allowed =
            (shortest as i128, self.caps[slot].unwrap_or(i128::MAX).min(longest as i128));
        if !name.sums.is_empty() && source.is_steered() {
            allowed = self.steered(source, slot, allowed);
        }
        let quotas = self.quotas(source, slot, shape, longest)?;
        source.spelled(&Word {
            id: name.id(),
            name: &name.text,
            length_name: &shape.length_name,
            shape: &std::fmt::from_fn(|f| match shape.kind {
                WordKind::Number(_) => write!(f, "a whole number with `{}`", shape.source),
                WordKind::Balanced => write!(
                    f,
                    "brackets that match, like `{}`, of {}",
                    shape.source,
                    lengths(shortest, longest)
                ),
                _ => write!(f, "a word like `{}`, of {}", shape.source, lengths(shortest, longest)),
            }),
            pattern: &shape.pattern,
            alphabet: &shape.alphabet,
            counts: &counts,
            is_a_line: matches!(shape.kind, WordKind::Line),
            grammar,
            allowed: (allowed.0.max(0) as usize, allowed.1.max(0) as usize),
            quotas: &quotas,
        })
    }
}

/// The sign of a long number, and the least and the most digits that may follow it.
fn signed<'s>(
    source: &mut Source<'_>,
    choice: (Id, &str),
    sides: &'s [Option<[String; 2]>; 2],
) -> Result<(&'static str, &'s [String; 2]), Stop> {
    Ok(match sides {
        [Some(sizes), None] => ("", sizes),
        [None, Some(sizes)] => ("-", sizes),
        [Some(positive), Some(negative)] => {
            let read = Some(source.is_ahead(|it| it.peek().starts_with(b"-")).into());
            [("", positive), ("-", negative)]
                [source.branch(choice, &["not negative", "negative"], &[0, 1], read)?]
        }
        [None, None] => unreachable!("the parser takes no empty range"),
    })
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
