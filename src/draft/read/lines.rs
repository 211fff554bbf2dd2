//! Builds the layout, from blocks or from what sentences say of one line after another.

use std::mem::take;

use super::layout::{INDEX, Item, Node, Run, change_items, items, items_in, rows, split};
use super::phrases::Kind;
use crate::draft::text::prose::SIGNS;
use crate::draft::text::statement::{Part, Statement};

/// Names for what a statement leaves unnamed.
const SPARE_NUMBERS: &str = "abcdefgxyz";
const SPARE_WORDS: &str = "stuvwxyz";

/// How many lines have been announced and are still empty, and by which sentence.
type Due = Option<(String, usize)>;

#[derive(Default)]
pub(crate) struct Lines {
    pub(crate) nodes: Vec<Node>,
    /// The count of test cases.
    pub(crate) cases: Option<String>,
    /// Where the lines of a case start among the nodes, until they are put in their run.
    case_start: Option<usize>,
    /// Then the sentences only explain these.
    pub(crate) has_blocks: bool,
    pub(crate) sentence: usize,
    pub(crate) moment: usize,
    due: Due,
    noun: Option<Noun>,
    /// How things stood before numbers without names, which a later sentence may yet give.
    before_the_unnamed: Option<(Vec<Node>, Due)>,
    /// The sentences that announced more than was then said, such as lines that stay empty.
    unfinished: Vec<usize>,
}

/// Something on a line, as far as it has been described.
#[derive(Clone, Default)]
struct Noun {
    kind: Kind,
    count: Option<String>,
    names: Vec<Node>,
    moment: usize,
}

impl Noun {
    /// Whether it has no names, or fewer than its count.
    fn is_short(&self) -> bool {
        let count = self.count.as_ref().and_then(|it| it.parse().ok()).unwrap_or(1);
        self.names.len() < count && !self.names.iter().any(|it| matches!(it, Node::Run(_)))
    }
}

impl Lines {
    pub(crate) fn new(statement: &Statement) -> Self {
        let is_a_block = |part: &Part| matches!(part, Part::Layout(block) if rows(block).is_some());
        Self { has_blocks: statement.parts.iter().any(|it| is_a_block(&it.1)), ..Self::default() }
    }

    /// The first block is the input. Any other is a test case, or stands for the `query_i` of the first.
    pub(crate) fn block(&mut self, block: &str) -> bool {
        let Some(mut rows) = rows(block) else { return false };
        change_items(&mut rows, &|it| it.sentence = self.sentence);
        let is_a_form =
            |row: &Node| matches!(row, Node::Line(it) if matches!(it[0], Node::Fixed(_)));
        let lines = self.nodes.len();
        match stand_in(&mut self.nodes) {
            _ if lines == 0 => self.nodes = rows,
            Some(run) if rows.iter().all(is_a_form) => match &mut run.body[..] {
                [Node::Forms(forms)] => forms.extend(rows),
                _ => run.body = vec![Node::Forms(rows)],
            },
            Some(Run { last, body, .. }) if !matches!(body[..], [Node::Forms(_)]) => {
                let is_a_case = regex!("(?i)case|test").is_match(&items_in(body)[0].stem);
                self.cases = is_a_case.then(|| last.clone());
                *body = rows;
            }
            None if let (Some(count), 1) = (&self.cases, lines) => {
                self.nodes.push(Node::repeat(count, rows))
            }
            _ => return false,
        }
        true
    }

    /// Gives the sentences that are left unfinished.
    pub(crate) fn finish(&mut self) -> Vec<usize> {
        self.start("1");
        if let Some((count, start)) = self.cases.as_ref().zip(self.case_start) {
            let body = self.nodes.split_off(start);
            self.nodes.extend((!body.is_empty()).then(|| Node::repeat(count, body)));
        }
        take(&mut self.unfinished)
    }

    /// Unless their count is said, it is the first number.
    pub(crate) fn cases(&mut self, count: Option<String>) {
        let count = count.or(self.items().first().map(|it| it.spelled()));
        if self.cases.is_none() && count.is_some() && (self.has_blocks || self.nodes.len() == 1) {
            (self.cases, self.case_start) = (count, (!self.has_blocks).then_some(1));
        }
    }

    /// So many new lines are to come. "A case has two lines" needs nothing more.
    pub(crate) fn start(&mut self, count: &str) {
        let are_the_cases = self.is_a_case_due() && self.cases.as_deref() == Some(count);
        let count = if are_the_cases { "1" } else { count };
        let earlier = self.due.replace((count.to_owned(), self.sentence));
        let is_lost = |it: &(String, usize)| it.0.parse::<u8>().is_err() && !self.nodes.is_empty();
        self.unfinished.extend(earlier.filter(is_lost).map(|it| it.1));
        self.before_the_unnamed = None;
    }

