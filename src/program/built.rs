//! A program that is ready to run in any folder.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::forks::Script;
use super::java::JAVA_FLAGS;
use super::language::Language;
use super::{Files, helpers};
use crate::problem::{Hints, Toolchain};

/// Judges set none of these, and each changes what a script does: the first hides a missing flush.
const UNSET: [&str; 4] =
    ["PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONINSPECT", "PYTHONINTMAXSTRDIGITS"];

/// A source in C, C++ or Rust, with what it takes to build it again.
pub(crate) struct Native {
    pub(crate) path: PathBuf,
    pub(super) language: Language,
    pub(super) toolchain: Toolchain,
    pub(super) standard: Option<String>,
}

#[derive(Default)]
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
    /// Whether it was given as an executable file that is no script.
    pub(super) is_a_binary: bool,
    /// Whether it is a source in JavaScript.
    pub(super) is_for_node: bool,
    /// If it is a Python interpreter, whose last argument is a script.
    pub(super) script: Option<Script>,
    pub(crate) hints: Hints,
    pub(crate) native: Option<Native>,
    pub(crate) files: Files,
}

impl Built {
    pub(super) fn new(program: impl Into<OsString>, arguments: Vec<OsString>) -> Self {
        Self { program: program.into(), arguments, ..Self::default() }
    }

    /// A Python script, with the flags of its interpreter.
    pub(super) fn python(
        interpreter: impl Into<OsString>,
        flags: &[OsString],
        script: OsString,
    ) -> Self {
        let arguments = [flags, &[script]].concat();
        Self { script: Some(Script::default()), ..Self::new(interpreter, arguments) }
    }

    pub(crate) fn named(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Its source, if a traced build can be made of that.
    pub(crate) fn source(&self) -> Option<&Path> {
        let script = self.script.as_ref().and(self.arguments.last()).map(Path::new);
        script.or(self.native.as_ref().map(|it| &*it.path))
    }

    /// Whether the sanitizers can look into it.
    pub(crate) fn is_c_family(&self) -> bool {
        self.native.as_ref().is_some_and(|it| it.language.is_c_family())
    }

    pub(crate) fn put_options_last(&mut self) {
        self.options.1 = true;
    }

    pub(crate) fn is_java(&self) -> bool {
        Path::new(&self.program).ends_with("java")
    }

    /// Java is held to its memory limit by the size of its heap. It and Node must be told that their
    /// stacks may be as large.
    pub(crate) fn fit_to_memory(&mut self, memory_mib: u64, has_default_stack: bool) {
        /// The JVM refuses a larger stack.
        const MOST_STACK_MIB: u64 = 1024;
        if self.is_for_node {
            self.arguments
                .insert(0, format!("--stack-size={}", memory_mib.min(MOST_STACK_MIB) << 10).into());
        }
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
        let mut command = self.launcher(report)?;
        command.args(&self.arguments).args(self.tail(arguments));
        Ok(command)
    }

    /// The user's arguments and those of a call, in their order.
    pub(super) fn tail<'a>(
        &'a self,
        arguments: &'a [OsString],
    ) -> impl Iterator<Item = &'a OsString> {
        let (options, are_last) = &self.options;
        if *are_last { [arguments, options] } else { [options, arguments] }.into_iter().flatten()
    }

    /// The program in its environment, with no arguments yet.
    pub(super) fn launcher(&self, report: Option<&Path>) -> io::Result<Command> {
        let mut command = match report {
            Some(report) => helpers::metered(report, &self.program)?,
            None => Command::new(&self.program),
        };
        command.envs(self.variables.iter().cloned());
        // Any change to the environment has all of it copied, for each run.
        let is_compiled = self.native.is_some() || self.is_a_binary && self.options.0.is_empty();
        for name in UNSET.into_iter().filter(|it| !is_compiled && std::env::var_os(it).is_some()) {
            command.env_remove(name);
        }
        Ok(command)
    }
}
