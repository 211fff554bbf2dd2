//! The fast solver agrees with the reference on whatever the generator makes.

#![no_main]

use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck_fuzz::{Drawn, agree};

libfuzzer_sys::fuzz_target!(|case: Drawn<Hdu4350>| agree(case));
