//! One run of a process: watched until it ends or passes a limit, and then gone with its group.

use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{read, retry_on_intr};
use rustix::process::{Pid, PidfdFlags, WaitOptions, kill_process_group, pidfd_open, waitpgid};
use wait4::{ResUse, Wait4};

use super::tree;
use crate::harness::Halt;

/// How often a running process is looked at.
const TICK: Duration = Duration::from_millis(20);

/// The bytes of standard error that are kept, from its end.
const STDERR_KEPT: usize = 256 << 10;

/// What a run may use.
pub(super) struct Allowance {
    /// CPU time.
    pub(super) time: Duration,
    pub(super) memory_mib: Option<u64>,
    /// Bytes of standard output.
    pub(super) output: usize,
}

impl Allowance {
    /// How long a process may sleep. Waiting for a busy CPU is not sleep.
    pub(super) fn sleep(&self) -> Duration {
        (2 * self.time).max(Duration::from_millis(500))
    }

    /// The limit that these figures pass, if any.
    pub(super) fn passed_by(&self, cpu: Duration, bytes: u64) -> Option<Limit> {
        let is_over = |mib: u64| bytes > mib << 20;
        let memory = self.memory_mib.is_some_and(is_over).then_some(Limit::Memory);
        memory.or((cpu > self.time).then_some(Limit::Time))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Limit {
    Time,
    Sleep,
    Memory,
    Output,
}

/// How a process ended, and what it used.
pub(super) struct Usage {
    pub(super) status: ExitStatus,
    pub(super) cpu: Duration,
    pub(super) peak_bytes: u64,
}

impl From<ResUse> for Usage {
    fn from(ResUse { status, rusage }: ResUse) -> Self {
        Self { status, cpu: rusage.utime + rusage.stime, peak_bytes: rusage.maxrss }
    }
}

pub(super) struct Run {
    /// The limit for which it was killed.
    pub(super) killed: Option<Limit>,
    pub(super) usage: Usage,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
    /// Whether a process that left the group still holds a pipe.
    pub(super) left_strays: bool,
}

/// Runs `command` in a group of its own. If it `is_helper`, its own size does not count.
pub(super) fn run(
    mut command: Command,
    allowance: &Allowance,
    is_helper: bool,
    stop: &AtomicBool,
) -> Result<Run, Halt> {
    command.process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().map_err(|error| cannot_run(&command, error))?;
    let group = Pid::from_child(&child);
    let mut pipes = Pipes::of(&mut child, allowance.output);
    let killed = watch(group, &mut pipes, allowance, is_helper, stop);

    // Until the leader is reaped, no other process can have the group's number.
    _ = kill_process_group(group, rustix::process::Signal::KILL);
    _ = child.kill();
    let usage = child.wait4()?.into();
    while retry_on_intr(|| waitpgid(group, WaitOptions::empty())).is_ok() {}

    let killed = killed?;
    pipes.drain()?;
    let Pipes { ends, kept: [stdout, stderr], .. } = pipes;
    let killed = killed.or((stdout.len() > allowance.output).then_some(Limit::Output));
    Ok(Run { killed, usage, stdout, stderr, left_strays: ends.iter().any(Option::is_some) })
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

/// Reads the pipes until the process ends, or gives the limit that it passes first.
fn watch(
    pid: Pid,
    pipes: &mut Pipes,
    allowance: &Allowance,
    is_helper: bool,
    stop: &AtomicBool,
) -> Result<Option<Limit>, Halt> {
    let exit = pidfd_open(pid, PidfdFlags::empty()).map_err(io::Error::from)?;
    let (mut looked, mut asleep) = (Instant::now(), Duration::ZERO);
    loop {
        if stop.load(Relaxed) {
            return Err(Halt::Interrupted);
        }
        if pipes.read(Some(&exit), TICK)?.exited {
            return Ok(None);
        }
        if pipes.is_flooded() {
            return Ok(Some(Limit::Output));
        }
        if looked.elapsed() >= TICK {
            looked = Instant::now();
            let sample = tree::sample(pid, is_helper);
            asleep += if sample.awake { Duration::ZERO } else { TICK };
            let overslept = (asleep > allowance.sleep()).then_some(Limit::Sleep);
            if let Some(limit) = allowance.passed_by(sample.cpu, sample.bytes).or(overslept) {
                return Ok(Some(limit));
            }
        }
    }
}

/// Standard output and standard error: their ends while they are open, and what is kept of them.
struct Pipes {
    ends: [Option<OwnedFd>; 2],
    kept: [Vec<u8>; 2],
    most_output: usize,
}

struct Events {
    read: bool,
    exited: bool,
}

impl Pipes {
    fn of(child: &mut Child, most_output: usize) -> Self {
        let ends = [child.stdout.take().map(Into::into), child.stderr.take().map(Into::into)];
        Self { ends, kept: Default::default(), most_output }
    }

    fn is_flooded(&self) -> bool {
        self.kept[0].len() > self.most_output
    }

    /// Waits at most `patience` for anything to happen, and reads once from each ready pipe.
    fn read(&mut self, exit: Option<&OwnedFd>, patience: Duration) -> io::Result<Events> {
        let sources = [self.ends[0].as_ref(), self.ends[1].as_ref(), exit];
        let mut polled: Vec<_> =
            sources.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        let patience = Timespec { tv_sec: 0, tv_nsec: patience.subsec_nanos().into() };
        retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
        let mut polled = polled.iter().map(PollFd::revents);
        let [out, err, exit] =
            sources.map(|fd| fd.and_then(|_| polled.next()).unwrap_or(PollFlags::empty()));

        for ((end, kept), events) in self.ends.iter_mut().zip(&mut self.kept).zip([out, err]) {
            if let Some(fd) = end.as_ref().filter(|_| events.contains(PollFlags::IN)) {
                kept.reserve(64 << 10);
                retry_on_intr(|| read(fd, spare_capacity(kept)))?;
            } else if !events.is_empty() {
                *end = None;
            }
        }
        let stderr = &mut self.kept[1];
        if stderr.len() > 2 * STDERR_KEPT {
            stderr.drain(..stderr.len() - STDERR_KEPT);
        }
        Ok(Events { read: !(out | err).is_empty(), exited: !exit.is_empty() })
    }

    /// Takes what the pipes hold. The rounds are counted, since a stray may write for ever.
    fn drain(&mut self) -> io::Result<()> {
        for _ in 0..64 {
            let is_open = self.ends.iter().any(Option::is_some);
            if !is_open || self.is_flooded() || !self.read(None, Duration::ZERO)?.read {
                break;
            }
        }
        Ok(())
    }
}
