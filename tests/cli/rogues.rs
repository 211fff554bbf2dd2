//! Programs that misbehave. Each gets its verdict, and leaves no process and no file behind.

use std::process::{Command, Output, Stdio};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{fs, thread};

use signal_hook::consts::{SIGHUP, SIGQUIT};

use crate::described::{CHECK, with};
use crate::sandbox::{ROOT, Ran, Sandbox, UNTIMED, deal};

static ROGUE: LazyLock<String> = LazyLock::new(|| {
    let binary = format!("{}/rogue", env!("CARGO_TARGET_TMPDIR"));
    let source = format!("{ROOT}/tests/programs/rogue.rs");
    // Another test process may be building it too.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built =
        Command::new("rustc").args(["--edition=2024", &source]).current_dir(&folder).status();
    assert!(built.unwrap().success());
    fs::rename(folder.path().join("rogue"), &binary).unwrap();
    binary
});

/// The end of a command line. Each rogue has its sandbox among its arguments.
fn rogue(sandbox: &Sandbox, mode: &str) -> String {
    format!("-- '{}' {mode} '{}'", *ROGUE, sandbox.path("").display())
}

fn processes(sandbox: &Sandbox) -> Vec<String> {
    let mark = sandbox.path("").display().to_string();
    let lines = fs::read_dir("/proc").unwrap().map(|entry| entry.unwrap().path().join("cmdline"));
    let lines = lines.filter_map(|path| fs::read_to_string(path).ok());
    lines.filter(|line| line.contains(&mark)).collect()
}

#[track_caller]
pub(crate) fn assert_no_process(sandbox: &Sandbox) {
    assert_eq!(processes(sandbox), [""; 0]);
}

#[track_caller]
fn check(mode: &str, options: &str) -> Ran {
    check_with("", mode, options)
}

#[track_caller]
fn check_with(variables: &str, mode: &str, options: &str) -> Ran {
    let sandbox = Sandbox::new();
    // Room for our threads and their arenas, and far too little for a flood.
    let start = format!("ulimit -v 1048576; {variables} deckcheck check p2348 --jobs 2 {UNTIMED}");
    // A run that passes a limit is dear, and one shows that.
    let cases = if options.contains("limit") { 1 } else { 3 };
    let ran = sandbox.run(&format!("{start} --cases {cases} {options} {}", rogue(&sandbox, mode)));
    assert_no_process(&sandbox);
    ran
}

#[test]
fn endless_work_runs_out_of_time() {
    for mode in ["spin", "spin-in-a-child", "flood-stderr"] {
        check(mode, "--time-limit 0.05").status(1).says("time-limit").says("The limit is 0.05 s.");
    }
}

#[test]
#[ignore = "slow"]
fn endless_sleep_runs_out_of_time() {
    check("sleep", "--time-limit 0.05").status(1).says("time-limit").says("slept or waited");
}

#[test]
fn a_time_limit_that_does_not_repeat_alone_is_no_verdict() {
    check("slow-once", "--time-limit 0.2").status(0);
}

#[test]
fn a_hang_in_one_run_of_fifty_is_a_flaky_time_limit() {
    let body = "echo >>\"$0.runs\"; [ $(($(wc -l <\"$0.runs\") % 50)) = 9 ] && while :; do :; done";
    let sandbox = with(&[("moody", &format!("{body}; ADD; echo $s"))]);
    let ran = sandbox.run(&format!("{CHECK} moody --reference right --time-limit 1 --jobs 1"));
    ran.status(1).says("time-limit").says("flaky").says("Two runs were stopped");
}

#[test]
fn children_and_files_left_behind_are_cleared_away() {
    for mode in ["leave-a-sleeper", "leave-the-group", "leave-unseen", "litter"] {
        check(mode, "").status(0);
    }
}

