//! A description as it is written. Nothing in it is looked up or worked out.
//!
//! A *place* is the offset of a piece's first byte in the file, and a *text* is its spelling there.

use crate::describe::{Graph, Pattern, Polygon, Trend};

#[derive(Clone, Debug)]
pub(crate) enum Piece {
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
    /// What a draft has left open, in the statement's words.
    Todo(usize, String),
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) place: usize,
    pub(crate) text: String,
}

/// New fields within one range. A sign stands between any two groups.
#[derive(Clone, Debug)]
pub(crate) struct Numbers {
    pub(crate) place: usize,
    pub(crate) text: String,
    pub(crate) trend: Trend,
    pub(crate) are_primes: bool,
    pub(crate) groups: Vec<Vec<Field>>,
    pub(crate) range: Range,
}

#[derive(Clone, Debug)]
pub(crate) enum Range {
    /// The two ends, and each sign with its place. `|x| <= 9` and `permutation` are read as such chains.
    Chain([Term; 2], Vec<(Operator, usize)>),
    Set(Vec<Term>),
    /// The members of a bag or a list.
    Within(Name),
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    pub(crate) name: Name,
    pub(crate) brackets: Brackets,
}

#[derive(Clone, Debug)]
pub(crate) enum Brackets {
    None,
    Length(Term),
    FirstAndLast(Term, Term),
    RowsAndColumns(Term, Term),
}

#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) name: Name,
    /// Those of its pattern.
    pub(crate) place: usize,
    pub(crate) text: String,
    pub(crate) pattern: Pattern,
    /// The fewest and the most rounds of each repeat in that.
    pub(crate) counts: Vec<[Term; 2]>,
    pub(crate) kind: WordKind,
}

/// What a word obeys beside its pattern.
#[derive(Clone, Debug)]
pub(crate) enum WordKind {
    Token,
    Line,
    Balanced,
    /// A long number: the least and the most digits without a sign, and those after a minus sign.
    Number([Option<[String; 2]>; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RuleKind {
    Series(Trend),
    /// No two rounds agree in all of several fields.
    Distinct,
    Graph(Graph),
    Polygon(Polygon),
}

#[derive(Clone, Debug)]
pub(crate) struct Term {
    pub(crate) place: usize,
    pub(crate) form: Form,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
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
    pub(crate) fn number(place: usize, number: impl ToString) -> Self {
        Self { place, form: Form::Number(number.to_string()) }
    }

    pub(crate) fn binary(operator: Operator, place: usize, left: Self, right: Self) -> Self {
        Self { place, form: Form::Binary(operator, Box::new([left, right])) }
    }

    /// How many numbers there are from this one to the `last`.
    pub(crate) fn length_to(&self, last: &Self) -> Self {
        let gap = Self::binary(Operator::Subtract, last.place, last.clone(), self.clone());
        Self::binary(Operator::Add, last.place, gap, Self::number(last.place, 1))
    }

    pub(crate) fn denied(self, place: usize) -> Self {
        Self::binary(Operator::Equal, place, self, Self::number(place, 0))
    }

    pub(crate) fn negated(self, place: usize) -> Self {
        Self::binary(Operator::Subtract, place, Self::number(place, 0), self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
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
