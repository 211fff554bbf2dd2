//! An input by its numbers alone.

use deckcheck::Problem;
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;

pub(crate) trait Numbered: Problem {
    /// The numbers of an input in the statement's order: `N L R`, or `n k m p`.
    fn numbers(input: &Self::Input) -> String;
}

impl Numbered for Hdu4350 {
    fn numbers(batch: &Self::Input) -> String {
        let cuts = batch.cases().iter().map(|case| case.cut());
        let lines = cuts.map(|cut| format!("{} {} {}", cut.steps(), cut.left(), cut.right()));
        lines.collect::<Vec<_>>().join(", ")
    }
}

impl Numbered for P2348 {
    fn numbers(case: &Self::Input) -> String {
        let deal = case.deal();
        format!("{} {} {} {}", deal.players(), case.deck().len(), deal.shuffles(), deal.player())
    }
}
