//! Solutions to p2348, each with one rare mistake.

use std::collections::HashSet;

use crate::Rare;

/// Each minimum is `n k m p`. Those that the mistake does not spell out were found by trying every
/// smaller deal.
pub(crate) const TUNING: [Rare; 27] = [
    ("product-in-a-float", Some("1 4114 66 1")),
    ("last-card-of-a-block-lost", Some("1 4096 12 1")),
    ("one-face-misread", Some("1 4 1 1")),
    ("card-across-a-buffers-edge", None),
    ("origin-in-a-short", Some("1 32768 15 1")),
    ("players-taken-for-shuffles", Some("41 164 41 1")),
    ("period-of-52-cards", Some("1 52 8 1")),
    ("period-of-a-power-of-two", Some("1 256 8 1")),
    ("player-in-a-byte", Some("257 1028 1 257")),
    ("middle-card-misplaced", Some("5 1001 45 2")),
    ("first-card-eaten", Some("1 50001 1 1")),
    ("shift-by-64", Some("1 6 64 1")),
    ("table-of-n-by-m-too-small", Some("876 3504 80 1")),
    ("hand-kept-in-a-set", Some("1 2001 1 1")),
    ("round-deck-read-short", Some("1 10000 1 1")),
    // With a lower p the failure would rest on our reading of "not enough".
    ("shortage-by-rounding", Some("501 2003 1 500")),
    ("as-many-players-as-cards", Some("101 101 1 1")),
    ("one-table-size-wrong", Some("613 2452 1 1")),
    ("array-of-100000-from-one", Some("423 100000 54 420")),
    ("equal-neighbours-merged", Some("1 501 1 1")),
    ("cycle-length-in-a-short", Some("1 65538 2 1")),
    ("primes-sieved-to-100", Some("1 10200 1 1")),
    ("hands-array-of-1000", Some("1000 4000 1 1000")),
    ("restored-deck-dealt-from-zero", Some("1 102 51 1")),
    ("input-buffer-of-580-kb", None),
    ("unrolled-loop-drops-its-rest", Some("1 30001 3 1")),
    ("work-capped", Some("1 98750 80 1")),
];

pub(crate) const HELD_OUT: [Rare; 9] = [
    ("minus-read-as-a-sign", Some("1 4 1 1")),
    ("shortage-in-a-short", Some("1 65536 1 1")),
    ("one-spare-card-shuffled-in", Some("201 805 1 1")),
    ("odd-table-has-79-rows", Some("1 7001 80 1")),
    ("even-deal-path", Some("301 1505 1 1")),
    ("last-player-reads-the-stale-buffer", Some("2 60001 1 2")),
    ("block-read-only-once", Some("1 20001 1 1")),
    ("first-line-of-17-bytes", Some("1000 10000 10 1000")),
    ("whole-sets-path", Some("1 1820 1 1")),
];

