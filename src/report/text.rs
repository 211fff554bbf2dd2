//! Passes, explanations and the catalogue of faults, as terminal text.

use crate::harness::Coverage;
use crate::problem::{Explanation, Problem};
use crate::text::{Count, escape};

const WIDTH: usize = 80;

/// The columns in which classes are listed.
const COLUMNS: usize = 3;

/// What an exhaustive run compared.
pub(crate) struct Enumerated {
    pub(crate) comparisons: u64,
    pub(crate) covered: &'static [&'static str],
    pub(crate) not_covered: &'static [&'static str],
}

/// The cases per oracle and per class.
pub(crate) fn coverage(coverage: &Coverage) -> String {
    let oracles = coverage.oracles().map(|(name, count)| format!("{name} {}", Count(count)));
    let mut text = format!("  Cases per oracle: {}\n", oracles.collect::<Vec<_>>().join(", "));

    let digits = Count(coverage.cases()).to_string().len();
    let cell = |(name, count): (&str, u64)| format!("  {:>digits$} {name}", Count(count));
    let cells: Vec<String> = coverage.classes().map(cell).collect();
    if !cells.is_empty() {
        text += "  Cases per class:\n";
    }
    let mut rows = vec![String::from("  "); cells.len().div_ceil(COLUMNS)];
    for column in cells.chunks(rows.len().max(1)) {
        let width = column.iter().map(String::len).max().unwrap_or_default();
        rows.iter_mut().zip(column).for_each(|(row, cell)| *row += &format!("{cell:width$}"));
    }
    text.extend(rows.iter().map(|row| format!("{}\n", row.trim_end())));
    text
}

pub(crate) fn enumerated(run: &Enumerated) -> String {
    let list = |items: &[&str]| items.iter().map(|it| wrap("    - ", it)).collect::<String>();
    format!(
        "  Enumerated, in {} comparisons:\n{}  Not enumerated:\n{}",
        Count(run.comparisons),
        list(run.covered),
        list(run.not_covered),
    )
}

pub(crate) fn explanation(explanation: &Explanation) -> String {
    let steps = explanation.steps.iter().map(|step| wrap("  ", &escape(step)));
    format!("{}\n{}", escape(&explanation.title), steps.collect::<String>())
}

pub(crate) fn faults<P: Problem>() -> String {
    let width = P::FAULTS.iter().map(|fault| fault.name.len()).max().unwrap_or_default();
    let rows = P::FAULTS.iter().map(|fault| {
        format!("  {:width$}  {:13}  {}\n", fault.name, fault.verdict, fault.description)
    });
    format!("{}\n{}", P::NAME, rows.collect::<String>())
}

/// Breaks `text` between words. The first line starts with `lead`, and the others hang below it.
fn wrap(lead: &str, text: &str) -> String {
    let (mut wrapped, mut line) = (String::new(), lead.to_owned());
    for word in text.split_inclusive(' ') {
        if line.len() + word.trim_end().len() > WIDTH {
            wrapped += &format!("{}\n", line.trim_end());
            line = " ".repeat(lead.len() + 2);
        }
        line += word;
    }
    wrapped + &line + "\n"
}
