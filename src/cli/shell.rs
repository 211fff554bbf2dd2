//! Commands that a report suggests, written so that a shell reads them back unchanged.

use std::ffi::{OsStr, OsString};

use crate::text::escape;

/// A flag with no value, if it is set.
pub(super) fn switch(flag: &str, is_set: bool) -> Vec<OsString> {
    is_set.then(|| flag.into()).into_iter().collect()
}

/// A flag with its value, if there is one. A value that starts with a dash is joined to it.
pub(super) fn option(flag: &str, value: Option<impl Into<OsString>>) -> Vec<OsString> {
    match value.map(Into::into) {
        None => Vec::new(),
        Some(value) if value.as_encoded_bytes().starts_with(b"-") => {
            vec![[flag.into(), value].join("=".as_ref())]
        }
        Some(value) => vec![flag.into(), value],
    }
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
