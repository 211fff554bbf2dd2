//! What can only be told of all the edges of a graph together.

/// Arcs in the order of their tails. A vertex is known by the index of the first that leaves it.
struct Sorted(Vec<[i128; 2]>);

impl Sorted {
    fn new(mut arcs: Vec<[i128; 2]>) -> Self {
        arcs.sort_unstable_by_key(|it| it[0]);
        Self(arcs)
    }

    /// None if no arc leaves it.
    fn index(&self, vertex: i128) -> Option<usize> {
        let index = self.0.partition_point(|it| it[0] < vertex);
        (self.0.get(index)?[0] == vertex).then_some(index)
    }

    fn heads(&self, index: usize) -> impl Iterator<Item = i128> {
        self.0[index..].iter().take_while(move |it| it[0] == self.0[index][0]).map(|it| it[1])
    }
}

/// Whether a way leads from one vertex to another.
pub(super) fn has_a_path(arcs: &[[i128; 2]], [from, to]: [i128; 2], is_directed: bool) -> bool {
    let backward = arcs.iter().filter(|_| !is_directed).map(|&[u, v]| [v, u]);
    let arcs = Sorted::new(arcs.iter().copied().chain(backward).collect());
    let (mut reached, mut is_new) = (vec![from], vec![true; arcs.0.len()]);
    while let Some(vertex) = reached.pop_if(|it| *it != to) {
        if let Some(index) = arcs.index(vertex).filter(|&it| std::mem::take(&mut is_new[it])) {
            reached.extend(arcs.heads(index));
        }
    }
    !reached.is_empty()
}

/// Takes away vertices that no arc enters, until none is left or all that are left lie on cycles.
pub(super) fn has_a_cycle(arcs: Vec<[i128; 2]>) -> bool {
    let arcs = Sorted::new(arcs);
    let mut entering = vec![0_u32; arcs.0.len()];
    arcs.0.iter().filter_map(|it| arcs.index(it[1])).for_each(|head| entering[head] += 1);
    let is_a_vertex = |&index: &usize| index == 0 || arcs.0[index - 1][0] < arcs.0[index][0];
    let mut free =
        Vec::from_iter((0..entering.len()).filter(is_a_vertex).filter(|&it| entering[it] == 0));
    while let Some(index) = free.pop() {
        for head in arcs.heads(index).filter_map(|it| arcs.index(it)) {
            entering[head] -= 1;
            free.extend((entering[head] == 0).then_some(head));
        }
    }
    entering.iter().any(|&it| it > 0)
}
