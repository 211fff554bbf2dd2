//! How a reference has fared: what it answered, what it did not, and what a pass says of that.

use std::collections::{BTreeMap, HashMap};

use super::assistant::{Assistant, mishap};
use super::notes;
use crate::describe::{Id, shown};
use crate::format::Text;
use crate::harness::{Review, Warning};
use crate::problem::Flaw;
use crate::program::Run;
use crate::text::{Count, on_one_line, plural};

/// Nearly all of some things are all but one in this many.
const NEARLY_ALL: u64 = 20;

/// The answers that are counted one by one: the first so many, of at most so many bytes.
const COUNTED: usize = 256;
const COUNTED_BYTES: usize = 200;

#[derive(Default)]
pub(super) struct History {
    answered: u64,
    /// The inputs on which it crashed or ran out of time, and those that it was spared.
    failed: u64,
    skipped: u64,
    /// Those of the last that were made to be costly, and so tell nothing against it.
    excused: u64,
    answers: HashMap<Vec<u8>, u64>,
    has_printed: bool,
    /// Its first answer, if that was empty, as the flaw that this may be.
    first_silence: Option<Flaw>,
    /// For each field: its name, how far from zero it was in an answered input, and its places.
    furthest: BTreeMap<Id, (String, u128, u32)>,
    /// The smallest input without an answer and why, and likewise among those on which it crashed.
    smallest: [Option<(String, String)>; 2],
}

impl History {
    pub(super) fn skip(&mut self, is_excused: bool) {
        self.skipped += 1;
        self.excused += u64::from(is_excused);
    }

    pub(super) fn record(&mut self, input: &Text, run: &Run, reference: &Assistant<'_>) {
        if !run.succeeded() {
            self.failed += 1;
            for smallest in &mut self.smallest[..1 + usize::from(run.killed.is_none())] {
                if smallest.as_ref().is_none_or(|(other, _)| input.text().len() < other.len()) {
                    *smallest = Some((input.text().to_owned(), mishap(run)));
                }
            }
            return;
        }
        self.answered += 1;
        for site in input.sites.iter().filter(|site| site.reach.times > 0) {
            let new = || (site.name.clone(), 0, site.reach.places);
            let furthest = &mut self.furthest.entry(site.id).or_insert_with(new).1;
            *furthest = site.reach.magnitude.max(*furthest);
        }
        let answer = run.stdout.trim_ascii();
        if let Some(count) = self.answers.get_mut(answer) {
            *count += 1;
        } else if self.answers.len() < COUNTED && answer.len() <= COUNTED_BYTES {
            self.answers.insert(answer.to_vec(), 1);
        }
        self.has_printed |= !answer.is_empty();
        if !self.has_printed && self.first_silence.is_none() {
            let hint = notes::uses_files(run, &reference.built).unwrap_or_default();
            let cause = format!("it prints nothing, whatever the input.\n{hint}");
            self.first_silence =
                Some(Flaw::new(&reference.title, cause.trim_end()).on(input.text().to_owned()));
        }
    }

    /// The flaw of a reference whose answers have all been empty.
    pub(super) fn silence(&self) -> Option<Flaw> {
        self.first_silence.clone().filter(|_| !self.has_printed)
    }

    /// A reference that answers hardly anything has a flaw.
    pub(super) fn check_share(&self, title: &str) -> Result<(), Flaw> {
        let Self { answered, smallest: [first_unanswered, _], .. } = self;
        let unanswered = self.failed + self.skipped - self.excused;
        if answered * NEARLY_ALL <= unanswered {
            let (input, why) = first_unanswered.clone().unzip();
            let cause = format!(
                "it answered only {answered} of {} inputs. {}",
                answered + unanswered,
                why.unwrap_or_default()
            );
            return Err(Flaw { input, ..Flaw::new(title, cause) });
        }
        Ok(())
    }

    /// Says how far answers were compared.
    pub(super) fn review(&self, review: &mut Review) {
        let Self { answered, furthest, smallest: [_, crash], .. } = self;
        let unanswered = self.failed + self.skipped;
        let far = |(name, magnitude, places): &(String, u128, u32)| match u64::try_from(*magnitude)
        {
            Ok(whole) if *places == 0 => format!("{name} {}", Count(whole)),
            _ => format!("{name} {}", shown(*magnitude as i128, *places)),
        };
        let furthest = furthest.values().map(far).collect::<Vec<_>>().join("; ");
        let (compared, skipped) = (plural(*answered, "input"), plural(unanswered, "input"));
        review.remarks.push(format!("Answers compared on {compared}, as far as: {furthest}"));
        review.remarks.extend((unanswered > 0).then(|| {
            format!("Skipped: {skipped}, too much for the reference and judged only for crashes and limits")
        }));
        review.remarks.extend(crash.iter().map(|(input, why)| {
            let (start, why) = (on_one_line(input, 80), why.lines().next().unwrap_or_default());
            format!("The smallest input on which the reference crashed: `{start}`. {why}")
        }));
        review.warnings.extend(self.monotony());
    }

    /// Warns if nearly all answers are the same.
    fn monotony(&self) -> Option<Warning> {
        let (answer, &count) = self.answers.iter().max_by_key(|&(_, count)| count)?;
        let is_nearly_all =
            self.answered >= NEARLY_ALL && (self.answered - count) * NEARLY_ALL <= self.answered;
        let (answer, percent) =
            (on_one_line(&String::from_utf8_lossy(answer), 40), 100 * count / self.answered);
        let message = format!(
            "the reference answers `{answer}` to {percent}% of the inputs ({} of {}), so other answers \
             were hardly tested. Narrow the description, or add --samples or a --generator",
            Count(count),
            Count(self.answered)
        );
        is_nearly_all.then(|| Warning::new("same-answer", message))
    }
}
