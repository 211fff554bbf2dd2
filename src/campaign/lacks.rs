//! What keeps a search that found nothing from a pass, and the inputs that could make up for it.

use std::collections::HashSet;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::Campaign;
use crate::harness::evidence::{Cases, Evidence};
use crate::harness::{Scope, Search, Topic, Warning};
use crate::problem::{Choices, Extent, FEW_TRIES, Flaw, Input, Measurements, Recipe};
use crate::text::{Count, plural};

/// A pass needs so many different cases. One answer to all is a lack only from the second number on.
const ENOUGH_CASES: u64 = 200;
const TELLING_CASES: u64 = 20;

/// A size is kept small if it stays this many times below what it could be.
const SMALL_FACTOR: u64 = 10;

/// If so many draws bring nothing new, there is next to nothing left.
const FRESH_DRAWS: u64 = 400;

/// After a validator has rejected so many of those outright, no more are made.
const FRUITLESS_DRAWS: u32 = 4;

/// How many recipes are tried to see whether a size can be large, where a search had no time to;
/// and for how long, if a clock steers.
const PROBES: u64 = 12;
const PROBE_TIME: Duration = Duration::from_secs(1);

pub(crate) enum Lack {
    NoAnswers,
    FewCases { different: u64, needed: u64, scope: Scope },
    SameAnswer(String),
    KeptSmall { size: String, most: u64, allowed: u64 },
}

impl Lack {
    /// Its name in JSON.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::NoAnswers => "no-answers",
            Self::FewCases { .. } => "few-cases",
            Self::SameAnswer(_) => "same-answer",
            Self::KeptSmall { .. } => "kept-small",
        }
    }

    /// Why, and what to do.
    pub(crate) fn message(&self) -> String {
        match self {
            Self::NoAnswers => "Nothing judges the answers. Add a --reference, which may be a slow \
                brute force, or a --checker. To look for crashes and limits alone, add --limits-only."
                .to_owned(),
            Self::FewCases { different, needed, scope } => format!(
                "Only {} could be {}, and a pass needs {needed}. Give it a larger --duration or \
                 --cases, or keep the inputs small and quick with --max.",
                plural(*different, "different case"),
                if *scope == Scope::Limits { "run" } else { "judged" },
            ),
            Self::SameAnswer(answer) => format!(
                "Every answer was `{answer}`, so a program that always prints that would pass too. \
                 {OTHER_ANSWERS}."
            ),
            Self::KeptSmall { size, most, allowed } => format!(
                "The description lets {size} reach {}, but a validator or a `require` kept it at {} or \
                 less. State that rule in the description, plant it with a --map or add a --generator. If \
                 small inputs will do, say so with --max.",
                Count(*allowed),
                Count(*most)
            ),
        }
    }
}

const OTHER_ANSWERS: &str =
    "Narrow the description, or add a --generator of inputs with other answers";

/// Warns if nearly all answers are the same.
pub(super) fn monotony(Evidence { answered, answers, .. }: &Evidence) -> Option<Warning> {
    const NEARLY_ALL_PERCENT: u64 = 95;
    let (answer, count) = answers.iter().max_by_key(|&(_, count)| count)?;
    let percent = 100 * count / answered;
    let message = format!(
        "the answer is `{answer}` in {percent}% of the cases, so others were hardly tested. {OTHER_ANSWERS}"
    );
    (*answered >= TELLING_CASES && percent >= NEARLY_ALL_PERCENT)
        .then(|| Warning::new(Topic::SameAnswer, message))
}

/// Tells of each count of corners that could not reach its bound.
pub(super) fn lack_of_room(evidence: &Evidence) -> impl Iterator<Item = Warning> {
    let cramped =
        evidence.run.measurements.sizes().filter(|it| it.is_cramped && it.most < it.bound);
    cramped.map(|Extent { name, most, bound, .. }| {
        let [most, bound] = [*most, *bound].map(Count);
        let message = format!(
            "{name} went up to {most}, not {bound}: no polygon with more corners was found within the \
             bounds of its points"
        );
        Warning::new(Topic::Description, message)
    })
}

pub(super) struct Fresh {
    pub(super) inputs: Vec<Input>,
    /// Whether there are next to none left to find.
    is_exhausted: bool,
}

/// Holds the evidence of one check to what a pass needs.
pub(super) struct Assessor<'a> {
    campaign: Campaign<'a>,
    search: Search,
    /// How large the sizes could be with no validator and no condition.
    ceiling: OnceLock<Measurements>,
}

impl<'a> Assessor<'a> {
    pub(super) fn new(campaign: Campaign<'a>, search: Search) -> Self {
        Self { campaign, search, ceiling: OnceLock::new() }
    }

    /// How many different cases a pass needs.
    pub(super) fn needed(&self) -> u64 {
        match self.campaign.tester.scope() {
            Scope::Unjudged => 0,
            _ => ENOUGH_CASES.min(self.search.cases.div_ceil(2)),
        }
    }

    /// How many of those it has yet to have.
    pub(super) fn wanted(&self, evidence: &Evidence) -> u64 {
        self.needed().saturating_sub(self.counted(evidence).different())
    }

