//! The components of a graph whose edges come one by one. Vertices count from 0 here.

/// Each component is known by its lowest vertex.
pub(super) struct Components {
    /// For each vertex, a lower one of its component, or itself. Narrow, to stay in the cache.
    heads: Vec<u32>,
    count: usize,
}

impl Components {
    /// No more vertices than an input has values, each alone.
    pub(super) fn new(vertices: usize) -> Self {
        Self { heads: (0..vertices as u32).collect(), count: vertices }
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// The lowest vertex of a vertex's component. It halves the way there for next time.
    pub(super) fn head(&mut self, mut vertex: usize) -> usize {
        while self.heads[vertex] as usize != vertex {
            self.heads[vertex] = self.heads[self.heads[vertex] as usize];
            vertex = self.heads[vertex] as usize;
        }
        vertex
    }

    pub(super) fn join(&mut self, u: usize, v: usize) {
        let (u, v) = (self.head(u), self.head(v));
        self.heads[u.max(v)] = u.min(v) as u32;
        self.count -= usize::from(u != v);
    }
}
