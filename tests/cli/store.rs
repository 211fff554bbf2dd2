//! Nothing found is lost.

use crate::sandbox::{Sandbox, deal};

/// It saves one card for one player.
const FIND: &str = "deckcheck verify --fault shortage-unchecked --seed 1";

/// The 64-bit FNV-1a hash of that input.
const NAME: &str = "1c9f5b0da5866d70.in";

#[test]
fn runs_at_once_share_one_file_with_a_lasting_name() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("for _ in 1 2 3 4 5 6 7 8; do {FIND} --out kept & done; wait"));
    assert_eq!(sandbox.list("kept/p2348"), [NAME]);
}

#[test]
fn a_damaged_file_is_named_and_never_replaced() {
    let (sandbox, damaged) = (Sandbox::new(), format!("kept/p2348/{NAME}"));
    sandbox.write(&damaged, "1 9 1").write("kept/p2348/notes.txt", "no input");
    sandbox.write("kept/p2348/folder.in/inner", "");
    let found = sandbox.run(&format!("{FIND} --out kept")).status(1);
    assert_eq!(sandbox.read(found.field("Saved:")), deal(1, 1, 1, 1));
    assert_eq!(sandbox.read(&damaged), "1 9 1");

    let ran = sandbox.run("deckcheck verify p2348 --cases 1 --out kept").status(0);
    let ran = ran.says("Saved inputs replayed: 1").warns(&damaged).warns("folder.in");
    assert_eq!(ran.err.lines().count(), 2);
}

#[test]
fn loading_makes_no_folder() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run("deckcheck verify p2348 --cases 1").status(0).err, "");
    assert!(sandbox.list("").is_empty());
}

#[test]
fn what_cannot_be_saved_is_printed_whole() {
    let sandbox = Sandbox::new();
    let ran = sandbox.write("file", "").run("deckcheck verify --fault shortage-by-hand --out file");
    ran.status(1).says(&deal(3, 10, 1, 1)).says("Not saved: cannot write to");
}
