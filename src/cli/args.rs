//! The grammar of the command line. Doc comments here are its help.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};
use clap_complete::Shell;

const STATUSES: &str = "\
Exit status: 0 all is well; 1 a counterexample was found, or the input is illegal;
2 the job could not be done; 130 interrupted.";

/// Checks solutions to judge problems against naive references, and shrinks what fails
#[derive(Parser)]
#[command(version, after_help = STATUSES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check the fast solvers against the references, the known answers and the laws
    Verify(Verify),

    /// Find a small input that breaks your own solution
    Check(Check),

    /// Print the judge's output for an input
    Solve {
        #[command(flatten)]
        input: Input,
        /// Perform every step, as the statement describes it
        #[arg(long)]
        naive: bool,
    },

    /// Show how the right answer arises, and where a wrong one leaves it
    Explain(Explain),

    /// Shrink an input on which a solver fails
    Shrink(Shrink),

    /// List the catalogue of known mistakes
    Faults {
        /// The problem [default: all]
        problem: Option<String>,
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },

    /// Say whether the statement allows an input
    Validate {
        #[command(flatten)]
        input: Input,
    },

    /// Print one legal input, or write a test pack
    Gen {
        /// The problem
        problem: String,
        /// The same seed gives the same bytes [default: a fresh one]
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        /// Write pairs NAME.in and NAME.out to this folder, which must be new or empty
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },

    /// Print completions for a shell
    Completions {
        /// The shell
        shell: Shell,
    },
}

impl Command {
    pub(super) fn problem(&self) -> Option<&str> {
        match self {
            Self::Verify(Verify { problem, .. }) | Self::Faults { problem, .. } => {
                problem.as_deref()
            }
            Self::Check(Check { problem, .. })
            | Self::Shrink(Shrink { problem, .. })
            | Self::Gen { problem, .. } => Some(problem),
            Self::Solve { input, .. }
            | Self::Validate { input }
            | Self::Explain(Explain { input, .. }) => Some(&input.problem),
            Self::Completions { .. } => None,
        }
    }

    pub(super) fn fault(&self) -> Option<&str> {
        match self {
            Self::Verify(Verify { fault, .. })
            | Self::Shrink(Shrink { fault, .. })
            | Self::Explain(Explain { fault, .. }) => fault.as_deref(),
            _ => None,
        }
    }
}

#[derive(Args)]
pub(super) struct Verify {
    /// The problem [default: all]
    problem: Option<String>,
    /// Hunt a catalogued mistake instead. Replays nothing, and saves only under --out
    #[arg(long, value_name = "NAME")]
    pub(super) fault: Option<String>,
    /// After the search, enumerate all that can be enumerated (a minute or two)
    #[arg(long, conflicts_with = "fault")]
    pub(super) exhaustive: bool,
    #[command(flatten)]
    pub(super) search: SearchOptions,
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").args(["source", "command"]).required(true)))]
pub(super) struct Check {
    /// The problem
    problem: String,
    #[command(flatten)]
    pub(super) search: SearchOptions,
    /// How long to search [default: 8, or no limit with --cases]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    pub(super) duration: Option<Duration>,
    #[command(flatten)]
    pub(super) program: Program,
}

#[derive(Args)]
pub(super) struct Shrink {
    /// The problem
    problem: String,
    /// The failing input, or - for standard input
    pub(super) file: PathBuf,
    /// Shrink against a catalogued mistake [default: against the fast solver]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["outside", "limits"])]
    pub(super) fault: Option<String>,
    /// Where the result is saved [default: .deckcheck, and nowhere with --fault]
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    #[command(flatten)]
    pub(super) shrinking: Shrinking,
    #[command(flatten)]
    pub(super) program: Program,
}

#[derive(Args)]
pub(super) struct Explain {
    #[command(flatten)]
    pub(super) input: Input,
    /// Compare with the answer of a catalogued mistake
    #[arg(long, value_name = "NAME", conflicts_with_all = ["output", "outside"])]
    pub(super) fault: Option<String>,
    /// Compare with the output in this file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "outside")]
    pub(super) output: Option<PathBuf>,
    /// Also write it as a page, with its figure. It replaces no file but such a page
    #[arg(long, value_name = "FILE")]
    pub(super) html: Option<PathBuf>,
    #[command(flatten)]
    pub(super) program: Program,
}

#[derive(Args)]
pub(super) struct Input {
    /// The problem
    problem: String,
    /// A judge input, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

impl Input {
    pub(super) fn path(&self) -> &Path {
        &self.file
    }
}

#[derive(Args)]
pub(super) struct SearchOptions {
    /// The most cases to run [default: a few seconds' worth]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(super) cases: Option<u64>,
    /// The same seed gives the same search [default: a fresh one]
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

#[derive(Args)]
pub(super) struct Shrinking {
    /// The most runs for shrinking, however long they take; 0 skips it
    /// [default: 100000; for a program 20000, and at most 30 s]
    #[arg(long, value_name = "N")]
    pub(super) shrink_runs: Option<u64>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("outside").args(["source", "command"])))]
#[command(group(
    ArgGroup::new("limits")
        .args(["time_limit", "memory_limit", "sanitize", "standard"])
        .multiple(true)
        .requires("outside")
))]
pub(super) struct Program {
    /// A source file in C, C++, Rust, Python or Java, or an executable file
    pub(super) source: Option<PathBuf>,
    /// CPU time for one run [default: the judge's]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub(super) time_limit: Option<Duration>,
    /// Memory for one run [default: the judge's]
    #[arg(long, value_name = "MIB", value_parser = value_parser!(u64).range(1..=1 << 20))]
    pub(super) memory_limit: Option<u64>,
    /// Build C or C++ with ASan and UBSan; lifts the memory limit, and gives five times the time
    #[arg(long)]
    pub(super) sanitize: bool,
    /// The C or C++ standard, or the Rust edition [default: the judge's first that compiles]
    #[arg(long = "std", value_name = "NAME")]
    pub(super) standard: Option<String>,
    /// Any other program, with its arguments. No shell reads them
    #[arg(last = true)]
    pub(super) command: Vec<OsString>,
}

impl Program {
    pub(super) fn is_given(&self) -> bool {
        self.source.is_some() || !self.command.is_empty()
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e7).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 10000000")
}

fn jobs(text: &str) -> Result<NonZeroUsize, &'static str> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= 256);
    jobs.ok_or("expected a whole number from 1 to 256")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("expected seconds, from 0.001 to 3600")
}
