//! A description as the interpreter runs it. Names have become slots, constants are worked out, and
//! each number has its own two bounds.

use super::error::Mistake;
pub(super) use super::tree::{Operator, RuleKind, WordKind};
use crate::describe::{Domain, Id, Pattern, Trend};

/// The index of a name in [`Lowered::names`], and of its value while an input is described.
pub(super) type Slot = usize;

/// The slot of `i`.
pub(super) const INDEX: Slot = 0;

#[derive(Debug, Default)]
pub(super) struct Lowered {
    pub(super) body: Vec<Statement>,
    pub(super) names: Vec<Name>,
    pub(super) rules: Vec<Rule>,
    pub(super) sums: Vec<Sum>,
    pub(super) has_free_lines: bool,
    /// The places of its `todo` lines.
    pub(super) todos: Vec<usize>,
    /// Whether it has any `require`.
    pub(super) has_conditions: bool,
    /// What is legal, but is likely meant otherwise.
    pub(super) doubts: Vec<Mistake>,
    /// The place of its last `either` without labels, or else of a count that is not in the input.
    pub(super) ambiguity: Option<usize>,
}

#[derive(Debug)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) place: usize,
    /// Its decimal places. A value is a whole number of the last.
    pub(super) places: u32,
    pub(super) kind: Kind,
    /// The rule that makes its values, and the sums that steer them.
    pub(super) rule: Option<usize>,
    pub(super) sums: Vec<usize>,
}

impl Name {
    pub(super) fn id(&self) -> Id {
        Id::at(self.place)
    }

    pub(super) fn is_a_field(&self) -> bool {
        !matches!(self.kind, Kind::Computed | Kind::Bag)
    }

    pub(super) fn bounds(&self) -> &Bounds {
        match &self.kind {
            Kind::Number(bounds) => bounds,
            Kind::List(list) => &list.bounds,
            _ => unreachable!("only the bounds of numbers and lists are asked for"),
        }
    }

    /// The number that it stands for in a record. For a word, that is its length.
    pub(super) fn as_a_number(&self) -> (&str, Id) {
        match &self.kind {
            Kind::Word(shape) => (&shape.length_name, self.id().length()),
            _ => (&self.text, self.id()),
        }
    }
}

#[derive(Debug)]
pub(super) enum Kind {
    /// `i`, a `let`, or the total of a sum.
    Computed,
    Number(Bounds),
    List(Box<List>),
    /// As a number, a word is its length.
    Word(Box<WordShape>),
    /// So is a bag.
    Bag,
}

/// Both are inclusive, and have the field's decimal places.
#[derive(Clone, Debug)]
pub(super) struct Bounds {
    pub(super) low: Expression,
    pub(super) high: Expression,
    pub(super) unlike: Vec<Slot>,
    pub(super) domain: Domain,
    /// The bag or the list of which it is a member.
    pub(super) pool: Option<Slot>,
}

#[derive(Debug)]
pub(super) struct List {
    pub(super) bounds: Bounds,
    pub(super) extent: Extent,
    pub(super) trend: Trend,
    /// The least and the most that a `require` lets its sum be.
    pub(super) total: Limits,
    /// What holds of each item.
    pub(super) condition: Option<Condition>,
}

/// What stands in the brackets of a list.
#[derive(Clone, Debug)]
pub(super) struct Extent {
    /// The lines of a matrix. Each has `length` items.
    pub(super) rows: Option<Expression>,
    pub(super) length: Expression,
    /// The number of its first item, where that is given.
    pub(super) first: Option<Expression>,
}

#[derive(Debug)]
pub(super) struct WordShape {
    pub(super) source: String,
    pub(super) length_name: String,
    pub(super) pattern: Pattern,
    pub(super) alphabet: Vec<u8>,
    pub(super) counts: Vec<[Expression; 2]>,
    pub(super) kind: WordKind,
    /// Letters, each with the fewest and the most times that a `require` lets it occur.
    pub(super) quotas: Vec<(u8, Limits)>,
    /// The numbers of rows and of columns, if it is a grid. Its pattern is then that of one cell.
    pub(super) grid: Option<[Expression; 2]>,
    /// The letters of each area of a grid.
    pub(super) areas: Vec<String>,
    /// The bag of which it is a member. It then has no pattern of its own.
    pub(super) pool: Option<Slot>,
}

impl WordShape {
    pub(super) fn new(name: &str, pattern: Pattern, kind: WordKind) -> Self {
        let (length_name, alphabet) = (format!("len({name})"), pattern.alphabet());
        let (source, counts, quotas, grid, areas, pool) = Default::default();
        Self { source, length_name, pattern, alphabet, counts, kind, quotas, grid, areas, pool }
    }
}

