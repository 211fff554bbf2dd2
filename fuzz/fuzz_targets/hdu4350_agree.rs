//! The fast solver agrees with the reference on whatever the generator makes.

#![no_main]

use deckcheck::Choices;
use deckcheck::problems::hdu4350::Hdu4350;

libfuzzer_sys::fuzz_target!(|choices: Choices| deckcheck_fuzz::agree::<Hdu4350>(choices));
