//! An outside program as a subject: build it, run it, judge it. This is no sandbox.

mod build;
pub(crate) mod helper;
mod judge;
mod language;
mod process;
mod tree;

use std::fs;
use std::io;
use std::marker::PhantomData;
use std::os::unix::fs::FileExt;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::Duration;

use tempfile::TempDir;

pub(crate) use self::build::{BuildError, Source};
use self::build::{Built, build};
use self::process::{Allowance, Run};
use crate::harness::{Failure, Halt, Subject};
use crate::problem::{Problem, Verdict, output};

/// How much longer a program built with sanitizers may run.
const SANITIZER_SLOWDOWN: u32 = 5;

/// The bytes that a program may print beyond twice the right output.
const SPARE_OUTPUT: usize = 8 << 20;

/// What the user asks for in place of the judge's ways.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) time: Option<Duration>,
    pub(crate) memory_mib: Option<u64>,
    pub(crate) sanitize: bool,
}

/// A built program. Dropping it ends its processes and removes its files.
pub(crate) struct Program<'a, P> {
    built: Built,
    time: Duration,
    /// None under sanitizers.
    memory_mib: Option<u64>,
    stop: &'a AtomicBool,
    /// Shared by ordinary runs, and held alone by one that confirms a limit.
    floor: RwLock<()>,
    /// Whether our own size has once been taken for the program's.
    outgrown: AtomicBool,
    free_desks: Mutex<Vec<Desk>>,
    // Fields drop in order: processes end before their files go.
    strays: tree::Strays,
    scratch: TempDir,
    problem: PhantomData<fn() -> P>,
}

/// What one run at a time works with: an empty folder, and a nameless file for its input.
struct Desk {
    folder: PathBuf,
    input: fs::File,
}

impl<'a, P: Problem> Program<'a, P> {
    pub(crate) fn new(
        source: &Source,
        options: Options,
        stop: &'a AtomicBool,
    ) -> Result<Self, BuildError> {
        let scratch = tempfile::Builder::new().prefix("deckcheck-").tempdir();
        let scratch = scratch.map_err(BuildError::Scratch)?;
        let strays = tree::Strays::adopt();
        let mut built = build(source, options.sanitize, scratch.path(), stop)?;

        let limits = if built.is_java { P::JUDGE.java_limits } else { P::JUDGE.limits };
        let slowdown = if options.sanitize { SANITIZER_SLOWDOWN } else { 1 };
        let memory_mib = options.memory_mib.unwrap_or(limits.memory_mib);
        built.limit_heap(memory_mib);
        Ok(Self {
            built,
            time: options.time.unwrap_or(limits.time * slowdown),
            memory_mib: (!options.sanitize).then_some(memory_mib),
            stop,
            floor: RwLock::default(),
            outgrown: AtomicBool::new(false),
            free_desks: Mutex::default(),
            strays,
            scratch,
            problem: PhantomData,
        })
    }

    /// The limits in force, for a report.
    pub(crate) fn limits(&self) -> (Duration, Option<u64>) {
        (self.time, self.memory_mib)
    }

    /// Runs the program once, and has the helper start it if `measured`.
    fn run(&self, input: &str, allowance: &Allowance, measured: bool) -> Result<Run, Halt> {
        let desks = || self.free_desks.lock().unwrap_or_else(PoisonError::into_inner);
        let free = desks().pop();
        let desk = free.map_or_else(|| self.new_desk(), Ok)?;
        desk.input.write_all_at(input.as_bytes(), 0)?;
        desk.input.set_len(input.len() as u64)?;
        io::Seek::rewind(&mut &desk.input)?;

        let report = desk.folder.with_extension("usage");
        let mut command = self.built.command(measured.then_some(&report));
        command.current_dir(&desk.folder).stdin(desk.input.try_clone()?);
        let mut run = process::run(command, allowance, measured, self.stop)?;
        if measured && run.killed.is_none() {
            run.usage = helper::read_report(&report)?;
        }

        // A desk is used again only if the run left nothing on it.
        if !run.left_strays && fs::read_dir(&desk.folder).is_ok_and(|mut it| it.next().is_none()) {
            desks().push(desk);
        } else {
            // Whatever resists goes with the scratch folder.
            _ = fs::remove_dir_all(&desk.folder);
        }
        Ok(run)
    }

    fn new_desk(&self) -> io::Result<Desk> {
        let folder = tempfile::Builder::new().prefix("run-").tempdir_in(&self.scratch)?.keep();
        Ok(Desk { folder, input: tempfile::tempfile_in(&self.scratch)? })
    }
}

impl<P: Problem> Subject<P> for Program<'_, P> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        let (text, expected) = (P::print(input), output(&P::reference(input)));
        let allowance = Allowance {
            time: self.time,
            // The size of a Java process says little about its heap.
            memory_mib: self.memory_mib.filter(|_| !self.built.is_java),
            output: 2 * expected.len() + SPARE_OUTPUT,
        };
        let verdict_on = |run: &Run| judge::verdict(run, &allowance, &P::JUDGE, &expected);

        let shared = self.floor.read();
        let mut run = self.run(&text, &allowance, self.outgrown.load(Relaxed))?;
        drop(shared);
        let mut verdict = verdict_on(&run);

        // Other runs slow a program down, and its peak size starts at its parent's.
        let suspect = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        if suspect || run.left_strays {
            let _alone = self.floor.write();
            if suspect {
                run = self.run(&text, &allowance, true)?;
                let first = std::mem::replace(&mut verdict, verdict_on(&run));
                self.outgrown.fetch_or(first == Verdict::MemoryLimit && verdict != first, Relaxed);
            }
            self.strays.sweep();
        }
        let failure =
            || judge::failure(verdict, run, &allowance, expected, self.built.calls_freopen);
        Ok((verdict != Verdict::Accepted).then(failure))
    }

    fn is_outside(&self) -> bool {
        true
    }
}
