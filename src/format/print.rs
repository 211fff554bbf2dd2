//! From a tree to its text, which parses to the same tree.

use std::fmt::{self, Display, Formatter};

use super::parse::{ORDERS, PAIRS};
use super::tree::Operator::{self, *};
use super::tree::{Brackets, Field, Form, Numbers, Piece, Range, RuleKind, Term, WordKind};
use crate::describe::{Graph, Trend};

/// How tightly a term binds, from the loosest on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Either,
    Both,
    Denial,
    Comparison,
    Sum,
    Product,
    Signed,
    Operand,
}

pub(crate) fn print(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| format!("{piece}\n")).collect()
}

fn block(pieces: &[Piece]) -> String {
    print(pieces).lines().map(|line| format!("\n    {line}")).collect()
}

fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}

fn line(fields: &[Piece]) -> String {
    let led = |(index, field): (usize, &Piece)| match field {
        _ if index == 0 => field.to_string(),
        Piece::Where { .. } => format!(" {field}"),
        _ => format!(", {field}"),
    };
    fields.iter().enumerate().map(led).collect()
}

fn word_for<T: PartialEq>(table: &[(&'static str, T)], meaning: T) -> Option<&'static str> {
    table.iter().find(|it| it.1 == meaning).map(|it| it.0)
}

impl Display for Piece {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(fields) => f.write_str(&line(fields)),
            Self::Fixed(_, token)
                if token.parse().is_ok_and(|it: i64| it.to_string() == *token) =>
            {
                f.write_str(token)
            }
            Self::Fixed(_, token) => write!(f, "\"{token}\""),
            Self::Numbers(numbers) => write!(f, "{numbers}"),
            Self::Word(word) => {
                let keyword = match word.kind {
                    WordKind::Line => "line ",
                    WordKind::Balanced => "balanced ",
                    _ => "",
                };
                write!(f, "{keyword}{} = {}", word.name.text, word.text)
            }
            Self::Grid(word, [rows, columns]) => {
                write!(f, "grid {}[{rows}][{columns}] = {}", word.name.text, word.text)
            }
            Self::Area { letters, grid, .. } => {
                write!(f, "connected \"{letters}\" in {}", grid.text)
            }
            Self::Repeat { counts: (count, most), is_inline, body, .. } => {
                let most = most.as_ref().map(|it| format!(" to {it}")).unwrap_or_default();
                let body = if *is_inline { format!(" {}", line(body)) } else { block(body) };
                write!(f, "repeat {count}{most}:{body}")
            }
            Self::Either { branches, .. } => {
                let blocks: Vec<String> = branches.iter().map(|it| block(it)).collect();
                write!(f, "either:{}", blocks.join("\nor:"))
            }
            Self::Let(name, value) => write!(f, "let {} = {value}", name.text),
            Self::Require { holds, .. } => write!(f, "require {holds}"),
            Self::Where { holds, .. } => write!(f, "where {holds}"),
            Self::Bag(name) => write!(f, "let {} = {{}}", name.text),
            Self::Change { is_added: true, member, bag } => {
                write!(f, "add {member} to {}", bag.text)
            }
            Self::Change { member, bag, .. } => write!(f, "remove {member} from {}", bag.text),
            Self::Rule { kind, fields, path: Some([from, to]), .. } => {
                let link = if *kind == RuleKind::Graph(Graph::DIRECTED) { " ->" } else { "," };
                write!(f, "path {}{link} {} from {from} to {to}", fields[0].text, fields[1].text)
            }
            Self::Rule { kind, fields, .. } => {
                let word = match *kind {
                    RuleKind::Series(trend) => word_for(&ORDERS, trend),
                    kind => word_for(&PAIRS, kind),
                };
                write!(
                    f,
                    "{} {}",
                    word.ok_or(fmt::Error)?,
                    listed(fields.iter().map(|it| &it.text))
                )
            }
            Self::Sum { term, sign, cap, .. } => write!(f, "sum {term} {} {cap}", sign.spelling()),
            Self::FreeLines => f.write_str("lines free"),
            Self::Todo(_, text) => write!(f, "todo \"{text}\""),
        }
    }
}

impl Display for Numbers {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { trend, are_primes, groups, range, .. } = self;
        if let Some(list) = self.as_a_permutation() {
            return write!(f, "permutation {list}");
        }
        let words = word_for(&ORDERS, *trend).into_iter().chain(are_primes.then_some("prime"));
        f.write_str(&words.map(|word| format!("{word} ")).collect::<String>())?;
        match range {
            Range::Set(members) => write!(f, "{} in {{{}}}", listed(&groups[0]), listed(members)),
            Range::Within(pool) => write!(f, "{} in {}", listed(&groups[0]), pool.text),
            // Only this form negates a whole sum or product.
            Range::Chain([low, high], signs)
                if low.negation().is_some_and(|it| it.level() < Level::Signed && it == high) =>
            {
                let fields = listed(groups[0].iter().map(|it| format!("|{it}|")));
                write!(f, "{fields} {} {high}", signs[0].0.spelling())
            }
            Range::Chain([first, last], signs) => {
                write!(f, "{first}")?;
                let sides = groups.iter().map(listed).chain([last.to_string()]);
                let mut links = signs.iter().zip(sides);
                links.try_for_each(|((sign, _), side)| write!(f, " {} {side}", sign.spelling()))
            }
        }
    }
}

