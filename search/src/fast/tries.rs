//! Independent tries at one puzzle, side by side. The better of two beams is shorter than one of
//! twice the width, so each core runs its own.

use std::sync::Mutex;

use slidewise_algorithms::contracts::workers::Worker;
use slidewise_algorithms::platform::threads::lock;
use slidewise_algorithms::{Cost, Monitor, Solution, StopReason};
use slidewise_core::Moves;

use crate::engine::hooks::BeamOrder;

/// A try gives a solution with its length, if it finds one.
pub(super) type Try<'a, T> =
    dyn Fn(Worker, BeamOrder) -> Result<Option<(Cost, T)>, StopReason> + Sync + 'a;

/// A number of tries, half of which go backwards.
pub(super) struct Tries {
    pub(super) count: usize,
    /// The variant of the first two. Each further pair takes the next.
    pub(super) variant: u64,
    /// The work of each.
    pub(super) work: u64,
}

impl Tries {
    /// After this many rounds, every try is perturbed.
    const PLAIN_ROUNDS: usize = 6;

    /// The tries of a round of an anytime search. Only `late` rounds, which a time limit adds, may
    /// depend on the cores.
    pub(super) fn of_round(round: usize, work: u64, is_late: bool, monitor: &Monitor) -> Self {
        let helpers = if is_late { monitor.pool().0.idle_cores() } else { 0 };
        // Late rounds may be no wider than earlier ones, and must not repeat them.
        let variant = (round.saturating_sub(Self::PLAIN_ROUNDS) as u64) << 16;
        Self { count: helpers.max(1) + 1, variant, work }
    }

    /// The shortest of `best` and the answers of the tries, which each get their bytes of memory. A
    /// try that is stopped leaves the results of the others.
    pub(super) fn improve(
        &self,
        best: Solution<Moves>,
        monitor: &Monitor,
        try_once: &(dyn Fn(BeamOrder, u64) -> Option<Solution<Moves>> + Sync),
    ) -> Solution<Moves> {
        let bytes = monitor.free_memory() / 4 * 3 / self.count as u64;
        // An answer takes memory while the other tries run.
        let held = |found: Solution<Moves>| {
            let memory = monitor.reserve(found.moves.bytes()).ok()?;
            Some((found.length, (found, memory)))
        };
        let (found, _) = self.run(monitor.lower_bound(), monitor, &|_, order| {
            Ok(try_once(order, bytes).and_then(held))
        });
        found.filter(|&(length, _)| length < best.length).map_or(best, |(_, (found, _))| found)
    }

    /// The first of the shortest solutions, and why a try stopped if one did. No try begins once an
    /// earlier one has reached `bound`, which no solution is below.
    pub(super) fn run<T: Send>(
        &self,
        bound: Cost,
        monitor: &Monitor,
        try_once: &Try<T>,
    ) -> (Option<(Cost, T)>, Result<(), StopReason>) {
        let best = Mutex::new(None::<((Cost, usize), T)>);
        let is_beaten = |best: &Option<((Cost, usize), T)>, rank| {
            best.as_ref().is_some_and(|&(other, _)| other < rank)
        };
        let ended = monitor.on_idle_workers(self.count, &|worker, number| {
            if is_beaten(&lock(&best), (bound, number)) {
                return Ok(());
            }
            let (backward, variant) = (number % 2 == 1, self.variant + number as u64 / 2);
            let found = try_once(worker, BeamOrder { backward, variant, work: self.work })?;
            let mut best = lock(&best);
            if let Some((length, solution)) = found
                && !is_beaten(&best, (length, number))
            {
                *best = Some(((length, number), solution));
            }
            Ok(())
        });
        (lock(&best).take().map(|((length, _), solution)| (length, solution)), ended)
    }
}
