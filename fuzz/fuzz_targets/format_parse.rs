//! Any bytes give an error, or a description whose drawn inputs read back as legal.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| deckcheck::engines::fuzz::description(bytes));
