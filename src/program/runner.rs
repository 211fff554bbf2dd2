//! The one place from which outside programs are started: subject, reference and all the rest.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Seek};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::{Mutex, RwLock};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::forks::Forks;
use super::helpers::{self, GROUP, Scratch};
#[cfg(target_os = "linux")]
use super::linux::Strays;
use super::process::{Outlet, Start, Terms};
use super::wire::Wire;
use super::workspace::Workspace;
use super::{Allowance, BuildError, Built, Run, disk, watch};
use crate::harness::{Halt, Transcript};
use crate::text::file::scratch_folder;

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
    pub(crate) forks: Forks,
    #[cfg(target_os = "linux")]
    strays: Option<Strays>,
    scratch: Scratch,
}

/// How a run is made.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    /// Beside others. Its peak size may be ours and not its own.
    Quick,
    /// Beside others, from the meter or as a fork.
    Metered,
    /// A fresh process from the meter, while nothing else runs. Only this gives a figure to report.
    Alone,
}

/// A program with further arguments, and what it may use.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a> {
    pub(crate) program: &'a Built,
    pub(crate) arguments: &'a [OsString],
    pub(crate) allowance: Allowance,
}

pub(crate) struct Talk {
    pub(crate) subject: Run,
    pub(crate) interactor: Run,
    pub(crate) transcript: Option<Transcript>,
}

