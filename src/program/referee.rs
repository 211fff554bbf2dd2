//! Judging a contestant on a described input, by samples, a reference and a checker.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::Contestant;
use super::assistant::{Assistant, PATIENCE, has_thrown, mishap};
use super::frontier::Frontier;
use super::process::Run;
use crate::describe::{same_tokens, shown};
use crate::format::{Format, Text};
use crate::harness::{Failure, Halt, Tester};
use crate::problem::{Flaw, Verdict};
use crate::text::{Count, clip, plural};

/// A reference answers almost nothing if it leaves out this many inputs for each that it answers.
const UNANSWERED_FOR_EACH: u64 = 19;

/// Who knows the right outputs, and how outputs are compared.
pub(crate) struct Referee<'a> {
    format: &'a Format,
    reference: Option<Assistant<'a>>,
    checker: Option<Assistant<'a>>,
    tolerance: Option<f64>,
    /// Outputs that need no asking, by their inputs.
    known: HashMap<String, String>,
    log: Mutex<Log>,
}

/// How the reference has fared.
struct Log {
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

impl<'a> Referee<'a> {
    pub(crate) fn new(
        format: &'a Format,
        reference: Option<Assistant<'a>>,
        checker: Option<Assistant<'a>>,
        tolerance: Option<f64>,
    ) -> Self {
        let log = Log {
            frontier: Frontier::new(),
            kept: HashMap::new(),
            answered: 0,
            unanswered: 0,
            furthest: BTreeMap::new(),
            smallest: [None, None],
        };
        Self { format, reference, checker, tolerance, known: HashMap::new(), log: Mutex::new(log) }
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes a sample as known, and holds the reference and the checker to it.
    pub(crate) fn learn_sample(
        &mut self,
        name: &str,
        input: &Text,
        right: String,
        time: Duration,
    ) -> Result<(), Halt> {
        let blame = |assistant: &Assistant<'_>, cause: String| {
            Flaw::new(&assistant.title, cause).on(input.text().to_owned())
        };
        if let (Some(checker), Some(objection)) =
            (&self.checker, self.objection(input, &right, right.as_bytes())?)
        {
            return Err(blame(
                checker,
                format!("it rejects the output of the sample {name}.\n{objection}"),
            )
            .into());
        }
        if let Some(reference) =
            self.reference.as_ref().filter(|_| self.format.is_within_caps(input))
        {
            // A sample may well be too much for a brute force.
            let run = reference.run(&[], input.text(), time)?;
            let cause = if run.succeeded() {
                let actual = String::from_utf8_lossy(&run.stdout);
                let [right_one, given] =
                    [&right, &*actual].map(|text| clip(&text.trim().replace('\n', " / "), 60));
                let objection = self.objection(input, &right, &run.stdout)?;
                objection.map(|_| {
                    format!(
                        "it gets the sample {name} wrong: expected `{right_one}`, found `{given}`"
                    )
                })
            } else {
                run.killed
                    .is_none()
                    .then(|| format!("it fails on the sample {name}. {}", mishap(&run)))
            };
            cause.map_or(Ok(()), |cause| Err(blame(reference, cause)))?;
        }
        self.known.insert(input.text().to_owned(), right);
        Ok(())
    }

    /// Gives the reference ample time for an input that the user brings.
    pub(crate) fn learn(&mut self, input: &Text) -> Result<Option<Flaw>, Halt> {
        let Some(reference) =
            self.reference.as_ref().filter(|_| !self.known.contains_key(input.text()))
        else {
            return Ok(None);
        };
        let run = reference.run(&[], input.text(), PATIENCE)?;
        if !run.succeeded() {
            let cause = format!(
                "it has no answer for this input, so only a crash or a limit could show. {}",
                mishap(&run)
            );
            return Ok(Some(Flaw::new(
                &reference.title,
                cause + "\n`check` looks for a small input that fails.",
            )));
        }
        self.known
            .insert(input.text().to_owned(), String::from_utf8_lossy(&run.stdout).into_owned());
        Ok(None)
    }

    /// The right output, if it is known or the reference is likely to give it in `time`.
    pub(crate) fn answer(&self, input: &Text, time: Duration) -> Result<Option<String>, Halt> {
        if let Some(known) = self.known.get(input.text()).or(self.log().kept.get(input.text())) {
            return Ok(Some(known.clone()));
        }
        let Some(reference) = &self.reference else { return Ok(None) };
        let is_worth_asking =
            self.format.is_within_caps(input) && self.log().frontier.is_worth_asking(input);
        if !is_worth_asking {
            self.log().unanswered += 1;
            return Ok(None);
        }
        let run = reference.run(&[], input.text(), time)?;
        self.log().record(input, &run, time);
        Ok(run.succeeded().then(|| String::from_utf8_lossy(&run.stdout).into_owned()))
    }

