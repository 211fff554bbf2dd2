//! Running a description: to read an input, to draw one, or to replay an edited record.

use std::sync::{Arc, OnceLock};

use super::draw::{Drawer, Profile};
use super::record::{Item, Record};
use super::replay::{Effects, Fill, Replayer};
use super::source::Mode;
use super::stop::{MOST_VALUES, Reason};
use super::{Roles, Site, Source, Stop, Text, Value};
use crate::problem::{
    Choices, Comparison, Coverage, Flaw, Input, Mark, ParseError, Recipe, Scanner,
};

/// The longest record that an input keeps. A record is many times the size of its text, so that
/// of a large input is read when it is wanted.
pub(super) const KEPT_ITEMS: usize = 20_000;

/// How often a whole input is drawn before the description counts as impossible.
const MOST_ATTEMPTS: u32 = 2000;

/// About as many values as can be drawn at once.
const BRIEF_WORK: usize = 2_000_000;

/// The work after which a draw gives up, if it is one that can be done without.
const HASTY_WORK: usize = 20_000;

/// An input with more values than this is not drawn just to try a description, and if it is
/// rejected, the next is smaller.
pub(crate) const COSTLY: usize = 20_000;

/// The programs beside a description, for the rules that it cannot state.
pub(crate) trait Helpers: Sync {
    /// What the validator is called, if there is one.
    fn validator(&self) -> Option<&str>;

    /// What it says against an input, if it rejects it.
    fn objection(&self, input: &str) -> Result<Option<String>, Flaw>;

    /// The same for an input that was made, and that can be done without if the validator is slow.
    fn screen(&self, input: &str) -> Result<Option<String>, Flaw>;

    /// An input that the validator takes, once one is known.
    fn stand_in(&self) -> &OnceLock<Result<Input, Flaw>>;

    fn has_a_map(&self) -> bool;

    /// The real input for a hidden one, if there is a map.
    fn mapped(&self, hidden: &str) -> Result<Option<Arc<String>>, Flaw>;

    /// A generator's input, once in `share` calls if there is any.
    fn generated(&self, choices: &mut Choices, share: u64) -> Result<Option<Input>, Flaw>;
}

/// What asks a source for the fields of an input: a `.format` file, or a function in Rust.
pub(crate) trait Script: Sync {
    fn name(&self) -> &str;

    fn run(&self, source: &mut Source<'_>) -> Result<Option<Value>, Stop>;

    /// Says who is at fault, where no input could be drawn.
    fn flaw(&self, stop: &Stop) -> Flaw {
        Flaw::new(format!("the description of {}", self.name()), stop.cause())
    }

    /// Where it has forms that a reader might mistake for each other, if it has any.
    fn ambiguity(&self) -> Option<usize> {
        None
    }

    /// Whether it is known, without drawing, that a condition rejects every input.
    fn has_a_dead_end(&self) -> bool {
        false
    }

    /// Whether a condition may reject an input that the bounds allow.
    fn has_conditions(&self) -> bool {
        true
    }

    /// Names a field that is above what the user wants to be made, if one is.
    fn excess(&self, _sites: &[Site]) -> Option<String> {
        None
    }

    /// Counts a case, by the classes that the problem has.
    fn classify(&self, _case: &Input, coverage: &mut Coverage) {
        coverage.cases += 1;
    }

    /// Where a wrong output first differs.
    fn mark(&self, expected: &str, actual: &str) -> Mark {
        Comparison::default().mark(expected, actual)
    }
}

/// A script, with all that it takes to make inputs from it.
#[derive(Clone, Copy)]
pub(crate) struct Description<'a> {
    pub(super) script: &'a dyn Script,
    pub(super) roles: &'a Roles,
    pub(super) helpers: Option<&'a dyn Helpers>,
    /// The most values that a drawn input may have.
    pub(super) most_values: usize,
    /// As [`Source::most_work`], for all attempts at one input.
    pub(super) most_work: usize,
    /// As [`Source::miniature`].
    pub(super) miniature: Option<usize>,
}

impl<'a> Description<'a> {
    pub(crate) fn new(script: &'a dyn Script, roles: &'a Roles) -> Self {
        let (most_values, most_work) = (MOST_VALUES, usize::MAX);
        Self { script, roles, helpers: None, most_values, most_work, miniature: None }
    }

    pub(crate) fn beside(self, helpers: &'a dyn Helpers) -> Self {
        Self { helpers: Some(helpers), ..self }
    }

    fn finish(&self, source: &mut Source<'_>) -> Result<Text, Stop> {
        let value = self.script.run(source)?;
        if !source.text.ends_with('\n') {
            source.text.push('\n');
        }
        let mut recipe = None;
        if let Mode::Draw(drawer) = &mut source.mode {
            recipe = drawer.told_recipe();
            source
                .sites
                .iter_mut()
                .for_each(|it| it.is_cramped = drawer.profile.ceilings.contains_key(&it.id));
        }
        let (text, sites) =
            (std::mem::take(&mut source.text).into(), source.sites.as_slice().into());
        let record =
            source.items.take().map(|items| Record { items, tokens: source.tokens }.into());

        Ok(Text {
            value,
            text,
            real: None,
            sites,
            size: source.values,
            record,
            recipe: recipe.map(Arc::new),
            growth: None,
            mutation: None,
        })
    }

