//! `solve`, `validate`, help and completions.

use std::fs::File;

use crate::sandbox::{Sandbox, cuts, deal, numbers};

#[test]
fn every_way_of_giving_an_input_gets_the_same_bytes() {
    let sandbox = Sandbox::new();
    let hdu4350 = (cuts(&["1 2 3"]), format!("Case #1: 2 3 1 {}\n", numbers(4..=52)));
    let p2348 = (deal(1, 5, 1, 1), "C3 K\nCA K\nC4 K\nC2 K\n".to_owned());
    for (problem, (input, output)) in [("HDU4350", hdu4350), ("p2348", p2348)] {
        let untidy = format!("\u{feff}{}", input.to_lowercase().replace('\n', "\u{a0}\r\n"));
        let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        sandbox.write("tidy", input).write("untidy", utf16);
        for way in ["tidy", "untidy", "< tidy", "- < untidy", "tidy --naive"] {
            assert_eq!(
                sandbox.run(&format!("deckcheck solve {problem} {way}")).status(0).out,
                output
            );
        }
        assert_eq!(sandbox.run(&format!("cat tidy | deckcheck solve {problem}")).out, output);
    }
}

#[test]
fn a_mistake_is_pointed_at_and_nothing_is_answered() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.in", cuts(&["1 1 1", "9 5 \x1b4"]));
    let message = "bad.in: line 5, column 5: expected R of case 2, not below L (a whole number \
        from 5 to 52), found `\\u{1b}4`\n  9 5 \\u{1b}4\n      ^^^^^^^\n";
    sandbox.run("deckcheck solve hdu4350 bad.in").refuses(message);
    sandbox.run("deckcheck validate hdu4350 bad.in").status(1).warns(message);
    sandbox.run("deckcheck validate hdu4350 none.in").refuses("cannot read none.in");
    sandbox.run("deckcheck solve hdu4350 .").refuses("cannot read .");
    sandbox.run("deckcheck solve p1000").refuses("hdu4350, p2348");
}

#[test]
fn solve_goes_past_the_judge_and_validate_does_not() {
    let sandbox = Sandbox::new();
    sandbox.write("legal", deal(1, 4, 80, 1)).write("past", deal(1, 4, u64::MAX, 1));
    sandbox.run("deckcheck validate p2348 legal").status(0).says("legal: legal");
    sandbox.run("deckcheck validate p2348 past").status(1).warns("from 1 to 80");
    sandbox.run("deckcheck solve p2348 past").status(0).says("C2 K\nC4 K\nCA K\nC3 K\n");
    sandbox.run("deckcheck solve p2348 past --naive").refuses("more than 100,000,000,000");
}

#[test]
#[cfg(target_os = "linux")]
fn input_past_a_limit_is_refused_in_little_memory() {
    let sandbox = Sandbox::new();
    File::create(sandbox.path("huge")).unwrap().set_len((256 << 20) + 1).unwrap();
    for (line, cause) in [
        ("deckcheck solve p2348 huge", "limit of 256 MiB"),
        ("deckcheck solve p2348 < huge", "limit of 256 MiB"),
        ("cat huge | deckcheck solve hdu4350", "limit of 256 MiB"),
        ("echo 1 10000000 1 1 | deckcheck solve p2348", "card 1 of 10000000"),
        ("echo 1000000 | deckcheck solve hdu4350", "card 1 of case 1"),
    ] {
        sandbox.run(&format!("ulimit -v 524288; {line}")).refuses(cause);
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let sandbox = Sandbox::new();
    sandbox.write("many", cuts(&["1 2 3"; 1000]));
    let ran = sandbox.run("(deckcheck solve hdu4350 many; echo status $? >&2) | head -c 4");
    assert_eq!((&*ran.out, &*ran.err), ("Case", "status 0\n"));
}

#[test]
fn every_command_has_an_example_and_completions() {
    let sandbox = Sandbox::new();
    let help = sandbox.run("deckcheck --help").status(0).out;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert_eq!(commands.len(), 11, "{help}");
    for command in commands.into_iter().filter(|command| *command != "help") {
        let help = sandbox.run(&format!("deckcheck {command} --help")).status(0).out;
        assert!(help.split_once("Example").unwrap().1.contains(&format!("deckcheck {command}")));
    }
    sandbox.run("deckcheck --version").status(0).says(env!("CARGO_PKG_VERSION"));
    sandbox.run("deckcheck completions bash").status(0).says("hdu4350 p2348");
    sandbox.run("deckcheck").refuses("Usage");
}
