//! When a search that found nothing is a pass, and how either is told.

use crate::audit::warnings;
use crate::described::{CHECK, with};
use crate::sandbox::{Ran, has};

/// The kinds of the reasons, which also decide the verdict and the status.
#[track_caller]
fn reasons(ran: Ran) -> Vec<String> {
    let object = ran.objects().pop().unwrap_or_else(|| panic!("{ran:?}"));
    let reasons = object["reasons"].as_array().unwrap();
    let (verdict, status) = if reasons.is_empty() { ("accepted", 0) } else { ("inconclusive", 3) };
    assert_eq!(object["verdict"], verdict);
    ran.status(status);
    reasons.iter().map(|it| it["kind"].as_str().unwrap().to_owned()).collect()
}

const NONE: [&str; 0] = [];

#[test]
fn with_nothing_to_judge_answers_a_pass_must_be_asked_for() {
    let sandbox = with(&[("frail", "ADD; [ $n -lt 3 ]")]);
    sandbox.write("samples/1.in", "1\n7\n").write("samples/1.ans", "7\n");
    let check = |rest: &str| sandbox.run(&format!("{CHECK} --cases 30 {rest}"));
    check("wrong").status(3).says("sum: inconclusive: ").says("--limits-only");
    assert_eq!(reasons(check("wrong --samples samples --json")), ["no-answers"]);
    check("wrong --limits-only").status(0).says("run for crashes and limits only, up to N = ");
    check("wrong --limits-only --reference right").status(0);
    check("frail --limits-only").status(1).says("runtime-error").says("frail --limits-only");
    sandbox.run("deckcheck check p2348 --cases 9 --limits-only -- echo no").status(0);
}

#[test]
fn few_cases_are_no_pass_unless_there_are_no_more() {
    let sandbox = with(&[
        ("rarely", "ADD; [ $((s % 7)) = 0 ] || { echo MemoryError >&2; exit 1; }; echo $s"),
        ("brute", "ADD; [ $n -le 3 ] && echo $s"),
        ("small", "read n; [ $n -le 8 ] && echo $n"),
    ]);
    let check = |rest: &str| sandbox.run(&format!("{CHECK} --cases 200 {rest}"));
    assert_eq!(reasons(check("right --reference rarely --cases 100 --json")), ["few-cases"]);
    check("right --reference brute --cases 40").status(0).says("up to N = 3");
    sandbox.write("sum.format", "1 <= N <= 5\n");
    assert_eq!(reasons(check("small --reference small --json")), NONE);
    sandbox.write("sum.format", "1 <= N <= 1e9\n");
    let ran = check("--reference small -- cat").status(0).says("reference small, up to N = 8\n");
    ran.says("Larger inputs were run for crashes and limits only, up to N = 1,000,000,000");
}

#[test]
fn one_answer_to_all_is_no_pass_and_nearly_one_is_a_warning() {
    let sandbox = with(&[
        ("no", "ADD; for x in $a; do echo NO; done"),
        ("mostly", "ADD; [ \"$a\" = 30 ] && echo YES || echo NO"),
        ("says-no", "grep -qx NO $2 && ! grep -qv NO $2"),
    ]);
    sandbox.write("samples/1.in", "2\n17 29\n").write("samples/1.ans", "NO NO\n");
    let check = |rest: &str| sandbox.run(&format!("{CHECK} --cases 100 {rest}"));
    check("no --reference no").status(3).says("Every answer was `NO`");
    assert_eq!(reasons(check("no --reference no --samples samples --json")), ["same-answer"]);
    assert_eq!(reasons(check("no --checker says-no --json")), ["same-answer"]);
    assert_eq!(reasons(check("no --reference no --cases 19 --json")), NONE);
    assert_eq!(warnings(&check("mostly --reference mostly --json").status(0)), ["same-answer"]);
    sandbox.write("sum.format", "1 <= N <= 1\n0 <= A[N] <= 21\n");
    assert_eq!(reasons(check("no --reference no --cases 999 --json")), NONE);
}

#[test]
fn a_size_that_rejections_keep_small_is_no_pass() {
    let sandbox = with(&[("tiny", "read n; [ $n -le 5 ]"), ("odd", "read n; [ $((n % 2)) = 1 ]")]);
    let check = |format: &str, rest: &str| {
        let line = format!("{CHECK} --cases 20 --limits-only {rest} -- true");
        sandbox.write("sum.format", format).run(&line)
    };
    let list = "1 <= N <= 2000\n0 <= A[N] <= 1e9\n";
    check(list, "--validator tiny").status(3).says("lets N reach 2,000").says("5 or less");
    let required = "1 <= N <= 2000\nrequire N < 9\n0 <= A[N] <= 1e9\n";
    assert_eq!(reasons(check(required, "--json")), ["kept-small"]);
    let summed =
        "1 <= T <= 9\nrepeat T:\n 1 <= N <= 2000\n sum N <= 50\n require N > 0\n 0 <= A[N] <= 1e9";
    for (format, rest) in
        [(list, "--validator tiny --max N=5"), (list, "--validator odd"), (summed, "")]
    {
        assert_eq!(reasons(check(format, &format!("{rest} --json"))), NONE, "{rest}");
    }
}

#[test]
fn a_pass_is_a_few_lines_and_verbose_has_the_rest() {
    let check = "deckcheck check sum.format --seed 1 right --reference right --cases 200";
    let ran = with(&[]).run(check).status(0);
    let headline = "sum: accepted: right passed 200 cases (seed 1), all compared with the \
        reference right, up to N = 40";
    let lines: Vec<&str> = ran.out.lines().collect();
    assert!(lines.len() == 3 && lines[0] == headline, "{}", ran.out);
    ran.says("of 2 s (assumed), on N = ").says("  Worst memory: ");
    with(&[]).run(&format!("{check} --verbose")).status(0).says("Reached: A = max");
}

#[test]
fn a_time_near_the_limit_is_a_warning() {
    if has("python3") {
        // It takes as long on any machine, and only when it is measured at the end.
        let source = "import os, time\nwhile os.path.exists(__file__ + '.ran') and time.process_time() < 1.5: pass\n\
            open(__file__ + '.ran', 'w')";
        let line = format!("{CHECK} near.py --limits-only --cases 1 --time-limit 2 --json");
        assert_eq!(
            warnings(&with(&[]).write("near.py", source).run(&line).status(0)),
            ["near-limit"]
        );
    }
}

#[test]
fn two_fields_of_one_name_reach_their_bounds_apart() {
    let sandbox = with(&[]);
    let format = "either:\n 1, 1 <= x <= 3\nor:\n 2, 5 <= x <= 9\n require x < 9\n";
    let line = format!("{CHECK} --cases 99 --limits-only -- true");
    for line_end in ["\n", "\r\n", "\r"] {
        let ran = sandbox.write("sum.format", format.replace('\n', line_end)).run(&line);
        ran.status(0).says("Not reached: x of line 4 = max\n");
    }
}

#[test]
fn a_terminal_gets_no_first_failure_when_the_report_follows_at_once() {
    if has("python3") {
        let terminal = "python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])'";
        // Its one input is the smallest, so nothing is run that could take a second.
        let sandbox = with(&[("no", "echo NO")]);
        let ran = sandbox
            .write("sum.format", "1\n1\n")
            .run(&format!("{terminal} {CHECK} no --reference right"));
        assert!(!ran.says("wrong-answer from no").out.contains("First failure"));
    }
}
