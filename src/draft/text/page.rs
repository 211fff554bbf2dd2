//! From a statement's file, in whatever markup, to its headings, paragraphs and literal blocks.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::UTF_8;
use regex_lite::Captures;

use super::prose::FORMULA;
use super::{html, pasted};
use crate::draft::Refusal;

/// The most bytes of text without its markup, and the most levels of markup that mean something.
pub(crate) const MOST_TEXT: usize = 256 << 10;
pub(crate) const MOST_NESTING: usize = 64;

/// A formula stands between dollar signs, and code between backticks.
#[derive(Debug, PartialEq)]
pub(crate) enum Block {
    Heading(String),
    Text(String),
    /// Lines that are shown as they are: a layout, or a sample.
    Literal(String),
}

/// The text, and the encoding that was guessed for it if that has garbled it.
pub(crate) fn decoded(bytes: &[u8]) -> Result<(String, Option<&'static str>), Refusal> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let is_wrong = encoding.output_encoding() != UTF_8 && looks_garbled(&text);
    match text.trim_start() {
        "" => Err(Refusal::Empty),
        text if text.starts_with("%PDF") => Err(Refusal::Pdf),
        text if text.contains('\0') => Err(Refusal::NoText),
        text if text.contains("Content-Type: multipart/related") => Err(Refusal::Archive),
        text => Ok((
            text.trim_end_matches('\x1a').replace("\r\n", "\n").replace('\r', "\n"),
            is_wrong.then(|| encoding.name()),
        )),
    }
}

/// English with a few signs does not tell its encoding. If it is misread, it has no foreign word,
/// and yet more than Western letters and the usual signs, of which `¡` and `÷` are none.
fn looks_garbled(text: &str) -> bool {
    regex!(r"[^\x00-\xa0¢-öø-ÿ‐-›€−≤≥≠≦≧∈]").is_match(text)
        && !regex!(r"[^\x00-\xff]{4}").is_match(text)
}

/// The blocks, and whether they were copied from a browser, which loses powers and subscripts.
pub(crate) fn blocks(text: &str) -> Result<(Vec<Block>, bool), Refusal> {
    let start = &text[..text.floor_char_boundary(MOST_TEXT)];
    let has_tags = regex!(r"(?i)<(p|div|h[1-6]|pre|br)[ />]").is_match(start);
    let is_a_page = regex!(r"(?i)<(!doctype|html|body)\b").is_match(start);
    let is_markdown = || regex!(r"(?m)^(#{1,6} +[^\s#.]{2}|```|\*\*Input)").is_match(start);
    let html = if is_a_page || has_tags && !is_markdown() {
        text.to_owned()
    } else if text.len() > MOST_TEXT {
        return Err(Refusal::TooMuchText);
    } else if regex!(r"\\(section|problemname|InputFile|begin\{Input)").is_match(text) {
        from_markdown(&rewritten!(text, LATEX))
    } else if is_markdown() {
        from_markdown(text)
    } else if pasted::has_other_blanks(text) {
        return Err(Refusal::OtherBlanks);
    } else {
        return Ok((pasted::blocks(text), pasted::is_flat(text)));
    };
    Ok((html::blocks(&html)?, false))
}

/// From LaTeX, as Kattis and Polygon have it, to Markdown.
const LATEX: &[(&str, &str)] = &[
    (r"(?m)(^|[^\\])%.*\n?", "$1"),
    (r"(?m)^[ \t]+", ""),
    (r"\\(?:sub)*section\*?\{([^}]*)\}", "\n\n# $1\n\n"),
    (r"\\begin\{(Input|Output|Interaction)\}|\\(Input|Output)File", "\n\n# $1$2\n\n"),
    (r"\\(?:begin|end)\{verbatim\}", "\n```\n"),
    (r"\\(?:begin|end)\{(?:itemize|enumerate|Input|Output)\}|\\item\b", "\n\n"),
    (r"``([^`']*)''|`([^`' ]*)'", "\"$1$2\""),
    (r"\\texttt\{\\?([^}]*)\}|\{\\tt +\\?([^}]*)\}|\\verb[|!+](.*?)[|!+]", "`$1$2$3`"),
    (r"\\(?:emph|textbf|textit)\{([^}]*)\}", "$1"),
    (r"\\noindent|~", " "),
    (" --+ |---", " — "),
];

fn from_markdown(text: &str) -> String {
    // Markdown must take nothing in a formula for emphasis, an escape or a tag.
    let shield = |found: &Captures<'_>| {
        let is_markup = |it: char| !found[0].starts_with('`') && r"\_*<[`~".contains(it);
        let shown = |it| if is_markup(it) { format!("&#{};", it as u8) } else { it.to_string() };
        found[0].chars().map(shown).collect::<String>()
    };
    let parts = regex!(&format!(r"(?s:```.*?```)|`[^`\n]*`|{FORMULA}"));
    let mut html = String::new();
    pulldown_cmark::html::push_html(
        &mut html,
        pulldown_cmark::Parser::new(&parts.replace_all(text, shield)),
    );
    html
}
