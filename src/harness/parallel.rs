//! A list of jobs on several threads, with the result that one thread would give.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::thread::{self, ScopedJoinHandle};

use parking_lot::Mutex;

use super::Halt;

pub(crate) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// What ended a thread's work, with the number of the job on which it happened.
type Stop<Find> = (usize, Result<Find, Halt>);

/// Calls `work` on each job, and gives the tally of each thread and the earliest find.
///
/// Jobs are handed out in order and a started one is finished, so all before a find were done.
pub(super) fn first_find<Job, Tally: Default + Send, Find: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    threads: NonZeroUsize,
    work: impl Fn(Job, &mut Tally) -> Result<Option<Find>, Halt> + Sync,
) -> (Vec<Tally>, Result<Option<Find>, Halt>) {
    let queue = Mutex::new(Some(jobs.enumerate()));
    let next_job = || queue.lock().as_mut()?.next();
    let worker = || -> (Tally, Option<Stop<Find>>) {
        let mut tally = Tally::default();
        while let Some((number, job)) = next_job() {
            if let Some(stop) = work(job, &mut tally).transpose() {
                *queue.lock() = None;
                return (tally, Some((number, stop)));
            }
        }
        (tally, None)
    };
    let (tallies, stops): (Vec<_>, Vec<_>) = on_threads(threads, worker).into_iter().unzip();

    // A halt must not lose what another thread has found.
    let finds_first = |(number, stop): &Stop<Find>| (stop.is_err(), *number);
    let first = stops.into_iter().flatten().min_by_key(finds_first);
    (tallies, first.map(|(_, stop)| stop).transpose())
}

/// Runs `worker` here and on further threads. If the system refuses one, the others do its share.
fn on_threads<T: Send>(threads: NonZeroUsize, worker: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &worker).ok();
        let others: Vec<_> = (1..threads.get()).map_while(spawn).collect();
        let mut results = vec![worker()];
        results.extend(others.into_iter().map(joined));
        results
    })
}

/// A thread's result. If it has panicked, so does this one.
pub(crate) fn joined<T>(thread: ScopedJoinHandle<'_, T>) -> T {
    thread.join().unwrap_or_else(|panic| resume_unwind(panic))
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
        first_find(0..2, NonZeroUsize::new(2).unwrap(), work).1.unwrap()
    }

    #[test]
    fn the_lowest_find_wins_and_outlives_a_halt() {
        assert_eq!(race(|number| Ok(Some(number))), Some(0));
        assert_eq!(race(|n| if n == 0 { Err(Halt::Interrupted) } else { Ok(Some(n)) }), Some(1));
    }
}
