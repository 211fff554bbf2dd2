//! The report on a test pack, and the list of why each test is in it.

use std::path::Path;

use super::text::wrap;
use crate::campaign::pack::Column;
use crate::harness::pack::Pack;
use crate::problem::{Measurements, Verdict};
use crate::text::{escape, plural};

pub(crate) fn summary(pack: &Pack<'_>, folder: &Path, columns: &[Column]) -> String {
    let (problem, tests) = (pack.task.name(), plural(pack.tests.len() as u64, "test"));
    let mut text =
        escape(&format!("{problem}: {tests} in {} (seed {})", folder.display(), pack.seed)) + "\n";
    let missed = Vec::from_iter(pack.missed());
    if !missed.is_empty() {
        text += &wrap("  ", &escape(&format!("Not reached: {}", missed.join("; "))));
    }
    if !columns.is_empty() {
        text += &format!("\n{}\n", table(&pack.stems(), columns));
    }
    for column in columns {
        let fate = match column.kills() {
            0 => "survives: no input was found that it fails".to_owned(),
            kills => format!("fails {}", plural(kills as u64, "test")),
        };
        text += &format!("{} {fate}\n", escape(&column.program));
    }
    text
}

/// A row for each test, with each program's verdict and its seconds.
fn table(stems: &[String], columns: &[Column]) -> String {
    let cell = |&(verdict, time): &(Option<Verdict>, std::time::Duration)| {
        let word = match verdict {
            None => "unjudged".to_owned(),
            Some(Verdict::Accepted) => "ok".to_owned(),
            Some(verdict) => verdict.to_string(),
        };
        format!("{:.2} s {word}", time.as_secs_f64())
    };
    let mut all = vec![[&["test".to_owned()], stems].concat()];
    all.extend(
        columns
            .iter()
            .map(|it| [escape(&it.program)].into_iter().chain(it.cells.iter().map(cell)).collect()),
    );
    let mut rows = vec![String::new(); stems.len() + 1];
    for cells in all {
        let width = cells.iter().map(|it| it.chars().count()).max().unwrap_or_default();
        rows.iter_mut().zip(cells).for_each(|(row, cell)| *row += &format!("  {cell:width$}"));
    }
    rows.iter().map(|row| format!("{}\n", row.trim_end())).collect()
}

/// A line for each test: why it is there, and what it is like.
pub(crate) fn reasons(pack: &Pack<'_>) -> String {
    let lines = pack.stems().into_iter().zip(&pack.tests).map(|(stem, test)| {
        let kind = pack
            .task
            .measurements(&test.input)
            .and_then(Measurements::in_words)
            .map(|kind| format!(" [{kind}]"));
        escape(&format!("{stem}: {}{}", test.reasons.join("; "), kind.unwrap_or_default())) + "\n"
    });
    lines.collect()
}