    /// What speaks against an output, if it is wrong.
    fn objection(
        &self,
        input: &Text,
        expected: &str,
        actual: &[u8],
    ) -> Result<Option<String>, Halt> {
        let Some(checker) = &self.checker else {
            return Ok(
                (!same_tokens(expected.as_bytes(), actual, self.tolerance)).then(String::new)
            );
        };
        let folder = tempfile::tempdir_in(checker.runner().scratch())?;
        let files = [
            ("input", input.text().as_bytes()),
            ("output", actual),
            ("answer", expected.as_bytes()),
        ];
        let paths = files.map(|(name, _)| folder.path().join(name));
        paths.iter().zip(files).try_for_each(|(path, (_, contents))| fs::write(path, contents))?;
        let run = checker.run(&paths.each_ref().map(|path| path.as_os_str()), "", PATIENCE)?;
        match run.usage.status.code().filter(|_| run.killed.is_none()) {
            Some(0) => Ok(None),
            Some(1 | 2) if !has_thrown(&run) => {
                let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
                let last = said.lines().rfind(|line| !line.trim().is_empty());
                Ok(Some(last.map_or("The checker rejects it.".to_owned(), |line| {
                    format!("The checker says: {line}")
                })))
            }
            _ => Err(checker.flaw(&run).on(input.text().to_owned()).into()),
        }
    }

    /// The lines of a pass that say how far answers were compared.
    ///
    /// # Errors
    /// If that was hardly at all.
    pub(crate) fn remarks(&self) -> Result<Vec<String>, Flaw> {
        let Some(reference) = &self.reference else {
            let judged = if self.checker.is_some() {
                "The checker alone judged the outputs"
            } else {
                "No outputs were compared, but for any samples: only crashes and limits were judged"
            };
            return Ok(vec![format!("{judged}. There is no --reference")]);
        };
        let Log { answered, unanswered, furthest, smallest: [unanswered_input, crash], .. } =
            &*self.log();
        if let Some((input, why)) =
            unanswered_input.as_ref().filter(|_| answered * UNANSWERED_FOR_EACH < *unanswered)
        {
            let cause =
                format!("it answered only {answered} of {} inputs. {why}", answered + unanswered);
            return Err(Flaw::new(&reference.title, cause).on(input.text().to_owned()));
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

impl Log {
    /// Notes a failure. A shrunk one takes the place of all before it.
    fn keep(&mut self, failing: &Text, answer: &str, is_shrunk: bool) {
        if is_shrunk {
            self.kept.clear();
        }
        self.kept.insert(failing.text().to_owned(), answer.to_owned());
        self.frontier.admit(failing);
    }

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
}

/// A contestant before a referee.
pub(crate) struct Refereed<'a> {
    pub(crate) contestant: &'a Contestant<'a>,
    pub(crate) referee: &'a Referee<'a>,
}

impl Refereed<'_> {
    fn run(&self, input: &Text, like: Option<Verdict>) -> Result<Option<Failure>, Halt> {
        let Self { contestant, referee } = self;
        // Shrinking a crash needs no answers, and may go where there are none.
        let needs_an_answer = like.is_none_or(|verdict| verdict == Verdict::WrongAnswer);
        let expected = if needs_an_answer { referee.answer(input, contestant.time)? } else { None };
        let is_judged = expected.is_some()
            || needs_an_answer && referee.checker.is_some() && referee.reference.is_none();
        let objection = RefCell::new(None);
        let compare = |actual: &[u8]| {
            let found = if is_judged {
                referee.objection(input, expected.as_deref().unwrap_or_default(), actual)?
            } else {
                None
            };
            let verdict = if found.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
            objection.replace(found);
            Ok(verdict)
        };
        let Some(mut failure) =
            contestant.test(input.text(), expected.as_deref(), like, &compare)?
        else {
            return Ok(None);
        };
        if let Some(answer) =
            expected.as_ref().filter(|_| like.is_none_or(|it| it == failure.verdict))
        {
            referee.log().keep(input, answer, like.is_some());
        }
        if let Some(objection) = objection.take().filter(|objection| !objection.is_empty()) {
            self.check_the_checker(input, expected.as_deref())?;
            failure.notes.insert(0, objection);
        }
        if !needs_an_answer && like == Some(failure.verdict) && input.size < 100 {
            failure.expected = referee.answer(input, contestant.time)?.unwrap_or_default();
        }
        Ok(Some(failure))
    }

    /// A rejection says nothing of the subject if the reference's own output gets one too.
    fn check_the_checker(&self, input: &Text, expected: Option<&str>) -> Result<(), Halt> {
        let (Some(expected), Some(checker)) = (expected, &self.referee.checker) else {
            return Ok(());
        };
        let Some(objection) = self.referee.objection(input, expected, expected.as_bytes())? else {
            return Ok(());
        };
        let cause = format!("the checker rejects the reference's own output.\n{objection}");
        Err(Flaw::new(format!("{} or the reference", checker.title), cause)
            .on(input.text().to_owned())
            .into())
    }
}

impl Tester<Text> for Refereed<'_> {
    fn test(&self, input: &Text) -> Result<Option<Failure>, Halt> {
        self.run(input, None)
    }

    fn test_candidate(&self, input: &Text, like: &Failure) -> Result<Option<Failure>, Halt> {
        self.run(input, Some(like.verdict))
    }
}
