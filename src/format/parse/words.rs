//! Words: regular expressions whose braces hold expressions.

use regex_syntax::ParserBuilder;
use regex_syntax::hir::{Class, Hir, HirKind, Look};

use super::super::error::Mistake;
use super::super::tree::{Form, Name, Piece, Term, Word, WordKind};
use super::Parser;
use super::cursor::{Cursor, is_blank};
use crate::describe::{BRACKETS, Pattern};

/// In the text that the regex parser gets, the count with index n stands as this number plus n.
const FIRST_COUNT: u32 = 1000;

const MOST_NESTING: u32 = 24;
const MOST_BYTES: usize = 2000;

const UNBOUNDED: &str = "this word has no bound on its length";
const GIVE_A_BOUND: &str = "give both counts, as in `[a-z]{1,100}`";

impl Parser<'_> {
    /// `S = [a-z]{1,N}`
    pub(super) fn word(
        &mut self,
        line: &mut Cursor<'_>,
        is_a_line: bool,
    ) -> Result<Piece, Mistake> {
        const FIX: &str = "write `line S = [a-z ]{1,80}`";
        let name = line.expect_name(FIX)?;
        line.expect("=", FIX)?;
        let (start, mut ahead) = (line.skip_blanks(), *line);
        if !line.raw().starts_with(['$', '\\'])
            && self.amount(&mut ahead).is_ok_and(|it| self.numbers_in(&it).is_some_and(|it| it > 0))
            && (ahead.is_at_the_end() || ahead.eat(","))
        {
            let name = &name.text;
            let cause = format!("`{name} = …` describes a word, but this is a number");
            let fix = format!(
                "for a value that is not in the input, write `let {name} = …` on a line of its own"
            );
            return Err(Mistake::new(start, cause, fix));
        }
        self.spelling(line, name, is_a_line).map(Piece::Word)
    }

    /// What follows the keyword `grid`.
    pub(super) fn grid(&mut self, line: &mut Cursor<'_>) -> Result<Piece, Mistake> {
        const FIX: &str = "write `grid G[H][W] = [.#]`";
        let name = line.expect_name(FIX)?;
        let mut side = || {
            line.expect("[", FIX)?;
            let term = self.amount(line)?;
            line.expect("]", FIX).map(|()| term)
        };
        let size = [side()?, side()?];
        line.expect("=", FIX)?;
        let word = self.spelling(line, name, false)?;
        if !word.counts.is_empty() || word.pattern.lengths(&[]) != (1, 1) {
            return Err(Mistake::new(word.place, "a cell holds one letter of a class", FIX));
        }
        Ok(Piece::Grid(word, size))
    }

    /// What follows the `=` of a word.
    fn spelling(
        &mut self,
        line: &mut Cursor<'_>,
        name: Name,
        is_a_line: bool,
    ) -> Result<Word, Mistake> {
        let (start, mut counts) = (line.skip_blanks(), Vec::new());
        let regex = self.regex(line, &mut counts, is_a_line)?;
        let hir = ParserBuilder::new()
            .unicode(false)
            .utf8(false)
            .nest_limit(MOST_NESTING)
            .build()
            .parse(&regex);
        let hir = hir.map_err(|error| {
            let cause = match &error {
                regex_syntax::Error::Parse(error) => error.kind().to_string(),
                _ => "words are visible ASCII".to_owned(),
            };
            Mistake::new(
                start,
                format!("this is no regular expression: {cause}"),
                "put `\\` before a sign that is a letter of the word",
            )
        })?;
        let pattern = Translation { place: start, counts: &mut counts, is_a_line }.pattern(&hir)?;
        let kind = if is_a_line { WordKind::Line } else { WordKind::Token };
        self.visible.push((name.text.clone(), false));
        Ok(Word { name, place: start, text: line.since(start), pattern, counts, kind })
    }

    /// How many known numbers a term names, if it makes sense as a number.
    fn numbers_in(&self, term: &Term) -> Option<usize> {
        let all =
            |terms: &[Term]| terms.iter().map(|it| self.numbers_in(it)).sum::<Option<usize>>();
        match &term.form {
            Form::Number(_) | Form::Quoted(_) => Some(0),
            Form::Name(name, _) if name == "i" => (self.repeats > 0).then_some(1),
            Form::Name(name, indices) => {
                let is_there = self.visible.contains(&(name.clone(), indices.is_empty()));
                all(indices).filter(|_| is_there).map(|others| others + 1)
            }
            Form::Call(name, terms) if name == "gcd" || name == "xor" => all(terms),
            Form::Call(name, _) => {
                ["min", "max", "sum", "abs", "len", "count"].contains(&&**name).then_some(1)
            }
            Form::Bracketed(inner) | Form::Within(inner, _) => self.numbers_in(inner),
            Form::Binary(_, sides) => all(&sides[..]),
        }
    }

    /// What follows the keyword `balanced`. The brackets in its class need no backslashes.
    pub(super) fn brackets(&mut self, line: &mut Cursor<'_>) -> Result<Piece, Mistake> {
        const FIX: &str =
            "write `balanced S = [()]{2*N}`, with both brackets of each kind in the class";
        let name = line.expect_name(FIX)?;
        line.expect("=", FIX)?;
        let (start, mut ahead) = (line.skip_blanks(), *line);
        let signs = ahead.take_while(|it| "()[]{}<>\\".contains(it));
        let class =
            signs.strip_prefix('[').and_then(|it| it.rsplit_once("]{")).map_or("", |it| it.0);
        let letters: Vec<u8> =
            BRACKETS.concat().into_iter().filter(|it| class.as_bytes().contains(it)).collect();
        if letters.is_empty()
            || BRACKETS
                .iter()
                .any(|[open, close]| letters.contains(open) != letters.contains(close))
        {
            return Err(line.unexpected("a class of brackets and its count", FIX));
        }
        line.at += "[]{".len() + class.len();
        let pattern = Pattern::Repeat { inner: Pattern::Letter(letters).into(), slot: 0 };
        let (counts, kind) = (vec![self.counts(line, start)?], WordKind::Balanced);
        self.visible.push((name.text.clone(), false));
        Ok(Piece::Word(Word { name, place: start, text: line.since(start), pattern, counts, kind }))
    }

    /// Takes text up to the first blank or comma outside brackets, and puts its counts aside.
    fn regex(
        &mut self,
        line: &mut Cursor<'_>,
        counts: &mut Vec<[Term; 2]>,
        is_a_line: bool,
    ) -> Result<String, Mistake> {
        let (mut regex, mut groups, mut classes) = (String::new(), 0_usize, 0_usize);
        while let Some(character) = line.raw().chars().next() {
            let place = line.at;
            if groups + classes == 0 && (is_blank(character) || character == ',') {
                break;
            }
            if regex.len() > MOST_BYTES {
                return Err(Mistake::new(
                    place,
                    format!("a word's expression may have at most {MOST_BYTES} bytes"),
                    "simplify it",
                ));
            }
            line.at += character.len_utf8();
            let opens_the_class =
                regex.ends_with('[') && !regex.ends_with("\\[") || regex.ends_with("[^");
            match character {
                '\\' => {
                    let escaped = line.raw().chars().next();
                    line.at += escaped.map_or(0, char::len_utf8);
                    regex.extend(['\\'].into_iter().chain(escaped));
                    continue;
                }
                ' ' if !is_a_line => {
                    return Err(Mistake::new(
                        place,
                        "a word holds no blank",
                        "close the bracket; or for a text with blanks, write `line S = …`",
                    ));
                }
                '{' if classes == 0 => {
                    regex += &format!("{{{}}}", FIRST_COUNT as usize + counts.len());
                    counts.push(self.counts(line, place)?);
                    continue;
                }
                '*' | '+' if classes == 0 => {
                    let fix =
                        format!("{GIVE_A_BOUND}; or write `\\{character}` for the sign itself");
                    return Err(Mistake::new(place, UNBOUNDED, fix));
                }
                '[' if classes == 0 || line.raw().starts_with(':') => classes += 1,
                ']' if !opens_the_class => classes = classes.saturating_sub(1),
                '(' if classes == 0 => groups += 1,
                ')' if classes == 0 => groups = groups.saturating_sub(1),
                _ => {}
            }
            regex.push(character);
        }
        Ok(regex)
    }

    /// What stands in braces: one count, or the fewest and the most.
    fn counts(&mut self, line: &mut Cursor<'_>, place: usize) -> Result<[Term; 2], Mistake> {
        let fewest = self.amount(line)?;
        let has_two = line.eat(",");
        if has_two && line.peek() == Some("}") {
            return Err(Mistake::new(place, UNBOUNDED, GIVE_A_BOUND));
        }
        let most = if has_two { self.amount(line)? } else { fewest.clone() };
        line.expect("}", "close the brace")?;
        Ok([fewest, most])
    }
}

