//! The day on which something is broken, as the exported suite and `verify` report it.
//!
//! This executable is also its own subject: with `BREAK` set, it is the suite or the command line
//! of a broken problem.

mod problem;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use deckcheck::cli::Cli;
use deckcheck::engines::Suite;
use libtest_mimic::{Arguments, Trial};

use crate::problem::Sum;

/// What is broken, what the report says, and the input that it saves.
const FAILURES: [(&str, &[&str], &str); 11] = [
    ("fast", &["wrong-answer from `fast`", "known answer", "28       | 29"], "7\n"),
    ("upwards", &["wrong-answer from `upwards`", "known answer", "28       | 29"], "7\n"),
    ("downwards", &["wrong-answer from `downwards`", "28       | 29"], "7\n"),
    ("fast-late", &["`fast` and `upwards` disagree", "upwards | fast", "210     | 211"], "20\n"),
    ("upwards-late", &["from `upwards`", "agree against it", "210      | 211"], "20\n"),
    ("law", &["the law \"the sum >= n\" does not hold"], "7\n"),
    ("fast-panics", &["runtime-error from `fast`", "too many (tests/broken/problem.rs:"], "7\n"),
    ("upwards-panics", &["runtime-error from `upwards`", "too many"], "7\n"),
    ("fast-recurses", &["runtime-error from `fast`", "overflowed its stack"], "7\n"),
    ("upwards-recurses", &["runtime-error from `upwards`", "overflowed its stack"], "7\n"),
    // How far a hang is shrunk depends on the clock.
    ("fast-hangs", &["time-limit from `fast`", "seems to hang"], ""),
];

/// Faults of the problem itself, and what the report says.
const FLAWS: [(&str, &str); 4] = [
    ("generate", "of sum is at fault: it made an illegal input"),
    ("shrink", "`shrink` of sum is at fault: it made an illegal input"),
    ("circle", "`shrink` of sum is at fault: it goes in a circle"),
    ("parse", "`parse` of sum is at fault"),
];

const SUITE: &[&str] = &["--test-threads=2"];
const VERIFY: &[&str] = &["verify", "--seed=1", "--cases=2000", "--out=proptest-regressions"];

fn main() -> ExitCode {
    if env::var_os("BREAK").is_some() {
        let is_suite = env::args().nth(1).is_some_and(|word| word == SUITE[0]);
        return if is_suite {
            Suite::new().problem::<Sum>().run()
        } else {
            Cli::new("adder").problem::<Sum>().run()
        };
    }
    let mut trials = Vec::new();
    let mut add = |name: String, test: Box<dyn FnOnce() + Send>| {
        trials.push(Trial::test(name, || {
            test();
            Ok(())
        }));
    };
    for (way, arguments, statuses) in [("suite", SUITE, [101, 101]), ("verify", VERIFY, [1, 2])] {
        for (broken, phrases, input) in FAILURES {
            let test =
                move || one_report_and_one_file(broken, arguments, statuses[0], phrases, input);
            add(format!("{way}::{broken}"), Box::new(test));
        }
        // In a suite, the known answer is the first to meet a broken parser.
        for (broken, phrase) in FLAWS.into_iter().filter(|it| (way, it.0) != ("suite", "parse")) {
            let arguments = if broken == "parse" { VERIFY } else { arguments };
            add(
                format!("{way}::{broken}"),
                Box::new(move || _ = run(broken, arguments, statuses[1], &[phrase])),
            );
        }
        add(
            format!("{way}::nothing"),
            Box::new(move || assert!(run("", arguments, 0, &["sum"]).1.is_empty())),
        );
        #[cfg(unix)]
        add(
            format!("{way}::interrupted_in_a_hang"),
            Box::new(move || interrupted_in_a_hang(arguments)),
        );
    }
    add("each_property_has_a_name".to_owned(), Box::new(each_property_has_a_name));
    add("shrink_is_supervised".to_owned(), Box::new(shrink_is_supervised));
    add("the_enumeration_can_fail".to_owned(), Box::new(the_enumeration_can_fail));
    add("a_third_problem_is_served_whole".to_owned(), Box::new(a_third_problem_is_served_whole));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn command(broken: &str, arguments: &[&str], folder: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(arguments).current_dir(folder).env("BREAK", broken);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Gives all that was printed, and the inputs that were saved.
fn run(broken: &str, arguments: &[&str], status: i32, phrases: &[&str]) -> (String, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = command(broken, arguments, folder.path());
    if broken.ends_with("hangs") {
        command.env("DECKCHECK_HANG_SECONDS", "1");
    }
    let output = command.output().unwrap();
    let log = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{log}");
    for phrase in phrases {
        assert!(log.contains(phrase), "no {phrase:?} in:\n{log}");
    }
    (log, saved(folder.path()))
}

fn saved(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder.join("proptest-regressions/sum")).into_iter().flatten();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

fn one_report_and_one_file(
    broken: &str,
    arguments: &[&str],
    status: i32,
    phrases: &[&str],
    input: &str,
) {
    let (log, saved) = run(broken, arguments, status, phrases);
    assert!(log.len() < 4000 && log.matches("Saved:").count() == 1, "{log}");
    assert!(saved.len() == 1 && (input.is_empty() || saved[0] == input), "{saved:?}\n{log}");
}

#[cfg(unix)]
fn interrupted_in_a_hang(arguments: &[&str]) {
    let folder = tempfile::tempdir().unwrap();
    let child = command("fast-hangs", arguments, folder.path()).spawn().unwrap();
    while !folder.path().join("hanging").exists() {
        thread::sleep(Duration::from_millis(5));
    }
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130), "{output:?}");
    assert!(String::from_utf8_lossy(&output.stdout).contains("still at work"), "{output:?}");
    assert_eq!(saved(folder.path()).len(), 1);
}

