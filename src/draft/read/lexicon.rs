//! The tables of [`phrases`](super::phrases), compiled.

use std::cmp::Reverse;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::phrases::{ALARMS, ALWAYS, Act, FACTS, GLOSSES, HARMLESS, LAYOUT, PARTS, STRANGE};

type Phrases = Vec<(Regex, &'static [Act])>;

/// Those that count everywhere, and those that count outside a gloss. Of two that are as long, the
/// earlier counts.
static PHRASES: LazyLock<[Phrases; 2]> = LazyLock::new(|| {
    let harmless = HARMLESS.iter().map(|&it| (it, &[][..])).collect::<Vec<_>>();
    let glosses = GLOSSES.iter().map(|&it| (it, &[Act::Gloss][..])).collect::<Vec<_>>();
    let others = [FACTS, &harmless, LAYOUT, &glosses].concat();
    [ALWAYS, &others].map(|all| all.iter().map(|it| (compiled("^", it.0), it.1)).collect())
});

/// The regular expression of a phrase, which is its first group and ends with a whole word.
pub(crate) fn compiled(start: &str, phrase: &str) -> Regex {
    let expanded = PARTS.iter().fold(phrase.to_owned(), |text, (name, part)| {
        let text = text.replace(&format!("{{{name}}}"), &format!("({part})"));
        text.replace(&format!("{{{}}}", name.to_uppercase()), &format!("⟨{part})"))
    });
    let spelled = |found: &Captures<'_>| match &found[0] {
        "(" => "(?:".to_owned(),
        "⟨" => "(".to_owned(),
        " " => " ?".to_owned(),
        other => other.to_owned(),
    };
    let pattern = regex!(r"\\.|\[[^\]]+\]|\(\??|⟨| \??").replace_all(&expanded, spelled);
    Regex::new(&format!(r"(?i){start}({pattern})(?:\b|\W|$)")).expect("our own phrases are sound")
}

/// The longest phrase with which a text starts: its length, its acts and their pieces.
pub(super) fn longest(text: &str, is_a_gloss: bool) -> Option<(usize, &'static [Act], Vec<&str>)> {
    let heard = PHRASES[..if is_a_gloss { 1 } else { 2 }].iter().flatten();
    let fits = heard.filter_map(|(phrase, acts)| {
        let found = phrase.captures(text)?;
        let pieces = found.iter().skip(2).map(|it| it.map_or("", |it| it.as_str()));
        Some((found[1].trim_end().len(), *acts, pieces.collect()))
    });
    fits.filter(|it| it.0 > 0).min_by_key(|it| Reverse(it.0))
}

/// What a word before a noun says of it.
pub(super) fn adjective(word: &str) -> impl Iterator<Item = &'static Act> {
    let acts = longest(word, false).filter(|it| it.0 == word.len()).map(|it| it.1);
    acts.into_iter().flatten().filter(|it| matches!(it, Act::Is(_) | Act::Says(_)))
}

/// The names with which a text starts.
pub(super) fn names(text: &str) -> Option<&str> {
    static NAMES: LazyLock<Regex> = LazyLock::new(|| compiled("^", "{v}((,? and|,) {v})*"));
    Some(NAMES.captures(text)?.get(1)?.as_str())
}

pub(super) fn is_an_alarm(text: &str) -> bool {
    static ALARM: LazyLock<Regex> = LazyLock::new(|| compiled("^", ALARMS));
    ALARM.is_match(text)
}

/// Whether the first word is said of a field, as in "composite numbers a".
pub(super) fn qualifies(text: &str) -> bool {
    static NOUN: LazyLock<Regex> = LazyLock::new(|| {
        compiled("^", r"[a-z-]+\s{adjectives}(integer|number|string|word|array|sequence)s? {v}")
    });
    NOUN.is_match(text)
}

pub(super) fn has_a_strange_formula(text: &str) -> bool {
    let mut parts = regex!(r"`[^`]*`|\$([^$]*)\$").captures_iter(text);
    parts.any(|it| it.get(1).is_some_and(|it| regex!(STRANGE).is_match(it.as_str())))
}

/// After this word, what has just been said may not hold.
pub(super) fn takes_back(word: &str) -> bool {
    ["or", "if", "unless", "except", "when", "otherwise", "but"].contains(&word)
}
