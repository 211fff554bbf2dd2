//! `gen`: one input, or a test pack.

use deckcheck::Problem;
use deckcheck::problem::{Coverage, Rules, Verdict, read};
use deckcheck::problems::hdu4350::Hdu4350;
use deckcheck::problems::p2348::P2348;

use crate::sandbox::Sandbox;

/// Checks what holds for every pack, and gives its tests as text.
fn pack<P: Problem>(seed: u64) -> Vec<(P::Input, String)> {
    let sandbox = Sandbox::new();
    let write =
        |out: &str| sandbox.run(&format!("deckcheck gen {} --seed {seed} --out {out}", P::NAME));
    write("a").status(0).says(" tests in a");
    write("b").status(0);
    write("a").refuses("the folder is not empty");
    sandbox.run("diff -r a b").status(0);

    let names = sandbox.list("a");
    let test = |pair: &[String]| {
        assert_eq!(pair[0].strip_suffix(".in"), pair[1].strip_suffix(".out"));
        let [input, output] = [0, 1].map(|at| sandbox.read(&format!("a/{}", pair[at])));
        (read::<P>(input.as_bytes(), Rules::Strict).unwrap(), output)
    };
    let tests: Vec<(P::Input, String)> = names.chunks(2).map(test).collect();
    assert!(tests.len() >= 30);

    let mut coverage = Coverage::default();
    for (input, output) in &tests {
        assert_eq!(*output, format!("{}\n", P::fast(input)));
        P::split(input.clone()).iter().for_each(|case| coverage.record::<P>(case));
    }
    assert_eq!(coverage.classes().find(|&(_, cases)| cases == 0), None);

    // By their text, as a judge would, and with no help from the random tests.
    let planned = tests.iter().zip(names.chunks(2)).filter(|(_, pair)| !pair[0].contains("random"));
    for fault in P::FAULTS {
        let killed = planned.clone().any(|((input, output), _)| {
            let answer = std::panic::AssertUnwindSafe(|| (fault.solve)(input).to_string());
            let verdict = |answer: String| P::JUDGE.compare(output, answer.as_bytes());
            std::panic::catch_unwind(answer).map_or(Verdict::RuntimeError, verdict) == fault.verdict
        });
        assert!(killed, "{} survives the pack of seed {seed}", fault.name);
    }
    tests
}

#[test]
fn an_hdu4350_pack_holds_every_block_and_both_ends_of_t() {
    let batches: Vec<_> = pack::<Hdu4350>(1).into_iter().map(|(batch, _)| batch).collect();
    let sizes: Vec<usize> = batches.iter().map(|batch| batch.cases().len()).collect();
    assert!([1, 2, 999, 1000].iter().all(|size| sizes.contains(size)));
    let cuts = batches.iter().flat_map(|batch| batch.cases()).map(|case| case.cut());
    let blocks: std::collections::HashSet<_> = cuts.map(|cut| (cut.left(), cut.right())).collect();
    assert_eq!(blocks.len(), 1378);
}

#[test]
fn a_p2348_pack_prints_every_suit_rank_and_type() {
    let tests = pack::<P2348>(1);
    let cards = tests.iter().flat_map(|(_, output)| output.lines()).filter(|it| !it.contains(':'));
    let kinds = |part: fn(&str) -> &str| {
        cards.clone().map(part).collect::<std::collections::HashSet<_>>().len()
    };
    assert_eq!([kinds(|it| &it[..1]), kinds(|it| &it[1..2]), kinds(|it| &it[3..])], [4, 13, 35]);
}

#[test]
fn one_input_is_legal_and_follows_its_seed() {
    let sandbox = Sandbox::new();
    for problem in ["hdu4350", "p2348"] {
        let fresh = sandbox.run(&format!("deckcheck gen {problem}")).status(0);
        let seeded = |seed: &str| sandbox.run(&format!("deckcheck gen {problem} --{seed}")).out;
        assert!(seeded(&fresh.err) == fresh.out && seeded("seed 1") != seeded("seed 2"));
        sandbox
            .write("in", seeded("seed 1"))
            .run(&format!("deckcheck validate {problem} in"))
            .status(0);
    }
}

#[test]
fn a_mistake_that_shows_only_at_full_size_is_told() {
    let sandbox = Sandbox::new();
    sandbox.write("a.format", "1 <= N <= 99\n0 <= A[N] <= 99 / (99 - N)");
    sandbox.run("deckcheck gen a.format --out pack --seed 1").refuses("division by zero");
}

#[test]
fn an_input_that_is_read_back_keeps_its_recipe() {
    for text in ["repeat 1 to 9:\n 1 <= x <= 999", "either:\n 1 <= x <= 999\nor:\n -9 <= y <= 0"] {
        let sandbox = Sandbox::new();
        sandbox.write("a.format", text);
        sandbox.run("deckcheck gen a.format --out pack --seed 1 --against cat --cases 1").status(1);
        assert!(sandbox.read("pack/tests.txt").contains("x: "), "{text}");
    }
}
