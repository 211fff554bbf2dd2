//! Reads what a statement says of its input into a layout and facts.

pub(crate) mod claims;
pub(crate) mod layout;
pub(crate) mod letters;
pub(crate) mod lexicon;
mod lines;
pub(crate) mod phrases;
mod sentence;

use std::collections::BTreeSet;

use self::claims::Fact;
use self::lines::Lines;
use self::sentence::Sentence;
use super::text::statement::{Part, Section, Statement};

/// The most bytes of a sentence that is read, and how many sentences and facts end the reading.
const LONGEST_SENTENCE: usize = 1000;
const MOST_SENTENCES: usize = 100;
const MOST_FACTS: usize = 500;

/// All that was understood of a statement, and what was not.
#[derive(Default)]
pub(crate) struct Reading {
    pub(crate) sentences: Vec<String>,
    pub(crate) open: BTreeSet<usize>,
    pub(crate) lines: Lines,
    pub(crate) facts: Vec<Fact>,
}

/// Reads the sections on the input, and any promise in the others.
pub(crate) fn read(statement: &Statement) -> Reading {
    const ON_THE_INPUT: [Section; 2] = [Section::Input, Section::Constraints];
    let promise = regex!(
        r"(?i)guaranteed|(inputs?|we) guarantee|(may|can) (also )?assume that|assumed that|保证|100%"
    );
    let mut reading = Reading { lines: Lines::new(statement), ..Reading::default() };
    let mut known: BTreeSet<&str> = statement.sentences(&ON_THE_INPUT).collect();
    for (section, part) in &statement.parts {
        let (Part::Sentence(text) | Part::Layout(text)) = part;
        if !(ON_THE_INPUT.contains(section) || promise.is_match(text) && known.insert(text)) {
            continue;
        }
        let number = reading.sentences.len();
        reading.sentences.push(text.clone());
        reading.lines.sentence = number;
        let is_understood = match part {
            _ if number >= MOST_SENTENCES || reading.facts.len() >= MOST_FACTS => false,
            Part::Layout(block) => reading.lines.block(block),
            Part::Sentence(text) if text.len() > LONGEST_SENTENCE => false,
            Part::Sentence(text) => {
                Sentence::new(&mut reading, *section == Section::Input).read(text)
            }
        };
        if !is_understood {
            reading.open.insert(number);
        }
    }
    reading.open.extend(reading.lines.finish());
    reading
}
