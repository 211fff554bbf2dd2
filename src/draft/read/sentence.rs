//! Reads one sentence, phrase by phrase.

use regex_lite::Captures;

use super::Reading;
use super::claims::{Claim, Fact, Relation, Trait, claims, subjects};
use super::layout::Item;
use super::letters::{count, letters};
use super::lexicon;
use super::phrases::{Act, Kind};
use crate::draft::text::prose::SIGNS;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// New names are fields of the line at hand.
    Listing,
    /// Every word must be understood.
    Strict,
    /// Within brackets, where a gloss starts at any word that is not, until a subject is named.
    Aside,
    Gloss,
}

pub(super) struct Sentence<'a> {
    reading: &'a mut Reading,
    is_on_the_layout: bool,
    has_listed: bool,
    has_a_gloss: bool,
    mode: Mode,
    /// The mode and the subject before each open bracket.
    outer: Vec<(Mode, Vec<String>)>,
    subject: Vec<String>,
    /// Whether the subject still waits for what is said of it, so that another may join it.
    is_waiting: bool,
    claims: Vec<(Claim, usize)>,
    /// How many of those there were when the last promise began.
    promised_at: Option<usize>,
    is_over_all: Option<bool>,
}

impl<'a> Sentence<'a> {
    pub(super) fn new(reading: &'a mut Reading, is_in_the_input: bool) -> Self {
        let has_blocks = is_in_the_input && reading.lines.has_blocks;
        Self {
            reading,
            is_on_the_layout: is_in_the_input && !has_blocks,
            has_listed: false,
            has_a_gloss: false,
            mode: if has_blocks { Mode::Gloss } else { Mode::Strict },
            outer: Vec::new(),
            subject: Vec::new(),
            is_waiting: false,
            claims: Vec::new(),
            promised_at: None,
            is_over_all: None,
        }
    }

    /// Says whether all was understood. If not, only a sentence that lists fields keeps its facts.
    pub(super) fn read(mut self, text: &str) -> bool {
        let (mut rest, mut is_understood) = (text, true);
        let mut has_just_promised = false;
        while !rest.is_empty() {
            self.reading.lines.moment += 1;
            let earlier = self.claims.len();
            let (length, is_clear) = match lexicon::longest(rest, self.mode == Mode::Gloss) {
                Some((length, acts, pieces)) => {
                    let mut pieces = pieces.into_iter();
                    (length, acts.iter().all(|it| self.act(it, &mut pieces).is_some()))
                }
                None => {
                    // Unknown words may change a promise, as in "different from zero".
                    let goes_on = has_just_promised && regex!("^[A-Za-z]").is_match(rest);
                    let (length, is_harmless) = self.pass_over(rest);
                    (length, is_harmless && !goes_on)
                }
            };
            has_just_promised = self.claims[earlier..].iter().any(|it| it.0.is_a_promise())
                || has_just_promised && rest.starts_with("of ");
            is_understood &= is_clear;
            rest = rest[length..].trim_start();
        }
        self.close();
        is_understood &= !self.is_cut_short() && !lexicon::has_a_strange_formula(text);

        let (sentence, is_over_all, mut facts) =
            (self.reading.lines.sentence, self.is_over_all, Vec::new());
        for (claim, moment) in std::mem::take(&mut self.claims) {
            let (all, moment) = (self.expanded(claim), self.is_on_the_layout.then_some(moment));
            is_understood &= all.is_some();
            facts.extend(all.into_iter().flatten().map(|claim| Fact {
                claim,
                sentence,
                moment,
                is_over_all,
            }));
        }
        if is_understood || self.has_listed {
            self.reading.facts.extend(facts);
        }
        is_understood
    }

    /// Whether a promise or a sum has a subject, of which nothing was said.
    fn is_cut_short(&self) -> bool {
        let is_unkept = self.promised_at == Some(self.claims.len());
        self.subject.iter().any(|it| is_unkept || self.is_waiting && it.starts_with("sum("))
    }

    /// A formula is taken apart only now that its subject is known.
    fn expanded(&self, claim: Claim) -> Option<Vec<Claim>> {
        let Claim::Has(subject, Trait::Meets(formula)) = claim else { return Some(vec![claim]) };
        if !formula.contains('@') {
            return claims(&formula);
        }
        let subject = if subject.is_empty() { self.reading.lines.last_words() } else { subject };
        let each: Vec<_> =
            subject.iter().map(|it| claims(&formula.replace('@', it))).collect::<Option<_>>()?;
        (!each.is_empty()).then(|| each.concat())
    }

