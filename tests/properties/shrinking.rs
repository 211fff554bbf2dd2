//! Shrinking ends on the smallest input, and passes only through legal ones on its way.

use std::collections::HashSet;
use std::sync::Mutex;

use deckcheck::harness::Search;
use deckcheck::problem::{Fault, Rules, read};
use deckcheck::problems::hdu4350::{self, Batch, Cut, Deck, Hdu4350, SORTED};
use deckcheck::problems::p2348::{self, Card, Deal, P2348};
use deckcheck::{Choices, Problem};

use crate::finding::{search, shows, shrink};
use crate::generators::assert_legal;
use crate::numbered::Numbered;

for_both_problems!(faults_shrink_to_their_minimum);

/// The smallest input for each fault, which `cargo bench --bench matrix` finds by enumeration.
/// The two that need tens of thousands of cards take too long here, and are left to it.
const MINIMA: [(&str, Option<&str>); 25] = [
    // 5 * 858,993,460 is the first multiple of L - 1 past 2^32, in the first block that has one.
    ("product-overflow", Some("858993460 6 6")),
    ("steps-in-a-float", Some("16777217 2 2")),
    ("steps-in-a-short", Some("65536 2 3")),
    ("zero-steps", Some("0 2 2")),
    ("wrong-direction", Some("1 2 3")),
    ("note-recurrence", Some("1 2 2")),
    ("left-off-by-one", Some("1 1 2")),
    ("right-off-by-one", Some("1 2 2")),
    ("bottom-card-stuck", Some("1 2 52")),
    ("whole-deck", Some("1 2 2")),
    ("period-52", Some("52 2 3")),
    ("divide-by-zero", Some("0 1 1")),
    ("shortage-off-by-one", Some("1 4 1 1")),
    ("shortage-by-hand", Some("3 10 1 1")),
    ("shortage-unchecked", Some("1 1 1 1")),
    ("odd-card-shuffled-in", Some("1 5 1 1")),
    ("halves-swapped", Some("1 4 1 1")),
    ("shuffled-backwards", Some("1 4 1 1")),
    ("one-shuffle-short", Some("1 4 1 1")),
    ("four-in-a-row", Some("2 8 1 1")),
    ("next-player", Some("2 8 1 1")),
    ("prime-modulus", Some("1 8 8 1")),
    ("shift-overflow", Some("1 6 64 1")),
    ("power-overflow", None),
    ("position-in-a-short", None),
];

/// Random inputs on which a fault shows.
fn failures<P: Problem>(fault: &Fault<P>) -> impl Iterator<Item = P::Input> {
    let mut rng = fastrand::Rng::with_seed(1);
    let drawn = move |_| P::generate(&mut Choices::from(std::array::from_fn(|_| rng.u16(..))));
    (0..5000).map(drawn).filter(|input| shows(fault, input))
}

fn faults_shrink_to_their_minimum<P: Numbered>() {
    for fault in P::FAULTS {
        let (_, minimum) = MINIMA.iter().find(|(name, _)| *name == fault.name).expect(fault.name);
        let Some(minimum) = *minimum else { continue };
        let end = |input| P::numbers(&shrink::<P>(input, &|it| shows(fault, it)).0);
        assert_eq!(
            Vec::from_iter(failures(fault).take(4).map(end)),
            [minimum; 4],
            "{}",
            fault.name
        );
    }
}

/// Shrinks while `fails` holds. No input may be tried twice, and a legal one has legal candidates.
fn shrunk<P: Problem>(input: P::Input, fails: impl Fn(&P::Input) -> bool + Sync) -> P::Input {
    let is_legal = read::<P>(P::print(&input).as_bytes(), Rules::Strict).is_ok();
    let seen = Mutex::new(Vec::new());
    let (best, runs) = shrink::<P>(input, &|input| {
        seen.lock().unwrap().push(input.clone());
        fails(input)
    });
    let seen = &seen.into_inner().unwrap()[..=runs as usize];
    assert_eq!(seen.iter().map(P::print).collect::<HashSet<_>>().len(), seen.len());
    seen.iter().filter(|_| is_legal).for_each(assert_legal::<P>);
    best
}

fn batch(deck: Deck, cuts: &[[u64; 3]]) -> Batch {
    let case =
        |&[n, l, r]: &[u64; 3]| hdu4350::Case::new(deck, Cut::new(n, l, r).unwrap()).unwrap();
    let mut cases = cuts.iter().map(case).map(Batch::from);
    Hdu4350::join(cases.next().unwrap(), cases.collect())
}

fn shuffled<T>(mut cards: Vec<T>) -> Vec<T> {
    fastrand::Rng::with_seed(1).shuffle(&mut cards);
    cards
}

