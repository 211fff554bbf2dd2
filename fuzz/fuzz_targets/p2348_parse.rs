//! No bytes make the parser panic, and what parses round-trips and is solved right.

#![no_main]

use deckcheck::engines::fuzz;
use deckcheck::problems::p2348::P2348;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzz::parse::<P2348>(bytes));
