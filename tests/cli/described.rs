//! The commands on a `.format` file, with shell scripts for programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::sandbox::{ROOT, Sandbox, UNTIMED, has};

const ADD: &str = "read n; read a; s=0; for x in $a; do s=$((s + x)); done";

/// A sandbox with `sum.format`, a `right` program, one that is `wrong` from a sum of 50 on, and these.
pub(crate) fn with(scripts: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sum.format", "1 <= N <= 40\n0 <= A[N] <= 30\n");
    let usual = [("right", "ADD; echo $s"), ("wrong", "ADD; echo $((s % 50))")];
    for (name, body) in usual.iter().chain(scripts) {
        sandbox.write(name, format!("#!/bin/sh\n{}\n", body.replace("ADD", ADD)));
        fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    sandbox
}

/// No clock steers it. A later option takes the place of one of these.
pub(crate) const CHECK: &str =
    "deckcheck check sum.format --seed 1 --cases 400 --shrink-runs 20000 --time-limit 600";

#[test]
fn a_wrong_program_gets_a_small_legal_input_that_is_saved_and_replayed() {
    let sandbox = with(&[]);
    let ran = sandbox
        .run(&format!("{CHECK} wrong --reference right"))
        .status(1)
        .says("Here N = 2, A = 20 30.");
    assert_eq!(sandbox.read(ran.field("Saved:")), "2\n20 30\n");
    let again =
        sandbox.run(&format!("{} --json", ran.field("Reproduce:"))).status(1).objects().remove(0);
    assert_eq!((&again["problem"], &again["cases"]), (&"sum".into(), &1.into()));
    assert_eq!(again["counterexample"]["expected"], "50\n");

    let saved = sandbox.list(".deckcheck/sum");
    sandbox.write("sum.format", "1 <= N <= 1\n0 <= A[N] <= 30\n");
    sandbox
        .run(&format!("{CHECK} wrong --reference right --cases 9"))
        .status(0)
        .warns("it is skipped");
    assert_eq!(sandbox.list(".deckcheck/sum"), saved);
}

#[test]
fn a_pass_says_how_far_it_went() {
    let sandbox = with(&[("spaced", "ADD; echo; echo \"  $s\"")]);
    let ran = sandbox
        .run(&format!("{CHECK} spaced --reference right --cases 30 --time-limit 9 --verbose"))
        .status(0);
    ran.says("9 s of CPU time, 256 MiB of memory (assumed)")
        .says("Answers compared as far as: N 5; A 30")
        .says("A = max");
    sandbox
        .run(&format!("{CHECK} wrong --reference right --cases 30 --max N=2 --max A=24"))
        .status(0);
    sandbox.run(&format!("{CHECK} wrong --max M=2")).refuses("no field");
}

#[test]
#[ignore = "slow"]
fn a_large_failing_test_is_shrunk() {
    let sandbox = with(&[("finds", "tail -n 1 | grep -c ' 777 '; true"), ("never", "echo 0")]);
    sandbox.write("big.format", "1 <= N <= 2e5\n0 <= A[N] <= 1e9\n");
    let items =
        (0..20_000).map(|index| if index == 12_345 { 777 } else { 1000 + index }.to_string());
    sandbox.write("big.in", format!("20000\r\n{}", items.collect::<Vec<_>>().join(" ")));
    sandbox
        .run("deckcheck shrink big.format big.in never --reference finds")
        .status(1)
        .says("  3\n  0 777 0\n");
}

#[test]
fn a_list_of_twice_its_count_shrinks_with_the_count() {
    let sandbox = with(&[("finds", "grep -c 777; true"), ("never", "echo 0")]);
    let items = (0..1000).map(|index| if index == 450 { "777" } else { "5" });
    sandbox.write("two.format", "1 <= N <= 500\n0 <= A[2 * N] <= 999\n");
    sandbox.write("two.in", format!("500\n{}", items.collect::<Vec<_>>().join(" ")));
    let ran = sandbox.run("deckcheck shrink two.format two.in never --reference finds");
    ran.status(1).says("  1\n  0 777\n");
    let ran = sandbox
        .write("two.in", "2\n0 0 0 777")
        .run("deckcheck shrink two.format two.in never --reference finds");
    ran.status(1).says("  1\n  0 777\n");
}

#[test]
fn two_fields_of_one_name_are_two_fields() {
    let sandbox = with(&[("wrong", "grep -c '^2 9'; true"), ("never", "echo 0")]);
    sandbox
        .write("x.format", "repeat 2:\n  either:\n    1, 1 <= x <= 3\n  or:\n    2, 5 <= x <= 9\n");
    sandbox.write("x.in", "1 3\n2 9\n");
    sandbox
        .run("deckcheck shrink x.format x.in never --reference wrong")
        .status(1)
        .says("x = 1, x = 9.");
}

#[test]
#[ignore = "slow"]
fn a_reference_that_has_no_answer_is_never_held_against_the_subject() {
    let sandbox = with(&[
        ("slow", "ADD; while [ $n -gt 12 ]; do :; done; echo $s"),
        ("frail", "ADD; [ $n -le 3 ] && echo $s"),
        ("dead", "exit 3"),
        ("full", "ADD; [ $n -lt 40 ] && echo $s"),
    ]);
    let start = format!("{CHECK} --cases 170 --time-limit 0.3 --verbose");
    sandbox
        .run(&format!("{start} right --reference slow"))
        .status(0)
        .says("N 12")
        .says("Skipped: ");
    sandbox
        .run(&format!("{start} full --reference frail"))
        .status(1)
        .says("runtime-error")
        .says("  40\n");
    sandbox
        .run(&format!("{CHECK} right --reference frail --cases 40 --out new --verbose"))
        .status(0)
        .says("crashed: `4 / ");
    sandbox
        .run(&format!("{CHECK} right --reference dead --cases 9"))
        .refuses("the reference dead is at fault");
}

#[test]
#[ignore = "slow"]
fn a_failure_on_which_the_reference_is_slow_is_steady_and_is_shrunk() {
    // It answers each long list once, and never again.
    let once = "ADD; [ $n -lt 30 ] || mkdir \"$0 $a\" || while :; do :; done; echo $s";
    let sandbox = with(&[("once", once), ("short", "ADD; echo $((s + n / 30))")]);
    let ran = sandbox.run(&format!("{CHECK} short --reference once --time-limit 0.3 --jobs 1"));
    ran.status(1).says("Input, shrunk in").says("Here N = 30,");
}

#[test]
fn a_wrong_sample_blames_the_right_party() {
    let sandbox = with(&[]);
    sandbox.write("good/1.in", "2\n30 30\n").write("good/1.ans", "60\r\n");
    sandbox.write("wide/1.in", "1\n31\n").write("wide/1.out", "31\n");
    sandbox
        .run(&format!("{CHECK} right --samples wide"))
        .refuses("the description sum.format is at fault");
    sandbox
        .run(&format!("{CHECK} right --reference wrong --samples good"))
        .refuses("the reference wrong is at fault");
    sandbox
        .run(&format!("{CHECK} right --samples good --cases 1 --verbose"))
        .status(3)
        .says("Samples passed: 1");
    sandbox
        .run(&format!("{CHECK} wrong --samples good"))
        .status(1)
        .says("after 1 case")
        .says("60       | 10");
}

#[test]
#[ignore = "slow"]
fn a_checker_and_a_tolerance_decide_what_is_right() {
    let sandbox = with(&[
        ("near", "ADD; echo $s.001"),
        ("atmost", "[ $(cat $2) -le $(cat $3) ] || { echo too much >&2; exit 1; }"),
        ("broken", "exit 3"),
    ]);
    let start = format!("{CHECK} --cases 30 --out new");
    sandbox.run(&format!("{start} near --reference right --tolerance 1e-3")).status(0);
    sandbox.run(&format!("{start} near --reference right --tolerance 1e-4")).status(1);
    sandbox.run(&format!("{start} wrong --reference right --checker atmost")).status(0);
    sandbox
        .run(&format!("{start} right --reference wrong --checker atmost"))
        .status(1)
        .says("The checker says: too much");
    sandbox
        .run(&format!("{start} right --checker broken"))
        .warns("The input:")
        .refuses("the checker broken is at fault");
}

#[test]
#[ignore = "slow"]
fn a_validator_and_a_generator_add_what_the_file_cannot_say() {
    let sandbox = with(&[
        ("odd", "read n; [ $((n % 2)) = 1 ]"),
        ("none", "exit 1"),
        ("rare", "ADD; case \"$a\" in *'17 4 29'*) echo 0;; *) echo $s;; esac"),
        ("aimed", "echo 5; echo $(($1 % 9)) 17 4 29 3"),
        ("wild", "echo 0"),
    ]);
    sandbox
        .run(&format!("{CHECK} wrong --reference right --validator odd"))
        .status(1)
        .says("  3\n  0 20 30\n");
    sandbox
        .run("echo '2\n1 1' | deckcheck validate sum.format --validator odd")
        .status(1)
        .warns("rejects");
    sandbox
        .run("deckcheck gen sum.format --validator none")
        .refuses("the validator none is at fault");
    sandbox
        .run(&format!("{CHECK} rare --reference right --generator aimed"))
        .status(1)
        .says("  3\n  17 4 29\n");
    sandbox
        .run(&format!("{CHECK} right --generator wild"))
        .refuses("the generator wild is at fault");
    sandbox
        .run(&format!("{CHECK} right --generator none"))
        .refuses("the generator none is at fault");
}

#[test]
fn a_pack_has_outputs_if_there_is_a_reference() {
    let sandbox = with(&[]);
    sandbox.run("deckcheck gen sum.format --out bare && deckcheck gen sum.format --out full --reference right").status(0);
    assert_eq!([sandbox.list("bare").len(), sandbox.list("full").len()], [30, 60]);
    sandbox.run("for it in full/*.in; do ./right <$it | cmp - ${it%in}out || exit; done").status(0);
}

#[test]
fn a_command_that_cannot_serve_says_what_to_use() {
    let sandbox = with(&[]);
    for verb in ["verify", "faults", "explain"] {
        sandbox.run(&format!("deckcheck {verb} sum.format")).refuses("--reference PROGRAM");
    }
    sandbox.run("deckcheck solve sum.format").refuses("Run your reference");
    sandbox.run("deckcheck check p2348 right --reference right").refuses("for a .format file");
    sandbox
        .write("bad.format", "1 <= N\n")
        .run("deckcheck gen bad.format")
        .refuses("bad.format:1:6: ");
    sandbox
        .run("ln -s /dev/zero z.format; ulimit -v 200000; deckcheck gen z.format")
        .refuses("65,536 bytes");
}

#[test]
fn every_example_gives_legal_inputs() {
    let files = fs::read_dir(format!("{ROOT}/examples/formats"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let formats: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|it| it == "format")).collect();
    assert!(formats.len() >= 10);
    for format in formats.iter().map(|path| format!("'{}'", path.display())) {
        let line = format!(
            "for seed in 1 2 3; do deckcheck gen {format} --seed $seed | deckcheck validate {format} || exit; done"
        );
        Sandbox::new().run(&line).status(0);
    }
}

#[test]
fn the_card_descriptions_and_the_card_problems_take_each_others_inputs() {
    for problem in ["hdu4350", "p2348"] {
        let format = format!("'{ROOT}/examples/formats/{problem}.format'");
        for (maker, taker) in [(problem, &*format), (&format, problem)] {
            let line = format!(
                "for seed in 1 2 3 4 5 6; do deckcheck gen {maker} --seed $seed | deckcheck validate {taker} || exit; done"
            );
            Sandbox::new().run(&line).status(0);
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_example_checker_takes_any_right_order_and_no_other() {
    if has("python3") {
        let sandbox = with(&[("counts", "read n m; seq $n")]);
        let folder = format!("'{ROOT}/examples/formats'");
        let line = format!(
            "deckcheck check {folder}/order.format counts --checker {folder}/order_checker.py --seed 1 {UNTIMED}"
        );
        sandbox.run(&line).status(1).says("  2 1\n  2 1\n").says("2 must come before 1");
    }
}

#[test]
fn a_report_repeats_the_arguments_and_hands_the_set_up_on_to_shrink() {
    let sandbox = with(&[]);
    let start = "deckcheck check sum.format --ignore-case --reference right --shrink-runs 0";
    let ran =
        sandbox.run(&format!("{start} --max N=9 --cases 400 --out=-o -- ./wrong -x")).status(1);
    let (given, rest) = ran.field("Reproduce:").split_once(" --seed ").unwrap();
    assert!(given.starts_with(start) && rest.ends_with(" -- ./wrong -x"), "{given} {rest}");
    let set_up = "'--out=-o' --reference right --max 'N=9' --ignore-case -- ./wrong -x";
    let resumption = ran.field("Shrink on:");
    assert_eq!(
        resumption,
        format!("deckcheck shrink sum.format ./{} {set_up}", ran.field("Saved:"))
    );
    sandbox.run(resumption).status(1).says("Here N = 2, A = 20 30.");
}
