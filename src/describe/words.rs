//! Words. In a record, one is its length and then the place of each letter in its alphabet.

use std::ops::RangeInclusive;

use super::draw::Drawer;
use super::pattern::{Choice, Counts, Pattern};
use super::record::{Group, Item};
use super::source::Mode;
use super::{Field, Grammar, Id, Quota, Source, Stop};
use crate::problem::Rules;

/// A word to be read or made.
pub(crate) struct Word<'a> {
    pub(crate) id: Id,
    pub(crate) name: &'a str,
    /// What the record calls its length.
    pub(crate) length_name: &'a str,
    /// What a message says that it must be.
    pub(crate) shape: &'a dyn std::fmt::Display,
    pub(crate) pattern: &'a Pattern,
    pub(crate) alphabet: &'a [u8],
    pub(crate) counts: Counts<'a>,
    pub(crate) is_a_line: bool,
    pub(crate) grammar: Grammar<'a>,
    /// The lengths that leave room for what follows.
    pub(crate) allowed: (usize, usize),
    /// They steer a word that is made.
    pub(crate) quotas: &'a [Quota],
}

impl Source<'_> {
    /// A word of letters from `alphabet`, which must be visible ASCII.
    #[track_caller]
    pub fn word(
        &mut self,
        name: &str,
        alphabet: &str,
        lengths: RangeInclusive<usize>,
    ) -> Result<String, Stop> {
        let is_visible = !alphabet.is_empty() && alphabet.bytes().all(|it| it.is_ascii_graphic());
        if !is_visible || *lengths.start() == 0 {
            let cause = format!("the word {name} must have at least one letter, all visible ASCII");
            return Err(Stop::broken(self.place, cause, None));
        }
        let pattern = Pattern::Repeat { inner: Pattern::Letter(alphabet.into()).into(), slot: 0 };
        let (shortest, longest) = lengths.into_inner();
        self.spelled(&Word {
            id: Id::here(name),
            name,
            length_name: &format!("len({name})"),
            shape: &format_args!("{shortest} to {longest} letters of `{alphabet}`"),
            pattern: &pattern,
            alphabet: &pattern.alphabet(),
            counts: &[(shortest, longest)],
            is_a_line: false,
            grammar: Grammar::Free,
            allowed: (shortest, longest),
            quotas: &[],
        })
    }

    pub(crate) fn spelled(&mut self, word: &Word<'_>) -> Result<String, Stop> {
        let Word { id, name, shape, pattern, counts, grammar, .. } = *word;
        if counts.iter().any(|(fewest, most)| fewest > most) {
            return Err(
                self.reject(format_args!("a word for {name}, but a count in {shape} is empty"))
            );
        }
        let (shortest, longest) = pattern.lengths(counts);
        let lengths = (shortest as i128, longest as i128);
        let letters = if let Mode::Read(scanner) = &mut self.mode {
            let is_strict = scanner.rules() == Rules::Strict;
            let fits = |text: &str| {
                let letters = grammar.letters(text, is_strict)?;
                (pattern.matches(letters, counts) && grammar.holds(letters))
                    .then(|| letters.to_vec())
            };
            let expected = format_args!("{name} ({shape})");
            if word.is_a_line {
                scanner.whole_line(expected, fits)?
            } else {
                scanner.token(expected, fits)?
            }
        } else {
            // What is made on the way to the word is not the word, and stays out of the record.
            let (items, values) = (self.items.take(), self.values);
            let letters = self.made(word, lengths);
            (self.items, self.values) = (items, values);
            let letters = grammar.mended(letters?);
            if let Mode::Draw(Drawer { pools: Some(pools), .. }) = &mut self.mode {
                pools.remember_a_word(word.alphabet, &letters);
            }
            letters
        };

        let site = self.site(id.length(), word.length_name);
        self.sites[site as usize].see(letters.len() as i128, lengths, 0);
        self.note(site, letters.len() as i128, lengths)?;
        self.note_letters(word, &letters)?;
        self.start_token();
        let text = [grammar.sign(), &String::from_utf8_lossy(&letters)].concat();
        self.text.push_str(&text);
        Ok(text)
    }

    fn note_letters(&mut self, word: &Word<'_>, letters: &[u8]) -> Result<(), Stop> {
        let Word { id, name, alphabet, .. } = *word;
        if self.items.is_none() {
            return self.spend(letters.len());
        }
        let site = self.site(id, name);
        if self.sites[site as usize].alphabet.is_empty() {
            self.sites[site as usize].alphabet = alphabet.to_vec();
        }
        self.items.iter_mut().for_each(|items| items.push(Item::Open(Group::Repeat, id)));
        for letter in letters {
            let place = alphabet.iter().position(|it| it == letter).unwrap_or_default();
            self.note(site, place as i128, (0, alphabet.len() as i128 - 1))?;
        }
        self.items.iter_mut().for_each(|items| items.push(Item::Close));
        Ok(())
    }

    fn made(
        &mut self,
        word: &Word<'_>,
        (shortest, longest): (i128, i128),
    ) -> Result<Vec<u8>, Stop> {
        let Word { id, name, shape, pattern, alphabet, counts, .. } = *word;
        let room = match word.quotas {
            [] => (0, usize::MAX),
            quotas => Quota::room(alphabet, quotas),
        };
        let (least, most) = (word.allowed.0.max(room.0).max(1), word.allowed.1.min(room.1));
        let mut allowed = (shortest.max(least as i128), longest.min(most as i128));
        if let Grammar::Balanced = word.grammar {
            allowed = ((allowed.0 + 1) & !1, allowed.1 & !1);
        }
        if shortest <= longest && (longest < room.0 as i128 || (room.1 as i128) < shortest) {
            return Err(
                self.reject(format_args!("a length of {name} that its counts of letters fit"))
            );
        }
        let fits = |said: &[u8]| {
            (allowed.0..=allowed.1).contains(&(said.len() as i128)) && pattern.matches(said, counts)
        };
        if let Mode::Draw(Drawer { pools: Some(pools), dice, retries: 0, .. }) = &mut self.mode
            && word.quotas.is_empty()
            && let Some(said) = pools.word(alphabet, dice, |it| fits(it) && !it.ends_with(b" "))
        {
            return Ok(said);
        }
        let length =
            self.hidden_size((id.length(), word.length_name), (shortest, longest), allowed)?;
        let (mut letters, site) = (Vec::new(), self.site(id, name));
        match &mut self.mode {
            Mode::Draw(drawer) if !pattern.is_plain() => {
                let mut choose = |choice: Choice, options: usize| match choice {
                    Choice::Letter(at) => drawer.number(
                        (site as usize, id, name),
                        (0, options as i128 - 1),
                        &[(at.min(length - 1), length)],
                    ) as usize,
                    Choice::Rounds if drawer.dice.one_in(2) || length == allowed.1 as usize => {
                        options - 1
                    }
                    Choice::Rounds => drawer.dice.index(options),
                };
                pattern.draw(counts, &mut (length - shortest as usize), &mut choose, &mut letters);
            }
            _ => {
                let field = Field::new(id, name, 0, alphabet.len() as i128 - 1);
                self.each(id, length, |source| {
                    source.wish(site, &field).map(|at| letters.push(alphabet[at as usize]))
                })?;
                if !pattern.is_plain() && !pattern.matches(&letters, counts) {
                    let wished = std::mem::take(&mut letters);
                    pattern.mend(counts, &mut &wished[..], &mut letters);
                }
            }
        }
        self.work += letters.len();
        let mut fitted = letters.clone();
        self.fit_letters(word, &mut fitted);
        if fitted != letters && pattern.matches(&fitted, counts) {
            return Ok(fitted);
        }
        if letters.len() > super::MOST_VALUES {
            return Err(self.too_large());
        }
        if letters.is_empty() {
            return Err(self.reject(format_args!("a word for {name} ({shape}) that is not empty")));
        }
        Ok(letters)
    }

    /// Changes letters to meet the quotas, and to leave no blank at the end of a line, where
    /// editors and judges drop it.
    fn fit_letters(&mut self, word: &Word<'_>, letters: &mut [u8]) {
        if !word.quotas.is_empty() {
            let mut places: Vec<usize> = (0..letters.len()).rev().collect();
            if let Mode::Draw(drawer) = &mut self.mode {
                drawer.dice.rng.shuffle(&mut places);
            }
            self.meet_quotas(letters, &places, word.alphabet, word.quotas);
        }
        if let Some(last @ b' ') = letters.last_mut() {
            let is_free = |&letter: &u8| word.quotas.iter().all(|it| it.letter != letter);
            *last = word.alphabet.iter().copied().find(is_free).unwrap_or(word.alphabet[0]);
        }
    }
}
