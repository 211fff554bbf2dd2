//! The grammar of the command line. Doc comments here are its help.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, Parser, Subcommand};
use clap_complete::Shell;

use super::options::seconds;
pub(super) use super::options::{
    JudgeRules, Judging, Program, SearchOptions, Settings, Shrinking, Tools,
};
use crate::harness::Store;

/// In seconds.
const LONGEST_SEARCH: u32 = 10_000_000;
const STATUSES: &str = "\
Exit status: 0 all is well; 1 a counterexample was found, an input is illegal, a program
survives a pack, or a draft has a todo; 2 the job could not be done; 3 nothing failed, but too
little was judged for a pass; 130 interrupted.";

/// Checks solutions to judge problems against naive references, and shrinks what fails
#[derive(Parser)]
#[command(version, args_override_self = true, after_help = STATUSES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Check the fast solvers against the references, the known answers and the laws
    Verify(Verify),

    /// Draft a .format file from a problem's statement, and save its samples
    Init(Init),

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

    /// Say whether the statement allows some inputs
    Validate(Validate),

    /// Print one legal input, or write a test pack
    Gen(Gen),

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
            | Self::Validate(Validate { problem, .. })
            | Self::Gen(Gen { problem, .. }) => Some(problem),
            Self::Solve { input, .. } | Self::Explain(Explain { input, .. }) => {
                Some(&input.problem)
            }
            Self::Init(_) | Self::Completions { .. } => None,
        }
    }

    /// Where counterexamples are kept. A catalogued fault has none but by request.
    pub(super) fn store(&self) -> Option<Store> {
        let out = match self {
            Self::Verify(Verify { search, .. }) | Self::Check(Check { search, .. }) => &search.out,
            Self::Shrink(Shrink { out, .. }) => out,
            _ => return None,
        };
        out.clone().or(self.fault().is_none().then(|| ".deckcheck".into())).map(Store::new)
    }

    pub(super) fn settings(&self) -> Settings {
        let (rules, tools, judging) = match self {
            Self::Check(Check { program, tools, judging, .. })
            | Self::Shrink(Shrink { program, tools, judging, .. }) => {
                (program.rules.clone(), tools.clone(), judging.clone())
            }
            Self::Gen(it) => (it.rules.clone(), it.tools.clone(), it.judging.clone()),
            Self::Validate(it) => (JudgeRules::default(), it.tools.clone(), Judging::default()),
            Self::Explain(it) => (it.program.rules.clone(), Tools::default(), Judging::default()),
            _ => Default::default(),
        };
        Settings { rules, tools, judging }
    }

    /// # Errors
    /// With what to do instead, if this command cannot serve a `.format` file.
    pub(super) fn check_for_a_format(&self) -> Result<(), &'static str> {
        Err(match self {
            Self::Validate(Validate {
                tools: Tools { map: Some(_), validator: None, .. }, ..
            }) => {
                "with --map it describes hidden inputs, so only a --validator can judge real ones. \
                 For a hidden input, leave out --map"
            }
            Self::Check(_) | Self::Validate(_) | Self::Gen(_) => return Ok(()),
            Self::Shrink(_) if self.program().is_some() => return Ok(()),
            Self::Shrink(Shrink { fault: None, .. }) => {
                "name the program that fails: `shrink FORMAT FILE SOURCE`"
            }
            Self::Solve { .. } => "it has no solver. Run your reference on the input",
            Self::Explain(_) => {
                "it has no solver to explain. Use `shrink FORMAT FILE SOURCE --reference PROGRAM`"
            }
            _ => {
                "it has no solvers or faults of its own. Use `check FORMAT SOURCE --reference PROGRAM`"
            }
        })
    }

    /// The outside program under test, as far as the arguments name one.
    pub(super) fn program(&self) -> Option<&Program> {
        match self {
            Self::Check(Check { program, .. }) | Self::Shrink(Shrink { program, .. }) => {
                Some(program).filter(|program| program.is_given())
            }
            _ => None,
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
#[command(group(ArgGroup::new("given").args(["statement", "samples"]).required(true).multiple(true)))]
pub(super) struct Init {
    /// A saved page, Markdown, LaTeX, text copied from a browser, or the JSON of Competitive Companion or CPH; - for standard input
    pub(super) statement: Option<PathBuf>,
    /// Samples that you have already. With these alone, the bounds are left open
    #[arg(long, value_name = "DIR")]
    pub(super) samples: Option<PathBuf>,
    /// The description to write, which must be new [default: the statement's name with .format]
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(Args)]
#[command(group(ArgGroup::new("subject").args(["source", "command"]).required(true)))]
pub(super) struct Check {
    /// The problem, or a .format file that describes its input. A source alone, as a.cpp, finds a.format
    problem: String,
    #[command(flatten)]
    pub(super) search: SearchOptions,
    /// How long to search [default: 8, and up to 30 if a pass needs more; no limit with --cases]
    #[arg(long, value_name = "SECONDS", value_parser = seconds::<LONGEST_SEARCH>, help_heading = "The search")]
    pub(super) duration: Option<Duration>,
    /// After a pass, say all that was and was not reached
    #[arg(long, help_heading = "The search")]
    pub(super) verbose: bool,
    #[command(flatten)]
    pub(super) program: Program,
    #[command(flatten)]
    tools: Tools,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Args)]
pub(super) struct Shrink {
    /// The problem, or a .format file that describes its input. A source alone, as a.cpp, finds a.format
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
    #[command(flatten)]
    tools: Tools,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Args)]
pub(super) struct Validate {
    /// The problem, or a .format file that describes its input
    problem: String,
    /// Judge inputs, folders of them, or - for standard input
    #[arg(default_value = "-", value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Hold each to the byte: single blanks, a line feed after every line, and nothing more
    #[arg(long, conflicts_with = "map")]
    pub(super) strict: bool,
    #[command(flatten)]
    tools: Tools,
}

#[derive(Args)]
pub(super) struct Gen {
    /// The problem, or a .format file that describes its input
    problem: String,
    /// The same seed gives the same bytes, but for what a timed search finds [default: a fresh one]
    #[arg(long, value_name = "S")]
    pub(super) seed: Option<u64>,
    /// Write pairs NAME.in and NAME.out to this folder, which must be new or empty
    #[arg(long, value_name = "DIR")]
    pub(super) out: Option<PathBuf>,
    /// The pack must hold a test that this program fails. May be repeated
    #[arg(long, value_name = "PROGRAM", requires = "out")]
    pub(super) against: Vec<PathBuf>,
    /// How long to search against each [default: 8, or no limit with --cases]
    #[arg(long, value_name = "SECONDS", value_parser = seconds::<LONGEST_SEARCH>, requires = "against")]
    pub(super) duration: Option<Duration>,
    /// The most cases to run against each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..), requires = "against")]
    pub(super) cases: Option<u64>,
    #[command(flatten)]
    rules: JudgeRules,
    #[command(flatten)]
    tools: Tools,
    #[command(flatten)]
    judging: Judging,
}

#[derive(Args)]
// There is nothing to explain but an answer.
#[command(mut_arg("limits_only", |it| it.hide(true).conflicts_with("problem")))]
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
    pub(super) file: PathBuf,
}
