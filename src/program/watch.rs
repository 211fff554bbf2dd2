//! Watching one process, or two that talk, until nothing more can change the outcome.

use std::io;

use std::time::{Duration, Instant};

use super::pipes;
use super::process::{Process, Start, State, Terms};
use super::run::{Limit, Run};
use super::snapshot::Wait;
use super::wire::Wire;
use crate::harness::Halt;

/// How often a running process is looked at: in `/proc`, and with `ps`, which costs far more.
const TICK: Duration = Duration::from_millis(20);
const PS_TICK: Duration = Duration::from_millis(100);

/// The first wait for the end of a process whose pipes have closed. Each next one is twice as long.
const FIRST_WAIT: Duration = Duration::from_micros(20);

/// At so many looks in a row, both sides of a deadlock are in the very same wait.
const DEADLOCK_LOOKS: u32 = 3;

/// Runs a program, or a subject and an interactor that the `wire` joins. However this ends, no
/// process of their groups is left.
pub(super) fn run<'a>(
    starts: Vec<(Start<'a>, Terms<'a>)>,
    wire: &mut Wire,
    should_stop: &dyn Fn() -> bool,
) -> Result<Vec<Run>, Halt> {
    let mut processes = Vec::new();
    let started = starts
        .into_iter()
        .try_for_each(|(start, terms)| Process::spawn(start, terms).map(|it| processes.push(it)));
    let watched =
        started.map_err(Halt::from).and_then(|()| watch(&mut processes, wire, should_stop));
    let runs: Vec<io::Result<Run>> = processes.into_iter().map(Process::end).collect();
    watched?;
    Ok(runs.into_iter().collect::<io::Result<_>>()?)
}

fn watch(
    processes: &mut [Process<'_>],
    wire: &mut Wire,
    should_stop: &dyn Fn() -> bool,
) -> Result<(), Halt> {
    let (mut looked, mut tick, mut last_wait) = (Instant::now(), TICK, FIRST_WAIT);
    let (mut asleep, mut stalls) = ([Duration::ZERO; 2], 0);
    while !is_settled(processes) {
        if should_stop() {
            return Err(Halt::Interrupted);
        }
        let (mut pipes, notices): (Vec<_>, Vec<_>) =
            running(processes).map(|it| (&mut it.pipes, it.notice.as_ref())).unzip();
        if notices.iter().any(Option::is_some) || pipes.iter().all(|it| it.is_open()) {
            pipes::read(&mut pipes, &notices, TICK)?;
        } else {
            pipes::read(&mut pipes, &[], Duration::ZERO)?;
            std::thread::sleep(last_wait);
            last_wait = TICK.min(2 * last_wait);
        }
        running(processes).try_for_each(Process::update)?;
        for side in 0..processes.len() {
            if processes[side].state == State::Succeeded
                && let Some(unheard) = wire.hang_up(side)
            {
                processes[1 - side].pipes.listen_to(unheard);
            }
        }
        if looked.elapsed() < tick || is_settled(processes) {
            continue;
        }

        let (mut is_still, mut stalled) = (true, 0);
        for process in running(processes) {
            let (before, now) = (process.look(), &process.last);
            is_still &= !now.awake && now.cpu == before.cpu;
            stalled += usize::from(now.turn.is_some() && now.turn == before.turn);
            tick = if now.is_costly { PS_TICK } else { TICK };
        }
        looked = Instant::now();
        stalls = if is_still && stalled == 2 { stalls + 1 } else { 0 };
        let sleeper = sleeper(processes);
        asleep[sleeper] += if is_still { tick } else { Duration::ZERO };
        if is_still && processes[0].state == State::Failed {
            // The interactor has found nothing wrong in what the subject said before it died.
            break;
        } else if stalls == DEADLOCK_LOOKS {
            let is_writing = processes[0].last.wait == Wait::Room;
            processes[0].state =
                State::Over(if is_writing { Limit::Clog } else { Limit::Deadlock });
        } else if asleep[sleeper] > processes[sleeper].terms.allowance.sleep() {
            processes[sleeper].state = State::Over(Limit::Sleep);
        } else if stalls > 0 {
            wire.let_go();
        }
    }
    Ok(())
}

/// The side whose time it is when nothing runs. One that waits on a pipe waits for the other.
fn sleeper(processes: &[Process<'_>]) -> usize {
    let [subject, interactor] = processes else { return 0 };
    let (own, other) = (interactor.last.wait, subject.last.wait);
    let holds_up =
        own == Wait::Timer && other != Wait::Timer || other.is_on_a_pipe() && !own.is_on_a_pipe();
    usize::from(interactor.state == State::Running && (subject.state != State::Running || holds_up))
}

fn running<'p, 'a>(processes: &'p mut [Process<'a>]) -> impl Iterator<Item = &'p mut Process<'a>> {
    processes.iter_mut().filter(|it| it.state == State::Running)
}

/// A limit settles a run, and so does an interactor that does not accept.
fn is_settled(processes: &[Process<'_>]) -> bool {
    processes.iter().all(|it| it.state != State::Running)
        || processes.iter().any(|it| matches!(it.state, State::Over(_)))
        || processes.get(1).is_some_and(|interactor| interactor.state == State::Failed)
}
