//! Verdicts that can be trusted: wrong programs that once passed, right ones that once failed, and
//! reports that misled.

use std::fs;

use crate::sandbox::{ROOT, Ran, Sandbox, UNTIMED, cuts, deal, has};

/// Checks one of our right programs, after the `edits`.
#[track_caller]
fn edited(file: &str, edits: &[(&str, &str)], options: &str) -> Ran {
    edited_in(&Sandbox::new(), "", file, edits, options)
}

#[track_caller]
fn edited_in(
    sandbox: &Sandbox,
    variables: &str,
    file: &str,
    edits: &[(&str, &str)],
    options: &str,
) -> Ran {
    let mut source = fs::read_to_string(format!("{ROOT}/tests/programs/{file}")).unwrap();
    for (old, new) in edits {
        assert!(source.contains(old), "no {old:?} in {file}");
        source = source.replacen(old, new, 1);
    }
    let (problem, extension) = file.split_once('.').unwrap();
    sandbox.write(&format!("mine.{extension}"), source);
    sandbox.run(&format!(
        "{variables} deckcheck check {problem} mine.{extension} --seed 1 {UNTIMED} {options}"
    ))
}

/// Checks a shell script in which `solve` answers what it reads.
#[track_caller]
fn script(sandbox: &Sandbox, problem: &str, options: &str, body: &str) -> Ran {
    sandbox.write("mine.sh", format!("solve() {{ deckcheck solve {problem}; }}\n{body}\n"));
    sandbox.run(&format!("deckcheck check {problem} --seed 1 {UNTIMED} {options} -- sh mine.sh"))
}

#[test]
fn the_heaviest_file_is_in_the_search() {
    let heavy = r#"cat >in; [ "$(grep -c '^1000000000 52 52$' in)" = 1000 ] && exit 9; solve <in"#;
    script(&Sandbox::new(), "hdu4350", "--cases 2000 --shrink-runs 0", heavy)
        .status(1)
        .says("not shrunk");
}

#[test]
#[ignore = "slow"]
fn every_block_is_walked_and_the_sweep_shrinks_to_it() {
    let wrong = r"sed 's/^[0-9]* 17 44$/0 17 44/' | solve";
    let ran = script(&Sandbox::new(), "hdu4350", "--cases 90000 --json", wrong).status(1);
    let found = &ran.objects()[0]["counterexample"];
    assert_eq!(found["input"], cuts(&["1 17 44"]));
    assert!(found["shrink_runs"].as_u64() < Some(2500), "{found}");
}

#[test]
fn saved_inputs_use_none_of_the_budget() {
    let sandbox = Sandbox::new();
    for players in 1..=20 {
        sandbox.write(&format!(".deckcheck/p2348/{players}.in"), deal(players, 1, 1, 1));
    }
    script(&sandbox, "p2348", "--cases 10", "echo Error:cards not enough").status(1);
}

#[test]
fn a_pass_says_what_was_worst_and_what_was_not_reached() {
    let ran = script(&Sandbox::new(), "p2348", "--cases 3 --verbose", "solve").status(0);
    let ran = ran.says("Worst time: ").says("MiB (assumed), on ").says("Not reached: k = 4n;");
    assert!(ran.out.replace("\n    ", " ").contains("1,000 of 1,000 cases in \"every n\""));
    script(&Sandbox::new(), "p2348", "--duration 600 --cases 3", "solve")
        .status(0)
        .says("Not reached");
}

#[test]
fn the_ways_of_windows_work_or_are_warned_of() {
    if has("cc") {
        let long = [("int main", "long spare;\nint main")];
        edited("hdu4350.c", &long, "--cases 3").status(0).warns("32 bits").says("Warning: `long`");
        let old = [("long long", "__int64"), ("%lld", "%I64d")];
        assert_eq!(edited("hdu4350.c", &old, "--cases 400").status(0).err, "");
        edited("p2348.c", &[("int main", "__int64 x;\nint main")], "").refuses("Write `long long`");
    }
}