/// The least and the most that something may be, as far as they are given.
pub(super) type Limits = [Option<Expression>; 2];

#[derive(Debug)]
pub(super) enum Statement {
    Line(Vec<Statement>),
    Fixed(usize, String),
    Field(Slot),
    Repeat(Repeat),
    Either(Either),
    Let(Slot, Expression),
    Require(Condition),
    /// Some fields of a line, which are made again until they meet a condition.
    Where(Vec<Statement>, Condition),
    Bag(Slot, Change),
    /// By their indices in [`Lowered`].
    Rule(usize),
    Sum(usize),
}

impl Statement {
    /// The fields that it describes, outside any block.
    pub(super) fn fields(&self) -> Vec<Slot> {
        match self {
            Self::Field(slot) => vec![*slot],
            Self::Line(inner) | Self::Where(inner, _) => {
                inner.iter().flat_map(Self::fields).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// The name of a list stands for all of its items.
#[derive(Debug)]
pub(super) enum Change {
    Empty,
    Add(Expression),
    Remove(Expression),
}

#[derive(Debug)]
pub(super) struct Repeat {
    pub(super) place: usize,
    pub(super) count: Count,
    pub(super) body: Vec<Statement>,
    pub(super) rules: Vec<usize>,
    /// Whether a round that is rejected might pass if it were drawn again.
    pub(super) is_worth_retrying: bool,
}

#[derive(Debug)]
pub(super) enum Count {
    Given(Expression),
    /// Not in the input. Within a line, the line's end ends the repeat.
    Open {
        name: String,
        range: [Expression; 2],
        is_inline: bool,
    },
}

#[derive(Debug)]
pub(super) struct Either {
    pub(super) place: usize,
    pub(super) name: String,
    pub(super) labels: Vec<String>,
    pub(super) branches: Vec<Vec<Statement>>,
    /// Whether each branch starts with a token of its own, which is then its label.
    pub(super) is_labelled: bool,
}

#[derive(Debug)]
pub(super) struct Condition {
    pub(super) text: String,
    pub(super) holds: Expression,
}

/// A rule across the rounds of a repeat.
#[derive(Debug)]
pub(super) struct Rule {
    pub(super) text: String,
    pub(super) place: usize,
    pub(super) kind: RuleKind,
    /// In the order of the input.
    pub(super) fields: Vec<Slot>,
    /// Whether a polygon's `y` comes before its `x`.
    pub(super) is_reversed: bool,
    /// The vertices between which a graph holds a path, as its edges lead from the earlier field.
    pub(super) path: Option<[Expression; 2]>,
}

#[derive(Debug)]
pub(super) struct Sum {
    pub(super) text: String,
    pub(super) term: Expression,
    pub(super) cap: Expression,
    /// Whether the total must be at least the cap, and whether at most.
    pub(super) limits: [bool; 2],
    /// Whether the cap has a value even if the sum's own line is never reached.
    pub(super) is_cap_known: bool,
    /// Whether each later round is sure to add a term, within the same bounds as this one.
    pub(super) is_steady: bool,
    /// Whether no term is negative, so that a total past its cap is wrong at once.
    pub(super) only_grows: bool,
    /// Where the total so far is kept, and the cap as it last was.
    pub(super) total: Slot,
    pub(super) last_cap: Slot,
    /// What is steered in the term's place: for a list's sum, the least that its length allows.
    pub(super) stand_in: Option<Expression>,
    /// The fields of its own block on which that depends.
    pub(super) fields: Vec<Slot>,
    /// Each `where` on those alone, if they are one or two numbers.
    pub(super) conditions: Vec<Expression>,
}

#[derive(Clone, Debug)]
pub(super) struct Expression {
    pub(super) place: usize,
    /// Its decimal places.
    pub(super) places: u32,
    pub(super) node: Node,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Constant(i128),
    Slot(Slot),
    Item(Slot, Box<Expression>),
    /// An item of a matrix or a letter of a grid, by its row and its column.
    Cell(Slot, Box<[Expression; 2]>),
    /// How often some letters occur in a word.
    Count(Slot, String),
    /// What an operator makes of all of a list's items.
    Fold(Operator, Slot),
    /// A word, as a bag holds it.
    Word(Slot),
    /// Whether a bag or a list holds a value.
    Within(Slot, Box<Expression>),
    Binary(Operator, Box<[Expression; 2]>),
}
