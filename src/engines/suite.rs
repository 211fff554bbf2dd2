//! The test runner: each test in a supervised worker, and one report for each broken problem.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use libtest_mimic::{Arguments, Completion, Failed, Trial};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::specification::{Setting, Test, tests};
use crate::campaign::isolate::{Delegated, FAILED_TOO, brief, delegate};
use crate::harness::{Halt, Store, supervise};
use crate::problem::Problem;
use crate::report::{Finding, flaw};
use crate::text::file::scratch_folder;

const INTERRUPTED: u8 = 130;

/// The tests of any problems: known answers, saved inputs, boundaries, and each property under
/// each engine. Call it from the `main` of a test target that has `harness = false`.
///
/// ```no_run
/// use deckcheck::engines::Suite;
/// use deckcheck::problems::p2348::P2348;
///
/// fn main() -> std::process::ExitCode {
///     Suite::new().problem::<P2348>().run()
/// }
/// ```
///
/// The first test of a problem that fails shrinks its input, saves it and reports. The problem's
/// other tests are then shown as ignored, so that one mistake gives one report and one file.
pub struct Suite {
    seed: u64,
    cases: u32,
    regressions: PathBuf,
    problems: Vec<Entry>,
}

type Delegate =
    fn((&str, bool), &AtomicBool, Option<&Store>, &dyn Fn() -> bool) -> Result<Delegated, Halt>;

/// A problem, with its type put out of sight.
struct Entry {
    tests: Vec<Test>,
    brief: fn(&str) -> Option<&str>,
    delegate: Delegate,
}

impl Default for Suite {
    fn default() -> Self {
        Self {
            seed: 1,
            cases: 512,
            regressions: "proptest-regressions".into(),
            problems: Vec::new(),
        }
    }
}

impl Suite {
    /// A suite with no problems yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a problem.
    #[must_use]
    pub fn problem<P: Problem>(mut self) -> Self {
        self.problems.push(Entry {
            tests: tests::<P>(),
            brief: brief::<P>,
            delegate: delegate::<P>,
        });
        self
    }

    /// Sets the seed of every test, in place of 1.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the cases for agreement with the reference, in place of 512. A law gets a quarter.
    #[must_use]
    pub fn cases(self, cases: u32) -> Self {
        Self { cases: cases.max(1), ..self }
    }

    /// Sets the folder of saved inputs, in place of `proptest-regressions`.
    #[must_use]
    pub fn regressions(self, folder: impl Into<PathBuf>) -> Self {
        Self { regressions: folder.into(), ..self }
    }

