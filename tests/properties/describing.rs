//! Descriptions in Rust: whatever is drawn or replayed is legal, and reads back as itself.

use std::collections::BTreeSet;
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::Mutex;

use arbitrary::{Arbitrary, Unstructured};
use deckcheck::describe::{
    self, Checker, Described, Graph, Instance, Order, Printed, Source, Stop, Total,
};
use deckcheck::engines::{Drawn, falsify};
use deckcheck::harness::{Halt, Search};
use deckcheck::problem::Verdict::{Accepted, WrongAnswer};
use deckcheck::problem::{Class, Disagreement, Fault, Law, Rules, read};
use deckcheck::problems::p2348::{self, Card, Deal, P2348};
use deckcheck::{Choices, Problem};

use crate::finding::{search, shows, shrink};
use crate::generators::reached as coverage_of;

trait Shape: 'static {
    fn describe(source: &mut Source<'_>) -> Result<Vec<i64>, Stop>;
}

/// A problem of which only the input matters.
struct Bare<S>(PhantomData<S>);

impl<S: Shape> Described for Bare<S> {
    const NAME: &str = "bare";
    type Input = Vec<i64>;
    type Answer = u8;

    fn describe(source: &mut Source<'_>) -> Result<Vec<i64>, Stop> {
        S::describe(source)
    }
    fn reference(_input: &Vec<i64>) -> u8 {
        0
    }
    fn fast(_input: &Vec<i64>) -> u8 {
        0
    }
}

