//! What the interpreter knows while it goes through one input.

use fnv::FnvHashMap;

use super::contents::Contents;
use super::evaluate::Values;
use super::lowered::{Condition, Expression, INDEX, Kind, Limits, Lowered, Node, Operator, Slot};
use crate::describe::{Corners, Edges, Reason, Series, Source, Stop, Taken};

/// The most rounds, items or letters that any count gives in a miniature.
const MINIATURE: usize = 20;

/// What one round has in a rule's fields: each as a number, and as a word if it is one.
pub(super) type Key = Vec<(i128, String)>;

/// What the rounds so far have given a rule.
pub(super) enum RuleState {
    Series(Series),
    /// For what all fields but the last have had, the numbers that the last has had with it.
    Distinct(FnvHashMap<Key, Taken>),
    Graph(Box<Edges>),
    Polygon(Box<Corners>),
}

/// How much of the text ahead must fit, where it is only tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Probe {
    Token,
    Line,
    Fitted,
}

pub(super) struct Interpreter<'a> {
    pub(super) lowered: &'a Lowered,
    /// The most that a field may be in an input that is made, by slot.
    pub(super) caps: &'a [Option<i128>],
    pub(super) values: Values,
    /// Then every count is cut short, and nothing is worked out that this could change.
    pub(super) is_a_miniature: bool,
    pub(super) rules: Vec<Option<RuleState>>,
    /// The rules that the open rounds have met. They count once their round is complete.
    pub(super) met: Vec<usize>,
    pub(super) probe: Option<Probe>,
    /// What a probe has overwritten.
    pub(super) overwritten: Vec<(Slot, Contents)>,
    /// Each bag that was changed, with the member and whether that was added.
    pub(super) changes: Vec<(Slot, i128, bool)>,
    /// How many drawn rounds in a row have read as the line after their `repeat`.
    pub(super) lookalikes: u32,
}

impl<'a> Interpreter<'a> {
    pub(super) fn new(
        lowered: &'a Lowered,
        caps: &'a [Option<i128>],
        is_a_miniature: bool,
    ) -> Self {
        let slots = lowered.names.len();
        Self {
            lowered,
            caps,
            values: Values {
                numbers: vec![0; slots],
                contents: vec![Contents::default(); slots],
                lexicon: Default::default(),
            },
            is_a_miniature,
            changes: Vec::new(),
            rules: lowered.rules.iter().map(|_| None).collect(),
            met: Vec::new(),
            probe: None,
            overwritten: Vec::new(),
            lookalikes: 0,
        }
    }

    #[inline(always)]
    pub(super) fn value(&self, expression: &Expression) -> Result<i128, Stop> {
        if self.is_a_miniature && !self.survives_a_cut(expression) {
            return Err(Stop::new(expression.place, Reason::Costly));
        }
        expression.value(&self.values)
    }

    /// Whether it is the same in a miniature as in the whole input. An item that was cut off is
    /// an error by itself.
    fn survives_a_cut(&self, expression: &Expression) -> bool {
        match &expression.node {
            Node::Constant(_) | Node::Slot(INDEX) => true,
            Node::Slot(slot) => matches!(self.lowered.names[*slot].kind, Kind::Number(_)),
            Node::Item(_, index) => self.survives_a_cut(index),
            Node::Cell(_, parts) | Node::Binary(_, parts) => {
                parts.iter().all(|it| self.survives_a_cut(it))
            }
            Node::Count(..) | Node::Fold(..) | Node::Word(_) | Node::Within(..) => false,
        }
    }

    /// A number of rounds or items.
    pub(super) fn count(
        &self,
        source: &mut Source<'_>,
        expression: &Expression,
    ) -> Result<usize, Stop> {
        let count = self.value(expression)?;
        source.place = expression.place;
        if count < 0 {
            return Err(source
                .reject(format_args!("a count that is not negative, where this one is {count}")));
        }
        Ok(self.cut(count))
    }

    pub(super) fn cut(&self, count: i128) -> usize {
        let most = if self.is_a_miniature { MINIATURE } else { usize::MAX };
        count.clamp(0, most as i128) as usize
    }

    pub(super) fn limits(&self, limits: &Limits) -> Result<(i128, i128), Stop> {
        let limit =
            |end: usize, open: i128| limits[end].as_ref().map_or(Ok(open), |it| self.value(it));
        Ok((limit(0, i128::MIN)?, limit(1, i128::MAX)?))
    }

    pub(super) fn require(
        &self,
        source: &mut Source<'_>,
        condition: &Condition,
    ) -> Result<(), Stop> {
        let broken = self.broken_part(&condition.holds, source.miniature)?;
        source.place = broken.unwrap_or(condition.holds.place);
        source.require(&condition.text, broken.is_none())
    }

    /// The place of the first side of an `and` that is false. It may be asked about `only` one.
    fn broken_part(&self, part: &Expression, only: Option<usize>) -> Result<Option<usize>, Stop> {
        if let Node::Binary(Operator::And, sides) = &part.node {
            let first = self.broken_part(&sides[0], only)?;
            return if first.is_some() { Ok(first) } else { self.broken_part(&sides[1], only) };
        }
        let is_broken = only.is_none_or(|it| it == part.place) && self.value(part)? == 0;
        Ok(is_broken.then_some(part.place))
    }

    /// Empties the contents of a slot, for a new list or word.
    pub(super) fn clear(&mut self, slot: Slot) {
        let old = std::mem::take(&mut self.values.contents[slot]);
        if self.probe.is_some() {
            self.overwritten.push((slot, old));
        }
    }
}
