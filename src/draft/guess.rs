//! The layout of samples that no statement explains: the shortest that reads them all.

use super::read::layout::{Item, Node};
use crate::text::samples::Sample;

/// The most steps in a layout, the most layouts that are tried, and the most bytes that each reads.
const MOST_STEPS: usize = 7;
const MOST_TRIES: usize = 10_000;
const MOST_BYTES: usize = 1 << 16;

/// The most fields on a line that is no list.
const WIDEST: usize = 8;

/// Each token is a number, or else a word.
type Lines<'a> = &'a [Vec<Option<i64>>];

/// The lines that are left of a sample, and its numbers so far.
type Rest<'a> = (Lines<'a>, Vec<Option<i64>>);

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

/// What else a token is, such as `007` or a very long number, a draft takes for a word.
pub(super) fn number(token: &str) -> Option<i64> {
    token
        .parse()
        .ok()
        .filter(|it: &i64| it.to_string() == token && it.unsigned_abs() <= 10_u64.pow(18))
}

impl Step {
    /// The lines that it leaves, if it reads the first of them.
    fn after<'a>(&self, (lines, numbers): &Rest<'a>) -> Option<Lines<'a>> {
        let value = |size: Option<Size>, otherwise| {
            size.map_or(Some(otherwise), |it| {
                usize::try_from(numbers[it.0]?).ok()?.checked_sub(it.1)
            })
        };
        let (own, rest) = lines.split_at_checked(value(self.rows, 1)?)?;
        let width = value(self.length, self.fields.len())?;
        let fits = |line: &Vec<Option<i64>>| {
            line.len() == width
                && line
                    .iter()
                    .zip(self.fields.iter().cycle())
                    .all(|(it, word)| *word || it.is_some())
        };
        own.iter().all(fits).then_some(rest)
    }
}

fn read<'a>(steps: &[Step], lines: Lines<'a>) -> Option<Rest<'a>> {
    steps.iter().try_fold((lines, Vec::new()), |mut rest, step| {
        let lines = step.after(&rest)?;
        if step.rows.or(step.length).is_none() {
            rest.1.extend(&rest.0[0]);
        }
        Some((lines, rest.1))
    })
}

fn reads_all(steps: &[Step], has_cases: bool, lines: Lines<'_>) -> Option<()> {
    let count = if has_cases { lines[0][0].filter(|it| *it < lines.len() as i64)? } else { 1 };
    let rest = (0..count)
        .try_fold(&lines[usize::from(has_cases)..], |rest, _| Some(read(steps, rest)?.0))?;
    rest.is_empty().then_some(())
}

/// The steps that can come next, the likeliest first.
fn next_steps(rests: &[Rest<'_>]) -> Option<Vec<Step>> {
    let lines: Vec<_> = rests.iter().filter_map(|it| it.0.first()).collect();
    let sizes = || {
        (0..2).flat_map(|less| (0..rests[0].1.len()).map(move |at| Some((at, less)))).chain([None])
    };
    let width = lines.first()?.len();
    let step = |rows: Option<Size>, length: Option<Size>| {
        (length.is_some() || width <= WIDEST).then_some(())?;
        let is_a_word = |at: usize| lines.iter().any(|line| line.get(at) == Some(&None));
        let fields = (0..if length.is_some() { 1 } else { width }).map(is_a_word).collect();
        Some(Step { rows, length, fields })
            .filter(|it| rests.iter().all(|rest| it.after(rest).is_some()))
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
    let tokens = |sample: &Sample| {
        let text = crate::format::verbatim(&sample.input);
        let lines = text.lines().map(|it| Vec::from_iter(it.split_whitespace().map(number)));
        lines.filter(|it| !it.is_empty()).collect()
    };
    let all: Vec<Vec<_>> = samples.iter().filter(fits).map(tokens).collect();
    let has_a_count = all.iter().all(|it| it.first().is_some_and(|line| line.len() == 1));

    let mut queue: Vec<(Vec<Step>, bool)> = vec![(Vec::new(), false)];
    queue.extend(has_a_count.then_some((Vec::new(), true)));
    let mut at = 0;
    while queue.len() < MOST_TRIES {
        let (steps, has_cases) = queue.get(at).filter(|it| it.0.len() < MOST_STEPS)?.clone();
        let rests = all.iter().map(|it| read(&steps, &it[usize::from(has_cases)..]));
        for step in next_steps(&rests.collect::<Option<Vec<_>>>()?).unwrap_or_default() {
            let longer = [&steps[..], &[step]].concat();
            // Rows of one kind are a `repeat` sooner than they are test cases.
            let is_worth_cases = !has_cases || longer.len() > 1;
            if is_worth_cases && all.iter().all(|it| reads_all(&longer, has_cases, it).is_some()) {
                return Some(whole(nodes(&longer), has_cases));
            }
            queue.push((longer, has_cases));
        }
        at += 1;
    }
    None
}

/// The layout, and its count of test cases.
fn whole(body: Vec<Node>, has_cases: bool) -> (Vec<Node>, Option<String>) {
    let count = Node::Line(vec![Node::Item(Item { stem: "T".to_owned(), ..Item::default() })]);
    if has_cases {
        (vec![count, Node::repeat("T", body)], Some("T".to_owned()))
    } else {
        (body, None)
    }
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
