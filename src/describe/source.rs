//! The source of fields, which reads, draws or replays them, and writes the text as it goes.

use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use super::draw::Drawer;
use super::field::{Field, Site};
use super::record::{Group, Item, Value, saturated};
use super::replay::Replayer;
use super::retries::Scan;
use super::stop::{INTERRUPTION, MOST_VALUES, Reason, Stop};
use super::{Domain, Id};
use crate::problem::Scanner;
use crate::text::Count;

/// How deeply repeats and parts may nest.
pub(super) const MOST_DEPTH: usize = 200;

/// The most that is drawn for each value that is kept, beyond an allowance for small inputs.
pub(super) const WORK_PER_VALUE: usize = 10;

/// Gives a description one field after another.
///
/// It reads them from judge text, draws them, or replays them from an edited record. A description
/// cannot tell which, so its parser, generator and shrinker cannot disagree.
pub struct Source<'a> {
    pub(super) mode: Mode<'a>,
    /// All that has been printed.
    pub(crate) text: String,
    /// What was asked and answered, until that is more than `most_items`.
    pub(super) items: Option<Vec<Item>>,
    most_items: usize,
    pub(crate) sites: Vec<Site>,
    last_site: usize,
    pub(super) tokens: usize,
    /// The numbers, letters and rounds so far.
    pub(super) values: usize,
    pub(super) most_values: usize,
    /// The place of the one condition that counts, in a trial whose lists are cut short.
    pub(crate) miniature: Option<usize>,
    /// The values so far, with those that were drawn and then rejected.
    pub(super) work: usize,
    /// Beyond this, no piece is tried again.
    pub(super) most_work: usize,
    /// For each open repeat: the round at hand, from 0, and the number of rounds.
    pub(super) rounds: Vec<(usize, usize)>,
    pub(super) depth: usize,
    /// The number of values when the outermost open part began.
    pub(super) part_start: Option<usize>,
    pub(super) has_free_lines: bool,
    /// What moves every number, while a condition is looked for.
    pub(super) scan: Option<Scan>,
    /// Where in its own text a description is, for its errors.
    pub(crate) place: usize,
}

