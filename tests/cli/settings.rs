//! Settings and `todo` lines in a description, and what `check` finds beside a source.

use crate::described::{CHECK, with};
use crate::sandbox::{Sandbox, UNTIMED};

const SUM: &str = "1 <= N <= 40\n0 <= A[N] <= 30\n";

fn described(settings: &str) -> String {
    format!("---\n{settings}\n---\n{SUM}")
}

fn set(settings: &str) -> Sandbox {
    let sandbox = with(&[("no", "exit 1")]);
    sandbox.write("sum.format", described(settings));
    sandbox
}

#[test]
fn settings_stand_for_options_that_are_not_given() {
    let sandbox = set("reference = \"right\"\nmemory-limit = 1_000\nmax = [\"N=30\", \"A=1\"]");
    let check = |rest: &str| sandbox.run(&format!("{CHECK} wrong --cases 50 {rest}"));
    check("").status(0).says("with the reference right").says("of 1000 MiB");
    check("--memory-limit 77").status(0).says("of 77 MiB");
    let ran = check("--max N=9").status(1);
    let shrink = format!("deckcheck shrink sum.format {} wrong", ran.field("Saved:"));
    assert!(!ran.field("Reproduce:").contains("right"));
    sandbox.run(&format!("{shrink} --max N=9")).status(1);
    let drawn = sandbox.run("deckcheck gen sum.format --seed 1").status(0).out;
    sandbox.write("1.in", drawn).run("deckcheck validate sum.format 1.in").status(0);
}

#[test]
fn the_command_line_sets_aside_what_it_rules_out() {
    let check =
        |settings: &str, rest: &str| set(settings).run(&format!("{CHECK} --cases 30 {rest}"));
    check("reference = 'missing'\nchecker = 'no'\nscore = 'max'", "wrong --limits-only").status(0);
    check("checker = 'no'", "right --reference right --tolerance 0.1").status(0);
    check("ignore-case = true", "right --checker no").status(1);
    check("checker = 'no'", "right --score max").status(1);
}

#[test]
fn paths_start_from_the_folder_of_the_file() {
    let sandbox = with(&[]);
    let settings = "reference = 'sh \"my right\" unused'\nsamples = 's'";
    sandbox
        .write("a b/sum.format", described(settings))
        .write("a b/my right", sandbox.read("right"));
    sandbox.write("a b/s/1.in", "2\n30 30\n").write("a b/s/1.out", "60\n");
    let check = format!("deckcheck check 'a b/sum.format' wrong {UNTIMED}");
    sandbox.run(&check).status(1).says("after 1 case");
    sandbox.write("a b/sum.format", described("reference = 'right'"));
    sandbox.run(&check).refuses("a b/right");
}

#[test]
fn a_bad_setting_is_told_with_its_place() {
    for (settings, told) in [
        ("time_limit = 2", "sum.format:2:1: no setting is called `time_limit`"),
        ("\nrefrence = 'right'", "did you mean `reference`?"),
        ("seed = 1", "there are: time-limit, "),
        ("time-limit = '2 s'", "expected seconds"),
        ("time-limit = [1, 2]", "sum.format:2:14: `time-limit` cannot be this"),
        ("protocol = 'mine'", "write testlib or "),
        ("ignore-case = 'yes'", "`true` or `false`"),
        ("input-file = '../x'", "the run's own folder"),
        ("needs = 'luck'", "\"checker\" or \"interactor\""),
        ("reference = right", "settings are TOML"),
        ("checker = 'no'\ntolerance = 1e-6", "`tolerance` cannot stand beside `checker`"),
    ] {
        set(settings).run("deckcheck gen sum.format").refuses(told);
    }
    let sandbox = with(&[]);
    sandbox
        .write("sum.format", format!("---\n{SUM}"))
        .run("deckcheck gen sum.format")
        .refuses("never end");
    sandbox.write("sum.format", described("time-limit = 2") + "1 <= x <= M");
    sandbox.run("deckcheck gen sum.format").refuses("sum.format:6:11: ");
}

