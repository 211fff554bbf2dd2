//! The speed of described problems, as ratios in one run: `cargo bench --bench described`.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use deckcheck::describe::{Described, Order, Source, Stop};
use deckcheck::engines::falsify;
use deckcheck::format::Format;
use deckcheck::harness::Search;
use deckcheck::problem::{Disagreement, Rules, read};
use deckcheck::report::Conclusion;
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
        Some("forms") => return forms(),
        Some("talk") => return talk(),
        Some("python") => return python(),
        _ => {}
    }
    // Each size has a process of its own, and so a peak of its own.
    for size in ["small", "large"] {
        Command::new(env::current_exe().unwrap()).arg(size).status().unwrap();
    }

    let claim = |input: &_| {
        Disagreement::check(<Long as Problem>::reference(input), <Long as Problem>::fast(input))
    };
    let (Ok(Conclusion::Failed(finding)), time) =
        timed(|| falsify::<Long>(Search::new(1, 1000), &[], claim))
    else {
        panic!("the fault shows");
    };
    let items = read::<Long>(finding.input().as_bytes(), Rules::Strict).unwrap().value;
    let (plain, runs) = (items.iter().filter(|&&item| item == 0).count(), finding.runs());
    println!(
        "A list shrinks to {} items, {plain} of them 0, in {runs} runs and {time:.1?}",
        items.len()
    );

    forms();
    spawning();
    talk();
    python();
}

/// The answers that a default run judges beside a Python reference, and those that starting that
/// for each would give on all cores in the same time.
fn python() {
    const STARTS: u32 = 50;
    let folder = tempfile::tempdir().unwrap();
    let source = "#include <cstdio>\nint main() { long long x, sum = 0; scanf(\"%lld\", &x);\n\
        while (scanf(\"%lld\", &x) == 1) sum += x; printf(\"%lld\\n\", sum); }";
    fs::write(folder.path().join("a.cpp"), source).unwrap();
    fs::write(folder.path().join("a.py"), "print(sum(map(int, open(0).read().split()[1:])))")
        .unwrap();
    fs::write(folder.path().join("a.format"), "1 <= N <= 2e5\n0 <= A[N] <= 1e9").unwrap();
    let run = |program: &str, arguments: &[&str]| {
        let output = Command::new(program).args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success());
        String::from_utf8(output.stdout).unwrap()
    };
    let python = run("python3", &["-c", "import sys; print(sys.executable, end='')"]);
    let cores = thread::available_parallelism().unwrap().get() as u32;
    let bare = || (0..STARTS).for_each(|_| _ = run(&python, &["a.py"]));
    let mut ratios = [(); 3].map(|()| {
        let (pass, ours) =
            timed(|| run(DECKCHECK, &["check", "a.format", "a.cpp", "--reference=a.py", "--json"]));
        let judged = serde_json::from_str::<serde_json::Value>(&pass).unwrap()["compared"].as_f64();
        let theirs =
            timed(|| thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(bare)))).1;
        println!("A start of Python takes {:.1?}", theirs / STARTS);
        judged.unwrap() / ours.div_duration_f64(theirs / (cores * STARTS))
    });
    ratios.sort_by(f64::total_cmp);
    println!(
        "A default run judges {:.2} times the answers of bare starts ({ratios:.2?})",
        ratios[1]
    );
}