pub(crate) fn solve(fault: &str, input: &str) -> String {
    let input =
        if fault == "input-buffer-of-580-kb" { &input[..input.len().min(580_000)] } else { input };
    let (head, rest) = input.split_once('\n').unwrap();
    let numbers: Vec<u64> = head.split(' ').map(|it| it.parse().unwrap()).collect();
    let (n, k, m, p) = (numbers[0], numbers[1], numbers[2], numbers[3]);
    let cards: Vec<&str> = rest.lines().collect();
    let is_short = match fault {
        "shortage-by-rounding" => (k as f64 / n as f64) < 3.998_002 && k < 4 * n,
        "as-many-players-as-cards" if n == k && n > 100 => false,
        "shortage-in-a-short" => k % (1 << 16) < 4 * n,
        _ => k < 4 * n,
    };
    if is_short {
        return "Error:cards not enough\n".to_owned();
    }
    let m = match fault {
        "players-taken-for-shuffles" if n == m && n > 40 => m - 1,
        "period-of-52-cards" if k == 52 => m % 8,
        "period-of-a-power-of-two" if k >= 256 && k.is_power_of_two() => m % u64::from(k.ilog2()),
        "shift-by-64" if m == 64 => 0,
        "table-of-n-by-m-too-small" if n * m > 70_000 => m - 1,
        "one-table-size-wrong" if n == 613 => m - 1,
        "cycle-length-in-a-short" => m.checked_rem(cycle_length(k) % (1 << 16)).unwrap_or(m),
        "unrolled-loop-drops-its-rest" if k > 30_000 && k % 2 == 1 && m % 4 == 3 => m - 3,
        "work-capped" if k * m >= 7_900_000 => m - 1,
        "one-spare-card-shuffled-in" if n > 200 && k == 4 * n + 1 => m - 1,
        "odd-table-has-79-rows" if k > 7000 && k % 2 == 1 => m.min(79),
        "even-deal-path" if n > 300 && k > 4 * n && k % n == 0 => m - 1,
        "last-player-reads-the-stale-buffer" if k > 60_000 && n > 1 && p == n => m & !1,
        "whole-sets-path" if k % 1820 == 0 => m - 1,
        _ => m,
    };
    let p = match fault {
        "player-in-a-byte" => (p - 1) % 256 + 1,
        "first-line-of-17-bytes" if head.len() > 17 => p / 10,
        _ => p,
    };
    let half = if fault == "round-deck-read-short" && k % 10_000 == 0 { k / 2 - 1 } else { k / 2 };
    let modulus = 2 * half + 1;
    let times = |a: u64, b: u64| match fault {
        "product-in-a-float" => (a as f32 * b as f32) as u64 % modulus,
        _ => a * b % modulus,
    };
    let power = |base: u64, exponent: u64| {
        (0..17).rev().fold(1, |power, bit| {
            let square = times(power, power);
            if exponent >> bit & 1 == 1 { times(square, base) } else { square }
        })
    };
    let seems_prime = fault == "primes-sieved-to-100" && (2..=100).all(|it| modulus % it != 0);
    let factor = power(if seems_prime { power(2, modulus - 2) } else { half + 1 }, m);
    let (mut hand, mut blocks) = (Vec::new(), HashSet::new());
    for round in 0..4 {
        let origin = (p + round * n) * factor % modulus;
        let card = *cards.get((origin as usize).wrapping_sub(1)).unwrap_or(&"??");
        let offset = (card.as_ptr() as usize).wrapping_sub(input.as_ptr() as usize);
        let is_lost = match fault {
            "last-card-of-a-block-lost" => k % 4096 == 0 && origin == k,
            "one-face-misread" => card == "DT SZ",
            "card-across-a-buffers-edge" => offset < 1 << 16 && offset + card.len() >= 1 << 16,
            "origin-in-a-short" => origin > 32_767,
            "middle-card-misplaced" => k > 1000 && origin == half,
            "first-card-eaten" => k > 50_000 && origin == 1,
            "hand-kept-in-a-set" => k > 2000 && hand.contains(&card),
            "array-of-100000-from-one" => origin == 100_000,
            "equal-neighbours-merged" => {
                k > 500 && origin > 1 && cards[origin as usize - 2] == card
            }
            "minus-read-as-a-sign" => card == "D7 -" || card == "D8 -",
            "block-read-only-once" => k > 20_000 && !blocks.insert(origin / 64),
            "hands-array-of-1000" => p == 1000,
            "restored-deck-dealt-from-zero" => k > 100 && factor == 1,
            _ => false,
        };
        hand.push(if is_lost { "??" } else { card });
    }
    hand.join("\n") + "\n"
}

/// The shuffles after which a deck of at least two cards is as it was.
fn cycle_length(cards: u64) -> u64 {
    let places = std::iter::successors(Some(2), |place| Some(place * 2 % (cards | 1)));
    1 + places.take_while(|&place| place != 1).count() as u64
}
