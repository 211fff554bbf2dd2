//! The fast solver agrees with the reference on whatever the generator makes.

#![no_main]

use deckcheck::engines::{Drawn, fuzz};
use deckcheck::problems::p2348::P2348;

libfuzzer_sys::fuzz_target!(|case: Drawn<P2348>| fuzz::agree(case));