#[test]
fn a_program_that_is_needed_is_asked_for() {
    let check = |need: &str, rest: &str| {
        set(&format!("needs = '{need}'")).run(&format!("{CHECK} --cases 9 right {rest}"))
    };
    check("checker", "--reference right").refuses("needs a --checker");
    check("checker", "--limits-only").status(0);
    check("checker", "--checker no").status(1);
    check("interactor", "--limits-only").refuses("needs an --interactor");
    set("needs = 'interactor'").run("deckcheck gen sum.format").status(0);
}

#[test]
fn a_draft_can_be_tried_but_judges_nobody() {
    let sandbox = with(&[]);
    sandbox
        .write("sum.format", format!("{SUM}todo \"No \"A\" is # odd.\"  # why\n"))
        .write("1.in", "1\n1\n");
    for command in
        ["check sum.format right", "shrink sum.format 1.in right", "gen sum.format --out t"]
    {
        let ran = sandbox.run(&format!("deckcheck {command}"));
        ran.warns("No \"A\" is # odd.").refuses("sum.format:3:1: this is still a draft");
    }
    sandbox.run("deckcheck gen sum.format && deckcheck validate sum.format 1.in").status(0);
    sandbox
        .write("sum.format", "1 <= todo <= 9\ntodo <= x <= 9")
        .run("deckcheck gen sum.format --out t")
        .status(0);
}

#[test]
fn a_source_finds_its_own_description() {
    let sandbox = set("reference = 'right'");
    sandbox.write("sum.sh", sandbox.read("wrong")).write("other.sh", sandbox.read("wrong"));
    let run =
        |words: &str| sandbox.run(&format!("chmod +x *.sh; deckcheck {words} --shrink-runs 999"));
    let ran =
        run("check --cases 400 --reference right sum.sh").status(1).says("Here N = 2, A = 20 30.");
    sandbox.run(ran.field("Reproduce:")).status(1);
    sandbox.write("1.in", "3\n30 30 30\n");
    run("shrink sum.sh 1.in").status(1).says("Here N = 2, A = 20 30.");
    run("check other.sh").refuses("`init STATEMENT --out other.format`");
    run("check sum.cpp").refuses("cannot read sum.cpp");
    run("check hdu4351").refuses("hdu4350");
}

#[test]
fn a_source_finds_the_samples_that_tools_have_saved() {
    const CPH: &str =
        r#"{"tests": [{"input": "2\n30 30", "output": "60"}, {"input": "", "output": ""}]}"#;
    let pair = |input: &'static str, answer| vec![(input, "2\n30 30\n"), (answer, "60\n")];
    for (files, place, is_shared) in [
        (pair("p/a.samples/1.in", "p/a.samples/1.out"), "p/a.samples", false),
        (
            vec![("p/.cph/.a.sh_0f.prob", CPH), ("p/.cph/.b.sh_0f.prob", "{}")],
            "p/.cph/.a.sh_0f.prob",
            false,
        ),
        (pair("p/test/sample-1.in", "p/test/sample-1.out"), "p/test", true),
        (pair("p/tests/1.in", "p/tests/1.ans"), "p/tests", true),
        (pair("p/in1.txt", "p/ans1.txt"), "p/in*.txt", true),
    ] {
        let sandbox = with(&[]);
        sandbox.write("p/a.format", SUM).write("p/a.sh", sandbox.read("wrong"));
        files.iter().for_each(|(name, text)| _ = sandbox.write(name, text));
        let check =
            || sandbox.run("rm -rf .deckcheck; chmod +x p/a.sh; deckcheck check p/a.sh --cases 3");
        check().status(1).warns(&format!("Found 1 sample in {place}\n"));
        sandbox.write("p/b.format", SUM);
        check().status(if is_shared { 3 } else { 1 });
    }
}
