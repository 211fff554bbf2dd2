//! What each form of `guarantees.format` promises, checked in the plainest way there is.

use std::collections::BTreeSet;

pub(crate) fn numbers(input: &str) -> Vec<i64> {
    input.split_whitespace().flat_map(str::parse).collect()
}

/// The pairs of numbers after the first two lines.
pub(crate) fn pairs(input: &str) -> Vec<[i64; 2]> {
    input.lines().skip(2).map(|line| numbers(line).try_into().unwrap()).collect()
}

pub(crate) fn rows(maze: &str) -> Vec<&[u8]> {
    maze.lines().skip(2).take(numbers(maze)[0] as usize).map(str::as_bytes).collect()
}

pub(crate) fn is_legal(input: &str) -> bool {
    let (all, name) = (numbers(input), input.lines().next().unwrap());
    match name {
        "maze" => {
            let (rows, open) = (rows(input), input.matches(['.', 'S', 'T']).count());
            (input.matches('S').count(), distances(&rows).len()) == (1, open)
                && input.contains('T')
                && rows.iter().all(|row| row.len() == all[1] as usize)
                && rows[all[2] as usize - 1][all[3] as usize - 1] == b'.'
        }
        "word" => {
            let word = input.lines().nth(2).unwrap().as_bytes();
            let (length, count) = (word.len(), word.iter().filter(|&&it| it == b'a').count());
            [length as i64, count as i64] == all[..2] && word[all[2] as usize - 1] == word[0]
        }
        "derangement" => (1..=all[0]).all(|it| all[1..].contains(&it) && all[it as usize] != it),
        "coprime" => {
            let (mut a, mut b) = (all[0], all[1]);
            while a > 0 {
                (a, b) = (b % a, a);
            }
            b == 1 && all[0] <= all[1]
        }
        "convex" => is_convex(&pairs(input)),
        "polygon" => is_simple(&pairs(input)),
        "dag" | "rising" | "roads" => {
            let (edges, is_directed) = (pairs(input), name != "roads");
            let different = BTreeSet::from_iter(edges.iter().map(|&[u, v]| [u.min(v), u.max(v)]));
            let has_no_cycle = || edges.iter().all(|&[u, v]| steps(&edges, [v, u], true).is_none());
            steps(&edges, [all[2], all[3]], is_directed).is_some()
                && (name == "rising" || different.len() == edges.len())
                && edges.iter().all(|[u, v]| u != v)
                && (!is_directed || has_no_cycle())
        }
        "bag" => bags(input).is_some(),
        "names" => {
            bags(input).is_some_and(|all| all.iter().all(|it| it.is_sorted_by(|a, b| a < b)))
        }
        _ => panic!("{input}"),
    }
}

/// What the bag holds after each round, if nothing is taken that is not there.
pub(crate) fn bags(input: &str) -> Option<Vec<Vec<&str>>> {
    let mut bag = Vec::new();
    let mut after = |line| {
        match str::split_once(line, ' ')? {
            ("+", member) => bag.push(member),
            (_, member) => _ = bag.remove(bag.iter().position(|&it| it == member)?),
        }
        bag.sort_unstable();
        Some(bag.clone())
    };
    input.lines().skip(2).map(&mut after).collect()
}

/// How far each cell that can be reached from `S` is from it.
pub(crate) fn distances(rows: &[&[u8]]) -> Vec<usize> {
    let cells =
        (0..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |column| (row, column)));
    let mut open: BTreeSet<_> = cells.filter(|&(row, column)| rows[row][column] != b'#').collect();
    let mut front = Vec::from_iter(open.extract_if(.., |&(row, column)| rows[row][column] == b'S'));
    let (mut distances, mut distance) = (Vec::new(), 0);
    while !front.is_empty() {
        distances.extend(front.iter().map(|_| distance));
        let sides = |(r, c): (usize, usize)| {
            [(r + 1, c), (r, c + 1), (r.wrapping_sub(1), c), (r, c.wrapping_sub(1))]
        };
        front = front.into_iter().flat_map(sides).filter(|cell| open.remove(cell)).collect();
        distance += 1;
    }
    distances
}

/// The fewest edges from one vertex to another.
pub(crate) fn steps(edges: &[[i64; 2]], [from, to]: [i64; 2], is_directed: bool) -> Option<usize> {
    let mut reached = 1_u64 << from;
    (0..=edges.len()).find(|_| {
        let before = reached;
        for &[u, v] in edges {
            reached |= (before >> u & 1) << v | (before >> v & u64::from(!is_directed)) << u;
        }
        before >> to & 1 == 1
    })
}

/// Twice the area of a triangle, which is negative if it runs clockwise.
pub(crate) fn area(a: [i64; 2], b: [i64; 2], c: [i64; 2]) -> i128 {
    let term = |p: [i64; 2], q: [i64; 2]| i128::from(p[0] * q[1]) - i128::from(p[1] * q[0]);
    term(a, b) + term(b, c) + term(c, a)
}

pub(crate) fn is_convex(corners: &[[i64; 2]]) -> bool {
    let (n, at) = (corners.len(), |index: usize| corners[index % corners.len()]);
    n >= 3
        && (0..n).all(|side| (2..n).all(|other| area(at(side), at(side + 1), at(side + other)) > 0))
}

pub(crate) fn is_simple(corners: &[[i64; 2]]) -> bool {
    let (n, at) = (corners.len(), |index: usize| corners[index % corners.len()]);
    let holds = |side: usize, corner: usize| {
        let (a, b, c) = (at(side), at(side + 1), at(corner));
        area(a, b, c) == 0
            && (0..2).all(|axis| (a[axis] - c[axis]).signum() * (b[axis] - c[axis]).signum() <= 0)
    };
    let parts = |side: usize, other: usize| {
        let [one, two] =
            [other, other + 1].map(|end| area(at(side), at(side + 1), at(end)).signum());
        one * two < 0
    };
    n >= 3
        && (0..n).all(|a| {
            (2..n).all(|gap| !(holds(a, a + gap) || parts(a, a + gap) && parts(a + gap, a)))
        })
}
