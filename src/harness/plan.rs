//! The fixed strategy: the most telling inputs first, whatever comes of them.

use std::iter;

use super::strategy::{Stage, Step, Strategy};
use crate::problem::{Bias, Choices, Flaw, Input, Route, Task};

/// The number of small cases, and how many of them share each reach.
const SMALL_CASES: u64 = 128;
const SMALL_PER_REACH: u64 = 8;

/// The most cases in a short file.
const SHORT_FILE: u64 = 12;

pub(crate) type Steps<'a> = Box<dyn Iterator<Item = Step<'a>> + Send + 'a>;

/// The inputs of one seed, without end. Each depends on its place in the plan alone.
pub(crate) struct Plan<'a> {
    pub(crate) steps: Steps<'a>,
    /// Each stage that has an end, with its number of cases.
    pub(crate) stages: Vec<(Stage, u64)>,
}

impl<'a> Plan<'a> {
    /// Plans files of at most `batch` cases: the boundaries, the smallest cases, and then in turn
    /// the test pack, each walk, random cases and the other small ones.
    pub(crate) fn new(task: &'a dyn Task, seed: u64, batch: u64) -> Result<Self, Flaw> {
        Self::planned(task, seed, batch, false)
    }

    /// The same with no walks and no large random cases, for a search that climbs to those.
    pub(super) fn modest(task: &'a dyn Task, seed: u64) -> Result<Self, Flaw> {
        Self::planned(task, seed, task.batch(), true)
    }

    /// These steps and no others.
    pub(crate) fn of(steps: impl IntoIterator<Item = Step<'a>, IntoIter: Send + 'a>) -> Self {
        Self { steps: Box::new(steps.into_iter()), stages: Vec::new() }
    }

    /// The input that `make` gives for each number below `count`, alone.
    pub(crate) fn numbered(
        count: u64,
        make: impl Fn(u64) -> Result<Input, Flaw> + Copy + Send + 'a,
    ) -> Self {
        Self::of((0..count).map(move |number| Step::new(Stage::Open, 1, move |_| make(number))))
    }

    fn planned(task: &'a dyn Task, seed: u64, batch: u64, is_modest: bool) -> Result<Self, Flaw> {
        let walks = if is_modest { Vec::new() } else { task.walks() };
        let boundaries = task.boundaries(&mut contents(seed))?.into_iter();
        let boundaries: Vec<Input> = boundaries.flat_map(|(_, input)| task.split(&input)).collect();
        let mut stages = vec![(Stage::Boundaries, boundaries.len() as u64)];
        stages.push((Stage::Small, SMALL_CASES));
        // A slow subject would spend all its time on small cases, so half of them wait their turn.
        let mut small = small(task, seed, batch);
        let smallest = small.by_ref().take((SMALL_CASES / 2).div_ceil(batch) as usize);
        let opening = opening(boundaries, batch).chain(smallest.collect::<Vec<_>>());

        let mut strands: Vec<(Steps<'a>, u64)> = Vec::new();
        if batch > 1 {
            // A pack's files are made to be heavy as wholes.
            let files = task.pack(&mut contents(seed))?.into_iter();
            let steps: Vec<_> =
                files.map(|(_, it)| Step::of(Stage::Pack, task.split(&it))).collect();
            stages.push((Stage::Pack, steps.iter().map(|step| step.cases).sum()));
            strands.push((Box::new(steps.into_iter().rev()), 1));
        }
        stages.extend(walks.iter().map(|walk| (Stage::Walk(walk.name), walk.cases)));
        let pace = walks.iter().map(|walk| walk.cost).max().unwrap_or(1).max(1);
        let walks = walks.into_iter().enumerate().map(|it| (walk(task, it, seed, batch), 1));
        strands.push((in_turn(walks.collect()), 1));
        strands.push((
            Box::new((0..).map(move |file| random(task, seed, (file, batch), is_modest))),
            pace,
        ));
        strands.push((Box::new(small), pace.div_ceil(2)));
        Ok(Self { steps: Box::new(opening.chain(in_turn(strands))), stages })
    }
}

impl<'a> Strategy<'a> for Plan<'a> {
    fn propose(&mut self) -> Option<Step<'a>> {
        self.steps.next()
    }

    fn stages(&self) -> Vec<(Stage, u64)> {
        self.stages.clone()
    }
}

