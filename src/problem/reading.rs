//! From bytes to an input, and the property that this obeys on any bytes.

use super::{Disagreement, ParseError, Problem, Rules, Scanner, output};

/// Reads a whole file as an input of `P`.
///
/// ```
/// use deckcheck::problem::{Rules, read};
/// use deckcheck::problems::p2348::P2348;
///
/// let untidy = b"1 1 1 1\r\nh10 ln";
/// assert!(read::<P2348>(untidy, Rules::Lenient).is_ok());
/// assert_eq!(read::<P2348>(untidy, Rules::Strict).unwrap_err().line, 2);
/// ```
///
/// # Errors
/// At the first token that breaks `rules`.
pub fn read<P: Problem>(bytes: &[u8], rules: Rules) -> Result<P::Input, ParseError> {
    Scanner::read(bytes, rules, P::parse)
}

/// Reads any bytes in every way there is, and gives the input that they hold, if they hold one.
///
/// # Errors
/// If strict rules or the tidy path accept what lenient rules do not, or read it otherwise; or if
/// the input does not survive printing and parsing.
pub fn check_reading<P: Problem>(bytes: &[u8]) -> Result<Option<P::Input>, Disagreement> {
    let told = |read: &Result<P::Input, ParseError>, tell: fn(&P::Input) -> String| {
        read.as_ref().map_or_else(ParseError::to_string, tell)
    };
    let lenient = read::<P>(bytes, Rules::Lenient);
    let text = told(&lenient, P::print);
    if let Ok(strict) = read::<P>(bytes, Rules::Strict) {
        Disagreement::check(&text, &P::print(&strict))?;
    }
    if let Some(tidy) = P::solve_tidy(bytes) {
        let scanned = told(&lenient, |input| output(&P::fast(input)));
        Disagreement::check(scanned, output(&tidy))?;
    }
    if lenient.is_ok() {
        Disagreement::check(&text, &told(&read::<P>(text.as_bytes(), Rules::Lenient), P::print))?;
    }
    Ok(lenient.ok())
}
