//! How a program is to be built, and why that may fail.

use std::io;
use std::path::PathBuf;

use super::Files;
use super::language::EXTENSIONS;
use crate::harness::Halt;
use crate::problem::Toolchain;

#[derive(Clone, Copy)]
pub(crate) struct BuildOptions<'a> {
    pub(crate) toolchain: Toolchain,
    /// The one standard or edition to build under.
    pub(crate) standard: Option<&'a str>,
    pub(crate) flavor: Flavor,
    pub(crate) files: &'a Files,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flavor {
    Plain,
    /// It ends at the first undefined behaviour.
    Sanitized,
    /// The rest are second builds, which are quick to make and slow to run.
    /// This one reports undefined behaviour, and goes on where it can.
    Checked,
    /// The same without the library's assertions, which end a run before any memory is touched.
    Unasserted,
    /// It reports where it has been.
    Traced,
}

impl Flavor {
    pub(super) fn has_sanitizers(self) -> bool {
        !matches!(self, Self::Plain | Self::Traced)
    }
}

impl BuildOptions<'_> {
    /// For a program that no judge will see.
    pub(crate) const PLAIN: Self = Self {
        toolchain: Toolchain::USUAL,
        standard: None,
        flavor: Flavor::Plain,
        files: &Files::NONE,
    };
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum BuildError {
    #[error("cannot make a scratch folder: {0}")]
    Scratch(#[from] io::Error),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Unreadable(PathBuf, io::Error),
    #[error(
        "cannot build {}: the known extensions are {}. Build it yourself, and give the command that \
         runs it: after `--` for the solution, and in quotes for any other program",
        .0.display(),
        EXTENSIONS.map(|(extension, _)| extension).join(", ")
    )]
    UnknownLanguage(PathBuf),
    #[error("cannot run {}: {}", .0.display(), .1)]
    BrokenScript(PathBuf, String),
    #[error(
        "--input-file and --output-file name the same file, so the input would pass for an output"
    )]
    SameFile,
    #[error("{0} cannot be split into flags: is a quote left open?")]
    UnreadableFlags(&'static str),
    #[error("--sanitize needs a C or C++ source file")]
    CannotSanitize,
    #[error("--std needs a C, C++ or Rust source file")]
    HasNoStandard,
    #[error("the compiler's flags leave no line numbers in it")]
    HasNoLines,
    #[error("it needs Python 3.9 or later")]
    CannotRewrite,
    #[error("{} does not compile:", .path.display())]
    Compile { path: PathBuf, message: String },
    #[error(transparent)]
    Halted(#[from] Halt),
}
