//! The options that several commands share. Doc comments on their fields are help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};

use crate::harness::Search;
use crate::problem::{Goal, Protocol};

/// All that is said of a problem's judge and of the programs that help to test.
pub(super) struct Settings {
    pub(super) rules: JudgeRules,
    pub(super) tools: Tools,
    pub(super) judging: Judging,
}

#[derive(Args)]
#[command(next_help_heading = "The search")]
pub(super) struct SearchOptions {
    /// The most cases to run [default: a few seconds' worth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) cases: Option<u64>,
    /// With --cases, the same seed gives the same search [default: a fresh one]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// How many cases run at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = jobs)]
    pub(super) jobs: Option<NonZeroUsize>,
    /// Where counterexamples are saved, and replayed from [default: .deckcheck]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// Print one JSON object a problem
    #[arg(long)]
    pub(super) json: bool,
    #[command(flatten)]
    pub(super) shrinking: Shrinking,
}

impl SearchOptions {
    pub(super) fn search(&self, seed: u64, default_cases: u64) -> Search {
        let search = Search::new(seed, self.cases.unwrap_or(default_cases));
        self.jobs.map_or(search, |jobs| search.jobs(jobs))
    }
}

#[derive(Args)]
pub(super) struct Shrinking {
    /// The most runs for shrinking, however long they take; 0 skips it
    /// [default: 100000; for a program 20000, and at most 30 s]
    #[arg(long, value_name = "N")]
    pub(super) shrink_runs: Option<u64>,
}

#[derive(Args, Default)]
#[command(next_help_heading = "The judge")]
#[command(group(ArgGroup::new("outside").args(["source", "command"])))]
#[command(group(
    ArgGroup::new("limits")
        .args(["time_limit", "memory_limit", "input_file", "output_file", "sanitize", "standard", "limits_only"])
        .multiple(true)
        .requires("outside")
))]
pub(super) struct Program {
    /// A source file in C, C++, Rust, Go, Python, Java, Kotlin or JavaScript, or an executable file
    #[arg(help_heading = None)]
    pub(super) source: Option<PathBuf>,
    #[command(flatten)]
    pub(super) rules: JudgeRules,
    /// Look for crashes and limits alone, and at no answer
    #[arg(long)]
    pub(super) limits_only: bool,
    /// Build C or C++ with the sanitizers, for every run; lifts the memory limit, and gives five times the time
    #[arg(long)]
    pub(super) sanitize: bool,
    /// The C or C++ standard, or the Rust edition [default: the judge's first that compiles]
    #[arg(long = "std", value_name = "NAME")]
    pub(super) standard: Option<String>,
    /// Any other program, with its arguments. No shell reads them
    #[arg(last = true, help_heading = None)]
    pub(super) command: Vec<OsString>,
}

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "The judge")]
pub(super) struct JudgeRules {
    /// CPU time for one run [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds::<3600>)]
    pub(super) time_limit: Option<Duration>,
    /// Memory for one run [default: the judge's]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub(super) memory_limit: Option<u64>,
    /// The judge gives the input in this file, and not on standard input
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub(super) input_file: Option<PathBuf>,
    /// The judge takes the output from this file, and not from standard output
    #[arg(long, value_name = "NAME", value_parser = file_name)]
    pub(super) output_file: Option<PathBuf>,
}

#[cfg(unix)]
impl JudgeRules {
    pub(super) fn files(&self) -> crate::program::Files {
        let (input, output) = (self.input_file.clone(), self.output_file.clone());
        crate::program::Files { input, output, are_optional: false }
    }
}

