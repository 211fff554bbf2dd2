//! The fast solver agrees with the reference on whatever the generator makes.

#![no_main]

use deckcheck::engines::{Drawn, fuzz};
use deckcheck::problems::hdu4350::Hdu4350;

libfuzzer_sys::fuzz_target!(|case: Drawn<Hdu4350>| fuzz::agree(case));
