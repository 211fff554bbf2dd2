//! Collections that are not in the input, and fields that take one of their members.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use fnv::FnvHashMap;

use super::numbers::narrowed;
use super::source::Mode;
use super::{Domain, Field, Id, Source, Stop, Whole};

/// Numbers that are not in the input, any of which it may hold several times. See [`Source::member`].
#[derive(Clone, Debug, Default)]
pub struct Bag<T> {
    counts: Arc<BTreeMap<i128, usize>>,
    members: PhantomData<T>,
}

impl<T: Whole> Bag<T> {
    /// Puts one in.
    pub fn add(&mut self, member: T) {
        *Arc::make_mut(&mut self.counts).entry(key(member)).or_default() += 1;
    }

    /// Takes one out, and says whether it was there.
    pub fn remove(&mut self, member: T) -> bool {
        let counts = Arc::make_mut(&mut self.counts);
        let Some(count) = counts.remove(&key(member)) else { return false };
        counts.extend((count > 1).then(|| (key(member), count - 1)));
        true
    }

    /// Whether it holds this one.
    pub fn contains(&self, member: T) -> bool {
        self.counts.contains_key(&key(member))
    }

    /// Its least member and its greatest, unless it is empty.
    pub fn ends(&self) -> Option<(T, T)> {
        let (least, greatest) = self.counts.first_key_value().zip(self.counts.last_key_value())?;
        Some((narrowed(*least.0), narrowed(*greatest.0)))
    }

    pub(crate) fn domain(&self) -> Domain {
        Domain::Bag(self.counts.clone())
    }
}

fn key(member: impl Whole) -> i128 {
    member.try_into().unwrap_or(i128::MAX)
}

/// The words that bags have held. In a bag and in a record, each is its place among them.
#[derive(Default)]
pub(crate) struct Lexicon {
    words: Vec<String>,
    places: FnvHashMap<String, i128>,
}

impl Lexicon {
    pub(crate) fn len(&self) -> usize {
        self.words.len()
    }

    /// The place that a word has, or will have if it is learnt next.
    pub(crate) fn place(&self, word: &str) -> i128 {
        self.places.get(word).copied().unwrap_or(self.len() as i128)
    }

    pub(crate) fn learn(&mut self, word: &str) {
        if !self.places.contains_key(word) {
            self.places.insert(word.to_owned(), self.len() as i128);
            self.words.push(word.to_owned());
        }
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.words.drain(length..).for_each(|word| _ = self.places.remove(&word));
    }
}

impl Source<'_> {
    /// One of the numbers that a bag holds. Offer no form that needs one from an empty bag.
    #[track_caller]
    pub fn member<T: Whole>(&mut self, name: &str, bag: &Bag<T>) -> Result<T, Stop> {
        let Some((least, greatest)) = bag.ends() else { return Err(self.empty_handed(name)) };
        let field = Field { domain: &bag.domain(), ..self.field(name, least..=greatest)? };
        self.plain(&field).map(narrowed)
    }

    /// One of the words that a bag holds.
    pub(crate) fn word_among(
        &mut self,
        (id, name): (Id, &str),
        bag: &Bag<i128>,
        lexicon: &Lexicon,
    ) -> Result<String, Stop> {
        let (range, site) =
            (bag.ends().ok_or_else(|| self.empty_handed(name))?, self.site(id, name));
        let place = if let Mode::Read(scanner) = &mut self.mode {
            let expected = format_args!("{name} (a word that is in its bag)");
            scanner
                .token(expected, |word| Some(lexicon.place(word)).filter(|&it| bag.contains(it)))?
        } else {
            self.wish(
                site,
                &Field { domain: &bag.domain(), ..Field::new(id, name, range.0, range.1) },
            )?
        };
        let word = &lexicon.words[place as usize];
        self.note(site, place, range)?;
        self.start_token();
        self.text.push_str(word);
        self.spend(word.len()).map(|()| word.clone())
    }

    pub(crate) fn empty_handed(&mut self, name: &str) -> Stop {
        self.reject_next(format_args!("{name} to come from something that is not empty"))
    }
}
