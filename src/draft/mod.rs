//! From a statement and its samples to the draft of a description, by rules and offline.
//!
//! 1. [`text`] finds the sections in any markup, and gives their sentences one plain form.
//! 2. [`read`] reads those on the input by its tables of phrases, into a layout and facts.
//! 3. [`model`] gives the facts to their fields, and [`compose`] builds the syntax tree.
//! 4. [`trial`] holds that to the samples.
//!
//! A sentence that fails at any step is *open*, and becomes a `todo`. So does a sample that is refused.

/// A regular expression of ours, which is compiled once.
macro_rules! regex {
    ($pattern:expr) => {{
        static ONCE: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("it is sound"));
        &*ONCE
    }};
}

/// Likewise, rows that each start with one. It stands for the `{}` of the `frame`.
macro_rules! table {
    ($rows:expr, $meaning:ty, $frame:literal) => {{
        static ONCE: std::sync::LazyLock<Vec<(regex_lite::Regex, $meaning)>> =
            std::sync::LazyLock::new(|| {
                let compiled =
                    |it| regex_lite::Regex::new(&format!($frame, it)).expect("it is sound");
                $rows.iter().map(|row| (compiled(row.0), row.1)).collect()
            });
        &*ONCE
    }};
}

/// A text after the replacements of each row in turn.
macro_rules! rewritten {
    ($text:expr, $rows:expr) => {
        table!($rows, &str, "{}").iter().fold($text.to_string(), |text, (pattern, replacement)| {
            pattern.replace_all(&text, *replacement).into_owned()
        })
    };
}

mod compose;
mod guess;
mod judging;
mod model;
mod read;
mod text;
mod trial;

use serde_json::Value;

use self::judging::Settings;
use self::text::page::{self, MOST_NESTING, MOST_TEXT};
use self::text::prose;
use self::text::statement::{Section, Statement};
use crate::format::tree::Piece;
use crate::format::{FENCE, print};
use crate::text::samples::Sample;
use crate::text::{clip, escape};

/// The most bytes in a statement's file.
pub(crate) const MOST_BYTES: usize = 8 << 20;

/// The most `todo` lines, and the most characters of each.
const MOST_TODOS: usize = 40;
const TODO_WIDTH: usize = 300;

/// Why no draft can be made.
#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("it is empty")]
    Empty,
    #[error("it is a PDF. Copy its text into a file, or save the problem's page")]
    Pdf,
    #[error("it is no text. Save the problem's page as HTML, or copy its text into a file")]
    NoText,
    #[error("it is a web archive. Save the page as HTML alone, or copy its text into a file")]
    Archive,
    #[error(
        "an editor has changed the blanks at the ends of its lines, which show where a copied line \
         goes on. Paste it into `init -`, or save the problem's page"
    )]
    OtherBlanks,
    #[error("its encoding is unclear, and as {0} it looks garbled. Save it as UTF-8")]
    Garbled(&'static str),
    #[error("it is over the limit of {} MiB", MOST_BYTES >> 20)]
    TooLarge,
    #[error("its text is over the limit of {} KiB", MOST_TEXT >> 10)]
    TooMuchText,
    #[error("its markup nests more than {MOST_NESTING} deep")]
    TooDeep,
    #[error(
        "it is a login page or a browser check. Open the problem in a browser, and save it from there"
    )]
    Login,
    #[error("it has no section on the input, under a heading such as \"Input\"")]
    NoInput,
    #[error("it is JSON, but has no `tests` as Competitive Companion and CPH write them")]
    NoTests,
    #[error("no layout was found that reads its samples. Write the description by hand")]
    NoLayout,
}

pub(crate) struct Draft {
    pub(crate) settings: Settings,
    pieces: Vec<Piece>,
    pub(crate) todos: Vec<String>,
    /// Those that the statement holds.
    pub(crate) samples: Vec<Sample>,
}

