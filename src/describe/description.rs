//! Running a description: to read an input, to draw one, or to replay an edited record.

use std::sync::Arc;

use super::draw::{Drawer, Profile, Sizes, Style};
use super::record::{Item, Record};
use super::replay::{Effects, Fill, Replayer};
use super::source::{MOST_VALUES, Mode};
use super::stop::Reason;
use super::{Instance, Roles, Source, Stop};
use crate::problem::{Choices, ParseError, Recipe, Scanner};

/// The longest record that an instance keeps. A record is many times the size of its text, so that
/// of a large input is read when it is wanted.
const KEPT_ITEMS: usize = 20_000;

/// How often a whole input is drawn before the description counts as impossible.
const MOST_ATTEMPTS: u32 = 2000;

/// An input with more values than this is not drawn just to try a description, and if it is
/// rejected, the next is smaller.
const COSTLY: usize = 20_000;

/// How many of the largest inputs a pack has, and a search that no clock steers.
pub(crate) const LARGEST_INPUTS: u64 = 14;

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
        let recipe =
            if let Mode::Draw(it) = &mut source.mode { it.profile.recipe.take() } else { None };
        Ok(Instance {
            value,
            text,
            sites,
            size: source.values,
            record,
            recipe: recipe.map(Arc::new),
        })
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
            let sizes = Sizes::Highest;
            let profile =
                Profile { sizes, style: Some(style), ..Profile::within(size_reach, u128::MAX) };
            Ok((name, self.draw_as(profile, contents)?))
        };
        plan.into_iter().map(draw).collect()
    }

    /// The input of a recipe.
    pub(crate) fn cook(&self, recipe: &Recipe) -> Result<Instance<Value>, Stop> {
        let profile = Profile {
            recipe: Some(recipe.at(recipe.scale)),
            ..Profile::within(u64::MAX, u128::MAX)
        };
        self.draw_as(profile, &mut Choices::seeded(recipe.seed, 0))
    }

    /// A recipe at full size: the plainest, the most extreme, and from then on any.
    pub(crate) fn largest(
        &self,
        number: u64,
        choices: &mut Choices,
    ) -> Result<Instance<Value>, Stop> {
        let seed = if number <= Recipe::EXTREME {
            number
        } else {
            choices.contents().between(0..=u64::MAX)
        };
        self.cook(&Recipe::new(seed, Recipe::FULL))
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
                Ok(instance) if profile.is_unconditional() => return Ok(instance),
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
            Ok(read) if scanner.is_at_the_end() && read.text == drawn.text => {
                return Ok(Instance { recipe: drawn.recipe, ..read });
            }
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
