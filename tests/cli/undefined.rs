//! What the sanitizers find in a subject: a failure, a wrong answer or a warning.

use crate::audit::warnings;
use crate::described::{CHECK, with};
use crate::sandbox::{Ran, Sandbox, has};

/// A program that reads `n` and then `a[1]` to `a[n]`, of at most 40, into an array of this size.
pub(crate) fn adder(size: u32, then: &str) -> String {
    format!(
        "#include <stdio.h>\nstruct {{ int a[{size}], spare[9999]; }} it;\nint main() {{ int n, s = 0; scanf(\"%d\", &n);\n\
         for (int i = 1; i <= n; i++) scanf(\"%d\", it.a + i), s += it.a[i];\n{then}\nprintf(\"%d\\n\", s); }}\n"
    )
}

fn check(sandbox: &Sandbox, (name, source): (&str, &str), rest: &str) -> Ran {
    sandbox.write(name, source).run(&format!("{CHECK} {name} --cases 20 {rest}"))
}

#[test]
fn an_index_past_an_array_at_the_bound_is_a_failure() {
    if has("cc") {
        let (sandbox, source) = (with(&[]), adder(40, ""));
        let ran = check(&sandbox, ("a.c", &source), "--reference right").status(1);
        let ran = ran.says("undefined-behaviour from a.c").says("line 4").says("index 40 out of");
        assert_eq!(sandbox.read(ran.field("Saved:")), format!("40\n{}0\n", "0 ".repeat(39)));
        let again =
            format!("deckcheck shrink sum.format {} a.c --reference right", ran.field("Saved:"));
        sandbox.run(&again).status(1).says("undefined-behaviour");
        let found = check(&sandbox, ("a.c", &source), "--limits-only --json").status(1);
        assert_eq!(found.objects()[0]["counterexample"]["line"], 4);

        // A judge may never see it.
        let pack = "deckcheck gen sum.format --out pack --reference right --against a.c --cases 20";
        sandbox.run(pack).status(1).says("a.c survives");
    }
}

#[test]
fn the_sanitizers_see_a_bound_that_only_a_lone_case_may_reach() {
    if has("cc") {
        let sandbox = with(&[]);
        sandbox.write(
            "sum.format",
            "1 <= T <= 99\nrepeat T:\n 1 <= N <= 700\n sum N <= 700\n 0 <= A[N] <= 9\n",
        );
        let source = "#include <stdio.h>\nint a[700], n, t;\nint main() { for (scanf(\"%d\", &t); t--;) {\n\
            scanf(\"%d\", &n); for (int i = 1; i <= n; i++) scanf(\"%*d\"), a[i] = 0; } }";
        check(&sandbox, ("a.c", source), "--limits-only --shrink-runs 0")
            .status(1)
            .says("index 700");
    }
}

#[test]
fn an_overflow_is_a_warning_unless_it_is_wrong_or_nothing_could_tell() {
    if has("cc") {
        let hash = adder(99, "volatile int h = 2147483600; h += n == 40 ? 99 : 0;");
        let run = |source: &str, rest: &str| check(&with(&[]), ("a.c", source), rest);
        assert_eq!(
            warnings(&run(&hash, "--reference right --json").status(0)),
            ["undefined-behaviour"]
        );
        run(&hash, "--limits-only").status(0).says("Warning: undefined behaviour in line 5");
        run(&hash, "").status(1).says("undefined-behaviour from").says("signed integer overflow");
        let cast = adder(99, "volatile double far = n == 40 ? 1e30 : 0; s += (int) far != 0;");
        run(&cast, "--reference right").status(1).says("wrong-answer").says("outside the range");
    }
}

#[test]
fn a_wrong_answer_is_reported_in_the_place_of_a_fault_of_memory() {
    if has("cc") {
        let source =
            adder(99, "volatile int b[2] = {0}; (void) b[2 * (n > 0)]; s += s * 7 == 581;");
        let ran =
            check(&with(&[]), ("a.c", &source), "--reference right --cases 5000 --shrink-runs 0");
        ran.status(1).says("wrong-answer from").says("Warning: undefined behaviour in line 5");
    }
}

#[test]
#[ignore = "slow"]
fn an_assertion_is_a_failure_only_if_memory_is_touched() {
    if has("c++") {
        let run = |statement: &str, rest: &str| {
            let vector = format!("std::vector<int> v; v.reserve(99); v.resize(n); {statement}");
            let source = format!("#include <vector>\n{}", adder(99, &vector));
            check(&with(&[]), ("a.cpp", &source), &format!("--reference right {rest}"))
        };
        let end = "s += &v[n] - &v[0] - n;";
        run(end, "").status(0).says("the library's assertion");
        run(end, "--sanitize --shrink-runs 0").status(1).says("Assertion");
        run("v[n] = 1;", "").status(1).says("undefined-behaviour").says("container-overflow");
    }
}

#[test]
fn an_overflow_is_told_by_shrink_too_and_beside_a_fault_of_memory() {
    if has("cc") {
        let (sandbox, hash) = (with(&[]), "volatile int hash = 1 << 30; hash *= n + 1;");
        let shrink = "deckcheck shrink sum.format one.in a.c --reference right";
        let ran = sandbox.write("one.in", "1\n5\n").write("a.c", adder(41, hash)).run(shrink);
        ran.status(0).says("does not fail").says("Warning: undefined behaviour in line 5");
        let ran = check(&sandbox, ("b.c", &adder(40, hash)), "--reference right").status(1);
        ran.says("index 40 out of").says("Warning: undefined behaviour in line 5");
    }
}
