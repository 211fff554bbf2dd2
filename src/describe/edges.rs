//! A list of edges that obeys its graph's rules by construction.

use fnv::FnvHashSet;

use super::arcs::{has_a_cycle, has_a_path};
use super::components::Components;
use super::plan::Plan;
use super::source::Mode;
use super::{Field, Id, Source, Stop};

/// What a graph must be. Combine them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Graph(u8);

impl Graph {
    /// Any edges, loops and repeats among them.
    pub const ANY: Self = Self(0);
    /// No loop and no repeated edge.
    pub const SIMPLE: Self = Self(1);
    /// A way between any two vertices, in whatever direction its edges run.
    pub const CONNECTED: Self = Self(2);
    /// Directed, with no cycle.
    pub const ACYCLIC: Self = Self(4);
    /// Connected, with one edge fewer than it has vertices.
    pub const TREE: Self = Self(8 | 2);
    /// Each edge leads from its first end to its second, for a path and for what counts as a repeat.
    pub const DIRECTED: Self = Self(16);

    pub(super) fn has(self, rule: Self) -> bool {
        self.0 & rule.0 == rule.0
    }
}

impl std::ops::BitOr for Graph {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What the two ends of each edge may be, beside the graph's rules.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ends {
    pub(crate) first: Id,
    pub(crate) ranges: [(i128, i128); 2],
    /// The most that each may be in an edge that is made.
    pub(crate) caps: [Option<i128>; 2],
    /// Whether the bounds of the second follow from the first.
    pub(crate) is_tied: bool,
    pub(crate) are_unequal: bool,
    /// The vertices from and to which the edges must hold a path.
    pub(crate) path: Option<[i128; 2]>,
}

/// The range of an edge's second end, given its first.
pub(crate) type SecondRange<'a> = &'a mut dyn FnMut(i128) -> Result<(i128, i128), Stop>;

/// The edges of one graph, as they come.
pub(crate) struct Edges {
    graph: Graph,
    /// The ranges of the ends, within their caps.
    ranges: [(i128, i128); 2],
    ends: Ends,
    /// The lowest vertex.
    base: i128,
    left: usize,
    /// The edge at hand, and the sites of its ends.
    edge: [i128; 2],
    sites: [u32; 2],
    seen: FnvHashSet<[i128; 2]>,
    /// All edges, where a cycle or a path must be looked for.
    arcs: Vec<[i128; 2]>,
    /// Empty unless the graph must be connected.
    components: Components,
    /// Empty unless the graph is drawn.
    plan: Plan,
    /// All pairs before this one are ruled out for good.
    cursor: [i128; 2],
}

impl Edges {
    /// Without a `count`, no shape is planned and being connected is only checked.
    pub(crate) fn new(
        source: &mut Source<'_>,
        count: Option<usize>,
        graph: Graph,
        ends: Ends,
    ) -> Result<Self, Stop> {
        let Ends { mut ranges, caps, .. } = ends;
        let base = ranges[0].0.min(ranges[1].0);
        let vertices = (ranges[0].1.max(ranges[1].1) - base + 1).max(0);
        for (range, cap) in ranges.iter_mut().zip(caps) {
            range.1 = cap.map_or(range.1, |cap| range.1.min(cap));
        }
        let usable = (ranges[0].1.max(ranges[1].1) - base + 1).max(0);
        let (is_counted, count) = (count.is_some(), count.unwrap_or(0));
        let ways = if graph.has(Graph::DIRECTED) && !graph.has(Graph::ACYCLIC) { 2 } else { 1 };
        let (edges, pairs) = (count as i128, usable.saturating_mul(usable - 1) / 2 * ways);
        let lack = if graph.has(Graph::TREE) && edges != vertices - 1 {
            Some("a tree, which has one edge fewer than it has vertices")
        } else if graph.has(Graph::CONNECTED) && edges < vertices - 1 {
            Some("enough edges for a connected graph")
        } else if graph.has(Graph::CONNECTED) && usable < vertices && vertices > 1 {
            Some("ends that may reach every vertex")
        } else {
            (graph.has(Graph::SIMPLE) && edges > pairs)
                .then_some("no more edges than a simple graph has room for")
        };
        if let Some(lack) = lack.filter(|_| is_counted) {
            return Err(
                source.reject(format_args!("{lack} (the counts are {count} and {vertices})"))
            );
        }
        if count > super::MOST_VALUES / 2
            || graph.has(Graph::CONNECTED) && vertices > super::MOST_VALUES as i128
        {
            return Err(source.too_large());
        }
        if count > source.most_values {
            return Err(source.beyond_its_share());
        }
        let components = if graph.has(Graph::CONNECTED) { vertices as usize } else { 0 };
        source.work += count + components;
        let plan = match &mut source.mode {
            Mode::Draw(drawer) if usable > 0 && is_counted => {
                Plan::new(drawer, (graph, &Ends { ranges, ..ends }), (base, usable), count)
            }
            _ => Plan::default(),
        };
        Ok(Self {
            graph,
            ranges,
            ends,
            base,
            left: if is_counted { count } else { usize::MAX },
            edge: [base; 2],
            sites: [0; 2],
            seen: FnvHashSet::default(),
            arcs: Vec::new(),
            components: Components::new(components),
            plan,
            cursor: [ranges[0].0, ranges[1].0],
        })
    }

