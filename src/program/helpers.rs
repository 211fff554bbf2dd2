//! Two jobs for which this executable is started again.
//!
//! The *meter* is a fresh, small parent for a program whose size must be measured, since the peak
//! size of a child starts at its parent's peak. The *watchdog* outlives us, however we die, to end
//! the programs that are still running and to remove the scratch folder.

use std::ffi::{OsStr, OsString};
use std::io::{BufRead, BufReader, Write};
use std::os::unix::ffi::OsStringExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, io, thread};

use rustix::process::{Pid, Signal, kill_process_group};
use wait4::Wait4;

use super::process::STARTING;
use super::run::Usage;
use crate::text::file::scratch_folder;

/// The first arguments, which make this executable a helper.
const METER: &str = "--internal-measure";
const WATCHDOG: &str = "--internal-watch";

/// The extension of a file in the scratch folder that holds the number of a running group, or 0.
pub(super) const GROUP: &str = "group";

/// Does a helper's job, if these arguments ask for one.
pub(crate) fn serve(arguments: &[OsString]) -> Option<io::Result<()>> {
    match arguments {
        [_, flag, report, program, arguments @ ..] if flag == METER => {
            Some(measure(Command::new(program).args(arguments), report.as_ref()))
        }
        [_, flag] if flag == WATCHDOG => Some(watch()),
        _ => None,
    }
}

/// Where it exists, this name still works after the executable was rebuilt.
fn ourselves() -> io::Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.to_owned()) } else { env::current_exe() }
}

/// The command that has the meter run `program`. Its arguments are still to be added.
pub(super) fn metered(report: &Path, program: &OsStr) -> io::Result<Command> {
    let mut command = Command::new(ourselves()?);
    command.arg(METER).arg(report).arg(program);
    Ok(command)
}

fn measure(command: &mut Command, report: &Path) -> io::Result<()> {
    let usage = Usage::from(command.spawn()?.wait4()?);
    let (status, micros) = (usage.status.into_raw(), usage.cpu.as_micros());
    fs::write(report, format!("{status} {micros} {}", usage.peak_bytes))?;
    // In a talk, the meter's own status must tell at once whether the program has failed.
    if usage.status.success() { Ok(()) } else { Err(io::ErrorKind::Other.into()) }
}

pub(super) fn read_report(report: &Path) -> io::Result<Usage> {
    let text = fs::read_to_string(report).unwrap_or_default();
    let numbers: Vec<u64> = text.split(' ').filter_map(|number| number.parse().ok()).collect();
    let Ok(numbers) = <[u64; 3]>::try_from(numbers) else {
        return Err(io::Error::other("the helper that measures the program left no report"));
    };
    fs::remove_file(report)?;
    Ok(numbers.into())
}

/// A scratch folder, which the watchdog makes and removes. So no argument can aim it at another.
pub(super) struct Scratch {
    watchdog: Child,
    pub(super) folder: PathBuf,
}

impl Scratch {
    pub(super) fn new() -> io::Result<Self> {
        let (answer, writer) = io::pipe()?;
        let mut command = Command::new(ourselves()?);
        command.arg(WATCHDOG).process_group(0);
        let watchdog =
            command.stdin(Stdio::piped()).stdout(writer).stderr(Stdio::null()).spawn()?;
        drop(command);
        let mut bytes = Vec::new();
        BufReader::new(answer).read_until(0, &mut bytes)?;
        bytes.pop();
        let scratch = Self { watchdog, folder: OsString::from_vec(bytes).into() };
        if scratch.folder.is_dir() {
            Ok(scratch)
        } else {
            Err(io::Error::other(format!(
                "{} is missing, read-only or on a full disk",
                env::temp_dir().display()
            )))
        }
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Waiting closes its pipe first.
        _ = self.watchdog.wait();
        _ = fs::remove_dir_all(&self.folder);
    }
}

/// Prints the name of a new folder, and tidies up once standard input has closed.
fn watch() -> io::Result<()> {
    /// A program that was just killed may still be making a file.
    const TRIES: u32 = 20;
    let scratch = scratch_folder("deckcheck-", &env::temp_dir())?;
    io::stdout().write_all(&[scratch.path().as_os_str().as_encoded_bytes(), b"\0"].concat())?;
    io::stdout().flush()?;
    _ = io::copy(&mut io::stdin(), &mut io::sink());

    let files = fs::read_dir(&scratch)?.flatten().map(|entry| entry.path());
    for file in files.filter(|file| file.extension().is_some_and(|it| it == GROUP)) {
        let number = fs::read_to_string(&file).ok().and_then(|text| text.trim().parse().ok());
        let groups = match number {
            Some(STARTING) => processes_in(&file.with_extension("")),
            number => Vec::from_iter(number.and_then(|it| Pid::from_raw(it.try_into().ok()?))),
        };
        groups.into_iter().for_each(|group| _ = kill_process_group(group, Signal::KILL));
    }
    for _ in 0..TRIES {
        if fs::remove_dir_all(&scratch).is_ok() {
            break;
        }
        thread::sleep(Duration::from_millis(10));
    }
    Ok(())
}

/// The processes that work in the folder of a run, where `/proc` tells.
fn processes_in(folder: &Path) -> Vec<Pid> {
    let (Ok(folder), Ok(entries)) = (folder.canonicalize(), fs::read_dir("/proc")) else {
        return Vec::new();
    };
    let inside = entries
        .flatten()
        .filter(|it| it.path().join("cwd").read_link().is_ok_and(|it| it == folder));
    inside.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)).collect()
}
