//! `verify`, `faults`, and `shrink` against a solver of our own.

use serde_json::json;

use crate::sandbox::{Sandbox, cuts, deal};

#[test]
fn a_pass_says_what_it_covered_and_saves_nothing() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("deckcheck verify --cases 300 --seed 7 --json").status(0);
    let objects = ran.objects();
    assert_eq!(objects.iter().map(|it| &it["problem"]).collect::<Vec<_>>(), ["hdu4350", "p2348"]);
    for object in objects {
        let head = ["seed", "cases", "verdict", "counterexample"].map(|key| &object[key]);
        assert_eq!(json!(head), json!([7, 300, "accepted", null]));
        let oracles = object["oracles"].as_object().unwrap().values();
        assert_eq!(oracles.map(|cases| cases.as_u64().unwrap()).sum::<u64>(), 300);
        assert!(object["classes"].as_object().unwrap().values().all(|cases| cases != 0));
    }
    assert_eq!((&*ran.err, sandbox.list("").len()), ("", 0));
    sandbox.run("deckcheck verify hdu4350").status(0).says("20,000 cases (seed ").says("N = max");
}

#[test]
fn an_exhaustive_run_says_what_it_left_out() {
    let ran = Sandbox::new().run("deckcheck verify hdu4350 --cases 1 --exhaustive").status(0);
    // Twice the sum of period + 1 over all blocks.
    ran.says("in 72,732 comparisons").says("Not enumerated").says("no proof for every N");
}

#[test]
fn a_fault_is_saved_only_on_request_and_its_command_reproduces_it() {
    let sandbox = Sandbox::new();
    let hunt = "deckcheck verify --fault shortage-off-by-one";
    let ran = sandbox.run(hunt).status(1);
    assert!(ran.out.lines().count() <= 24 && sandbox.list("").is_empty());
    assert_eq!(sandbox.run(ran.field("Reproduce:")).status(1).out, ran.out);

    let ran = sandbox.run(&format!("{hunt} --out=-kept --json")).status(1);
    let found = &ran.objects()[0]["counterexample"];
    let texts = json!([found["input"], found["expected"], found["actual"]]);
    let right = json!([deal(1, 4, 1, 1), "C3 K\nCA K\nC4 K\nC2 K\n", "Error:cards not enough\n"]);
    assert_eq!(texts, right);
    assert_eq!(found["input"], sandbox.read(found["path"].as_str().unwrap()));
    sandbox.run(found["reproduce"].as_str().unwrap()).status(1);
}

#[test]
fn a_panic_makes_no_noise() {
    let ran = Sandbox::new().run("RUST_BACKTRACE=1 deckcheck verify --fault divide-by-zero");
    assert_eq!(ran.status(1).says("runtime-error").says("attempt to divide by zero").err, "");
}

#[test]
fn saved_inputs_are_replayed_but_not_for_a_fault() {
    let sandbox = Sandbox::new();
    sandbox.write(".deckcheck/hdu4350/mine.in", cuts(&["0 2 2"; 5]));
    sandbox.write(".deckcheck/hdu4350/cut-off.in", "1\n1 2");
    let ran = sandbox.run("deckcheck verify hdu4350 --cases 1").status(0).says("passed 6 cases");
    ran.says("Saved inputs replayed: 1").warns("cut-off.in: line 2");
    assert_eq!(sandbox.list(".deckcheck/hdu4350").len(), 2);
    sandbox.run("deckcheck verify --fault zero-steps --cases 1 --out .deckcheck").status(0);
}

#[test]
fn an_unwritable_folder_loses_nothing() {
    let ran =
        Sandbox::new().write("file", "").run("deckcheck verify --fault zero-steps --out file");
    ran.status(1).says(&cuts(&["0 2 2"])).warns("cannot write to file/hdu4350");
}

#[test]
fn shrink_takes_an_input_that_the_user_brings() {
    let sandbox = Sandbox::new();
    sandbox.write("big.in", deal(500, 2000, 900, 77));
    let ran = sandbox.run("deckcheck shrink p2348 big.in --fault shortage-off-by-one --out out");
    let ran = ran.status(1);
    assert_eq!(sandbox.read(ran.field("Saved:")), deal(1, 4, 1, 1));
    sandbox.run(ran.field("Reproduce:")).status(1).says("1 4 1 1");
    sandbox.run("deckcheck shrink p2348 big.in").status(0).says("does not fail on big.in");
}

#[test]
fn faults_are_listed_and_wrong_arguments_are_named() {
    let sandbox = Sandbox::new();
    let listed = sandbox.run("deckcheck faults --json").status(0).objects();
    let text = sandbox.run("deckcheck faults").status(0).out;
    assert!(
        listed.len() >= 20 && listed.iter().all(|it| text.contains(it["name"].as_str().unwrap()))
    );
    for (arguments, cause) in [
        ("verify hdu4350 --fault halves-swapped", "There are: product-overflow"),
        ("verify --cases 0", "--cases"),
        ("verify --jobs 0", "from 1 to 256"),
        ("verify --fault zero-steps --exhaustive", "cannot be used with"),
        ("shrink p2348 - --sanitize", "required"),
        ("shrink p2348 - a.c --fault next-player", "cannot be used with"),
        ("check p2348", "required"),
        ("check p2348 a.c -- true", "cannot be used with"),
        ("check p2348 a.c --time-limit nan", "expected seconds"),
    ] {
        sandbox.run(&format!("deckcheck {arguments}")).refuses(cause);
    }
}

#[test]
fn colour_comes_only_on_request() {
    let coloured = |variables: &str| {
        let line = format!("unset NO_COLOR; {variables} deckcheck verify p2348 --cases 1");
        Sandbox::new().run(&line).out.contains('\x1b')
    };
    assert!(
        coloured("CLICOLOR_FORCE=1") && !coloured("") && !coloured("NO_COLOR=1 CLICOLOR_FORCE=1")
    );
}
