//! A `.format` file as the harness sees it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::error::Mistake;
use super::{Format, FormatError, Text};
use crate::describe::{LARGEST_COST, LARGEST_INPUTS, Reason, Stop};
use crate::problem::{
    Choices, Comparison, Coverage, Flaw, Mark, Named, ParseError, Portrait, Recipe, Rules, Scanner,
    Task, TaskWalk, Trial, Variation,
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
        match self.with(|it| it.cook(recipe)) {
            Err(stop) if matches!(stop.reason(), Reason::Broken { .. }) => Err(self.flaw(&stop)),
            cooked => Ok(cooked.ok()),
        }
    }

    fn portrait(&self, input: &Text) -> Option<Portrait> {
        Some(input.portrait(&self.roles))
    }

    fn halved(&self, input: &Text) -> Option<Text> {
        self.with(|it| it.halved(input))
    }

    fn tally(&self, case: &Text, coverage: &mut Coverage) {
        coverage.record_marks(case.marks(&self.roles));
    }

    fn mark(&self, expected: &str, actual: &str) -> Mark {
        Comparison::default().mark(expected, actual)
    }

    fn name_fields(&self, input: &Text) -> Option<String> {
        input.name_fields()
    }

    fn has_conditions(&self) -> bool {
        self.syntax.has_conditions
    }

    fn doubts(&self) -> Vec<String> {
        let told =
            |doubt: &Mistake| FormatError::new(&self.file, &self.text, doubt.clone()).in_brief();
        self.syntax.doubts.iter().map(told).collect()
    }

    /// A sample stays as it was written, so its spelling and its lines are not held against it.
    fn is_legal(&self, input: &Text) -> bool {
        self.read(input.text().as_bytes(), Rules::Lenient).is_ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cooked(text: &str) -> (Result<Option<Text>, Flaw>, Format) {
        let format = Format::parse("a.format", text.as_bytes()).unwrap();
        (format.cook(&Recipe::new(0, Recipe::FULL)), format)
    }

    #[test]
    fn a_mistake_that_shows_only_at_full_size_is_told() {
        let (cooked, _) = cooked("1 <= N <= 99\n0 <= A[N] <= 99 / (99 - N)");
        assert!(cooked.unwrap_err().cause.contains("division by zero"));
    }

    #[test]
    fn an_input_keeps_its_recipe_and_is_legal_by_its_text() {
        let (cooked, format) = cooked("repeat 1 to 9:\n 1 <= x <= 9");
        let input = cooked.unwrap().unwrap();
        assert!(input.portrait(&format.roles).recipe.is_some() && format.is_legal(&input));
        assert!(!format.is_legal(&input.spelled("10\n".to_owned())));
    }
}
