//! The layout of samples that no statement explains: the shortest that reads them all.

use super::read::layout::{Item, Node};
use crate::text::samples::Sample;

/// The most steps in a layout, the most layouts that are tried, and the most bytes that each reads.
const MOST_STEPS: usize = 7;
const MOST_TRIES: usize = 3000;
const MOST_BYTES: usize = 1 << 16;

/// The most fields on a line that is no list.
const WIDEST: usize = 8;

type Lines<'a> = &'a [Vec<&'a str>];

/// An earlier number by its position among them, and how much less than that.
type Size = (usize, usize);

/// Some lines that are alike.
#[derive(Clone)]
struct Step {
    rows: Option<Size>,
    length: Option<Size>,
    /// Whether each field is a word. A list is one field.
    fields: Vec<bool>,
}

fn is_a_word(token: &str) -> bool {
    token.parse::<i128>().map_or(true, |it| it.to_string() != token)
}

/// Gives the lines that are left, and the numbers so far.
fn read<'a>(steps: &[Step], mut lines: Lines<'a>) -> Option<(Lines<'a>, Vec<Option<usize>>)> {
    let mut numbers: Vec<Option<usize>> = Vec::new();
    for Step { rows, length, fields } in steps {
        let value = |size: &Option<Size>, otherwise| {
            size.map_or(Some(otherwise), |it| numbers[it.0]?.checked_sub(it.1))
        };
        let (own, rest) = lines.split_at_checked(value(rows, 1)?)?;
        let width = value(length, fields.len())?;
        let fits = |line: &Vec<&str>| {
            line.len() == width
                && line.iter().zip(fields.iter().cycle()).all(|(it, word)| *word || !is_a_word(it))
        };
        own.iter().all(fits).then_some(())?;
        if rows.or(*length).is_none() {
            numbers.extend(own[0].iter().map(|it| it.parse().ok()));
        }
        lines = rest;
    }
    Some((lines, numbers))
}

fn reads_all(steps: &[Step], has_cases: bool, lines: Lines<'_>) -> Option<()> {
    let count = if has_cases {
        lines.first()?.concat().parse().ok().filter(|it| *it < lines.len())?
    } else {
        1
    };
    let rest = (0..count)
        .try_fold(&lines[usize::from(has_cases)..], |rest, _| Some(read(steps, rest)?.0))?;
    rest.is_empty().then_some(())
}

/// The steps that could come next, the likeliest first.
fn next_steps(steps: &[Step], samples: &[Lines<'_>]) -> Option<Vec<Step>> {
    let rests: Vec<_> = samples.iter().map(|it| read(steps, it)).collect::<Option<_>>()?;
    let lines: Vec<&Vec<&str>> = rests.iter().filter_map(|it| it.0.first()).collect();
    let sizes = || {
        (0..2).flat_map(|less| (0..rests[0].1.len()).map(move |at| Some((at, less)))).chain([None])
    };
    let width = lines.first()?.len();
    let step = |rows: Option<Size>, length: Option<Size>| {
        let is_one =
            |at: usize| lines.iter().any(|line| line.get(at).is_some_and(|it| is_a_word(it)));
        let fields = (0..if length.is_some() { 1 } else { width }).map(is_one).collect();
        (length.is_some() || width <= WIDEST).then_some(Step { rows, length, fields })
    };
    let mut all: Vec<Step> =
        sizes().flat_map(|rows| sizes().filter_map(move |length| step(rows, length))).collect();
    // A short row, or a word, has the width of some number by chance.
    all.sort_by_key(|it| it.length.is_some() && (it.fields[0] || it.rows.is_some() && width <= 3));
    Some(all)
}

pub(super) fn layout(samples: &[Sample]) -> Option<(Vec<Node>, Option<String>)> {
    let mut room = MOST_BYTES;
    let fits = |it: &&Sample| room.checked_sub(it.input.len()).map(|rest| room = rest).is_some();
    let texts: Vec<_> =
        samples.iter().filter(fits).map(|it| crate::format::verbatim(&it.input)).collect();
    let tokens = |text| {
        str::lines(text)
            .map(|it| it.split_whitespace().collect())
            .filter(|it: &Vec<_>| !it.is_empty())
            .collect()
    };
    let all: Vec<Vec<Vec<&str>>> = texts.iter().map(|it| tokens(it)).collect();
    let has_a_count = all.iter().all(|it| it.first().is_some_and(|line| line.len() == 1));

    let mut queue: Vec<(Vec<Step>, bool)> = vec![(Vec::new(), false)];
    queue.extend(has_a_count.then_some((Vec::new(), true)));
    for at in 0..MOST_TRIES {
        let (steps, has_cases) =
            queue.get(at).filter(|it| it.0.len() < MOST_STEPS && !all.is_empty())?.clone();
        let starts: Vec<Lines<'_>> = all.iter().map(|it| &it[usize::from(has_cases)..]).collect();
        for step in next_steps(&steps, &starts).unwrap_or_default() {
            let longer = [&steps[..], &[step]].concat();
            // Rows of one kind are a `repeat` sooner than they are test cases.
            let is_worth_cases = !has_cases || longer.len() > 1;
            if is_worth_cases && all.iter().all(|it| reads_all(&longer, has_cases, it).is_some()) {
                let body = nodes(&longer);
                let count = || {
                    Node::Line(vec![Node::Item(Item { stem: "T".to_owned(), ..Item::default() })])
                };
                return Some(if has_cases {
                    (vec![count(), Node::repeat("T", body)], Some("T".to_owned()))
                } else {
                    (body, None)
                });
            } else if starts.iter().all(|it| read(&longer, it).is_some()) {
                queue.push((longer, has_cases));
            }
        }
    }
    None
}

fn nodes(steps: &[Step]) -> Vec<Node> {
    let supply = |letters: &'static str| {
        (1..).flat_map(move |round| {
            letters
                .chars()
                .map(move |it| if round == 1 { it.to_string() } else { format!("{it}{round}") })
        })
    };
    let [mut numbers, mut lists, mut words, mut others] =
        ["NMKQXYZ", "ABCDEF", "SUVW", "abcdefgh"].map(supply);
    let mut known: Vec<String> = Vec::new();
    let mut node = |Step { rows, length, fields }: &Step| {
        let [rows, length] = [rows, length]
            .map(|size| size.map(|(at, less)| format!("{}{}", known[at], ["", "-1"][less])));
        let mut item = |&is_word: &bool| {
            let names = if is_word {
                &mut words
            } else if length.is_some() {
                &mut lists
            } else if rows.is_some() {
                &mut others
            } else {
                &mut numbers
            };
            let stem = names.next().unwrap_or_default();
            known.extend((rows.is_none() && length.is_none()).then(|| stem.clone()));
            Node::Item(Item { stem, is_word, ..Item::default() })
        };
        let items: Vec<Node> = fields.iter().map(&mut item).collect();
        let line = Node::Line(length.map_or(items.clone(), |it| vec![Node::repeat(&it, items)]));
        rows.map_or(line.clone(), |it| Node::repeat(&it, vec![line]))
    };
    steps.iter().map(&mut node).collect()
}
