//! What the story says of the input, where the section on that is silent.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::draft::read::claims::{Claim, Fact, Relation, Trait};
use crate::draft::read::layout::{Item, Node, items_in};
use crate::draft::read::letters::letters;
use crate::draft::read::lexicon::compiled;
use crate::draft::read::phrases::{DOUBTS, IN_PASSING, PROMISES};
use crate::draft::text::statement::{Section, Statement};

const SECTIONS: [Section; 2] = [Section::Story, Section::Input];

/// The promises and the doubts, each with the first sentence that has it.
pub(crate) fn heard(statement: &Statement) -> [Vec<(&str, &'static Trait)>; 2] {
    static TABLES: LazyLock<[Vec<(Regex, &Trait)>; 2]> = LazyLock::new(|| {
        [PROMISES, DOUBTS].map(|all| all.iter().map(|it| (compiled("", it.0), &it.1)).collect())
    });
    let first = |(phrase, own): &(Regex, _)| {
        Some((statement.sentences(&SECTIONS).find(|it| phrase.is_match(it))?, *own))
    };
    let [promises, mut doubts] =
        TABLES.each_ref().map(|it| Vec::from_iter(it.iter().filter_map(first)));
    doubts.retain(|it| !regex!(r"(?i)\b(task|check|determine|whether|if)\b").is_match(it.0));
    [promises, doubts]
}

/// Whether `|S|` is a length: a sentence speaks of strings and of S, or it `has_a_floor` and none
/// speaks of numbers.
pub(crate) fn may_be_a_word(statement: &Statement, stem: &str, has_a_floor: bool) -> bool {
    let all = || statement.sentences(&[Section::Story, Section::Input, Section::Constraints]);
    let has_it = |text: &str| regex!(r"[$,](\w+)").captures_iter(text).any(|it| &it[1] == stem);
    all().any(|it| regex!(r"(?i)\b(string|word)s?\b|串").is_match(it) && has_it(it))
        || has_a_floor && !all().any(|it| regex!("(?i)integer|number|数").is_match(it))
}

pub(crate) fn is_directed(statement: &Statement) -> bool {
    let says = |sections: &[Section], pattern: &Regex| {
        statement.sentences(sections).any(|it| pattern.is_match(it))
    };
    let both = &[Section::Story, Section::Input, Section::Constraints];
    let has_arrows = says(both, regex!(r"(?i)\bdirected|one-way|unidirectional|有向|单向"))
        || says(&[Section::Input], regex!(r"from \w+ \$[^$]*\$ to"));
    has_arrows
        && !says(
            both,
            regex!(r"(?i)undirected|bi-?directional|two-way|(both|either) direction|无向|双向"),
        )
}

/// They belong to no sentence, so none is open for their sake. The samples still judge them.
pub(crate) fn facts(statement: &Statement, nodes: &[Node], known: &[Fact]) -> Vec<Fact> {
    static PHRASES: LazyLock<[Regex; 4]> = LazyLock::new(|| IN_PASSING.map(|it| compiled("", it)));
    let [length, alphabet, binary, permutation] = PHRASES.each_ref().map(|phrase| {
        let found = statement.sentences(&SECTIONS).find_map(|it| phrase.captures(it))?;
        Some(found.get(2).or(found.get(3)).map_or("", |it| it.as_str()))
    });
    let mut words = items_in(nodes);
    words.retain(|it| it.is_word);
    let mut all = Vec::new();
    for word in &words {
        let is_said =
            |function| known.iter().any(|it| it.claim.says(&format!("{function}({}", word.stem)));
        let has_a_length = is_said("len") || is_said("abs");
        if let Some(length) = length.filter(|_| words.len() == 1 && !has_a_length) {
            let relation =
                Relation(format!("len({})", word.spelled()), '=', length.replace('$', ""));
            all.push(Claim::Any(vec![relation]));
        }
        let letters = alphabet.and_then(letters).or(binary.map(|_| "01".to_owned()));
        all.extend(letters.map(|it| Claim::Has(vec![word.spelled()], Trait::Explained(it))));
    }
    let has_an_order = known
        .iter()
        .any(|it| matches!(it.claim, Claim::Has(_, Trait::Order(_) | Trait::Permutation)));
    for (list, length) in
        lists(nodes).into_iter().filter(|_| permutation.is_some() && !has_an_order)
    {
        let is_own = |side: &str| Item::named(side).is_some_and(|it| it.stem == list.stem);
        let leaves_room = |fact: &Fact| match &fact.claim {
            Claim::Any(all) => all.iter().all(|Relation(low, _, high)| {
                (!is_own(low) || high == length) && (!is_own(high) || low == "1")
            }),
            Claim::Has(..) => true,
        };
        if known.iter().all(leaves_room) {
            all.push(Claim::Has(vec![list.spelled()], Trait::Permutation));
        }
    }
    let fact = |claim| Fact { claim, sentence: usize::MAX, moment: None, is_over_all: None };
    all.into_iter().map(fact).collect()
}

/// Those of numbers, each with its length.
fn lists(nodes: &[Node]) -> Vec<(&Item, &str)> {
    let mut all = Vec::new();
    for node in nodes {
        match node {
            Node::Run(run) if let [Node::Item(item)] = &run.body[..] => {
                all.extend((run.first == "1" && !item.is_word).then_some((item, &*run.last)));
            }
            Node::Run(run) => all.extend(lists(&run.body)),
            Node::Line(body) => all.extend(lists(body)),
            _ => {}
        }
    }
    all
}
