//! How the right answer arises: each dealt card, traced back through the shuffles.
//!
//! It rests on the reference, since `fast` may be what is wrong.

use std::collections::BTreeSet;
use std::iter::successors;

use super::case::on_positions;
use super::diagnose::letters;
use super::format::NOT_ENOUGH;
use super::trace::{earlier, later};
use super::{Case, Deal, HAND, reference};
use crate::problem::{Explanation, Figure, Place};
use crate::text::{judged_lines, plural};

/// The largest deck that is drawn whole.
const DRAWN_WHOLE: u64 = 16;

/// The shuffles that a long trace shows at each of its ends.
const TRACE_ENDS: usize = 3;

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
    if let Some(origins) = on_positions(reference, cards, case.deal) {
        let (half, dealt) = (cards / 2, (player..).step_by(players as usize));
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
        for (position, origin) in dealt.zip(origins) {
            let place = place(position, origin);
            steps.push(format!("  {}: {}", trace(case, position, origin), place.face));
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
        let lines = judged_lines(output).filter(|line| *line != NOT_ENOUGH);
        lines.take(2 * HAND).map(str::to_owned).collect()
    };
    Explanation {
        title: letters(case),
        steps,
        figure: Figure { start, end, actual: output.map(cards_printed) },
    }
}

/// The card's position before each shuffle, the last shuffle first.
fn trace(case: &Case, position: u64, origin: u64) -> String {
    let earlier = |&at: &u64| Some(earlier(case.cards(), at));
    let later = |&at: &u64| Some(later(case.cards(), at));
    let back = successors(Some(position), earlier).map(|at| at.to_string());
    let stops: Vec<String> = match case.deal.shuffles.saturating_sub(2 * TRACE_ENDS as u64) {
        0 | 1 => back.take(case.deal.shuffles as usize + 1).collect(),
        skipped => {
            let first: Vec<u64> = successors(Some(origin), later).take(TRACE_ENDS).collect();
            let first = first.iter().rev().map(u64::to_string);
            back.take(TRACE_ENDS + 1).chain([format!("({skipped} more)")]).chain(first).collect()
        }
    };
    stops.join(" <- ")
}