/// Each form at two sizes, of which one is ten times the other.
fn forms() {
    const FORMS: [&str; 25] = [
        "grid G[N / 200][1000] = [.#ST]\nrequire count(G, \"S\") == 1\nconnected \".ST\" in G",
        "grid G[99][99] = [.#]\nrepeat N:\n 1 <= r, c <= 99 where G[r][c] == \".\"",
        "S = [a-z]{N}\nrequire count(S, \"a\") == 7",
        "permutation P[N] where P[i] != i",
        "repeat N:\n 1 <= a, b <= 1e9 where gcd(a, b) == 1",
        "repeat N:\n |x|, |y| <= 1e9\n convex x, y",
        "repeat N:\n |x|, |y| <= 1e9\n polygon x, y",
        "repeat N:\n 1 <= u, v <= N\n simple u, v\n acyclic u, v\n path u -> v from 1 to N",
        "let b = {}\nrepeat N:\n either:\n  1, 1 <= x <= 1e9\n  add x to b\n or:\n  2, x in b\n  remove x from b",
        "1 <= A[N] <= 1e9\nB[N] in A",
        "repeat N:\n 1 <= x, y <= 1e9\n distinct x, y",
        "S = [ab]{N}\nrepeat N:\n 0 <= x <= count(S, \"a\")",
        "S = (ab|a|b){N}",
        "decreasing 1 <= A[N] <= 1e9",
        "permutation P[N]",
        "A[N] in {-1, 1}",
        "|A[N]| <= 1e9",
        "1 <= p[2..N] < i",
        "0 <= A[N / 100][100] <= 9",
        "0 <= A[N] <= 1e9\nrequire sum(A) == 1e9",
        "prime 2 <= P[N] <= 1e18",
        "distinct prime 2 <= P[N] <= 1e9",
        "increasing prime 2 <= P[N] <= 1e9",
        "balanced S = [()]{2*N}",
        "10^N <= X <= 9 * 10^N",
    ];
    for form in FORMS {
        let [small, large] = ["20000", "200000"].map(|size| {
            let format = Format::parse("a.format", form.replace('N', size).as_bytes()).unwrap();
            let draw = |seed: u16| timed(|| format.generate(seed.into()).unwrap());
            let read = |text: &str| timed(|| format.validate(text.as_bytes()).unwrap()).1;
            let times =
                Vec::from_iter((0..ROUNDS).map(draw).map(|(text, time)| [time, read(&text)]));
            [0, 1].map(|side| Vec::from_iter(times.iter().map(|it| it[side])))
        });
        let total = |times: &[Duration]| times.iter().sum::<Duration>();
        let [drawing, reading] =
            [0, 1].map(|it| total(&large[it]).div_duration_f64(total(&small[it])));
        let [draw, read] = large.map(|times| times.into_iter().max().unwrap());
        println!(
            "{drawing:5.1} times to draw (at most {draw:7.1?}), {reading:5.1} to read ({read:7.1?}): {form:?}"
        );
    }
}

/// `check` on talks of 10,000 exchanges, beside the two programs joined by bare pipes.
fn talk() {
    const CASES: usize = 60;
    const ASKER: &str = "#include <stdio.h>\nint main() { for (int i = 0, x; i < 10000; i++) {\n\
        printf(\"%d\\n\", i); fflush(stdout); if (scanf(\"%d\", &x) != 1 || x != i) return 1; } }";
    const ECHO: &str = "#include <stdio.h>\nint main() { for (int i = 0, x; i < 10000; i++) {\n\
        scanf(\"%d\", &x); printf(\"%d\\n\", x); fflush(stdout); } }";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), ASKER).unwrap();
    fs::write(folder.path().join("b.c"), ECHO).unwrap();
    fs::write(folder.path().join("a.format"), "1 <= N <= 1e9").unwrap();
    let command = |line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap_or((line, "-"));
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&folder);
        command
    };
    for name in ["a", "b"] {
        assert!(command(&format!("cc -O2 -static {name}.c -o {name}")).status().unwrap().success());
    }
    let bare = || {
        let mut first =
            command("./a").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let second = command("./b")
            .stdin(first.stdout.take().unwrap())
            .stdout(first.stdin.take().unwrap())
            .status();
        assert!(second.unwrap().success() && first.wait().unwrap().success());
    };
    let check = format!("{DECKCHECK} check a.format b --interactor a --jobs 1 --cases {CASES}");
    let mut ratios = [(); 5].map(|()| {
        let ours = timed(|| assert!(command(&check).output().unwrap().status.success())).1;
        ours.div_duration_f64(timed(|| (0..CASES).for_each(|_| bare())).1)
    });
    ratios.sort_by(f64::total_cmp);
    println!("A talk costs {:.2} times bare pipes ({ratios:.2?})", ratios[2]);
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
