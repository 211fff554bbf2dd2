//! What is said of the program under test: of a run that failed, and of a pass.

use super::oracle::{Attempt, Ruling};
use super::outputs::{MOST_OUTPUT, SPARE_OUTPUT};
use super::{Subject, notes};
use crate::harness::{Failure, Halt, Review, Topic, Warning, Worst};
use crate::problem::Verdict;
use crate::program::{Allowance, Limit};

/// The bytes of an unfinished output that are kept beyond the length of the right one.
const SPARE_KEPT: usize = 4096;

/// A worst time above this part of the limit is worth a warning.
const NEAR: f64 = 0.7;

impl Subject<'_> {
    pub(super) fn failure(&self, ruling: Ruling, attempt: Attempt, expected: &[u8]) -> Failure {
        let Attempt { mut run, transcript, is_a_rare_hang, .. } = attempt;
        let Ruling { verdict, objection, is_doubtful, mark } = ruling;
        let (allowed, expected) = (&self.allowance(1.0), &*String::from_utf8_lossy(expected));
        let limit = run.limit_passed(allowed);
        let printed = run.stdout.len().max(SPARE_OUTPUT);
        if limit.is_some() {
            run.stdout.truncate(expected.len() + SPARE_KEPT);
        }
        let actual = String::from_utf8_lossy(&run.stdout).into_owned();
        let mut notes = Vec::from_iter(objection);
        match limit {
            _ if is_a_rare_hang => notes.push(notes::RARE_HANG.to_owned()),
            Some(Limit::Memory) if run.has_segfaulted() => {
                notes.push(notes::ending(&run) + " Its memory was full: is a recursion endless?");
            }
            Some(limit) => notes.push(notes::over_limit(
                limit,
                &run,
                &Allowance { output: printed, ..*allowed },
            )),
            None if !run.usage.status.success() => notes.push(notes::ending(&run)),
            None if str::from_utf8(&run.stdout).is_err() => {
                notes.push("The output is not UTF-8.".to_owned());
            }
            None if verdict == Verdict::PresentationError => {
                notes.push("Only the spacing differs.".to_owned());
            }
            None => notes.extend(notes::debug_line(expected, &actual)),
        }
        if self.interactor.is_some() && limit == Some(Limit::Sleep) {
            notes.push("If it was waiting for the interactor: was its output flushed?".to_owned());
        }
        if matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            && !matches!(limit, Some(Limit::Deadlock | Limit::Clog))
        {
            notes.push(self.limits.clone());
        }
        notes.extend(
            notes::uses_files(&run, &self.built)
                .filter(|_| self.interactor.is_none() && (limit.is_none() || !run.has_read)),
        );
        notes.extend(notes::standard_error(&run));
        let transcript = transcript.map(Box::new);
        Failure {
            notes,
            is_doubtful,
            is_flaky: is_a_rare_hang,
            mark,
            transcript,
            ..Failure::new(verdict, expected.to_owned(), actual)
        }
    }

    /// What a pass says of the program. Its heaviest inputs, each with what it is like, are measured
    /// again alone.
    pub(super) fn review(
        &self,
        mut inputs: Vec<(String, String)>,
        review: &mut Review,
    ) -> Result<(), Halt> {
        inputs.sort();
        inputs.dedup();
        let limits = [Some(self.time.as_secs_f64()), self.memory_mib.map(|mib| mib as f64)];
        for (text, input) in inputs {
            let usage = self.measure(&text, MOST_OUTPUT)?.run.usage;
            let used = [usage.cpu.as_secs_f64(), usage.peak_bytes as f64 / f64::from(1 << 20)];
            for (kind, (worst, used)) in review.worst.iter_mut().zip(used).enumerate() {
                if worst.as_ref().is_none_or(|worst| used > worst.used) {
                    let (limit, is_assumed) = (limits[kind], self.is_assumed[kind]);
                    *worst = Some(Worst { used, limit, is_assumed, input: input.clone() });
                }
            }
        }
        let (used, limit) =
            (review.worst[0].as_ref().map_or(0.0, |it| it.used), self.time.as_secs_f64());
        if used > NEAR * limit {
            let message = format!(
                "its slowest input took {used:.2} s in one run, {:.0}% of the limit. The judge may be slower, or have a worse input",
                100.0 * used / limit
            );
            review.warnings.push(Warning::new(Topic::NearLimit, message));
        }
        let standard =
            self.built.standard.iter().map(|it| format!("Built as {it}: choose that on the judge"));
        review.warnings.extend(standard.map(|it| Warning::new(Topic::Build, it)));
        review.remarks.insert(0, self.limits.clone());
        Ok(())
    }
}
