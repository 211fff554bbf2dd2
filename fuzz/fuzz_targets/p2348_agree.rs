//! The fast solver agrees with the reference on whatever the generator makes.

#![no_main]

use deckcheck::Choices;
use deckcheck::problems::p2348::P2348;

libfuzzer_sys::fuzz_target!(|choices: Choices| deckcheck_fuzz::agree::<P2348>(choices));