    /// Takes a bracket, or a word that starts no phrase. Says how long it is, and whether it is harmless.
    fn pass_over(&mut self, text: &str) -> (usize, bool) {
        let token = regex!(r"^(?s:\$[^$]*\$|`[^`]*`|[A-Za-z][A-Za-z'-]*|.)").find(text);
        let token = token.map_or(text, |it| it.as_str());
        let starts_a_relation = |text: &str| regex!(r"^ ?\(\$[^$]*[≤≥<>=≠∈]").is_match(text);
        if token == "(" {
            self.outer.push((self.mode, self.subject.clone()));
            if self.mode != Mode::Gloss || starts_a_relation(text) {
                self.mode = Mode::Aside;
            }
            return (1, true);
        } else if token == ")" {
            (self.mode, self.subject) = self.outer.pop().unwrap_or((self.mode, Vec::new()));
            return (1, true);
        } else if self.mode == Mode::Strict {
            return (token.len(), false);
        }

        // A field may also be brought in by its meaning, as in "the length n (1≤n≤9)".
        let lines = &self.reading.lines;
        if let Some(names) = lexicon::names(text).filter(|_| self.has_listed)
            && (lines.lacks_names(self.has_a_gloss) || starts_a_relation(&text[names.len()..]))
            && lines.are_new(&listed(names))
        {
            self.mode = Mode::Listing;
            return (names.len(), self.names(names).is_some());
        }
        let takes_back = self.mode != Mode::Gloss && lexicon::takes_back(token);
        let qualifies = self.mode == Mode::Listing && lexicon::qualifies(text);
        // Below a layout, "if c=1" only explains it.
        let compares = token.starts_with('$')
            && token.contains(SIGNS)
            && (self.is_on_the_layout || !token.contains('='));
        self.mode = Mode::Gloss;
        (token.len(), !(takes_back || qualifies || compares || lexicon::is_an_alarm(text)))
    }

    fn act(&mut self, act: &Act, pieces: &mut dyn Iterator<Item = &str>) -> Option<()> {
        let mut take = || pieces.next().unwrap_or_default();
        let is_listing = self.mode == Mode::Listing;
        match act {
            Act::Line | Act::Lines | Act::EachLine if !self.is_on_the_layout => {}
            Act::Line | Act::Lines | Act::EachLine => {
                self.close();
                let lines = &mut self.reading.lines;
                let goes_on = !matches!(act, Act::EachLine) || lines.each();
                if !matches!(act, Act::EachLine) {
                    lines.start(count(take()).as_deref().unwrap_or("1"));
                }
                self.mode = if goes_on { Mode::Listing } else { Mode::Gloss };
                self.has_listed |= goes_on;
            }
            Act::Cases => {
                self.close();
                self.reading.lines.cases(count(take()));
            }
            Act::Noun(kind) => {
                let (count, adjectives) = (count(take()), take());
                self.noun(*kind, count);
                if *kind == Kind::Word && !is_listing {
                    self.say(Trait::Word);
                }
                for act in adjectives.split([' ', ',']).flat_map(lexicon::adjective) {
                    self.act(act, &mut std::iter::empty())?;
                }
            }
            Act::Names => self.names(take())?,
            Act::Form if self.is_on_the_layout => {
                self.reading.lines.form(take().trim_matches('`'))?
            }
            Act::Form => {}
            Act::About(form) => self.turn_to(form),
            Act::Says(form) => {
                let fill = |_: &Captures<'_>| take().replace('$', "");
                let formula = regex!("#").replace_all(form, fill).into_owned();
                // In "an integer (1≤n≤9)", only the formula names it.
                if let Some(names) = self.reading.lines.name_from(&formula) {
                    self.address(names);
                }
                self.say(Trait::Meets(formula));
            }
            Act::Is(own) => self.say(own.clone()),
            Act::Length => self.length(count(take())?),
            Act::Letters => self.say(Trait::Alphabet(letters(take()).filter(|it| it.len() > 1)?)),
            Act::MayHold => {
                letters(take()).into_iter().for_each(|it| self.say(Trait::Explained(it)))
            }
            Act::Among => {
                let values = regex!(r"`[^`]+`|-?\d+").find_iter(take());
                self.say(Trait::OneOf(values.map(|it| it.as_str().replace('`', "")).collect()));
            }
            Act::Holds(sign) => {
                let times = count(take())?;
                letters(take())?
                    .chars()
                    .for_each(|it| self.say(Trait::Count(it.into(), *sign, times.clone())));
            }
            Act::Likewise => {
                let Claim::Any(earlier) = &self.reading.facts.last()?.claim else { return None };
                let [Relation(whole, '≤', cap)] = &earlier[..] else { return None };
                let formula = whole.starts_with("sum(").then(|| format!("sum(@)≤{cap}"))?;
                self.is_over_all = self.reading.facts.last()?.is_over_all;
                self.say(Trait::Meets(formula));
            }
            Act::IsOverAll(is_so) => {
                return (self.is_over_all.replace(*is_so) != Some(!is_so)).then_some(());
            }
            Act::Promise => self.promised_at = Some(self.claims.len()),
            Act::Gloss => (self.mode, self.has_a_gloss) = (Mode::Gloss, true),
        }
        Some(())
    }

