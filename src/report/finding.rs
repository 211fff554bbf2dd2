//! The report of a counterexample, on one screen.

use std::fmt::{self, Display, Formatter};

use super::compare::side_by_side;
use super::warnings;
use crate::campaign::{Finding, Origin, Timing};
use crate::harness::blame::{Blame, Evidence, FAST};
use crate::harness::{End, Failure, Halt, Saving};
use crate::problem::{Mark, Verdict};
use crate::text::{clip, escape, excerpt, is_abridged, plural};

/// The most characters in a note.
const NOTE_WIDTH: usize = 240;

const FLAKY: &str = "The failure is flaky: it does not come on every run";

impl Finding {
    /// Who failed, and when.
    fn headline(&self) -> String {
        let mut line = format!("{}: {}", self.problem, self.failure.verdict);
        line += &match &self.blame {
            Blame::Subject(None) => String::new(),
            Blame::Subject(Some(name)) => format!(" from {name}"),
            Blame::Solver { name, .. } => format!(" from `{name}`"),
            Blame::Law(law) => format!(": the law \"{law}\" does not hold"),
            Blame::Undecided { reference } => format!(": `{FAST}` and `{reference}` disagree"),
            Blame::Unknown => " in a solver or a law".to_owned(),
        };
        if let Some(Origin { seed, cases, is_enumerated }) = self.origin {
            line += if is_enumerated { " in the enumeration," } else { "" };
            if cases > 0 {
                line += &format!(" after {}", plural(cases, "case"));
            }
            line += &format!(" (seed {seed})");
        }
        line
    }

    /// Why the blame falls where it does.
    fn grounds(&self) -> Option<String> {
        const SHARED: &str = "This is a known answer, and the solvers agree against it. Look at \
            what they share, such as reading and printing, or at the known answer itself.";
        let (name, evidence) = match self.blame {
            Blame::Solver { name, evidence, .. } => (name, evidence),
            Blame::Undecided { .. } => {
                return Some("No known answer says which of the two is wrong.".to_owned());
            }
            _ => return None,
        };
        let because = match evidence {
            Evidence::Panic => "it panics",
            Evidence::KnownAnswer => "it gets a known answer wrong",
            Evidence::Outvoted => "another reference and `fast` agree against it",
            Evidence::SharedMiss => return Some(SHARED.to_owned()),
            Evidence::Alone => return None,
        };
        Some(format!("`{name}` is to blame: {because}."))
    }

    /// The lines below the outputs.
    pub(super) fn notes(&self) -> Vec<String> {
        const TOGETHER: &str =
            "The last case passes alone: it fails only together with those before it.";
        let mut notes: Vec<String> = self.grounds().into_iter().collect();
        notes.extend_from_slice(&self.failure.notes);
        if let Blame::Solver { law: Some(law), .. } = self.blame {
            notes.push(format!("It breaks the law \"{law}\"."));
        }
        notes.extend(self.needs_earlier_cases.then(|| TOGETHER.to_owned()));
        notes.extend(self.kind.iter().map(|kind| format!("The kind of input: {kind}.")));
        notes.extend(growth(&self.growth));
        notes.extend(self.fields.clone());
        notes.extend(
            (!self.is_legal).then(|| "This input lies outside the judge's range.".to_owned()),
        );
        notes
    }

