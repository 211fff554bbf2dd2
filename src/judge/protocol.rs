//! How checkers, validators and interactors are called, and what their endings mean.

use std::ffi::OsString;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use rustix::process::Signal;
use tempfile::TempDir;

use super::score::Score;
use super::symptoms::{NOT_RUN, has_thrown};
use super::tool::mishap;
use crate::problem::Protocol;
use crate::program::Run;
use crate::text::file::{read_file, scratch_folder};

/// The statuses of the Kattis problem package format, and of testlib.
const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;
const TESTLIB_FAILS: i32 = 3;
const TESTLIB_POINTS: i32 = 7;

/// What testlib adds to the status of a partial score, when it is built for TESTSYS.
const TESTSYS_BASE: u8 = 50;

/// What a checker, a validator or an interactor makes of what it was given.
#[derive(Clone, Debug)]
pub(super) enum Opinion {
    Accepts(Score),
    /// With its message, which may be empty.
    Rejects(String),
    /// It broke down in this way, which bad output may bring about.
    Crashes(String),
    /// It cannot be used, or says itself that the set-up is wrong.
    Fails(String),
}

impl Opinion {
    /// Whether it accepts with just this score, and so sees no difference.
    pub(super) fn grants(&self, score: &Score) -> bool {
        matches!(self, Self::Accepts(given) if given.compare(score, None).is_some_and(|it| it.is_eq()))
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
pub(super) struct CaseFiles {
    protocol: Protocol,
    folder: TempDir,
}

impl CaseFiles {
    pub(super) fn new(
        protocol: Protocol,
        scratch: &Path,
        input: &[u8],
        answer: &[u8],
    ) -> io::Result<Self> {
        let files = Self { protocol, folder: scratch_folder("case-", scratch)? };
        fs::write(files.path("input"), input)?;
        fs::write(files.path("answer"), answer)?;
        if protocol == Protocol::Kattis {
            fs::create_dir(files.path("feedback"))?;
        }
        Ok(files)
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The file that a testlib interactor has written, if it has.
    pub(super) fn output(&self) -> io::Result<Vec<u8>> {
        match read_file(&self.path("output")) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            read => read,
        }
    }

    pub(super) fn arguments(&self) -> [OsString; 3] {
        let names = match self.protocol {
            Protocol::Testlib => ["input", "output", "answer"],
            Protocol::Kattis => ["input", "answer", "feedback/"],
        };
        names.map(|name| self.path(name).into())
    }

    pub(super) fn opinion(&self, run: &Run) -> Opinion {
        let feedback = ["judgemessage.txt", "teammessage.txt"].map(|name| self.feedback(name));
        let streams = [&run.stdout, &run.stderr].map(|it| String::from_utf8_lossy(it).into_owned());
        let said = streams
            .into_iter()
            .chain(feedback.into_iter().flatten())
            .collect::<Vec<_>>()
            .join("\n");
        match (self.protocol, run.usage.status.code()) {
            (Protocol::Testlib, Some(status))
                if let Some(points) = partial_score(&said, status) =>
            {
                Opinion::Accepts(Score::Points(points))
            }
            _ if is_unusable(run) => Opinion::Fails(mishap(run)),
            (Protocol::Testlib, Some(0)) => Opinion::Accepts(Score::Full),
            (Protocol::Testlib, Some(1 | 2 | 4 | 8)) if !has_thrown(run) => {
                Opinion::Rejects(message(&said))
            }
            (Protocol::Testlib, Some(TESTLIB_POINTS)) => match testlib_score(&said) {
                Some(score) => Opinion::Accepts(score),
                None => Opinion::Fails(format!(
                    "{}\nThat gives points, but it names none.",
                    mishap(run)
                )),
            },
            (Protocol::Testlib, Some(TESTLIB_FAILS)) => Opinion::Fails(mishap(run)),
            (Protocol::Testlib, Some(KATTIS_ACCEPTS | KATTIS_REJECTS))
            | (Protocol::Kattis, Some(0)) => {
                Opinion::Fails(in_the_other_protocol(self.protocol, run))
            }
            (Protocol::Kattis, Some(KATTIS_ACCEPTS)) => {
                self.kattis_score().map_or_else(Opinion::Fails, Opinion::Accepts)
            }
            (Protocol::Kattis, Some(KATTIS_REJECTS)) => Opinion::Rejects(message(&said)),
            _ => {
                let error = message(&self.feedback("judgeerror.txt").unwrap_or_default());
                Opinion::Crashes([mishap(run), error].join("\n").trim_end().to_owned())
            }
        }
    }

    fn feedback(&self, name: &str) -> Option<String> {
        let bytes = read_file(&self.path("feedback").join(name)).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// # Errors
    /// With the reason, if the files do not say how the output has fared.
    fn kattis_score(&self) -> Result<Score, String> {
        if self.feedback("nextpass.in").is_some() {
            return Err("it asks for another run of the solution, by nextpass.in. Problems with \
                several passes cannot be checked"
                .to_owned());
        }
        let figure = |name: &str| {
            let text = self.feedback(name);
            text.map(|it| first_number(&it).ok_or(format!("its {name} holds no number")))
                .transpose()
        };
        Ok(match (figure("score.txt")?, figure("score_multiplier.txt")?) {
            (None, None | Some(1.0)) => Score::Full,
            (score, factor) => Score::Points(score.unwrap_or(1.0) * factor.unwrap_or(1.0)),
        })
    }
}

/// The n of testlib's `_pc(n)`, whose status could mean anything without its message.
fn partial_score(said: &str, status: i32) -> Option<f64> {
    let (points, _) = said.split_once("partially correct (")?.1.split_once(')')?;
    let points: u32 = points.parse().ok()?;
    let statuses = [points as u8, (points as u8).wrapping_add(TESTSYS_BASE)];
    statuses.contains(&(status as u8)).then_some(points.into())
}

/// That of `quitp` or `quitpi`. A checker in another language may give a bare number.
fn testlib_score(said: &str) -> Option<Score> {
    let stated = said.lines().rev().find_map(|line| line.strip_prefix("points "));
    let text = stated.unwrap_or(said);
    match text.split_once("points_info=") {
        Some((_, info)) => Some(Score::Info(info.split_whitespace().next()?.to_owned())),
        None => first_number(text).map(Score::Points),
    }
}

fn first_number(text: &str) -> Option<f64> {
    text.split_whitespace().find_map(|word| word.parse().ok().filter(|it: &f64| it.is_finite()))
}

/// What a validator's run says of its input. It may reject by an assertion, and so by an abort.
pub(super) fn validation(protocol: Protocol, run: &Run) -> Opinion {
    let has_crashed = run.usage.status.signal().is_some_and(|it| it != Signal::ABORT.as_raw());
    match (protocol, run.usage.status.code()) {
        _ if is_unusable(run) || has_crashed || !run.succeeded() && has_thrown(run) => {
            Opinion::Fails(mishap(run))
        }
        (Protocol::Testlib, Some(0)) | (Protocol::Kattis, Some(KATTIS_ACCEPTS)) => {
            Opinion::Accepts(Score::Full)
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
