//! A description, with a validator for the rules that it cannot state and a generator beside it.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};

use super::Sample;
use super::assistant::{Assistant, mishap, patience};
use super::protocol::{Opinion, validation};
use crate::format::{Format, Text};
use crate::harness::Halt;
use crate::problem::{
    Choices, Coverage, Flaw, Mark, Named, ParseError, Portrait, Protocol, Recipe, Rules, Task,
    TaskWalk, Trial, Variation,
};

/// How many inputs in a row the validator may reject.
const MOST_REJECTED: u64 = 300;

/// After this many, inputs are no longer kept small, and a generator gives every other one.
const FEW_REJECTED: u64 = 10;

/// At how many scales a recipe is tried before the validator counts as rejecting it.
const NEARBY_SCALES: u8 = 3;

/// Its verdicts are kept on so many inputs of at most so many bytes: those are drawn again and again.
const KEPT: usize = 4096;
const KEPT_BYTES: usize = 64;

/// A generator gives one input in this many.
const GENERATOR_SHARE: u64 = 3;

/// Every input that this makes has passed the validator.
pub(crate) struct Validated<'a> {
    pub(crate) format: &'a Format,
    validator: Option<Assistant<'a>>,
    protocol: Protocol,
    generators: Vec<Assistant<'a>>,
    rejected: AtomicU64,
    objections: Mutex<HashMap<String, Option<String>>>,
}

impl<'a> Validated<'a> {
    pub(crate) fn new(
        format: &'a Format,
        validator: Option<Assistant<'a>>,
        protocol: Protocol,
        generators: Vec<Assistant<'a>>,
    ) -> Self {
        Self {
            format,
            validator,
            protocol,
            generators,
            rejected: 0.into(),
            objections: Mutex::default(),
        }
    }

    pub(crate) fn bare(format: &'a Format) -> Self {
        Self::new(format, None, Protocol::default(), Vec::new())
    }

    /// What the validator says against an input, if it rejects it.
    pub(crate) fn objection(&self, input: &str) -> Result<Option<String>, Flaw> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let kept = || self.objections.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept().get(input).cloned();
        let objection = known.map_or_else(|| self.ask(validator, input), Ok)?;
        if input.len() <= KEPT_BYTES && kept().len() < KEPT {
            kept().insert(input.to_owned(), objection.clone());
        }
        self.rejected.fetch_add(objection.is_some().into(), Relaxed);
        Ok(objection)
    }

    fn ask(&self, validator: &Assistant<'_>, input: &str) -> Result<Option<String>, Flaw> {
        let run = validator.run(&[], input.as_bytes(), patience());
        match validation(self.protocol, &run.map_err(|halt| flawed(validator, halt))?) {
            Opinion::Accepts(_) => Ok(None),
            Opinion::Rejects(objection) => Ok(Some(objection)),
            Opinion::Crashes(how) | Opinion::Fails(how) => {
                Err(Flaw::new(&validator.title, how).on(input.to_owned()))
            }
        }
    }

    /// The input of a sample. It is legal by definition, so whoever refuses it is wrong.
    pub(crate) fn read_sample(&self, Sample { name, input, .. }: &Sample) -> Result<Text, Flaw> {
        let input = self.format.read_verbatim(input).map_err(|error| {
            let cause = format!("it refuses the sample {name}: {error}\n{}", error.excerpt());
            Flaw::new(format!("the description {}", self.format.file()), cause)
        })?;
        let Some(objection) = self.objection(input.text())? else { return Ok(input) };
        let cause = format!("it rejects the sample {name}. {objection}");
        Err(Flaw::new("the validator", cause).on(input.text().to_owned()))
    }

    /// One input in `share` is a generator's, unless that is above `--max`.
    fn unchecked(&self, choices: &mut Choices, share: u64) -> Result<Text, Flaw> {
        if !self.generators.is_empty() && choices.between(1..=share) == share {
            let seed = choices.between(1..=i32::MAX as u64);
            let input =
                self.generated(&self.generators[seed as usize % self.generators.len()], seed)?;
            if self.format.excess(&input).is_none() {
                return Ok(input);
            }
        }
        self.format.draw(choices)
    }

    fn generated(&self, generator: &Assistant<'_>, seed: u64) -> Result<Text, Flaw> {
        let seed = seed.to_string();
        let run = generator
            .run(&[seed.as_str().into()], b"", patience())
            .map_err(|halt| flawed(generator, halt))?;
        if !run.succeeded() {
            return Err(Flaw::new(
                &generator.title,
                format!("it failed on the seed {seed}. {}", mishap(&run)),
            ));
        }
        self.format.read(&run.stdout, Rules::Lenient).map_err(|error| {
            let cause =
                format!("the description refuses what it prints for the seed {seed}: {error}");
            Flaw::new(&generator.title, cause).on(String::from_utf8_lossy(&run.stdout).into_owned())
        })
    }

    fn if_admitted(&self, input: Option<Text>) -> Result<Option<Text>, Flaw> {
        Ok(match input {
            Some(input) if self.admits(&input)? => Some(input),
            _ => None,
        })
    }

    fn accepted(&self, inputs: Named<Text>) -> Result<Named<Text>, Flaw> {
        let mut accepted = Vec::new();
        for (name, input) in inputs {
            if self.objection(input.text())?.is_none() {
                accepted.push((name, input));
            }
        }
        Ok(accepted)
    }
}

