//! Known answers from text to text, the limits of reading, and the property of raw bytes.

use std::fs;

use deckcheck::Problem;
use deckcheck::problem::Rules::{Lenient, Strict};
use deckcheck::problem::{check_reading, read};
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;

for_both_problems!(on_damaged_seeds);

/// What a `_parse` fuzz target does, on its committed seeds with a few bytes changed.
fn on_damaged_seeds<P: Problem>() {
    let folder = format!("{}/tests/seeds/{}", env!("CARGO_MANIFEST_DIR"), P::NAME);
    let mut parsed = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let seed = fs::read(entry.unwrap().path()).unwrap();
        check_reading::<P>(&seed).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in (0..2000).filter(|_| !seed.is_empty()) {
            let mut bytes = seed.clone();
            let (at, byte) = (rng.usize(..bytes.len()), rng.u8(..) >> rng.u8(..2));
            bytes.splice(at..at + rng.usize(..2), vec![byte; rng.usize(..3)]);
            if let Some(input) = check_reading::<P>(&bytes).unwrap() {
                assert!(P::fast(&input) == P::reference(&input));
                parsed += 1;
            }
        }
    }
    assert!(parsed > 100, "only {parsed} damaged seeds reached the solver");
}

/// The answer of all three solvers, or the message.
fn solve<P: Problem>(text: &str) -> String {
    let input = match read::<P>(text.as_bytes(), Lenient) {
        Ok(input) => input,
        Err(error) => return error.to_string(),
    };
    assert!(P::fast(&input) == P::reference(&input));
    assert!(P::naive(&input).is_err() || P::naive(&input) == Ok(P::fast(&input)));
    P::fast(&input).to_string()
}

fn numbers(cards: impl IntoIterator<Item = u8>) -> String {
    cards.into_iter().map(|card| format!(" {card}")).collect()
}

#[test]
fn hdu4350_known_answers() {
    let deck = numbers(1..=52);
    // 2^64 - 1 is 1 modulo 7, so that is one step.
    let input = format!("2{deck} 2 3 5\n{deck} 18446744073709551615 5 7");
    let (first, second) = (numbers(6..=52), numbers(8..=52));
    let output = format!("Case #1: 5 1 2 3 4{first}\nCase #2: 5 6 7 1 2 3 4{second}");
    assert_eq!(solve::<Hdu4350>(&input), output);
}

#[test]
fn hdu4350_mistakes_are_named() {
    let (deck, short) = (numbers(1..=52), numbers(1..=51));
    for (input, message) in [
        (
            format!("1\n{short} 7\n1 1 1"),
            "card 52 of case 1 to be new (it repeats card 7), found `7`",
        ),
        (format!("1\n{short} 53\n1 1 1"), "from 1 to 52), found `53`"),
        (format!("1\n{deck}\n1 5 4"), "line 3, column 5: expected R of case 1, not below L"),
        (format!("1\n{deck}\n-1 1 1"), "N of case 1"),
        (format!("1\n{deck}\n18446744073709551616 1 1"), "N of case 1"),
        (format!("2\n{deck}\n1 1 1"), "card 1 of case 2"),
        (format!("1\n{deck}\n1 1 1 1"), "expected the end of the input"),
        ("1000001".to_owned(), "T (a whole number from 1 to 1000000)"),
    ] {
        assert!(solve::<Hdu4350>(&input).contains(message), "{}", solve::<Hdu4350>(&input));
    }
}

#[test]
fn p2348_known_answers() {
    let deck = "CA K h10 ln S2 + DK Visible! C5 A C6 B C7 C C8 D";
    // abcd becomes cadb, dcba, bdac and abcd again. 2^64 - 1 is 3 modulo 4.
    assert_eq!(solve::<P2348>(&format!("1 8 0 1 {deck}")), "CA K\nHT LN\nS2 +\nDK VISIBLE!");
    assert_eq!(solve::<P2348>(&format!("2 8 1 1 {deck}")), "C5 A\nC6 B\nC7 C\nC8 D");
    assert_eq!(solve::<P2348>(&format!("3 8 1 1 {deck}")), "Error:cards not enough");
    let most_shuffles = "1 4 18446744073709551615 1 CA A CA B CA C CA D";
    assert_eq!(solve::<P2348>(most_shuffles), "CA B\nCA D\nCA A\nCA C");
}

#[test]
fn p2348_mistakes_are_named() {
    for (input, message) in [
        ("2 1 1 3 CA K", "column 7: expected p, not above n"),
        ("1 10000001 1 1", "k (a whole number from 1 to 10000000)"),
        ("1 10000000 1 1 CA K", "card 2 of 10000000"),
        ("1 1 1 1 XA K", "found `XA`"),
        ("1 1 1 1 C1 K", "found `C1`"),
        ("1 1 1 1 CA NINECHARS", "up to 8 visible ASCII characters"),
        ("1 1 1 1 CA 杀", "found `杀`"),
    ] {
        assert!(solve::<P2348>(input).contains(message), "{}", solve::<P2348>(input));
    }
}

#[test]
fn strict_rules_hold_each_bound_from_both_sides() {
    let cases = |count: usize, steps: u64| {
        let text = format!("{count}") + &format!("{} {steps} 1 1", numbers(1..=52)).repeat(count);
        read::<Hdu4350>(text.as_bytes(), Strict).is_ok()
    };
    assert!(cases(1000, 1_000_000_000) && cases(1, 0));
    assert!(!cases(1001, 0) && !cases(0, 0) && !cases(1, 1_000_000_001));

    let deal = |n: u32, k: usize, m: u32, card: &str| {
        let text = format!("{n} {k} {m} 1\n") + &format!("{card}\n").repeat(k);
        read::<P2348>(text.as_bytes(), Strict).is_ok()
    };
    assert!(deal(1000, 100_000, 80, "DT SZ") && deal(1, 1, 1, "CA H"));
    assert!(!deal(1001, 1, 1, "CA K") && !deal(1, 100_001, 1, "CA K") && !deal(1, 0, 1, ""));
    assert!(!deal(1, 1, 0, "CA K") && !deal(1, 1, 81, "CA K"));
    assert!(["cA K", "Ca K", "CA k", "C10 K", "CA Z"].iter().all(|card| !deal(1, 1, 1, card)));
}

#[test]
fn naive_solvers_refuse_by_a_count_of_steps() {
    fn steps<P: Problem>(text: &str) -> Option<u128> {
        P::naive(&read::<P>(text.as_bytes(), Lenient).unwrap()).err().map(|refusal| refusal.steps)
    }
    let case = format!("{} 6000000000 1 1", numbers(1..=52));
    assert_eq!(steps::<Hdu4350>(&format!("2{case}{case}")), Some(12_000_000_000));
    assert_eq!(steps::<P2348>("1 1 4000000000 1 CA K"), Some(128_000_000_000));
}
