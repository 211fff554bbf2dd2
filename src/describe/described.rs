//! What the author of a described problem writes, and how that becomes a [`Problem`].

use std::any::TypeId;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::description::{Description, LARGEST_INPUTS};
use super::{Instance, Output, Printed, Roles, Source, Stop, survey};
use crate::problem::{
    Choices, Comparison, Judge, KnownAnswer, Mark, ParseError, Places, Portrait, Problem, Recipe,
    Scanner, Trial, Variation, Verdict, Walk, moves, output, panics,
};

/// Whether the output that comes last is right for the input, given the reference's before it.
pub type Checker<Input> = fn(&Input, &str, &str) -> bool;

/// A problem whose input is described once. Every such type is a [`Problem`].
pub trait Described: Sized + 'static {
    /// The name on the command line and of the folder for counterexamples, in lower case.
    const NAME: &'static str;

    /// What the solvers are given.
    type Input: Clone + Send + Sync;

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

    /// What a `.format` file has declared, if the description is one.
    #[doc(hidden)]
    fn declared() -> Option<Declared> {
        None
    }
}

/// The roles of a `.format` file's fields, and where it has forms that might be mistaken.
#[doc(hidden)]
#[derive(Debug)]
pub struct Declared(pub(crate) &'static Roles, pub(crate) Option<usize>);

/// The description of `D`, with the roles that a survey has found once.
fn description<D: Described>() -> Description<'static, D::Input> {
    static ROLES: Mutex<BTreeMap<TypeId, &OnceLock<Roles>>> = Mutex::new(BTreeMap::new());
    if let Some(Declared(roles, ambiguity)) = D::declared() {
        return Description { ambiguity, ..Description::new(&D::describe, roles) };
    }
    let mut known = ROLES.lock().unwrap_or_else(PoisonError::into_inner);
    let roles = *known.entry(TypeId::of::<D>()).or_insert_with(|| Box::leak(Box::default()));
    drop(known);
    let survey = || survey::of_small_inputs(&Description::new(&D::describe, &Roles::default()));
    Description::new(&D::describe, roles.get_or_init(survey))
}

/// Shrinks an input, which may hold forms that the survey of small inputs did not meet.
fn shrink<Value>(
    description: &Description<'_, Value>,
    input: &Instance<Value>,
    trial: &mut Trial<'_, Instance<Value>>,
) -> ControlFlow<()> {
    let mut roles = description.roles.clone();
    survey::extend(&mut roles, description, input);
    Description { roles: &roles, ..*description }.reduce(input, trial)
}

/// Rust prints a float that is whole with no point, so the tolerance holds in every place.
fn comparison<D: Described>() -> Comparison {
    Comparison { decimals: Places::MAX, ..Comparison::default() }.within(D::TOLERANCE)
}

/// [`Problem`] has no room for an error here. The harness reports the panic as the problem's fault.
fn or_panic<T>(drawn: Result<T, Stop>) -> T {
    drawn.unwrap_or_else(|stop| panics::of_a_description(stop.cause()))
}

impl<D: Described> Problem for D {
    const NAME: &'static str = <D as Described>::NAME;
    const JUDGE: Judge = <D as Described>::JUDGE;
    const KNOWN_ANSWERS: &'static [KnownAnswer] = <D as Described>::KNOWN_ANSWERS;
    const WALKS: &'static [Walk<Self::Input>] = &[Walk {
        name: "largest inputs",
        cases: LARGEST_INPUTS,
        cost: LARGEST_COST,
        case: |number, choices| or_panic(description::<D>().largest(number, choices)),
    }];

    type Input = Instance<<D as Described>::Input>;
    type Answer = Printed<<D as Described>::Answer>;

    fn parse(scanner: &mut Scanner<'_>) -> Result<Self::Input, ParseError> {
        description::<D>().read(scanner)
    }

    fn print(input: &Self::Input) -> String {
        input.text().to_owned()
    }

    fn generate(choices: &mut Choices) -> Self::Input {
        or_panic(description::<D>().draw(choices))
    }

    fn boundaries(contents: &mut Choices) -> Vec<(&'static str, Self::Input)> {
        or_panic(description::<D>().boundaries(contents))
    }

    fn pack(contents: &mut Choices) -> Vec<(&'static str, Self::Input)> {
        or_panic(description::<D>().pack(contents))
    }

    fn shrink(input: &Self::Input) -> impl Iterator<Item = Self::Input> {
        moves::offered::<Self>(input.clone())
    }

    fn reduce(input: Self::Input, trial: &mut Trial<'_, Self::Input>) -> ControlFlow<()> {
        shrink(&description::<D>(), &input, trial)
    }

    fn reference(input: &Self::Input) -> Self::Answer {
        Printed(<D as Described>::reference(input))
    }

    fn fast(input: &Self::Input) -> Self::Answer {
        Printed(<D as Described>::fast(input))
    }

    fn agree(input: &Self::Input, expected: &Self::Answer, actual: &Self::Answer) -> bool {
        let is_lenient = D::TOLERANCE.is_some() || D::CHECKER.is_some() || D::declared().is_some();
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

    fn mark(expected: &str, actual: &str) -> Mark {
        if D::CHECKER.is_some() { Mark::Nowhere } else { comparison::<D>().mark(expected, actual) }
    }

    fn mutate(
        parent: &Self::Input,
        donor: &Self::Input,
        variation: &Variation,
    ) -> Option<Self::Input> {
        description::<D>().mutate(parent, donor, variation)
    }

    fn cook(recipe: &Recipe) -> Option<Self::Input> {
        Some(or_panic(description::<D>().cook(recipe)))
    }

    fn portrait(input: &Self::Input) -> Option<Portrait> {
        Some(input.portrait(description::<D>().roles))
    }

    fn halved(input: &Self::Input) -> Option<Self::Input> {
        description::<D>().halved(input)
    }

    fn marks(input: &Self::Input) -> Vec<(String, bool)> {
        input.marks(description::<D>().roles)
    }

    fn name_fields(input: &Self::Input) -> Option<String> {
        input.name_fields()
    }
}

/// The random cases that are run for each of the largest inputs.
pub(crate) const LARGEST_COST: u64 = 64;

/// The general shrinker, for a hand-written problem's [`Problem::reduce`].
///
/// `describe` need only describe the text that `P` prints, and give `P`'s input for it. Where it
/// cannot read this `input`, nothing is offered.
pub fn reduce<P: Problem>(
    describe: fn(&mut Source<'_>) -> Result<P::Input, Stop>,
    input: &P::Input,
    trial: &mut Trial<'_, P::Input>,
) -> ControlFlow<()> {
    let roles = survey::of_small_inputs(&Description::new(&describe, &Roles::default()));
    let description = Description::new(&describe, &roles);
    let Ok(read) = description.read(&mut Scanner::over(P::print(input).as_bytes())) else {
        return ControlFlow::Continue(());
    };
    shrink(&description, &read, &mut |candidate| trial(candidate.value))
}