fn flawed(assistant: &Assistant<'_>, halt: Halt) -> Flaw {
    match halt {
        Halt::Flawed(flaw) => flaw,
        halt => Flaw::new(&assistant.title, halt.to_string()),
    }
}

impl Task for Validated<'_> {
    type Input = Text;

    fn name(&self) -> &str {
        self.format.name()
    }

    fn read(&self, bytes: &[u8], rules: Rules) -> Result<Text, ParseError> {
        self.format.read(bytes, rules)
    }

    fn print(&self, input: &Text) -> String {
        self.format.print(input)
    }

    fn draw(&self, choices: &mut Choices) -> Result<Text, Flaw> {
        let mut smallest: Option<(Text, String)> = None;
        for rejected in 0..MOST_REJECTED {
            if rejected == FEW_REJECTED {
                *choices = choices.contents().within(u64::MAX);
            }
            let share = if rejected < FEW_REJECTED { GENERATOR_SHARE } else { 2 };
            let input = self.unchecked(choices, share)?;
            let Some(objection) = self.objection(input.text())? else { return Ok(input) };
            if smallest.as_ref().is_none_or(|(other, _)| input.size < other.size) {
                smallest = Some((input, objection));
            }
        }
        let title = self.validator.as_ref().map_or("the validator", |validator| &validator.title);
        let (input, objection) =
            smallest.map(|(input, objection)| (self.print(&input), objection)).unwrap_or_default();
        let cause = format!(
            "it rejected {MOST_REJECTED} inputs in a row. Narrow the description, or add a --generator.\n{objection}"
        );
        Err(Flaw::new(title, cause).on(input))
    }

    fn boundaries(&self, contents: &mut Choices) -> Result<Named<Text>, Flaw> {
        self.accepted(self.format.boundaries(contents)?)
    }

    fn pack(&self, contents: &mut Choices) -> Result<Named<Text>, Flaw> {
        self.accepted(self.format.pack(contents)?)
    }

    /// An input of a walk that the validator rejects gives way to any other.
    fn walks(&self) -> Vec<TaskWalk<'_, Text>> {
        let walks = self.format.walks().into_iter();
        walks
            .map(|walk| {
                let unchecked = Arc::clone(&walk.case);
                let case = move |number, choices: &mut Choices| {
                    let input = unchecked(number, choices)?;
                    if self.objection(input.text())?.is_none() {
                        Ok(input)
                    } else {
                        self.draw(choices)
                    }
                };
                TaskWalk { case: Arc::new(case), ..walk }
            })
            .collect()
    }

    fn reduce(&self, input: Text, trial: &mut Trial<'_, Text>) -> ControlFlow<()> {
        self.format.reduce(input, trial)
    }

    fn mutate(
        &self,
        parent: &Text,
        donor: &Text,
        variation: &Variation,
    ) -> Result<Option<Text>, Flaw> {
        self.if_admitted(self.format.mutate(parent, donor, variation)?)
    }

    fn cook(&self, recipe: &Recipe) -> Result<Option<Text>, Flaw> {
        if recipe.is_unconditional {
            return self.format.cook(recipe);
        }
        // A validator may mind just that size, as when it wants an odd one.
        let scales = if self.validator.is_some() { NEARBY_SCALES } else { 1 };
        for less in 0..scales {
            let cooked = self.format.cook(&recipe.at(recipe.scale.saturating_sub(less)))?;
            if let Some(input) = self.if_admitted(cooked)? {
                return Ok(Some(input));
            }
        }
        Ok(None)
    }

    fn portrait(&self, input: &Text) -> Option<Portrait> {
        self.format.portrait(input)
    }

    fn halved(&self, input: &Text) -> Option<Text> {
        self.if_admitted(self.format.halved(input)).ok()?
    }

    fn tally(&self, case: &Text, coverage: &mut Coverage) {
        self.format.tally(case, coverage);
    }

    fn name_fields(&self, input: &Text) -> Option<String> {
        self.format.name_fields(input)
    }

    fn mark(&self, expected: &str, actual: &str) -> Mark {
        self.format.mark(expected, actual)
    }

    fn admits(&self, input: &Text) -> Result<bool, Flaw> {
        Ok(self.format.excess(input).is_none() && self.objection(input.text())?.is_none())
    }

    fn has_conditions(&self) -> bool {
        self.validator.is_some() || self.format.has_conditions()
    }

    fn doubts(&self) -> Vec<String> {
        self.format.doubts()
    }

    fn rejected(&self) -> Option<u64> {
        self.validator.as_ref().map(|_| self.rejected.load(Relaxed))
    }

    fn is_legal(&self, input: &Text) -> bool {
        self.format.is_legal(input)
    }
}
