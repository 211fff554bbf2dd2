//! `validate`: whether the statement allows some inputs.

use std::path::{Path, PathBuf};

use super::args::Validate;
use super::files::{name, read_bytes, unreadable};
use super::{Error, Status, terminal};
use crate::describe::Text;
use crate::problem::{ParseError, Rules, Task};
use crate::text::escape;
use crate::text::folder::pairs_in;

pub(super) fn validate(task: &dyn Task, arguments: &Validate) -> Result<Status, Error> {
    let Validate { files, strict, .. } = arguments;
    let mut worst = Status::Good;
    for path in files.iter().map(|path| inputs_at(path)).collect::<Result<Vec<_>, _>>()?.concat() {
        let Ok(bytes) = read_bytes(&path).map_err(|error| worst = error.report(None)) else {
            continue;
        };
        let text = String::from_utf8_lossy(&bytes);
        let read = if task.has_a_map() {
            Ok(Text::given(text.to_string()).into())
        } else {
            task.read(&bytes, Rules::Strict)
        };
        let input = read.and_then(|input| {
            let difference = strict.then(|| difference(&bytes, input.text())).flatten();
            difference.map_or(Ok(input), Err)
        });
        let objection = match input {
            Ok(input) => task
                .objection(&input, &text)?
                .map(|said| said.lines().map(escape).collect::<Vec<_>>().join("\n  ") + "\n"),
            Err(error) => Some(format!("{error}\n{}", terminal::indented(error.excerpt()))),
        };
        let name = escape(&name(&path));
        if let Some(objection) = objection {
            terminal::tell(&format!("{name}: {objection}"));
            worst = worst.max(Status::Found);
        } else {
            terminal::print(format!("{name}: legal\n"))?;
        }
    }
    Ok(worst)
}

fn inputs_at(path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    Ok(pairs_in(path).map_err(unreadable)?.into_iter().map(|(input, _)| input).collect())
}

/// The first byte that is not as we would print it.
fn difference(bytes: &[u8], printed: &str) -> Option<ParseError> {
    let printed = printed.as_bytes();
    let at = (0..=bytes.len()).find(|&at| bytes.get(at) != printed.get(at))?;
    let word = |text: &[u8]| match &text[at..] {
        [] => "the end of the file".to_owned(),
        [b'\n', ..] => "a line feed".to_owned(),
        [b'\r', ..] => "a carriage return".to_owned(),
        [b' ', ..] => "a blank".to_owned(),
        [b'\t', ..] => "a tab".to_owned(),
        [byte, ..] => format!("`{}`", byte.escape_ascii()),
    };
    let expected = format!("{} under --strict", word(printed));
    Some(ParseError::at(bytes, at..bytes.len().min(at + 1), expected).found(&word(bytes)))
}