impl Program {
    pub(super) fn is_given(&self) -> bool {
        self.source.is_some() || !self.command.is_empty()
    }
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "For a .format file: its inputs and answers")]
pub(super) struct Tools {
    /// A program that gives the right output. It may be a slow brute force
    #[arg(long, value_name = "PROGRAM")]
    pub(super) reference: Option<PathBuf>,
    /// A program that reads an input, and accepts or rejects it
    #[arg(long, value_name = "PROGRAM")]
    pub(super) validator: Option<PathBuf>,
    /// A program that gets a seed as its argument and prints an input; it runs beside ours. May be repeated
    #[arg(long, value_name = "PROGRAM")]
    pub(super) generator: Vec<PathBuf>,
    /// A program that reads a hidden input, which is what the file describes, and prints the real one
    #[arg(long, value_name = "PROGRAM")]
    pub(super) map: Option<PathBuf>,
    /// How a checker, a validator and an interactor are called [default: testlib]
    #[arg(long, value_name = "NAME")]
    pub(super) protocol: Option<Protocol>,
    /// Keep a field, or a word's length, at most this. May be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = cap)]
    pub(super) max: Vec<(String, i128)>,
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "For a .format file: how outputs are judged")]
#[command(group(
    ArgGroup::new("tolerances")
        .args(["tolerance", "absolute_tolerance", "relative_tolerance"])
        .multiple(true)
))]
#[command(group(ArgGroup::new("scorer").args(["interactor", "checker"]).multiple(true)))]
pub(super) struct Judging {
    /// A program that reads the described input, talks with the solution and judges it
    #[arg(long, value_name = "PROGRAM", conflicts_with_all = ["tolerances", "ignore_case", "input_file", "output_file"])]
    pub(super) interactor: Option<PathBuf>,
    /// A program that judges an output, where many are right
    #[arg(long, value_name = "PROGRAM", conflicts_with = "tolerances")]
    pub(super) checker: Option<PathBuf>,
    /// Which way the points of a checker or an interactor are better
    #[arg(long, value_name = "WAY", requires = "scorer")]
    pub(super) score: Option<Goal>,
    /// Decimals in an output may be off by this, absolutely or relatively
    #[arg(long, value_name = "E", value_parser = fraction, conflicts_with_all = ["absolute_tolerance", "relative_tolerance"])]
    pub(super) tolerance: Option<f64>,
    /// The same, absolutely only. From 1 on, it holds for whole numbers too
    #[arg(long, value_name = "E", value_parser = tolerance)]
    pub(super) absolute_tolerance: Option<f64>,
    /// The same, relatively only
    #[arg(long, value_name = "E", value_parser = fraction)]
    pub(super) relative_tolerance: Option<f64>,
    /// Take `Yes` for `YES`
    #[arg(long, conflicts_with = "checker")]
    pub(super) ignore_case: bool,
    /// A folder of inputs and their answers, such as NAME.in with NAME.ans, or CPH's .prob file. They run first
    #[arg(long, value_name = "DIR")]
    pub(super) samples: Option<PathBuf>,
}

#[cfg(unix)]
impl Judging {
    pub(super) fn comparison(&self) -> crate::problem::Comparison {
        crate::problem::Comparison {
            absolute: self.tolerance.or(self.absolute_tolerance),
            relative: self.tolerance.or(self.relative_tolerance),
            ignores_case: self.ignore_case,
            decimals: 0,
        }
    }
}

fn cap(text: &str) -> Result<(String, i128), &'static str> {
    let whole = |number: &str| {
        let (digits, zeros) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
        digits.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(zeros.parse().ok()?)?)
    };
    let cap = text.split_once('=').and_then(|(name, most)| {
        Some((name.trim().to_owned(), whole(&most.trim().replace('_', ""))?))
    });
    cap.ok_or("expected a name and a whole number, as in N=20 or A=1e6")
}

fn file_name(text: &str) -> Result<PathBuf, &'static str> {
    let name = text.strip_prefix("./").unwrap_or(text);
    let is_bare = !matches!(name, "" | "." | "..") && !name.contains(['/', '\\']);
    is_bare
        .then(|| name.into())
        .ok_or("expected a name such as input.txt: the file must lie in the run's own folder")
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|it: &f64| it.is_finite() && *it >= 0.0)
        .ok_or("expected a number such as 1e-6")
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    Some(tolerance(text)?).filter(|&it| it < 1.0).ok_or(
        "from 1 on, nearly any number would pass. Write 1e-6 for a millionth, or use --absolute-tolerance",
    )
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= 256);
    jobs.ok_or("expected a whole number from 1 to 256")
}

pub(super) fn seconds<const MOST: u32>(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MOST.into()).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or(format!("expected seconds, from 0.001 to {MOST}"))
}
