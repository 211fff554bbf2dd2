//! The harness itself, and the proof that it would catch a mistake.

/// Makes a test for each problem out of each function that is generic over it.
macro_rules! for_both_problems {
    ($($test:ident),+) => {$(
        mod $test {
            #[test]
            fn hdu4350() {
                super::$test::<deckcheck::problems::hdu4350::Hdu4350>();
            }

            #[test]
            fn p2348() {
                super::$test::<deckcheck::problems::p2348::P2348>();
            }
        }
    )+};
}

mod describing;
mod engines;
mod enumerated;
mod faults;
mod finding;
mod formats;
mod generators;
mod guarantees;
mod numbered;
mod reading;
mod search;
mod shrinking;
mod validators;