    /// The first end of the next edge. Where edges are made, this settles the second too.
    pub(crate) fn first_end(
        &mut self,
        source: &mut Source<'_>,
        field: &Field<'_>,
        (second_id, second): (Id, &str),
        second_range: SecondRange<'_>,
    ) -> Result<i128, Stop> {
        let (site, second) = (source.site(field.id, field.name), source.site(second_id, second));
        self.sites = [site, second];
        let wished = match &mut source.mode {
            Mode::Read(_) => {
                self.edge[0] = source.wish(site, field)?;
                return self.put(source, field, 0);
            }
            Mode::Draw(drawer) => {
                let (edge, detour) = self.plan.next().unzip();
                drawer.detour = detour.flatten();
                edge
            }
            Mode::Replay(replayer) => {
                let later = replayer.foresee(second_id).unwrap_or(0);
                Some([source.wish(site, field)?, later])
            }
        };
        self.edge = self.settle(wished, source, second_range)?;
        // The last edge is the whole path, if there is none by then.
        if self.ends.path.is_some() && source.rounds_left() == 0 {
            source.toil(self.arcs.len())?;
            if !self.is_linked(&[&self.arcs[..], &[self.edge]].concat()) {
                self.edge = self.settle(self.ends.path, source, second_range)?;
            }
        }
        self.put(source, field, 0)
    }

    pub(crate) fn second_end(
        &mut self,
        source: &mut Source<'_>,
        field: &Field<'_>,
    ) -> Result<i128, Stop> {
        match source.mode {
            Mode::Read(_) => self.edge[1] = source.wish(self.sites[1], field)?,
            Mode::Replay(_) => _ = source.wish(self.sites[1], field)?,
            Mode::Draw(_) => return self.put(source, field, 1),
        }
        match self.objection(self.edge) {
            Some(expected) => Err(source.reject(expected)),
            None => self.put(source, field, 1),
        }
    }

    fn put(&self, source: &mut Source<'_>, field: &Field<'_>, end: usize) -> Result<i128, Stop> {
        if !(field.range.0..=field.range.1).contains(&self.edge[end]) {
            return Err(
                source.reject(format_args!("an edge whose {} is within its bounds", field.name))
            );
        }
        source.put(self.sites[end], field, self.edge[end])
    }