/// Each description asserts its own rules on what it was given, in words that the source lacks.
macro_rules! shapes {
    ($($name:ident: |$source:ident| $body:block)+) => {$(
        struct $name;

        impl Shape for $name {
            fn describe($source: &mut Source<'_>) -> Result<Vec<i64>, Stop> $body
        }
    )+};
}

shapes! {
    Numbers: |source| {
        let n = source.line(|line| line.number("n", 1..=3000))?;
        source.line(|line| line.list("a", n, -1000..=1000, Order::Any))
    }
    Lists: |source| {
        let n = source.line(|line| line.number("n", 0..=60))?;
        let rising = source.line(|line| line.list("a", n, -5..=54, Order::Increasing))?;
        let level = source.line(|line| line.list("b", n, 0..=3_u8, Order::Nondecreasing))?;
        let order = source.line(|line| line.permutation("p", n))?;
        assert!(rising.is_sorted_by(|a, b| a < b) && level.is_sorted());
        assert!(order.iter().copied().collect::<BTreeSet<_>>().into_iter().eq(1..=n));
        Ok(rising)
    }
    Cases: |source| {
        let (cases, mut total) = (source.line(|line| line.number("t", 1..=20))?, Total::at_most(50));
        let sizes = source.repeat(cases, |case| {
            let n = case.line(|line| line.share("n", 2..=50, &mut total))?;
            let word = case.line(|line| line.word("s", "ab", n..=n))?;
            let x = case.retry(|case| {
                let x = case.line(|line| line.decimal("x", -1.0..=1.0, 2))?;
                case.require("x is not 0", x != 0.0).map(|()| x)
            })?;
            assert!(word.len() == n && word.bytes().all(|it| b"ab".contains(&it)) && (0.01..=1.0).contains(&x.abs()));
            Ok(n as i64)
        })?;
        assert!(sizes.iter().sum::<i64>() <= 50);
        Ok(sizes)
    }
    Stack: |source| {
        let mut size = 0_u32;
        source.repeat_to_the_end("steps", 1..=40, |step| step.line(|line| {
            if line.choice_among("step", &["push", "pop"], |form| form == 0 || size > 0)? == 1 {
                size -= 1;
                return Ok(0);
            }
            size += 1;
            line.number("x", 1..=9)
        }))
    }
    Terms: |source| {
        source.part(|part| match part.choice("form", &["x", "+"])? {
            0 => Ok(vec![part.number("x", -9..=9)?]),
            _ => Ok([Self::describe(part)?, Self::describe(part)?].concat()),
        })
    }
    Tree: |source| {
        let n = source.line(|line| line.number("n", 1..=300))?;
        let edges = source.tree(n)?;
        assert_eq!(reached(&edges, true, 1).len(), n);
        Ok(edges.iter().flat_map(|&(u, v)| [u as i64, v as i64]).collect())
    }
    Dense: |source| {
        let (n, m) = source.line(|line| Ok((line.number("n", 1..=12)?, line.number("m", 0..=66)?)))?;
        let edges = source.edges(1..=n, m, Graph::SIMPLE | Graph::CONNECTED, |_, u, v| Ok((u.min(v), u.max(v))))?;
        assert!(edges.iter().all(|(u, v)| u < v) && edges.iter().collect::<BTreeSet<_>>().len() == m);
        assert_eq!(reached(&edges, true, 1).len(), n);
        Ok(vec![n as i64, m as i64])
    }
    Acyclic: |source| {
        let (n, m) = source.line(|line| Ok((line.number("n", 2..=20)?, line.number("m", 0..=30)?)))?;
        let arcs = source.edges(1..=n, m, Graph::ACYCLIC, |line, u, v| line.number("w", 0..=9).map(|_| (u, v)))?;
        assert!(arcs.iter().all(|&(u, v)| !reached(&arcs, false, v).contains(&u)));
        Ok(vec![m as i64])
    }
    Narrow: |source| { Ok(vec![(100.0 * source.decimal("x", 0.14..=0.36, 1)?).round() as i64]) }
    Never: |source| {
        let n = source.number("n", 1..=9)?;
        source.require("n is large", n > 9).map(|()| vec![n])
    }
    Crowded: |source| { source.list("seat", 5, 1..=4, Order::Distinct) }
    Endless: |source| { source.part(Self::describe) }
}

fn reached(edges: &[(usize, usize)], is_undirected: bool, start: usize) -> BTreeSet<usize> {
    let (mut reached, mut unseen) = (BTreeSet::from([start]), vec![start]);
    while let Some(at) = unseen.pop() {
        let onward = edges.iter().filter_map(|&(u, v)| {
            if u == at { Some(v) } else { (is_undirected && v == at).then_some(u) }
        });
        unseen.extend(onward.filter(|&next| reached.insert(next)));
    }
    reached
}

/// Shrinks against a subject that fails at random, so that replays wander far.
fn is_sound<S: Shape>() {
    let seen = Mutex::new(Vec::new());
    let fails = |input: &Instance<Vec<i64>>| {
        seen.lock().unwrap().push(input.clone());
        let hash = input
            .text()
            .bytes()
            .fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        hash % 7 == 0 && input.text().len() < 400
    };
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let bytes: Vec<u8> = (0..seed).map(|_| rng.u8(..)).collect();
        let by_fuzzer = Drawn::<Bare<S>>::arbitrary_take_rest(Unstructured::new(&bytes)).unwrap().0;
        for input in [
            by_fuzzer,
            Bare::<S>::generate(&mut Choices::from(std::array::from_fn(|_| rng.u16(..)))),
        ] {
            if fails(&input) && seed % 3 == 0 {
                shrink::<Bare<S>>(input, &fails);
            }
            let seen = std::mem::take(&mut *seen.lock().unwrap());
            assert_eq!(
                seen[1..].iter().map(|it| it.text()).collect::<BTreeSet<_>>().len(),
                seen.len() - 1
            );
            for input in seen {
                let back = read::<Bare<S>>(input.text().as_bytes(), Rules::Strict).unwrap();
                assert_eq!((&back.value, back.text()), (&input.value, input.text()));
            }
        }
    }
    let coverage = coverage_of::<Bare<S>>(800);
    assert!(
        coverage.marks().count() > 0 && coverage.marks().all(|(_, cases)| cases > 0),
        "{coverage:?}"
    );
}

#[test]
fn lists_cases_and_state_are_sound() {
    is_sound::<Lists>();
    is_sound::<Cases>();
    is_sound::<Stack>();
    is_sound::<Terms>();
}

#[test]
fn graphs_are_sound() {
    is_sound::<Tree>();
    is_sound::<Dense>();
    is_sound::<Acyclic>();
}

fn shrunk<S: Shape>(fails: fn(&[i64]) -> bool) -> (String, u64) {
    let finding = search::<Bare<S>>(Search::new(1, 2000), &[], &|input| fails(input)).unwrap();
    (finding.input().to_owned(), finding.runs())
}

