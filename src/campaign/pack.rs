//! Giving a test pack answers that vary, and aiming it at the programs that it must fail.

use std::collections::BTreeMap;
use std::time::Duration;

use parking_lot::Mutex;

use super::{Campaign, Conclusion, Terms};
use crate::harness::learn::Learner;
use crate::harness::pack::{Pack, Test};
use crate::harness::{Halt, Observation, Purpose, Search, Tester, Warning, fingerprint};
use crate::problem::{Choices, Hints, Input, Recipe, Verdict};

/// How many cases a search for other answers has, and the most tests that it adds.
const VARYING_CASES: u64 = 1000;
const MOST_VARIED: usize = 16;

/// A tester that keeps inputs whose answer is not the `dull` one: a few of each length.
struct Collector<'a> {
    tester: &'a dyn Tester,
    dull: &'a str,
    /// By the logarithm of the length. Those with the lowest fingerprints stay, whichever came first.
    kept: Mutex<BTreeMap<u32, BTreeMap<u64, Input>>>,
}

impl Tester for Collector<'_> {
    fn observe(&self, input: &Input, purpose: Purpose) -> Result<Observation, Halt> {
        let (seen, text) = (self.tester.observe(input, purpose)?, input.text());
        if seen.answer.as_ref().is_some_and(|it| it != self.dull) {
            let mut kept = self.kept.lock();
            let alike = kept.entry(text.len().max(1).ilog2()).or_default();
            alike.insert(fingerprint(text), input.clone());
            (alike.len() > MOST_VARIED / 2).then(|| alike.pop_last());
        }
        Ok(seen)
    }

    fn hints(&self) -> Hints {
        self.tester.hints()
    }
}

/// How many of the largest inputs are tried, where a program has failed on a small one only.
const LARGE_TRIES: u64 = 8;

/// How one program fares on each test of a pack.
pub(crate) struct Column {
    pub(crate) program: String,
    /// There is no verdict where the program ended well and its output could not be judged.
    pub(crate) cells: Vec<(Option<Verdict>, Duration)>,
}

impl Column {
    pub(crate) fn kills(&self) -> usize {
        self.cells.iter().filter(|cell| cell.0.is_some_and(|it| it != Verdict::Accepted)).count()
    }
}

impl Campaign<'_> {
    /// If most tests have one answer, puts tests with other answers in the place of random ones. The
    /// tester need only give answers.
    pub(crate) fn vary(&self, pack: &mut Pack<'_>) -> Result<(), Halt> {
        let answer = |test: &Test| Ok(self.tester.observe(&test.input, Purpose::Pack)?.answer);
        let answers = pack.tests.iter().map(answer).collect::<Result<Vec<_>, Halt>>()?;
        let count = |answer: &String| answers.iter().flatten().filter(|&it| it == answer).count();
        let Some(dull) = answers.iter().flatten().find(|it| 2 * count(it) > answers.len()) else {
            return Ok(());
        };
        let collector = Collector { tester: self.tester, dull, kept: Mutex::default() };
        let search = Search::new(pack.seed, VARYING_CASES);
        let first = Vec::from_iter(pack.tests.iter().map(|it| it.input.clone()));
        self.against(&collector).search(
            search,
            &first,
            &mut Learner::new(self.task, &collector, search)?,
        )?;

        // One of each length in turn, the longest first.
        let mut found = Vec::new();
        for alike in collector.kept.into_inner().into_values().rev() {
            found.extend(
                alike
                    .into_values()
                    .filter(|it| first.iter().all(|old| old.text() != it.text()))
                    .enumerate(),
            );
        }
        found.sort_by_key(|&(turn, _)| turn);
        for (_, input) in found.into_iter().take(MOST_VARIED) {
            pack.add("other-answer", format!("its answer is not `{dull}`"), input);
        }
        pack.thin((0..answers.len()).filter(|&at| answers[at].as_ref() == Some(dull)));
        Ok(())
    }

    /// Adds the smallest input on which the search fails a program, and a large one if it finds any.
    /// Gives the warnings of that search.
    pub(crate) fn aim(&self, pack: &mut Pack<'_>, search: Search) -> Result<Vec<Warning>, Halt> {
        let finding = match self.check(search, Terms::Pack, &[])? {
            Conclusion::Passed(pass) => return Ok(pass.warnings),
            Conclusion::Failed(finding) => finding,
        };
        let (program, verdict) = (self.tester.name().unwrap_or_default(), finding.failure.verdict);
        let mut large = finding.large;
        for number in 0..LARGE_TRIES {
            if large.is_some() || finding.kind.is_some() {
                break;
            }
            let recipe = Recipe::largest(number, &mut Choices::seeded(pack.seed, number));
            if let Some(input) = self.task.follow_recipe(&recipe)? {
                large = self.tester.test(&input)?.map(|_| input);
            }
        }
        pack.add(
            "against",
            format!("the smallest found that fails {program} ({verdict})"),
            finding.input,
        );
        if let Some(input) = large {
            pack.add("against-large", format!("a large one that fails {program}"), input);
        }
        Ok(finding.warnings)
    }

    /// Runs a program on every test.
    pub(crate) fn tabulate(&self, pack: &Pack<'_>) -> Result<Column, Halt> {
        let cell = |test: &Test| {
            let seen = self.tester.observe(&test.input, Purpose::Pack)?;
            let verdict =
                seen.failure.map(|it| it.verdict).or(seen.is_compared.then_some(Verdict::Accepted));
            self.monitor.advance(1);
            Ok((verdict, seen.cost.unwrap_or_default().time))
        };
        let (program, total) =
            (self.tester.name().unwrap_or_default(), Some(pack.tests.len() as u64));
        let cells: Result<_, Halt> =
            self.counting(&program, total, || pack.tests.iter().map(cell).collect());
        Ok(Column { program, cells: cells? })
    }
}
