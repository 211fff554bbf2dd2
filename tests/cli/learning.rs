//! The search that learns. Where a test has a time limit, its program passes that many times over.

use crate::described::{CHECK, with};
use crate::sandbox::{Sandbox, has};

const LIST: &str = "1 <= N <= 2e5\n0 <= A[N] <= 1e9\n";

/// A sandbox with `list.format`, and a program in C that has read `n` and `a` when it runs `body`.
fn with_c(programs: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, body) in programs {
        let start = "#include <stdio.h>\nint n, a[200000];\nint main() {\n\
            scanf(\"%d\", &n); for (int i = 0; i < n; i++) scanf(\"%d\", a + i);";
        sandbox.write(name, format!("{start}\n{body}\n}}\n"));
    }
    sandbox.write("list.format", LIST);
    sandbox
}

#[test]
fn a_time_limit_comes_with_its_kind_of_input_and_its_growth() {
    if has("cc") {
        let scan = "long s = 0; if (n > 50000) for (;;) a[0]++, s += *(volatile int *)a; printf(\"%ld\", s);";
        let line = "deckcheck check list.format slow.c --seed 1 --limits-only --duration 600 --time-limit 0.5 --shrink-runs 0 --json";
        let found = &with_c(&[("slow.c", scan)]).run(line).status(1).objects()[0];
        assert_eq!(found["verdict"], "time-limit");
        assert!(found["counterexample"]["description"].as_str().unwrap().starts_with("N = "));
        assert!(found["counterexample"]["growth"].as_array().unwrap().len() >= 2);
    }
}

#[test]
fn a_number_that_the_program_works_out_is_found_by_tracing() {
    if has("cc") {
        let hidden = "volatile int k = 48611; printf(\"%d\", n + (a[n - 1] == k * 13007));";
        let sandbox = with_c(&[("hidden.c", hidden), ("right.c", "printf(\"%d\", n);")]);
        let check = "deckcheck check list.format hidden.c --reference right.c --seed 1 --cases 1500 --max N=9 --shrink-runs 999";
        sandbox.run(&format!("DECKCHECK_WITHOUT=coverage {check}")).status(0);
        sandbox.run(check).status(1).says("  1\n  632283277\n");
    }
}

#[test]
fn a_scripts_own_numbers_are_tried() {
    if has("python3") {
        let sandbox = with(&[("one", "echo 1")]);
        sandbox
            .write("x.format", "0 <= x <= 1e18")
            .write("odd.py", "print(int(int(input()) != 7310582649))");
        sandbox
            .run("deckcheck check x.format odd.py --reference one --seed 1 --cases 600 --shrink-runs 0")
            .status(1)
            .says("  7310582649\n");
    }
}

#[test]
fn a_pass_lists_unreached_lines_and_warns_of_undefined_behaviour() {
    if has("cc") {
        let sandbox = with_c(&[(
            "frail.c",
            "if (n > 200000)\n  puts(\"never\");\nprintf(\"%d\", a[0] * 4);",
        )]);
        let pass = &sandbox
            .run("deckcheck check list.format frail.c --reference frail.c --seed 1 --cases 400 --shrink-runs 200 --max N=9 --json")
            .status(0)
            .objects()[0];
        assert_eq!(pass["unreached_lines"], serde_json::json!([6]));
        let warning = &pass["warnings"][0];
        assert_eq!(
            [&warning["kind"], &warning["input"]],
            ["undefined-behaviour", "1\n536870912\n"]
        );
        assert!(warning["message"].as_str().unwrap().contains("in line 7"));
        assert_eq!(pass["worst"]["time"]["limit"], 2.0);
    }
}

#[test]
fn the_traced_build_stands_other_flags_and_compilers_or_claims_nothing() {
    if has("cc") {
        let clang = "case \"$*\" in --version|*' --version') exec echo clang;; *' -c '*|*' -E '*|*-no*-link-runtime*) ;;
            *-coverage*) exit 1; esac; for word; do shift; [ \"$word\" = -fno-sanitize-link-runtime ] || set -- \"$@\" \"$word\"; done
            exec cc \"$@\"";
        let sandbox = with(&[("clang", clang)]);
        let source =
            "#include <stdio.h>\nint main() {\nint n = 0;\nif (n)\nputs(\"never\");\nreturn 0;\n}";
        let unreached = |variables: &str| {
            let line = format!(
                "DECKCHECK_WITHOUT=sanitizers {variables} {CHECK} a.c --limits-only --cases 260 --json"
            );
            sandbox.write("a.c", source).run(&line).status(0).objects()[0]["unreached_lines"]
                .to_string()
        };
        assert_eq!(
            ["CFLAGS=-O2", "CC=./clang", "CFLAGS=-g0"].map(unreached),
            ["[5]", "[5]", "null"]
        );
    }
}

