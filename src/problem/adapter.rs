//! From a [`Problem`], which is a type, to its [`Task`], which is a value.

use std::any::TypeId;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::{
    Choices, Content, Coverage, Flaw, Input, Mark, Named, ParseError, Problem, Route, Rules,
    Scanner, Task, Trial, Variation, Walk, output, panics,
};

/// Makes a problem's task, and turns the problem's inputs into the task's and back.
pub struct Adapter<P: Problem> {
    pub(crate) task: fn() -> Box<dyn Task>,
    pub(crate) erase: fn(P::Input) -> Input,
    pub(crate) reveal: fn(&Input) -> Cow<'_, P::Input>,
}

/// The task of `P`, which is made once.
pub(crate) fn task<P: Problem>() -> &'static dyn Task {
    static TASKS: Mutex<BTreeMap<TypeId, &OnceLock<&dyn Task>>> = Mutex::new(BTreeMap::new());
    let task = *TASKS.lock().entry(TypeId::of::<P>()).or_insert_with(|| Box::leak(Box::default()));
    *task.get_or_init(|| Box::leak((P::ADAPTER.task)()))
}

pub(crate) fn erase<P: Problem>(input: P::Input) -> Input {
    (P::ADAPTER.erase)(input)
}

pub(crate) fn reveal<P: Problem>(input: &Input) -> Cow<'_, P::Input> {
    (P::ADAPTER.reveal)(input)
}

impl<P: Problem> Adapter<P> {
    pub(super) const BY_HAND: Self = Self {
        task: || Box::new(ByHand::<P>(OnceLock::new(), PhantomData)),
        erase: |input| Arc::new(Written::<P>(input, OnceLock::new())),
        reveal: |input| Cow::Borrowed(&input.get::<Written<P>>().0),
    };
}

/// An input of a hand-written problem, which is printed when its text is first wanted.
struct Written<P: Problem>(P::Input, OnceLock<String>);

impl<P: Problem> Content for Written<P> {
    fn text(&self) -> &str {
        self.1.get_or_init(|| P::print(&self.0))
    }
}

/// A hand-written problem, with the size of its batches once that is known.
struct ByHand<P>(OnceLock<u64>, PhantomData<fn() -> P>);

fn named<P: Problem>(inputs: Vec<(&'static str, P::Input)>) -> Named {
    inputs.into_iter().map(|(name, input)| (name, erase::<P>(input))).collect()
}

impl<P: Problem> Task for ByHand<P> {
    fn name(&self) -> &str {
        P::NAME
    }

    fn parse(&self, scanner: &mut Scanner<'_>) -> Result<Input, ParseError> {
        P::parse(scanner).map(erase::<P>)
    }

    fn is_legal(&self, input: &Input) -> bool {
        self.read(input.text().as_bytes(), Rules::Strict).is_ok()
    }

    fn draw(&self, choices: &mut Choices) -> Result<Input, Flaw> {
        Flaw::guard::<P, _>("generate", || erase::<P>(P::generate(choices)))
    }

    fn boundaries(&self, contents: &mut Choices) -> Result<Named, Flaw> {
        Flaw::guard::<P, _>("boundaries", || named::<P>(P::boundaries(contents)))
    }

    fn pack(&self, contents: &mut Choices) -> Result<Named, Flaw> {
        Flaw::guard::<P, _>("pack", || named::<P>(P::pack(contents)))
    }

    fn walks(&self) -> Vec<Route> {
        P::WALKS.iter().map(|&Walk { name, cases, cost, .. }| Route { name, cases, cost }).collect()
    }

    fn walk(&self, index: usize, number: u64, choices: &mut Choices) -> Result<Input, Flaw> {
        Flaw::guard::<P, _>("WALKS", || erase::<P>((P::WALKS[index].case)(number, choices)))
    }

    fn reduce(&self, input: &Input, trial: &mut Trial<'_, Input>) -> ControlFlow<()> {
        P::reduce(reveal::<P>(input).into_owned(), &mut |candidate| trial(erase::<P>(candidate)))
    }

    /// Any input whose sizes lean to the hints.
    fn mutate(&self, _: &Input, _: &Input, variation: &Variation) -> Result<Option<Input>, Flaw> {
        self.draw(&mut Choices::seeded(variation.seed, 0).hinted(&variation.hints)).map(Some)
    }

    fn tally(&self, case: &Input, coverage: &mut Coverage) {
        coverage.record::<P>(&reveal::<P>(case));
    }

    fn diagnose(&self, input: &Input, expected: &str, actual: &str) -> (Mark, Vec<String>) {
        let input = reveal::<P>(input);
        // The two sides of a law may be anything, and a diagnosis speaks of answers.
        let is_about_the_answer = || expected == output(&P::reference(&input));
        let facts = || is_about_the_answer().then(|| P::diagnose(&input, actual));
        (Mark::Character, panics::catch(facts).ok().flatten().unwrap_or_default())
    }

    /// A batch that loses cases on the way through `join` and `split` would count them unrun.
    fn batch(&self) -> u64 {
        *self.0.get_or_init(|| {
            let keeps_its_cases = || {
                let case = P::generate(&mut Choices::from([0; Choices::LEN]));
                let others = vec![case.clone(); P::BATCH as usize - 1];
                P::split(P::join(case, others)).len() as u64 == P::BATCH
            };
            if P::BATCH > 1 && panics::catch(keeps_its_cases) == Ok(true) { P::BATCH } else { 1 }
        })
    }

    fn join(&self, first: Input, others: Vec<Input>) -> Input {
        if others.is_empty() {
            return first;
        }
        let owned = |case: &Input| reveal::<P>(case).into_owned();
        erase::<P>(P::join(owned(&first), others.iter().map(owned).collect()))
    }

    fn split(&self, input: &Input) -> Vec<Input> {
        if self.batch() == 1 {
            return vec![input.clone()];
        }
        let whole = reveal::<P>(input).into_owned();
        P::split(whole).into_iter().map(erase::<P>).collect()
    }
}
