//! From TeX, or the signs that a browser shows for it, to one plain spelling of a formula.
//!
//! That spelling is an expression's in a `.format` file, but with `≤ ≥ ≠ = ∈ …`. Words and quoted
//! letters are no part of a formula, so they close it with `$` and open it again.

use std::iter::Peekable;
use std::str::Chars;

/// How deeply braces may nest. Deeper ones stay in the formula, which is then not understood.
const MOST_NESTING: usize = 16;

/// Commands and signs, and what each row of them becomes.
const SYMBOLS: &[(&str, &str)] = &[
    ("le leq leqq leqslant ≦ ⩽", "≤"),
    ("ge geq geqq geqslant ≧ ⩾", "≥"),
    ("lt ＜", "<"),
    ("gt ＞", ">"),
    ("ne neq", "≠"),
    ("not", "!"),
    ("in", "∈"),
    ("notin", "∉"),
    ("equiv", "≡"),
    ("nmid", "∤"),
    ("times cdot ast × · ⋅ ∗", "*"),
    ("− –", "-"),
    ("mod bmod", "%"),
    ("sim dots ldots cdots vdots dotsc dotsb ⋯ ⋮", "…"),
    ("vert lvert rvert mid ∣", "|"),
    ("lbrace", "{"),
    ("rbrace", "}"),
    ("lfloor ⌊", " floor("),
    ("rfloor ⌋", ")"),
    ("sum ∑", " sum"),
    ("to Rightarrow implies rightarrow ⇒ →", "$ then $"),
    ("quad qquad enspace , ; : \\ ~", " "),
    (
        "left right big Big bigl bigr Bigl Bigr displaystyle limits rm it bf mathit mathbf textbf boldsymbol ! \u{200b}",
        "",
    ),
];

/// Digits that are raised, and digits and letters that are lowered.
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₙ";

type Rest<'a> = Peekable<Chars<'a>>;

fn symbol(name: &str) -> Option<&'static str> {
    SYMBOLS.iter().find(|(names, _)| names.split(' ').any(|it| it == name)).map(|it| it.1)
}

/// The first half of the way, which leaves blanks as they are.
pub(crate) fn converted(tex: &str) -> String {
    const GROUPS: &[(&str, &str)] = &[
        (r"\\_", "_"),
        (r"\{\\tt\b", r"\texttt{"),
        (r"\\verb!([^!]*)!", r"\texttt{$1}"),
        (r"([⁰-⁹¹²³]+)", "^{$1}"),
        (r"([₀-₉ᵢⱼₙ]+)", "_{$1}"),
    ];
    let tex = rewritten!(tex, GROUPS);
    let (mut rest, mut text) = (tex.chars().peekable(), String::new());
    while rest.peek().is_some() {
        text += &next(&mut rest, 0);
    }
    text
}

/// One symbol, group or command.
fn next(rest: &mut Rest<'_>, depth: usize) -> String {
    let Some(character) = rest.next() else { return String::new() };
    match character {
        _ if depth > MOST_NESTING => "?".to_owned(),
        '{' => {
            let mut inner = String::new();
            while rest.next_if_eq(&'}').is_none() && rest.peek().is_some() {
                inner += &next(rest, depth + 1);
            }
            inner
        }
        '_' => format!("[{}]", argument(rest, depth).replace(',', "][")),
        '^' => format!("^{}", bracketed(&argument(rest, depth))),
        '\\' => command(rest, depth),
        // The italic letters of mathematics.
        '𝐴'..='𝑍' => char::from(b'A' + (character as u32 - '𝐴' as u32) as u8).into(),
        '𝑎'..='𝑧' => char::from(b'a' + (character as u32 - '𝑎' as u32) as u8).into(),
        'ℎ' => "h".to_owned(),
        _ if character.is_whitespace() => " ".to_owned(),
        _ => {
            let position = |row: &str| row.chars().position(|it| it == character);
            let level = position(RAISED).or(position(LOWERED)).map(|at| &"0123456789ijn"[at..=at]);
            let is_a_sign = !character.is_ascii() || character == '~';
            let sign = symbol(&character.to_string()).filter(|_| is_a_sign);
            level.or(sign).map_or(character.to_string(), String::from)
        }
    }
}

