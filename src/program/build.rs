//! From a source file or a command to something that runs in any folder.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::{env, io};

use super::compile::Job;
use super::java::JAVA_FLAGS;
use super::language::{EXTENSIONS, Language, without_comments_and_strings};
use super::{Files, Runner, helpers, literals, warnings};
use crate::harness::Halt;
use crate::problem::{Hints, Toolchain};
use crate::text::file::read_file;

pub(crate) enum Source<'a> {
    /// A source file, or an executable one.
    File(&'a Path),
    /// The name of a file, or else words as a shell would split them: `gen.cpp -n 5`, `node ref.js`.
    Words(&'a Path),
    /// A program and its arguments.
    Command(&'a OsString, &'a [OsString]),
}

#[derive(Clone, Copy)]
pub(crate) struct BuildOptions<'a> {
    pub(crate) toolchain: Toolchain,
    /// The one standard or edition to build under.
    pub(crate) standard: Option<&'a str>,
    pub(crate) flavor: Flavor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flavor {
    Plain,
    /// It ends at the first undefined behaviour.
    Sanitized,
    /// These two are second builds: quick to make, slow to run, and given up when no longer wanted.
    /// One reports undefined behaviour and goes on, and the other reports where it has been.
    Checked,
    Traced,
}

impl BuildOptions<'_> {
    /// For a program that no judge will see.
    pub(crate) const PLAIN: Self =
        Self { toolchain: Toolchain::USUAL, standard: None, flavor: Flavor::Plain };
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BuildError {
    #[error("cannot make a scratch folder: {0}")]
    Scratch(io::Error),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error(
        "cannot tell the language of {}: the known extensions are {}. Run anything else as `-- COMMAND`",
        .0.display(),
        EXTENSIONS.map(|(extension, _)| extension).join(", ")
    )]
    UnknownLanguage(PathBuf),
    #[error("--sanitize needs a C or C++ source file")]
    CannotSanitize,
    #[error("--std needs a C, C++ or Rust source file")]
    HasNoStandard,
    #[error("{} does not compile:", .path.display())]
    Compile { path: PathBuf, message: String },
    #[error(transparent)]
    Halted(#[from] Halt),
}

pub(crate) struct Built {
    /// What the user calls it.
    pub(crate) name: String,
    /// Where this machine may treat it otherwise than the judge will.
    pub(crate) warnings: Vec<String>,
    /// The standard that it needed, where that is not the judge's first.
    pub(crate) standard: Option<String>,
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// The arguments that the user gave after its file, and whether they follow those of a call.
    pub(super) options: (Vec<OsString>, bool),
    pub(super) variables: Vec<(&'static str, OsString)>,
    /// Whether its source calls `freopen`, if the source is known.
    pub(crate) calls_freopen: Option<bool>,
    pub(crate) hints: Hints,
    /// Whether its source is in C, C++ or Rust.
    pub(crate) is_native: bool,
    pub(crate) files: Files,
}

impl Built {
    pub(super) fn new(program: impl Into<OsString>, arguments: Vec<OsString>) -> Self {
        Self {
            name: String::new(),
            warnings: Vec::new(),
            standard: None,
            program: program.into(),
            arguments,
            options: Default::default(),
            variables: Vec::new(),
            calls_freopen: None,
            hints: Hints::default(),
            is_native: false,
            files: Files::default(),
        }
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    pub(crate) fn using(self, files: Files) -> Self {
        Self { files, ..self }
    }

    pub(crate) fn put_options_last(&mut self) {
        self.options.1 = true;
    }

    pub(crate) fn is_java(&self) -> bool {
        Path::new(&self.program).ends_with("java")
    }

    /// Java is held to its memory limit by the size of its heap.
    pub(crate) fn limit_java(&mut self, memory_mib: u64, has_default_stack: bool) {
        /// The JVM refuses a larger stack.
        const MOST_STACK_MIB: u64 = 1024;
        if !self.is_java() {
            return;
        }
        let mut flags: Vec<OsString> = JAVA_FLAGS.map(OsString::from).into();
        flags.push(format!("-Xmx{memory_mib}m").into());
        if !has_default_stack {
            flags.push(format!("-Xss{}m", memory_mib.min(MOST_STACK_MIB)).into());
        }
        self.arguments.splice(..0, flags);
    }

    /// The command for one run: through the meter, if that is to write a `report`.
    pub(super) fn command(
        &self,
        arguments: &[OsString],
        report: Option<&Path>,
    ) -> io::Result<Command> {
        let mut command = match report {
            Some(report) => helpers::metered(report, &self.program)?,
            None => Command::new(&self.program),
        };
        let (options, are_last) = &self.options;
        let [first, last] = if *are_last { [arguments, options] } else { [options, arguments] };
        command.args(&self.arguments).args(first).args(last).envs(self.variables.iter().cloned());
        Ok(command)
    }
}

pub(crate) fn build(
    runner: &Runner<'_>,
    source: &Source<'_>,
    options: BuildOptions<'_>,
) -> Result<Built, BuildError> {
    let mut built = match *source {
        Source::Command(program, arguments) => {
            check_options(None, options)?;
            Built { name: program.to_string_lossy().into(), ..anchored(program, arguments) }
        }
        Source::Words(line) => {
            let words =
                line.to_str().filter(|_| !line.exists()).and_then(shlex::split).unwrap_or_default();
            let words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
            let built = match words.split_first() {
                Some((first, rest)) if Path::new(first).is_file() => {
                    let mut built = from_file(runner, first.as_ref(), options)?;
                    built.options.0 = rest.iter().map(anchor).collect();
                    built
                }
                Some((first, rest @ [_, ..])) if Language::of(first.as_ref()).is_none() => {
                    anchored(first, rest)
                }
                _ => from_file(runner, line, options)?,
            };
            built.named(line.display().to_string())
        }
        Source::File(path) => {
            Built { name: path.display().to_string(), ..from_file(runner, path, options)? }
        }
    };
    built.variables.extend(options.toolchain.online_judge.map(|it| ("ONLINE_JUDGE", it.into())));
    Ok(built)
}

fn from_file(
    runner: &Runner<'_>,
    path: &Path,
    options: BuildOptions<'_>,
) -> Result<Built, BuildError> {
    const EXECUTABLE: u32 = 0o111;
    let unreadable = |error| BuildError::Unreadable(path.to_owned(), error);
    let file = path.metadata().map_err(unreadable)?;
    let absolute = path::absolute(path).map_err(unreadable)?;
    let language = Language::of(path);
    check_options(language, options)?;
    let is_executable = file.is_file() && file.permissions().mode() & EXECUTABLE != 0;
    let Some(language) = language else {
        if is_executable {
            return Ok(Built::new(absolute, Vec::new()));
        }
        return Err(BuildError::UnknownLanguage(path.to_owned()));
    };
    let text = read_file(path).map_err(unreadable)?;
    let built = if is_executable && names_its_interpreter(&text) {
        Built::new(absolute, Vec::new())
    } else {
        Job { runner, language, path, absolute, text: &text, options }.build()?
    };
    let text = String::from_utf8_lossy(&text);
    Ok(Built {
        hints: literals::of(&text),
        is_native: language.is_c_family() || language == Language::Rust,
        warnings: warnings::of(language, &text, &options.toolchain),
        calls_freopen: Some(without_comments_and_strings(&text).contains("freopen")),
        ..built
    })
}

/// Whether a script starts with a `#!` line, other than for the Python that we would run it with.
fn names_its_interpreter(text: &[u8]) -> bool {
    let line = text.split(|&byte| byte == b'\n').next().unwrap_or_default().trim_ascii_end();
    let command = line.strip_prefix(b"#!").map(<[u8]>::trim_ascii_start);
    command.is_some_and(|it| it.starts_with(b"/") && it != b"/usr/bin/env python3")
}

fn check_options(language: Option<Language>, options: BuildOptions<'_>) -> Result<(), BuildError> {
    let is_c_family = language.is_some_and(Language::is_c_family);
    if matches!(options.flavor, Flavor::Sanitized | Flavor::Checked) && !is_c_family {
        return Err(BuildError::CannotSanitize);
    }
    if options.standard.is_some() && !is_c_family && language != Some(Language::Rust) {
        return Err(BuildError::HasNoStandard);
    }
    Ok(())
}

/// The command with every word that names an existing path made absolute.
fn anchored(program: &OsString, arguments: &[OsString]) -> Built {
    // As in a shell, a bare name is looked up in `PATH`.
    let is_path = program.as_encoded_bytes().contains(&b'/');
    let program = if is_path { anchor(program) } else { program.clone() };
    let mut built = Built::new(program, arguments.iter().map(anchor).collect());
    if built.is_java() && env::var_os("CLASSPATH").is_none() {
        built.variables.push(("CLASSPATH", anchor(&".".into())));
    }
    built
}

fn anchor(word: &OsString) -> OsString {
    match path::absolute(word) {
        Ok(path) if path.exists() => path.into_os_string(),
        _ => word.clone(),
    }
}
