//! `init`: writes the draft of a description, and its samples.

use std::path::{self, Component, Path, PathBuf};
use std::{fs, io};

use serde_json::json;

use super::args::Init;
use super::{Context, Error, Status, files, is_a_format, shell, terminal};
use crate::draft::{self, Draft};
use crate::format::Format;
use crate::text::samples::Sample;
use crate::text::{escape, excerpt, plural};

pub(super) fn init(arguments: &Init, context: &Context) -> Result<Status, Error> {
    let Init { statement, samples: place, out, .. } = arguments;
    let out = out.clone().unwrap_or_else(|| usual_name(statement.as_deref()));
    if !is_a_format(&out.to_string_lossy()) {
        return Err(Error::NoFormatName(out.display().to_string()));
    }
    let bytes =
        statement.as_deref().map(|it| files::read_up_to(it, draft::MOST_BYTES)).transpose()?;
    let given = place.as_deref().map(Sample::all_in).transpose().map_err(files::unreadable)?;
    let given = given.unwrap_or_default();
    let source = statement.as_deref().or(place.as_deref()).map(files::name).unwrap_or_default();
    let mut draft =
        Draft::new(bytes.as_deref(), &given).map_err(|it| Error::NoDraft(source, it))?;

    let folder =
        place.clone().or((!draft.samples.is_empty()).then(|| out.with_extension("samples")));
    let unwritable = |error| Error::Write(out.display().to_string(), error);
    if let Some(folder) = &folder {
        let way = way_to(folder, &out).map_err(unwritable)?;
        draft.settings.insert("samples".to_owned(), way.to_string_lossy().into());
    }
    let text = draft.text();
    let format = Format::parse(&out.to_string_lossy(), text.as_bytes()).map_err(Box::new)?;
    context.terminal.catch_signals();
    write(&out, &text, &draft.samples)?;

    let (count, is_complete) = (draft.samples.len() + given.len(), draft.todos.is_empty());
    let (status, input) =
        (if is_complete { Status::Good } else { Status::Found }, format.example());
    let next = next_command(context, &out, &draft);
    if arguments.json {
        let object = json!({
            "status": if is_complete { "complete" } else { "open" },
            "file": out.to_string_lossy(),
            "description": text,
            "todos": draft.todos,
            "settings": draft.settings,
            "samples": count,
            "input": input,
            "next": next,
        });
        return terminal::print(format!("{object}\n")).map(|()| status);
    }
    let samples =
        folder.map(|it| format!("{} in {}", plural(count as u64, "sample"), it.display()));
    let state = match (is_complete, samples) {
        (true, Some(samples)) => format!("complete, and it takes the {samples}"),
        (true, None) => "complete, but there was no sample to hold it to".to_owned(),
        (false, samples) => {
            let todos = plural(draft.todos.len() as u64, "`todo` line");
            format!("a draft with {todos}, and {}", samples.unwrap_or("no sample".to_owned()))
        }
    };
    let headline = escape(&format!("{}: {state}", out.display()));
    let drawn = input.map(|it| format!("One input that it allows:\n{}\n", excerpt(&it)));
    let lead = if is_complete { "Next" } else { "Settle each todo and delete its line. Then" };
    let shown: String = text.lines().map(|it| format!("  {}\n", escape(it))).collect();
    let report = format!("{headline}\n\n{shown}\n{}{lead}: {next}\n", drawn.unwrap_or_default());
    terminal::print_verdict(&report, if is_complete { status } else { Status::Inconclusive })
        .map(|()| status)
}

/// CPH keeps the problem of `a.cpp` in `.cph/.a.cpp_HASH.prob`.
fn usual_name(statement: Option<&Path>) -> PathBuf {
    let Some(path) = statement.filter(|it| !files::is_stdin(it)) else {
        return "problem.format".into();
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let source = name
        .strip_prefix('.')
        .filter(|it| it.ends_with(".prob"))
        .and_then(|it| it.rsplit_once('_'));
    match (source, path.parent().filter(|it| it.file_name() == Some(".cph".as_ref()))) {
        (Some((source, _)), Some(folder)) => folder.with_file_name(source).with_extension("format"),
        _ => path.with_extension("format"),
    }
}

/// The path to a place from the folder of a `file`.
fn way_to(place: &Path, file: &Path) -> io::Result<PathBuf> {
    if place.parent() == file.parent()
        && let Some(name) = place.file_name()
    {
        return Ok(name.into());
    }
    let (place, folder) =
        (place.canonicalize()?, path::absolute(file)?.with_file_name(".").canonicalize()?);
    let shared = place.iter().zip(&folder).take_while(|(a, b)| a == b).count();
    Ok(folder
        .iter()
        .skip(shared)
        .map(|_| Component::ParentDir.as_os_str())
        .chain(place.iter().skip(shared))
        .collect())
}

/// Nothing appears before all is written, and nothing that exists is replaced.
fn write(out: &Path, text: &str, samples: &[Sample]) -> Result<(), Error> {
    let folder = Some(out.with_extension("samples")).filter(|_| !samples.is_empty());
    if let Some(taken) =
        [out].into_iter().chain(folder.as_deref()).find(|it| it.symlink_metadata().is_ok())
    {
        return Err(Error::Exists(taken.display().to_string()));
    }
    let all = || {
        let scratch = tempfile::tempdir_in(path::absolute(out)?.with_file_name("."))?;
        let (file, pairs) = (scratch.path().join("draft"), scratch.path().join("samples"));
        fs::write(&file, text)?;
        fs::create_dir(&pairs)?;
        for (number, Sample { input, output, .. }) in (1..).zip(samples) {
            fs::write(pairs.join(format!("{number}.in")), input)?;
            output.iter().try_for_each(|it| fs::write(pairs.join(format!("{number}.ans")), it))?;
        }
        tempfile::TempPath::try_from_path(file)?.persist_noclobber(out)?;
        folder.map_or(Ok(()), |it| fs::rename(pairs, it)).inspect_err(|_| _ = fs::remove_file(out))
    };
    all().map_err(|error| Error::Write(out.display().to_string(), error))
}

fn next_command(context: &Context, out: &Path, draft: &Draft) -> String {
    let options = match draft.settings.get("needs").and_then(|it| it.as_str()) {
        Some("interactor") => &["--interactor", "interactor.py"][..],
        Some(_) => &["--reference", "brute.py", "--checker", "checker.py"],
        None => &["--reference", "brute.py"],
    };
    let mut sources = ["cpp", "py", "java", "rs", "go", "kt", "js", "c"]
        .map(|it| out.with_extension(it))
        .into_iter();
    let source = sources.find(|it| it.is_file()).unwrap_or(out.with_extension("cpp"));
    let start = [context.arguments[0].clone(), "check".into(), source.into()];
    shell::line(&start.into_iter().chain(options.iter().map(Into::into)).collect::<Vec<_>>())
}
