//! The tokens of one line. What people paste from a statement reads as what they would type.

use super::super::error::Mistake;
use super::super::tree::{Name, Operator};

/// Each other spelling of a sign, and the sign. Longer ones come before their starts.
const SIGNS: [(&str, &str); 45] = [
    ("->", "->"),
    ("→", "->"),
    ("\\rightarrow", "->"),
    ("\\to", "->"),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("≤", "<="),
    ("≦", "<="),
    ("⩽", "<="),
    ("≥", ">="),
    ("≧", ">="),
    ("⩾", ">="),
    ("≠", "!="),
    ("−", "-"),
    ("–", "-"),
    ("×", "*"),
    ("·", "*"),
    ("⋅", "*"),
    ("∗", "*"),
    ("，", ","),
    ("：", ":"),
    ("（", "("),
    ("）", ")"),
    ("＜", "<"),
    ("＞", ">"),
    ("“", "\""),
    ("”", "\""),
    ("∈", "∈"),
    ("\\leqslant", "<="),
    ("\\geqslant", ">="),
    ("\\geq", ">="),
    ("\\ge", ">="),
    ("\\lt", "<"),
    ("\\gt", ">"),
    ("\\neq", "!="),
    ("\\ne", "!="),
    ("\\cdot", "*"),
    ("\\in", "∈"),
    ("\\{", "{"),
    ("\\}", "}"),
    ("\\leq", "<="),
    ("\\le", "<="),
    ("\\times", "*"),
];

