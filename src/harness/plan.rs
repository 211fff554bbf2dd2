//! What a search tries, in order: boundaries, small cases, then random ones up to the maximum.

use std::ops::Range;

use crate::problem::{Choices, Problem};

/// The number of small cases, and how many of them share each reach.
const SMALL_CASES: u64 = 128;
const SMALL_PER_REACH: u64 = 8;

/// The batches of a few cases that follow the first full one, and the most cases in them.
const SHORT_FILES: u64 = 60;
const SHORT_FILE_CASES: u64 = 12;

/// The inputs of one seed. Each depends on its number alone, so threads may make them in any order.
pub(super) struct Plan<P: Problem> {
    seed: u64,
    cases: u64,
    boundaries: Vec<P::Input>,
    /// Where the first files start. From the last on, files are full.
    starts: Vec<u64>,
    batch: u64,
}

impl<P: Problem> Plan<P> {
    /// Plans `cases` cases in files of at most `batch`.
    pub(super) fn new(seed: u64, cases: u64, batch: u64) -> Self {
        let boundaries = P::boundaries(&mut contents(seed)).into_iter();
        let short = (0..SHORT_FILES).map(|file| file % SHORT_FILE_CASES + 1);
        let mut starts = vec![0];
        for size in [1, 2, batch].into_iter().chain(short) {
            starts.push(starts[starts.len() - 1] + size.min(batch));
        }
        let boundaries = boundaries.flat_map(|(_, input)| P::split(input)).collect();
        Self { seed, cases, boundaries, starts, batch }
    }

    /// The number of files.
    pub(super) fn files(&self) -> u64 {
        let (_, planned) = self.starts.split_last().expect("the first file starts at 0");
        let rest = self.cases.saturating_sub(self.start(planned.len() as u64));
        planned.partition_point(|&start| start < self.cases) as u64 + rest.div_ceil(self.batch)
    }

    /// The numbers of the cases in a file.
    pub(super) fn cases_of(&self, file: u64) -> Range<u64> {
        self.start(file)..self.start(file + 1).min(self.cases)
    }

    pub(super) fn case(&self, number: u64) -> P::Input {
        let Some(drawn) = number.checked_sub(self.boundaries.len() as u64) else {
            return self.boundaries[number as usize].clone();
        };
        let reach = if drawn < SMALL_CASES { 2 + drawn / SMALL_PER_REACH } else { u64::MAX };
        P::generate(&mut Choices::seeded(self.seed, drawn).within(reach))
    }

    fn start(&self, file: u64) -> u64 {
        let planned = file.min(self.starts.len() as u64 - 1);
        self.starts[planned as usize].saturating_add((file - planned).saturating_mul(self.batch))
    }
}

/// The source of the decks in a seed's named inputs. No drawn case has its number.
pub(super) fn contents(seed: u64) -> Choices {
    Choices::seeded(seed, u64::MAX).contents()
}

/// One input of all these cases, of which there is at least one.
pub(super) fn joined<P: Problem>(mut cases: impl Iterator<Item = P::Input>) -> P::Input {
    let first = cases.next().expect("a file holds a case");
    P::join(first, cases.collect())
}
