//! The `deckcheck` command, and the one place that lists its problems.

use std::process::ExitCode;

use deckcheck::cli::Cli;
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;

fn main() -> ExitCode {
    Cli::new("deckcheck").problem::<Hdu4350>().problem::<P2348>().run()
}
