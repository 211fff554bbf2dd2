//! Starting programs as a judge would, with no harm to the user's files and no false blame.

use crate::described::{CHECK, with};
use crate::sandbox::has;

#[test]
fn arguments_that_name_the_judges_files_mean_the_runs_own() {
    let sandbox = with(&[("filed", "exec <$1 >$2; ADD; echo $s")]);
    sandbox.write("input.txt", "mine").write("output.txt", "mine too");
    let files = "--input-file input.txt --output-file output.txt --cases 9";
    let programs = "--reference './filed ./input.txt ./output.txt' -- ./filed input.txt output.txt";
    sandbox.run(&format!("{CHECK} {files} {programs}")).status(0);
    assert_eq!([sandbox.read("input.txt"), sandbox.read("output.txt")], ["mine", "mine too"]);
    let same = "--input-file d.txt --output-file ./d.txt --reference cat -- true";
    sandbox.run(&format!("{CHECK} {same}")).refuses("the same file");
}

#[test]
fn what_cannot_start_is_named_and_a_word_in_path_runs() {
    let sandbox = with(&[]);
    for (name, text, cause) in [
        ("lost", "#!/no/such/sh\n", "names `/no/such/sh`, which does not exist"),
        ("absent", "#!/usr/bin/env no-such-sh\n", "`no-such-sh`, which is not in PATH"),
        ("dos", "#!/bin/sh\r\necho 0\r\n", "ends in CRLF"),
        ("marked", "\u{feff}#!/bin/sh\n", "byte order mark"),
        ("bare", "echo 0\n", "no `#!` line"),
        ("Main.hs", "main = pure ()\n", "cannot build Main.hs"),
    ] {
        sandbox.write(name, text).run(&format!("chmod +x {name}; {CHECK} {name}")).refuses(cause);
        sandbox.run(&format!("{CHECK} right --reference {name}")).refuses(cause);
    }
    sandbox.run(&format!("{CHECK} --limits-only -- ./dos")).refuses("CRLF");
    sandbox.run(&format!("chmod -x wrong; {CHECK} wrong")).refuses("chmod +x");
    sandbox.run(&format!("{CHECK} --cases 9 --reference cat -- cat")).status(0);
    sandbox.run(&format!("{CHECK} right --reference no-such-word")).refuses("here or in PATH");
}

#[test]
fn a_run_has_a_private_folder_and_none_of_pythons_switches() {
    let sandbox = with(&[(
        "looks",
        "[ $(stat -c %a . .. | uniq) = 700 -a \"$(env | grep ^PYTHON)\" = PYTHONPATH=lib ]",
    )]);
    let switches =
        ["UNBUFFERED", "OPTIMIZE", "INSPECT", "INTMAXSTRDIGITS"].map(|it| format!("PYTHON{it}=1"));
    let start =
        format!("env -i PATH=\"$PATH\" TMPDIR=$TMPDIR PYTHONPATH=lib {}", switches.join(" "));
    sandbox.run(&format!("umask 22; {start} {CHECK} looks --limits-only --cases 1")).status(0);
    if has("python3") {
        sandbox
            .write("a.py", "from os import no_such")
            .run(&format!("{CHECK} a.py"))
            .refuses("cannot start");
    }
}

#[test]
#[ignore = "slow"]
fn java_starts_main_in_utf_8() {
    if has("javac") {
        let source = "class Try { public static void main(String[] a) {} }\n\
            class Main { public static void main(String[] a) { System.out.println(\"é\"); } }";
        let sandbox = with(&[("says", "echo é")]);
        let line = format!("LC_ALL=C {CHECK} a.java --reference says --cases 1");
        sandbox.write("a.java", source).run(&line).status(0);
    }
}

#[test]
fn a_cached_build_that_is_damaged_is_made_again() {
    if has("cc") {
        let sandbox = with(&[]);
        let check = format!(
            "XDG_CACHE_HOME=$PWD/cache DECKCHECK_WITHOUT=sanitizers {CHECK} a.c --limits-only --cases 1"
        );
        sandbox.write("a.c", "int main() {}").run(&check).status(0);
        sandbox.run(&format!("truncate -c -s 9000 cache/deckcheck/*/main && {check}")).status(0);
    }
}

#[test]
fn a_full_disk_is_nobodys_wrong_answer() {
    let sandbox = with(&[
        ("complains", "ADD; echo $s | cat >/dev/full; true"),
        ("fills", "cat /dev/zero >out 2>&-; true"),
        ("fills-and-clears", "cat /dev/zero >out; rm out"),
    ]);
    // Its word is not enough.
    sandbox.run(&format!("{CHECK} complains --reference right")).status(1).says("No space left");
    // A disk of our own takes a namespace, which not every system grants.
    let mount = "mount -t tmpfs -o size=2m none $TMPDIR";
    if sandbox.command(&format!("unshare -rm {mount}")).output().unwrap().status.success() {
        for subject in ["fills", "fills-and-clears"] {
            let check = format!("{CHECK} {subject} --reference right --output-file out --jobs 1");
            let ran = sandbox.run(&format!("unshare -rm sh -c '{mount}; {check}'"));
            ran.refuses("no space is left on the disk of /");
        }
    }
}
