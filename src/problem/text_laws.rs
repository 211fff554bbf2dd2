//! The laws of reading and writing that any problem can list among its [`Law`](super::Law)s.
//!
//! Each gives the two sides where they differ.

use std::hash::BuildHasher;

use fnv::FnvBuildHasher;

use super::{Choices, Disagreement, Problem, Rules, output, read};

/// Printing an input and parsing it gives it back.
pub fn round_trip<P: Problem<Input: PartialEq>>(input: &P::Input) -> Result<(), Disagreement> {
    reads_as::<P>(P::print(input).as_bytes(), input)
}

/// An untidy spelling parses to the same input. `respell` gives a token's other spelling.
pub fn untidy<P: Problem<Input: PartialEq>>(
    input: &P::Input,
    respell: fn(&str) -> String,
) -> Result<(), Disagreement> {
    const BLANKS: [&str; 9] = [" ", "  ", "\t", "\u{a0}", "\u{3000}", "\n", "\r\n", "\r", " \n\n"];
    let tidy = P::print(input);
    let mut choices = choices_for(&tidy);
    let mut text = choices.pick(&["", "\n", "\u{feff}", "\u{feff} "]).to_owned();
    for (index, token) in tidy.split_ascii_whitespace().enumerate() {
        text += if index == 0 { "" } else { choices.pick(&BLANKS) };
        if choices.pick(&[false, true]) {
            text += &respell(token);
        } else {
            text += token;
        }
    }
    text += choices.pick(&["", "\n", "\r\n\r\n", "\x1a", "\r\n\x1a"]);
    let bytes = match choices.pick(&[None, Some(true), Some(false)]) {
        Some(big_endian) if text.starts_with('\u{feff}') => {
            let unit = if big_endian { u16::to_be_bytes } else { u16::to_le_bytes };
            text.encode_utf16().flat_map(unit).collect()
        }
        _ => text.into_bytes(),
    };
    reads_as::<P>(&bytes, input)
}

/// Relabelling the items in the input's text relabels them in the output's.
pub fn relabelling<P: Problem>(
    input: &P::Input,
    relabel_line: impl Fn(&str) -> String,
) -> Result<(), Disagreement> {
    let relabel = |text: &str| text.lines().map(|line| relabel_line(line) + "\n").collect();
    let relabelled: String = relabel(&P::print(input));
    let actual = solve::<P>(relabelled.as_bytes());
    Disagreement::check(relabel(&output(&P::fast(input))), actual)
}

/// The tidy path takes tidy text; and with a byte changed, it agrees with the scanner or declines.
pub fn one_result<P: Problem>(input: &P::Input) -> Result<(), Disagreement> {
    let tidy_path = |text: &[u8]| P::solve_tidy(text).map(|answer| output(&answer));
    let text = P::print(input);
    let mut choices = choices_for(&text);
    let mut text = text.into_bytes();
    let taken = tidy_path(&text).unwrap_or_else(|| "the tidy path declined".to_owned());
    Disagreement::check(solve::<P>(&text), taken)?;

    for _ in 0..(4096 / text.len()).max(1) {
        let at = choices.size(0..=text.len() as u64 - 1) as usize;
        let byte = choices.pick(b" \n\r\x0c\x1a\0\xff01359:/AHKTck+");
        let original = std::mem::replace(&mut text[at], byte);
        if let Some(taken) = tidy_path(&text) {
            Disagreement::check(solve::<P>(&text), taken)?;
        }
        text[at] = original;
    }
    Ok(())
}

fn solve<P: Problem>(text: &[u8]) -> String {
    read::<P>(text, Rules::Lenient).map_or_else(|e| e.to_string(), |input| output(&P::fast(&input)))
}

fn reads_as<P: Problem<Input: PartialEq>>(
    text: &[u8],
    input: &P::Input,
) -> Result<(), Disagreement> {
    let actual = match read::<P>(text, Rules::Lenient) {
        Ok(parsed) if parsed == *input => return Ok(()),
        Ok(parsed) => P::print(&parsed),
        Err(error) => output(&error),
    };
    Err(Disagreement { expected: P::print(input), actual })
}

/// Choices that depend on the input alone, so that a saved input fails in the same way again.
fn choices_for(text: &str) -> Choices {
    Choices::seeded(FnvBuildHasher::default().hash_one(text), 0).contents()
}