#[test]
fn a_cut_shrinks_through_relations_between_its_fields() {
    type Fails = fn([u64; 3]) -> bool;
    let cases: [([u64; 3], Fails, &str); 9] = [
        ([999_999, 30, 50], |[n, l, r]| n >= 4711 && r - l == 20, "4711 1 21"),
        ([999_999, 30, 50], |[n, l, r]| n >= 4711 && l >= 7 && r >= 19, "4711 7 19"),
        ([51, 30, 50], |[n, l, r]| n == r + 1 && l > 4, "6 5 5"),
        ([47, 30, 47], |[n, l, r]| n == r && l > 1 && r > 9, "10 2 10"),
        ([50_000_000, 30, 50], |[n, _, r]| n * r >= 2_500_000_000, "833333334 1 3"),
        ([8, 3, 32], |[n, l, r]| r == 32 && n * (l - 1) % r == 16, "16 2 32"),
        ([37, 8, 52], |[n, l, r]| n * (l - 1) % r == 51, "51 2 52"),
        ([1234, 1, 1], |[n, _, _]| n == 1234 || n == 77, "77 1 1"),
        // Past the judge's range, a legal input is preferred but not required.
        ([u64::MAX, 30, 50], |[n, _, _]| n > 1 << 40, "1099511627777 1 1"),
    ];
    for (start, fails, smallest) in cases {
        let best = shrunk::<Hdu4350>(batch(SORTED, &[start]), |batch| {
            let cut = batch.cases()[0].cut();
            fails([cut.steps().min(1 << 50), cut.left(), cut.right()])
        });
        assert_eq!(Hdu4350::numbers(&best), smallest);
    }
}

#[test]
fn a_batch_shrinks_to_the_cases_that_matter() {
    let cuts: Vec<[u64; 3]> = (0..40).map(|index| [100 + index, 9, 10 + index]).collect();
    let rights =
        |batch: &Batch| batch.cases().iter().map(|it| it.cut().right()).collect::<Vec<_>>();
    let ends = |fails: fn(&[u64]) -> bool| {
        Hdu4350::numbers(&shrunk::<Hdu4350>(batch(SORTED, &cuts), |batch| fails(&rights(batch))))
    };
    assert_eq!(ends(|rights| rights.contains(&33)), "0 1 33");
    assert_eq!(ends(|rights| rights.contains(&12) && rights.contains(&47)), "0 1 12, 0 1 47");
    assert_eq!(ends(|rights| rights.get(2).is_some_and(|&r| r > 5)), "0 1 1, 0 1 1, 0 1 6");
}

#[test]
fn cases_that_must_share_a_field_shrink_together() {
    let best = shrunk::<Hdu4350>(batch(SORTED, &[[7, 9, 40], [5000, 30, 40]]), |batch| {
        let cuts: Vec<Cut> = batch.cases().iter().map(|case| case.cut()).collect();
        matches!(cuts[..], [a, b] if a.right() == b.right() && b.steps() > 1000 && a.steps() < 9 && b.left() > 4)
    });
    assert_eq!(Hdu4350::numbers(&best), "0 1 5, 1001 5 5");
}

#[test]
fn a_deck_shrinks_to_the_nearest_to_sorted() {
    let deck: Deck = shuffled(SORTED.to_vec()).try_into().unwrap();
    let moved = |fails: &(dyn Fn(Deck) -> bool + Sync)| {
        let best = shrunk::<Hdu4350>(batch(deck, &[[5, 5, 5]]), |it| fails(it.cases()[0].deck()));
        (1..).zip(best.cases()[0].deck()).filter(|(home, card)| home != card).collect::<Vec<_>>()
    };
    assert_eq!(moved(&|_| true), []);
    assert_eq!(moved(&|deck| deck != SORTED), [(1, 2), (2, 1)]);
    assert_eq!(moved(&|other| other[0] == deck[0]), [(1, deck[0]), (deck[0], 1)]);
}

fn deal(deck: Vec<Card>, [players, shuffles, player]: [u64; 3]) -> p2348::Case {
    p2348::Case::new(deck, Deal::new(players, shuffles, player).unwrap()).unwrap()
}

