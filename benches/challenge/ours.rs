//! The challenges as descriptions.

use std::marker::PhantomData;

use deckcheck::describe::{Described, Order, Source, Stop};
use deckcheck::harness::Search;
use deckcheck::problem::{Rules, read};

use crate::finding::search;
use crate::properties::{Heap, Term};
use crate::{Challenge, Ending, SEARCH};

struct AsProblem<C>(PhantomData<C>);

impl<C: Challenge> Described for AsProblem<C> {
    const NAME: &str = C::NAME;
    type Input = C::Value;
    type Answer = bool;

    fn describe(source: &mut Source<'_>) -> Result<C::Value, Stop> {
        C::describe(source)
    }

    fn reference(_value: &C::Value) -> bool {
        false
    }

    fn fast(value: &C::Value) -> bool {
        C::is_falsified_by(value)
    }
}

pub(crate) fn run<C: Challenge>(seed: u64) -> Option<Ending<C::Value>> {
    let finding = search::<AsProblem<C>>(Search::new(seed, SEARCH.into()), &[], &|it| {
        C::is_falsified_by(it)
    })?;
    let best = read::<AsProblem<C>>(finding.input().as_bytes(), Rules::Strict).unwrap();
    Some((best.value, finding.runs()))
}

pub(crate) fn list<T: deckcheck::describe::Whole>(
    source: &mut Source<'_>,
    items: std::ops::RangeInclusive<T>,
) -> Result<Vec<T>, Stop> {
    let length = source.number("length", 0..=100)?;
    source.list("item", length, items, Order::Any)
}

pub(crate) fn lists(source: &mut Source<'_>) -> Result<Vec<Vec<i64>>, Stop> {
    let count = source.number("lists", 0..=100)?;
    source.repeat(count, |source| list(source, i64::MIN..=i64::MAX))
}

pub(crate) fn term(source: &mut Source<'_>) -> Result<Term, Stop> {
    source.part(|part| {
        Ok(match part.choice("form", &["number", "+", "/"])? {
            0 => Term::Number(part.number("number", i64::MIN..=i64::MAX)?),
            1 => Term::Sum(term(part)?.into(), term(part)?.into()),
            _ => Term::Quotient(term(part)?.into(), term(part)?.into()),
        })
    })
}

pub(crate) fn heap(source: &mut Source<'_>, least: i64) -> Result<Heap, Stop> {
    source.part(|part| {
        if part.choice("form", &["none", "node"])? == 0 {
            return Ok(Heap(None));
        }
        let key = part.number("key", least..=i64::MAX)?;
        Ok(Heap::node(key, heap(part, key)?, heap(part, key)?))
    })
}
