//! How long an output may be, and what a search keeps of one.

use std::collections::BTreeSet;
use std::hash::Hasher;

use fnv::FnvHasher;

use crate::harness::{Cost, Observation, fingerprint};
use crate::problem::tokens;

/// The bytes that a program may print beyond twice the right output, and where that is not known.
pub(super) const SPARE_OUTPUT: usize = 8 << 20;
pub(super) const MOST_OUTPUT: usize = 256 << 20;

/// What a search learns from an output alone.
pub(super) fn observed(output: &[u8], cost: Cost) -> Observation {
    let (kind, signals) = (kind(output), vec![shape(output)]);
    Observation {
        cost: Some(cost),
        kind,
        output: fingerprint(output),
        signals,
        ..Observation::default()
    }
}

/// The look of an output, which is a signal in any language: its first word, or the sign and the
/// digits of its first number, and roughly its length.
fn shape(output: &[u8]) -> u64 {
    const SHORT_WORD: usize = 12;
    let (first, mut hasher) = (tokens(output).next().unwrap_or_default(), FnvHasher::default());
    let is_a_number = first.last().is_some_and(u8::is_ascii_digit);
    if first.len() <= 1
        || !is_a_number && first.len() <= SHORT_WORD && output.len() <= 2 * SHORT_WORD
    {
        hasher.write(&first[..first.len().min(2)]);
    }
    hasher.write(&[
        u8::from(first.starts_with(b"-")),
        first.len().min(20) as u8,
        output.len().max(1).ilog2() as u8,
    ]);
    hasher.finish()
}

/// The kind of an answer, which does not depend on its size: which words it has, and whether it has
/// 0, -1 or other numbers. All answers with many different words are of one kind.
fn kind<'o>(output: &'o [u8]) -> u64 {
    const TOKENS: usize = 200;
    const MOST_CLASSES: usize = 3;
    const SHORT_WORD: usize = 16;
    let class = |token: &'o [u8]| match token {
        b"0" | b"-1" => token,
        _ if token.iter().any(u8::is_ascii_digit) => &b"1"[..],
        _ if token.len() > SHORT_WORD => &[],
        _ => token,
    };
    let classes: BTreeSet<&[u8]> = tokens(output).take(TOKENS).map(class).collect();
    fingerprint(&Some(classes).filter(|it| it.len() <= MOST_CLASSES))
}

/// An answer in brief. It is the same for `NO` and for `Case #k: NO` on each of T lines.
pub(super) fn gist(output: &[u8]) -> String {
    const SHOWN: usize = 40;
    let (mut start, mut hasher, mut last) = (Vec::new(), FnvHasher::default(), &[][..]);
    for line in output.split(|&byte| byte == b'\n').map(without_its_label) {
        if !line.is_empty() && std::mem::replace(&mut last, line) != line {
            hasher.write(line);
            hasher.write_u8(b'\n');
            let line = if start.is_empty() { [b"", line] } else { [b" / ", line] };
            start.extend(line.into_iter().flatten().take((SHOWN + 1).saturating_sub(start.len())));
        }
    }
    let text = String::from_utf8_lossy(&start);
    if start.len() > SHOWN { format!("{text}… ({:016x})", hasher.finish()) } else { text.into() }
}

fn without_its_label(line: &[u8]) -> &[u8] {
    let is_a_label = |it: &[u8]| {
        it.strip_prefix(b"Case ")
            .is_some_and(|it| it.iter().all(|byte| b"#0123456789".contains(byte)))
    };
    let colon = line.iter().take(20).position(|&byte| byte == b':');
    colon.filter(|&at| is_a_label(&line[..at])).map_or(line, |at| &line[at + 1..]).trim_ascii()
}

#[cfg(test)]
mod tests {
    use super::gist;

    #[test]
    fn one_answer_on_each_line_is_one_answer() {
        assert_eq!([gist(b"NO\r\nNO \n\n"), gist(b"Case #1: NO\nCase #2: NO\n")], ["NO", "NO"]);
        assert_eq!(gist(b"NO\nYES\nYES\nCase: x"), "NO / YES / Case: x");
        assert_ne!(
            gist(&[&[b'7'; 99][..], b"1"].concat()),
            gist(&[&[b'7'; 99][..], b"2"].concat())
        );
    }
}
