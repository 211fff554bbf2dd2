//! `check a.cpp`: the description and the samples that lie beside a source.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::files::unreadable;
use super::{Error, is_a_format, terminal};
use crate::text::folder::pairs_in;
use crate::text::samples::Sample;
use crate::text::{escape, plural};

/// Where tools put the samples of a folder's one problem.
const SHARED_FOLDERS: [&str; 2] = ["test", "tests"];

/// If a source stands in the problem's place, puts its description there, and gives the source.
pub(super) fn description(
    words: &mut Vec<OsString>,
    grammar: &clap::Command,
    is_a_problem: impl Fn(&str) -> bool,
) -> Result<Option<PathBuf>, Error> {
    let command = words.get(1).filter(|it| *it == "check" || *it == "shrink");
    let Some(command) = command.and_then(|it| grammar.find_subcommand(it)) else { return Ok(None) };
    let takes_a_value = |word: &OsString| {
        let long = word.to_str().and_then(|it| it.strip_prefix("--"));
        let mut options = command.get_arguments().filter(|it| it.get_action().takes_values());
        long.is_some() && options.any(|it| it.get_long() == long)
    };
    let is_plain = |&at: &usize| {
        let is_an_option = words[at].len() > 1 && words[at].as_encoded_bytes().starts_with(b"-");
        !is_an_option && !takes_a_value(&words[at - 1])
    };
    let plain: Vec<usize> = (2..words.len()).filter(is_plain).collect();
    // With one word more, the subject is named apart.
    let fewest = if command.get_name() == "shrink" { 2 } else { 1 };
    if plain.len() != fewest || words.iter().any(|it| it == "--") {
        return Ok(None);
    }
    let source = PathBuf::from(&words[plain[0]]);
    let (name, format) = (source.to_string_lossy(), source.with_extension("format"));
    if is_a_problem(&name)
        || is_a_format(&name)
        || source.extension().is_none() && !source.is_file()
    {
        return Ok(None);
    }
    fs::metadata(&source).map_err(|error| unreadable((source.clone(), error)))?;
    if !format.exists() {
        return Err(Error::NoDescription(name.into(), format.display().to_string()));
    }
    words[plain[0]] = format.into();
    words.insert(plain[fewest - 1] + 1, source.clone().into());
    Ok(Some(source))
}

/// The samples that tools have left for a source. It says where each lot was.
pub(super) fn samples(source: &Path) -> Result<Vec<Sample>, Error> {
    let folder = source.parent().unwrap_or(Path::new(""));
    let (names, cph) = (names_in(folder), folder.join(".cph"));
    let is_alone = names.iter().filter(|name| is_a_format(name)).count() == 1;

    let mut places = vec![source.with_extension("samples")];
    places.extend(SHARED_FOLDERS.iter().filter(|_| is_alone).map(|name| folder.join(name)));
    places.retain(|place| pairs_in(place).is_ok());
    let start = format!(".{}_", source.file_name().unwrap_or_default().display());
    let is_ours = |name: &&String| name.starts_with(&start) && name.ends_with(".prob");
    places.extend(names_in(&cph).iter().filter(is_ours).map(|name| cph.join(name)));
    let lot = |place: PathBuf| Ok((Sample::all_in(&place)?, place.display().to_string()));
    let mut lots =
        places.into_iter().map(lot).collect::<Result<Vec<_>, _>>().map_err(unreadable)?;

    let pair = |name: &String| {
        let number = name.strip_prefix("in")?.strip_suffix(".txt")?.parse::<u32>().ok()?;
        let answer = Some(folder.join(format!("ans{number}.txt"))).filter(|it| it.is_file())?;
        Some((folder.join(name), Some(answer)))
    };
    let loose = names.iter().filter(|_| is_alone).filter_map(pair).map(Sample::read);
    let place = folder.join("in*.txt").display().to_string();
    lots.push((loose.collect::<Result<_, _>>().map_err(unreadable)?, place));

    for (samples, place) in lots.iter().filter(|(samples, _)| !samples.is_empty()) {
        let count = plural(samples.len() as u64, "sample");
        terminal::tell(&format!("Found {count} in {}\n", escape(place)));
    }
    Ok(lots.into_iter().flat_map(|(samples, _)| samples).collect())
}

/// Sorted. A folder that cannot be read has none.
fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries.flat_map(|it| it.file_name().into_string()).collect();
    names.sort();
    names
}
