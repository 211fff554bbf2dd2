//! One run of a process: watched until it ends or passes a limit, and then gone with its group.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process_group, test_kill_process_group,
    waitid, waitpgid,
};
use wait4::{ResUse, Wait4};

#[cfg(target_os = "linux")]
use super::linux::{exit_notice, snapshot};
use super::pipes::Pipes;
use super::snapshot::{Snapshot, from_ps};
use crate::harness::Halt;

/// How often a running process is looked at: in `/proc`, and with `ps`, which costs far more.
const TICK: Duration = Duration::from_millis(20);
const PS_TICK: Duration = Duration::from_millis(100);

/// The first wait for the end of a process whose pipes have closed. Each next one is twice as long.
const FIRST_WAIT: Duration = Duration::from_micros(20);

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
    Memory,
    Output,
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
    /// A file that it made in its folder.
    pub(crate) left_file: Option<std::ffi::OsString>,
}

impl Run {
    pub(crate) fn limit_passed(&self, allowance: &Allowance) -> Option<Limit> {
        self.killed.or_else(|| allowance.passed_by(self.usage.cpu, self.usage.peak_bytes))
    }

    pub(crate) fn succeeded(&self) -> bool {
        self.killed.is_none() && self.usage.status.success()
    }
}

/// Runs `command` in a group of its own, whose number is in `group_file` meanwhile. If it
/// `is_helper`, its own size does not count.
pub(super) fn run(
    mut command: Command,
    allowance: &Allowance,
    is_helper: bool,
    group_file: &File,
    should_stop: &dyn Fn() -> bool,
) -> Result<Run, Halt> {
    // Without this note the program would only outlive our own violent death.
    let note = |group: u32| _ = group_file.write_all_at(format!("{group:10}").as_bytes(), 0);
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| cannot_run(&command, error))?;
    note(child.id());
    let group = Pid::from_child(&child);
    let mut pipes = Pipes::of(&mut child, allowance.output);
    let mut last = Snapshot::default();
    let killed = watch(group, &mut pipes, allowance, is_helper, should_stop, &mut last);

    // Until the leader is reaped, no other process can have the group's number.
    _ = kill_process_group(group, Signal::KILL);
    _ = child.kill();
    note(0);
    let mut usage = Usage::from(child.wait4()?);
    wait_for_the_rest(group);

    let killed = killed?;
    if killed.is_some() {
        // What a killed leader reports leaves out its children.
        (usage.cpu, usage.peak_bytes) = (last.cpu.max(usage.cpu), last.bytes);
    }
    pipes.drain()?;
    let killed = killed.or(pipes.is_flooded().then_some(Limit::Output));
    let (left_strays, [stdout, stderr]) = (pipes.is_open(), pipes.kept);
    Ok(Run {
        killed,
        usage,
        stdout,
        stderr,
        left_strays,
        has_read: true,
        is_metered: is_helper,
        left_file: None,
    })
}

/// Reaps those of a killed group that are our children, and gives the others a moment to die.
fn wait_for_the_rest(group: Pid) {
    const MOST_WAITS: usize = 200;
    while retry_on_intr(|| waitpgid(group, WaitOptions::empty())).is_ok() {}
    for _ in 0..MOST_WAITS {
        if test_kill_process_group(group).is_err() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn cannot_run(command: &Command, error: io::Error) -> io::Error {
    let name = command.get_program();
    let reason = match error.kind() {
        ErrorKind::NotFound if name.as_encoded_bytes().contains(&b'/') => error.to_string(),
        ErrorKind::NotFound if std::path::Path::new(name).is_file() => {
            format!("it is not in PATH. For the file in this folder, write ./{}", name.display())
        }
        ErrorKind::NotFound => "it is not installed, or not in PATH".to_owned(),
        _ => error.to_string(),
    };
    io::Error::new(error.kind(), format!("cannot run `{}`: {reason}", name.display()))
}

/// Reads the pipes until the process ends, or gives the limit that it passes first. The `last`
/// snapshot of it is kept.
fn watch(
    pid: Pid,
    pipes: &mut Pipes,
    allowance: &Allowance,
    is_helper: bool,
    should_stop: &dyn Fn() -> bool,
    last: &mut Snapshot,
) -> Result<Option<Limit>, Halt> {
    let notice = exit_notice(pid);
    let (mut looked, mut tick) = (Instant::now(), TICK);
    let (mut asleep, mut last_wait) = (Duration::ZERO, FIRST_WAIT);
    loop {
        if should_stop() {
            return Err(Halt::Interrupted);
        }
        if notice.is_some() || pipes.is_open() {
            pipes.read(notice.as_ref(), TICK)?;
        } else {
            std::thread::sleep(last_wait);
            last_wait = TICK.min(2 * last_wait);
        }
        if has_ended(pid)? {
            return Ok(None);
        }
        if pipes.is_flooded() {
            return Ok(Some(Limit::Output));
        }
        if looked.elapsed() >= tick {
            *last = snapshot(pid, is_helper).unwrap_or_else(|| {
                tick = PS_TICK;
                from_ps(pid, is_helper)
            });
            looked = Instant::now();
            if !last.awake {
                asleep += tick;
            }
            let overslept = (asleep > allowance.sleep()).then_some(Limit::Sleep);
            if let Some(limit) = allowance.passed_by(last.cpu, last.bytes).or(overslept) {
                return Ok(Some(limit));
            }
        }
    }
}

/// Asks without reaping the process.
fn has_ended(pid: Pid) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(retry_on_intr(|| waitid(WaitId::Pid(pid), options))?.is_some())
}

#[cfg(not(target_os = "linux"))]
fn exit_notice(_pid: Pid) -> Option<std::os::fd::OwnedFd> {
    None
}

#[cfg(not(target_os = "linux"))]
fn snapshot(_root: Pid, _is_helper: bool) -> Option<Snapshot> {
    None
}
