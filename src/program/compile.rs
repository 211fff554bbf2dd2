//! Compiling one source file, under the first of the judge's standards that takes it.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::cache::Entry;
use super::java::JavaNames;
use super::language::Language;
use super::process::Allowance;
use super::{BuildError, BuildOptions, Built, Runner, warnings};
use crate::text::escape;

const COMPILER: Allowance =
    Allowance { time: Duration::from_secs(120), memory: None, output: 256 << 20 };

const SANITIZERS: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// The most lines of a compiler's message that are shown.
const MESSAGE_LINES: usize = 60;

/// The files of a native build: the program, and the standard under which it was built.
const BINARY: &str = "main";
const STANDARD: &str = "standard";

pub(super) struct Job<'a> {
    pub(super) runner: &'a Runner<'a>,
    pub(super) language: Language,
    /// The source as the user named it.
    pub(super) path: &'a Path,
    pub(super) absolute: PathBuf,
    pub(super) text: &'a [u8],
    pub(super) options: BuildOptions<'a>,
}

impl Job<'_> {
    pub(super) fn build(&self) -> Result<Built, BuildError> {
        match self.language {
            Language::C | Language::Cpp => self.c_family(),
            Language::Rust => self.rust(),
            Language::Python => {
                let interpreter = self.compile(&[], &[self.absolute.as_ref()], &self.absolute)?;
                let arguments = vec!["-B".into(), self.absolute.clone().into()];
                Ok(Built::new(OsString::from_vec(interpreter), arguments))
            }
            Language::Java => self.java(),
        }
    }

    fn c_family(&self) -> Result<Built, BuildError> {
        let mut flags: Vec<String> = Vec::new();
        if self.options.sanitize {
            flags.extend(SANITIZERS.map(String::from));
        }
        let mut source = self.absolute.clone();
        if self.options.toolchain.is_windows {
            flags.push("-D__int64=long long".to_owned());
            if let Some(text) = without_i64(self.text) {
                let folder = self.absolute.parent().unwrap_or(Path::new("/"));
                flags.extend(["-iquote".to_owned(), folder.to_string_lossy().into_owned()]);
                source = self.copy(self.path.file_name().unwrap_or_default(), &text)?;
            }
        }
        let standards = match self.language {
            Language::Cpp => self.standards(self.options.toolchain.cpp_standards),
            _ => self.standards(&[""]),
        };
        let under = |standard: &str| {
            let named = (!standard.is_empty()).then(|| format!("-std={standard}"));
            flags.iter().cloned().chain(named).collect::<Vec<_>>()
        };

        // The preprocessed text stands for the source and for every header that it includes.
        let preprocess: [&OsStr; 3] = ["-E".as_ref(), "-P".as_ref(), source.as_ref()];
        let contents = self.compile(&under(standards[0]), &preprocess, &source).ok();
        let mut built = self.native(contents, &standards, |standard, binary| {
            let (flags, object) = (under(standard), binary.with_extension("o"));
            let arguments = ["-c".as_ref(), source.as_ref(), "-o".as_ref(), object.as_ref()];
            self.compile(&flags, &arguments, &source)?;
            let link = |last: &str| {
                let arguments = [object.as_ref(), "-o".as_ref(), binary.as_ref(), "-lm".as_ref()];
                self.compile(&[&flags[..], &[last.to_owned()]].concat(), &arguments, &source)
            };
            // A static program starts several times sooner, but not every system can link one.
            if self.options.sanitize || link("-static").is_err() {
                link("-O2")?;
            }
            fs::remove_file(object).map_err(BuildError::Scratch)
        })?;
        if self.options.sanitize {
            // No judge minds a leak.
            built.variables.push(("ASAN_OPTIONS", "detect_leaks=0".into()));
        }
        Ok(built)
    }

    fn rust(&self) -> Result<Built, BuildError> {
        let text = String::from_utf8_lossy(self.text);
        let may_need_more = ["mod ", "include", "env!"].iter().any(|word| text.contains(word));
        let contents = (!may_need_more).then(|| self.text.to_vec());
        let editions = self.standards(self.options.toolchain.rust_editions);
        self.native(contents, &editions, |edition, binary| {
            let arguments = [self.absolute.as_ref(), "-o".as_ref(), binary.as_ref()];
            self.compile(&[format!("--edition={edition}")], &arguments, &self.absolute).map(drop)
        })
    }

    fn java(&self) -> Result<Built, BuildError> {
        let names = JavaNames::of(&String::from_utf8_lossy(self.text));
        let classes = self.cached(Some(self.text.to_vec()), &[], |classes| {
            let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.text);
            let copy = self.copy(format!("{}.java", names.file).as_ref(), text)?;
            self.compile(&[], &["-d".as_ref(), classes.as_ref(), copy.as_ref()], &copy).map(drop)
        })?;
        Ok(Built::new("java", vec!["-cp".into(), classes.into(), names.main.into()]))
    }

    fn standards<'s>(&'s self, offered: &[&'s str]) -> Vec<&'s str> {
        match self.options.standard {
            Some(named) => vec![named],
            None if offered.is_empty() => vec![""],
            None => offered.to_vec(),
        }
    }

    /// Has `make` try each standard in turn. If none will do, the error is that of the first.
    fn native(
        &self,
        contents: Option<Vec<u8>>,
        standards: &[&str],
        make: impl Fn(&str, &Path) -> Result<(), BuildError>,
    ) -> Result<Built, BuildError> {
        let folder = self.cached(contents, standards, |folder| {
            let mut first_error = None;
            for standard in standards {
                match make(standard, &folder.join(BINARY)) {
                    Ok(()) => {
                        return fs::write(folder.join(STANDARD), standard)
                            .map_err(BuildError::Scratch);
                    }
                    Err(error @ BuildError::Compile { .. }) => first_error.get_or_insert(error),
                    Err(error) => return Err(error),
                };
            }
            first_error.map_or(Ok(()), Err)
        })?;
        let standard = fs::read_to_string(folder.join(STANDARD)).ok();
        let standard = standard.filter(|standard| standard != standards[0]);
        Ok(Built { standard, ..Built::new(folder.join(BINARY), Vec::new()) })
    }

    /// A folder with the build of these `contents`: from the cache, or else filled by `make`.
    fn cached(
        &self,
        contents: Option<Vec<u8>>,
        standards: &[&str],
        make: impl FnOnce(&Path) -> Result<(), BuildError>,
    ) -> Result<PathBuf, BuildError> {
        let folder = self.runner.folder().map_err(BuildError::Scratch)?;
        let entry = contents.and_then(|contents| {
            let version = self.compile(&[], &["--version".as_ref()], self.path).ok()?;
            let command = format!("{:?}", self.language.compiler(&[]));
            // A sanitizer's report names the file and the line.
            let place = self.options.sanitize.then_some((&self.absolute, self.text));
            Entry::of((contents, version, command, standards, place))
        });
        if !entry.as_ref().is_some_and(|entry| entry.restore(&folder)) {
            make(&folder)?;
            // A cache that cannot be written only costs time.
            _ = entry.map(|entry| entry.keep(&folder));
        }
        Ok(folder)
    }

    fn copy(&self, name: &OsStr, text: &[u8]) -> Result<PathBuf, BuildError> {
        let copy = self.runner.folder().map_err(BuildError::Scratch)?.join(name);
        fs::write(&copy, text).map_err(BuildError::Scratch)?;
        Ok(copy)
    }

    /// Runs the compiler and gives what it printed. An error calls `source` by the user's name.
    fn compile(
        &self,
        flags: &[String],
        arguments: &[&OsStr],
        source: &Path,
    ) -> Result<Vec<u8>, BuildError> {
        let mut compiler: Command = self.language.compiler(flags);
        compiler.args(arguments);
        let run = self.runner.run_tool(compiler, &COMPILER)?;
        if run.succeeded() {
            return Ok(run.stdout);
        }
        let said = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
        let mut said = said.replace(&*source.to_string_lossy(), &self.path.to_string_lossy());
        if said.trim().is_empty() {
            said = format!("The compiler ended with {}, and no message.", run.usage.status);
        }
        let hints = warnings::on_error(self.language, &String::from_utf8_lossy(self.text));
        let lines = said.lines().take(MESSAGE_LINES).chain(hints);
        let message = lines.map(|line| escape(&line.replace('\t', "    ")) + "\n").collect();
        Err(BuildError::Compile { path: self.path.to_owned(), message })
    }
}

/// The source with `%ll` for Windows' `%I64`, also after a width, if it has any.
fn without_i64(text: &[u8]) -> Option<Vec<u8>> {
    let is_modifier = |byte: &u8| b"0123456789-+ #.*".contains(byte);
    let mut pieces = text.split(|&byte| byte == b'%');
    let mut mended = pieces.next()?.to_vec();
    for piece in pieces {
        let (modifiers, rest) =
            piece.split_at(piece.iter().take_while(|it| is_modifier(it)).count());
        mended.push(b'%');
        mended.extend(modifiers);
        match rest {
            [b'I', b'6', b'4', b'd' | b'i' | b'u' | b'x' | b'X' | b'o', ..] => {
                mended.extend(b"ll".iter().chain(&rest[3..]));
            }
            _ => mended.extend(rest),
        }
    }
    (mended != text).then_some(mended)
}
