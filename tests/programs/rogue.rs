//! A program for p2348 that misbehaves as its first argument says. Its second is a folder for notes.
//!
//! Where it answers, it says "not enough", which is right for the first three inputs of a search.

use std::io::{Write, stderr, stdin, stdout};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio, abort, exit};
use std::time::Duration;
use std::{env, fs, hint, io, thread};

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let notes = &arguments[2];
    let again = |mode: &str| {
        let mut command = Command::new(env::current_exe().unwrap());
        command.args([mode, notes]);
        command
    };
    let input = || io::read_to_string(stdin()).unwrap();
    let block = [b'x'; 1 << 16];

    match &*arguments[1] {
        "spin" => loop {
            hint::spin_loop();
        },
        "sleep" => thread::sleep(Duration::from_secs(600)),
        "spin-in-a-child" => _ = again("spin").status(),
        "leave-a-sleeper" => _ = again("sleep").spawn(),
        "leave-the-group" => _ = again("sleep").process_group(0).spawn(),
        "leave-unseen" => {
            _ = again("sleep").process_group(0).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        }
        "flood-stdout" => while stdout().write_all(&block).is_ok() {},
        "flood-stderr" => while stderr().write_all(&block).is_ok() {},
        "hog" => {
            let hoard = hint::black_box(vec![1_u8; 200 << 20]);
            thread::sleep(Duration::from_secs(hoard.len() as u64));
        }
        "write-first" => {
            stderr().write_all(&block.repeat(8)).unwrap();
            println!("Error:cards not enough{}", " ".repeat(1 << 19));
            return drop(input());
        }
        "litter" => {
            assert_eq!(fs::read_dir(".").unwrap().count(), 0);
            fs::create_dir_all("a/b").unwrap();
        }
        "control" => return println!("\x1b[2J\x07\u{202e}"),
        "binary" => return stdout().write_all(b"\xff\xfe\n").unwrap(),
        "silent" => return,
        "abort" => abort(),
        "exit" => {
            (1..=99).for_each(|line| eprintln!("line {line}\x1b"));
            exit(3);
        }
        "fail-once" if fs::File::create_new(format!("{notes}/failed")).is_ok() => exit(1),
        "slow-once" if fs::File::create_new(format!("{notes}/slow")).is_ok() => {
            _ = again("spin").status()
        }
        // Wrong on the given input and on the first smaller one, which it notes. On the next it hangs.
        "hang-while-shrinking" => match input() {
            given if given.starts_with("2 40 3 2") => return println!("wrong"),
            _ if fs::exists(format!("{notes}/seen")).unwrap() => _ = again("hang").status(),
            smaller => {
                fs::write(format!("{notes}/seen"), smaller).unwrap();
                return println!("wrong");
            }
        },
        "hang" => {
            fs::write(format!("{notes}/hanging"), "").unwrap();
            _ = again("sleep").status();
        }
        _ => {}
    }
    println!("Error:cards not enough");
}
