//! Reading what a process prints, without ever waiting on it for long.

use std::io;
use std::os::fd::OwnedFd;
use std::process::Child;
use std::time::Duration;

use rustix::buffer::spare_capacity;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{read, retry_on_intr};

/// The bytes of standard error that are kept, from its end.
const STDERR_KEPT: usize = 256 << 10;

/// Standard output and standard error: their ends while they are open, and what is kept of them.
pub(super) struct Pipes {
    ends: [Option<OwnedFd>; 2],
    pub(super) kept: [Vec<u8>; 2],
    most_output: usize,
}

impl Pipes {
    pub(super) fn of(child: &mut Child, most_output: usize) -> Self {
        let ends = [child.stdout.take().map(Into::into), child.stderr.take().map(Into::into)];
        Self { ends, kept: Default::default(), most_output }
    }

    pub(super) fn is_open(&self) -> bool {
        self.ends.iter().any(Option::is_some)
    }

    pub(super) fn is_flooded(&self) -> bool {
        self.kept[0].len() > self.most_output
    }

    /// Waits at most `patience` for anything to happen, and reads once from each ready pipe.
    /// Says whether any was ready.
    pub(super) fn read(&mut self, exit: Option<&OwnedFd>, patience: Duration) -> io::Result<bool> {
        let sources = [self.ends[0].as_ref(), self.ends[1].as_ref(), exit];
        let mut polled: Vec<_> =
            sources.iter().flatten().map(|fd| PollFd::new(fd, PollFlags::IN)).collect();
        let patience = Timespec { tv_sec: 0, tv_nsec: patience.subsec_nanos().into() };
        retry_on_intr(|| poll(&mut polled, Some(&patience)))?;
        let mut polled = polled.iter().map(PollFd::revents);
        let [out, err, _] =
            sources.map(|fd| fd.and_then(|_| polled.next()).unwrap_or(PollFlags::empty()));

        for ((end, kept), events) in self.ends.iter_mut().zip(&mut self.kept).zip([out, err]) {
            if let Some(fd) = end.as_ref().filter(|_| events.contains(PollFlags::IN)) {
                kept.reserve(64 << 10);
                retry_on_intr(|| read(fd, spare_capacity(kept)))?;
            } else if !events.is_empty() {
                *end = None;
            }
        }
        let stderr = &mut self.kept[1];
        if stderr.len() > 2 * STDERR_KEPT {
            stderr.drain(..stderr.len() - STDERR_KEPT);
        }
        Ok(!(out | err).is_empty())
    }

    /// Takes what the pipes hold. The rounds are counted, since a stray may write for ever.
    pub(super) fn drain(&mut self) -> io::Result<()> {
        for _ in 0..64 {
            if !self.is_open() || self.is_flooded() || !self.read(None, Duration::ZERO)? {
                break;
            }
        }
        Ok(())
    }
}
