//! What a run may use, and what came of it.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use rustix::process::Signal;
use wait4::ResUse;

/// What a run may use.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// CPU time.
    pub(crate) time: Duration,
    /// Resident bytes.
    pub(crate) memory: Option<u64>,
    /// Bytes of standard output.
    pub(crate) output: usize,
}

impl Allowance {
    /// How long a process may sleep. Waiting for a busy CPU is not sleep.
    pub(crate) fn sleep(&self) -> Duration {
        (2 * self.time).max(Duration::from_millis(500))
    }

    /// The limit that these figures pass, if any.
    pub(crate) fn passed_by(&self, cpu: Duration, bytes: u64) -> Option<Limit> {
        if self.memory.is_some_and(|most| bytes > most) {
            Some(Limit::Memory)
        } else {
            (cpu > self.time).then_some(Limit::Time)
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Limit {
    Time,
    Sleep,
    /// It waits for the other side of a talk, which waits for it.
    Deadlock,
    /// The same, where it waits to write: too much is unread.
    Clog,
    Memory,
    Output,
    /// The other side of a talk has failed, which settles it.
    Moot,
}

/// How a process ended, and what it used.
pub(crate) struct Usage {
    pub(crate) status: ExitStatus,
    pub(crate) cpu: Duration,
    pub(crate) peak_bytes: u64,
}

impl From<ResUse> for Usage {
    fn from(ResUse { status, rusage }: ResUse) -> Self {
        Self { status, cpu: rusage.utime + rusage.stime, peak_bytes: rusage.maxrss }
    }
}

/// A helper's report: the raw status, microseconds and bytes.
impl From<[u64; 3]> for Usage {
    fn from([status, micros, peak_bytes]: [u64; 3]) -> Self {
        let status = ExitStatus::from_raw(status as i32);
        Self { status, cpu: Duration::from_micros(micros), peak_bytes }
    }
}

pub(crate) struct Run {
    /// The limit for which it was killed.
    pub(crate) killed: Option<Limit>,
    pub(crate) usage: Usage,
    pub(crate) stdout: Vec<u8>,
    pub(crate) stderr: Vec<u8>,
    /// Whether a process that left the group still holds a pipe.
    pub(crate) left_strays: bool,
    /// Whether it read any of its standard input.
    pub(crate) has_read: bool,
    /// Whether its peak size is its own for certain.
    pub(crate) is_metered: bool,
    /// Whether a server forked it, so that it had no start of its own.
    pub(crate) is_a_fork: bool,
    /// Whether it was to write its output to a file, and made none.
    pub(crate) lacks_its_file: bool,
    /// A file that it made in its folder.
    pub(crate) left_file: Option<OsString>,
}

impl Run {
    pub(crate) fn limit_passed(&self, allowance: &Allowance) -> Option<Limit> {
        self.killed.or_else(|| allowance.passed_by(self.usage.cpu, self.usage.peak_bytes))
    }

    pub(crate) fn has_segfaulted(&self) -> bool {
        self.usage.status.signal() == Some(Signal::SEGV.as_raw())
    }

    /// Whether any of these signs stands on its standard error.
    pub(crate) fn says(&self, signs: &[&str]) -> bool {
        let said = String::from_utf8_lossy(&self.stderr);
        signs.iter().any(|sign| said.contains(sign))
    }

    pub(crate) fn succeeded(&self) -> bool {
        self.killed.is_none() && self.usage.status.success()
    }
}
