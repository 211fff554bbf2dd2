//! The shapes in which graphs are drawn. Vertices count from 0 here.

use fastrand::Rng;

/// For each shape of tree, the parent of a vertex above 0, given the number of vertices.
const TREES: [fn(usize, usize, &mut Rng) -> usize; 10] = [
    // A path, a star, and any tree.
    |vertex, _, _| vertex - 1,
    |_, _, _| 0,
    |vertex, _, rng| rng.usize(..vertex),
    // A binary tree, a caterpillar, a broom and a spider with three legs.
    |vertex, _, _| (vertex - 1) / 2,
    |vertex, _, _| (vertex - 1) / 2 * 2,
    |vertex, all, _| (vertex - 1).min(all / 2),
    |vertex, _, _| vertex.saturating_sub(3),
    // Two deep trees with twigs, and any tree again.
    |vertex, _, rng| vertex - rng.usize(1..=vertex.min(3)),
    |vertex, _, rng| if rng.u8(..4) == 0 { rng.usize(..vertex) } else { vertex - 1 },
    |vertex, _, rng| rng.usize(..vertex),
];

/// How the edges beyond a tree lie.
#[derive(Clone, Copy)]
enum Rest {
    Anywhere,
    /// Between vertices that are close in number.
    Near,
    /// A complete graph on the first vertices.
    Complete,
    /// Within blocks, which makes many components.
    Blocks,
    /// Between even vertices and odd ones.
    Bipartite,
    /// Round and round all vertices.
    Cycle,
}

/// Draws `count` edges, which may hold loops and repeats. A tree's come first, each from the
/// lower vertex to the higher.
pub(super) fn edges(
    vertices: usize,
    count: usize,
    is_connected: bool,
    shape: Option<usize>,
    rng: &mut Rng,
) -> Vec<[u32; 2]> {
    use Rest::{Anywhere, Bipartite, Blocks, Complete, Cycle, Near};

    let mut edges = Vec::with_capacity(count);
    if is_connected || shape.is_some() || rng.u8(..3) == 0 {
        let parent = TREES[shape.unwrap_or_else(|| rng.usize(..)) % TREES.len()];
        let children = (1..vertices).take(count);
        edges.extend(children.map(|vertex| [parent(vertex, vertices, rng) as u32, vertex as u32]));
    }
    let kinds = [Anywhere, Anywhere, Anywhere, Anywhere, Near, Complete, Blocks, Bipartite, Cycle];
    let (rest, block) = (kinds[rng.usize(..kinds.len())], rng.usize(2..=vertices.isqrt() + 3));
    let mut pairs = (1..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
    for index in edges.len()..count {
        let (any, other) = (rng.usize(..vertices), rng.usize(..vertices));
        let edge = match rest {
            Anywhere => [any, other],
            Near => [any, any + rng.usize(1..=block)],
            Complete => pairs.next().unwrap_or([any, other]),
            Blocks => [any, any / block * block + rng.usize(..block)],
            Bipartite => [any & !1, other | 1],
            Cycle => [index % vertices, index % vertices + 1 + index / vertices],
        };
        edges.push(edge.map(|vertex| (vertex % vertices) as u32));
    }
    edges
}
