//! The command line: arguments and wiring only.

mod args;
mod beside;
mod error;
mod explain;
mod files;
mod help;
mod init;
mod options;
#[cfg(unix)]
mod outside;
mod pack;
mod present;
mod settings;
#[cfg(unix)]
mod setup;
mod shell;
mod terminal;
mod validate;
mod verify;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, CommandFactory, FromArgMatches};

use self::args::{Arguments, Command, Judging, Settings, Tools};
use self::error::Error;
use self::settings::Need;
use self::terminal::Terminal;
use crate::campaign::Campaign;
use crate::harness::{Halt, Monitor, Store, Tester, supervise};
use crate::problem::{Problem, Task, task};
use crate::report::{json, text};

/// The whole command line, for any set of problems.
///
/// ```no_run
/// use deckcheck::cli::Cli;
/// use deckcheck::problems::p2348::P2348;
///
/// fn main() -> std::process::ExitCode {
///     Cli::new("dealer").problem::<P2348>().run()
/// }
/// ```
#[derive(Debug)]
pub struct Cli {
    name: &'static str,
    problems: Vec<Entry>,
}

/// A problem, with its type put out of sight.
#[derive(Debug)]
struct Entry {
    name: &'static str,
    faults: Vec<&'static str>,
    run: fn(&Command, &Context) -> Result<Status, Error>,
}

/// What every command may need beside its arguments.
struct Context {
    /// How this program was called; and the options among that which `shrink` takes too.
    arguments: Vec<OsString>,
    for_shrinking: Vec<OsString>,
    /// The problem, if it is a `.format` file.
    format_file: Option<String>,
    /// The source, if it was given in that file's place.
    lone_source: Option<PathBuf>,
    settings: Settings,
    /// The program without which the file says that no output can be judged.
    need: Option<Need>,
    /// The seed to use where none is given.
    fresh_seed: u64,
    terminal: Terminal,
    store: Option<Store>,
    /// What this process is to do, if it is a supervised worker.
    job: Option<String>,
}

impl Context {
    fn campaign<'a>(&'a self, task: &'a dyn Task, tester: &'a dyn Tester) -> Campaign<'a> {
        Campaign {
            store: self.store.as_ref(),
            monitor: &self.terminal,
            ..Campaign::new(task, tester)
        }
    }
}

/// The exit statuses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Good = 0,
    Found = 1,
    NotDone = 2,
    Inconclusive = 3,
    Interrupted = 130,
}

impl Cli {
    /// A command line with no problems yet. Help and completions call it `name`.
    pub fn new(name: &'static str) -> Self {
        Self { name, problems: Vec::new() }
    }

    /// Adds a problem.
    #[must_use]
    pub fn problem<P: Problem>(mut self) -> Self {
        let faults = P::FAULTS.iter().map(|fault| fault.name).collect();
        self.problems.push(Entry { name: P::NAME, faults, run: run::<P> });
        self
    }

    /// Does what the process's arguments ask. Call it first in `main`, and return its result:
    /// `verify` and `check` start this executable again, to supervise and to measure.
    pub fn run(self) -> ExitCode {
        let arguments: Vec<OsString> = std::env::args_os().collect();
        #[cfg(unix)]
        if let Some(served) = crate::program::helpers::serve(&arguments) {
            return if served.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
        }
        let (command, context) = match self.understand(arguments) {
            Ok(understood) => understood,
            Err(error) => return ExitCode::from(error.report(None) as u8),
        };
        // Whatever is interrupted fails, and is not to blame for that.
        let done = self.dispatch(command, &context).map_err(|error| {
            if context.terminal.should_stop() { Halt::Interrupted.into() } else { error }
        });
        ExitCode::from(done.unwrap_or_else(|error| error.report(context.store.as_ref())) as u8)
    }

    /// Reads the arguments, together with the settings of any description that they lead to.
    fn understand(&self, arguments: Vec<OsString>) -> Result<(Command, Context), Error> {
        let mut grammar = self.grammar();
        grammar.build();
        let mut words = arguments.clone();
        let lone_source = beside::description(&mut words, &grammar, |name| self.has(name))?;
        // What is missing may yet come from that description.
        let given =
            self.grammar().ignore_errors(true).try_get_matches_from(&words).unwrap_or_default();
        let need = settings::add(&mut words, &grammar, &given)?;
        let command =
            Arguments::from_arg_matches(&grammar.try_get_matches_from_mut(&words)?)?.command;

        let shrink = grammar.find_subcommand("shrink").zip(given.subcommand());
        let shared = |(shrink, (_, given))| {
            shell::shared_with(shrink, given, &["problem", "file", "shrink_runs"])
        };
        let terminal = Terminal::new();
        let context = Context {
            arguments,
            for_shrinking: shrink.map(shared).unwrap_or_default(),
            format_file: command.problem().filter(|it| is_a_format(it)).map(str::to_owned),
            lone_source,
            settings: command.settings(),
            need,
            fresh_seed: fastrand::u32(..).into(),
            job: supervise::job(&terminal.stop),
            store: command.store(),
            terminal,
        };
        Ok((command, context))
    }

