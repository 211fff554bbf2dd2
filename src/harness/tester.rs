//! Running one input, and what is seen of that.

use std::time::Duration;

use super::blame::Blame;
use super::{Failure, Found, Halt};
use crate::problem::{Hints, Input, Verdict};

/// A subject as the search and the shrinker see it: by the type of its inputs alone.
pub(crate) trait Tester: Sync {
    fn observe(&self, input: &Input, purpose: Purpose) -> Result<Observation, Halt>;

    fn test(&self, input: &Input) -> Result<Option<Failure>, Halt> {
        Ok(self.observe(input, Purpose::Search)?.failure)
    }

    /// The failure on which shrinking has ended, if it stands. A tester may take a short cut for the
    /// steps, and takes it no more once this has given none.
    fn confirm(&self, found: &Found) -> Result<Option<Failure>, Halt> {
        Ok(Some(found.failure.clone()))
    }

    /// What a report calls the subject.
    fn name(&self) -> Option<String> {
        None
    }

    /// Says who is wrong in a shrunk failure, and may restate it from that side.
    fn blame(&self, _found: &mut Found) -> Blame {
        Blame::Subject(self.name())
    }

    /// Whether it can make this probe now. Asking starts any build that the probe needs, and one
    /// who `waits` gets the same reply on every machine.
    fn offers(&self, _probe: Probe, _waits: bool) -> bool {
        false
    }

    /// Runs an input under the sanitizers alone, if it has any, and waits for their build.
    fn inspect(&self, _input: &Input) -> Result<Vec<Lapse>, Halt> {
        Ok(Vec::new())
    }

    /// Whether that can show anything.
    fn has_sanitizers(&self) -> bool {
        false
    }

    /// How long the subject may take, if there is a limit.
    fn time_limit(&self) -> Option<Duration> {
        None
    }

    fn scope(&self) -> Scope {
        Scope::Answers
    }

    /// Whether it may be able to judge the answer to this input.
    fn reaches(&self, _input: &Input) -> bool {
        true
    }

    fn hints(&self) -> Hints {
        Hints::default()
    }

    /// What is worth knowing of the set-up, whatever the verdict.
    fn warnings(&self) -> Vec<Warning> {
        Vec::new()
    }

    /// What a pass should say, given its `heaviest` inputs.
    ///
    /// # Errors
    /// If the pass would mean nothing.
    fn review(&self, _heaviest: &[Input]) -> Result<Review, Halt> {
        Ok(Review::default())
    }
}

impl<F: Fn(&Input) -> Result<Option<Failure>, Halt> + Sync> Tester for F {
    fn observe(&self, input: &Input, _purpose: Purpose) -> Result<Observation, Halt> {
        self(input).map(Observation::compared)
    }
}

/// What a tester holds a subject to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scope {
    Answers,
    /// Crashes and limits, as the user has asked.
    Limits,
    /// The same, for want of anything that judges an answer.
    Unjudged,
}

/// Why an input is run. A tester may skip whatever does not serve that.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Search,
    /// It is a candidate of shrinking, and matters only if it gets this verdict.
    Shrink(Verdict),
    /// It is a test of a pack, and its answer is worth waiting for.
    Pack,
    /// Its time is to be reported, and its answer is not wanted.
    Measure,
    /// A strategy wants to learn from it. Unless it `compares`, the reference is spared.
    Explore {
        probe: Probe,
        compares: bool,
    },
}

/// What is looked at in a run, beside its verdict.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Probe {
    Answer,
    /// Its time and its memory, exactly.
    Cost,
    /// The blocks and comparisons that it goes through, in a second build.
    Trace,
    /// Those, and any undefined behaviour in a third.
    Sanitizers,
}

#[derive(Default)]
pub(crate) struct Observation {
    pub(crate) failure: Option<Failure>,
    /// What the subject used, where that is measured.
    pub(crate) cost: Option<Cost>,
    /// Whether its answer was held against a right one.
    pub(crate) is_compared: bool,
    /// The gist of the answer that was judged, unless the input is a sample.
    pub(crate) answer: Option<String>,
    /// The kind of the subject's output, such as `no` or any number; and a fingerprint of all of it.
    pub(crate) kind: u64,
    pub(crate) output: u64,
    /// How long the right answer took to get.
    pub(crate) waited: Duration,
    /// Each stands for something that the subject did. One that has not been seen is progress.
    pub(crate) signals: Vec<u64>,
    /// Numbers that the subject compared, and found unequal.
    pub(crate) comparisons: Vec<[i64; 2]>,
    pub(crate) lapses: Vec<Lapse>,
}

impl Observation {
    pub(super) fn compared(failure: Option<Failure>) -> Self {
        Self { failure, is_compared: true, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// CPU time.
    pub(crate) time: Duration,
    /// Resident bytes, the stack's among them; 0 if they were not measured exactly.
    pub(crate) memory: u64,
    pub(crate) input_bytes: u64,
}

/// Undefined behaviour that a sanitizer has seen.
#[derive(Clone, Debug)]
pub(crate) struct Lapse {
    /// Whether it is an access to memory that is not the program's, which nobody does on purpose.
    pub(crate) is_of_memory: bool,
    pub(crate) line: Option<u32>,
    /// Where and what, as in "in line 7, `x *= y;`: signed integer overflow".
    pub(crate) account: String,
}

/// Something worth knowing that the judge would not mind. It changes no exit status.
#[derive(Clone, Debug)]
pub(crate) struct Warning {
    pub(crate) topic: Topic,
    pub(crate) message: String,
    pub(crate) input: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Topic {
    Build,
    Description,
    Reference,
    NearLimit,
    SameAnswer,
    UndefinedBehaviour,
}

impl Warning {
    pub(crate) fn new(topic: Topic, message: String) -> Self {
        Self { topic, message, input: None }
    }
}

/// A tester's own account of a pass.
#[derive(Default)]
pub(crate) struct Review {
    /// The worst time, in seconds, and the worst memory, in MiB.
    pub(crate) worst: [Option<Worst>; 2],
    /// The lines of the subject's source that no traced input reached, each with its text.
    pub(crate) unreached: Option<Vec<(u32, String)>>,
    /// What was done with the answers, as in "compared with the reference brute.py".
    pub(crate) basis: Option<String>,
    pub(crate) warnings: Vec<Warning>,
    /// The inputs that a validator rejected, if there is one.
    pub(crate) rejected: Option<u64>,
    /// What else a full report says, a line each.
    pub(crate) remarks: Vec<String>,
}

pub(crate) struct Worst {
    pub(crate) used: f64,
    pub(crate) limit: Option<f64>,
    /// Whether that limit is our guess.
    pub(crate) is_assumed: bool,
    /// What the input was like.
    pub(crate) input: String,
}
