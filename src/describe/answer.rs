//! Answers as the judge's output.

use std::fmt::{self, Display, Formatter};

/// An answer that can be printed for a judge.
///
/// Numbers, words and `bool` (`Yes` or `No`) are one token. A list, an array or a tuple of tokens
/// is one line, and one of anything larger has each on a line of its own. `None` prints `-1`.
pub trait Output {
    /// Whether it prints as one token.
    const IS_TOKEN: bool;

    /// Writes it, without a final newline.
    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result;
}

macro_rules! tokens {
    ($($kind:ty)+) => {$(
        impl Output for $kind {
            const IS_TOKEN: bool = true;

            fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )+};
}

tokens!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64 char String &str);

impl Output for bool {
    const IS_TOKEN: bool = true;

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(if *self { "Yes" } else { "No" })
    }
}

impl<T: Output> Output for Option<T> {
    const IS_TOKEN: bool = T::IS_TOKEN;

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Some(answer) => answer.write(f),
            None => f.write_str("-1"),
        }
    }
}

fn write_all<T: Output>(items: &[T], f: &mut Formatter<'_>) -> fmt::Result {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_str(if T::IS_TOKEN { " " } else { "\n" })?;
        }
        item.write(f)?;
    }
    Ok(())
}

impl<T: Output> Output for Vec<T> {
    const IS_TOKEN: bool = false;

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_all(self, f)
    }
}

impl<T: Output, const N: usize> Output for [T; N] {
    const IS_TOKEN: bool = false;

    fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write_all(self, f)
    }
}

macro_rules! tuples {
    ($(($($kind:ident $index:tt),+))+) => {$(
        impl<First: Output, $($kind: Output),+> Output for (First, $($kind),+) {
            const IS_TOKEN: bool = false;

            fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
                let between = if First::IS_TOKEN $(&& $kind::IS_TOKEN)+ { " " } else { "\n" };
                self.0.write(f)?;
                $(
                    f.write_str(between)?;
                    self.$index.write(f)?;
                )+
                Ok(())
            }
        }
    )+};
}

tuples!((B 1) (B 1, C 2) (B 1, C 2, D 3));

/// The answer of a described problem. It displays as the judge's output.
#[derive(Clone, Debug, PartialEq)]
pub struct Printed<Answer>(pub Answer);

impl<Answer: Output> Display for Printed<Answer> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.write(f)
    }
}