#[test]
#[ignore = "slow"]
fn a_source_builds_under_any_standard_of_the_judge() {
    if has("c++") {
        let right = |head: &str, body: &str| {
            let sandbox = Sandbox::new();
            let main = format!("int main() {{ {body} puts(\"Error:cards not enough\"); }}");
            sandbox.write("a.cpp", format!("#include <cstdio>\n{head}\n{main}\n"));
            move |before: &str, after: &str| {
                sandbox.run(&format!("{before} deckcheck check p2348 a.cpp --cases 3 {after}"))
            }
        };
        let clash = right("#include <array>\nusing namespace std;\nint size;", "size = 1;");
        clash("", "").status(0);
        clash("", "--std c++17").refuses("ambiguous");
        right("", "if constexpr (requires { 1; }) {}")("", "").status(0).says("Built as gnu++20");
        right("", "char line[99]; gets(line);")("", "").status(0).says("Built as gnu++11");
        right("#pragma GCC optimize(3)", "")("CXX='env c++ -w'", "").status(0).warns("#pragma");
        let large =
            "volatile char deep[40 << 20]; for (int i = 0; i < 40 << 20; i += 4096) deep[i] = 1;";
        right("", large)("ulimit -Ss 1024;", "").status(0);
    }
}

#[test]
fn the_judges_own_rules_are_followed() {
    script(&Sandbox::new(), "p2348", "--cases 3", "[ $ONLINE_JUDGE = luogu ] && solve").status(0);
    script(&Sandbox::new(), "p2348", "", r"printf 'Error:cards not enough\t\n'")
        .status(1)
        .says("a tab");
}

#[test]
#[ignore = "slow"]
fn a_program_that_cannot_start_is_no_counterexample() {
    let sandbox = Sandbox::new();
    if has("python3") {
        sandbox
            .write("gbk.py", b"# \xcf\xb4\xc5\xc6\nprint()\n")
            .write("lost.py", "import no_such\n");
        sandbox.run("deckcheck check p2348 gbk.py").warns("gbk.py").refuses("SyntaxError");
        sandbox.run("deckcheck check p2348 lost.py").warns("lost.py").refuses("No module named");
    }
    if has("javac") {
        let clash = "JAVA_TOOL_OPTIONS=-XX:+UseG1GC";
        edited_in(&sandbox, clash, "p2348.java", &[], "").warns("mine.java").refuses("collectors");
    }
    assert!(!sandbox.path(".deckcheck").exists());
}

#[test]
#[ignore = "slow"]
fn a_certain_failure_is_never_shrunk_into_a_doubtful_one() {
    if has("python3") {
        let source = "n, k, m, p = map(int, input().split())\n\
            deck = [input() for _ in range(k)]\n\
            for _ in range(m): deck = [c for two in zip(deck[k // 2:], deck[:k // 2]) for c in two]\n\
            hand = deck[p - 1::n][:4]\n\
            print('\\n'.join(hand) if len(hand) == 4 and k != 12 else 'Error:cards not enough')\n";
        let sandbox = Sandbox::new();
        sandbox.write("two.py", source).write("in", deal(3, 12, 1, 1));
        let ran = sandbox.run("deckcheck shrink p2348 in two.py --shrink-runs 40").status(1);
        assert!(
            !ran.says("  1 12 1 1\n")
                .says("Shrink on: deckcheck shrink")
                .out
                .contains("our reading")
        );
    }
}

#[test]
fn standard_error_is_shown_on_every_verdict() {
    let quick = "--cases 1 --shrink-runs 0";
    let ran = script(&Sandbox::new(), "p2348", quick, "cat >in; echo IndexError >&2").status(1);
    assert!(!ran.says("wrong-answer").says("  IndexError").out.contains("freopen"));
    let java = "echo 'Exception in thread x.Oops' >&2; for i in 1 2 3 4 5 6 7 8; do echo \"\tat f$i\" >&2; done; exit 1";
    script(&Sandbox::new(), "p2348", quick, java).status(1).says("x.Oops").says("at f1");
}

#[test]
fn a_debug_line_and_a_freopen_are_recognised() {
    script(&Sandbox::new(), "p2348", "", "echo here; solve").status(1).says("line 1 is extra");
    if has("cc") {
        let sandbox = Sandbox::new();
        sandbox.write(
            "a.c",
            "#include <stdio.h>\nint main() { freopen(\"a.in\", \"r\", stdin); puts(\"0\"); }",
        );
        sandbox.run("deckcheck check p2348 a.c").status(1).says("read nothing. Is a `freopen`");
    }
}

