//! `check` on solutions to the card problems, right and with faults planted in them.

use std::fs;

use crate::sandbox::{ROOT, Ran, Sandbox, UNTIMED, cuts, deal, has};

fn program(name: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/programs/{name}")).unwrap()
}

/// Checks a right program with the text `right` replaced by `wrong`.
fn planted(name: &str, right: &str, wrong: &str, options: &str) -> (Sandbox, Ran) {
    let (sandbox, problem) = (Sandbox::new(), name.split_once('.').unwrap().0);
    assert!(program(name).contains(right));
    sandbox.write(name, program(name).replace(right, wrong));
    let ran =
        sandbox.run(&format!("deckcheck check {problem} {name} --seed 1 {UNTIMED} {options}"));
    (sandbox, ran)
}

#[track_caller]
fn assert_shrinks(name: &str, right: &str, wrong: &str, verdict: &str, smallest: &str) -> Ran {
    let (sandbox, ran) = planted(name, right, wrong, "");
    let ran = ran.status(1).says(&format!(": {verdict} from {name}")).warns("First failure");
    assert_eq!(sandbox.read(ran.field("Saved:")), smallest);
    ran
}

/// Runs enough cases for the largest input of each problem.
fn assert_accepted(extension: &str, compiler: &str, options: &str) {
    if has(compiler) {
        for (problem, cases) in [("hdu4350", 1003), ("p2348", 21)] {
            let options = format!("--cases {cases} {options}");
            planted(&format!("{problem}.{extension}"), "", "", &options)
                .1
                .status(0)
                .says("accepted");
        }
    }
}

#[test]
#[ignore = "slow"]
fn correct_solutions_are_accepted() {
    for (extension, compiler) in [("c", "cc"), ("cpp", "c++"), ("rs", "rustc"), ("py", "python3")] {
        assert_accepted(extension, compiler, "");
    }
}

#[test]
#[ignore = "slow"]
fn faults_between_cases_shrink_to_the_fewest_cases() {
    let smallest = |count: usize| cuts(&vec!["0 1 1"; count]);
    assert_shrinks("hdu4350.rs", "index + 1", "(index + 1) as u8", "wrong-answer", &smallest(256));
    if has("cc") {
        let stale = "static int turn; turn += steps";
        let two = cuts(&["1 2 2", "0 1 2"]);
        assert_shrinks("hdu4350.c", "int turn = steps", stale, "wrong-answer", &two);
        assert_shrinks("hdu4350.c", "#%d:", "#%d: ", "presentation-error", &smallest(1));
    }
}

#[test]
#[ignore = "slow"]
fn faults_in_reading_and_printing_shrink_to_the_card_that_shows_them() {
    if has("cc") {
        let long_type = deal(1, 4, 1, 1).replace("CA K", "CA LN");
        assert_shrinks("p2348.c", "%s %s\\n", "%s %.1s\\n", "wrong-answer", &long_type);
    }
    let unique = "let mut lines: Vec<&str> = text.lines().collect(); lines.dedup();";
    let repeat = deal(1, 4, 1, 1).replace("C2 K", "CA K");
    let right = "let lines: Vec<&str> = text.lines().collect();";
    assert_shrinks("p2348.rs", right, unique, "runtime-error", &repeat).says("exit status 101");
}

#[test]
#[ignore = "slow"]
fn a_fault_that_needs_a_large_input_shrinks_to_its_threshold() {
    if has("cc") {
        let small = "if (cards > 1000) return 7; if (cards < 4";
        assert_shrinks("p2348.c", "if (cards < 4", small, "runtime-error", &deal(1, 1001, 1, 1));
    }
}

