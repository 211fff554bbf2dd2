//! All that is known of an input: its layout, its fields with their facts, and what is open.

pub(crate) mod bounds;
pub(crate) mod fields;
mod graphs;
mod names;
mod relations;
mod story;
mod traits;

use std::collections::BTreeSet;

use regex_lite::{NoExpand, Regex};

use self::fields::{Field, Fields, Shape};
use self::traits::unwrapped;
use super::read::Reading;
use super::read::claims::{Claim, Fact, Relation, Trait};
use super::read::layout::{Node, items_in};
use super::text::statement::Statement;
use crate::format::tree::Piece;

pub(crate) struct Model {
    pub(crate) shapes: Vec<Shape>,
    pub(crate) fields: Fields,
    pub(crate) sentences: Vec<String>,
    pub(crate) open: BTreeSet<usize>,
    /// The sentences that have led to more than bounds, and so may ask for what cannot be drawn.
    pub(crate) demanding: BTreeSet<usize>,
}

impl Model {
    /// The sentences that are `set_aside` stay open.
    pub(crate) fn new(
        statement: &Statement,
        reading: &Reading,
        set_aside: &BTreeSet<usize>,
    ) -> Self {
        let (mut nodes, mut facts) = (reading.lines.nodes.clone(), reading.facts.clone());
        facts.retain(|it| !set_aside.contains(&it.sentence));
        mark_words(&mut nodes, &facts, statement);
        if set_aside.is_empty() {
            facts.extend(story::facts(statement, &nodes, &facts));
        }
        name_lengths(&nodes, &mut facts);
        let mut fields = Fields::default();
        let shapes = fields.survey(&nodes, &Field::default(), reading.lines.cases.as_deref());
        let open = reading.open.iter().chain(set_aside).chain(&fields.open).copied().collect();
        let mut model = Self {
            shapes,
            fields,
            sentences: reading.sentences.clone(),
            open,
            demanding: BTreeSet::new(),
        };

        let is_of_pairs = |it: &&Fact| matches!(&it.claim, Claim::Has(_, own) if own.is_of_pairs());
        let (of_pairs, others): (Vec<&Fact>, Vec<_>) = facts.iter().partition(is_of_pairs);
        others.chunk_by(|a, b| a.sentence == b.sentence).for_each(|it| model.learn(it));
        model.fields.settle_bounds();
        model.settle_pairs(statement, &of_pairs, set_aside.is_empty());
        model
    }

    /// Takes in all facts of one sentence.
    fn learn(&mut self, all: &[&Fact]) {
        let demands = |fields: &Fields| {
            let of = |it: &Field| {
                it.conditions.len()
                    + it.requirements.len()
                    + it.rules.len()
                    + it.trend.iter().count()
            };
            fields.all.iter().map(of).sum::<usize>()
        };
        let before = demands(&self.fields);
        for fact in all {
            let learnt = match &fact.claim {
                Claim::Any(relations) => self.fields.compare(relations, fact, all),
                Claim::Has(subjects, own) => self.fields.attribute(subjects, own, fact),
            };
            if learnt.is_none() {
                self.open.insert(fact.sentence);
            }
        }
        if demands(&self.fields) > before {
            self.demanding.insert(all[0].sentence);
        }
    }

    fn settle_pairs(&mut self, statement: &Statement, facts: &[&Fact], hears_promises: bool) {
        // Each pair, with a trait and the sentence that gives it.
        let mut said: Vec<(usize, &Trait, usize)> = Vec::new();
        for fact in facts {
            let Claim::Has(_, own) = &fact.claim else { continue };
            let pairs = self.fields.pairs_for(own, fact.moment);
            if pairs.is_empty() && !(*own == Trait::Tree && self.fields.has_earlier_parents()) {
                self.open.insert(fact.sentence);
            }
            said.extend(pairs.iter().map(|&at| (at, own, fact.sentence)));
        }
        let [promises, mut doubts] = story::heard(statement);
        for (text, own) in promises {
            let (pairs, sentence) = (self.fields.pairs_for(own, None), self.number(text));
            said.extend(pairs.iter().filter(|_| hears_promises).map(|&at| (at, own, sentence)));
            doubts.push((text, own));
        }
        for &(at, own, sentence) in &said {
            self.demanding.insert(sentence);
            if !self.fields[at].graph.contains(own) {
                self.fields[at].graph.push(own.clone());
            }
        }
        doubts.retain(|it| !self.agrees_with(it.1));
        for (text, _) in doubts {
            let sentence = self.number(text);
            self.open.insert(sentence);
        }

        let is_directed = story::is_directed(statement);
        for at in self.fields.numbers() {
            if !self.fields[at].graph.is_empty()
                && self.fields.settle_graph(at, is_directed).is_none()
            {
                self.open.extend(said.iter().filter(|it| it.0 == at).map(|it| it.2));
            }
            if self.fields.may_hide_a_tree(at) {
                self.open.insert(self.fields[at].item.sentence);
            }
        }
    }

