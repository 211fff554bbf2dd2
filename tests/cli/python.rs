//! Python, which is started once and then forked.

use crate::described::{CHECK, with};
use crate::sandbox::{Sandbox, has};

/// Each script gets `n` and `s`, the sum. `spy` counts the interpreters, and tells a fork from them.
fn with_python(scripts: &[(&str, &str)]) -> Sandbox {
    let sandbox = with(&[]);
    let spy = "import os\nwith open(os.path.dirname(__file__) + '/starts', 'a') as log: log.write('.')\n\
        first = os.getpid()\ndef is_a_fork(): return os.getpid() != first";
    sandbox.write("library/spy.py", spy);
    for (name, body) in scripts {
        let read = "n, *a = map(int, open(0).read().split()); s = sum(a)";
        sandbox.write(name, format!("import spy\n{}\n", body.replace("READ", read)));
    }
    sandbox
}

fn check(rest: &str) -> String {
    format!(
        "DECKCHECK_WITHOUT=coverage PYTHONPATH=$PWD/library {CHECK} --jobs 1 --cases 100 {rest}"
    )
}

#[test]
fn a_script_in_any_role_is_started_only_a_few_times() {
    if has("python3") {
        let checker = "import sys; sys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())";
        let sandbox = with_python(&[
            ("sum.py", "READ; print(s)"),
            ("valid.py", "READ; assert s % 7 != 3"),
            ("map.py", "READ; print(n); print(*a[::-1])"),
            ("checker.py", checker),
        ]);
        let helpers = "--validator valid.py --map map.py --checker checker.py";
        sandbox.run(&check(&format!("sum.py --reference 'python3 sum.py' {helpers}"))).status(0);
        assert!(sandbox.read("library/starts").len() < 40);
    }
}

#[test]
fn a_fork_ends_as_an_interpreter_does_and_has_its_own_chance() {
    if has("python3") {
        let endings = "import atexit, os, random, sys, threading, time, own\ns = own.s\n\
            print(random.random(), file=open(sys.argv[1], 'a'), flush=True)\n\
            if s % 5 == 0: threading.Thread(target=lambda: (time.sleep(0.002), print(s))).start()\n\
            if s % 5 == 1: atexit.register(print, s)\n\
            if s % 5 == 2: out = open(1, 'w', closefd=False); print(s, file=out)\n\
            if s % 5 == 3: print(s, flush=True); print('lost'); os._exit(0)\n\
            if s % 5 == 4 and __name__ == '__main__': print(s); sys.exit()";
        let sandbox = with_python(&[("ends.py", endings), ("own.py", "READ")]);
        sandbox
            .write("rolls", "")
            .run(&check("--reference right -- python3 ends.py rolls"))
            .status(0);
        let rolls = sandbox.read("rolls");
        assert!(rolls.lines().collect::<std::collections::HashSet<_>>().len() >= 100);
        assert!(sandbox.read("library/starts").len() < 10);
    }
}

#[test]
fn what_only_a_fork_does_counts_for_nothing() {
    if has("python3") {
        let sandbox = with_python(&[
            ("wrong.py", "READ; print(s + (spy.is_a_fork() and n == 4))"),
            ("crash.py", "READ; assert not spy.is_a_fork() or n != 4; print(s)"),
            ("lucky.py", "READ; print(s + (not spy.is_a_fork() and s > 0))"),
        ]);
        for programs in [
            "wrong.py --reference right",
            "right --reference wrong.py",
            "right --reference crash.py",
        ] {
            sandbox.run(&check(&format!("{programs} --cases 30 --max N=4"))).status(0);
        }
        sandbox.run(&check("lucky.py --reference right --shrink-runs 0")).status(1);
    }
}

