//! Any bytes give an error, or a draft that loads and is honest about its samples.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| deckcheck::engines::fuzz::statement(bytes));
