//! How a field is known.

use std::hash::Hasher;
use std::panic::Location;

use fnv::FnvHasher;

/// A field or a repeat, known by where it is declared. Two of one name are two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(pub(super) u64);

impl Id {
    /// What is declared at this offset of a `.format` file.
    pub(crate) fn at(place: usize) -> Self {
        Self(2 * place as u64)
    }

    /// What the calling Rust description declares. One call may declare several names.
    #[track_caller]
    pub(super) fn here(name: &str) -> Self {
        let (call, mut hasher) = (Location::caller(), FnvHasher::default());
        hasher.write(name.as_bytes());
        let place = u64::from(call.line()) << 12 | u64::from(call.column());
        Self(place << 32 | hasher.finish() & 0xffff_fffe)
    }

    /// The line on which a Rust description has declared it.
    pub(super) fn line(self) -> usize {
        (self.0 >> 44) as usize
    }

    /// The length of this word or repeat, where the input does not print it.
    pub(crate) fn length(self) -> Self {
        Self(self.0 | 1)
    }

    /// One of several choices of style that are made for it.
    pub(super) fn aspect(self, number: u64) -> Self {
        Self(self.0 ^ number << 56)
    }

    pub(super) fn is_a_length(self) -> bool {
        self == self.length()
    }
}
