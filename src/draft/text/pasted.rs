//! Text that was copied from a browser, which breaks lines at formulas and may give each twice.

use std::collections::BTreeMap;

use regex_lite::Captures;

use super::page::Block;
use super::statement::{Section, heading};

/// The most symbols of a formula that is given twice.
const MOST_SYMBOLS: usize = 150;

/// How KaTeX's fractions, subscripts and powers come out. What is left of them cannot be read.
const SCRIPTS: &[(&str, &str)] = &[
    (r"([≤≥<>=(,⌊]) \n(.+)\n(.+)\n\x{200b}\n ?", r"$1\frac{$3}{$2}"),
    (r"∑ \n(.+)\n(.+)\n\x{200b}\n ?", r"\sum_{$1}^{$2}"),
    (r" \n(.+) \n(.+)\n\x{200b}\n \n\x{200b}\n ?", "_{${1}_{$2}}"),
    (r" \n(.+)\n\x{200b}\n ?", "_{$1}"),
    (r"([\d)]|\b[A-Za-z]) \n(\S+)\n ", "$1^{$2}"),
    (r"\n\x{200b}\n", "?"),
    (r"\s*[\x{e020}\x{338}]\s*=", "≠"),
];

/// Whether `10^5` would have come out as `105`, and `A_i` as `Ai`.
pub(crate) fn is_flat(text: &str) -> bool {
    !regex!(r"[$^_⁰-⁹²³\x{200b}]|10 \n\d+\n ").is_match(text)
}

/// Whether KaTeX's text, which has a sign alone on a line, has lost or gained blanks at the ends of
/// its lines. They alone tell `N K` from `N` above `K`.
pub(crate) fn has_other_blanks(text: &str) -> bool {
    regex!("\n≤[ \t]+\n").is_match(text) || text.contains("\n≤\n") && !text.contains(" \n")
}

pub(crate) fn blocks(text: &str) -> Vec<Block> {
    let lines: Vec<&str> = text.lines().collect();
    let mut section = Section::Story;
    let mut blocks = Vec::new();
    for part in lines.chunk_by(|_, next| heading(next).is_none()) {
        let title = heading(part[0]);
        blocks.extend(title.map(|_| Block::Heading(part[0].to_owned())));
        section = title.map_or(section, |title| section.followed_by(title));
        let body = &part[usize::from(title.is_some())..];
        match section {
            Section::SampleInput | Section::SampleOutput => blocks.extend(sample(body, section)),
            _ => blocks.extend(paragraphs(&requoted(&rewritten!(&once_each(body), SCRIPTS)))),
        }
    }
    blocks
}

/// An explanation may follow a sample with nothing between them. An answer that does not end
/// clearly is left out.
fn sample(lines: &[&str], section: Section) -> Option<Block> {
    let start = lines.iter().position(|it| !matches!(it.trim(), "" | "Copy" | "复制"))?;
    let lines = &lines[start..];
    let is_prose = |line: &&str| {
        regex!(r"[^ -~\t]|[[:alnum:])][.,:]\s*$|[a-z]{2} [a-z(]{2,}\)? [a-z]").is_match(line)
    };
    let ends = |it: &&str| it.trim().is_empty() || section == Section::SampleOutput && is_prose(it);
    let end = lines.iter().skip(1).position(ends).map_or(lines.len(), |at| at + 1);
    let is_clear =
        lines.get(end).is_none_or(|it| regex!(r"^(\s*$|[A-Z][a-z]|A [a-z]{3})").is_match(it));
    is_clear.then(|| Block::Literal(lines[..end].join("\n")))
}

