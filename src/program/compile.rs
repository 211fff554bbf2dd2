//! Compiling one source file, in each language and flavor.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::java::JavaNames;
use super::language::{Language, flags_in, regex};
use super::run::Allowance;
use super::{BuildError, BuildOptions, Built, Flavor, Runner, trace, warnings};
use crate::text::escape;

const COMPILER: Allowance =
    Allowance { time: Duration::from_secs(120), memory: None, output: 256 << 20 };

const SANITIZERS: &str =
    "-fsanitize=address,undefined,float-cast-overflow -D_GLIBCXX_SANITIZE_VECTOR";
const ASSERTIONS: &str = "-D_GLIBCXX_ASSERTIONS";
const TRACED: &str = "-g1 -fsanitize-coverage=trace-pc,trace-cmp -no-pie -Wl,--emit-relocs";
const TRACED_RUST: &str = "-Cdebug-assertions=no -Cdebuginfo=1 -Cpanic=abort \
    -Crelocation-model=static -Clink-arg=-Wl,--emit-relocs -Cpasses=sancov-module \
    -Cllvm-args=-sanitizer-coverage-level=2 -Cllvm-args=-sanitizer-coverage-trace-pc \
    -Cllvm-args=-sanitizer-coverage-trace-compares -Cllvm-args=-sanitizer-coverage-prune-blocks=0";

/// Checks the syntax, and prints the interpreter's path so that runs bypass slow shims.
const PYTHON_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); \
    sys.stdout.buffer.write(sys.executable.encode(errors='surrogateescape'))";

