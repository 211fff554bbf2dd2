//! A default `deckcheck check` against rare mistakes, as Markdown.
//!
//! `cargo bench --bench rare [-- tuning | held-out] [SEEDS] [FAULT]`
//!
//! The search and the shrinker are improved on the tuning faults, and judged on the held-out ones.
//! A held-out fault that has guided a change moves to the others, and a new one takes its place.

mod cuts;
mod deals;

use std::process::Command;
use std::{env, io};

use serde_json::Value;

/// A fault's name, and its smallest input where that is known.
type Rare = (&'static str, Option<&'static str>);

fn main() {
    let words: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, problem, fault] = &words[..]
        && flag == "--solve"
    {
        let solve = if problem == "hdu4350" { cuts::solve } else { deals::solve };
        return print!("{}", solve(fault, &io::read_to_string(io::stdin()).unwrap()));
    }
    let seeds = words.iter().find_map(|word| word.parse().ok()).unwrap_or(3);
    let has = |wanted: &str| words.iter().any(|word| word == wanted);
    let sets: [(&str, [&[Rare]; 2]); 2] = [
        ("tuning", [&cuts::TUNING, &deals::TUNING]),
        ("held-out", [&cuts::HELD_OUT, &deals::HELD_OUT]),
    ];
    let is_one_named = sets.iter().flat_map(|(_, lists)| lists.concat()).any(|(name, _)| has(name));
    for (set, lists) in sets {
        if !has(set) && (has("tuning") || has("held-out")) {
            continue;
        }
        println!(
            "\n| {set} | caught | at the minimum | runs to shrink | other ends |\n|---|---|---|---|---|"
        );
        let mut total = [0; 4];
        for (problem, faults) in ["hdu4350", "p2348"].into_iter().zip(lists) {
            for &fault in faults.iter().filter(|(name, _)| !is_one_named || has(name)) {
                total.iter_mut().zip(row(problem, fault, seeds)).for_each(|(sum, it)| *sum += it);
            }
        }
        let [runs, caught, known, minimal] = total;
        println!("| all | {caught} of {runs} | {minimal} of {known} | | |");
    }
}

/// Prints a fault's row. Gives the runs, the catches, those with a known minimum, and those at it.
fn row(problem: &str, (name, minimum): Rare, seeds: usize) -> [usize; 4] {
    let caught: Vec<(String, u64)> =
        (1..=seeds).filter_map(|seed| check(problem, name, seed)).collect();
    let (minimal, others): (Vec<_>, Vec<_>) =
        caught.iter().partition(|(end, _)| Some(&**end) == minimum);
    let runs = caught.iter().map(|(_, runs)| runs).sum::<u64>() / caught.len().max(1) as u64;
    let others: Vec<String> = others.iter().map(|(end, _)| format!("`{end}`")).collect();
    let at_minimum = minimum.map_or("unknown".to_owned(), |_| minimal.len().to_string());
    println!("| {name} | {} | {at_minimum} | {runs} | {} |", caught.len(), others.join(" "));
    [seeds, caught.len(), minimum.map_or(0, |_| caught.len()), minimal.len()]
}

/// The numbers of the shrunk input, and the runs that shrinking took.
fn check(problem: &str, fault: &str, seed: usize) -> Option<(String, u64)> {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_deckcheck"));
    command.args(["check", problem, "--json", "--seed", &seed.to_string(), "--"]);
    command.arg(env::current_exe().unwrap()).args(["--solve", problem, fault]);
    let report: Value =
        serde_json::from_slice(&command.current_dir(&folder).output().unwrap().stdout).unwrap();
    let lines: Vec<&str> = report["counterexample"]["input"].as_str()?.lines().collect();
    let numbers = match (problem, lines.len() / 2) {
        ("p2348", _) => lines[0].to_owned(),
        (_, 1..=3) => lines.iter().skip(2).step_by(2).copied().collect::<Vec<_>>().join(", "),
        (_, cases) => format!("{cases} cases"),
    };
    Some((numbers, report["counterexample"]["shrink_runs"].as_u64()?))
}