const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    /// The file, up to the end of this line.
    text: &'a str,
    pub(super) at: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    /// The rest of the line, blanks and comment included.
    pub(super) fn raw(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Moves to the next token, and gives its place. LaTeX's `$` and `\,` are blanks.
    pub(super) fn place(&mut self) -> usize {
        loop {
            self.skip_blanks();
            let Some(markup) = ["$", "\\,"].iter().find(|it| self.raw().starts_with(**it)) else {
                return self.at;
            };
            self.at += markup.len();
        }
    }

    pub(super) fn skip_blanks(&mut self) -> usize {
        self.at = self.text.len() - self.raw().trim_start_matches(is_blank).len();
        self.at
    }

    /// The text from `start` to here.
    pub(super) fn since(&self, start: usize) -> String {
        self.text[start..self.at].trim().to_owned()
    }

    pub(super) fn is_at_the_end(&mut self) -> bool {
        self.place();
        let follows_a_blank = self.text[..self.at].chars().next_back().is_none_or(is_blank);
        self.raw().is_empty() || follows_a_blank && self.raw().starts_with('#')
    }

    /// The next sign, and the bytes that spell it.
    fn sign(&mut self) -> Option<(&'a str, usize)> {
        let rest = (!self.is_at_the_end()).then(|| self.raw())?;
        match SIGNS.iter().find(|(spelling, _)| rest.starts_with(spelling)) {
            Some((spelling, sign)) => Some((sign, spelling.len())),
            None => rest
                .starts_with(|it: char| it.is_ascii_punctuation() && it != '_')
                .then(|| (&rest[..1], 1)),
        }
    }

    pub(super) fn peek(&mut self) -> Option<&'a str> {
        self.sign().map(|(sign, _)| sign)
    }

    pub(super) fn eat(&mut self, wanted: &str) -> bool {
        let found = self.sign().filter(|(sign, _)| *sign == wanted);
        found.inspect(|(_, length)| self.at += length).is_some()
    }

    pub(super) fn expect(&mut self, sign: &str, fix: &str) -> Result<(), Mistake> {
        if self.eat(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"), fix)) }
    }

    pub(super) fn unexpected(&mut self, wanted: &str, fix: &str) -> Mistake {
        let found = match self.raw().split(is_blank).find(|piece| !piece.is_empty()) {
            Some(piece) if !self.is_at_the_end() => format!("`{}`", crate::text::clip(piece, 16)),
            _ => "the end of the line".to_owned(),
        };
        Mistake::new(self.place(), format!("expected {wanted}, found {found}"), fix)
    }

    /// Takes one of these signs, and gives its operator.
    pub(super) fn operator(&mut self, signs: &[(&str, Operator)]) -> Option<Operator> {
        signs.iter().find(|(sign, _)| self.eat(sign)).map(|&(_, operator)| operator)
    }

    pub(super) fn comparison(&mut self) -> Option<Operator> {
        use Operator::{AtLeast, AtMost, Equal, Greater, Less, Unequal};
        self.operator(&[
            ("<=", AtMost),
            ("<", Less),
            (">=", AtLeast),
            (">", Greater),
            ("==", Equal),
            ("!=", Unequal),
        ])
    }

    pub(super) fn name(&mut self) -> Option<&'a str> {
        self.place();
        let is_letter = |it: char| it.is_alphabetic() || it == '_';
        let rest = Some(self.raw()).filter(|rest| rest.starts_with(is_letter))?;
        let length =
            rest.find(|it: char| !is_letter(it) && !it.is_ascii_digit()).unwrap_or(rest.len());
        self.at += length;
        Some(&rest[..length])
    }

    /// A name, which must be there.
    pub(super) fn expect_name(&mut self, fix: &str) -> Result<Name, Mistake> {
        let place = self.place();
        let text = self.name().ok_or_else(|| self.unexpected("a name", fix))?;
        Ok(Name { place, text: text.to_owned() })
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        let is_there = ahead.name() == Some(word);
        *self = if is_there { ahead } else { *self };
        is_there
    }

    pub(super) fn eat_in(&mut self) -> bool {
        self.eat_word("in") || self.eat("∈")
    }

    pub(super) fn expect_word(&mut self, word: &str, fix: &str) -> Result<(), Mistake> {
        if self.eat_word(word) { Ok(()) } else { Err(self.unexpected(&format!("`{word}`"), fix)) }
    }

    /// A text in quotes.
    pub(super) fn quoted(&mut self) -> Result<Option<&'a str>, Mistake> {
        let place = self.place();
        if !self.eat("\"") {
            return Ok(None);
        }
        let rest = self.raw();
        let text = rest.find(['"', '”']).map(|end| &rest[..end]).filter(|text| !text.is_empty());
        let text = text.ok_or_else(|| {
            Mistake::new(place, "these quotes are empty or never closed", "write \"ADD\"")
        })?;
        self.at += text.len();
        self.eat("\"");
        Ok(Some(text))
    }

    /// A text that reaches to the last quote of its line, so that it may hold any.
    pub(super) fn quoted_to_the_end(&mut self) -> Result<&'a str, Mistake> {
        const FIX: &str = "write `todo \"what is open\"`";
        self.expect("\"", FIX)?;
        let text = self.raw().rfind(['"', '”']).map(|end| &self.raw()[..end]);
        let text =
            text.ok_or_else(|| Mistake::new(self.at, "these quotes are never closed", FIX))?;
        self.at += text.len();
        self.expect("\"", FIX).map(|()| text)
    }

    /// A power that is written raised, as in `10⁹`.
    pub(super) fn superscript(&mut self) -> Option<i128> {
        let mut power = None;
        while let Some(digit) = SUPERSCRIPTS.iter().position(|&it| self.raw().starts_with(it)) {
            self.at += SUPERSCRIPTS[digit].len_utf8();
            power = Some(power.unwrap_or(0_i128).saturating_mul(10).saturating_add(digit as i128));
        }
        power
    }

    /// A number such as `7`, `0.50`, `2e5` or `200_000`.
    pub(super) fn number(&mut self) -> Option<String> {
        let start = self.place();
        self.raw().starts_with(|it: char| it.is_ascii_digit()).then_some(())?;
        loop {
            self.take_while(|it| it.is_ascii_digit() || it == '_');
            self.at += match self.raw().as_bytes() {
                [b'\\', b',', b'0'..=b'9', ..] => 2,
                [b'.', rest @ ..] if !rest.starts_with(b".") => 1,
                _ => break,
            };
        }
        if let [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'-' | b'+', b'0'..=b'9', ..] =
            self.raw().as_bytes()
        {
            self.at += 2;
            self.take_while(|it| it.is_ascii_digit());
        }
        Some(self.since(start))
    }

    pub(super) fn take_while(&mut self, is_taken: impl Fn(char) -> bool) -> &'a str {
        let rest = self.raw();
        let length = rest.find(|it| !is_taken(it)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    /// Takes the comma between two fields.
    pub(super) fn comma(&mut self) -> Result<bool, Mistake> {
        let place = self.place();
        let (before, after) =
            (&self.text[..place], self.raw().strip_prefix(',').unwrap_or_default());
        let is_digit = |it: char| it.is_ascii_digit();
        let left = &before[before.trim_end_matches(is_digit).len()..];
        let right = &after[..after.len() - after.trim_start_matches(is_digit).len()];
        if !left.is_empty() && !right.is_empty() {
            let fix = format!(
                "write `{left}_{right}` for one number, or `{left}, {right}` for two fields"
            );
            return Err(Mistake::new(
                place,
                "a comma between two digits could mean two things",
                fix,
            ));
        }
        Ok(self.eat(","))
    }
}

/// A pasted line as one would type it.
pub(super) fn as_typed(line: &str) -> String {
    let mut text = line.replace('$', "").replace("\\,", "");
    for (spelling, sign) in SIGNS {
        let is_spaced = sign.contains(['<', '>', '=', '*', '∈']);
        text = text.replace(spelling, &if is_spaced { format!(" {sign} ") } else { sign.into() });
    }
    let typed = |word: &str| match word.strip_prefix("10^") {
        Some(power)
            if power.trim_start_matches('{').starts_with(|it: char| it.is_ascii_digit()) =>
        {
            format!("1e{}", power.replace(['{', '}'], ""))
        }
        _ => word.to_owned(),
    };
    text.split_whitespace().map(typed).collect::<Vec<_>>().join(" ")
}

/// Statements are pasted with no-break, full-width and zero-width spaces.
pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{200b}'
}
