//! Running a description: to read an input, to draw one, or to replay an edited record.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draw::{Drawer, Profile, Sizes};
use super::field::{Site, shown};
use super::record::{Item, Record};
use super::replay::{Effects, Fill, Replayer};
use super::source::{MOST_VALUES, Mode};
use super::stop::Reason;
use super::style::Style;
use super::{Roles, Source, Stop};
use crate::problem::{Choices, ParseError, Scanner};

/// The longest record that an instance keeps. A record is many times the size of its text, so that
/// of a large input is read when it is wanted.
const KEPT_ITEMS: usize = 20_000;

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
    pub(super) record: Option<Arc<Record>>,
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

    /// The same input, as it was written.
    pub(crate) fn spelled(self, text: String) -> Self {
        Self { text: text.into(), ..self }
    }

    /// A line that gives each field of a small input with its values.
    pub(crate) fn name_fields(&self) -> Option<String> {
        const MOST_SHOWN: usize = 8;
        let values = self.record.as_ref().filter(|_| self.size < 1000)?.by_site();
        let numbers =
            self.sites.iter().filter(|site| site.reach.times > 0 && !site.id.is_a_length());
        let fields = numbers.filter_map(|site| {
            let own = values.get(&site.id)?.iter();
            let mut values: Vec<String> =
                own.map(|(_, it)| shown(it.number, site.reach.places).to_string()).collect();
            if values.len() > MOST_SHOWN {
                values.splice(MOST_SHOWN - 2.., ["…".to_owned()]);
            }
            Some(format!("{} = {}", site.name, values.join(" ")))
        });
        let fields: Vec<String> = fields.collect();
        (!fields.is_empty()).then(|| format!("Here {}.", fields.join(", ")))
    }

    /// Each bound and branch that it could reach, and whether it does.
    pub(crate) fn marks(&self) -> Vec<(String, bool)> {
        let mut marks = BTreeMap::new();
        for (name, is_reached) in self.sites.iter().flat_map(Site::marks) {
            *marks.entry(name).or_default() |= is_reached;
        }
        marks.into_iter().collect()
    }
}