#[test]
fn shrinking_ends_on_the_smallest_input() {
    assert_eq!(shrunk::<Numbers>(|items| items.iter().sum::<i64>() > 2500).0, "3\n501 1000 1000\n");
    assert_eq!(
        shrunk::<Stack>(|steps| steps.ends_with(&[7, 0, 0])).0,
        "push 1\npush 7\npop\npop\n"
    );
    assert_eq!(
        shrunk::<Terms>(|items| items.contains(&-3) && items.contains(&4)).0,
        "+ x -3 x 4\n"
    );
    let has_a_hub =
        |ends: &[i64]| ends.iter().any(|end| ends.iter().filter(|it| *it == end).count() > 3);
    assert_eq!(shrunk::<Tree>(has_a_hub).0, "5\n1 2\n1 3\n1 4\n1 5\n");
    assert_eq!(shrunk::<Dense>(|sizes| sizes[1] > sizes[0]).0, "4 5\n1 2\n1 3\n1 4\n2 3\n2 4\n");
}

#[test]
fn a_fault_that_needs_many_items_shrinks_to_exactly_those_in_few_runs() {
    let (text, runs) = shrunk::<Numbers>(|items| items.len() > 1500);
    assert!(text == format!("1501\n{}0\n", "0 ".repeat(1500)) && runs < 100, "{runs}");
}

#[test]
fn a_description_that_cannot_be_met_is_named() {
    fn cause<S: Shape>() -> String {
        let Err(Halt::Flawed(flaw)) = falsify::<Bare<S>>(Search::new(1, 9), &[], |_| Ok(())) else {
            panic!("no flaw")
        };
        assert_eq!(flaw.culprit, "the description of bare");
        flaw.cause
    }
    assert!(cause::<Never>().contains("`n is large`"));
    assert!(cause::<Crowded>().contains("seat from 1 to 4"));
    assert!(cause::<Endless>().contains("nesting"));
}

#[test]
fn a_decimal_stays_within_bounds_that_have_more_places() {
    let is_legal = |text: &str| read::<Bare<Narrow>>(text.as_bytes(), Rules::Strict).is_ok();
    assert_eq!(["0.1", "0.2", "0.3", "0.4"].map(is_legal), [false, true, true, false]);
}

#[test]
fn a_wrong_input_is_refused_where_it_goes_wrong() {
    let error =
        |text: &str| read::<Bare<Tree>>(text.as_bytes(), Rules::Strict).unwrap_err().to_string();
    assert_eq!(
        error("3\n1 2\n2 4\n"),
        "line 3, column 3: expected v (a whole number from 1 to 3), found `4`"
    );
    assert!(
        error("3\n1 2\n2 1\n")
            .starts_with("line 3, column 3: expected an edge that closes no cycle")
    );
    assert!(error("2 1 2\n").contains("on a new line"));
}

#[test]
fn each_byte_of_a_fuzzer_decides_one_field() {
    let draw = |bytes: &[u8]| {
        Drawn::<Bare<Numbers>>::arbitrary_take_rest(Unstructured::new(bytes)).unwrap().0.value
    };
    let mut bytes = [vec![0x80, 0, 0xff, 0xff, 9], vec![0; 200]].concat();
    let before = draw(&bytes);
    bytes[13] = 1;
    let changed = before.iter().zip(draw(&bytes)).filter(|(old, new)| *old != new).count();
    assert_eq!((before.len(), changed), (10, 1));
}

#[test]
fn answers_print_as_a_judge_wants_them() {
    assert_eq!(
        Printed((2, vec![vec![1, 2], vec![3]], (true, None::<u8>))).to_string(),
        "2\n1 2\n3\nYes -1"
    );
}