#[test]
fn rust_is_traced_too() {
    if has("cc") {
        let source = "fn main() {\nlet text = std::io::read_to_string(std::io::stdin()).unwrap();\n\
            if text.len() > 9999 {\nprintln!(\"never\");\n}\n}";
        let sandbox = with(&[]);
        let ran =
            sandbox.write("idle.rs", source).run(&format!("{CHECK} idle.rs --limits-only --json"));
        assert_eq!(ran.status(0).objects()[0]["unreached_lines"], serde_json::json!([4]));
    }
}

/// The fault is sure above 3,000 items. On three it needs them all to agree on a rare value.
#[test]
fn a_large_first_failure_gives_way_to_a_small_one() {
    if has("cc") {
        let fault = "int three = n == 3 && a[0] == a[1] && a[1] == a[2] && a[0] > 5000 && a[0] % 1000 == 613;\n\
            printf(\"%d\", n + (three || n > 3000));";
        let sandbox = with_c(&[("both.c", fault), ("right.c", "printf(\"%d\", n);")]);
        sandbox.write(".deckcheck/list/large.in", format!("4000\n{}\n", "77613 ".repeat(4000)));
        let line =
            "deckcheck check list.format both.c --reference right.c --seed 1 --cases 10 --json";
        let found = &sandbox.run(line).status(1).objects()[0];
        assert!(found["counterexample"]["input"].as_str().unwrap().starts_with("3\n"));
    }
}

#[test]
fn a_search_by_cases_repeats_on_any_number_of_cores() {
    let found = |jobs: u8| {
        let line = format!(
            "{CHECK} rare --reference right --cases 5000 --shrink-runs 0 --jobs {jobs} --json"
        );
        let found = with(&[("rare", "ADD; [ $s = 83 ] && s=0; echo $s")])
            .run(&line)
            .status(1)
            .objects()
            .remove(0);
        (found["cases"].as_u64().unwrap(), found["counterexample"]["input"].clone())
    };
    let alone = found(1);
    assert!(alone.0 > 160 && alone == found(3), "{alone:?}");
}

#[test]
fn a_program_gets_files_of_every_size_and_exactly_the_budget() {
    let sandbox = with(&[("counts", "read cases; echo $cases >>\"$0.log\"")]);
    let line = "deckcheck check hdu4350 counts --limits-only --seed 1 --cases 90000 --jobs 1";
    sandbox.run(&format!("{line} --time-limit 600")).status(0).says("90,000 cases");
    let sizes: Vec<u64> =
        sandbox.read("counts.log").lines().map(|it| it.parse().unwrap()).collect();
    assert_eq!(sizes[..2], [1, 2]);
    assert!(sizes.contains(&1000) && sizes[2..].iter().any(|size| (3..=12).contains(size)));
}

#[test]
fn the_words_of_the_reference_and_of_the_samples_are_tried() {
    if has("cc") {
        let sandbox = with(&[
            ("one", "echo 1"),
            ("odd", "read a; read b; case $b in *quartz*) echo 0;; *) echo 1; esac"),
        ]);
        let source = "#include <stdio.h>\n#include <string.h>\nchar a[99], b[99];\n\
            int main() { scanf(\"%s %s\", a, b); printf(\"%d\", !strstr(b, \"quartz\")); }";
        sandbox.write("a.format", "a = [0-9A-Z]{6}\nb = [a-z]{20}").write("odd.c", source);
        sandbox
            .write("samples/1.in", "SPHINX\nabcdefghijklmnopqrst\n")
            .write("odd_samples/1.in", "QUARTZ\nabcdefghijklmnopqrst\n");
        let check = "DECKCHECK_WITHOUT=coverage,sanitizers deckcheck check a.format one --seed 1 --cases 600 --shrink-runs 0";
        sandbox.run(&format!("{check} --reference odd.c --samples samples")).status(1);
        sandbox
            .run(&format!("{check} --reference odd --samples odd_samples --out other"))
            .status(1);
    }
}
