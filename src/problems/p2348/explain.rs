//! How the right answer arises: each dealt card, traced back through the shuffles.

use std::collections::BTreeSet;

use super::diagnose::letters;
use super::fast::{self, Shuffled};
use super::format::NOT_ENOUGH;
use super::{Case, Deal};
use crate::problem::{Explanation, Figure, Place};
use crate::text::{judged_lines, plural};

/// The largest deck that is drawn whole.
const DRAWN_WHOLE: u64 = 16;

/// The shuffles that a long trace shows at each of its ends.
const TRACE_ENDS: u64 = 3;

pub(super) fn explain(case: &Case, output: Option<&str>) -> Explanation {
    let (cards, Deal { players, player, .. }) = (case.cards(), case.deal);
    let place = |position: u64, origin: u64| Place {
        position,
        face: case.deck[origin as usize - 1].to_string(),
    };
    let needs = format!(
        "The table of {} needs 4n = {} cards",
        plural(players, "player"),
        case.deal.needed()
    );

    let (mut steps, mut end) = (Vec::new(), Vec::new());
    if let Some(origins) = fast::origins(cards, case.deal) {
        let (half, dealt) = (cards / 2, fast::dealt(case.deal));
        steps.push(format!("{needs}, and there are {cards}."));
        if cards % 2 == 1 {
            steps.push(format!("Card {cards} is the odd one out, and is never dealt."));
        }
        steps.extend([
            format!(
                "A shuffle fills an even position j from j/2, and an odd one from {half} + (j+1)/2."
            ),
            format!("Player {player} is dealt these positions, each traced back to the input:"),
        ]);
        for (position, origin) in dealt.into_iter().zip(origins) {
            let place = place(position, origin);
            steps.push(format!("  {}: {}", trace(case, position), place.face));
            end.push((place, origin));
        }
    } else {
        steps.push(format!("{needs}, but has only {cards}."));
        steps.push(format!("So the answer is `{NOT_ENOUGH}`, whichever player is asked for."));
    }

    let ends =
        if cards <= DRAWN_WHOLE { (1..=cards).collect() } else { vec![1, 2, cards - 1, cards] };
    let shown: BTreeSet<u64> =
        ends.into_iter().chain(end.iter().map(|(_, origin)| *origin)).collect();
    let start = shown.into_iter().map(|position| place(position, position)).collect();
    let cards_printed = |output: &str| {
        judged_lines(output).filter(|line| *line != NOT_ENOUGH).map(str::to_owned).collect()
    };
    Explanation {
        title: letters(case),
        steps,
        figure: Figure { start, end, actual: output.map(cards_printed) },
    }
}

/// The card's position before each shuffle, the last shuffle first.
fn trace(case: &Case, position: u64) -> String {
    let shuffles = case.deal.shuffles;
    let back = |count: u64| Shuffled::new(case.cards(), count).origin(position).to_string();
    let stops: Vec<String> = match shuffles.saturating_sub(2 * TRACE_ENDS) {
        0 | 1 => (0..=shuffles).map(back).collect(),
        skipped => ((0..=TRACE_ENDS).map(back))
            .chain([format!("({skipped} more)")])
            .chain((shuffles - TRACE_ENDS + 1..=shuffles).map(back))
            .collect(),
    };
    stops.join(" <- ")
}
