//! Comparing two outputs token by token.

/// Where a report marks the first difference of two outputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// At the first character that differs, line by line.
    Character,
    /// At the token with this index.
    Token(usize),
    /// Nowhere, as a right output may differ too.
    Nowhere,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Comparison {
    /// How far numbers may be off. Either will do.
    pub(crate) absolute: Option<f64>,
    pub(crate) relative: Option<f64>,
    pub(crate) ignores_case: bool,
    /// Where right outputs hold decimals. Anywhere else, two whole numbers must be equal.
    pub(crate) decimals: Places,
}

/// A bit for each of the first eight tokens in each of the first eight lines. Later ones share the
/// last bit, as they mostly belong to a list.
pub(crate) type Places = u64;

pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

fn placed(text: &[u8]) -> impl Iterator<Item = (Places, &[u8])> {
    text.split(|&byte| byte == b'\n').enumerate().flat_map(|(line, text)| {
        let place = move |column: usize| 1 << (8 * line.min(7) + column.min(7));
        tokens(text).enumerate().map(move |(column, token)| (place(column), token))
    })
}

/// Where an output has numbers with a point or an exponent.
pub(crate) fn decimals(output: &[u8]) -> Places {
    let is_a_decimal = |token: &[u8]| {
        !is_whole(token) && str::from_utf8(token).is_ok_and(|it| float(it).is_some())
    };
    placed(output).filter(|it| is_a_decimal(it.1)).fold(0, |all, (place, _)| all | place)
}

fn is_whole(token: &[u8]) -> bool {
    token.iter().all(|byte| byte.is_ascii_digit() || b"+-".contains(byte))
}

fn float(token: &str) -> Option<f64> {
    token.parse().ok().filter(|it: &f64| it.is_finite())
}

impl Comparison {
    /// The same with a tolerance that is absolute or relative.
    pub(crate) fn within(self, tolerance: Option<f64>) -> Self {
        Self { absolute: tolerance, relative: tolerance, ..self }
    }

    /// The index of the first token that differs, or that one side lacks.
    pub(crate) fn first_difference(self, expected: &[u8], actual: &[u8]) -> Option<usize> {
        if expected == actual {
            return None;
        }
        let (mut right, mut given) = (placed(expected), tokens(actual));
        let pairs = std::iter::repeat_with(|| (right.next(), given.next()));
        pairs.take_while(|pair| *pair != (None, None)).position(|pair| match pair {
            (Some((place, right)), Some(given)) => !self.matches(place, right, given),
            _ => true,
        })
    }

    pub(crate) fn mark(self, expected: &str, actual: &str) -> Mark {
        self.first_difference(expected.as_bytes(), actual.as_bytes())
            .map_or(Mark::Nowhere, Mark::Token)
    }

    fn matches(self, place: Places, right: &[u8], given: &[u8]) -> bool {
        let is_near = || {
            let errors = errors(str::from_utf8(right).ok()?, str::from_utf8(given).ok()?)?;
            let is_exact = is_whole(right) && is_whole(given) && self.decimals & place == 0;
            let tolerances = if is_exact {
                [self.absolute.map(f64::floor), self.relative.map(|_| 0.0)]
            } else {
                [self.absolute, self.relative]
            };
            // A difference of exactly the tolerance must not fail by its rounding.
            let is_within = |(error, most): (f64, Option<f64>)| Some(error <= most? * (1.0 + 1e-9));
            errors.into_iter().zip(tolerances).filter_map(is_within).max()
        };
        right == given
            || self.ignores_case && right.eq_ignore_ascii_case(given)
            || self.absolute.or(self.relative).is_some() && is_near() == Some(true)
    }
}

/// How far a number is off, absolutely and relatively.
fn errors(right: &str, given: &str) -> Option<[f64; 2]> {
    let [absolute, relative] = match plain(right).zip(plain(given)) {
        Some(((sign, right), (other, given))) if sign == other => exact_errors([right, given])?,
        _ => {
            let (right, given) = (float(right)?, float(given)?);
            [(right - given).abs(), (right - given).abs() / right.abs()]
        }
    };
    // The ratio of two long numbers may round to 0, and that of two zeros is no number.
    Some([absolute, if absolute == 0.0 { 0.0 } else { relative.max(f64::MIN_POSITIVE) }])
}

/// The digits before a number's point, and those after it.
type Digits<'a> = [&'a str; 2];

/// Whether a number without an exponent is negative, and its digits.
fn plain(token: &str) -> Option<(bool, Digits<'_>)> {
    let unsigned = token.strip_prefix(['-', '+']).unwrap_or(token);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|it| it.is_ascii_digit());
    let digits = [whole.trim_start_matches('0'), fraction];
    (is_plain && !whole.is_empty()).then_some((token.starts_with('-'), digits))
}

/// Subtracts digit by digit, and rounds only the result. A float would keep just 16 digits.
fn exact_errors(numbers @ [right, given]: [Digits<'_>; 2]) -> Option<[f64; 2]> {
    let [width, places] = [0, 1].map(|part| right[part].len().max(given[part].len()));
    let mut sides = numbers.map(|[whole, fraction]| {
        let zeros = [1 + width - whole.len(), places - fraction.len()].map(|it| "0".repeat(it));
        [&zeros[0], whole, fraction, &zeros[1]].concat().into_bytes()
    });
    let value = |digits: &[u8], exponent: usize| {
        format!("{}e-{exponent}", str::from_utf8(digits).ok()?).parse::<f64>().ok()
    };
    // For the ratio both are scaled alike, so that neither overflows.
    let scale = places + right[0].len();
    let size = value(&sides[0], scale)?;
    sides.sort();
    let ([low, mut gap], mut borrow) = (sides, 0);
    for (digit, taken) in gap.iter_mut().zip(low).rev() {
        let rest = *digit + 10 - taken - borrow;
        (*digit, borrow) = (b'0' + rest % 10, u8::from(rest < 10));
    }
    Some([value(&gap, places)?, value(&gap, scale)? / size])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerance_is_exact_on_numbers_of_any_length() {
        let (long, longer) = ("9".repeat(400), format!("1{}", "0".repeat(400)));
        for (right, given, tolerance, is_near) in [
            ("1000000000000000001", "1000000000000000002", 1e-20, false),
            ("1000000000000000001", "1000000000000000002", 1e-18, true),
            (&long, &longer, 1e-9, true),
            (&long, &long.replacen('9', "8", 1), 1e-9, false),
            ("0.1", "0.100001", 1e-6, true),
            ("0.1", "0.1000011", 1e-6, false),
            ("-200", "-200.02", 1e-4, true),
            ("200", "-200", 1e-4, false),
            ("-0.0", "0", 0.0, true),
            ("1e3", "1000.0001", 1e-6, true),
            ("1", "nan", 9.0, false),
        ] {
            let comparison =
                Comparison { decimals: 1, ..Default::default() }.within(Some(tolerance));
            assert_eq!(
                comparison.matches(1, right.as_bytes(), given.as_bytes()),
                is_near,
                "{given}"
            );
        }
    }

    #[test]
    fn whole_numbers_are_equal_but_where_decimals_have_been() {
        let comparison = Comparison { decimals: decimals(b"7\nx 1e3 0.5"), ..Default::default() };
        let difference = |actual: &str| {
            comparison.within(Some(0.1)).first_difference(b"100\n100 100 100", actual.as_bytes())
        };
        assert_eq!(difference("100.1 +100 101 99"), None);
        assert_eq!(
            [difference("101 100 100 100"), difference("100 101 100 100")],
            [Some(0), Some(1)]
        );
    }
}
