//! Solutions to hdu4350, each with one rare mistake.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use crate::Rare;

/// Each minimum is `N L R` for each case, or a number of cases that are all `0 1 1`.
pub(crate) const TUNING: [Rare; 27] = [
    ("turn-cached-by-block", Some("0 2 2, 1 2 2")),
    ("case-number-in-a-byte", Some("256 cases")),
    // 2^24 + 1 is the first whole number that a float lacks.
    ("steps-read-as-a-float", Some("16777217 2 2")),
    ("lifting-table-too-short", Some("536870912 2 3")),
    ("multiples-of-1024-skipped", Some("1024 2 3")),
    ("fifteen-cycles-at-most", Some("16 2 32")),
    ("rotated-deck-taken-for-sorted", Some("0 1 1")),
    ("one-swap-taken-for-sorted", Some("0 1 1")),
    ("steps-equal-to-left", Some("21 21 21")),
    ("half-turn-of-fifty", Some("1 26 50")),
    ("repeated-case-keeps-its-number", Some("0 1 1, 0 1 1")),
    ("nine-digits-read", Some("1000000000 2 7")),
    // A line takes 155 bytes and the digits of its number: 415 of them take 65,462.
    ("output-buffer-of-64-kib", Some("416 cases")),
    ("input-buffer-too-short", None),
    ("sentinel-card-at-37", Some("0 1 37")),
    ("memo-without-its-key", None),
    ("multiples-of-a-million", Some("1000000 2 3")),
    ("turn-kept-after-an-idle-case", Some("1 2 2, 0 2 2")),
    ("period-of-blocks-to-22", Some("232792560 2 23")),
    ("line-buffer-of-16-bytes", Some("1000000000 10 11")),
    ("answers-kept-for-999-cases", Some("1000 cases")),
    ("deck-cached-by-its-ends", Some("0 1 1, 0 1 1")),
    ("49-taken-for-a-prime", Some("7 2 49")),
    ("neither-path-takes-50000", Some("50000 2 3")),
    ("falling-deck-printed-rising", Some("0 1 1")),
    ("spare-array-of-50", Some("51 2 52")),
    ("powers-kept-for-the-same-right", Some("0 1 2, 1001 2 2")),
];

pub(crate) const HELD_OUT: [Rare; 9] = [
    ("work-summed-in-an-int", Some("147483648 1 1, 1000000000 1 1, 1000000000 2 3")),
    ("table-of-52-by-52", Some("1 52 52")),
    // 31,622 * 31,623 steps are lost, which blocks of 2 and 3 cards do not show.
    ("giant-steps-one-short", Some("999982506 2 4")),
    ("hundreds-lose-their-zeros", Some("100 cases")),
    ("ends-in-place-taken-for-sorted", Some("0 1 1")),
    ("tail-kept-from-a-whole-deck", Some("0 1 52, 0 1 1")),
    ("remainder-of-zero-on-the-long-path", Some("1000002 2 2")),
    ("64-blocks-remembered", Some("65 cases")),
    ("one-card-path-in-a-short", Some("65536 41 41")),
];

