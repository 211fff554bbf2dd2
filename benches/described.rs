//! The speed of described problems, as ratios in one run: `cargo bench --bench described`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use deckcheck::describe::{Described, Order, Source, Stop};
use deckcheck::harness::{Fast, Search, shrink};
use deckcheck::problem::{Rules, read};
use deckcheck::{Choices, Problem};

const DECKCHECK: &str = env!("CARGO_BIN_EXE_deckcheck");
const ROUNDS: u16 = 9;

struct Tree<const VERTICES: usize>;

impl<const VERTICES: usize> Described for Tree<VERTICES> {
    const NAME: &str = "tree";
    type Input = Vec<(usize, usize)>;
    type Answer = u8;

    fn describe(source: &mut Source<'_>) -> Result<Self::Input, Stop> {
        source.tree(VERTICES)
    }
    fn reference(_edges: &Self::Input) -> u8 {
        0
    }
    fn fast(_edges: &Self::Input) -> u8 {
        0
    }
}

/// Its fast solver has room for 100,000 items.
struct Long;

impl Described for Long {
    const NAME: &str = "long";
    type Input = Vec<u32>;
    type Answer = usize;

    fn describe(source: &mut Source<'_>) -> Result<Vec<u32>, Stop> {
        let n = source.line(|line| line.number("n", 1..=200_000))?;
        source.line(|line| line.list("a", n, 0..=1_000_000_000, Order::Any))
    }
    fn reference(items: &Vec<u32>) -> usize {
        items.len()
    }
    fn fast(items: &Vec<u32>) -> usize {
        items.len().min(100_000)
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn main() {
    match env::args().nth(1).as_deref() {
        Some("small") => return trees::<200_000>(),
        Some("large") => return trees::<2_000_000>(),
        _ => {}
    }
    // Each size has a process of its own, and so a peak of its own.
    for size in ["small", "large"] {
        Command::new(env::current_exe().unwrap()).arg(size).status().unwrap();
    }

    let found = Search::new(1, 1000).run::<Long>(&Fast, &[], &()).unwrap().found.unwrap();
    let (before, (shrunk, time)) = (found.input.len(), timed(|| shrink(&Fast, found, &())));
    let (items, plain) =
        (&shrunk.best.input, shrunk.best.input.iter().filter(|&&item| item == 0).count());
    println!(
        "{before} items shrink to {}, {plain} of them 0, in {} runs and {time:.1?}",
        items.len(),
        shrunk.runs
    );

    spawning();
}

fn trees<const VERTICES: usize>() {
    let draw = |round: u16| {
        Tree::<VERTICES>::print(&Tree::<VERTICES>::generate(&mut Choices::from(
            [round; Choices::LEN],
        )))
    };
    // The first draw has the description surveyed.
    draw(0);
    let (mut drawing, mut reading) = (Duration::ZERO, Duration::ZERO);
    for round in 1..=ROUNDS {
        let (text, time) = timed(|| draw(round));
        drawing += time / ROUNDS.into();
        reading += timed(|| read::<Tree<VERTICES>>(text.as_bytes(), Rules::Strict).unwrap()).1
            / ROUNDS.into();
    }
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
    let ratio = drawing.div_duration_f64(reading);
    println!(
        "A tree of {VERTICES}: drawn and printed in {drawing:.1?}, read in {reading:.1?} ({ratio:.2}); peak {peak}"
    );
}

/// `check` with a subject and a reference, beside nothing but starting both and waiting for them.
fn spawning() {
    const CASES: usize = 8000;
    let folder = tempfile::tempdir().unwrap();
    let source = "#include <cstdio>\nint main() { long long n, x, sum = 0; scanf(\"%lld\", &n);\n\
        while (scanf(\"%lld\", &x) == 1) sum += x; printf(\"%lld\\n\", sum); }";
    for (name, text) in [
        ("sum.cpp", source),
        ("sum.format", "1 <= N <= 10\n0 <= A[N] <= 1e9\n"),
        ("in", "3\n1 2 3\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let run = |program: &str, arguments: &str| {
        let status = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(&folder)
            .stdout(Stdio::null())
            .status();
        assert!(status.unwrap().success());
    };
    run("c++", "-O2 -static sum.cpp -o sum");
    let cores = thread::available_parallelism().unwrap().get();
    let bare = || {
        for _ in 0..2 * CASES / cores {
            let input = fs::File::open(folder.path().join("in")).unwrap();
            Command::new(folder.path().join("sum")).stdin(input).output().unwrap();
        }
    };
    let mut ratios = [(); 5].map(|()| {
        let ours = timed(|| {
            run(DECKCHECK, &format!("check sum.format sum --reference sum --cases {CASES}"))
        })
        .1;
        ours.div_duration_f64(
            timed(|| thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(bare)))).1,
        )
    });
    ratios.sort_by(f64::total_cmp);
    println!(
        "A case costs {:.2} times a bare spawn-and-wait of both programs ({ratios:.2?})",
        ratios[2]
    );
}
