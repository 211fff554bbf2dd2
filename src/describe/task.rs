//! A description as the harness sees it. Every input that it makes has passed the validator.

use std::ops::ControlFlow;

use super::description::{Description, KEPT_ITEMS};
use super::{Reason, Stop, Text};
use crate::problem::{
    Choices, Coverage, Dial, FEW_TRIES, Flaw, Input, MOST_TRIES, Mark, Measurements, Named,
    ParseError, Recipe, Route, Rules, Scanner, Task, Trial, Variation, panics,
};

/// A pack has these, and so has a search that no clock steers.
const LARGEST: Route = Route { name: "largest inputs", cases: 14, cost: 64 };

/// Of a pack's largest inputs, none has this many times fewer values than another.
const LARGE_FACTOR: usize = 4;

/// After this many rejections in a row, inputs are no longer kept small, and a generator gives every other one.
const FEW_REJECTED: u64 = 10;

/// A generator gives one input in this many.
const GENERATOR_SHARE: u64 = 3;

/// At how many scales a large recipe is tried before the validator counts as rejecting it.
const NEARBY_SCALES: u8 = 3;

impl Description<'_> {
    fn validator(&self) -> Option<&str> {
        self.helpers?.validator()
    }

    fn rejection(&self, input: &str) -> Result<Option<String>, Flaw> {
        self.helpers.map_or(Ok(None), |helpers| helpers.screen(input))
    }

    /// Names a field that is above `--max`, if one is.
    pub(crate) fn excess(&self, input: &Input) -> Option<String> {
        self.script.excess(&input.get::<Text>().sites)
    }

    fn made<T>(&self, make: impl FnOnce() -> Result<T, Stop>) -> Result<T, Flaw> {
        let panicked = |message| Err(Stop::broken(0, format!("it panicked: {message}"), None));
        panics::catch(make).unwrap_or_else(panicked).map_err(|stop| self.script.flaw(&stop))
    }

    fn if_admitted(&self, input: Option<Text>) -> Result<Option<Input>, Flaw> {
        let Some(input) = input.map(|it| self.realise(it.into())).transpose()? else {
            return Ok(None);
        };
        Ok(self.admits(&input)?.then_some(input))
    }
}

