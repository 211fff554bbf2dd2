//! From a paragraph to sentences in which each formula is plain, and stands between dollar signs.

use regex_lite::Captures;

use super::tex;

/// The signs that make a formula say something.
pub(crate) const SIGNS: [char; 7] = ['≤', '≥', '<', '>', '=', '≠', '∈'];

/// A formula between any of the marks that are in use. One of five groups holds it.
pub(crate) const FORMULA: &str =
    r"\${3,6}([^$]+)\$\$\$(?:\$\$\$)?|\$([^$]+)\$|\$\$([^$]+)\$\$|\\\((.+?)\\\)|\\\[(.+?)\\\]";

/// Formulas that a writer has split where none ends.
const SPLIT: &[(&str, &str)] = &[
    (r"(\d)\$[ ,]\$(\d{3})\b", "$1$2"),
    (r"([≤≥<>=≠*+]) *\$ +\$|\$ +\$ *([≤≥<>=≠*+])", "$1$2"),
    (r"(\$ *-?\d[^$≤<]*[≤<][^$≤<]*)\$ ?, ?\$([A-Za-z][^$≤<]*)\$ ?, ?\$([A-Za-z])", "$1,$2,$3"),
    (r"(\$ *-?\d[^$≤<]*[≤<][^$≤<]*)\$ ?, ?\$([A-Za-z][^$≤<]*[≤<][^$≤<]*\$)", "$1,$2"),
];

/// Subscripts and powers that copying has put on the line.
const FLAT: &[(&str, &str)] = &[
    (r"(…,?[≤<]?[A-Za-z])([A-Za-z](?:[-+]\d)?)\b", "$1[$2]"),
    (r"\b(\d)\*10([1-9]|1[0-8])\b", "${1}e$2"),
    (r"\b([A-Za-z])i,j\b", "$1[i][j]"),
    (r"\b([A-Za-z])(\d+|[ij])\b", "$1[$2]"),
];

const PUNCTUATION: &[(&str, &str)] = &[
    ("[，、]", ", "),
    ("。", ". "),
    ("：", ": "),
    ("；", "; "),
    ("（", " ("),
    ("）", ") "),
    ("’", "'"),
    (r"\b(i|e)\. (e|g)\.", "$1.$2."),
    (r"[\s\x{a0}\x{2000}-\x{200a}\x{202f}\x{3000}]+", " "),
    (r"^ ?[-*•] ", ""),
];

const TIDY: &[(&str, &str)] = &[
    (r"\.{3}", "…"),
    (r#"["'“‘]?`["']?([^`]+?)["']?`["'”’]?"#, " `$1`"),
    (r"`\$s\$", "`"),
    (r" +", " "),
    (r"([^`]) [-–]+ ", "$1 — "),
    (r" ([,.;:)])( |$)", "$1$2"),
    (r"\( ", "("),
    (r"^[ —]+| $", ""),
];

pub(crate) fn sentences(paragraph: &str, is_flat: bool) -> Vec<String> {
    let marked = rewritten!(&marked(&rewritten!(paragraph, PUNCTUATION)), SPLIT);
    let pieces = regex!(r"`[^`]*`|\$([^$]*)\$").replace_all(&marked, |found: &Captures<'_>| {
        found.get(1).map_or(found[0].to_owned(), |it| lifted(it.as_str(), is_flat))
    });
    let text = rewritten!(&pieces, TIDY);
    let sentence =
        regex!(r"(?:`[^`]*`|\$[^$]*\$|\([^()]*\)|i\.e\.|e\.g\.|[.!?][^ ]|[^.!?])+[.!?]?");
    let all = sentence.find_iter(&text).map(|it| it.as_str().trim().to_owned());
    all.filter(|it| it.contains(char::is_alphanumeric)).collect()
}

/// A sentence as a person would read it.
pub(crate) fn quoted(sentence: &str) -> String {
    let spaced = |found: &Captures<'_>| {
        let formula = regex!(r"\[(\w+)\]").replace_all(&found[1], "_$1");
        let formula = regex!(r"abs\(([^()]*)\)").replace_all(&formula, "|$1|");
        regex!("[≤≥<>=≠∈]").replace_all(&formula, " $0 ").replace(',', ", ").replace('ι', "i")
    };
    regex!(r"\$([^$]*)\$").replace_all(sentence, spaced).into_owned()
}

