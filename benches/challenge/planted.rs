//! Faults in trees, graphs, strings and query lists. They have guided which passes we keep.
//!
//! Shrinking starts from a failure of at least 100 tokens. A cell gives the seeds that ended on the
//! fewest tokens that can fail, and the mean number of runs.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use deckcheck::describe::{Described, Graph, Order, Source, Stop};
use deckcheck::{Choices, Problem};

use crate::finding::shrink;

/// Vertices from 1, and edges with weights.
type Edges = (usize, Vec<(usize, usize, u64)>);

/// An array, and for each query its kind and two numbers.
type Queries = (Vec<i64>, Vec<(usize, usize, usize)>);

fn graph(source: &mut Source<'_>, kind: Graph, is_weighted: bool) -> Result<Edges, Stop> {
    let n = source.number("n", 1..=300)?;
    let m = if kind == Graph::TREE { n - 1 } else { source.number("m", 0..=400)? };
    let edge = |line: &mut Source<'_>, u, v| {
        Ok((u, v, if is_weighted { line.number("w", 1..=1_000_000_000)? } else { 1 }))
    };
    Ok((n, source.edges(1..=n, m, kind, edge)?))
}

fn words(source: &mut Source<'_>) -> Result<Vec<String>, Stop> {
    let count = source.number("count", 1..=200)?;
    source.repeat(count, |source| source.word("word", "abc", 1..=12))
}

fn queries(source: &mut Source<'_>) -> Result<Queries, Stop> {
    let (n, q) = (source.number("n", 1..=200)?, source.number("q", 1..=200)?);
    let items = source.list("a", n, -1000..=1000, Order::Any)?;
    let query = |line: &mut Source<'_>| {
        let (kind, l) = (line.choice("kind", &["ask", "flip"])?, line.number("l", 1..=n)?);
        Ok((kind, l, line.number("r", l..=n)?))
    };
    Ok((items, source.repeat(q, query)?))
}

/// The shortest way from `start` to each vertex, along edges or also against them.
fn distances((n, edges): &Edges, start: usize, is_directed: bool) -> Vec<Option<u64>> {
    let mut distances = vec![None; n + 1];
    distances[start] = Some(0);
    let arcs = || {
        edges.iter().flat_map(|&(u, v, w)| {
            [(u, v, w), (v, u, w)].into_iter().take(2 - usize::from(is_directed))
        })
    };
    loop {
        let before = distances.clone();
        for (from, to, weight) in arcs() {
            distances[to] =
                distances[from].map(|it| it + weight).into_iter().chain(distances[to]).min();
        }
        if distances == before {
            return distances;
        }
    }
}

fn furthest(graph: &Edges, start: usize) -> (u64, usize) {
    distances(graph, start, false)
        .into_iter()
        .zip(0..)
        .filter_map(|(far, at)| Some((far?, at)))
        .max()
        .unwrap()
}

fn diameter(tree: &Edges) -> u64 {
    furthest(tree, furthest(tree, 1).1).0
}

fn near((_, edges): &Edges, vertex: usize) -> BTreeSet<usize> {
    edges
        .iter()
        .filter(|it| it.0 == vertex || it.1 == vertex)
        .map(|it| it.0 + it.1 - vertex)
        .collect()
}

trait Planted: 'static {
    const NAME: &str;
    const FEWEST_TOKENS: usize;
    fn fails(source: &mut Source<'_>) -> Result<bool, Stop>;
}

macro_rules! planted {
    ($($kind:ident $name:literal, $tokens:literal: $describe:expr => |$input:pat_param| $fails:expr;)+) => {
        $(
            struct $kind;

            impl Planted for $kind {
                const NAME: &str = $name;
                const FEWEST_TOKENS: usize = $tokens;

                fn fails(source: &mut Source<'_>) -> Result<bool, Stop> {
                    let $input = &$describe(source)?;
                    Ok($fails)
                }
            }
        )+
        pub(crate) const ROWS: &[fn(u64)] = &[$(row::<$kind>),+];
    };
}

