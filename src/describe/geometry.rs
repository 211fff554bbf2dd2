//! Whether some corners are those of a convex polygon, or of a simple one.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

/// Counted from the lowest that each coordinate may be, so that differences fit too.
pub(super) type Point = [i64; 2];

pub(super) fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1]]
}

/// Greater if `b` points to the left of `a`.
fn cross(a: Point, b: Point) -> Ordering {
    (i128::from(a[0]) * i128::from(b[1])).cmp(&(i128::from(a[1]) * i128::from(b[0])))
}

/// Greater if `point` lies to the left of the line through the other two.
pub(super) fn side(from: Point, to: Point, point: Point) -> Ordering {
    cross(minus(to, from), minus(point, from))
}

/// Orders directions counter-clockwise, from straight down.
pub(super) fn by_angle(a: &Point, b: &Point) -> Ordering {
    let is_late = |&[x, y]: &Point| x < 0 || x == 0 && y > 0;
    is_late(a).cmp(&is_late(b)).then_with(|| cross(*b, *a))
}

/// What keeps these corners from a strictly convex polygon, counter-clockwise.
pub(super) fn dent(corners: &[Point]) -> Option<String> {
    let edge = |at: usize| minus(corners[(at + 1) % corners.len()], corners[at % corners.len()]);
    if let Some(at) = (0..corners.len()).find(|&at| cross(edge(at), edge(at + 1)).is_le()) {
        return Some(format!("it does not turn left at corner {}", (at + 1) % corners.len() + 1));
    }
    let rounds =
        (0..corners.len()).filter(|&at| by_angle(&edge(at), &edge(at + 1)).is_gt()).count();
    (rounds > 1).then(|| format!("it goes round {rounds} times"))
}

/// What keeps these corners from a polygon that neither crosses nor touches itself. A line sweeps
/// over it, and the first two sides that meet are neighbours on that line (Shamos and Hoey, 1976).
pub(super) fn crossing(corners: &[Point]) -> Option<String> {
    let (count, mut order) = (corners.len(), Vec::from_iter(0..corners.len()));
    order.sort_unstable_by_key(|&at| (corners[at], at));
    if let Some(pair) = order.windows(2).find(|pair| corners[pair[0]] == corners[pair[1]]) {
        return Some(format!("corners {} and {} are one point", pair[0] + 1, pair[1] + 1));
    }
    let side_from = |first: usize| {
        let (a, b) = (corners[first], corners[(first + 1) % count]);
        Side { start: a.min(b), end: a.max(b), first }
    };
    let meeting = |a: Option<&Side>, b: Option<&Side>| {
        let [a, b] =
            a.zip(b).filter(|(a, b)| a.meets(b)).map(|(a, b)| [a.first + 1, b.first + 1])?;
        Some(format!("its sides from corner {} and from corner {} meet", a.min(b), a.max(b)))
    };
    let mut swept = BTreeSet::new();
    for at in order {
        let mut sides = [at, (at + count - 1) % count].map(side_from);
        sides.sort_by_key(|side| side.start);
        for side in sides {
            let is_over = side.end == corners[at];
            let below = swept.range(..side).next_back().copied();
            let above = swept.range((Excluded(side), Unbounded)).next().copied();
            let fault = if is_over {
                swept.remove(&side);
                meeting(below.as_ref(), above.as_ref())
            } else {
                let others = [swept.replace(side), below, above];
                others.iter().find_map(|other| meeting(other.as_ref(), Some(&side)))
            };
            if fault.is_some() {
                return fault;
            }
        }
    }
    None
}

/// The side that follows the corner with the index `first`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Side {
    start: Point,
    end: Point,
    first: usize,
}

impl Side {
    /// Whether two sides have more in common than a corner.
    fn meets(&self, other: &Self) -> bool {
        let ends = |a: &Self, b: &Self| [b.start, b.end].map(|end| side(a.start, a.end, end));
        let ([a, b], [c, d]) = (ends(self, other), ends(other, self));
        if a.is_eq() && b.is_eq() {
            return self.start.max(other.start) < self.end.min(other.end);
        }
        let share_a_corner =
            [self.start, self.end].iter().any(|it| [other.start, other.end].contains(it));
        a != b && c != d && !share_a_corner
    }
}

/// From the lowest up, among sides that the line meets and that have not crossed.
impl Ord for Side {
    fn cmp(&self, other: &Self) -> Ordering {
        if self.start < other.start {
            return other.cmp(self).reverse();
        }
        let beside = |point: Point| side(other.start, other.end, point);
        beside(self.start).then_with(|| beside(self.end))
    }
}

impl PartialOrd for Side {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
