//! The blocks of a page, as the judges send it or as a browser saves it with its formulas drawn.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::page::{Block, MOST_NESTING, MOST_TEXT};
use crate::draft::Refusal;

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Hidden,
    /// It is shown only where the page has no English.
    Japanese,
    Heading,
    Literal,
    /// What a sample's fence holds, after a heading that the fence's name stands for.
    Sample(&'static str),
    Formula,
    /// A formula as it is drawn, which holds its TeX or stands before it.
    Drawn,
    Tex,
    Code,
    Around(&'static str, &'static str),
}

/// What an element is, by its name or by `.` and the start of a class. The first that fits counts.
const ROLES: [(&[&str], Role); 13] = [
    (&[".lang-ja"], Role::Japanese),
    (&["annotation"], Role::Tex),
    (&[".katex", ".MathJax", ".MJX", "math"], Role::Drawn),
    (&["script", "style", "title", "button", "textarea", "s", "del", "strike"], Role::Hidden),
    (
        &[".btn", ".div-btn", ".input-output-copier", ".tex-font-style-striked", ".linenums"],
        Role::Hidden,
    ),
    (&["h1", "h2", "h3", "h4", "h5", "h6", ".section-title", ".panel_title"], Role::Heading),
    (&["pre", "blockquote"], Role::Literal),
    (&[".language-input"], Role::Sample("Sample Input")),
    (&[".language-output"], Role::Sample("Sample Output")),
    (&["var", ".tex-span", ".math"], Role::Formula),
    (&["code", "tt", "samp", "kbd", ".tex-font-style-tt"], Role::Code),
    (&["sub"], Role::Around("_{", "}")),
    (&["sup"], Role::Around("^{", "}")),
];

/// The elements that end a paragraph, or a line of a literal block.
const BREAKS: [&str; 10] = ["p", "div", "li", "br", "ul", "ol", "tr", "hr", "section", "dd"];

fn role_of(tag: &StartTag<()>, name: &str) -> Option<Role> {
    let attribute = |key: &[u8]| {
        tag.attributes.get(key).map(|it| String::from_utf8_lossy(&it.value)).unwrap_or_default()
    };
    let classes = attribute(b"class");
    let fits = |wanted: &&str| match wanted.strip_prefix('.') {
        Some(start) => name != "pre" && classes.split(' ').any(|it| it.starts_with(start)),
        None => *wanted == name,
    };
    if name == "script" && attribute(b"type").starts_with("math/tex") {
        return Some(Role::Formula);
    }
    ROLES.iter().find(|(names, _)| names.iter().any(fits)).map(|it| it.1)
}

#[derive(Default)]
struct Reader {
    blocks: Vec<Block>,
    text: String,
    /// The open elements that have a role, each with how many of its name are open from it on.
    open: Vec<(String, usize, Role)>,
    has_english: bool,
}

pub(super) fn blocks(html: &str) -> Result<Vec<Block>, Refusal> {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut reader = Reader { has_english: html.contains("\"lang-en\""), ..Reader::default() };
    let mut bytes = 0;
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => reader.start(&tag),
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) if reader.is_shown() => {
                bytes += text.value.trim_ascii().len();
                reader.text += &String::from_utf8_lossy(&text.value);
            }
            _ => {}
        }
        if reader.open.len() > MOST_NESTING {
            return Err(Refusal::TooDeep);
        } else if bytes > MOST_TEXT {
            return Err(Refusal::TooMuchText);
        }
    }
    reader.finish(Block::Text);
    Ok(reader.blocks)
}

impl Reader {
    fn is_in(&self, role: Role) -> bool {
        self.open.iter().any(|it| it.2 == role)
    }

    fn is_hidden(&self) -> bool {
        self.is_in(Role::Hidden) || self.has_english && self.is_in(Role::Japanese)
    }

    fn is_shown(&self) -> bool {
        !self.is_hidden() && (!self.is_in(Role::Drawn) || self.is_in(Role::Tex))
    }

    fn start(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name).into_owned();
        let role = role_of(tag, &name).filter(|_| !tag.self_closing);
        self.part(&name);
        match (role, self.open.iter_mut().rfind(|it| it.0 == name)) {
            (Some(role), _) => {
                self.mark(role, true);
                self.open.push((name, 1, role));
            }
            (None, Some(outer)) if !tag.self_closing => outer.1 += 1,
            _ => {}
        }
    }

    fn end(&mut self, name: &str) {
        if let Some(at) = self.open.iter().rposition(|it| it.0 == name) {
            self.open[at].1 -= 1;
            while self.open.get(at).is_some_and(|it| it.1 == 0)
                && let Some((.., role)) = self.open.pop()
            {
                self.mark(role, false);
            }
        }
        self.part(name);
    }

    fn part(&mut self, name: &str) {
        if !BREAKS.contains(&name) || !self.is_shown() {
            return;
        }
        if !self.is_in(Role::Literal) && !self.is_in(Role::Heading) {
            self.finish(Block::Text);
        } else if !self.text.ends_with('\n') {
            self.text.push('\n');
        }
    }

    /// Notes the start or the end of an element.
    fn mark(&mut self, role: Role, is_start: bool) {
        let is_in_a_formula = self.is_in(Role::Formula);
        match role {
            Role::Tex if !is_in_a_formula && !self.is_hidden() => self.text.push('$'),
            _ if !self.is_shown() => {}
            Role::Heading | Role::Literal if self.is_in(Role::Literal) => {}
            Role::Heading | Role::Literal if is_start => self.finish(Block::Text),
            Role::Heading => self.finish(Block::Heading),
            Role::Literal => self.finish(Block::Literal),
            Role::Sample(heading) if is_start => self.blocks.push(Block::Heading(heading.into())),
            Role::Formula if !is_in_a_formula => self.text.push('$'),
            Role::Code if !is_in_a_formula && !self.is_in(Role::Literal) => self.text.push('`'),
            Role::Around(start, end) => self.text += if is_start { start } else { end },
            _ => {}
        }
    }

    fn finish(&mut self, kind: fn(String) -> Block) {
        let text = std::mem::take(&mut self.text);
        self.blocks.extend((!text.trim().is_empty()).then(|| kind(text)));
    }
}
