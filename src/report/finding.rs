//! The report of a counterexample, on one screen.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use super::compare::{clip, side_by_side};
use crate::harness::{End, Failure, Shrunk, Store, StoreError};
use crate::problem::{Problem, Verdict, is_legal, output};
use crate::text::{Count, escape, plural};

/// The most lines of an input that are shown, and the most characters of each.
const INPUT_LINES: usize = 9;
const INPUT_WIDTH: usize = 76;

/// The most characters in a note.
const NOTE_WIDTH: usize = 240;

/// A shrunk counterexample, ready to print. Foreign text in it is escaped.
#[derive(Debug)]
pub struct Finding {
    pub(crate) problem: &'static str,
    /// What follows the verdict in the first line: who failed, and when.
    pub(crate) context: String,
    pub(crate) input: String,
    pub(crate) difference: Difference,
    pub(crate) runs: u64,
    pub(crate) end: End,
    pub(crate) saved: Option<Result<PathBuf, StoreError>>,
    /// Whether the input is printed whole, as no file holds it.
    pub(crate) in_full: bool,
    pub(crate) command: Option<String>,
}

impl Finding {
    /// Saves the input, if there is a store, and gathers what is known of it.
    pub(crate) fn new<P: Problem>(shrunk: Shrunk<P>, store: Option<&Store>) -> Self {
        let Shrunk { best, runs, end } = shrunk;
        let saved = store.map(|store| store.save::<P>(&best.input));
        let mut difference = Difference::new::<P>(&best.input, best.failure);
        if !is_legal::<P>(&best.input) {
            difference.0.notes.push("This input lies outside the judge's range.".to_owned());
        }
        Self {
            problem: P::NAME,
            context: String::new(),
            input: P::print(&best.input),
            difference,
            runs,
            end,
            in_full: matches!(saved, Some(Err(_))),
            saved,
            command: None,
        }
    }

    /// The file that holds the input, if it was saved.
    pub fn path(&self) -> Option<&Path> {
        self.saved.as_ref()?.as_deref().ok()
    }

    /// Has the report end with the command that reproduces the failure.
    pub fn set_command(&mut self, command: String) {
        self.command = Some(command);
    }

    fn caption(&self) -> String {
        let runs = plural(self.runs, "run");
        match &self.end {
            End::Finished => format!("shrunk in {runs}"),
            End::OutOfBudget => format!("shrunk until the budget ran out, after {runs}"),
            End::Flaky => "not shrunk. The failure is flaky: it did not repeat".to_owned(),
            End::Halted(halt) => format!("the smallest after {runs} ({halt})"),
        }
    }
}

impl std::error::Error for Finding {}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verdict = self.difference.0.verdict;
        writeln!(f, "{}: {verdict}{}\n", self.problem, escape(&self.context))?;
        writeln!(f, "Input, {}:", escape(&self.caption()))?;
        match self.in_full {
            true => writeln!(f, "{}", self.input)?,
            false => writeln!(f, "{}", excerpt(&self.input))?,
        }
        write!(f, "{}", self.difference)?;
        if self.saved.is_some() || self.command.is_some() {
            writeln!(f)?;
        }
        match &self.saved {
            Some(Ok(path)) => writeln!(f, "Saved:     {}", escape(&path.to_string_lossy()))?,
            Some(Err(error)) => writeln!(f, "Not saved: {}", escape(&error.to_string()))?,
            None if self.in_full || !excerpt(&self.input).contains('…') => {}
            None => writeln!(f, "Not saved: add `--out DIR` for a file with the whole input")?,
        }
        self.command.iter().try_for_each(|command| writeln!(f, "Reproduce: {command}"))
    }
}

/// A failure with its diagnosis. It displays as the two outputs and then the notes.
#[derive(Debug)]
pub(crate) struct Difference(pub(crate) Failure);

impl Difference {
    pub(crate) fn new<P: Problem>(input: &P::Input, mut failure: Failure) -> Self {
        // A diagnosis speaks of a finished output, and the two sides of a law may be anything.
        if matches!(failure.verdict, Verdict::WrongAnswer | Verdict::PresentationError)
            && failure.expected != failure.actual
            && !failure.actual.is_empty()
            && failure.expected == output(&P::reference(input))
        {
            failure.notes.extend(P::diagnose(input, &failure.actual));
        }
        Self(failure)
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Failure { expected, actual, notes, .. } = &self.0;
        side_by_side(f, expected, actual)?;
        if !notes.is_empty() {
            writeln!(f)?;
        }
        notes.iter().try_for_each(|note| writeln!(f, "{}", clip(&escape(note), NOTE_WIDTH)))
    }
}

/// The first and the last lines of an input, indented, each with its middle left out if long.
pub(crate) fn excerpt(input: &str) -> String {
    let lines: Vec<&str> = input.lines().collect();
    let shown = |lines: &[&str]| lines.iter().map(|line| shortened(line)).collect::<String>();
    if lines.len() <= INPUT_LINES {
        return shown(&lines);
    }
    let (head, tail) = (&lines[..INPUT_LINES - 4], &lines[lines.len() - 2..]);
    let hidden = Count((lines.len() - head.len() - tail.len()) as u64);
    format!("{}  … {hidden} more lines\n{}", shown(head), shown(tail))
}

fn shortened(line: &str) -> String {
    const TAIL: usize = 18;
    if line.len() <= INPUT_WIDTH {
        return format!("  {}\n", escape(line));
    }
    let head = &line[..line.floor_char_boundary(INPUT_WIDTH - TAIL - 2)];
    let tail = &line[line.ceil_char_boundary(line.len() - TAIL)..];
    let head = head.rsplit_once(' ').map_or(head, |(whole_tokens, _)| whole_tokens);
    let tail = tail.split_once(' ').map_or(tail, |(_, whole_tokens)| whole_tokens);
    format!("  {} … {}\n", escape(head), escape(tail))
}
