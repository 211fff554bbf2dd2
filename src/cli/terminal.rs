//! Standard output, standard error, the progress bar and Ctrl-C.

use std::fmt::Display;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use parking_lot::{Mutex, RwLock};
use signal_hook::consts::signal;

use super::{Error, Status};
use crate::describe::INTERRUPTION;
use crate::harness::{Event, Monitor, Warning};
use crate::report::first_failure;
use crate::text::{escape, excerpt, plural};

/// On a terminal, the first failure is shown only if shrinking it takes longer than this.
const QUICK_SHRINKING: Duration = Duration::from_secs(1);

/// How often progress is drawn while nothing advances.
const TICK: Duration = Duration::from_millis(200);

/// Writes a result. If nobody reads it any more, the exit status still tells how the job ended.
pub(super) fn print(result: impl Display) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    match write!(stdout, "{result}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.map_err(|error| Error::Write("to standard output".to_owned(), error)),
    }
}

/// Writes a report whose first line gives a verdict, in colour where that is wanted.
pub(super) fn print_verdict(report: &str, status: Status) -> Result<(), Error> {
    if anstream::AutoStream::choice(&io::stdout()) == anstream::ColorChoice::Never {
        return print(report);
    }
    let colour = match status {
        Status::Good => AnsiColor::Green,
        Status::Inconclusive => AnsiColor::Yellow,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    let (first, rest) = report.split_once('\n').unwrap_or((report, ""));
    print(format!("{style}{first}{style:#}\n{rest}"))
}

/// Writes to standard error. If that fails, there is nowhere to say so.
pub(super) fn tell(message: &str) {
    _ = io::stderr().write_all(message.as_bytes());
}

pub(super) fn warn(warning: &impl ToString) {
    tell(&format!("warning: {}\n", escape(&warning.to_string())));
}

/// A warning that belongs to no report, with its input.
pub(super) fn warn_of(lead: &str, Warning { message, input, .. }: &Warning) {
    warn(&format!("{lead}{message}"));
    tell(&input.as_deref().map(excerpt).unwrap_or_default());
}

pub(super) fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

#[derive(Default)]
pub(super) struct Terminal {
    /// Whether the user has asked to stop.
    pub(super) stop: Arc<AtomicBool>,
    bar: RwLock<Option<ProgressBar>>,
    /// The report of a first failure that is held back, and when it came.
    first_failure: Mutex<Option<(Instant, String)>>,
}

impl Terminal {
    pub(super) fn new() -> Self {
        Self { stop: Arc::clone(&INTERRUPTION), ..Self::default() }
    }

    /// From here on a signal sets `stop`, so that the job can tidy up and keep what it found.
    pub(super) fn catch_signals(&self) {
        // Away from a terminal a hangup is left alone, so that `nohup` works.
        #[cfg(unix)]
        let hangup = io::stderr().is_terminal().then_some(signal::SIGHUP);
        #[cfg(not(unix))]
        let hangup = None;
        for signal in [signal::SIGINT, signal::SIGTERM].into_iter().chain(hangup) {
            // Where this fails, the signal just ends the process.
            _ = signal_hook::flag::register(signal, Arc::clone(&self.stop));
        }
        // If this signal were ignored, as it may be by inheritance, no child could be waited for.
        #[cfg(unix)]
        let _ = signal_hook::flag::register(signal::SIGCHLD, Arc::default());
    }

    /// Shows work on a terminal, until the next does.
    fn show(&self, label: &str, total: Option<u64>, template: &str) {
        let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
        let style = ProgressStyle::with_template(template).expect("the template is sound");
        let bar = bar.with_style(style.progress_chars("=> ")).with_message(escape(label));
        let bar = (!bar.is_hidden()).then(|| bar.with_finish(ProgressFinish::AndClear));
        bar.iter().for_each(|bar| bar.enable_steady_tick(TICK));
        *self.bar.write() = bar;
    }
}

impl Monitor for Terminal {
    fn advance(&self, steps: u64) {
        if let Some(bar) = &*self.bar.read() {
            bar.inc(steps);
            let is_due = |held: &mut (Instant, String)| held.0.elapsed() > QUICK_SHRINKING;
            if let Some((_, report)) = self.first_failure.lock().take_if(is_due) {
                bar.suspend(|| tell(&report));
            }
        }
    }

    fn should_stop(&self) -> bool {
        self.stop.load(Relaxed)
    }

    fn notice(&self, event: Event<'_>) {
        match event {
            Event::Building => self.show("building", None, "{msg}, for {elapsed}"),
            Event::Counting { label, total: None } => {
                self.show(label, None, "{msg}: {human_pos}, in {elapsed}")
            }
            Event::Counting { label, total } => {
                self.show(label, total, "{msg} [{bar:30}] {human_pos}/{human_len}")
            }
            Event::Idle => *self.bar.write() = None,
            Event::Unreadable(error) => warn(&format!("{error}; it is skipped")),
            Event::OutOfRange(path) => {
                warn(&format!("{} is outside the judge's range; it is skipped", path.display()))
            }
            Event::NoVerdict { problem, seed, cases } => {
                let (problem, passed) = (escape(problem), plural(cases, "case"));
                tell(&format!("{problem}: no verdict, after {passed} passed (seed {seed})\n"));
            }
            Event::FirstFailure { verdict, input, saved } => {
                let report = first_failure(verdict, input, saved) + "Shrinking it.\n\n";
                if io::stderr().is_terminal() {
                    *self.first_failure.lock() = Some((Instant::now(), report));
                } else {
                    tell(&report);
                }
            }
        }
    }
}
