//! Interactive problems, with shell scripts on both sides.

use std::fs;

use crate::described::{CHECK, with};
use crate::rogues::assert_no_process;
use crate::sandbox::{Ran, Sandbox};

/// It says N and then one item at a time, and wants the sum so far after each.
const JUDGE: &str = "{ read n; read a; } <$1; echo $n; s=0; for x in $a; do s=$((s + x)); echo $x
    read y || { echo 'no reply' >&2; exit NO; }
    [ \"$y\" = $s ] || { echo \"$y is not $s\" >&2; exit NO; }; done; exit YES";

/// `$reply` is said after each item.
fn player(reply: &str) -> String {
    format!(
        "read n; s=0; while [ $n -gt 0 ] && read x; do n=$((n - 1)); s=$((s + x)); {reply}; done"
    )
}

fn stage(scripts: &[(&str, &str)]) -> Sandbox {
    let judge = |yes: &str, no: &str| JUDGE.replace("YES", yes).replace("NO", no);
    let (testlib, kattis) =
        (judge("0", "1"), judge("42", "43").replace(">&2", ">$3judgemessage.txt"));
    let (good, bad) = (player("echo $s"), player("echo $((s % 50))"));
    with(
        &[&[("judge", &*testlib), ("kattis", &kattis), ("good", &good), ("bad", &bad)], scripts]
            .concat(),
    )
}

#[track_caller]
fn check(subject: &str, options: &str) -> Ran {
    let sandbox = stage(&[("subject", subject)]);
    let ran = sandbox.run(&format!("{CHECK} subject --interactor judge --cases 20 {options}"));
    assert_no_process(&sandbox);
    ran
}

#[test]
fn a_wrong_player_gets_the_shortest_talk_under_either_protocol() {
    let talk = "interactor: 2\ninteractor: 20\nsubject:    20\ninteractor: 30\nsubject:    0\n";
    for judge in ["judge", "kattis --protocol kattis"] {
        let sandbox = stage(&[]);
        sandbox
            .run(&format!("{CHECK} good --interactor {judge} --cases 20"))
            .status(0)
            .says("all judged by the interactor");
        let ran =
            sandbox.run(&format!("{CHECK} bad --interactor {judge} --reference good")).status(1);
        let ran = ran.says("  subject:    0\n\nThe interactor says: 0 is not 50");
        assert_eq!(sandbox.read(ran.field("Its talk:")), talk);
        let again = sandbox.run(&format!("{} --json", ran.field("Reproduce:"))).status(1);
        assert_eq!(again.objects()[0]["counterexample"]["transcript"], talk);
    }
}

#[test]
fn a_missing_flush_is_named_without_waiting_for_the_limit() {
    // `sed` holds back what it prints to a pipe.
    let ran = check(&format!("({}) | sed s/x/y/", player("echo $s")), "--time-limit 3000");
    ran.status(1).says("time-limit").says("wait for each other. Was its output flushed?");
    let ran = check("read n; read x; read y", "--shrink-runs 0 --json").status(1);
    assert_eq!(ran.objects()[0]["counterexample"]["transcript"], "interactor: 1\ninteractor: 0\n");
}

#[test]
fn a_pause_is_no_deadlock() {
    let sandbox = stage(&[("dozy", &player("y=$(sleep 0.2; echo $s); echo $y"))]);
    sandbox.run(&format!("{CHECK} dozy --interactor judge --cases 1")).status(0);
}

#[test]
fn the_interactors_sleep_is_its_own() {
    let judge = JUDGE.replace("YES", "0").replace("NO", "1");
    let sandbox = stage(&[("dozy", &format!("mkdir \"$0.slept\" && sleep 1.3; {judge}"))]);
    let ran = sandbox.run(&format!("{CHECK} good --interactor dozy --cases 1 --time-limit 0.25"));
    ran.status(0);
}

#[test]
fn a_mebibyte_may_be_left_unread_and_more_is_no_missing_flush() {
    let flood = "head -c $(cat \"${0%/*}/bytes\") /dev/zero";
    let judge = format!("{flood}; [ \"$(tr -d '\\0')\" = done ]");
    let sandbox = stage(&[("loud", &judge), ("deaf", &format!("{flood}; echo done"))]);
    let check = format!("{CHECK} deaf --interactor loud --cases 1 --shrink-runs 0");
    sandbox.write("bytes", "900000").run(&check).status(0);
    let ran = sandbox.write("bytes", "3000000").run(&check).status(1).says("both wait to write");
    assert!(!ran.out.contains("flushed"));
}

#[test]
fn an_interactor_keeps_the_descriptions_warnings_and_its_pack_has_no_empty_answers() {
    let sandbox = stage(&[]);
    let pack = "deckcheck gen sum.format --out pack --interactor judge --reference good";
    assert_eq!(sandbox.run(pack).status(0).err, "");
    assert!(sandbox.list("pack").iter().all(|name| name.ends_with(".in")));
    sandbox.write("sum.format", "1\nrepeat 1:\n 1 <= w[i] <= 9\n");
    sandbox.run(&format!("{CHECK} good --interactor judge --cases 1")).status(0).says("`w[i]`");
}

#[test]
fn whoever_fails_first_decides() {
    let verdict = |subject: &str| {
        let limit = if subject.starts_with("while") { 0.1 } else { 600.0 };
        check(subject, &format!("--json --shrink-runs 0 --time-limit {limit}")).status(1).objects()
            [0]["verdict"]
            .clone()
    };
    assert_eq!(verdict("read n; exit 3"), "runtime-error");
    assert_eq!(verdict("echo junk; exit 3"), "wrong-answer");
    assert_eq!(verdict("exit 0"), "wrong-answer");
    assert_eq!(verdict("exec yes \"$0\""), "wrong-answer");
    assert_eq!(verdict("while :; do :; done"), "time-limit");
    assert_eq!(verdict(&format!("{}; exit 3", player("echo $s"))), "runtime-error");
    assert_eq!(verdict(&format!("{}; exec yes \"$0\"", player("echo $s"))), "output-limit");
}

#[test]
fn a_flood_is_the_subjects_fault_though_the_interactor_swallows_it() {
    let sandbox = stage(&[("sponge", "cat >/dev/null"), ("flood", "exec cat /dev/zero")]);
    let ran =
        sandbox.run(&format!("{CHECK} flood --interactor sponge --time-limit 60 --shrink-runs 0"));
    ran.status(1).says("output-limit");
}

#[test]
fn a_sleeper_runs_out_of_time_on_any_unix() {
    let sandbox = stage(&[("sleeper", "read n; read x; read y")]);
    let portable =
        format!("DECKCHECK_PORTABLE=1 {CHECK} --interactor judge --time-limit 0.1 --shrink-runs 0");
    sandbox.run(&format!("{portable} sleeper")).status(1).says("was its output flushed?");
    sandbox.run(&format!("{portable} bad --time-limit 600")).status(1).says("wrong-answer");
    assert_no_process(&sandbox);
}

#[test]
fn a_broken_interactor_is_the_culprit() {
    let lax = JUDGE.replace("exit NO", "exit 0").replace("YES", "0");
    let sandbox = stage(&[
        ("fails", "exit 3"),
        ("dies", "kill -SEGV $$"),
        ("hangs", "sleep 9999"),
        ("lax", &lax),
    ]);
    let check = |rest: &str| sandbox.run(&format!("{CHECK} good --cases 20 --interactor {rest}"));
    for name in ["fails", "dies", "lax"] {
        check(name).refuses(&format!("the interactor {name} is at fault"));
    }
    let impatient = format!("DECKCHECK_HANG_SECONDS=0.1 {CHECK} good --interactor hangs");
    sandbox.run(&impatient).refuses("the interactor hangs is at fault");
    check("kattis").refuses("--protocol kattis");
    check("judge --protocol kattis").refuses("42 accepts");
    check("judge --reference bad").refuses("the interactor rejects the reference");
    assert_no_process(&sandbox);
}

#[test]
fn a_checker_judges_what_the_interactor_writes() {
    let sandbox = stage(&[("scribe", "cat $1; read y; echo $y >$2"), ("same", "cmp -s $2 $3")]);
    let check = |rest: &str| {
        sandbox.run(&format!("{CHECK} --cases 30 --interactor scribe --reference right {rest}"))
    };
    check("wrong").refuses("add --checker");
    check("right --checker same").status(0).says("the interactor scribe and the checker same");
    check("wrong --checker same").status(1).says("  2\n  20 30\n");
}

#[test]
fn a_long_talk_is_shortened_and_escaped_in_the_report_and_whole_on_disk() {
    let sandbox = stage(&[
        ("picky", "head -n 100 >/dev/null; exit 1"),
        ("loud", "seq 99; printf '\\033[2J\\n'"),
    ]);
    let ran = sandbox.run(&format!("{CHECK} loud --interactor picky")).status(1);
    let ran = ran.says("… 82 more lines …").says("\\u{1b}[2J");
    assert_eq!(
        fs::read_to_string(sandbox.path(ran.field("Its talk:"))).unwrap().lines().count(),
        100
    );
}
