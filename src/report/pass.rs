//! The report of a pass: what was covered, and what was not.

use std::fmt::{self, Display, Formatter};

use super::text::wrap;
use super::warnings;
use crate::campaign::{Enumerated, Held, Pass};
use crate::harness::{Coverage, Unfinished, Worst};
use crate::text::{Count, clip, escape, plural};

/// The columns in which classes are listed.
const COLUMNS: usize = 3;

impl Pass {
    /// What a reader needs to weigh the pass, a line each: limits, worst figures, laws.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = self.review.remarks.clone();
        let [time, memory] = &self.review.worst;
        notes.extend(time.iter().map(|it| worst(it, "time", "s", 2)));
        notes.extend(memory.iter().map(|it| worst(it, "memory", "MiB", 1)));
        notes.extend(self.review.unreached.iter().map(|lines| unreached(&self.subject, lines)));
        notes.extend((self.resumed > 0).then(|| {
            format!("Inputs and recipes taken over from an earlier search: {}", self.resumed)
        }));
        notes.extend((self.samples > 0).then(|| format!("Samples passed: {}", self.samples)));
        notes.extend(self.rejected.map(|count| {
            format!("Rejected by the validator, and not run: {}", plural(count, "input"))
        }));
        notes.extend(self.held.iter().map(|&Held { known_answers, laws, cases }| {
            let (known, laws) = (plural(known_answers, "known answer"), plural(laws, "law"));
            let cases = plural(cases, "case");
            format!("Also held: {known}; {laws} and the audit of shrinking, on {cases} each")
        }));
        notes
    }
}

impl Display for Pass {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { problem, subject, seed, coverage, compared, review, .. } = self;
        let cases = plural(coverage.cases(), "case");
        let share = match *compared {
            0 => "none".to_owned(),
            all if all == coverage.cases() => "all".to_owned(),
            some => Count(some).to_string(),
        };
        let basis = review.basis.as_deref().unwrap_or("compared with the reference");
        let headline =
            format!("{problem}: accepted: {subject} passed {cases} (seed {seed}), {share} {basis}");
        f.write_str(&warnings::below(&headline, &self.warnings))?;
        if self.replayed > self.samples {
            writeln!(f, "  Saved inputs replayed: {}", Count(self.replayed - self.samples))?;
        }
        self.notes().iter().try_for_each(|remark| f.write_str(&wrap("  ", &escape(remark))))?;
        let oracles = coverage.oracles().map(|(name, count)| format!("{name} {}", Count(count)));
        list(f, "Cases per oracle", oracles)?;
        classes(f, coverage)?;
        let marks = |is_reached: bool| {
            let marks = coverage.marks().filter(move |&(_, count)| (count > 0) == is_reached);
            marks.map(|(name, _)| name.to_owned())
        };
        list(f, "Reached", marks(true))?;
        let missed = coverage.classes().filter(|&(_, count)| count == 0);
        let stages = self.unfinished.iter().map(|&Unfinished { stage, run, cases }| {
            format!("{} of {} in \"{stage}\"", Count(cases - run), plural(cases, "case"))
        });
        let missed = missed.map(|(name, _)| name.to_owned()).chain(marks(false));
        list(f, "Not reached", missed.chain(stages))?;
        self.enumerated.iter().try_for_each(|enumerated| enumerated.fmt(f))
    }
}

fn worst(Worst { used, limit, input }: &Worst, what: &str, unit: &str, places: usize) -> String {
    let limit = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    format!("Worst {what}: {used:.places$}{limit} {unit}, on {input}")
}

fn unreached(subject: &str, lines: &[(u32, String)]) -> String {
    const QUOTED: usize = 3;
    const LISTED: usize = 30;
    if lines.is_empty() {
        return format!("Every line of {subject} was reached");
    }
    let shown = lines.iter().take(LISTED).enumerate().map(|(index, (number, code))| {
        if index < QUOTED { format!("{number} `{}`", clip(code, 40)) } else { number.to_string() }
    });
    let more = (lines.len() > LISTED).then(|| "…".to_owned());
    format!(
        "Lines that no traced input reached: {}",
        shown.chain(more).collect::<Vec<_>>().join(", ")
    )
}

fn list(f: &mut Formatter<'_>, heading: &str, items: impl Iterator<Item = String>) -> fmt::Result {
    let items: Vec<String> = items.collect();
    if items.is_empty() {
        return Ok(());
    }
    f.write_str(&wrap("  ", &escape(&format!("{heading}: {}", items.join("; ")))))
}

fn classes(f: &mut Formatter<'_>, coverage: &Coverage) -> fmt::Result {
    let digits = Count(coverage.cases()).to_string().len();
    let cell = |(name, count): (&str, u64)| format!("  {:>digits$} {name}", Count(count));
    let cells: Vec<String> = coverage.classes().map(cell).collect();
    if cells.is_empty() {
        return Ok(());
    }
    let mut rows = vec![String::new(); cells.len().div_ceil(COLUMNS)];
    for column in cells.chunks(rows.len()) {
        let width = column.iter().map(String::len).max().unwrap_or_default();
        rows.iter_mut().zip(column).for_each(|(row, cell)| *row += &format!("{cell:width$}"));
    }
    writeln!(f, "  Cases per class:")?;
    rows.iter().try_for_each(|row| writeln!(f, "  {}", row.trim_end()))
}

impl Display for Enumerated {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let list = |items: &[&str]| items.iter().map(|it| wrap("    - ", it)).collect::<String>();
        writeln!(f, "  Enumerated, in {} comparisons:", Count(self.comparisons))?;
        write!(f, "{}  Not enumerated:\n{}", list(self.covered), list(self.not_covered))
    }
}
