//! A folder to run `deckcheck` in, and what came of a run.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::{env, fs, io};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) const DECKCHECK: &str = env!("CARGO_BIN_EXE_deckcheck");
pub(crate) const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Options with which no clock steers a search or its shrinking, and no right program runs out of
/// time, however slow the machine. Later ones take their place.
pub(crate) const UNTIMED: &str = "--cases 99999 --shrink-runs 20000 --time-limit 600";

/// A working folder, and a folder that stands in for the system's temporary one.
pub(crate) struct Sandbox {
    folder: TempDir,
    scratch: TempDir,
}

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), scratch: TempDir::new().unwrap() }
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, sorted.
    pub(crate) fn list(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell command in which `deckcheck` is the program under test.
    pub(crate) fn command(&self, line: &str) -> Command {
        let own = PathBuf::from(DECKCHECK).parent().unwrap().to_owned();
        let others = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([own].into_iter().chain(env::split_paths(&others))).unwrap();
        let mut command = Command::new("sh");
        command.args(["-c", line]).current_dir(&self.folder).stdin(Stdio::null());
        command.env("PATH", path).env("TMPDIR", self.scratch.path()).env_remove("CLICOLOR_FORCE");
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command
    }

    #[track_caller]
    pub(crate) fn run(&self, line: &str) -> Ran {
        self.finish(self.command(line).output().unwrap())
    }

    pub(crate) fn is_tidy(&self) -> bool {
        fs::read_dir(&self.scratch).unwrap().next().is_none()
    }

    /// No run may leave a scratch file.
    #[track_caller]
    pub(crate) fn finish(&self, output: Output) -> Ran {
        let left: Vec<_> = fs::read_dir(&self.scratch).unwrap().collect();
        assert!(left.is_empty(), "left behind: {left:?}");
        let [out, err] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Ran { status: output.status.code(), out, err }
    }
}

#[derive(Debug)]
pub(crate) struct Ran {
    status: Option<i32>,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    #[track_caller]
    pub(crate) fn status(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "no {text:?} in:\n{}{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub(crate) fn warns(self, text: &str) -> Self {
        assert!(self.err.contains(text), "no {text:?} in:\n{}{}", self.err, self.out);
        self
    }

    /// Status 2, the cause on standard error, and nothing on standard output.
    #[track_caller]
    pub(crate) fn refuses(self, cause: &str) {
        assert_eq!(self.status(2).warns(cause).out, "");
    }

    pub(crate) fn objects(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// What follows `label` in the line that starts with it.
    #[track_caller]
    pub(crate) fn field(&self, label: &str) -> &str {
        self.out.lines().find_map(|line| line.strip_prefix(label)).expect(&self.out).trim()
    }
}

/// Whether a compiler is here. If not, says so; with `DECKCHECK_NO_SKIP` set, fails.
pub(crate) fn has(compiler: &str) -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    let found = env::split_paths(&folders).any(|folder| folder.join(compiler).is_file());
    if !found {
        assert!(env::var_os("DECKCHECK_NO_SKIP").is_none(), "{compiler} is missing");
        // Written directly, since the test harness hides what a passing test prints.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("skipped: the part of {test} that needs {compiler}\n");
        io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}

pub(crate) fn numbers(cards: impl IntoIterator<Item = u8>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

/// An hdu4350 input of sorted decks, with `N L R` for each case.
pub(crate) fn cuts(cuts: &[&str]) -> String {
    let cases = cuts.iter().map(|cut| format!("{}\n{cut}\n", numbers(1..=52)));
    format!("{}\n{}", cuts.len(), cases.collect::<String>())
}

/// A p2348 input with a sorted deck.
pub(crate) fn deal(players: u64, cards: usize, shuffles: u64, player: u64) -> String {
    let deck = deckcheck::problems::p2348::Card::sorted(cards);
    let lines: String = deck.iter().map(|card| format!("{card}\n")).collect();
    format!("{players} {cards} {shuffles} {player}\n{lines}")
}
