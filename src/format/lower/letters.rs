//! Words and grids, and what is said of their letters.

use super::super::error::Mistake;
use super::super::lowered::{Expression, Kind, Node, Statement, WordKind, WordShape};
use super::super::tree::{Form, Name, Term, Word};
use super::Lowerer;

impl Lowerer {
    /// A word, or a `grid` of some size.
    pub(super) fn word(
        &mut self,
        word: Word,
        grid: Option<[Expression; 2]>,
    ) -> Result<Statement, Mistake> {
        let Word { name, place, text: source, pattern, kind, .. } = word;
        let (mut counts, mut least) = (Vec::new(), Vec::new());
        for [fewest, most] in &word.counts {
            let count = [self.whole(fewest)?, self.whole(most)?];
            if let [Some(low), Some(high)] = count.each_ref().map(Expression::as_constant)
                && (low > high || high < 0)
            {
                let fix = "put the lower count first";
                return Err(Mistake::new(fewest.place, "this range of counts is empty", fix));
            }
            least.push((count[0].as_constant().map_or(1, |it| usize::from(it > 0)), 1));
            counts.push(count);
        }
        if pattern.lengths(&least).0 == 0 {
            return Err(super::super::empty_word(place));
        }
        counts.iter().flatten().for_each(|count| self.allow_retries_if_it_varies(count));
        let shape = WordShape { source, counts, grid, ..WordShape::new(&name.text, pattern, kind) };
        Ok(Statement::Field(self.declare(&name, Kind::Word(shape.into()))?))
    }

    /// `connected "." in G`, after the `earlier` statements of its block.
    pub(super) fn area(
        &mut self,
        place: usize,
        letters: String,
        grid: &Name,
        earlier: &[Statement],
    ) -> Result<(), Mistake> {
        let slot = self.known(&grid.text, grid.place)?;
        let is_beside = super::conditions::last_fields(earlier).any(|it| it == slot);
        match &mut self.lowered.names[slot].kind {
            Kind::Word(shape) if shape.grid.is_some() && is_beside => {
                if let Some(letter) =
                    letters.chars().find(|&it| !shape.alphabet.iter().any(|&own| it == own.into()))
                {
                    let cause = format!("`{}` never holds `{letter}`", grid.text);
                    return Err(Mistake::new(
                        place,
                        cause,
                        "list the letters alone, as in \".ST\"",
                    ));
                }
                shape.areas.push(letters);
            }
            _ => {
                let fix = "put it right after `grid G[H][W] = [.#]`";
                return Err(Mistake::new(grid.place, "this follows no grid of that name", fix));
            }
        }
        self.lowered.has_conditions = true;
        self.allow_retries();
        Ok(())
    }

    /// The code of a letter, if the term is one: `"a"`, `S[j]` or `G[r][c]`.
    pub(super) fn letter(
        &self,
        &Term { place, ref form }: &Term,
    ) -> Result<Option<Expression>, Mistake> {
        let node = match form {
            Form::Bracketed(inner) => return self.letter(inner),
            Form::Quoted(text) if let &[letter] = text.as_bytes() => Node::Constant(letter.into()),
            Form::Name(name, indices) if let Some(slot) = self.lookup(name) => {
                let Kind::Word(shape) = &self.lowered.names[slot].kind else { return Ok(None) };
                match (&indices[..], &shape.grid) {
                    _ if indices.is_empty() || matches!(shape.kind, WordKind::Number(_)) => {
                        return Ok(None);
                    }
                    ([index], None) => Node::Item(slot, self.whole(index)?.into()),
                    ([row, column], Some(_)) => {
                        Node::Cell(slot, [self.whole(row)?, self.whole(column)?].into())
                    }
                    _ => {
                        let fix = "a letter of a word is `S[1]`, and one of a grid `G[1][1]`";
                        return Err(Mistake::new(
                            place,
                            format!("`{name}` has another number of indices"),
                            fix,
                        ));
                    }
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(Expression { place, places: 0, node }))
    }
}
