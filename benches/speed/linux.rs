//! The measurements.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, path};

use deckcheck::problems::hdu4350::{Hdu4350, SORTED};
use deckcheck::problems::p2348::Card;
use deckcheck::{Choices, Problem};
use fastrand::Rng;
use wait4::Wait4;

const DECKCHECK: &str = env!("CARGO_BIN_EXE_deckcheck");

/// What a job took: milliseconds of CPU and of the clock, and the MiB of its largest process.
#[derive(Clone, Copy, Default)]
struct Cost {
    cpu: f64,
    wall: f64,
    mib: f64,
}

pub(crate) fn measure(peer: &str) {
    let peer = path::absolute(peer).unwrap();
    let own = path::absolute("tests/programs/p2348.cpp").unwrap();
    let folder = tempfile::tempdir().unwrap();
    env::set_current_dir(&folder).unwrap();
    for (source, flags) in
        [(&peer, "-o peer"), (&peer, "-o cut -static"), (&own, "-o deal -static")]
    {
        let built = Command::new("c++")
            .args(["-O2", "-w", "-DONLINE_JUDGE"])
            .args(flags.split(' '))
            .arg(source)
            .status();
        assert!(built.unwrap().success());
    }
    println!("Peer: {}", peer.display());
    solving();
    checking();
    defaults(&peer.to_string_lossy(), &own.to_string_lossy());
}

fn solving() {
    for cases in [1000, 100_000, 1_000_000] {
        write_cuts(&format!("{cases}.cuts"), cases);
    }
    for cards in [100_000, 1_000_000] {
        write_deal(&format!("{cards}.deal"), cards);
    }
    let cuts = |file: &'static str| move || run(DECKCHECK, &["solve", "hdu4350"], file);
    let deal = |file: &'static str| move || run(DECKCHECK, &["solve", "p2348"], file);

    let [ours, peer] = in_turns(11, [&cuts("100000.cuts"), &|| run("./peer", &[], "100000.cuts")]);
    ratio("the peer : solve hdu4350, T = 100,000", peer.cpu, ours.cpu, "ms");
    let [ours, peer] = in_turns(301, [&deal("100000.deal"), &|| run("wc", &["-w"], "100000.deal")]);
    ratio("wc -w : solve p2348, k = 100,000", peer.cpu, ours.cpu, "ms");

    let [once, tenfold] = in_turns(5, [&cuts("100000.cuts"), &cuts("1000000.cuts")]);
    ratio("solve hdu4350, T = 1,000,000 : 100,000", tenfold.cpu, once.cpu, "ms");
    ratio("  the same in memory", tenfold.mib, once.mib, "MiB");
    let [once, tenfold] = in_turns(31, [&deal("100000.deal"), &deal("1000000.deal")]);
    ratio("solve p2348, k = 1,000,000 : 100,000", tenfold.cpu, once.cpu, "ms");
    ratio("  the same in memory", tenfold.mib, once.mib, "MiB");
    ratio("solve hdu4350, T = 1,000 : the judge's memory", cuts("1000.cuts")().mib, 32.0, "MiB");
    ratio("solve p2348, k = 100,000 : the judge's memory", once.mib, 128.0, "MiB");
}

fn checking() {
    const FILES: usize = 500;
    const LOOPS: usize = 200;
    const RUNS: usize = 3000;
    let mut rng = Rng::with_seed(1);
    let mut draw =
        || Hdu4350::generate(&mut Choices::from([(); Choices::LEN].map(|()| rng.u16(..))));
    fs::write("one", Hdu4350::print(&draw())).unwrap();
    fs::write("full", Hdu4350::print(&Hdu4350::join(draw(), (1..1000).map(|_| draw()).collect())))
        .unwrap();

    let cases = (FILES * 1000).to_string();
    let script = format!(
        "for i in $(seq {LOOPS}); do ./peer <one >a; '{DECKCHECK}' solve hdu4350 one >b; cmp -s a b; done; true"
    );
    let [ours, alone, shell] = in_turns(
        3,
        [
            &|| run(DECKCHECK, &["check", "hdu4350", "--cases", &cases, "--", "./cut"], "one"),
            &|| repeated(FILES, || run("./cut", &[], "full")),
            &|| run("sh", &["-c", &script], "one"),
        ],
    );
    let each = |cost: Cost, count: usize| 1000.0 * cost.cpu / count as f64;
    let ours = each(ours, FILES * 1000);
    ratio("check hdu4350 : the program alone, a case", ours, each(alone, FILES * 1000), "us");
    ratio("a shell loop : check hdu4350, a case", each(shell, LOOPS), ours, "us");

    // Saved inputs fill the whole budget, so that every run is a small one.
    fs::create_dir_all("small/p2348").unwrap();
    (0..RUNS).for_each(|number| write_deal(&format!("small/p2348/{number}.in"), 16));
    let arguments = ["check", "p2348", "--out=small", "--cases=1", "--jobs=1", "--", "./deal"];
    let bare = || repeated(RUNS, || run("./deal", &[], "small/p2348/0.in"));
    let [ours, bare] = in_turns(7, [&|| run(DECKCHECK, &arguments, "one"), &bare]);
    ratio(
        "check p2348 : bare spawn-and-wait, a small run",
        each(ours, RUNS),
        each(bare, RUNS),
        "us",
    );
    let each = |cost: Cost| 1000.0 * cost.wall / RUNS as f64;
    ratio("  the same by the clock", each(ours), each(bare), "us");
}

