//! Convex polygons within a box. Each is made of its edges: sorted by angle, they close.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;

use crate::describe::geometry::{Point, by_angle, minus};

/// Any polygon that spans the box (Valtr, 1995), or else a tight one.
pub(super) fn random(count: usize, size: Point, rng: &mut Rng) -> Option<Vec<Point>> {
    const FEW: usize = 1000;
    if !may_fit(count, size) {
        return None;
    }
    // Edges of one direction become one, so some are drawn to spare.
    let tries = [count + count / 32, 2 * count, 4 * count].into_iter();
    let drawn = tries.take(if count < FEW { 3 } else { 1 }).find_map(|edges| {
        let [xs, ys] = size.map(|side| steps(edges, side, rng));
        thinned(corners(xs.into_iter().zip(ys).map(Point::from).collect()), count, rng)
    });
    drawn.or_else(|| regular(count, size, rng))
}

/// A polygon of the shortest edges, which come in parallel pairs, stretched to fill the box.
pub(super) fn regular(count: usize, size: Point, rng: &mut Rng) -> Option<Vec<Point>> {
    let tight = may_fit(count, size).then(|| corners(shortest_edges(count, size)))?;
    let extent = [0, 1].map(|axis| tight.iter().map(|it| it[axis]).max().unwrap_or(0).max(1));
    let stretched = |point: &Point| [0, 1].map(|axis| point[axis] * (size[axis] / extent[axis]));
    thinned(tight.iter().map(stretched).collect(), count, rng)
}

/// The most corners, up to `count`, that can be drawn in a box.
pub(super) fn most(count: usize, size: Point) -> usize {
    if size[0].min(size[1]) < 1 { 0 } else { shortest_edges(count, size).len() }
}

/// No line has more than two corners, and the cube of their number is at most 44 times the area.
fn may_fit(count: usize, [width, height]: Point) -> bool {
    let (count, [columns, rows]) = (count as f64, [width, height].map(|it| it as f64 + 1.0));
    width.min(height) >= 1
        && count <= 2.0 * columns.min(rows)
        && count.powi(3) <= 44.0 * columns * rows
}

/// So many steps along one axis, in any order. They lead from 0 to `side`, and back.
fn steps(count: usize, side: i64, rng: &mut Rng) -> Vec<i64> {
    let mut stops: Vec<i64> = (2..count).map(|_| rng.i64(0..=side)).collect();
    stops.sort_unstable();
    let (mut steps, mut out, mut back) = (Vec::with_capacity(count), 0, 0);
    for stop in stops {
        let (last, sign) = if rng.bool() { (&mut out, 1) } else { (&mut back, -1) };
        steps.push(sign * (stop - std::mem::replace(last, stop)));
    }
    steps.extend([side - out, back - side]);
    rng.shuffle(&mut steps);
    steps
}

/// At least `count` edges of different directions, or as many as the box has room for.
fn shortest_edges(count: usize, size: Point) -> Vec<Point> {
    let (mut edges, mut room) = (vec![[1, 0], [-1, 0], [0, 1], [0, -1]], minus(size, [1, 1]));
    // The sum of two neighbouring directions is the shortest between them.
    let between = |a: Point, b: Point| {
        let cost = |axis: usize| i128::from(a[axis] + b[axis]) * i128::from(size[1 - axis]);
        (Reverse(cost(0) + cost(1)), a, b)
    };
    let mut gaps = BinaryHeap::from([between([1, 0], [0, 1])]);
    while let Some((_, a, b)) = gaps.pop() {
        let [x, y] = [a[0] + b[0], a[1] + b[1]];
        for sign in [1, -1] {
            if edges.len() < count && x <= room[0] && y <= room[1] {
                edges.extend([[sign * x, y], [-sign * x, -y]]);
                room = minus(room, [x, y]);
                gaps.extend(
                    [between(a, [x, y]), between([x, y], b)].into_iter().filter(|_| sign == 1),
                );
            }
        }
    }
    if edges.len() < count
        && let Some((at, halves)) = split(&edges, room)
    {
        edges.splice(at..=at, halves);
    }
    edges
}

/// An edge of a small polygon that can give way to two in new directions, within the `room` left.
fn split(edges: &[Point], room: Point) -> Option<(usize, [Point; 2])> {
    const SMALL: usize = 32;
    let is_new =
        |edge: &Point| *edge != [0, 0] && edges.iter().all(|it| by_angle(it, edge).is_ne());
    let firsts = || (-4..=4).flat_map(|x| (-4..=4).map(move |y| [x, y]));
    let mut splits = (0..edges.len())
        .take_while(|_| edges.len() <= SMALL)
        .flat_map(|at| firsts().map(move |first| (at, [first, minus(edges[at], first)])));
    splits.find(|&(at, [a, b])| {
        let fits =
            |axis: usize| (a[axis].abs() + b[axis].abs() - edges[at][axis].abs()) / 2 <= room[axis];
        fits(0) && fits(1) && is_new(&a) && is_new(&b) && by_angle(&a, &b).is_ne()
    })
}

/// The polygon of edges that add up to nothing, against both axes.
fn corners(mut edges: Vec<Point>) -> Vec<Point> {
    edges.retain(|&it| it != [0, 0]);
    edges.sort_unstable_by(|a, b| by_angle(a, b).then(a.cmp(b)));
    let (mut corners, mut at) = (Vec::new(), [0, 0]);
    for alike in edges.chunk_by(|a, b| by_angle(a, b).is_eq()) {
        corners.push(at);
        at = alike.iter().fold(at, |at, edge| [at[0] + edge[0], at[1] + edge[1]]);
    }
    let lowest = corners.iter().map(|it| it[1]).min().unwrap_or(0);
    corners.iter().map(|&it| minus(it, [0, lowest])).collect()
}

/// Any `count` of the corners, if there are so many.
fn thinned(mut corners: Vec<Point>, count: usize, rng: &mut Rng) -> Option<Vec<Point>> {
    let (mut spare, mut left) = (corners.len().checked_sub(count)?, corners.len());
    corners.retain(|_| {
        let is_dropped = rng.usize(..left) < spare;
        (spare, left) = (spare - usize::from(is_dropped), left - 1);
        !is_dropped
    });
    Some(corners)
}
