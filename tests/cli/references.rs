//! A reference is audited before its word is taken, and a checker may go where it cannot.

use crate::described::{CHECK, with};
use crate::sandbox::has;
use crate::undefined::adder;

#[test]
fn a_reference_has_no_answer_where_it_has_a_fault_of_memory() {
    if has("cc") {
        let sandbox = with(&[]);
        sandbox
            .write("short.c", adder(11, "s += *(volatile int *) &n > 10;"))
            .write("broken.c", adder(1, "s += *(volatile int *) &n > 3;"));
        let check = |rest: &str| sandbox.run(&format!("{CHECK} --cases 150 --out new {rest}"));
        let ran = check("right --reference short.c").status(0).says("up to N = 10");
        ran.says("Warning: the reference short.c has undefined behaviour in line 4");
        check("right --reference broken.c").refuses("the reference broken.c is at fault");
        check("wrong --reference short.c").status(1).says("  2\n  20 30\n");

        sandbox
            .run("deckcheck gen sum.format --out pack --reference short.c")
            .status(0)
            .warns("no .out");
        sandbox
            .run("for it in pack/*.out; do ./right <${it%out}in | cmp - $it || exit; done")
            .status(0);
    }
}

#[test]
fn a_crash_is_too_much_for_a_reference_only_if_it_could_be() {
    let crashing = |when: &str, words: &str| {
        format!("ADD; [ {when} ] && {{ echo {words} >&2; exit 1; }}; echo $s")
    };
    let sandbox = with(&[
        ("large", &crashing("$n -gt 8", "IndexError")),
        ("deep", &crashing("$n = 3", "RecursionError")),
        ("branch", &crashing("$n = 3", "ZeroDivisionError")),
        ("typo", &crashing("$n -gt 8", "NameError")),
    ]);
    let check = |name: &str| sandbox.run(&format!("{CHECK} right --cases 150 --reference {name}"));
    check("large").status(0).says("up to N = 8");
    check("deep").status(0);
    check("branch").warns("The input:\n  3\n").refuses("the reference branch is at fault");
    check("typo").warns("NameError").refuses("the reference typo is at fault");
}

#[test]
fn a_checker_that_needs_no_answer_judges_past_the_reference() {
    let total = "{ ADD; } <$1; [ \"$(cat $2)\" = $s ]";
    let sandbox = with(&[
        ("small", "ADD; [ $n -le 11 ] && echo $s"),
        ("late", "ADD; echo $((s + n / 30))"),
        ("gives-up", "ADD; [ $n -lt 30 ] && echo $s || echo -1"),
        ("adds", total),
        ("adds-or-asks", &format!("grep -qx -- -1 $2 && exec cmp -s $2 $3; {total}")),
        ("asks", "cmp -s $2 $3"),
    ]);
    let check = |subject: &str, checker: &str| {
        sandbox.run(&format!(
            "{CHECK} {subject} --cases 200 --reference small --checker {checker} --out {checker}s"
        ))
    };
    check("right", "adds").status(0).says("all judged by the checker adds");
    let ran = check("late", "adds").status(1).says("wrong-answer").says("  30\n");
    sandbox.run(ran.field("Reproduce:")).status(1).says("after 1 case");
    check("gives-up", "adds-or-asks").status(0);
    check("late", "asks").status(0).says("up to N = 11");

    let shrink = "deckcheck shrink sum.format long.in right --reference small --checker";
    sandbox.write("long.in", format!("12\n{}", "1 ".repeat(12)));
    sandbox.run(&format!("{shrink} adds")).status(0).says("does not fail");
    sandbox.run(&format!("{shrink} asks")).refuses("it has no answer for this input");
}

#[test]
fn whole_numbers_are_equal_under_a_tolerance_where_no_decimals_come() {
    let sandbox = with(&[
        ("long", "echo 679278820845413256"),
        ("longer", "echo 679278820845413248"),
        ("halves", "ADD; [ $n -lt 3 ] && echo 9000000 || echo 9000000.5"),
        ("rounds", "echo 9000001"),
        ("near", "ADD; echo $((s + 2))"),
        ("tenth", "echo 0.1"),
        ("tenths", "echo 0.10003"),
    ]);
    for (pair, option, status) in [
        ("longer --reference long", "--tolerance 1e-6", 1),
        ("rounds --reference halves", "--tolerance 1e-6", 0),
        ("rounds --reference halves", "--relative-tolerance 1e-6", 0),
        ("rounds --reference halves", "--absolute-tolerance 1e-6", 1),
        ("tenths --reference tenth", "--absolute-tolerance 1e-4", 0),
        ("tenths --reference tenth", "--relative-tolerance 1e-4", 1),
        ("near --reference right", "--absolute-tolerance 2", 0),
        ("near --reference right", "--absolute-tolerance 1.9", 1),
        ("near --reference right", "--tolerance 2", 2),
        ("near --reference right", "--relative-tolerance 1", 2),
    ] {
        let ran = sandbox
            .run(&format!("rm -rf .deckcheck; {CHECK} --cases 4 {pair} {option}"))
            .status(status);
        assert!(status != 1 || ran.field("Reproduce:").contains(option.split(' ').next().unwrap()));
    }
    sandbox.run(&format!("{CHECK} tenths --reference tenth")).status(1).says("--tolerance 1e-4");
}

#[test]
fn a_sample_that_the_reference_misses_names_the_likely_cause() {
    let sandbox = with(&[("says", "echo Yes 0.5"), ("deep", "echo RecursionError >&2; false")]);
    for (answer, options, cause) in [
        ("YES 0.5", "--reference says", "--ignore-case"),
        ("Yes 0.5000001", "--reference says", "--tolerance"),
        ("Yes 7", "--reference says", "--checker"),
        ("", "--reference says", "the file of its answer is empty"),
        ("\n", "", "the file of its answer is empty"),
        ("", "--reference deep", "the file of its answer is empty"),
    ] {
        sandbox.write("s/1.in", "1\n1\n").write("s/1.ans", answer);
        sandbox.run(&format!("{CHECK} says --samples s {options}")).refuses(cause);
    }
}
