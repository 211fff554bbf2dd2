//! Each problem's legal inputs, drawn uniformly and listed in order, with no help from the harness.

use deckcheck::Problem;
use deckcheck::problem::{Fault, Verdict};
use deckcheck::problems::hdu4350::{self, Batch, Cut, Hdu4350, SORTED};
use deckcheck::problems::p2348::{self, Card, Deal, P2348};
use fastrand::Rng;

use crate::numbered::Numbered;

pub(crate) trait Space: Numbered {
    fn uniform(rng: &mut Rng) -> Self::Input;

    /// The first input, in the order that says which is smaller, on which the fault shows.
    fn minimum(fault: &Fault<Self>) -> Self::Input;
}

/// Whether the fault differs from `fast`, which is quick enough to be asked a billion times.
fn shows<P: Problem>(fault: &Fault<P>, input: &P::Input) -> bool {
    match fault.verdict {
        Verdict::WrongAnswer => (fault.solve)(input) != P::fast(input),
        _ => crate::finding::shows(fault, input),
    }
}

const MOST_STEPS: u64 = 1_000_000_000;

fn batch(steps: u64, left: u64, right: u64) -> Batch {
    hdu4350::Case::new(SORTED, Cut::new(steps, left, right).unwrap()).unwrap().into()
}

impl Space for Hdu4350 {
    fn uniform(rng: &mut Rng) -> Batch {
        let right = rng.u64(1..=52);
        batch(rng.u64(..=MOST_STEPS), rng.u64(1..=right), right)
    }

    /// A block counts as sound if the first and last 10,000 values of N pass, and 10,000 drawn
    /// ones. In the first block that does not, every N is tried in turn.
    fn minimum(fault: &Fault<Self>) -> Batch {
        const SOME: u64 = 10_000;
        let mut rng = Rng::with_seed(1);
        let mut blocks = (1..=52).flat_map(|right| (1..=right).map(move |left| (left, right)));
        let (left, right) = blocks
            .find(|&(left, right)| {
                let mut counts = (0..SOME).flat_map(|n| [n, MOST_STEPS - n, rng.u64(..MOST_STEPS)]);
                counts.any(|steps| shows(fault, &batch(steps, left, right)))
            })
            .unwrap();
        (0..).map(|steps| batch(steps, left, right)).find(|input| shows(fault, input)).unwrap()
    }
}

impl Space for P2348 {
    fn uniform(rng: &mut Rng) -> p2348::Case {
        let players = rng.u64(1..=1000);
        let deal = Deal::new(players, rng.u64(1..=80), rng.u64(1..=players)).unwrap();
        p2348::Case::new(Card::sorted(rng.usize(1..=100_000)), deal).unwrap()
    }

    /// Every deal, up to one player too many, for k up to 64. Above that, every m for one player.
    fn minimum(fault: &Fault<Self>) -> p2348::Case {
        let first_with = |cards: usize| {
            let most_players = if cards <= 64 { cards as u64 / 4 + 1 } else { 1 };
            let tables = (1..=most_players).flat_map(|n| (1..=80).map(move |m| (n, m)));
            let deals = tables.flat_map(|(n, m)| (1..=n).map(move |p| Deal::new(n, m, p).unwrap()));
            let mut deals = deals.peekable();
            let mut case = p2348::Case::new(Card::sorted(cards), *deals.peek()?).unwrap();
            deals.find(|&deal| {
                case.set_deal(deal);
                shows(fault, &case)
            })?;
            Some(case)
        };
        (1..=100_000).find_map(first_with).unwrap()
    }
}
