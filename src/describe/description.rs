//! Running a description: to read an input, to draw one, or to replay an edited record.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::draw::{Drawer, Profile, Sizes};
use super::field::{Site, shown};
use super::record::{Item, Record};
use super::replay::{Effects, Replayer};
use super::source::{MOST_VALUES, Mode};
use super::stop::Reason;
use super::style::Style;
use super::{Source, Stop, survey};
use crate::problem::{Choices, ParseError, Scanner};
use crate::text::Count;

/// How often a whole input is drawn before the description counts as impossible.
const MOST_ATTEMPTS: u32 = 2000;

/// An input with more values than this is not drawn just to try a description, and if it is
/// rejected, the next is smaller.
const COSTLY: usize = 20_000;

/// The number of inputs that [`Description::largest`] can draw.
pub(crate) const LARGEST_INPUTS: u64 = 14;

/// A legal input of a described problem. It dereferences to what the description gave.
#[derive(Clone, Debug)]
pub struct Instance<Value> {
    /// What the description gave.
    pub value: Value,
    pub(crate) text: Arc<String>,
    pub(crate) sites: Arc<[Site]>,
    /// Its numbers, letters and rounds.
    pub(crate) size: usize,
}

impl<Value> std::ops::Deref for Instance<Value> {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.value
    }
}

impl<Value> Instance<Value> {
    /// The judge's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Each bound and branch that it could reach, and whether it does.
    pub(crate) fn marks(&self) -> Vec<(String, bool)> {
        self.sites.iter().flat_map(Site::marks).collect()
    }
}

