//! The right outputs of a described problem: those that are known, and those that a reference gives.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::assistant::{Assistant, mishap};
use super::frontier::Frontier;
use super::standard::Answer;
use crate::describe::shown;
use crate::format::{Format, Text};
use crate::harness::Halt;
use crate::problem::Flaw;
use crate::program::Run;
use crate::text::{Count, on_one_line, plural};

/// How many answers to failing inputs are kept. Shrinking goes back to none but the last.
const REMEMBERED: usize = 8;

/// A reference answers almost nothing if it leaves out this many inputs for each that it answers.
const UNANSWERED_FOR_EACH: u64 = 19;

pub(super) struct Answers<'a> {
    pub(super) format: &'a Format,
    pub(super) reference: Option<Assistant<'a>>,
    log: Mutex<Log>,
}

impl<'a> Answers<'a> {
    pub(super) fn new(format: &'a Format, reference: Option<Assistant<'a>>) -> Self {
        Self { format, reference, log: Mutex::default() }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn known(&self, input: &Text) -> Option<Answer> {
        self.log().known.get(input.text()).cloned()
    }

    /// Takes an answer as known for good.
    pub(super) fn learn(&self, input: &Text, answer: Answer) {
        self.log().known.insert(input.text().to_owned(), answer);
    }

    /// Keeps the answer to a failing input for a while, and has inputs like it put to the reference.
    pub(super) fn remember(&self, failing: &Text, answer: &Answer) {
        let log = &mut *self.log();
        log.frontier.admit(failing);
        if log.known.insert(failing.text().to_owned(), answer.clone()).is_none() {
            log.remembered.push_back(failing.text().to_owned());
        }
        if log.remembered.len() > REMEMBERED {
            log.remembered.pop_front().map(|oldest| log.known.remove(&oldest));
        }
    }

    /// The right output, if it is known or the reference is likely to give it in `time`.
    pub(super) fn get(&self, input: &Text, time: Duration) -> Result<Option<Answer>, Halt> {
        let (None, Some(reference)) = (self.known(input), &self.reference) else {
            return Ok(self.known(input));
        };
        if !(self.format.is_within_caps(input) && self.log().frontier.is_worth_asking(input)) {
            self.log().unanswered += 1;
            return Ok(None);
        }
        let run = reference.run(&[], input.text(), time)?;
        self.log().record(input, &run, time);
        Ok(run.succeeded().then(|| run.stdout.into()))
    }

    /// How far answers were compared, if there is a reference.
    pub(super) fn remarks(&self) -> Result<Option<Vec<String>>, Flaw> {
        self.reference.as_ref().map(|reference| self.log().remarks(&reference.title)).transpose()
    }
}

/// How the reference has fared.
#[derive(Default)]
struct Log {
    frontier: Frontier,
    /// The answers that need no asking, by their inputs; and which of those will be forgotten.
    known: HashMap<String, Answer>,
    remembered: VecDeque<String>,
    answered: u64,
    unanswered: u64,
    /// For each field, how far from zero it was in an answered input, and its decimal places.
    furthest: BTreeMap<String, (u128, u32)>,
    /// The smallest input without an answer and why, and likewise among those on which it crashed.
    smallest: [Option<(Text, String)>; 2],
}

impl Log {
    fn record(&mut self, input: &Text, run: &Run, allowed: Duration) {
        self.frontier.record(
            input,
            if run.killed.is_some() { allowed } else { run.usage.cpu },
            run.succeeded(),
        );
        if run.succeeded() {
            self.answered += 1;
            for site in input.sites.iter().filter(|site| site.reach.times > 0) {
                let furthest = self.furthest.entry(site.name.clone()).or_default();
                *furthest = (furthest.0.max(site.reach.magnitude), site.reach.places);
            }
            return;
        }
        self.unanswered += 1;
        for smallest in &mut self.smallest[..1 + usize::from(run.killed.is_none())] {
            if smallest.as_ref().is_none_or(|(other, _)| input.text().len() < other.text().len()) {
                *smallest = Some((input.clone(), mishap(run)));
            }
        }
    }

    /// How far answers were compared. If hardly at all, that is a flaw of the reference `title`.
    fn remarks(&self, title: &str) -> Result<Vec<String>, Flaw> {
        let Log { answered, unanswered, furthest, smallest: [unanswered_input, crash], .. } = self;
        if let Some((input, why)) =
            unanswered_input.as_ref().filter(|_| answered * UNANSWERED_FOR_EACH < *unanswered)
        {
            let cause =
                format!("it answered only {answered} of {} inputs. {why}", answered + unanswered);
            return Err(Flaw::new(title, cause).on(input.text().to_owned()));
        }
        let far = |(name, &(magnitude, places)): (&String, &(u128, u32))| match u64::try_from(
            magnitude,
        ) {
            Ok(whole) if places == 0 => format!("{name} {}", Count(whole)),
            _ => format!("{name} {}", shown(magnitude as i128, places)),
        };
        let furthest: Vec<String> = furthest.iter().map(far).collect();
        let mut lines = vec![format!(
            "Answers compared on {}, as far as: {}",
            plural(*answered, "input"),
            furthest.join("; ")
        )];
        if *unanswered > 0 {
            lines.push(format!(
                "Skipped: {}, too much for the reference and judged only for crashes and limits",
                plural(*unanswered, "input")
            ));
        }
        if let Some((input, why)) = crash {
            let (start, why) =
                (on_one_line(input.text(), 80), why.lines().next().unwrap_or_default());
            lines.push(format!(
                "The smallest input on which the reference crashed: `{start}`. {why}"
            ));
        }
        Ok(lines)
    }
}
