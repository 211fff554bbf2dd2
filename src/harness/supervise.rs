//! A hang or a stack overflow cannot be caught in the process where it happens. So the solvers run
//! in a *worker*, which is this executable started again, and each of its threads writes down the
//! input that it is working on. The *supervisor* reads that journal when the worker dies or stalls.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command, ExitStatus, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

use crate::text::file::scratch_folder;

/// Names the folder that a worker shares with its supervisor.
const FOLDER_VARIABLE: &str = "DECKCHECK_WORKER";

/// Sets the seconds after which one input counts as a hang.
const PATIENCE_VARIABLE: &str = "DECKCHECK_HANG_SECONDS";
const DEFAULT_PATIENCE: Duration = Duration::from_secs(10);

/// How long a worker may take to end once it is asked to.
const GRACE: Duration = Duration::from_secs(1);

/// How often the worker's end is looked for, and how often its journal is read.
const POLL: Duration = Duration::from_millis(2);
const JOURNAL_POLL: Duration = Duration::from_millis(200);

static FOLDER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os(FOLDER_VARIABLE).map(PathBuf::from));

pub(crate) fn patience() -> Duration {
    let seconds = env::var(PATIENCE_VARIABLE).ok().and_then(|text| text.parse().ok());
    seconds.and_then(|it| Duration::try_from_secs_f64(it).ok()).unwrap_or(DEFAULT_PATIENCE)
}

/// The job of this process, if it is a worker. From here on `stop` is set when the supervisor asks
/// for that or dies, and the process then ends shortly whatever it is doing.
pub(crate) fn job(stop: &Arc<AtomicBool>) -> Option<String> {
    let job = fs::read_to_string(FOLDER.as_ref()?.join("job")).ok()?;
    let stop = Arc::clone(stop);
    thread::spawn(move || {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        stop.store(true, Relaxed);
        thread::sleep(2 * GRACE);
        process::exit(130);
    });
    Some(job)
}

/// Runs `work`. In a worker, the text of its input is in the journal for as long as that takes.
pub(crate) fn journaled<T>(input: impl FnOnce() -> String, work: impl FnOnce() -> T) -> T {
    thread_local! {
        /// This thread's file, and the number of entries made in it.
        static JOURNAL: RefCell<Option<(File, u64)>> = RefCell::new(FOLDER.as_ref().and_then(|it| {
            let file = tempfile::Builder::new().prefix("journal-").tempfile_in(it).ok()?;
            Some((file.keep().ok()?.0, 0))
        }));
    }
    // An entry is its number, the length of its text, and the text. An empty one means rest.
    let write = |text: &str| {
        JOURNAL.with_borrow_mut(|journal| {
            let Some((file, entries)) = journal else { return };
            *entries += 1;
            let entry = format!("{entries} {}\n{text}", text.len());
            _ = file.rewind().and_then(|()| file.write_all(entry.as_bytes()));
        });
    };
    if FOLDER.is_none() {
        return work();
    }
    write(&input());
    let result = work();
    write("");
    result
}

/// How a worker ended.
pub(crate) enum Ending {
    Exited(i32),
    /// It died of a signal or an abort.
    Crashed(ExitStatus),
    /// It was ended, as one input took longer than it may.
    Hung,
    /// It was ended, as it did not stop when asked.
    Interrupted,
}

/// A worker, seen from its supervisor.
pub(crate) struct Worker {
    child: Child,
    folder: TempDir,
}

impl Worker {
    /// Starts this executable with the arguments that it had. If `is_quiet`, what the worker prints
    /// is kept for [`output`](Self::output).
    pub(crate) fn start(job: &str, is_quiet: bool) -> io::Result<Self> {
        let folder = scratch_folder("deckcheck-", &env::temp_dir())?;
        fs::write(folder.path().join("job"), job)?;
        let mut command = Command::new(env::current_exe()?);
        command.args(env::args_os().skip(1)).env(FOLDER_VARIABLE, folder.path());
        // The commands that a worker's report suggests call the program as the user did.
        #[cfg(unix)]
        if let Some(name) = env::args_os().next() {
            std::os::unix::process::CommandExt::arg0(&mut command, name);
        }
        if is_quiet {
            let output = File::create(folder.path().join("output"))?;
            command.stdout(output.try_clone()?).stderr(output);
        }
        Ok(Self { child: command.stdin(Stdio::piped()).spawn()?, folder })
    }

    pub(crate) fn wait(&mut self, patience: Duration, stop: &AtomicBool) -> io::Result<Ending> {
        let mut first_seen: HashMap<(PathBuf, u64), Instant> = HashMap::new();
        let (mut last_look, mut asked) = (Instant::now(), None);
        let ending = loop {
            if let Some(status) = self.child.try_wait()? {
                return Ok(match status.code() {
                    // On Windows a crash is a status, and a negative one.
                    Some(code) if code >= 0 => Ending::Exited(code),
                    _ if stop.load(Relaxed) => Ending::Interrupted,
                    _ => Ending::Crashed(status),
                });
            }
            if stop.load(Relaxed) {
                drop(self.child.stdin.take());
                if asked.get_or_insert_with(Instant::now).elapsed() > GRACE {
                    break Ending::Interrupted;
                }
            }
            if last_look.elapsed() > JOURNAL_POLL.min(patience / 4) {
                // Time in which this process did not run either, as after Ctrl-Z, is no hang.
                if last_look.elapsed() > patience {
                    first_seen.clear();
                }
                last_look = Instant::now();
                let since =
                    |key| first_seen.get(&key).map_or((key.clone(), last_look), |it| (key, *it));
                first_seen = self.entries().map(|(key, _)| key).map(since).collect();
                if first_seen.values().any(|since| since.elapsed() > patience) {
                    break Ending::Hung;
                }
            }
            thread::sleep(POLL);
        };
        self.child.kill()?;
        self.child.wait()?;
        Ok(ending)
    }

    /// The inputs that the worker was working on, the shortest first.
    pub(crate) fn last_inputs(&self) -> Vec<String> {
        let mut inputs: Vec<String> = self.entries().map(|(_, input)| input).collect();
        inputs.sort_by_key(|input| (input.len(), input.clone()));
        inputs
    }

    pub(crate) fn output(&self) -> String {
        let bytes = fs::read(self.folder.path().join("output")).unwrap_or_default();
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// The input of each thread that is at work, under its file and the number of its entry.
    fn entries(&self) -> impl Iterator<Item = ((PathBuf, u64), String)> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let journals =
            files.filter(|file| file.file_name().to_string_lossy().starts_with("journal-"));
        journals.filter_map(|file| {
            let (number, input) = read_entry(&file.path())?;
            Some(((file.path(), number), input))
        })
    }
}

fn read_entry(journal: &Path) -> Option<(u64, String)> {
    let bytes = fs::read(journal).ok()?;
    let content = String::from_utf8_lossy(&bytes);
    let (head, rest) = content.split_once('\n')?;
    let (number, length) = head.split_once(' ')?;
    let input = rest.get(..length.parse().ok()?).filter(|input| !input.is_empty())?;
    Some((number.parse().ok()?, input.to_owned()))
}
