//! The oracle of an interactive problem: a program that talks with the subject, and judges it.

use std::process::ExitStatus;
use std::time::Duration;

use super::audit::altered;
use super::oracle::{Answer, Attempt, Ruling, Urgency};
use super::protocol::{Opinion, good_statuses};
use super::score::Score;
use super::tool::{Tool, mishap, patience};
use super::{Checker, Oracle, Scorer, symptoms};
use crate::harness::{Halt, Review, Speaker, Transcript};
use crate::problem::{Flaw, Input, Protocol, Verdict};
use crate::program::{Call, Limit, Manner, Talk};

/// The interactor's time for a spoiled talk, at whose end it may spin for ever.
const AUDIT_TIME: Duration = Duration::from_secs(1);

pub(crate) struct Interactor<'a> {
    scorer: Scorer<'a>,
    reference: Option<Tool<'a>>,
    /// Judges the file that the interactor writes.
    checker: Option<Checker<'a>>,
}

impl<'a> Interactor<'a> {
    pub(crate) fn new(
        mut scorer: Scorer<'a>,
        reference: Option<Tool<'a>>,
        checker: Option<Checker<'a>>,
    ) -> Self {
        if checker.is_none() && scorer.protocol == Protocol::Testlib {
            scorer.audit.flaw.cause += ". If it leaves the verdict to a checker, add --checker";
        }
        Self { scorer, reference, checker }
    }

    /// Has a program talk with it. The output of that attempt is the file that the interactor wrote.
    pub(super) fn hear(
        &self,
        call: Call<'_>,
        input: &str,
        manner: Manner,
        records: bool,
    ) -> Result<Attempt, Halt> {
        let Scorer { program, protocol, audit, .. } = &self.scorer;
        let files = self.scorer.files(input, b"")?;
        let arguments = files.arguments();
        let own = (program.call(&arguments, patience()), good_statuses(*protocol));
        let Talk { subject: mut run, mut interactor, transcript } =
            program.runner.talk(call, own, manner, records || audit.is_open())?;
        // What they still said to one who had gone is neither an output nor a message.
        (run.stdout, interactor.stdout) = (files.output()?, Vec::new());
        (run.has_read, interactor.has_read) = (false, false);
        symptoms::check_start(&interactor, &program.title)?;
        symptoms::check_start(&run, &call.program.name)?;

        let opinion = (interactor.killed != Some(Limit::Moot)).then(|| files.opinion(&interactor));
        let has_failed = opinion.as_ref().is_some_and(|it| !matches!(it, Opinion::Accepts(_)));
        // A partial score has a status of its own, at which the program is stopped too.
        if has_failed || opinion.is_some() && run.killed == Some(Limit::Moot) {
            // The interactor has ended first, or had grounds from before the program failed.
            (run.killed, run.usage.status) = (None, ExitStatus::default());
        }
        Ok(Attempt { run, opinion, transcript, is_a_rare_hang: false })
    }

    /// The reference's attempt, if there is one and it ends in time.
    ///
    /// # Errors
    /// If the reference fails, or the interactor fails it.
    fn hear_the_reference(&self, input: &str, time: Duration) -> Result<Option<Attempt>, Halt> {
        let Some(reference) = &self.reference else { return Ok(None) };
        let attempt = self.hear(reference.call(&[], time), input, Manner::Quick, false)?;
        let title = &self.scorer.program.title;
        let both = format!("{title} or {}", reference.title);
        let flaw = match &attempt.opinion {
            Some(Opinion::Crashes(how) | Opinion::Fails(how)) => {
                Flaw::new(title, format!("it fails with the reference. {how}"))
            }
            Some(Opinion::Rejects(message)) => {
                let said = self.scorer.says(message);
                Flaw::new(both, format!("the interactor rejects the reference.\n{said}"))
            }
            _ if attempt.run.succeeded() => return Ok(Some(attempt)),
            _ if attempt.run.killed == Some(Limit::Time) => return Ok(None),
            _ => Flaw::new(
                both,
                format!("the reference fails in the talk. {}", mishap(&attempt.run)),
            ),
        };
        Err(flaw.on(input.to_owned()).into())
    }

