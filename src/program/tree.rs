//! Processes and their descendants, as `/proc` shows them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{
    Pid, Signal, WaitOptions, getpid, kill_process, set_child_subreaper, waitpid,
};

/// A process and its descendants at one moment.
#[derive(Default)]
pub(super) struct Sample {
    /// The CPU time of them all.
    pub(super) cpu: Duration,
    /// The resident size of the largest. A sum would count shared pages twice.
    pub(super) bytes: u64,
    /// Whether any thread runs, or waits for a CPU or the disk.
    pub(super) awake: bool,
}

/// Looks at `root` and all below it. If it `is_helper`, its own size does not count.
pub(super) fn sample(root: Pid, is_helper: bool) -> Sample {
    let (mut sample, mut unseen) = (Sample::default(), vec![root]);
    while let Some(pid) = unseen.pop() {
        // The fields, numbered as in proc_pid_stat(5): 14 to 17 are times, and 24 is the size.
        let fields = stat(&folder(pid));
        let number =
            |field: usize| fields.get(field - 3).and_then(|it| it.parse().ok()).unwrap_or(0);
        let ticks: u64 = (14..=17).map(number).sum();
        sample.cpu += Duration::from_millis(1000 * ticks / clock_ticks_per_second());
        if pid != root || !is_helper {
            sample.bytes = sample.bytes.max(number(24) * page_size() as u64);
        }
        let is_awake =
            |thread: PathBuf| stat(&thread).first().is_some_and(|it| it == "R" || it == "D");
        sample.awake |= threads(pid).any(is_awake);
        unseen.extend(children(pid));
    }
    sample
}

/// Processes that leave their group. As orphans they become our children, and so can be ended.
pub(super) struct Strays {
    /// Children that we had before, which are not ours to end.
    earlier: Vec<Pid>,
}

impl Strays {
    pub(super) fn adopt() -> Self {
        // Where this is refused, killing the group still ends all but a deliberate escape.
        _ = set_child_subreaper(Some(getpid()));
        Self { earlier: children(getpid()) }
    }

    /// Ends them all. No run may be under way.
    pub(super) fn sweep(&self) {
        let end = |stray: Pid| {
            kill_process(stray, Signal::KILL).is_ok()
                && retry_on_intr(|| waitpid(Some(stray), WaitOptions::empty())).is_ok()
        };
        let strays = || children(getpid()).into_iter().filter(|pid| !self.earlier.contains(pid));
        // Each one that ends may orphan more.
        while strays().filter(|&stray| end(stray)).count() > 0 {}
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        self.sweep();
    }
}

fn folder(pid: Pid) -> PathBuf {
    format!("/proc/{}", pid.as_raw_nonzero()).into()
}

fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder(pid).join("task")).into_iter().flatten().flatten().map(|entry| entry.path())
}

fn children(pid: Pid) -> Vec<Pid> {
    let lists = threads(pid).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
    let numbers: String = lists.collect();
    numbers.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

/// The fields after the name, which may hold anything. None, if the process is gone.
fn stat(folder: &Path) -> Vec<String> {
    let line = fs::read(folder.join("stat")).unwrap_or_default();
    let fields = line.rsplit(|&byte| byte == b')').next().unwrap_or_default();
    String::from_utf8_lossy(fields).split_whitespace().map(str::to_owned).collect()
}