struct Translation<'a> {
    place: usize,
    counts: &'a mut Vec<[Term; 2]>,
    is_a_line: bool,
}

impl Translation<'_> {
    fn pattern(&mut self, hir: &Hir) -> Result<Pattern, Mistake> {
        Ok(match hir.kind() {
            HirKind::Empty | HirKind::Look(Look::Start | Look::End) => {
                Pattern::Sequence(Vec::new())
            }
            HirKind::Look(_) => {
                return Err(Mistake::new(
                    self.place,
                    "a word cannot have boundaries in it",
                    "leave them out",
                ));
            }
            HirKind::Literal(literal) => Pattern::Sequence(
                literal
                    .0
                    .iter()
                    .map(|&byte| self.letter(|it| it == byte))
                    .collect::<Result<_, _>>()?,
            ),
            HirKind::Class(Class::Bytes(class)) => self.letter(|it| {
                class.iter().any(|range| (range.start()..=range.end()).contains(&it))
            })?,
            HirKind::Class(Class::Unicode(class)) => self.letter(|it| {
                class.iter().any(|range| (range.start()..=range.end()).contains(&it.into()))
            })?,
            HirKind::Capture(group) => self.pattern(&group.sub)?,
            HirKind::Concat(parts) => Pattern::Sequence(self.all(parts)?),
            HirKind::Alternation(parts) => Pattern::Either(self.all(parts)?),
            HirKind::Repetition(repeat) => {
                let slot = repeat.min.checked_sub(FIRST_COUNT).map_or_else(
                    || {
                        let range = [repeat.min, repeat.max.unwrap_or(1)];
                        self.counts.push(range.map(|count| Term::number(self.place, count)));
                        self.counts.len() - 1
                    },
                    |slot| slot as usize,
                );
                if slot >= self.counts.len() {
                    return Err(Mistake::new(
                        self.place,
                        "these braces cannot be read",
                        "put `\\` before a bracket that is a letter of the word",
                    ));
                }
                Pattern::Repeat { inner: self.pattern(&repeat.sub)?.into(), slot }
            }
        })
    }

    fn all(&mut self, parts: &[Hir]) -> Result<Vec<Pattern>, Mistake> {
        parts.iter().map(|part| self.pattern(part)).collect()
    }

    fn letter(&self, is_meant: impl Fn(u8) -> bool) -> Result<Pattern, Mistake> {
        let visible = (b'!'..=b'~').chain(self.is_a_line.then_some(b' '));
        let letters: Vec<u8> = visible.filter(|&letter| is_meant(letter)).collect();
        if letters.is_empty() {
            return Err(Mistake::new(
                self.place,
                "words are visible ASCII, and a letter of this one is not",
                "for a text with blanks, write `line S = …`",
            ));
        }
        Ok(Pattern::Letter(letters))
    }
}