    fn is_a_case_due(&self) -> bool {
        self.case_start == Some(self.nodes.len())
    }

    /// Whether there are lines of which "each" can be said.
    pub(crate) fn each(&mut self) -> bool {
        if let Some(earlier) = self.before_the_unnamed.take() {
            (self.nodes, self.due) = earlier;
        }
        if self.due.is_none() && self.is_a_case_due() {
            self.start("1");
        }
        self.due.is_some()
    }

    /// Whether the noun at hand has no names; or, unless a gloss has begun, the line has nothing.
    pub(crate) fn lacks_names(&self, is_in_a_gloss: bool) -> bool {
        self.noun.as_ref().map_or(self.due.is_some() && !is_in_a_gloss, Noun::is_short)
    }

    fn line(&mut self) -> Option<&mut Vec<Node>> {
        self.nodes.extend(self.due.take().map(|(count, _)| match &*count {
            "1" => Node::Line(Vec::new()),
            _ => Node::repeat(&count, vec![Node::Line(Vec::new())]),
        }));
        let mut node = self.nodes.last_mut()?;
        while !matches!(node, Node::Line(_)) {
            node = node.children().last_mut()?;
        }
        if let Node::Line(fields) = node { Some(fields) } else { None }
    }

    fn items(&self) -> Vec<&Item> {
        [items_in(&self.nodes), items_in(self.noun.as_ref().map_or(&[], |it| &it.names))].concat()
    }

    fn has(&self, stem: &str) -> bool {
        self.items().iter().any(|it| it.stem == stem)
    }

    /// Whether these names are neither an index, nor some that this sentence has brought in.
    pub(crate) fn are_new(&self, list: &str) -> bool {
        let Some(nodes) = items(list) else { return false };
        let mut own = self.items();
        own.retain(|it| it.sentence == self.sentence);
        let is_new = |item: &&Item| {
            let is_alike = |it: &Item| {
                it.subscripts == item.subscripts || it.subscripts.contains(&INDEX.into())
            };
            let is_an_index = self.noun.is_none() && ["i", "j"].contains(&&*item.spelled());
            !is_an_index && !own.iter().any(|it| it.stem == item.stem && is_alike(it))
        };
        !nodes.iter().any(|it| matches!(it, Node::Fixed(_))) && items_in(&nodes).iter().all(is_new)
    }

    /// Whether a noun is a new one. "The string" may also follow its name, as in "s — a string".
    pub(crate) fn wants_another(&mut self, kind: Kind, count: Option<&str>) -> bool {
        let Some(noun) = &mut self.noun else { return true };
        if kind == Kind::Word
            && count == Some("1")
            && noun.count.is_none()
            && noun.kind == Kind::Number
            && noun.names.len() == 1
        {
            noun.kind = kind;
            return false;
        }
        count.is_some() || !noun.names.is_empty() && noun.kind != Kind::Word
    }

    pub(crate) fn is_at_a_word(&self) -> bool {
        self.noun.as_ref().is_some_and(|it| it.kind == Kind::Word)
    }

    pub(crate) fn announce(&mut self, kind: Kind, count: Option<String>) {
        self.noun = Some(Noun { kind, count, names: Vec::new(), moment: self.moment });
    }

    /// Says whether a list is at hand to have this length.
    pub(crate) fn lengthen(&mut self, length: &str) -> bool {
        let list = self.noun.as_mut().filter(|it| it.kind == Kind::List);
        list.map(|it| it.count = Some(length.to_owned())).is_some()
    }

    /// Gives the noun at hand these names, if they are new. They come back as subjects.
    pub(crate) fn name(&mut self, list: &str) -> Option<Vec<String>> {
        let list = list.trim_matches(['(', ')']);
        let is_known = self.items().iter().any(|it| it.stem == list && it.subscripts.is_empty());
        if self.noun.is_none() && is_known && self.due.is_some() {
            // As in "n heights".
            self.announce(Kind::Number, Some(list.to_owned()));
            return Some(Vec::new());
        }
        let mut names = items(list).filter(|_| self.are_new(list))?;
        if self.noun.as_ref().is_none_or(|it| !it.is_short()) {
            self.close();
            self.announce(Kind::Number, None);
        }
        // The letters of `s_1 s_2 … s_n` are one word.
        if let ([Node::Run(run)], Some(Noun { kind: Kind::Word, count, .. })) =
            (&names[..], &self.noun)
            && count.as_ref() != Some(&run.last)
        {
            names = run.body.clone();
            change_items(&mut names, &|it| it.subscripts.retain(|it| it != INDEX));
        }
        change_items(&mut names, &|it| it.sentence = self.sentence);
        let subjects = items_in(&names).iter().map(|it| it.spelled()).collect();
        self.noun.as_mut()?.names.extend(names);
        Some(subjects)
    }