/// Where KaTeX gives a formula a symbol to a line and then as it is drawn, keeps the second.
fn once_each(lines: &[&str]) -> String {
    let text = lines.join("\n") + "\n";
    let (mut once, mut rest) = (String::new(), &*text);
    while let Some(line) = rest.split_inclusive('\n').next() {
        let twice = (!line.trim().is_empty()).then(|| given_twice(rest)).flatten();
        let Some((start, end)) = twice else {
            once += line;
            rest = &rest[line.len()..];
            continue;
        };
        let is_raised = rest[start..end].rsplit('\n').nth(1).is_some_and(|it| it.ends_with(' '));
        let tail = regex!(r"^(\n\x{200b}\n ?)+").find(&rest[end..]).map(|it| it.end());
        let end =
            end + tail.unwrap_or(2 * usize::from(is_raised && rest[end..].starts_with("\n ")));
        if once.ends_with(" \n") {
            once.pop();
        }
        once += &format!("${}$", &rest[start..end]);
        rest = &rest[end..];
    }
    once
}

/// If the first lines hold symbols that then come again, in any order: where each lot ends.
fn given_twice(text: &str) -> Option<(usize, usize)> {
    let is_seen = |it: char| !it.is_whitespace() && !"\u{200b}\u{e020}\u{338}\u{2061}".contains(it);
    let symbols = text.char_indices().filter(|it| is_seen(it.1));
    let (mut first, mut second) = (symbols.clone().peekable(), symbols);
    // What the first lot has more of than the second. A symbol is in the second before the first.
    let mut surplus: BTreeMap<char, i32> = BTreeMap::new();
    let (mut end, mut last) = (0, 0);
    for line in text.split_inclusive('\n').take(MOST_SYMBOLS).take_while(|it| it.len() < 10) {
        end += line.len();
        while let Some((_, own)) = first.next_if(|it| it.0 < end) {
            let [(_, next), (at, after)] = [second.next()?, second.next()?];
            last = at + after.len_utf8();
            for (symbol, change) in [(own, 2), (next, -1), (after, -1)] {
                *surplus.entry(if symbol == '≠' { '=' } else { symbol }).or_default() += change;
            }
        }
        if last > 0 && surplus.values().all(|it| *it == 0) {
            return Some((end, last));
        }
    }
    None
}

/// Code has lost its marks, but a list of it stands out: "consists of . and #", "is AC or WA".
fn requoted(text: &str) -> String {
    const CODE: &str = r"(?:[A-Z]{2,}|[^\s$`])(?: \([a-z ]+\))?";
    let list = regex!(&format!(
        r"(?m)\b(consist(?:s|ing)? (?:only )?of|is|either|characters) ((?:{CODE},? )+(?:and|or) {CODE})([.,]?$|[.,]? )"
    ));
    let quoted = |found: &Captures<'_>| {
        let pieces = regex!(r"\([a-z ]+\),?|and |or |(\S[A-Z]*)(,?)");
        let mark = |it: &Captures<'_>| {
            it.get(1).map_or(it[0].to_owned(), |code| format!("`{}`{}", code.as_str(), &it[2]))
        };
        format!("{} {}{}", &found[1], pieces.replace_all(&found[2], mark), &found[3])
    };
    list.replace_all(text, quoted).into_owned()
}

/// Joins the lines of a sentence, and finds the layouts among them.
fn paragraphs(text: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut is_open = false;
    for line in text.lines() {
        let is_a_row = !regex!(r"[a-z]{2} [a-z]{2}|[a-z]{7}|[≤≥<>=]|[a-z][.:]\s*$").is_match(line);
        let goes_on = regex!(r"^([ ,.:;)(—-]|[a-z]{2})").is_match(line);
        match blocks.last_mut() {
            _ if line.trim().is_empty() => {}
            Some(Block::Literal(rows)) if is_a_row && is_open => *rows += &format!("\n{line}"),
            Some(Block::Text(text))
                if is_a_row && regex!(r"[a-z]:$|format.*\.$").is_match(text) && !goes_on =>
            {
                blocks.push(Block::Literal(line.to_owned()));
            }
            Some(Block::Text(text)) if is_open && (goes_on || text.ends_with([' ', '('])) => {
                let is_wrapped = line.starts_with(char::is_alphabetic) && !text.ends_with('(');
                *text += &format!("{}{line}", if is_wrapped { " " } else { "" });
            }
            _ => blocks.push(Block::Text(line.to_owned())),
        }
        is_open = !line.is_empty();
    }
    blocks
}
