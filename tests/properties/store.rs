//! Nothing found is lost.

use std::{fs, thread};

use deckcheck::harness::Store;
use deckcheck::problems::p2348::{Card, Case, Deal, P2348};
use deckcheck::{Problem, report};

fn case(cards: usize) -> Case {
    Case::new(Card::sorted(cards), Deal::new(1, 1, 1).unwrap()).unwrap()
}

#[test]
fn runs_at_once_share_one_file_with_a_lasting_name() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| store.save::<P2348>(&case(1)).unwrap());
        }
    });
    let files = fs::read_dir(folder.path().join("p2348")).unwrap();
    let names: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    // The 64-bit FNV-1a hash of "1 1 1 1\nCA K\n".
    assert_eq!(names, ["1c9f5b0da5866d70.in"]);
}

#[test]
fn a_damaged_file_is_named_and_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::new(folder.path());
    let damaged = store.save::<P2348>(&case(9)).unwrap();
    fs::write(&damaged, "1 9 1").unwrap();
    fs::write(damaged.with_file_name("notes.txt"), "no input").unwrap();
    fs::create_dir(damaged.with_file_name("folder.in")).unwrap();

    let paths = [9, 2].map(|cards| store.save::<P2348>(&case(cards)).unwrap());
    let saved = store.load::<P2348>();
    assert_eq!(saved.inputs, [(paths[1].clone(), case(2)), (paths[0].clone(), case(9))]);
    assert_eq!(saved.warnings.len(), 2);
    assert!(saved.warnings.iter().any(|it| it.to_string().starts_with(damaged.to_str().unwrap())));
    assert_eq!(fs::read_to_string(&damaged).unwrap(), "1 9 1");
}

#[test]
fn loading_makes_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let saved = Store::new(folder.path().join("new")).load::<P2348>();
    assert!(saved.inputs.is_empty() && saved.warnings.is_empty());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn what_cannot_be_saved_is_printed_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let fault = P2348::FAULTS.iter().find(|fault| fault.name == "shortage-by-hand").unwrap();
    let short = Case::new(Card::sorted(10), Deal::new(3, 1, 1).unwrap()).unwrap();
    let finding =
        report::examine(fault, short.clone(), Some(&Store::new(file.path()))).unwrap_err();
    assert_eq!(finding.path(), None);
    assert!(finding.to_string().contains(&P2348::print(&short)), "{finding}");
    assert!(finding.to_string().contains("Not saved: cannot write to"), "{finding}");
}
