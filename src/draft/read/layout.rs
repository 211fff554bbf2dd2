//! The order of things in an input, and how it is read from `A_1 A_2 … A_N` and from rows around `⋮`.

use regex_lite::Captures;

use crate::draft::text::tex;

/// The subscript that runs through a [`Run`]. No statement has this letter.
pub(crate) const INDEX: &str = "ι";

/// The most items or rows that repeat together, and the most in one row or layout.
const LONGEST_PERIOD: usize = 8;
const MOST_NODES: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Node {
    Item(Item),
    Fixed(String),
    Dots,
    Line(Vec<Node>),
    /// Within a line or of lines.
    Run(Run),
    /// Lines, of which any one may come.
    Forms(Vec<Node>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Item {
    pub(crate) stem: String,
    pub(crate) subscripts: Vec<String>,
    pub(crate) is_word: bool,
    /// The sentence that brings it in, and the number of that phrase in the statement.
    pub(crate) sentence: usize,
    pub(crate) moment: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) first: String,
    pub(crate) last: String,
    pub(crate) body: Vec<Node>,
}

impl Item {
    pub(crate) fn named(text: &str) -> Option<Self> {
        let found = regex!(r"^([A-Za-z][A-Za-z0-9]*)(?:\[(.*)\])?$").captures(text)?;
        let subscripts = found.get(2).map(|it| it.as_str().split("][").map(String::from).collect());
        Some(Self {
            stem: found[1].to_owned(),
            subscripts: subscripts.unwrap_or_default(),
            ..Self::default()
        })
    }

    pub(crate) fn spelled(&self) -> String {
        self.subscripts.iter().fold(self.stem.clone(), |text, it| format!("{text}[{it}]"))
    }
}

impl Node {
    pub(crate) fn repeat(count: &str, body: Vec<Self>) -> Self {
        Self::Run(Run { first: "1".to_owned(), last: count.to_owned(), body })
    }

    pub(crate) fn children(&mut self) -> &mut [Self] {
        match self {
            Self::Line(body) | Self::Forms(body) | Self::Run(Run { body, .. }) => body,
            _ => &mut [],
        }
    }

    fn first_item(&self) -> Option<&Item> {
        items_in(std::slice::from_ref(self)).into_iter().next()
    }

    /// The same for any round, if the subscript at this `position` counts the rounds.
    fn generalised(mut self, position: usize, round: &str) -> Self {
        match &mut self {
            Self::Item(item) => {
                let own = item.subscripts.get_mut(position).filter(|it| *it == round);
                own.into_iter().for_each(|it| *it = INDEX.to_owned());
            }
            Self::Run(run) => {
                run.last = run.last.replace(&format!("[{round}]"), &format!("[{INDEX}]"))
            }
            _ => {}
        }
        for child in self.children() {
            *child = child.clone().generalised(position, round);
        }
        self
    }
}

pub(crate) fn items_in(nodes: &[Node]) -> Vec<&Item> {
    let mut all = Vec::new();
    for node in nodes {
        match node {
            Node::Item(item) => all.push(item),
            Node::Line(body) | Node::Forms(body) | Node::Run(Run { body, .. }) => {
                all.extend(items_in(body))
            }
            _ => {}
        }
    }
    all
}

pub(crate) fn change_items(nodes: &mut [Node], change: &dyn Fn(&mut Item)) {
    for node in nodes {
        match node {
            Node::Item(item) => change(item),
            _ => change_items(node.children(), change),
        }
    }
}

/// The parts of a formula that stand between these signs, outside any brackets.
pub(crate) fn split<'a>(formula: &'a str, signs: &[char]) -> Vec<&'a str> {
    let mut depth = 0;
    let is_a_cut = |it: char| {
        depth += i32::from("([{".contains(it)) - i32::from(")]}".contains(it));
        depth == 0 && signs.contains(&it)
    };
    formula.split(is_a_cut).filter(|it| !it.is_empty()).collect()
}

/// The things that a plain formula lists.
pub(crate) fn items(formula: &str) -> Option<Vec<Node>> {
    let node = |text: &str| match text {
        "…" => Some(Node::Dots),
        _ if text.parse::<i64>().is_ok() => Some(Node::Fixed(text.to_owned())),
        _ => Item::named(text).map(Node::Item),
    };
    folded(
        split(&formula.replace('…', ",…,"), &[',', '*'])
            .into_iter()
            .map(node)
            .collect::<Option<_>>()?,
    )
}

/// The lines of a layout as AtCoder prints it.
pub(crate) fn rows(block: &str) -> Option<Vec<Node>> {
    let row =
        |line: &str| tex::plain(&tex::converted(&line.replace('$', " ")).replace(['$', '`'], " "));
    let rows: Vec<String> = block.lines().map(row).filter(|it| !it.is_empty()).collect();
    // `A_{11}` has two subscripts, and then so has `A_{HW}`.
    let has_pairs = |stem: &str| rows.iter().any(|it| it.contains(&format!("{stem}[11]")));
    let parted = |found: &Captures<'_>| {
        let (stem, row, rest) = (&found[1], &found[2], &found[3]);
        if has_pairs(stem) { format!("{stem}[{row}][{rest}") } else { found[0].to_owned() }
    };
    let node = |row: &String| {
        if !row.contains(char::is_alphanumeric) {
            return row.contains(['…', ':', '.']).then_some(Node::Dots);
        }
        items(&regex!(r"([A-Za-z])\[(\w)\*?(\w)").replace_all(row, parted)).map(Node::Line)
    };
    folded(rows.iter().map(node).collect::<Option<_>>()?)
}

/// With a run in the place of each row of dots and of what it continues. Inner runs come first.
fn folded(mut nodes: Vec<Node>) -> Option<Vec<Node>> {
    nodes.dedup_by(|next, last| *next == Node::Dots && *last == Node::Dots);
    while nodes.contains(&Node::Dots) && nodes.len() <= MOST_NODES {
        let dots = (0..nodes.len()).filter(|&at| nodes[at] == Node::Dots);
        let mut tries =
            (1..=LONGEST_PERIOD).flat_map(|period| dots.clone().map(move |at| (at, period)));
        let (span, run) = tries.find_map(|(at, period)| run_around(&nodes, at, period))?;
        nodes.splice(span, [Node::Run(run)]);
    }
    (1..=MOST_NODES).contains(&nodes.len()).then_some(nodes)
}

fn run_around(nodes: &[Node], dots: usize, period: usize) -> Option<(std::ops::Range<usize>, Run)> {
    let (mut start, mut end) = (dots.checked_sub(period)?, dots + 1);
    let (before, after) = (nodes[start].first_item()?, nodes.get(end)?.first_item()?);
    let position = before.subscripts.iter().zip(&after.subscripts).position(|(a, b)| a != b)?;
    let round = |at: usize| {
        let group = nodes.get(at..at + period).filter(|it| !it.contains(&Node::Dots))?;
        let round = group[0].first_item()?.subscripts.get(position)?;
        Some((
            round.clone(),
            Vec::from_iter(group.iter().map(|it| it.clone().generalised(position, round))),
        ))
    };
    let (mut first, body) = round(start)?;
    let alike = |at: usize| round(at).filter(|it| it.1 == body).map(|it| it.0);
    let mut last = alike(end)?;
    while let Some(earlier) = start.checked_sub(period).and_then(alike) {
        (first, start) = (earlier, start - period);
    }
    while let Some(later) = alike(end + period).filter(|it| *it != first) {
        (last, end) = (later, end + period);
    }
    Some((start..end + period, Run { first, last, body }))
}
