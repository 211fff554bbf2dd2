//! Planting a word that chance would never spell: one from a source, or from a sample.

use super::Mutator;
use super::rounds::List;
use crate::describe::Site;
use crate::describe::record::{Group, Item, Value};
use crate::problem::Technique;

/// One planting in this many fills a whole field, with at most so many different words.
const FILLS_ONE_IN: usize = 2;
const VOCABULARY: usize = 4;

impl<'a> Mutator<'a> {
    /// Writes a hinted word into a word of the input, or in its place.
    pub(super) fn plant_a_word(&mut self) -> Option<()> {
        let sites =
            self.sites.iter().filter(|it| !it.alphabet.is_empty() && Technique::Planting.is_on());
        let site = self.dice.rng.choice(Vec::from_iter(sites))?;
        let is_its_own =
            |&start: &usize| self.record.items[start] == Item::Open(Group::Repeat, site.id);
        let starts = Vec::from_iter(self.record.starts(Group::Repeat).filter(is_its_own));
        if starts.len() > 1 && self.dice.one_in(FILLS_ONE_IN) {
            return self.fill(site, &starts);
        }
        let mut list = List::at(&self.record, self.dice.rng.choice(starts)?)?;
        let word = self.hinted_word(site)?;
        let word = self.varied(word, &site.alphabet);

        let (length, start) = (list.rounds.len(), self.dice.index(list.rounds.len() + 1));
        let over = start.min(length.saturating_sub(word.len()));
        let (start, end) =
            self.dice.pick(&[(0, length), (start, start), (over, length.min(over + word.len()))]);
        list.rounds.splice(start..end, word.iter().filter_map(|&it| letter(site, it)));
        self.put(list)
    }

    /// Puts hinted words in place of most words of a field. An answer may turn on several at once,
    /// and one alone shows nothing.
    fn fill(&mut self, site: &Site, starts: &[usize]) -> Option<()> {
        let words = (0..VOCABULARY).map(|_| self.hinted_word(site)).collect::<Option<Vec<_>>>()?;
        // From the back, so that the others keep their places.
        for &start in starts.iter().rev() {
            if let Some(word) = words.get(self.dice.index(VOCABULARY + 1)) {
                let mut list = List::at(&self.record, start)?;
                list.rounds = word.iter().filter_map(|&it| letter(site, it)).collect();
                self.put(list)?;
            }
        }
        Some(())
    }

    /// One that a field can spell. The longer it is, the less likely chance is to have tried it.
    fn hinted_word(&mut self, site: &Site) -> Option<&'a [u8]> {
        let hints = self.variation.hints.words.iter().map(String::as_bytes);
        let fitting =
            Vec::from_iter(hints.filter(|word| word.iter().all(|&it| letter(site, it).is_some())));
        let [first, second] = [self.dice.rng.choice(&fitting)?, self.dice.rng.choice(&fitting)?];
        Some(if first.len() < second.len() { second } else { first })
    }

    /// A word as it is, or with one or two edits.
    fn varied(&mut self, word: &[u8], alphabet: &[u8]) -> Vec<u8> {
        let mut word = word.to_vec();
        for _ in 0..self.dice.pick(&[0, 1, 1, 1, 2]) {
            let (at, any) = (self.dice.index(word.len()), self.dice.pick(alphabet));
            match self.dice.index(6) {
                0 => word[at] = any,
                1 => word.insert(at, any),
                2 if word.len() > 1 => _ = word.remove(at),
                3 if at > 0 => word.swap(at - 1, at),
                4 if word[at].is_ascii_alphabetic() => word[at] ^= b'a' ^ b'A',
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

/// The record of one letter of a field, in whichever case its alphabet has.
fn letter(site: &Site, letter: u8) -> Option<Vec<Item>> {
    let cases = [letter, letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
    let place = cases.iter().find_map(|case| site.alphabet.iter().position(|it| it == case))?;
    let high = site.alphabet.len() as i64 - 1;
    Some(vec![Item::Value(Value { number: place as i128, site: site.id, low: 0, high })])
}
