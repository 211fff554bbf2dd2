//! Aiming a test pack at the programs that it must fail.

use std::time::Duration;

use super::{Campaign, Conclusion, Terms};
use crate::harness::pack::{Pack, Test};
use crate::harness::{Halt, Purpose, Search, Warning};
use crate::problem::{Choices, Recipe, Verdict};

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
