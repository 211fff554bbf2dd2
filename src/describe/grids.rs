//! Grids of letters. In a record, one is a matrix of the place of each letter in its alphabet.

use std::ops::RangeInclusive;

use super::source::Mode;
use super::{Field, Id, Quota, Source, Stop};

/// What the cells of a grid may hold.
///
/// ```
/// # use deckcheck::describe::Cells;
/// let maze = Cells::of(".#ST").count('S', 1..=1).count('T', 1..=1).connected(".ST");
/// ```
#[derive(Clone, Debug)]
pub struct Cells {
    pub(crate) alphabet: Vec<u8>,
    pub(crate) quotas: Vec<Quota>,
    /// The letters of each area. A grid is made to fit the first, and held to all.
    pub(crate) areas: Vec<String>,
}

impl Cells {
    /// Any of these letters, which must be visible ASCII.
    pub fn of(letters: &str) -> Self {
        let alphabet = std::collections::BTreeSet::from_iter(letters.bytes());
        Self { alphabet: alphabet.into_iter().collect(), quotas: Vec::new(), areas: Vec::new() }
    }

    /// A letter occurs so many `times`.
    #[must_use]
    pub fn count(mut self, letter: char, times: RangeInclusive<usize>) -> Self {
        let (letter, (fewest, most)) = (letter.try_into().unwrap_or(u8::MAX), times.into_inner());
        self.quotas.push(Quota { letter, fewest, most, is_shared: false });
        self
    }

    /// The cells with any of these letters form one area by their sides, or there is none.
    #[must_use]
    pub fn connected(mut self, letters: &str) -> Self {
        self.areas.push(letters.to_owned());
        self
    }

    /// The letters of open ground, and those of walls. The usual one of each comes first.
    fn ground_and_walls(&self) -> [Vec<u8>; 2] {
        let mut letters = self.alphabet.clone();
        letters.sort_by_key(|&it| (Quota::of(it, &self.quotas).most, it == b'.' || it == b'#'));
        letters.reverse();
        let wall = letters.iter().find(|&&it| it == b'#');
        let wall = wall.or(letters.iter().take(2).rfind(|&&it| it != b'.')).copied();
        let is_ground = |letter: &u8| match self.areas.first() {
            Some(area) => area.as_bytes().contains(letter),
            None => Some(*letter) != wall,
        };
        letters.into_iter().partition(is_ground).into()
    }
}

/// A grid to be read or made.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    pub(crate) id: Id,
    pub(crate) name: &'a str,
    /// The repeat of its rows.
    pub(crate) rows: Id,
    pub(crate) height: usize,
    pub(crate) width: usize,
    pub(crate) cells: &'a Cells,
}