fn defaults(peer: &str, own: &str) {
    let verify = |jobs: &'static str| move || run(DECKCHECK, &["verify", "--seed=1", jobs], "one");
    let [one, two] = in_turns(3, [&verify("--jobs=1"), &verify("--jobs=2")]);
    ratio("verify by the clock, one core : two", one.wall, two.wall, "ms");
    for (problem, source) in [("hdu4350", peer), ("p2348", own)] {
        let cost = run(DECKCHECK, &["check", problem, source], "one");
        println!("a default check {problem} of C++, by the clock: {:.0} ms", cost.wall);
    }
}

fn ratio(name: &str, first: f64, second: f64, unit: &str) {
    println!("{name:48} {:7.2} = {first:.2} {unit} : {second:.2} {unit}", first / second);
}

fn run(program: &str, arguments: &[&str], input: &str) -> Cost {
    let start = Instant::now();
    let mut command = Command::new(program);
    if program == "wc" {
        command.env("LC_ALL", "C");
    }
    command.args(arguments).stdin(File::open(input).unwrap()).stdout(Stdio::null());
    let used = command.spawn().and_then(Wait4::wait4).unwrap();
    assert!(used.status.success(), "{command:?}");
    let cpu = 1000.0 * (used.rusage.utime + used.rusage.stime).as_secs_f64();
    let mib = used.rusage.maxrss as f64 / f64::from(1 << 20);
    Cost { cpu, wall: 1000.0 * start.elapsed().as_secs_f64(), mib }
}

/// The cost of many runs, with this thread's own work of spawning them, as `check` has that too.
fn repeated(times: usize, job: impl Fn() -> Cost) -> Cost {
    let own = || {
        let line = fs::read_to_string("/proc/thread-self/schedstat").unwrap();
        line.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6
    };
    let before = own();
    let add =
        |sum: Cost, one: Cost| Cost { cpu: sum.cpu + one.cpu, wall: sum.wall + one.wall, ..one };
    let sum = (0..times).map(|_| job()).fold(Cost::default(), add);
    Cost { cpu: sum.cpu + own() - before, ..sum }
}

fn in_turns<const N: usize>(rounds: usize, jobs: [&dyn Fn() -> Cost; N]) -> [Cost; N] {
    let mut rounds: Vec<[Cost; N]> = (0..rounds).map(|_| jobs.map(|job| job())).collect();
    std::array::from_fn(|side| {
        rounds.sort_by(|a, b| a[side].cpu.total_cmp(&b[side].cpu));
        rounds[rounds.len() / 2][side]
    })
}

/// Files are streamed, because a child's peak size starts at this process's.
fn write_cuts(name: &str, cases: usize) {
    let (mut file, mut rng) = (BufWriter::new(File::create(name).unwrap()), Rng::with_seed(1));
    writeln!(file, "{cases}").unwrap();
    let mut deck = SORTED.map(|card| card.to_string());
    for _ in 0..cases {
        rng.shuffle(&mut deck);
        let right = rng.u8(1..=52);
        let (steps, left) = (rng.u32(..=1_000_000_000), rng.u8(1..=right));
        writeln!(file, "{}\n{steps} {left} {right}", deck.join(" ")).unwrap();
    }
}

fn write_deal(name: &str, cards: usize) {
    let (mut file, mut rng) = (BufWriter::new(File::create(name).unwrap()), Rng::with_seed(1));
    let every = Card::sorted(1820);
    writeln!(file, "{} {cards} 80 1", (cards / 4).min(1000)).unwrap();
    (0..cards).for_each(|_| writeln!(file, "{}", every[rng.usize(..every.len())]).unwrap());
}
