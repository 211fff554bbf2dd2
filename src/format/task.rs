//! A `.format` file as the harness sees it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{Format, Text};
use crate::describe::{LARGEST_COST, LARGEST_INPUTS, Stop};
use crate::problem::{
    Choices, Comparison, Coverage, Flaw, Mark, Named, ParseError, Recipe, Rules, Scanner, Task,
    TaskWalk, Trial, Variation,
};

impl Format {
    fn named(&self, inputs: Result<Vec<(&'static str, Text)>, Stop>) -> Result<Named<Text>, Flaw> {
        let inputs = inputs.map_err(|stop| self.flaw(&stop))?;
        Ok(inputs.into_iter().map(|(name, input)| (name.to_owned(), input)).collect())
    }
}

impl Task for Format {
    type Input = Text;

    fn name(&self) -> &str {
        &self.name
    }

    fn read(&self, bytes: &[u8], rules: Rules) -> Result<Text, ParseError> {
        Scanner::read(bytes, rules, |scanner| self.with(|it| it.read(scanner)))
    }

    fn print(&self, input: &Text) -> String {
        input.text().to_owned()
    }

    fn draw(&self, choices: &mut Choices) -> Result<Text, Flaw> {
        self.with(|it| it.draw(choices)).map_err(|stop| self.flaw(&stop))
    }

    fn boundaries(&self, contents: &mut Choices) -> Result<Named<Text>, Flaw> {
        self.named(self.with(|it| it.boundaries(contents)))
    }

    fn pack(&self, contents: &mut Choices) -> Result<Named<Text>, Flaw> {
        self.named(self.with(|it| it.pack(contents)))
    }

    fn walks(&self) -> Vec<TaskWalk<'_, Text>> {
        let case = |number, choices: &mut Choices| {
            self.with(|it| it.largest(number, choices)).map_err(|stop| self.flaw(&stop))
        };
        vec![TaskWalk {
            name: "largest inputs",
            cases: LARGEST_INPUTS,
            cost: LARGEST_COST,
            case: Arc::new(case),
        }]
    }

    fn reduce(&self, input: Text, trial: &mut Trial<'_, Text>) -> ControlFlow<()> {
        self.with(|it| it.reduce(&input, trial))
    }

    fn mutate(
        &self,
        parent: &Text,
        donor: &Text,
        variation: &Variation,
    ) -> Result<Option<Text>, Flaw> {
        Ok(self.with(|it| it.mutate(parent, donor, variation)))
    }

    fn cook(&self, recipe: &Recipe) -> Result<Option<Text>, Flaw> {
        Ok(self.with(|it| it.cook(recipe)).ok())
    }

    fn portrait(&self, input: &Text) -> Option<(String, Option<Recipe>)> {
        Some(input.portrait(&self.roles))
    }

    fn halved(&self, input: &Text) -> Option<Text> {
        self.with(|it| it.halved(input))
    }

    fn tally(&self, case: &Text, coverage: &mut Coverage) {
        coverage.record_marks(case.marks());
    }

    fn mark(&self, expected: &str, actual: &str) -> Mark {
        Comparison::default().mark(expected, actual)
    }

    fn name_fields(&self, input: &Text) -> Option<String> {
        input.name_fields()
    }

    /// There is no way to make an input but by the description.
    fn is_legal(&self, _input: &Text) -> bool {
        true
    }
}
