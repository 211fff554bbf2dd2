//! The one place from which outside programs are started: subject, reference and all the rest.

use std::fs::{self, File};
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::helpers::{self, GROUP, Scratch};
#[cfg(target_os = "linux")]
use super::linux::Strays;
use super::process::{self, Allowance, Run};
use super::{BuildError, Built};
use crate::harness::Halt;

/// The largest stack that is given. Each thread of a program reserves as much address space.
const MOST_STACK: u64 = 2 << 30;

/// Dropping it ends every process that it started, and removes their files.
pub(crate) struct Runner<'a> {
    stop: &'a AtomicBool,
    /// Whether second builds are no longer wanted.
    is_finishing: AtomicBool,
    /// Shared by ordinary runs, and held alone by one that is measured.
    floor: RwLock<()>,
    free_workspaces: Mutex<Vec<Workspace>>,
    // Fields drop in order: processes end before their files go.
    #[cfg(target_os = "linux")]
    strays: Option<Strays>,
    scratch: Scratch,
}

/// What one run at a time works with.
struct Workspace {
    /// An empty folder to run in.
    folder: PathBuf,
    /// A nameless file for standard input.
    input: File,
    /// Tells the watchdog which group is running here.
    group: File,
}

/// How a run is made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    /// Beside others. Its peak size may be ours and not its own.
    Quick,
    /// Beside others, from the meter.
    Metered,
    /// From the meter, while nothing else runs.
    Alone,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(stop: &'a AtomicBool) -> Result<Self, BuildError> {
        let scratch = Scratch::new().map_err(BuildError::Scratch)?;
        Ok(Self {
            stop,
            is_finishing: false.into(),
            floor: RwLock::default(),
            free_workspaces: Mutex::default(),
            #[cfg(target_os = "linux")]
            strays: Strays::adopt(),
            scratch,
        })
    }

    /// Gives every later program a stack of `bytes`, or as much of that as the system allows.
    /// Children inherit our own limit.
    pub(crate) fn set_stack(&self, bytes: u64) -> u64 {
        let Rlimit { current, maximum } = getrlimit(Resource::Stack);
        let wanted = bytes.min(MOST_STACK).min(maximum.unwrap_or(u64::MAX));
        match current {
            Some(current) if current >= wanted => current,
            _ if setrlimit(Resource::Stack, Rlimit { current: Some(wanted), maximum }).is_ok() => {
                wanted
            }
            _ => current.unwrap_or(u64::MAX),
        }
    }

    /// A new folder, which lasts as long as the runner.
    pub(super) fn folder(&self) -> io::Result<PathBuf> {
        Ok(tempfile::tempdir_in(&self.scratch.folder)?.keep())
    }

    pub(crate) fn scratch(&self) -> &Path {
        &self.scratch.folder
    }

    /// Gives up the builds that are optional.
    pub(crate) fn finish(&self) {
        self.is_finishing.store(true, Relaxed);
    }

    /// Runs a compiler, in our own working folder.
    pub(super) fn run_tool(
        &self,
        mut tool: Command,
        allowance: &Allowance,
        is_optional: bool,
    ) -> Result<Run, Halt> {
        self.in_a_workspace(Manner::Quick, |workspace| {
            tool.env("TMPDIR", self.scratch()).stdin(std::process::Stdio::null());
            process::run(tool, allowance, false, &workspace.group, &|| {
                self.stop.load(Relaxed) || is_optional && self.is_finishing.load(Relaxed)
            })
        })
    }

    /// Runs a program on an input, with further `arguments`.
    pub(crate) fn run(
        &self,
        program: &Built,
        arguments: &[std::ffi::OsString],
        input: &[u8],
        allowance: &Allowance,
        manner: Manner,
    ) -> Result<Run, Halt> {
        self.in_a_workspace(manner, |workspace| {
            workspace.input.write_all_at(input, 0)?;
            workspace.input.set_len(input.len() as u64)?;
            (&workspace.input).rewind()?;

            let report =
                (manner != Manner::Quick).then(|| workspace.folder.with_extension("usage"));
            let mut command = program.command(report.as_deref())?;
            command
                .args(arguments)
                .current_dir(&workspace.folder)
                .stdin(workspace.input.try_clone()?);
            let mut run =
                process::run(command, allowance, report.is_some(), &workspace.group, &|| {
                    self.stop.load(Relaxed)
                })?;
            if let Some(report) = report.filter(|_| run.killed.is_none()) {
                run.usage = helpers::read_report(&report)?;
            }
            run.has_read = (&workspace.input).stream_position()? > 0;
            Ok(run)
        })
    }

    fn in_a_workspace(
        &self,
        manner: Manner,
        work: impl FnOnce(&Workspace) -> Result<Run, Halt>,
    ) -> Result<Run, Halt> {
        let workspaces = || self.free_workspaces.lock().unwrap_or_else(PoisonError::into_inner);
        let free = workspaces().pop();
        let workspace = free.map_or_else(|| self.new_workspace(), Ok)?;
        let mut run = if manner == Manner::Alone {
            let _alone = self.floor.write();
            work(&workspace)?
        } else {
            let _shared = self.floor.read();
            work(&workspace)?
        };
        #[cfg(target_os = "linux")]
        if let Some(strays) =
            self.strays.as_ref().filter(|_| run.left_strays || run.killed.is_some())
        {
            // Mere suspicion is not worth waiting for a compiler: a later sweep will do.
            let alone =
                if run.left_strays { self.floor.write().ok() } else { self.floor.try_write().ok() };
            alone.inspect(|_| strays.sweep());
        }

        // A workspace is used again only if the run left nothing in it.
        let left = fs::read_dir(&workspace.folder).map(|mut files| files.next());
        let is_clear = matches!(left, Ok(None));
        run.left_file = left.ok().flatten().and_then(Result::ok).map(|file| file.file_name());
        if is_clear && !run.left_strays {
            workspaces().push(workspace);
        } else {
            // Whatever resists goes with the scratch folder.
            _ = fs::remove_dir_all(&workspace.folder);
            _ = fs::remove_file(workspace.folder.with_extension(GROUP));
        }
        Ok(run)
    }

    fn new_workspace(&self) -> io::Result<Workspace> {
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(self.scratch())?.keep();
        let group = File::create(folder.with_extension(GROUP))?;
        Ok(Workspace { folder, input: tempfile::tempfile_in(self.scratch())?, group })
    }
}
