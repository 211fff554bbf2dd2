//! Programs that need no building: commands, executable files and scripts.

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::language::Language;
use super::{Allowance, BuildError, Built, Files, Runner, literals};
use crate::text::file::read_file;

/// Programs that run another, without any version number.
const LAUNCHERS: [&str; 24] = [
    "bash", "bun", "dash", "deno", "dotnet", "env", "java", "julia", "kotlin", "lua", "mono",
    "nice", "node", "nodejs", "perl", "php", "pypy", "python", "Rscript", "ruby", "sh", "timeout",
    "uv", "zsh",
];

/// The options of launchers whose values are no script.
const CLASS_PATHS: [&str; 3] = ["-cp", "-classpath", "--class-path"];

/// The options whose values are a module or a piece of code, which takes the place of a script.
const INLINE: [&str; 3] = ["-m", "-c", "-e"];

/// The launchers that run a command, and those that run a class.
const WRAPPERS: [&str; 3] = ["env", "nice", "timeout"];
const MACHINES: [&str; 2] = ["java", "kotlin"];

/// The most of a `#!` line that a system reads.
const HEAD_BYTES: u64 = 256;

/// The file that a shell would run for this word.
pub(super) fn in_path(word: &OsStr) -> Option<PathBuf> {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).map(|folder| folder.join(word)).find(|path| path.is_file())
}

pub(super) fn is_a_launcher(program: &OsStr) -> bool {
    is_one_of(&LAUNCHERS, program)
}

