//! The shapes in which graphs are drawn. Vertices count from 0 here.

use fastrand::Rng;

use super::routes::Route;
use crate::describe::Graph;
use crate::problem::Technique;

/// The parent of a vertex above 0, given the number of vertices.
type Parent = fn(usize, usize, &mut Rng) -> usize;

pub(super) const TREES: [(&str, Parent); 11] = [
    ("a path", |vertex, _, _| vertex - 1),
    ("a star", |_, _, _| 0),
    ("a path", |vertex, _, _| vertex - 1),
    ("a random tree", |vertex, _, rng| rng.usize(..vertex)),
    ("a random tree", |vertex, _, rng| rng.usize(..vertex)),
    ("a binary tree", |vertex, _, _| (vertex - 1) / 2),
    ("a caterpillar", |vertex, _, _| (vertex - 1) / 2 * 2),
    ("a broom", |vertex, all, _| (vertex - 1).min(all / 2)),
    ("a spider with three legs", |vertex, _, _| vertex.saturating_sub(3)),
    ("a deep tree with twigs", |vertex, _, rng| vertex - rng.usize(1..=vertex.min(3))),
    (
        "a tree of long branches",
        |vertex, _, rng| if rng.u8(..4) == 0 { rng.usize(..vertex) } else { vertex - 1 },
    ),
];

/// How the edges beyond a tree lie.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rest {
    Anywhere,
    /// A complete graph on the first vertices.
    Complete,
    /// Between vertices that are close in number.
    Near,
    /// Within blocks, which makes many components.
    Blocks,
    /// Between even vertices and odd ones.
    Bipartite,
    /// Round and round all vertices.
    Cycle,
    /// From each vertex of a path to its last. Each weighs more than the way round, so a search for
    /// shortest ways improves on the last vertex again and again.
    Shortcuts,
    /// The rows and columns of a long, narrow grid.
    Grid,
}

impl Rest {
    pub(super) const ALL: [Self; 12] = {
        use Rest::*;
        [
            Anywhere, Complete, Anywhere, Anywhere, Anywhere, Near, Blocks, Bipartite, Cycle,
            Shortcuts, Shortcuts, Grid,
        ]
    };
}

/// How vertices are numbered, edges are listed or ends are written, beside the shape's own order.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    Kept,
    Shuffled,
    Reversed,
}

impl Order {
    pub(super) const ALL: [Self; 5] =
        [Self::Kept, Self::Shuffled, Self::Reversed, Self::Shuffled, Self::Kept];

