//! The folder and the files of one run at a time.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::helpers::GROUP;
use super::process::{Outlet, Terms};
use super::{Allowance, Call, Manner};
use crate::text::file::scratch_folder;

pub(super) struct Workspace {
    /// An empty folder to run in.
    pub(super) folder: PathBuf,
    /// A nameless file for standard input.
    pub(super) input: File,
    /// Tells the watchdog which group is running here.
    group: File,
}

impl Workspace {
    pub(super) fn new(scratch: &Path) -> io::Result<Self> {
        let folder = scratch_folder("run-", scratch)?.keep();
        let group = File::create(folder.with_extension(GROUP))?;
        Ok(Self { folder, input: tempfile::tempfile_in(scratch)?, group })
    }

    pub(super) fn terms(&self, allowance: Allowance) -> Terms<'_> {
        let (group_file, outlet) = (&self.group, Outlet::Pipe);
        Terms { allowance, is_metered: false, group_file, outlet, good_statuses: &[0] }
    }

    /// A call that is to run in this folder.
    pub(super) fn command(&self, call: Call<'_>, manner: Manner) -> io::Result<Command> {
        let report = (manner != Manner::Quick).then(|| self.report());
        let mut command = call.program.command(call.arguments, report.as_deref())?;
        command.current_dir(&self.folder);
        Ok(command)
    }

    pub(super) fn terms_of(&self, call: Call<'_>, manner: Manner) -> Terms<'_> {
        let file = call.program.files.output.as_ref().map(|name| self.folder.join(name));
        let outlet = file.map_or(Outlet::Pipe, Outlet::File);
        Terms { is_metered: manner != Manner::Quick, outlet, ..self.terms(call.allowance) }
    }

    /// The file to which the meter writes.
    pub(super) fn report(&self) -> PathBuf {
        self.folder.with_extension("usage")
    }
}
