//! A statement's samples, as they lie in a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::text::decode;
use crate::text::file::read_file;

pub(crate) struct Sample {
    pub(super) name: String,
    pub(super) input: Vec<u8>,
    pub(super) output: Vec<u8>,
}

impl Sample {
    /// All in a folder, in the order of their names. An error comes with the path at fault.
    pub(crate) fn all_in(folder: &Path) -> Result<Vec<Self>, (PathBuf, io::Error)> {
        let entries =
            fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
        let mut inputs: Vec<PathBuf> = entries.map_err(|error| (folder.to_owned(), error))?;
        inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
        inputs.sort();
        if inputs.is_empty() {
            return Err((folder.to_owned(), io::Error::other("it holds no NAME.in")));
        }
        let read = |path: &Path| read_file(path).map_err(|error| (path.to_owned(), error));
        let sample = |input: &PathBuf| {
            let output = ["out", "ans"]
                .map(|it| input.with_extension(it))
                .into_iter()
                .find(|it| it.exists());
            let output = output.ok_or_else(|| {
                (input.clone(), io::Error::other("no .out or .ans lies beside it"))
            })?;
            Ok(Self {
                name: input.display().to_string(),
                input: read(input)?,
                output: decode(&read(&output)?).into(),
            })
        };
        inputs.iter().map(sample).collect()
    }
}
