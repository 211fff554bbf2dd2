//! A problem as a value: what the search, the shrinker, the store and the reports work on.

use std::any::Any;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::{
    Choices, Coverage, Dial, Flaw, Mark, Measurements, ParseError, Recipe, Rules, Scanner,
    Variation,
};

/// Runs one candidate of shrinking, and says whether it still fails. It breaks when it is time to
/// stop.
pub type Trial<'a, Input> = dyn FnMut(Input) -> ControlFlow<(), bool> + 'a;

/// An input of any problem. Only its own task knows more of it than its text.
pub(crate) type Input = Arc<dyn Content>;

pub(crate) trait Content: Any + Send + Sync {
    /// The judge's text.
    fn text(&self) -> &str;

    /// What a map has made that from, if it comes from one.
    fn hidden(&self) -> Option<&str> {
        None
    }
}

impl dyn Content {
    pub(crate) fn get<T: Content>(&self) -> &T {
        (self as &dyn Any).downcast_ref().expect("a task gets only inputs of its own")
    }
}

impl fmt::Debug for dyn Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

/// Inputs, each with a name that says what it tests.
pub(crate) type Named = Vec<(&'static str, Input)>;

/// How many inputs in a row a validator may reject: in a search, which has other ways, and at all.
pub(crate) const FEW_TRIES: u64 = 30;
pub(crate) const MOST_TRIES: u64 = 300;

/// What a plan needs to know of a [`Walk`](super::Walk).
#[derive(Clone, Copy)]
pub(crate) struct Route {
    pub(crate) name: &'static str,
    pub(crate) cases: u64,
    pub(crate) cost: u64,
}

/// The inputs of a problem. A description is one, and so is the adapter of a hand-written problem.
/// It knows no answers: those are the business of whatever tests them.
pub(crate) trait Task: Sync {
    fn name(&self) -> &str;

    fn parse(&self, scanner: &mut Scanner<'_>) -> Result<Input, ParseError>;

    /// Reads a whole file.
    fn read(&self, bytes: &[u8], rules: Rules) -> Result<Input, ParseError> {
        Scanner::read(bytes, rules, |scanner| self.parse(scanner))
    }

    /// Whether the statement allows this input.
    fn is_legal(&self, input: &Input) -> bool;

    /// Makes an input of one case.
    fn draw(&self, choices: &mut Choices) -> Result<Input, Flaw>;

    /// The same, or else the complaint that a validator has rejected so many `tries` in a row. Where
    /// that happens to [`draw`](Self::draw), an input that it has taken before stands in.
    fn try_to_draw(&self, choices: &mut Choices, _tries: u64) -> Result<Result<Input, Flaw>, Flaw> {
        self.draw(choices).map(Ok)
    }

    fn boundaries(&self, contents: &mut Choices) -> Result<Named, Flaw>;

    /// The planned part of a test pack.
    fn pack(&self, contents: &mut Choices) -> Result<Named, Flaw>;

    fn walks(&self) -> Vec<Route>;

    /// The case with this `number` of the walk with this `index`.
    fn walk(&self, index: usize, number: u64, choices: &mut Choices) -> Result<Input, Flaw>;

    /// Offers smaller and smaller inputs to `trial`, until none that it can think of fails.
    fn reduce(&self, input: &Input, trial: &mut Trial<'_, Input>) -> ControlFlow<()>;

    /// A legal input that is like `parent`, and may hold parts of `donor`. It may find none.
    fn mutate(
        &self,
        parent: &Input,
        donor: &Input,
        variation: &Variation,
    ) -> Result<Option<Input>, Flaw>;

    /// Counts what an input of one case reaches.
    fn tally(&self, case: &Input, coverage: &mut Coverage);

    /// Where an `actual` output first differs from the `expected` one, and facts about it.
    fn diagnose(&self, input: &Input, expected: &str, actual: &str) -> (Mark, Vec<String>);

    /// The most cases that [`join`](Self::join) puts into one input.
    fn batch(&self) -> u64 {
        1
    }

    fn join(&self, first: Input, _others: Vec<Input>) -> Input {
        first
    }

    fn split(&self, input: &Input) -> Vec<Input> {
        vec![input.clone()]
    }

    /// The input of a recipe, if one is legal. From here on, only a description has anything to say.
    fn follow_recipe(&self, _recipe: &Recipe) -> Result<Option<Input>, Flaw> {
        Ok(None)
    }

    fn has_a_validator(&self) -> bool {
        false
    }

    /// A legal input that is like `parent` and about twice as large, if it finds one.
    fn grow(&self, _parent: &Input, _seed: u64) -> Result<Option<Input>, Flaw> {
        Ok(None)
    }

    /// One of an input's numbers, if any has a wide range and counts nothing.
    fn dial(&self, _input: &Input, _seed: u64) -> Option<Dial> {
        None
    }

    /// The same input with the number that `dial` has, if that is legal.
    fn turn(&self, _input: &Input, _dial: Dial) -> Result<Option<Input>, Flaw> {
        Ok(None)
    }

    /// Whether it describes hidden inputs, from which a map makes the real ones.
    fn has_a_map(&self) -> bool {
        false
    }

    /// The real input for one that was parsed, or offered by [`reduce`](Self::reduce).
    fn realise(&self, input: Input) -> Result<Input, Flaw> {
        Ok(input)
    }

    fn measurements(&self, _input: &Input) -> Option<Measurements> {
        None
    }

    /// The same kind of input, about half as large.
    fn halved(&self, _input: &Input) -> Option<Input> {
        None
    }

    /// A line that gives the names and values of an input's fields.
    fn name_fields(&self, _input: &Input) -> Option<String> {
        None
    }

    /// What a validator or `--max` has against a legal input, which is `written` so.
    fn objection(&self, _input: &Input, _written: &str) -> Result<Option<String>, Flaw> {
        Ok(None)
    }

    /// Whether they are known to have nothing against one that was made.
    fn admits(&self, _input: &Input) -> Result<bool, Flaw> {
        Ok(true)
    }

    /// Whether a validator or a condition may reject an input that its bounds allow.
    fn has_conditions(&self) -> bool {
        false
    }
}
