//! What a judge allows, and what it can say.

use std::fmt;
use std::time::Duration;

use crate::text::judged_lines;

/// What a judge says of a solution. It displays as in JSON: `wrong-answer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// No failure was found.
    Accepted,
    /// The output is not the right one.
    WrongAnswer,
    /// The output is right but for its inner spacing.
    PresentationError,
    /// The subject panicked, died of a signal, or ended with a status other than 0.
    RuntimeError,
    /// The subject used too much CPU time, or slept for too long.
    TimeLimit,
    /// The subject used too much memory.
    MemoryLimit,
    /// The subject printed far more than the answer needs.
    OutputLimit,
    /// A sanitizer has seen a fault in the subject, which this run happened to survive.
    UndefinedBehaviour,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::PresentationError => "presentation-error",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::UndefinedBehaviour => "undefined-behaviour",
        })
    }
}

/// How checkers, validators and interactors are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Protocol {
    #[default]
    Testlib,
    Kattis,
}

/// Which way a score is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Goal {
    Max,
    Min,
}

/// What one run of a program may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// CPU time.
    pub time: Duration,
    /// Memory, in MiB.
    pub memory_mib: u64,
}

/// The rules of a problem's judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Judge {
    /// The limits for every language but Java.
    pub limits: Limits,
    /// The limits for Java.
    pub java_limits: Limits,
    /// Whether the limits are a guess. Reports then say so.
    pub assumed: bool,
    /// The verdict on an output that differs in inner spacing alone.
    pub wrong_spacing: Verdict,
}

impl Judge {
    /// For a judge that publishes no limits: 1 s and 128 MiB, and no presentation error.
    pub const ASSUMED: Self = {
        let limits = Limits { time: Duration::from_secs(1), memory_mib: 128 };
        Self { limits, java_limits: limits, assumed: true, wrong_spacing: Verdict::WrongAnswer }
    };

    /// Judges an output. CRLF, blanks at the ends of lines and empty lines at the end all pass.
    pub fn compare(&self, expected: &str, actual: &[u8]) -> Verdict {
        match str::from_utf8(actual) {
            Ok(actual) if actual == expected => Verdict::Accepted,
            Ok(actual) if judged_lines(actual).eq(judged_lines(expected)) => Verdict::Accepted,
            Ok(actual) if differs_in_spacing(expected, actual) => self.wrong_spacing,
            _ => Verdict::WrongAnswer,
        }
    }
}

/// Whether blanks alone were added or dropped, and no number was split or joined by that.
fn differs_in_spacing(expected: &str, actual: &str) -> bool {
    fn pieces(text: &str) -> impl Iterator<Item = &[u8]> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.filter(|run| !run[0].is_ascii_whitespace())
    }
    pieces(expected).eq(pieces(actual))
}

#[cfg(test)]
mod tests {
    use super::Verdict::{Accepted, PresentationError, WrongAnswer};
    use super::*;

    #[test]
    fn outputs_are_compared_as_judges_compare_them() {
        let judge = Judge { wrong_spacing: PresentationError, ..Judge::ASSUMED };
        for (actual, verdict) in [
            (&b"#1: 1 2\n#2: 3\n"[..], Accepted),
            (b"#1: 1 2 \t\r\n#2: 3", Accepted),
            (b"#1: 1 2\n#2: 3\n\n \n", Accepted),
            (b"#1:1  2\n#2: 3\n", PresentationError),
            (b" #1: 1 2\n\n#2: 3\n", PresentationError),
            (b"#1: 1 2 #2: 3\n", PresentationError),
            (b"#1: 12\n#2: 3\n", WrongAnswer),
            (b"#1: 1 2\n", WrongAnswer),
            (b"#1: 1 2\n#2: 3\n4\n", WrongAnswer),
            (b"#1: 1 2\n#2: 3\xff\n", WrongAnswer),
            (b"", WrongAnswer),
        ] {
            assert_eq!(judge.compare("#1: 1 2\n#2: 3\n", actual), verdict, "{actual:?}");
        }
        assert_eq!(Judge::ASSUMED.compare("1 2\n", b"1  2\n"), WrongAnswer);
    }
}
