//! Planting a word that chance would never spell: one from a source, or from a sample.

use super::Mutator;
use super::rounds::List;
use crate::describe::Site;
use crate::describe::record::{Group, Item, Value};
use crate::problem::Technique;

/// One planting in this many fills a whole field.
const FILLS_ONE_IN: usize = 2;

/// How many different words a filling may use.
const VOCABULARIES: [usize; 3] = [2, 3, 5];

/// A filling takes words of so few letters last.
const SPELT_BY_CHANCE: usize = 2;

/// How many kinds of edit a letter has.
const EDITS: usize = 4;

/// Chance spells shorter words, and longer ones are mostly answers or messages.
const LIKELIEST_LENGTH: usize = 6;

impl<'a> Mutator<'a> {
    fn any_word(&mut self) -> Option<&'a Site> {
        let sites =
            self.sites.iter().filter(|it| !it.alphabet.is_empty() && Technique::Planting.is_on());
        self.dice.rng.choice(Vec::from_iter(sites))
    }

    /// Where the record has the words of some fields.
    fn starts_of(&self, is_wanted: impl Fn(&Site) -> bool) -> Vec<(usize, &'a Site)> {
        let sites = self.sites.iter().filter(|it| !it.alphabet.is_empty() && is_wanted(it));
        let own = |start: usize| {
            let is_its = |it: &&Site| self.record.items[start] == Item::Open(Group::Repeat, it.id);
            Some((start, sites.clone().find(is_its)?))
        };
        self.record.starts(Group::Repeat).filter_map(own).collect()
    }

    fn spell(&mut self, (start, site): (usize, &Site), word: &[u8]) -> Option<()> {
        let mut list = List::at(&self.record, start)?;
        list.rounds = word.iter().filter_map(|&it| letter(site, it)).collect();
        self.put(list)
    }

    /// Puts one of all single edits of the hinted words in place of a word. Chance takes thousands
    /// of runs to make a given one.
    pub(super) fn misspell(&mut self, number: usize) -> Option<()> {
        let site = self.any_word()?;
        let (mut words, any) = (self.hints_for(site), self.dice.pick(&site.alphabet));
        words.sort_by_key(|it| it.len().abs_diff(LIKELIEST_LENGTH));
        let edits = |word: &'a [u8]| {
            (0..word.len() * EDITS).map(move |it| edited(word, it % EDITS, it / EDITS, any))
        };
        let word = words.into_iter().flat_map(edits).nth(number)?;
        let start = self.dice.rng.choice(self.starts_of(|it| it.id == site.id))?;
        self.spell(start, &word)
    }

    /// Writes a hinted word into a word of the input, or in its place.
    pub(super) fn plant_a_word(&mut self) -> Option<()> {
        let site = self.any_word()?;
        let starts = self.starts_of(|it| it.id == site.id);
        if starts.len() > 1 && self.dice.one_in(FILLS_ONE_IN) {
            return self.fill(site);
        }
        let mut list = List::at(&self.record, self.dice.rng.choice(starts)?.0)?;
        let word = self.hinted_word(site)?;
        let word = self.varied(word, &site.alphabet);

        let (length, start) = (list.rounds.len(), self.dice.index(list.rounds.len() + 1));
        let over = start.min(length.saturating_sub(word.len()));
        let (start, end) =
            self.dice.pick(&[(0, length), (start, start), (over, length.min(over + word.len()))]);
        list.rounds.splice(start..end, word.iter().filter_map(|&it| letter(site, it)));
        self.put(list)
    }

    /// Puts hinted words in place of some, most or all words of a field, or of all fields. An
    /// answer may turn on several at once, and one alone shows nothing.
    fn fill(&mut self, site: &Site) -> Option<()> {
        let mut words = self.hints_for(site);
        if words.is_empty() {
            return None;
        }
        self.dice.rng.shuffle(&mut words);
        words.sort_by_key(|it| it.len() <= SPELT_BY_CHANCE);
        words.truncate(self.dice.pick(&VOCABULARIES));
        let spared = self.dice.pick(&[0, 1, 2 * words.len()]);
        let is_alone = self.dice.one_in(2);
        // From the back, so that the others keep their places.
        for start in self.starts_of(|it| it.id == site.id || !is_alone).into_iter().rev() {
            if let Some(word) = words.get(self.dice.index(words.len() + spared)) {
                self.spell(start, word)?;
            }
        }
        Some(())
    }

    /// The hinted words that a field can spell.
    fn hints_for(&self, site: &Site) -> Vec<&'a [u8]> {
        let hints = self.variation.hints.words.iter().map(String::as_bytes);
        hints.filter(|word| word.iter().all(|&it| letter(site, it).is_some())).collect()
    }

    /// The longer it is, the less likely chance is to have tried it.
    fn hinted_word(&mut self, site: &Site) -> Option<&'a [u8]> {
        let fitting = self.hints_for(site);
        let [first, second] = [self.dice.rng.choice(&fitting)?, self.dice.rng.choice(&fitting)?];
        Some(if first.len() < second.len() { second } else { first })
    }

    /// A word as it is, or with one or two edits.
    fn varied(&mut self, word: &[u8], alphabet: &[u8]) -> Vec<u8> {
        let mut word = word.to_vec();
        for _ in 0..self.dice.pick(&[0, 1, 1, 1, 2]) {
            let (at, any) = (self.dice.index(word.len()), self.dice.pick(alphabet));
            match self.dice.index(EDITS + 2) {
                edit @ ..EDITS => word = edited(&word, edit, at, any),
                EDITS if word[at].is_ascii_alphabetic() => word[at] ^= b'a' ^ b'A',
                // Once more, overlapping itself as far as it can.
                _ => {
                    let overlap = (0..word.len())
                        .rfind(|&it| word.ends_with(&word[..it]))
                        .unwrap_or_default();
                    word.extend_from_within(overlap..);
                }
            }
        }
        word
    }
}

/// A word with one letter inserted, replaced, swapped or dropped, as far as it can be.
fn edited(word: &[u8], edit: usize, at: usize, letter: u8) -> Vec<u8> {
    let mut word = word.to_vec();
    match edit {
        0 => word.insert(at, letter),
        1 => word[at] = letter,
        2 => word.swap(at.saturating_sub(1), at),
        _ if word.len() > 1 => _ = word.remove(at),
        _ => {}
    }
    word
}

/// The record of one letter of a field, in whichever case its alphabet has.
fn letter(site: &Site, letter: u8) -> Option<Vec<Item>> {
    let cases = [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
    let place = cases.iter().find_map(|case| site.alphabet.iter().position(|it| it == case))?;
    let high = site.alphabet.len() as i64 - 1;
    Some(vec![Item::Value(Value { number: place as i128, site: site.id, low: 0, high })])
}
