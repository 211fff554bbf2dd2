//! Every `console` block in the README and the docs is run, and must print what it shows.
//!
//! A page's commands share a folder, which holds `examples/`. A line `...` stands for any lines.
//! Where a block shows times, each line counts up to its first figure or colon.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::{ROOT, Sandbox, has};

const CASES: &str = " --cases 99999";

/// What the command prints when no clock steers it, less the options that see to that.
fn run_untimed(sandbox: &Sandbox, command: &str, shrink_runs: u32) -> String {
    let runs = format!(" --shrink-runs {shrink_runs}");
    let command = command.replacen(" --against", &format!("{CASES} --against"), 1);
    let command = command.replace("deckcheck check", &format!("deckcheck check{CASES}{runs}"));
    sandbox.run(&format!("exec 2>&1; {command}")).out.replace(CASES, "").replace(&runs, "")
}

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain(["README.md", "CHANGELOG.md"].map(|name| Path::new(ROOT).join(name))).collect()
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

#[test]
#[ignore = "slow"]
fn the_examples_print_what_they_show() {
    let mut commands = 0;
    for page in pages() {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
        std::os::unix::fs::symlink(Path::new(ROOT).join("examples"), sandbox.path("examples"))
            .unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split_once("```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.trim_end().lines().collect();
            if [(".cpp", "c++"), (".py", "python3")]
                .iter()
                .any(|(kind, tool)| lines[0].contains(kind) && !has(tool))
            {
                break;
            }
            let is_timed = example.contains("of CPU time");
            let printed = run_untimed(&sandbox, lines[0], if is_timed { 0 } else { 20_000 });
            let ends = |it: char| is_timed && (it.is_ascii_digit() || it == ':');
            let [shown, real] = [lines[1..].to_vec(), printed.lines().collect()]
                .map(|lines| Vec::from_iter(lines.iter().flat_map(|it| it.split(ends).next())));
            let agrees = matches(&shown, &real);
            assert!(agrees, "{}: `{}` prints:\n{printed}", page.display(), lines[0]);
            commands += 1;
        }
    }
    assert!(commands >= 5);
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    for page in pages() {
        let name = page.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("{name})")), "{name}");
        for link in fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(
                target.contains("://") || page.with_file_name(target).exists(),
                "{name}: {target}"
            );
        }
    }
}