    fn has(&self, problem: &str) -> bool {
        self.problems.iter().any(|entry| entry.name.eq_ignore_ascii_case(problem))
    }

    fn dispatch(&self, command: Command, context: &Context) -> Result<Status, Error> {
        if let Command::Completions { shell } = command {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut self.grammar(), self.name, &mut script);
            return terminal::print(String::from_utf8_lossy(&script)).map(|()| Status::Good);
        }

        if let Command::Init(arguments) = &command {
            return init::init(arguments, context);
        }
        if let Some(path) = &context.format_file {
            #[cfg(unix)]
            return outside::described(&command, path, context);
            #[cfg(not(unix))]
            return Err(Error::NeedsUnix);
        }
        let Settings { tools, judging, .. } = &context.settings;
        if *tools != Tools::default() || *judging != Judging::default() {
            return Err(Error::NeedsFormat);
        }

        let is_named = |entry: &&Entry| {
            command.problem().is_none_or(|name| name.eq_ignore_ascii_case(entry.name))
        };
        let mut chosen: Vec<&Entry> = self.problems.iter().filter(is_named).collect();
        if let Some(fault) = command.fault() {
            let known = chosen.iter().flat_map(|entry| entry.faults.clone()).collect();
            chosen.retain(|entry| entry.faults.contains(&fault));
            if chosen.is_empty() {
                return Err(Error::UnknownFault { name: fault.to_owned(), known });
            }
        }
        chosen.iter().try_fold(Status::Good, |worst, entry| match worst {
            Status::Interrupted => Ok(worst),
            _ => Ok(worst.max((entry.run)(&command, context)?)),
        })
    }

    /// The arguments, with this program's problems as the values of `PROBLEM`.
    fn grammar(&self) -> clap::Command {
        let with_names = |argument: Arg| match argument.get_id().as_str() {
            "problem" => {
                let names = self.problems.iter().map(|entry| entry.name);
                argument
                    .value_parser(ProblemParser(PossibleValuesParser::new(names)))
                    .ignore_case(true)
            }
            _ => argument,
        };
        let commands = Arguments::command().name(self.name);
        commands.mut_subcommands(|it| help::with_examples(it.mut_args(with_names), self))
    }
}

fn is_a_format(problem: &str) -> bool {
    problem.to_ascii_lowercase().ends_with(".format")
}

/// Takes the name of a problem, or a path that ends in `.format`.
#[derive(Clone)]
struct ProblemParser(PossibleValuesParser);

impl TypedValueParser for ProblemParser {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        match value.to_str().filter(|value| is_a_format(value)) {
            Some(path) => Ok(path.to_owned()),
            None => self.0.parse_ref(command, argument, value).map_err(|mut error| {
                let tip = "for any other problem, give a file whose name ends in .format";
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
                error
            }),
        }
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        self.0.possible_values()
    }
}

fn run<P: Problem>(command: &Command, context: &Context) -> Result<Status, Error> {
    let task = task::<P>();
    match command {
        Command::Verify(verify) => verify::verify::<P>(verify, context),
        Command::Shrink(shrink) if command.program().is_none() => {
            verify::shrink::<P>(shrink, context)
        }
        Command::Solve { input, naive } => files::solve::<P>(&input.file, *naive),
        Command::Validate(arguments) => validate::validate(task, arguments),
        Command::Explain(explain) => explain::explain::<P>(explain, context),
        Command::Gen(arguments) if arguments.against.is_empty() => match &arguments.out {
            None => pack::print_one(task, arguments.seed(context)),
            Some(out) => pack::plain::<P>(out, arguments.seed(context)),
        },
        Command::Faults { json, .. } => {
            let list = if *json { json::faults::<P>() } else { text::faults::<P>() };
            terminal::print(list).map(|()| Status::Good)
        }
        #[cfg(unix)]
        _ => outside::run(command, outside::own::<P>(), context),
        #[cfg(not(unix))]
        _ => Err(Error::NeedsUnix),
    }
}
