//! Building under the first of the judge's standards that takes a source, by way of the cache.

use std::cmp::Reverse;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use super::cache::Entry;
use super::compile::Job;
use super::language::{Language, flags_in, unreadable_flags};
use super::launch::in_path;
use super::{BuildError, Built, Flavor, trace};
use crate::text::file::read_file;

/// The one file of a native build: the program, or the mark of a standard that refused the source.
const BINARY: &str = "main";
const REFUSED: &str = "refused";

impl Job<'_> {
    /// Has `make` try each standard in turn, unless the cache knows how it went with these `contents`.
    pub(super) fn native(
        &self,
        standards: &[&str],
        contents: impl Fn(&str) -> Option<Vec<u8>>,
        make: impl Fn(&str, &Path) -> Result<(), BuildError>,
    ) -> Result<Built, BuildError> {
        unreadable_flags().map_or(Ok(()), |name| Err(BuildError::UnreadableFlags(name)))?;
        let (mut refusals, mut messages) = (Vec::new(), Vec::new());
        for &standard in standards {
            let folder = self.runner.folder()?;
            let entry = contents(standard).and_then(|it| self.entry(&it, standard));
            let is_known = entry.as_ref().map_or(Ok(false), |it| it.restore(&folder))?;
            let binary = folder.join(BINARY);
            if is_known && !binary.exists() {
                continue;
            }
            match if is_known { Ok(()) } else { make(standard, &binary) } {
                // Only the linker failed, so the standard is the right one.
                Err(error) if binary.with_extension("o").exists() => return Err(error),
                Err(BuildError::Compile { message, .. }) => {
                    messages.push(message);
                    refusals.extend(entry);
                }
                made => {
                    made?;
                    // A cache that cannot be written only costs time.
                    _ = entry.filter(|_| !is_known).map(|entry| entry.keep(&folder));
                    _ = self.remember(&refusals);
                    let standard = (standard != standards[0]).then(|| standard.to_owned());
                    return Ok(Built { standard, ..Built::new(binary, Vec::new()) });
                }
            }
        }
        let message =
            messages.into_iter().min_by_key(|message| self.distance_from_compiling(message));
        Err(BuildError::Compile { path: self.path.into(), message: message.unwrap_or_default() })
    }

    /// Keeps the refusals of earlier standards, once a later one has shown the compiler to work.
    fn remember(&self, refusals: &[Entry]) -> std::io::Result<()> {
        refusals.iter().try_for_each(|entry| {
            let folder = self.runner.folder()?;
            fs::write(folder.join(REFUSED), "").and_then(|()| entry.keep(&folder))
        })
    }

    /// The standard that a source was written for gets furthest into it, with the fewest errors.
    fn distance_from_compiling(&self, message: &str) -> (Reverse<Option<usize>>, usize) {
        let errors: Vec<&str> = message.lines().filter(|line| line.contains("error")).collect();
        let name = format!("{}:", self.path.display());
        let line =
            errors.first().and_then(|it| it.strip_prefix(&name)?.split(':').next()?.parse().ok());
        (Reverse(line), errors.len())
    }

    /// The place in the cache of a build of these `contents`.
    pub(super) fn entry(&self, contents: &[u8], standard: &str) -> Option<Entry> {
        let version = match self.language {
            // Go has a cache of its own. Kotlin takes seconds to say its version, and a jar needs none.
            Language::Go => return None,
            Language::Kotlin => Vec::new(),
            _ => self.compile(&[], &["--version".as_ref()], self.path).ok()?,
        };
        let compiler = self.compiler(&[self.flags(), flags_in("LDLIBS")].concat());
        let words: Vec<&OsStr> =
            [compiler.get_program()].into_iter().chain(compiler.get_args()).collect();
        let (command, scripts) =
            (words.join(OsStr::new("\0")), words.iter().flat_map(|word| script(word)));
        let scripts: Vec<u8> = scripts.flatten().collect();
        let mut ingredients =
            vec![contents, standard.as_bytes(), &version, command.as_encoded_bytes(), &scripts];
        if self.options.flavor != Flavor::Plain {
            // What it reports names the file and the line.
            ingredients.extend([
                trace::RUNTIME.as_bytes(),
                self.absolute.as_os_str().as_encoded_bytes(),
                self.text,
            ]);
        }
        Entry::of(&ingredients)
    }
}

/// The text of a word of the compiler's command, if that names a small file such as a wrapper.
fn script(word: &OsStr) -> Option<Vec<u8>> {
    const MOST_BYTES: u64 = 64 << 10;
    let file = Some(word.into()).filter(|it: &PathBuf| it.is_file()).or_else(|| in_path(word))?;
    read_file(&Some(file).filter(|path| path.metadata().is_ok_and(|it| it.len() <= MOST_BYTES))?)
        .ok()
}
