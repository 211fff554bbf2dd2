//! Promises that a description cannot state: planted by a map, or grown under a validator.

use crate::described::{CHECK, with};

/// The hidden list, and then its sum: a total that chance would never draw.
const TOTAL: (&str, &str) = ("total", "ADD; echo $n $s; echo $a");
const AGREES: (&str, &str) = ("agrees", "read n t; read a; [ $(($(echo $a | tr ' ' +))) = $t ]");
const SOLVERS: [(&str, &str); 2] =
    [("first", "read n t; echo $t"), ("capped", "read n t; echo $((t % 50))")];

#[test]
fn a_map_makes_the_real_input_and_the_hidden_one_is_shrunk_and_replayed() {
    let sandbox = with(&[TOTAL, AGREES, SOLVERS[0], SOLVERS[1]]);
    let setup = "capped --reference first --map total --validator agrees";
    let ran = sandbox.run(&format!("{CHECK} {setup}")).status(1);
    let ran = ran.says("  2 50\n  20 30\n\nThe map made it from:\n  2\n  20 30\n");
    let (real, hidden) = (ran.field("Saved:"), ran.field("Saved:").replace(".in", ".hidden"));
    assert_eq!([sandbox.read(real), sandbox.read(&hidden)], ["2 50\n20 30\n", "2\n20 30\n"]);

    let again =
        sandbox.run(&format!("{} --json", ran.field("Reproduce:"))).status(1).objects().remove(0);
    let found = &again["counterexample"];
    assert_eq!([&found["input"], &found["hidden"]], ["2 50\n20 30\n", "2\n20 30\n"]);
    assert_eq!(again["cases"], 1);

    sandbox.write("large", "3\n30 30 30\n");
    let ran = sandbox
        .run(&format!("deckcheck shrink sum.format large {setup}"))
        .status(1)
        .says("  2 50\n");
    assert!(ran.field("Reproduce:").contains(&hidden));
    sandbox.run(ran.field("Reproduce:")).status(1).says("  2 50\n");
}

#[test]
fn under_a_map_all_that_is_not_shrunk_or_generated_is_real() {
    let sandbox = with(&[TOTAL, AGREES, SOLVERS[0], SOLVERS[1], ("aimed", "echo 2; echo 29 28")]);
    sandbox.run("deckcheck gen sum.format --map total | ./agrees").status(0);
    sandbox.run("deckcheck gen sum.format --map total --out pack --reference first --against capped --cases 99").status(0);
    let validate = "deckcheck validate sum.format --map total";
    sandbox.run(&format!("{validate} --validator agrees pack")).status(0).says("against.in: legal");
    sandbox.run(&format!("echo '1 2\n3' | {validate} --validator agrees")).status(1);
    sandbox.run(&format!("{validate} pack")).refuses("only a --validator");

    let check = format!("{CHECK} capped --reference first --map total --shrink-runs 0");
    sandbox.run(&format!("{check} --max N=1 --cases 40")).status(0);
    sandbox
        .run(&format!("{check} --max N=2 --generator aimed --out new"))
        .status(1)
        .says("The map made it");
    sandbox.write("samples/1.in", "1 99\n99\n").write("samples/1.ans", "99\n");
    sandbox
        .run(&format!("{check} --samples samples"))
        .status(1)
        .says("a sample has no hidden input:\n  1 99\n");
}

#[test]
fn a_map_that_fails_or_wavers_is_blamed() {
    let maps = [("crash", "ADD; [ $n -lt 3 ] && echo $s"), ("mute", "echo"), ("waver", "echo $$")];
    for (map, cause) in maps.into_iter().zip(["it failed", "it printed nothing", "it printed two"])
    {
        let ran = with(&[map]).run(&format!("{CHECK} right --limits-only --map {}", map.0));
        ran.refuses(&format!("the map {} is at fault: {cause}", map.0));
    }
}

/// It takes lists that rise at every odd place and fall at every even one, each time less far.
const NARROWING: &str =
    "awk 'NR == 2 { for (i = 3; i <= NF; i++) if (i % 2 ? $i <= $(i-2) : $i >= $(i-2)) exit 1 }'";

#[test]
#[ignore = "slow"]
fn long_lists_of_many_values_are_grown_for_a_choosy_validator() {
    let falling = "awk 'NR == 2 { for (i = 2; i <= NF; i++) if ($i >= $(i-1)) exit 1 }'";
    for validator in [falling, NARROWING] {
        let sandbox = with(&[
            ("choosy", validator),
            ("short", "read n; echo $((n < 1000))"),
            ("one", "echo 1"),
        ]);
        sandbox.write("sum.format", "1 <= N <= 2000\n0 <= A[N] <= 1e9\n");
        let check = format!(
            "{CHECK} short --reference one --validator choosy --cases 999 --shrink-runs 0 --json"
        );
        let found =
            |more: &str| sandbox.run(&format!("{check} {more}")).status(1).objects().remove(0);
        let [alone, together] = ["--jobs 1 --out a", "--jobs 3 --out b"].map(found);
        assert_eq!(alone["counterexample"]["input"], together["counterexample"]["input"]);
    }
}

#[test]
fn a_sample_is_grown_where_the_validator_takes_nothing_that_is_drawn() {
    let marked = ("marked", "read n; read a; case \"$a \" in '17 4 29 3 '*) ;; *) exit 1;; esac");
    let sandbox = with(&[marked, ("short", "ADD; [ $n -lt 30 ] && echo $s || echo 0")]);
    sandbox.write("samples/1.in", "4\n17 4 29 3\n");
    let setup = "--reference right --validator marked --samples samples";
    sandbox.run(&format!("{CHECK} short {setup} --shrink-runs 0")).status(1).says("wrong-answer");
    sandbox.run(&format!("deckcheck gen sum.format --seed 1 --out pack {setup}")).status(0);
    sandbox.run("head -qn 1 pack/*-grown.in").says("40\n");
}

#[test]
#[ignore = "slow"]
fn a_validator_that_never_ends_on_large_inputs_ends_no_run() {
    let sandbox = with(&[("slow", "read n; [ $n -lt 500 ] || while :; do :; done")]);
    sandbox.write("sum.format", "1 <= N <= 9000\n1e8 <= A[N] <= 1e9\n");
    let check = format!(
        "DECKCHECK_HANG_SECONDS=0.3 {CHECK} right --limits-only --validator slow --cases 200"
    );
    sandbox.run(&check).status(3).says("kept it");
}

#[test]
fn a_pass_says_how_many_corners_had_room() {
    let sandbox = with(&[("count", "head -n 1")]);
    sandbox.write("sum.format", "3 <= N <= 1000\nrepeat N:\n |x|, |y| <= 3\n convex x, y\n");
    let ran = sandbox.run(&format!("{CHECK} count --reference count --cases 200"));
    ran.status(0).says("N went up to 12, not 1,000");
}
