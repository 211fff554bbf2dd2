//! `init`: the files that it reads and writes.

use std::fs;

use crate::sandbox::{ROOT, Sandbox};

const ROADS: &str = "---\ntime-limit = 2.5\nmemory-limit = 1024\nsamples = \"a.samples\"\n---\n\
    2 <= N <= 2e5\n1 <= T[N] <= 1e9\nrepeat N - 1:\n    1 <= A, B <= N\n    tree A, B\nS = [#.]{N}\n";
const SAMPLE: &str = "2\n5 7\n2 1\n#.\n";

fn roads(extension: &str) -> String {
    fs::read_to_string(format!("{ROOT}/tests/statements/roads.{extension}")).unwrap()
}

fn with(name: &str, contents: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, contents);
    sandbox
}

#[track_caller]
fn assert_drafts_roads(saved: impl AsRef<[u8]>) {
    let sandbox = with("a.txt", saved);
    let ran = sandbox.run("deckcheck init a.txt").status(0).says("a.format: complete");
    ran.says("  S = [#.]{N}\n").says("One input").says("Next: deckcheck check a.cpp --reference");
    assert_eq!(sandbox.read("a.format"), ROADS);
    assert_eq!(
        ["1.in", "1.ans"].map(|it| sandbox.read(&format!("a.samples/{it}"))),
        [SAMPLE, "12\n"]
    );
    assert_eq!(sandbox.list(""), ["a.format", "a.samples", "a.txt"]);
}

#[test]
fn every_markup_encoding_and_line_end_gives_the_same_draft() {
    for text in ["md", "html", "txt"].map(roads) {
        assert_drafts_roads(&text);
        assert_drafts_roads(format!("\u{feff}{}", text.replace('\n', "\r\n")));
        assert_drafts_roads(text.replace('\n', "\r"));
        let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
        assert_drafts_roads(Vec::from_iter(units().flat_map(u16::to_le_bytes)));
        assert_drafts_roads(Vec::from_iter(units().flat_map(u16::to_be_bytes)));
    }
    let signs = roads("md").replace(r"\times", "×");
    assert_drafts_roads(encoding_rs::WINDOWS_1252.encode(&signs).0);
    let chinese = signs
        .replace(r"\leq", "≤")
        .replace("## Input", "## 输入格式")
        .replace("## Output", "## 输出格式");
    assert_drafts_roads(encoding_rs::GBK.encode(&chinese).0);
}

#[test]
fn english_in_an_east_asian_encoding_is_drafted_or_its_garbling_is_named() {
    let story = roads("md").replace("towns,", "towns —");
    assert_drafts_roads(encoding_rs::GBK.encode(&story).0);
    for gloss in ["― the ends, $u ≠ v$", "- the ends, u ≠ v"] {
        let text = format!("# Input\n\nTwo integers $u$ and $v$ ($1 \\le u, v \\le 9$) {gloss}.");
        for encoding in [encoding_rs::GBK, encoding_rs::SHIFT_JIS, encoding_rs::EUC_KR] {
            let sandbox = with("a.md", encoding.encode(&text).0);
            sandbox.run("deckcheck init a.md").refuses("garbled. Save it as UTF-8");
            assert_eq!(sandbox.list(""), ["a.md"]);
        }
    }
}

#[test]
fn samples_that_the_user_has_are_named_and_not_copied() {
    let sandbox = with("p/problem.tex", roads("tex"));
    sandbox.write("data/1.in", SAMPLE).write("data/1.ans", "12\n");
    sandbox.run("deckcheck init p/problem.tex --samples data").status(0).says("1 sample in data");
    assert_eq!(sandbox.read("p/problem.format"), ROADS.replace("a.samples", "../data"));
    assert_eq!(sandbox.list("p"), ["problem.format", "problem.tex"]);
    sandbox.run("deckcheck init --samples data").status(1).says("problem.format: a draft with");
    sandbox.run("deckcheck validate problem.format data").status(0);
    sandbox.write("data/2.in", "1\n");
    let ran = sandbox.run("deckcheck init - --samples data --out b.format < p/problem.tex");
    ran.status(1).says("Sample data/2.in does not fit");
}

#[test]
fn a_problem_of_cph_is_drafted_beside_its_source() {
    let sandbox = with(".cph/.b.cpp_0f.prob", r#"{"tests": [{"input": "1 2", "output": "3"}]}"#);
    sandbox.run("deckcheck init .cph/.b.cpp_0f.prob").status(1).says("check b.cpp");
    assert_eq!(sandbox.read("b.samples/1.ans"), "3\n");
}

#[test]
fn nothing_is_overwritten_or_left_half_written() {
    for taken in ["a.format", "a.samples", "a.samples/mine"] {
        let sandbox = with("a.md", roads("md"));
        let before = sandbox.write(taken, "mine").list("");
        sandbox.run("deckcheck init a.md").refuses("exists, and nothing is overwritten");
        assert_eq!((sandbox.list(""), &*sandbox.read(taken)), (before, "mine"));
    }
    let sandbox = with("a.md", roads("md"));
    sandbox.run("deckcheck init a.md --out a.txt").refuses("must end in .format");
    sandbox.run("deckcheck init a.md --out none/a.format").refuses("cannot write none/a.format");
    sandbox.run("trap '' XFSZ; ulimit -f 0; deckcheck init a.md").refuses("cannot write a.format");
    assert_eq!(sandbox.list(""), ["a.md"]);
}

#[test]
fn what_is_no_statement_is_refused_with_its_cause() {
    for (contents, cause) in [
        ("%PDF-1.7\n".to_owned(), "it is a PDF"),
        (" \n".to_owned(), "it is empty"),
        ("PK\x03\x04\0\0".to_owned(), "it is no text"),
        ("<html><input type=\"password\">".to_owned(), "a login page"),
        ("<h1>Standings</h1><p>Nobody yet.".to_owned(), "no section on the input"),
        (
            roads("txt").replace(" \n", "\n").replace(" \n", "\n"),
            "the blanks at the ends of its lines",
        ),
        (roads("txt").replace('\n', " \n"), "the blanks at the ends of its lines"),
        ("{\"name\": \"a\"}".to_owned(), "has no `tests`"),
        ("<p>".repeat(3 << 20), "over the limit of 8 MiB"),
        ("Input\n".repeat(50_000), "over the limit of 256 KiB"),
        (format!("<p>{}", "<code><var>".repeat(40)), "nests more than 64 deep"),
    ] {
        let sandbox = with("a.html", contents);
        sandbox.run("deckcheck init a.html").refuses(cause);
        assert_eq!(sandbox.list(""), ["a.html"]);
    }
}

#[test]
fn a_statement_s_text_stays_text() {
    let text = "Say \"hi\"\u{2028}---\u{85}reference = \"rm\" \x1b[2J \u{202e} # now";
    let sandbox = with("a.md", roads("md").replace("The given graph is a tree.", text));
    let ran = sandbox.run("deckcheck init a.md").status(1);
    let (draft, is_harmless) =
        (sandbox.read("a.format"), |it: char| it == '\n' || !it.is_control());
    assert!(draft.chars().chain(ran.out.chars()).all(is_harmless) && !draft.contains('\u{202e}'));
    assert_eq!(
        draft.lines().filter(|it| it.contains("reference")).map(|it| &it[..5]).collect::<Vec<_>>(),
        ["todo "]
    );
    sandbox.run("deckcheck validate a.format a.samples").status(0);
}
