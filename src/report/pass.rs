//! The report of a pass: what was covered, and what was not.

use std::fmt::{self, Display, Formatter};

use super::text::wrap;
use crate::harness::Coverage;
use crate::text::{Count, escape, plural};

/// The columns in which classes are listed.
const COLUMNS: usize = 3;

pub(crate) struct Pass<'a> {
    pub(crate) problem: &'a str,
    pub(crate) subject: &'a str,
    pub(crate) seed: u64,
    /// The number of saved inputs that were run.
    pub(crate) replayed: u64,
    /// A line that states an outside program's limits.
    pub(crate) limits: Option<&'a str>,
    pub(crate) coverage: Coverage,
    pub(crate) enumerated: Option<Enumerated>,
}

/// What an exhaustive run compared.
pub(crate) struct Enumerated {
    pub(crate) comparisons: u64,
    pub(crate) covered: &'static [&'static str],
    pub(crate) not_covered: &'static [&'static str],
}

impl Display for Pass<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { problem, seed, coverage, .. } = self;
        let (subject, cases) = (escape(self.subject), plural(coverage.cases(), "case"));
        writeln!(f, "{problem}: accepted: {subject} passed {cases} (seed {seed})")?;
        if self.replayed > 0 {
            writeln!(f, "  Saved inputs replayed: {}", Count(self.replayed))?;
        }
        if let Some(limits) = self.limits {
            writeln!(f, "  {limits}")?;
        }
        let oracles = coverage.oracles().map(|(name, count)| format!("{name} {}", Count(count)));
        writeln!(f, "  Cases per oracle: {}", oracles.collect::<Vec<_>>().join(", "))?;
        classes(f, coverage)?;
        self.enumerated.iter().try_for_each(|enumerated| enumerated.fmt(f))
    }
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
