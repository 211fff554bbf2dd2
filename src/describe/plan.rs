//! The edges that a drawn graph is to have: a shape, hidden by new names and another order.

use super::draw::{Drawer, Drawing, Layout};
use super::{Ends, Graph};

#[derive(Default)]
pub(super) struct Plan {
    /// The edges to come, with their ends counted in strides from the base.
    edges: std::vec::IntoIter<([u32; 2], Option<u32>)>,
    base: i128,
    stride: i128,
    /// Two exchanges of names, which give a path the ends that it must have.
    swaps: [[i128; 2]; 2],
    /// If the graph is acyclic: each vertex's place in the order that all edges follow.
    ranks: Option<Vec<usize>>,
}

impl Plan {
    /// For `count` edges on so many `vertices`, from `base` on.
    pub(super) fn new(
        drawer: &mut Drawer<'_>,
        (graph, ends): (Graph, &Ends),
        (base, vertices): (i128, i128),
        count: usize,
    ) -> Self {
        let used = vertices.min(2 * count as i128 + 1) as usize;
        let are_alike = !ends.is_tied && ends.ranges[0] == ends.ranges[1];
        // Where the bounds say which way an edge leads, a path must follow the numbers.
        let is_ordered = graph.has(Graph::DIRECTED) && !are_alike;
        let is_a_vertex = |it: &i128| (base..base + vertices).contains(it);
        let path = ends.path.filter(|it| count > 0 && it[0] != it[1] && it.iter().all(is_a_vertex));
        let path = path.map(|[a, b]| if is_ordered { [a.min(b), a.max(b)] } else { [a, b] });
        let route = path.map(|path| {
            let offsets = path.map(|it| (it - base).min(used as i128) as usize);
            drawer.route(ends.first, [used, count], is_ordered.then_some(offsets))
        });
        let keeps_names = is_ordered && route.is_some();
        let layout = match route {
            Some(route) if route.is_all() => Layout::any(&mut drawer.dice.rng).bare(keeps_names),
            _ => drawer.layout(ends.first, graph.has(Graph::TREE), keeps_names),
        };
        let (is_fuzzed, rng) = (drawer.dice.is_fuzzed(), &mut drawer.dice.rng);
        let Drawing { edges, labels, landmarks } = layout.draw([used, count], graph, route, rng);
        let is_dense = rng.bool() || drawer.profile.recipe.is_some() || route.is_some();
        let stride = if is_dense { 1 } else { vertices / labels.len() as i128 };

        let mut plan = Self { base, stride, ..Self::default() };
        for (index, end) in path.into_iter().flatten().enumerate() {
            plan.swaps[index] = [plan.vertex(landmarks[index]), end];
        }
        drawer.landmarks = Some(landmarks.map(|it| plan.vertex(it)));
        if !is_fuzzed {
            plan.edges = edges.into_iter();
        }
        if graph.has(Graph::ACYCLIC) && !ends.is_tied {
            let mut ranks = vec![0; labels.len()];
            labels.iter().enumerate().for_each(|(rank, &label)| ranks[label as usize] = rank);
            plan.ranks = Some(if stride == 1 && are_alike { ranks } else { Vec::new() });
        }
        plan
    }

    fn vertex(&self, label: u32) -> i128 {
        self.swaps.iter().fold(self.base + i128::from(label) * self.stride, swapped)
    }

    /// The next edge, and how many edges of a path it skips if its weight is to follow from that.
    pub(super) fn next(&mut self) -> Option<([i128; 2], Option<u32>)> {
        self.edges.next().map(|(ends, detour)| (ends.map(|it| self.vertex(it)), detour))
    }

    /// A vertex's place in the order that all edges follow, if there is one.
    pub(super) fn rank(&self, vertex: i128) -> Option<i128> {
        let label = self.swaps.iter().rfold(vertex, swapped) - self.base;
        Some(self.ranks.as_ref()?.get(label as usize).map_or(label, |&it| it as i128))
    }
}

fn swapped(vertex: i128, pair: &[i128; 2]) -> i128 {
    pair.iter().position(|&it| it == vertex).map_or(vertex, |at| pair[1 - at])
}
