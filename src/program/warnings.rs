//! What a source's text shows of ways in which the judge will treat it otherwise than we do.

use super::java::JavaNames;
use super::language::{Language, regex, words};
use crate::problem::Toolchain;

pub(super) fn of(language: Language, source: &str, toolchain: &Toolchain) -> Vec<String> {
    let (words, is_c_family) = (words(source), language.is_c_family());
    let has_pragma = words.windows(3).any(|it| it == ["pragma", "GCC", "optimize"]);
    let warnings = [
        (
            is_c_family && toolchain.is_windows && has_bare_long(&words),
            "`long` has 32 bits on this judge, which runs Windows, but 64 here, so its overflow \
             cannot show. Write `long long` or `int`",
        ),
        (
            is_c_family && !toolchain.is_windows && source.contains("%I64"),
            "`%I64d` works on Windows only. Write `%lld`",
        ),
        (
            is_c_family && toolchain.refuses_pragmas && has_pragma,
            "this judge refuses `#pragma GCC optimize` as a compile error",
        ),
        (
            language == Language::Java
                && toolchain.has_plain_java
                && JavaNames::of(source).main != "Main",
            "this judge runs the class `Main`, outside any package",
        ),
    ];
    warnings.iter().filter(|(applies, _)| *applies).map(|(_, text)| (*text).to_owned()).collect()
}

/// Hints for a source that does not compile, of which the compiler has `said` so.
pub(super) fn on_error(language: Language, source: &str, said: &str) -> Vec<&'static str> {
    const NO_LIBRARY: &str = "Hint: the AtCoder Library is not installed. Name the folder that holds \
        `atcoder/`, as in `CXXFLAGS=-I$HOME/ac-library deckcheck check …`.";
    const HINTS: [(&str, &str); 2] = [
        ("__int64", "Hint: `__int64` exists on Windows only. Write `long long`."),
        (
            "gets",
            "Hint: `gets` is gone since C11 and C++14. Write `fgets(line, sizeof line, stdin)`.",
        ),
    ];
    let words = if language.is_c_family() { words(source) } else { Vec::new() };
    let lacks_the_library = regex("atcoder/[^\n]*(No such file|file not found)").is_match(said);
    let hints = HINTS.iter().filter(|(word, _)| words.contains(word)).map(|&(_, hint)| hint);
    hints.chain(lacks_the_library.then_some(NO_LIBRARY)).collect()
}

fn has_bare_long(words: &[&str]) -> bool {
    let is_part_of_a_type =
        |word: &&str| ["long", "unsigned", "signed", "int", "double"].contains(word);
    let mut types = words.split(|word| !is_part_of_a_type(word));
    types
        .any(|it| it.iter().filter(|&&word| word == "long").count() == 1 && !it.contains(&"double"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_of_32_bits_is_bare() {
        let is_bare = |code: &str| has_bare_long(&words(code));
        for code in [
            "long n;",
            "f(long,long)",
            "(unsigned long)x",
            "long long a; long int b;",
            "n = 1'000; long m;",
        ] {
            assert!(is_bare(code), "{code}");
        }
        for code in
            ["long long n;", "long\n  long int n", "long double x; // long", "belong(\"long\")"]
        {
            assert!(!is_bare(code), "{code}");
        }
    }
}
