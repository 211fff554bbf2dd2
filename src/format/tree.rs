//! A description as it is written. Nothing in it is looked up or worked out.
//!
//! A *place* is the offset of a piece's first byte in the file, and a *text* is its spelling there.

use crate::describe::{Graph, Pattern, Polygon, Trend};

#[derive(Debug)]
pub(super) enum Piece {
    /// One line of the input, or the lines of a matrix.
    Line(Vec<Piece>),
    Fixed(usize, String),
    Numbers(Numbers),
    Word(Word),
    /// A word of one letter for each cell, and the numbers of rows and of columns.
    Grid(Word, [Term; 2]),
    /// The cells with these letters form one area.
    Area {
        place: usize,
        letters: String,
        grid: Name,
    },
    /// With one count, or with the fewest and the most.
    Repeat {
        place: usize,
        line: usize,
        counts: (Term, Option<Term>),
        is_inline: bool,
        body: Vec<Piece>,
    },
    Either {
        place: usize,
        line: usize,
        branches: Vec<Vec<Piece>>,
    },
    Let(Name, Term),
    Require {
        text: String,
        holds: Term,
    },
    /// A condition on the fields before it on its line.
    Where {
        text: String,
        holds: Term,
    },
    /// `let bag = {}`
    Bag(Name),
    /// `add` or `remove`
    Change {
        is_added: bool,
        member: Term,
        bag: Name,
    },
    Rule {
        place: usize,
        text: String,
        kind: RuleKind,
        fields: Vec<Name>,
        /// The vertices from and to which a graph must hold a path.
        path: Option<[Term; 2]>,
    },
    Sum {
        place: usize,
        text: String,
        term: Term,
        sign: Operator,
        cap: Term,
    },
    FreeLines,
}

#[derive(Clone, Debug)]
pub(super) struct Name {
    pub(super) place: usize,
    pub(super) text: String,
}

/// New fields within one range. A sign stands between any two groups.
#[derive(Debug)]
pub(super) struct Numbers {
    pub(super) place: usize,
    pub(super) text: String,
    pub(super) trend: Trend,
    pub(super) are_primes: bool,
    pub(super) groups: Vec<Vec<Field>>,
    pub(super) range: Range,
}

#[derive(Debug)]
pub(super) enum Range {
    /// The two ends, and each sign with its place. `|x| <= 9` and `permutation` are read as such chains.
    Chain([Term; 2], Vec<(Operator, usize)>),
    Set(Vec<Term>),
    /// The members of a bag or a list.
    Within(Name),
}

#[derive(Debug)]
pub(super) struct Field {
    pub(super) name: Name,
    pub(super) brackets: Brackets,
}

#[derive(Debug)]
pub(super) enum Brackets {
    None,
    Length(Term),
    FirstAndLast(Term, Term),
    RowsAndColumns(Term, Term),
}

#[derive(Debug)]
pub(super) struct Word {
    pub(super) name: Name,
    /// Those of its pattern.
    pub(super) place: usize,
    pub(super) text: String,
    pub(super) pattern: Pattern,
    /// The fewest and the most rounds of each repeat in that.
    pub(super) counts: Vec<[Term; 2]>,
    pub(super) kind: WordKind,
}

/// What a word obeys beside its pattern.
#[derive(Debug)]
pub(super) enum WordKind {
    Token,
    Line,
    Balanced,
    /// A long number: the least and the most digits without a sign, and those after a minus sign.
    Number([Option<[String; 2]>; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RuleKind {
    Series(Trend),
    /// No two rounds agree in all of several fields.
    Distinct,
    Graph(Graph),
    Polygon(Polygon),
}

#[derive(Clone, Debug)]
pub(super) struct Term {
    pub(super) place: usize,
    pub(super) form: Form,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    /// As it is spelled: `0.50`, `2e5`, `200_000`.
    Number(String),
    Quoted(String),
    /// A name, with any indices.
    Name(String, Vec<Term>),
    Call(String, Vec<Term>),
    Bracketed(Box<Term>),
    /// `x in bag`
    Within(Box<Term>, Name),
    Binary(Operator, Box<[Term; 2]>),
}

impl Term {
    pub(super) fn number(place: usize, number: impl ToString) -> Self {
        Self { place, form: Form::Number(number.to_string()) }
    }

    pub(super) fn binary(operator: Operator, place: usize, left: Self, right: Self) -> Self {
        Self { place, form: Form::Binary(operator, Box::new([left, right])) }
    }

    /// How many numbers there are from this one to the `last`.
    pub(super) fn length_to(&self, last: &Self) -> Self {
        let gap = Self::binary(Operator::Subtract, last.place, last.clone(), self.clone());
        Self::binary(Operator::Add, last.place, gap, Self::number(last.place, 1))
    }

    pub(super) fn denied(self, place: usize) -> Self {
        Self::binary(Operator::Equal, place, self, Self::number(place, 0))
    }

    pub(super) fn negated(self, place: usize) -> Self {
        Self::binary(Operator::Subtract, place, Self::number(place, 0), self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    Xor,
    /// The distance between two numbers.
    Distance,
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
    And,
    Or,
}