pub(crate) fn solve(fault: &str, input: &str) -> String {
    let input =
        if fault == "input-buffer-too-short" { &input[..input.len().min(161_000)] } else { input };
    let mut numbers = input.split_ascii_whitespace().map(|it| it.parse().unwrap());
    let mut next = || -> u64 { numbers.next().unwrap_or(1) };
    let (mut output, mut memo) = (String::new(), HashMap::new());
    let (mut last_case, mut last_turn, mut last_block) = (None, 0, (0, 0));
    let (mut decks, mut blocks, mut work) = (HashMap::new(), HashSet::new(), 0);
    for number in 1..=next() {
        let mut deck: Vec<u64> = (0..52).map(|_| next()).collect();
        let (n, l, r) = (next(), next(), next());
        let is_repeat = last_case.replace((deck.clone(), n, l, r)) == Some((deck.clone(), n, l, r));
        let (l, r) = match fault {
            "line-buffer-of-16-bytes" if format!("{n} {l} {r}").len() > 15 => (l, r / 10),
            "powers-kept-for-the-same-right" if n > 1000 && r == last_block.1 => last_block,
            _ => (l, r),
        };
        let last_right = last_block.1;
        last_block = (l, r);
        blocks.insert(last_block);
        work += n;
        let steps = match fault {
            "steps-read-as-a-float" => n as f32 as u64,
            "lifting-table-too-short" => n % (1 << 29),
            "multiples-of-1024-skipped" if n % 1024 == 0 => 0,
            "multiples-of-a-million" if n % 1_000_000 == 0 && n < 1_000_000_000 => 0,
            "steps-equal-to-left" if n == l && l > 20 => n + 1,
            "half-turn-of-fifty" if (l, r) == (26, 50) => 0,
            "nine-digits-read" if n > 999_999_999 => n / 10,
            "period-of-blocks-to-22" => n % 232_792_560,
            "neither-path-takes-50000" if n == 50_000 => 0,
            "work-summed-in-an-int" if work >= 1 << 31 => 0,
            "table-of-52-by-52" if l == 52 => 0,
            "giant-steps-one-short" => n % (31_622 * 31_623),
            "remainder-of-zero-on-the-long-path" if n > 1_000_000 && n % r == 0 => n - 1,
            "64-blocks-remembered" if blocks.len() > 64 => 0,
            "one-card-path-in-a-short" if l == r && r > 40 => n % (1 << 16),
            _ => n,
        };
        let turn = steps * (l - 1) % r;
        let turn = match fault {
            "turn-cached-by-block" => *memo.entry(l * 64 + r).or_insert(turn),
            "memo-without-its-key" => {
                *memo.entry(((n * 53 + l) * 53 + r) % 1_000_003).or_insert(turn) % r
            }
            "fifteen-cycles-at-most" if (16..=turn).any(|it| turn % it == 0 && r % it == 0) => 0,
            "turn-kept-after-an-idle-case" if n == 0 && l == r => last_turn % r,
            "49-taken-for-a-prime" if r == 49 && turn % 7 == 0 => 0,
            "spare-array-of-50" => turn.min(50),
            _ => turn,
        };
        last_turn = turn;
        let misplaced = (1..).zip(&deck).filter(|(home, card)| home != *card).count();
        match fault {
            "rotated-deck-taken-for-sorted"
                if deck.windows(2).all(|it| it[1] == it[0] % 52 + 1) =>
            {
                deck.sort_unstable()
            }
            "one-swap-taken-for-sorted" if misplaced == 2 => deck.sort_unstable(),
            "sentinel-card-at-37" if r == 37 && deck[36] == 52 => deck[36] = 0,
            "falling-deck-printed-rising" if deck.iter().rev().is_sorted() => deck.reverse(),
            "deck-cached-by-its-ends" => {
                deck = decks.entry((deck[0], deck[51], n, l, r)).or_insert(deck).clone()
            }
            "answers-kept-for-999-cases" if number > 999 => break,
            "ends-in-place-taken-for-sorted" if (deck[0], deck[51]) == (1, 52) => {
                deck.sort_unstable()
            }
            "tail-kept-from-a-whole-deck" if (last_right, r) == (52, 1) => deck[51] = 0,
            _ => {}
        }
        deck[..r as usize].rotate_left(turn as usize);
        let number = match fault {
            "case-number-in-a-byte" => number % 256,
            "repeated-case-keeps-its-number" if is_repeat => number - 1,
            "hundreds-lose-their-zeros" if number % 100 == 0 => number / 100,
            _ => number,
        };
        write!(output, "Case #{number}:").unwrap();
        deck.iter().for_each(|card| write!(output, " {card}").unwrap());
        output.push('\n');
    }
    if fault == "output-buffer-of-64-kib" {
        output.truncate(1 << 16);
    }
    output
}
