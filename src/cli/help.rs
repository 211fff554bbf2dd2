//! The examples in `--help`, written with the program's own name, problems and faults.

use clap::Command;

use super::Cli;

/// For each command, its examples without the program's name and its own.
const EXAMPLES: [(&str, &[&str]); 9] = [
    ("verify", &["", "{last} --fault {fault}"]),
    (
        "check",
        &[
            "{first} mine.cpp",
            "{last} --time-limit 2 -- ruby mine.rb",
            "a.cpp --reference brute.py",
            "tree.format mine.cpp --reference brute.py",
            "guess.format mine.cpp --interactor judge.py",
            "hidden.format mine.cpp --reference brute.py --map plant.py",
        ],
    ),
    ("init", &["a.html", "problem.tex --samples data/sample", "- --out b.format < pasted.txt"]),
    ("solve", &["{first} case.in"]),
    ("explain", &["{first} case.in mine.cpp", "{last} case.in --output mine.out --html why.html"]),
    ("shrink", &["{first} large.in mine.cpp", "{last} large.in --fault {fault}"]),
    ("faults", &["{last}"]),
    ("validate", &["{last} case.in", "tree.format tests --strict"]),
    (
        "gen",
        &[
            "{first}",
            "{last} --seed 1 --out test",
            "tree.format --out tests --reference right.cpp --against greedy.cpp",
        ],
    ),
];

const CHECK_USAGE: &str = "{program} check <PROBLEM> <SOURCE> [OPTIONS]
       {program} check <SOURCE> [OPTIONS]
       {program} check <PROBLEM> [OPTIONS] -- <COMMAND>...";

/// Enough of the syntax to start with.
const PRIMER: &str = "

A .format file has a line for each line of the input, in the statement's notation:
  2 <= N <= 2e5, 1 <= Q <= 2e5      # two numbers
  -1e9 <= A[N] <= 1e9               # a list; `distinct` or `increasing` may stand in front
  permutation P[N]                  # or: x in {1, 2, 5}, |x| <= 1e9, 0 <= A[H][W] <= 9
  S = [a-z]{1,N}                    # a word
  grid G[N][N] = [.#]               # then perhaps: connected \".\" in G
  1 <= r, c <= N where G[r][c] == \".\"
  repeat N - 1:                     # the indented lines, N - 1 times
      1 <= u, v <= N
      tree u, v                     # or: simple, connected, acyclic, distinct, convex, polygon
  repeat Q:
      either:
          1, 1 <= l <= r <= N
      or:
          2, 0 <= k[3] <= 9
  require N + Q <= 3e5              # over all rounds: sum N <= 2e5";

pub(super) fn with_examples(command: Command, cli: &Cli) -> Command {
    let (program, verb) = (cli.name, command.get_name().to_owned());
    let (first, last) = (cli.problems.first(), cli.problems.last());
    let fault = last.and_then(|entry| entry.faults.first());
    let patterns = EXAMPLES.iter().filter(|(name, _)| *name == verb).flat_map(|(_, lines)| *lines);
    let mut lines: Vec<String> = patterns
        .filter(|pattern| fault.is_some() || !pattern.contains("{fault}"))
        .map(|pattern| {
            let arguments = pattern
                .replace("{first}", first.map_or("PROBLEM", |entry| entry.name))
                .replace("{last}", last.map_or("PROBLEM", |entry| entry.name))
                .replace("{fault}", fault.unwrap_or(&""));
            format!("{program} {verb} {arguments}").trim_end().to_owned()
        })
        .collect();
    lines.extend((verb == "completions").then(|| format!("source <({program} completions bash)")));
    let (command, primer) = match verb.as_str() {
        "check" => (command.override_usage(CHECK_USAGE.replace("{program}", program)), PRIMER),
        _ => (command, ""),
    };
    let heading = if lines.len() == 1 { "Example" } else { "Examples" };
    command.after_help(format!("{heading}:\n  {}{primer}", lines.join("\n  ")))
}