#[test]
#[ignore = "slow"]
fn the_next_run_replays_the_failure_and_says_whether_the_fix_worked() {
    let name = "my déjà 'vu'.rs";
    let (sandbox, right) = (Sandbox::new(), program("p2348.rs"));
    sandbox
        .write(name, right.replace("cards < 4 * players", "cards / 2 * 2 < player + 3 * players"));
    let ran =
        sandbox.run(&format!("deckcheck check p2348 {UNTIMED} --cases 40 \"{name}\"")).status(1);
    let ran = ran.says("3 10 1 1").says("rests only on our reading");
    sandbox.run(ran.field("Reproduce:")).status(1).says("after 1 case ");

    sandbox.write(name, right).write(".deckcheck/p2348/past.in", deal(1, 4, 81, 1));
    let fixed = sandbox.run(&format!("{} --verbose", ran.field("Reproduce:"))).status(0);
    fixed.says("Saved inputs replayed: 2").warns("past.in is outside the judge's range");
}

#[test]
fn a_command_keeps_its_relative_paths_and_meets_no_shell() {
    let sandbox = Sandbox::new();
    sandbox.write("my 牌/echo.sh", "echo \"$1\"").write("big.in", deal(9, 30, 9, 9));
    let ran =
        sandbox.run("deckcheck shrink p2348 big.in -- sh 'my 牌/echo.sh' '$HOME; *'").status(1);
    let ran = ran.says("1 1 1 1").says("| $HOME; *");
    sandbox.run(ran.field("Reproduce:")).status(1).says("| $HOME; *");
    sandbox
        .run("deckcheck check hdu4350 --cases 2000 --time-limit 600 -- deckcheck solve hdu4350")
        .status(0);
}

#[test]
fn what_cannot_be_built_or_run_is_named() {
    let sandbox = Sandbox::new();
    sandbox
        .write("bad.rs", "fn main() { oops }")
        .write("a.c", "")
        .write("a.txt", "")
        .write("a.py", "(");
    for (line, cause) in [
        ("deckcheck check p2348 bad.rs", "cannot find value `oops`"),
        ("CC='no-such-cc -m64' deckcheck check p2348 a.c", "`no-such-cc`: it is not installed"),
        ("CFLAGS='-DA=\"' deckcheck check p2348 a.c", "CFLAGS cannot be split"),
        ("deckcheck check p2348 none.c", "cannot read none.c"),
        ("deckcheck check p2348 a.txt", "known extensions are c, cpp"),
        ("deckcheck check p2348 bad.rs --sanitize", "needs a C or C++"),
        ("deckcheck check p2348 -- no-such-program", "`no-such-program`: it is not installed"),
        ("deckcheck check p2348 -- a.txt", "write ./a.txt"),
        ("deckcheck check p2348 -- ./a.txt", "Permission denied"),
    ] {
        sandbox.run(line).refuses(cause);
    }
    if has("python3") {
        sandbox.run("deckcheck check p2348 a.py").refuses("SyntaxError");
    }
}

#[test]
#[ignore = "slow"]
fn sanitizers_see_what_a_plain_run_does_not() {
    if has("cc") {
        let wrong = "volatile int sum = left + 2147483647; int turn = steps";
        planted("hdu4350.c", "int turn = steps", wrong, "--cases 3").1.status(0).says("overflow");
        let (_, ran) =
            planted("hdu4350.c", "int turn = steps", wrong, "--memory-limit 1 --sanitize");
        ran.status(1).says("runtime-error").says("signed integer overflow");
    }
}

#[test]
fn a_leftover_freopen_is_suspected_even_in_a_crash() {
    if has("cc") {
        let (_, ran) =
            planted("p2348.c", "int players,", r#"freopen("in", "r", stdin); int players,"#, "");
        ran.status(1).says("runtime-error").says("`freopen`");
    }
}

#[test]
#[ignore = "slow"]
fn java_is_limited_by_its_heap_and_not_by_its_size() {
    assert_accepted("java", "javac", "--memory-limit 16");
    if has("javac") {
        let (_, ran) = planted("p2348.java", "[cards + 1]", "[1 << 26]", "--cases 1");
        ran.status(1)
            .says("memory-limit")
            .says("OutOfMemoryError")
            .says("128 MiB of memory (assumed)");
    }
}
