//! The numbers and the words that a source spells out, in any of our languages.

use std::collections::BTreeSet;

use regex_lite::Captures;

use super::language::regex;
use crate::problem::Hints;

/// The longest word that is taken, and the most of either kind.
const LONGEST_WORD: usize = 40;
const MOST: usize = 400;

/// Drawing reaches numbers up to this by itself.
const COMMON: i128 = 3;

/// The number with which a text starts, and the rest of the text.
type Parsed<'a> = Option<(i128, &'a str)>;

pub(super) fn of(source: &str) -> Hints {
    // The groups of `1'000'000'007` are no numbers, and no words in quotes.
    let joined = |it: &Captures<'_>| it[0].replace('\'', "");
    let source = regex(r"\b\d\w*(?:'\d\w*)+").replace_all(source, joined);
    let mut numbers = BTreeSet::new();
    for start in regex(r"(?:^|[^\w.])\d").find_iter(&source) {
        let at = start.end() - 1;
        let rest = &source[at..source.floor_char_boundary(at + 2 * LONGEST_WORD)];
        // Each of `1e9`, `1e9 + 7` and `2 * 1e9 + 7` may be what is meant.
        let readings = [literal(rest), power(rest), product(rest), sum(rest)];
        numbers.extend(readings.into_iter().flatten().map(|it| it.0));
        numbers.extend(literal(rest).filter(|_| start.as_str().starts_with('-')).map(|it| -it.0));
    }
    numbers.retain(|number| (COMMON + 1..=u64::MAX.into()).contains(&number.abs()));
    let quoted =
        |quote: char| source.lines().flat_map(move |line| line.split(quote).skip(1).step_by(2));
    let is_a_word =
        |word: &&str| (1..=LONGEST_WORD).contains(&word.len()) && !word.contains(['%', '\\']);
    let words: BTreeSet<&str> = quoted('"').chain(quoted('\'')).filter(is_a_word).collect();
    Hints {
        numbers: numbers.into_iter().take(MOST).collect(),
        words: words.into_iter().take(MOST).map(String::from).collect(),
    }
}

fn literal(text: &str) -> Parsed<'_> {
    let text = text.trim_start_matches([' ', '(']);
    let length = text
        .find(|it: char| !it.is_ascii_alphanumeric() && !"_.".contains(it))
        .unwrap_or(text.len());
    let spelled = text[..length].replace('_', "").to_ascii_lowercase();
    let digits = spelled.split(['l', 'u', 'i']).next()?;
    let number = match digits.strip_prefix("0x") {
        Some(hexadecimal) => i128::from_str_radix(hexadecimal, 16).ok()?,
        None => digits.parse().ok().or_else(|| Some(digits.parse::<f64>().ok()? as i128))?,
    };
    Some((number, &text[length..]))
}

/// Applies one of these operators for as long as a constant follows it.
fn chain<'a>(
    text: &'a str,
    operand: fn(&str) -> Parsed<'_>,
    operators: &[(&str, Operator)],
) -> Parsed<'a> {
    let (mut value, mut rest) = operand(text)?;
    while let Some((result, after)) = operators.iter().find_map(|(sign, apply)| {
        let (right, after) = operand(rest.trim_start_matches([' ', ')']).strip_prefix(sign)?)?;
        Some((apply(value, right)?, after))
    }) {
        (value, rest) = (result, after);
    }
    Some((value, rest))
}

type Operator = fn(i128, i128) -> Option<i128>;

fn power(text: &str) -> Parsed<'_> {
    let shift: Operator = |a, b| a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?);
    chain(text, literal, &[("**", |a, b| a.checked_pow(b.try_into().ok()?)), ("<<", shift)])
}

fn product(text: &str) -> Parsed<'_> {
    chain(text, power, &[("*", i128::checked_mul)])
}

fn sum(text: &str) -> Parsed<'_> {
    chain(text, product, &[("+", i128::checked_add), ("-", i128::checked_sub)])
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_number_with_separators_is_one_number() {
        let hints = super::of("m = 1'000'000'007; c = '5'; n = 12'345; d = 'x';");
        assert_eq!(*hints.numbers, [5, 12_345, 1_000_000_007]);
        assert_eq!(*hints.words, ["5", "x"]);
    }

    #[test]
    fn literals_and_constant_expressions_are_found() {
        let hints = super::of(
            "a7 = 1e9 + 7; b = (1LL << 20) - 1; c = 10**6; d = 0x1F; f(\"%d\", \"no\", 'x', -5'000)",
        );
        let numbers = [
            -5000,
            6,
            7,
            10,
            19,
            20,
            31,
            5000,
            1_000_000,
            (1 << 20) - 1,
            1 << 20,
            1_000_000_000,
            1_000_000_007,
        ];
        assert_eq!(*hints.numbers, numbers);
        assert!(hints.words.contains(&"no".to_owned()) && hints.words.contains(&"x".to_owned()));
    }
}
