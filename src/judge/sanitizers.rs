//! What the sanitizers and the library's assertions say of a run.

use std::path::Path;

use crate::harness::{Lapse, Topic, Warning};
use crate::program::{BuildError, Run};
use crate::text::file::read_file;
use crate::text::on_one_line;

/// What stands before a finding: of UBSan, of ASan and of an assertion.
const UBSAN: &str = "runtime error: ";
const ASAN: &str = "ERROR: AddressSanitizer: ";
pub(super) const ASSERTION: &str = ": Assertion '";

/// Such a build needs far more room than a plain one, and an abort has been reported before.
const NO_FAULTS: [&str; 5] =
    ["stack-overflow", "ABRT", "allocation-size", "out-of-memory", "failed to allocate"];

/// ASan's names for an access to memory that is not the program's.
const BAD_ACCESSES: [&str; 7] = [
    "-overflow",
    "-underflow",
    "use-after",
    "double-free",
    "SEGV",
    "unknown-crash",
    "negative-size",
];

pub(super) fn lines_of(source: &Path) -> Vec<(u32, String)> {
    let text = read_file(source).unwrap_or_default();
    (1..).zip(String::from_utf8_lossy(&text).lines().map(|line| line.trim().to_owned())).collect()
}

/// That a program could not be built with them.
pub(super) fn unavailable(program: &str, error: &BuildError) -> Warning {
    let cause = match error {
        BuildError::Compile { message, .. } => on_one_line(message, 160),
        error => error.to_string(),
    };
    let message = format!(
        "{program} could not be built with the sanitizers, so a fault of memory in it cannot show: {cause}"
    );
    Warning::new(Topic::Build, message)
}

/// Each finding, with its line in the source.
pub(super) fn lapses(run: &Run, source: &Path) -> Vec<Lapse> {
    let own = format!("/{}:", source.file_name().unwrap_or_default().display());
    let said = String::from_utf8_lossy(&run.stderr);
    let lines: Vec<&str> = said.lines().collect();
    let finding = |(index, line): (usize, &&str)| {
        let (start, (_, rest)) =
            [UBSAN, ASAN, ASSERTION].into_iter().find_map(|it| Some((it, line.split_once(it)?)))?;
        let what = [" on address", " on unknown address"]
            .iter()
            .fold(rest, |what, tail| what.split(tail).next().unwrap_or_default());
        if NO_FAULTS.iter().any(|no| what.contains(no)) {
            return None;
        }
        let (what, is_of_memory) = match start {
            UBSAN => (what.to_owned(), is_out_of_bounds(what)),
            ASAN => (what.to_owned(), BAD_ACCESSES.iter().any(|it| what.contains(it))),
            _ => (format!("the library's assertion '{}", what.trim_end_matches('.')), false),
        };
        // UBSan names its own place, and the others have a stack below them.
        let places = &lines[index..if start == UBSAN { index + 1 } else { lines.len() }];
        let line = places
            .iter()
            .find_map(|it| it.split_once(&own)?.1.split([':', ' ']).next()?.parse().ok());
        let code = lines_of(source).into_iter().find(|it| Some(it.0) == line);
        let place = code.map_or("a library that it calls".to_owned(), |(number, code)| {
            format!("line {number}, `{}`", on_one_line(&code, 60))
        });
        Some(Lapse {
            is_of_memory,
            line,
            account: format!("in {place}: {}", on_one_line(&what, 120)),
        })
    };
    lines.iter().enumerate().filter_map(finding).collect()
}

/// The row after a matrix's last is not, by itself: `&a[N][0]` is how people write its end.
fn is_out_of_bounds(what: &str) -> bool {
    let parts = what.strip_prefix("index ").and_then(|it| it.split_once(" out of bounds for type"));
    parts.is_some_and(|(index, kind)| {
        !kind.split_once('[').is_some_and(|(_, sizes)| sizes.starts_with(&format!("{index}][")))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_index_is_out_of_bounds_unless_it_may_name_the_end_of_a_matrix() {
        let is_out = |index: i32, kind: &str| {
            super::is_out_of_bounds(&format!("index {index} out of bounds for type '{kind}'"))
        };
        assert!(is_out(5, "int [5]") && is_out(-1, "int[5][7]") && is_out(6, "int [5][7]"));
        assert!(!is_out(5, "int [5][7]") && !super::is_out_of_bounds("signed integer overflow"));
    }
}
