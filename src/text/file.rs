//! Reading a whole file, up to a limit.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

/// The most input that is read, in MiB.
const LIMIT_MIB: usize = 256;
const LIMIT: usize = LIMIT_MIB << 20;

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    read_open(File::open(path)?)
}

/// Refuses a file that is too large before reading any of it, and a stream as soon as it is.
pub(crate) fn read_open(file: File) -> io::Result<Vec<u8>> {
    let known = usize::try_from(file.metadata()?.len()).unwrap_or(usize::MAX);
    let mut bytes = Vec::new();
    let mut wanted = known;
    while wanted <= LIMIT {
        // One byte more than is wanted shows where the input ends.
        let room = wanted + 1 - bytes.len();
        bytes.try_reserve_exact(room)?;
        if (&file).take(room as u64).read_to_end(&mut bytes)? < room {
            return Ok(bytes);
        }
        wanted = (2 * wanted).clamp(1 << 16, LIMIT).max(bytes.len());
    }
    Err(io::Error::new(ErrorKind::FileTooLarge, format!("it is over the limit of {LIMIT_MIB} MiB")))
}

/// Makes a scratch folder, which no other user may look into.
pub(crate) fn scratch_folder(prefix: &str, parent: &Path) -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix(prefix).tempdir_in(parent)
}
