//! A judge's files, where it has them in place of standard input and output.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{Limit, Run};

/// Each is a bare name, in the folder of the run.
#[derive(Clone, Default)]
pub(crate) struct Files {
    pub(crate) input: Option<PathBuf>,
    pub(crate) output: Option<PathBuf>,
    /// Whether the streams will do as well, as they do for a reference.
    pub(crate) are_optional: bool,
}

impl Files {
    pub(crate) const NONE: Self = Self { input: None, output: None, are_optional: false };

    /// Whether an argument names one of them.
    pub(super) fn has(&self, word: &Path) -> bool {
        let name = word.strip_prefix(".").unwrap_or(word);
        self.input.iter().chain(&self.output).any(|own| own == name)
    }

    /// Puts the input into its file, and gives what standard input is to hold.
    pub(super) fn lay_out<'a>(&self, folder: &Path, input: &'a [u8]) -> io::Result<&'a [u8]> {
        let Some(name) = &self.input else { return Ok(input) };
        fs::write(folder.join(name), input)?;
        Ok(if self.are_optional { input } else { &[] })
    }

    /// Takes the output from its file, if that has no more than `most` bytes, and clears both away.
    pub(super) fn collect(&self, folder: &Path, most: usize, run: &mut Run) -> io::Result<()> {
        if let Some(path) = self.output.as_ref().map(|name| folder.join(name)) {
            // Reading anything but a regular file might never end.
            match path.symlink_metadata().ok().filter(fs::Metadata::is_file) {
                Some(file) if file.len() > most as u64 => run.killed = Some(Limit::Output),
                Some(file) if file.len() == 0 && self.are_optional => {}
                Some(_) => run.stdout = fs::read(&path)?,
                None if self.are_optional => {}
                None => (run.stdout, run.lacks_its_file) = (Vec::new(), true),
            }
        }
        self.input
            .iter()
            .chain(&self.output)
            .for_each(|name| _ = fs::remove_file(folder.join(name)));
        Ok(())
    }
}
