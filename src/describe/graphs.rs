//! Trees and other graphs, as a description asks for them.

use std::ops::RangeInclusive;

use super::{Edges, Ends, Graph, Source, Stop};

impl Source<'_> {
    /// The edges of a tree on the vertices 1 to `vertices`, one to a line.
    #[track_caller]
    pub fn tree(&mut self, vertices: usize) -> Result<Vec<(usize, usize)>, Stop> {
        self.edges(1..=vertices, vertices.saturating_sub(1), Graph::TREE, |_, u, v| Ok((u, v)))
    }

    /// `count` edges, one to a line, each with the ends `u v` and then what `rest` describes.
    #[track_caller]
    pub fn edges<T>(
        &mut self,
        vertices: RangeInclusive<usize>,
        count: usize,
        graph: Graph,
        rest: impl FnMut(&mut Self, usize, usize) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        // A path from a vertex to itself is always there.
        self.edges_with_a_path(vertices, count, graph, (0, 0), rest)
    }

    /// As [`edges`](Self::edges), which hold a path `from` one vertex `to` another.
    #[track_caller]
    pub fn edges_with_a_path<T>(
        &mut self,
        vertices: RangeInclusive<usize>,
        count: usize,
        graph: Graph,
        (from, to): (usize, usize),
        mut rest: impl FnMut(&mut Self, usize, usize) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        let (u, v) = (self.field("u", vertices.clone())?, self.field("v", vertices)?);
        let path = (from != to).then_some([from as i128, to as i128]);
        let ends = Ends { first: u.id, ranges: [u.range, v.range], path, ..Ends::default() };
        let mut edges = Edges::new(self, Some(count), graph, ends)?;
        let values = self.repeat(count, |source| {
            source.line(|line| {
                let first = edges.first_end(line, &u, (v.id, v.name), &mut |_| Ok(v.range))?;
                let ends = [first, edges.second_end(line, &v)?];
                edges.add();
                rest(line, ends[0] as usize, ends[1] as usize)
            })
        })?;
        edges.finish(self)?;
        Ok(values)
    }
}