#[test]
fn shrinking_runs_in_forks_and_ends_on_what_a_fresh_process_fails() {
    if has("python3") {
        let sandbox = with_python(&[
            ("wrong.py", "READ; print(s + (n > 2 and min(a) > 20))"),
            ("misleads.py", "READ; print(s + (min(a) > 20 and (n > 2 or spy.is_a_fork())))"),
        ]);
        sandbox.write("large.in", "9\n30 29 28 27 26 25 24 23 22\n");
        let shrunk = |script: &str| {
            let command =
                format!("deckcheck shrink sum.format large.in {script} --reference right");
            sandbox
                .run(&format!("PYTHONPATH=$PWD/library {command}"))
                .status(1)
                .says("  3\n  21 21 21\n");
        };
        shrunk("wrong.py");
        assert!(sandbox.read("library/starts").len() < 8, "{}", sandbox.read("library/starts"));
        shrunk("misleads.py");
    }
}

#[test]
fn a_fork_is_held_to_the_limits_and_may_end_its_server() {
    if has("python3") {
        let sandbox = with_python(&[
            ("loop.py", "READ\nwhile n > 2: pass"),
            (
                "ends.py",
                "import os\nREAD\nif spy.is_a_fork() and n > 2: os.kill(spy.first, 9)\nprint(s)",
            ),
        ]);
        sandbox
            .run(&check("loop.py --limits-only --time-limit 0.5 --shrink-runs 0"))
            .status(1)
            .says("time-limit");
        sandbox.run(&check("ends.py --reference right --cases 12")).status(0);
    }
}

#[test]
fn a_fork_that_nears_the_time_limit_is_run_afresh() {
    if has("python3") {
        let script = "import time\nREAD\n\
            while n == 5 and spy.is_a_fork() and time.process_time() < 0.8: pass\n\
            print(s + (n == 5 and not spy.is_a_fork()))";
        let run = check("near.py --reference right --time-limit 1 --cases 12 --shrink-runs 0");
        with_python(&[("near.py", script)]).run(&run).status(1).says("wrong-answer");
    }
}

#[test]
fn a_seed_repeats_its_search_in_forks_on_any_number_of_threads() {
    if has("python3") {
        let sandbox =
            with_python(&[("late.py", "READ; print(s + (n > 1 and a[0] == 17 and a[1] == 23))")]);
        let [alone, shared] = [1, 3].map(|jobs| {
            let line = format!(
                "rm -rf .deckcheck; PYTHONPATH=$PWD/library {CHECK} late.py --reference right \
                 --cases 2000 --shrink-runs 0 --json --jobs {jobs}"
            );
            let report = sandbox.run(&line).status(1).objects().remove(0);
            (report["cases"].as_u64().unwrap(), report["input"].clone())
        });
        assert!(alone.0 > 200, "it is found before anything is learnt: {alone:?}");
        assert_eq!(alone, shared);
    }
}

#[test]
fn the_lines_of_a_script_and_of_the_reference_guide_the_search() {
    if has("python3") {
        let sandbox = with(&[("one", "echo 1")]);
        let odd =
            "x = int(input())\nif x == sum(range(123456)):\n    print(0)\nelse:\n    print(1)";
        let idle =
            "def unused():\n    return 1\nif int(input()) < 0:\n    print('never')\nprint(1)";
        sandbox.write("x.format", "0 <= x <= 1e18").write("odd.py", odd).write("idle.py", idle);
        let check =
            "deckcheck check x.format --seed 1 --cases 400 --shrink-runs 0 --time-limit 600";
        for programs in ["odd.py --reference one", "one --reference odd.py"] {
            sandbox
                .run(&format!("rm -rf .deckcheck; {check} {programs}"))
                .status(1)
                .says("  7620630240\n");
        }
        let pass = sandbox.run(&format!("{check} idle.py --limits-only --json")).status(0);
        assert_eq!(pass.objects()[0]["unreached_lines"], serde_json::json!([2, 4]));
    }
}

#[test]
fn a_terminal_is_told_of_the_building() {
    if has("python3") {
        let sandbox = with(&[("compiler", "sleep 0.3; exit 1")]);
        let line = format!(
            "TERM=xterm CC=./compiler python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' {CHECK} a.c"
        );
        sandbox.write("a.c", "").run(&line).says("building");
    }
}
