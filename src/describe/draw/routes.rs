//! The styles of a path that a graph must hold. Vertices count from 0 here, as in a shape.

use fastrand::Rng;

use super::Drawer;
use crate::describe::Id;

#[derive(Clone, Copy, PartialEq)]
enum Length {
    OneEdge,
    Any,
    Longest,
    /// All other edges lie beyond its end, among as few vertices as can hold them.
    TheOnlyWay,
}

/// The last needs room, and all vertices between its ends.
const LENGTHS: [(Length, &str); 6] = [
    (Length::Any, "at random"),
    (Length::Longest, "as long as can be"),
    (Length::Any, "at random"),
    (Length::OneEdge, "one edge"),
    (Length::TheOnlyWay, "long, and the only one"),
    (Length::TheOnlyWay, "long, and the only one"),
];

#[derive(Clone, Copy)]
pub(in crate::describe) struct Route {
    length: Length,
    /// The vertices on which it must start and end, where they cannot be renamed.
    ends: Option<[usize; 2]>,
}

impl Drawer<'_> {
    /// A route through a graph of so many `vertices` and `edges`, whose edges start with this field.
    pub(in crate::describe) fn route(
        &mut self,
        first_end: Id,
        [vertices, edges]: [usize; 2],
        ends: Option<[usize; 2]>,
    ) -> Route {
        let has_room = edges <= 1 + (vertices - 1) * (vertices - 2) / 2;
        let is_free = ends.is_none_or(|[from, to]| from == 0 && to >= vertices - 1);
        let lengths = &LENGTHS[..LENGTHS.len() - if has_room && is_free { 0 } else { 2 }];
        Route { length: self.form_style(first_end.aspect(6), "the path", lengths), ends }
    }
}

impl Route {
    /// Whether it leaves nothing of the graph's own shape.
    pub(in crate::describe) fn is_all(self) -> bool {
        self.length == Length::TheOnlyWay
    }

    /// Puts its edges in the place of others, so that any tree stays one. Gives its two ends.
    pub(super) fn plant(
        self,
        edges: &mut [[usize; 2]],
        vertices: usize,
        rng: &mut Rng,
    ) -> [usize; 2] {
        let (last, count) = (vertices - 1, edges.len());
        let [from, to] = match (self.ends, self.length) {
            (_, Length::TheOnlyWay) => {
                let holds_all = |&end: &usize| end + (vertices - end) * (last - end) / 2 >= count;
                let end = (1..=last.min(count)).rfind(holds_all).unwrap_or(1);
                let beyond =
                    (end..vertices).flat_map(|high| (end..high).map(move |low| [low, high]));
                let all = (0..end).map(|at| [at, at + 1]).chain(beyond);
                edges.iter_mut().zip(all).for_each(|(edge, new)| *edge = new);
                return [0, end];
            }
            (Some([from, to]), _) => [from.min(last - 1), to.min(last)],
            (None, Length::Any | Length::OneEdge) if rng.bool() => {
                let from = rng.usize(..last);
                [from, rng.usize(from + 1..=last)]
            }
            (None, _) => [0, last],
        };
        let share = match self.length {
            Length::OneEdge => 0.0,
            Length::Any => rng.f64().powi(2),
            _ => 1.0,
        };
        let stops = (from + 1..to).filter(|_| rng.f64() < share).take(count - 1);
        let mut previous = from;
        for (index, stop) in stops.chain([to]).enumerate() {
            edges[if count >= last { stop - 1 } else { index }] = [previous, stop];
            previous = stop;
        }
        [from, to]
    }
}