#[test]
fn endless_output_is_cut_off() {
    let ran = check("flood-stdout", "--json").status(1).says(r#""verdict":"output-limit""#);
    assert!(ran.out.len() < 10_000);
}

#[test]
fn a_hog_runs_out_of_memory() {
    check("hog", "--memory-limit 16")
        .status(1)
        .says("memory-limit")
        .says("The limit is 16 MiB; --memory-limit");
}

#[test]
fn our_own_size_is_not_taken_for_the_programs() {
    // Reading this file, blanks and all, makes deckcheck four times as large as the limit.
    let sandbox = Sandbox::new();
    sandbox.write(".deckcheck/p2348/padded.in", deal(1, 1, 1, 1) + &" ".repeat(64 << 20));
    let start = "deckcheck check p2348 --cases 3 --memory-limit 16 --time-limit 600";
    sandbox.run(&format!("{start} {}", rogue(&sandbox, "never-read"))).status(0);
}

#[test]
fn a_large_input_need_not_be_read_first_or_at_all() {
    let sandbox = Sandbox::new();
    sandbox.write("in", deal(30_000, 100_000, 1, 1));
    for mode in ["never-read", "write-first"] {
        let ran = sandbox.run(&format!("deckcheck shrink p2348 in {}", rogue(&sandbox, mode)));
        ran.status(0).says("does not fail");
    }
}

#[test]
fn strange_output_is_a_wrong_answer_and_is_shown_escaped() {
    let ran = check("control", "").status(1).says("wrong-answer").says(r"\u{1b}[2J\u{7}\u{202e}");
    assert!(!ran.out.contains(['\x1b', '\x07', '\u{202e}']));
    check("binary", "").status(1).says("wrong-answer").says("not UTF-8");
    check("silent", "").status(1).says("wrong-answer").says("`freopen`");
}

#[test]
fn a_runtime_error_names_its_cause() {
    check("abort", "").status(1).says("runtime-error").says("SIGABRT");
    let ran = check("exit", "").status(1).says("exit status 3").says("  line 99\\u{1b}\n");
    assert!(!ran.out.contains("line 90") && !ran.out.contains("freopen"));
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    check("fail-once", "").status(1).says("flaky").says("CA K").says("Saved:");
}

#[test]
#[ignore = "slow"]
fn what_every_unix_has_is_enough() {
    let check = |mode, options| check_with("DECKCHECK_PORTABLE=1", mode, options);
    check("leave-a-sleeper", "").status(0);
    check("exit", "").status(1).says("exit status 3");
    check("flood-stdout", "").status(1).says("output-limit");
    check("sleep", "--time-limit 0.05").status(1).says("slept or waited");
    check("spin-in-a-child", "--time-limit 0.05").status(1).says("CPU time");
    check("hog", "--memory-limit 16").status(1).says("memory-limit");
}

#[test]
fn nothing_outlives_our_violent_death() {
    // A signal that we ignore, as under `nohup`, would be ignored by our children too. One that we
    // catch is not.
    for signal in [SIGHUP, SIGQUIT] {
        signal_hook::flag::register_conditional_default(signal, Arc::new(true.into())).unwrap();
    }
    for signal in ["HUP", "QUIT", "KILL"] {
        let sandbox = Sandbox::new();
        let output = signalled(&sandbox, "check p2348", "hang", signal);
        assert_tidied(&sandbox, output);
    }
}

#[test]
fn a_program_that_has_only_just_started_does_not_outlive_us() {
    // It puts our note of it back as it was while it started, which is where a kill may fall.
    let early = "until grep -qw $$ $PWD.group; do :; done; echo '         1' >$PWD.group
        kill -KILL $PPID; sleep 600; true";
    let sandbox = with(&[("early", early)]);
    let output = sandbox.command(&format!("exec {CHECK} early --jobs 1")).output().unwrap();
    assert_tidied(&sandbox, output);
}

fn assert_tidied(sandbox: &Sandbox, output: Output) {
    // The watchdog removes the scratch folder last of all.
    let waits = (0..6000).take_while(|_| !sandbox.is_tidy() || !processes(sandbox).is_empty());
    waits.for_each(|_| thread::sleep(Duration::from_millis(5)));
    assert_no_process(sandbox);
    sandbox.finish(output);
}

/// Sends `signal` once the rogue has said that it hangs.
fn signalled(sandbox: &Sandbox, start: &str, mode: &str, signal: &str) -> Output {
    let line =
        format!("ulimit -c 0; exec deckcheck {start} --time-limit 600 {}", rogue(sandbox, mode));
    let mut child =
        sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !sandbox.path("hanging").exists() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(5));
    }
    assert!(sandbox.path("hanging").exists(), "{:?}", child.wait_with_output());
    sandbox.command(&format!("kill -{signal} {}", child.id())).status().unwrap();
    child.wait_with_output().unwrap()
}

fn interrupt(sandbox: &Sandbox, start: &str, mode: &str, signal: &str) -> Ran {
    let ran = sandbox.finish(signalled(sandbox, start, mode, signal)).status(130);
    assert_no_process(sandbox);
    ran
}

#[test]
fn an_interrupted_search_gives_no_verdict() {
    for signal in ["INT", "TERM"] {
        let ran = interrupt(&Sandbox::new(), "check p2348 --seed 9", "hang", signal);
        assert_eq!(ran.warns("no verdict, after 0 cases passed (seed 9)").out, "");
    }
}

#[test]
fn interrupted_shrinking_keeps_the_best_so_far() {
    let sandbox = Sandbox::new();
    sandbox.write("in", deal(2, 40, 3, 2));
    let ran =
        interrupt(&sandbox, "shrink p2348 in", "hang-while-shrinking", "INT").says("interrupted");
    assert_eq!(sandbox.read(ran.field("Saved:")), sandbox.read("seen"));
    assert_eq!(sandbox.list(".deckcheck/p2348").len(), 2);
}
