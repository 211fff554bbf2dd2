//! No bytes make the parser panic, and what parses round-trips and is solved right.

#![no_main]

use deckcheck::engines::fuzz;
use deckcheck::problems::hdu4350::Hdu4350;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::parse::<Hdu4350>(bytes));
