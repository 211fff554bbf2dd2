//! A statement's samples, from a folder or from the JSON of Competitive Companion and CPH.

use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::decode;
use super::file::read_file;
use super::folder::{Unreadable, pairs_in};

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) name: String,
    pub(crate) input: Vec<u8>,
    pub(crate) output: Option<Vec<u8>>,
}

impl Sample {
    /// All in a folder, in the order of their names, or all in a file of JSON.
    pub(crate) fn all_in(place: &Path) -> Result<Vec<Self>, Unreadable> {
        if !place.is_file() {
            return pairs_in(place)?.into_iter().map(Self::read).collect();
        }
        let problem = serde_json::from_slice(&decode(&read(place)?)).unwrap_or_default();
        let cause = "it is no folder, and no JSON with `tests` as CPH writes it";
        Self::listed(&problem, &place.display().to_string())
            .ok_or_else(|| (place.to_owned(), io::Error::other(cause)))
    }

    pub(crate) fn read((input, output): (PathBuf, Option<PathBuf>)) -> Result<Self, Unreadable> {
        let output = output.map(|path| read(&path).map(|it| decode(&it).into())).transpose()?;
        Ok(Self { name: input.display().to_string(), input: read(&input)?, output })
    }

    /// The `tests` of a problem. CPH leaves empty whatever its user has not filled in.
    pub(crate) fn listed(problem: &Value, file: &str) -> Option<Vec<Self>> {
        let text = |part: &Value| {
            let filled = part.as_str().filter(|it| !it.trim().is_empty())?;
            Some(format!("{}\n", filled.trim_end()).into_bytes())
        };
        let sample = |(number, test): (usize, &Value)| {
            let name = format!("{number} of {file}");
            Some(Self { name, input: text(&test["input"])?, output: text(&test["output"]) })
        };
        Some((1..).zip(problem["tests"].as_array()?).filter_map(sample).collect())
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Unreadable> {
    read_file(path).map_err(|error| (path.to_owned(), error))
}
