//! Commands that a report suggests, written so that a shell reads them back unchanged.

use std::ffi::{OsStr, OsString};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use crate::text::escape;

/// Those of the `given` arguments that `command` takes too, but for the ones with these `ids`.
pub(super) fn shared_with(command: &Command, given: &ArgMatches, ids: &[&str]) -> Vec<OsString> {
    let (mut words, mut last) = (Vec::new(), Vec::new());
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        let is_given = given.try_contains_id(id).is_ok_and(|is_there| is_there)
            && given.value_source(id) == Some(ValueSource::CommandLine);
        for value in is_given.then(|| given.get_raw(id)).flatten().into_iter().flatten() {
            match argument.get_long().map(|name| OsString::from(format!("--{name}"))) {
                _ if ids.contains(&id) => {}
                None if argument.is_last_set() => last.push(value.into()),
                None => words.push(value.into()),
                Some(flag) if !argument.get_action().takes_values() => words.push(flag),
                Some(flag) if value.as_encoded_bytes().starts_with(b"-") => {
                    words.push([&*flag, value].join("=".as_ref()));
                }
                Some(flag) => words.extend([flag, value.into()]),
            }
        }
    }
    words.extend((!last.is_empty()).then(|| "--".into()));
    [words, last].concat()
}

pub(super) fn line(words: &[OsString]) -> String {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

/// A word as a shell must be given it, with nothing in it that a terminal would act on.
fn quoted(word: &OsStr) -> String {
    let plain = word.to_str().filter(|word| escape(word) == *word);
    if let Some(quoted) = plain.and_then(|word| shlex::try_quote(word).ok()) {
        return quoted.into_owned();
    }
    format!("$'{}'", word.as_encoded_bytes().escape_ascii())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_quoted_as_far_as_they_need() {
        let words = ["a.c", "my 牌", "$x", "", "a\x1b'\n"].map(OsString::from);
        assert_eq!(line(&words), r"a.c 'my 牌' '$x' '' $'a\x1b\'\n'");
    }
}
