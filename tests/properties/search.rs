//! The order, the budget and the determinism of a search.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use deckcheck::harness::{Failure, Fast, Halt, Observer, Search, Subject};
use deckcheck::problem::{Law, Verdict};
use deckcheck::problems::hdu4350::{Batch, Case, Cut, Hdu4350, SORTED};
use deckcheck::problems::p2348::P2348;
use deckcheck::{Choices, Problem};

/// A subject that fails where a function says so, and remembers what it was given.
pub(crate) struct Probe<P: Problem, F> {
    judge: F,
    outside: bool,
    pub(crate) seen: Mutex<Vec<P::Input>>,
}

pub(crate) fn probe<P: Problem, F>(outside: bool, judge: F) -> Probe<P, F>
where
    F: Fn(&P::Input) -> Option<Verdict>,
{
    Probe { judge, outside, seen: Mutex::default() }
}

impl<P: Problem, F: Fn(&P::Input) -> Option<Verdict> + Sync> Subject<P> for Probe<P, F> {
    fn test(&self, input: &P::Input) -> Result<Option<Failure>, Halt> {
        self.seen.lock().unwrap().push(input.clone());
        Ok((self.judge)(input).map(|verdict| Failure::new(verdict, "1".into(), "2".into())))
    }

    fn is_outside(&self) -> bool {
        self.outside
    }
}

pub(crate) struct Stopped;

impl Observer for Stopped {
    fn should_stop(&self) -> bool {
        true
    }
}

fn files(seed: u64, cases: u64, saved: &[Batch]) -> Vec<Batch> {
    let program = probe::<Hdu4350, _>(true, |_| None);
    let outcome =
        Search::new(seed, cases).jobs(NonZeroUsize::MIN).run(&program, saved, &()).unwrap();
    let files = program.seen.into_inner().unwrap();
    assert_eq!(outcome.cases, sizes(&files).iter().sum::<usize>() as u64);
    files
}

fn sizes(files: &[Batch]) -> Vec<usize> {
    files.iter().map(|file| file.cases().len()).collect()
}

#[test]
fn an_outside_program_gets_batches_of_every_size_and_exactly_the_budget() {
    let all = sizes(&files(1, 90_000, &[]));
    assert_eq!(all[..2], [1, 2]);
    assert_eq!(all.iter().sum::<usize>(), 90_000);
    assert!(all.contains(&1000) && all[2..].iter().any(|size| (3..=12).contains(size)));
    assert_eq!(sizes(&files(1, 10, &[])), [1, 2, 7]);
    assert_eq!(sizes(&files(1, 3, &[])), [1, 2]);
}

#[test]
fn saved_inputs_come_first_and_use_none_of_the_budget() {
    let one = || Batch::from(Case::new(SORTED, Cut::new(77, 7, 17).unwrap()).unwrap());
    let saved = [Hdu4350::join(one(), vec![one(), one()]), one()];
    assert_eq!(files(1, 0, &saved), saved);
    assert_eq!(sizes(&files(1, 2, &saved)), [3, 1, 1, 1]);
}

#[test]
fn seeds_differ_and_repeat() {
    assert_eq!(files(1, 500, &[]), files(1, 500, &[]));
    assert_ne!(files(1, 500, &[]), files(2, 500, &[]));
}

#[test]
fn small_cases_follow_the_boundaries_and_large_ones_follow_those() {
    let program = probe::<P2348, _>(true, |_| None);
    Search::new(1, 200).jobs(NonZeroUsize::MIN).run(&program, &[], &()).unwrap();
    let cards: Vec<usize> = program.seen.lock().unwrap().iter().map(|it| it.deck().len()).collect();
    let boundaries = P2348::boundaries(&mut Choices::from([0; Choices::LEN])).len();
    let (small, random) = cards[boundaries..].split_at(64);
    assert!(cards[..boundaries].contains(&100_000));
    assert!(small.iter().all(|&k| k < 100) && random.iter().any(|&k| k > 10_000));
}

#[test]
fn the_outcome_does_not_depend_on_the_threads() {
    let run = |jobs: usize, least: u64| {
        let is_rare =
            move |cut: Cut| cut.steps() > least && cut.steps() % 97 == 5 && cut.left() > 9;
        let subject = probe::<Hdu4350, _>(false, move |batch| {
            is_rare(batch.cases()[0].cut()).then_some(Verdict::WrongAnswer)
        });
        let search = Search::new(5, 5000).jobs(NonZeroUsize::new(jobs).unwrap());
        let outcome = search.run(&subject, &[], &()).unwrap();
        (outcome.cases, outcome.found.map(|found| found.input).ok_or(outcome.coverage))
    };
    assert!(run(1, 0).1.is_ok() && run(1, 0).0 > 300);
    assert_eq!(run(7, 0), run(1, 0));
    assert_eq!(run(7, u64::MAX), run(1, u64::MAX));
}

#[test]
fn a_stopped_search_is_no_pass() {
    let halt = Search::new(1, 10).run::<P2348>(&Fast, &[], &Stopped).err();
    assert!(matches!(halt, Some(Halt::Interrupted)));
}

#[test]
fn a_law_that_panics_is_a_runtime_error() {
    let law = Law::<P2348> { name: "", draw: P2348::generate, check: |_| panic!("no {}", "cards") };
    let failure = Search::new(1, 1).run(&law, &[], &()).unwrap().found.unwrap().failure;
    assert_eq!(failure.verdict, Verdict::RuntimeError);
    assert_eq!(failure.notes, [format!("It panicked: no cards ({}:{})", file!(), line!() - 3)]);
}
