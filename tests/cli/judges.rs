//! Problems as judges pose them: files, protocols, and helpers with arguments.

use crate::described::{CHECK, with};
use crate::sandbox::{Sandbox, has};

#[test]
fn a_subject_is_held_to_the_judges_files_and_a_reference_is_not() {
    let filed = |name: &str, answer: &str| format!("exec <in.txt >>{name}; ADD; echo {answer}");
    let scripts =
        [filed("out.txt", "$s"), filed("out.txt", "$((s % 50))"), filed("other.txt", "$s")];
    let sandbox = with(&[("good", &scripts[0]), ("bad", &scripts[1]), ("astray", &scripts[2])]);
    let check = |rest: &str| {
        sandbox.run(&format!(
            "{CHECK} --cases 40 --jobs 4 --input-file in.txt --output-file out.txt {rest}"
        ))
    };
    check("good --reference right").status(0);
    check("good --reference good").status(0);
    check("bad --reference good")
        .status(1)
        .says("  2\n  20 30\n")
        .says("--input-file in.txt --output-file out.txt");
    check("astray --reference good")
        .status(1)
        .says("must be in out.txt, and it made no such file. It wrote other.txt");
    sandbox
        .run(&format!("{CHECK} right --reference right --input-file in.txt"))
        .status(1)
        .says("standard input is empty");
    for name in ["../x", "/x", "a/b", "..", "''"] {
        sandbox.run(&format!("{CHECK} good --output-file {name}")).refuses("the run's own folder");
    }
}

#[test]
fn an_output_file_has_a_limit_and_must_be_a_file() {
    let sandbox = with(&[("flood", "exec yes >out"), ("pipe", "mkfifo out")]);
    let check = |name: &str| {
        sandbox
            .run(&format!("{CHECK} {name} --reference right --output-file out --shrink-runs 0"))
            .status(1)
    };
    check("flood").says("output-limit");
    check("pipe").says("made no such file");
}

#[test]
fn a_card_problem_may_use_files() {
    let check = "deckcheck check p2348 --cases 3 --seed 1 --input-file in --output-file out --";
    Sandbox::new().run(&format!("{check} sh -c 'deckcheck solve p2348 in >out'")).status(0);
    Sandbox::new()
        .run(&format!("{check} deckcheck solve p2348 in"))
        .status(1)
        .says("must be in out");
}

#[test]
fn the_case_of_letters_counts_unless_it_is_ignored() {
    let sandbox = with(&[("upper", "ADD; echo SUM $s"), ("lower", "ADD; echo Sum $s")]);
    let check = format!("{CHECK} lower --reference upper --cases 9");
    sandbox.run(&check).status(1).says("add --ignore-case");
    sandbox.run(&format!("{check} --ignore-case")).status(0);
}

#[test]
fn kattis_checkers_and_validators_run_unchanged() {
    let sandbox = with(&[
        ("same", "cmp -s - $2 && exit 42; echo 'not the sum' >$3judgemessage.txt; exit 43"),
        ("scores", "cmp -s - $2 && echo 9 >$3score.txt || echo 4 >$3score.txt; exit 42"),
        ("flagged", "[ $4 = exact ] && exec \"${0%/*}/same\" $1 $2 $3"),
        ("long", "read n; [ $n -ge 3 ] && exit 42; exit 43"),
    ]);
    let check = |rest: &str| sandbox.run(&format!("{CHECK} --cases 30 --reference right {rest}"));
    check("right --checker 'flagged exact' --protocol kattis").status(0);
    check("wrong --checker same --validator long --protocol kattis")
        .status(1)
        .says("  3\n  0 20 30\n")
        .says("says: not the sum");
    check("wrong --checker scores --protocol kattis")
        .status(1)
        .says("4 points, and the reference 9 points");
    check("right --validator long").refuses("--protocol kattis");
}

#[test]
fn helpers_take_arguments_and_generators_take_turns() {
    let sandbox = with(&[
        ("make", "[ $2 -gt 0 ] && echo 4 && echo $1 7 19 3"),
        ("frail", "ADD; [ \"$a\" = \"$1 7 19 3\" ] || echo $s"),
    ]);
    for first in [11, 23] {
        let options = "--generator './make 11' --generator 'sh make 23' --reference 'sh right'";
        let ran = sandbox
            .run(&format!("{CHECK} --out {first}.d --cases 150 {options} -- ./frail {first}"));
        ran.status(1).says(&format!("  {first} 7 19 3\n"));
    }
}

#[test]
fn flags_from_the_environment_reach_the_compiler_and_the_cache() {
    if has("cc") {
        let sandbox = with(&[]);
        sandbox.write("says.c", "#include <stdio.h>\nint main() { printf(\"%d\", WORD); }");
        for word in [71, 72] {
            let line = format!(
                "CFLAGS='-Wall -DWORD={word}' {CHECK} says.c --reference right --shrink-runs 0"
            );
            sandbox.run(&line).status(1).says(&format!("| {word}\n"));
        }
    }
}
