//! Inputs and their answers, in whatever way they lie in a folder.

use std::path::{Path, PathBuf};
use std::{fs, io};

/// The words that tell what a file holds. An `.out` is often the user's own last output, so the
/// answers come before it.
const ROLES: [(&str, Role); 10] = [
    ("in", Role::Input),
    ("input", Role::Input),
    ("inputs", Role::Input),
    ("ans", Role::Answer),
    ("answer", Role::Answer),
    ("answers", Role::Answer),
    ("expected", Role::Answer),
    ("out", Role::Output),
    ("output", Role::Output),
    ("outputs", Role::Output),
];

/// How many levels of folders are looked into.
const DEPTH: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Input,
    Answer,
    Output,
}

/// A path that could not be read, and why.
pub(crate) type Unreadable = (PathBuf, io::Error);

/// Each input in a folder, with its right output if that is there. There is at least one.
pub(crate) fn pairs_in(folder: &Path) -> Result<Vec<(PathBuf, Option<PathBuf>)>, Unreadable> {
    let classified = |path: PathBuf| Some((classify(path.strip_prefix(folder).ok()?)?, path));
    let mut files: Vec<_> = files_in(folder, DEPTH)?.into_iter().filter_map(classified).collect();
    files.sort();
    let mut pairs = Vec::new();
    for case in files.chunk_by(|((left, _), _), ((right, _), _)| left == right) {
        let (inputs, outputs) =
            case.split_at(case.partition_point(|((_, role), _)| *role == Role::Input));
        let output = outputs.first().map(|(_, path)| path.clone());
        pairs.extend(inputs.iter().map(|(_, path)| (path.clone(), output.clone())));
    }
    if pairs.is_empty() {
        let cause = "it holds no input, such as NAME.in, input1.txt or in/1.txt";
        return Err((folder.to_owned(), io::Error::other(cause)));
    }
    Ok(pairs)
}

fn files_in(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, Unreadable> {
    let entries = fs::read_dir(folder).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| (folder.to_owned(), error))?;
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    let (folders, mut files): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| path.is_dir());
    for inner in folders.iter().filter(|_| depth > 1) {
        files.extend(files_in(inner, depth - 1)?);
    }
    Ok(files)
}

/// What a file holds, after the rest of its path, which names its case.
fn classify(path: &Path) -> Option<(String, Role)> {
    let role_of =
        |word: &str| ROLES.iter().find(|(name, _)| word.eq_ignore_ascii_case(name)).map(|it| it.1);
    let (stem, extension) = (
        path.file_stem()?.to_string_lossy(),
        path.extension().unwrap_or_default().to_string_lossy(),
    );
    let folders: Vec<_> = path.parent()?.iter().map(|name| name.to_string_lossy()).collect();
    let mut words: Vec<&str> = folders.iter().map(AsRef::as_ref).collect();
    if role_of(&extension).is_some() {
        words.extend([&*stem, &*extension]);
    } else if extension.eq_ignore_ascii_case("txt")
        || extension.bytes().all(|it| it.is_ascii_digit())
    {
        let runs =
            stem.as_bytes().chunk_by(|a, b| a.is_ascii_alphabetic() == b.is_ascii_alphabetic());
        words.extend(runs.flat_map(str::from_utf8).chain([&*extension]));
    } else {
        return None;
    }
    let role = words.iter().rev().find_map(|word| role_of(word))?;
    words.retain(|word| role_of(word).is_none());
    Some((words.join("/"), role))
}