    /// Gives a noun without names the new ones of a formula.
    pub(crate) fn name_from(&mut self, formula: &str) -> Option<Vec<String>> {
        self.noun
            .as_ref()
            .filter(|it| it.names.is_empty() && it.kind != Kind::Word && !formula.contains('@'))?;
        let is_new =
            |term: &&str| *term == "…" || Item::named(term).is_some_and(|it| !self.has(&it.stem));
        let mut terms: Vec<&str> =
            formula.split(SIGNS).flat_map(|it| split(it, &[','])).filter(is_new).collect();
        terms.dedup();
        self.name(&Some(terms.join(",")).filter(|it| !it.is_empty())?)
    }

    /// Puts the noun at hand on its line. If it had no name, gives the one that it has now.
    pub(crate) fn close(&mut self) -> Option<Vec<String>> {
        let Noun { kind, mut count, mut names, moment } = self.noun.take()?;
        let (is_word, mut spare) = (kind == Kind::Word, None);
        if names.is_empty() {
            // "The numbers" and "an array" only speak of something.
            let is_counted = count.as_ref().is_some_and(|it| kind == Kind::Number || it != "1");
            (is_word || is_counted).then_some(())?;
            self.before_the_unnamed = (!is_word).then(|| (self.nodes.clone(), self.due.clone()));
            let letters = if is_word { SPARE_WORDS } else { SPARE_NUMBERS };
            let free = letters.chars().map(String::from).filter(|it| !self.has(it));
            let few = count.take_if(|it| matches!(&**it, "2" | "3")).and_then(|it| it.parse().ok());
            let stems: Vec<String> = free.take(few.unwrap_or(1)).collect();
            names.extend(stems.iter().filter_map(|it| Item::named(it)).map(Node::Item));
            spare = Some(stems);
        }
        // "n integers a_0, …, a_n" contradicts itself.
        if let [Node::Run(run)] = &names[..]
            && run.first != "1"
            && count.as_ref() == Some(&run.last)
        {
            self.unfinished.push(self.sentence);
        }
        // A list whose length is not said has the usual one, or else the samples will object.
        let usual = ["n", "N"].into_iter().find(|it| kind == Kind::List && self.has(it));
        if let ([Node::Item(_)], Some(count)) =
            (&names[..], count.as_deref().filter(|it| *it != "1").or(usual))
        {
            names = vec![Node::repeat(count, names)];
        }
        let sentence = self.sentence;
        change_items(&mut names, &|it| *it = Item { is_word, sentence, moment, ..take(it) });
        // "The next three lines contain the strings a, b and c."
        if is_word
            && self.due.take_if(|it| names.len() > 1 && it.0 == names.len().to_string()).is_some()
        {
            self.nodes.extend(names.into_iter().map(|it| Node::Line(vec![it])));
            return spare;
        }
        self.line()?.extend(names);
        spare
    }

    /// One more form that the lines at hand may have, such as `1 a b`.
    pub(crate) fn form(&mut self, text: &str) -> Option<()> {
        let (first, rest) = text.split_once(' ')?;
        let mut fields = items(&rest.replace(' ', ","))?;
        change_items(&mut fields, &|it| (it.sentence, it.moment) = (self.sentence, self.moment));
        // One without a field is only an example.
        (!items_in(&fields).is_empty()).then_some(())?;
        fields.insert(0, Node::Fixed(first.to_owned()));
        self.noun = None;
        if self.each() {
            let (count, _) = self.due.take()?;
            self.nodes.push(Node::repeat(&count, vec![Node::Forms(Vec::new())]));
        }
        let [Node::Forms(forms)] = self.nodes.last_mut()?.children() else { return None };
        forms.push(Node::Line(fields));
        Some(())
    }

    /// What "each character" is said of: the words of the latest sentence that has any.
    pub(crate) fn last_words(&self) -> Vec<String> {
        let mut words = self.items();
        words.retain(|it| it.is_word);
        let latest = words.last().map(|it| it.sentence);
        words.iter().filter(|it| Some(it.sentence) == latest).map(|it| it.spelled()).collect()
    }
}

/// The run whose lines are a name for something that a later block shows.
fn stand_in(nodes: &mut [Node]) -> Option<&mut Run> {
    let is_one = |run: &Run| match &run.body[..] {
        [Node::Line(fields)] => {
            matches!(&fields[..], [Node::Item(it)] if regex!("(?i)query|case|test|^op|event").is_match(&it.stem))
        }
        [Node::Forms(_)] => true,
        _ => false,
    };
    nodes.iter_mut().find_map(|node| {
        let Node::Run(run) = node else { return None };
        if is_one(run) { Some(run) } else { stand_in(&mut run.body) }
    })
}