impl Numbers {
    fn as_a_permutation(&self) -> Option<&Field> {
        let ([group], Range::Chain([low, high], signs)) = (&self.groups[..], &self.range) else {
            return None;
        };
        let [list] = &group[..] else { return None };
        let length = match &list.brackets {
            Brackets::Length(length) => length.clone(),
            Brackets::FirstAndLast(first, last) => first.length_to(last),
            _ => return None,
        };
        let is_full = low.to_string() == "1" && *high == length;
        let is_plain = !self.are_primes && signs.iter().all(|it| it.0 == AtMost);
        (self.trend == Trend::Distinct && is_full && is_plain).then_some(list)
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name.text)?;
        match &self.brackets {
            Brackets::None => Ok(()),
            Brackets::Length(length) => write!(f, "[{length}]"),
            Brackets::FirstAndLast(first, last) => write!(f, "[{first}..{last}]"),
            Brackets::RowsAndColumns(rows, columns) => write!(f, "[{rows}][{columns}]"),
        }
    }
}

/// Two terms are equal if they are written alike, wherever they stand.
impl PartialEq for Term {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Display for Term {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled().1)
    }
}

impl Term {
    /// What stands after its minus sign.
    fn negation(&self) -> Option<&Self> {
        let Form::Binary(Subtract, sides) = &self.form else { return None };
        sides[0].is_zero().then_some(&sides[1])
    }

    fn is_zero(&self) -> bool {
        matches!(&self.form, Form::Number(digits) if digits == "0")
    }

    fn level(&self) -> Level {
        self.spelled().0
    }

    fn spelled(&self) -> (Level, String) {
        let text = match &self.form {
            Form::Number(digits) => digits.clone(),
            Form::Quoted(text) => format!("\"{text}\""),
            Form::Name(name, indices) => {
                indices.iter().fold(name.clone(), |text, index| format!("{text}[{index}]"))
            }
            Form::Call(name, terms) => format!("{name}({})", listed(terms)),
            Form::Bracketed(inner) => format!("({inner})"),
            Form::Within(term, pool) => {
                return (Level::Denial, format!("{term} in {}", pool.text));
            }
            Form::Binary(operator, sides) => return operator.applied(sides),
        };
        (Level::Operand, text)
    }

    /// The first and the last term of a chain of comparisons.
    fn ends(&self) -> Option<[&Self; 2]> {
        let Form::Binary(operator, sides) = &self.form else { return None };
        match operator {
            And => {
                let ([first, middle], [next, last]) = (sides[0].ends()?, sides[1].ends()?);
                (middle == next).then_some([first, last])
            }
            Less | AtMost | Equal | Unequal | AtLeast | Greater => Some([&sides[0], &sides[1]]),
            _ => None,
        }
    }
}

impl Operator {
    pub(crate) fn spelling(self) -> &'static str {
        match self {
            Add => "+",
            Subtract => "-",
            Multiply => "*",
            Divide => "/",
            Remainder => "%",
            Power => "^",
            Less => "<",
            AtMost => "<=",
            Equal => "==",
            Unequal => "!=",
            AtLeast => ">=",
            Greater => ">",
            And => "and",
            Or => "or",
            Min | Max | Gcd | Xor | Distance => unreachable!("a tree has calls for these"),
        }
    }

    /// The text of this operator on two terms, with the brackets that they need.
    fn applied(self, [left, right]: &[Term; 2]) -> (Level, String) {
        let (first, second) = (left.spelled(), right.spelled());
        let (level, least) = match self {
            Subtract if left.is_zero() && second.0 >= Level::Signed => {
                return (Level::Signed, format!("-{}", second.1));
            }
            Equal if right.is_zero() && (Level::Denial..Level::Sum).contains(&first.0) => {
                return (Level::Denial, format!("not {}", first.1));
            }
            And if let (Some([_, middle]), Some([next, _])) = (left.ends(), right.ends())
                && [first.0, second.0] == [Level::Comparison; 2]
                && !matches!(right.form, Form::Binary(And, _))
                && middle == next =>
            {
                return (Level::Comparison, first.1 + &second.1[next.to_string().len()..]);
            }
            Or => (Level::Either, [Level::Either, Level::Both]),
            And => (Level::Both, [Level::Both, Level::Denial]),
            Add | Subtract => (Level::Sum, [Level::Sum, Level::Product]),
            Multiply | Divide | Remainder => (Level::Product, [Level::Product, Level::Signed]),
            Power => (Level::Signed, [Level::Operand, Level::Signed]),
            _ => (Level::Comparison, [Level::Sum; 2]),
        };
        let fitted = |(own, text), least| if own < least { format!("({text})") } else { text };
        let (first, second) = (fitted(first, least[0]), fitted(second, least[1]));
        let gap = if self == Power { "" } else { " " };
        (level, format!("{first}{gap}{}{gap}{second}", self.spelling()))
    }
}