    fn counted<'e>(&self, evidence: &'e Evidence) -> &'e Cases {
        if self.campaign.tester.scope() == Scope::Limits { &evidence.run } else { &evidence.judged }
    }

    pub(super) fn lacks(&self, evidence: &Evidence, round: u64) -> Result<Vec<Lack>, Flaw> {
        let (scope, different, needed) =
            (self.campaign.tester.scope(), self.counted(evidence).different(), self.needed());
        let mut lacks = Vec::new();
        lacks.extend((different < needed).then_some(Lack::FewCases { different, needed, scope }));
        if scope == Scope::Answers && evidence.answers.len() == 1 && different >= TELLING_CASES {
            lacks.extend(evidence.answers.keys().cloned().map(Lack::SameAnswer));
        }
        if !lacks.is_empty() && self.fresh(evidence, round, 1)?.is_exhausted {
            lacks.clear();
        }
        lacks.extend((scope == Scope::Unjudged).then_some(Lack::NoAnswers));
        lacks.extend(self.kept_small(&evidence.run.measurements)?);
        Ok(lacks)
    }

    /// At most `wanted` inputs that are new, and could be judged. Each `round` draws others.
    pub(super) fn fresh(
        &self,
        evidence: &Evidence,
        round: u64,
        wanted: u64,
    ) -> Result<Fresh, Flaw> {
        let (mut inputs, mut texts, mut fruitless) = (Vec::new(), HashSet::new(), 0);
        for index in 0..FRESH_DRAWS {
            if inputs.len() as u64 >= wanted || fruitless == FRUITLESS_DRAWS {
                return Ok(Fresh { inputs, is_exhausted: false });
            }
            match self.campaign.task.try_to_draw(&mut self.choices(round, index), FEW_TRIES)? {
                Ok(input)
                    if self.is_fresh(evidence, &input) && texts.insert(input.text().to_owned()) =>
                {
                    inputs.push(input)
                }
                drawn => fruitless += u32::from(drawn.is_err()),
            }
        }
        Ok(Fresh { is_exhausted: inputs.is_empty(), inputs })
    }

    /// The same as one of so many `steps`, for a thread to make: the first that is new among its
    /// share of the draws, or else the smallest of those, which costs the least.
    pub(super) fn first_fresh(
        &self,
        evidence: &Evidence,
        round: u64,
        (step, steps): (u64, u64),
    ) -> Result<Input, Flaw> {
        let draw = |index: u64| self.campaign.task.draw(&mut self.choices(round, index));
        let mut share = (step..FRESH_DRAWS).step_by(steps as usize).map(draw);
        let fresh = share.find(|it| it.as_ref().map_or(true, |it| self.is_fresh(evidence, it)));
        fresh.unwrap_or_else(|| draw(step))
    }

    /// Those of one of a round's draws.
    fn choices(&self, round: u64, index: u64) -> Choices {
        // The small ones come first, as they are the quickest to judge.
        const REACHES: [[u64; 4]; 4] =
            [[2, 4, 6, 9], [3, 5, 8, 12], [7, 10, 16, 25], [40, 200, 2000, u64::MAX]];
        let reach = REACHES[(4 * index / FRESH_DRAWS) as usize][index as usize % 4];
        Choices::seeded(!self.search.seed, round * FRESH_DRAWS + index).within(reach)
    }

    /// Whether it is new, and could be judged.
    fn is_fresh(&self, evidence: &Evidence, input: &Input) -> bool {
        !self.counted(evidence).holds(input.text()) && self.campaign.tester.reaches(input)
    }

    fn kept_small(&self, run: &Measurements) -> Result<Vec<Lack>, Flaw> {
        if !self.campaign.task.has_conditions()
            || !run.sizes().any(|it| is_small(it.most, it.bound))
        {
            return Ok(Vec::new());
        }
        let ceiling = match self.ceiling.get() {
            Some(ceiling) => ceiling,
            None => {
                let (_, ceiling) = self.campaign.largest(true)?;
                self.ceiling.get_or_init(|| ceiling)
            }
        };
        let lack = |Extent { name, most: allowed, .. }: &Extent| {
            let (size, most) = (name.clone(), run.most(name));
            is_small(most, *allowed).then_some(Lack::KeptSmall { size, most, allowed: *allowed })
        };
        Ok(ceiling.sizes().filter_map(lack).collect())
    }

    /// Drops each lack of size that is not the doing of rejections: a short search may just not
    /// have drawn a large input.
    pub(super) fn unexcused(&self, mut lacks: Vec<Lack>) -> Result<Vec<Lack>, Flaw> {
        let (task, start) = (self.campaign.task, Instant::now());
        for number in 0..PROBES {
            let is_late = self.search.length().is_none() && start.elapsed() > PROBE_TIME;
            if is_late || !lacks.iter().any(|it| matches!(it, Lack::KeptSmall { .. })) {
                break;
            }
            let probe = task
                .follow_recipe(&large_recipe(number))?
                .and_then(|it| task.measurements(&it))
                .unwrap_or_default();
            lacks.retain(|lack| match lack {
                Lack::KeptSmall { size, allowed, .. } => is_small(probe.most(size), *allowed),
                _ => true,
            });
        }
        Ok(lacks)
    }
}

fn is_small(most: u64, allowed: u64) -> bool {
    most.saturating_mul(SMALL_FACTOR) < allowed
}

/// One of many recipes of large inputs, the plainest first.
pub(super) fn large_recipe(number: u64) -> Recipe {
    const LEAST: u64 = 3;
    // A lone size depends on the scale alone, and a validator may mind just that number.
    const SCALES: [u8; 4] = [Recipe::FULL, 97, 94, 91];
    let scale = SCALES[number as usize % SCALES.len()];
    Recipe { least: (number % LEAST) as u8, ..Recipe::new(number / LEAST, scale) }
}
