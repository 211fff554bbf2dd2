//! Tiny generated descriptions, against the list of all their legal inputs.

use std::collections::BTreeSet;

use deckcheck::format::Format;
use fastrand::Rng;

/// The numbers that a tiny description can hold, and the most in one input.
const DIGITS: [&str; 4] = ["0", "1", "2", "3"];
const MOST_TOKENS: usize = 7;

/// A description whose inputs have at most `MOST_TOKENS` tokens, all among the `DIGITS`.
fn tiny_description(rng: &mut Rng) -> String {
    let mut pick = |options: &[&'static str]| options[rng.usize(..options.len())];
    let head = pick(&["1 <= N <= 2", "0 <= N <= 3", "2 <= N <= 3", "1 <= N <= 3"]);
    let (low, high) = (pick(&["0", "1", "N - 1", "2"]), pick(&["N", "2", "3", "1"]));
    let low = format!("max(0, {low})");
    let body = match pick(&["list", "numbers", "pairs", "nested", "lists", "held", "forms"]) {
        "list" => {
            let order = pick(&[
                "",
                "distinct",
                "increasing",
                "nondecreasing",
                "decreasing",
                "nonincreasing",
                "prime",
            ]);
            let condition = pick(&[
                "",
                "",
                "require N < 2 or A[1] + A[2] == 3",
                "require sum(A) == 4",
                "require sum(A) < 4",
            ]);
            format!("{order} {low} <= A[N] <= {high}\n{condition}")
        }
        "numbers" => {
            let rule = pick(&[
                "",
                "distinct x",
                "increasing x",
                "sum x == 5",
                "sum x <= 3",
                "sum x * x == 9",
            ]);
            format!("repeat N:\n {low} <= x <= {high}\n {rule}")
        }
        "pairs" => {
            let ends = pick(&[
                "1 <= u, v <= N",
                "1 <= u < v <= N",
                "1 <= u != v <= N",
                "1 <= u <= N, (u + 1) / 2 <= v <= N",
                "0 <= u <= 1, 2 * u <= v <= N",
                "1 <= u <= N, 1 <= v <= N + 1 - u",
            ]);
            let rule = pick(&[
                "tree u, v",
                "simple u, v",
                "acyclic u, v",
                "connected u, v",
                "distinct u, v",
            ]);
            format!("repeat max(0, N - 1):\n {ends}\n {rule}")
        }
        "nested" => {
            let sum = pick(&["sum k == 3", "sum k <= 3", "sum k == 2"]);
            format!("repeat N:\n {low} <= k <= {high}\n {sum}\n repeat k:\n  0 <= x <= 1")
        }
        "lists" => {
            let (least, cap) = (pick(&["0", "1"]), pick(&["<= 2", "< 5", "== 3"]));
            format!("repeat min(N, 2):\n {low} <= k <= 2\n {least} <= A[k] <= 2\n sum sum(A) {cap}")
        }
        "held" => {
            let condition = pick(&["x + y > 1", "x * y % 2 == 1", "x != y"]);
            format!("repeat min(N, 2):\n 0 <= x, y <= 2 where {condition}\n sum x + y <= 4")
        }
        _ => {
            let guard = pick(&["require i > 1", "require N > 0", "require i == N"]);
            format!("repeat N:\n either:\n  0\n or:\n  {guard}\n  1, {low} <= x <= min(2, {high})")
        }
    };
    format!("lines free\n{head}\n{body}\n")
}

/// Tries every input, token by token. A start that is refused before its end leads nowhere.
fn legal_inputs(format: &Format, start: &str, legal: &mut BTreeSet<String>) {
    for text in DIGITS.map(|digit| format!("{start}{digit} ")) {
        if format.validate(text.as_bytes()).is_ok() {
            legal.insert(text.clone());
        } else if text.len() < 2 * (MOST_TOKENS + 1) && is_a_start(format, &text) {
            legal_inputs(format, &text, legal);
        }
    }
}

fn is_a_start(format: &Format, text: &str) -> bool {
    format.validate(format!("{text}x").as_bytes()).is_err_and(|error| error.column > text.len())
}

#[test]
fn a_round_may_take_what_later_ones_turn_out_not_to_need() {
    for (round, input) in [
        ("either:\n  0\n or:\n  1\n  1 <= A[2] <= 2\n  sum sum(A) <= 4", "1 2 2 0"),
        ("1 <= A[3 - i] <= 2\n sum sum(A) <= 4", "2 1 1"),
        ("1 <= k <= 2, k <= n <= 2\n 1 <= A[n] <= 2\n sum sum(A) <= 4", "2 2 2 1 1 1 1"),
        ("either:\n  0\n or:\n  1, 1 <= x <= 6 where x > 2\n  sum x <= 6", "1 5 0"),
        ("either:\n  0\n or:\n  1, 1 <= x <= 4\n  sum x <= 4", "1 4 0"),
        ("1 <= n <= 2\n repeat n:\n  1 <= x <= 2\n  sum x <= 4", "2 2 1 1 1"),
        ("S = [ab]{i}\n sum count(S, \"a\") >= 2", "b aa"),
    ] {
        let format = Format::parse("a.format", format!("repeat 2:\n {round}").as_bytes()).unwrap();
        let is_it = |seed| format.generate(seed).unwrap().split_whitespace().eq(input.split(' '));
        assert!((0..100_000).any(is_it), "{round}\nnever draws {input}");
    }
}

#[test]
fn drawing_reaches_every_legal_input_of_a_tiny_description() {
    let (mut rng, mut drawable) = (Rng::with_seed(1), 0);
    for _ in 0..210 {
        let text = tiny_description(&mut rng);
        // One that cannot be drawn is refused, so it gets a way out that no digit takes.
        let indented = text.lines().skip(1).map(|line| format!(" {line}\n")).collect::<String>();
        let lenient = format!("lines free\neither:\n 9\nor:\n 8\n{indented}");
        let Ok(reader) = Format::parse("tiny.format", lenient.as_bytes()) else { continue };
        let mut legal = BTreeSet::new();
        legal_inputs(&reader, "8 ", &mut legal);
        let legal: BTreeSet<String> = legal.iter().map(|input| input[2..].to_owned()).collect();
        let format = Format::parse("tiny.format", text.as_bytes());
        assert_eq!(format.is_ok(), !legal.is_empty(), "{text}{:?}", format.err());
        let (Ok(format), mut missing) = (format, legal.clone()) else { continue };
        drawable += 1;
        for seed in 0..100_000 {
            let drawn = format.generate(seed).unwrap_or_else(|error| panic!("{text}{error}"));
            let drawn: String = drawn.split_whitespace().map(|token| format!("{token} ")).collect();
            assert!(legal.contains(&drawn), "{text}draws {drawn}");
            missing.remove(&drawn);
            if missing.is_empty() {
                break;
            }
        }
        assert!(missing.is_empty(), "{text}never draws {missing:?}");
    }
    assert!(drawable > 140);
}