    /// The wished edge if it may come, or else another.
    fn settle(
        &mut self,
        mut wished: Option<[i128; 2]>,
        source: &mut Source<'_>,
        second_range: SecondRange<'_>,
    ) -> Result<[i128; 2], Stop> {
        const RANDOM_TRIES: usize = 8;
        let [(low, high), (second_low, second_high)] = self.ranges;
        let is_tied = self.ends.is_tied;
        let mut range_after = |u: i128| {
            let (low, high) = if is_tied { second_range(u)? } else { (second_low, second_high) };
            Ok::<_, Stop>(low.max(second_low)..=high.min(second_high))
        };
        for _ in 0..RANDOM_TRIES * usize::from(low <= high && second_low <= second_high) {
            let [u, v] = match (wished.take(), &mut source.mode) {
                (Some(edge), _) => edge,
                (None, Mode::Draw(drawer)) => {
                    self.ranges.map(|(low, high)| drawer.dice.between(low, high))
                }
                (None, _) => break,
            };
            for [u, v] in [[u, v], [v, u]] {
                let edge = [u.clamp(low, high), v.clamp(second_low, second_high)];
                if range_after(edge[0])?.contains(&edge[1]) && self.objection(edge).is_none() {
                    return Ok(edge);
                }
            }
        }
        while self.cursor[0] <= high {
            let range = range_after(self.cursor[0])?;
            self.cursor[1] = self.cursor[1].max(*range.start());
            let edge @ [u, v] = self.cursor;
            if v > *range.end() {
                self.cursor = [u + 1, second_low];
            } else if self.objection(edge).is_none() {
                return Ok(edge);
            } else {
                self.cursor[1] += 1;
            }
            source.work += 1;
            if source.work > 4 * super::MOST_VALUES {
                return Err(source.too_large());
            }
        }
        Err(source.reject("one more edge that the graph's rules allow"))
    }

    /// What was expected, if this edge may not come next.
    fn objection(&mut self, edge @ [u, v]: [i128; 2]) -> Option<&'static str> {
        let graph = self.graph;
        let has_no_loops =
            [Graph::SIMPLE, Graph::ACYCLIC, Graph::TREE].iter().any(|&it| graph.has(it))
                || self.ends.are_unequal;
        if u == v && has_no_loops {
            return Some("an edge between two different vertices");
        }
        if graph.has(Graph::SIMPLE) && self.seen.contains(&self.key(edge)) {
            return Some("an edge that has not come before");
        }
        let must_join = graph.has(Graph::TREE) || self.components.count() > self.left;
        if must_join && self.head(u) == self.head(v) {
            return Some(if graph.has(Graph::TREE) {
                "an edge that closes no cycle in the tree"
            } else {
                "an edge that joins two components, as the graph must be connected"
            });
        }
        let [u, v] = [self.plan.rank(u)?, self.plan.rank(v)?];
        let is_backward = if self.ranges[0].0 > self.ranges[1].0 { u < v } else { u > v };
        is_backward.then_some("an edge that closes no cycle")
    }

    fn key(&self, [u, v]: [i128; 2]) -> [i128; 2] {
        let is_directed = self.graph.has(Graph::ACYCLIC) || self.graph.has(Graph::DIRECTED);
        if is_directed { [u, v] } else { [u.min(v), u.max(v)] }
    }

    fn is_linked(&self, arcs: &[[i128; 2]]) -> bool {
        self.ends.path.is_none_or(|path| has_a_path(arcs, path, self.graph.has(Graph::DIRECTED)))
    }

    /// Whether it must have no cycle, and no plan sees to that.
    fn may_close_a_cycle(&self) -> bool {
        self.graph.has(Graph::ACYCLIC) && self.plan.rank(self.base).is_none()
    }

    fn head(&mut self, vertex: i128) -> usize {
        self.components.head((vertex - self.base) as usize)
    }

    /// Counts the edge at hand, once its round is complete.
    pub(crate) fn add(&mut self) {
        self.left = self.left.saturating_sub(1);
        if self.graph.has(Graph::SIMPLE) {
            self.seen.insert(self.key(self.edge));
        }
        if self.may_close_a_cycle() || self.ends.path.is_some() {
            self.arcs.push(self.edge);
        }
        if self.components.count() > 1 {
            let [u, v] = self.edge;
            self.components.join((u - self.base) as usize, (v - self.base) as usize);
        }
    }

    pub(crate) fn finish(self, source: &mut Source<'_>) -> Result<(), Stop> {
        if let Mode::Draw(drawer) = &mut source.mode {
            drawer.detour = None;
        }
        if self.components.count() > 1 {
            Err(source.reject("edges that make the graph connected"))
        } else if let (false, Some([from, to])) = (self.is_linked(&self.arcs), self.ends.path) {
            Err(source.reject(format_args!("edges that hold a path from {from} to {to}")))
        } else if self.may_close_a_cycle() && has_a_cycle(self.arcs) {
            Err(source.reject("edges that close no cycle"))
        } else {
            Ok(())
        }
    }
}
