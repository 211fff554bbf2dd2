//! The settings at the top of a description, which stand for options that were not given.

use std::error::Error as _;
use std::ffi::OsString;
use std::path::Path;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use toml::de::{DeTable, DeValue};

use super::args::{JudgeRules, Judging, Program, Tools};
use super::{Error, files, is_a_format};
use crate::format::{self, Document, FormatError, likely_name};

/// The one key that is no option.
const NEEDS: &str = "needs";

/// A program that the statement asks for, and that the user has still to name.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub(super) enum Need {
    #[error(
        "many outputs are right, so it needs a --checker. With --limits-only, crashes and limits \
         alone are looked for"
    )]
    Checker,
    #[error("the problem is interactive, so it needs an --interactor")]
    Interactor,
}

impl Need {
    pub(super) fn is_met(self, judging: &Judging, program: &Program) -> bool {
        let is_judged = judging.checker.is_some() || program.limits_only;
        judging.interactor.is_some() || matches!(self, Self::Checker) && is_judged
    }
}

/// An option, with the words that would give it.
struct Setting<'a> {
    option: &'a Arg,
    words: Vec<OsString>,
}

/// Adds to the `words` of a command, which are `given`, the settings of the description that it names.
pub(super) fn add(
    words: &mut Vec<OsString>,
    grammar: &Command,
    given: &ArgMatches,
) -> Result<Option<Need>, Error> {
    let Some((verb @ ("check" | "shrink" | "gen" | "validate"), given)) = given.subcommand() else {
        return Ok(None);
    };
    let Some(file) = given.get_one::<String>("problem").filter(|it| is_a_format(it)) else {
        return Ok(None);
    };
    let contents = files::read_up_to(file.as_ref(), format::MOST_BYTES)?;
    let mut all =
        Judging::augment_args(Tools::augment_args(JudgeRules::augment_args(Command::new(""))));
    all = all.arg(Arg::new("standard").long("std")).disable_help_flag(true);
    all.build();
    let folder = Path::new(file).parent().unwrap_or(Path::new(""));
    let read = Document::read(file, &contents).and_then(|it| read(&it, &all, folder));
    let (settings, need) = read.map_err(Box::new)?;

    let command = grammar.find_subcommand(verb).expect("it was parsed");
    let is_given =
        |it: &&Arg| given.value_source(it.get_id().as_str()) == Some(ValueSource::CommandLine);
    let typed: Vec<&Arg> = command.get_arguments().filter(is_given).collect();
    let has_interactor = settings.iter().any(|it| it.option.get_id() == "interactor");
    let overrules = |typed: &Arg, option: &Arg| match typed.get_id().as_str() {
        "limits_only" if option.get_id() == "score" => !has_interactor,
        "limits_only" => option.get_id() == "reference" || option.get_id() == "checker",
        id => option.get_id() == id || conflict(&all, typed, option),
    };
    let counts = |Setting { option, .. }: &Setting<'_>| {
        command.get_arguments().any(|it| it.get_id() == option.get_id())
            && !typed.iter().any(|it| overrules(it, option))
    };
    words.splice(2..2, settings.into_iter().filter(counts).flat_map(|it| it.words));
    Ok(need)
}

fn conflict(all: &Command, one: &Arg, other: &Arg) -> bool {
    let excludes = |one: &Arg, other: &Arg| {
        let own = all.get_arguments().find(|it| it.get_id() == one.get_id());
        own.is_some_and(|it| {
            all.get_arg_conflicts_with(it).iter().any(|it| it.get_id() == other.get_id())
        })
    };
    excludes(one, other) || excludes(other, one)
}

