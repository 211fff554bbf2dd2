//! Reading what a process prints, without ever waiting on it for long.

use std::io;
use std::os::fd::OwnedFd;

use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;

/// The bytes of standard error that are kept, from its end.
const STDERR_KEPT: usize = 256 << 10;

/// Standard output and standard error: their ends while they are open, and what is kept of them.
pub(super) struct Pipes {
    ends: [Option<OwnedFd>; 2],
    pub(super) kept: [Vec<u8>; 2],
    most_output: usize,
}

impl Pipes {
    pub(super) fn new(ends: [Option<OwnedFd>; 2], most_output: usize) -> Self {
        Self { ends, kept: Default::default(), most_output }
    }

    pub(super) fn is_open(&self) -> bool {
        self.ends.iter().any(Option::is_some)
    }

    pub(super) fn is_flooded(&self) -> bool {
        self.kept[0].len() > self.most_output
    }

    /// Reads from this end in place of standard output.
    pub(super) fn listen_to(&mut self, end: OwnedFd) {
        self.ends[0] = Some(end);
    }

    /// Reads once from each open end that is ready, taking its events from those that were `polled`.
    fn take(&mut self, polled: &mut impl Iterator<Item = PollFlags>) -> io::Result<()> {
        for (end, kept) in self.ends.iter_mut().zip(&mut self.kept) {
            let Some(fd) = end else { continue };
            // A hang-up may come with bytes still to read, so only a read of none is the end.
            if polled.next().is_some_and(|events| !events.is_empty()) {
                // Most outputs are short, and more room would have the heap grow and shrink on each run.
                kept.reserve(kept.len().clamp(4 << 10, 64 << 10));
                if retry_on_intr(|| rustix::io::read(&*fd, spare_capacity(kept)))? == 0 {
                    *end = None;
                }
            }
        }
        let stderr = &mut self.kept[1];
        if stderr.len() > 2 * STDERR_KEPT {
            stderr.drain(..stderr.len() - STDERR_KEPT);
        }
        Ok(())
    }

    /// Takes what the pipes hold. The rounds are counted, since a stray may write for ever.
    pub(super) fn drain(&mut self) -> io::Result<()> {
        for _ in 0..64 {
            if !self.is_open() || self.is_flooded() || !read(&mut [self], &[], Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }
}

/// Waits at most `patience` for a pipe or a notice to be ready, and reads once from each pipe that
/// is. Says whether anything was.
pub(super) fn read(
    pipes: &mut [&mut Pipes],
    notices: &[Option<&OwnedFd>],
    patience: Duration,
) -> io::Result<bool> {
    let ends = pipes.iter().flat_map(|it| it.ends.iter().flatten());
    let sources = ends.chain(notices.iter().flatten().copied());
    let mut polled: Vec<_> = sources.map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
    let patience = Timespec { tv_sec: 0, tv_nsec: patience.subsec_nanos().into() };
    let ready = retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
    let mut events = polled.iter().map(PollFd::revents).collect::<Vec<_>>().into_iter();
    pipes.iter_mut().try_for_each(|it| it.take(&mut events))?;
    Ok(ready > 0)
}