#[cfg(all(test, feature = "draft"))]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use regex_lite::Regex;

    use super::print;
    use crate::format::parse::parse;

    /// Every form, with `@` for an amount and `?` for a condition.
    const FORMS: [&str; 19] = [
        "(@) <= x, y < z <= (@), \"A#\", -1, 0.50, 2e5",
        "(@) >= a != b > (@) where ?, s = (ab|[c,]){@,@}x",
        "nonincreasing prime 2 <= P[@] <= (@), permutation Q[@], permutation R[@..@]",
        "|u|, |v| < @, k, l in {@, 2}, w[@] in A",
        "0 <= M[@][@] <= 9",
        "line L = [a-z ]{1,@}",
        "balanced B = [()[]]{@}",
        "grid G[@][@] = [.#]\nconnected \".\" in G",
        "repeat (@) to @:\n 1, repeat (@): 1 <= c <= 9\n increasing c",
        "repeat (@):\n either:\n  require (?)\n or:\n  1\n or:\n  distinct u, v",
        "let t = ?",
        "require (?)",
        "let bag = {}\nadd (@) to bag\nremove (@) from bag",
        "tree u, v\nsimple u, v\nconnected u, v\nacyclic u, v\nconvex x, y\npolygon x, y",
        "path u -> v from @ to @",
        "path u, v from @ to @",
        "sum (@) >= @",
        "lines free",
        "todo \"a \"text\" # here\"",
    ];

    fn joined(part: BoxedStrategy<String>, signs: &'static [&str]) -> BoxedStrategy<String> {
        let parts = (part.clone(), prop::sample::select(signs), part);
        parts.prop_map(|(left, sign, right)| format!("{left} {sign} {right}")).boxed()
    }

    fn wrapped(part: BoxedStrategy<String>, forms: &'static [&str]) -> BoxedStrategy<String> {
        (part, prop::sample::select(forms)).prop_map(|(it, form)| form.replace('_', &it)).boxed()
    }

    fn amount() -> BoxedStrategy<String> {
        let operand = "[012N]|2e5|\"x\"".prop_map(String::from);
        let grown = operand.prop_recursive(4, 12, 2, |part| {
            let unary = wrapped(part.clone(), &["-_", "(_)", "{_}", "A[_]", "min(_, 1)", "((_)²)"]);
            joined(part, &["+", "-", "×", "/", "%", "^"]).prop_union(unary)
        });
        grown.boxed()
    }

    fn condition() -> BoxedStrategy<String> {
        let compared = |part| joined(part, &["<", "≤", "==", "!="]);
        let atom = prop_oneof![
            compared(amount()),
            compared(compared(amount())),
            wrapped(amount(), &["_", "_ in A", "_ not in A"])
        ];
        let grown = atom.prop_recursive(2, 4, 2, |part| {
            joined(part.clone(), &["and", "or"]).prop_union(wrapped(part, &["not _", "(_) + 1"]))
        });
        grown.boxed()
    }

    /// The tree, without the places and the texts that are kept for messages.
    fn shape(text: &str) -> String {
        const PLACES: &str = r#"(place|line): \d+|(Fixed|Todo)\(\d+|, \d+\)"#;
        const TEXTS: &str = r#"text: "(\\.|[^"\\])*", (trend|holds|kind|term)"#;
        let tree = format!("{:?}", parse(text).expect(text));
        Regex::new(&format!("{PLACES}|{TEXTS}")).unwrap().replace_all(&tree, "").into_owned()
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), cases: 600, failure_persistence: None, ..Config::default() })]

        #[test]
        fn a_printed_tree_parses_to_the_same(
            form in prop::sample::select(&FORMS[..]),
            amounts in prop::array::uniform5(amount()),
            condition in condition(),
        ) {
            let filled = amounts.iter().fold(form.to_owned(), |text, it| text.replacen('@', it, 1));
            let text = format!("1 <= N, A[9] <= 9\n{}", filled.replace('?', &condition));
            let is_too_long = |it| parse(it).is_err_and(|it| it.cause.contains("at most 100 parts"));
            prop_assume!(!is_too_long(&text));
            let printed = print(&parse(&text).expect(&text));
            // Two comparisons may be printed as a chain, whose middle counts twice.
            prop_assume!(!is_too_long(&printed));
            prop_assert_eq!(shape(&printed), shape(&text));
        }
    }
}