impl Source<'_> {
    /// `height` lines of `width` letters.
    #[track_caller]
    pub fn grid(
        &mut self,
        name: &str,
        (height, width): (usize, usize),
        cells: &Cells,
    ) -> Result<Vec<String>, Stop> {
        if cells.alphabet.is_empty() || !cells.alphabet.iter().all(u8::is_ascii_graphic) {
            let cause = format!("the grid {name} must have at least one letter, all visible ASCII");
            return Err(Stop::broken(self.place, cause, None));
        }
        let (id, rows) = (Id::here(name), Id::here(""));
        let letters = self.laid_out(&Grid { id, name, rows, height, width, cells })?;
        for &Quota { letter, fewest, most, .. } in &cells.quotas {
            if !(fewest..=most).contains(&letters.bytes().filter(|&it| it == letter).count()) {
                let letter = letter.escape_ascii();
                return Err(self.reject(format_args!("{fewest} to {most} of `{letter}` in {name}")));
            }
        }
        Ok((0..height).map(|row| letters[row * width..][..width].to_owned()).collect())
    }

    /// All letters of a grid, row after row. Its quotas only steer.
    pub(crate) fn laid_out(&mut self, grid: &Grid<'_>) -> Result<String, Stop> {
        let Grid { id, name, height, width, cells: Cells { alphabet, areas, .. }, .. } = *grid;
        if height.saturating_mul(width) > self.most_values && !self.is_reading() {
            return Err(self.beyond_its_share());
        }
        let mut letters = if self.is_reading() { Vec::new() } else { self.made_grid(grid)? };
        let (site, range) = (self.site(id, name), (0, alphabet.len() as i128 - 1));
        self.sites[site as usize].alphabet.clone_from(alphabet);
        let mut places = [None; 1 << u8::BITS];
        alphabet.iter().zip(0..).for_each(|(&it, place)| places[usize::from(it)] = Some(place));
        let place = |letter: u8| places[usize::from(letter)];

        let mut row = |line: &mut Self| {
            if let (Mode::Read(scanner), true) = (&mut line.mode, width > 0) {
                let class = alphabet.escape_ascii();
                let expected = format_args!("a row of {name} (length {width}, of `{class}`)");
                scanner.token(expected, |row| {
                    let fits = row.len() == width && row.bytes().all(|it| place(it).is_some());
                    fits.then(|| letters.extend(row.bytes()))
                })?;
            }
            let row = &letters[line.round() * width..][..width];
            line.each(id, width, |it| it.note(site, place(row[it.round()]).unwrap_or(0), range))?;
            (width > 0).then(|| line.start_token());
            line.text.push_str(&String::from_utf8_lossy(row));
            Ok(())
        };
        self.each(grid.rows, height, |source| source.enclosed(|source| source.line(&mut row)))?;

        for area in areas {
            let mut parts = areas_of(&letters, width, area.as_bytes());
            if let (Some(first), Some(second)) = (parts.next(), parts.next()) {
                let [from, to] = [first[0], second[0]]
                    .map(|at| format!("row {}, column {}", at / width + 1, at % width + 1));
                return Err(self.reject(format_args!(
                    "one area of `{area}` in {name} (no way leads from {from} to {to})"
                )));
            }
        }
        Ok(String::from_utf8_lossy(&letters).into_owned())
    }

    fn made_grid(&mut self, grid: &Grid<'_>) -> Result<Vec<u8>, Stop> {
        let Grid { id, name, height, width, cells, .. } = *grid;
        let (kinds, mut letters) = (cells.ground_and_walls(), None);
        if let Mode::Draw(drawer) = &mut self.mode {
            letters = drawer.terrain((id, name), (height, width), &kinds, &cells.quotas);
            letters
                .iter_mut()
                .filter(|_| !cells.areas.is_empty())
                .for_each(|it| join(it, width, &kinds[0]));
        }
        let mut letters = letters.map_or_else(|| self.wished_letters(grid), Ok)?;
        if !letters.is_empty() && (!cells.quotas.is_empty() || !cells.areas.is_empty()) {
            self.fit(&mut letters, grid, &kinds);
        }
        Ok(letters)
    }

    /// Letters as a record has them, or in the style of a list. They stay out of the new record.
    fn wished_letters(&mut self, grid: &Grid<'_>) -> Result<Vec<u8>, Stop> {
        let (Grid { id, name, cells: Cells { alphabet, .. }, .. }, mark) = (*grid, self.mark());
        let (site, field) =
            (self.site(id, name), Field::new(id, name, 0, alphabet.len() as i128 - 1));
        let mut letters = Vec::with_capacity(grid.height * grid.width);
        let mut cell =
            |it: &mut Self| it.wish(site, &field).map(|at| letters.push(alphabet[at as usize]));
        self.each(grid.rows, grid.height, |it| {
            it.enclosed(|it| it.each(id, grid.width, &mut cell))
        })?;
        self.go_back(&mark);
        Ok(letters)
    }

    /// Keeps the largest area of ground if there must be only one, and meets the quotas.
    fn fit(&mut self, letters: &mut [u8], grid: &Grid<'_>, [ground, walls]: &[Vec<u8>; 2]) {
        let (Cells { quotas, areas, .. }, all) = (grid.cells, letters.len());
        let largest = areas_of(letters, grid.width, ground).max_by_key(Vec::len);
        let mut area = largest.unwrap_or_default();
        if !areas.is_empty() {
            let [inside, outside] = [ground, walls].map(|kind| Quota::room(kind, quotas));
            let fewest = inside.0.max(all.saturating_sub(outside.1));
            let size = area.len().min(inside.1).min(all.saturating_sub(outside.0)).max(fewest);
            if area.len() < size {
                area.extend(area.is_empty().then_some(all - 1));
                let mut is_new = beside(&area, all);
                spread(&mut area, grid.width, &mut is_new);
            }
            // Each cell touches an earlier one, so any start of them is one area.
            area.truncate(size);
        }
        let is_other = beside(&area, all);
        let mut rest: Vec<usize> = (0..all).rev().filter(|&at| is_other[at]).collect();
        if let Mode::Draw(drawer) = &mut self.mode {
            // Rare letters, such as a start and a goal, go to the first places: often far apart.
            let kept = if area.len() > 2 && drawer.dice.one_in(2) { 2 } else { 0 };
            area.rotate_right(kept / 2);
            drawer.dice.rng.shuffle(&mut area[kept..]);
            drawer.dice.rng.shuffle(&mut rest);
        }
        if areas.is_empty() {
            self.meet_quotas(
                letters,
                &[area, rest].concat(),
                &[&ground[..], walls].concat(),
                quotas,
            );
        } else {
            self.meet_quotas(letters, &area, ground, quotas);
            self.meet_quotas(letters, &rest, walls, quotas);
        }
    }
}

/// Digs from each area of `ground` to an earlier one: upward, and then along the first one's row.
fn join(letters: &mut [u8], width: usize, ground: &[u8]) {
    let mut firsts =
        areas_of(letters, width, ground).map(|area| area[0]).collect::<Vec<_>>().into_iter();
    let Some(goal) = firsts.next() else { return };
    let onward = |at: usize| match at {
        _ if at / width > goal / width => at - width,
        _ if at > goal => at - 1,
        _ => at + 1,
    };
    for mut at in firsts.map(onward) {
        while !ground.contains(&letters[at]) {
            (letters[at], at) = (ground[0], onward(at));
        }
    }
}

/// For each of `all` cells, whether it lies outside an area.
fn beside(area: &[usize], all: usize) -> Vec<bool> {
    let mut is_outside = vec![true; all];
    area.iter().for_each(|&at| is_outside[at] = false);
    is_outside
}

/// The areas of the letters of a `kind`. Each has its cells by their distance from its first.
fn areas_of(letters: &[u8], width: usize, kind: &[u8]) -> impl Iterator<Item = Vec<usize>> + use<> {
    let mut is_new: Vec<bool> = letters.iter().map(|it| kind.contains(it)).collect();
    (0..letters.len()).filter_map(move |first| {
        let mut area = std::mem::take(&mut is_new[first]).then(|| vec![first])?;
        spread(&mut area, width, &mut is_new);
        Some(area)
    })
}

/// Adds all new cells that can be reached from an area, the nearest first.
fn spread(area: &mut Vec<usize>, width: usize, is_new: &mut [bool]) {
    let mut done = 0;
    while let Some(&at) = area.get(done) {
        let (left, right) =
            ((at % width > 0).then(|| at - 1), (at % width + 1 < width).then_some(at + 1));
        for next in [at.checked_sub(width), left, right, Some(at + width)].into_iter().flatten() {
            if is_new.get_mut(next).is_some_and(std::mem::take) {
                area.push(next);
            }
        }
        done += 1;
    }
}
