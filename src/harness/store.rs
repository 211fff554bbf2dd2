//! Counterexamples on disk, as judge input files.

use std::fs::{self, File};
use std::hash::Hasher;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use fnv::FnvHasher;
use tempfile::NamedTempFile;

use crate::problem::{Input, ParseError, Rules, Task};
use crate::text::file::read_file;

/// The extension of the file that holds what a map has made a counterexample from.
pub(crate) const HIDDEN: &str = "hidden";

/// A folder of counterexamples: `FOLDER/PROBLEM/HASH.in`, each a plain judge input.
///
/// No counterexample in it is ever changed or deleted, and any number of runs may share it.
#[derive(Clone, Debug)]
pub(crate) struct Store {
    folder: PathBuf,
}

/// The file that an input went to, if there is a store.
pub(crate) type Saving = Option<Result<PathBuf, StoreError>>;

/// A file or folder that a store could not use.
#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("cannot write to {}: {}", .0.display(), .1)]
    Write(PathBuf, #[source] io::Error),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, #[source] io::Error),
    /// This file holds no input of the problem.
    #[error("{}: {}", .0.display(), .1)]
    Damaged(PathBuf, #[source] Box<ParseError>),
}

impl Store {
    /// A store in `folder`, which is made when there is something to save.
    pub(crate) fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// Saves an input under a name made from its text. The file appears whole or not at all.
    pub(crate) fn save_text(&self, problem: &str, input: &str) -> Result<PathBuf, StoreError> {
        let folder = self.folder.join(problem);
        write_once(&folder, input.as_bytes()).map_err(|error| StoreError::Write(folder, error))
    }

    /// The same, with any hidden input beside it.
    pub(crate) fn save(&self, problem: &str, input: &Input) -> Result<PathBuf, StoreError> {
        let path = self.save_text(problem, input.text())?;
        input.hidden().map(|it| Self::save_beside(&path, HIDDEN, it)).transpose()?;
        Ok(path)
    }

    /// Keeps a text beside the file of its `input`.
    pub(crate) fn save_beside(
        input: &Path,
        extension: &str,
        text: &str,
    ) -> Result<PathBuf, StoreError> {
        let path = input.with_extension(extension);
        let saved = draft(input.parent().unwrap_or(input), text.as_bytes())
            .and_then(|draft| Ok(draft.persist(&path)?));
        saved.map(|_| path.clone()).map_err(|error| StoreError::Write(path, error))
    }

    /// What is saved for a task, the shortest first. A folder that does not exist holds nothing.
    pub(crate) fn inputs(
        &self,
        task: &dyn Task,
        mut warn: impl FnMut(StoreError),
    ) -> Vec<(PathBuf, Input)> {
        let folder = self.folder.join(task.name());
        let extension = if task.has_a_map() { HIDDEN } else { "in" };
        let paths = input_files(&folder, extension).unwrap_or_else(|error| {
            if !matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) {
                warn(StoreError::Read(folder, error));
            }
            Vec::new()
        });
        let mut inputs = Vec::new();
        for path in paths {
            match read_regular(&path).map(|bytes| task.read(&bytes, Rules::Lenient)) {
                Ok(Ok(input)) => inputs.push((path, input)),
                Ok(Err(error)) => warn(StoreError::Damaged(path, error.into())),
                Err(error) => warn(StoreError::Read(path, error)),
            }
        }
        inputs
    }
}

/// A file with this text, which is yet to get its name.
fn draft(folder: &Path, text: &[u8]) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(text)?;
    draft.as_file().sync_all().map(|()| draft)
}

fn write_once(folder: &Path, text: &[u8]) -> io::Result<PathBuf> {
    let mut draft = draft(folder, text)?;
    let mut hasher = FnvHasher::default();
    hasher.write(text);
    loop {
        let path = folder.join(format!("{:016x}.in", hasher.finish()));
        match draft.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(refusal) if refusal.error.kind() == ErrorKind::AlreadyExists => {
                draft = refusal.file
            }
            Err(refusal) => return Err(refusal.error),
        }
        if read_regular(&path).is_ok_and(|held| held == text) {
            return Ok(path);
        }
        // The name belongs to a file that was edited or damaged since.
        hasher.write_u8(1);
    }
}

fn input_files(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|it| it == extension));
    paths.sort_by_cached_key(|path| (path.metadata().map(|file| file.len()).ok(), path.clone()));
    Ok(paths)
}

/// Reading a pipe or a device might never end.
fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_file(path)
}
