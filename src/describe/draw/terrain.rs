//! The styles of a grid: where its walls stand.

use fastrand::Rng;

use super::Drawer;
use crate::describe::{Id, Quota};

#[derive(Clone, Copy)]
enum Terrain {
    /// Its letters are drawn as the numbers of a matrix are.
    Letters,
    /// Walls in so many cells of a hundred.
    Scattered(u8),
    Maze,
    /// Whether a wall stands at a row and a column, in a grid of some height and width.
    Pattern(fn([usize; 2], [usize; 2]) -> bool),
}

const TERRAINS: [(Terrain, &str); 16] = {
    use Terrain::{Letters, Maze, Pattern, Scattered};
    [
        (Scattered(25), "scattered walls"),
        (Scattered(0), "open"),
        (Scattered(5), "scattered walls"),
        (Scattered(40), "scattered walls"),
        (Scattered(75), "mostly walls"),
        (Letters, ""),
        (Letters, ""),
        (Letters, ""),
        (Maze, "a maze"),
        (Maze, "a maze"),
        (Pattern(|at, size| depth(at, size) == 0), "open, with walls around"),
        (Pattern(is_a_spirals), "a spiral"),
        (Pattern(is_a_corridors), "a winding corridor"),
        (Pattern(is_a_rooms), "rooms with doors"),
        (Pattern(|[row, _], _| row % 2 == 1), "stripes"),
        (Pattern(|[row, column], _| (row + column) % 2 == 1), "a chessboard"),
    ]
};

impl Drawer<'_> {
    /// The letters of a grid, if it has a style of its own. Its `kinds` are ground and walls.
    pub(in crate::describe) fn terrain(
        &mut self,
        (id, name): (Id, &str),
        (height, width): (usize, usize),
        kinds: &[Vec<u8>; 2],
        quotas: &[Quota],
    ) -> Option<Vec<u8>> {
        if self.dice.is_fuzzed() || self.profile.style.is_some() || kinds.iter().any(Vec::is_empty)
        {
            return None;
        }
        let (terrain, cells) = (self.form_style(id.aspect(1), name, &TERRAINS), 0..height * width);
        let rng = &mut self.dice.rng;
        let walls: Vec<bool> = match terrain {
            Terrain::Letters => return None,
            Terrain::Scattered(percent) => cells.map(|_| rng.u8(..100) < percent).collect(),
            Terrain::Maze => maze(height, width, rng),
            Terrain::Pattern(is_a_wall) if rng.bool() => {
                cells.map(|at| is_a_wall([at / width, at % width], [height, width])).collect()
            }
            Terrain::Pattern(is_a_wall) => {
                cells.map(|at| is_a_wall([at % width, at / width], [width, height])).collect()
            }
        };
        // Other letters than the usual two are strewn in, unless they are rare.
        let is_common = |letter: &&u8| Quota::of(**letter, quotas).most >= walls.len();
        let common = kinds.each_ref().map(|kind| kind.iter().filter(is_common).count().max(1));
        let percent = [0, 2, 30, 100][rng.usize(..4)];
        let letter = |kind: usize| {
            kinds[kind][if rng.u8(..100) < percent { rng.usize(..common[kind]) } else { 0 }]
        };
        Some(walls.iter().map(|&it| usize::from(it)).map(letter).collect())
    }
}

/// How many cells lie between this one and the nearest side.
fn depth([row, column]: [usize; 2], [height, width]: [usize; 2]) -> usize {
    row.min(column).min(height - 1 - row).min(width - 1 - column)
}

/// Rings, each of which is cut below its first corner and leads into the next.
fn is_a_spirals(at: [usize; 2], size: [usize; 2]) -> bool {
    let ring = depth(at, size);
    (ring % 2 == 1) != (at == [ring + 1, ring] && size[1] > 2 * ring + 1)
}

/// The one way through such a grid visits half of it.
pub(super) fn is_a_corridors([row, column]: [usize; 2], [_, width]: [usize; 2]) -> bool {
    row % 2 == 1 && column != if row % 4 == 1 { width - 1 } else { 0 }
}

fn is_a_rooms(at: [usize; 2], [height, width]: [usize; 2]) -> bool {
    let side = height.max(width).isqrt() + 2;
    let within = at.map(|it| it % side);
    within.contains(&(side - 1)) && !within.contains(&0)
}

/// Digs from the first cell to every other in an even row and column, always onward while it can.
fn maze(height: usize, width: usize, rng: &mut Rng) -> Vec<bool> {
    let mut walls: Vec<bool> = (0..height * width).map(|at| at > 0).collect();
    let mut trail: Vec<usize> = (0..walls.len()).take(1).collect();
    while let Some(&at) = trail.last() {
        let mut steps = [
            at.checked_sub(2 * width),
            (at % width >= 2).then(|| at - 2),
            (at % width + 2 < width).then_some(at + 2),
            Some(at + 2 * width),
        ];
        rng.shuffle(&mut steps);
        match steps.into_iter().flatten().find(|&next| walls.get(next) == Some(&true)) {
            Some(next) => {
                (walls[at.midpoint(next)], walls[next]) = (false, false);
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    walls
}
