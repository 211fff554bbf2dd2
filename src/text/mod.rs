//! Text on its way in and out: decoding, scanning tokens, and showing them safely.

mod decode;
mod error;
pub(crate) mod file;
#[cfg(feature = "draft")]
pub(crate) mod folder;
#[cfg(feature = "draft")]
pub(crate) mod samples;
mod scanner;
mod show;

pub(crate) use decode::decode;
pub use error::ParseError;
pub(crate) use error::line_ends;
pub(crate) use scanner::is_plain_number;
pub use scanner::{Rules, Scanner};
pub(crate) use show::{Count, clip, escape, excerpt, is_abridged, on_one_line, plural};

/// The lines of an output as judges see them: without blanks at their ends, and without empty
/// lines after the last.
pub(crate) fn judged_lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_ascii_end().lines().map(str::trim_ascii_end)
}