#[expect(clippy::large_enum_variant, reason = "a source has only one, and reads it for each value")]
pub(super) enum Mode<'a> {
    Read(Scanner<'a>),
    Draw(Drawer<'a>),
    Replay(Replayer<'a>),
}

/// A moment to which a source can go back.
pub(super) struct Mark {
    pub(super) text: usize,
    items: usize,
    counts: (usize, usize),
    nesting: (usize, usize),
    /// How far a replay had come.
    replayed: (usize, usize),
    sites: Vec<super::field::Reach>,
}

impl<'a> Source<'a> {
    pub(super) fn new(mode: Mode<'a>, most_items: usize) -> Self {
        Self {
            mode,
            text: String::new(),
            items: (most_items > 0).then(Vec::new),
            most_items,
            sites: Vec::new(),
            last_site: 0,
            tokens: 0,
            values: 0,
            most_values: MOST_VALUES,
            miniature: None,
            work: 0,
            most_work: usize::MAX,
            rounds: Vec::new(),
            depth: 0,
            part_start: None,
            has_free_lines: false,
            scan: None,
            place: 0,
        }
    }

    pub(crate) fn is_reading(&self) -> bool {
        matches!(self.mode, Mode::Read(_))
    }

    /// Whether fields are to be made so that sums and counts come out right.
    pub(crate) fn is_steered(&self) -> bool {
        !self.is_reading() && self.miniature.is_none()
    }

    /// Whether it is reading, and this holds of the text ahead.
    pub(crate) fn is_ahead(&self, holds: impl FnOnce(&Scanner<'_>) -> bool) -> bool {
        if let Mode::Read(scanner) = &self.mode { holds(scanner) } else { false }
    }

    /// The index of a field among the sites. Fields tend to come in the same order again.
    #[inline]
    pub(super) fn site(&mut self, id: Id, name: &str) -> u32 {
        let expected = self.sites.get(self.last_site).map_or(0, |last| last.successor);
        let is_expected = self.sites.get(expected).is_some_and(|site| site.id == id);
        self.last_site = if is_expected { expected } else { self.look_up(id, name) };
        self.last_site as u32
    }

    #[inline(never)]
    fn look_up(&mut self, id: Id, name: &str) -> usize {
        let mut order = (self.last_site..self.sites.len()).chain(0..self.last_site);
        let site = order.find(|&site| self.sites[site].id == id).unwrap_or_else(|| {
            let is_in_a_repeat = !self.rounds.is_empty();
            self.sites.push(Site { id, name: name.to_owned(), is_in_a_repeat, ..Site::default() });
            self.sites.len() - 1
        });
        self.sites[self.last_site].successor = site;
        site
    }

    /// A number for the field at `site`: from the text, or else within what is allowed. It is not
    /// yet [`put`](Self::put), so a rule may still move it.
    #[inline(always)]
    pub(super) fn wish(&mut self, site: u32, field: &Field<'_>) -> Result<i128, Stop> {
        let (low, high) = if self.is_reading() { field.range } else { field.allowed };
        if low > high {
            return Err(self.reject(field.emptiness()));
        }
        let number = match &mut self.mode {
            Mode::Read(scanner) => Some(field.read(scanner)?),
            Mode::Draw(drawer) => {
                let (named, likely) =
                    ((site as usize, field.id, field.name), drawer.likely_part(field));
                let mut draw = |range| drawer.number(named, range, &self.rounds);
                if matches!(field.domain, Domain::All) && self.scan.is_none() {
                    return Ok(draw(likely));
                }
                field
                    .domain
                    .choose(likely, draw)
                    .or_else(|| field.domain.nearest((low, high), likely.0))
            }
            Mode::Replay(replayer) => field
                .domain
                .nearest((low, high), replayer.take(field.id, field.range).clamp(low, high)),
        };
        let number = match &mut self.scan {
            Some(scan) => number.and_then(|it| scan.turn(field, it)),
            None => number,
        };
        number.ok_or_else(|| self.reject(field.emptiness()))
    }

    /// Makes `number` the value of the field at `site`, and prints it.
    #[inline(always)]
    pub(super) fn put(&mut self, site: u32, field: &Field<'_>, number: i128) -> Result<i128, Stop> {
        self.start_token();
        field.print(number, &mut self.text);
        if let Mode::Draw(drawer) = &mut self.mode {
            drawer.settle(site as usize, number);
        }
        self.sites[site as usize].see(number, field.range, field.places);
        self.note(site, number, field.range)?;
        Ok(number)
    }

    /// Records a number, which need not be in the text.
    #[inline]
    pub(super) fn note(
        &mut self,
        site: u32,
        number: i128,
        (low, high): (i128, i128),
    ) -> Result<(), Stop> {
        if let Some(items) = &mut self.items {
            let (site, low, high) = (self.sites[site as usize].id, saturated(low), saturated(high));
            items.push(Item::Value(Value { number, site, low, high }));
            if items.len() > self.most_items {
                self.items = None;
            }
        }
        self.spend(1)
    }

    #[inline]
    pub(crate) fn spend(&mut self, values: usize) -> Result<(), Stop> {
        self.values = self.values.saturating_add(values);
        self.toil(values)
    }

    /// Counts work that leaves no values.
    #[inline]
    pub(crate) fn toil(&mut self, work: usize) -> Result<(), Stop> {
        self.work = self.work.saturating_add(work.min(MOST_VALUES));
        if self.is_spent() { Err(self.beyond_its_share()) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn is_spent(&self) -> bool {
        self.values > self.most_values || self.work > WORK_PER_VALUE * MOST_VALUES
    }

    #[cold]
    pub(super) fn beyond_its_share(&self) -> Stop {
        if self.most_values < MOST_VALUES {
            Stop::new(self.place, Reason::Costly)
        } else {
            self.too_large()
        }
    }

    pub(super) fn too_large(&self) -> Stop {
        match &self.mode {
            Mode::Read(scanner) => scanner
                .reject(format!("at most {} values in all", Count(MOST_VALUES as u64)))
                .into(),
            _ => Stop::new(self.place, Reason::TooLarge),
        }
    }

    #[inline]
    pub(super) fn start_token(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
        self.tokens += 1;
    }

    /// Stops on an input that lacks what was `expected`. A drawn one is then drawn again.
    #[cold]
    pub(crate) fn reject(&self, expected: impl Display) -> Stop {
        match &self.mode {
            Mode::Read(scanner) => scanner.reject(expected).into(),
            _ => Stop::new(self.place, Reason::Rejected(expected.to_string())),
        }
    }

    /// As [`reject`](Self::reject), where the token at fault is the one that comes next.
    pub(crate) fn reject_next(&mut self, expected: impl Display) -> Stop {
        if let Mode::Read(scanner) = &mut self.mode
            && let Err(error) = scanner.token(&expected, |_| None::<()>)
        {
            return error.into();
        }
        self.reject(expected)
    }

    /// Whether to leave a field free, as later rounds may not be what its steering supposes. A whole
    /// input seldom does, however long it is.
    pub(crate) fn takes_a_chance(&mut self) -> bool {
        let odds = self.visits_left().saturating_add(1).saturating_pow(2).saturating_mul(8);
        if let Mode::Draw(drawer) = &mut self.mode { drawer.dice.one_in(odds) } else { false }
    }

    /// Whether a list that is drawn should spread its sum evenly. Most should.
    pub(crate) fn spreads_evenly(&mut self) -> bool {
        if let Mode::Draw(drawer) = &mut self.mode { !drawer.dice.one_in(4) } else { false }
    }

    #[inline]
    pub(super) fn heed_interruption(&self) -> Result<(), Stop> {
        if INTERRUPTION.load(Relaxed) && !self.is_reading() {
            return Err(Stop::new(self.place, Reason::Interrupted));
        }
        Ok(())
    }

    pub(super) fn open(&mut self, group: Group, id: Id, rounds: usize) -> Result<(), Stop> {
        self.heed_interruption()?;
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(self.reject(format_args!("at most {MOST_DEPTH} levels of nesting")));
        }
        self.items.iter_mut().for_each(|items| items.push(Item::Open(group, id)));
        if let Mode::Replay(replayer) = &mut self.mode {
            replayer.open(group, id, rounds);
        }
        Ok(())
    }

    pub(super) fn close(&mut self) {
        self.depth -= 1;
        self.items.iter_mut().for_each(|items| items.push(Item::Close));
        if let Mode::Replay(replayer) = &mut self.mode {
            replayer.close();
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark {
            text: self.text.len(),
            items: self.items.as_ref().map_or(0, Vec::len),
            counts: (self.tokens, self.values),
            nesting: (self.rounds.len(), self.depth),
            replayed: if let Mode::Replay(it) = &self.mode { it.position() } else { (0, 0) },
            sites: self.sites.iter().map(|site| site.reach).collect(),
        }
    }

    pub(super) fn go_back(&mut self, mark: &Mark) {
        self.text.truncate(mark.text);
        self.items.iter_mut().for_each(|items| items.truncate(mark.items));
        (self.tokens, self.values) = mark.counts;
        self.rounds.truncate(mark.nesting.0);
        self.depth = mark.nesting.1;
        if let Mode::Replay(replayer) = &mut self.mode {
            replayer.go_back(mark.replayed);
        }
        for (index, site) in self.sites.iter_mut().enumerate() {
            site.reach = mark.sites.get(index).copied().unwrap_or_default();
        }
    }

    /// Whether the text ahead can be read as `piece`. None of it is used up.
    pub(crate) fn fits(&mut self, piece: impl FnOnce(&mut Self) -> Result<(), Stop>) -> bool {
        let Mode::Read(scanner) = &self.mode else { return false };
        let (scanner, mark) = (scanner.probe(), self.mark());
        let earlier = std::mem::replace(&mut self.mode, Mode::Read(scanner));
        let fits = piece(self).is_ok();
        self.mode = earlier;
        self.go_back(&mark);
        fits
    }

    /// A source that reads what was printed from `start` on.
    pub(crate) fn rereader(&self, start: usize) -> Source<'_> {
        Source::new(Mode::Read(Scanner::over(&self.text.as_bytes()[start..]).probe()), 0)
    }
}
