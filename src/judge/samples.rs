//! A statement's samples.

use std::path::{Path, PathBuf};

use crate::text::decode;
use crate::text::file::read_file;
use crate::text::folder::{Unreadable, pairs_in};

pub(crate) struct Sample {
    pub(super) name: String,
    pub(super) input: Vec<u8>,
    pub(super) output: Option<Vec<u8>>,
}

impl Sample {
    /// All in a folder, in the order of their names.
    pub(crate) fn all_in(folder: &Path) -> Result<Vec<Self>, Unreadable> {
        let read = |path: &Path| read_file(path).map_err(|error| (path.to_owned(), error));
        let sample = |(input, output): (PathBuf, Option<PathBuf>)| {
            let output = output.map(|path| read(&path).map(|it| decode(&it).into())).transpose()?;
            Ok(Self { name: input.display().to_string(), input: read(&input)?, output })
        };
        pairs_in(folder)?.into_iter().map(sample).collect()
    }
}
