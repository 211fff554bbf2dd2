//! What the author of a described problem writes, and how that becomes a [`Problem`].

use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::{ControlFlow, Deref};
use std::sync::Arc;

use super::description::{Description, KEPT_ITEMS, Script};
use super::{Output, Printed, Source, Stop, Text, Value, survey};
use crate::problem::{
    Adapter, Choices, Class, Comparison, Coverage, Fault, Input, Judge, KnownAnswer, Law, Mark,
    ParseError, Places, Problem, Scanner, Trial, Verdict, moves, output, reveal, task,
};

/// Whether the output that comes last is right for the input, given the reference's before it.
pub type Checker<Input> = fn(&Input, &str, &str) -> bool;

/// A problem whose input is described once. Every such type is a [`Problem`].
pub trait Described: Sized + 'static {
    /// The name on the command line and of the folder for counterexamples, in lower case.
    const NAME: &'static str;

    /// What the solvers are given.
    type Input: Clone + Send + Sync + 'static;

    /// What they answer.
    type Answer: PartialEq + Output;

    /// Asks for each field of the input in turn. It must depend on nothing but what it is given.
    ///
    /// # Errors
    /// Whenever the source gives one.
    fn describe(source: &mut Source<'_>) -> Result<Self::Input, Stop>;

    /// Answers in a way that is plainly right, and shares no logic with [`fast`](Self::fast).
    fn reference(input: &Self::Input) -> Self::Answer;

    /// Answers quickly.
    fn fast(input: &Self::Input) -> Self::Answer;

    /// The limits that outside programs are held to. Outputs are compared token by token.
    const JUDGE: Judge = Judge::ASSUMED;

    /// Inputs whose answers are known, such as the statement's samples.
    const KNOWN_ANSWERS: &'static [KnownAnswer] = &[];

    /// How far numbers in an output may be off, absolutely or relatively.
    const TOLERANCE: Option<f64> = None;

    /// Judges outputs, where there are many right ones.
    const CHECKER: Option<Checker<Self::Input>> = None;

    /// Properties that hold for every input. [`Law::new`] makes one.
    const LAWS: &'static [Law<Self>] = &[];

    /// Known mistakes, which the harness must catch. Each gives its answer as [`Printed`].
    const FAULTS: &'static [Fault<Self>] = &[];

    /// The kinds of case that a search should reach. A pass reports how often it did.
    const CLASSES: &'static [Class<Self>] = &[];

    /// Hands over a `.format` file, which knows more of its fields than a survey can find.
    #[doc(hidden)]
    const FILE: Option<File> = None;
}

pub struct File(pub(crate) fn() -> Option<Description<'static>>);

/// A legal input of a described problem. It dereferences to what the description gave.
#[derive(Clone, Debug)]
pub struct Instance<V> {
    /// What the description gave.
    pub value: V,
    input: Input,
}

impl<V> Deref for Instance<V> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.value
    }
}

impl<V: Clone + 'static> Instance<V> {
    /// The judge's text.
    pub fn text(&self) -> &str {
        self.input.text()
    }

    fn of(input: &Input) -> Self {
        Self { value: input.get::<Text>().value(), input: input.clone() }
    }
}

/// The script of a described problem.
struct InRust<D>(PhantomData<fn() -> D>);

impl<D: Described> Script for InRust<D> {
    fn name(&self) -> &str {
        D::NAME
    }

    fn run(&self, source: &mut Source<'_>) -> Result<Option<Value>, Stop> {
        Ok(Some(Arc::new(D::describe(source)?)))
    }

    fn classify(&self, case: &Input, coverage: &mut Coverage) {
        coverage.record::<D>(&reveal::<D>(case));
    }

    fn mark(&self, expected: &str, actual: &str) -> Mark {
        if D::CHECKER.is_some() { Mark::Nowhere } else { comparison::<D>().mark(expected, actual) }
    }
}

/// Rust prints a float that is whole with no point, so the tolerance holds in every place.
fn comparison<D: Described>() -> Comparison {
    Comparison { decimals: Places::MAX, ..Comparison::default() }.within(D::TOLERANCE)
}

