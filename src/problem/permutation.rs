//! Permutations, for a reference that must repeat one plain step very many times.
//!
//! A permutation is a list of *sources*: for each position, from 0, where its item comes from.

/// The sources of `sources` applied `times` times, in time that does not depend on `times`.
///
/// Each position lies on a cycle, and every application moves it one place along that.
///
/// ```
/// use deckcheck::problem::permutation::power;
///
/// assert_eq!(power(&[1, 2, 0, 3], 2), [2, 0, 1, 3]);
/// assert_eq!(power(&[1, 2, 0, 3], u64::MAX), [0, 1, 2, 3]);
/// ```
///
/// # Panics
/// Unless `sources` holds each of its own indices once.
pub fn power(sources: &[u32], times: u64) -> Vec<u32> {
    let mut powered = vec![0; sources.len()];
    let mut is_seen = vec![false; sources.len()];
    let mut cycle = Vec::new();
    for start in 0..sources.len() {
        let mut position = start;
        cycle.clear();
        while !std::mem::replace(&mut is_seen[position], true) {
            cycle.push(position as u32);
            position = sources[position] as usize;
        }
        assert_eq!(position, start, "two positions have one source");
        let places = times.checked_rem(cycle.len() as u64).unwrap_or(0) as usize;
        let further = cycle[places..].iter().chain(&cycle[..places]);
        for (&position, &source) in cycle.iter().zip(further) {
            powered[position as usize] = source;
        }
    }
    powered
}
