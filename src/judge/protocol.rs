//! How checkers, validators and interactors are called, and what their endings mean.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::process::Signal;
use tempfile::TempDir;

use super::assistant::mishap;
use super::blame::has_thrown;
use crate::problem::Protocol;
use crate::program::Run;
use crate::text::file::{read_file, scratch_folder};

/// The statuses of the Kattis problem package format, and of testlib.
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
const TESTLIB_FAILS: i32 = 3;
const TESTLIB_POINTS: i32 = 7;

/// What a shell gives for a command that it cannot run or cannot find.
const NOT_RUN: [i32; 2] = [126, 127];

/// What a checker, a validator or an interactor makes of what it was given.
#[derive(Clone, Debug)]
pub(super) enum Opinion {
    /// Perhaps with points, of which an output must have as many as the reference's.
    Accepts(Option<f64>),
    /// With its message, which may be empty.
    Rejects(String),
    /// It broke down in this way, which bad output may bring about.
    Crashes(String),
    /// It cannot be used, or says itself that the set-up is wrong.
    Fails(String),
}

impl Opinion {
    pub(super) fn points(&self) -> Option<f64> {
        if let Self::Accepts(points) = *self { points } else { None }
    }

    /// Whether it accepts, and with no fewer than these points.
    pub(super) fn grants(&self, points: Option<f64>) -> bool {
        matches!(*self, Self::Accepts(given) if given >= points)
    }
}

/// The statuses by which a checker or an interactor accepts.
pub(super) fn good_statuses(protocol: Protocol) -> &'static [i32] {
    match protocol {
        Protocol::Testlib => &[0, TESTLIB_POINTS],
        Protocol::Kattis => &[KATTIS_ACCEPTS],
    }
}

/// The files about one case that a checker or an interactor is given.
pub(super) struct Dossier {
    protocol: Protocol,
    folder: TempDir,
}

impl Dossier {
    pub(super) fn new(
        protocol: Protocol,
        scratch: &Path,
        input: &[u8],
        answer: &[u8],
    ) -> io::Result<Self> {
        let dossier = Self { protocol, folder: scratch_folder("case-", scratch)? };
        fs::write(dossier.path("input"), input)?;
        fs::write(dossier.path("answer"), answer)?;
        if protocol == Protocol::Kattis {
            fs::create_dir(dossier.path("feedback"))?;
        }
        Ok(dossier)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn arguments(&self) -> [OsString; 3] {
        let names = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => ["input", "answer", "feedback/"],
        };
        names.map(|name| self.path(name).into())
    }

    pub(super) fn opinion(&self, run: &Run) -> Opinion {
        let feedback = |name: &str| read_file(&self.path(name)).unwrap_or_default();
        let said =
            [&run.stdout[..], &run.stderr, &feedback("feedback/judgemessage.txt")].join(&b'\n');
        let said = String::from_utf8_lossy(&said);
        let first_number = |text: &str| text.split_whitespace().find_map(|word| word.parse().ok());
        let status = run.usage.status.code();
        match (self.protocol, status) {
            _ if is_unusable(run) => Opinion::Fails(mishap(run)),
            (Protocol::Testlib, Some(0)) => Opinion::Accepts(Some(f64::INFINITY)),
            (Protocol::Testlib, Some(1 | 2 | 4 | 8)) if !has_thrown(run) => {
                Opinion::Rejects(message(&said))
            }
            (Protocol::Testlib, Some(TESTLIB_POINTS)) => Opinion::Accepts(first_number(&said)),
            (Protocol::Testlib, Some(TESTLIB_FAILS)) => Opinion::Fails(mishap(run)),
            (Protocol::Testlib, Some(KATTIS_ACCEPTS | KATTIS_REJECTS))
            | (Protocol::Kattis, Some(0)) => {
                Opinion::Fails(in_the_other_protocol(self.protocol, run))
            }
            (Protocol::Kattis, Some(KATTIS_ACCEPTS)) => Opinion::Accepts(first_number(
                &String::from_utf8_lossy(&feedback("feedback/score.txt")),
            )),
            (Protocol::Kattis, Some(KATTIS_REJECTS)) => Opinion::Rejects(message(&said)),
            _ => {
                let error = message(&String::from_utf8_lossy(&feedback("feedback/judgeerror.txt")));
                Opinion::Crashes([mishap(run), error].join("\n").trim_end().to_owned())
            }
        }
    }
}

/// What a validator's run says of its input. It may reject by an assertion, and so by an abort.
pub(super) fn validation(protocol: Protocol, run: &Run) -> Opinion {
    let has_crashed = run.usage.status.signal().is_some_and(|it| it != Signal::ABORT.as_raw());
    match (protocol, run.usage.status.code()) {
        _ if is_unusable(run) || has_crashed || !run.succeeded() && has_thrown(run) => {
            Opinion::Fails(mishap(run))
        }
        (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(KATTIS_ACCEPTS)) => {
            Opinion::Accepts(None)
        }
        (Protocol::Testlib, Some(KATTIS_ACCEPTS)) | (Protocol::Kattis, Some(0)) => {
            Opinion::Fails(in_the_other_protocol(protocol, run))
        }
        _ => Opinion::Rejects(mishap(run)),
    }
}

fn is_unusable(run: &Run) -> bool {
    run.killed.is_some() || run.usage.status.code().is_some_and(|code| NOT_RUN.contains(&code))
}

fn in_the_other_protocol(protocol: Protocol, run: &Run) -> String {
    let hint = match protocol {
        Protocol::Testlib => "That is how Kattis's programs answer: add `--protocol kattis`.",
        Protocol::Kattis => "That is no answer under `--protocol kattis`, where 42 accepts.",
    };
    format!("{}\n{hint}", mishap(run))
}

/// The last few lines, on one.
fn message(said: &str) -> String {
    const LINES: usize = 3;
    let mut lines: Vec<&str> =
        said.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    lines.dedup();
    lines[lines.len().saturating_sub(LINES)..].join(" / ")
}
