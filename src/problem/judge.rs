//! What a judge allows, and what it can say.

use std::fmt;
use std::time::Duration;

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
        })
    }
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
}
