//! Solutions that only a special input shows up, each under a default `check`:
//! `cargo bench --bench worst [-- SEEDS [NAME…]]`.

use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;

const RIGHT_ANCESTORS: &str = "examples/formats/ancestor_right.cpp";

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let seeds: u64 = words.first().and_then(|word| word.parse().ok()).unwrap_or(10);
    let folder = tempfile::tempdir().unwrap();
    let lifting = folder.path().join("lifting.cpp");
    let source = fs::read_to_string(RIGHT_ANCESTORS).unwrap();
    fs::write(&lifting, source.replace("LEVELS = 18", "LEVELS = 17")).unwrap();
    // Each counts as caught only by the verdict of its own fault.
    let programs: [(&str, &str, &[&str]); 11] = [
        (
            "climbing",
            "time-limit",
            &["examples/formats/ancestor.format", "examples/formats/ancestor_slow.cpp"],
        ),
        ("unions", "time-limit", &["benches/worst/unions.format", "benches/worst/unions.cpp"]),
        (
            "dijkstra",
            "time-limit",
            &["examples/formats/graph.format", "benches/worst/dijkstra.cpp"],
        ),
        (
            "quicksort",
            "time-limit",
            &["benches/worst/numbers.format", "benches/worst/quicksort.cpp"],
        ),
        ("hashing", "time-limit", &["benches/worst/numbers.format", "benches/worst/hashing.cpp"]),
        (
            "lifting",
            "wrong-answer",
            &[
                "examples/formats/ancestor.format",
                lifting.to_str().unwrap(),
                "--reference",
                RIGHT_ANCESTORS,
            ],
        ),
        ("root", "undefined-behaviour", &["benches/worst/root.format", "benches/worst/root.c"]),
        (
            "sentinel",
            "runtime-error",
            &["benches/worst/numbers.format", "benches/worst/sentinel.c"],
        ),
        ("total", "runtime-error", &["benches/worst/numbers.format", "benches/worst/total.c"]),
        (
            "computed",
            "runtime-error",
            &["benches/worst/numbers.format", "benches/worst/computed.c"],
        ),
        ("mirror", "runtime-error", &["benches/worst/numbers.format", "benches/worst/mirror.c"]),
    ];
    println!("| program | caught | median seconds |\n|---|---|---|");
    for (name, verdict, arguments) in
        programs.iter().filter(|it| words.len() < 2 || words.iter().any(|name| name == it.0))
    {
        let (mut caught, mut seconds) = (0, Vec::new());
        for seed in 1..=seeds {
            let (out, start) = (tempfile::tempdir().unwrap(), Instant::now());
            let mut check = Command::new(env!("CARGO_BIN_EXE_deckcheck"));
            check.arg("check").args(*arguments).args([
                "--json",
                "--shrink-runs=0",
                "--seed",
                &seed.to_string(),
            ]);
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
