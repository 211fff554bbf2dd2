//! The corners of a polygon: planned as a whole where they are drawn, and always checked at the end.

use std::ops::RangeInclusive;

use super::geometry::{Point, crossing, dent};
use super::numbers::narrowed;
use super::source::Mode;
use super::{Field, Id, Source, Stop, Whole};

/// What a polygon must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polygon {
    /// Strictly convex, with its corners counter-clockwise.
    Convex,
    /// It neither crosses nor touches itself, and runs in either direction.
    Simple,
}

/// The corners of one polygon, as they come.
pub(crate) struct Corners {
    polygon: Polygon,
    /// The lowest that each coordinate may be.
    origin: [i128; 2],
    planned: Vec<Point>,
    seen: Vec<Point>,
}

impl Corners {
    /// For a `repeat` of `count` rounds, each of which has the two `axes`.
    pub(crate) fn new(
        source: &mut Source<'_>,
        polygon: Polygon,
        (repeat, count): (Id, usize),
        axes: [Field<'_>; 2],
    ) -> Result<Self, Stop> {
        if axes.iter().any(|it| it.range.1 - it.range.0 > i64::MAX.into()) {
            let cause = "the bounds of a polygon's corners lie 2^63 or more apart".to_owned();
            return Err(Stop::broken(source.place, cause, Some("narrow them".to_owned())));
        } else if count < 3 {
            return Err(source.reject(format_args!("3 corners or more, where there are {count}")));
        } else if let Some(axis) =
            axes.iter().find(|it| it.allowed.0 > it.allowed.1 && !source.is_reading())
        {
            return Err(source.reject(axis.emptiness()));
        } else if count > source.most_values / 2 && !source.is_reading() {
            return Err(source.beyond_its_share());
        }
        let mut planned = Vec::new();
        if let Mode::Draw(drawer) = &mut source.mode {
            source.work += count;
            planned = match drawer.polygon(polygon, count, &axes) {
                Ok(planned) => planned,
                Err(most) => {
                    drawer.lower_the_ceiling(
                        &source.sites,
                        repeat,
                        count.saturating_sub(most.max(3)),
                    );
                    let expected =
                        format_args!("{count} corners within bounds that have room for {most}");
                    return Err(source.reject(expected));
                }
            };
        }
        Ok(Self { polygon, origin: axes.map(|it| it.range.0), planned, seen: Vec::new() })
    }

    pub(crate) fn coordinate(
        &self,
        source: &mut Source<'_>,
        field: &Field<'_>,
        axis: usize,
    ) -> Result<i128, Stop> {
        let Some(corner) = self.planned.get(self.seen.len()) else { return source.plain(field) };
        let site = source.site(field.id, field.name);
        source.put(site, field, self.origin[axis] + i128::from(corner[axis]))
    }

    /// Counts a corner, once its round is complete.
    pub(crate) fn add(&mut self, corner: [i128; 2]) {
        self.seen.push([0, 1].map(|axis| (corner[axis] - self.origin[axis]) as i64));
    }

    pub(crate) fn finish(self, source: &mut Source<'_>) -> Result<(), Stop> {
        let (expected, fault) = match self.polygon {
            Polygon::Convex => ("a strictly convex polygon, counter-clockwise", dent(&self.seen)),
            Polygon::Simple => ("a polygon that does not touch itself", crossing(&self.seen)),
        };
        fault.map_or(Ok(()), |fault| Err(source.reject(format_args!("{expected} ({fault})"))))
    }
}

impl Source<'_> {
    /// The `count` corners of a polygon, one `x y` to a line.
    #[track_caller]
    pub fn polygon<T: Whole>(
        &mut self,
        count: usize,
        [x, y]: [RangeInclusive<T>; 2],
        polygon: Polygon,
    ) -> Result<Vec<(T, T)>, Stop> {
        let axes = [self.field("x", x)?, self.field("y", y)?];
        let mut corners = Corners::new(self, polygon, (Id::here(""), count), axes)?;
        let points = self.repeat(count, |source| {
            source.line(|line| {
                let [x, y] = [
                    corners.coordinate(line, &axes[0], 0)?,
                    corners.coordinate(line, &axes[1], 1)?,
                ];
                corners.add([x, y]);
                Ok((narrowed(x), narrowed(y)))
            })
        })?;
        corners.finish(self).map(|()| points)
    }
}
