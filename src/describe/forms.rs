//! The forms that give an input its structure: lines, repeats, choices and parts.

use std::ops::RangeInclusive;

use super::record::{Group, Item};
use super::source::{MOST_DEPTH, Mode};
use super::{Id, MOST_VALUES, Source, Stop};

impl Source<'_> {
    /// Describes one line of the input. Its fields print with one space between them.
    pub fn line<T>(
        &mut self,
        fields: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let tokens = self.tokens;
        if let (Mode::Read(scanner), false) = (&mut self.mode, self.has_free_lines) {
            scanner.start_line();
        }
        let value = fields(self)?;
        if let (Mode::Read(scanner), true) = (&mut self.mode, self.tokens == tokens) {
            scanner.allow_empty_line();
        }
        self.text.push('\n');
        Ok(value)
    }

    /// Lets `validate` take any line breaks, as every other command does anyway. Call it first.
    pub fn free_lines(&mut self) {
        self.has_free_lines = true;
    }

    /// A token that is always the same.
    pub fn fixed(&mut self, token: &str) -> Result<(), Stop> {
        if let Mode::Read(scanner) = &mut self.mode {
            scanner.token(format_args!("`{token}`"), |found| (found == token).then_some(()))?;
        }
        self.start_token();
        self.text.push_str(token);
        self.spend(1)
    }

    /// Holds the input to a condition, which a message calls `name`. A drawn input that fails it is
    /// drawn again, so state as bounds whatever can be stated so.
    pub fn require(&mut self, name: &str, holds: bool) -> Result<(), Stop> {
        let is_waived = matches!(&self.mode, Mode::Draw(it) if it.profile.is_unconditional());
        if holds || is_waived { Ok(()) } else { Err(self.unmet(name)) }
    }

    /// As [`require`](Self::require), for a sum or a rule, which no recipe may leave out. A
    /// miniature has too few rounds to be held to it.
    pub(crate) fn demand(&mut self, name: &str, holds: bool) -> Result<(), Stop> {
        if holds || self.miniature.is_some() { Ok(()) } else { Err(self.unmet(name)) }
    }

    fn unmet(&mut self, name: &str) -> Stop {
        self.reject(format_args!("`{name}` to hold"))
    }

    /// Describes `count` rounds of the same thing.
    #[track_caller]
    pub fn repeat<T>(
        &mut self,
        count: usize,
        mut round: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        let mut values = Vec::new();
        self.each(Id::here(""), count, |source| {
            source.group(Group::Round, &mut round).map(|value| values.push(value))
        })?;
        Ok(values)
    }

    /// Describes rounds whose number is not in the input, as they go on to its end.
    #[track_caller]
    pub fn repeat_to_the_end<T>(
        &mut self,
        name: &str,
        counts: RangeInclusive<usize>,
        mut round: impl FnMut(&mut Self) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        let mut values = Vec::new();
        self.repeat_until(
            (Id::here(name), name),
            (*counts.start(), *counts.end()),
            |source, asks| match asks {
                Asks::IsOver => Ok(false),
                Asks::Round => round(source).map(|value| values.push(value)).map(|()| false),
            },
        )?;
        Ok(values)
    }

    /// One of several forms, told apart by the token that starts it. Gives its index in `tokens`.
    /// List the simplest first: a recursion ends by taking that one.
    #[track_caller]
    pub fn choice(&mut self, name: &str, tokens: &[&str]) -> Result<usize, Stop> {
        self.choice_among(name, tokens, |_| true)
    }

    /// As [`choice`](Self::choice), where only the forms for which `is_open` holds may come now.
    #[track_caller]
    pub fn choice_among(
        &mut self,
        name: &str,
        tokens: &[&str],
        is_open: impl Fn(usize) -> bool,
    ) -> Result<usize, Stop> {
        let open: Vec<usize> = (0..tokens.len()).filter(|&index| is_open(index)).collect();
        let mut read = None;
        if let Mode::Read(scanner) = &mut self.mode {
            let listed = || open.iter().map(|&index| tokens[index]).collect::<Vec<_>>().join(", ");
            let expected = std::fmt::from_fn(|f| write!(f, "{name} (one of {})", listed()));
            read =
                Some(scanner.token(expected, |token| {
                    open.iter().copied().find(|&it| tokens[it] == token)
                })?);
        }
        let index = self.branch((Id::here(name), name), tokens, &open, read)?;
        self.start_token();
        self.text.push_str(tokens[index]);
        Ok(index)
    }

    /// Describes a piece that may hold others like it, as in a recursion. Shrinking then puts inner
    /// ones in the place of outer ones, and drawing keeps their number in bounds.
    pub fn part<T>(&mut self, piece: impl FnOnce(&mut Self) -> Result<T, Stop>) -> Result<T, Stop> {
        let outer = self.part_start;
        self.part_start = outer.or(Some(self.values));
        let value = self.group(Group::Part, piece);
        self.part_start = outer;
        value
    }

    /// The round of the innermost repeat, from 0.
    pub fn round(&self) -> usize {
        self.rounds.last().map_or(0, |&(round, _)| round)
    }

    /// How many rounds of the innermost repeat come after this one.
    pub fn rounds_left(&self) -> usize {
        self.rounds.last().map_or(0, |&(round, count)| count.saturating_sub(round + 1))
    }

    /// How often this place will be reached again, if inner repeats keep their counts.
    pub(crate) fn visits_left(&self) -> usize {
        let left = |later: usize, &(round, count): &(usize, usize)| {
            later.saturating_mul(count).saturating_add(count.saturating_sub(round + 1))
        };
        self.rounds.iter().fold(0, left)
    }

    /// Whether a form that must come so many more `times` has to be taken now, in an input that is
    /// made. Close the other forms then, and [`require`](Self::require) the total at the end.
    pub fn is_due(&self, times: usize) -> bool {
        times > 0 && !self.is_reading() && times > self.visits_left()
    }

    /// Describes a round, or the rest of a choice: a change inside it leaves all after it in place.
    pub(crate) fn enclosed<T>(
        &mut self,
        piece: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.group(Group::Round, piece)
    }

    fn group<T>(
        &mut self,
        group: Group,
        piece: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.open(group, Id(0), 0)?;
        let values = self.values;
        let value = piece(self)?;
        self.close();
        // Rounds that hold nothing take time all the same.
        self.spend(usize::from(self.values == values))?;
        Ok(value)
    }

    /// A repeat, each of whose rounds is one value or is [`enclosed`](Self::enclosed).
    pub(crate) fn each(
        &mut self,
        id: Id,
        count: usize,
        mut round: impl FnMut(&mut Self) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        if count > MOST_VALUES && !self.is_reading() {
            return Err(self.too_large());
        }
        self.open(Group::Repeat, id, count)?;
        let level = self.rounds.len();
        self.rounds.push((0, count));
        let mut halfway = self.values;
        for index in 0..count {
            self.rounds[level].0 = index;
            round(self)?;
            self.heed_interruption()?;
            // Gives up early on an input that is growing far past the limit.
            if index.is_power_of_two() && matches!(self.mode, Mode::Draw(_)) {
                let each = (self.values - std::mem::replace(&mut halfway, self.values)) / index;
                if index >= 8 && each.saturating_mul(count - index) > MOST_VALUES {
                    return Err(self.too_large());
                }
            }
        }
        self.rounds.pop();
        self.close();
        Ok(())
    }

    /// A repeat whose count is not in the text. Reading ends where the text does, or where `answer`
    /// says that it is over.
    pub(crate) fn repeat_until(
        &mut self,
        (id, name): (Id, &str),
        (fewest, most): (usize, usize),
        mut answer: impl FnMut(&mut Self, Asks) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let (site, range) = (self.site(id.length(), name), (fewest as i128, most as i128));
        if !self.is_reading() {
            let count = self.hidden_size((id.length(), name), range, range)?;
            self.sites[site as usize].see(count as i128, range, 0);
            self.note(site, count as i128, range)?;
            let mut is_over = false;
            return self.each(id, count, |source| {
                if !is_over {
                    let mark = source.mark();
                    is_over = source.enclosed(|source| answer(source, Asks::Round))?;
                    is_over.then(|| source.go_back(&mark));
                }
                Ok(())
            });
        }
        let noted_at = self.items.as_ref().map(Vec::len);
        self.note(site, 0, range)?;
        self.open(Group::Repeat, id, 0)?;
        let (level, mut count) = (self.rounds.len(), 0);
        self.rounds.push((0, 1));
        while count < fewest
            || count < most
                && !self.is_ahead(|it| it.peek().is_empty())
                && !answer(self, Asks::IsOver)?
        {
            self.rounds[level] = (count, count + 1);
            let is_over = self.enclosed(|source| answer(source, Asks::Round))?;
            if is_over && count >= fewest {
                break;
            }
            count += 1;
        }
        self.rounds.pop();
        self.close();
        self.sites[site as usize].see(count as i128, range, 0);
        if let Some(Item::Value(value)) =
            self.items.as_mut().zip(noted_at).map(|(items, at)| &mut items[at])
        {
            value.number = count as i128;
        }
        Ok(())
    }

    /// A count or a length that is made but not printed.
    pub(super) fn hidden_size(
        &mut self,
        (id, name): (Id, &str),
        range: (i128, i128),
        (low, high): (i128, i128),
    ) -> Result<usize, Stop> {
        if low > high {
            return Err(self.reject(super::Field::new(id, name, range.0, range.1).emptiness()));
        }
        self.site(id, name);
        let size = match &mut self.mode {
            Mode::Draw(drawer) => drawer.size(id, (low, high), &self.rounds),
            Mode::Replay(replayer) => replayer.take(id, range).clamp(low, high),
            Mode::Read(_) => low,
        };
        usize::try_from(size)
            .ok()
            .filter(|&size| size <= MOST_VALUES)
            .ok_or_else(|| self.too_large())
    }

    /// Takes one of the `open` branches: the one that was `read`, or else one that is made.
    pub(crate) fn branch(
        &mut self,
        (id, name): (Id, &str),
        labels: &[impl AsRef<str>],
        open: &[usize],
        read: Option<usize>,
    ) -> Result<usize, Stop> {
        /// A recursion may have this many values for each that a size may reach.
        const VALUES_PER_REACH: u64 = 4;
        const MOST_IN_A_RECURSION: u64 = 10_000;
        let Some(&first) = open.first() else {
            return Err(self.reject(format_args!("a form of {name} that may come here")));
        };
        let (site, last) = (self.site(id, name), labels.len() as i128 - 1);
        let index = match &mut self.mode {
            Mode::Read(_) => read.unwrap_or(first),
            Mode::Draw(drawer) => {
                let fuel = drawer
                    .profile
                    .size_reach
                    .saturating_mul(VALUES_PER_REACH)
                    .min(MOST_IN_A_RECURSION);
                let is_spent =
                    self.part_start.is_some_and(|start| (self.values - start) as u64 > fuel);
                if is_spent || self.depth > MOST_DEPTH / 2 {
                    first
                } else {
                    drawer.branch((id, name), (labels, open), &self.rounds)
                }
            }
            Mode::Replay(replayer) => {
                let wished = replayer.take(id, (0, last));
                open.iter().copied().rfind(|&index| index as i128 <= wished).unwrap_or(first)
            }
        };
        let seen = &mut self.sites[site as usize];
        if seen.branches.len() < labels.len() {
            seen.branches = labels.iter().map(|label| label.as_ref().to_owned()).collect();
        }
        seen.reach.branches |= 1_u128.checked_shl(index as u32).unwrap_or(0);
        self.note(site, index as i128, (0, last))?;
        Ok(index)
    }
}

/// What [`Source::repeat_until`] wants of its caller.
#[derive(Clone, Copy)]
pub(crate) enum Asks {
    /// Whether what follows the repeat stands next in the text.
    IsOver,
    /// To describe a round, and to say whether the repeat must end without that one.
    Round,
}