    /// Makes this formula of each subject the subject, where it is not that already.
    fn turn_to(&mut self, form: &str) {
        if self.subject.is_empty() {
            self.subject = self.reading.lines.last_words();
        } else if form == "sum(@)" && !self.is_waiting {
            self.subject = vec![self.subject.join(",")];
        }
        let function = form.split_inclusive('(').next().unwrap_or(form);
        for subject in self.subject.iter_mut().filter(|it| !it.starts_with(function)) {
            *subject = form.replace('@', subject);
        }
        self.is_waiting = true;
    }

    fn say(&mut self, own: Trait) {
        self.claims.push((Claim::Has(self.subject.clone(), own), self.reading.lines.moment));
        self.is_waiting = false;
    }

    fn noun(&mut self, kind: Kind, count: Option<String>) {
        // The section may start with "Two integers".
        if self.is_on_the_layout
            && self.mode == Mode::Strict
            && self.outer.is_empty()
            && count.is_some()
            && self.reading.lines.nodes.is_empty()
        {
            self.act(&Act::Line, &mut std::iter::empty());
        }
        if self.mode == Mode::Listing && self.reading.lines.wants_another(kind, count.as_deref()) {
            self.close();
            self.subject.clear();
            self.reading.lines.announce(kind, count);
        }
    }

    fn length(&mut self, length: String) {
        if self.mode == Mode::Listing && self.reading.lines.lengthen(&length) {
            return;
        } else if !self.reading.lines.is_at_a_word() {
            self.noun(Kind::Word, Some("1".to_owned()));
        }
        self.say(Trait::Meets(format!("len(@)={length}")));
    }

    fn names(&mut self, phrase: &str) -> Option<()> {
        let (list, mut ranges) = (listed(phrase), Vec::new());
        if list.is_empty() || list.parse::<i64>().is_ok() {
            let is_aside = matches!(self.mode, Mode::Aside | Mode::Gloss);
            return (list.is_empty() || is_aside).then_some(());
        }
        let declared =
            (self.mode == Mode::Listing).then(|| self.reading.lines.name(&list)).flatten();
        let names = declared.or_else(|| subjects(&list, &mut ranges))?;
        self.claims.extend(ranges.into_iter().map(|it| (it, self.reading.lines.moment)));
        self.address(names);
        if self.mode == Mode::Aside {
            self.mode = Mode::Strict;
        }
        Some(())
    }

    /// Makes these the subject, also of what was said before they came.
    fn address(&mut self, names: Vec<String>) {
        for (claim, _) in &mut self.claims {
            if let Claim::Has(subject, _) = claim
                && subject.is_empty()
            {
                subject.clone_from(&names);
            }
        }
        self.subject.retain(|it| self.is_waiting && Item::named(it).is_none());
        self.subject.extend(names);
    }

    /// Ends the noun at hand, which gets a name of ours if it has none.
    fn close(&mut self) {
        if let Some(names) = self.reading.lines.close() {
            self.address(names);
        }
    }
}

/// The formulas of a phrase, as one list.
fn listed(phrase: &str) -> String {
    let parts = regex!(r"\$[^$]*\$|…").find_iter(phrase).map(|it| it.as_str().trim_matches('$'));
    parts.collect::<Vec<_>>().join(",")
}