fn argument(rest: &mut Rest<'_>, depth: usize) -> String {
    while rest.next_if_eq(&' ').is_some() {}
    let mut text = next(rest, depth + 1);
    // TeX would raise one digit alone, but no writer of `10^18` means that.
    while text.bytes().all(|it| it.is_ascii_digit())
        && let Some(digit) = rest.next_if(char::is_ascii_digit)
    {
        text.push(digit);
    }
    text.trim().to_owned()
}

fn bracketed(text: &str) -> String {
    if text.chars().all(char::is_alphanumeric) { text.to_owned() } else { format!("({text})") }
}

fn command(rest: &mut Rest<'_>, depth: usize) -> String {
    let mut name: String = std::iter::from_fn(|| rest.next_if(char::is_ascii_alphabetic)).collect();
    if name.is_empty() {
        name.extend(rest.next());
    }
    let mut take = || argument(rest, depth);
    match &*name {
        "frac" | "dfrac" | "tfrac" => format!("{}/{}", bracketed(&take()), bracketed(&take())),
        "pmod" => format!("$ (mod ${}$) $", take()),
        "hspace" | "color" | "textcolor" => take().replace(|_| true, "") + " ",
        "texttt" | "mathtt" => format!("$`{}`$", take().replace(['`', '$'], "")),
        "text" | "textrm" | "mathrm" | "operatorname" | "mbox" => match take() {
            words if regex!(r"^(and|or|if|for|where)$|\w \w").is_match(&words) => {
                format!("$ {words} $")
            }
            name => name,
        },
        _ => {
            // A scraper may have left no blank before the next name, as in `\dotsA_N`.
            let (start, last) =
                name.split_at(name.floor_char_boundary(name.len().saturating_sub(1)));
            let glued = symbol(start).filter(|it| "≤≥≠…*".contains(it) && start.len() > 1);
            let known = symbol(&name).map(String::from).or(glued.map(|it| format!("{it}{last}")));
            known.unwrap_or(if name.len() > 1 { format!(" {name}") } else { name })
        }
    }
}

/// The second half: signs, numbers, sums and the products that have no sign.
pub(crate) fn plain(formula: &str) -> String {
    const PLAIN: &[(&str, &str)] = &[
        (
            r"\b(\d{1,3}) +(\d{3})(?: +(\d{3}))?(?: +(\d{3}))?(?: +(\d{3}))?(?: +(\d{3}))?\b",
            "$1$2$3$4$5$6",
        ),
        (r"\b(\d{1,3}),(\d{3}),(\d{3})(?:,(\d{3}))?(?:,(\d{3}))?\b", "$1$2$3$4$5"),
        (r"\b(\d{1,3}),(0\d\d)\b", "$1$2"),
        (r"\b(\d)[eE](\d)", "$1*10^$2"),
        (r"\.{2,}", "…"),
        (r" *([^\w ]) *", "$1"),
        ("<=", "≤"),
        (">=", "≥"),
        ("!=|<>", "≠"),
        ("==", "="),
        (r"\b(min|max)\{([^{}]*)\}", "$1($2)"),
        (r"\|([^|≤≥<>=]+)\|", " abs($1)"),
        (r"\[i\*?([a-z\d])\]", "[i][$1]"),
        (r"([\])])([\w(])|\b(\d+)([A-Za-z(])", "$1$3*$2$4"),
        (r"([\w\])]) +(\w)", "$1*$2"),
        (r"(\w) +(\w)", "$1*$2"),
        (" ", ""),
        (r"\b([A-Za-z])\(", "$1*("),
        (r"sum(?:\[i(?:=[01])?\](?:\^\w+)?)?\*([^≤≥<>=+,-]+)", "sum($1)"),
        (r"\b([A-Za-z])\[1\]\+(?:[A-Za-z]\[\d\]\+)*…\+?[A-Za-z]\[[A-Za-z]\]", "sum($1[i])"),
        (r"abs\(([A-Za-z])\[1\]\)\+(?:abs\(.{4}\)\+)*…\+?abs\(.{4}\)", "sum(len($1[i]))"),
        (r"(^|[^\w.^])10\^(1[0-8]|\d)\b", "${1}1e$2"),
        (r"(^|[^\w.^/%])(\d+(?:\.\d)?)\*1e(\d)", "$1${2}e$3"),
    ];
    rewritten!(formula.trim(), PLAIN)
}