impl Task for Description<'_> {
    fn name(&self) -> &str {
        self.script.name()
    }

    fn parse(&self, scanner: &mut Scanner<'_>) -> Result<Input, ParseError> {
        self.read_keeping(scanner, KEPT_ITEMS).map(Input::from)
    }

    /// A sample stays as it was written, so its spelling and its lines are not held against it.
    fn is_legal(&self, input: &Input) -> bool {
        let input = input.get::<Text>();
        input.is_given() || self.read(input.text.as_bytes(), Rules::Lenient).is_ok()
    }

    fn draw(&self, choices: &mut Choices) -> Result<Input, Flaw> {
        // The stand-in is sought first, so that a validator that takes nothing ends no run midway.
        let first = || self.try_to_draw(&mut Choices::seeded(0, 0).within(2), MOST_TRIES)?;
        let helpers = self.helpers.filter(|it| it.validator().is_some());
        let stand_in = helpers.map(|it| it.stand_in().get_or_init(first).clone()).transpose()?;
        self.try_to_draw(choices, FEW_TRIES)?.or_else(|flaw| stand_in.ok_or(flaw))
    }

    fn try_to_draw(&self, choices: &mut Choices, tries: u64) -> Result<Result<Input, Flaw>, Flaw> {
        let mut smallest: Option<(Input, String)> = None;
        for rejected in 0..tries {
            if rejected == FEW_REJECTED {
                *choices = choices.contents().within(u64::MAX);
            }
            let share = if rejected < FEW_REJECTED { GENERATOR_SHARE } else { 2 };
            let generated = self.helpers.map_or(Ok(None), |it| it.generated(choices, share))?;
            let input = match generated.filter(|input| self.excess(input).is_none()) {
                Some(input) => input,
                None => self.made(|| self.draw_any(choices))?.into(),
            };
            let input = self.realise(input)?;
            let Some(objection) = self.rejection(input.text())? else { return Ok(Ok(input)) };
            if smallest.as_ref().is_none_or(|it| input.text().len() < it.0.text().len()) {
                smallest = Some((input, objection));
            }
        }
        let (input, objection) = smallest.expect("an input was rejected");
        let cause = format!(
            "it rejected {tries} inputs in a row. Narrow the description, or add --samples to grow from, a \
             --map or a --generator.\n{objection}"
        );
        Ok(Err(Flaw::new(self.validator().unwrap_or_default(), cause).on(input.text())))
    }

    fn boundaries(&self, contents: &mut Choices) -> Result<Named, Flaw> {
        let mut inputs = Vec::new();
        for (name, input) in self.made(|| self.at_the_bounds(contents))? {
            inputs.extend(self.if_admitted(Some(input))?.map(|input| (name, input)));
        }
        Ok(inputs)
    }

    fn pack(&self, contents: &mut Choices) -> Result<Named, Flaw> {
        let mut tests = self.boundaries(contents)?;
        let mut largest = Vec::new();
        for number in 0..LARGEST.cases {
            largest.extend(self.follow_recipe(&Recipe::largest(number, contents))?);
        }
        // A recipe may keep its sizes low, or a condition may.
        let most = largest.iter().map(|it| it.get::<Text>().size).max().unwrap_or_default();
        largest.retain(|it| {
            LARGE_FACTOR * it.get::<Text>().size >= most
                && it.get::<Text>().measurements(self.roles).nears_a_bound()
        });
        tests.extend(largest.into_iter().map(|input| ("largest", input)));
        Ok(tests)
    }

    fn walks(&self) -> Vec<Route> {
        vec![LARGEST]
    }

    /// An input that the validator rejects gives way to any other.
    fn walk(&self, _index: usize, number: u64, choices: &mut Choices) -> Result<Input, Flaw> {
        self.follow_recipe(&Recipe::largest(number, choices))?
            .map_or_else(|| self.draw(choices), Ok)
    }

    fn reduce(&self, input: &Input, trial: &mut Trial<'_, Input>) -> ControlFlow<()> {
        self.shrink(input.get(), &mut |candidate| trial(candidate.into()))
    }

    fn mutate(
        &self,
        parent: &Input,
        donor: &Input,
        variation: &Variation,
    ) -> Result<Option<Input>, Flaw> {
        self.if_admitted(self.made(|| Ok(self.mutant(parent.get(), donor.get(), variation)))?)
    }

    fn tally(&self, case: &Input, coverage: &mut Coverage) {
        self.script.classify(case, coverage);
        coverage.record_marks(case.get::<Text>().marks(self.roles));
    }

    fn diagnose(&self, _input: &Input, expected: &str, actual: &str) -> (Mark, Vec<String>) {
        (self.script.mark(expected, actual), Vec::new())
    }

    fn follow_recipe(&self, recipe: &Recipe) -> Result<Option<Input>, Flaw> {
        let at = |scale: u8| {
            self.made(|| match self.follow(&recipe.at(scale)) {
                Err(stop) if matches!(stop.reason(), Reason::Broken { .. }) => Err(stop),
                followed => Ok(followed.ok()),
            })
        };
        if recipe.is_unconditional {
            return Ok(at(recipe.scale)?.map(Input::from));
        }
        // A validator may mind just that size, as when it wants an odd one.
        let is_worth_more = self.validator().is_some() && recipe.scale >= Recipe::LARGE;
        for less in 0..if is_worth_more { NEARBY_SCALES } else { 1 } {
            if let Some(input) = self.if_admitted(at(recipe.scale.saturating_sub(less))?)? {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    fn has_a_validator(&self) -> bool {
        self.validator().is_some()
    }

    fn grow(&self, parent: &Input, seed: u64) -> Result<Option<Input>, Flaw> {
        self.if_admitted(self.made(|| Ok(self.grown(parent.get(), seed)))?)
    }

    fn dial(&self, input: &Input, seed: u64) -> Option<Dial> {
        self.any_dial(input.get(), seed)
    }

    fn turn(&self, input: &Input, dial: Dial) -> Result<Option<Input>, Flaw> {
        self.if_admitted(self.made(|| Ok(self.turned(input.get(), dial)))?)
    }

    fn has_a_map(&self) -> bool {
        self.helpers.is_some_and(|it| it.has_a_map())
    }

    fn realise(&self, input: Input) -> Result<Input, Flaw> {
        let text = input.get::<Text>();
        let real = self.helpers.map_or(Ok(None), |it| it.mapped(&text.text))?;
        Ok(if real.is_some() { Text { real, ..text.clone() }.into() } else { input })
    }

    fn measurements(&self, input: &Input) -> Option<Measurements> {
        Some(input.get::<Text>().measurements(self.roles))
    }

    fn halved(&self, input: &Input) -> Option<Input> {
        self.if_admitted(self.half(input.get())).ok()?
    }

    fn name_fields(&self, input: &Input) -> Option<String> {
        input.get::<Text>().name_fields()
    }

    fn objection(&self, input: &Input, written: &str) -> Result<Option<String>, Flaw> {
        if let Some(excess) = self.excess(input) {
            return Ok(Some(excess));
        }
        let objection = self.helpers.map_or(Ok(None), |it| it.objection(written))?;
        Ok(objection.map(|said| format!("the validator rejects it\n{said}")))
    }

    fn admits(&self, input: &Input) -> Result<bool, Flaw> {
        Ok(self.excess(input).is_none() && self.rejection(input.text())?.is_none())
    }

    fn has_conditions(&self) -> bool {
        self.validator().is_some() || self.script.has_conditions()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::describe::{Roles, Script, Source, Value};

    struct Digit;

    impl Script for Digit {
        fn name(&self) -> &str {
            "digit"
        }
        fn run(&self, source: &mut Source<'_>) -> Result<Option<Value>, Stop> {
            source.number("x", 1..=9).map(|_| None)
        }
    }

    #[test]
    fn an_input_is_legal_by_its_text() {
        let roles = Roles::default();
        let task = Description::new(&Digit, &roles);
        let input = task.read(b"9", Rules::Strict).unwrap();
        assert!(task.is_legal(&input));
        assert!(!task.is_legal(&input.get::<Text>().spelled("10\n".to_owned()).into()));
    }
}
