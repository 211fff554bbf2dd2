//! A pack that fails the wrong solutions, and `validate` on a whole folder.

use std::collections::BTreeSet;

use crate::described::with;

const GEN: &str = "deckcheck gen sum.format --seed 1 --out pack --reference right";

#[test]
fn a_pack_fails_each_program_on_a_small_test_and_a_large_one() {
    let sandbox = with(&[("rare", "ADD; [ $s = 77 ] && s=0; echo $s")]);
    let ran = sandbox.run(&format!("{GEN} --against wrong --against rare --cases 3000")).status(0);
    ran.says("wrong-answer").says("wrong fails ").says("rare fails ");
    let list = sandbox.read("pack/tests.txt");
    let test = |reason: &str| {
        let line = list.lines().find(|line| line.contains(reason)).expect(&list);
        ["in", "out"]
            .map(|kind| sandbox.read(&format!("pack/{}.{kind}", line.split(':').next().unwrap())))
    };
    assert_eq!(test("smallest found that fails rare"), ["3\n17 30 30\n", "77\n"]);
    assert_eq!(test("smallest found that fails wrong"), ["2\n20 30\n", "50\n"]);
    assert!(test("a large one that fails wrong")[0].len() > 20);

    let names = sandbox.list("pack");
    let inputs = names.iter().filter(|name| name.ends_with(".in"));
    let distinct: BTreeSet<String> =
        inputs.map(|name| sandbox.read(&format!("pack/{name}"))).collect();
    assert_eq!([distinct.len(), names.len() / 2], [list.lines().count(); 2]);
    sandbox.run("deckcheck validate sum.format pack --strict").status(0);
    sandbox.run(&format!("{GEN} --against wrong")).refuses("the folder is not empty");
}

#[test]
fn a_survivor_is_named_and_the_pack_is_still_written() {
    let sandbox = with(&[]);
    let ran = sandbox.run(&format!("{GEN} --against 'sh right' --cases 5 --protocol kattis"));
    ran.status(1).says("sh right survives");
    assert_eq!(sandbox.read("pack/01-simplest.ans"), "0\n");
}

#[test]
fn a_pack_gives_the_warnings_of_its_searches() {
    let sandbox = with(&[("no", "echo NO")]);
    let line =
        "deckcheck gen sum.format --seed 1 --out pack --reference no --against no --cases 30";
    sandbox.run(line).status(1).warns("warning: no: the answer is `NO` in 100%");
}

#[test]
fn a_pack_holds_no_test_twice_and_names_the_bounds_that_it_misses() {
    let sandbox = with(&[]);
    sandbox.write("few.format", "1 <= x <= 4\nrequire x < 4\n");
    sandbox
        .run("deckcheck gen few.format --seed 1 --out few")
        .status(0)
        .says("3 tests")
        .says("Not reached: x = max");
    assert!(!sandbox.run(GEN).status(0).out.contains("Not reached"));
}

#[test]
fn a_card_problem_has_a_pack_against_a_program() {
    let line = "deckcheck gen p2348 --seed 1 --out pack --cases 99 --against 'echo Error:cards not enough'";
    with(&[]).run(line).status(0).says("enough fails ");
}

#[test]
fn validate_names_each_illegal_input_and_may_be_strict() {
    let sandbox = with(&[]);
    sandbox
        .write("t/1.in", "1\n31\n")
        .write("t/2.in", "1\n3\n")
        .write("t/2.out", "x")
        .write("t/3.in", "2\n3\n");
    sandbox
        .run("deckcheck validate sum.format t")
        .status(1)
        .warns("t/1.in: line 2")
        .says("t/2.in: legal")
        .warns("t/3.in: ");
    sandbox
        .run("deckcheck validate sum.format none t/2.in")
        .status(2)
        .warns("cannot read none")
        .says("legal");
    for (text, found) in [
        ("1\n3", "the end of the file"),
        ("1 \n3\n", "a blank"),
        ("1\r\n3\r\n", "a carriage return"),
        ("1\n3\n\n", "a line feed"),
    ] {
        sandbox.write("in", text).run("deckcheck validate sum.format in").status(0);
        sandbox
            .run("deckcheck validate sum.format in --strict")
            .status(1)
            .warns(&format!("found {found}"));
    }
}

#[test]
fn a_packs_answers_vary_and_its_largest_tests_are_large() {
    let sandbox = with(&[(
        "pair",
        "read n m; read a; read a b; [ $a -gt 9 -a $a = $b ] && echo $n || echo impossible",
    )]);
    sandbox.write("a.format", "1 <= N, M <= 200\n0 <= A[N + M] <= 9\n1 <= a, b <= 1e9");
    sandbox.run("deckcheck gen a.format --reference pair --out tests --seed 1").status(0);
    let files = |part: &'static str| {
        let names = sandbox.list("tests").into_iter().filter(move |it| it.contains(part));
        Vec::from_iter(names.map(|it| sandbox.read(&format!("tests/{it}"))))
    };
    let (answers, largest) = (files(".out"), files("largest.in"));
    assert!(answers.len() >= 30 && answers.iter().filter(|it| *it != "impossible\n").count() >= 16);
    assert!(largest.len() >= 4 && largest.iter().all(|it| it.len() > 200));
}
