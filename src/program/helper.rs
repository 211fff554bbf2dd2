//! A fresh, small parent for a program whose size must be measured.
//!
//! The peak size of a child starts at its parent's peak. So this executable is started again, with
//! nothing in its memory, to start the program and write down what it used.

use std::ffi::{OsStr, OsString};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::Duration;
use std::{fs, io};

use wait4::Wait4;

use super::process::Usage;

/// The first argument, which makes this executable the helper.
const FLAG: &str = "--internal-measure";

/// The command that has the helper run `program`. Its arguments are still to be added.
pub(super) fn command(report: &Path, program: &OsStr) -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.arg(FLAG).arg(report).arg(program);
    command
}

/// Does the helper's job, if these arguments ask for it.
pub(crate) fn serve(arguments: &[OsString]) -> Option<io::Result<()>> {
    let [_, flag, report, program, arguments @ ..] = arguments else { return None };
    (flag == FLAG).then(|| {
        let usage = Usage::from(Command::new(program).args(arguments).spawn()?.wait4()?);
        let (status, micros) = (usage.status.into_raw(), usage.cpu.as_micros());
        fs::write(report, format!("{status} {micros} {}", usage.peak_bytes))
    })
}

pub(super) fn read_report(report: &Path) -> io::Result<Usage> {
    let text = fs::read_to_string(report).unwrap_or_default();
    let numbers: Vec<u64> = text.split(' ').filter_map(|number| number.parse().ok()).collect();
    let [status, micros, peak_bytes] = numbers[..] else {
        return Err(io::Error::other("the helper that measures the program left no report"));
    };
    fs::remove_file(report)?;
    let status = ExitStatus::from_raw(status as i32);
    Ok(Usage { status, cpu: Duration::from_micros(micros), peak_bytes })
}
