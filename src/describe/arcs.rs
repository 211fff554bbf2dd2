//! What can only be told of all the edges of a graph together.

use fnv::FnvHashMap;

/// Whether a way leads from one vertex to another.
pub(super) fn has_a_path(arcs: &[[i128; 2]], [from, to]: [i128; 2], is_directed: bool) -> bool {
    let mut onward: FnvHashMap<i128, Vec<i128>> = FnvHashMap::default();
    for &[u, v] in arcs {
        onward.entry(u).or_default().push(v);
        if !is_directed {
            onward.entry(v).or_default().push(u);
        }
    }
    let mut reached = vec![from];
    while let Some(vertex) = reached.pop_if(|it| *it != to) {
        reached.extend(onward.remove(&vertex).into_iter().flatten());
    }
    !reached.is_empty()
}

/// Takes away vertices that no arc enters, until none is left or all that are left lie on cycles.
pub(super) fn has_a_cycle(arcs: &[[i128; 2]]) -> bool {
    let mut vertices: FnvHashMap<i128, (usize, Vec<i128>)> = FnvHashMap::default();
    for &[from, to] in arcs {
        vertices.entry(from).or_default().1.push(to);
        vertices.entry(to).or_default().0 += 1;
    }
    let unentered = vertices.iter().filter(|(_, (entering, _))| *entering == 0);
    let mut free: Vec<i128> = unentered.map(|(&vertex, _)| vertex).collect();
    while let Some(vertex) = free.pop() {
        for next in vertices.remove(&vertex).map_or(Vec::new(), |(_, nexts)| nexts) {
            let entering = &mut vertices.entry(next).or_default().0;
            *entering -= 1;
            free.extend((*entering == 0).then_some(next));
        }
    }
    !vertices.is_empty()
}
