//! The guarantees: all that is drawn, mutated or shrunk keeps them, and their extremes are reached.

use std::collections::BTreeSet;
use std::sync::Mutex;

use deckcheck::Problem;
use deckcheck::describe::{Bag, Cells, Described, Graph, Polygon, Source, Stop};
use deckcheck::engines::fuzz::mutate;
use deckcheck::engines::{FormatFile, Formatted};
use deckcheck::format::Format;
use deckcheck::problem::{Rules, read};

use crate::formats::shrunk;
use crate::validators::{
    area, bags, distances, is_convex, is_legal, is_simple, numbers, pairs, rows, steps,
};

const TEXT: &str = include_str!("guarantees.format");

type Test = fn(&str) -> bool;

fn form(name: &str) -> Format {
    let mut forms = TEXT.split_once("either:").unwrap().1.split("\nor:");
    let text = forms.find(|it| it.trim_start().starts_with(&format!("\"{name}\""))).unwrap();
    Format::parse(name, text.as_bytes()).unwrap_or_else(|error| panic!("{error}"))
}

/// Twice the area of each corner with the next two.
fn bends(input: &str) -> Vec<i128> {
    let corners = pairs(input);
    let at = |index: usize| corners[index % corners.len()];
    (0..corners.len()).map(|index| area(at(index), at(index + 1), at(index + 2))).collect()
}

fn extents(input: &str) -> [i64; 2] {
    let along = |axis: usize| pairs(input).into_iter().map(move |it| it[axis]);
    [0, 1].map(|axis| along(axis).max().unwrap() - along(axis).min().unwrap())
}

fn length(input: &str) -> usize {
    let all = numbers(input);
    steps(&pairs(input), [all[2], all[3]], !input.starts_with("roads")).unwrap()
}

/// Whether every edge is a step of the shortest path, and it leads through 20 vertices or more.
fn is_one_long_way(input: &str) -> bool {
    length(input) >= 19 && length(input) == pairs(input).len()
}

/// A form, and kinds of input that must come up.
const EXTREMES: &[(&str, &[Test])] = &[
    (
        "maze",
        &[
            |it| numbers(it)[..2] == [24, 24],
            |it| it.len() > 200 && !it.contains('#'),
            |it| it.len() > 200 && distances(&rows(it)).last() > Some(&(it.len() * 2 / 5)),
            |it| it.matches('T').count() > 9,
        ],
    ),
    ("word", &[|it| numbers(it)[..2] == [60, 60], |it| numbers(it)[..2] == [60, 0]]),
    ("derangement", &[|it| numbers(it)[0] == 2, |it| numbers(it)[0] == 60]),
    ("coprime", &[|it| numbers(it) == [1, 1], |it| numbers(it)[0] > 999_999_000]),
    (
        "convex",
        &[
            |it| numbers(it)[0] == 60 && extents(it) == [2_000_000_000; 2],
            |it| numbers(it)[0] >= 12 && extents(it).iter().all(|&side| side < 20),
            |it| {
                extents(it).iter().any(|&side| side < 9)
                    && extents(it).iter().any(|&side| side > 1 << 30)
            },
            |it| {
                extents(it).iter().all(|&side| side > 1 << 29)
                    && bends(it).iter().all(|&bend| bend < 1 << 35)
            },
        ],
    ),
    (
        "polygon",
        &[
            |it| numbers(it)[0] == 49 && extents(it)[0] < 16,
            |it| {
                numbers(it)[0] > 20
                    && pairs(it).windows(2).all(|it| it[0][0] == it[1][0] || it[0][1] == it[1][1])
            },
            |it| bends(it).contains(&0),
            |it| bends(it).iter().all(|&bend| bend < 0),
            |it| bends(it).iter().all(|&bend| bend > 0),
        ],
    ),
    ("dag", &[is_one_long_way, |it| length(it) == 1, |it| length(it) > 15 && numbers(it)[1] == 60]),
    ("rising", &[|it| length(it) > 9, |it| length(it) == 1]),
    (
        "roads",
        &[is_one_long_way, |it| length(it) == 1, |it| length(it) > 15 && numbers(it)[1] == 60],
    ),
    (
        "bag",
        &[
            |it| bags(it).unwrap().last().unwrap().len() == 60,
            |it| bags(it).unwrap().iter().filter(|bag| bag.is_empty()).count() > 9,
            |it| bags(it).unwrap().iter().any(|bag| bag.len() > 9 && bag.first() == bag.last()),
        ],
    ),
    (
        "names",
        &[
            |it| bags(it).unwrap().iter().any(|bag| bag.len() > 30),
            |it| it.matches('-').count() > 20,
        ],
    ),
];