#[test]
fn a_failure_that_needs_one_card_dealt_keeps_it_dealt() {
    let shows = |case: &p2348::Case, index: usize| {
        let indices: Vec<usize> = (0..case.deck().len()).collect();
        p2348::naive::solve(&indices, case.deal()).is_some_and(|hand| hand.contains(&index))
    };
    let fails = |case: &p2348::Case| case.deck().len() > 300 && shows(case, case.deck().len() / 2);
    let start = (1..=200).map(|p| deal(Card::sorted(900), [200, 33, p])).find(fails).unwrap();
    // The card below the middle is on top after one shuffle.
    assert_eq!(P2348::numbers(&shrunk::<P2348>(start, fails)), "1 301 1 1");

    let fails = |case: &p2348::Case| case.deck().len().is_multiple_of(1000) && shows(case, 76);
    let deals = (1..=80).flat_map(|m| (1..=20).map(move |p| [20, m, p]));
    let start = deals.map(|it| deal(Card::sorted(5000), it)).find(fails).unwrap();
    let least = (1..).flat_map(|n| (1..=80).flat_map(move |m| (1..=n).map(move |p| [n, m, p])));
    let least = least.map(|it| deal(Card::sorted(1000), it)).find(fails).unwrap();
    assert_eq!(P2348::numbers(&shrunk::<P2348>(start, fails)), P2348::numbers(&least));
}

#[test]
fn a_deal_shrinks_through_relations_between_its_fields() {
    type Fails = fn([u64; 4]) -> bool;
    let cases: [([u64; 4], Fails, &str); 9] = [
        ([90, 361, 9, 5], |[n, k, _, _]| k == 4 * n + 1 && n >= 37, "37 149 1 1"),
        ([90, 900, 70, 80], |[_, k, m, p]| k >= 333 && m >= 23 && p >= 11, "11 333 23 11"),
        ([2, 900, 5, 1], |[n, k, _, _]| n * k > 1500, "751 2 1 1"),
        ([1, 900, 5, 1], |[_, k, m, _]| m * k > 4000, "1 51 79 1"),
        ([1, 900, 5, 1], |[_, k, m, _]| k == 900 || k == 514 && m == 43, "1 514 43 1"),
        ([1, 900, 5, 1], |[_, k, _, _]| k == 900 || k == 701, "1 701 1 1"),
        ([1, 900, 77, 1], |[_, k, m, _]| k == 900 && (m == 77 || m == 23), "1 900 23 1"),
        // Past the judge's range, a legal input is preferred but not required.
        ([5000, 40, 900, 5000], |[n, _, m, _]| n + m >= 1080, "1000 1 80 1"),
        ([1, 40, 900, 1], |[_, _, m, _]| m >= 555, "1 1 555 1"),
    ];
    for ([n, k, m, p], fails, smallest) in cases {
        let best = shrunk::<P2348>(deal(Card::sorted(k as usize), [n, m, p]), |case| {
            let deal = case.deal();
            fails([deal.players(), case.deck().len() as u64, deal.shuffles(), deal.player()])
        });
        assert_eq!(P2348::numbers(&best), smallest);
    }
}

#[test]
fn cards_shrink_to_the_plainest_that_still_fail() {
    let ends = |deck: Vec<Card>, fails: &(dyn Fn(&p2348::Case) -> bool + Sync)| {
        let best = shrunk::<P2348>(deal(deck, [7, 9, 3]), fails);
        format!("{}: {:?}", P2348::numbers(&best), best.deck())
    };
    let every = || shuffled(Card::sorted(1820));
    let holds = |text: &'static str| move |case: &p2348::Case| P2348::print(case).contains(text);
    assert_eq!(ends(every(), &holds(" +\n")), "1 1 1 1: [CA +]");
    assert_eq!(ends(every(), &holds("\nDT ")), "1 1 1 1: [DT K]");
    assert_eq!(ends(every(), &holds("\nS")), "1 1 1 1: [SA K]");

    let last_dealt =
        |case: &p2348::Case| P2348::fast(case).to_string().lines().nth(3).map(str::to_owned);
    let rare = last_dealt(&deal(every(), [7, 9, 3])).unwrap();
    let kept = format!("1 4 1 1: [CA K, {rare}, C3 K, C4 K]");
    assert_eq!(ends(every(), &|case| last_dealt(case).as_ref() == Some(&rare)), kept);

    let repeats =
        |case: &p2348::Case| case.deck().iter().collect::<HashSet<_>>().len() < case.deck().len();
    assert_eq!(ends(shuffled(Card::sorted(1900)), &repeats), "1 2 1 1: [CA K, CA K]");
}

#[test]
fn a_candidate_with_another_verdict_is_passed_over() {
    let fails = |case: &p2348::Case| case.deck().len() >= 6 || panic!("too few");
    let (best, _) = shrink::<P2348>(deal(Card::sorted(123), [7, 9, 3]), &fails);
    assert_eq!(P2348::numbers(&best), "1 6 1 1");
}

#[test]
fn the_budget_ends_a_hopeless_job() {
    // Only this very input fails, and it has hundreds of candidates.
    let start = [batch(SORTED, &[[12_345, 52, 52]; 12])];
    let finding =
        search::<Hdu4350>(Search::new(0, 0).shrink_runs(100), &start, &|batch| *batch == start[0])
            .unwrap();
    assert!(finding.to_string().contains("not shrunk in the 100 runs allowed"));
}
