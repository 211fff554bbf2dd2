//! What people write before they know the syntax, each with the form that there is.

use super::super::error::Mistake;

const OPEN_REPEAT: &str = "for lines up to the end of the file, or up to a closing line such as \
    `0, 0`, write `repeat 1 to 100:` with the fewest and the most rounds";
const REPEAT: &str = "write `repeat N:`, and indent the lines that it repeats; `i` is their index";
const WORD: &str = "a word is a pattern with its length in braces, such as `S = [a-z]{1,100}`";
const NUMBER: &str = "a number is its name between its bounds, such as `1 <= N <= 100`";
const LIST: &str =
    "a list is its name and length between the bounds of its items, such as `1 <= A[N] <= 9`";
const FORMS: &str = "for lines of several kinds, write `either:` and `or:`; a `require` first in a form \
    says when it may come";

/// A word that a faulty line may hold, and the advice that goes with it. The first that fits counts.
const ADVICE: [(&[&str], &str); 6] = [
    (&["until", "eof", "while", "forever"], OPEN_REPEAT),
    (&["for", "times", "loop", "foreach"], REPEAT),
    (&["if", "else", "switch", "case", "when"], FORMS),
    (&["string", "str", "char"], WORD),
    (&["array", "list", "vector"], LIST),
    (&["int", "integer", "long", "float", "double", "read"], NUMBER),
];

/// The mistake in a line, with better advice if the line looks like a first try. The line starts at
/// the offset `start` of its file.
pub(super) fn advised(
    mistake: Mistake,
    (start, line): (usize, &str),
    is_a_name: impl Fn(&str) -> bool,
) -> Mistake {
    let code = line.split(" #").next().unwrap_or_default();
    let words = code.split(|it: char| !it.is_alphanumeric() && it != '_');
    let among = |wanted: &[&str]| {
        words.clone().find(|it| wanted.contains(&&*it.to_ascii_lowercase()) && !is_a_name(it))
    };
    match ADVICE.iter().find_map(|(wanted, advice)| Some((among(wanted)?, advice))) {
        Some((word, advice)) => {
            let place = start + (word.as_ptr().addr() - line.as_ptr().addr());
            Mistake::new(place, "there is no such form", *advice)
        }
        None if code.trim() == "repeat:" => Mistake { fix: OPEN_REPEAT.to_owned(), ..mistake },
        None => mistake,
    }
}