fn each_property_has_a_name() {
    let names = [
        "sum::known_answers",
        "sum::proptest::the_sum_at_least_n",
        "sum::quickcheck::fast_equals_the_reference",
    ];
    run("", &[SUITE[0], "--list"], 0, &names);
    run("law", &[SUITE[0], names[2]], 0, &["1 passed"]);
    let both = [SUITE[0], names[0], "--no-capture", "quickcheck::fast", "--color", "never"];
    run("law", &both, 0, &["2 passed"]);
    run("law", &[&both[..], &["--skip", "known"]].concat(), 0, &["1 passed"]);
    run("law", &[SUITE[0], names[1]], 101, &["1 failed"]);
}

fn shrink_is_supervised() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "500\n").unwrap();
    let arguments = ["shrink", "sum", file.path().to_str().unwrap(), "--out=proptest-regressions"];
    one_report_and_one_file("fast-recurses", &arguments, 1, &["overflowed its stack"], "7\n");
}

fn the_enumeration_can_fail() {
    let short = ["verify", "--seed=1", "--cases=5"];
    run("fast-once", &short, 0, &["accepted"]);
    run(
        "fast-once",
        &[&short[..], &["--exhaustive"]].concat(),
        1,
        &["in the enumeration", "  777\n"],
    );
}

fn a_third_problem_is_served_whole() {
    for verb in ["verify", "check", "solve", "explain", "shrink", "faults", "validate", "gen"] {
        let (help, _) = run("", &[verb, "--help"], 0, &[&format!("  adder {verb}")]);
        assert!(
            !["hdu4350", "p2348", "deckcheck "].iter().any(|name| help.contains(name)),
            "{help}"
        );
    }
    run("", &["gen", "sum", "--out=pack"], 0, &["46 tests"]);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in"), "4\n").unwrap();
    command("", &["explain", "sum", "in", "--html=page"], folder.path()).output().unwrap();
    let page = fs::read_to_string(folder.path().join("page")).unwrap();
    assert!(page.contains("Pair the ends.") && !page.contains("<svg"));

    // Each case that is counted is a run.
    #[cfg(unix)]
    {
        let runs = folder.path().join("runs");
        let script = format!("read n; echo >> '{}'; echo $((n * (n + 1) / 2))", runs.display());
        run(
            "",
            &["check", "sum", "--cases=20", "--", "sh", "-c", &script],
            0,
            &["passed 20 cases", "lose cases"],
        );
        assert!(fs::read(runs).unwrap().len() >= 20);
    }
}