    /// Replays an accepted talk with a token of the subject's changed.
    fn audit(
        &self,
        input: &str,
        talk: &Transcript,
        answer: &[u8],
        score: &Score,
    ) -> Result<(), Halt> {
        let Scorer { program, audit, .. } = &self.scorer;
        audit.trial(input, altered(&talk.said_by(Speaker::Subject)), |said| {
            let files = self.scorer.files(input, b"")?;
            let opinion = files.opinion(&program.run(&files.arguments(), said, AUDIT_TIME)?);
            let output = files.output()?;
            let checked =
                self.checker.as_ref().map(|it| it.ask(input, answer, &output)).transpose()?;
            Ok(opinion.grants(score) && checked.is_none_or(|it| it.grants(&Score::Full)))
        })
    }
}

impl Oracle for Interactor<'_> {
    /// The file that it wrote for the reference. Only a pack has a use for that.
    fn answer(&self, input: &Input, urgency: Urgency) -> Result<Option<Answer>, Halt> {
        if !urgency.is_for_a_pack {
            return Ok(None);
        }
        let right = self.hear_the_reference(input.text(), urgency.most)?;
        Ok(right.map(|it| it.run.stdout.into()))
    }

    fn rule(
        &self,
        input: &Input,
        _expected: Option<&[u8]>,
        attempt: &Attempt,
    ) -> Result<Option<Ruling>, Halt> {
        /// A reference that takes longer is passed over.
        const REFERENCE_TIME: Duration = Duration::from_secs(5);
        let (input, Some(opinion)) = (input.text(), attempt.opinion.clone()) else {
            return Ok(None);
        };
        let right = self.hear_the_reference(input, REFERENCE_TIME)?;
        let answer = right.as_ref().map(|it| &it.run.stdout[..]);
        let is_unmatched = right.is_none() && self.reference.is_some();
        let score = if let Opinion::Accepts(score) = &opinion { Some(score.clone()) } else { None };
        if is_unmatched && matches!(score, Some(Score::Points(_) | Score::Info(_))) {
            return Ok(None);
        }
        let of_the_reference = || Ok(right.as_ref().and_then(|it| it.opinion.clone()));
        let mut objection = self.scorer.objection(opinion, of_the_reference)?;
        if let (None, Some(checker)) = (&objection, &self.checker) {
            if is_unmatched {
                return Ok(None);
            }
            objection = checker.objection(input, answer, &attempt.run.stdout)?;
        }
        if let (None, Some(score), Some(talk)) = (&objection, &score, &attempt.transcript)
            && self.scorer.audit.is_open()
        {
            self.audit(input, talk, answer.unwrap_or_default(), score)?;
        }
        // Where it accepts, the objection rests on how the reference fared.
        if let (Some(_), Some(_), Some(reference)) = (&objection, &score, &self.reference) {
            let talk = |call: Call<'_>| Ok(self.hear(call, input, Manner::Quick, false)?.run);
            if reference.fault_of_memory(talk)?.is_some() {
                return Ok(None);
            }
        }
        let verdict = if objection.is_some() { Verdict::WrongAnswer } else { Verdict::Accepted };
        Ok(Some(Ruling { objection, ..verdict.into() }))
    }

    fn review(&self, review: &mut Review) -> Result<(), Halt> {
        self.scorer.audit.review()?;
        let checker = self.checker.as_ref().map(|it| format!(" and {}", it.title()));
        let reference = self.reference.as_ref().map(|it| format!(", beside {}", it.title));
        let [checker, reference] = [checker, reference].map(Option::unwrap_or_default);
        review.basis = Some(format!("judged by {}{checker}{reference}", self.scorer.program.title));
        Ok(())
    }
}
