//! A problem as a value: what the search, the shrinker, the store and the reports work on.

use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::{Arc, OnceLock};

use super::{
    Choices, Coverage, Mark, ParseError, Portrait, Problem, Recipe, Rules, Variation, Walk, output,
    panics, read,
};

/// Runs one candidate of shrinking, and says whether it still fails. It breaks when it is time to
/// stop.
pub type Trial<'a, Input> = dyn FnMut(Input) -> ControlFlow<(), bool> + 'a;

/// Inputs, each with a name that says what it tests.
pub(crate) type Named<Input> = Vec<(String, Input)>;

/// A [`Walk`] that may borrow its problem, and may fail.
pub(crate) struct TaskWalk<'a, Input> {
    pub(crate) name: &'static str,
    pub(crate) cases: u64,
    pub(crate) cost: u64,
    pub(crate) case: Arc<Maker<'a, Input>>,
}

type Maker<'a, Input> = dyn Fn(u64, &mut Choices) -> Result<Input, Flaw> + Send + Sync + 'a;

/// The inputs of a problem. It knows no answers: those are the business of whatever tests them.
pub(crate) trait Task: Sync {
    type Input: Clone + Send + Sync + 'static;

    fn name(&self) -> &str;

    fn read(&self, bytes: &[u8], rules: Rules) -> Result<Self::Input, ParseError>;

    fn print(&self, input: &Self::Input) -> String;

    /// Makes an input of one case.
    fn draw(&self, choices: &mut Choices) -> Result<Self::Input, Flaw>;

    fn boundaries(&self, contents: &mut Choices) -> Result<Named<Self::Input>, Flaw>;

    /// Offers smaller and smaller inputs to `trial`, until none that it can think of fails.
    fn reduce(&self, input: Self::Input, trial: &mut Trial<'_, Self::Input>) -> ControlFlow<()>;

    /// A legal input that is like `parent`, and may hold parts of `donor`. It may find none.
    fn mutate(
        &self,
        parent: &Self::Input,
        donor: &Self::Input,
        variation: &Variation,
    ) -> Result<Option<Self::Input>, Flaw>;

    /// The input of a recipe. Only a described problem has any, and may find none that is legal.
    fn cook(&self, recipe: &Recipe) -> Result<Option<Self::Input>, Flaw>;

    /// For a described problem: what an input is like.
    fn portrait(&self, input: &Self::Input) -> Option<Portrait>;

    /// For a described problem: the same kind of input, about half as large.
    fn halved(&self, input: &Self::Input) -> Option<Self::Input>;

    /// What an input is like, in words.
    fn describe(&self, input: &Self::Input) -> Option<String> {
        let portrait = self.portrait(input)?;
        let sizes = portrait.to_string();
        let traits = portrait.recipe.into_iter().flat_map(|recipe| recipe.traits);
        let parts: Vec<String> =
            [sizes].into_iter().chain(traits).filter(|it| !it.is_empty()).collect();
        (!parts.is_empty()).then(|| parts.join("; "))
    }

    /// Counts what an input of one case reaches.
    fn tally(&self, case: &Self::Input, coverage: &mut Coverage);

    /// The planned part of a test pack.
    fn pack(&self, contents: &mut Choices) -> Result<Named<Self::Input>, Flaw> {
        self.boundaries(contents)
    }

    fn walks(&self) -> Vec<TaskWalk<'_, Self::Input>>;

    /// The most cases that [`join`](Self::join) puts into one input.
    fn batch(&self) -> u64 {
        1
    }

    fn join(&self, first: Self::Input, _others: Vec<Self::Input>) -> Self::Input {
        first
    }

    fn split(&self, input: Self::Input) -> Vec<Self::Input> {
        vec![input]
    }

    /// States facts about an `actual` output that should have been `expected`.
    fn diagnose(&self, _input: &Self::Input, _expected: &str, _actual: &str) -> Vec<String> {
        Vec::new()
    }

    /// Where a wrong output first differs.
    fn mark(&self, expected: &str, actual: &str) -> Mark;

    /// A line that gives the names and values of an input's fields, if those are known.
    fn name_fields(&self, _input: &Self::Input) -> Option<String> {
        None
    }

    /// Whether an input also passes what was added from outside, such as a validator.
    fn admits(&self, _input: &Self::Input) -> Result<bool, Flaw> {
        Ok(true)
    }

    /// Whether a validator or a condition may reject an input that its bounds allow.
    fn has_conditions(&self) -> bool {
        true
    }

    /// What its description says that the author may not have meant.
    fn doubts(&self) -> Vec<String> {
        Vec::new()
    }

    /// How many inputs a validator has rejected, if there is one.
    fn rejected(&self) -> Option<u64> {
        None
    }

    /// Whether the statement allows this input.
    fn is_legal(&self, input: &Self::Input) -> bool {
        self.read(self.print(input).as_bytes(), Rules::Strict).is_ok()
    }
}

/// A fault in the means of testing, such as a generator or a reference, and not in the subject.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{culprit} is at fault: {cause}")]
#[non_exhaustive]
pub struct Flaw {
    /// The part that is at fault.
    pub culprit: String,
    /// What it did.
    pub cause: String,
    /// The judge input on which it did that, if there is one.
    pub input: Option<String>,
}

impl Flaw {
    pub(crate) fn new(culprit: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { culprit: culprit.into(), cause: cause.into(), input: None }
    }