#[test]
fn what_is_drawn_is_legal_and_reaches_the_extremes() {
    for (name, extremes) in EXTREMES {
        let (format, mut missed) = (form(name), BTreeSet::from_iter(0..extremes.len()));
        for seed in 0..1500 {
            let input = format.generate(seed).unwrap();
            assert!(is_legal(&input), "{input}");
            missed.retain(|&index| !extremes[index](&input));
        }
        assert!(missed.is_empty(), "{name} misses {missed:?}");
    }
}

/// A form, where a wrong solution fails, and the input to which that shrinks.
const FAULTS: &[(&str, Test, &str)] = &[
    // It takes the way to the furthest cell to lead straight there.
    (
        "maze",
        |it| {
            distances(&rows(it)).last() > Some(&(numbers(it)[..2].iter().sum::<i64>() as usize - 2))
        },
        "2 3 / .#S / ..T / 1 1",
    ),
    ("word", |it| it.contains("bab") && numbers(it)[2] > 1, "3 1 / bab / 3"),
    // It takes the first item to be in a cycle of two.
    ("derangement", |it| numbers(it)[numbers(it)[1] as usize] != 1, "3 / 2 3 1"),
    ("coprime", |it| numbers(it)[0] > 1000 && numbers(it)[1] % 2 == 0, "1001 1002"),
    // It takes the first corner to be the lowest, and is right by chance up to four.
    (
        "convex",
        |it| numbers(it)[0] > 4 && pairs(it)[1][1] < pairs(it)[0][1],
        "5 / 0 1 / 0 0 / 1 0 / 2 1 / 1 2",
    ),
    // It takes every polygon to be convex.
    (
        "polygon",
        |it| bends(it).iter().any(|&it| it < 0) && bends(it).iter().any(|&it| it > 0),
        "4 / 0 0 / 0 1 / 1 0 / 3 -1",
    ),
    ("dag", |it| length(it) > 2, "4 3 1 2 / 1 4 / 3 2 / 4 3"),
    ("rising", |it| length(it) > 2, "4 3 1 4 / 1 2 / 2 3 / 3 4"),
    // It takes the edges to be directed.
    (
        "roads",
        |it| steps(&pairs(it), [numbers(it)[2], numbers(it)[3]], true).is_none() && length(it) > 1,
        "3 2 1 2 / 1 3 / 2 3",
    ),
    // It keeps a set, and so takes out all copies of a value.
    (
        "bag",
        |it| {
            bags(it)
                .unwrap()
                .iter()
                .zip(it.lines().skip(2))
                .any(|(bag, line)| line.starts_with('-') && bag.contains(&&line[2..]))
        },
        "3 / + 1 / + 1 / - 1",
    ),
    // It takes out the name that came last.
    (
        "names",
        |it| {
            it.lines()
                .zip(it.lines().skip(1))
                .any(|(a, b)| a.starts_with('+') && b.starts_with('-') && a[1..] != b[1..])
        },
        "3 / + a / + b / - a",
    ),
];

#[test]
fn a_fault_shrinks_through_legal_inputs_to_a_small_one() {
    for &(name, fails, smallest) in FAULTS {
        let illegal = Mutex::new(Vec::new());
        let found = shrunk(&form(name), |input| {
            illegal.lock().unwrap().extend((!is_legal(input)).then(|| input.to_owned()));
            fails(input)
        });
        assert_eq!(illegal.into_inner().unwrap(), [""; 0]);
        assert_eq!(found, format!("{name} / {smallest}"));
    }
}

struct InAFile;

impl FormatFile for InAFile {
    const NAME: &str = "file";
    const TEXT: &str = TEXT;

    fn reference(_input: &str) -> String {
        String::new()
    }
    fn fast(_input: &str) -> String {
        String::new()
    }
}

/// Some of the same forms, through their calls in Rust.
struct InRust;

impl Described for InRust {
    const NAME: &str = "rust";
    type Input = ();
    type Answer = u8;

