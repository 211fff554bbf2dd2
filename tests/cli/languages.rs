//! Go, JavaScript and Kotlin, the choice of Python, and a library that is missing.

use crate::described::{CHECK, with};
use crate::sandbox::has;

/// Each adds up its list by a recursion that is too deep for a usual stack.
const GO: &str = r#"package main
import "fmt"
func deep(n, s int) int { if n == 0 { return s }; return deep(n-1, s+1) - 1 }
func main() {
    var n, x, s int
    for fmt.Scan(&n); n > 0; n-- { fmt.Scan(&x); s += x }
    fmt.Println(deep(200000, s % LIMIT))
}"#;
const JAVASCRIPT: &str = r#"const [, ...list] = require("fs").readFileSync("/dev/stdin", "utf8").split(/\s+/);
const deep = (n, s) => n == 0 ? s : deep(n - 1, s + 1) - 1;
console.log(deep(200000, list.reduce((s, x) => s + Number(x), 0) % LIMIT));"#;
const KOTLIN: &str = r#"fun deep(n: Int, s: Int): Int = if (n == 0) s else deep(n - 1, s + 1) - 1
fun main() {
    readLine()
    println(deep(200000, readLine()!!.split(" ").map { it.toInt() }.sum() % LIMIT))
}"#;

/// The source is right on a sum below its `LIMIT`.
fn assert_judged(name: &str, source: &str) {
    let sandbox = with(&[]);
    sandbox.write("sum.format", "2\n24 <= A[2] <= 26\n").write(name, source.replace("LIMIT", "52"));
    let ran = sandbox.run(&format!("{CHECK} '{name}' --reference right")).status(1);
    ran.says(&format!("wrong-answer from '{name}'")).says("Here A = 26 26.");
}

fn assert_refused(name: &str, source: &str) {
    let sandbox = with(&[]);
    let ran = sandbox.write(name, source).run(&format!("{CHECK} {name} --reference right"));
    ran.warns(&format!("{name}:1")).refuses(&format!("{name} does not compile"));
}

#[test]
#[ignore = "slow"]
fn go_is_built() {
    if has("go") {
        assert_judged("my sum_test.go", GO);
        assert_refused("a.go", "package main; func main() { x }");
    }
}

#[test]
fn javascript_runs_with_a_large_stack() {
    if has("node") {
        assert_judged("my sum.js", JAVASCRIPT);
        assert_refused("a.js", "let = = 1");
    }
}

#[test]
#[ignore = "slow"]
fn kotlin_is_built_and_runs_with_a_large_stack() {
    if has("kotlinc") {
        assert_judged("my sum.kt", KOTLIN);
    }
}

#[test]
fn a_variable_names_the_python() {
    if has("python3") {
        let sandbox = with(&[]);
        sandbox.write("a.py", "import sys\nassert 'marked' in sys._xoptions");
        let check = |python: &str| {
            sandbox.run(&format!("PYTHON='{python}' {CHECK} a.py --limits-only --cases 5"))
        };
        check("").status(1).says("AssertionError");
        check("python3 -Xmarked").status(0);
        check("no-such-python").refuses("no-such-python");
    }
}

#[test]
fn a_missing_atcoder_library_says_how_to_name_it() {
    if has("c++") {
        let sandbox = with(&[]);
        sandbox.write("a.cpp", "#include <atcoder/only_here>\nint main() {}");
        let check = format!("{CHECK} a.cpp --limits-only --cases 1");
        sandbox.run(&check).refuses("CXXFLAGS=-I");
        sandbox.write("library/atcoder/only_here", "");
        sandbox.run(&format!("CXXFLAGS=-Ilibrary {check}")).status(0);
    }
}