fn is_one_of(names: &[&str], program: &OsStr) -> bool {
    let name = Path::new(program).file_name().unwrap_or_default().to_string_lossy();
    names.contains(&name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.'))
}

/// A command, which will run in another folder.
pub(super) fn command(
    runner: &Runner<'_>,
    program: &OsStr,
    words: &[OsString],
    files: &Files,
) -> Result<Built, BuildError> {
    // As in a shell, a bare name is looked up in `PATH`.
    let is_path = program.as_encoded_bytes().contains(&b'/');
    if is_path && is_executable(program.as_ref()) {
        interpreter(program.as_ref())?;
    }
    let (start, options) = words.split_at(script_end(program, words));
    let program = if is_path { anchor(program) } else { program.to_owned() };
    let mut built = Built::new(program, anchored(start, files));
    built.options.0 = anchored(options, files);
    if built.is_java() && env::var_os("CLASSPATH").is_none() {
        built.variables.push(("CLASSPATH", anchor(".".as_ref())));
    }
    Ok(built.as_python(runner).unwrap_or(built))
}

impl Built {
    /// The same as a script that can be forked and traced, if its words are a Python, flags and a file.
    /// The Python is asked once where it really is, as a launcher such as pyenv's is slow.
    pub(super) fn as_python(&self, runner: &Runner<'_>) -> Option<Self> {
        const WHERE: &str = "import os, sys; os.write(1, os.fsencode(sys.executable))";
        const ALLOWANCE: Allowance =
            Allowance { time: Duration::from_secs(10), memory: None, output: 1 << 16 };
        let words = [std::slice::from_ref(&self.program), &self.arguments].concat();
        let [python, flags @ .., script] =
            &words[usize::from(is_one_of(&["env"], &self.program))..]
        else {
            return None;
        };
        let is_a_flag = |it: &OsString| {
            it.as_encoded_bytes().starts_with(b"-") && !INLINE.iter().any(|own| it == own)
        };
        if !is_one_of(&["python", "pypy"], python) || !flags.iter().all(is_a_flag) {
            return None;
        }
        let hints = literals::of(&String::from_utf8_lossy(&read_file(script.as_ref()).ok()?));
        let mut question = Command::new(python);
        question.args(["-c", WHERE]);
        let reply =
            runner.run_tool(question, &ALLOWANCE, false).ok().filter(|it| it.succeeded())?;
        let python = String::from_utf8(reply.stdout).ok().filter(|it| Path::new(it).is_file())?;
        Some(Self {
            hints,
            options: self.options.clone(),
            ..Self::python(python, flags, script.clone())
        })
    }
}

/// How many words after a program say what it runs, if it is a launcher. The rest are the arguments
/// of that.
fn script_end(program: &OsStr, words: &[OsString]) -> usize {
    if !is_a_launcher(program) {
        return 0;
    }
    let follows =
        |options: &[&str], at: usize| at > 0 && options.iter().any(|it| words[at - 1] == *it);
    let mut plain = (0..words.len()).filter(|&at| {
        !words[at].as_encoded_bytes().starts_with(b"-") && !follows(&CLASS_PATHS, at)
    });
    let is_what_runs = |&at: &usize| {
        Path::new(&words[at]).is_file()
            || follows(&INLINE, at)
            || is_one_of(&MACHINES, program)
            || is_one_of(&WRAPPERS, program) && in_path(&words[at]).is_some()
    };
    match plain.clone().find(is_what_runs).or(plain.next()) {
        Some(at) if is_one_of(&WRAPPERS, program) => {
            at + 1 + script_end(&words[at], &words[at + 1..])
        }
        Some(at) => at + 1,
        None => words.len(),
    }
}

/// Makes each word that names an existing path absolute. The judge's `files` are the run's own,
/// whatever else has their names.
pub(super) fn anchored(words: &[OsString], files: &Files) -> Vec<OsString> {
    words.iter().map(|it| if files.has(it.as_ref()) { it.clone() } else { anchor(it) }).collect()
}

fn anchor(word: &OsStr) -> OsString {
    match path::absolute(word) {
        Ok(path) if path.exists() => path.into_os_string(),
        _ => word.to_owned(),
    }
}

pub(super) fn is_executable(path: &Path) -> bool {
    path.is_file() && rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

/// The words of an executable file's `#!` line. A binary has none, and a source needs none.
///
/// # Errors
/// If the system could not start the file. It would say only that some file is missing.
pub(super) fn interpreter(path: &Path) -> Result<Option<Vec<OsString>>, BuildError> {
    let broken = |cause: String| Err(BuildError::BrokenScript(path.to_owned(), cause));
    let mut head = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
    if read.is_err() || head.contains(&0) {
        return Ok(None);
    }
    let (head, is_a_source) = (String::from_utf8_lossy(&head), Language::of(path).is_some());
    let line = head.split_inclusive(['\n', '\r']).next().unwrap_or_default();
    let named = line.trim_start_matches('\u{feff}').strip_prefix("#!").map(str::trim);
    let Some(named) = named.filter(|it| it.starts_with('/') || !is_a_source) else {
        return match path.extension() {
            _ if is_a_source => Ok(None),
            Some(extension) if extension != "sh" => Err(BuildError::UnknownLanguage(path.into())),
            _ => broken("it has no `#!` line. Start it with one, such as `#!/bin/sh`".to_owned()),
        };
    };
    if !is_a_source && line.starts_with('\u{feff}') {
        return broken("a byte order mark stands before its `#!`. Save it without".to_owned());
    }
    if !is_a_source && line.ends_with('\r') {
        return broken("its `#!` line ends in CRLF. Save it with Unix line ends".to_owned());
    }
    let (program, argument) = named.split_once([' ', '\t']).unwrap_or((named, ""));
    let (argument, is_env) = (argument.trim(), program.ends_with("/env"));
    let is_there = |word: &str| Path::new(word).is_absolute() && is_executable(word.as_ref());
    if !is_there(program) {
        return broken(format!("its `#!` line names `{program}`, which does not exist"));
    }
    if is_env && !argument.starts_with('-') && in_path(argument.as_ref()).is_none() {
        return broken(format!("its `#!` line names `{argument}`, which is not in PATH"));
    }
    Ok(Some([program, argument].into_iter().filter(|it| !it.is_empty()).map(Into::into).collect()))
}
