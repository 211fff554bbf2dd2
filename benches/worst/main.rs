//! Solutions that only a special input shows up, each under a default `check`:
//! `cargo bench --bench worst [-- SEEDS [NAME…]]`.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;

/// Each with the verdict of its own fault, which alone counts, and the arguments of its `check`.
/// Files are in this folder; `..` is that of the examples.
const PROGRAMS: [(&str, &str, &str); 24] = [
    ("climbing", "time-limit", "../ancestor.format ../ancestor_slow.cpp"),
    ("unions", "time-limit", "unions.format unions.cpp"),
    ("dijkstra", "time-limit", "../graph.format dijkstra.cpp"),
    ("hub", "time-limit", "hub.format hub.cpp"),
    ("matching", "time-limit", "matching.format matching.c"),
    ("quicksort", "time-limit", "numbers.format quicksort.cpp"),
    ("hashing", "time-limit", "numbers.format hashing.cpp"),
    ("set", "time-limit", "numbers.format set.py"),
    ("dict", "time-limit", "numbers.format dict.py"),
    ("lifting", "wrong-answer", "../ancestor.format LIFTING --reference=../ancestor_right.cpp"),
    ("root", "undefined-behaviour", "root.format root.c"),
    ("sentinel", "runtime-error", "numbers.format sentinel.c"),
    ("total", "runtime-error", "numbers.format total.c"),
    ("computed", "runtime-error", "numbers.format computed.c"),
    ("mirror", "runtime-error", "numbers.format mirror.c"),
    ("phrase", "wrong-answer", "phrase.format phrase.py --reference=phrase_right.py"),
    ("edits", "wrong-answer", "edits.format edits.py --reference=edits_right.py"),
    ("facts", "wrong-answer", "facts.format facts.py --reference=facts_right.py"),
    ("four", "wrong-answer", "four.format four.py --reference=four_right.py"),
    ("latin", "wrong-answer", "latin.format latin.py --reference=latin_right.py --samples=latin"),
    ("lists", "wrong-answer", "lists.format alike.c --reference=alike_right.py"),
    ("halves", "wrong-answer", "halves.format alike.c --reference=alike_right.py"),
    ("rows", "wrong-answer", "rows.format rows.py --reference=rows_right.py"),
    ("forgotten", "wrong-answer", "numbers.format forgotten.py --reference=forgotten_right.py"),
];

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let seeds: u64 = words.first().and_then(|word| word.parse().ok()).unwrap_or(10);
    let folder = tempfile::tempdir().unwrap();
    let lifting = folder.path().join("lifting.cpp");
    let source = fs::read_to_string("examples/formats/ancestor_right.cpp").unwrap();
    fs::write(&lifting, source.replace("LEVELS = 18", "LEVELS = 17")).unwrap();
    println!("| program | caught | median seconds |\n|---|---|---|");
    for (name, verdict, arguments) in
        PROGRAMS.iter().filter(|it| words.len() < 2 || words.iter().any(|name| name == it.0))
    {
        let (mut caught, mut seconds) = (0, Vec::new());
        for seed in 1..=seeds {
            let (out, start) = (tempfile::tempdir().unwrap(), Instant::now());
            let mut check = Command::new(env!("CARGO_BIN_EXE_deckcheck"));
            let path = |word: &str| {
                word.replace("..", "../../examples/formats")
                    .replace("LIFTING", lifting.to_str().unwrap())
            };
            check
                .current_dir("benches/worst")
                .arg("check")
                .args(arguments.split(' ').map(path))
                .args(["--json", "--shrink-runs=0", "--seed", &seed.to_string()]);
            let result: Value = serde_json::from_slice(
                &check.arg("--out").arg(out.path()).output().unwrap().stdout,
            )
            .unwrap();
            caught += u64::from(result["verdict"] == *verdict);
            seconds.push(start.elapsed().as_secs_f64());
        }
        seconds.sort_by(f64::total_cmp);
        println!("| {name} | {caught} of {seeds} | {:.1} |", seconds[seconds.len() / 2]);
    }
}