impl Draft {
    /// It is held to the samples that are `given`, or else to the statement's own.
    pub(crate) fn new(file: Option<&[u8]>, given: &[Sample]) -> Result<Self, Refusal> {
        let Some(bytes) = file else { return Self::of(Opened::default(), given) };
        if bytes.len() > MOST_BYTES {
            return Err(Refusal::TooLarge);
        }
        let (text, misread_as) = page::decoded(bytes)?;
        let draft = Self::of(open(&text)?, given)?;
        // A garbled sign in a formula leaves the draft open. One between bare names might not.
        let has_a_bare_sign = || regex!(r"(\b|_)\w ?[^\x00-\x7f]+ ?(\d|\w\b|\w_)").is_match(&text);
        let cause = misread_as.filter(|_| !draft.todos.is_empty() || has_a_bare_sign());
        cause.map_or(Ok(draft), |encoding| Err(Refusal::Garbled(encoding)))
    }

    fn of(opened: Opened, given: &[Sample]) -> Result<Self, Refusal> {
        let Opened { mut statement, settings, is_flat } = opened;
        let is_interactive = settings.get("needs").is_some_and(|it| it == "interactor");
        let samples = if given.is_empty() && !is_interactive {
            std::mem::take(&mut statement.samples)
        } else {
            Vec::new()
        };
        let held_to = if given.is_empty() { &samples } else { given };
        let (pieces, mut todos) = match trial::best(&mut statement, held_to, is_flat) {
            Some(best) => best,
            None if is_interactive || statement.has(Section::Input) => trial::blank(&statement),
            None => return Err(Refusal::NoLayout),
        };
        if is_interactive {
            let sentence = judging::interaction(&statement).map(prose::quoted).unwrap_or_default();
            todos.insert(0, format!("Describe what the interactor reads. {sentence}"));
        }
        if todos.len() > MOST_TODOS {
            todos.splice(MOST_TODOS - 1.., ["The rest of the statement".to_owned()]);
        }
        let tidy = |todo: &String| {
            clip(&escape(&todo.split_whitespace().collect::<Vec<_>>().join(" ")), TODO_WIDTH)
        };
        Ok(Self { settings, pieces, todos: todos.iter().map(tidy).collect(), samples })
    }

    /// The text of its file.
    pub(crate) fn text(&self) -> String {
        // JSON and TOML write a number and a text alike.
        let settings: String =
            self.settings.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();
        let head =
            if settings.is_empty() { settings } else { format!("{FENCE}\n{settings}{FENCE}\n") };
        let todos: Vec<Piece> = self.todos.iter().map(|it| Piece::Todo(0, it.clone())).collect();
        head + &print(&self.pieces) + &print(&todos)
    }
}

#[derive(Default)]
struct Opened {
    statement: Statement,
    settings: Settings,
    /// Whether its powers and subscripts were lost in copying.
    is_flat: bool,
}

fn open(text: &str) -> Result<Opened, Refusal> {
    if let Ok(problem @ Value::Object(_)) = serde_json::from_str(text) {
        let samples = Sample::listed(&problem, "the JSON").ok_or(Refusal::NoTests)?;
        let mut settings = judging::limits(
            problem["timeLimit"].as_f64().map(|it| it / 1000.0),
            problem["memoryLimit"].as_f64(),
        );
        settings.extend(
            (problem["interactive"] == true).then(|| ("needs".to_owned(), "interactor".into())),
        );
        let statement = Statement { parts: Vec::new(), samples };
        return Ok(Opened { statement, settings, is_flat: false });
    }
    let (blocks, is_flat) = page::blocks(text)?;
    let statement = Statement::new(&blocks, is_flat);
    if !statement.has(Section::Input) && judging::interaction(&statement).is_none() {
        let is_a_gate = regex!(
            r#"(?i)type=["']?password|just a moment|verify you are human|\b(sign|log) ?in\b.{0,200}password"#
        );
        return Err(if is_a_gate.is_match(&text[..text.floor_char_boundary(MOST_TEXT)]) {
            Refusal::Login
        } else {
            Refusal::NoInput
        });
    }
    let settings = judging::settings(&blocks, &statement);
    Ok(Opened { statement, settings, is_flat })
}
