//! The means of testing are tested too: a set-up that could not have failed is no pass, and no
//! set-up has a right program blamed.

use serde_json::Value;

use crate::described::{CHECK, with};
use crate::sandbox::{Ran, Sandbox, has};

pub(crate) fn warnings(ran: &Ran) -> Vec<Value> {
    ran.objects()[0]["warnings"].as_array().unwrap().iter().map(|it| it["kind"].clone()).collect()
}

#[test]
fn a_reference_that_never_prints_or_never_answers_is_refused() {
    let sandbox = with(&[("mute", "ADD; echo $s >output.txt"), ("dead", "exit 3")]);
    for subject in ["mute", "right"] {
        let ran = sandbox.run(&format!("{CHECK} {subject} --reference mute --cases 2"));
        ran.warns("wrote output.txt").refuses("the reference mute is at fault: it prints nothing");
    }
    sandbox.run("deckcheck gen sum.format --out pack --reference mute").refuses("prints nothing");
    sandbox.run("deckcheck gen sum.format --out pack --reference dead").refuses("reference dead");
    sandbox.run("find . -path './pack/*' | grep .").status(1);
    sandbox.run(&format!("{CHECK} right --reference dead --cases 1")).refuses("answered only 0");
}

#[test]
fn an_answer_that_is_only_sometimes_empty_is_compared() {
    let sandbox = with(&[("shy", "ADD; [ $n -lt 3 ] || echo $s")]);
    sandbox.run(&format!("{CHECK} shy --reference shy --cases 1")).status(0);
    sandbox.run(&format!("{CHECK} right --reference shy")).status(1).says("(nothing)");
}

#[test]
fn a_reference_that_crashes_on_the_counterexample_too_is_mentioned() {
    let sandbox = with(&[("frail", "ADD; [ $s -gt 0 ] && echo $s")]);
    let note = "The reference crashes on this input too";
    sandbox.run(&format!("{CHECK} frail --reference frail")).status(1).says(note);
    assert!(!sandbox.run(&format!("{CHECK} frail --reference right")).status(1).out.contains(note));
}

#[test]
fn the_freopen_hint_needs_a_sign_of_it() {
    let sandbox = with(&[("quiet", "ADD"), ("filed", "ADD; echo $s >out")]);
    assert!(
        !sandbox.run(&format!("{CHECK} quiet --reference right")).status(1).out.contains("freopen")
    );
    sandbox.run(&format!("{CHECK} filed --reference right")).status(1).says("`freopen`");
}

#[test]
fn a_checker_must_be_able_to_say_no_and_may_do_so_by_crashing() {
    let sandbox = with(&[
        ("lax", "exit 0"),
        ("brittle", "cmp -s $2 $3 || kill -SEGV $$"),
        ("jury", "cmp -s $2 $3 || exit 3"),
    ]);
    for rest in ["--reference right", "--reference right --cases 1", ""] {
        sandbox
            .run(&format!("{CHECK} wrong --checker lax {rest}"))
            .refuses("would accept anything");
    }
    let start = format!("{CHECK} wrong --reference right --shrink-runs 0 --checker");
    sandbox
        .run(&format!("{start} brittle"))
        .status(1)
        .says("wrong-answer")
        .says("crashes on this one");
    sandbox.run(&format!("{start} jury")).refuses("the checker jury is at fault");
}

#[test]
fn a_validator_that_fails_by_itself_has_rejected_nothing() {
    let sandbox = with(&[
        ("lost", "no-such-command"),
        (
            "thrown",
            "read n; [ $n -gt 2 ] || { echo 'Traceback (most recent call last)' >&2; exit 1; }",
        ),
        ("odd", "read n; [ $((n % 2)) = 1 ]"),
    ]);
    sandbox.write("in", "4\n30 30 30 30\n");
    sandbox.run("deckcheck validate sum.format in --validator lost").refuses("status 127");
    let shrink = "deckcheck shrink sum.format in wrong --reference right --validator thrown";
    sandbox.run(shrink).status(1).says("Shrinking stopped, as the validator thrown is at fault");
    let odd =
        format!("{CHECK} right --reference right --validator odd --cases 20 --out new --verbose");
    sandbox.run(&odd).status(0).says("Rejected by the validator");
    assert!(sandbox.run(&format!("{odd} --json")).objects()[0]["rejected"].as_u64() > Some(3));
}

#[test]
fn samples_are_taken_as_they_are_written_and_as_they_lie() {
    let sandbox = with(&[("echo", "tail -n 1")]);
    for (input, answer) in [
        ("a/1.in", "a/1.ans"),
        ("b/in/1.txt", "b/out/1.txt"),
        ("c/input1.txt", "c/output1.txt"),
        ("d/input/input00.txt", "d/output/output00.txt"),
    ] {
        sandbox
            .write(input, "\u{feff}1\r\n007\r\n")
            .write(answer, "007\n")
            .write("a/1.out", "stale\n");
        let line = |subject| {
            format!(
                "{CHECK} {subject} --samples {} --cases 1 --out {subject}s --verbose",
                &input[..1]
            )
        };
        sandbox.run(&line("echo")).status(3).says("Samples passed: 1");
        sandbox.run(&line("right")).status(1).says("007");
    }
    sandbox.write("bare/1.in", "2\n30 30\n");
    sandbox
        .run(&format!("{CHECK} wrong --reference right --samples bare"))
        .status(1)
        .says("after 1 case");
}

