//! Python, started once. A *server* (`forks.py`) loads a script's imports, and forks for each run.
//!
//! A fork is only a quicker way to learn what a fresh process would do. So a fresh one repeats some
//! runs and every failure, and if the two ever differ, no more forks are made.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IoSlice, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use parking_lot::Mutex;
use rustix::net::{SendAncillaryBuffer, SendAncillaryMessage, SendFlags, sendmsg};
use rustix::process::{Pid, Signal, kill_process_group};

use super::Built;
use super::cache::COPYING;
use super::run::Usage;
use crate::problem::Technique;

const SERVER: &str = include_str!("forks.py");

/// A script that is run no more often than this is not worth a server.
const FRESH_RUNS: u64 = 1;

/// The first fork is repeated by a fresh process, and then each whose number is a power of this.
const AUDITS_APART: u64 = 16;

/// All forks of one server hash strings alike, so after this many it gives way to another.
const MOST_FORKS: u32 = 1000;

/// How long a server may take over its imports, or any other reply that is due.
const PATIENCE: Duration = Duration::from_secs(10);

/// What is known of the forks of one Python script.
#[derive(Default)]
pub(super) struct Script {
    /// Whether it is a traced build, whose outputs never count.
    is_a_probe: bool,
    runs: AtomicU64,
    /// The forks that have failed, and those that have succeeded.
    endings: [AtomicU64; 2],
    is_distrusted: AtomicBool,
}

impl Script {
    pub(super) fn of_a_probe() -> Self {
        Self { is_a_probe: true, runs: FRESH_RUNS.into(), ..Self::default() }
    }

    /// Counts a fork, and says whether a fresh process should repeat it. That is ever more rare.
    pub(super) fn is_audited(&self, has_succeeded: bool) -> bool {
        let count = self.endings[usize::from(has_succeeded)].fetch_add(1, Relaxed) + 1;
        !self.is_a_probe && AUDITS_APART.pow(count.ilog(AUDITS_APART)) == count
    }

    pub(super) fn distrust(&self) {
        self.is_distrusted.store(true, Relaxed);
    }
}

/// The servers that are idle.
#[derive(Default)]
pub(crate) struct Forks {
    idle: Mutex<Vec<Server>>,
    /// While there are any of these, every run is fresh.
    bans: AtomicU64,
    has_forked: AtomicBool,
}

impl Forks {
    /// Whether a run that has just ended may have been a fork.
    pub(crate) fn are_in_use(&self) -> bool {
        self.has_forked.load(Relaxed)
    }

    /// Does some work in fresh processes only.
    pub(crate) fn without<T>(&self, work: impl FnOnce() -> T) -> T {
        self.ban();
        let result = work();
        self.bans.fetch_sub(1, Relaxed);
        result
    }

    /// Makes no more.
    pub(crate) fn ban(&self) {
        self.bans.fetch_add(1, Relaxed);
    }

    /// A server for a program, if that is a script whose next run should be a fork.
    pub(super) fn take(&self, program: &Built, folder: &Path) -> Option<Server> {
        let script = program.script.as_ref().filter(|it| !it.is_distrusted.load(Relaxed))?;
        let is_banned = self.bans.load(Relaxed) > 0 || !Technique::Forks.is_on();
        if is_banned || script.runs.fetch_add(1, Relaxed) < FRESH_RUNS {
            return None;
        }
        self.has_forked.store(true, Relaxed);
        let variables =
            program.variables.iter().flat_map(|(name, value)| [name.into(), value.clone()]);
        let words = Vec::from_iter(
            variables.chain([program.program.clone()]).chain(program.arguments.clone()),
        );
        let idle = self.idle.lock().extract_if(.., |it| it.words == words).next();
        idle.or_else(|| {
            Server::start(program, words, folder).inspect_err(|_| script.distrust()).ok()
        })
    }

    pub(super) fn put_back(&self, server: Server) {
        if server.forks < MOST_FORKS {
            self.idle.lock().push(server);
        }
    }

    #[cfg(target_os = "linux")]
    pub(super) fn servers(&self) -> Vec<Pid> {
        self.idle.lock().iter().map(|it| Pid::from_child(&it.process)).collect()
    }
}

/// It ends when it is dropped, or else when it finds its link closed.
pub(super) struct Server {
    /// The variables and the command that it stands for.
    words: Vec<OsString>,
    process: Child,
    link: UnixStream,
    forks: u32,
}

impl Server {
    fn start(program: &Built, words: Vec<OsString>, folder: &Path) -> io::Result<Self> {
        let (link, their_end) = UnixStream::pair()?;
        link.set_read_timeout(Some(PATIENCE))?;
        let (script, flags) = program.arguments.split_last().ok_or(io::ErrorKind::NotFound)?;
        let mut command = program.launcher(None)?;
        command.args(flags).args(["-c", SERVER]).arg(script).current_dir(folder).process_group(0);
        command.stdin(Stdio::null()).stdout(OwnedFd::from(their_end)).stderr(Stdio::null());
        let copying = COPYING.read();
        let server = Self { words, process: command.spawn()?, link, forks: 0 };
        drop((copying, command));
        match server.receive()? {
            [0] => Ok(server),
            _ => Err(io::ErrorKind::InvalidData.into()),
        }
    }

    /// Has the script run in a folder and a group of its own. Gives that, and its two outputs.
    pub(super) fn fork<'w>(
        &mut self,
        input: &File,
        folder: &'w Path,
        arguments: impl Iterator<Item = &'w OsString>,
    ) -> io::Result<(Pid, [OwnedFd; 2])> {
        let ((stdout, their_stdout), (stderr, their_stderr)) = (io::pipe()?, io::pipe()?);
        let words = [folder.as_os_str()].into_iter().chain(arguments.map(OsString::as_os_str));
        let words = words.map(OsStr::as_encoded_bytes).collect::<Vec<_>>().join(&0);
        let size = (words.len() as u64).to_ne_bytes();

        let streams = [input.as_fd(), their_stdout.as_fd(), their_stderr.as_fd()];
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(3))];
        let mut passed = SendAncillaryBuffer::new(&mut space);
        passed.push(SendAncillaryMessage::ScmRights(&streams));
        let request = [IoSlice::new(&size), IoSlice::new(&words)];
        sendmsg(&self.link, &request, &mut passed, SendFlags::empty())?;
        self.forks += 1;
        let [child] = self.receive()?;
        let child = i32::try_from(child).ok().and_then(Pid::from_raw);
        Ok((child.ok_or(io::ErrorKind::InvalidData)?, [stdout.into(), stderr.into()]))
    }

    /// Becomes readable when the fork has ended.
    pub(super) fn notice(&self) -> io::Result<OwnedFd> {
        self.link.as_fd().try_clone_to_owned()
    }

    /// Waits for the fork's end.
    pub(super) fn usage(&self) -> io::Result<Usage> {
        self.receive().map(Usage::from)
    }

    fn receive<const N: usize>(&self) -> io::Result<[u64; N]> {
        let mut words = [[0; 8]; N];
        (&self.link).read_exact(words.as_flattened_mut())?;
        Ok(words.map(u64::from_ne_bytes))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        _ = self.process.wait();
    }
}