/// Puts each formula between single dollar signs, and each quotation between backticks.
fn marked(paragraph: &str) -> String {
    const QUOTED: &str =
        r#"["'“‘]?`["']?([^`]+?)["']?`["'”’]?|["“]([^"“”`]{1,40})["”]|\B['‘]([^'`$ ]{1,12})'\B"#;
    let parts = regex!(&format!("{FORMULA}|{QUOTED}"));
    let (mut text, mut end) = (String::new(), 0);
    for found in parts.captures_iter(paragraph) {
        let whole = found.get(0).expect("it was found");
        text += &bare(&paragraph[end..whole.start()]);
        let (group, inner) = found
            .iter()
            .enumerate()
            .skip(1)
            .find_map(|(at, it)| Some((at, it?.as_str())))
            .unwrap_or_default();
        text += &match group {
            1..=5 => format!("${}$", tex::converted(inner)),
            _ if inner.contains('$') && inner.len() > 1 => {
                format!("`{}`", tex::converted(inner).replace(['$', '`'], ""))
            }
            _ => format!("`{}`", inner.trim()),
        };
        end = whole.end();
    }
    text + &bare(&paragraph[end..])
}

/// Finds the formulas of a text that marks none: they are what lies between its words.
fn bare(text: &str) -> String {
    let tokens = regex!(concat!(
        r"\\[A-Za-z]+|[_^]\{[^{}]*\}|_\w+|\b(?:min|max|gcd)\b ?\(|[^ ]?[≤≥<>≠…⋅,][A-Za-z]{2}\b|\b[A-Za-z][ij]\b",
        r"|(?<word>i\.e\.|e\.g\.|[-'](?:th|st|nd|rd|s)\b|[aA] (?:[a-z]{2,}|$)|[A-Za-z][A-Za-zÀ-ÖØ-öø-ɏ'-]*[A-Za-zÀ-ÖØ-öø-ɏ]",
        r#"|[\x{2e80}-\x{ffff}\x{300}-\x{36f}À-ÖØ-öø-ɏА-я]+|[.:;!?](?: |$)|[—"“”'`$])|[A-Za-z]"#
    ));
    let formula = |gap: &str| {
        let is_one = gap.contains(char::is_alphanumeric);
        if is_one { format!("${}$", tex::converted(gap)) } else { gap.to_owned() }
    };
    let (mut marked, mut end) = (String::new(), 0);
    for word in tokens.captures_iter(text).filter_map(|it| it.name("word")) {
        let is_a_name =
            regex!(r"^[aA] (and|is|are|or|to|does|consists|contains|of)$").is_match(word.as_str());
        let is_in_a_formula = text[..word.start()].trim_end().ends_with(SIGNS);
        let skipped = usize::from(
            word.as_str().get(1..2) == Some(" ")
                && word.as_str().starts_with(['a', 'A'])
                && (is_a_name || is_in_a_formula),
        );
        let start = word.start() + skipped;
        marked += &(formula(&text[end..start]) + &text[start..word.end()].replace(['$', '`'], "'"));
        end = word.end();
    }
    marked + &formula(&text[end..])
}

/// A formula in its plain form, with the brackets and commas that belong to the sentence outside it.
fn lifted(formula: &str, is_flat: bool) -> String {
    let (mut cuts, mut open) = (Vec::new(), Vec::new());
    for (at, character) in formula.char_indices() {
        match character {
            '(' | '{' => open.push((at, false)),
            ')' | '}' => match open.pop() {
                Some((start, true)) => cuts.extend([start, at]),
                Some(_) => {}
                None => cuts.push(at),
            },
            ';' => cuts.push(at),
            _ if SIGNS.contains(&character) => {
                open.last_mut().into_iter().for_each(|it| it.1 = true)
            }
            _ => {}
        }
    }
    cuts.extend(open.iter().map(|it| it.0));
    cuts.sort_unstable();
    let (mut text, mut start) = (String::new(), 0);
    for cut in cuts.into_iter().chain([formula.len()]) {
        let piece = &formula[start..cut];
        let is_an_edge = |it: char| " ,.:=∈".contains(it);
        let core = piece.trim_matches(is_an_edge);
        let (before, after) =
            piece.split_once(core).filter(|_| !core.is_empty()).unwrap_or((piece, ""));
        let plain = tex::plain(core);
        let plain = if is_flat { rewritten!(&plain, FLAT) } else { plain };
        let mark = if plain.contains(char::is_alphanumeric) { "$" } else { "" };
        text += &format!(
            "{before}{mark}{plain}{mark}{after}{}",
            formula.get(cut..=cut).unwrap_or_default()
        );
        start = (cut + 1).min(formula.len());
    }
    text
}
