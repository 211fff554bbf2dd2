//! The report of a pass: what was covered, and what was not.

use std::fmt::{self, Display, Formatter};

use super::text::wrap;
use super::warnings;
use crate::campaign::{Enumerated, Held, Pass};
use crate::harness::evidence::{Cases, Evidence};
use crate::harness::{Scope, Unfinished, Worst};
use crate::problem::{Coverage, Extent};
use crate::text::{Count, clip, escape, plural};

/// The columns in which classes are listed.
const COLUMNS: usize = 3;

/// The most characters in a line of a brief report, below its warnings.
const BRIEF_WIDTH: usize = 98;

impl Pass {
    /// What was judged, how large and against what; why that is too little; and the warnings.
    fn opening(&self) -> String {
        let Self { problem, subject, seed, coverage, compared, review, evidence, .. } = self;
        let (verdict, cases) = (self.verdict(), plural(coverage.cases(), "case"));
        let share = match *compared {
            0 => "none".to_owned(),
            all if all == coverage.cases() => "all".to_owned(),
            some => Count(some).to_string(),
        };
        let basis = review.basis.as_deref().unwrap_or("compared with the reference");
        let (what, cases_of) = match self.scope {
            Scope::Answers => (format!("{share} {basis}"), &evidence.judged),
            _ => ("run for crashes and limits only".to_owned(), &evidence.run),
        };
        let how_large =
            self.how_large(cases_of).map(|it| format!(", up to {it}")).unwrap_or_default();
        let headline = format!(
            "{problem}: {verdict}: {subject} passed {cases} (seed {seed}), {what}{how_large}"
        );
        let text = warnings::below(&headline, &self.warnings);
        let (headline, warnings) = text.split_once('\n').unwrap_or_default();
        let reasons: String =
            self.lacks.iter().map(|it| wrap("  ", &escape(&it.message()))).collect();
        format!("{headline}\n{reasons}{warnings}")
    }

    /// The fields that went less than half as far in the judged cases as in all.
    fn shortfalls(&self) -> impl Iterator<Item = &Extent> {
        let Evidence { run, judged, .. } = &self.evidence;
        let is_short = |it: &&Extent| judged.measurements.most(&it.name) < it.most / 2;
        run.measurements.extents.iter().filter(is_short).filter(|_| self.scope == Scope::Answers)
    }

    /// Their sizes, and any other field in which the reference fell behind.
    fn how_large(&self, Cases { measurements, bytes, .. }: &Cases) -> Option<String> {
        const MOST: usize = 4;
        let has_sizes = measurements.sizes().next().is_some();
        let is_telling = |it: &&Extent| {
            it.is_a_size || !has_sizes || self.shortfalls().any(|short| short.name == it.name)
        };
        let told = measurements.extents.iter().filter(is_telling).take(MOST);
        figures(told).or((*bytes > 0).then(|| plural(*bytes, "byte")))
    }

    /// The report for a contestant.
    pub(crate) fn brief(&self) -> String {
        let [time, memory] = &self.review.worst;
        let unjudged = figures(self.shortfalls())
            .map(|it| format!("Larger inputs were run for crashes and limits only, up to {it}"));
        let lines = self.review.unreached.iter().filter(|it| !it.is_empty());
        let missed = self.missed().collect::<Vec<_>>().join("; ");
        let lines = [
            time.as_ref().map(|it| worst(it, "time", "s", 2)),
            memory.as_ref().map(|it| worst(it, "memory", "MiB", 1)),
            unjudged,
            lines.map(|it| unreached(&self.subject, it)).next(),
            (!missed.is_empty()).then(|| format!("Not reached: {missed}")),
        ];
        let lines = lines
            .into_iter()
            .flatten()
            .map(|it| format!("  {}\n", clip(&escape(&it), BRIEF_WIDTH)));
        self.opening() + &lines.collect::<String>()
    }

    /// The classes, bounds and forms that no case reached.
    fn missed(&self) -> impl Iterator<Item = String> {
        self.coverage.kinds().filter(|&(_, count)| count == 0).map(|(name, _)| name.to_owned())
    }

    /// What a reader needs to weigh the pass, a line each: limits, worst figures, laws.
    pub(super) fn notes(&self) -> Vec<String> {
        let mut notes = self.review.remarks.clone();
        let [time, memory] = &self.review.worst;
        notes.extend(time.iter().map(|it| worst(it, "time", "s", 2)));
        notes.extend(memory.iter().map(|it| worst(it, "memory", "MiB", 1)));
        notes.extend(self.review.unreached.iter().map(|lines| unreached(&self.subject, lines)));
        notes.extend((self.samples > 0).then(|| format!("Samples passed: {}", self.samples)));
        notes.extend(self.review.rejected.map(|count| {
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

/// The full report.
impl Display for Pass {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let coverage = &self.coverage;
        f.write_str(&self.opening())?;
        if self.replayed > self.samples {
            writeln!(f, "  Saved inputs replayed: {}", Count(self.replayed - self.samples))?;
        }
        self.notes().iter().try_for_each(|remark| f.write_str(&wrap("  ", &escape(remark))))?;
        let oracles = coverage.oracles().map(|(name, count)| format!("{name} {}", Count(count)));
        list(f, "Cases per oracle", oracles)?;
        classes(f, coverage)?;
        let reached = coverage.marks().filter(|&(_, count)| count > 0);
        list(f, "Reached", reached.map(|(name, _)| name.to_owned()))?;
        let stages = self.unfinished.iter().map(|&Unfinished { stage, run, cases }| {
            format!("{} of {} in \"{stage}\"", Count(cases - run), plural(cases, "case"))
        });
        list(f, "Not reached", self.missed().chain(stages))?;
        self.enumerated.iter().try_for_each(|enumerated| enumerated.fmt(f))
    }
}

fn figures<'a>(extents: impl Iterator<Item = &'a Extent>) -> Option<String> {
    let figures: Vec<String> =
        extents.map(|it| format!("{} = {}", it.name, Count(it.most))).collect();
    (!figures.is_empty()).then(|| figures.join(", "))
}

fn worst(worst: &Worst, what: &str, unit: &str, places: usize) -> String {
    let Worst { used, limit, is_assumed, input } = worst;
    let note = if *is_assumed && limit.is_some() { " (assumed)" } else { "" };
    let limit = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    format!("Worst {what}: {used:.places$}{limit} {unit}{note}, on {input}")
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
    format!("Lines never reached: {}", shown.chain(more).collect::<Vec<_>>().join(", "))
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