    fn number(&mut self, sentence: &str) -> usize {
        self.sentences.iter().position(|it| it == sentence).unwrap_or_else(|| {
            self.sentences.push(sentence.to_owned());
            self.sentences.len() - 1
        })
    }

    /// Whether the draft keeps what the story seems to say, or has nothing that it could be about.
    fn agrees_with(&self, doubt: &Trait) -> bool {
        let fields = &self.fields;
        let is_ordered = |it: &Field| {
            it.trend.is_some() || it.rules.iter().any(|it| matches!(it, Piece::Rule { .. }))
        };
        match doubt {
            Trait::Unknown => false,
            Trait::Order(_) => {
                fields.all.iter().all(|it| it.depth() == 0) || fields.all.iter().any(is_ordered)
            }
            _ => fields.pairs_for(doubt, None).iter().all(|&at| fields.keeps(at, doubt)),
        }
    }
}

/// Whatever has letters is a word, and so is whatever has a length but is no list.
fn mark_words(nodes: &mut [Node], facts: &[Fact], statement: &Statement) {
    fn mark(node: &mut Node, words: &BTreeSet<String>, long: &BTreeSet<String>) {
        match node {
            Node::Item(it) => it.is_word |= words.contains(&it.stem) || long.contains(&it.stem),
            Node::Run(run) if matches!(run.body[..], [Node::Item(_)]) => {
                mark(&mut run.body[0], words, words)
            }
            _ => node.children().iter_mut().for_each(|it| mark(it, words, long)),
        }
    }
    let (mut words, mut long) = (BTreeSet::new(), BTreeSet::new());
    for fact in facts {
        match &fact.claim {
            Claim::Has(subjects, own) => {
                let is_spelled = match own {
                    Trait::OneOf(values) => values.iter().any(|it| it.parse::<i64>().is_err()),
                    _ => matches!(own, Trait::Word | Trait::Alphabet(_) | Trait::Count(..)),
                };
                let all = subjects.iter().filter_map(|it| unwrapped(it));
                words.extend(all.filter(|it| is_spelled || it.1).map(|it| it.0.stem));
            }
            Claim::Any(relations) => {
                for (side, has_a_floor) in
                    relations.iter().flat_map(|it| [(&it.0, it.1 == '='), (&it.2, true)])
                {
                    let measured = regex!(r"\b(len|abs)\((\w+)").captures_iter(side);
                    let lengths = measured.filter(|it| {
                        &it[1] == "len" || story::may_be_a_word(statement, &it[2], has_a_floor)
                    });
                    long.extend(lengths.map(|it| it[2].to_owned()));
                }
            }
        }
    }
    // A number may share its letter with a string that is known as one.
    for known in items_in(nodes).iter().filter(|it| it.is_word) {
        words.remove(&known.stem);
        long.remove(&known.stem);
    }
    nodes.iter_mut().for_each(|node| mark(node, &words, &long));
}

/// In "a string of length n", the input may have no n. Then that is a name for the length.
fn name_lengths(nodes: &[Node], facts: &mut Vec<Fact>) {
    let items = items_in(nodes);
    let alias = |fact: &Fact| {
        let Claim::Any(relations) = &fact.claim else { return None };
        let [only @ Relation(length, '=', name)] = &relations[..] else { return None };
        let is_a_name =
            regex!("^[A-Za-z]$").is_match(name) && items.iter().all(|it| it.stem != *name);
        (is_a_name && regex!(r"^(len|abs)\(\w+\)$").is_match(length)).then(|| only.clone())
    };
    while let Some((at, named)) =
        facts.iter().enumerate().find_map(|(at, it)| Some((at, alias(it)?)))
    {
        facts.remove(at);
        let Ok(name) = Regex::new(&format!(r"\b{}\b", named.2)) else { continue };
        for fact in facts.iter_mut() {
            let Claim::Any(relations) = &mut fact.claim else { continue };
            for side in relations.iter_mut().flat_map(|it| [&mut it.0, &mut it.2]) {
                *side = name.replace_all(side, NoExpand(&named.0)).into_owned();
            }
        }
    }
}
