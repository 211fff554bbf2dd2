//! Inputs for a problem setter: one at random, or a whole test pack.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use super::plan::{contents, joined};
use crate::problem::{Choices, Problem, output};

/// The tests in a pack. Random ones fill what the problem's own plan leaves.
const TESTS: usize = 30;

/// The legal input with this number among those of `seed`.
pub(crate) fn random_input<P: Problem>(seed: u64, number: u64) -> P::Input {
    let mut choices = Choices::seeded(seed, number).contents();
    let cases = choices.size(1..=P::BATCH);
    joined::<P>((0..cases).map(|_| P::generate(&mut choices)))
}

/// Writes `NAME.in` and `NAME.out` for each test, and gives their number. It never overwrites.
pub(crate) fn write_pack<P: Problem>(seed: u64, folder: &Path) -> io::Result<u64> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::Error::new(ErrorKind::DirectoryNotEmpty, "the folder is not empty"));
    }
    let planned = P::pack(&mut contents(seed)).into_iter().map(|(name, it)| (name.to_owned(), it));
    let random = (1..).map(|number| (format!("random-{number}"), random_input::<P>(seed, number)));
    for (number, (name, input)) in (1..).zip(planned.chain(random).take(TESTS)) {
        for (extension, text) in [("in", P::print(&input)), ("out", output(&P::reference(&input)))]
        {
            let path = folder.join(format!("{number:02}-{name}.{extension}"));
            File::create_new(path)?.write_all(text.as_bytes())?;
        }
    }
    Ok(TESTS as u64)
}
