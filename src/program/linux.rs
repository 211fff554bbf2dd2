//! What Linux adds to the base: an exact notice of a program's end, cheap snapshots from `/proc`,
//! and the end of processes that leave their group.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;
use std::{env, fs};

use rustix::io::retry_on_intr;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{
    Pid, PidfdFlags, Signal, WaitOptions, getpid, kill_process, pidfd_open, set_child_subreaper,
    waitpid,
};

use super::snapshot::{Snapshot, Wait};

/// An older kernel lacks the lists of children. `DECKCHECK_PORTABLE` turns all of this off.
static IS_USABLE: LazyLock<bool> = LazyLock::new(|| {
    env::var_os("DECKCHECK_PORTABLE").is_none() && Path::new("/proc/thread-self/children").exists()
});

/// A descriptor that becomes readable when the process ends.
pub(super) fn exit_notice(pid: Pid) -> Option<OwnedFd> {
    IS_USABLE.then(|| pidfd_open(pid, PidfdFlags::empty()).ok())?
}

/// Looks at `root` and all below it. If it `is_helper`, its own size does not count.
pub(super) fn snapshot(root: Pid, is_helper: bool) -> Option<Snapshot> {
    if !*IS_USABLE {
        return None;
    }
    let (mut snapshot, mut unseen, mut all_threads) = (Snapshot::default(), vec![root], Vec::new());
    while let Some(pid) = unseen.pop() {
        let stat = stat(&folder(pid));
        snapshot.cpu += stat.cpu;
        snapshot.written += figure(&folder(pid).join("io"), "wchar:").unwrap_or(0);
        if pid != root || !is_helper {
            snapshot.bytes = snapshot.bytes.max(stat.bytes);
        }
        all_threads.extend(threads(pid));
        unseen.extend(children(pid));
    }
    snapshot.awake = all_threads.iter().any(|thread| stat(thread).awake);
    for thread in all_threads.iter().filter(|_| !snapshot.awake) {
        let wait = Wait::of(&fs::read_to_string(thread.join("wchan")).unwrap_or_default());
        snapshot.wait = snapshot.wait.max(wait);
        if wait.is_on_a_pipe() {
            let sleeps = figure(&thread.join("status"), "voluntary_ctxt_switches:");
            *snapshot.turn.get_or_insert(0) += sleeps.unwrap_or(0);
        }
    }
    snapshot.turn = snapshot.turn.filter(|_| snapshot.wait.is_on_a_pipe());
    Some(snapshot)
}

/// Processes that leave their group. As orphans they become our children, and so can be ended.
pub(super) struct Strays {
    /// Children that we had before, which are not ours to end.
    earlier: Vec<Pid>,
}

impl Strays {
    pub(super) fn adopt() -> Option<Self> {
        let is_adopting = *IS_USABLE && set_child_subreaper(Some(getpid())).is_ok();
        is_adopting.then(|| Self { earlier: children(getpid()) })
    }

    /// Ends them all, but for the `spared`. No run may be under way.
    pub(super) fn sweep(&self, spared: &[Pid]) {
        // Each one that ends may orphan more.
        loop {
            let mut strays = children(getpid());
            strays.retain(|pid| !self.earlier.contains(pid) && !spared.contains(pid));
            let ended = strays.into_iter().filter(|&stray| end(stray)).count();
            if ended == 0 {
                return;
            }
        }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        self.sweep(&[]);
    }
}

fn end(child: Pid) -> bool {
    kill_process(child, Signal::KILL).is_ok()
        && retry_on_intr(|| waitpid(Some(child), WaitOptions::empty())).is_ok()
}

fn figure(file: &Path, label: &str) -> Option<u64> {
    let text = fs::read_to_string(file).ok()?;
    text.lines().find_map(|line| line.strip_prefix(label))?.trim().parse().ok()
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder(pid).join("task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

fn children(pid: Pid) -> Vec<Pid> {
    let lists = threads(pid).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    let numbers: String = lists.collect();
    numbers.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// What the `stat` file of one process or thread says. One that is gone has used nothing.
fn stat(folder: &Path) -> Snapshot {
    // Numbered as in proc_pid_stat(5).
    const STATE: usize = 3;
    const TIMES: [usize; 4] = [14, 15, 16, 17];
    const RESIDENT_PAGES: usize = 24;
    let line = fs::read(folder.join("stat")).unwrap_or_default();
    // The name, in brackets, may hold anything.
    let rest = String::from_utf8_lossy(line.rsplit(|&it| it == b')').next().unwrap_or_default());
    let field = |number: usize| rest.split_whitespace().nth(number - STATE).unwrap_or_default();
    let figure = |number: usize| field(number).parse().unwrap_or(0);
    let ticks: u64 = TIMES.map(figure).iter().sum();
    let cpu = Duration::from_millis(1000 * ticks / clock_ticks_per_second());
    let bytes = figure(RESIDENT_PAGES) * page_size() as u64;
    Snapshot { cpu, bytes, awake: matches!(field(STATE), "R" | "D"), ..Snapshot::default() }
}