#[test]
fn max_holds_everywhere() {
    let sandbox = with(&[
        ("big", "echo 2; echo 30 30"),
        ("small", "awk 'NR > 1 && ($1 > 3 || $2 > 3) { exit 1 }'"),
    ]);
    sandbox.write(
        "graph.format",
        "1 <= N <= 9, 0 <= M <= 9\nrepeat M:\n 1 <= u, v <= N\n simple u, v\n",
    );
    sandbox
        .run("deckcheck check graph.format small --max u=3 --max v=3 --cases 60 --limits-only")
        .status(0);
    let capped = "right --reference wrong --max N=1";
    sandbox.run(&format!("{CHECK} {capped} --generator big --cases 30")).status(0);
    sandbox
        .run(&format!("{CHECK} wrong --reference right --max N=1 --generator big --cases 30"))
        .status(0);
    sandbox
        .run(&format!("./big | deckcheck shrink sum.format - {capped}"))
        .refuses("above --max N=1");
    sandbox.run("./big | deckcheck validate sum.format --max N=1").status(1).warns("N is 2");
    sandbox.run(&format!("{CHECK} right --max N=0")).refuses("the option --max is at fault");
}

#[test]
#[ignore = "slow"]
fn a_build_follows_its_headers_and_its_compiler_under_any_standard() {
    if has("c++") {
        let sandbox = with(&[("cxx", "exec c++ \"$@\"")]);
        let source = "#include <cstdio>\n#if __cplusplus > 201703\n#include \"say.h\"\n#endif\n\
            int main() { if constexpr (requires { 1; }) puts(SAY); }";
        let check = |say: &str, source: &str| {
            sandbox.write("say.h", format!("#define SAY \"{say}\"\n")).write("a.cpp", source);
            sandbox.run("CXX=./cxx XDG_CACHE_HOME=$PWD/cache deckcheck check p2348 a.cpp --cases 1")
        };
        check("Error:cards not enough", source).status(0);
        check("no", source).status(1);
        let typo = check("no", &source.replace("puts", "putz")).status(2).warns("putz");
        assert!(!typo.err.contains("requires’"), "{}", typo.err);
        sandbox.write("cxx", "#!/bin/sh\nexec c++ \"$@\" -Wl,--wrap=puts\n");
        check("Error:cards not enough", source).refuses("__wrap_puts");
    }
}

#[test]
fn outputs_are_compared_and_marked_as_the_options_say() {
    let sandbox = with(&[
        ("latin", r"ADD; printf '\351 %s\n' $s"),
        ("first", "echo 0.5 1"),
        ("second", "echo 0.5001; echo '  2'"),
    ]);
    let run = |rest: &str| sandbox.run(&format!("{CHECK} --cases 2 {rest}"));
    run("latin --reference latin").status(0);
    let marked = "> 1  0.5 1    |   2\n         ^    |   ^\n";
    run("second --reference first --tolerance 1e-3").says(marked).says("already the smallest");
}

#[test]
fn a_time_limit_shows_no_outputs() {
    let sandbox = with(&[("stuck", "echo 1; while :; do :; done")]);
    let ran = sandbox.run(&format!("{CHECK} stuck --reference right --time-limit 0.05"));
    assert!(!ran.status(1).says("time-limit").out.contains("expected"));
}

#[test]
fn a_list_as_long_as_its_round_is_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("a.format", "repeat 3:\n    1 <= w[i] <= 9\n");
    sandbox.run("deckcheck gen a.format").status(0).warns("a.format:2:10: `w[i]` is a list");
    assert_eq!(
        warnings(&sandbox.run("deckcheck check a.format --cases 1 --limits-only --json -- true")),
        ["description"]
    );
}

#[test]
fn a_pack_that_cannot_be_written_leaves_no_file() {
    let sandbox = with(&[]);
    sandbox.write("big.format", "1 <= N <= 1e4\n0 <= A[N] <= 1e9\n");
    sandbox
        .run("trap '' XFSZ; ulimit -f 8; deckcheck gen big.format --out pack")
        .refuses("cannot write");
    assert_eq!(sandbox.list("pack"), [""; 0]);
}

#[test]
fn a_pass_whose_last_measurement_is_over_the_limit_warns() {
    let sandbox = with(&[("moody", "ADD; echo $s; mkdir \"$0.ran\" || while :; do :; done")]);
    let ran =
        sandbox.run(&format!("{CHECK} moody --reference right --cases 1 --time-limit 0.5 --json"));
    assert_eq!(warnings(&ran.status(0)), ["near-limit"]);
}
