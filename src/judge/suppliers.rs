//! The programs beside a description, for the rules that it cannot state: a validator, generators
//! and a map.

use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use parking_lot::Mutex;

use super::protocol::{Opinion, validation};
use super::tool::{Role, Tool, mishap, patience};
use crate::describe::{Description, Helpers, Text};
use crate::format::{Format, verbatim};
use crate::harness::{Halt, fingerprint, supervise};
use crate::problem::{Choices, Flaw, Input, Protocol, Rules, Task};
use crate::program::{Limit, Run};
use crate::text::samples::Sample;

/// A validator that runs out of time on fewer bytes than this is not slow: it hangs.
const TINY_BYTES: u64 = 100;

/// So many of a validator's verdicts are kept, as some inputs are made again and again.
const KEPT_VERDICTS: usize = 1 << 14;

pub(crate) struct Suppliers<'a> {
    pub(super) format: &'a Format,
    validator: Option<Tool<'a>>,
    protocol: Protocol,
    generators: Vec<Tool<'a>>,
    map: Option<Tool<'a>>,
    rejected: AtomicU64,
    /// By the fingerprint of the input.
    objections: Mutex<HashMap<u64, Option<String>>>,
    mappings: AtomicU64,
    /// The fewest bytes about which the validator is no longer asked, as it would take too long.
    too_long: AtomicU64,
    stand_in: OnceLock<Result<Input, Flaw>>,
}

impl<'a> Suppliers<'a> {
    pub(crate) fn new(format: &'a Format, mut tools: Vec<Tool<'a>>, protocol: Protocol) -> Self {
        let [validator, map] = [Role::Validator, Role::Map]
            .map(|role| tools.extract_if(.., |it| it.role == role).next());
        let ((rejected, objections, mappings, stand_in), too_long) =
            (Default::default(), u64::MAX.into());
        Self {
            format,
            validator,
            protocol,
            generators: tools,
            map,
            rejected,
            objections,
            mappings,
            too_long,
            stand_in,
        }
    }

    /// The description, whose inputs now go through these programs.
    pub(crate) fn task(&self) -> Description<'_> {
        self.format.task().beside(self)
    }

    /// How many inputs the validator has rejected, if there is one.
    pub(super) fn rejected(&self) -> Option<u64> {
        self.validator.as_ref().map(|_| self.rejected.load(Relaxed))
    }

    fn opinion(
        &self,
        validator: &Tool<'_>,
        input: &str,
        run: &Run,
    ) -> Result<Option<String>, Flaw> {
        match validation(self.protocol, run) {
            Opinion::Accepts(_) => Ok(None),
            Opinion::Rejects(objection) => Ok(Some(objection)),
            Opinion::Crashes(how) | Opinion::Fails(how) => {
                Err(Flaw::new(&validator.title, how).on(input.to_owned()))
            }
        }
    }

    /// The input of a sample. It is legal by definition, so whoever refuses it is wrong.
    pub(crate) fn read_sample(&self, Sample { name, input, .. }: &Sample) -> Result<Input, Flaw> {
        let read = match self.map {
            Some(_) => Ok(Text::given(verbatim(input)).into()),
            None => self.format.read_verbatim(input),
        };
        let input = read.map_err(|error| {
            let cause = format!("it refuses the sample {name}: {error}\n{}", error.excerpt());
            Flaw::new(format!("the description {}", self.format.file), cause)
        })?;
        let Some(objection) = self.objection(input.text())? else {
            self.stand_in.get_or_init(|| Ok(input.clone()));
            return Ok(input);
        };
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
        self.opinion(validator, input, &ask(validator, input, patience())?)
    }

    fn screen(&self, input: &str) -> Result<Option<String>, Flaw> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let (bytes, key) = (input.len() as u64, fingerprint(input));
        let (known, too_slow) = (self.objections.lock().get(&key).cloned(), || {
            Some("It would take too long.".to_owned())
        });
        let objection = match known {
            Some(objection) => objection,
            None if bytes >= self.too_long.load(Relaxed) => too_slow(),
            None => match ask(validator, input, supervise::patience())? {
                Run { killed: Some(Limit::Time | Limit::Sleep), .. } if bytes >= TINY_BYTES => {
                    self.too_long.fetch_min(bytes / 4, Relaxed);
                    too_slow()
                }
                run => self.opinion(validator, input, &run)?,
            },
        };
        let mut kept = self.objections.lock();
        if kept.len() < KEPT_VERDICTS {
            kept.insert(key, objection.clone());
        }
        self.rejected.fetch_add(objection.is_some().into(), Relaxed);
        Ok(objection)
    }

    fn stand_in(&self) -> &OnceLock<Result<Input, Flaw>> {
        &self.stand_in
    }

    fn has_a_map(&self) -> bool {
        self.map.is_some()
    }

    fn mapped(&self, hidden: &str) -> Result<Option<Arc<String>>, Flaw> {
        let Some(map) = &self.map else { return Ok(None) };
        let blame = |cause: String| Flaw::new(&map.title, cause).on(hidden);
        let real = || match ask(map, hidden, patience())? {
            run if !run.succeeded() => {
                Err(blame(format!("it failed on this hidden input. {}", mishap(&run))))
            }
            run if run.stdout.trim_ascii().is_empty() => {
                Err(blame("it printed nothing for this hidden input".to_owned()))
            }
            run => Ok(verbatim(&run.stdout)),
        };
        let first = real()?;
        // Ever more rarely, it is asked twice.
        if (self.mappings.fetch_add(1, Relaxed) + 1).is_power_of_two() && real()? != first {
            let cause = "it printed two different inputs for this hidden one. If it needs chance, \
                describe a seed as one more field";
            return Err(blame(cause.to_owned()));
        }
        Ok(Some(first.into()))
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

fn ask(tool: &Tool<'_>, input: &str, time: Duration) -> Result<Run, Flaw> {
    tool.run(&[], input.as_bytes(), time).map_err(|halt| flawed(tool, halt))
}

fn flawed(tool: &Tool<'_>, halt: Halt) -> Flaw {
    match halt {
        Halt::Flawed(flaw) => flaw,
        halt => Flaw::new(&tool.title, halt.to_string()),
    }
}
