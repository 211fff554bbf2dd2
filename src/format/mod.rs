//! `.format` files: a problem's input, described in the notation of its statement.
//!
//! ```
//! use deckcheck::format::Format;
//!
//! let format = Format::parse("pairs.format", b"1 <= N <= 100\nrepeat N:\n    1 <= l < r <= 9\n")?;
//! assert!(format.validate(b"2\n1 9\n3 4\n").is_ok());
//! assert_eq!(format.validate(b"2\n1 9\n4 3\n").unwrap_err().line, 3);
//! assert!(format.validate(format.generate(7)?.as_bytes()).is_ok());
//! # Ok::<(), deckcheck::format::FormatError>(())
//! ```

mod bags;
mod contents;
mod document;
mod error;
mod evaluate;
mod fields;
mod lists;
mod lower;
mod lowered;
pub(crate) mod parse;
mod print;
mod roles;
mod rules;
mod run;
mod spans;
mod state;
mod sums;
pub(crate) mod tree;

use std::path::Path;

pub(crate) use self::document::{Document, FENCE, MOST_BYTES};
pub use self::error::FormatError;
use self::error::Mistake;
pub(crate) use self::error::likely_name;
use self::lowered::Lowered;
pub(crate) use self::print::print;
use self::spans::Spans;
use crate::describe::{
    COSTLY, Description, Reason, Roles, Script, Site, Source, Stop, Text, Value, shown,
};
use crate::problem::{Choices, Content, Flaw, Input, ParseError, Rules, Task};
use crate::text::{decode, plural};

/// A description that was read from a file.
#[derive(Debug)]
pub struct Format {
    pub(crate) file: String,
    /// The file's stem.
    name: String,
    text: String,
    lowered: Lowered,
    /// The most that each field may be in a drawn input, by slot.
    caps: Vec<Option<i128>>,
    roles: Roles,
    /// A line that its bounds rule out, which is then the cause of every rejection.
    dead_end: Option<Mistake>,
}

impl Format {
    /// Reads the contents of a description, which messages call `file`. It skips any settings.
    ///
    /// # Errors
    /// If it has a mistake, or its inputs can be small and none can be drawn.
    pub fn parse(file: &str, contents: &[u8]) -> Result<Self, FormatError> {
        let format = Self::untried(file, contents)?;
        match format.task().try_out() {
            Err(stop) if !stop.is_rejection() || format.can_be_small() => Err(format.error(&stop)),
            _ => Ok(format),
        }
    }

    /// The same without drawing anything, which is enough to validate with.
    pub(crate) fn untried(file: &str, contents: &[u8]) -> Result<Self, FormatError> {
        let text = Document::read(file, contents)?.without_settings();
        let mut lowered = parse::parse(&text)
            .and_then(lower::lower)
            .map_err(|mistake| FormatError::new(file, &text, mistake))?;
        let spans = Spans::new(&lowered);
        lowered.sums.iter_mut().for_each(|it| it.only_grows = spans.is_never_negative(&it.term));
        // A stem of dots alone would lead out of the folder for counterexamples.
        let stem = Path::new(file).file_stem().map(|stem| stem.to_string_lossy());
        let name = stem
            .filter(|stem| !stem.trim_matches('.').is_empty())
            .map_or("format".to_owned(), String::from);
        let caps = vec![None; lowered.names.len()];
        let (roles, dead_end) = (roles::of(&lowered, &text), spans.dead_end(&lowered));
        Ok(Self { file: file.to_owned(), name, text, roles, lowered, caps, dead_end })
    }

    /// Only a draw in earnest can condemn an input that is too large for a trial.
    pub(crate) fn can_be_small(&self) -> bool {
        Spans::new(&self.lowered).fewest_values(&self.lowered) <= COSTLY
    }

    /// Holds an input to the description's bounds, spellings and lines.
    ///
    /// # Errors
    /// At the first token that breaks them.
    pub fn validate(&self, input: &[u8]) -> Result<(), ParseError> {
        self.task().read(input, Rules::Strict).map(drop)
    }

    /// The legal input that a seed stands for.
    ///
    /// # Errors
    /// If the description cannot be met for the values that this seed draws.
    pub fn generate(&self, seed: u64) -> Result<String, FormatError> {
        let drawn = self.task().draw_any(&mut Choices::seeded(seed, 0));
        Ok(drawn.map_err(|stop| self.error(&stop))?.text().to_owned())
    }

    /// A small input that shows what the description means: the longest of a few.
    pub(crate) fn example(&self) -> Option<String> {
        const SEEDS: u64 = 4;
        const REACH: u64 = 4;
        let draw = |seed| self.task().hasty().draw_any(&mut Choices::seeded(seed, 0).within(REACH));
        (0..SEEDS)
            .map_while(|seed| Some(draw(seed).ok()?.text().to_owned()))
            .max_by_key(|it| it.split_whitespace().count())
    }

