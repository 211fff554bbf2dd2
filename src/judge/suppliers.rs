//! The programs beside a description: a validator for the rules that it cannot state, and generators.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use parking_lot::Mutex;

use super::Sample;
use super::protocol::{Opinion, validation};
use super::tool::{Tool, mishap, patience};
use crate::describe::{Description, Helpers};
use crate::format::Format;
use crate::harness::Halt;
use crate::problem::{Choices, Flaw, Input, Protocol, Rules, Task};

/// Verdicts are kept on so many inputs of at most so many bytes: those are drawn again and again.
const KEPT: usize = 4096;
const KEPT_BYTES: usize = 64;

pub(crate) struct Suppliers<'a> {
    pub(super) format: &'a Format,
    validator: Option<Tool<'a>>,
    protocol: Protocol,
    generators: Vec<Tool<'a>>,
    rejected: AtomicU64,
    objections: Mutex<HashMap<String, Option<String>>>,
}

impl<'a> Suppliers<'a> {
    pub(crate) fn new(
        format: &'a Format,
        validator: Option<Tool<'a>>,
        protocol: Protocol,
        generators: Vec<Tool<'a>>,
    ) -> Self {
        let (rejected, objections) = Default::default();
        Self { format, validator, protocol, generators, rejected, objections }
    }

    /// The description, whose inputs now go through these programs.
    pub(crate) fn task(&self) -> Description<'_> {
        self.format.task().beside(self)
    }

    /// How many inputs the validator has rejected, if there is one.
    pub(super) fn rejected(&self) -> Option<u64> {
        self.validator.as_ref().map(|_| self.rejected.load(Relaxed))
    }

    fn ask(&self, validator: &Tool<'_>, input: &str) -> Result<Option<String>, Flaw> {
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
    pub(crate) fn read_sample(&self, Sample { name, input, .. }: &Sample) -> Result<Input, Flaw> {
        let input = self.format.read_verbatim(input).map_err(|error| {
            let cause = format!("it refuses the sample {name}: {error}\n{}", error.excerpt());
            Flaw::new(format!("the description {}", self.format.file), cause)
        })?;
        let Some(objection) = self.objection(input.text())? else { return Ok(input) };
        let cause = format!("it rejects the sample {name}. {objection}");
        Err(Flaw::new("the validator", cause).on(input.text()))
    }
}

impl Helpers for Suppliers<'_> {
    fn validator(&self) -> Option<&str> {
        self.validator.as_ref().map(|validator| &*validator.title)
    }

    fn objection(&self, input: &str) -> Result<Option<String>, Flaw> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let kept = || self.objections.lock();
        let known = kept().get(input).cloned();
        let objection = known.map_or_else(|| self.ask(validator, input), Ok)?;
        if input.len() <= KEPT_BYTES && kept().len() < KEPT {
            kept().insert(input.to_owned(), objection.clone());
        }
        self.rejected.fetch_add(objection.is_some().into(), Relaxed);
        Ok(objection)
    }

    fn generated(&self, choices: &mut Choices, share: u64) -> Result<Option<Input>, Flaw> {
        if self.generators.is_empty() || choices.between(1..=share) < share {
            return Ok(None);
        }
        let seed = choices.between(1..=i32::MAX as u64);
        let generator = &self.generators[seed as usize % self.generators.len()];
        let run = generator.run(&[seed.to_string().into()], b"", patience());
        let run = run.map_err(|halt| flawed(generator, halt))?;
        if !run.succeeded() {
            let cause = format!("it failed on the seed {seed}. {}", mishap(&run));
            return Err(Flaw::new(&generator.title, cause));
        }
        self.format.task().read(&run.stdout, Rules::Lenient).map(Some).map_err(|error| {
            let cause =
                format!("the description refuses what it prints for the seed {seed}: {error}");
            Flaw::new(&generator.title, cause).on(String::from_utf8_lossy(&run.stdout))
        })
    }
}

fn flawed(tool: &Tool<'_>, halt: Halt) -> Flaw {
    match halt {
        Halt::Flawed(flaw) => flaw,
        halt => Flaw::new(&tool.title, halt.to_string()),
    }
}