/// The most lines of a compiler's message that are shown.
const MESSAGE_LINES: usize = 60;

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
            Language::Python => self.python(),
            Language::Java => self.java(),
            Language::Kotlin => {
                let jar = self.translate("Main.kt", ["-d", "main.jar"])?;
                Ok(Built::new("java", vec!["-jar".into(), jar.into()]))
            }
            Language::Go => Ok(Built::new(self.translate("main.go", ["-o", "main"])?, Vec::new())),
            Language::JavaScript => {
                self.compile(&[], &[self.absolute.as_ref()], &self.absolute)?;
                Ok(Built {
                    is_for_node: true,
                    ..Built::new("node", vec![self.absolute.clone().into()])
                })
            }
        }
    }

    fn c_family(&self) -> Result<Built, BuildError> {
        let (flavor, mut flags) = (self.options.flavor, self.flags());
        let is_sanitized = flavor.has_sanitizers();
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
            self.compile_to(&object, &flags, &source)?;
            let link = |last: &str| {
                let (libraries, runtime) = (flags_in("LDLIBS"), self.runtime()?);
                let mut arguments = vec![object.as_ref(), "-o".as_ref(), binary.as_ref()];
                arguments.extend(runtime.iter().map(|it| it.as_os_str()));
                if runtime.is_some() && self.is_clang() {
                    // It would add a runtime of its own.
                    arguments.push("-fno-sanitize-link-runtime".as_ref());
                }
                arguments.extend(libraries.iter().map(OsStr::new).chain(["-lm".as_ref()]));
                self.compile(&[&flags[..], &[last.to_owned()]].concat(), &arguments, &source)
            };
            // A static program starts several times sooner, but not every system can link one.
            if is_sanitized || link("-static").is_err() {
                link("-O2")?;
            }
            Ok(fs::remove_file(object)?)
        })?;
        // No judge minds a leak. A failed assertion of the library needs its stack, to be traced.
        let options = match flavor {
            Flavor::Sanitized => "detect_leaks=0",
            _ => "detect_leaks=0:handle_abort=1",
        };
        built.variables.extend(is_sanitized.then(|| ("ASAN_OPTIONS", options.into())));
        Ok(built)
    }

    fn rust(&self) -> Result<Built, BuildError> {
        let text = String::from_utf8_lossy(self.text);
        let may_need_more = ["mod ", "include", "env!"].iter().any(|word| text.contains(word));
        let contents = |_: &str| (!may_need_more).then(|| self.text.to_vec());
        let editions = self.standards(self.options.toolchain.rust_editions);
        self.native(&editions, contents, |edition, binary| {
            let arguments = [self.absolute.as_ref(), "-o".as_ref(), binary.as_ref()];
            let mut flags = self.flags();
            flags.extend(self.runtime()?.map(|it| format!("-Clink-arg={}", it.display())));
            flags.push(format!("--edition={edition}"));
            self.compile(&flags, &arguments, &self.absolute).map(drop)
        })
    }

    /// Those of the flavor.
    pub(super) fn flags(&self) -> Vec<String> {
        let flags: &[&str] = match (self.options.flavor, self.language) {
            (Flavor::Plain, _) => &[],
            (Flavor::Sanitized, _) => &[SANITIZERS, ASSERTIONS, "-g -fno-sanitize-recover=all"],
            (Flavor::Checked, _) => &[SANITIZERS, ASSERTIONS],
            (Flavor::Unasserted, _) => &[SANITIZERS],
            (Flavor::Traced, Language::Rust) => &[TRACED_RUST],
            (Flavor::Traced, _) => &[TRACED],
        };
        let mut flags: Vec<String> = flags.join(" ").split_whitespace().map(String::from).collect();
        // The blocks that tidy up after an exception would show as lines that were never reached.
        let code = String::from_utf8_lossy(self.text);
        if self.options.flavor == Flavor::Traced
            && self.language == Language::Cpp
            && !code.contains("throw")
            && !code.contains("catch")
        {
            flags.push("-fno-exceptions".to_owned());
        }
        flags
    }

    /// The object file that a traced build is linked with.
    fn runtime(&self) -> Result<Option<PathBuf>, BuildError> {
        if self.options.flavor != Flavor::Traced {
            return Ok(None);
        }
        let source = self.copy("trace.c".as_ref(), trace::RUNTIME.as_bytes())?;
        let (object, options) = (source.with_extension("o"), BuildOptions::PLAIN);
        let job = Job { language: Language::C, absolute: source.clone(), options, ..*self };
        job.compile_to(&object, &[], &source).map(|()| Some(object))
    }

    fn compile_to(&self, object: &Path, flags: &[String], source: &Path) -> Result<(), BuildError> {
        let arguments = ["-c".as_ref(), source.as_ref(), "-o".as_ref(), object.as_ref()];
        self.compile(flags, &arguments, source).map(drop)
    }

    fn python(&self) -> Result<Built, BuildError> {
        let check: [&OsStr; 3] = ["-c".as_ref(), PYTHON_CHECK.as_ref(), self.absolute.as_ref()];
        let interpreter = OsString::from_vec(self.compile(&[], &check, &self.absolute)?);
        let named = self.compiler(&["-B".to_owned()]);
        let flags: Vec<OsString> = named.get_args().map(OsString::from).collect();
        Ok(Built::python(interpreter, &flags, self.absolute.clone().into()))
    }

    fn java(&self) -> Result<Built, BuildError> {
        let names = JavaNames::of(&String::from_utf8_lossy(self.text));
        let classes = self.translate(&format!("{}.java", names.file), ["-d", ""])?;
        Ok(Built::new("java", vec!["-cp".into(), classes.into(), names.main.into()]))
    }

    /// Compiles a copy with this `name`, by way of the cache. The compiler's `option` says where
    /// the `product` goes.
    fn translate(&self, name: &str, [option, product]: [&str; 2]) -> Result<PathBuf, BuildError> {
        let (folder, entry) = (self.runner.folder()?, self.entry(self.text, ""));
        let product = folder.join(product);
        if !entry.as_ref().map_or(Ok(false), |it| it.restore(&folder))? {
            let text = self.text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(self.text);
            let copy = self.copy(name.as_ref(), text)?;
            self.compile(&[], &[option.as_ref(), product.as_ref(), copy.as_ref()], &copy)?;
            _ = entry.map(|entry| entry.keep(&folder));
        }
        Ok(product)
    }

    fn standards<'s>(&'s self, offered: &[&'s str]) -> Vec<&'s str> {
        match self.options.standard {
            Some(named) => vec![named],
            None if offered.is_empty() => vec![""],
            None => offered.to_vec(),
        }
    }

    fn copy(&self, name: &OsStr, text: &[u8]) -> Result<PathBuf, BuildError> {
        let copy = self.runner.folder()?.join(name);
        fs::write(&copy, text)?;
        Ok(copy)
    }

    /// The user's flags have the last word, but for what a flavor cannot do without.
    pub(super) fn compiler(&self, flags: &[String]) -> Command {
        let (flavor, usual) = (self.options.flavor, self.language.compiler(flags));
        let is_in_the_way =
            |word: &&OsStr| flavor.has_sanitizers() && (*word == "-static" || *word == "-s");
        let last: &[&str] = match (flavor, self.language) {
            (Flavor::Plain | Flavor::Sanitized, _) => &[],
            (Flavor::Traced, Language::Rust) => &["-Copt-level=0"],
            (Flavor::Traced, _) => &["-O0"],
            (Flavor::Checked | Flavor::Unasserted, _) => &["-O0", "-g1"],
        };
        let mut command = Command::new(usual.get_program());
        command.args(usual.get_args().filter(|word| !is_in_the_way(word))).args(last);
        command
    }

    fn is_clang(&self) -> bool {
        let version = self.compile(&[], &["--version".as_ref()], self.path);
        version.is_ok_and(|it| String::from_utf8_lossy(&it).contains("clang"))
    }

    /// Runs the compiler and gives what it printed. An error calls `source` by the user's name.
    pub(super) fn compile(
        &self,
        flags: &[String],
        arguments: &[&OsStr],
        source: &Path,
    ) -> Result<Vec<u8>, BuildError> {
        let mut compiler: Command = self.compiler(flags);
        compiler.args(arguments);
        let is_optional = matches!(self.options.flavor, Flavor::Checked | Flavor::Traced);
        let run = self.runner.run_tool(compiler, &COMPILER, is_optional)?;
        if run.succeeded() {
            return Ok(run.stdout);
        }
        let said = String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned();
        let mut said = said.replace(&*source.to_string_lossy(), &self.path.to_string_lossy());
        if self.language == Language::Go {
            // It gives the way to its copy from the working folder.
            let name = regex_lite::NoExpand(&self.path.to_string_lossy());
            said = regex(r"\S*/main\.go").replace_all(&said, name).into();
        }
        if said.trim().is_empty() {
            said = format!("The compiler ended with {}, and no message.", run.usage.status);
        }
        let hints = warnings::on_error(self.language, &String::from_utf8_lossy(self.text), &said);
        let lines = said.lines().take(MESSAGE_LINES).chain(hints);
        let message = lines.map(|line| escape(&line.replace('\t', "    ")) + "\n").collect();
        Err(BuildError::Compile { path: self.path.to_owned(), message })
    }
}

/// The source with `%ll` for Windows' `%I64`, also after a width, if it has any.
fn without_i64(text: &[u8]) -> Option<Vec<u8>> {
    let (conversion, mut mended) = (regex(r"(%[-+ #.*\d]*)I64([diuxXo])"), Vec::new());
    for chunk in text.utf8_chunks() {
        mended.extend(conversion.replace_all(chunk.valid(), "${1}ll$2").bytes());
        mended.extend(chunk.invalid());
    }
    (mended != text).then_some(mended)
}
