//! `gen`: one input, or a test pack.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::args::Gen;
use super::{Context, Error, Status, terminal};
use crate::campaign::pack::Column;
use crate::harness::pack::{Pack, random_input};
use crate::harness::property::right_answer;
use crate::problem::{Problem, Protocol, Task, output, reveal, task};
use crate::report::pack::{reasons, summary};

/// The list of why each test is there.
const LIST: &str = "tests.txt";

impl Gen {
    pub(super) fn seed(&self, context: &Context) -> u64 {
        self.seed.unwrap_or(context.fresh_seed)
    }
}

pub(super) fn print_one(task: &dyn Task, seed: u64) -> Result<Status, Error> {
    terminal::tell(&format!("seed {seed}\n"));
    terminal::print(random_input(task, seed, 0)?.text()).map(|()| Status::Good)
}

/// The pack of a problem that has its own reference, which needs no outside program.
pub(super) fn plain<P: Problem>(out: &Path, seed: u64) -> Result<Status, Error> {
    let (folder, task) = (Folder::claim(out)?, task::<P>());
    let pack = Pack::new(task, seed, Vec::new())?;
    let answers = pack
        .tests
        .iter()
        .map(|test| Ok(Some(output(&right_answer::<P>(&reveal::<P>(&test.input))?).into_bytes())));
    folder.fill(&pack, (answers.collect::<Result<_, Error>>()?, Protocol::default()), &[])
}

/// A folder for a pack. It held nothing, so nothing of anyone's is overwritten.
pub(super) struct Folder<'a>(&'a Path);

impl<'a> Folder<'a> {
    pub(super) fn claim(path: &'a Path) -> Result<Self, Error> {
        let folder = Self(path);
        let first = fs::create_dir_all(path).and_then(|()| Ok(fs::read_dir(path)?.next()));
        match first.map_err(|error| folder.unwritable(error))? {
            Some(_) => Err(folder.unwritable(io::Error::new(
                ErrorKind::DirectoryNotEmpty,
                "the folder is not empty",
            ))),
            None => Ok(folder),
        }
    }

    fn unwritable(&self, error: io::Error) -> Error {
        Error::Write(format!("a pack to {}", self.0.display()), error)
    }

    /// Writes each test with its answer, where it has one, and reports.
    pub(super) fn fill(
        &self,
        pack: &Pack<'_>,
        (answers, protocol): (Vec<Option<Vec<u8>>>, Protocol),
        columns: &[Column],
    ) -> Result<Status, Error> {
        let (extension, mut files) =
            (if protocol == Protocol::Kattis { "ans" } else { "out" }, Vec::new());
        for ((stem, test), answer) in pack.stems().iter().zip(&pack.tests).zip(answers) {
            files.push((format!("{stem}.in"), test.input.text().into()));
            files.extend(answer.map(|answer| (format!("{stem}.{extension}"), answer)));
        }
        // A plain pack is nothing but its pairs, whose names say what they are.
        files.extend((!columns.is_empty()).then(|| (LIST.to_owned(), reasons(pack).into_bytes())));
        self.write_all(&files).map_err(|error| self.unwritable(error))?;
        terminal::print(summary(pack, self.0, columns))?;
        Ok(if columns.iter().all(|it| it.kills() > 0) { Status::Good } else { Status::Found })
    }

    /// No file appears before all are written.
    fn write_all(&self, files: &[(String, Vec<u8>)]) -> io::Result<()> {
        let draft = tempfile::tempdir_in(self.0)?;
        files.iter().try_for_each(|(name, bytes)| fs::write(draft.path().join(name), bytes))?;
        files.iter().try_for_each(|(name, _)| {
            Ok(tempfile::TempPath::try_from_path(draft.path().join(name))?
                .persist_noclobber(self.0.join(name))?)
        })
    }
}