    pub(super) fn read_keeping(
        &self,
        scanner: &mut Scanner<'_>,
        items: usize,
    ) -> Result<Text, ParseError> {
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
    pub(super) fn record(&self, input: &Text) -> Option<Arc<Record>> {
        let read = || self.read_keeping(&mut Scanner::over(input.text.as_bytes()), usize::MAX);
        input.record.clone().or_else(|| read().ok().filter(|_| !input.is_given())?.record)
    }

    /// The legal input nearest to these edited items, if no condition rejects it. It has its record.
    pub(super) fn replay(&self, items: &[Item], fill: Fill) -> Option<Text> {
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
        let is_legal = self.script.run(&mut source).is_ok();
        let effects = if let Mode::Replay(it) = source.mode { it.effects } else { None };
        (is_legal, effects.unwrap_or_default())
    }

    /// Where a condition defeats the kind of input that is drawn, this gives the plainest.
    pub(crate) fn draw_any(&self, choices: &mut Choices) -> Result<Text, Stop> {
        self.or_the_plainest(self.draw_as(Profile::drawn(choices, &self.roles.sizes()), choices))
    }

    pub(crate) fn cheap(&self) -> Self {
        Self { most_values: COSTLY, ..*self }
    }

    pub(crate) fn hasty(&self) -> Self {
        Self { most_work: HASTY_WORK, ..self.cheap() }
    }

    /// The input of a recipe.
    pub(super) fn follow(&self, recipe: &Recipe) -> Result<Text, Stop> {
        let profile = Profile {
            recipe: Some(recipe.at(recipe.scale)),
            ..Profile::within(u64::MAX, u128::MAX)
        };
        self.draw_as(profile, &mut Choices::seeded(recipe.seed, 0))
    }

    /// Draws until no condition rejects the input, and ever smaller while it is too large.
    pub(super) fn draw_as(
        &self,
        mut profile: Profile,
        choices: &mut Choices,
    ) -> Result<Text, Stop> {
        let (mut retries, mut most_retries, mut work, mut rejection) = (0, MOST_ATTEMPTS, 0, None);
        let mut last_values = 0;
        for _ in 0..MOST_ATTEMPTS {
            let mut attempt = profile.clone();
            // So few large inputs can be drawn that some start at each end of their numbers' range.
            if last_values > COSTLY {
                attempt.value_reach =
                    [profile.value_reach, u128::MAX, 1, u128::MAX][retries as usize % 4];
            }
            let drawer = Drawer::new(attempt, choices, self.roles, retries);
            let mut source = Source::new(Mode::Draw(drawer), KEPT_ITEMS);
            (source.most_values, source.most_work) = (self.most_values, self.most_work);
            source.miniature = self.miniature;
            let stop = match self.finish(&mut source) {
                Ok(input) if profile.is_unconditional() || self.miniature.is_some() => {
                    return Ok(input);
                }
                Ok(input) => match self.read_back(input, KEPT_ITEMS) {
                    Err(stop) if matches!(stop.reason(), Reason::TooLarge) => stop,
                    read => return read,
                },
                Err(stop) => stop,
            };
            let is_too_large = matches!(stop.reason(), Reason::TooLarge | Reason::Costly);
            // A trial that gets past a condition and is then too costly has seen all that it can.
            let is_past_a_condition = matches!(stop.reason(), Reason::Costly)
                && (1..Drawer::RETRIES_TO_DOUBLE).contains(&retries);
            let is_smallest = profile.size_reach == 0
                && (profile.value_reach == 0 && retries == 0 || is_past_a_condition);
            if is_too_large && is_smallest || !is_too_large && !stop.is_rejection() {
                return Err(stop);
            }
            if let Mode::Draw(drawer) = &source.mode
                && drawer.profile.ceilings != profile.ceilings
            {
                profile.ceilings.clone_from(&drawer.profile.ceilings);
                rejection.get_or_insert(stop);
                continue;
            }
            // Where every attempt has the same size, holding back would only keep its numbers small.
            let is_as_before = std::mem::replace(&mut last_values, source.values) == source.values;
            if is_too_large || source.values > COSTLY && !is_as_before {
                if retries > Drawer::RETRIES_TO_DOUBLE {
                    most_retries = retries / 2;
                } else {
                    profile.shrink(source.sites.iter().filter(|it| self.roles.is_a_size(it.id)));
                }
            }
            retries = if is_too_large { 0 } else { retries % most_retries + 1 };
            work += source.work;
            if work > COSTLY && stop.is_rejection() && self.script.has_a_dead_end()
                || work > BRIEF_WORK && source.values > COSTLY && self.is_hopeless(&stop)
            {
                return Err(stop);
            }
            // The first rejection is the most telling, as later ones come of drawing wildly.
            rejection = rejection.filter(Stop::is_rejection).or(Some(stop));
            if work > (3 * self.most_values).max(2 * BRIEF_WORK).min(self.most_work) {
                break;
            }
        }
        Err(rejection.unwrap_or_else(|| Stop::new(0, Reason::TooLarge)))
    }

    /// What a reader makes of an input that was made, where the two could differ.
    fn read_back(&self, drawn: Text, items: usize) -> Result<Text, Stop> {
        let Some(place) = self.script.ambiguity() else { return Ok(drawn) };
        let mut source = Source::new(Mode::Read(Scanner::over(drawn.text.as_bytes())), items);
        let fault = match self.finish(&mut source) {
            Ok(read) if read.text == drawn.text => {
                return Ok(Text { recipe: drawn.recipe, ..read });
            }
            Ok(_) => "its lines come out differently".to_owned(),
            Err(stop) if matches!(stop.reason(), Reason::Interrupted) => return Err(stop),
            // To try each form in turn is more work than to draw one.
            Err(_) if source.is_spent() => return Err(Stop::new(place, Reason::TooLarge)),
            Err(stop) => stop.cause(),
        };
        let lines: Vec<&str> = drawn.text.lines().take(6).collect();
        let start = crate::text::clip(&lines.join(" / "), 60);
        let cause = format!(
            "two forms can be mistaken for each other: the drawn input `{start}` does not read back ({fault})"
        );
        Err(Stop::broken(place, cause, None))
    }
}