    /// Keeps every field called `name` at most `most` in the inputs that are made; for a word, its
    /// length. Says whether there is such a field.
    pub fn narrow(&mut self, name: &str, most: i128) -> bool {
        let mut exists = false;
        for (field, cap) in self.lowered.names.iter().zip(&mut self.caps) {
            if field.text == name && field.is_a_field() {
                (*cap, exists) = (Some(most.saturating_mul(10_i128.pow(field.places))), true);
            }
        }
        exists
    }

    /// Draws a few small inputs, to see that narrowing has left any.
    pub(crate) fn try_out(&self) -> Result<(), Flaw> {
        self.task().try_out().map_err(|stop| self.flaw(&stop))
    }

    /// Reads an input that is to reach programs as it was written.
    pub(crate) fn read_verbatim(&self, bytes: &[u8]) -> Result<Input, ParseError> {
        Ok(self.task().read(bytes, Rules::Lenient)?.get::<Text>().spelled(verbatim(bytes)).into())
    }

    pub(crate) fn task(&self) -> Description<'_> {
        Description::new(self, &self.roles)
    }

    /// Refuses a draft in which something is still open.
    pub(crate) fn check_finished(&self) -> Result<(), FormatError> {
        let Some(&place) = self.lowered.todos.first() else { return Ok(()) };
        let todos = plural(self.lowered.todos.len() as u64, "`todo` line");
        let cause = format!("this is still a draft, with {todos}");
        let fix =
            "make the description say that, and delete the line. `validate` and `gen` try an edit";
        Err(FormatError::new(&self.file, &self.text, Mistake::new(place, cause, fix)))
    }

    /// What it says that the author may not have meant.
    pub(crate) fn doubts(&self) -> Vec<String> {
        let told = |it: &Mistake| FormatError::new(&self.file, &self.text, it.clone()).in_brief();
        self.lowered.doubts.iter().map(told).collect()
    }

    fn error(&self, stop: &Stop) -> FormatError {
        let fix = match stop.reason() {
            Reason::Rejected(_) if let Some(dead_end) = self.dead_end.clone() => {
                return FormatError::new(&self.file, &self.text, dead_end);
            }
            Reason::Broken { fix: Some(fix), .. } => fix,
            Reason::Rejected(_) => {
                "check the bounds that lead here. For a rule that chance seldom meets, use a bound, `where`, \
                 `sum`, `count`, `connected`, `convex`, `polygon`, `path` or a bag, or plant it with --map"
            }
            Reason::TooLarge | Reason::Costly => "lower the bounds of its counts",
            _ => "start each form with a token of its own, such as `1` or `\"ADD\"`",
        };
        FormatError::new(&self.file, &self.text, Mistake::new(stop.place(), stop.cause(), fix))
    }
}

impl Script for Format {
    fn name(&self) -> &str {
        &self.name
    }

    fn run(&self, source: &mut Source<'_>) -> Result<Option<Value>, Stop> {
        run::describe(&self.lowered, &self.caps, source)?;
        let is_within_caps = source.is_reading() || self.excess(&source.sites).is_none();
        source.demand("--max", is_within_caps).map(|()| None)
    }

    fn flaw(&self, stop: &Stop) -> Flaw {
        if stop.is_rejection() && self.dead_end.is_none() && self.caps.iter().any(Option::is_some) {
            return Flaw::new("the option --max", format!("with it, {}", stop.cause()));
        }
        Flaw::new("the description", self.error(stop).to_string())
    }

    fn ambiguity(&self) -> Option<usize> {
        self.lowered.ambiguity
    }

    fn has_a_dead_end(&self) -> bool {
        self.dead_end.is_some()
    }

    fn has_conditions(&self) -> bool {
        self.lowered.has_conditions
    }

    fn excess(&self, sites: &[Site]) -> Option<String> {
        self.lowered.names.iter().zip(&self.caps).find_map(|(field, &cap)| {
            let (cap, (name, id)) = (cap?, field.as_a_number());
            let site = sites.iter().find(|site| site.id == id && site.reach.times > 0)?;
            let [highest, most] = [site.reach.highest, cap].map(|it| shown(it, field.places));
            (site.reach.highest > cap)
                .then(|| format!("{name} is {highest}, above --max {}={most}", field.text))
        })
    }
}

/// Undoes only what an editor or a browser adds: the encoding, the line ends and blanks outside ASCII.
pub(crate) fn verbatim(bytes: &[u8]) -> String {
    as_text(bytes).replace(|it: char| it.is_whitespace() && !it.is_ascii(), " ")
}

/// With a line feed at the end of each line, as a field is known by its offset.
fn as_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&decode(bytes)).replace("\r\n", "\n").replace('\r', "\n")
}

fn beyond_64_bits(place: usize) -> Mistake {
    Mistake::new(
        place,
        "this bound is outside -2^63 to 2^64 - 1",
        "a longer number is whole and has constant bounds, as in `1 <= X <= 10^100`",
    )
}

fn no_constant(place: usize) -> Mistake {
    let fix = "write `x in {1, 2, 5}`; for words, `op = (add|del)`";
    Mistake::new(place, "a set holds constant numbers", fix)
}

fn empty_word(place: usize) -> Mistake {
    Mistake::new(
        place,
        "this word can be empty",
        "let it have at least one letter, or put it in an `either`",
    )
}