    /// Runs the tests that the process's arguments choose, as `cargo test` passes them. Call it
    /// first in `main`, and return its result: each test starts this executable again.
    pub fn run(self) -> ExitCode {
        let stop = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // Where this fails, the signal just ends the process.
            _ = signal_hook::flag::register(signal, Arc::clone(&stop));
        }
        if let Some(job) = supervise::job(&stop) {
            return self.work(&job, stop);
        }
        let claims = scratch_folder("deckcheck-", &std::env::temp_dir())
            .expect("a temporary folder can be made");
        let (suite, mut trials) = (Arc::new(self), Vec::new());
        for (index, entry) in suite.problems.iter().enumerate() {
            for test in &entry.tests {
                let (suite, stop, name) =
                    (Arc::clone(&suite), Arc::clone(&stop), test.name.clone());
                let claim = claims.path().join(index.to_string());
                trials.push(Trial::ignorable_test(name.clone(), move || {
                    suite.supervise(&suite.problems[index], &name, &claim, &stop)
                }));
            }
        }
        let conclusion = libtest_mimic::run(&arguments(&trials), trials);
        if stop.load(Relaxed) { INTERRUPTED.into() } else { conclusion.exit_code() }
    }

    /// Runs one test in a worker. Whoever makes the file `claim` is the one to report.
    fn supervise(
        &self,
        entry: &Entry,
        test: &str,
        claim: &Path,
        stop: &AtomicBool,
    ) -> Result<Completion, Failed> {
        let ignored = |reason: &str| Ok(Completion::ignored_with(reason));
        if stop.load(Relaxed) {
            return ignored("interrupted");
        }
        if claim.exists() {
            return ignored("after a failure");
        }
        let (brief, store) =
            (format!("{test}\n{}", claim.display()), Store::new(&self.regressions));
        match (entry.delegate)((&brief, true), stop, Some(&store), &|| takes(claim, test)) {
            Ok(Delegated::Exited(0, _)) => Ok(Completion::Completed),
            Ok(Delegated::Exited(FAILED_TOO, _)) => ignored("fails too"),
            Ok(Delegated::Exited(INTERRUPTED, _)) | Err(Halt::Interrupted) => {
                ignored("interrupted")
            }
            Ok(Delegated::Exited(_, report)) => Err(report.into()),
            Ok(Delegated::Stuck(finding)) => Err(with_command(*finding).into()),
            Err(halt) => Err(halt.into()),
        }
    }

    fn work(&self, job: &str, stop: Arc<AtomicBool>) -> ExitCode {
        let brief = self.problems.iter().find_map(|entry| (entry.brief)(job));
        let (name, claim) = brief.and_then(|it| it.split_once('\n')).unwrap_or_default();
        let Some(test) = self.problems.iter().flat_map(|it| &it.tests).find(|it| it.name == name)
        else {
            eprintln!(
                "The worker knows no job {job:?}: `main` must build the same suite each time."
            );
            return ExitCode::FAILURE;
        };
        let (store, regressions) = (&Store::new(&self.regressions), &self.regressions);
        let setting = Setting { seed: self.seed, cases: self.cases, regressions, store, stop };
        let report = match (test.run)(&setting) {
            Ok(None) => return ExitCode::SUCCESS,
            Err(Halt::Interrupted) => return INTERRUPTED.into(),
            _ if !takes(claim.as_ref(), name) => return FAILED_TOO.into(),
            Ok(Some(pursue)) => with_command(pursue(&setting)),
            Err(halt) => flaw::halted(&halt, Some(store)),
        };
        print!("{report}");
        ExitCode::FAILURE
    }
}

/// The process's arguments. Unlike libtest, its mimic knows no `--no-capture` and takes one filter.
fn arguments(trials: &[Trial]) -> Arguments {
    const TAKE_A_VALUE: [&str; 6] =
        ["--skip", "--test-threads", "--logfile", "--color", "--format", "-Z"];
    let (mut options, mut filters) = (Vec::<String>::new(), Vec::new());
    for word in std::env::args_os().map(|word| word.to_string_lossy().into_owned()) {
        if word == "--no-capture" {
            options.push("--nocapture".to_owned());
        } else if word.starts_with('-')
            || options.last().is_none_or(|it| TAKE_A_VALUE.contains(&&**it))
        {
            options.push(word);
        } else {
            filters.push(word);
        }
    }
    let given = Arguments::from_iter(options);
    let matches = |name: &str, patterns: &[String]| {
        patterns.iter().any(|it| if given.exact { name == it } else { name.contains(it) })
    };
    let is_left_out =
        |name: &&str| !filters.is_empty() && !matches(name, &filters) || matches(name, &given.skip);
    let skip = trials.iter().map(Trial::name).filter(is_left_out).map(str::to_owned).collect();
    Arguments { exact: true, skip, ..given }
}

/// Whether this test is the one to report. It stays so if its worker dies while shrinking.
fn takes(claim: &Path, test: &str) -> bool {
    match File::create_new(claim) {
        Ok(mut file) => {
            _ = std::io::Write::write_all(&mut file, test.as_bytes());
            true
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            std::fs::read(claim).is_ok_and(|holder| holder == test.as_bytes())
        }
        Err(_) => true,
    }
}

fn with_command(mut finding: Finding) -> String {
    finding.command = Some(format!("cargo test {}::", finding.problem));
    finding.to_string()
}
