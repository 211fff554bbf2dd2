//! From a source file or a command to something that runs in any folder.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use std::{env, fs, io};

use super::helper;
use super::language::{JAVA_FLAGS, JavaNames, Kind, LANGUAGES, Language, SANITIZERS};
use super::process::{self, Allowance};
use crate::harness::Halt;
use crate::text::escape;
use crate::text::file::read_file;

const COMPILER: Allowance =
    Allowance { time: Duration::from_secs(120), memory_mib: None, output: 1 << 20 };

/// The most lines of a compiler's message that are shown.
const MESSAGE_LINES: usize = 60;

pub(crate) enum Source<'a> {
    File(&'a Path),
    /// A program and its arguments.
    Command(&'a OsString, &'a [OsString]),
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
        LANGUAGES.map(|language| language.extensions.join(", ")).join(", ")
    )]
    UnknownLanguage(PathBuf),
    #[error("--sanitize needs a C or C++ source file")]
    CannotSanitize,
    #[error("{} does not compile:", .path.display())]
    Compile { path: PathBuf, message: String },
    #[error(transparent)]
    Halted(#[from] Halt),
}

pub(super) struct Built {
    program: OsString,
    arguments: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
    pub(super) is_java: bool,
    pub(super) calls_freopen: bool,
}

impl Built {
    fn new(program: impl Into<OsString>, arguments: impl IntoIterator<Item = OsString>) -> Self {
        let (program, arguments) = (program.into(), arguments.into_iter().collect());
        let is_java = Path::new(&program).ends_with("java");
        Self { program, arguments, variables: Vec::new(), is_java, calls_freopen: false }
    }

    /// Java is held to its memory limit by the size of its heap.
    pub(super) fn limit_heap(&mut self, memory_mib: u64) {
        if self.is_java {
            let heap = format!("-Xmx{memory_mib}m");
            self.arguments.splice(..0, JAVA_FLAGS.into_iter().chain([&*heap]).map(OsString::from));
        }
    }

    /// The command for one run: through the helper, if that is to write a `report`.
    pub(super) fn command(&self, report: Option<&PathBuf>) -> Command {
        let mut command = match report {
            Some(report) => helper::command(report, &self.program),
            None => Command::new(&self.program),
        };
        command.args(&self.arguments).envs(self.variables.iter().cloned());
        command
    }
}

pub(super) fn build(
    source: &Source,
    sanitize: bool,
    scratch: &Path,
    stop: &AtomicBool,
) -> Result<Built, BuildError> {
    match *source {
        Source::Command(..) if sanitize => Err(BuildError::CannotSanitize),
        Source::Command(program, arguments) => Ok(anchored(program, arguments)),
        Source::File(path) => {
            let unreadable = |error| BuildError::Unreadable(path.to_owned(), error);
            path.metadata().map_err(unreadable)?;
            let has = |known: &&str| path.extension().is_some_and(|extension| extension == *known);
            let language = LANGUAGES.iter().find(|language| language.extensions.iter().any(has));
            let language = language.ok_or_else(|| BuildError::UnknownLanguage(path.to_owned()))?;
            if sanitize && language.kind != Kind::CFamily {
                return Err(BuildError::CannotSanitize);
            }
            let text = read_file(path).map_err(unreadable)?;
            let absolute = path::absolute(path).map_err(unreadable)?;
            let built = Job { language, path, scratch, stop }.build(absolute, &text, sanitize)?;
            Ok(Built { calls_freopen: String::from_utf8_lossy(&text).contains("freopen"), ..built })
        }
    }
}

/// The command with every word that names an existing path made absolute.
fn anchored(program: &OsString, arguments: &[OsString]) -> Built {
    let anchor = |word: &OsString| match path::absolute(word) {
        Ok(path) if path.exists() => path.into_os_string(),
        _ => word.clone(),
    };
    // As in a shell, a bare name is looked up in `PATH`.
    let is_path = program.as_encoded_bytes().contains(&b'/');
    let program = if is_path { anchor(program) } else { program.clone() };
    let mut built = Built::new(program, arguments.iter().map(anchor));
    if built.is_java && env::var_os("CLASSPATH").is_none() {
        built.variables.push(("CLASSPATH", anchor(&".".into())));
    }
    built
}

struct Job<'a> {
    language: &'a Language,
    path: &'a Path,
    scratch: &'a Path,
    stop: &'a AtomicBool,
}

impl Job<'_> {
    fn build(&self, source: PathBuf, text: &[u8], sanitize: bool) -> Result<Built, BuildError> {
        let binary = self.scratch.join("main");
        let link = |flags: &[&str]| {
            self.compile(|compiler| compiler.arg(&source).arg("-o").arg(&binary).args(flags))
        };
        match self.language.kind {
            Kind::CFamily if sanitize => {
                link(&[&SANITIZERS[..], &["-lm"]].concat())?;
                // No judge minds a leak.
                let variables = vec![("ASAN_OPTIONS", "detect_leaks=0".into())];
                Ok(Built { variables, ..Built::new(&binary, []) })
            }
            Kind::CFamily => {
                // A static program starts several times sooner, but not every system can link one.
                link(&["-lm", "-static"]).or_else(|_| link(&["-lm"]))?;
                Ok(Built::new(&binary, []))
            }
            Kind::Rust => link(&[]).map(|_| Built::new(&binary, [])),
            Kind::Python => {
                let interpreter = OsString::from_vec(self.compile(|python| python.arg(&source))?);
                Ok(Built::new(interpreter, ["-B".into(), source.into()]))
            }
            Kind::Java => {
                let names = JavaNames::of(&String::from_utf8_lossy(text));
                let copy = self.scratch.join(names.file + ".java");
                let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
                fs::write(&copy, text).map_err(BuildError::Scratch)?;
                let classes = self.scratch.join("classes");
                self.compile(|javac| javac.arg("-d").arg(&classes).arg(&copy))?;
                Ok(Built::new("java", ["-cp".into(), classes.into(), names.main.into()]))
            }
        }
    }

    /// Runs the compiler with the language's flags and the `rest`, and gives what it printed.
    fn compile(&self, rest: impl Fn(&mut Command) -> &mut Command) -> Result<Vec<u8>, BuildError> {
        let (usual, variable) = self.language.compiler;
        let chosen = variable.and_then(env::var_os).unwrap_or_default();
        // The variable holds a path, or a command with flags as in `ccache g++ -std=c++11`.
        let words = match Path::new(&chosen).is_file() {
            true => vec![chosen],
            false => chosen.to_string_lossy().split_whitespace().map(OsString::from).collect(),
        };
        let mut compiler = Command::new(words.first().map_or(usual.as_ref(), OsString::as_os_str));
        rest(compiler.args(self.language.flags).args(words.iter().skip(1)));
        compiler.env("TMPDIR", self.scratch).stdin(Stdio::null());

        let run = process::run(compiler, &COMPILER, false, self.stop)?;
        if run.killed.is_none() && run.usage.status.success() {
            return Ok(run.stdout);
        }
        let mut said = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
        if said.trim().is_empty() {
            said = format!("The compiler ended with {}, and no message.", run.usage.status);
        }
        let lines = said.lines().take(MESSAGE_LINES);
        let message = lines.map(|line| escape(&line.replace('\t', "    ")) + "\n").collect();
        Err(BuildError::Compile { path: self.path.to_owned(), message })
    }
}