/// The source of the contents of a seed's named inputs. No drawn case has its number.
pub(crate) fn contents(seed: u64) -> Choices {
    Choices::seeded(seed, u64::MAX).contents()
}

/// The boundaries: one case alone, then two, then full files.
fn opening<'a>(boundaries: Vec<Input>, batch: u64) -> impl Iterator<Item = Step<'a>> + Send {
    let mut cases = boundaries.into_iter();
    [1, 2].into_iter().chain(iter::repeat(batch)).map_while(move |size| {
        let file: Vec<Input> = cases.by_ref().take(size.min(batch) as usize).collect();
        (!file.is_empty()).then(|| Step::of(Stage::Boundaries, file))
    })
}

fn small(task: &dyn Task, seed: u64, batch: u64) -> impl Iterator<Item = Step<'_>> + Send {
    (0..SMALL_CASES).step_by(batch as usize).map(move |first| {
        Step::new(Stage::Small, batch.min(SMALL_CASES - first), move |index| {
            let number = first + index;
            task.draw(&mut Choices::seeded(seed, number).within(2 + number / SMALL_PER_REACH))
        })
    })
}

fn walk(task: &dyn Task, (index, route): (usize, Route), seed: u64, batch: u64) -> Steps<'_> {
    /// A prime above any length. It visits every case, and spreads a walk that is cut short.
    const STRIDE: u128 = 2_654_435_761;
    let Route { name, cases, .. } = route;
    Box::new((0..cases).step_by(batch as usize).map(move |first| {
        Step::new(Stage::Walk(name), batch.min(cases - first), move |case| {
            let number = (u128::from(first + case) * STRIDE % u128::from(cases)) as u64;
            task.walk(index, number, &mut Choices::seeded(!seed, number))
        })
    }))
}

/// How the cases of a file relate to each other.
#[derive(Clone, Copy)]
enum Theme {
    Mixed,
    AllSmall,
    AllLarge,
    /// One case again and again, or with one choice changed: what a cache gets wrong.
    Repeated,
    Varied,
    OneAmongTrivial,
}

fn random(task: &dyn Task, seed: u64, (file, batch): (u64, u64), is_modest: bool) -> Step<'_> {
    use Theme::{AllLarge, AllSmall, Mixed, OneAmongTrivial, Repeated, Varied};
    const SMALL_REACH: u64 = 8;

    let first = SMALL_CASES.wrapping_add(file.wrapping_mul(batch));
    let mut layout = contents(seed ^ first.rotate_left(32));
    let theme = layout.pick(&[Mixed, Mixed, AllSmall, AllLarge, Repeated, Varied, OneAmongTrivial]);
    let short = layout.between(1..=SHORT_FILE.min(batch));
    let cases = layout.pick(&[short, batch, batch]);
    let odd_one = layout.size(0..=cases - 1);
    let drawn = move |index: u64| {
        let number = first.wrapping_add(index);
        Choices::seeded(seed, number).biased(Bias::ALL[(number % Bias::ALL.len() as u64) as usize])
    };
    Step::new(Stage::Open, cases, move |index| {
        let mut choices = match theme {
            _ if batch == 1 => drawn(index),
            Mixed => drawn(index),
            AllSmall => drawn(index).within(SMALL_REACH),
            AllLarge => drawn(index).biased(Bias::High),
            Repeated => drawn(0),
            Varied => drawn(0).varied(index),
            OneAmongTrivial if index == odd_one => drawn(index),
            OneAmongTrivial => drawn(index).within(0),
        };
        choices.is_modest = is_modest;
        task.draw(&mut choices)
    })
}

/// Takes its number of steps from each strand in turn, until all have ended.
fn in_turn<'a>(strands: Vec<(Steps<'a>, u64)>) -> Steps<'a> {
    let (mut waiting, mut taken) = (std::collections::VecDeque::from(strands), 0);
    Box::new(iter::from_fn(move || {
        loop {
            let (strand, steps) = waiting.front_mut()?;
            let Some(step) = strand.next() else {
                waiting.pop_front();
                taken = 0;
                continue;
            };
            taken = (taken + 1) % *steps;
            if taken == 0 {
                waiting.rotate_left(1);
            }
            return Some(step);
        }
    }))
}
