//! One process: started in a group of its own, looked at, and then gone with that group.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, WaitOptions, kill_process, kill_process_group,
    test_kill_process_group, waitid, waitpgid,
};
use wait4::Wait4;

use super::cache::COPYING;
use super::forks::Server;
#[cfg(target_os = "linux")]
use super::linux::{exit_notice, snapshot};
use super::pipes::{self, Pipes};
use super::run::{Allowance, Limit, Run, Usage};
use super::snapshot::{Snapshot, from_ps};

/// What the file of a group holds while a program may have started, and its number is not yet known.
pub(super) const STARTING: u32 = 1;

/// What a process is held to, and how it is followed.
pub(super) struct Terms<'a> {
    pub(super) allowance: Allowance,
    /// Whether the command is the meter's, whose own size does not count.
    pub(super) is_metered: bool,
    /// Holds the number of its group while it runs.
    pub(super) group_file: &'a File,
    pub(super) outlet: Outlet,
    /// The exit statuses that are no failure.
    pub(super) good_statuses: &'a [i32],
}

/// Where its output goes, which is how a flood is seen.
pub(super) enum Outlet {
    Pipe,
    File(PathBuf),
    /// Straight to the other side of a talk.
    Wire,
}

/// How a process is started.
pub(super) enum Start<'a> {
    Command(Box<Command>),
    Fork { server: &'a mut Server, input: &'a File, folder: &'a Path, arguments: Vec<&'a OsString> },
}

/// Who can tell how a process has ended.
enum Parent<'a> {
    Us(Child),
    /// With its report, once that has come.
    Server(&'a Server, Option<Usage>),
}

pub(super) struct Process<'a> {
    /// It leads a group of this number.
    pid: Pid,
    parent: Parent<'a>,
    pub(super) terms: Terms<'a>,
    pub(super) pipes: Pipes,
    /// Becomes readable when it ends, where the system offers that.
    pub(super) notice: Option<OwnedFd>,
    pub(super) last: Snapshot,
    pub(super) state: State,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum State {
    Running,
    Succeeded,
    Failed,
    /// It is to be killed.
    Over(Limit),
}

/// Without this note a program would only outlive our own violent death.
fn note(group_file: &File, group: u32) {
    _ = group_file.write_all_at(format!("{group:10}").as_bytes(), 0);
}

impl<'a> Process<'a> {
    pub(super) fn spawn(start: Start<'a>, terms: Terms<'a>) -> io::Result<Self> {
        note(terms.group_file, STARTING);
        let (pid, ends, notice, parent) = match start {
            Start::Command(mut command) => {
                command.process_group(0).stderr(Stdio::piped());
                let _copying = COPYING.read();
                let mut child = command.spawn().map_err(|error| cannot_run(&command, error))?;
                let ends =
                    [child.stdout.take().map(Into::into), child.stderr.take().map(Into::into)];
                let pid = Pid::from_child(&child);
                (pid, ends, exit_notice(pid), Parent::Us(child))
            }
            Start::Fork { server, input, folder, arguments } => {
                let notice = server.notice()?;
                let (pid, ends) = server.fork(input, folder, arguments.into_iter())?;
                (pid, ends.map(Some), Some(notice), Parent::Server(server, None))
            }
        };
        note(terms.group_file, pid.as_raw_pid() as u32);
        let pipes = Pipes::new(ends, terms.allowance.output);
        Ok(Self {
            pid,
            parent,
            terms,
            pipes,
            notice,
            last: Snapshot::default(),
            state: State::Running,
        })
    }

    /// Finds out whether it has ended or floods its output, without reaping a child of ours.
    pub(super) fn update(&mut self) -> io::Result<()> {
        let ending = match &mut self.parent {
            Parent::Us(_) => {
                let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
                retry_on_intr(|| waitid(WaitId::Pid(self.pid), options))?.map(|it| it.exit_status())
            }
            Parent::Server(server, usage) => {
                if pipes::read(&mut [], &[self.notice.as_ref()], Duration::ZERO)? {
                    *usage = Some(server.usage()?);
                }
                usage.as_ref().map(|it| it.status.code())
            }
        };
        self.state = match ending {
            Some(Some(status)) if self.terms.good_statuses.contains(&status) => State::Succeeded,
            Some(_) => State::Failed,
            None if self.pipes.is_flooded() => State::Over(Limit::Output),
            None => State::Running,
        };
        Ok(())
    }

    /// Takes a new snapshot, holds it to the limits, and gives the one before.
    pub(super) fn look(&mut self) -> Snapshot {
        let Terms { allowance, is_metered, ref outlet, .. } = self.terms;
        let now = snapshot(self.pid, is_metered).unwrap_or_else(|| from_ps(self.pid, is_metered));
        let written = match outlet {
            Outlet::Pipe => 0,
            Outlet::File(file) => file.metadata().map_or(0, |it| it.len()),
            Outlet::Wire => now.written,
        };
        let flood = (written > allowance.output as u64).then_some(Limit::Output);
        self.state =
            allowance.passed_by(now.cpu, now.bytes).or(flood).map_or(self.state, State::Over);
        std::mem::replace(&mut self.last, now)
    }

    /// Kills what is left of it. If it was still running, its run is moot.
    pub(super) fn end(mut self) -> io::Result<Run> {
        // While the leader is not reaped or any member lives, no other group can have the number.
        _ = kill_process_group(self.pid, Signal::KILL);
        note(self.terms.group_file, 0);
        let is_a_fork = matches!(self.parent, Parent::Server(..));
        let mut usage = match self.parent {
            Parent::Us(mut child) => {
                _ = child.kill();
                child.wait4()?.into()
            }
            Parent::Server(_, Some(usage)) => usage,
            Parent::Server(server, None) => {
                _ = kill_process(self.pid, Signal::KILL);
                server.usage()?
            }
        };
        wait_for_the_rest(self.pid);

        let killed = match self.state {
            State::Over(limit) => Some(limit),
            State::Running => Some(Limit::Moot),
            State::Succeeded | State::Failed => None,
        };
        if killed.is_some() {
            // What a killed leader reports leaves out its children.
            (usage.cpu, usage.peak_bytes) = (self.last.cpu.max(usage.cpu), self.last.bytes);
        }
        self.pipes.drain()?;
        let killed = killed.or(self.pipes.is_flooded().then_some(Limit::Output));
        let (left_strays, [stdout, stderr]) = (self.pipes.is_open(), self.pipes.kept);
        Ok(Run {
            killed,
            usage,
            stdout,
            stderr,
            left_strays,
            has_read: true,
            is_metered: self.terms.is_metered,
            is_a_fork,
            lacks_its_file: false,
            left_file: None,
        })
    }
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

#[cfg(not(target_os = "linux"))]
fn exit_notice(_pid: Pid) -> Option<OwnedFd> {
    None
}

#[cfg(not(target_os = "linux"))]
fn snapshot(_root: Pid, _is_helper: bool) -> Option<Snapshot> {
    None
}