    fn describe(source: &mut Source<'_>) -> Result<(), Stop> {
        let form = source
            .line(|line| line.choice("form", &["maze", "convex", "polygon", "dag", "bag"]))?;
        let pair = |line: &mut Source<'_>, [a, b]: [&str; 2], least: usize, most: [usize; 2]| {
            Ok((line.number(a, least..=most[0])?, line.number(b, least..=most[1])?))
        };
        match form {
            0 => {
                let size = source.line(|line| pair(line, ["h", "w"], 2, [24, 24]))?;
                let cells = Cells::of(".#ST").count('S', 1..=1).count('T', 1..=9).connected(".ST");
                let rows = source.grid("g", size, &cells)?;
                let is_open = |&(r, c): &(usize, usize)| rows[r - 1].as_bytes()[c - 1] == b'.';
                source.line(|line| {
                    line.such_that("open", |it| pair(it, ["r", "c"], 1, size.into()), is_open)
                })?;
            }
            1 | 2 => {
                let n = source.line(|line| line.number("n", 3..=60))?;
                source.polygon(
                    n,
                    [-99..=99, 0..=50],
                    [Polygon::Convex, Polygon::Simple][form - 1],
                )?;
            }
            3 => {
                let (n, m) = source.line(|line| {
                    let counts = pair(line, ["n", "m"], 2, [30, 60])?;
                    line.fixed("2").and_then(|()| line.fixed("1")).map(|()| counts)
                })?;
                let graph = Graph::SIMPLE | Graph::ACYCLIC | Graph::DIRECTED;
                source.edges_with_a_path(1..=n, m, graph, (2, 1), |_, _, _| Ok(()))?;
            }
            _ => {
                let (q, mut bag) = (source.line(|line| line.number("q", 1..=60))?, Bag::default());
                let mut round = |line: &mut Source<'_>| {
                    if line.choice_among("op", &["+", "-"], |op| op == 0 || bag.ends().is_some())?
                        == 0
                    {
                        bag.add(line.number("x", 1..=99_u8)?);
                    } else {
                        assert!(bag.remove(line.member("y", &bag)?));
                    }
                    Ok(())
                };
                source.repeat(q, |source| source.line(&mut round))?;
            }
        }
        Ok(())
    }
    fn reference(_input: &()) -> u8 {
        0
    }
    fn fast(_input: &()) -> u8 {
        0
    }
}

/// Gives the forms of which a mutant was another input of that form.
fn mutated_forms<P: Problem>() -> usize {
    let mut forms = BTreeSet::new();
    for seed in 0..300 {
        // What is no input gives way to one that is drawn.
        let mut parent = "none".to_owned();
        for step in 1..8 {
            let mut text = [parent.as_bytes(), &[0; 4096]].concat();
            let length = mutate::<P>(&mut text, parent.len(), 4096, 16 * seed + step);
            let mutant = String::from_utf8(text[..length].to_vec()).unwrap();
            assert!(
                is_legal(&mutant) && read::<P>(&text[..length], Rules::Strict).is_ok(),
                "{mutant}"
            );
            let form = parent.lines().next().unwrap().to_owned();
            forms.extend((mutant != parent && mutant.starts_with(&form)).then_some(form));
            parent = mutant;
        }
    }
    forms.len()
}

#[test]
fn mutants_are_legal_in_a_file_and_in_rust() {
    assert_eq!(mutated_forms::<Formatted<InAFile>>(), EXTREMES.len());
    assert_eq!(mutated_forms::<InRust>(), 5);
}

#[test]
fn exactly_the_legal_polygons_are_read() {
    for (rule, is_one) in [("convex", is_convex as fn(&[[i64; 2]]) -> bool), ("polygon", is_simple)]
    {
        let text = format!("3 <= N <= 9\nrepeat N:\n 0 <= x, y <= 4\n {rule} x, y");
        let (format, mut legal) = (Format::parse(rule, text.as_bytes()).unwrap(), 0);
        for seed in 0..8000 {
            // A polygon with one corner moved is seldom far from legal.
            let mut corners = pairs(&format!("\n{}", format.generate(seed).unwrap()));
            let (count, mut rng) = (corners.len(), fastrand::Rng::with_seed(seed));
            corners[rng.usize(..count)] = [rng.i64(0..=4), rng.i64(0..=4)];
            let lines: String = corners.iter().map(|[x, y]| format!("{x} {y}\n")).collect();
            let verdict = format.validate(format!("{}\n{lines}", corners.len()).as_bytes());
            assert_eq!(verdict.is_ok(), is_one(&corners), "{corners:?}: {verdict:?}");
            legal += u32::from(verdict.is_ok());
        }
        assert!((800..7200).contains(&legal), "{legal}");
    }
}

#[test]
fn a_box_gets_the_most_convex_corners_that_it_has_room_for() {
    for (side, most) in (1..).zip([4, 6, 8, 9, 10, 12, 13, 14, 16]) {
        let text = format!("3 <= N <= 100\nrepeat N:\n 0 <= x, y <= {side}\n convex x, y");
        let format = Format::parse("a.format", text.as_bytes()).unwrap();
        let counts = (0..40).map(|seed| numbers(&format.generate(seed).unwrap())[0]);
        assert_eq!(counts.max(), Some(most), "{side}");
    }
}
