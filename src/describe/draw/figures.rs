//! The styles of a polygon: its figure, and the part of the plane that it takes up.

use std::iter::successors;

use fastrand::Rng;
use fnv::FnvHashSet;

use super::{Drawer, convex};
use crate::describe::geometry::{Point, by_angle, side};
use crate::describe::{Field, Polygon};

/// So many corners, counter-clockwise if they are convex, within a box if it has room for them.
type Figure = fn(usize, Point, &mut Rng) -> Option<Vec<Point>>;

const CONVEX: [(Figure, &str); 3] = [
    (convex::random, "convex"),
    (convex::regular, "convex, with parallel sides"),
    (convex::random, "convex"),
];

const SIMPLE: [(Figure, &str); 6] = [
    (jagged, "jagged"),
    (comb, "a comb"),
    (spiral, "a spiral"),
    (fan, "a fan of spikes"),
    (jagged, "jagged"),
    (convex::random, "convex"),
];

#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Huge,
    Tiny,
    Thin,
    /// Thin, and along a diagonal: long edges that are nearly in line.
    Sliver,
}

const FRAMES: [(Frame, &str); 6] = [
    (Frame::Huge, "from bound to bound"),
    (Frame::Huge, "from bound to bound"),
    (Frame::Huge, "from bound to bound"),
    (Frame::Tiny, "tiny"),
    (Frame::Thin, "thin"),
    (Frame::Sliver, "nearly on one line"),
];

impl Drawer<'_> {
    /// The corners of a polygon, or else the most for which the two `axes` have room.
    pub(in crate::describe) fn polygon(
        &mut self,
        polygon: Polygon,
        count: usize,
        axes: &[Field<'_>; 2],
    ) -> Result<Vec<Point>, usize> {
        let figures: &[_] = if polygon == Polygon::Convex { &CONVEX } else { &SIMPLE };
        let figure = self.form_style(axes[0].id.aspect(1), "the polygon", figures);
        let frame = self.form_style(axes[0].id.aspect(2), "its extent", &FRAMES);
        // The figure is made with its axes exchanged, half the time.
        let turn = if self.dice.one_in(2) { [1, 0] } else { [0, 1] };
        let limit = turn.map(|axis| (axes[axis].allowed.1 - axes[axis].allowed.0) as i64);
        let window = turn.map(|axis| {
            let (lowest, (low, high)) = (axes[axis].allowed.0, self.window(axes[axis].allowed));
            [low, high].map(|end| (end - lowest) as i64)
        });
        let [width, height] = window.map(|[low, high]| high - low);
        let start = match frame {
            Frame::Huge => [width, height],
            Frame::Tiny => [0, 0],
            Frame::Thin => [width, 0],
            Frame::Sliver => [width.min(height - height / 4), 0],
        };
        let rng = &mut self.dice.rng;
        let made = boxes(start, limit).find_map(|size| Some((figure(count, size, rng)?, size)));
        let made = made.or_else(|| Some((figures[0].0(count, limit, rng)?, limit)));
        let Some((mut corners, mut size)) = made else {
            return Err(if polygon == Polygon::Convex {
                convex::most(count, limit)
            } else {
                points_in(limit) as usize
            });
        };
        if frame == Frame::Sliver && size[0] <= limit[1] - size[1] {
            corners.iter_mut().for_each(|corner| corner[1] += corner[0]);
            size[1] += size[0];
        }

        let (is_mirrored, mut offset) = (rng.bool(), [0, 0]);
        for (axis, [low, high]) in window.into_iter().enumerate() {
            let last = high - size[axis];
            let places = [low, last, low.midpoint(last), rng.i64(low.min(last)..=low.max(last))];
            offset[axis] = places[rng.usize(..places.len())].clamp(0, limit[axis] - size[axis]);
        }
        for corner in &mut corners {
            corner[0] = if is_mirrored { size[0] - corner[0] } else { corner[0] };
            *corner = turn.map(|axis| offset[axis] + corner[axis]);
        }
        let is_clockwise = is_mirrored != (turn == [1, 0]);
        if is_clockwise && polygon == Polygon::Convex {
            corners.reverse();
        }
        corners.rotate_left(rng.usize(..count));
        Ok(corners)
    }
}