planted! {
    // Five vertices in a row; two joined forks; a path of three weighty edges.
    LongPath "tree: a path of 4 edges", 9: |it| graph(it, Graph::TREE, false) => |tree| diameter(tree) >= 4;
    TwoForks "tree: two vertices of degree 3", 11: |it| graph(it, Graph::TREE, false)
        => |tree| (1..=tree.0).filter(|&at| near(tree, at).len() >= 3).count() >= 2;
    HeavyPath "tree: a distance past 2^31", 10: |it| graph(it, Graph::TREE, true) => |tree| diameter(tree) >= 1 << 31;
    // Two counts and three edges each: a triangle, a ring, and a detour of two that beats one.
    Triangle "graph: a triangle", 8: |it| graph(it, Graph::SIMPLE, false)
        => |graph| graph.1.iter().any(|&(u, v, _)| !near(graph, u).is_disjoint(&near(graph, v)));
    Ring "graph: a directed cycle with no loop or reversed edge", 8: |it| graph(it, Graph::SIMPLE, false)
        => |graph| graph.1.iter().any(|&(u, v, _)| distances(graph, v, true)[u].is_some());
    Detour "graph: an edge that is no shortest way", 11: |it| graph(it, Graph::SIMPLE | Graph::CONNECTED, true)
        => |graph| graph.1.iter().any(|&(u, v, w)| distances(graph, u, false)[v] < Some(w));
    // The count and two words each: `aa` is `a` twice.
    Reversal "strings: one is another reversed", 3: words
        => |all| all.iter().any(|it| all.iter().any(|other| it != other && it.chars().rev().eq(other.chars())));
    Prefix "strings: a later one is a proper prefix", 3: words
        => |all| (0..all.len()).any(|at| all[..at].iter().any(|it| *it != all[at] && it.starts_with(&all[at])));
    Joined "strings: two make a third", 3: words
        => |all| all.iter().any(|it| (1..it.len()).any(|cut| all.contains(&it[..cut].to_owned()) && all.contains(&it[cut..].to_owned())));
    // Two counts, the array, and three tokens a query.
    Stale "queries: the same question around a flip inside it", 12: queries
        => |(_, all)| all.windows(3).any(|it| it[0] == it[2] && (it[0].0, it[1].0) == (0, 1) && (it[0].1..=it[0].2).contains(&it[1].1));
    Crossing "queries: two flips that cross", 11: queries
        => |(_, all)| all.iter().any(|a| all.iter().any(|b| a.0 + b.0 == 2 && a.1 < b.1 && b.1 <= a.2 && a.2 < b.2));
    Valley "queries: a question whose least item is inside", 8: queries
        => |(items, all)| all.iter().any(|&(kind, l, r)| kind == 0 && items[l - 1..r].iter().any(|&it| it < items[l - 1].min(items[r - 1])));
}

struct AsProblem<F>(PhantomData<F>);

impl<F: Planted> Described for AsProblem<F> {
    const NAME: &str = F::NAME;
    type Input = bool;
    type Answer = bool;

    fn describe(source: &mut Source<'_>) -> Result<bool, Stop> {
        F::fails(source)
    }

    fn reference(_fails: &bool) -> bool {
        false
    }

    fn fast(fails: &bool) -> bool {
        *fails
    }
}

fn row<F: Planted>(seeds: u64) {
    let tokens = |text: &str| text.split_whitespace().count();
    let (mut minimal, mut runs) = (0, 0);
    for seed in 1..=seeds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut inputs = std::iter::repeat_with(|| {
            AsProblem::<F>::generate(&mut Choices::from(std::array::from_fn(|_| rng.u16(..))))
        });
        let input = inputs.find(|input| input.value && tokens(input.text()) >= 100).unwrap();
        let (best, own_runs) = shrink::<AsProblem<F>>(input, &|input| input.value);
        minimal += u64::from(tokens(best.text()) <= F::FEWEST_TOKENS);
        runs += own_runs;
    }
    println!("| {} | {} | {minimal} of {seeds} ({}) |", F::NAME, F::FEWEST_TOKENS, runs / seeds);
}