type Run<'a, Value> = &'a (dyn Fn(&mut Source<'_>) -> Result<Value, Stop> + Sync);

pub(crate) struct Description<'a, Value> {
    pub(crate) run: Run<'a, Value>,
    /// The names of its sizes, once a survey has found them.
    pub(crate) sizes: &'a OnceLock<BTreeSet<String>>,
    /// Where it has forms that a reader might mistake for each other, if it has any.
    pub(crate) ambiguity: Option<usize>,
    /// The most values that a drawn input may have.
    pub(crate) most_values: usize,
}

impl<Value> Description<'_, Value> {
    fn finish(&self, source: &mut Source<'_>) -> Result<Instance<Value>, Stop> {
        let value = (self.run)(source)?;
        if !source.text.ends_with('\n') {
            source.text.push('\n');
        }
        let (text, sites) =
            (std::mem::take(&mut source.text).into(), source.sites.as_slice().into());
        Ok(Instance { value, text, sites, size: source.values })
    }

    pub(crate) fn read(&self, scanner: &mut Scanner<'_>) -> Result<Instance<Value>, ParseError> {
        let mut source = Source::new(Mode::Read(scanner.fork()), false, &[]);
        let read = self.finish(&mut source);
        if let Mode::Read(advanced) = source.mode {
            *scanner = advanced;
        }
        read.map_err(|stop| match stop.reason() {
            Reason::Unreadable(error) => error.clone(),
            reason => scanner.reject(format_args!(
                "an input that the description can follow ({})",
                cause(reason)
            )),
        })
    }

    /// The record of a text that this description has printed.
    pub(super) fn record(
        &self,
        text: &str,
        names: &[String],
    ) -> Result<(Instance<Value>, Record), Stop> {
        let mut source = Source::new(Mode::Read(Scanner::over(text.as_bytes())), true, names);
        let instance = self.finish(&mut source)?;
        match &source.mode {
            Mode::Read(scanner) if !scanner.is_at_the_end() || instance.text() != text => {
                Err(scanner.reject("the same lines as were drawn").into())
            }
            _ => Ok((instance, source.take_record())),
        }
    }

    /// The legal input nearest to these items, if no condition rejects it.
    pub(super) fn replay(
        &self,
        items: &[Item],
        names: &[String],
    ) -> Option<(Instance<Value>, Record)> {
        let is_read_back = self.ambiguity.is_some();
        let mut source = Source::new(Mode::Replay(Replayer::new(items)), !is_read_back, names);
        let instance = self.finish(&mut source).ok()?;
        if is_read_back {
            self.record(&instance.text, names).ok()
        } else {
            Some((instance, source.take_record()))
        }
    }

    /// Whether these items can be replayed, and how that departs from them.
    pub(super) fn effects(&self, items: &[Item], names: &[String]) -> (bool, Effects) {
        let mut source = Source::new(Mode::Replay(Replayer::new(items)), false, names);
        let is_legal = (self.run)(&mut source).is_ok();
        match source.mode {
            Mode::Replay(replayer) => (is_legal, replayer.effects),
            _ => (is_legal, Effects::default()),
        }
    }

    pub(crate) fn draw(&self, choices: &mut Choices) -> Result<Instance<Value>, Stop> {
        let names = self.size_names()?;
        self.draw_as(Profile::drawn(choices, names), choices, names)
    }

    pub(super) fn size_names(&self) -> Result<&BTreeSet<String>, Stop> {
        match self.sizes.get() {
            Some(names) => Ok(names),
            None => survey::size_names(&self.cheap()).map(|names| self.sizes.get_or_init(|| names)),
        }
    }

    fn cheap(&self) -> Self {
        Self { most_values: COSTLY, ..*self }
    }

    /// Draws a few small inputs, so that most mistakes show before any search.
    pub(crate) fn try_out(&self) -> Result<(), Stop> {
        match self.cheap().boundaries(&mut Choices::seeded(0, 0).contents()) {
            Err(stop) if !matches!(stop.reason(), Reason::Costly) => Err(stop),
            _ => Ok(()),
        }
    }

    /// Small inputs with every value at one of its bounds.
    pub(crate) fn boundaries(
        &self,
        contents: &mut Choices,
    ) -> Result<Vec<(&'static str, Instance<Value>)>, Stop> {
        let plan = [
            ("simplest", 0, Style::Simplest),
            ("smallest-lowest", 0, Style::Lowest),
            ("smallest-highest", 0, Style::Highest),
            ("tiny-simplest", 1, Style::Simplest),
            ("tiny-edges", 2, Style::Edges),
            ("small-lowest", 4, Style::Lowest),
            ("small-highest", 4, Style::Highest),
        ];
        let draw = |(name, size_reach, style)| {
            let sizes = Sizes::Highest { but: None };
            let profile = Profile {
                size_reach,
                value_reach: u128::MAX,
                sizes,
                style: Some(style),
                shape: None,
            };
            Ok((name, self.draw_as(profile, contents, self.size_names()?)?))
        };
        plan.into_iter().map(draw).collect()
    }

    /// One of the inputs whose sizes are at their bounds: all of them, or all but one.
    pub(crate) fn largest(
        &self,
        number: u64,
        choices: &mut Choices,
    ) -> Result<Instance<Value>, Stop> {
        const STYLES: [Style; 7] = [
            Style::Even,
            Style::Highest,
            Style::Lowest,
            Style::Rising,
            Style::NearTop,
            Style::Edges,
            Style::Falling,
        ];
        let (names, number) = (self.size_names()?, number as usize);
        // With a cap on a sum, only a small count of cases leaves room for a large case.
        let but = (number % 2 == 1 && names.len() > 1)
            .then(|| names.iter().nth(number / 2 % names.len()));
        let profile = Profile {
            size_reach: u64::MAX,
            value_reach: u128::MAX,
            sizes: Sizes::Highest { but: but.flatten().cloned() },
            style: Some(STYLES[number % STYLES.len()]),
            shape: Some(number),
        };
        self.draw_as(profile, choices, names)
    }

    /// The boundaries, and then the largest inputs.
    pub(crate) fn pack(
        &self,
        contents: &mut Choices,
    ) -> Result<Vec<(&'static str, Instance<Value>)>, Stop> {
        let mut tests = self.boundaries(contents)?;
        for number in 0..LARGEST_INPUTS {
            tests.push(("largest", self.largest(number, contents)?));
        }
        Ok(tests)
    }

    /// Draws until no condition rejects the input, and ever smaller while it is too large.
    pub(super) fn draw_as(
        &self,
        mut profile: Profile,
        choices: &mut Choices,
        sizes: &BTreeSet<String>,
    ) -> Result<Instance<Value>, Stop> {
        let (mut retries, mut most_retries, mut work, mut rejection) = (0, MOST_ATTEMPTS, 0, None);
        for _ in 0..MOST_ATTEMPTS {
            let drawer = Drawer::new(profile.clone(), choices, sizes, retries);
            let mut source = Source::new(Mode::Draw(drawer), false, &[]);
            source.most_values = self.most_values;
            let stop = match self.finish(&mut source) {
                Ok(instance) if self.ambiguity.is_some() => {
                    return self.read_back(&instance);
                }
                Ok(instance) => return Ok(instance),
                Err(stop) => stop,
            };
            let is_too_large = matches!(stop.reason(), Reason::TooLarge | Reason::Costly);
            let is_smallest = profile.size_reach == 0 && profile.value_reach == 0 && retries == 0;
            if is_too_large && is_smallest || !is_too_large && !stop.is_rejection() {
                return Err(stop);
            }
            if is_too_large || source.values > COSTLY {
                if retries > Drawer::RETRIES_TO_DOUBLE {
                    most_retries = retries / 2;
                } else {
                    profile.shrink(source.sites.iter().filter(|it| {
                        sizes.contains(&it.name) || survey::is_a_hidden_size(&it.name)
                    }));
                }
            }
            retries = if is_too_large { 0 } else { retries % most_retries + 1 };
            // The first rejection is the most telling, as later ones come of drawing wildly.
            rejection = rejection.filter(Stop::is_rejection).or(Some(stop));
            work += source.work;
            if work > 3 * MOST_VALUES {
                break;
            }
        }
        Err(rejection.unwrap_or_else(|| Stop::new(0, Reason::TooLarge)))
    }

    fn read_back(&self, drawn: &Instance<Value>) -> Result<Instance<Value>, Stop> {
        let mut scanner = Scanner::over(drawn.text.as_bytes());
        let fault = match self.read(&mut scanner) {
            Ok(read) if scanner.is_at_the_end() && read.text == drawn.text => return Ok(read),
            Ok(_) => "its lines come out differently".to_owned(),
            Err(error) => error.to_string(),
        };
        let lines: Vec<&str> = drawn.text.lines().take(6).collect();
        let start = crate::text::clip(&lines.join(" / "), 60);
        let cause = format!(
            "two forms can be mistaken for each other: the drawn input `{start}` does not read back ({fault})"
        );
        Err(Stop::new(self.ambiguity.unwrap_or_default(), Reason::Broken(cause)))
    }

    /// A line that gives each field of a small input with its values.
    pub(crate) fn name_fields(&self, instance: &Instance<Value>) -> Option<String> {
        const MOST_SHOWN: usize = 8;
        let (read, record) =
            (instance.size < 1000).then(|| self.record(&instance.text, &[]).ok())??;
        let is_number = |site: &Site| site.reach.times > 0 && !site.name.contains(' ');
        let numbers = (0..).zip(read.sites.iter()).filter(|(_, site)| is_number(site));
        let fields = numbers.map(|(index, site): (u32, &Site)| {
            let own = record.values().filter(|(_, value)| value.site == index);
            let mut values: Vec<String> =
                own.map(|(_, it)| shown(it.number, site.reach.places).to_string()).collect();
            if values.len() > MOST_SHOWN {
                values.splice(MOST_SHOWN - 2.., ["…".to_owned()]);
            }
            format!("{} = {}", site.name, values.join(" "))
        });
        let fields: Vec<String> = fields.collect();
        (!fields.is_empty()).then(|| format!("Here {}.", fields.join(", ")))
    }
}

/// Why no input could be drawn.
pub(crate) fn cause(reason: &Reason) -> String {
    match reason {
        Reason::Rejected(expected) => {
            format!("no input can be drawn, or almost none: each attempt needed {expected}")
        }
        Reason::TooLarge | Reason::Costly => {
            format!("even its smallest input has more than {} values", Count(MOST_VALUES as u64))
        }
        Reason::Broken(cause) => cause.clone(),
        Reason::Unreadable(error) => error.to_string(),
    }
}
