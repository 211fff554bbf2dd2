//! How a reference has fared: what it answered, what it did not, and what a pass says of that.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::assistant::mishap;
use super::frontier::Frontier;
use super::process::Run;
use crate::describe::shown;
use crate::format::Text;
use crate::problem::Flaw;
use crate::text::{Count, clip, plural};

/// A reference answers almost nothing if it leaves out this many inputs for each that it answers.
const UNANSWERED_FOR_EACH: u64 = 19;

#[derive(Default)]
pub(super) struct Log {
    frontier: Frontier,
    /// Its answers to the failing inputs that may be run again.
    kept: HashMap<String, String>,
    answered: u64,
    unanswered: u64,
    /// For each field, how far from zero it was in an answered input, and its decimal places.
    furthest: BTreeMap<String, (u128, u32)>,
    /// The smallest input without an answer and why, and likewise among those on which it crashed.
    smallest: [Option<(Text, String)>; 2],
}

impl Log {
    pub(super) fn is_worth_asking(&self, input: &Text) -> bool {
        self.frontier.is_worth_asking(input)
    }

    pub(super) fn skip(&mut self) {
        self.unanswered += 1;
    }

    pub(super) fn kept(&self, input: &Text) -> Option<&String> {
        self.kept.get(input.text())
    }

    /// Notes a failure. A shrunk one takes the place of all before it.
    pub(super) fn keep(&mut self, failing: &Text, answer: &str, is_shrunk: bool) {
        if is_shrunk {
            self.kept.clear();
        }
        self.kept.insert(failing.text().to_owned(), answer.to_owned());
        self.frontier.admit(failing);
    }

    pub(super) fn record(&mut self, input: &Text, run: &Run, allowed: Duration) {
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
    pub(super) fn remarks(&self, title: &str) -> Result<Vec<String>, Flaw> {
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
            let (start, why) = (
                clip(&input.text().trim().replace('\n', " / "), 80),
                why.lines().next().unwrap_or_default(),
            );
            lines.push(format!(
                "The smallest input on which the reference crashed: `{start}`. {why}"
            ));
        }
        Ok(lines)
    }
}
