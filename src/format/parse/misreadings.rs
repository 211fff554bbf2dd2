//! Spellings that could be read, but as something that nobody means. Each error shows the rewrite.

use super::super::error::Mistake;
use super::super::syntax::{Expression, INDEX, Kind, Node, Slot, Statement};
use super::Parser;
use super::cursor::as_typed;

/// The ways in which a statement writes the index of an item.
const SUBSCRIPTS: [&str; 8] = ["_i", "_j", "ᵢ", "ⱼ", "_{i}", "_{j}", "_{ij}", "_{i,j}"];

/// Each line of the text, up to its comment.
fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).map(|line| {
        let follows_a_blank =
            |at: &usize| line[..*at].chars().next_back().is_none_or(char::is_whitespace);
        let comment = line.match_indices('#').map(|(at, _)| at).find(follows_a_blank);
        line[..comment.unwrap_or(line.len())].trim_end()
    })
}

impl Parser<'_> {
    /// Refuses `A_i` for a lone number: in a statement it stands for each item of a list.
    pub(super) fn check_subscript(&self, name: &str, place: usize) -> Result<(), Mistake> {
        let rest = &self.text[place..];
        let braces = rest[name.len()..].strip_prefix('{').and_then(|it| it.find('}'));
        let written = &rest[..name.len() + braces.map_or(0, |end| end + "{}".len())];
        let split = |subscript: &&'static str| Some((written.strip_suffix(subscript)?, *subscript));
        let Some((stem, subscript)) = SUBSCRIPTS.iter().find_map(split) else { return Ok(()) };

        let start = self.text[..place].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = uncommented(&self.text[start..]).next().unwrap_or_default();
        // People do name a cell `s_i, s_j`, and a number `start_i`.
        let is_a_coordinate = ["_i", "_j"].iter().all(|it| self.mentions(&[stem, it].concat()));
        let is_pasted = line.contains(['$', '\\']) || !line.is_ascii() || braces.is_some();
        let is_an_item = stem.chars().count() == 1 || is_pasted && !stem.is_empty();
        if !self.repeats.is_empty() || is_a_coordinate || !is_an_item {
            return Ok(());
        }
        let extent = if subscript.contains('i') && subscript.contains('j') {
            "[H][W]".to_owned()
        } else {
            format!("[{}]", self.likely_length())
        };
        let rewrite = as_typed(&line.replace(written, &format!("{stem}{extent}")));
        Err(Mistake::new(
            place,
            format!("`{written}` stands outside any `repeat`, so it would be one number"),
            format!("for a list, write `{rewrite}`; for one number, leave out the `{subscript}`"),
        ))
    }

    /// Whether this whole name stands anywhere but in a comment.
    fn mentions(&self, name: &str) -> bool {
        let is_a_break = |it: char| !it.is_alphanumeric() && it != '_';
        uncommented(self.text).flat_map(|line| line.split(is_a_break)).any(|word| word == name)
    }

    fn likely_length(&self) -> &str {
        let names = self.visible.iter().map(|&slot| &self.syntax.names[slot]);
        let mut numbers = names.filter(|it| matches!(it.kind, Kind::Number(_))).map(|it| &*it.text);
        let usual = numbers.clone().find(|name| name.eq_ignore_ascii_case("n"));
        usual.or(numbers.next()).unwrap_or("N")
    }

    /// `w[i]` is a list of i numbers. That is likely meant only alone on a line, as in a triangle.
    pub(super) fn check_round_lists(
        &mut self,
        first_slot: Slot,
        line: &[Statement],
    ) -> Result<(), Mistake> {
        let found = self.syntax.names[first_slot..].iter().find(|name| {
            matches!(&name.kind, Kind::List(list) if matches!(list.extent.length.node, Node::Slot(INDEX)))
        });
        let Some(name) = found else { return Ok(()) };
        let text = &name.text;
        let mistake = Mistake::new(
            name.place,
            format!("`{text}[i]` is a list of i numbers, so it grows with each round"),
            format!("for one number a round, write `{text}`; for the list, `{text}[1..i]`"),
        );
        if !matches!(line, [Statement::Field(_)]) {
            return Err(mistake);
        }
        self.syntax.doubts.push(mistake);
        Ok(())
    }

    /// Refuses `1 <= N <= 200.000`: many languages part thousands by a point.
    pub(super) fn check_thousands(
        &self,
        [low, high]: [&Expression; 2],
        name: &str,
    ) -> Result<(), Mistake> {
        let whole =
            |bound: &Expression| bound.as_constant().filter(|&it| it > 0 && bound.places == 0);
        let (place, [from, to], meant) = match (self.thousands(low), self.thousands(high)) {
            (None, Some(meant)) if let Some(from) = whole(low) => {
                (high.place, [from, meant / 1000], meant)
            }
            (Some(meant), None) if let Some(to) = whole(high).filter(|&to| to >= meant) => {
                (low.place, [meant / 1000, to], meant)
            }
            _ => return Ok(()),
        };
        Err(Mistake::new(
            place,
            "this point could part thousands, or start decimal places",
            format!(
                "for a whole number, write `{meant}`; for a decimal, `{from}.000 <= {name} <= {to}.000`"
            ),
        ))
    }

    /// The whole number that a bound may mean, if it is one to three digits and `.000`.
    fn thousands(&self, bound: &Expression) -> Option<i128> {
        let (digits, rest) = self.text[bound.place..].split_once(".000")?;
        let is_whole_bound = digits.len() <= 3 && !rest.starts_with(char::is_alphanumeric);
        let meant = 1000 * i128::from(digits.parse::<u16>().ok()?);
        (is_whole_bound && meant > 0 && bound.places == 3 && bound.as_constant() == Some(meant))
            .then_some(meant)
    }
}
