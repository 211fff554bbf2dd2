//! Numbered work on several threads, with the result that one thread would give.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::Halt;

/// Calls `work` on the numbers below `count`, and gives its find with the lowest number.
///
/// Numbers are handed out in order and a started one is finished, so all below a find have been
/// tried. Each thread keeps a tally of its own.
pub(super) fn first_find<Tally: Default + Send, Find: Send>(
    count: u64,
    jobs: NonZeroUsize,
    work: impl Fn(u64, &mut Tally) -> Result<Option<Find>, Halt> + Sync,
) -> Result<(Vec<Tally>, Option<Find>), Halt> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
    let worker = || {
        let mut tally = Tally::default();
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let stop = numbers
            .take_while(|&number| number < end.load(Relaxed))
            .find_map(|number| Some((number, work(number, &mut tally).transpose()?)))
            .inspect(|(number, _)| _ = end.fetch_min(*number, Relaxed));
        (tally, stop)
    };
    let (tallies, stops): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        // If the system refuses a thread, the others do its share.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..jobs.get()).map_while(spawn).collect();
        let own = worker();
        let joined = others.into_iter().map(|other| other.join());
        joined.map(|done| done.unwrap_or_else(|panic| resume_unwind(panic))).chain([own]).unzip()
    });

    // A halt must not lose what another thread has found.
    let first = stops.into_iter().flatten().min_by_key(|(number, stop)| (stop.is_err(), *number));
    Ok((tallies, first.map(|(_, stop)| stop).transpose()?))
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    /// Has two threads hold the numbers 0 and 1 at the same time.
    fn race(results: impl Fn(u64) -> Result<Option<u64>, Halt> + Sync) -> Option<u64> {
        let both = Barrier::new(2);
        let work = |number, _: &mut ()| {
            both.wait();
            results(number)
        };
        first_find(2, NonZeroUsize::new(2).unwrap(), work).unwrap().1
    }

    #[test]
    fn the_lowest_find_wins_and_outlives_a_halt() {
        assert_eq!(race(|number| Ok(Some(number))), Some(0));
        assert_eq!(race(|n| if n == 0 { Err(Halt::Interrupted) } else { Ok(Some(n)) }), Some(1));
    }
}
