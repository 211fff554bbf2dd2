//! A program that could not write its files has not failed.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use rustix::fs::statvfs;
use rustix::process::geteuid;

use super::Run;

/// Other runs free their files all the time, so a disk that was full a moment ago has some room.
const LEAST_ROOM: u64 = 1 << 20;

/// One who complains may have removed its own files too, and those may be as large as an output.
const ROOM_AFTER_A_COMPLAINT: u64 = 256 << 20;

/// # Errors
/// If the disk of this `folder` may have been full during the run.
pub(super) fn check_room(folder: &Path, run: &Run) -> io::Result<()> {
    let has_complained = run.says(&["No space left on device", "Disk quota exceeded"]);
    let needed = if has_complained { ROOM_AFTER_A_COMPLAINT } else { LEAST_ROOM };
    // A file system that reports no totals has no such limits.
    let is_full = statvfs(folder).is_ok_and(|disk| {
        let blocks = if geteuid().is_root() { disk.f_bfree } else { disk.f_bavail };
        disk.f_blocks > 0 && blocks.saturating_mul(disk.f_frsize) < needed
            || disk.f_files > 0 && disk.f_ffree == 0
    });
    if is_full {
        return Err(ErrorKind::StorageFull.into());
    }
    // A quota shows only to one who writes.
    if has_complained {
        tempfile::tempfile_in(folder)?.write_all(&vec![0; LEAST_ROOM as usize])?;
    }
    Ok(())
}
