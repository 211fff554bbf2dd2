//! Points, as testlib and Kattis give them.

use crate::described::{CHECK, with};
use crate::sandbox::Ran;
use crate::sandbox::has;

/// A checker does `same` for the right sum, and `other` for any other output.
fn check([same, other]: [&str; 2], rest: &str) -> Ran {
    let output = if rest.contains("kattis") { "cat" } else { "cat $2" };
    let body =
        format!("{{ ADD; }} <$1; if [ \"$({output})\" = $s ]; then {same}; else {other}; fi");
    with(&[("scores", &body)])
        .run(&format!("{CHECK} --cases 20 --shrink-runs 0 --checker scores {rest}"))
}

fn says(message: &str, status: u8) -> String {
    format!("echo '{message}' >&2; exit {status}")
}

#[test]
fn a_partial_score_is_read_from_its_message_whatever_its_status() {
    for (points, status) in [(0, 0), (0, 50), (3, 3), (42, 42), (127, 127)] {
        let partial = says(&format!("partially correct ({points}) of 9"), status);
        let given = format!("{points} points, and the reference full");
        check(["exit 0", &partial], "wrong --reference right").status(1).says(&given);
    }
}

#[test]
fn points_are_held_against_the_references_in_the_way_that_is_asked_for() {
    let (high, low) = (says("line 1 is fine\npoints 9", 7), says("line 12 is not\npoints 4.5", 7));
    check([&high, &low], "right --reference right").status(0);
    check([&high, &low], "wrong --reference right")
        .status(1)
        .says("4.5 points, and the reference 9");
    check([&high, &low], "wrong --reference right --score min").status(0);
    check([&low, &high], "wrong --reference right").refuses("--score min");
    check([&low, &high], "wrong --reference right --score max").status(0);
    check([&low, &high], "wrong --reference right --score min").status(1).says("--score min");
}

#[test]
fn with_no_reference_only_no_points_are_wrong() {
    let (some, none) = (says("points 9", 7), says("points 0", 7));
    check([&some, &none], "wrong").status(1).says("gives it 0 points");
    check([&some, &none], "wrong --score min").status(0);
}

#[test]
fn points_info_is_no_score() {
    let (one, other) =
        (says("points points_info=a after 5 moves", 7), says("points points_info=b after 3", 7));
    check([&one, &other], "right --reference right").status(0);
    check([&one, &other], "wrong --reference right").refuses("names no points");
}

#[test]
fn kattiss_other_files_are_heeded() {
    let check =
        |other: &str| check(["exit 42", other], "wrong --reference right --protocol kattis");
    check("echo 0.5 >$3score_multiplier.txt; exit 42").status(1).says("0.5 points");
    check("echo 4 >$3score.txt; exit 42").status(1).says("and the reference full");
    check("echo look again >$3teammessage.txt; exit 43").status(1).says("says: look again");
    check("echo 1 >$3nextpass.in; exit 42").refuses("nextpass.in");
}

#[test]
fn a_checker_gets_its_files_before_its_own_arguments_and_after_its_script() {
    let sandbox = with(&[("flagged", "case $4 in *exact) cmp -s $2 $3 ;; *) false ;; esac")]);
    let module = "import filecmp, sys\nexit(not filecmp.cmp(*sys.argv[2:4]) or len(sys.argv) != 5)";
    sandbox.write("exact", "").write("lib/compare.py", module);
    let scripts = ["./flagged", "sh flagged", "/bin/sh -e flagged", "timeout 99 /bin/sh flagged"];
    let modules = has("python3").then_some("python3 -m compare");
    for checker in scripts.into_iter().chain(modules) {
        let check = format!("{CHECK} --cases 9 --reference right --checker '{checker} exact'");
        sandbox.run(&format!("PYTHONPATH=$PWD/lib {check} right")).status(0);
    }
}
