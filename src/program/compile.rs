//! Compiling one source file, under the first of the judge's standards that takes it.

use std::cmp::Reverse;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use super::cache::Entry;
use super::java::JavaNames;
use super::language::{Language, flags_in};
use super::process::Allowance;
use super::{BuildError, BuildOptions, Built, Runner, warnings};
use crate::text::escape;
use crate::text::file::read_file;

const COMPILER: Allowance =
    Allowance { time: Duration::from_secs(120), memory: None, output: 256 << 20 };

const SANITIZERS: [&str; 3] = ["-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// The most lines of a compiler's message that are shown.
const MESSAGE_LINES: usize = 60;

/// The one file of a native build: the program, or the mark of a standard that refused the source.
const BINARY: &str = "main";
const REFUSED: &str = "refused";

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
        let contents = |standard: &str| {
            let preprocess: [&OsStr; 3] = ["-E".as_ref(), "-P".as_ref(), source.as_ref()];
            self.compile(&under(standard), &preprocess, &source).ok()
        };
        let mut built = self.native(&standards, contents, |standard, binary| {
            let (flags, object) = (under(standard), binary.with_extension("o"));
            let arguments = ["-c".as_ref(), source.as_ref(), "-o".as_ref(), object.as_ref()];
            self.compile(&flags, &arguments, &source)?;
            let link = |last: &str| {
                let libraries = flags_in("LDLIBS");
                let mut arguments = vec![object.as_ref(), "-o".as_ref(), binary.as_ref()];
                arguments.extend(libraries.iter().map(OsStr::new).chain(["-lm".as_ref()]));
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
        let contents = |_: &str| (!may_need_more).then(|| self.text.to_vec());
        let editions = self.standards(self.options.toolchain.rust_editions);
        self.native(&editions, contents, |edition, binary| {
            let arguments = [self.absolute.as_ref(), "-o".as_ref(), binary.as_ref()];
            self.compile(&[format!("--edition={edition}")], &arguments, &self.absolute).map(drop)
        })
    }

    fn java(&self) -> Result<Built, BuildError> {
        let names = JavaNames::of(&String::from_utf8_lossy(self.text));
        let (classes, entry) = (self.folder()?, self.entry(self.text, ""));
        if !entry.as_ref().is_some_and(|entry| entry.restore(&classes)) {
            let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.text);
            let copy = self.copy(format!("{}.java", names.file).as_ref(), text)?;
            self.compile(&[], &["-d".as_ref(), classes.as_ref(), copy.as_ref()], &copy)?;
            _ = entry.map(|entry| entry.keep(&classes));
        }
        Ok(Built::new("java", vec!["-cp".into(), classes.into(), names.main.into()]))
    }

    fn standards<'s>(&'s self, offered: &[&'s str]) -> Vec<&'s str> {
        match self.options.standard {
            Some(named) => vec![named],
            None if offered.is_empty() => vec![""],
            None => offered.to_vec(),
        }
    }

    /// Has `make` try each standard in turn, unless the cache knows how it went with these `contents`.
    fn native(
        &self,
        standards: &[&str],
        contents: impl Fn(&str) -> Option<Vec<u8>>,
        make: impl Fn(&str, &Path) -> Result<(), BuildError>,
    ) -> Result<Built, BuildError> {
        let (mut refusals, mut messages) = (Vec::new(), Vec::new());
        for &standard in standards {
            let (folder, entry) =
                (self.folder()?, contents(standard).and_then(|it| self.entry(&it, standard)));
            let (binary, is_known) =
                (folder.join(BINARY), entry.as_ref().is_some_and(|it| it.restore(&folder)));
            if is_known && !binary.exists() {
                continue;
            }
            match if is_known { Ok(()) } else { make(standard, &binary) } {
                Err(BuildError::Compile { message, .. }) => {
                    messages.push(message);
                    refusals.extend(entry);
                }
                made => {
                    made?;
                    // A cache that cannot be written only costs time.
                    _ = entry.filter(|_| !is_known).map(|entry| entry.keep(&folder));
                    _ = self.remember(&refusals);
                    let standard = (standard != standards[0]).then(|| standard.to_owned());
                    return Ok(Built { standard, ..Built::new(binary, Vec::new()) });
                }
            }
        }
        let message =
            messages.into_iter().min_by_key(|message| self.distance_from_compiling(message));
        Err(BuildError::Compile {
            path: self.path.to_owned(),
            message: message.unwrap_or_default(),
        })
    }

    /// Keeps the refusals of earlier standards, once a later one has shown the compiler to work.
    fn remember(&self, refusals: &[Entry]) -> std::io::Result<()> {
        refusals.iter().try_for_each(|entry| {
            let folder = self.runner.folder()?;
            fs::write(folder.join(REFUSED), "").and_then(|()| entry.keep(&folder))
        })
    }

    /// The standard that a source was written for gets furthest into it, with the fewest errors.
    fn distance_from_compiling(&self, message: &str) -> (Reverse<Option<usize>>, usize) {
        let errors: Vec<&str> = message.lines().filter(|line| line.contains("error")).collect();
        let name = format!("{}:", self.path.display());
        let line =
            errors.first().and_then(|it| it.strip_prefix(&name)?.split(':').next()?.parse().ok());
        (Reverse(line), errors.len())
    }

    /// The place in the cache of a build of these `contents`.
    fn entry(&self, contents: &[u8], standard: &str) -> Option<Entry> {
        let version = self.compile(&[], &["--version".as_ref()], self.path).ok()?;
        let compiler = self.language.compiler(&flags_in("LDLIBS"));
        let words: Vec<&OsStr> =
            [compiler.get_program()].into_iter().chain(compiler.get_args()).collect();
        let (command, scripts) =
            (words.join(OsStr::new("\0")), words.iter().flat_map(|word| script(word)));
        let scripts: Vec<u8> = scripts.flatten().collect();
        let mut ingredients =
            vec![contents, standard.as_bytes(), &version, command.as_encoded_bytes(), &scripts];
        if self.options.sanitize {
            // A sanitizer's report names the file and the line.
            ingredients.extend([self.absolute.as_os_str().as_encoded_bytes(), self.text]);
        }
        Entry::of(&ingredients)
    }

    fn folder(&self) -> Result<PathBuf, BuildError> {
        self.runner.folder().map_err(BuildError::Scratch)
    }

    fn copy(&self, name: &OsStr, text: &[u8]) -> Result<PathBuf, BuildError> {
        let copy = self.folder()?.join(name);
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

/// The text of a word of the compiler's command, if that names a small file such as a wrapper.
fn script(word: &OsStr) -> Option<Vec<u8>> {
    const MOST_BYTES: u64 = 64 << 10;
    let folders = env::var_os("PATH").unwrap_or_default();
    let places =
        [word.into()].into_iter().chain(env::split_paths(&folders).map(|it| it.join(word)));
    let mut files = places.filter(|path: &PathBuf| path.is_file());
    read_file(&files.next().filter(|path| path.metadata().is_ok_and(|it| it.len() <= MOST_BYTES))?)
        .ok()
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
