//! The fast solver agrees with the reference on whatever the generator makes.

#![no_main]

use deckcheck::problems::p2348::P2348;
use deckcheck_fuzz::{Drawn, agree};

libfuzzer_sys::fuzz_target!(|case: Drawn<P2348>| agree(case));