/// Ever larger boxes, up to a `limit`. The shorter side doubles first.
fn boxes(start: Point, limit: Point) -> impl Iterator<Item = Point> {
    successors(Some(start), move |&(mut size)| {
        let axis =
            (0..2).filter(|&axis| size[axis] < limit[axis]).min_by_key(|&axis| size[axis])?;
        size[axis] = size[axis].saturating_mul(2).clamp(1, limit[axis]);
        Some(size)
    })
}

/// None count in a box that is only a line.
fn points_in([width, height]: Point) -> u128 {
    if width.min(height) < 1 { 0 } else { (width as u128 + 1) * (height as u128 + 1) }
}

/// So many different numbers below `all`, in rising order (Floyd's method).
fn sample(count: usize, all: u128, rng: &mut Rng) -> Option<Vec<u128>> {
    let mut taken = FnvHashSet::default();
    for last in all.checked_sub(count as u128)?..all {
        _ = taken.insert(rng.u128(..=last)) || taken.insert(last);
    }
    let mut numbers = Vec::from_iter(taken);
    numbers.sort_unstable();
    Some(numbers)
}

/// Different points in rising order, not all on one line. The first and the last are corners of the box.
fn scatter(count: usize, size: Point, rng: &mut Rng) -> Option<Vec<Point>> {
    let rows = size[1] as u128 + 1;
    let inner = sample(count - 2, points_in(size).checked_sub(2)?, rng)?;
    let inner = inner.into_iter().map(|it| [(it + 1) / rows, (it + 1) % rows].map(|it| it as i64));
    let mut points: Vec<Point> = [[0, 0]].into_iter().chain(inner).chain([size]).collect();
    if points.iter().all(|&it| side([0, 0], size, it).is_eq()) {
        points[1] = [0, 1];
    }
    Some(points)
}

/// Out through the points below the diagonal, and back through those above it.
fn jagged(count: usize, size: Point, rng: &mut Rng) -> Option<Vec<Point>> {
    let points = scatter(count, size, rng)?;
    let is_any_below = points.iter().any(|&it| side([0, 0], size, it).is_lt());
    let (out, back): (Vec<Point>, Vec<Point>) = points.iter().partition(|&&it| {
        if is_any_below { side([0, 0], size, it).is_lt() } else { side([0, 0], size, it).is_le() }
    });
    Some(out.into_iter().chain(back.into_iter().rev()).collect())
}

/// The points as they are seen from the first, by their angles.
fn fan(count: usize, size: Point, rng: &mut Rng) -> Option<Vec<Point>> {
    let mut points = scatter(count, size, rng)?;
    points[1..].sort_by(by_angle);
    let last_ray =
        points[1..].iter().rev().take_while(|it| by_angle(it, &points[count - 1]).is_eq());
    let first = count - last_ray.count();
    points[first..].reverse();
    Some(points)
}

fn comb(count: usize, [width, height]: Point, rng: &mut Rng) -> Option<Vec<Point>> {
    let columns = (height >= 2).then(|| sample(count.div_ceil(2), width as u128 + 1, rng))??;
    let column = |index: usize| columns[index] as i64;
    let teeth =
        (0..count - 2).map(|at| [column(at.div_ceil(2)), if at % 4 < 2 { height } else { 1 }]);
    Some(teeth.chain([[column(columns.len() - 1), 0], [column(0), 0]]).collect())
}

/// A band that winds inward: in along one of its edges, and out along the other.
fn spiral(count: usize, size: Point, _rng: &mut Rng) -> Option<Vec<Point>> {
    let side = (count.div_ceil(2) / 4 * 4 + 4) as i64;
    let unit = Some(size.map(|it| it / side)).filter(|unit| !unit.contains(&0))?;
    // Its walls run along the bottom, the right, the top and the left, each round further in.
    let wall = |index: usize, edge: i64| {
        let inset = 2 * (index / 4) as i64 + edge;
        if matches!(index % 4, 1 | 2) { side - inset } else { inset }
    };
    let corner =
        |at: usize, edge: i64| [wall(at | 1, edge) * unit[0], wall((at + 1) & !1, edge) * unit[1]];
    let inward = (0..count.div_ceil(2)).map(|at| corner(at, 0));
    Some(inward.chain((0..count / 2).rev().map(|at| corner(at, 1))).collect())
}
