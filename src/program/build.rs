//! From a source file or a command to something that runs in any folder.

use std::ffi::OsString;
use std::io;
use std::path::{self, Path};

use super::built::Native;
use super::compile::Job;
use super::language::{self, Language};
use super::launch::{anchored, command, in_path, interpreter, is_a_launcher, is_executable};
use super::{BuildError, BuildOptions, Built, Flavor, Runner, literals, warnings};
use crate::text::file::read_file;

pub(crate) enum Source<'a> {
    /// A source file, or an executable one.
    File(&'a Path),
    /// The name of a file, or else words as a shell would split them: `gen.cpp -n 5`, `node ref.js`.
    Words(&'a Path),
    /// A program and its arguments.
    Command(&'a OsString, &'a [OsString]),
}

pub(crate) fn build(
    runner: &Runner<'_>,
    source: &Source<'_>,
    options: BuildOptions<'_>,
) -> Result<Built, BuildError> {
    let files = options.files;
    if files.input.is_some() && files.input == files.output {
        return Err(BuildError::SameFile);
    }
    let mut built = match *source {
        Source::Command(program, arguments) => {
            check_options(None, options)?;
            command(runner, program, arguments, files)?.named(program.to_string_lossy().into())
        }
        Source::Words(line) => from_words(runner, line, options)?.named(line.display().to_string()),
        Source::File(path) => from_file(runner, path, options)?.named(path.display().to_string()),
    };
    built.variables.extend(options.toolchain.online_judge.map(|it| ("ONLINE_JUDGE", it.into())));
    Ok(Built { files: files.clone(), ..built })
}

impl Built {
    /// The same program in another flavor, if it has a source in C, C++ or Rust.
    pub(crate) fn again(
        &self,
        runner: &Runner<'_>,
        flavor: Flavor,
    ) -> Option<Result<Self, BuildError>> {
        let Native { path, toolchain, standard, .. } = self.native.as_ref()?;
        let (toolchain, standard) = (*toolchain, standard.as_deref());
        let options = BuildOptions { toolchain, standard, flavor, files: &self.files };
        let built = build(runner, &Source::File(path), options);
        Some(built.map(|built| Self { options: self.options.clone(), ..built }))
    }
}

fn from_words(
    runner: &Runner<'_>,
    line: &Path,
    options: BuildOptions<'_>,
) -> Result<Built, BuildError> {
    let words = line.to_str().filter(|_| !line.exists()).and_then(shlex::split).unwrap_or_default();
    let words: Vec<OsString> = words.into_iter().map(OsString::from).collect();
    let Some((first, rest)) = words.split_first() else { return from_file(runner, line, options) };
    let is_a_command = is_a_launcher(first) || !Path::new(first).is_file();
    if is_a_command && Language::of(first.as_ref()).is_none() {
        if !rest.is_empty() || in_path(first).is_some() {
            return command(runner, first, rest, options.files);
        }
        let cause = io::Error::other("there is no such file, here or in PATH");
        return Err(BuildError::Unreadable(line.to_owned(), cause));
    }
    let mut built = from_file(runner, first.as_ref(), options)?;
    built.options.0 = anchored(rest, options.files);
    Ok(built)
}

fn from_file(
    runner: &Runner<'_>,
    path: &Path,
    options: BuildOptions<'_>,
) -> Result<Built, BuildError> {
    let unreadable = |error| BuildError::Unreadable(path.to_owned(), error);
    path.metadata().map_err(unreadable)?;
    let (absolute, language) = (path::absolute(path).map_err(unreadable)?, Language::of(path));
    check_options(language, options)?;
    let named = if is_executable(path) { interpreter(path)? } else { None };
    let by_its_first_line = named
        .as_deref()
        .and_then(<[_]>::split_first)
        .map(|(program, rest)| Built::new(program, [rest, &[absolute.clone().into()]].concat()));
    let Some(language) = language else {
        if is_executable(path) {
            let as_it_is =
                Built { is_a_binary: named.is_none(), ..Built::new(absolute, Vec::new()) };
            return Ok(by_its_first_line.and_then(|it| it.as_python(runner)).unwrap_or(as_it_is));
        }
        if path.is_file() && matches!(interpreter(path), Ok(Some(_))) {
            let cause = "it is not executable. Run `chmod +x` on it".to_owned();
            return Err(BuildError::BrokenScript(path.to_owned(), cause));
        }
        return Err(BuildError::UnknownLanguage(path.to_owned()));
    };
    let text = read_file(path).map_err(unreadable)?;
    let built = match by_its_first_line {
        // The Python that we would run it with gets its check of the syntax.
        Some(built) if named.is_some_and(|words| words != ["/usr/bin/env", "python3"]) => {
            built.as_python(runner).unwrap_or(built)
        }
        _ => Job { runner, language, path, absolute, text: &text, options }.build()?,
    };
    let (text, toolchain) = (String::from_utf8_lossy(&text), options.toolchain);
    let standard = built.standard.clone().or(options.standard.map(str::to_owned));
    let native = Native { path: path.to_owned(), language, toolchain, standard };
    Ok(Built {
        hints: literals::of(&text),
        native: (language.is_c_family() || language == Language::Rust).then_some(native),
        warnings: warnings::of(language, &text, &toolchain),
        calls_freopen: Some(language::words(&text).iter().any(|it| it.contains("freopen"))),
        ..built
    })
}

fn check_options(language: Option<Language>, options: BuildOptions<'_>) -> Result<(), BuildError> {
    let is_c_family = language.is_some_and(Language::is_c_family);
    if options.flavor.has_sanitizers() && !is_c_family {
        return Err(BuildError::CannotSanitize);
    }
    if options.standard.is_some() && !is_c_family && language != Some(Language::Rust) {
        return Err(BuildError::HasNoStandard);
    }
    Ok(())
}