impl<'a> Runner<'a> {
    pub(crate) fn new(stop: &'a AtomicBool) -> Result<Self, BuildError> {
        let scratch = Scratch::new()?;
        Ok(Self {
            stop,
            is_finishing: false.into(),
            floor: RwLock::default(),
            free_workspaces: Mutex::default(),
            forks: Forks::default(),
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
        Ok(scratch_folder("build-", self.scratch())?.keep())
    }

    pub(crate) fn scratch(&self) -> &Path {
        &self.scratch.folder
    }

    /// Says whether the builds that are optional are wanted. If not, they are given up.
    pub(crate) fn want_optional_builds(&self, are_wanted: bool) {
        self.is_finishing.store(!are_wanted, Relaxed);
    }

    /// Runs a compiler, in our own working folder.
    pub(super) fn run_tool(
        &self,
        mut tool: Command,
        allowance: &Allowance,
        is_optional: bool,
    ) -> Result<Run, Halt> {
        tool.env("TMPDIR", self.scratch()).stdin(Stdio::null()).stdout(Stdio::piped());
        let should_stop =
            || self.stop.load(Relaxed) || is_optional && self.is_finishing.load(Relaxed);
        let mut runs = self.in_workspaces(Manner::Quick, |[workspace]| {
            watch::run(
                vec![(Start::Command(tool.into()), workspace.terms(*allowance))],
                &mut Wire::default(),
                &should_stop,
            )
        })?;
        disk::check_room(self.scratch(), &runs[0])?;
        Ok(runs.remove(0))
    }

    /// Runs a program on an input.
    pub(crate) fn run(&self, call: Call<'_>, input: &[u8], manner: Manner) -> Result<Run, Halt> {
        let Some(script) = call.program.script.as_ref().filter(|_| manner != Manner::Alone) else {
            return self.run_once(call, input, manner, false);
        };
        match self.run_once(call, input, manner, true) {
            Ok(run) if run.is_a_fork && script.is_audited(run.succeeded()) => {
                self.confirm(call, input, run)
            }
            // The script may have ended its server.
            Err(Halt::Broken(_)) => {
                script.distrust();
                self.run_once(call, input, manner, false)
            }
            ran => ran,
        }
    }

    /// Has a fresh process repeat a `run`, if that was a fork and came to its end.
    pub(crate) fn confirm(&self, call: Call<'_>, input: &[u8], run: Run) -> Result<Run, Halt> {
        let Some(script) =
            call.program.script.as_ref().filter(|_| run.is_a_fork && run.killed.is_none())
        else {
            return Ok(run);
        };
        let fresh = self.run_once(call, input, Manner::Quick, false)?;
        if fresh.killed.is_none()
            && (fresh.usage.status, &fresh.stdout) != (run.usage.status, &run.stdout)
        {
            script.distrust();
        }
        Ok(fresh)
    }

    fn run_once(
        &self,
        call: Call<'_>,
        input: &[u8],
        manner: Manner,
        may_fork: bool,
    ) -> Result<Run, Halt> {
        let Call { program, arguments, allowance } = call;
        let mut runs = self.in_workspaces(manner, |[workspace]| {
            let (folder, input) =
                (&workspace.folder, program.files.lay_out(&workspace.folder, input)?);
            workspace.input.write_all_at(input, 0)?;
            workspace.input.set_len(input.len() as u64)?;
            (&workspace.input).rewind()?;

            let mut server = may_fork.then(|| self.forks.take(program, self.scratch())).flatten();
            let manner = if server.is_some() { Manner::Quick } else { manner };
            let start = match &mut server {
                Some(server) => {
                    let arguments = program.tail(arguments).collect();
                    Start::Fork { server, input: &workspace.input, folder, arguments }
                }
                None => {
                    let mut command = workspace.command(call, manner)?;
                    command.stdin(workspace.input.try_clone()?).stdout(Stdio::piped());
                    Start::Command(command.into())
                }
            };
            let start = (start, workspace.terms_of(call, manner));
            let mut runs =
                watch::run(vec![start], &mut Wire::default(), &|| self.stop.load(Relaxed))?;
            server.into_iter().for_each(|it| self.forks.put_back(it));
            disk::check_room(self.scratch(), &runs[0])?;
            program.files.collect(folder, allowance.output, &mut runs[0])?;
            runs[0].has_read = (&workspace.input).stream_position()? > 0;
            Ok(runs)
        })?;
        Ok(runs.remove(0))
    }

    /// Runs a subject with an interactor, which accepts by one of these `good_statuses`.
    pub(crate) fn talk(
        &self,
        subject: Call<'_>,
        (interactor, good_statuses): (Call<'_>, &[i32]),
        manner: Manner,
        records: bool,
    ) -> Result<Talk, Halt> {
        let mut transcript = None;
        let mut runs = self.in_workspaces(manner, |[first, second]| {
            let mut commands =
                [first.command(subject, manner)?, second.command(interactor, Manner::Quick)?];
            let terms = [
                Terms { outlet: Outlet::Wire, ..first.terms_of(subject, manner) },
                Terms { good_statuses, ..second.terms_of(interactor, Manner::Quick) },
            ];
            let mut wire = Wire::join(commands.each_mut(), records)?;
            let starts = commands.into_iter().map(|it| Start::Command(it.into())).zip(terms);
            let runs = watch::run(starts.collect(), &mut wire, &|| self.stop.load(Relaxed))?;
            runs.iter().try_for_each(|run| disk::check_room(self.scratch(), run))?;
            transcript = wire.transcript();
            Ok(runs)
        })?;
        Ok(Talk { interactor: runs.remove(1), subject: runs.remove(0), transcript })
    }

    /// Lends `work` a workspace for each of the runs that it gives.
    fn in_workspaces<const N: usize>(
        &self,
        manner: Manner,
        work: impl FnOnce([&Workspace; N]) -> Result<Vec<Run>, Halt>,
    ) -> Result<Vec<Run>, Halt> {
        let take = |_| {
            let spare = self.free_workspaces.lock().pop();
            spare.map_or_else(|| Workspace::new(self.scratch()), Ok)
        };
        let workspaces = (0..N).map(take).collect::<io::Result<Vec<_>>>()?;
        let lent = std::array::from_fn(|index| &workspaces[index]);
        let mut runs = if manner == Manner::Alone {
            let _alone = self.floor.write();
            work(lent)?
        } else {
            let _shared = self.floor.read();
            work(lent)?
        };
        for (run, workspace) in runs.iter_mut().zip(workspaces) {
            #[cfg(target_os = "linux")]
            if let Some(strays) =
                self.strays.as_ref().filter(|_| run.left_strays || run.killed.is_some())
            {
                // Mere suspicion is not worth waiting for a compiler: a later sweep will do.
                let alone =
                    if run.left_strays { Some(self.floor.write()) } else { self.floor.try_write() };
                alone.inspect(|_| strays.sweep(&self.forks.servers()));
            }
            if run.is_metered && run.killed.is_none() {
                run.usage = helpers::read_report(&workspace.report())?;
            }

            // A workspace is used again only if the run left nothing in it.
            let left = fs::read_dir(&workspace.folder).map(|mut files| files.next());
            let is_clear = matches!(left, Ok(None));
            run.left_file = left.ok().flatten().and_then(Result::ok).map(|file| file.file_name());
            if is_clear && !run.left_strays {
                self.free_workspaces.lock().push(workspace);
            } else {
                // Whatever resists goes with the scratch folder.
                _ = fs::remove_dir_all(&workspace.folder);
                _ = fs::remove_file(workspace.folder.with_extension(GROUP));
            }
        }
        Ok(runs)
    }
}
