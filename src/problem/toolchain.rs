//! How a judge builds and runs a source file, as far as that can change a verdict.

/// A judge's compilers. Start from [`USUAL`](Self::USUAL) and set what differs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Toolchain {
    /// The C++ standards on offer, as `-std` takes them. The first under which a source builds is
    /// used.
    pub cpp_standards: &'static [&'static str],
    /// The Rust editions on offer, likewise.
    pub rust_editions: &'static [&'static str],
    /// The value of `ONLINE_JUDGE` in a program's environment.
    pub online_judge: Option<&'static str>,
    /// Whether it runs Windows, where `long` has 32 bits and `__int64` and `%I64d` work.
    pub is_windows: bool,
    /// Whether `#pragma GCC optimize` is a compile error.
    pub refuses_pragmas: bool,
    /// Whether Java runs as a plain `java Main`, with the default stack.
    pub has_plain_java: bool,
}

impl Toolchain {
    /// For a judge of which nothing is known.
    pub const USUAL: Self = Self {
        cpp_standards: &["gnu++17", "gnu++20", "gnu++23", "gnu++14", "gnu++11", "gnu++98"],
        rust_editions: &["2021", "2024"],
        online_judge: None,
        is_windows: false,
        refuses_pragmas: false,
        has_plain_java: false,
    };
}
