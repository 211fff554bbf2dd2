//! The two pipes between a subject and an interactor.
//!
//! We keep a copy of each end that they have. So neither sees that the other has gone until we
//! have seen it, and it is certain who failed first.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::OwnedFd;
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;

use crate::harness::{Speaker, Transcript};

/// What a program may leave unread, as on DOMjudge and under problemtools.
#[cfg(target_os = "linux")]
const PIPE_BYTES: usize = 1 << 20;

/// Sides are known by their index: the subject is 0, and the interactor 1.
#[derive(Default)]
pub(super) struct Wire {
    /// The end to which each side writes, and the end at which that comes out for the other.
    mouths: [Option<PipeWriter>; 2],
    outlets: [Option<PipeReader>; 2],
    /// The talk so far, and a channel that closes when both relays have ended.
    recording: Option<(Arc<Mutex<Transcript>>, Receiver<()>)>,
}

impl Wire {
    /// Joins two commands. To record the talk, a thread relays each side, which is slower.
    pub(super) fn join(commands: [&mut Command; 2], records: bool) -> io::Result<Self> {
        let (mut wire, transcript) = (Self::default(), Arc::default());
        let (is_relaying, ended) = mpsc::channel();
        for (side, speaker) in [Speaker::Subject, Speaker::Interactor].into_iter().enumerate() {
            let (mut outlet, mouth) = io::pipe()?;
            if records {
                let (relayed, onward) = io::pipe()?;
                let ends = (std::mem::replace(&mut outlet, relayed), onward);
                let (transcript, is_relaying) = (Arc::clone(&transcript), is_relaying.clone());
                thread::Builder::new()
                    .spawn(move || relay(speaker, ends, &transcript, is_relaying))?;
            }
            // Where the system refuses, the pipe is smaller, and a talk that needs more is named.
            #[cfg(target_os = "linux")]
            let _ = rustix::pipe::fcntl_setpipe_size(&outlet, PIPE_BYTES);
            commands[side].stdout(mouth.try_clone()?);
            commands[1 - side].stdin(outlet.try_clone()?);
            (wire.mouths[side], wire.outlets[side]) = (Some(mouth), Some(outlet));
        }
        Ok(Self { recording: records.then_some((transcript, ended)), ..wire })
    }

    /// Lets the other side see that this one has gone. Gives the end at which all that the other
    /// still says must be read, so that it neither blocks nor dies of a closed pipe.
    pub(super) fn hang_up(&mut self, side: usize) -> Option<OwnedFd> {
        self.mouths[side] = None;
        self.outlets[1 - side].take().map(Into::into)
    }

    /// Lets each side see it if the other has closed its output.
    pub(super) fn let_go(&mut self) {
        self.mouths = [None, None];
    }

    /// The talk, once both sides have ended.
    pub(super) fn transcript(self) -> Option<Transcript> {
        /// A process that left its group may keep a relay open until it is swept.
        const PATIENCE: Duration = Duration::from_millis(500);
        drop((self.mouths, self.outlets));
        let (transcript, ended) = self.recording?;
        _ = ended.recv_timeout(PATIENCE);
        Some(std::mem::take(&mut transcript.lock()))
    }
}

fn relay(
    speaker: Speaker,
    (mut from, mut to): (PipeReader, PipeWriter),
    transcript: &Mutex<Transcript>,
    _is_relaying: Sender<()>,
) {
    let mut buffer = vec![0; 64 << 10];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        transcript.lock().add(speaker, &buffer[..length]);
        _ = to.write_all(&buffer[..length]);
    }
}
