//! What a running program uses, by the means that every Unix has.

use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::Pid;

/// A program and its descendants at one moment.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Snapshot {
    /// The CPU time of them all.
    pub(super) cpu: Duration,
    /// The resident size of the largest. A sum would count shared pages twice.
    pub(super) bytes: u64,
    /// Whether any thread runs, or waits for a CPU or the disk.
    pub(super) awake: bool,
    pub(super) wait: Wait,
    /// While it waits on a pipe, a number that is another for each such wait, if that is known.
    pub(super) turn: Option<u64>,
    /// The bytes that they have written, or 0 if that is not known.
    pub(super) written: u64,
    /// Whether this took a run of `ps`.
    pub(super) is_costly: bool,
}

/// What a program that is not awake waits for. Of its threads' waits, the latest here counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wait {
    #[default]
    Unknown,
    Input,
    Room,
    Timer,
}

impl Wait {
    /// By the function of the kernel in which a thread sleeps.
    pub(super) fn of(function: &str) -> Self {
        match function {
            _ if function.contains("nanosleep") => Self::Timer,
            _ if function.contains("pipe_write") => Self::Room,
            _ if function.contains("pipe") => Self::Input,
            _ => Self::Unknown,
        }
    }

    pub(super) fn is_on_a_pipe(self) -> bool {
        matches!(self, Self::Input | Self::Room)
    }
}

/// Asks `ps` about the group of `leader`. If that `is_helper`, its own size does not count.
///
/// Without `ps` a program seems to sleep, and so is still ended in time.
pub(super) fn from_ps(leader: Pid, is_helper: bool) -> Snapshot {
    let mut ps = Command::new("ps");
    ps.arg("-A").env("LC_ALL", "C").stdin(Stdio::null());
    for column in ["pid=", "pgid=", "rss=", "state=", "time=", "wchan="] {
        ps.args(["-o", column]);
    }
    let table = ps.output().map(|ps| ps.stdout).unwrap_or_default();
    read_table(&String::from_utf8_lossy(&table), &leader.as_raw_nonzero().to_string(), is_helper)
}

fn read_table(table: &str, leader: &str, is_helper: bool) -> Snapshot {
    let mut snapshot = Snapshot { is_costly: true, ..Snapshot::default() };
    for row in table.lines() {
        let cells: Vec<&str> = row.split_whitespace().collect();
        let [pid, group, kib, state, time, ref function @ ..] = cells[..] else { continue };
        if group != leader {
            continue;
        }
        // Linux writes 00:01:02, and macOS 1:02.00.
        let parts = time.split(':').map(|part| part.parse().unwrap_or(0.0));
        let seconds = parts.fold(0.0, |total: f64, part: f64| total * 60.0 + part);
        snapshot.cpu += Duration::try_from_secs_f64(seconds).unwrap_or_default();
        if pid != leader || !is_helper {
            snapshot.bytes = snapshot.bytes.max(kib.parse().unwrap_or(0) * 1024);
        }
        snapshot.awake |= state.starts_with(['R', 'D', 'U']);
        snapshot.wait = snapshot.wait.max(Wait::of(&function.concat()));
    }
    snapshot
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_spellings_of_ps_are_read() {
        let table =
            "  7 7 9000 Ss 00:01:02 pipe_read\n 8 7 2048 R+ 0:00.25\n 9 9 99999 R 5:00.00\n";
        let cpu = Duration::from_millis(62_250);
        assert_eq!(
            read_table(table, "7", true),
            Snapshot {
                cpu,
                bytes: 2 << 20,
                awake: true,
                wait: Wait::Input,
                turn: None,
                written: 0,
                is_costly: true
            }
        );
    }
}
