//! The interpreter: just another description, which asks its source for what the file says.

use super::lowered::{Count, Either, INDEX, Lowered, Repeat, Statement};
use super::state::{Interpreter, Probe};
use crate::describe::{Asks, Id, Reason, Source, Stop};

/// After this many drawn rounds in a row have read as the line after their `repeat`, it ends there.
/// Where all rounds do, as in open repeats that are nested, drawing on would multiply by the depth.
const MOST_LOOKALIKES: u32 = 12;

/// What is described after the statement at hand.
#[derive(Clone, Copy)]
struct Onward<'a> {
    statements: &'a [Statement],
    outer: Option<&'a Onward<'a>>,
}

pub(super) fn describe(
    lowered: &Lowered,
    caps: &[Option<i128>],
    source: &mut Source<'_>,
) -> Result<(), Stop> {
    let mut interpreter = Interpreter::new(lowered, caps, source.miniature.is_some());
    if lowered.has_free_lines {
        source.free_lines();
    }
    interpreter.block(source, &lowered.body, None)?;
    interpreter.check_totals(source)
}

impl Interpreter<'_> {
    fn block(
        &mut self,
        source: &mut Source<'_>,
        statements: &[Statement],
        outer: Option<&Onward<'_>>,
    ) -> Result<(), Stop> {
        for (index, statement) in statements.iter().enumerate() {
            let onward = Onward { statements: &statements[index + 1..], outer };
            match statement {
                Statement::Line(fields) => {
                    let tokens = source.text.len();
                    source.line(|line| self.block(line, fields, None))?;
                    // An empty list fits anywhere, and so tells nothing.
                    if source.text.len() > tokens + 1 {
                        self.reach(Probe::Line)?;
                    }
                }
                Statement::Fixed(place, token) => {
                    source.place = *place;
                    source.fixed(token)?;
                    self.reach(Probe::Token)?;
                }
                Statement::Field(slot) => {
                    self.field(source, *slot)?;
                    self.reach(Probe::Token)?;
                }
                Statement::Repeat(repeat) => self.repeat(source, repeat, &onward)?,
                Statement::Either(either) => self.either(source, either, &onward)?,
                Statement::Let(..) if self.is_a_miniature => {}
                Statement::Let(slot, value) => self.values.numbers[*slot] = self.value(value)?,
                Statement::Require(condition) => self.require(source, condition)?,
                Statement::Where(fields, condition) => source.until(|source| {
                    self.block(source, fields, None)?;
                    self.require(source, condition)
                })?,
                Statement::Bag(bag, change) => self.change(source, *bag, change)?,
                Statement::Rule(rule) => self.meet(source, *rule)?,
                Statement::Sum(sum) => self.add_to_total(source, &self.lowered.sums[*sum])?,
            }
        }
        Ok(())
    }

    /// Ends a probe that wanted no more than this.
    pub(super) fn reach(&mut self, goal: Probe) -> Result<(), Stop> {
        if self.probe == Some(goal) {
            self.probe = Some(Probe::Fitted);
            return Err(Stop::new(0, Reason::TooLarge));
        }
        Ok(())
    }

    /// Whether the text ahead fits what `onward` describes, as far as `goal`. Gives `None` if that
    /// describes no more input.
    fn fits(&mut self, source: &mut Source<'_>, onward: &Onward<'_>, goal: Probe) -> Option<bool> {
        let (numbers, met, overwritten) =
            (self.values.numbers.clone(), self.met.len(), self.overwritten.len());
        let (outer, moment) = (self.probe.replace(goal), self.moment());
        let has_ended = source.fits(|source| {
            let mut levels = std::iter::successors(Some(onward), |level| level.outer);
            levels.try_for_each(|level| self.block(source, level.statements, level.outer))
        });
        let has_fitted = std::mem::replace(&mut self.probe, outer) == Some(Probe::Fitted);
        self.values.numbers = numbers;
        self.take_back(moment);
        self.met.truncate(met);
        for (slot, contents) in self.overwritten.drain(overwritten..).rev() {
            self.values.contents[slot] = contents;
        }
        (!has_ended).then_some(has_fitted)
    }

    fn either(
        &mut self,
        source: &mut Source<'_>,
        either: &Either,
        onward: &Onward<'_>,
    ) -> Result<(), Stop> {
        let mut open = Vec::with_capacity(either.branches.len());
        for (index, branch) in either.branches.iter().enumerate() {
            let mut guards = branch.iter().map_while(|it| {
                if let Statement::Require(guard) = it { Some(guard) } else { None }
            });
            if guards.try_fold(true, |holds, guard| {
                Ok::<_, Stop>(holds && self.value(&guard.holds)? != 0)
            })? {
                open.push(index);
            }
        }
        let debt = |&index: &usize| self.debt(&either.branches[index]);
        if source.is_due(open.iter().map(debt).fold(0, usize::saturating_add)) {
            open.retain(|index| debt(index) > 0);
        }
        source.place = either.place;
        let read =
            source.is_reading().then(|| self.fitting_branch(source, either, &open)).transpose()?;
        let index =
            source.branch((Id::at(either.place), &either.name), &either.labels, &open, read)?;
        source.enclosed(|source| self.block(source, &either.branches[index], Some(onward)))
    }

    fn fitting_branch(
        &mut self,
        source: &mut Source<'_>,
        either: &Either,
        open: &[usize],
    ) -> Result<usize, Stop> {
        if either.is_labelled {
            let is_next = |label: &str| source.is_ahead(|it| it.peek() == label.as_bytes());
            let labelled = open.iter().copied().find(|&index| is_next(&either.labels[index]));
            let listed = || {
                open.iter().map(|&index| format!("`{}`", either.labels[index])).collect::<Vec<_>>()
            };
            return labelled
                .ok_or_else(|| source.reject_next(format_args!("one of {}", listed().join(", "))));
        }
        // If none fits whole, one that starts right has the most telling error.
        for goal in [Probe::Line, Probe::Token] {
            for &index in open {
                source.toil(1)?;
                let branch = Onward { statements: &either.branches[index], outer: None };
                if self.fits(source, &branch, goal) != Some(false) {
                    return Ok(index);
                }
            }
        }
        Err(source
            .reject_next(format_args!("one of the forms at {} of the description", either.name)))
    }

    fn repeat(
        &mut self,
        source: &mut Source<'_>,
        repeat: &Repeat,
        onward: &Onward<'_>,
    ) -> Result<(), Stop> {
        let outer_index = self.values.numbers[INDEX];
        // A probe may enter a repeat that is still open.
        let outer_rules: Vec<_> =
            repeat.rules.iter().map(|&rule| self.rules[rule].take()).collect();
        let result = self
            .rounds(source, repeat, onward)
            .and_then(|()| self.finish_rules(source, &repeat.rules));
        repeat.rules.iter().zip(outer_rules).for_each(|(&rule, state)| self.rules[rule] = state);
        self.values.numbers[INDEX] = outer_index;
        result
    }

    fn rounds(
        &mut self,
        source: &mut Source<'_>,
        repeat: &Repeat,
        onward: &Onward<'_>,
    ) -> Result<(), Stop> {
        let again = Onward { statements: &repeat.body, outer: None };
        match &repeat.count {
            Count::Given(count) => {
                let count = self.count(source, count)?;
                self.start_rules(source, repeat, Some(count))?;
                source.each(Id::at(repeat.place), count, |source| {
                    let next = if source.rounds_left() > 0 { &again } else { onward };
                    source.enclosed(|source| self.round(source, repeat, next, None)).map(drop)
                })
            }
            Count::Open { name, range: [fewest, most], is_inline } => {
                let range = (self.count(source, fewest)?, self.count(source, most)?);
                self.start_rules(source, repeat, None)?;
                source.place = repeat.place;
                let named = (Id::at(repeat.place), &**name);
                source.repeat_until(named, range, |source, asks| match asks {
                    Asks::IsOver if *is_inline => Ok(source.is_ahead(|it| it.is_at_a_lines_end())),
                    Asks::IsOver => Ok(self.fits(source, onward, Probe::Line) == Some(true)),
                    Asks::Round => {
                        let may_end_here =
                            !is_inline && !source.is_reading() && source.round() >= range.0;
                        self.round(source, repeat, &again, may_end_here.then_some(onward))
                    }
                })
            }
        }
    }

    /// One round, which must not read as the start of `unlike`. Says whether the repeat must end
    /// without it.
    fn round(
        &mut self,
        source: &mut Source<'_>,
        repeat: &Repeat,
        next: &Onward<'_>,
        unlike: Option<&Onward<'_>>,
    ) -> Result<bool, Stop> {
        self.values.numbers[INDEX] = source.round() as i128 + 1;
        let (met, start) = (self.met.len(), source.text.len());
        if !repeat.is_worth_retrying || source.is_reading() {
            self.block(source, &repeat.body, Some(next))?;
            self.commit(met);
            // Where inner repeats have read nothing, they would do so in every further round.
            let is_hollow =
                matches!(repeat.body[..], [Statement::Repeat(_)]) && source.text.len() == start;
            return Ok(is_hollow && source.is_reading());
        }
        let (numbers, moment) = (self.values.numbers.clone(), self.moment());
        let undo = |this: &mut Self| {
            this.take_back(moment);
            this.values.numbers.copy_from_slice(&numbers);
            this.met.truncate(met);
        };
        let is_over = source.retry(|source| {
            undo(self);
            self.block(source, &repeat.body, Some(next))?;
            let Some(end) = unlike else { return Ok(false) };
            let is_alike = self.fits(&mut source.rereader(start), end, Probe::Line) == Some(true);
            self.lookalikes = if is_alike { self.lookalikes + 1 } else { 0 };
            if is_alike && self.lookalikes < MOST_LOOKALIKES {
                source.place = repeat.place;
                return Err(
                    source.reject("a round that does not read as the line after the `repeat`")
                );
            }
            Ok(is_alike)
        })?;
        if is_over {
            undo(self);
        }
        self.commit(met);
        Ok(is_over)
    }
}