    fn caption(&self) -> String {
        let runs = plural(self.runs, "run");
        match &self.end {
            _ if self.has_a_map && self.input.hidden().is_none() => {
                "not shrunk, as a sample has no hidden input".to_owned()
            }
            End::Finished if self.runs == 0 => {
                "not shrunk, as it is already the smallest".to_owned()
            }
            End::OutOfBudget if self.runs == 0 && self.is_timed => {
                "not shrunk, as each run would take seconds".to_owned()
            }
            End::OutOfBudget if !self.is_smaller && self.is_timed => {
                format!("not shrunk, as time ran out after {runs}")
            }
            End::OutOfBudget if !self.is_smaller => format!("not shrunk in the {runs} allowed"),
            End::Finished => format!("shrunk in {runs}"),
            End::Stalled if !self.is_smaller => format!("not shrunk, as {runs} gained nothing"),
            End::Stalled => format!("shrunk until that no longer gained, in {runs}"),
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
        write!(f, "{}", warnings::below(&self.headline(), &self.warnings))?;
        writeln!(f)?;
        writeln!(f, "Input, {}:", escape(&self.caption()))?;
        let is_whole = self.is_wanted_whole || matches!(self.saved, Some(Err(_)));
        let shown = |input: &str| if is_whole { input.to_owned() } else { excerpt(input) };
        writeln!(f, "{}", shown(self.input()))?;
        if let Some(hidden) = self.input.hidden() {
            writeln!(f, "The map made it from:\n{}", shown(hidden))?;
        }
        let columns = match self.blame {
            Blame::Undecided { reference } => [reference, FAST],
            _ => COLUMNS,
        };
        difference(f, columns, &self.failure, &self.notes())?;
        if let End::Halted(Halt::Flawed(flaw)) = &self.end {
            write!(f, "\nShrinking stopped, as {}", super::flaw::describe(flaw, &None))?;
        }
        if self.saved.is_some() || self.command.is_some() {
            writeln!(f)?;
        }
        match &self.saved {
            Some(Ok(path)) => writeln!(f, "Saved:     {}", escape(&path.to_string_lossy()))?,
            Some(Err(error)) => writeln!(f, "Not saved: {}", escape(&error.to_string()))?,
            None if is_whole || !is_abridged(self.input()) => {}
            None => writeln!(f, "Not saved: add `--out DIR` for a file with the whole input")?,
        }
        match &self.saved_talk {
            Some(Ok(path)) => writeln!(f, "Its talk:  {}", escape(&path.to_string_lossy()))?,
            Some(Err(error)) => writeln!(f, "Its talk:  {}", escape(&error.to_string()))?,
            None => {}
        }
        if let Some(command) = &self.command {
            writeln!(f, "Reproduce: {command}")?;
        }
        self.resumption.iter().try_for_each(|command| writeln!(f, "Shrink on: {command}"))
    }
}

/// The times of smaller inputs of the same kind, and the power of the size that they grow as.
fn growth(timings: &[Timing]) -> Vec<String> {
    /// Below this, and below an eighth of the start-up, the rest of a time is mostly noise.
    const TELLING_SECONDS: f64 = 0.01;
    let work = |it: &Timing| it.time.saturating_sub(it.start_up).as_secs_f64();
    let heading = match timings {
        [] => return Vec::new(),
        [.., small, large]
            if work(small).min(work(large))
                >= TELLING_SECONDS.max(small.start_up.as_secs_f64() / 8.0)
                && large.bytes > small.bytes =>
        {
            let power = (work(large) / work(small)).log(large.bytes as f64 / small.bytes as f64);
            format!("On smaller ones of its kind, the time grows about as size^{power:.1}:")
        }
        _ => "Smaller ones of its kind take:".to_owned(),
    };
    let rows = timings.iter().map(|it| format!("  {:.3} s at {}", it.time.as_secs_f64(), it.sizes));
    [heading].into_iter().chain(rows).collect()
}

/// What stands above the expected output, and above the actual one.
const COLUMNS: [&str; 2] = ["expected", "actual"];

/// The two outputs of a failure that is not shrunk, and its notes.
pub(crate) fn outputs(failure: &Failure) -> String {
    fmt::from_fn(|f| difference(f, COLUMNS, failure, &failure.notes)).to_string()
}

/// The two outputs, and then the notes.
fn difference(
    f: &mut Formatter<'_>,
    columns: [&str; 2],
    failure: &Failure,
    notes: &[String],
) -> fmt::Result {
    let Failure { verdict, expected, actual, mark, .. } = failure;
    // What a program had printed when it was stopped is no answer.
    let is_stopped = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
    if let Some(transcript) = &failure.transcript {
        talk(f, &transcript.to_string())?;
    } else if !is_stopped && (!expected.is_empty() || !actual.is_empty()) {
        side_by_side(f, columns, [expected, actual], mark.unwrap_or(Mark::Character))?;
        if !notes.is_empty() {
            writeln!(f)?;
        }
    }
    notes.iter().try_for_each(|note| writeln!(f, "{}", clip(&escape(note), NOTE_WIDTH)))
}

/// The start of a talk, and its end, which is where it went wrong.
fn talk(f: &mut Formatter<'_>, text: &str) -> fmt::Result {
    const FIRST: usize = 6;
    const LAST: usize = 12;
    const WIDTH: usize = 96;
    let count = text.lines().count();
    let left_out = if count > FIRST + LAST + 1 { FIRST..count - LAST } else { 0..0 };
    writeln!(f, "{}", if count == 0 { "Neither side said anything." } else { "The talk:" })?;
    for (index, line) in text.lines().enumerate() {
        if !left_out.contains(&index) {
            writeln!(f, "  {}", clip(&escape(&clip(line, WIDTH)), WIDTH).trim_end())?;
        } else if index == left_out.start {
            writeln!(f, "  … {} …", plural(left_out.len() as u64, "more line"))?;
        }
    }
    writeln!(f)
}

/// A failure as it was found, for the time that shrinking takes.
pub(crate) fn first_failure(verdict: Verdict, input: &str, saved: &Saving) -> String {
    let kept = match saved {
        Some(Ok(path)) => format!(", saved as {}", path.display()),
        Some(Err(error)) => format!(", not saved ({error})"),
        None => String::new(),
    };
    format!("First failure: {verdict}{}\n{}", escape(&kept), excerpt(input))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_growth_of_a_time_leaves_out_the_start_up() {
        let timing = |(bytes, millis)| Timing {
            sizes: String::new(),
            bytes,
            time: Duration::from_millis(millis),
            start_up: Duration::from_millis(200),
        };
        assert!(growth(&[(1000, 250), (2000, 400)].map(timing))[0].contains("size^2.0"));
    }
}