#[test]
#[ignore = "slow"]
fn a_limit_is_shrunk_to_an_input_that_fails_with_a_margin() {
    if has("cc") {
        let sandbox = Sandbox::new();
        let source = "#include <stdio.h>\n#include <stdlib.h>\nint main() { int n, k; scanf(\"%d %d\", &n, &k);\n\
            volatile char *all = malloc(k << 22); for (int i = 0; i < k << 22; i += 4096) all[i] = 1;\n\
            puts(\"Error:cards not enough\"); }";
        sandbox.write("a.c", source).write("in", deal(9, 30, 1, 1));
        let ran = sandbox.run("deckcheck shrink p2348 in a.c --memory-limit 18 --shrink-runs 30");
        // Five cards would pass the limit, and seven pass it by half.
        ran.status(1).says("memory-limit").says(" 7 1 1\n").says("MiB of memory, its runtime");
    }
}

#[test]
fn a_failure_on_four_runs_in_five_is_flaky() {
    let sandbox = Sandbox::new();
    let runs = sandbox.path("runs").display().to_string();
    let body = format!("echo >>'{runs}'; [ $(($(wc -l <'{runs}') % 5)) = 0 ] && solve");
    script(&sandbox, "p2348", "--jobs 1", &body).status(1).says("flaky");
}

#[test]
fn a_failure_between_cases_says_that_the_last_passes_alone() {
    script(&Sandbox::new(), "hdu4350", "", "solve | head -n 1").status(1).says("passes alone");
}

#[test]
fn explain_takes_a_program_and_overwrites_no_file_but_its_own_pages() {
    let sandbox = Sandbox::new();
    sandbox.write("a.in", deal(1, 4, 1, 1)).write("mine.cpp", "int main() {}");
    sandbox.run("deckcheck explain p2348 a.in -- deckcheck solve p2348").status(0).says("accepted");
    sandbox.run("deckcheck explain p2348 a.in -- echo no").status(0).says("Verdict: wrong-answer");
    for rest in ["--html a.in < a.in", "a.in --html link", "a.in --html mine.cpp"] {
        sandbox
            .run(&format!("ln -f a.in link; deckcheck explain p2348 {rest}"))
            .refuses("is no page");
    }
    assert_eq!(sandbox.read("a.in"), deal(1, 4, 1, 1));
    sandbox
        .run("for again in 1 2; do deckcheck explain p2348 a.in --html page || exit; done")
        .status(0);
}

#[test]
fn an_ignored_sigchld_breaks_nothing() {
    if has("python3") {
        let start = "python3 -c 'import os, signal, sys; signal.signal(signal.SIGCHLD, signal.SIG_IGN); \
            os.execvp(sys.argv[1], sys.argv[1:])' deckcheck";
        Sandbox::new()
            .run(&format!("{start} check p2348 --cases 3 -- deckcheck solve p2348"))
            .status(0);
        Sandbox::new().run(&format!("{start} verify p2348 --cases 3")).status(0);
    }
}

#[test]
fn only_what_changed_is_built_again() {
    if has("cc") {
        let sandbox = Sandbox::new();
        sandbox.write(
            "cc",
            "#!/bin/sh\ncase \" $* \" in *-fsanitize*) ;; *' -c '*) echo >>builds; esac\nexec cc \"$@\"\n",
        );
        sandbox.write("a.c", "#include <stdio.h>\n#include \"say.h\"\nint main() { puts(SAY); }");
        let builds = |say: &str, status: i32| {
            sandbox.write("say.h", format!("#define SAY \"{say}\"\n"));
            let variables = "chmod +x cc; CC=./cc XDG_CACHE_HOME=$PWD/cache";
            sandbox.run(&format!("{variables} deckcheck check p2348 a.c --cases 1")).status(status);
            sandbox.read("builds").len()
        };
        let right = "Error:cards not enough";
        assert_eq!(
            [builds(right, 0), builds(right, 0), builds("no", 1), builds(right, 0)],
            [1, 1, 2, 2]
        );
    }
}
