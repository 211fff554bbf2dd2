//! The report of a counterexample, on one screen.

use std::fmt::{self, Display, Formatter};
use std::path::{Path, PathBuf};

use super::compare::side_by_side;
use crate::harness::{End, Failure, Halt, Reduced, Store, StoreError};
use crate::problem::{Task, Verdict};
use crate::text::{Count, clip, escape, plural};

/// The most lines of an input that are shown, and the most characters of each.
const INPUT_LINES: usize = 9;
const INPUT_WIDTH: usize = 76;

/// The most characters in a note.
const NOTE_WIDTH: usize = 240;

const FLAKY: &str = "The failure is flaky: it does not come on every run";

/// A shrunk counterexample, ready to print. Foreign text in it is escaped.
#[derive(Debug)]
pub struct Finding {
    pub(crate) problem: String,
    /// What follows the verdict in the first line: who failed, and when.
    pub(crate) context: String,
    /// The one of the problem's own solvers that is to blame.
    pub(crate) culprit: Option<&'static str>,
    pub(crate) input: String,
    pub(crate) difference: Difference,
    pub(crate) runs: u64,
    pub(crate) end: End,
    pub(crate) saved: Option<Result<PathBuf, StoreError>>,
    /// Whether the input is printed whole, as no file holds it.
    pub(crate) in_full: bool,
    pub(crate) command: Option<String>,
    /// The command that shrinks further, where shrinking was cut short.
    pub(crate) resumption: Option<String>,
}

impl Finding {
    /// Saves the input, if there is a store, and gathers what is known of it.
    pub(crate) fn new<T: Task>(
        task: &T,
        Reduced { best, runs, end, .. }: Reduced<T::Input>,
        store: Option<&Store>,
        is_diagnosed: bool,
    ) -> Self {
        let input = task.print(&best.input);
        let saved = store.map(|store| store.save_text(task.name(), &input));
        let mut difference = Difference::new(best.failure);
        if is_diagnosed {
            difference.diagnose(task, &best.input);
        }
        let notes = &mut difference.failure.notes;
        notes.extend(task.name_fields(&best.input));
        if !task.is_legal(&best.input) {
            notes.push("This input lies outside the judge's range.".to_owned());
        }
        Self {
            problem: task.name().to_owned(),
            context: String::new(),
            culprit: None,
            input,
            difference,
            runs,
            end,
            in_full: matches!(saved, Some(Err(_))),
            saved,
            command: None,
            resumption: None,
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
            End::Finished | End::OutOfBudget if self.runs == 0 => "not shrunk".to_owned(),
            End::Finished => format!("shrunk in {runs}"),
            End::OutOfBudget => format!("shrunk until the budget ran out, after {runs}"),
            End::Flaky if self.runs == 0 => format!("not shrunk. {FLAKY}"),
            End::Flaky => format!("shrunk in {runs}. {FLAKY}"),
            End::Halted(Halt::Flawed(_)) => format!("the smallest after {runs}"),
            End::Halted(halt) => format!("the smallest after {runs} ({halt})"),
        }
    }
}

impl std::error::Error for Finding {}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let verdict = self.difference.failure.verdict;
        writeln!(f, "{}: {verdict}{}\n", escape(&self.problem), escape(&self.context))?;
        writeln!(f, "Input, {}:", escape(&self.caption()))?;
        let shown = if self.in_full { self.input.clone() } else { excerpt(&self.input) };
        write!(f, "{shown}\n{}", self.difference)?;
        if let End::Halted(Halt::Flawed(flaw)) = &self.end {
            write!(f, "\nShrinking stopped, as {}", super::flaw::describe(flaw, None))?;
        }
        if self.saved.is_some() || self.command.is_some() {
            writeln!(f)?;
        }
        match &self.saved {
            Some(Ok(path)) => writeln!(f, "Saved:     {}", escape(&path.to_string_lossy()))?,
            Some(Err(error)) => writeln!(f, "Not saved: {}", escape(&error.to_string()))?,
            None if self.in_full || !excerpt(&self.input).contains('…') => {}
            None => writeln!(f, "Not saved: add `--out DIR` for a file with the whole input")?,
        }
        if let Some(command) = &self.command {
            writeln!(f, "Reproduce: {command}")?;
        }
        self.resumption.iter().try_for_each(|command| writeln!(f, "Shrink on: {command}"))
    }
}

/// A failure with its diagnosis. It displays as the two outputs and then the notes.
#[derive(Debug)]
pub(crate) struct Difference {
    pub(crate) failure: Failure,
    /// What stands above the expected output, and above the actual one.
    pub(crate) columns: [&'static str; 2],
}

impl Difference {
    pub(crate) fn new(failure: Failure) -> Self {
        Self { failure, columns: ["expected", "actual"] }
    }

    /// Adds what the problem can say of the output, if that is finished and wrong.
    pub(crate) fn diagnose<T: Task>(&mut self, task: &T, input: &T::Input) {
        let Failure { verdict, expected, actual, notes, .. } = &mut self.failure;
        let is_wrong = matches!(verdict, Verdict::WrongAnswer | Verdict::PresentationError);
        if is_wrong && expected != actual && !actual.is_empty() {
            notes.extend(task.diagnose(input, expected, actual));
        }
    }
}

impl Display for Difference {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Failure { expected, actual, notes, .. } = &self.failure;
        if !expected.is_empty() || !actual.is_empty() {
            side_by_side(f, self.columns, expected, actual)?;
            if !notes.is_empty() {
                writeln!(f)?;
            }
        }
        notes.iter().try_for_each(|note| writeln!(f, "{}", clip(&escape(note), NOTE_WIDTH)))
    }
}

/// A failure as it was found, for the time that shrinking takes.
pub(crate) fn first_failure(
    verdict: Verdict,
    input: &str,
    saved: Option<Result<PathBuf, StoreError>>,
) -> String {
    let kept = match saved {
        Some(Ok(path)) => format!(", saved as {}", path.display()),
        Some(Err(error)) => format!(", not saved ({error})"),
        None => String::new(),
    };
    format!("First failure: {verdict}{}\n{}", escape(&kept), excerpt(input))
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