    fn apply<T>(self, items: &mut [T], rng: &mut Rng) {
        match self {
            Self::Kept => {}
            Self::Shuffled => rng.shuffle(items),
            Self::Reversed => items.reverse(),
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::describe) struct Layout {
    /// The tree that the edges start with, by its index.
    pub(super) tree: Option<usize>,
    pub(super) rest: Rest,
    pub(super) labels: Order,
    pub(super) edges: Order,
    pub(super) ends: Order,
}

/// A graph as it is to be written, loops and repeats included.
pub(in crate::describe) struct Drawing {
    /// The ends of each edge, and how many edges of the shape's path it skips if that is to weigh.
    pub(in crate::describe) edges: Vec<([u32; 2], Option<u32>)>,
    /// The number of each vertex of the shape. Its edges lead from earlier ones to later ones.
    pub(in crate::describe) labels: Vec<u32>,
    /// The numbers of the ends of its path, or else of the shape's first vertex and its last.
    pub(in crate::describe) landmarks: [u32; 2],
}

impl Layout {
    pub(in crate::describe) fn any(rng: &mut Rng) -> Self {
        let [labels, edges, ends] = [(); 3].map(|()| Order::ALL[rng.usize(..Order::ALL.len())]);
        let tree = (rng.u8(..3) == 0).then(|| rng.usize(..TREES.len()));
        Self { tree, rest: Rest::ALL[rng.usize(..Rest::ALL.len())], labels, edges, ends }
    }

    /// The same, with its vertices numbered as the shape has them.
    pub(super) fn in_order(self) -> Self {
        Self { labels: Order::Kept, ..self }
    }

    /// The same orders, for a route that makes all edges.
    pub(in crate::describe) fn bare(self, keeps_names: bool) -> Self {
        Self { rest: Rest::Anywhere, ..if keeps_names { self.in_order() } else { self } }
    }

    pub(super) fn words(&self, is_a_tree: bool) -> String {
        let rest = match self.rest {
            Rest::Anywhere => "random edges",
            Rest::Complete => "a clique",
            Rest::Near => "short edges",
            Rest::Blocks => "small clusters",
            Rest::Bipartite => "edges between two sides",
            Rest::Cycle => "cycles",
            Rest::Shortcuts => "a path whose shortcuts to its end are longer than the way round",
            Rest::Grid => "a narrow grid",
        };
        let shape = match self.tree.map(|tree| TREES[tree].0) {
            Some(tree) if is_a_tree => tree.to_owned(),
            Some(tree) if !matches!(self.rest, Rest::Shortcuts | Rest::Grid) => {
                format!("{tree} and {rest}")
            }
            _ => rest.to_owned(),
        };
        let numbering = match self.labels {
            Order::Kept => "in order",
            Order::Shuffled => "at random",
            Order::Reversed => "backwards",
        };
        format!("{shape}, numbered {numbering}")
    }

    /// Draws `count` edges on at most so many vertices, and on all if they must be connected.
    pub(in crate::describe) fn draw(
        self,
        [vertices, count]: [usize; 2],
        graph: Graph,
        route: Option<Route>,
        rng: &mut Rng,
    ) -> Drawing {
        let is_connected = graph.has(Graph::CONNECTED);
        let has_directions =
            graph.has(Graph::ACYCLIC) || graph.has(Graph::DIRECTED) && route.is_some();
        let is_a_fan =
            self.rest == Rest::Shortcuts && count >= vertices.min(3) && Technique::Detours.is_on();
        let is_dense = matches!(self.rest, Rest::Shortcuts | Rest::Grid) && !is_connected;
        let vertices = if is_dense { vertices.min(count / 2 + 2) } else { vertices };
        let tree = match self.rest {
            Rest::Shortcuts | Rest::Grid if count >= vertices => Some(0),
            _ => self.tree.or_else(|| is_connected.then(|| rng.usize(..TREES.len()))),
        };
        let mut shape = self.shape(tree, vertices, count, rng);
        let ends = route.map_or([0, vertices - 1], |it| it.plant(&mut shape, vertices, rng));
        let mut labels: Vec<u32> = (0..vertices as u32).collect();
        self.labels.apply(&mut labels, rng);
        let written = |[u, v]: [usize; 2]| {
            let mut ends = [labels[u], labels[v]];
            if !has_directions {
                self.ends.apply(&mut ends, rng);
            }
            (ends, (is_a_fan && count >= vertices).then(|| u.abs_diff(v) as u32))
        };
        let mut edges: Vec<_> = shape.into_iter().map(written).collect();
        self.edges.apply(&mut edges, rng);
        Drawing { edges, landmarks: ends.map(|it| labels[it]), labels }
    }

    fn shape(
        self,
        tree: Option<usize>,
        vertices: usize,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<[usize; 2]> {
        let mut edges = Vec::with_capacity(count);
        if let Some((_, parent)) = tree.map(|tree| TREES[tree]) {
            edges.extend(
                (1..vertices).take(count).map(|vertex| [parent(vertex, vertices, rng), vertex]),
            );
        }
        let (block, last) = (rng.usize(2..=vertices.isqrt() + 3), vertices - 1);
        let mut pairs = (1..vertices).flat_map(|high| (0..high).map(move |low| [low, high]));
        for index in 0..count - edges.len() {
            let (any, other) = (rng.usize(..vertices), rng.usize(..vertices));
            let edge = match self.rest {
                Rest::Complete => pairs.next().unwrap_or([any, other]),
                Rest::Near => [any, any + rng.usize(1..=block)],
                Rest::Blocks => [any, any / block * block + rng.usize(..block)],
                Rest::Bipartite => [any & !1, other | 1],
                Rest::Cycle => [index % vertices, index % vertices + 1 + index / vertices],
                // In a directed graph, half of them lead back.
                Rest::Shortcuts if index < last && index % 2 == 0 => [index, last],
                Rest::Shortcuts if index < last => [last, index],
                Rest::Grid if index < last => [index, index + 2 + block.ilog2() as usize],
                _ => [any, other],
            };
            edges.push(edge.map(|vertex| vertex % vertices));
        }
        edges
    }
}