type Run<'a, Value> = &'a (dyn Fn(&mut Source<'_>) -> Result<Value, Stop> + Sync);

pub(crate) struct Description<'a, Value> {
    pub(crate) run: Run<'a, Value>,
    pub(crate) roles: &'a Roles,
    /// Where it has forms that a reader might mistake for each other, if it has any.
    pub(crate) ambiguity: Option<usize>,
    /// The most values that a drawn input may have.
    pub(crate) most_values: usize,
}

impl<'a, Value> Description<'a, Value> {
    pub(crate) fn new(run: Run<'a, Value>, roles: &'a Roles) -> Self {
        Self { run, roles, ambiguity: None, most_values: MOST_VALUES }
    }

    fn finish(&self, source: &mut Source<'_>) -> Result<Instance<Value>, Stop> {
        let value = (self.run)(source)?;
        if !source.text.ends_with('\n') {
            source.text.push('\n');
        }
        let (text, sites) =
            (std::mem::take(&mut source.text).into(), source.sites.as_slice().into());
        let record =
            source.items.take().map(|items| Record { items, tokens: source.tokens }.into());
        Ok(Instance { value, text, sites, size: source.values, record })
    }

    pub(crate) fn read(&self, scanner: &mut Scanner<'_>) -> Result<Instance<Value>, ParseError> {
        self.read_keeping(scanner, KEPT_ITEMS)
    }

    fn read_keeping(
        &self,
        scanner: &mut Scanner<'_>,
        items: usize,
    ) -> Result<Instance<Value>, ParseError> {
        let mut source = Source::new(Mode::Read(scanner.fork()), items);
        let read = self.finish(&mut source);
        if let Mode::Read(advanced) = source.mode {
            *scanner = advanced;
        }
        read.map_err(|stop| match stop.reason() {
            Reason::Unreadable(error) => error.clone(),
            _ => scanner.reject(format_args!(
                "an input that the description can follow ({})",
                stop.cause()
            )),
        })
    }

    /// The record of an input, however large.
    pub(super) fn record(&self, input: &Instance<Value>) -> Option<Arc<Record>> {
        let read = || self.read_keeping(&mut Scanner::over(input.text.as_bytes()), usize::MAX);
        input.record.clone().or_else(|| read().ok()?.record)
    }

    /// The legal input nearest to these edited items, if no condition rejects it. It has its record.
    pub(super) fn replay(&self, items: &[Item], fill: Fill) -> Option<Instance<Value>> {
        let mut source = Source::new(Mode::Replay(Replayer::new(items, fill)), usize::MAX);
        source.most_values = self.most_values;
        let made = self.finish(&mut source).ok()?;
        self.read_back(made, usize::MAX).ok()
    }

    /// Whether these items can be replayed, and how that departs from them.
    pub(super) fn effects(&self, items: &[Item]) -> (bool, Effects) {
        let mut replayer = Replayer::new(items, Fill::Smallest);
        replayer.effects = Some(Effects::default());
        let mut source = Source::new(Mode::Replay(replayer), 0);
        let is_legal = (self.run)(&mut source).is_ok();
        let effects = if let Mode::Replay(it) = source.mode { it.effects } else { None };
        (is_legal, effects.unwrap_or_default())
    }

    pub(crate) fn draw(&self, choices: &mut Choices) -> Result<Instance<Value>, Stop> {
        self.draw_as(Profile::drawn(choices, &self.roles.sizes()), choices)
    }

    pub(super) fn cheap(&self) -> Self {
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
            let profile =
                Profile { sizes, style: Some(style), ..Profile::within(size_reach, u128::MAX) };
            Ok((name, self.draw_as(profile, contents)?))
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
        let (names, number) = (self.roles.sizes(), number as usize);
        // With a cap on a sum, only a small count of cases leaves room for a large case.
        let but = (number % 2 == 1 && names.len() > 1).then(|| names[number / 2 % names.len()]);
        let profile = Profile {
            size_reach: u64::MAX,
            value_reach: u128::MAX,
            sizes: Sizes::Highest { but },
            style: Some(STYLES[number % STYLES.len()]),
            shape: Some(number),
        };
        self.draw_as(profile, choices)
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
    ) -> Result<Instance<Value>, Stop> {
        let (mut retries, mut most_retries, mut work, mut rejection) = (0, MOST_ATTEMPTS, 0, None);
        for _ in 0..MOST_ATTEMPTS {
            let drawer = Drawer::new(profile.clone(), choices, self.roles, retries);
            let mut source = Source::new(Mode::Draw(drawer), KEPT_ITEMS);
            source.most_values = self.most_values;
            let stop = match self.finish(&mut source) {
                Ok(instance) => return self.read_back(instance, KEPT_ITEMS),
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
                    profile.shrink(source.sites.iter().filter(|it| self.roles.is_a_size(it.id)));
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

    /// What a reader makes of an input that was made, where the two could differ.
    fn read_back(&self, drawn: Instance<Value>, items: usize) -> Result<Instance<Value>, Stop> {
        let Some(place) = self.ambiguity else { return Ok(drawn) };
        let mut scanner = Scanner::over(drawn.text.as_bytes());
        let fault = match self.read_keeping(&mut scanner, items) {
            Ok(read) if scanner.is_at_the_end() && read.text == drawn.text => return Ok(read),
            Ok(_) => "its lines come out differently".to_owned(),
            Err(error) => error.to_string(),
        };
        let lines: Vec<&str> = drawn.text.lines().take(6).collect();
        let start = crate::text::clip(&lines.join(" / "), 60);
        let cause = format!(
            "two forms can be mistaken for each other: the drawn input `{start}` does not read back ({fault})"
        );
        Err(Stop::broken(place, cause, None))
    }
}
