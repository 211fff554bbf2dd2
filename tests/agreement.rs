//! The specification of both problems. It runs first, so a broken solver is reported here.

use deckcheck::engines::Suite;
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;

fn main() -> std::process::ExitCode {
    Suite::new().problem::<Hdu4350>().problem::<P2348>().seed(4350).run()
}