    pub(crate) fn on(self, input: String) -> Self {
        Self { input: Some(input), ..self }
    }

    /// Calls the function of `P` that is called `name`, and blames it for any panic.
    pub(crate) fn guard<P: Problem, T>(name: &str, call: impl FnOnce() -> T) -> Result<T, Self> {
        panics::catch(call).map_err(|message| match panics::carried() {
            Some(cause) => Self::new(format!("the description of {}", P::NAME), cause),
            None => Self::of::<P>(name, format!("it panicked: {message}")),
        })
    }

    pub(crate) fn of<P: Problem>(function: &str, cause: String) -> Self {
        Self::new(format!("`{function}` of {}", P::NAME), cause)
    }
}

/// A [`Problem`] as a [`Task`].
pub(crate) struct Typed<P> {
    batch: OnceLock<u64>,
    problem: PhantomData<fn() -> P>,
}

impl<P: Problem> Typed<P> {
    pub(crate) const fn new() -> Self {
        Self { batch: OnceLock::new(), problem: PhantomData }
    }
}

impl<P: Problem> Task for Typed<P> {
    type Input = P::Input;

    fn name(&self) -> &str {
        P::NAME
    }

    fn read(&self, bytes: &[u8], rules: Rules) -> Result<P::Input, ParseError> {
        read::<P>(bytes, rules)
    }

    fn print(&self, input: &P::Input) -> String {
        P::print(input)
    }

    fn draw(&self, choices: &mut Choices) -> Result<P::Input, Flaw> {
        Flaw::guard::<P, _>("generate", || P::generate(choices))
    }

    fn boundaries(&self, contents: &mut Choices) -> Result<Named<P::Input>, Flaw> {
        Flaw::guard::<P, _>("boundaries", || owned(P::boundaries(contents)))
    }

    fn pack(&self, contents: &mut Choices) -> Result<Named<P::Input>, Flaw> {
        Flaw::guard::<P, _>("pack", || owned(P::pack(contents)))
    }

    fn walks(&self) -> Vec<TaskWalk<'_, P::Input>> {
        let walk = |&Walk { name, cases, cost, case }: &Walk<P::Input>| {
            let case = move |number, choices: &mut Choices| {
                Flaw::guard::<P, _>("WALKS", || case(number, choices))
            };
            TaskWalk { name, cases, cost, case: Arc::new(case) }
        };
        P::WALKS.iter().map(walk).collect()
    }

    fn reduce(&self, input: P::Input, trial: &mut Trial<'_, P::Input>) -> ControlFlow<()> {
        P::reduce(input, trial)
    }

    fn mutate(
        &self,
        parent: &P::Input,
        donor: &P::Input,
        variation: &Variation,
    ) -> Result<Option<P::Input>, Flaw> {
        Flaw::guard::<P, _>("generate", || P::mutate(parent, donor, variation))
    }

    fn cook(&self, recipe: &Recipe) -> Result<Option<P::Input>, Flaw> {
        Flaw::guard::<P, _>("generate", || P::cook(recipe))
    }

    fn portrait(&self, input: &P::Input) -> Option<Portrait> {
        P::portrait(input)
    }

    fn halved(&self, input: &P::Input) -> Option<P::Input> {
        P::halved(input)
    }

    fn tally(&self, case: &P::Input, coverage: &mut Coverage) {
        coverage.record::<P>(case);
    }

    /// A batch that loses cases on the way through `join` and `split` would count them unrun.
    fn batch(&self) -> u64 {
        *self.batch.get_or_init(|| {
            let keeps_its_cases = || {
                let case = P::generate(&mut Choices::from([0; Choices::LEN]));
                let others = vec![case.clone(); P::BATCH as usize - 1];
                P::split(P::join(case, others)).len() as u64 == P::BATCH
            };
            if P::BATCH > 1 && panics::catch(keeps_its_cases) == Ok(true) { P::BATCH } else { 1 }
        })
    }

    fn join(&self, first: P::Input, others: Vec<P::Input>) -> P::Input {
        P::join(first, others)
    }

    fn split(&self, input: P::Input) -> Vec<P::Input> {
        P::split(input)
    }

    fn mark(&self, expected: &str, actual: &str) -> Mark {
        P::mark(expected, actual)
    }

    fn name_fields(&self, input: &P::Input) -> Option<String> {
        P::name_fields(input)
    }

    fn diagnose(&self, input: &P::Input, expected: &str, actual: &str) -> Vec<String> {
        // The two sides of a law may be anything, and a diagnosis speaks of answers.
        let is_about_the_answer = || expected == output(&P::reference(input));
        let facts = || is_about_the_answer().then(|| P::diagnose(input, actual));
        panics::catch(facts).ok().flatten().unwrap_or_default()
    }
}

fn owned<Input>(inputs: Vec<(&'static str, Input)>) -> Named<Input> {
    inputs.into_iter().map(|(name, input)| (name.to_owned(), input)).collect()
}
