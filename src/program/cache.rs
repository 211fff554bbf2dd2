//! Finished builds, each in a folder that is named after all that went into it.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::hash::Hasher;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

use fnv::FnvHasher;
use parking_lot::RwLock;

use crate::text::file::scratch_folder;

/// How many builds are kept: those that were used last.
const KEPT: usize = 100;

/// The file of an entry that holds the digest of its other files.
const DIGEST: &str = "digest";

/// No process may start while a program is being copied. It would hold the copy open for a moment,
/// and a file that is open for writing cannot be run.
pub(super) static COPYING: RwLock<()> = RwLock::new(());

/// The place of one build, whether or not it has been made.
pub(super) struct Entry(PathBuf);

impl Entry {
    /// Gives `None` where there is no folder for a cache.
    pub(super) fn of(ingredients: &[&[u8]]) -> Option<Self> {
        let named = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
        let caches = named("XDG_CACHE_HOME").or_else(|| Some(named("HOME")?.join(".cache")))?;
        // The standard library's hashing may change with any release of Rust.
        let mut hasher = FnvHasher::default();
        for ingredient in ingredients {
            hasher.write(&(ingredient.len() as u64).to_le_bytes());
            hasher.write(ingredient);
        }
        Some(Self(caches.join("deckcheck").join(format!("{:016x}", hasher.finish()))))
    }

    /// Copies the build into `folder`, if it is there and whole. A copy is safe from other runs'
    /// tidying. A damaged entry is dropped, and leaves `folder` empty.
    pub(super) fn restore(&self, folder: &Path) -> io::Result<bool> {
        _ = File::open(&self.0).and_then(|entry| entry.set_modified(SystemTime::now()));
        let (copied, kept) = (copy_all(&self.0, folder), fs::read(self.0.join(DIGEST)));
        if copied.is_ok_and(|digest| kept.is_ok_and(|it| it == digest.to_le_bytes())) {
            return Ok(true);
        }
        _ = fs::remove_dir_all(&self.0);
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) }?;
        }
        Ok(false)
    }

    /// Keeps what is in `folder`. The entry appears whole or not at all.
    pub(super) fn keep(&self, folder: &Path) -> io::Result<()> {
        let cache = self.0.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(cache)?;
        let draft = scratch_folder("draft-", cache)?;
        fs::write(draft.path().join(DIGEST), copy_all(folder, draft.path())?.to_le_bytes())?;
        fs::rename(draft.path(), &self.0)?;

        let mut entries: Vec<PathBuf> =
            fs::read_dir(cache)?.flatten().map(|it| it.path()).collect();
        entries.sort_by_cached_key(|it| Reverse(it.metadata().and_then(|it| it.modified()).ok()));
        entries.iter().skip(KEPT).try_for_each(fs::remove_dir_all)
    }
}

/// Gives a digest of the files' names, modes and contents.
fn copy_all(from: &Path, to: &Path) -> io::Result<u64> {
    let mut digest = 0;
    for entry in fs::read_dir(from)? {
        let (entry, mut hasher) = (entry?, FnvHasher::default());
        let target = to.join(entry.file_name());
        hasher.write(entry.file_name().as_encoded_bytes());
        if entry.file_type()?.is_dir() {
            fs::create_dir_all(&target)?;
            hasher.write_u64(copy_all(&entry.path(), &target)?);
        } else if entry.file_name() == DIGEST {
            continue;
        } else {
            let alone = COPYING.write();
            fs::copy(entry.path(), &target)?;
            drop(alone);
            hasher.write_u32(target.metadata()?.permissions().mode());
            hasher.write(&fs::read(&target)?);
        }
        // A folder lists its files in any order.
        digest ^= hasher.finish();
    }
    Ok(digest)
}
