//! The door to outside programs, which only Linux has.

use std::ffi::OsString;

use super::{Context, Error, Status, args};
use crate::harness::Subject;
use crate::problem::Problem;

/// A built program, and a line that states its limits.
pub(super) type Outside<'a, P> = (Box<dyn Subject<P> + 'a>, String);

#[cfg(target_os = "linux")]
pub(super) fn build<'a, P: Problem>(
    arguments: &args::Program,
    context: &'a Context,
) -> Result<Outside<'a, P>, Error> {
    use crate::program::{BuildError, Options, Program, Source};

    let source = match (&arguments.source, arguments.command.split_first()) {
        (Some(path), _) => Source::File(path),
        (None, Some((program, rest))) => Source::Command(program, rest),
        (None, None) => unreachable!("the grammar asks for one of them"),
    };
    let (time, memory_mib) = (arguments.time_limit, arguments.memory_limit);
    let options = Options { time, memory_mib, sanitize: arguments.sanitize };
    let program = Program::new(&source, options, &context.terminal.stop);
    let program = program.map_err(|error| match error {
        BuildError::Halted(halt) => Error::Halted(halt),
        error => Error::Build(error),
    })?;

    let assumed = |given: bool| if P::JUDGE.assumed && !given { " (assumed)" } else { "" };
    let (time_in_force, memory_in_force) = program.limits();
    let limits = format!(
        "Limits: {} s of CPU time{}, {}",
        time_in_force.as_secs_f64(),
        assumed(time.is_some()),
        memory_in_force.map_or("any amount of memory".to_owned(), |mib| {
            format!("{mib} MiB of memory{}", assumed(memory_mib.is_some()))
        }),
    );
    Ok((Box::new(program), limits))
}

/// Acts as the helper that measures a program, if this process was started as that.
#[cfg(target_os = "linux")]
pub(super) fn serve(arguments: &[OsString]) -> Option<Result<Status, Error>> {
    let served = crate::program::helper::serve(arguments)?;
    Some(served.map(|()| Status::Good).map_err(|error| Error::Halted(error.into())))
}

#[cfg(not(target_os = "linux"))]
pub(super) fn build<'a, P: Problem>(
    _arguments: &args::Program,
    _context: &'a Context,
) -> Result<Outside<'a, P>, Error> {
    Err(Error::NeedsLinux)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn serve(_arguments: &[OsString]) -> Option<Result<Status, Error>> {
    None
}