#[test]
fn a_described_problem_has_laws_faults_and_classes() {
    struct Double;

    impl Described for Double {
        const NAME: &str = "double";
        const LAWS: &[Law<Self>] =
            &[Law::new("n is below 50", |n: &Instance<u32>| Disagreement::check(true, **n < 50))];
        const CLASSES: &[Class<Self>] = &[("odd", |n| **n % 2 == 1), ("huge", |n| **n > 99)];
        const FAULTS: &[Fault<Self>] = &[Fault {
            name: "squared",
            description: "multiplies n by itself",
            verdict: WrongAnswer,
            solve: |n| Printed(**n * **n),
        }];
        type Input = u32;
        type Answer = u32;

        fn describe(source: &mut Source<'_>) -> Result<u32, Stop> {
            source.number("n", 0..=99)
        }
        fn reference(n: &u32) -> u32 {
            n + n
        }
        fn fast(n: &u32) -> u32 {
            2 * n
        }
    }
    let smallest = |fails: &(dyn Fn(&Instance<u32>) -> bool + Sync)| {
        search::<Double>(Search::new(1, 99), &[], fails).unwrap().input().to_owned()
    };
    assert_eq!(smallest(&|n| (<Double as Problem>::LAWS[0].check)(n).is_err()), "50\n");
    assert_eq!(smallest(&|n| shows(&<Double as Problem>::FAULTS[0], n)), "1\n");
    let coverage = coverage_of::<Double>(99);
    assert!(
        coverage
            .classes()
            .map(|(name, cases)| (name, cases > 0))
            .eq([("odd", true), ("huge", false)])
    );
}

#[test]
fn a_tolerance_and_a_checker_decide_what_is_right() {
    struct Halves<const IS_CHECKED: bool>;

    impl<const IS_CHECKED: bool> Described for Halves<IS_CHECKED> {
        const NAME: &str = "halves";
        const TOLERANCE: Option<f64> = Some(1e-3);
        const CHECKER: Option<Checker<u8>> =
            if IS_CHECKED { Some(|_, _, actual| actual.starts_with('-')) } else { None };
        type Input = u8;
        type Answer = f64;

        fn describe(source: &mut Source<'_>) -> Result<u8, Stop> {
            source.number("n", 0..=99)
        }
        fn reference(&n: &u8) -> f64 {
            f64::from(n) / 2.0
        }
        fn fast(&n: &u8) -> f64 {
            f64::from(n) * 0.5004
        }
    }
    fn disagree<P: Problem>() -> bool {
        search::<P>(Search::new(1, 99), &[], &|it| !P::agree(it, &P::reference(it), &P::fast(it)))
            .is_some()
    }
    assert!(!disagree::<Halves<false>>() && disagree::<Halves<true>>());
    let input = read::<Halves<false>>(b"1", Rules::Strict).unwrap();
    let verdicts = ["0.501", "0.502", "nan", "0.5 0"]
        .map(|it| Halves::<false>::judge(&input, "0.5\n", it.as_bytes()));
    assert_eq!(verdicts, [Accepted, WrongAnswer, WrongAnswer, WrongAnswer]);
}

/// The first line that the general shrinker makes of a deal of `cards` to `players`.
fn borrowed(players: u64, cards: usize, fails: fn(&p2348::Case) -> bool) -> String {
    fn deal(source: &mut Source<'_>) -> Result<p2348::Case, Stop> {
        let n = source.number("n", 1..=1000)?;
        let (k, m, p) = (
            source.number("k", 1..=9999)?,
            source.number("m", 1..=80)?,
            source.number("p", 1..=n)?,
        );
        source.repeat(k, |card| {
            Ok((
                card.word("face", "CHSDA23456789TJQK", 2..=2)?,
                card.word("type", "KMPWBASC", 1..=1)?,
            ))
        })?;
        Ok(p2348::Case::new(Card::sorted(k), Deal::new(n, m, p).unwrap()).unwrap())
    }
    let mut best =
        p2348::Case::new(Card::sorted(cards), Deal::new(players, 9, 9).unwrap()).unwrap();
    _ = describe::reduce::<P2348>(deal, &best.clone(), &mut |case| {
        let fails = fails(&case);
        best = if fails { case } else { best.clone() };
        ControlFlow::Continue(fails)
    });
    P2348::print(&best).lines().next().unwrap().to_owned()
}

#[test]
fn a_hand_written_problem_can_borrow_the_general_shrinker() {
    assert_eq!(
        borrowed(9, 13, |case| case.deck().len() > 2 && case.deal().player() > 4),
        "5 3 1 5"
    );
}

#[test]
fn a_count_that_must_be_a_multiple_of_a_field_shrinks_with_it() {
    let fails = |case: &p2348::Case| case.deck().len() as u64 == 7 * case.deal().players() - 2;
    assert_eq!(borrowed(43, 299, fails), "1 5 1 1");
}
