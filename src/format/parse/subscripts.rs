//! `A_i`, pasted from a statement, could be read as a name. Its error shows the rewrite.

use super::super::error::Mistake;
use super::Parser;
use super::cursor::as_typed;

/// The ways in which a statement writes the index of an item.
const SUBSCRIPTS: [&str; 8] = ["_i", "_j", "ᵢ", "ⱼ", "_{i}", "_{j}", "_{ij}", "_{i,j}"];

/// Each line of the text, up to its comment.
fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| {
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

        let start = self.text[..place].rfind('\n').map_or(0, |end| end + 1);
        let line = uncommented(&self.text[start..]).next().unwrap_or_default();
        // People do name a cell `s_i, s_j`, and a number `start_i`.
        let is_a_coordinate = ["_i", "_j"].iter().all(|it| self.mentions(&[stem, it].concat()));
        let is_pasted = line.contains(['$', '\\']) || !line.is_ascii() || braces.is_some();
        let is_an_item = stem.chars().count() == 1 || is_pasted && !stem.is_empty();
        if self.repeats > 0 || is_a_coordinate || !is_an_item {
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
        let mut numbers = self.visible.iter().filter(|it| it.1).map(|it| &*it.0);
        let usual = numbers.clone().find(|name| name.eq_ignore_ascii_case("n"));
        usual.or(numbers.next()).unwrap_or("N")
    }
}