/// Each key is one of the options that `all` has.
fn read<'a>(
    document: &Document<'_>,
    all: &'a Command,
    folder: &Path,
) -> Result<(Vec<Setting<'a>>, Option<Need>), FormatError> {
    let table = DeTable::parse(document.settings()).map_err(|error| {
        let fix = "settings are TOML, as in `time-limit = 2` or `reference = \"brute.py\"`";
        document.error(error.span().map_or(0, |it| it.start), error.message(), fix)
    })?;
    let (mut settings, mut need) = (Vec::<Setting<'_>>::new(), None);
    for (key, value) in table.get_ref() {
        let (name, at) = (&**key.get_ref(), key.span().start);
        let bad_value = |fix: &str| {
            document.error(value.span().start, &format!("`{name}` cannot be this"), fix)
        };
        if name == NEEDS {
            need = Some(match value.get_ref().as_str() {
                Some("checker") => Need::Checker,
                Some("interactor") => Need::Interactor,
                _ => return Err(bad_value("write \"checker\" or \"interactor\"")),
            });
            continue;
        }
        let Some(option) = all.get_arguments().find(|it| it.get_long() == Some(name)) else {
            let keys: Vec<&str> =
                all.get_arguments().flat_map(Arg::get_long).chain([NEEDS]).collect();
            let near = likely_name(name, keys.iter().copied());
            let fix = near.unwrap_or(format!("there are: {}", keys.join(", ")));
            return Err(document.error(at, &format!("no setting is called `{name}`"), &fix));
        };
        if let Some(other) = settings.iter().find(|it| conflict(all, it.option, option)) {
            let other = other.option.get_long().unwrap_or_default();
            let cause = format!("`{name}` cannot stand beside `{other}`");
            return Err(document.error(at, &cause, "delete one of them"));
        }
        let words = spelled(option, value.get_ref(), folder).map_err(|fix| bad_value(&fix))?;
        settings.push(Setting { option, words });
    }
    Ok((settings, need))
}

/// The words that give an option this value, or else what it would take.
fn spelled(option: &Arg, value: &DeValue<'_>, folder: &Path) -> Result<Vec<OsString>, String> {
    let flag = format!("--{}", option.get_long().unwrap_or_default());
    let text = match (value, option.get_action()) {
        (DeValue::Boolean(is_on), ArgAction::SetTrue) => {
            return Ok(is_on.then(|| flag.into()).into_iter().collect());
        }
        (_, ArgAction::SetTrue) => return Err("write `true` or `false`".into()),
        (DeValue::Array(items), ArgAction::Append) => {
            let each = items.iter().map(|it| spelled(option, it.get_ref(), folder));
            return Ok(each.collect::<Result<Vec<_>, _>>()?.concat());
        }
        (DeValue::String(text), _) => text.to_string(),
        (DeValue::Integer(number), _) => number.to_string(),
        (DeValue::Float(number), _) => number.to_string(),
        _ => return Err("write one number, or one text in quotes".into()),
    };
    let text = match option.get_value_names().and_then(<[_]>::first).map(|it| it.as_str()) {
        Some("DIR") => folder.join(text).display().to_string(),
        Some("PROGRAM") => anchored(&text, folder),
        _ => text,
    };
    let alone = Arg::new("value").value_parser(option.get_value_parser().clone());
    if let Err(error) = Command::new("").arg(alone).try_get_matches_from(["", "--", &text]) {
        let choices: Vec<String> =
            option.get_possible_values().iter().map(|it| it.get_name().into()).collect();
        return Err(error
            .source()
            .map_or(format!("write {}", choices.join(" or ")), ToString::to_string));
    }
    Ok(vec![format!("{flag}={text}").into()])
}

/// A program's file or its command, as it must be written from the working folder.
fn anchored(program: &str, folder: &Path) -> String {
    let whole = folder.join(program);
    let Some(words) = shlex::split(program).filter(|_| !whole.exists()) else {
        return whole.display().to_string();
    };
    // What the working folder alone has must not pass for the file that was meant.
    let anchor = |word: &String| match folder.join(word) {
        path if path.exists() || Path::new(word).exists() => path.display().to_string(),
        _ => word.clone(),
    };
    let words: Vec<String> = words.iter().map(anchor).collect();
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or(program.to_owned())
}