/// The harness gets the task. The functions of inputs serve only those who call them by hand.
impl<D: Described> Problem for D {
    const NAME: &'static str = <D as Described>::NAME;
    const JUDGE: Judge = <D as Described>::JUDGE;
    const KNOWN_ANSWERS: &'static [KnownAnswer] = <D as Described>::KNOWN_ANSWERS;
    const LAWS: &'static [Law<Self>] = <D as Described>::LAWS;
    const FAULTS: &'static [Fault<Self>] = <D as Described>::FAULTS;
    const CLASSES: &'static [Class<Self>] = <D as Described>::CLASSES;
    const ADAPTER: Adapter<Self> = Adapter {
        task: || {
            let script = D::FILE.and_then(|file| file.0()).unwrap_or_else(|| {
                let script = &InRust::<D>(PhantomData);
                Description::new(script, Box::leak(survey::of_small_inputs(script).into()))
            });
            Box::new(script)
        },
        erase: |instance| instance.input,
        reveal: |input| Cow::Owned(Instance::of(input)),
    };

    type Input = Instance<<D as Described>::Input>;
    type Answer = Printed<<D as Described>::Answer>;

    fn parse(scanner: &mut Scanner<'_>) -> Result<Self::Input, ParseError> {
        Ok(Instance::of(&task::<D>().parse(scanner)?))
    }

    fn print(input: &Self::Input) -> String {
        input.text().to_owned()
    }

    /// # Panics
    /// If no input can be drawn.
    fn generate(choices: &mut Choices) -> Self::Input {
        Instance::of(&task::<D>().draw(choices).unwrap_or_else(|flaw| panic!("{flaw}")))
    }

    fn shrink(input: &Self::Input) -> impl Iterator<Item = Self::Input> {
        moves::offered::<Self>(input.clone())
    }

    fn reference(input: &Self::Input) -> Self::Answer {
        Printed(<D as Described>::reference(input))
    }

    fn fast(input: &Self::Input) -> Self::Answer {
        Printed(<D as Described>::fast(input))
    }

    fn agree(input: &Self::Input, expected: &Self::Answer, actual: &Self::Answer) -> bool {
        let is_lenient = D::TOLERANCE.is_some() || D::CHECKER.is_some();
        let is_accepted = || {
            Self::judge(input, &output(expected), output(actual).as_bytes()) == Verdict::Accepted
        };
        if is_lenient { is_accepted() } else { expected == actual }
    }

    fn judge(input: &Self::Input, expected: &str, actual: &[u8]) -> Verdict {
        let is_right = match D::CHECKER {
            Some(checker) => checker(input, expected, &String::from_utf8_lossy(actual)),
            None => comparison::<D>().first_difference(expected.as_bytes(), actual).is_none(),
        };
        if is_right { Verdict::Accepted } else { Verdict::WrongAnswer }
    }
}

/// The script of a bare function.
struct Function<'a, V>(&'a (dyn Fn(&mut Source<'_>) -> Result<V, Stop> + Sync));

impl<V: Send + Sync + 'static> Script for Function<'_, V> {
    fn name(&self) -> &str {
        "a shrinker"
    }

    fn run(&self, source: &mut Source<'_>) -> Result<Option<Value>, Stop> {
        Ok(Some(Arc::new(self.0(source)?)))
    }
}

/// The general shrinker, for a hand-written problem's [`Problem::reduce`].
///
/// `describe` need only describe the text that `P` prints, and give `P`'s input for it. Where it
/// cannot read this `input`, nothing is offered.
pub fn reduce<P: Problem>(
    describe: fn(&mut Source<'_>) -> Result<P::Input, Stop>,
    input: &P::Input,
    trial: &mut Trial<'_, P::Input>,
) -> ControlFlow<()> {
    reduce_text(&describe, &P::print(input), trial)
}

/// The same for any `text` that stands for an input, which need not be the judge's.
pub(crate) fn reduce_text<V: Clone + Send + Sync + 'static>(
    describe: &(dyn Fn(&mut Source<'_>) -> Result<V, Stop> + Sync),
    text: &str,
    trial: &mut Trial<'_, V>,
) -> ControlFlow<()> {
    let script = Function(describe);
    let roles = survey::of_small_inputs(&script);
    let description = Description::new(&script, &roles);
    let Ok(read) = description.read_keeping(&mut Scanner::over(text.as_bytes()), KEPT_ITEMS) else {
        return ControlFlow::Continue(());
    };
    description.shrink(&read, &mut |candidate| trial(candidate.value()))
}
